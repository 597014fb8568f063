/* Validates a keyframes definition. */
#include "clip/check.h"
#include "clip/keyframes/keyframes.h"
#include "math/easing.h"

static inb_status check_choices(const inb_keyframes_def *def, inb_error *error) {
    const struct {
        const char *property;
        uint32_t choice, last;
    } choices[] = {
        {"to", (uint32_t)def->type - 1, INB_TYPE_QUATERNION - 1},
        {"direction", def->direction, INB_DIRECTION_ALTERNATE_REVERSE},
        {"fill", def->fill, INB_FILL_NONE},
        {"interpolation", def->interpolation, INB_INTERPOLATION_SQUAD},
        {"easeOver", def->ease_over, INB_EASE_OVER_CYCLE},
        {"pace", def->pace, INB_PACE_CONSTANT},
        {"orient", def->orient, INB_ORIENT_MINUS_Z},
        {"colorSpace", def->color_space, INB_COLOR_OKLAB},
    };
    for (size_t i = 0; i < INB_COUNT_OF(choices); i++) {
        if (choices[i].choice > choices[i].last) {
            return refuse(error, choices[i].property, "is of no known kind");
        }
    }
    return INB_OK;
}

static inb_status check_values(const inb_keyframes_def *def, inb_error *error) {
    size_t width = inb_type_width(def->type);
    if (def->to_count == 0) return refuse(error, "to", "needs at least one value");
    if (def->to_count >= INB_MAX_KEYS) {
        return inb_fail(error, INB_ERROR_LIMIT, "to", "a clip has at most 1,000,000 keys");
    }
    if (def->interpolation == INB_INTERPOLATION_BEZIER && def->to_count >= INB_MAX_BEZIER_POINTS) {
        return inb_fail(error, INB_ERROR_LIMIT, "to", "bezier takes at most 4,096 points");
    }
    if (!inb_values_allowed(def->to, def->to_count * width))
        return refuse(error, "to", VALUE_RANGE);
    if (def->from && !inb_values_allowed(def->from, width))
        return refuse(error, "from", VALUE_RANGE);
    return INB_OK;
}

static inb_status check_relative(const inb_keyframes_def *def, inb_error *error) {
    bool adds = def->type != INB_TYPE_BOOLEAN && def->type != INB_TYPE_QUATERNION;
    for (uint32_t i = !def->from; def->relative && i <= def->to_count; i++) {
        if (def->relative[i] >> (adds ? inb_type_width(def->type) : 0)) {
            return refuse(error, i ? "to" : "from",
                          adds ? "a relative mask names a component that it lacks"
                               : "+= and -= are not for booleans or quaternions");
        }
    }
    return INB_OK;
}

static inb_status check_keys(const inb_keyframes_def *def, inb_error *error) {
    if (def->key_count && def->duration_count) {
        return refuse(error, "durations", "give keys or durations, not both");
    }
    if (def->key_count > INB_MAX_KEYS) {
        return inb_fail(error, INB_ERROR_LIMIT, "keys", "a clip has at most 1,000,000 keys");
    }
    for (uint32_t i = 0; i < def->key_count; i++) {
        if (!(def->keys[i] >= 0 && def->keys[i] <= 1)) {
            return refuse(error, "keys", "must be from 0 to 1; for times in ms, use durations");
        }
    }
    if (def->duration_count && def->duration_count != def->to_count) {
        return refuse(error, "durations", "needs one time for each value in to");
    }
    double sum = 0;
    for (uint32_t i = 0; i < def->duration_count; i++) {
        sum += def->durations[i];
        if (!is_time(def->durations[i]) || !is_time(sum))
            return refuse(error, "durations", TIME_RANGE);
    }
    return INB_OK;
}

