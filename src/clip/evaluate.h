/*
 * The plain evaluator computes one value at a time, with no caches. It is the reference: every
 * kernel must give the same bits.
 */
#ifndef INB_CLIP_EVALUATE_H
#define INB_CLIP_EVALUATE_H

#include "clip/kinds.h"

/* The value at the time for which the segment was located. */
void inb_evaluate(const inb_channel_run *run, const inb_shape *shape, const inb_segment *segment,
                  float value[4]);

/*
 * The derivative of the channel's value at `time`, per second of the motion's own time. It is 0 for
 * holds, jumps and infinite slopes.
 */
void inb_velocity(const inb_channel_run *run, int64_t time, double velocity[4]);

/* Applies an inb_conversion in place. */
void inb_convert(uint32_t conversion, float value[4]);

#endif
