/* The steps that take one pose of the source to one pose of the target. */
#ifndef INB_RETARGET_FRAME_H
#define INB_RETARGET_FRAME_H

#include "retarget/feet.h"

/*
 * `source` and `target` have a transform in the shared space for each node, and one before the
 * first for the space itself. Only those of the used nodes are read and written.
 */

/* `matrices` has room for one matrix for each node. */
void inb_place_source(const inb_retargeter *retargeter, const inb_transform *pose, float *matrices,
                      similarity *source);

/* Sets the rotation of each target node that has a lead, and the position of each that travels. */
void inb_follow_source(const inb_retargeter *retargeter, const similarity *source,
                       similarity *target);

/* Applies the corrections that plant the feet. */
void inb_correct_legs(const inb_retargeter *retargeter, const inb_feet_frame *feet,
                      similarity *target);

/* Works out the rest of the target's transforms, or only those that the feet depend on. */
void inb_place_target(const inb_retargeter *retargeter, bool only_legs, similarity *target);

#endif
