/*
 * From a parsed spec and numbers to a clip. The spec is of a definition with the same words, and
 * the numbers take the place of its own. Whatever is amiss with them gives a bare failure, as
 * js/engine/recipe.ts then has the parser explain it.
 */
#include "exports.h"

#include <stdlib.h>

#include "clip/keyframes/keyframes.h"

/* In the order of NUMERIC in js/engine/fields.ts. */
/* clang-format off */
enum {
    DURATION, DELAY, REPEAT_DELAY, SPEED, CURRENT_TIME, WEIGHT, KEYS, DURATIONS, TO, FROM,
    DIRECTION, MOVEMENT, START, END, POSITION_START, LAST = POSITION_START + 5
};
/* clang-format on */

/* As a width: bare numbers, which on a colour are each a 0xrrggbb. */
#define PACKED (-1)

/* The numbers of one field. A width of 0 or less leaves it to the type to group them. */
typedef struct record {
    double field, width, count, numbers[];
} record;

static const record *after(const record *it) {
    return (const record *)(it->numbers + (size_t)it->count);
}

/* Writes them as values of `type`, and gives how many. A value takes at most 3 floats a number. */
static uint32_t put_values(const record *it, inb_type type, float *values) {
    const uint32_t width = inb_type_width(type);
    const bool packed = type == INB_TYPE_COLOR && it->width == PACKED;
    const uint32_t given = packed ? 1 : it->width > 0 ? (uint32_t)it->width : width;
    const uint32_t count = (uint32_t)it->count / given;
    const double *number = it->numbers;
    for (uint32_t i = 0; i < count; i++, number += given, values += width) {
        if (given == width) {
            for (uint32_t c = 0; c < width; c++) values[c] = (float)number[c];
        } else if (packed) {
            for (int c = 0; c < 3; c++) {
                values[c] = (float)(((uint32_t)*number >> (16 - 8 * c) & 255) / 255.0);
            }
        } else {
            float other[4];
            for (uint32_t c = 0; c < given; c++) other[c] = (float)number[c];
            (given == 3 ? inb_euler_to_quaternion : inb_quaternion_to_euler)(other, values);
        }
    }
    return count;
}

static bool fill_keyframes(inb_keyframes_def *def, double *speed, const record *it,
                           const record *end, float *room) {
    for (; it < end; it = after(it)) {
        const double number = it->numbers[0];
        const uint32_t count = (uint32_t)it->count;
        const uint32_t masks = def->to_count;
        switch ((int)it->field) {
        case DURATION: def->duration = number; break;
        case DELAY: def->delay = number; break;
        case REPEAT_DELAY: def->repeat_delay = number; break;
        case SPEED: *speed = number; break;
        case WEIGHT: def->weight = (float)number; break;
        case KEYS: def->keys = it->numbers, def->key_count = count; break;
        case DURATIONS: def->durations = it->numbers, def->duration_count = count; break;
        case FROM: put_values(it, def->type, room), def->from = room; break;
        case TO:
            def->to_count = put_values(it, def->type, room), def->to = room;
            if (def->relative && def->to_count != masks) return false;
            break;
        default: return false;
        }
        room += 3 * count;
    }
    return !inb_keyframes_warnings(def) && inb_within(*speed, INB_MAX_SPEED);
}

static bool fill_tween(inb_tween_def *def, const record *it, const record *end) {
    inb_span *spans[] = {&def->position, &def->rotation, &def->scale, &def->texture};
    static const uint8_t types[] = {INB_TYPE_VEC3, INB_TYPE_QUATERNION, INB_TYPE_VEC3,
                                    INB_TYPE_VEC2};
    for (; it < end; it = after(it)) {
        const double number = it->numbers[0];
        const uint32_t field = (uint32_t)it->field;
        const size_t size = (size_t)it->count * sizeof number;
        switch (field) {
        case DURATION: def->duration = number; break;
        case SPEED: def->speed = number; break;
        case CURRENT_TIME: def->current_time = number; break;
        case WEIGHT: def->weight = (float)number; break;
        case DIRECTION: memcpy(def->direction, it->numbers, size); break;
        case MOVEMENT: memcpy(def->movement, it->numbers, size); break;
        default: {
            const uint32_t channel =
                field > END ? (field - POSITION_START) / 2 : def->mode - INB_TWEEN_MOVE;
            inb_span *span = spans[channel];
            put_values(it, types[channel], (field - START) % 2 ? span->end : span->start);
        }
        }
    }
    /* The parser warns of an easing on a tween that has no end. */
    const bool endless = def->mode > INB_TWEEN_MOVE_ROTATE_SCALE && def->duration == 0;
    return !(endless && def->easing.curve) && !inb_tween_check(def, NULL);
}

