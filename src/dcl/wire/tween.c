/* The Tween component. One table of layouts drives both directions. */
#include "dcl/wire/wire.h"
#include "math/precise.h"

enum {
    DURATION = INB_PB_FLOAT(1),
    EASING = INB_PB_VARINT(2),
    PLAYING = INB_PB_VARINT(6),
    CURRENT_TIME = INB_PB_FLOAT(7),
    /* Inside a mode. The option is face_direction or movement_type. */
    DIRECTION = INB_PB_MESSAGE(1),
    SPEED = INB_PB_FLOAT(2),
    OPTION = INB_PB_VARINT(3)
};

enum { POSITION, ROTATION, SCALE, TEXTURE };
static const uint8_t widths[] = {[POSITION] = 3, [ROTATION] = 4, [SCALE] = 3, [TEXTURE] = 2};

/* A finite mode's fields are the start and end of `spans` spans, from `first`. */
typedef struct layout {
    uint8_t number, first, spans;
} layout;

static const layout layouts[] = {
    [INB_TWEEN_MOVE] = {3, POSITION, 1},
    [INB_TWEEN_ROTATE] = {4, ROTATION, 1},
    [INB_TWEEN_SCALE] = {5, SCALE, 1},
    [INB_TWEEN_TEXTURE_MOVE] = {8, TEXTURE, 1},
    [INB_TWEEN_ROTATE_CONTINUOUS] = {9, ROTATION, 0},
    [INB_TWEEN_MOVE_CONTINUOUS] = {10, POSITION, 0},
    [INB_TWEEN_TEXTURE_MOVE_CONTINUOUS] = {11, TEXTURE, 0},
    [INB_TWEEN_MOVE_ROTATE_SCALE] = {12, POSITION, 3},
};

static inb_span *span_of(inb_tween_def *def, uint32_t index) {
    inb_span *spans[] = {&def->position, &def->rotation, &def->scale, &def->texture};
    return spans[index];
}

static void read_span_field(const inb_pb_field *field, const layout *mode, inb_tween_def *def) {
    uint32_t number = field->tag >> 3;
    if (field->tag != INB_PB_MESSAGE(number) || number > 2U * mode->spans) return;
    uint32_t index = mode->first + (number - 1) / 2;
    inb_span *span = span_of(def, index);
    bool is_start = number % 2 == 1;
    inb_pb_read_vector(field->message, widths[index], is_start ? span->start : span->end);
    *(is_start ? &span->has_start : &span->has_end) = true;
}

static void read_mode(const inb_pb_field *outer, inb_tween_def *def) {
    const layout *mode = &layouts[def->mode];
    inb_pb_reader reader = outer->message;
    inb_pb_field field;
    while (inb_pb_next(&reader, &field)) {
        if (field.tag == OPTION) {
            def->face_direction = def->mode == INB_TWEEN_MOVE && field.varint != 0;
            bool tiling = mode->first == TEXTURE && field.varint == INB_MOVEMENT_TILING;
            def->movement_type = tiling ? INB_MOVEMENT_TILING : INB_MOVEMENT_OFFSET;
        } else if (mode->spans > 0) {
            read_span_field(&field, mode, def);
        } else if (field.tag == DIRECTION) {
            float direction[4];
            inb_pb_read_vector(field.message, widths[mode->first], direction);
            for (int i = 0; i < 4; i++) def->direction[i] = direction[i];
        } else if (field.tag == SPEED) {
            def->speed = field.real;
            if (inb_within(def->speed, (float)INB_MAX_VALUE)) continue;
            inb_fault_raise(reader.fault, INB_ERROR_VALUE, field.offset,
                            "the speed is not finite, or is above 1e30");
        }
    }
}

/* A missing start means the current value, but a missing end is an error. */
static bool lacks_end(inb_tween_def *def) {
    const layout *mode = &layouts[def->mode];
    for (uint32_t i = 0; i < mode->spans; i++) {
        const inb_span *span = span_of(def, mode->first + i);
        if (!span->has_end && (span->has_start || mode->spans == 1)) return true;
    }
    return false;
}

static inb_tween_mode mode_with_tag(uint32_t tag) {
    for (uint32_t mode = INB_TWEEN_NONE + 1; mode < INB_COUNT_OF(layouts); mode++) {
        if (tag == INB_PB_MESSAGE(layouts[mode].number)) return (inb_tween_mode)mode;
    }
    return INB_TWEEN_NONE;
}

void inb_dcl_read_tween(inb_pb_reader reader, inb_tween_def *def) {
    inb_pb_field field;
    inb_pb_field mode = {.offset = reader.at};
    inb_pb_field duration = {0};
    *def = inb_tween_defaults();
    while (inb_pb_next(&reader, &field)) {
        if (field.tag == DURATION) {
            duration = field;
        } else if (field.tag == EASING) {
            bool known = field.varint <= INB_EASE_IN_OUT_BACK;
            def->easing.curve = known ? (inb_curve)field.varint : INB_EASE_LINEAR;
        } else if (field.tag == PLAYING) {
            def->paused = field.varint == 0;
        } else if (field.tag == CURRENT_TIME) {
            def->current_time = field.real > 1 ? 1 : field.real > 0 ? field.real : 0;
        } else if (mode_with_tag(field.tag) != INB_TWEEN_NONE) {
            mode = field;
        }
    }
    def->mode = mode_with_tag(mode.tag);
    if (def->mode == INB_TWEEN_NONE) {
        inb_fault_raise(reader.fault, INB_ERROR_MESSAGE, mode.offset,
                        "the tween has no mode, or an unknown one");
        return;
    }
    read_mode(&mode, def);
    if (lacks_end(def)) {
        inb_fault_raise(reader.fault, INB_ERROR_MESSAGE, mode.offset, "the tween has no end");
    }
    /* Scenes say "for ever" with NaN, a negative, Infinity or the largest number they know. */
    if (duration.real > 0 && duration.real <= INB_MAX_TIME) def->duration = duration.real;
    if (duration.real > INB_MAX_TIME && layouts[def->mode].spans > 0) {
        inb_fault_raise(reader.fault, INB_ERROR_LIMIT, duration.offset,
                        "the duration is above 4e12 ms");
    }
}

