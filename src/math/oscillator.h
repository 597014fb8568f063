/*
 * Sets up the damped oscillator behind a spring, and finds how long it takes to settle.
 * oscillator_lanes.h has the formula, and defines the names used here.
 */
#ifndef INB_MATH_OSCILLATOR_H
#define INB_MATH_OSCILLATOR_H

#include "math/vector.h"

/* All three rates are per second. */
typedef struct inb_oscillator {
    double decay, spin, split;
} inb_oscillator;

/* From the undamped frequency, in radians a second, and the damping ratio. */
inb_oscillator inb_oscillator_of(double frequency, double ratio);

/* The coefficient of `swung` in the formula, for this initial distance and velocity. */
inb_vector inb_oscillator_swing(const inb_oscillator *oscillator, const inb_vector *distance,
                                const inb_vector *velocity);

/* The time, in seconds, after which the oscillator stays within 0.1% of its greatest distance. */
double inb_oscillator_settles(const inb_oscillator *oscillator, const inb_vector *distance,
                              const inb_vector *velocity);

/*
 * The time, in seconds, at which an oscillator that moves along a line first has no distance left,
 * or `limit` if that is sooner. `velocity` is positive away from the rest point.
 */
double inb_oscillator_arrives(const inb_oscillator *oscillator, double distance, double velocity,
                              double limit);

#endif
