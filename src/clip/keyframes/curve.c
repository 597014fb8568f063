#include "clip/keyframes/curve.h"

uint32_t inb_key_curve_terms(const inb_clip *clip) {
    switch (clip->details->interpolation) {
    case INB_INTERPOLATION_LINEAR: return clip->type == INB_TYPE_BOOLEAN ? 1 : 2;
    case INB_INTERPOLATION_STEP: return 1;
    case INB_INTERPOLATION_SLERP: return 3;
    case INB_INTERPOLATION_BEZIER: return clip->count <= INB_MAX_TERMS ? clip->count : 0;
    case INB_INTERPOLATION_SQUAD: return 0;
    default: return 4;
    }
}

static inb_vector key_vector(const inb_keys *keys, uint32_t index) {
    const float *value = inb_key_value(keys, index);
    return keys->clip->type == INB_TYPE_QUATERNION ? inb_unit_quaternion(value)
                                                   : inb_widen(value, keys->clip->width);
}

inb_vector inb_key_in_cycle(const inb_keys *keys, uint32_t index) {
    const inb_clip *clip = keys->clip;
    const inb_vector value = key_vector(keys, index);
    if (!clip->details->accumulate || keys->cycle == 0) return value;
    const inb_vector first = key_vector(keys, 0);
    const inb_vector last = key_vector(keys, clip->count - 1);
    if (clip->type == INB_TYPE_QUATERNION) {
        inb_vector rotation = inb_rotation_between(&first, &last);
        rotation = inb_scale(&rotation, (double)keys->cycle);
        rotation = inb_quaternion_exp(&rotation);
        return inb_multiply(&rotation, &value);
    }
    inb_vector sum = inb_add_scaled(&last, &first, -1);
    sum = inb_add_scaled(&value, &sum, (double)keys->cycle);
    for (int i = 0; i < 4; i++) sum.v[i] = inb_clamp(sum.v[i], -INB_MAX_VALUE, INB_MAX_VALUE);
    return sum;
}

inb_vector inb_blend_value(const inb_keys *keys, uint32_t index) {
    const inb_clip *clip = keys->clip;
    inb_vector vector = inb_key_in_cycle(keys, index);
    if (clip->type == INB_TYPE_EULER && inb_blends_rotations(clip->details->interpolation)) {
        inb_quaternion_from_degrees(vector.v, 0);
    }
    if (clip->details->color_space) inb_color_from_srgb(clip->details->color_space, vector.v);
    return vector;
}

void inb_raise_ceiling(const inb_keys *keys, uint32_t first, uint32_t last, inb_vector *value) {
    for (; keys->clip->type == INB_TYPE_COLOR && first <= last; first++) {
        const float *color = inb_key_value(keys, first);
        for (int i = 0; i < 3; i++) value->v[3] = color[i] > value->v[3] ? color[i] : value->v[3];
    }
}

void inb_align_values(const inb_clip *clip, inb_vector *first, inb_vector *second) {
    if (clip->type == INB_TYPE_QUATERNION && !inb_blends_rotations(clip->details->interpolation) &&
        !inb_clip_is_spring(clip) && inb_dot(first, second) < 0) {
        *second = inb_scale(second, -1);
    }
    if (clip->details->color_space != INB_COLOR_HSV) return;
    if (second->v[1] == 0) second->v[0] = first->v[0];
    if (first->v[1] == 0) first->v[0] = second->v[0];
    double hue_change = inb_fraction(second->v[0] - first->v[0]);
    second->v[0] = first->v[0] + (hue_change > 0.5 ? hue_change - 1 : hue_change);
}

bool inb_keys_equal(const inb_keys *keys, uint32_t first, uint32_t second) {
    inb_vector a = inb_blend_value(keys, first);
    inb_vector b = inb_blend_value(keys, second);
    bool rotations = keys->clip->type == INB_TYPE_QUATERNION ||
                     inb_blends_rotations(keys->clip->details->interpolation);
    /* A quaternion and its negative are one rotation, and 0 and 360 degrees differ by rounding. */
    inb_vector apart = inb_add_scaled(&a, &b, rotations && inb_dot(&a, &b) < 0 ? 1 : -1);
    return inb_dot(&apart, &apart) <= (rotations ? 1e-12 : 0);
}

/*
 * Given around[1] and around[2], fills in the keys before and after. They wrap round at the ends.
 */
