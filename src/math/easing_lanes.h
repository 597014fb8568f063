/* The easing curves and their integrals. Each family is its "in" curve; the rest is reflection. */
#ifndef INB_MATH_EASING_LANES_H
#define INB_MATH_EASING_LANES_H

#include "math/easing.h"
#include "math/elementary_lanes.h"

/* In the order of inb_curve, three curves each. */
enum family { QUAD, SINE, EXPO, ELASTIC, BOUNCE, CUBIC, QUART, QUINT, CIRC, BACK, WIDE_ELASTIC };
enum side { SIDE_IN, SIDE_OUT, SIDE_IN_OUT };

/* `measure` selects what to compute: 0 for the height, INB_EASE_AREA or INB_EASE_SLOPE. */
#define AREA(measure) ((measure) == INB_EASE_AREA)
#define SLOPE(measure) BY_PRECISION(false, (measure) == INB_EASE_SLOPE)

/*
 * Each function below evaluates one family's "in" curve. For the area, any antiderivative will do.
 */

LANES_INLINE vreal power_in(vreal x, int power, uint32_t measure) {
    vreal result = x;
    for (int i = 2; i < power; i++) result *= x;
    if (SLOPE(measure)) return result * R(power);
    result *= x;
    return AREA(measure) ? result * x / R(power + 1) : result;
}

LANES_INLINE vreal sine_in(vreal x, uint32_t measure) {
    vreal sine;
    vreal cosine;
    v_sincos(x * R(0.25), &sine, &cosine);
    if (SLOPE(measure)) return sine * R(TAU / 4);
    return AREA(measure) ? x - sine * R(4 / TAU) : 1 - cosine;
}

/* An exponentially growing wave of `frequency` cycles: elastic, or expo if the frequency is 0. */
LANES_INLINE vreal wave_in(vreal x, real frequency, uint32_t measure) {
    const real growth = R(10 * LN_2);
    const real spin = frequency * R(TAU);
    vreal sine;
    vreal cosine;
    v_sincos((x - 1) * frequency, &sine, &cosine);
    vreal wave =
        AREA(measure) ? (growth * cosine + spin * sine) / (growth * growth + spin * spin) : cosine;
    if (SLOPE(measure)) wave = growth * cosine - spin * sine;
    return v_exp2(10 * (x - 1)) * wave;
}

LANES_INLINE vreal bounce_in(vreal x, uint32_t measure) {
    /* Parabolas of ease-out-bounce: where each starts, its vertex, and the area up to that. */
    static const real arcs[3][4] = {{1, R(1.5), R(0.75), R(0.75)},
                                    {2, R(2.25), R(0.9375), R(1.40625)},
                                    {R(2.5), R(2.625), R(0.984375), R(1.76953125)}};
    vreal z = (1 - x) * R(2.75);
    vreal along = z;
    vreal height = v_splat(0);
    vreal before = v_splat(0);
    for (int i = 0; i < 3; i++) {
        vmask reached = z >= arcs[i][0];
        along = v_select(reached, z - arcs[i][1], along);
        height = v_select(reached, v_splat(arcs[i][2]), height);
        before = v_select(reached, v_splat(arcs[i][3]), before);
    }
    if (SLOPE(measure)) return along * R(5.5);
    if (AREA(measure)) return x + ((along * along / 3 + height) * along + before) / R(2.75);
    return 1 - (along * along + height);
}

LANES_INLINE vreal circ_in(vreal x, uint32_t measure) {
    vreal root = v_sqrt(v_max((1 - x) * (1 + x), v_splat(0)));
    if (SLOPE(measure)) return x / root;
    return AREA(measure) ? x - (x * root + v_atan2(x, root) * R(TAU)) / 2 : 1 - root;
}

LANES_INLINE vreal back_in(vreal x, real overshoot, uint32_t measure) {
    if (SLOPE(measure)) return x * (3 * (overshoot + 1) * x - 2 * overshoot);
    if (AREA(measure)) return x * x * x * ((overshoot + 1) / 4 * x - overshoot / 3);
    return x * x * ((overshoot + 1) * x - overshoot);
}

