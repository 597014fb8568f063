/* A damped oscillator's rates, and how long it takes to settle. Its formula is in the lanes. */
#ifndef INB_MATH_OSCILLATOR_H
#define INB_MATH_OSCILLATOR_H

#include "math/vector.h"

/* Each a second. */
typedef struct inb_oscillator {
    double decay, spin, split;
} inb_oscillator;

/* From the undamped frequency, in radians a second, and the damping ratio. */
inb_oscillator inb_oscillator_of(double frequency, double ratio);

/* What `swung` is multiplied by. */
inb_vector inb_oscillator_swing(const inb_oscillator *oscillator, const inb_vector *distance,
                                const inb_vector *velocity);

/* The seconds after which it stays within 0.1% of its greatest distance. */
double inb_oscillator_settles(const inb_oscillator *oscillator, const inb_vector *distance,
                              const inb_vector *velocity);

#endif
