/*
 * A rig plays track sets on one skeleton, in a world: with layers, fades, blends that keep in step,
 * markers and root motion. The clock of each is an ordinary motion, so pause, seek, speed, events
 * and timelines are the world's own.
 *
 *     inb_world_step(world, 1000.0 / 60);
 *     for (inb_rig_event event; inb_rig_next_event(rig, &event);) ...
 *     inb_rig_pose(rig, scratch, pose);
 *
 * A rig belongs to its world's thread. A step allocates nothing for it.
 */
#ifndef INBETWEEN_RIG_H
#define INBETWEEN_RIG_H

#include "keyframes.h"
#include "tracks.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct inb_rig inb_rig;

/* It uses the skeleton's allocator. Destroy it before the world and the skeleton. */
INB_API inb_status inb_rig_create(inb_world *world, const inb_skeleton *skeleton, inb_rig **rig);
INB_API void inb_rig_destroy(inb_rig *rig);

/* Names the joint whose level travel is root motion, and which way is up in its parent. */
INB_API inb_status inb_rig_set_root(inb_rig *rig, uint32_t node, const float up[3]);

/* One clip of a play, and the value at which it has all the weight. */
typedef struct inb_play_clip {
    const inb_tracks *tracks;
    double value;
} inb_play_clip;

/* The arrays are copied. */
typedef struct inb_play_def {
    uint32_t size;
    /*
     * One clip, or a blend of several in order of value. The two nearest to `value` then share the
     * weight, and one phase, over their weighted mean duration. A blend loops for ever.
     */
    uint32_t clip_count;
    const inb_play_clip *clips;
    const float *mask;     /* 0 to 1 for each node; NULL is all */
    const double *markers; /* ms into the first clip, never falling */
    uint32_t marker_count;
    int32_t layer; /* a higher one lies over a lower */
    double value;
    inb_target driver; /* a NUMBER target that stands in for `value`, so that motions can move it */
    double fade;       /* ms in which it comes in, and those that it replaces go */
    /*
     * For a timeline's child, the ms at which you place it there; otherwise INB_AUTO. Its motion is
     * one run of `length` ms, through which the clip loops. It replaces nothing, but covers the
     * earlier ones on its layer, over its first `fade` ms.
     */
    double cue, length;
    double time, speed; /* these, `repeat`, `weight` and `paused` are for inb_rig_play's motion */
    int32_t repeat;     /* cycles after the first, or INB_FOREVER */
    float weight;
    inb_fill fill;
    bool paused, yoyo;
    bool beside;      /* it leaves the others on its layer playing */
    bool additive;    /* see inb_blend_input. It replaces only additive ones, and only they it */
    bool root_motion; /* the root's level travel goes to inb_rig_travel, and not into the pose */
    /* With `cue`: its motion has the timing itself, and with `beside` too it covers no others. */
    bool timed;
    uint8_t reserved[6];
} inb_play_def;

INB_DEFAULTS inb_play_def inb_play_defaults(const inb_play_clip *clip) {
    inb_play_def def;
    memset(&def, 0, sizeof def);
    def.size = sizeof def;
    def.clip_count = 1;
    def.clips = clip;
    def.cue = INB_AUTO;
    def.speed = 1;
    def.repeat = INB_FOREVER;
    def.weight = 1;
    return def;
}

/* Plays on a new motion, which the rig removes once it has faded out. `motion` may be NULL. */
INB_API inb_status inb_rig_play(inb_rig *rig, const inb_play_def *def, inb_motion *motion);

/*
 * Plays on a motion of yours: a number that goes from 0 to 1 through the clip, with any timing. A
 * blend's must loop evenly, once a second. Give its `repeat`, `fill` and `yoyo` here too.
 */
INB_API inb_status inb_rig_attach(inb_rig *rig, const inb_play_def *def, inb_motion motion);

/* Fades one out over `fade` ms, from the weight that it has; or all, for a motion of all zeros. */
INB_API inb_status inb_rig_stop(inb_rig *rig, inb_motion motion, double fade);

/* Changes a blend's `value` and `driver`, with no jump in its phase. */
INB_API inb_status inb_rig_set_value(inb_rig *rig, inb_motion motion, double value,
                                     inb_target driver);

/* Whether a fade needs frames, which inb_world_is_active does not know. */
INB_API bool inb_rig_is_fading(const inb_rig *rig);

typedef enum inb_rig_event_kind {
    INB_RIG_EVENT_MARKER, /* marker `index` was passed. One that is fading out gives none */
    INB_RIG_EVENT_LEFT    /* it has faded out, or its motion was removed */
} inb_rig_event_kind;

typedef struct inb_rig_event {
    inb_motion motion;
    inb_rig_event_kind kind; /* skip kinds that you do not know */
    uint32_t index;
} inb_rig_event;

/*
 * Takes the next event, if there is one. Each motion's come in order, and wait until taken; what
 * has left is freed only then.
 */
INB_API bool inb_rig_next_event(inb_rig *rig, inb_rig_event *event);

/* Blends what is playing. `scratch` and `pose` are as for inb_skeleton_blend. */
INB_API inb_status inb_rig_pose(inb_rig *rig, void *scratch, inb_transform *pose);

/* The same for a pose that you keep. If nothing has changed since the last call, it returns false.
 */
INB_API bool inb_rig_refresh(inb_rig *rig, void *scratch, inb_transform *pose);

/*
 * All the root motion so far, in the space of the root's parent. A seek adds none. While weights or
 * a blend's value change, travel and phase are summed on a 4 ms grid from the last command, so
 * frames play no part in them.
 */
INB_API void inb_rig_travel(inb_rig *rig, double travel[3]);

#ifdef __cplusplus
}
#endif
#endif
