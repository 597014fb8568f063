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
    INB_INTERPOLATION_LINEAR,
    INB_INTERPOLATION_CATMULL_ROM,
    INB_INTERPOLATION_BEZIER,
    INB_INTERPOLATION_STEP,
    INB_INTERPOLATION_SLERP, /* Euler angles or quaternions */
    INB_INTERPOLATION_SPLINE,
    INB_INTERPOLATION_SQUAD /* Euler angles or quaternions */
} inb_interpolation;

/* AUTO is SEGMENT with keys, durations or several easings, and otherwise CYCLE. */
typedef enum inb_ease_over {
    INB_EASE_OVER_AUTO,
    INB_EASE_OVER_SEGMENT,
    INB_EASE_OVER_CYCLE
} inb_ease_over;

typedef enum inb_pace { INB_PACE_KEYS, INB_PACE_CONSTANT } inb_pace;

/* The axis that points along the path. */
typedef enum inb_orient { INB_ORIENT_NONE, INB_ORIENT_PLUS_Z, INB_ORIENT_MINUS_Z } inb_orient;

/* Where colours are blended. They go in and come out as sRGB. */
typedef enum inb_color_space {
    INB_COLOR_SRGB,
    INB_COLOR_LINEAR,
    INB_COLOR_HSV,
    INB_COLOR_OKLAB
} inb_color_space;

/*
 * A spring, by its physics or by its feel but not both. Each is INB_AUTO until you set it, and
 * setting any makes the keyframes a spring, which has one `to` value and no duration or easing.
 */
typedef struct inb_spring {
    double stiffness, damping, mass; /* above 0; 170, 26 and 1 where left out */
    double duration;                 /* ms of one swing, were it undamped; 500 where left out */
    double bounce;                   /* between -1 and 1; 0 where left out */
} inb_spring;

/* The arrays are copied into the clip. */
typedef struct inb_keyframes_def {
    uint32_t size;
    inb_type type;
    const float *from;         /* one value, or NULL for the motion's initial value */
    const float *to;           /* to_count values, packed */
    const double *keys;        /* 0 to 1, starting with from's; none means evenly spaced */
    const double *durations;   /* in place of keys: ms for each `to` value */
    const inb_easing *easings; /* one, or one for each segment with the last repeating */
    uint32_t to_count, key_count, duration_count, easing_count;
    double duration;     /* ms of one cycle; INB_AUTO is the sum of durations, or 1000 */
    double delay;        /* ms before the first cycle; a negative one starts partway */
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
    float weight; /* how far it is blended with what lies beneath */
    inb_spring spring;
    /*
     * A spring's, in units a second: a number for each component, or for a quaternion degrees
     * about x, y and z. NULL takes over the target's.
     */
    const float *velocity;
    /*
     * NULL, or to_count + 1 masks, starting with from's. Where bit i is set, component i is added
     * to that of the value before; before `from` comes the initial value.
     */
    const uint8_t *relative;
    bool to_initial; /* the initial value stands in for the last of `to` */
    uint8_t reserved_too[7];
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

/* What a clip mends or ignores in a definition. */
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
 * Fills `def`, from inb_keyframes_defaults, so that it builds the same clip. Its keys are mended
 * and its duration is settled; repeat_delay and ease_over stay AUTO where that gives the same. Its
 * arrays point into the clip, except `keys`, which you provide: room for inb_clip_describe's
 * key_count. Where the clip was given no keys or durations, it has none. A spring comes back as it
 * was given, and so does a bound clip.
 */
INB_API inb_status inb_clip_get_keyframes(const inb_clip *clip, inb_keyframes_def *def,
                                          double *keys);

#ifdef __cplusplus
}
#endif
#endif