static void gather_neighbours(const inb_keys *keys, uint32_t index, inb_vector around[4]) {
    uint32_t last = keys->clip->count - 1;
    around[0] = inb_blend_value(keys, index > 0 ? index - 1 : last - 1);
    around[3] = inb_blend_value(keys, index + 2 <= last ? index + 2 : 1);
    inb_vector inner = around[1];
    inb_align_values(keys->clip, &inner, &around[0]);
    inner = around[2];
    inb_align_values(keys->clip, &inner, &around[3]);
}

static void set_hermite(inb_vector terms[4], const inb_vector around[4], const inb_vector *leaving,
                        const inb_vector *arriving) {
    for (int i = 0; i < 4; i++) {
        double change = around[2].v[i] - around[1].v[i];
        terms[0].v[i] = around[1].v[i];
        terms[1].v[i] = leaving->v[i];
        terms[2].v[i] = 3 * change - 2 * leaving->v[i] - arriving->v[i];
        terms[3].v[i] = leaving->v[i] + arriving->v[i] - 2 * change;
    }
}

/* tween.js closes the curve for each component whose first and last numbers are equal. */
static void prepare_catmull_rom(inb_key_curve *curve, const inb_vector around[4]) {
    uint32_t last = curve->keys->clip->count - 1;
    inb_vector first_value = inb_blend_value(curve->keys, 0);
    inb_vector last_value = inb_blend_value(curve->keys, last);
    inb_vector leaving;
    inb_vector arriving;
    for (int i = 0; i < 4; i++) {
        bool open = first_value.v[i] != last_value.v[i];
        leaving.v[i] = (around[2].v[i] - around[open && curve->index == 0].v[i]) / 2;
        arriving.v[i] = (around[3 - (open && curve->index + 1 == last)].v[i] - around[1].v[i]) / 2;
    }
    set_hermite(curve->terms, around, &leaving, &arriving);
}

inb_vector inb_catmull_rom_beyond(const inb_keys *keys, double position) {
    uint32_t last = keys->clip->count - 1;
    double wrapped = inb_fraction(position / last) * last;
    uint32_t index = wrapped < last ? (uint32_t)wrapped : last - 1;
    inb_key_curve curve;
    inb_key_curve_prepare(&curve, keys, index);
    inb_vector point = inb_key_curve_point(&curve, wrapped - index);

    bool before = position < 0;
    inb_vector end = inb_blend_value(keys, before ? 0 : last);
    inb_vector other_end = inb_blend_value(keys, before ? last : 0);
    inb_vector inner = inb_blend_value(keys, before ? 1 : last - 1);
    inb_align_values(keys->clip, &end, &inner);
    double t = before ? -position : position - last;
    for (int i = 0; i < 4; i++) {
        if (end.v[i] == other_end.v[i]) continue;
        point.v[i] = end.v[i] - (inner.v[i] - end.v[i]) * t * (0.5 + t * (1.5 - t));
    }
    return point;
}

/*
 * The duration of key curve `index`. At a constant pace, its chord length is used instead;
 * otherwise a short curve beside a long one would loop back.
 */
static double curve_duration(const inb_keys *keys, uint32_t index) {
    const inb_clip *clip = keys->clip;
    if (!clip->details->pace) return (double)(clip->times[index + 1] - clip->times[index]);
    inb_vector from = inb_blend_value(keys, index);
    inb_vector to = inb_blend_value(keys, index + 1);
    inb_vector chord;
    if (clip->details->interpolation == INB_INTERPOLATION_SQUAD) {
        return inb_arc_between(&from, &to, &chord);
    }
    inb_align_values(clip, &from, &to);
    chord = inb_add_scaled(&to, &from, -1);
    return inb_normalize(&chord);
}

#define NO_NEIGHBOUR (-1.0)

/*
 * The velocity at a key is the change over the curves on both sides, divided by their total time.
 * Returns this curve's share of that time: 0 if either curve stands still, and NO_NEIGHBOUR at an
 * open end or beside a jump.
 */
