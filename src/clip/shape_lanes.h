/* A segment's formula, for the plain evaluator and for every kernel alike. */
#ifndef INB_CLIP_SHAPE_LANES_H
#define INB_CLIP_SHAPE_LANES_H

#include "clip/segment.h"
#include "math/color_lanes.h"
#include "math/easing_lanes.h"
#include "math/rotation_lanes.h"

/* How far along a piece the eased `progress` is. The bound keeps overshoot finite. */
LANES_INLINE vreal v_along_piece(vreal progress, vreal origin, vreal scale) {
    return v_clamp((progress - origin) * scale, R(-1e4), R(1e4));
}

/* In these three, each float of the terms is `stride` floats after the one before. */

LANES_INLINE vreal v_arc_angle(const real *terms, size_t stride, vreal s) {
    return v_load(terms + 8 * stride) * s;
}

LANES_INLINE void v_arc(const real *terms, size_t stride, vreal sine, vreal cosine,
                        vreal value[4]) {
    for (size_t i = 0; i < 4; i++) {
        value[i] = v_load(terms + i * stride) * cosine + v_load(terms + (4 + i) * stride) * sine;
    }
}

LANES_INLINE void v_polynomial(inb_shape shape, const real *terms, size_t stride, vreal s,
                               vreal value[4]) {
    for (size_t i = 0; i < 4; i++) value[i] = v_splat(0);
    for (size_t i = 0; i < shape.width; i++) {
        size_t term = shape.terms - 1U;
        vreal sum = v_load(terms + (term * shape.width + i) * stride);
        while (term-- > 0) sum = sum * s + v_load(terms + (term * shape.width + i) * stride);
        value[i] = shape.easing ? v_clamp(sum, R(-1e38), R(1e38)) : sum;
    }
}

LANES_INLINE void finish_colors(uint32_t space, vreal colors[][4], size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (space == INB_COLOR_HSV) v_hsv_to_srgb(colors[i]);
        if (space == INB_COLOR_OKLAB) v_oklab_to_linear(colors[i]);
        for (int j = 0; j < 3; j++) colors[i][j] = v_clamp(colors[i][j], 0, 1);
    }
    if (space == INB_COLOR_LINEAR || space == INB_COLOR_OKLAB) v_gamma(colors, count, false);
}

LANES_SHARED void v_finish(uint32_t finish, vreal values[][4], size_t count) {
    if (finish >= INB_FINISH_COLOR) {
        finish_colors(finish - INB_FINISH_COLOR, values, count);
    } else if (finish == INB_FINISH_EULER) {
        v_quaternion_to_euler(values, count, 0, 360);
    } else if (finish == INB_FINISH_NORMALIZE) {
        for (size_t i = 0; i < count; i++) v_normalize_quaternion(values[i]);
    } else if (finish == INB_FINISH_WRAP) {
        for (size_t i = 0; i < 2 * count; i++)
            values[i / 2][2 + i % 2] = v_fraction(values[i / 2][2 + i % 2]);
    }
}

LANES_SHARED void v_convert(uint32_t conversion, vreal values[][4], size_t count) {
    if (conversion == INB_CONVERT_COLOR) {
        v_gamma(values, count, true);
    } else if (conversion == INB_CONVERT_EULER) {
        v_euler_to_quaternion(values, count);
    } else {
        v_quaternion_to_euler(values, count, conversion - INB_CONVERT_QUATERNION, R(TAU));
    }
}

#endif
