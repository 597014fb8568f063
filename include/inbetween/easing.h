/* Easing curves: Penner's thirty, and CSS's cubic-bezier(), steps() and linear(). */
#ifndef INBETWEEN_EASING_H
#define INBETWEEN_EASING_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* 0 to 30 have the numbers of Decentraland's EasingFunction. */
typedef enum inb_curve {
    INB_EASE_LINEAR,
    INB_EASE_IN_QUAD,
    INB_EASE_OUT_QUAD,
    INB_EASE_IN_OUT_QUAD,
    INB_EASE_IN_SINE,
    INB_EASE_OUT_SINE,
    INB_EASE_IN_OUT_SINE,
    INB_EASE_IN_EXPO,
    INB_EASE_OUT_EXPO,
    INB_EASE_IN_OUT_EXPO,
    INB_EASE_IN_ELASTIC,
    INB_EASE_OUT_ELASTIC,
    INB_EASE_IN_OUT_ELASTIC,
    INB_EASE_IN_BOUNCE,
    INB_EASE_OUT_BOUNCE,
    INB_EASE_IN_OUT_BOUNCE,
    INB_EASE_IN_CUBIC,
    INB_EASE_OUT_CUBIC,
    INB_EASE_IN_OUT_CUBIC,
    INB_EASE_IN_QUART,
    INB_EASE_OUT_QUART,
    INB_EASE_IN_OUT_QUART,
    INB_EASE_IN_QUINT,
    INB_EASE_OUT_QUINT,
    INB_EASE_IN_OUT_QUINT,
    INB_EASE_IN_CIRC,
    INB_EASE_OUT_CIRC,
    INB_EASE_IN_OUT_CIRC,
    INB_EASE_IN_BACK,
    INB_EASE_OUT_BACK,
    INB_EASE_IN_OUT_BACK,
    /*
     * Elastic with a period of 0.4, as in <a-animation>. In text, these are ease-in-elastic and so
     * on.
     */
    INB_EASE_IN_WIDE_ELASTIC,
    INB_EASE_OUT_WIDE_ELASTIC,
    INB_EASE_IN_OUT_WIDE_ELASTIC,
    INB_EASE_CUBIC_BEZIER, /* parameters: x1 y1 x2 y2, with x in 0..1 and y in -1000..1000 */
    INB_EASE_STEPS,        /* parameters: the count, 1 to 1,000,000, then an inb_jump */
    INB_EASE_COUNT,        /* the number of curves above; they need no external data */
    /*
     * CSS's linear(). Create it with inb_easing_from_points. parameters: the number of points, then
     * their address as three base-2^24 digits, least significant first.
     */
    INB_EASE_POINTS = 63
} inb_curve;

#define INB_MAX_EASING_POINTS 4096

/* Where steps() jumps, as in CSS. INB_JUMP_NONE needs two steps or more. */
typedef enum inb_jump { INB_JUMP_END, INB_JUMP_START, INB_JUMP_NONE, INB_JUMP_BOTH } inb_jump;

/* All zeros is linear. */
typedef struct inb_easing {
    inb_curve curve;
    float parameters[4];
} inb_easing;

/*
 * A piecewise linear easing through 2 to INB_MAX_EASING_POINTS points. Each point is two floats, a
 * progress and a height, both within -1000..1000. Progress must not decrease; where it repeats, the
 * curve jumps. The easing only points to the array, and a clip copies the array.
 */
INB_API inb_easing inb_easing_from_points(const float *points, uint32_t count);

/* The points of an INB_EASE_POINTS easing. Any other easing gives NULL and a count of 0. */
INB_API const float *inb_easing_get_points(const inb_easing *easing, uint32_t *count);

/* The curve at `progress`, which is clamped to 0..1. An invalid easing counts as linear. */
INB_API double inb_ease(const inb_easing *easing, double progress);

/* The area under the curve from 0 to `progress`, in closed form. */
INB_API double inb_ease_integral(const inb_easing *easing, double progress);

#ifdef __cplusplus
}
#endif
#endif
