/* Validates a tween definition. */
#include "clip/check.h"
#include "clip/tweens/track.h"
#include "math/easing.h"

static bool numbers_allowed(const double *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!inb_within(numbers[i], (float)INB_MAX_VALUE)) return false;
    }
    return true;
}

static inb_status check_continuous(const inb_tween_def *def, inb_error *error) {
    if (def->has_movement) {
        return numbers_allowed(def->movement, 3) ? INB_OK : refuse(error, "movement", VALUE_RANGE);
    }
    if (!numbers_allowed(def->direction, 4)) return refuse(error, "direction", VALUE_RANGE);
    return numbers_allowed(&def->speed, 1) ? INB_OK : refuse(error, "speed", VALUE_RANGE);
}

static inb_status check_span(const inb_span *span, const char *start, const char *end,
                             inb_error *error) {
    if (!span->has_end) return refuse(error, end, "is missing");
    if (!inb_values_allowed(span->end, 4)) return refuse(error, end, VALUE_RANGE);
    if (span->has_start && !inb_values_allowed(span->start, 4))
        return refuse(error, start, VALUE_RANGE);
    return INB_OK;
}

static inb_status check_finite(const inb_tween_def *def, inb_error *error) {
    static const char *const names[3][2] = {{"positionStart", "positionEnd"},
                                            {"rotationStart", "rotationEnd"},
                                            {"scaleStart", "scaleEnd"}};
    const inb_span *spans[] = {&def->position, &def->rotation, &def->scale, &def->texture};
    if (def->mode != INB_TWEEN_MOVE_ROTATE_SCALE) {
        return check_span(spans[def->mode - INB_TWEEN_MOVE], "start", "end", error);
    }
    inb_status status = INB_OK;
    for (size_t i = 0; i < 3 && !status; i++) {
        if (spans[i]->has_start || spans[i]->has_end) {
            status = check_span(spans[i], names[i][0], names[i][1], error);
        }
    }
    return status;
}

inb_status inb_tween_adopt(const inb_tween_def *given, inb_tween_def *def, inb_error *error) {
    *def = inb_tween_defaults();
    if (!inb_adopt_def(def, given)) return inb_fail(error, INB_ERROR_ARGUMENT, NULL, NULL);
    if ((uint32_t)def->mode - 1 >= INB_TWEEN_TEXTURE_MOVE_CONTINUOUS) {
        return refuse(error, "mode", "is of no known kind");
    }
    if ((uint32_t)def->movement_type > INB_MOVEMENT_TILING) {
        return refuse(error, "movementType", "is of no known kind");
    }
    if (!is_time(def->duration)) return refuse(error, "duration", TIME_RANGE);
    if (!(def->current_time >= 0 && def->current_time <= 1)) {
        return refuse(error, "currentTime", "must be from 0 to 1");
    }
    const char *fault = inb_easing_fault(&def->easing);
    if (fault) return refuse(error, "easing", fault);
    inb_status status = check_layer(def->composite, def->weight, error);
    if (status) return status;
    return inb_tween_is_continuous(def) ? check_continuous(def, error) : check_finite(def, error);
}

inb_status inb_tween_check(const inb_tween_def *def, inb_error *error) {
    inb_tween_def adopted;
    return inb_tween_adopt(def, &adopted, error);
}
