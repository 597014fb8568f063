/* The plain evaluator: one value at a time, with no caches. The kernels must give its bits. */
#ifndef INB_CLIP_EVALUATE_H
#define INB_CLIP_EVALUATE_H

#include "clip/kinds.h"

/* The value at the time for which the segment was located. */
void inb_evaluate(const inb_channel_run *run, const inb_shape *shape, const inb_segment *segment,
                  float value[4]);

/*
 * How fast the run's value changes at `time`, in the value's own form, for each second of the
 * motion's time. It is 0 for holds, jumps and infinite slopes.
 */
void inb_velocity(const inb_channel_run *run, int64_t time, double velocity[4]);

/* In place, by an inb_conversion. */
void inb_convert(uint32_t conversion, float value[4]);

#endif
