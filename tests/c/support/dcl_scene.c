#include "support/dcl_scene.h"

#include <stdlib.h>

void tick_write(dcl_tick *tick, inb_dcl_message message) {
    message.timestamp = ++tick->timestamp;
    size_t size = inb_dcl_write_message(&message, NULL, 0);
    assert_true(size > 0);
    if (tick->length + size > tick->capacity) {
        tick->capacity = 2 * (tick->length + size);
        tick->bytes = realloc(tick->bytes, tick->capacity);
    }
    tick->length += inb_dcl_write_message(&message, tick->bytes + tick->length, size);
}

void tick_put(dcl_tick *tick, uint32_t entity, uint32_t component, const void *data,
              size_t length) {
    tick_write(tick, (inb_dcl_message){INB_DCL_PUT, entity, component, 0, data, length});
}

static void put_transform(dcl_tick *tick, uint32_t entity, const float *position, uint32_t parent) {
    inb_pose pose = inb_pose_identity();
    memcpy(pose.position, position, 3 * sizeof(float));
    uint8_t data[INB_DCL_TRANSFORM_BYTES];
    inb_dcl_encode_transform(&pose, parent, data);
    tick_put(tick, entity, INB_DCL_TRANSFORM, data, sizeof data);
}

void tick_place(dcl_tick *tick, uint32_t entity, float x, float y, float z) {
    put_transform(tick, entity, (const float[]){x, y, z}, 0);
}

void tick_child(dcl_tick *tick, uint32_t entity, uint32_t parent) {
    put_transform(tick, entity, (const float[]){0, 1, 0}, parent);
}

void tick_tween(dcl_tick *tick, uint32_t entity, inb_tween_def tween) {
    uint8_t data[128];
    size_t length;
    assert_ok(inb_dcl_encode_tween(&tween, data, sizeof data, &length, NULL));
    tick_put(tick, entity, INB_DCL_TWEEN, data, length);
}

void tick_sequence(dcl_tick *tick, uint32_t entity, inb_tween_def step, uint32_t count,
                   inb_loop loop) {
    inb_sequence_def def = inb_sequence_defaults();
    uint8_t one[140];
    size_t size;
    size_t tail;
    def.steps = &step;
    def.step_count = 1;
    assert_ok(inb_dcl_encode_sequence(&def, one, sizeof one, &size, NULL));
    /* Protobuf messages that are joined add their lists up, past any limit of the encoder's. */
    uint8_t *data = malloc(size * count + 2);
    for (size_t i = 0; i < count; i++) memcpy(data + i * size, one, size);
    def.step_count = 0;
    def.loop = loop;
    assert_ok(inb_dcl_encode_sequence(&def, data + size * count, 2, &tail, NULL));
    tick_put(tick, entity, INB_DCL_TWEEN_SEQUENCE, data, size * count + tail);
    free(data);
}

inb_status tick_send(dcl_tick *tick, inb_dcl_runtime *runtime) {
    inb_status status = inb_dcl_receive(runtime, tick->bytes, tick->length);
    free(tick->bytes);
    *tick = (dcl_tick){.timestamp = tick->timestamp};
    return status;
}

inb_tween_def move_tween(float start, float end, double duration) {
    inb_tween_def tween = inb_tween_defaults();
    tween.mode = INB_TWEEN_MOVE;
    tween.position = (inb_span){{start}, {end}, .has_start = true, .has_end = true};
    tween.duration = duration;
    return tween;
}

inb_tween_def drift_tween(double speed) {
    inb_tween_def tween = inb_tween_defaults();
    tween.mode = INB_TWEEN_MOVE_CONTINUOUS;
    tween.direction[0] = 1;
    tween.speed = speed;
    return tween;
}
