/* Finds the segment of a keyframes clip that is in effect at a given time. */
#include "clip/keyframes/path.h"
#include "math/easing.h"

/* A position between keys: the fraction `s` from key `index` to the next key. */
typedef struct key_position {
    uint32_t index;
    double s;
    double progress, rate; /* the easing's input; the change in `s` per ns without easing */
} key_position;

/* Half the interval of `s` for differentiating a curve numerically. */
#define DIFFERENCE_STEP 2e-5

static const inb_easing *easing_of(const inb_clip *clip, uint32_t index) {
    static const inb_easing linear = {0};
    uint32_t count = clip->details->easing_count;
    return count ? &clip->details->easings[index < count ? index : count - 1] : &linear;
}

/* Whether the easing can be nonzero at progress 0, so that the value at a key is not the key's. */
static bool jumps_at_start(const inb_easing *easing) {
    return easing->curve == INB_EASE_STEPS ||
           (easing->curve == INB_EASE_POINTS && inb_ease_precisely(easing, 0, false) != 0);
}

/* Whether no kernel has a formula for the clip, so that each step evaluates it in doubles. */
static bool is_pointwise(const inb_clip *clip) {
    return inb_key_curve_terms(clip) == 0 || (clip->details->pace && !inb_path_is_straight(clip));
}

static inb_shape shape_without_easing(const inb_clip *clip) {
    const inb_details *details = clip->details;
    bool rotations = inb_blends_rotations(details->interpolation);
    inb_shape shape = {.width = rotations ? 4 : clip->width,
                       .terms = is_pointwise(clip) ? 0 : (uint8_t)inb_key_curve_terms(clip),
                       .arc = details->interpolation == INB_INTERPOLATION_SLERP};
    if (clip->type == INB_TYPE_COLOR) shape.finish = INB_FINISH_COLOR + details->color_space;
    if (clip->type == INB_TYPE_EULER && rotations) shape.finish = INB_FINISH_EULER;
    if (clip->type == INB_TYPE_QUATERNION && !rotations) shape.finish = INB_FINISH_NORMALIZE;
    return shape;
}

inb_shape inb_keyframes_shape(const inb_clip *clip) {
    const inb_details *details = clip->details;
    inb_shape shape = shape_without_easing(clip);
    for (uint32_t i = 0; shape.terms && i < details->easing_count; i++) {
        if (!shape.easing) shape.easing = (uint8_t)details->easings[i].curve;
        shape.easing_parameters |= inb_easing_has_parameters(&details->easings[i]);
        shape.eases_cycle = details->eases_cycle;
    }
    return shape;
}

double inb_key_time(const inb_clip *clip, int64_t offset) {
    if (!clip->details->eases_cycle || offset == clip->duration) return (double)offset;
    double duration = (double)clip->duration;
    return inb_ease_precisely(clip->details->easings, (double)offset / duration, false) * duration;
}

uint32_t inb_keys_reached(const inb_clip *clip, double key_time) {
    if (key_time >= (double)clip->duration) return clip->count;
    return key_time < 0 ? 0 : inb_clip_times_reached(clip, (int64_t)key_time);
}

/* Overshoot extrapolates past the first or last key only if that key is at the end of the cycle. */
static bool extrapolates(const inb_clip *clip, bool at_end) {
    const int64_t *times = at_end ? clip->times + clip->count - 2 : clip->times;
    return times[0] < times[1] && (at_end ? times[1] == clip->duration : times[0] == 0);
}

static key_position key_position_at(const inb_clip *clip, int64_t offset) {
    double key_time = inb_key_time(clip, offset);
    uint32_t reached = inb_keys_reached(clip, key_time);
    bool past = reached == clip->count;
    uint32_t index = past ? reached - 2 : reached ? reached - 1 : 0;
    if ((past || !reached) && !extrapolates(clip, past))
        return (key_position){.index = index, .s = past};

    const int64_t *times = clip->times + index;
    double length = (double)(times[1] - times[0]);
    double s = (key_time - (double)times[0]) / length;
    if (clip->details->eases_cycle) {
        return (key_position){index, s, (double)offset / (double)clip->duration, 1 / length};
    }
    return (key_position){index, inb_ease_precisely(easing_of(clip, index), s, false), s,
                          1 / length};
}