static inb_status check_timing(const inb_keyframes_def *def, inb_error *error) {
    if (def->duration != INB_AUTO && !is_time(def->duration))
        return refuse(error, "dur", TIME_RANGE);
    if (!inb_within(def->delay, INB_MAX_TIME))
        return refuse(error, "delay", "must be within 4e12 ms");
    if (def->repeat_delay != INB_AUTO && !is_time(def->repeat_delay)) {
        return refuse(error, "repeatDelay", TIME_RANGE);
    }
    if (def->repeat < INB_FOREVER)
        return refuse(error, "repeat", "must be 0 or more, or indefinite");
    if (def->easing_count > def->to_count) {
        return refuse(error, "easing", "has more easings than to has values");
    }
    if (def->easing_count > 1 && def->ease_over == INB_EASE_OVER_CYCLE) {
        return refuse(error, "easeOver", "cycle takes one easing, not a list");
    }
    size_t points_size = 0;
    for (uint32_t i = 0; i < def->easing_count; i++) {
        const char *fault = inb_easing_fault(&def->easings[i]);
        if (fault) return refuse(error, "easing", fault);
        points_size += inb_easing_points_size(&def->easings[i]);
        if (points_size > INB_MAX_KEYS * sizeof(float[2])) {
            return inb_fail(error, INB_ERROR_LIMIT, "easing",
                            "a clip has at most 1,000,000 points");
        }
    }
    return INB_OK;
}

static inb_status check_path(const inb_keyframes_def *def, inb_error *error) {
    bool rotation = def->type == INB_TYPE_EULER || def->type == INB_TYPE_QUATERNION;
    if (inb_blends_rotations(def->interpolation) && !rotation) {
        return refuse(error, "interpolation", "slerp and squad are for rotations");
    }
    if (def->pace && (def->key_count || def->duration_count)) {
        return refuse(error, "pace", "constant takes the place of keys and durations");
    }
    if (def->pace &&
        (def->type == INB_TYPE_BOOLEAN || def->interpolation == INB_INTERPOLATION_STEP)) {
        return refuse(error, "pace", "constant needs a path, and these values jump");
    }
    if (def->orient && def->type != INB_TYPE_VEC3) {
        return refuse(error, "orient", "needs a path of positions");
    }
    if (def->color_space && def->type != INB_TYPE_COLOR) {
        return refuse(error, "colorSpace", "is for colours");
    }
    if (def->shortest && !rotation && def->type != INB_TYPE_NUMBER) {
        return refuse(error, "shortest", "is for angles");
    }
    if (def->accumulate && (def->type == INB_TYPE_COLOR || def->type == INB_TYPE_BOOLEAN)) {
        return refuse(error, "accumulate", "is not for colours or booleans");
    }
    if (def->accumulate && (def->yoyo || def->direction >= INB_DIRECTION_ALTERNATE)) {
        return refuse(error, "accumulate", "is not for cycles that go back and forth");
    }
    return INB_OK;
}

inb_status inb_keyframes_adopt(const inb_keyframes_def *given, inb_keyframes_def *def,
                               inb_error *error) {
    *def = inb_keyframes_defaults();
    if (!inb_adopt_def(def, given) || (def->to_count && !def->to) ||
        (def->key_count && !def->keys) || (def->duration_count && !def->durations) ||
        (def->easing_count && !def->easings)) {
        return inb_fail(error, INB_ERROR_ARGUMENT, NULL, NULL);
    }
    inb_status status = check_choices(def, error);
    if (!status) status = check_values(def, error);
    if (!status) status = check_relative(def, error);
    if (!status) status = check_layer(def->composite, def->weight, error);
    if (!status) status = check_keys(def, error);
    if (!status) status = check_timing(def, error);
    return status ? status : check_path(def, error);
}

uint32_t inb_keyframes_warnings(const inb_keyframes_def *def) {
    uint32_t warnings = 0;
    uint32_t wanted = def->to_count + 1;
    if (def->key_count > wanted) warnings |= INB_WARNING_KEYS_DROPPED;
    if (def->key_count && def->key_count < wanted) warnings |= INB_WARNING_KEYS_FILLED;
    for (uint32_t i = 1; i < def->key_count && i < wanted; i++) {
        if (def->keys[i] < def->keys[i - 1]) warnings |= INB_WARNING_KEYS_SORTED;
    }
    if (def->direction && def->to_count > 1) warnings |= INB_WARNING_DIRECTION_IGNORED;
    return warnings;
}
