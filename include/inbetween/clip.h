/*
 * A clip is a checked, immutable motion, built from keyframes, tweens or text. Any number of
 * motions, worlds and threads can share one. It can be sampled at any time with no world.
 */
#ifndef INBETWEEN_CLIP_H
#define INBETWEEN_CLIP_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct inb_clip inb_clip;

/* A new clip has one reference, and each motion holds another. Both accept NULL. */
INB_API inb_clip *inb_clip_retain(inb_clip *clip);
INB_API void inb_clip_release(inb_clip *clip);

/* How a motion meets the others on its target. */
typedef enum inb_composite {
    INB_COMPOSITE_AUTO,    /* not named: REPLACE for a spring, and otherwise COVER */
    INB_COMPOSITE_COVER,   /* hides the earlier ones while it runs */
    INB_COMPOSITE_REPLACE, /* stops them, when it first gives a value */
    INB_COMPOSITE_ADD      /* is added to what lies beneath */
} inb_composite;

typedef enum inb_clip_kind { INB_CLIP_KEYFRAMES, INB_CLIP_TWEENS, INB_CLIP_SPRING } inb_clip_kind;

typedef struct inb_clip_info {
    inb_type type;       /* of INB_CHANNEL_VALUE; INB_TYPE_NONE for tweens */
    uint32_t channels;   /* bit 1 << channel for each inb_channel that it drives */
    uint32_t key_count;  /* keyframes: the values, `from` included */
    uint32_t step_count; /* tweens: 1, or the steps of the sequence */
    double duration;     /* ms from its begin to its end, delays included; may be infinite */
    double delay;        /* ms before the first cycle; negative if it starts partway */
    double cycle;        /* ms of one cycle; infinite if that holds an endless tween */
    double period;       /* ms after which it repeats: cycles, gaps and the way back; else 0 */
    bool needs_initial;  /* its values depend on the initial pose */
    bool mirrors;        /* every second cycle plays mirrored in time */
    inb_clip_kind kind;
    inb_composite composite;
    float weight;
    uint8_t reserved[32];
} inb_clip_info;

INB_API inb_clip_info inb_clip_describe(const inb_clip *clip);

/*
 * The pose `time` ms after the clip began from `initial` (NULL is inb_pose_identity). Channels
 * that it does not drive, or has not touched yet, keep their initial values. A world gives these
 * same bits. Before 0 an endless loop runs backwards, and any other clip stays as at 0.
 */
INB_API inb_status inb_clip_sample(const inb_clip *clip, const inb_pose *initial, double time,
                                   inb_pose *pose);

/*
 * A spring, relative values, and a constant pace with no `from` are worked out for each initial
 * pose, which every inb_clip_sample would do again. This gives a clip that has done it once, for
 * describing, and for sampling with that same pose; any other clip gives a new reference to itself.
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
    uint32_t step; /* in a sequence, the step that is playing; otherwise 0 */
    int64_t cycle; /* from 0; a yoyo's way back is a cycle of its own */
    double
        fraction;  /* of the keyframes' cycle or of the step, 0 to 1 before easing; 0 if endless */
    bool mirrored; /* on a yoyo's way back, where `fraction` falls */
    uint8_t reserved[23];
} inb_progress;

INB_API inb_progress inb_clip_progress(const inb_clip *clip, double time);

#ifdef __cplusplus
}
#endif
#endif