static inb_vector point_at(const inb_keys *keys, key_position at) {
    const inb_details *details = keys->clip->details;
    if (details->interpolation == INB_INTERPOLATION_CATMULL_ROM && details->eases_cycle &&
        !details->pace && (at.s < 0 || at.s > 1)) {
        return inb_catmull_rom_beyond(keys, at.index + at.s);
    }
    inb_key_curve curve;
    inb_key_curve_prepare(&curve, keys, at.index);
    return details->pace ? inb_path_point(&curve, at.s) : inb_key_curve_point(&curve, at.s);
}

static inb_vector facing_at(const inb_keys *keys, key_position at) {
    if (!keys->clip->details->pace) return inb_path_facing(keys, at.index, at.s);
    inb_key_curve curve;
    inb_key_curve_prepare(&curve, keys, at.index);
    return inb_path_facing(keys, at.index, inb_path_pace(&curve, at.s));
}

inb_vector inb_keyframes_slope(const inb_channel_run *run, const inb_playhead *playhead,
                               inb_vector *point) {
    const inb_clip *clip = run->clip;
    const inb_keys keys = inb_keys_of(run, playhead->cycle);
    key_position at = key_position_at(clip, playhead->offset);
    inb_vector around[3];
    for (int i = 0; i < 3; i++) {
        key_position near = {.index = at.index, .s = at.s + (i - 1) * DIFFERENCE_STEP};
        /* Stay between the two keys, so that a corner or the end of the path has no effect. */
        if (at.s >= 0 && at.s <= 1)
            near.s =
                inb_clamp(at.s, DIFFERENCE_STEP, 1 - DIFFERENCE_STEP) + (i - 1) * DIFFERENCE_STEP;
        around[i] =
            run->channel == INB_CHANNEL_VALUE ? point_at(&keys, near) : facing_at(&keys, near);
    }
    *point = around[1];
    inb_vector change = inb_add_scaled(&around[2], &around[0], -1);
    if (clip->type == INB_TYPE_COLOR) change.v[3] = 0;
    const inb_easing *easing = easing_of(clip, at.index);
    double pace = at.rate ? inb_ease_slope(easing->curve, easing->parameters, at.progress) : 0;
    return inb_scale(&change, pace * at.rate / (2 * DIFFERENCE_STEP));
}

static float key_progress(const inb_clip *clip, uint32_t index) {
    const inb_details *details = clip->details;
    /* An ease-out rounds to 1 before the end, which must not make a final jump happen early. */
    if (clip->times[index] == clip->duration && inb_key_curve_terms(clip) == 1 &&
        details->easings->curve != INB_EASE_STEPS) {
        return 1 + 32 * FLT_EPSILON;
    }
    return (float)((double)clip->times[index] / (double)clip->duration);
}

static void set_constant_curve(inb_key_curve_floats *floats, const inb_shape *shape,
                               inb_vector value) {
    floats->origin = floats->scale = 0;
    const inb_vector terms[INB_MAX_TERMS] = {value};
    inb_narrow_terms(shape, terms, floats->terms);
}

