#include "fit/keys.h"

#include <stdlib.h>

#include "support/report.h"

#define EASING_CELLS 1024

static void read_values(clip_keys *keys, const float *initial) {
    const inb_keyframes_def *def = &keys->def;
    size_t width = inb_type_width(def->type);
    for (size_t i = 0; i < keys->count; i++) {
        bool is_initial = i == 0 ? !def->from : def->to_initial && i == def->to_count;
        const float *given = is_initial ? initial : i > 0 ? def->to + (i - 1) * width : def->from;
        for (size_t j = 0; j < width; j++) {
            bool relative = !is_initial && def->relative && def->relative[i] >> j & 1;
            double before = i > 0 ? keys->values[i - 1].at[j] : initial[j];
            keys->values[i].at[j] = (float)(given[j] + (relative ? before : 0));
        }
    }
}

/* At a constant pace, straight lines take times in proportion to their lengths. */
static void pace_times(clip_keys *keys) {
    double *times = keys->times;
    size_t last = keys->count - 1;
    times[0] = 0;
    for (size_t i = 1; i <= last; i++) {
        times[i] = times[i - 1] + vector_length(vector_minus(keys->values[i], keys->values[i - 1]));
    }
    for (size_t i = 1; i <= last; i++) times[i] = times[last] > 0 ? times[i] / times[last] : 1;
}

void keys_read(const inb_clip *clip, const float initial[4], clip_keys *keys) {
    inb_clip_info info = inb_clip_describe(clip);
    *keys = (clip_keys){.def = inb_keyframes_defaults(),
                        .count = info.key_count,
                        .times = cli_allocate(NULL, info.key_count, sizeof(double)),
                        .values = cli_allocate(NULL, info.key_count, sizeof(vector))};
    inb_keyframes_def *def = &keys->def;
    inb_clip_get_keyframes(clip, def, keys->times);
    read_values(keys, initial);
    bool even = true;
    for (size_t i = 0; i < keys->count; i++) {
        double even_time = (double)i / (double)(keys->count - 1);
        if (def->key_count == 0) keys->times[i] = even_time;
        even &= fabs(keys->times[i] - even_time) <= 1e-9;
    }
    bool eased = def->easing_count > 0;
    bool timed = def->key_count > 0 || def->easing_count > 1;
    keys->eases_cycle = eased && (def->ease_over ? def->ease_over == INB_EASE_OVER_CYCLE : !timed);
    bool paced = def->pace == INB_PACE_CONSTANT;
    bool straight = def->interpolation == INB_INTERPOLATION_LINEAR;
    if (paced && straight) pace_times(keys);
    bool one_bezier =
        def->interpolation == INB_INTERPOLATION_BEZIER && even && (!eased || keys->eases_cycle);
    keys->are_corners = paced ? straight : !one_bezier;
    keys->blurs_jumps = eased && def->interpolation == INB_INTERPOLATION_STEP;
    for (size_t i = 0; i < def->easing_count; i++) {
        keys->blurs_jumps |= easing_jumps(&def->easings[i]);
    }
    keys->gap = fmax(def->repeat_delay == INB_AUTO ? def->delay : def->repeat_delay, 0);
}

void keys_free(clip_keys *keys) {
    free(keys->times);
    free(keys->values);
}

size_t keys_segment_at(const clip_keys *keys, double fraction) {
    double progress = keys->eases_cycle ? inb_ease(keys->def.easings, fraction) : fraction;
    return count_up_to(keys->times + 1, keys->count - 2, progress);
}

const inb_easing *keys_easing(const clip_keys *keys, size_t segment) {
    static const inb_easing linear = {0};
    size_t count = keys->def.easing_count;
    return count > 0 ? &keys->def.easings[segment < count ? segment : count - 1] : &linear;
}

bool easing_jumps(const inb_easing *easing) {
    uint32_t count = 0;
    const float *points = inb_easing_get_points(easing, &count);
    for (uint32_t i = 1; i < count; i++) {
        if (points[2 * i] == points[2 * i - 2]) return true;
    }
    return easing->curve == INB_EASE_STEPS;
}

