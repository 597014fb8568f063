/* Validation and storage of easings, and linear() with points. The curves are in easing_lanes.h. */
#ifndef INB_MATH_EASING_H
#define INB_MATH_EASING_H

#include <inbetween/easing.h>

/*
 * An easing code is an inb_curve, plus at most one of these flags. AREA asks for the curve's
 * integral in place of its height. SLOPE asks for its derivative, and works only on doubles.
 */
#define INB_EASE_AREA 64
#define INB_EASE_SLOPE 128

/* Returns why the easing is invalid, or NULL if it is valid. */
const char *inb_easing_fault(const inb_easing *easing);

static inline bool inb_easing_has_parameters(const inb_easing *easing) {
    return easing->curve >= INB_EASE_CUBIC_BEZIER;
}

/* The size in bytes of a valid easing's points; 0 if it has none. */
static inline size_t inb_easing_points_size(const inb_easing *easing) {
    return easing->curve == INB_EASE_POINTS ? (size_t)easing->parameters[0] * sizeof(float[2]) : 0;
}

/*
 * Copies the easing's points to `room`, and points the easing there. Returns the end of the copy.
 */
char *inb_easing_keep_points(inb_easing *easing, char *room);

/*
 * Evaluates an easing code of INB_EASE_POINTS. Kernels also call this, one lane at a time, because
 * SIMD lanes cannot share a binary search.
 */
double inb_ease_points(uint32_t code, const float parameters[4], double progress);

#endif
