/* The TweenSequence component. */
#include "dcl/wire/wire.h"

enum { STEP = INB_PB_MESSAGE(1), LOOP = INB_PB_VARINT(2) };
enum { WIRE_RESTART, WIRE_YOYO };

uint32_t inb_dcl_read_sequence(inb_pb_reader reader, inb_loop *loop, void *steps, uint32_t stride) {
    uint32_t count = 0;
    double duration = 0;
    *loop = INB_LOOP_NONE;
    inb_pb_field field;
    while (inb_pb_next(&reader, &field)) {
        if (field.tag == LOOP) {
            *loop = field.varint == WIRE_RESTART ? INB_LOOP_RESTART
                    : field.varint == WIRE_YOYO  ? INB_LOOP_YOYO
                                                 : INB_LOOP_NONE;
        }
        if (field.tag != STEP) continue;
        inb_tween_def step;
        inb_dcl_read_tween(field.message, &step);
        step.size = stride; /* an older caller's definitions are shorter */
        if (steps) memcpy((uint8_t *)steps + (size_t)count * stride, &step, stride);
        duration += step.duration;
        if (++count >= INB_MAX_STEPS) {
            inb_fault_raise(reader.fault, INB_ERROR_LIMIT, field.offset,
                            "with its Tween, the sequence has more than 65,536 steps");
        } else if (duration > INB_MAX_TIME) {
            inb_fault_raise(reader.fault, INB_ERROR_LIMIT, field.offset,
                            "the sequence lasts more than 4e12 ms");
        }
    }
    return count;
}

inb_status inb_dcl_decode_sequence(const uint8_t *bytes, size_t length, inb_sequence_def *sequence,
                                   inb_tween_def *steps, uint32_t capacity, inb_error *error) {
    inb_sequence_def read = inb_sequence_defaults();
    inb_tween_def first = inb_tween_defaults();
    if (!inb_adopt_def(&read, sequence) || (capacity > 0 && !inb_adopt_def(&first, steps))) {
        return inb_fail(error, INB_ERROR_ARGUMENT, NULL, NULL);
    }
    inb_fault fault = {0};
    inb_pb_reader reader = inb_pb_open(bytes, length, &fault);
    read.step_count = inb_dcl_read_sequence(reader, &read.loop, NULL, 0);
    if (fault.status != INB_OK) return inb_fault_report(&fault, error);
    read.steps = capacity > 0 && read.step_count <= capacity ? steps : NULL;
    if (read.steps) inb_dcl_read_sequence(reader, &read.loop, steps, steps->size);
    inb_return_def(sequence, &read);
    return INB_OK;
}

inb_status inb_dcl_write_step(inb_pb_output *output, const inb_tween_def *step, inb_error *error) {
    inb_pb_writer tween = {0};
    inb_status status = inb_dcl_write_tween(&tween, step, error);
    if (status != INB_OK) return status;
    inb_pb_append_header(output, STEP, tween.length);
    inb_pb_append(output, tween.bytes, tween.length);
    return INB_OK;
}

void inb_dcl_write_loop(inb_pb_output *output, inb_loop loop) {
    const uint8_t field[] = {LOOP, loop == INB_LOOP_YOYO ? WIRE_YOYO : WIRE_RESTART};
    if (loop != INB_LOOP_NONE) inb_pb_append(output, field, sizeof field);
}

static inb_status write_sequence(const inb_sequence_def *def, inb_pb_output *output,
                                 inb_error *error) {
    for (uint32_t i = 0; i < def->step_count; i++) {
        const void *step = (const uint8_t *)def->steps + (size_t)i * def->steps->size;
        inb_status status = inb_dcl_write_step(output, step, error);
        if (status != INB_OK) return status;
    }
    inb_dcl_write_loop(output, def->loop);
    return INB_OK;
}

inb_status inb_dcl_encode_sequence(const inb_sequence_def *sequence, uint8_t *buffer,
                                   size_t capacity, size_t *length, inb_error *error) {
    inb_sequence_def def = inb_sequence_defaults();
    if (!inb_adopt_def(&def, sequence) || (!def.steps && def.step_count > 0) || !length ||
        (!buffer && capacity > 0)) {
        return inb_fail(error, INB_ERROR_ARGUMENT, NULL, NULL);
    }
    if ((uint32_t)def.loop > INB_LOOP_YOYO) return inb_fail(error, INB_ERROR_VALUE, "loop", NULL);
    if (def.step_count >= INB_MAX_STEPS) {
        return inb_fail(error, INB_ERROR_LIMIT, "steps", "with its Tween, more than 65,536");
    }
    inb_pb_output measured = {0};
    inb_status status = write_sequence(&def, &measured, error);
    *length = measured.length;
    if (status != INB_OK || *length > capacity) return status;
    return write_sequence(&def, &(inb_pb_output){buffer, capacity, 0}, error);
}