inb_status inb_dcl_decode_tween(const uint8_t *bytes, size_t length, inb_tween_def *def,
                                inb_error *error) {
    inb_tween_def read = inb_tween_defaults();
    if (!inb_adopt_def(&read, def)) return inb_fail(error, INB_ERROR_ARGUMENT, NULL, NULL);
    inb_fault fault = {0};
    inb_dcl_read_tween(inb_pb_open(bytes, length, &fault), &read);
    if (fault.status == INB_OK) inb_return_def(def, &read);
    return inb_fault_report(&fault, error);
}

/* Reads the next field other than `playing`, which it records as 1 for false and 2 for true. */
static bool next_other(inb_pb_reader *reader, inb_pb_field *field, int *playing) {
    while (inb_pb_next(reader, field)) {
        if (field->tag != PLAYING) return true;
        *playing = field->varint ? 2 : 1;
    }
    return false;
}

/* Compares bytes and not values, because scenes restart a tween by adding `currentTime: 0`. */
bool inb_dcl_only_playing_differs(inb_pb_reader a, inb_pb_reader b) {
    int a_playing = 0;
    int b_playing = 0;
    for (;;) {
        inb_pb_field a_field;
        inb_pb_field b_field;
        bool a_goes_on = next_other(&a, &a_field, &a_playing);
        bool b_goes_on = next_other(&b, &b_field, &b_playing);
        if (!a_goes_on || !b_goes_on) return a_goes_on == b_goes_on && a_playing != b_playing;
        size_t size = a.at - a_field.offset;
        if (size != b.at - b_field.offset) return false;
        if (memcmp(a.bytes + a_field.offset, b.bytes + b_field.offset, size) != 0) return false;
    }
}

/* The wire has no `movement`, so it goes as a unit direction and a speed. */
static void split_movement(inb_tween_def *def) {
    uint32_t width = layouts[def->mode].first == TEXTURE ? 2 : 3;
    double square = 0;
    for (uint32_t i = 0; i < width; i++) square += def->movement[i] * def->movement[i];
    def->speed = inb_sqrt(square);
    for (uint32_t i = 0; i < 4; i++) {
        def->direction[i] = i < width && square > 0 ? def->movement[i] / def->speed : 0;
    }
}

static void write_mode(inb_pb_writer *writer, inb_tween_def *def) {
    const layout *mode = &layouts[def->mode];
    size_t begin = inb_pb_begin(writer, INB_PB_MESSAGE(mode->number));
    for (uint32_t i = 0; i < mode->spans; i++) {
        const inb_span *span = span_of(def, mode->first + i);
        uint32_t width = widths[mode->first + i];
        if (!span->has_end) continue;
        if (span->has_start) {
            inb_pb_write_vector(writer, INB_PB_MESSAGE(2 * i + 1), width, span->start);
        }
        inb_pb_write_vector(writer, INB_PB_MESSAGE(2 * i + 2), width, span->end);
    }
    if (mode->spans == 0) {
        if (def->has_movement) split_movement(def);
        float direction[4];
        for (int i = 0; i < 4; i++) direction[i] = (float)def->direction[i];
        inb_pb_write_vector(writer, DIRECTION, widths[mode->first], direction);
        inb_pb_write_float(writer, SPEED, (float)def->speed);
    }
    bool faces = def->mode == INB_TWEEN_MOVE && def->face_direction;
    bool tiles = mode->first == TEXTURE && def->movement_type == INB_MOVEMENT_TILING;
    if (faces || tiles) inb_pb_write_varint(writer, OPTION, 1);
    inb_pb_end(writer, begin);
}

inb_status inb_dcl_write_tween(inb_pb_writer *writer, const inb_tween_def *def, inb_error *error) {
    inb_tween_def tween = inb_tween_defaults();
    if (!inb_adopt_def(&tween, def)) return inb_fail(error, INB_ERROR_ARGUMENT, NULL, NULL);
    inb_status status = inb_tween_check(&tween, error);
    if (status != INB_OK) return status;
    if (tween.easing.curve > INB_EASE_IN_OUT_BACK) {
        return inb_fail(error, INB_ERROR_UNSUPPORTED, "easing",
                        "Decentraland has no cubic-bezier() or steps(), and its elastic curves "
                        "are easeInElastic, easeOutElastic and easeInOutElastic");
    }
    inb_pb_write_float(writer, DURATION, (float)tween.duration);
    if (tween.easing.curve) inb_pb_write_varint(writer, EASING, tween.easing.curve);
    write_mode(writer, &tween);
    if (tween.paused) inb_pb_write_varint(writer, PLAYING, 0);
    inb_pb_write_float(writer, CURRENT_TIME, (float)tween.current_time);

    /* Rounding to floats can cross a limit, so check that the decoder accepts the result. */
    inb_fault fault = {0};
    inb_dcl_read_tween(inb_pb_open(writer->bytes, writer->length, &fault), &tween);
    return inb_fault_report(&fault, error);
}

inb_status inb_dcl_encode_tween(const inb_tween_def *def, uint8_t *buffer, size_t capacity,
                                size_t *length, inb_error *error) {
    inb_pb_writer writer = {0};
    inb_status status = inb_dcl_write_tween(&writer, def, error);
    return status != INB_OK ? status : inb_pb_deliver(&writer, buffer, capacity, length, error);
}
