/*
 * Legs that copy the source's directions leave the feet in other places, if the proportions differ.
 * This works out small corrections that put the feet on the ground, and hold them still there.
 */
#ifndef INB_RETARGET_FEET_H
#define INB_RETARGET_FEET_H

#include "retarget/retargeter.h"

typedef struct inb_leg_frame {
    /* The target's leg, with the source's directions. */
    vec3 hip, knee, ankle;
    vec3 forward;            /* the way that the kneecap faces */
    vec3 ankle_gap, toe_gap; /* from the source's ankle and toes to the target's */
    double clearance;        /* of the source's foot above the ground */
    double toe_share; /* 1 if the toes are the lowest point of the foot, and 0 if the heel is */

    vec3 slide;       /* the level move that keeps a planted foot still */
    double carry;     /* the share of the next frame's `slide` in this frame's */
    vec3 move;        /* where the ankle should be, from where it is */
    double planted;   /* from 0 for a foot in the air, to 1 */
    double slack;     /* how far the ankle may fall short of that height, before the foot sinks */
    quat thigh, shin; /* the result: a rotation to apply to each bone, in the shared space */
} inb_leg_frame;

typedef struct inb_feet_frame {
    double time; /* s */
    inb_leg_frame legs[2];
    /* The result: a move of the hips, and a rotation about the point between the hip joints. */
    vec3 shift;
    quat tilt;
    vec3 tilt_bounds[2]; /* the positive and the negative part of the tilt's x, y and z */
} inb_feet_frame;

/* Notes where the legs are. Both arrays have a transform in the shared space for each used node. */
void inb_measure_feet(const inb_retargeter *retargeter, const similarity *source,
                      const similarity *target, inb_feet_frame *frame);

/* Fills in the results of a whole clip's frames. */
void inb_plant_clip_feet(const inb_retargeter *retargeter, inb_feet_frame *frames, uint32_t count);

/* Bends one frame's legs and moves its hips, so that each ankle makes its `move`. The hips start
 * from the frame's `shift` and `tilt`. */
void inb_bend_legs(inb_feet_frame *frame, bool may_tilt, double leg_length);

#endif
