/* Tries X3D's own keys on the engine, and fits new ones only if the result strays from X3D's. */
#include "x3d/keyframes.h"

#include <stdlib.h>

#include "fit/track.h"

#define PROBES 12
#define CROSSING_CELLS 16

/* The part of a chain from the timer down to one of its interpolators. */
typedef struct chain_part {
    const x3d_motion *motion;
    size_t stage;
} chain_part;

static double fraction_into(const void *source, double fraction) {
    const chain_part *part = source;
    for (size_t i = part->motion->length - 1; i > part->stage; i--) {
        fraction = x3d_interpolate(part->motion->chain[i], fraction).at[0];
    }
    return fraction;
}

static vector in_target_units(const x3d_motion *motion, vector value, double fraction) {
    const x3d_target *target = &motion->target;
    vector factor = motion->factor ? x3d_interpolate(motion->factor, fraction) : target->factor;
    for (int i = 0; i < 4; i++) {
        value.at[i] = (value.at[i] + target->shift.at[i]) * factor.at[i] + target->offset.at[i];
    }
    return value;
}

static vector sample(const void *source, double fraction) {
    const x3d_motion *motion = source;
    double shaped = fraction_into(&(chain_part){motion, 0}, fraction);
    return in_target_units(motion, x3d_interpolate(motion->chain[0], shaped), fraction);
}

static void find_breaks(const x3d_motion *motion, break_list *breaks) {
    const x3d_interpolator *first = motion->chain[motion->length - 1];
    for (size_t i = 0; i < first->count; i++) breaks_add(breaks, first->keys[i]);
    breaks_settle(breaks, 0, 1);
    for (size_t stage = motion->length - 1; stage-- > 0;) {
        const x3d_interpolator *next = motion->chain[stage];
        chain_part part = {motion, stage};
        for (size_t i = 1, known = breaks->count; i < known && !breaks->overflowed; i++) {
            /* Kept short of the ends, where a jump would seem to cross every key in its way. */
            double margin = breaks_margin(1, 1);
            breaks_add_crossings(breaks, (fit_timing){fraction_into, &part},
                                 breaks->times[i - 1] + margin, breaks->times[i] - margin,
                                 CROSSING_CELLS, next->keys, next->count);
        }
        breaks_settle(breaks, 0, 1);
    }
    if (!motion->factor) return;
    for (size_t i = 0; i < motion->factor->count; i++) breaks_add(breaks, motion->factor->keys[i]);
    breaks_settle(breaks, 0, 1);
}

/* Drops digits that say nothing, to a precision of 1 / `parts`. */
static double tidy(double number, double parts) { return round(number * parts) / parts + 0.0; }

static void store_value(inb_type type, vector value, bool computed, float *stored) {
    float floats[4];
    vector_to_floats(value, floats);
    if (type == INB_TYPE_EULER) {
        inb_quaternion_to_euler(floats, stored);
        for (int i = 0; i < 3; i++) stored[i] = (float)tidy(stored[i], 1e4);
        return;
    }
    for (size_t i = 0; i < inb_type_width(type); i++) {
        stored[i] = computed ? (float)tidy(value.at[i], 1e7) : floats[i];
    }
}

/* A lone key is given twice, since keyframes need a `from` and a `to`. */
static char *print_keys(const x3d_motion *motion, const fit_track *track, bool fitted) {
    const x3d_kind *kind = motion->chain[0]->kind;
    bool turns = kind->type == INB_TYPE_QUATERNION;
    inb_keyframes_def def = inb_keyframes_defaults();
    def.type = turns ? INB_TYPE_EULER : kind->type;
    size_t width = inb_type_width(def.type);
    size_t count = track->count > 1 ? track->count : 2;
    double *keys = cli_allocate(NULL, count, sizeof(double));
    float *values = cli_allocate(NULL, count * width, sizeof(float));
    for (size_t i = 0; i < count; i++) {
        const track_key *key = &track->keys[track->count > 1 ? i : 0];
        keys[i] = track->count == 1 ? (double)i : fitted ? tidy(key->time, 1e10) : key->time;
        store_value(def.type, key->value, fitted, values + i * width);
        if (keys[i] != (double)i / (double)(count - 1)) def.key_count = (uint32_t)count;
    }
    def.keys = def.key_count > 0 ? keys : NULL;
    def.from = values;
    def.to = values + width;
    def.to_count = (uint32_t)count - 1;
    def.duration = motion->timer.duration;
    def.repeat = motion->timer.loops ? INB_FOREVER : 0;
    def.interpolation = turns ? INB_INTERPOLATION_SLERP : INB_INTERPOLATION_LINEAR;
    if (!fitted) def.interpolation = kind->interpolation;
    if (!fitted && kind->type == INB_TYPE_COLOR) def.color_space = INB_COLOR_HSV;

    size_t length = inb_print_keyframes(&def, motion->target.attribute, NULL, 0);
    char *text = cli_allocate(NULL, length + sizeof motion->timer.control, 1);
    inb_print_keyframes(&def, motion->target.attribute, text, length + 1);
    memcpy(text + length, motion->timer.control, sizeof motion->timer.control);
    free(keys);
    free(values);
    return text;
}