void inb_keyframes_curve(const inb_keys *keys, const inb_shape *shape, float progress,
                         inb_key_curve_floats *floats) {
    const inb_clip *clip = keys->clip;
    /* The search is in floats, so that it agrees with the kernels' test of `low` and `high`. */
    uint32_t reached = inb_keys_reached(clip, (double)progress * (double)clip->duration);
    while (reached > 0 && key_progress(clip, reached - 1) > progress) reached--;
    while (reached < clip->count && key_progress(clip, reached) <= progress) reached++;
    bool past = reached == clip->count;
    floats->low = reached ? key_progress(clip, reached - 1) : -FLT_MAX;
    floats->high = past ? FLT_MAX : key_progress(clip, reached);

    uint32_t index = past ? reached - 2 : reached ? reached - 1 : 0;
    bool outside = past || !reached;
    floats->origin = key_progress(clip, index);
    float length = key_progress(clip, index + 1) - floats->origin;
    if (outside && (!extrapolates(clip, past) || shape->terms == 1 || length == 0)) {
        uint32_t end = past ? reached - 1 : 0;
        inb_vector value = inb_blend_value(keys, end);
        inb_raise_ceiling(keys, end, end, &value);
        set_constant_curve(floats, shape, value);
    } else if (outside && clip->details->interpolation == INB_INTERPOLATION_CATMULL_ROM) {
        key_position at = {.index = index, .s = (progress - floats->origin) / length};
        set_constant_curve(floats, shape, point_at(keys, at));
        floats->low = floats->high = progress;
    } else {
        inb_key_curve curve;
        inb_key_curve_prepare(&curve, keys, index);
        inb_narrow_terms(shape, curve.terms, floats->terms);
        floats->scale = 1 / length;
    }
}

static void hold_value(inb_segment *segment, inb_segment_kind kind, uint32_t type,
                       const float *value) {
    inb_vector vector = type == INB_TYPE_QUATERNION ? inb_unit_quaternion(value)
                                                    : inb_widen(value, inb_type_width(type));
    inb_segment_hold(segment, kind, &vector);
}

static void hold_key(inb_segment *segment, const inb_keys *keys, uint32_t index) {
    inb_vector value = inb_key_in_cycle(keys, index);
    inb_segment_hold(segment, INB_SEGMENT_STILL, &value);
}

static void hold_point(inb_segment *segment, const inb_playhead *playhead, inb_vector point) {
    inb_segment_hold(segment, INB_SEGMENT_POINT, &point);
    inb_segment_limit(segment, playhead, playhead->offset, playhead->offset);
}

/* Outside the cycles, `fill` chooses an end of the last or next cycle, or the initial value. */
static void locate_fill(const inb_channel_run *run, const inb_playhead *playhead, inb_keys *keys,
                        inb_segment *segment) {
    const inb_clip *clip = run->clip;
    uint32_t fill = clip->details->fill;
    bool delayed = playhead->phase == INB_PHASE_DELAY;
    bool shows_next_cycle =
        (fill == INB_FILL_BACKWARDS || fill == INB_FILL_BOTH) && playhead->phase != INB_PHASE_DONE;
    bool facing = run->channel == INB_CHANNEL_ROTATION;
    if (!shows_next_cycle && (delayed || inb_fill_restores(fill))) {
        hold_value(segment, delayed ? INB_SEGMENT_UNTOUCHED : INB_SEGMENT_STILL,
                   facing ? INB_TYPE_QUATERNION : clip->type, run->initial);
        return;
    }
    int64_t cycle = playhead->cycle + (shows_next_cycle && !delayed);
    bool at_end = shows_next_cycle == (clip->details->yoyo && (cycle & 1));
    *keys = inb_keys_of(run, cycle);
    if (facing) {
        inb_vector rotation = inb_path_facing(keys, at_end ? clip->count - 2 : 0, at_end);
        inb_segment_hold(segment, INB_SEGMENT_STILL, &rotation);
    } else {
        hold_key(segment, keys, at_end ? clip->count - 1 : 0);
    }
}

static void locate_over_cycle(const inb_keys *keys, const inb_playhead *playhead,
                              inb_segment *segment) {
    const inb_clip *clip = keys->clip;
    if (is_pointwise(clip)) {
        hold_point(segment, playhead, point_at(keys, key_position_at(clip, playhead->offset)));
        return;
    }
    inb_segment_limit(segment, playhead, playhead->offset > 0, clip->duration - 1);
    inb_segment_move(segment, playhead, 0, 1 / (double)clip->duration);
    inb_segment_ease(segment, clip->details->easings);
}

