/*
 * Trigonometry and powers from series, because libm's last bit differs between platforms.
 * Angles are in turns: that makes range reduction exact, and right angles too.
 */
#ifndef INB_MATH_ELEMENTARY_LANES_H
#define INB_MATH_ELEMENTARY_LANES_H

#include "math/lanes.h"

#define TAU 6.283185307179586477
#define LN_2 0.693147180559945309
#define MANTISSA_BITS BY_PRECISION(23, 52)
#define EXPONENT_BIAS BY_PRECISION(127, 1023)

static const real inverse_factorials[] = {
    R(1),
    R(1),
    R(1 / 2.0),
    R(1 / 6.0),
    R(1 / 24.0),
    R(1 / 120.0),
    R(1 / 720.0),
    R(1 / 5040.0),
    R(1 / 40320.0),
    R(1 / 362880.0),
    R(1 / 3628800.0),
    R(1 / 39916800.0),
    R(1 / 479001600.0),
    R(1 / 6227020800.0),
    R(1 / 87178291200.0),
    R(1 / 1307674368000.0),
    R(1 / 20922789888000.0),
    R(1 / 355687428096000.0),
};

/* Series on floats are short enough to unroll. Doubles are rarely used, so they keep the loop. */
#ifdef INB_LANES_DOUBLE
#define EACH_TERM _Pragma("GCC unroll 1") for
#elif defined(__clang__)
/* Clang unrolls these loops by itself, but not if a pragma's count is above the trip count. */
#define EACH_TERM for
#else
#define EACH_TERM _Pragma("GCC unroll 8") for
#endif

/* The sum of x^k / (first + stride * k)! for k below `count`. */
LANES_INLINE vreal factorial_series(vreal x, int first, int stride, int count) {
    vreal sum = v_splat(inverse_factorials[first + stride * (count - 1)]);
    EACH_TERM (int k = count - 2; k >= 0; k--)
        sum = sum * x + inverse_factorials[first + stride * k];
    return sum;
}

/* The sum of x^k / (2k + 1), which gives both atan and atanh. */
LANES_INLINE vreal odd_series(vreal x, int count) {
    vreal sum = v_splat(1 / R(2 * count - 1));
    EACH_TERM (int k = count - 2; k >= 0; k--) sum = sum * x + 1 / R(2 * k + 1);
    return sum;
}

/*
 * The first of a sine's three stages. Returns the nearest quadrant, -2 to 2, and replaces the angle
 * with its distance from that quadrant in radians.
 */
LANES_INLINE vreal take_quadrant(vreal *turns) {
    vreal quarters = v_round(*turns * 4);
    *turns = (*turns - quarters * R(0.25)) * R(TAU);
    return quarters - 4 * v_round(quarters * R(0.25));
}

LANES_INLINE void small_sincos(vreal radians, vreal *sine, vreal *cosine) {
    vreal square = -(radians * radians);
    *sine = radians * factorial_series(square, 1, 2, BY_PRECISION(5, 9));
    *cosine = factorial_series(square, 0, 2, BY_PRECISION(5, 9));
}

LANES_INLINE void add_quadrant(vreal quadrant, vreal *sine, vreal *cosine) {
    vreal quadrant_cosine = 1 - v_abs(quadrant);
    vreal quadrant_sine = quadrant * (1 + quadrant_cosine);
    vreal s = *sine;
    vreal c = *cosine;
    *sine = s * quadrant_cosine + c * quadrant_sine;
    *cosine = c * quadrant_cosine - s * quadrant_sine;
}

/* Replaces each angle with its sine. Limits: a million turns, and 3 * LANES_BATCH vectors. */
LANES_SHARED void v_sincos_all(vreal *turns, vreal *cosines, size_t count) {
    vreal quadrants[LANES_BATCH * 3];
    for (size_t i = 0; i < count; i++) quadrants[i] = take_quadrant(turns + i);
    for (size_t i = 0; i < count; i++) small_sincos(turns[i], turns + i, cosines + i);
    for (size_t i = 0; i < count; i++) add_quadrant(quadrants[i], turns + i, cosines + i);
}

