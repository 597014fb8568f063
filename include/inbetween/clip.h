/*
 * A clip is validated, immutable animation data, built from keyframes, tweens or text. Any number
 * of motions, worlds and threads can share a clip, and it can be sampled without a world.
 */
#ifndef INBETWEEN_CLIP_H
#define INBETWEEN_CLIP_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct inb_clip inb_clip;

/* A new clip has one reference, and each motion holds another. Both functions accept NULL. */
INB_API inb_clip *inb_clip_retain(inb_clip *clip);
INB_API void inb_clip_release(inb_clip *clip);

/* How a motion combines with the other motions on its target. */
typedef enum inb_composite {
    INB_COMPOSITE_AUTO,    /* the default: REPLACE for a spring, otherwise COVER */
    INB_COMPOSITE_COVER,   /* hides the earlier motions while it runs */
    INB_COMPOSITE_REPLACE, /* stops the earlier motions when it first gives a value */
    INB_COMPOSITE_ADD      /* is added to the value beneath it */
} inb_composite;

typedef enum inb_clip_kind { INB_CLIP_KEYFRAMES, INB_CLIP_TWEENS, INB_CLIP_SPRING } inb_clip_kind;

typedef struct inb_clip_info {
    inb_type type;       /* of INB_CHANNEL_VALUE; INB_TYPE_NONE for tweens */
    uint32_t channels;   /* bit 1 << channel for each inb_channel that it drives */
    uint32_t key_count;  /* keyframes: the values, `from` included */
    uint32_t step_count; /* tweens: 1, or the steps of the sequence */
    double duration;     /* ms from start to end, with delays; may be infinite */
    double delay;        /* ms before the first cycle; negative if it starts partway */
    double cycle;        /* ms of one cycle; infinite with an endless tween */
    double period;       /* ms of a cycle and its gap, doubled if it alternates; 0 with no repeat */
    bool needs_initial;  /* its values depend on the initial pose */
    bool mirrors;        /* every second cycle plays mirrored in time */
    inb_clip_kind kind;
    inb_composite composite;
    float weight;
    uint8_t reserved[32];
} inb_clip_info;

INB_API inb_clip_info inb_clip_describe(const inb_clip *clip);

/*
 * Samples the pose `time` ms after the clip began from `initial` (NULL means inb_pose_identity). A
 * channel that the clip does not drive, or has not reached yet, keeps its initial value. The result
 * has the same bits as in a world. At negative times an endless loop extends backwards, and any
 * other clip gives its pose at 0.
 */
INB_API inb_status inb_clip_sample(const inb_clip *clip, const inb_pose *initial, double time,
                                   inb_pose *pose);

/*
 * Some clips need a calculation for each initial pose: springs, relative values, and a constant
 * pace with no `from`. inb_clip_sample repeats that calculation on every call. This function does
 * it once, and gives a clip that you can describe, or sample with the same initial pose. For any
 * other clip, it gives a new reference to the same clip. Release `*bound` in both cases.
 */
INB_API inb_status inb_clip_bind(inb_clip *clip, const inb_pose *initial, inb_clip **bound);

typedef enum inb_phase {
    INB_PHASE_DELAY, /* before the first cycle */
    INB_PHASE_ACTIVE,
    INB_PHASE_GAP, /* after `cycle`, and before the next */
    INB_PHASE_DONE
} inb_phase;

/* Where a clip is at some time. */
typedef struct inb_progress {
    inb_phase phase;
    uint32_t step;   /* in a sequence, the step that is playing; otherwise 0 */
    int64_t cycle;   /* from 0; each direction of a yoyo is one cycle */
    double fraction; /* through the cycle or tween step, 0 to 1, before easing; 0 if endless */
    bool mirrored;   /* a yoyo is playing backwards, so `fraction` decreases */
    uint8_t reserved[23];
} inb_progress;

INB_API inb_progress inb_clip_progress(const inb_clip *clip, double time);

#ifdef __cplusplus
}
#endif
#endif
