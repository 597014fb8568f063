#include "x3d/interpolator.h"

#include <stdlib.h>

static const x3d_kind kinds[] = {
    {"ScalarInterpolator", INB_TYPE_NUMBER, INB_INTERPOLATION_LINEAR, false},
    {"PositionInterpolator", INB_TYPE_VEC3, INB_INTERPOLATION_LINEAR, false},
    {"PositionInterpolator2D", INB_TYPE_VEC2, INB_INTERPOLATION_LINEAR, false},
    {"ColorInterpolator", INB_TYPE_COLOR, INB_INTERPOLATION_LINEAR, false},
    {"OrientationInterpolator", INB_TYPE_QUATERNION, INB_INTERPOLATION_SLERP, false},
    {"SplineScalarInterpolator", INB_TYPE_NUMBER, INB_INTERPOLATION_SPLINE, false},
    {"SplinePositionInterpolator", INB_TYPE_VEC3, INB_INTERPOLATION_SPLINE, false},
    {"SplinePositionInterpolator2D", INB_TYPE_VEC2, INB_INTERPOLATION_SPLINE, false},
    {"SquadOrientationInterpolator", INB_TYPE_QUATERNION, INB_INTERPOLATION_SQUAD, false},
    {"EaseInEaseOut", INB_TYPE_NUMBER, INB_INTERPOLATION_LINEAR, true},
};

const x3d_kind *x3d_kind_of(const xmlNode *element) {
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        if (x3d_is(element, kinds[i].name)) return &kinds[i];
    }
    return NULL;
}

static vector vector_in(const number_list *numbers, size_t index, size_t width) {
    vector value = {{0}};
    memcpy(value.at, numbers->at + index * width, width * sizeof(double));
    return value;
}

static vector from_axis_and_angle(vector value, double radians_per_unit) {
    double half = value.at[3] * radians_per_unit / 2;
    value.at[3] = 0;
    double length = vector_length(value);
    if (length == 0) return (vector){{0, 0, 0, 1}};
    value = vector_scale(value, sin(half) / length);
    value.at[3] = cos(half);
    return value;
}

static bool read_keys(const xmlNode *element, x3d_interpolator *result) {
    number_list keys;
    bool read = x3d_numbers(element, "key", 1, &keys);
    result->keys = keys.at;
    result->count = keys.count;
    for (size_t i = 1; read && i < keys.count; i++) {
        if (keys.at[i] >= keys.at[i - 1]) continue;
        return x3d_refuse(element, "keys must not fall, and %g comes after %g", keys.at[i],
                          keys.at[i - 1]);
    }
    return read;
}

static bool read_values(const xmlNode *element, double radians, x3d_interpolator *result) {
    const x3d_kind *kind = result->kind;
    const char *field = kind->eases ? "easeInEaseOut" : "keyValue";
    size_t width = kind->eases ? 2 : inb_type_width(kind->type);
    number_list numbers;
    bool read = x3d_numbers(element, field, width, &numbers);
    size_t given = read ? numbers.count / width : 0;
    if (given == 0) result->count = 0;
    if (result->count > 0 && given != result->count) {
        x3d_warn(element, "%s has %zu values for %zu keys, so %s", field, given, result->count,
                 given < result->count ? "the last repeats" : "some are not used");
    }
    result->values = cli_allocate(NULL, result->count, sizeof(vector));
    bool clamped = false;
    for (size_t i = 0; i < result->count; i++) {
        vector value = vector_in(&numbers, i < given ? i : given - 1, width);
        if (kind->type == INB_TYPE_QUATERNION) value = from_axis_and_angle(value, radians);
        for (int j = 0; kind->type == INB_TYPE_COLOR && j < 3; j++) {
            clamped |= value.at[j] < 0 || value.at[j] > 1;
            value.at[j] = fmin(fmax(value.at[j], 0), 1);
        }
        result->values[i] = value;
    }
    if (clamped) x3d_warn(element, "colours outside 0 to 1 are clamped");
    free(numbers.at);
    return read;
}

