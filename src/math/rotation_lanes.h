/* Between Euler angles and quaternions (x y z w). */
#ifndef INB_MATH_ROTATION_LANES_H
#define INB_MATH_ROTATION_LANES_H

#include "math/elementary_lanes.h"
#include "math/orders.h"

/* In place, from degrees in an inb_euler_order. The orders differ only in four signs. */
LANES_SHARED void v_euler_to_quaternion(vreal values[][4], size_t count, uint32_t order) {
    static const int8_t signs[6][4] = {{1, -1, -1, 1}, {1, -1, 1, -1}, {-1, 1, 1, -1},
                                       {-1, 1, -1, 1}, {1, 1, -1, -1}, {-1, -1, 1, 1}};
    const int8_t *sign = signs[order];
    vreal sines[LANES_BATCH * 3];
    vreal cosines[LANES_BATCH * 3];
    for (size_t i = 0; i < 3 * count; i++) {
        vreal half_turns = values[i / 3][i % 3] / 720;
        sines[i] = v_where(v_abs(half_turns) < R(1e6), half_turns);
    }
    v_sincos_all(sines, cosines, 3 * count);
    for (size_t i = 0; i < count; i++) {
        const vreal *s = sines + 3 * i;
        const vreal *c = cosines + 3 * i;
        values[i][0] = s[0] * c[1] * c[2] + c[0] * s[1] * s[2] * R(sign[0]);
        values[i][1] = c[0] * s[1] * c[2] + s[0] * c[1] * s[2] * R(sign[1]);
        values[i][2] = c[0] * c[1] * s[2] + s[0] * s[1] * c[2] * R(sign[2]);
        values[i][3] = c[0] * c[1] * c[2] + s[0] * s[1] * s[2] * R(sign[3]);
    }
}

LANES_INLINE vreal v_half_turn_like(vreal turns) { return R(0.5) - v_where(turns < 0, v_splat(1)); }

/*
 * In place, from a quaternion of any length to angles in an inb_euler_order. `unit` is one full
 * turn: 360 or 2 pi. It finds the sum and difference of the outer angles, which stay accurate at
 * gimbal lock.
 */
LANES_SHARED void v_quaternion_to_euler(vreal values[][4], size_t count, uint32_t order,
                                        real unit) {
    static const uint8_t axes[6][3] = {{1, 0, 2}, {0, 1, 2}, {2, 0, 1},
                                       {2, 1, 0}, {1, 2, 0}, {0, 2, 1}};
    const real flip_above = order >= INB_ORDER_PLAIN ? R(0.2501) : 1;
    order %= INB_ORDER_PLAIN;
    const size_t first = axes[order][0];
    const size_t middle = axes[order][1];
    const size_t last = axes[order][2];
    const real parity = (first + 1) % 3 == middle ? 1 : -1;
    if (count == 0) return;
    /* Three angles for each rotation: the sum, the difference, and half the middle angle. */
    vreal ys[LANES_BATCH * 3];
    vreal xs[LANES_BATCH * 3];
    for (size_t i = 0; i < count; i++) {
        const vreal *q = values[i];
        vreal *y = ys + 3 * i;
        vreal *x = xs + 3 * i;
        y[0] = q[first] + q[last] * parity;
        x[0] = q[3] + q[middle];
        y[1] = q[first] - q[last] * parity;
        x[1] = q[3] - q[middle];
        vreal up = v_sqrt(x[0] * x[0] + y[0] * y[0]);
        vreal down = v_sqrt(x[1] * x[1] + y[1] * y[1]);
        y[2] = up - down;
        x[2] = up + down;
    }
    v_atan2_all(ys, xs, 3 * count);
    for (size_t i = 0; i < count; i++) {
        vreal *angles = ys + 3 * i;
        /*
         * At gimbal lock, the sum or the difference is noise, so put the whole angle on the first
         * axis.
         */
        vreal sum = v_select(angles[2] < R(-0.1249998), angles[1], angles[0]);
        vreal difference = v_select(angles[2] > R(0.1249998), angles[0], angles[1]);
        vreal outer = sum + difference;
        vreal inner = (sum - difference) * parity;
        angles[0] = outer - v_round(outer);
        angles[1] = inner - v_round(inner);
    }
    for (size_t i = 0; i < count; i++) {
        vreal outer = ys[3 * i];
        vreal inner = ys[3 * i + 1];
        vreal between = ys[3 * i + 2] * 2;
        vmask flips = v_min(v_abs(outer), v_abs(inner)) > flip_above;
        outer -= v_where(flips, v_half_turn_like(outer));
        inner -= v_where(flips, v_half_turn_like(inner));
        between = v_select(flips, v_half_turn_like(between) - between, between);
        values[i][first] = outer * unit;
        values[i][middle] = between * unit;
        values[i][last] = inner * unit + 0; /* + 0 turns -0 into 0 */
        values[i][3] = v_splat(0);
    }
}

/* A quaternion too short to normalise becomes the identity. */
LANES_INLINE void v_normalize_quaternion(vreal q[4]) {
    vreal length = v_sqrt(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3]);
    vmask usable = length > R(1e-15);
    for (int i = 0; i < 4; i++) q[i] = v_select(usable, q[i] / length, v_splat(i == 3 ? 1 : 0));
}

#endif