static double share_of_time(const inb_key_curve *curve, bool at_end) {
    const inb_keys *keys = curve->keys;
    const inb_clip *clip = keys->clip;
    uint32_t last = clip->count - 1;
    uint32_t index = curve->index;
    /* NOLINTNEXTLINE(clang-analyzer-core.DivideZero): a clip has at least two keys. */
    uint32_t other = (at_end ? index + 1 : index + last - 1) % last;
    if (inb_keys_equal(keys, index, index + 1)) return 0;
    if (index == (at_end ? last - 1 : 0)) {
        bool whole_cycle =
            clip->details->pace || (clip->times[0] == 0 && clip->times[last] == clip->duration);
        if (!whole_cycle || !inb_keys_equal(keys, 0, last)) return NO_NEIGHBOUR;
    }
    double other_time = curve_duration(keys, other);
    if (other_time == 0) return NO_NEIGHBOUR;
    if (inb_keys_equal(keys, other, other + 1)) return 0;
    double own_time = curve_duration(keys, index);
    return own_time / (own_time + other_time);
}

static void prepare_spline(inb_key_curve *curve, const inb_vector around[4]) {
    inb_vector velocity[2];
    for (int end = 0; end < 2; end++) {
        double share = share_of_time(curve, end);
        inb_vector change = inb_add_scaled(&around[end + 2], &around[end], -1);
        velocity[end] = inb_scale(&change, share == NO_NEIGHBOUR ? 0 : share);
    }
    set_hermite(curve->terms, around, &velocity[0], &velocity[1]);
}

/* Shoemake's squad, with control points that give each key the spline's velocity. */
static void prepare_squad(inb_key_curve *curve, const inb_vector around[4]) {
    inb_vector own = inb_rotation_between(&around[1], &around[2]);
    for (size_t end = 0; end < 2; end++) {
        double share = share_of_time(curve, end);
        inb_vector both = inb_rotation_between(&around[2 * end], &around[2 * end + 1]);
        both = inb_add_scaled(&both, &own, 1);
        inb_vector lag = inb_add_scaled(&own, &both, -share);
        lag = inb_scale(&lag, share == NO_NEIGHBOUR ? 0 : end ? 0.5 : -0.5);
        lag = inb_quaternion_exp(&lag);
        curve->terms[end] = around[1 + end];
        curve->terms[2 + end] = inb_multiply(&lag, &around[1 + end]);
    }
}

void inb_key_curve_prepare(inb_key_curve *curve, const inb_keys *keys, uint32_t index) {
    curve->keys = keys;
    curve->index = index;
    inb_vector *terms = curve->terms;
    uint32_t interpolation = keys->clip->details->interpolation;
    if (interpolation == INB_INTERPOLATION_BEZIER) {
        if (inb_key_curve_terms(keys->clip)) inb_bezier_terms(keys, index, terms);
        return;
    }

    inb_vector around[4];
    around[1] = inb_blend_value(keys, index);
    around[2] = inb_blend_value(keys, index + 1);
    inb_align_values(keys->clip, &around[1], &around[2]);
    terms[0] = around[1];
    if (interpolation == INB_INTERPOLATION_LINEAR || interpolation == INB_INTERPOLATION_STEP) {
        terms[1] = inb_add_scaled(&around[2], &around[1], -1);
    } else if (interpolation == INB_INTERPOLATION_SLERP) {
        terms[2] = (inb_vector){{inb_arc_between(&around[1], &around[2], &terms[1])}};
    } else {
        gather_neighbours(keys, index, around);
        if (interpolation == INB_INTERPOLATION_CATMULL_ROM) prepare_catmull_rom(curve, around);
        if (interpolation == INB_INTERPOLATION_SPLINE) prepare_spline(curve, around);
        if (interpolation == INB_INTERPOLATION_SQUAD) prepare_squad(curve, around);
    }
    inb_raise_ceiling(keys, index, index + 1, terms);
}

inb_vector inb_key_curve_point(const inb_key_curve *curve, double s) {
    const inb_clip *clip = curve->keys->clip;
    const inb_vector *terms = curve->terms;
    if (clip->details->interpolation == INB_INTERPOLATION_SQUAD) {
        inb_vector straight = inb_slerp(&terms[0], &terms[1], s);
        inb_vector control = inb_slerp(&terms[2], &terms[3], s);
        return inb_slerp(&straight, &control, 2 * s * (1 - s));
    }
    uint32_t term = inb_key_curve_terms(clip);
    if (term == 0) return inb_bezier_point(curve->keys, curve->index + s);

    inb_vector point = terms[--term];
    while (term-- > 0) point = inb_add_scaled(&terms[term], &point, s);
    return point;
}
