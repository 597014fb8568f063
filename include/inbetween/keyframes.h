/* Keyframes: one property moves through several values, each tied to a timing key. */
#ifndef INBETWEEN_KEYFRAMES_H
#define INBETWEEN_KEYFRAMES_H

#include "clip.h"
#include "easing.h"

#ifdef __cplusplus
extern "C" {
#endif

/* For `repeat`. */
#define INB_FOREVER (-1)

/* A reversed cycle swaps `from` and `to`, and keeps its easing. */
typedef enum inb_direction {
    INB_DIRECTION_NORMAL,
    INB_DIRECTION_REVERSE,
    INB_DIRECTION_ALTERNATE,
    INB_DIRECTION_ALTERNATE_REVERSE
} inb_direction;

typedef enum inb_fill {
    INB_FILL_FORWARDS,
    INB_FILL_BACKWARDS,
    INB_FILL_BOTH,
    INB_FILL_NONE
} inb_fill;

typedef enum inb_interpolation {
    INB_INTERPOLATION_LINEAR, /* for quaternions, the same as SLERP */
    INB_INTERPOLATION_CATMULL_ROM,
    INB_INTERPOLATION_BEZIER,
    INB_INTERPOLATION_STEP,
    INB_INTERPOLATION_SLERP, /* Euler angles or quaternions */
    INB_INTERPOLATION_SPLINE,
    INB_INTERPOLATION_SQUAD /* Euler angles or quaternions */
} inb_interpolation;

/*
 * What one easing spans. AUTO means SEGMENT if there are keys, durations or several easings, and
 * otherwise CYCLE.
 */
typedef enum inb_ease_over {
    INB_EASE_OVER_AUTO,
    INB_EASE_OVER_SEGMENT,
    INB_EASE_OVER_CYCLE
} inb_ease_over;

typedef enum inb_pace { INB_PACE_KEYS, INB_PACE_CONSTANT } inb_pace;

/* The axis that points along the path. */
typedef enum inb_orient { INB_ORIENT_NONE, INB_ORIENT_PLUS_Z, INB_ORIENT_MINUS_Z } inb_orient;

/* The colour space for interpolation. Input and output colours are always sRGB. */
typedef enum inb_color_space {
    INB_COLOR_SRGB,
    INB_COLOR_LINEAR,
    INB_COLOR_HSV,
    INB_COLOR_OKLAB
} inb_color_space;

/*
 * Describe a spring by stiffness, damping and mass, or by duration and bounce, but not both. Every
 * field defaults to INB_AUTO. Setting any field makes the keyframes a spring, which takes one `to`
 * value and no duration or easing.
 */
typedef struct inb_spring {
    double stiffness, damping, mass; /* above 0; by default 170, 26 and 1 */
    double duration;                 /* the undamped period in ms; by default 500 */
    double bounce;                   /* between -1 and 1; by default 0 */
} inb_spring;

/* The arrays are copied into the clip. */
typedef struct inb_keyframes_def {
    uint32_t size;
    inb_type type;
    const float *from;         /* one value, or NULL for the motion's initial value */
    const float *to;           /* to_count values, packed */
    const double *keys;        /* 0 to 1, for `from` and each `to`; none means even spacing */
    const double *durations;   /* in place of keys: ms for each `to` value */
    const inb_easing *easings; /* one for all, or one for each segment; the last repeats */
    uint32_t to_count, key_count, duration_count, easing_count;
    double duration;     /* ms of one cycle; INB_AUTO is the sum of durations, or 1000 */
    double delay;        /* ms before the first cycle; if negative, it starts partway */
    double repeat_delay; /* ms between cycles; INB_AUTO is delay, if that is positive */
    int32_t repeat;      /* cycles after the first, or INB_FOREVER */
    inb_direction direction;
    inb_fill fill;
    inb_interpolation interpolation;
    inb_ease_over ease_over;
    inb_pace pace;
    inb_orient orient; /* for INB_TYPE_VEC3 */
    inb_color_space color_space;
    bool yoyo;         /* every second cycle plays mirrored in time */
    bool frame_events; /* a world reports INB_EVENT_KEY */
    uint8_t reserved[6];
    inb_composite composite;
    float weight; /* the blend weight over the value beneath */
    inb_spring spring;
    /*
     * A spring's initial velocity, in units per second: one number for each component, or for a
     * quaternion, degrees about x, y and z. If NULL, the spring inherits its target's velocity.
     */
    const float *velocity;
    /*
     * NULL, or to_count + 1 bit masks, for `from` and each `to`. If bit i is set, component i is
     * relative to the previous value. `from` is relative to the initial value.
     */
    const uint8_t *relative;
    bool to_initial; /* use the initial value in place of the last `to` value */
    bool shortest; /* each absolute angle is moved by whole turns, to lie nearest the one before */
    bool radians;  /* for `shortest`: a number is an angle in radians, and not in degrees */
    bool clamp;    /* a spring ends when it first reaches `to`, and so never passes it */
    bool accumulate; /* each cycle starts where the one before it ended */
    uint8_t reserved_too[3];
} inb_keyframes_def;

INB_DEFAULTS inb_keyframes_def inb_keyframes_defaults(void) {
    inb_keyframes_def def;
    memset(&def, 0, sizeof def);
    def.size = sizeof def;
    def.type = INB_TYPE_VEC3;
    def.duration = INB_AUTO;
    def.repeat_delay = INB_AUTO;
    def.weight = 1;
    def.spring.stiffness = def.spring.damping = def.spring.mass = INB_AUTO;
    def.spring.duration = def.spring.bounce = INB_AUTO;
    return def;
}

/* What building a clip corrects or ignores in a definition. */
typedef enum inb_warning {
    INB_WARNING_KEYS_DROPPED = 1,
    INB_WARNING_KEYS_FILLED = 2,
    INB_WARNING_KEYS_SORTED = 4,
    INB_WARNING_DIRECTION_IGNORED = 8
} inb_warning;

/* Checks a definition without building it. `warnings`, if not NULL, gets inb_warning bits. */
INB_API inb_status inb_keyframes_check(const inb_keyframes_def *def, uint32_t *warnings,
                                       inb_error *error);

INB_API inb_status inb_clip_from_keyframes(const inb_keyframes_def *def,
                                           const inb_allocator *allocator, inb_clip **clip,
                                           inb_error *error);

/*
 * Fills `def`, which comes from inb_keyframes_defaults, with a definition that builds the same
 * clip. Its keys are the corrected ones, and its duration is explicit. repeat_delay and ease_over
 * stay AUTO if that gives the same clip. A spring or a bound clip gives its original definition.
 *
 * The arrays of `def` point into the clip, except for `keys`: pass room for the key_count of
 * inb_clip_describe. If the clip was built without keys or durations, `def` has no keys.
 */
INB_API inb_status inb_clip_get_keyframes(const inb_clip *clip, inb_keyframes_def *def,
                                          double *keys);

#ifdef __cplusplus
}
#endif
#endif
