/*
 * A rig plays track sets on one skeleton, in a world: with layers, fades, blends that keep in step,
 * chains, markers and root motion. Each playing clip has an ordinary motion as its clock, so pause,
 * seek, speed, weight, events, groups and timelines work as they do for any motion.
 *
 *     inb_world_step(world, 1000.0 / 60);
 *     for (inb_rig_event event; inb_rig_next_event(rig, &event);) ...
 *     inb_rig_pose(rig, scratch, pose);
 *
 * A clip comes in when its clock has begun and its delay is over. It then fades in, and the clips
 * that it replaces fade out and stop. A rig belongs to its world's thread. A step allocates nothing
 * for a rig.
 */
#ifndef INBETWEEN_RIG_H
#define INBETWEEN_RIG_H

#include "keyframes.h"
#include "tracks.h"

#ifdef __cplusplus
extern "C" {
#endif

/* If more fades than this have been interrupted on a layer, a faint clip is merged into another. */
#define INB_MAX_FADING_CLIPS 12

/* A rig queues this many marker events singly. It folds any more: see inb_rig_event_count. */
#define INB_MAX_SINGLE_MARKERS 256

#define INB_MAX_ROOT_JOINTS 8

/* The most clips in a blend in two dimensions. */
#define INB_MAX_BLEND_POINTS 64

typedef struct inb_rig inb_rig;

/* The rig uses the skeleton's allocator. Destroy the rig before the world and the skeleton. */
INB_API inb_status inb_rig_create(inb_world *world, const inb_skeleton *skeleton, inb_rig **rig);
INB_API void inb_rig_destroy(inb_rig *rig);

/* One clip to play. In a blend, `value` is where this clip has all the weight. */
typedef struct inb_play_clip {
    const inb_tracks *tracks;
    double value;
} inb_play_clip;

/* The arrays are copied. Times are in milliseconds. */
typedef struct inb_play_def {
    uint32_t size;
    /*
     * One clip, or a blend of several in order of value. The two clips nearest to `value` share the
     * weight, and share one phase over their weighted mean duration. A still pose or a long
     * idle is left out of that stride, and loops in its own time. A blend loops for ever.
     */
    uint32_t clip_count;
    const inb_play_clip *clips;
    const float *mask;     /* a weight from 0 to 1 for each node; NULL is 1 for all */
    const double *markers; /* rising times in the clip, or in the first clip of a blend's stride */
    uint32_t marker_count;
    int32_t layer;     /* a higher layer lies over a lower layer */
    double value;      /* of a blend */
    inb_target driver; /* a NUMBER target that stands in for `value`, so that motions can move it */
    double fade;       /* for this clip to come in, and for the clips that it replaces to go */
    /*
     * For a timeline's child, `cue` is the time at which you place its motion; otherwise INB_AUTO.
     * The motion is then one run of `length`, within which the clip loops. Such a clip replaces
     * nothing. It covers the earlier clips on its layer, coming in over `fade`.
     * For any other clip, a `length` over 0 stretches one cycle to that duration.
     */
    double cue, length;
    double time, speed; /* the clip's time at the start, and its rate */
    int32_t repeat;     /* cycles after the first, or INB_FOREVER */
    float weight;
    /*
     * With NONE or BACKWARDS, the clip fades out over `fade` when its run is over. Such a one-shot
     * replaces only other one-shots. It covers the rest of its layer, which shows again afterwards.
     */
    inb_fill fill;
    bool paused, yoyo;
    bool beside;      /* leave the other clips on the layer playing */
    bool additive;    /* see inb_blend_input. Additive clips replace only each other */
    bool root_motion; /* the root joint's level travel goes to inb_rig_travel, not into the pose */
    /*
     * Timeline clips only: take looping and speed from the attached motion. If `beside` is also
     * set, earlier clips keep their weight.
     */
    bool timed;
    bool idle; /* wait for inb_motion_begin, or to be placed in a group */
    /* After fading out, stay attached, and come in again when the motion runs again. */
    bool stays_attached;
    uint32_t owner; /* unless it is 0: also replace earlier clips with this number, on any layer */
    double delay, repeat_delay;
    /* The part of a single clip that plays, and that has the markers. INB_AUTO is the clip's end.
     */
    double range_start, range_end;
    /*
     * For a blend in two dimensions: a different x and y for each clip, in place of the clips'
     * values and in any order. The blend is at (`value`, `value_y`), and its `driver` is a VEC2
     * target.
     */
    const double *points;
    double value_y;
    /* With `root_motion`: the joint's turning about the up axis, and its travel along it, go too.
     */
    bool root_turns, root_rises;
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
    def.range_end = INB_AUTO;
    return def;
}

/* Plays on a new clock, which the rig removes once the clip has left. `motion` may be NULL. */
INB_API inb_status inb_rig_play(inb_rig *rig, const inb_play_def *def, inb_motion *motion);

/*
 * Plays on a motion of yours, whose timing and weight are used in place of the definition's. The
 * motion is a plain clock, or else a number that goes from 0 to 1 through the clip, which may have
 * an easing. A blend's motion must loop evenly, once a second. Give the motion's `fill` here too.
 */
INB_API inb_status inb_rig_attach(inb_rig *rig, const inb_play_def *def, inb_motion motion);

/* Fades a clip out over `fade` ms, and stops its motion. A motion of all zeros means every clip. */
INB_API inb_status inb_rig_stop(inb_rig *rig, inb_motion motion, double fade);

/* Changes a blend's `value` and `driver`, with no jump in its phase. */
INB_API inb_status inb_rig_set_value(inb_rig *rig, inb_motion motion, double value,
                                     inb_target driver);

/* The same for a blend in two dimensions. */
INB_API inb_status inb_rig_set_point(inb_rig *rig, inb_motion motion, double x, double y,
                                     inb_target driver);

/*
 * Has the clip `next` follow the clip `motion`, whose run is finite. `next` begins one of its fades
 * before the end of that run, or at the end if the run is no longer than the fade. If `next` is
 * playing already, as on a lower layer, it plays on. The first clip fades out, and still gives its
 * markers and its end. If it is stopped or replaced before then, the chain does not go on.
 *
 * Play `next` with `idle`, and give it no parent. Chains can form cycles of two clips or more. When
 * the rig frees a clip, it also frees the clips that were left waiting, unless they stay attached.
 * A `next` of all zeros ends the chain at `motion`.
 */
INB_API inb_status inb_rig_chain(inb_rig *rig, inb_motion motion, inb_motion next);

typedef enum inb_rig_role {
    INB_RIG_ROLE_NONE,
    INB_RIG_ROLE_PLAYS, /* it has begun, and has not been stopped, replaced or followed */
    INB_RIG_ROLE_WAITS  /* a chain that is under way is going to begin it */
} inb_rig_role;

INB_API inb_rig_role inb_rig_role_of(inb_rig *rig, inb_motion motion);

/*
 * Multiplies the speed of each clip, and of its fades, by 0 or more. For a clip in a group or on a
 * timeline, it multiplies the speed of the outermost parent; if several rigs have clips there, the
 * least speed other than 1 counts. Each motion still reports its own speed. `driver` is all zeros,
 * or a NUMBER target that gives the speed from now until the target is removed, as for
 * inb_motion_set_speed_driver.
 */
INB_API inb_status inb_rig_set_speed(inb_rig *rig, double speed, inb_target driver);

/* Whether any of the rig's clips is fading in or out. */
INB_API bool inb_rig_is_fading(const inb_rig *rig);

/*
 * Whether the motion's clip has come in, and has not gone. A clip goes when it has faded out. On a
 * timeline that is not playing, it also goes when another such timeline wholly covers it, and it
 * comes back when its own timeline plays again.
 */
INB_API bool inb_rig_shows(inb_rig *rig, inb_motion motion);

typedef enum inb_rig_event_kind {
    INB_RIG_EVENT_MARKER,  /* marker `index` was passed. A clip that is fading out gives none */
    INB_RIG_EVENT_LEFT,    /* the clip has faded out, or its motion was removed */
    INB_RIG_EVENT_FOLLOWED /* a chain has gone on to the clip. Several laps fold into one event */
} inb_rig_event_kind;

typedef struct inb_rig_event {
    inb_motion motion;
    inb_rig_event_kind kind; /* skip kinds that you do not know */
    uint32_t index;
} inb_rig_event;

/*
 * Takes the next event, if there is one. Events wait until they are taken, and each motion's single
 * events come in order of time. A clip that has left is freed when its event is taken.
 */
INB_API bool inb_rig_next_event(inb_rig *rig, inb_rig_event *event);

/* How many passes or laps the event taken last stands for: 1, unless it was folded. */
INB_API uint32_t inb_rig_event_count(const inb_rig *rig);

/* The exact ms on the world's clock of the event taken last; if it was folded, of the last pass. */
INB_API double inb_rig_event_time(const inb_rig *rig);

/* Blends the clips that are playing. `scratch` and `pose` are as for inb_skeleton_blend. */
INB_API inb_status inb_rig_pose(inb_rig *rig, void *scratch, inb_transform *pose);

/* The same for a pose that you keep. Returns false, and writes nothing, if it has not changed. */
INB_API bool inb_rig_refresh(inb_rig *rig, void *scratch, inb_transform *pose);

/*
 * Names the joint whose level travel is the root motion of the clips that are played from now on,
 * and which way is up in that joint's parent. A rig can be given INB_MAX_ROOT_JOINTS joints.
 */
INB_API inb_status inb_rig_set_root(inb_rig *rig, uint32_t node, const float up[3]);

/* The carrier is the object that root motion moves. Any of its targets may be all zeros. */
typedef struct inb_carrier_def {
    uint32_t size;
    /* A VEC3 target. Travel is added to its value beneath all its layers, and is published. */
    inb_target position;
    /* A rotation target and a VEC3 target. The travel follows them while motions move them.
     * Turning is added to the rotation, as travel is to the position. */
    inb_target rotation, scale;
    /* A matrix from the parent of the joint named last to the carrier; NULL is the identity. */
    const float *joint_space;
} inb_carrier_def;

INB_DEFAULTS inb_carrier_def inb_carrier_defaults(void) {
    inb_carrier_def def;
    memset(&def, 0, sizeof def);
    def.size = sizeof def;
    return def;
}

/* Call inb_rig_set_root first. The carrier applies to travel from now on. */
INB_API inb_status inb_rig_set_carrier(inb_rig *rig, const inb_carrier_def *def);

/*
 * All the root motion so far: in the space of the carrier's parent, or with no carrier in the space
 * of the root joint's parent. A seek adds none. While a weight, a blend's value or the carrier is
 * changing, travel is summed on a 4 ms grid, so the frame rate plays no part.
 */
INB_API void inb_rig_travel(inb_rig *rig, double travel[3]);

/* All the turning so far, in degrees about the up axis. Turning clips are summed on the grid too.
 */
INB_API double inb_rig_turn(inb_rig *rig);

#ifdef __cplusplus
}
#endif
#endif
