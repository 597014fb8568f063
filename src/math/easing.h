#ifndef INB_MATH_EASING_H
#define INB_MATH_EASING_H

#include <inbetween/easing.h>

/* Added to an inb_curve: the area under it, in place of its height. */
#define INB_EASE_AREA 64
/* Or its slope, which only doubles give. */
#define INB_EASE_SLOPE 128

/* Why the easing is not allowed, or NULL. */
const char *inb_easing_fault(const inb_easing *easing);

static inline bool inb_easing_has_parameters(const inb_easing *easing) {
    return easing->curve >= INB_EASE_CUBIC_BEZIER;
}

/* The bytes of a valid easing's points, if it has any. */
static inline size_t inb_easing_points_size(const inb_easing *easing) {
    return easing->curve == INB_EASE_POINTS ? (size_t)easing->parameters[0] * sizeof(float[2]) : 0;
}

/* Copies them to `room`, and has the easing refer to that. Returns the room that is left. */
char *inb_easing_keep_points(inb_easing *easing, char *room);

/* What a `code` of INB_EASE_POINTS gives. It is in doubles for all, as lanes cannot share a search.
 */
double inb_ease_points(uint32_t code, const float parameters[4], double progress);

#endif
