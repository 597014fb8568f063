/*
 * A spring is a keyframes clip with two keys. An oscillator moves between them, and its settling
 * time is the clip's duration.
 */
#ifndef INB_CLIP_SPRINGS_SPRING_H
#define INB_CLIP_SPRINGS_SPRING_H

#include "clip/segment.h"

/* Whether any field is set, which makes the keyframes a spring. */
bool inb_spring_is_given(const inb_spring *spring);

/* Validates the spring of a validated keyframes definition, and fills in `spring`. */
inb_status inb_spring_adopt(const inb_keyframes_def *def, inb_spring_details *spring,
                            inb_error *error);

/* Sets the clip's duration, for a start from `initial`. */
void inb_spring_settle(inb_clip *clip, const float initial[4]);

inb_shape inb_spring_shape(const inb_clip *clip);
void inb_spring_locate(const inb_channel_run *run, const inb_playhead *playhead,
                       inb_segment *segment);

#endif
