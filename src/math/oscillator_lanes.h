/*
 * A damped oscillator in closed form. Released at a distance d with a velocity v, it is at
 *
 *     d * left + (v + decay * d) / (spin + split) * swung, where
 *     left  = exp(-decay t) * cos(spin t)
 *     swung = exp(-decay t) * (sin(spin t) + 1 - exp(-split t))
 *
 * `spin` is the damped angular frequency, and is 0 when overdamped. `split` is the difference
 * between the two decay rates of an overdamped oscillator, and is otherwise 0. Near critical
 * damping, spin + split is small, but `swung` shrinks with it and keeps its precision.
 */
#ifndef INB_MATH_OSCILLATOR_LANES_H
#define INB_MATH_OSCILLATOR_LANES_H

#include "math/elementary_lanes.h"

/* Replaces each x, which must not be negative, with exp(-x). */
LANES_SHARED void v_fade_all(vreal *xs, size_t count) {
    for (size_t i = 0; i < count; i++)
        xs[i] = v_exp2(v_clamp(xs[i] * R(-1 / LN_2), BY_PRECISION(-60, -500), 0));
}

LANES_INLINE vreal v_fade(vreal x) {
    v_fade_all(&x, 1);
    return x;
}

/*
 * Takes each rate times t, for up to LANES_BATCH vectors. Overwrites `decays` with `left`, and
 * `spins` with `swung`.
 */
LANES_SHARED void v_oscillate_all(vreal *decays, vreal *spins, const vreal *splits, size_t count) {
    vreal cosines[LANES_BATCH];
    for (size_t i = 0; i < count; i++) spins[i] *= R(1 / TAU);
    v_sincos_all(spins, cosines, count);
    v_fade_all(decays, count);
    for (size_t i = 0; i < count; i++) {
        const vreal split = splits[i];
        vreal sine = spins[i];
        if (v_mask_bits(split > 0)) {
            vreal small = v_min(split, v_splat(R(0.3)));
            vreal series = small * factorial_series(-small, 1, 1, BY_PRECISION(7, 13));
            sine = v_select(split > 0, v_select(split > small, 1 - v_fade(split), series), sine);
        }
        spins[i] = decays[i] * sine;
        decays[i] *= cosines[i];
    }
}

#endif