void easing_add_corners(const inb_easing *easing, double start, double end, break_list *corners) {
    static const double landings[] = {1 / 2.75, 2 / 2.75, 2.5 / 2.75};
    inb_curve curve = easing->curve;
    double length = end - start;
    if (curve == INB_EASE_POINTS) {
        uint32_t count = 0;
        const float *points = inb_easing_get_points(easing, &count);
        for (uint32_t i = 0; i < count; i++) {
            float progress = points[2 * i];
            if (progress > 0 && progress < 1) breaks_add(corners, start + length * progress);
        }
    } else if (curve == INB_EASE_STEPS) {
        int count = (int)easing->parameters[0];
        for (int i = 1; i < count && !corners->overflowed; i++) {
            breaks_add(corners, start + length * i / count);
        }
    } else if (curve == INB_EASE_IN_OUT_BOUNCE) {
        easing_add_corners(&(inb_easing){.curve = INB_EASE_IN_BOUNCE}, start, start + length / 2,
                           corners);
        easing_add_corners(&(inb_easing){.curve = INB_EASE_OUT_BOUNCE}, start + length / 2, end,
                           corners);
    } else if (curve == INB_EASE_IN_BOUNCE || curve == INB_EASE_OUT_BOUNCE) {
        for (size_t i = 0; i < sizeof landings / sizeof *landings; i++) {
            double part = length * landings[i];
            breaks_add(corners, curve == INB_EASE_IN_BOUNCE ? end - part : start + part);
        }
    }
    /* Penner's curves come in threes, with in-out last. */
    if (curve != INB_EASE_LINEAR && easing_is_penner(curve) && curve % 3 == 0) {
        breaks_add(corners, start + length / 2);
    }
}

static double ease(const void *easing, double progress) { return inb_ease(easing, progress); }

/* An easing over the cycle moves the keys in time, and may pass one more than once. */
static void add_crossings(const clip_keys *keys, break_list *corners) {
    /* Overshoot runs straight on past a key at either end. */
    size_t first = keys->times[0] == 0;
    size_t end = keys->count - (keys->times[keys->count - 1] == 1);
    const inb_easing *easing = keys->def.easings;
    if (!keys->are_corners || first >= end || easing->curve == INB_EASE_STEPS) return;
    fit_timing timing = {ease, easing};
    uint32_t count = 0;
    const float *points = inb_easing_get_points(easing, &count);
    if (!points) {
        breaks_add_crossings(corners, timing, 0, 1, EASING_CELLS, keys->times + first, end - first);
    }
    /* Each line of linear() is kept short of its ends, where a jump would seem to pass keys. */
    for (uint32_t i = 0; points && i <= count; i++) {
        double from = (i > 0 ? fmax(points[2 * i - 2], 0) : 0) + FLT_EPSILON;
        double to = (i < count ? fmin(points[2 * i], 1) : 1) - FLT_EPSILON;
        if (from >= to) continue;
        breaks_add_crossings(corners, timing, from, to, 1, keys->times + first, end - first);
    }
}

void keys_add_corners(const clip_keys *keys, bool whole_penner, break_list *corners) {
    if (keys->eases_cycle) {
        const inb_easing *easing = keys->def.easings;
        bool whole = whole_penner && keys->count == 2 && easing_is_penner(easing->curve);
        if (!whole) easing_add_corners(easing, 0, 1, corners);
        add_crossings(keys, corners);
        return;
    }
    for (size_t i = 0; keys->are_corners && i < keys->count; i++) {
        breaks_add(corners, keys->times[i]);
        const inb_easing *easing = keys_easing(keys, i);
        if (corners->overflowed || i + 1 == keys->count ||
            (whole_penner && easing_is_penner(easing->curve)))
            continue;
        easing_add_corners(easing, keys->times[i], keys->times[i + 1], corners);
    }
}
