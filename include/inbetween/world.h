/*
 * A world plays many motions on one clock. Each channel of a motion has a slot: four floats in
 * one packed array. After a step, read which slots changed and what happened:
 *
 *     inb_world_step(world, 1000.0 / 60);
 *     uint32_t count;
 *     const uint32_t *slots = inb_world_changes(world, &count);
 *     const float *values = inb_world_values(world);
 *     for (uint32_t i = 0; i < count; i++) apply(targets[slots[i]], values + 4 * slots[i]);
 *
 * A world belongs to one thread at a time. A call that fails leaves it as it was.
 */
#ifndef INBETWEEN_WORLD_H
#define INBETWEEN_WORLD_H

#include "clip.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct inb_world inb_world;

/* A motion's handle. All zeros means no motion. Every function refuses a removed motion. */
typedef struct inb_motion {
    uint32_t index; /* also the slot of its first channel */
    uint32_t generation;
} inb_motion;

/* The handle of a value that motions move: see mix.h. All zeros means no target. */
typedef struct inb_target {
    uint32_t index, generation;
} inb_target;

#define INB_NO_SLOT UINT32_MAX

/* Every set of kernels gives the same bits. */
typedef enum inb_kernels {
    INB_KERNELS_BEST, /* the widest that this processor runs */
    INB_KERNELS_SCALAR,
    INB_KERNELS_SIMD128, /* SSE2, NEON or wasm SIMD */
    INB_KERNELS_AVX2
} inb_kernels;

typedef struct inb_world_def {
    uint32_t size;
    inb_kernels kernels; /* kernels that are missing here give INB_ERROR_UNSUPPORTED */
    double time;         /* the initial time in ms; set it if your clock starts far from 0 */
    const inb_allocator *allocator;
} inb_world_def;

INB_DEFAULTS inb_world_def inb_world_defaults(void) {
    inb_world_def def;
    memset(&def, 0, sizeof def);
    def.size = sizeof def;
    return def;
}

/* `def` may be NULL. */
INB_API inb_status inb_world_create(const inb_world_def *def, inb_world **world);
INB_API void inb_world_destroy(inb_world *world);

/* "scalar", "sse2", "avx2", "neon" or "wasm-simd". */
INB_API const char *inb_world_kernels(const inb_world *world);

/* Moves the clock to `time` ms, which must not be in the past. See docs/limits.md for its memory.
 */
INB_API inb_status inb_world_advance(inb_world *world, double time);

/* Advances by `delta` ms. Parts of a nanosecond are carried, so 144 steps of 1000/144 make 1000. */
INB_API inb_status inb_world_step(inb_world *world, double delta);

INB_API double inb_world_time(const inb_world *world);
INB_API uint32_t inb_world_motion_count(const inb_world *world);

/*
 * Checks the world's invariants, and names the first that is broken; NULL if none is. A debug build
 * does this after each step, and traps. It takes time in line with all that the world holds.
 */
INB_API const char *inb_world_validate(const inb_world *world);

/* Whether another step could change anything: false once all is paused, stopped or over. */
INB_API bool inb_world_is_active(const inb_world *world);

/*
 * The next four arrays move when a motion is added, so ask for them again then. Other calls leave
 * them in place, and leave the changes and events as the last step gave them.
 */

/* Four floats a slot, always current. */
INB_API const float *inb_world_values(const inb_world *world);

/* Four floats a slot, for the motions that asked to `convert`; NULL until one has. */
INB_API const float *inb_world_converted(const inb_world *world);

/*
 * The slots that were written by the last step, or by a command before that step. Each is listed
 * once, in no set order. A constant value is listed when it is first written, and costs nothing
 * from then on. Motions that have targets are read with inb_world_publish.
 */
INB_API const uint32_t *inb_world_changes(const inb_world *world, uint32_t *count);

/* Events report what the passing of time caused. Your own begins and stops give no events. */
typedef enum inb_event_kind {
    INB_EVENT_END,    /* the run is over; once a run */
    INB_EVENT_REPEAT, /* `index` cycles ended with more to come; never for an endless loop */
    INB_EVENT_KEY,    /* key `index` was passed; with frame_events. Earlier passes are folded */
    INB_EVENT_STEP,   /* a sequence moved on, to step `index`; with step_events */
    INB_EVENT_MARK    /* a timeline came to this mark; `index` is 1 if it was going backwards */
} inb_event_kind;

typedef struct inb_event {
    inb_motion motion;
    inb_event_kind kind; /* skip kinds that you do not know */
    uint32_t index;
} inb_event;

/* What happened during the last step; each motion's events are in order of time. */
INB_API const inb_event *inb_world_events(const inb_world *world, uint32_t *count);

/* For each of the last step's events, the exact world time in ms at which it happened. */
INB_API const double *inb_world_event_times(const inb_world *world);

/* For each of the last step's events, the occurrences that it stands for: more in a long step. */
INB_API const uint32_t *inb_world_event_counts(const inb_world *world);

/* The order of Euler angles, named as three.js does. */
typedef enum inb_euler_order {
    INB_ORDER_YXZ,
    INB_ORDER_XYZ,
    INB_ORDER_ZXY,
    INB_ORDER_ZYX,
    INB_ORDER_YZX,
    INB_ORDER_XZY
} inb_euler_order;

