/* The Animator and GltfContainer components. */
#include "dcl/wire/bytes.h"
#include "dcl/wire/wire.h"

enum {
    STATE = INB_PB_MESSAGE(1),
    CLIP = INB_PB_MESSAGE(2),
    PLAYING = INB_PB_VARINT(3),
    WEIGHT = INB_PB_FLOAT(4),
    SPEED = INB_PB_FLOAT(5),
    LOOP = INB_PB_VARINT(6),
    SHOULD_RESET = INB_PB_VARINT(7),
    SOURCE = INB_PB_MESSAGE(1)
};

static const inb_dcl_name no_name = {(const uint8_t *)"", 0};

static inb_dcl_name read_name(const inb_pb_field *field) {
    const inb_pb_reader *text = &field->message;
    inb_dcl_name name = {text->bytes + text->at, text->end - text->at};
    if (memchr(name.bytes, 0, name.length)) {
        inb_fault_raise(text->fault, INB_ERROR_VALUE, field->offset, "a name holds a zero byte");
    }
    return name;
}

static float read_number(const inb_pb_field *field, double limit, inb_fault *fault,
                         const char *why) {
    if (!inb_within(field->real, limit))
        inb_fault_raise(fault, INB_ERROR_VALUE, field->offset, why);
    return field->real;
}

static void read_state(inb_pb_reader reader, size_t start, inb_dcl_name *clip,
                       inb_dcl_settings *settings) {
    *clip = no_name;
    *settings = (inb_dcl_settings){.weight = 1, .speed = 1, .loop = true};
    inb_pb_field field;
    while (inb_pb_next(&reader, &field)) {
        switch (field.tag) {
        case CLIP: *clip = read_name(&field); break;
        case LOOP: settings->loop = field.varint != 0; break;
        case SHOULD_RESET: settings->should_reset = field.varint != 0; break;
        case PLAYING:
            settings->playing = field.varint != 0;
            /* The tag, like any varint, ends at its first byte under 0x80. */
            while (reader.bytes[field.offset++] >= 0x80) continue;
            settings->playing_at = (uint32_t)(field.offset - start);
            settings->playing_end = (uint32_t)(reader.at - start);
            break;
        case WEIGHT:
            settings->weight =
                read_number(&field, FLT_MAX, reader.fault, "an animation's weight is not finite");
            break;
        case SPEED:
            settings->speed = read_number(&field, INB_MAX_SPEED, reader.fault,
                                          "an animation's speed is not finite, or is above 1e6");
            break;
        default: break;
        }
    }
    settings->weight = settings->weight > 1 ? 1 : settings->weight > 0 ? settings->weight : 0;
}

bool inb_dcl_next_animation(inb_pb_reader *reader, size_t start, inb_dcl_name *clip,
                            inb_dcl_settings *settings) {
    inb_pb_field field;
    while (inb_pb_next(reader, &field)) {
        if (field.tag != STATE) continue;
        read_state(field.message, start, clip, settings);
        return reader->fault->status == INB_OK;
    }
    return false;
}

uint32_t inb_dcl_read_animator(inb_pb_reader reader) {
    uint32_t count = 0;
    inb_dcl_name clip;
    inb_dcl_settings settings;
    for (size_t at = reader.at; inb_dcl_next_animation(&reader, 0, &clip, &settings);
         at = reader.at) {
        if (++count <= INB_DCL_MAX_ANIMATIONS) continue;
        inb_fault_raise(reader.fault, INB_ERROR_LIMIT, at, "the Animator has more than 256 states");
    }
    return count;
}

void inb_dcl_write_animation(inb_pb_output *output, const char *clip,
                             const inb_dcl_settings *settings) {
    /* The fields are optional, so a zero must be written out. */
    uint8_t fields[] = {WEIGHT, [5] = SPEED,    [10] = PLAYING, settings->playing,
                        LOOP,   settings->loop, SHOULD_RESET,   settings->should_reset};
    inb_store_f32(fields + 1, settings->weight);
    inb_store_f32(fields + 6, settings->speed);
    const size_t length = strlen(clip);
    inb_pb_output measured = {0};
    inb_pb_append_header(&measured, CLIP, length);
    inb_pb_append_header(output, STATE, measured.length + length + sizeof fields);
    inb_pb_append_header(output, CLIP, length);
    inb_pb_append(output, clip, length);
    inb_pb_append(output, fields, sizeof fields);
}

void inb_dcl_write_stopped(uint8_t *component, const inb_dcl_settings *settings) {
    for (uint32_t i = settings->playing_at; i < settings->playing_end; i++) component[i] &= 0x80;
}

inb_dcl_name inb_dcl_read_source(inb_pb_reader reader) {
    inb_dcl_name source = no_name;
    inb_pb_field field;
    while (inb_pb_next(&reader, &field)) {
        if (field.tag == SOURCE) source = read_name(&field);
    }
    return source;
}
