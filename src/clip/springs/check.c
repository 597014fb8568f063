/* Validates a spring's definition, and derives its oscillator. */
#include "clip/check.h"
#include "clip/springs/spring.h"

/* Outside these damping ratios, a float cannot count the oscillations or resolve the slow decay. */
#define LEAST_RATIO 1e-5
#define MOST_RATIO 1e5

static bool has_physics(const inb_spring *spring) {
    return spring->stiffness != INB_AUTO || spring->damping != INB_AUTO || spring->mass != INB_AUTO;
}

static bool has_duration_or_bounce(const inb_spring *spring) {
    return spring->duration != INB_AUTO || spring->bounce != INB_AUTO;
}

bool inb_spring_is_given(const inb_spring *spring) {
    return has_physics(spring) || has_duration_or_bounce(spring);
}

static inb_status check_other_options(const inb_keyframes_def *def, inb_error *error) {
    static const char *const names[] = {"dur",           "easing", "keys",  "durations",
                                        "interpolation", "pace",   "orient"};
    const bool given[] = {
        def->duration != INB_AUTO, def->easing_count, def->key_count, def->duration_count,
        def->interpolation,        def->pace,         def->orient};
    for (size_t i = 0; i < INB_COUNT_OF(names); i++) {
        if (given[i]) return refuse(error, names[i], "a spring sets its own time and curve");
    }
    if (def->to_count > 1) return refuse(error, "to", "a spring takes one value");
    if (def->type == INB_TYPE_BOOLEAN) return refuse(error, "spring", "is not for booleans");
    if (has_physics(&def->spring) && has_duration_or_bounce(&def->spring)) {
        return refuse(error, "spring", "give this or stiffness, damping and mass, not both");
    }
    return INB_OK;
}

inb_status inb_spring_adopt(const inb_keyframes_def *def, inb_spring_details *spring,
                            inb_error *error) {
    static const char *const names[] = {"stiffness", "damping", "mass", "spring"};
    static const int16_t defaults[] = {170, 26, 1, 500, 0};
    inb_status status = check_other_options(def, error);
    if (status) return status;

    enum { STIFFNESS, DAMPING, MASS, DURATION, BOUNCE, COUNT };
    double numbers[COUNT];
    memcpy(numbers, &def->spring, sizeof numbers);
    for (int i = 0; i < COUNT; i++) {
        if (numbers[i] == INB_AUTO) numbers[i] = defaults[i];
        if (i < BOUNCE && !(numbers[i] >= 1 / INB_MAX_VALUE && numbers[i] <= INB_MAX_VALUE)) {
            return refuse(error, names[i],
                          i == DURATION ? "its duration must be above 0, and finite"
                                        : "must be above 0, and finite");
        }
    }
    double bounce = numbers[BOUNCE];
    if (!(inb_abs(bounce) < 1))
        return refuse(error, "spring", "its bounce must be between -1 and 1");
    double frequency = INB_TAU * 1000 / numbers[DURATION];
    double ratio = bounce < 0 ? 1 / (1 + bounce) : 1 - bounce;
    bool physics = has_physics(&def->spring);
    if (physics) {
        frequency = inb_sqrt(numbers[STIFFNESS] / numbers[MASS]);
        ratio = numbers[DAMPING] / (2 * inb_sqrt(numbers[STIFFNESS] * numbers[MASS]));
    }

    *spring = (inb_spring_details){def->spring, inb_oscillator_of(frequency, ratio),
                                   .rest_time = INB_MAX_TIME, .has_velocity = def->velocity};
    if (ratio >= LEAST_RATIO && ratio <= MOST_RATIO) {
        spring->rest_time =
            inb_oscillator_settles(&spring->oscillator, &INB_IDENTITY_QUATERNION, &(inb_vector){0});
    }
    if (spring->rest_time > INB_MAX_TIME / 1000) {
        return refuse(error, physics ? "damping" : "spring",
                      "this spring would hardly ever settle");
    }
    size_t width = def->type == INB_TYPE_QUATERNION ? 3 : inb_type_width(def->type);
    if (def->velocity) memcpy(spring->velocity, def->velocity, width * sizeof(float));
    return inb_values_allowed(spring->velocity, 4) ? INB_OK
                                                   : refuse(error, "velocity", VALUE_RANGE);
}
