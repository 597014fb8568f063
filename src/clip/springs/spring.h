/* A spring is keyframes of two keys, with an oscillator between them that also sets their time. */
#ifndef INB_CLIP_SPRINGS_SPRING_H
#define INB_CLIP_SPRINGS_SPRING_H

#include "clip/segment.h"

/* Whether keyframes are a spring. */
bool inb_spring_is_given(const inb_spring *spring);

/* Checks the spring of adopted keyframes, and works out its details. */
inb_status inb_spring_adopt(const inb_keyframes_def *def, inb_spring_details *spring,
                            inb_error *error);

/* Sets the clip's duration, for a start from `initial`. */
void inb_spring_settle(inb_clip *clip, const float initial[4]);

inb_shape inb_spring_shape(const inb_clip *clip);
void inb_spring_locate(const inb_channel_run *run, const inb_place *place, inb_segment *segment);

#endif
