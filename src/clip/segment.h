/*
 * Segments are the common form of keyframes, springs and tweens, which lets one set of kernels play
 * them all. At any time, one channel of a clip is in one segment: a constant value or a formula in
 * time, with the interval for which that is valid.
 */
#ifndef INB_CLIP_SEGMENT_H
#define INB_CLIP_SEGMENT_H

#include "clip/cycles.h"
#include "math/vector.h"

#define INB_MAX_TERMS 8
/* The three extra floats let a kernel load a whole vector at the last term. */
#define INB_TERM_FLOATS (INB_MAX_TERMS * 4 + 3)

/*
 * An arc's progress is wrapped to -2..2, in doubles. That leaves 0..1 unchanged, and keeps a
 * continuous rotation's angle small enough for a float, however long it runs.
 */
#define INB_ARC_PERIOD 4
#define INB_WRAP_ARC(progress)                                                                     \
    ((progress) - (((progress) + 0x1.8p52 * INB_ARC_PERIOD) - 0x1.8p52 * INB_ARC_PERIOD))

/* The finish stage ends a formula, by converting the interpolated numbers to the value. */
enum inb_finish {
    INB_FINISH_NONE,
    INB_FINISH_NORMALIZE,
    INB_FINISH_EULER, /* from a quaternion */
    INB_FINISH_WRAP,  /* wraps the last two numbers to 0..1 */
    INB_FINISH_COLOR  /* to sRGB; add the inb_color_space to convert from */
};

/*
 * Converts a value to a second form for the host: sRGB to linear RGB, Euler degrees to a
 * quaternion, or a quaternion to Euler radians. Add an inb_euler_order to the last two.
 */
enum inb_conversion {
    INB_CONVERT_NONE,
    INB_CONVERT_COLOR,
    INB_CONVERT_EULER,
    INB_CONVERT_QUATERNION = INB_CONVERT_EULER + 6
};

/* A spring's terms are its start, change and swing, followed by its oscillator's three rates. */
enum inb_spring_form {
    INB_SPRING_NONE,
    INB_SPRING_LINE,
    INB_SPRING_ROTATION /* the start is a quaternion; change and swing are quaternion logarithms */
};

/* The form that all of one channel's segments share. It selects the kernel that runs them. */
typedef struct inb_shape {
    uint8_t width; /* numbers in a term */
    uint8_t terms; /* how many; an arc has three: two quaternions and an angle */
    uint8_t finish;
    uint8_t easing; /* one of its easings, or 0; kernels are fastest when all lanes have the same */
    uint8_t spring; /* an inb_spring_form */
    bool arc;
    bool easing_parameters;
    bool eases_cycle; /* the terms depend on the eased progress: see inb_key_curve_floats */
} inb_shape;

/*
 * Records that the host moved a tween's channel. Continuous steps then start from `value`, in place
 * of the end of step `last_finite` in `cycle`. See tweens/track.h.
 */
typedef struct inb_tween_origin {
    int64_t cycle;
    int32_t last_finite;
    inb_vector value;
} inb_tween_origin;

/* One channel of one run of a clip. This and a time are all that the channel's value depends on. */
typedef struct inb_channel_run {
    const inb_clip *clip;
    inb_channel channel;
    bool flipped;                   /* an alternating run that starts in the opposite direction */
    const float *initial;           /* four floats */
    const inb_tween_origin *origin; /* or NULL */
    /* The clip's first channel: the path that a rotation faces along. */
    const struct inb_channel_run *path;
    /* For two keys or a spring: replaces the value that cycle 0 starts from. May be NULL. */
    const float *first;
} inb_channel_run;

typedef enum inb_segment_kind {
    INB_SEGMENT_UNTOUCHED, /* terms: the initial value, which the host need not write */
    INB_SEGMENT_STILL,     /* terms: the value */
    INB_SEGMENT_POINT,     /* terms: the value at one instant, before the finish stage */
    INB_SEGMENT_MOVING     /* terms: a formula in ease(elapsed * rate) */
} inb_segment_kind;

typedef struct inb_segment {
    inb_segment_kind kind;
    inb_validity validity;
    int64_t elapsed; /* grows with the motion's time */
    double rate;
    uint32_t easing; /* an inb_curve, perhaps with INB_EASE_AREA */
    float parameters[4];
    uint32_t key;       /* the segment's first key, or its step in a tween track */
    bool reversed;      /* keyframes: `from` and `to` are swapped */
    const float *first; /* keyframes: as in inb_keys */
    int64_t cycle;      /* keyframes: as in inb_keys */
    float terms[INB_TERM_FLOATS];
} inb_segment;

/*
 * The curve between two keys, as floats for a kernel. An easing that spans the cycle can move
 * backwards, so the eased progress, and not the time, selects the keys. While that progress is from
 * `low` up to `high`, the terms are evaluated at (progress - origin) * scale.
 */
typedef struct inb_key_curve_floats {
    float low, high, origin, scale;
    float terms[INB_TERM_FLOATS];
} inb_key_curve_floats;

/*
 * The index of a colour's ceiling, which follows its terms. The ceiling is the largest component of
 * its keys, and overshoot is clamped to the larger of the ceiling and 1. The finish stage takes it
 * as the colour's fourth number.
 */
static inline size_t inb_ceiling_at(const inb_shape *shape) { return (size_t)3 * shape->terms; }

/* The number of floats in a shape's terms. */
static inline uint32_t inb_shape_floats(const inb_shape *shape) {
    if (shape->arc) return 9;
    return (uint32_t)shape->width * shape->terms + (shape->finish >= INB_FINISH_COLOR) +
           (shape->spring ? 3 : 0);
}

/* Limits the segment's validity to the cycle offsets from `first` to `last`, inclusive. */
void inb_segment_limit(inb_segment *segment, const inb_playhead *playhead, int64_t first,
                       int64_t last);
/* Makes the segment a constant. */
void inb_segment_hold(inb_segment *segment, inb_segment_kind kind, const inb_vector *value);
/* Makes the segment a formula whose progress is 0 at offset `origin`, and grows by `rate` a ns. */
void inb_segment_move(inb_segment *segment, const inb_playhead *playhead, int64_t origin,
                      double rate);
void inb_segment_ease(inb_segment *segment, const inb_easing *easing);
void inb_narrow_terms(const inb_shape *shape, const inb_vector *terms, float *floats);

#endif