static char *print_own_keys(const x3d_motion *motion) {
    const x3d_interpolator *own = motion->chain[0];
    fit_track track = {.keys = cli_allocate(NULL, own->count, sizeof(track_key)),
                       .count = own->count};
    for (size_t i = 0; i < own->count; i++) {
        track.keys[i].time = own->keys[i];
        track.keys[i].value = in_target_units(motion, own->values[i], own->keys[i]);
    }
    char *text = print_keys(motion, &track, false);
    free(track.keys);
    return text;
}

static bool plays_as(const char *text, const fit_curve *curve, double tolerance) {
    inb_clip *clip = NULL;
    if (inb_clip_from_text(text, strlen(text), NULL, &clip, NULL) != INB_OK) return false;
    double duration = inb_clip_describe(clip).cycle;
    const double *breaks = curve->breaks->times;
    bool agrees = true;
    for (size_t i = 0; agrees && i < (curve->breaks->count - 1) * PROBES; i++) {
        const double *piece = breaks + i / PROBES;
        double fraction = piece[0] + (piece[1] - piece[0]) * ((double)(i % PROBES) + 0.5) / PROBES;
        inb_pose pose = inb_pose_identity();
        inb_clip_sample(clip, NULL, fraction * duration, &pose);
        vector ours = (curve->turns ? quaternion_from_euler : vector_from_floats)(pose.value);
        vector theirs = curve->sample(curve->source, fraction);
        double grain = 8 * FLT_EPSILON * vector_length(theirs);
        agrees = curve_distance(curve, ours, theirs) <= 0.9 * tolerance + grain;
    }
    inb_clip_release(clip);
    return agrees;
}

static void write_fitted(const fit_curve *curve, double tolerance, size_t limit,
                         x3d_keyframes *result) {
    fit_track track;
    /* Some of the tolerance is kept back for rounding to Euler angles and to text. */
    fit_goal goal = {.tolerance = 0.95 * tolerance, .limit = limit};
    if (!track_fit(curve, goal, &track)) return;
    result->within = fmax(tolerance, 2 * track.grain);
    result->text = print_keys(curve->source, &track, true);
    result->key_count = track.count;
    result->fitted = true;
    free(track.keys);
    inb_spec *spec = NULL;
    if (inb_spec_parse(result->text, strlen(result->text), NULL, &spec, &result->error) != INB_OK) {
        free(result->text);
        result->text = NULL;
    }
    inb_spec_destroy(spec);
}

x3d_keyframes x3d_write_keyframes(const x3d_motion *motion, double tolerance, size_t *budget) {
    const x3d_interpolator *own = motion->chain[0];
    x3d_keyframes result = {.key_count = own->count, .error.status = INB_ERROR_LIMIT};
    break_list breaks = {.limit = *budget};
    find_breaks(motion, &breaks);
    fit_curve curve = {.sample = sample,
                       .source = motion,
                       .breaks = &breaks,
                       .turns = own->kind->type == INB_TYPE_QUATERNION};
    if (!breaks.overflowed && !own->kind->eases) result.text = print_own_keys(motion);
    if (!result.text || !plays_as(result.text, &curve, tolerance)) {
        free(result.text);
        result.text = NULL;
        write_fitted(&curve, tolerance, *budget, &result);
    }
    size_t spent = result.key_count > breaks.count ? result.key_count : breaks.count;
    for (size_t i = 0; i < motion->length; i++) {
        if (motion->chain[i]->count > spent) spent = motion->chain[i]->count;
    }
    *budget -= spent < *budget ? spent : *budget;
    free(breaks.times);
    return result;
}
