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
    return easing->curve == INB_EASE_CUBIC_BEZIER || easing->curve == INB_EASE_STEPS;
}

#endif