/* Builds keyframes that go from the `to` values to the initial one. */
static void build_backwards(inb_keyframes_def *def, inb_clip **clip) {
    const size_t width = inb_type_width(def->type);
    const size_t count = def->to_count;
    float *values = calloc(count + 1, width * sizeof *values + 1);
    if (!values) {
        inb_fail(&inb_js.error, INB_ERROR_MEMORY, NULL, NULL);
        return;
    }
    def->from = memcpy(values, def->to, count * width * sizeof *values);
    def->to = values + width;
    if (def->relative)
        def->relative = memcpy(values + (count + 1) * width, def->relative + 1, count);
    def->to_initial = true;
    inb_clip_from_keyframes(def, NULL, clip, &inb_js.error);
    free(values);
}

/*
 * `numbers` holds `count` doubles of records, and after them room for 1.5 times as many. It leaves
 * the clip's type, channels, need of an initial pose and speed among the results.
 */
EXPORT(inb_clip *, clip_from_spec,
       (const inb_spec *spec, double *numbers, uint32_t count, bool backwards)) {
    const record *first = (const record *)numbers;
    const record *end = (const record *)(numbers + count);
    double speed = spec->speed;
    inb_clip *clip = NULL;
    if (spec->keyframes && !spec->model) {
        inb_keyframes_def def = *spec->keyframes;
        if (count && !fill_keyframes(&def, &speed, first, end, (float *)(numbers + count))) {
            return NULL;
        }
        if (backwards) {
            build_backwards(&def, &clip);
        } else {
            inb_clip_from_keyframes(&def, NULL, &clip, &inb_js.error);
        }
    } else if (count && spec->tween) {
        inb_tween_def def = *spec->tween;
        if (fill_tween(&def, first, end)) inb_clip_from_tween(&def, NULL, &clip, NULL);
    } else {
        inb_clip_from_spec(spec, NULL, &clip, &inb_js.error);
    }
    if (!clip) return NULL;
    const inb_clip_info info = inb_clip_describe(clip);
    RESULTS(info.type, info.channels, info.needs_initial, speed);
    return clip;
}

/* A sequence's steps are gathered here one by one. */
EXPORT(inb_tween_def *, steps_create, (uint32_t count)) {
    return calloc(count ? count : 1, sizeof(inb_tween_def));
}

EXPORT(bool, steps_set,
       (inb_tween_def * steps, uint32_t index, const inb_spec *spec, const double *numbers,
        uint32_t count)) {
    inb_tween_def def = *spec->tween;
    if (count && !fill_tween(&def, (const record *)numbers, (const record *)(numbers + count))) {
        return false;
    }
    /* The points of a linear() are the spec's, which may be gone before the last step is set. */
    const float *points = inb_easing_get_points(&def.easing, &count);
    if (points) {
        float *copy = malloc(count * sizeof(float[2]));
        if (!copy) return false;
        // NOLINTNEXTLINE(clang-analyzer-unix.Malloc): the easing holds it, for steps_destroy
        def.easing = inb_easing_from_points(memcpy(copy, points, count * sizeof(float[2])), count);
    }
    steps[index] = def;
    return true;
}

EXPORT(void, steps_destroy, (inb_tween_def * steps, uint32_t count)) {
    for (uint32_t i = 0, points; i < count; i++) {
        free((void *)inb_easing_get_points(&steps[i].easing, &points));
    }
    free(steps);
}

EXPORT(inb_clip *, clip_from_steps, (const inb_tween_def *steps, uint32_t count, inb_loop loop)) {
    inb_sequence_def def = inb_sequence_defaults();
    def.steps = steps;
    def.step_count = count;
    def.loop = loop;
    inb_clip *clip = NULL;
    inb_clip_from_sequence(&def, NULL, &clip, &inb_js.error);
    return clip;
}
