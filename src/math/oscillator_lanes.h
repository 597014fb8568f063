/*
 * A damped oscillator in closed form. Released at a distance d with a velocity v, it is at
 *
 *     d * left + (v + decay * d) / (spin + split) * swung, where
 *     left  = exp(-decay t) * cos(spin t)
 *     swung = exp(-decay t) * (sin(spin t) + 1 - exp(-split t))
 *
 * Below critical damping split is 0, and above it spin is. Near it, whichever is left is small, and
 * `swung` shrinks with it and keeps all its digits, so nothing cancels.
 */
#ifndef INB_MATH_OSCILLATOR_LANES_H
#define INB_MATH_OSCILLATOR_LANES_H

#include "math/elementary_lanes.h"

/* exp(-x), for x from 0 up. */
LANES_SHARED vreal v_fade(vreal x) {
    return v_exp2(v_clamp(x * R(-1 / LN_2), BY_PRECISION(-60, -500), 0));
}

/* Takes each rate times t. */
LANES_INLINE void v_oscillate(vreal decay, vreal spin, vreal split, vreal *left, vreal *swung) {
    vreal sine;
    vreal cosine;
    v_sincos(spin * R(1 / TAU), &sine, &cosine);
    if (v_mask_bits(split > 0)) {
        vreal small = v_min(split, v_splat(R(0.3)));
        vreal series = small * factorial_series(-small, 1, 1, BY_PRECISION(7, 13));
        sine = v_select(split > 0, v_select(split > small, 1 - v_fade(split), series), sine);
    }
    vreal fade = v_fade(decay);
    *left = fade * cosine;
    *swung = fade * sine;
}

#endif
