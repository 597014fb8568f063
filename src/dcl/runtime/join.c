/*
 * The messages that bring a new client to the present. Each has the timestamp of the scene's own
 * last write, so that the scene's later messages win.
 */
#include "dcl/runtime/animator.h"
#include "dcl/runtime/entities.h"
#include "dcl/runtime/join_tweens.h"
#include "dcl/runtime/playback.h"
#include "dcl/wire/bytes.h"

typedef struct joiner {
    const inb_dcl_runtime *runtime;
    const inb_entity *entity;
    inb_remainder remainder;
    bool rewrites; /* the remainder replaces the scene's Tween and TweenSequence */
} joiner;

static void write_data(const joiner *join, uint32_t component, const inb_register *held,
                       inb_pb_output *output) {
    const inb_pose *pose = join->rewrites ? &join->remainder.pose : &join->entity->pose;
    if (component == INB_DCL_TRANSFORM) {
        uint8_t data[INB_DCL_TRANSFORM_BYTES];
        inb_dcl_encode_transform(pose, join->entity->parent, data);
        inb_pb_append(output, data, sizeof data);
    } else if (component == INB_DCL_MATERIAL && join->entity->player) {
        inb_fault fault = {0};
        inb_dcl_write_material(output, inb_pb_open(held->data, held->length, &fault), pose);
    } else if (component == INB_DCL_ANIMATOR) {
        inb_animator_write_for_joiner(join->runtime, join->entity, output);
    } else if (component == INB_DCL_TWEEN && join->rewrites) {
        inb_pb_writer tween = {0};
        inb_dcl_write_tween(&tween, &join->remainder.tween, NULL);
        inb_pb_append(output, tween.bytes, tween.length);
    } else if (component == INB_DCL_TWEEN_SEQUENCE && join->rewrites) {
        inb_remainder_write_sequence(&join->remainder, output);
    } else {
        inb_pb_append(output, held->data, held->length);
    }
}

static void put(const joiner *join, uint32_t component, const inb_register *held,
                inb_pb_output *output) {
    inb_pb_output data = {0};
    write_data(join, component, held, &data);
    const uint32_t length = (uint32_t)data.length;
    const uint32_t words[] = {INB_DCL_PUT_BYTES + length,
                              INB_DCL_PUT,
                              join->entity->id,
                              component,
                              held->timestamp,
                              length};
    uint8_t header[INB_DCL_PUT_BYTES];
    for (size_t i = 0; i < INB_COUNT_OF(words); i++) inb_store_u32(header + 4 * i, words[i]);
    inb_pb_append(output, header, sizeof header);
    write_data(join, component, held, output);
}

static void write_entity(const inb_dcl_runtime *runtime, const inb_entity *entity,
                         inb_pb_output *output) {
    joiner join = {.runtime = runtime, .entity = entity};
    join.rewrites = inb_remainder_find(runtime, entity, &join.remainder);
    /* A Tween that has ended is left out: the Transform has its result, or a later move. */
    const bool ended = inb_playback_state(runtime, entity) == INB_DCL_COMPLETED;
    for (int i = 0; i < INB_REGISTER_COUNT; i++) {
        const uint32_t component = inb_register_components[i];
        const inb_register *held = &entity->registers[i];
        const bool has = held->data || (component == INB_DCL_TRANSFORM && entity->player);
        if (has && !(component == INB_DCL_TWEEN && ended)) put(&join, component, held, output);
    }
}

inb_status inb_dcl_join_messages(const inb_dcl_runtime *runtime, uint8_t *buffer, size_t capacity,
                                 size_t *length) {
    if (!runtime || !length || (!buffer && capacity > 0)) return INB_ERROR_ARGUMENT;
    inb_pb_output output = {.capacity = capacity};
    output.bytes = buffer;
    for (uint32_t number = 0; number <= UINT16_MAX; number++) {
        const inb_entity *entity = inb_entity_find(runtime, number);
        if (!entity || entity->placed_by_host || !inb_entity_exists(entity)) continue;
        write_entity(runtime, entity, &output);
    }
    *length = output.length;
    return INB_OK;
}