LANES_SHARED vreal family_in(enum family family, bool in_out, vreal x, uint32_t measure) {
    real frequency = 0;
    switch (family) {
    case SINE: return sine_in(x, measure);
    case BOUNCE: return bounce_in(x, measure);
    case CIRC: return circ_in(x, measure);
    case BACK: return back_in(x, in_out ? R(1.70158 * 1.525) : R(1.70158), measure);
    case EXPO: break;
    case ELASTIC: frequency = in_out ? R(1 / 0.45) : R(1 / 0.3); break;
    case WIDE_ELASTIC: frequency = R(1 / 0.4); break;
    default: return power_in(x, family == QUAD ? 2 : 3 + (int)(family - CUBIC), measure);
    }
    return wave_in(x, frequency, measure);
}

LANES_INLINE vreal penner(uint32_t curve, vreal u, uint32_t measure) {
    enum family family = (enum family)((curve - 1) / 3);
    enum side side = (enum side)((curve - 1) % 3);
    bool in_out = side == SIDE_IN_OUT;
    real scale = in_out ? R(0.5) : 1;
    vmask reflected = u >= (side == SIDE_IN ? 2 : side == SIDE_OUT ? -1 : R(0.5));
    vreal x = v_select(reflected, 1 - u, u) * (1 / scale);
    vreal y = family_in(family, in_out, x, measure) * scale;
    if (SLOPE(measure)) return y / scale;
    if (!AREA(measure)) return v_select(reflected, 1 - y, y);

    y = (y - family_in(family, in_out, v_splat(side == SIDE_OUT ? 1 : 0), INB_EASE_AREA) * scale) *
        scale;
    return v_select(reflected, y + (u - (1 - scale)), y);
}

/* One coordinate of a cubic Bézier from 0 to 1: c1 t + c2 t^2 + c3 t^3. */
typedef struct bezier_axis {
    vreal c1, c2, c3;
} bezier_axis;

LANES_INLINE bezier_axis axis_of(vreal first_handle, vreal second_handle) {
    vreal c1 = 3 * first_handle;
    vreal c2 = 3 * second_handle - 2 * c1;
    return (bezier_axis){c1, c2, 1 - c1 - c2};
}

LANES_INLINE vreal axis_at(const bezier_axis *axis, vreal t) {
    return ((axis->c3 * t + axis->c2) * t + axis->c1) * t;
}

LANES_INLINE vreal axis_slope(const bezier_axis *axis, vreal t) {
    return (3 * axis->c3 * t + 2 * axis->c2) * t + axis->c1;
}

/*
 * Finds the `t` at which each `x` reaches its `u`, for up to LANES_BATCH vectors. Bisection is safe
 * where the curve is vertical, and Newton's method then doubles the digits. Each step needs the one
 * before, so all the vectors take a step together.
 */
LANES_SHARED void v_solve_beziers(const bezier_axis *x, const vreal *u, vreal *t, size_t count) {
    vreal lows[LANES_BATCH];
    for (size_t n = 0; n < count; n++) lows[n] = v_splat(0);
    vreal width = v_splat(1);
    for (int i = 0; i < BY_PRECISION(6, 22); i++) {
        vreal half = width * R(0.5);
        width = half * R(0.5);
        for (size_t n = 0; n < count; n++) {
            vreal low = lows[n];
            low += v_where(axis_at(&x[n], low + half) <= u[n], half);
            lows[n] = low + v_where(axis_at(&x[n], low + width) <= u[n], width);
        }
    }
    for (size_t n = 0; n < count; n++) t[n] = lows[n] + width / 2;
    for (int i = 0; i < 2; i++) {
        for (size_t n = 0; n < count; n++) {
            vreal slope = v_max(axis_slope(&x[n], t[n]), v_splat(R(1e-20)));
            vreal next = t[n] - (axis_at(&x[n], t[n]) - u[n]) / slope;
            t[n] = v_min(v_max(next, lows[n]), lows[n] + width);
        }
    }
}

