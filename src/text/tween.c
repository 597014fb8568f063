/* Reads the fields of a tween into an inb_tween_def. */
#include "text/readers.h"

#define BIT INB_FIELD_BIT
#define FINITE (BIT(FROM) | BIT(TO))
#define CONTINUOUS (BIT(DIRECTION) | BIT(SPEED) | BIT(MOVEMENT))
#define PAIRS INB_START_AND_END_FIELDS
#define OF_SOME_MODES (FINITE | CONTINUOUS | PAIRS | BIT(FACE_DIRECTION) | BIT(MOVEMENT_TYPE))

/* The fields of OF_SOME_MODES that each mode has. */
static const uint64_t mode_fields[] = {
    [INB_TWEEN_MOVE] = FINITE | BIT(FACE_DIRECTION),
    [INB_TWEEN_ROTATE] = FINITE,
    [INB_TWEEN_SCALE] = FINITE,
    [INB_TWEEN_TEXTURE_MOVE] = FINITE | BIT(MOVEMENT_TYPE),
    [INB_TWEEN_MOVE_ROTATE_SCALE] = PAIRS,
    [INB_TWEEN_ROTATE_CONTINUOUS] = CONTINUOUS,
    [INB_TWEEN_MOVE_CONTINUOUS] = CONTINUOUS,
    [INB_TWEEN_TEXTURE_MOVE_CONTINUOUS] = CONTINUOUS | BIT(MOVEMENT_TYPE),
};

/* Reads the field `start` and the next field, its end, into the span that `mode` moves. */
static void read_span(inb_parser *parser, inb_tween_def *def, inb_tween_mode mode,
                      inb_field_id start) {
    inb_span *spans[] = {&def->position, &def->rotation, &def->scale, &def->texture};
    inb_span *span = spans[mode - INB_TWEEN_MOVE];
    bool turns = mode == INB_TWEEN_ROTATE;
    inb_type type = turns                            ? INB_TYPE_QUATERNION
                    : mode == INB_TWEEN_TEXTURE_MOVE ? INB_TYPE_VEC2
                                                     : INB_TYPE_VEC3;
    const inb_slice *value = &parser->field.value;
    unsigned form = turns ? INB_NUMBER_ANGLE : INB_NUMBER_PLAIN;
    span->has_start = inb_select(parser, start);
    if (span->has_start) inb_read_floats(parser, value, type, turns, form, span->start);
    span->has_end = inb_select(parser, start + 1);
    if (span->has_end) inb_read_floats(parser, value, type, turns, form, span->end);
    if (span->has_start || mode == def->mode) inb_require(parser, start + 1, "is required");
}

static void read_velocity(inb_parser *parser, inb_tween_def *def) {
    inb_type type = def->mode == INB_TWEEN_TEXTURE_MOVE_CONTINUOUS ? INB_TYPE_VEC2 : INB_TYPE_VEC3;
    const inb_slice *value = &parser->field.value;
    def->has_movement = inb_select(parser, INB_FIELD_MOVEMENT);
    if (def->has_movement) {
        double movement[4];
        inb_read_value(parser, value, type, false, INB_NUMBER_PLAIN, movement);
        memcpy(def->movement, movement, sizeof def->movement);
        if (inb_select(parser, INB_FIELD_DIRECTION) || inb_select(parser, INB_FIELD_SPEED)) {
            inb_reject(parser, NULL, "give either movement, or direction and speed", NULL);
        }
        return;
    }
    const char *reason = "is required: give direction and speed, or movement";
    if (inb_require(parser, INB_FIELD_DIRECTION, reason)) {
        bool turns = def->mode == INB_TWEEN_ROTATE_CONTINUOUS;
        inb_read_value(parser, value, type, turns, INB_NUMBER_PLAIN, def->direction);
    }
    inb_require(parser, INB_FIELD_SPEED, reason);
    def->speed = inb_number_field(parser, INB_FIELD_SPEED, INB_NUMBER_PLAIN, 0);
}

void inb_read_tween(inb_parser *parser) {
    inb_tween_def *def = &parser->result->tween;
    *def = inb_tween_defaults();
    parser->result->spec.tween = def;
    def->paused = parser->result->spec.paused;

    inb_require(parser, INB_FIELD_MODE, "is required, as in \"mode: move\"");
    def->mode = INB_TWEEN_MOVE + inb_word_field(parser, INB_FIELD_MODE, INB_MODE_WORDS);
    inb_refuse(parser, OF_SOME_MODES & ~mode_fields[def->mode], "does not apply to this mode");
    bool continuous = def->mode > INB_TWEEN_MOVE_ROTATE_SCALE;
    if (continuous) {
        read_velocity(parser, def);
    } else if (def->mode != INB_TWEEN_MOVE_ROTATE_SCALE) {
        read_span(parser, def, def->mode, INB_FIELD_FROM);
    } else {
        for (unsigned i = 0; i < 3; i++) {
            read_span(parser, def, INB_TWEEN_MOVE + i, INB_FIELD_POSITION_START + 2 * i);
        }
        /* This is no error, as Decentraland scenes send such a tween in order to wait. */
        if (!def->position.has_end && !def->rotation.has_end && !def->scale.has_end &&
            inb_select(parser, INB_FIELD_MODE)) {
            inb_warn(parser, NULL, "moves nothing without positionEnd, rotationEnd or scaleEnd");
        }
    }
    def->duration = inb_number_field(parser, INB_FIELD_DURATION, INB_NUMBER_TIME, 0);
    def->current_time = inb_number_field(parser, INB_FIELD_CURRENT_TIME, INB_NUMBER_PERCENT, 0);
    def->movement_type = inb_word_field(parser, INB_FIELD_MOVEMENT_TYPE, INB_MOVEMENT_TYPE_WORDS);
    def->face_direction = inb_word_field(parser, INB_FIELD_FACE_DIRECTION, INB_BOOLEAN_WORDS);
    def->ignore_continuous_easing =
        inb_word_field(parser, INB_FIELD_IGNORE_EASING, INB_BOOLEAN_WORDS);
    inb_read_layer(parser, &def->composite, &def->weight);
    if (inb_select(parser, INB_FIELD_EASING)) {
        inb_read_easing(parser, &parser->field.value, &def->easing);
        if (continuous && def->duration == 0 && def->easing.curve != INB_EASE_LINEAR) {
            inb_warn(parser, NULL, "ignored, as the tween has no duration");
        }
    }
    inb_error cause;
    if (!parser->status && inb_tween_check(def, &cause)) inb_reject_definition(parser, &cause);
}