static bool read_closed(const xmlNode *element, const x3d_interpolator *interpolator,
                        bool *closed) {
    if (!x3d_flag(element, "closed", closed)) return false;
    vector first = interpolator->values[0];
    vector last = interpolator->values[interpolator->count - 1];
    /* A full turn is written with only a few digits of pi. */
    bool meets = interpolator->kind->type == INB_TYPE_QUATERNION
                     ? quaternion_angle(first, last) < 0.01
                     : vector_equal(first, last);
    if (*closed && !meets) {
        x3d_warn(element, "closed is ignored, as the first and last values differ");
        *closed = false;
    }
    return true;
}

static void set_controls(x3d_interpolator *squad, bool closed) {
    size_t last = squad->count - 1;
    for (size_t i = 0; i <= last; i++) {
        vector before = squad->values[i > 0 ? i - 1 : last - 1];
        vector after = squad->values[i < last ? i + 1 : 1];
        bool open_end = !closed && (i == 0 || i == last);
        squad->leave[i] = squad->arrive[i] =
            open_end ? squad->values[i] : x3d_squad_control(before, squad->values[i], after);
    }
}

/* `given` holds a velocity for each key, for the two ends, or for none. */
static void set_slopes(x3d_interpolator *spline, bool closed, const number_list *given,
                       bool normalize) {
    size_t width = inb_type_width(spline->kind->type);
    size_t last = spline->count - 1;
    double path = 0;
    for (size_t i = 0; i < last; i++) {
        path += vector_length(vector_minus(spline->values[i + 1], spline->values[i]));
    }
    for (size_t i = 0; i <= last; i++) {
        size_t before = i > 0 ? i - 1 : last - 1;
        size_t after = i < last ? i + 1 : 1;
        bool end = i == 0 || i == last;
        vector velocity = vector_mix(spline->values[after], 0.5, spline->values[before], -0.5);
        if (end && !closed) velocity = (vector){{0}};
        bool for_each = given->count == spline->count * width;
        if (for_each || (end && given->count > 0)) {
            velocity = vector_in(given, for_each ? i : i > 0, width);
            double speed = vector_length(velocity);
            if (normalize && speed > 0) velocity = vector_scale(velocity, path / speed);
        }
        /* The standard weights each slope by the time on the key's other side. */
        double behind = spline->keys[before + 1] - spline->keys[before];
        double ahead = spline->keys[after] - spline->keys[after - 1];
        bool even = (end && !closed) || behind + ahead == 0;
        spline->leave[i] = vector_scale(velocity, even ? 1 : 2 * behind / (behind + ahead));
        spline->arrive[i] = vector_scale(velocity, even ? 1 : 2 * ahead / (behind + ahead));
    }
}

static bool read_curve(const xmlNode *element, x3d_interpolator *result) {
    bool closed = false;
    if (!read_closed(element, result, &closed)) return false;
    result->leave = cli_allocate(NULL, result->count, sizeof(vector));
    result->arrive = cli_allocate(NULL, result->count, sizeof(vector));
    if (result->kind->interpolation == INB_INTERPOLATION_SQUAD) {
        set_controls(result, closed);
        return true;
    }
    size_t width = inb_type_width(result->kind->type);
    bool normalize = false;
    number_list given;
    bool read = x3d_numbers(element, "keyVelocity", width, &given) &&
                x3d_flag(element, "normalizeVelocity", &normalize);
    size_t count = given.count / width;
    if (read && count != 0 && count != 2 && count != result->count) {
        x3d_warn(element, "keyVelocity is ignored, as it has %zu values and not 2 or %zu", count,
                 result->count);
        given.count = 0;
    }
    if (read) set_slopes(result, closed, &given, normalize);
    free(given.at);
    return read;
}

bool x3d_read_interpolator(const xmlNode *element, double radians, x3d_interpolator **read) {
    x3d_interpolator *result = *read = cli_allocate(NULL, 1, sizeof *result);
    result->kind = x3d_kind_of(element);
    if (!read_keys(element, result) || !read_values(element, radians, result)) return false;
    bool curved = result->kind->interpolation == INB_INTERPOLATION_SPLINE ||
                  result->kind->interpolation == INB_INTERPOLATION_SQUAD;
    return !curved || result->count < 2 || read_curve(element, result);
}

void x3d_free_interpolator(x3d_interpolator *interpolator) {
    if (!interpolator) return;
    free(interpolator->keys);
    free(interpolator->values);
    free(interpolator->leave);
    free(interpolator->arrive);
    free(interpolator);
}
