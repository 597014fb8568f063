/* The loops over an array's elements. Memory limits their speed, so they use at most four lanes. */
#include "value/kernels/kernels.h"

#include "bulk/array.h"
#include "math/easing.h"

#ifdef INB_SIMD128_NAME
#define INB_LANES 4
#endif
#include "clip/shape_lanes.h"

uint64_t inb_evaluate_block(const inb_shared_segment *shared, const double *delays,
                            uint64_t pending, float *progress) {
    const inb_segment *segment = &shared->segment;
    const inb_shape shape = {
        .width = 1, .terms = shared->shape.terms, .spring = shared->shape.spring};
    const double min_delay = shared->min_delay, max_delay = shared->max_delay;
    vreal terms[INB_MAX_TERMS];
    vreal parameters[4];
    for (int i = 0; i < INB_MAX_TERMS; i++) terms[i] = v_splat(segment->terms[i]);
    for (int i = 0; i < 4; i++) parameters[i] = v_splat(segment->parameters[i]);

    for (uint32_t at = 0; at < INB_ARRAY_BLOCK && pending >> at; at += INB_LANES) {
        if (!(pending >> at & ((1U << INB_LANES) - 1))) continue;
        vtime delay;
        memcpy(&delay, delays + at, sizeof delay);
        const vmask within = TO_MASK(delay >= min_delay) & TO_MASK(delay <= max_delay);
        const uint32_t lanes = v_mask_bits(within);
        if (!lanes) continue;
        pending &= ~((uint64_t)lanes << at);
        vreal value[4] = {terms[0]};
        if (shared->easing_slope) {
            float slopes[INB_LANES];
#pragma GCC unroll 1
            for (uint32_t i = 0; i < INB_LANES; i++) {
                const double fraction = (shared->elapsed - delays[at + i]) * segment->rate;
                slopes[i] = (float)inb_ease_slope(segment->easing, segment->parameters,
                                                  inb_clamp(fraction, 0, 1));
            }
            value[0] = v_load(slopes) * terms[1];
        } else if (segment->kind == INB_SEGMENT_MOVING) {
            const vtime fraction = (shared->elapsed - delay) * segment->rate;
            const vreal s =
                v_ease(segment->easing, parameters, v_where(within, TO_FLOATS(fraction)));
            if (shape.terms == 2) {
                value[0] = terms[1] * s + terms[0];
            } else {
                v_formula(shape, (const float *)terms, INB_LANES, s, value);
            }
        }
        v_store(progress + at, v_select(within, value[0], v_load(progress + at)));
    }
    return pending;
}

typedef struct lerp_job {
    const float *from, *to, *velocities;
    float *values;
    float impulse;
    vreal least, most;
} lerp_job;

/* Interpolates from the nearer end, so that both ends are exact, and equal ends give that value. */
LANES_INLINE void lerp_at(const lerp_job *job, size_t at, vreal fraction) {
    const vreal from = v_load(job->from + at);
    const vreal to = v_load(job->to + at);
    const vmask late = fraction > R(0.5);
    vreal value = v_select(late, to, from) + (to - from) * (fraction - v_where(late, v_splat(1)));
    value = v_min(v_max(value, job->least), job->most);
    if (job->impulse != 0) {
        value += v_load(job->velocities + at) * job->impulse;
        value = v_min(v_max(value, job->least), job->most);
    }
    v_store(job->values + at, value);
}

void inb_interpolate_elements(const inb_array *array, size_t at, size_t count, size_t width,
                              const float *progress, float impulse) {
    /* V8 would build a constant vector again at each use. */
    const volatile float limit = R(INB_MAX_VALUE);
    const lerp_job job = {array->from, array->to,       array->velocities, array->values,
                          impulse,     v_splat(-limit), v_splat(limit)};
    /* The last vector may overwrite the floats that follow, so they are restored afterwards. */
    float *after = job.values + at + count * width;
    const vreal spilled = v_load(after);
    size_t run = 0;
#if INB_LANES == 4
    for (; width == 3 && run + 4 <= count; run += 4, at += 12) {
        const vreal four = v_load(progress + run);
        lerp_at(&job, at, PICK(four, four, 0, 0, 0, 1));
        lerp_at(&job, at + 4, PICK(four, four, 1, 1, 2, 2));
        lerp_at(&job, at + 8, PICK(four, four, 2, 3, 3, 3));
    }
#endif
    for (; run < count; run++, at += width) {
        const vreal fraction = v_splat(progress[run]);
#pragma GCC unroll 1
        for (size_t i = at; i < at + width; i += INB_LANES) lerp_at(&job, i, fraction);
    }
    v_store(after, spilled);
}

LANES_INLINE void load_elements(const float *floats, size_t width, vreal value[4]) {
#if INB_LANES == 1
    (void)width;
    memcpy(value, floats, sizeof(float[4]));
#else
    vreal rows[4];
    for (size_t i = 0; i < 4; i++) rows[i] = v_load(floats + i * width);
    v_transpose(rows, value);
#endif
}

void inb_convert_rotations(const inb_array *array, uint32_t first, uint32_t end) {
    static const uint32_t in_order[4] = {0, 1, 2, 3};
    for (size_t at = first; at < end; at += INB_LANES) {
        vreal origin[4];
        vreal rotation[4];
        vreal angles[1][4];
        load_elements(array->origins + 4 * at, 4, origin);
        load_elements(array->values + 3 * at, 3, rotation);
        memcpy(angles, rotation, sizeof rotation);
        const vmask has_origin =
            v_abs(origin[0]) + v_abs(origin[1]) + v_abs(origin[2]) + v_abs(origin[3]) > 0;
        if (v_mask_bits(has_origin)) v_apply_rotation_log(origin, rotation);
        if (v_mask_bits(has_origin) != (1U << INB_LANES) - 1)
            v_convert(INB_CONVERT_EULER, angles, 1);
        for (int i = 0; i < 4; i++) rotation[i] = v_select(has_origin, rotation[i], angles[0][i]);
        v_scatter(rotation, array->quaternions + 4 * at, in_order, end - (uint32_t)at);
    }
}

bool inb_floats_allowed(const float *floats, size_t count) {
    vmask allowed = v_splat(0) == 0;
    size_t i = 0;
#pragma GCC unroll 1
    for (; i + INB_LANES <= count; i += INB_LANES)
        allowed &= v_abs(v_load(floats + i)) <= R(INB_MAX_VALUE);
    return v_mask_bits(allowed) == (1U << INB_LANES) - 1 &&
           inb_values_allowed(floats + i, count - i);
}

double inb_round_delays(const double *delays, uint32_t count, double *rounded) {
    double longest = 0;
#pragma GCC unroll 1
    for (uint32_t i = 0; i < count; i++) {
        if (!(delays[i] >= 0 && delays[i] <= INB_MAX_TIME)) return -1;
        const double delay = inb_scale_time(delays[i], 1e6);
        if (rounded) rounded[i] = delay;
        if (delay > longest) longest = delay;
    }
    return longest;
}
