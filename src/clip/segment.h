/*
 * Where keyframes and tweens meet. At any time, one channel of any clip is a segment: a value
 * that holds still, or a formula in time that a kernel can run, and how long either stays true.
 */
#ifndef INB_CLIP_SEGMENT_H
#define INB_CLIP_SEGMENT_H

#include "clip/cycles.h"
#include "math/vector.h"

#define INB_MAX_TERMS 8
/* With room to load a whole vector at the last. */
#define INB_TERM_FLOATS (INB_MAX_TERMS * 4 + 3)

/*
 * An arc's progress is taken modulo this, to within half of it from 0. That leaves 0 to 1 alone,
 * and lets a steady rotation run for days before its angle meets a float.
 */
#define INB_ARC_PERIOD 4
#define INB_WRAP_ARC(progress)                                                                     \
    ((progress) - (((progress) + 0x1.8p52 * INB_ARC_PERIOD) - 0x1.8p52 * INB_ARC_PERIOD))

/* The last stage of a formula: from the numbers that were blended to the value. */
enum inb_finish {
    INB_FINISH_NONE,
    INB_FINISH_NORMALIZE,
    INB_FINISH_EULER, /* from a quaternion */
    INB_FINISH_WRAP,  /* the last two numbers, into 0..1 */
    INB_FINISH_COLOR  /* plus the inb_color_space that it comes from */
};

/* The second form of a value. To the last two, add the order of the angles. */
enum inb_conversion {
    INB_CONVERT_NONE,
    INB_CONVERT_COLOR,
    INB_CONVERT_EULER,
    INB_CONVERT_QUATERNION = INB_CONVERT_EULER + 6
};

/* A spring's terms are its start, its change and its swing. Its three rates come last. */
enum inb_spring_form {
    INB_SPRING_NONE,
    INB_SPRING_LINE,
    INB_SPRING_TURN /* the start is a quaternion, and the others are turns from it, as logarithms */
};

/* The form of a channel's formulas, which is the same at all times. */
typedef struct inb_shape {
    uint8_t width; /* numbers in a term */
    uint8_t terms; /* of a polynomial; for an arc, its two quaternions and its angle */
    uint8_t finish;
    uint8_t easing; /* one that it uses, or 0 if none; kernels are fastest when lanes agree */
    uint8_t spring; /* an inb_spring_form */
    bool arc;
    bool easing_parameters;
    bool eases_cycle; /* the terms depend on the eased progress: see inb_piece_floats */
} inb_shape;

/* Where the host moved a tween's channel to, as the value that its travel now counts from. */
typedef struct inb_seed {
    int64_t pass;
    int32_t anchor;
    inb_vector value;
} inb_seed;

/* One channel of one run of a clip: with a time, all that its value depends on. */
typedef struct inb_channel_run {
    const inb_clip *clip;
    inb_channel channel;
    bool flipped;                       /* an alternating run that goes the other way */
    const float *initial;               /* four floats */
    const inb_seed *seed;               /* or NULL */
    const struct inb_channel_run *path; /* the clip's first channel, along which a rotation faces */
    /* Or NULL. Of two keys or a spring: the value that cycle 0 sets out from, either way. */
    const float *first;
} inb_channel_run;

typedef enum inb_segment_kind {
    INB_SEGMENT_UNTOUCHED, /* terms: the initial value, which the host need not write */
    INB_SEGMENT_STILL,     /* terms: the value */
    INB_SEGMENT_POINT,     /* terms: the value ahead of its finish, as no kernel could give it */
    INB_SEGMENT_MOVING     /* terms: a formula in ease(elapsed * rate) */
} inb_segment_kind;

typedef struct inb_segment {
    inb_segment_kind kind;
    inb_lifetime lifetime;
    int64_t elapsed; /* grows with the motion's time */
    double rate;
    uint32_t easing; /* an inb_curve, perhaps with INB_EASE_AREA */
    float parameters[4];
    uint32_t key;       /* the key that it leaves, or a tween's leg */
    bool reversed;      /* keyframes: `from` and `to` are swapped */
    const float *first; /* keyframes: as in inb_keys */
    float terms[INB_TERM_FLOATS];
} inb_segment;

/*
 * A piece, as a kernel takes it. An easing that spans the cycle may turn back, so time alone does
 * not say which keys it is between. For eased progress from `low` up to `high`, the terms take
 * (progress - origin) * scale.
 */
typedef struct inb_piece_floats {
    float low, high, origin, scale;
    float terms[INB_TERM_FLOATS];
} inb_piece_floats;

/*
 * A colour's terms are followed by its ceiling: its keys' largest number, which overshoot does not
 * pass unless it is below 1. Ahead of the finish, that is the colour's fourth number.
 */
static inline size_t inb_ceiling_at(const inb_shape *shape) { return (size_t)3 * shape->terms; }

/* The floats that a shape's terms take. */
static inline uint32_t inb_shape_floats(const inb_shape *shape) {
    if (shape->arc) return 9;
    return (uint32_t)shape->width * shape->terms + (shape->finish >= INB_FINISH_COLOR) +
           (shape->spring ? 3 : 0);
}

/* For those who fill a segment in. Offsets are as in inb_place, and `last` is included. */
void inb_segment_limit(inb_segment *segment, const inb_place *place, int64_t first, int64_t last);
void inb_segment_hold(inb_segment *segment, inb_segment_kind kind, const inb_vector *value);
void inb_segment_move(inb_segment *segment, const inb_place *place, int64_t origin, double rate);
void inb_segment_ease(inb_segment *segment, const inb_easing *easing);
void inb_narrow_terms(const inb_shape *shape, const inb_vector *terms, float *floats);

#endif
