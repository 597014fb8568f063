/* A segment's formula, for the plain evaluator and for every kernel alike. */
#ifndef INB_CLIP_SHAPE_LANES_H
#define INB_CLIP_SHAPE_LANES_H

#include "clip/segment.h"
#include "math/color_lanes.h"
#include "math/easing_lanes.h"
#include "math/oscillator_lanes.h"
#include "math/rotation_lanes.h"

/* Maps the cycle's eased `progress` to 0..1 between two keys. The clamp keeps overshoot finite. */
LANES_INLINE vreal v_along_curve(vreal progress, vreal origin, vreal scale) {
    return v_clamp((progress - origin) * scale, R(-1e4), R(1e4));
}

/* From here on, each float of the terms is `stride` floats after the one before. */

LANES_INLINE vreal v_arc_angle(const float *terms, size_t stride, vreal s) {
    return v_load(terms + 8 * stride) * s;
}

LANES_INLINE void v_arc(const float *terms, size_t stride, vreal sine, vreal cosine,
                        vreal value[4]) {
    for (size_t i = 0; i < 4; i++) {
        value[i] = v_load(terms + i * stride) * cosine + v_load(terms + (4 + i) * stride) * sine;
    }
}

LANES_INLINE void v_polynomial(inb_shape shape, const float *terms, size_t stride, vreal s,
                               vreal value[4]) {
    for (size_t i = 0; i < 4; i++) value[i] = v_splat(0);
    for (size_t i = 0; i < shape.width; i++) {
        size_t term = shape.terms - 1U;
        vreal sum = v_load(terms + (term * shape.width + i) * stride);
        while (term-- > 0) sum = sum * s + v_load(terms + (term * shape.width + i) * stride);
        value[i] = shape.easing ? v_clamp(sum, R(-1e38), R(1e38)) : sum;
    }
}

/* Replaces the quaternion logarithm in `value` with exp(value) * from. */
LANES_INLINE void v_apply_rotation_log(const vreal from[4], vreal value[4]) {
    vreal angle = v_sqrt(value[0] * value[0] + value[1] * value[1] + value[2] * value[2]);
    vreal sine;
    vreal cosine;
    v_sincos(v_where(angle < R(1e6), angle), &sine, &cosine);
    vreal scale = sine / v_max(angle, v_splat(R(1e-15)));
    const vreal axis[3] = {value[0] * scale, value[1] * scale, value[2] * scale};
    value[3] = cosine * from[3];
    for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3;
        int k = (i + 2) % 3;
        value[i] = cosine * from[i] + axis[i] * from[3] + axis[j] * from[k] - axis[k] * from[j];
        value[3] -= axis[i] * from[i];
    }
}

/* A spring's three rates, each times the progress `s`, as v_oscillate_all takes them. */
LANES_INLINE void v_spring_phases(const float *rates, size_t stride, vreal s, vreal *decay,
                                  vreal *spin, vreal *split) {
    *decay = v_load(rates) * s;
    *spin = v_load(rates + stride) * s;
    *split = v_load(rates + 2 * stride) * s;
}

/* One component of a spring: start + change * (1 - left) + swing * swung. */
LANES_INLINE vreal v_spring_component(inb_shape shape, const float *start, size_t stride,
                                      vreal left, vreal swung) {
    const size_t next = shape.width * stride;
    vreal moved = v_load(start + next) * (1 - left) + v_load(start + 2 * next) * swung;
    if (shape.spring != INB_SPRING_ROTATION) moved = v_load(start) + moved;
    return v_clamp(moved, R(-1e38), R(1e38));
}

/* For up to LANES_BATCH vectors. Each has its own `terms`, and its own progress in `s`. */
LANES_SHARED void v_springs(inb_shape shape, const float *const *terms, size_t stride,
                            const vreal *s, vreal values[][4], size_t count) {
    if (count == 0) return;
    vreal lefts[LANES_BATCH];
    vreal swungs[LANES_BATCH];
    vreal splits[LANES_BATCH];
    for (size_t n = 0; n < count; n++) {
        const float *rates = terms[n] + (inb_shape_floats(&shape) - 3) * stride;
        v_spring_phases(rates, stride, s[n], &lefts[n], &swungs[n], &splits[n]);
    }
    v_oscillate_all(lefts, swungs, splits, count);
    for (size_t n = 0; n < count; n++) {
        for (size_t i = 0; i < 4; i++) values[n][i] = v_splat(0);
        for (size_t i = 0; i < shape.width; i++) {
            values[n][i] =
                v_spring_component(shape, terms[n] + i * stride, stride, lefts[n], swungs[n]);
        }
        if (shape.finish >= INB_FINISH_COLOR)
            values[n][3] = v_load(terms[n] + inb_ceiling_at(&shape) * stride);
        if (shape.spring != INB_SPRING_ROTATION) continue;
        vreal start[4];
        for (size_t i = 0; i < 4; i++) start[i] = v_load(terms[n] + i * stride);
        v_apply_rotation_log(start, values[n]);
    }
}

/*
 * Evaluates any segment's formula at the eased progress `s`, without the finish stage. Each lane
 * has its own terms. To evaluate one segment at many times, repeat each float INB_LANES times.
 */
LANES_INLINE void v_formula(inb_shape shape, const float *terms, size_t stride, vreal s,
                            vreal value[4]) {
    if (shape.arc) {
        vreal sine;
        vreal cosine;
        v_sincos(v_arc_angle(terms, stride, s), &sine, &cosine);
        v_arc(terms, stride, sine, cosine, value);
    } else if (shape.spring) {
        v_springs(shape, &terms, stride, &s, (vreal(*)[4])value, 1);
    } else {
        v_polynomial(shape, terms, stride, s, value);
        if (shape.finish >= INB_FINISH_COLOR)
            value[3] = v_load(terms + inb_ceiling_at(&shape) * stride);
    }
}

LANES_SHARED void v_finish(uint32_t finish, vreal values[][4], size_t count) {
    if (finish >= INB_FINISH_COLOR) {
        v_colors_to_srgb(finish - INB_FINISH_COLOR, values, count);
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
    } else if (conversion < INB_CONVERT_QUATERNION) {
        v_euler_to_quaternion(values, count, conversion - INB_CONVERT_EULER);
    } else {
        v_quaternion_to_euler(values, count, conversion - INB_CONVERT_QUATERNION, R(TAU));
    }
}

#endif
