/*
 * Rewrites a running Tween and TweenSequence so that they begin at the present. The protocol can
 * start only the Tween partway, and only forwards. So the step that is playing becomes the Tween,
 * and a yoyo becomes a loop of its steps and their mirror images.
 */
#ifndef INB_DCL_RUNTIME_JOIN_TWEENS_H
#define INB_DCL_RUNTIME_JOIN_TWEENS_H

#include "clip/segment.h"
#include "dcl/runtime/state.h"

typedef struct inb_remainder {
    inb_tween_def tween;
    inb_pose pose;  /* the pose from which the Tween must start */
    uint32_t piece; /* on a yoyo's way back: which piece of the step's mirror image the Tween is */
    double lag;     /* in ms: see find_lag */
    uint32_t first_long_step, last_long_step; /* or INB_NONE */

    /* The motion. */
    const inb_clip *clip;
    inb_progress progress;
    inb_channel_run runs[INB_CHANNEL_COUNT];
    inb_channel_run path; /* the runs point to it */
} inb_remainder;

/* False if no motion that takes time is running, or the rewritten one would be above the limits. */
bool inb_remainder_find(const inb_dcl_runtime *runtime, const inb_entity *entity,
                        inb_remainder *remainder);

void inb_remainder_write_sequence(const inb_remainder *remainder, inb_pb_output *output);

#endif