static void locate_between_keys(const inb_keys *keys, const inb_playhead *playhead, uint32_t index,
                                inb_segment *segment) {
    const inb_clip *clip = keys->clip;
    const inb_details *details = clip->details;
    const inb_easing *easing = easing_of(clip, index);
    const int64_t *times = clip->times + index;
    inb_shape shape = shape_without_easing(clip);

    /*
     * Converting to another space and back would round the key's value, so the key's instant gets a
     * segment of its own.
     */
    bool two_key_boolean =
        clip->type == INB_TYPE_BOOLEAN && clip->count == 2 && !details->interpolation;
    bool rounds_keys =
        shape.finish == INB_FINISH_EULER || details->color_space || details->eases_cycle;
    bool on_curve = details->interpolation != INB_INTERPOLATION_BEZIER || index == 0;
    if (two_key_boolean || (rounds_keys && on_curve && !jumps_at_start(easing))) {
        if (playhead->offset == times[0]) {
            hold_key(segment, keys, index);
            inb_segment_limit(segment, playhead, times[0], times[0]);
            return;
        }
        inb_segment_limit(segment, playhead, times[0] + 1, times[1]);
    }

    if (shape.terms == 1) {
        hold_key(segment, keys, two_key_boolean && *inb_key_value(keys, 0) == 0 ? 1 : index);
    } else if (shape.terms == 0 || details->eases_cycle) {
        hold_point(segment, playhead, point_at(keys, key_position_at(clip, playhead->offset)));
    } else {
        inb_key_curve curve;
        inb_key_curve_prepare(&curve, keys, index);
        inb_narrow_terms(&shape, curve.terms, segment->terms);
        inb_segment_move(segment, playhead, times[0], 1 / (double)(times[1] - times[0]));
        inb_segment_ease(segment, easing);
        segment->key = index;
    }
}

static void locate_facing(const inb_keys *keys, const inb_playhead *playhead,
                          inb_segment *segment) {
    const inb_clip *clip = keys->clip;
    inb_vector rotation = facing_at(keys, key_position_at(clip, playhead->offset));
    inb_segment_hold(segment, INB_SEGMENT_STILL, &rotation);
    inb_segment_limit(segment, playhead, playhead->offset, playhead->offset);
}

void inb_keyframes_locate(const inb_channel_run *run, const inb_playhead *playhead,
                          inb_segment *segment) {
    const inb_clip *clip = run->clip;
    inb_keys keys = inb_keys_of(run, playhead->cycle);
    segment->reversed = keys.reversed;
    segment->first = keys.first;
    segment->cycle = keys.cycle;
    int64_t offset = playhead->offset;
    if (playhead->phase != INB_PHASE_ACTIVE) {
        locate_fill(run, playhead, &keys, segment);
        return;
    }
    if (run->channel == INB_CHANNEL_ROTATION) {
        locate_facing(&keys, playhead, segment);
        return;
    }
    if (clip->details->eases_cycle) {
        if (offset < clip->duration && (offset > 0 || jumps_at_start(easing_of(clip, 0)))) {
            locate_over_cycle(&keys, playhead, segment);
            return;
        }
        inb_segment_limit(segment, playhead, offset, offset);
    }

    uint32_t reached = inb_clip_times_reached(clip, offset);
    bool past = reached == clip->count;
    inb_segment_limit(segment, playhead, reached ? clip->times[reached - 1] : 0,
                      past ? INB_NEVER : clip->times[reached] - 1);
    if (past || !reached) {
        hold_key(segment, &keys, past ? reached - 1 : 0);
    } else {
        locate_between_keys(&keys, playhead, reached - 1, segment);
    }
}