/* An inlined sine and cosine of one vector, for loops that are limited by memory. */
LANES_INLINE void v_sincos_here(vreal turns, vreal *sine, vreal *cosine) {
    vreal quadrant = take_quadrant(&turns);
    small_sincos(turns, sine, cosine);
    add_quadrant(quadrant, sine, cosine);
}

LANES_INLINE void v_sincos(vreal turns, vreal *sine, vreal *cosine) {
    *sine = turns;
    v_sincos_all(sine, cosine, 1);
}

/* The arc tangent, in turns, of a slope from 0 to 1. */
LANES_INLINE vreal arc_tangent(vreal slope) {
#ifdef INB_LANES_DOUBLE
    /* Past 22.5 degrees, measure from the diagonal, where the series is short again. */
    bool diagonal = slope > 0.41421356237309503;
    double z = diagonal ? (slope - 1) / (slope + 1) : slope;
    return z * odd_series(-(z * z), 20) / TAU + (diagonal ? 0.125 : 0);
#else
    /* Abramowitz and Stegun 4.4.49, in two halves that run side by side. */
#define TERM(coefficient) R((coefficient) / TAU)
    vreal x = slope * slope;
    vreal y = x * x;
    vreal even = ((TERM(0.0028662257) * y + TERM(0.0429096138)) * y + TERM(0.1065626393)) * y +
                 TERM(0.1999355085);
    vreal odd = ((TERM(-0.0161657367) * y + TERM(-0.0752896400)) * y + TERM(-0.1420889944)) * y +
                TERM(-0.3333314528);
    return slope * (TERM(1) + (even * x + odd) * x);
#undef TERM
#endif
}

/* Replaces each y with atan2(y, x), from -0.5 to 0.5 turns, for up to 3 * LANES_BATCH vectors. */
LANES_SHARED void v_atan2_all(vreal *ys, const vreal *xs, size_t count) {
    /* Three short chains overlap better than one long one. */
    vreal angles[LANES_BATCH * 3];
    for (size_t i = 0; i < count; i++) {
        vreal x = v_abs(xs[i]);
        vreal y = v_abs(ys[i]);
        angles[i] = v_min(x, y) / v_max(v_max(x, y), v_splat(R(BY_PRECISION(1e-37, 1e-300))));
    }
    for (size_t i = 0; i < count; i++) angles[i] = arc_tangent(angles[i]);
    for (size_t i = 0; i < count; i++) {
        vreal angle = v_abs(angles[i] - v_where(v_abs(ys[i]) > v_abs(xs[i]), v_splat(R(0.25))));
        angle = v_abs(angle - v_where(xs[i] < 0, v_splat(R(0.5))));
        ys[i] = angle - v_where(ys[i] < 0, angle + angle);
    }
}

LANES_INLINE vreal v_atan2(vreal y, vreal x) {
    v_atan2_all(&y, &x, 1);
    return y;
}

/* For exponents that give a normal number. */
LANES_INLINE vreal v_exp2(vreal exponent) {
    vreal whole = v_round(exponent);
    vreal scale = v_from_bits(v_to_bits(whole + (ROUNDER + EXPONENT_BIAS)) << MANTISSA_BITS);
    return scale * factorial_series((exponent - whole) * R(LN_2), 0, 1, BY_PRECISION(8, 14));
}

/* For positive numbers: splits each into a power of two and a factor within sqrt(2) of 1. */
LANES_INLINE vreal v_log2(vreal value) {
    vbits scaled = v_to_bits(value * R(1.4142135623730951)) >> MANTISSA_BITS;
    vreal whole = v_from_bits(scaled + v_to_bits(v_splat(ROUNDER))) - (ROUNDER + EXPONENT_BIAS);
    vreal factor = value * v_from_bits((2 * EXPONENT_BIAS - scaled) << MANTISSA_BITS);
    vreal z = (factor - 1) / (factor + 1);
    return whole + z * odd_series(z * z, BY_PRECISION(5, 11)) * R(2 / LN_2);
}

/* In place, for positive bases. */
LANES_SHARED void v_pow_all(vreal *bases, size_t count, real exponent) {
    for (size_t i = 0; i < count; i++) bases[i] = v_log2(bases[i]);
    for (size_t i = 0; i < count; i++) bases[i] = v_exp2(bases[i] * exponent);
}

#endif
