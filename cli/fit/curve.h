/* Any motion that can be sampled, with what is known of its corners and its rounding. */
#ifndef CLI_FIT_CURVE_H
#define CLI_FIT_CURVE_H

#include "fit/breaks.h"
#include "fit/vector.h"

typedef struct fit_curve {
    vector (*sample)(const void *source, double time);
    const void *source;
    const break_list *breaks; /* settled; each gets a key, and others are found by searching */
    double stride;            /* a time so short that no detail hides in it; 0 if breaks suffice */
    double grain;             /* rounding in the source, beyond that of its values as floats */
    double noise; /* roughness up to this size may be the source's rounding, and not its shape */
    double tick;  /* the source rounds times to this */
    double blur;  /* the source may place a jump this far from its break */
    double unit;  /* if not 0, keys are best at times that are a float of this many */
    bool turns;   /* its values are unit quaternions, and errors are radians */
    bool loops;   /* what it has at its last instant belongs to the next cycle */
} fit_curve;

static inline double curve_distance(const fit_curve *curve, vector a, vector b) {
    return curve->turns ? quaternion_angle(a, b) : vector_length(vector_minus(a, b));
}

#endif