typedef struct inb_motion_def {
    uint32_t size;
    inb_euler_order euler_order; /* for `convert` */
    inb_clip *clip;
    const inb_pose *initial; /* the target's present pose; NULL is inb_pose_identity */
    double time;             /* ms into the clip at which it starts: its phase */
    double speed;            /* the rate of its clock; negative plays backwards, from the end */
    bool paused;
    bool idle;        /* wait for inb_motion_begin */
    bool step_events; /* report INB_EVENT_STEP */
    /*
     * Also keep each value in the second form that scene graphs hold, in inb_world_converted:
     * INB_TYPE_EULER as a quaternion, a quaternion as Euler radians, a colour as linear RGB.
     */
    bool convert;
    uint8_t reserved[4];
    /*
     * For each channel, the target on which that channel is a layer. Such a channel starts from its
     * target's value, and converts if the target does. An `initial` or `present` pose is first
     * given to inb_target_set.
     */
    inb_target targets[8];
    /* A bit for each component of the target to move; 0 is all. Keyframes of a NUMBER move one. */
    uint32_t components;
    inb_composite composite; /* AUTO is the clip's */
    double weight;           /* INB_AUTO is the clip's */
    bool late_start;         /* read the start when the delay ends, as REPLACE always does */
    bool rival; /* on its first value, it stops earlier rivals whose components it all covers */
    uint8_t reserved_too[6];
} inb_motion_def;

INB_DEFAULTS inb_motion_def inb_motion_defaults(inb_clip *clip) {
    inb_motion_def def;
    memset(&def, 0, sizeof def);
    def.size = sizeof def;
    def.clip = clip;
    def.speed = 1;
    def.weight = INB_AUTO;
    return def;
}

/* Adds a motion, which begins at the world's present time. It stays until it is removed. */
INB_API inb_status inb_motion_add(inb_world *world, const inb_motion_def *def, inb_motion *motion);
INB_API inb_status inb_motion_remove(inb_world *world, inb_motion motion);

/*
 * Starts a new run from the target's `present` pose; NULL keeps the last run's start value. If the
 * target still holds the value that this motion left, the last start value is used again, except
 * by a continuous tween. An alternating clip runs opposite to its last cycle, from where that cycle
 * stopped. During a run this does nothing, unless the motion's composite is REPLACE. A paused
 * motion stays paused.
 */
INB_API inb_status inb_motion_begin(inb_world *world, inb_motion motion, const inb_pose *present);

/*
 * Begins the motion as if at an earlier world `time`, such as that of the event that it follows.
 * The next step, even a step of 0, gives the events that the motion has missed.
 */
INB_API inb_status inb_motion_begin_at(inb_world *world, inb_motion motion, const inb_pose *present,
                                       double time);

/* As begin, but also while a run is going, and always in the first run's direction. */
INB_API inb_status inb_motion_restart(inb_world *world, inb_motion motion, const inb_pose *present);

/* Ends the run where it is; a fill of `none` or `backwards` restores the initial value. */
INB_API inb_status inb_motion_stop(inb_world *world, inb_motion motion);

/*
 * Stops the motion, even if it is over, and makes it idle at time 0. Its targets get back the
 * values that they had before it first moved them, and what it has added is taken out again. Other
 * motions on those targets play on. An array's transition restores the elements that it still has.
 * A slot with no target keeps its value, and a rig's clip shows until inb_rig_stop.
 */
INB_API inb_status inb_motion_revert(inb_world *world, inb_motion motion);

/* Pause and resume the motion's clock. Neither begins nor ends a run. */
INB_API inb_status inb_motion_pause(inb_world *world, inb_motion motion);
INB_API inb_status inb_motion_play(inb_world *world, inb_motion motion);

/*
 * Jumps to `time` ms, with no events for what it skips. An idle or finished motion runs again. What
 * was replaced while the motion was paused comes back, unless another motion is moving it.
 */
INB_API inb_status inb_motion_seek(inb_world *world, inb_motion motion, double time);

/* Seeks to 0 to 1 of its duration, or if it is endless of the present cycle. */
INB_API inb_status inb_motion_seek_fraction(inb_world *world, inb_motion motion, double fraction);

/* Plays the other way from the present time, even if paused or over. A new run goes forwards. */
INB_API inb_status inb_motion_reverse(inb_world *world, inb_motion motion);

/*
 * Changes the rate of its clock, with no jump. Played backwards, a run ends at time 0. A finished
 * run plays again if the new speed leads away from where it ended.
 */
INB_API inb_status inb_motion_set_speed(inb_world *world, inb_motion motion, double speed);

/*
 * Tells a tween that the host moved one of its channels to `value`. A continuous tween goes on
 * from there, as does a later step that has no start. A finite step that is playing ignores it.
 * The first move of a run takes a little memory.
 */
INB_API inb_status inb_motion_rebase(inb_world *world, inb_motion motion, inb_channel channel,
                                     const float value[4]);

/* The channel's slot, which is the same for the motion's life; or INB_NO_SLOT. */
INB_API uint32_t inb_motion_slot(const inb_world *world, inb_motion motion, inb_channel channel);

/* The channel's four floats in inb_world_values; or NULL. */
INB_API const float *inb_motion_value(const inb_world *world, inb_motion motion,
                                      inb_channel channel);

typedef enum inb_state {
    INB_STATE_NONE,    /* no such motion */
    INB_STATE_IDLE,    /* not begun, or stopped */
    INB_STATE_RUNNING, /* begun, even if paused or in its delay */
    INB_STATE_FINISHED
} inb_state;

typedef struct inb_motion_info {
    inb_state state;
    uint32_t touched; /* bit 1 << channel for each channel that this run has written */
    double time;      /* ms on its own clock */
    double speed;
    inb_progress progress;
    bool paused;
    bool stopping; /* it is fading out, and will stop at the end of the fade */
    uint8_t reserved[2];
    float weight;    /* its own or its fader's, times its fade and its parents' weights */
    double duration; /* as in inb_clip_info, for this run */
    double fraction; /* as for inb_motion_seek_fraction */
} inb_motion_info;

INB_API inb_motion_info inb_motion_describe(const inb_world *world, inb_motion motion);

#ifdef __cplusplus
}
#endif
#endif