LANES_INLINE vreal cubic_bezier(const vreal points[4], vreal u, uint32_t measure) {
    const bezier_axis x = axis_of(points[0], points[2]);
    const bezier_axis y = axis_of(points[1], points[3]);
    vreal t;
    v_solve_beziers(&x, &u, &t, 1);
    if (SLOPE(measure)) return axis_slope(&y, t) / axis_slope(&x, t);
    if (!AREA(measure)) return axis_at(&y, t);

    /* y(t) x'(t) is a quintic, which Gauss's three points integrate exactly and with least
     * rounding. */
    vreal sum = v_splat(0);
    for (int i = -1; i <= 1; i++) {
        vreal at = t * (R(0.5) + R(i) * R(0.3872983346207417));
        sum += axis_at(&y, at) * axis_slope(&x, at) * R(i ? 5 / 18.0 : 8 / 18.0);
    }
    return sum * t;
}

/* Makes a curve's height exactly 0 at its start and 1 at its end. */
LANES_INLINE vreal v_pin_ends(vreal u, vreal height) {
    return v_select(u <= 0, v_splat(0), v_select(u >= 1, v_splat(1), height));
}

LANES_INLINE vreal steps(vreal count, vreal jump, vreal u, uint32_t measure) {
    if (SLOPE(measure)) return v_splat(0);
    vmask both = jump == R(INB_JUMP_BOTH);
    vreal lift = v_select(both | (jump == R(INB_JUMP_START)), v_splat(1), v_splat(0));
    vreal jumps = v_select(both, count + 1, v_select(jump == R(INB_JUMP_NONE), count - 1, count));
    /* The nudge keeps an instant exactly on a step from rounding to the step before. */
    vreal along = u * count;
    vreal step = v_floor(along * R(1 + BY_PRECISION(0x1p-22, 0x1p-51)));
    if (!AREA(measure)) return v_min(step + lift, jumps) / jumps;
    return (step * ((step - 1) / 2 + lift) + (along - step) * (step + lift)) / (jumps * count);
}

#ifndef INB_LANES_DOUBLE
/*
 * Evaluates only the lanes in the mask `lanes`, as the other lanes' parameters are not addresses.
 */
LANES_SHARED vreal v_ease_points(uint32_t code, const vreal parameters[4], vreal u,
                                 uint32_t lanes) {
    float columns[5][INB_LANES];
    memcpy(columns, parameters, 4 * sizeof(vreal));
    v_store(columns[4], u);
    for (; lanes; lanes &= lanes - 1) {
        int i = __builtin_ctz(lanes);
        const float own[4] = {columns[0][i], columns[1][i], columns[2][i], columns[3][i]};
        columns[4][i] = (float)inb_ease_points(code, own, columns[4][i]);
    }
    return v_load(columns[4]);
}
#endif

/* The default easing of `to`, for a loop to inline. It gives the same bits as v_ease. */
LANES_INLINE vreal v_ease_out_quad(vreal u) { return v_pin_ends(u, 1 - power_in(1 - u, 2, 0)); }

/* `code` is an inb_curve plus a measure. Only the linear curve accepts `u` outside 0..1. */
LANES_SHARED vreal v_ease(uint32_t code, const vreal parameters[4], vreal u) {
    uint32_t curve = code % INB_EASE_AREA;
    uint32_t measure = code - curve;
    if (curve == INB_EASE_LINEAR)
        return SLOPE(measure) ? v_splat(1) : AREA(measure) ? u * u / 2 : u;
#ifndef INB_LANES_DOUBLE
    if (curve == INB_EASE_POINTS) return v_ease_points(code, parameters, u, (1U << INB_LANES) - 1);
#endif
    if (curve == INB_EASE_STEPS) return steps(parameters[0], parameters[1], u, measure);

    vreal y = curve == INB_EASE_CUBIC_BEZIER ? cubic_bezier(parameters, u, measure)
                                             : penner(curve, u, measure);
    if (SLOPE(measure)) return y;
    return AREA(measure) ? v_select(u <= 0, v_splat(0), y) : v_pin_ends(u, y);
}

#endif
