/* The components that hold a pose: Transform, and the texture of a Material. */
#include "dcl/wire/bytes.h"
#include "dcl/wire/wire.h"

/* A Transform's ten floats, as a channel and an index in it. Its parent follows them. */
static const uint8_t transform_floats[10][2] = {
    {INB_CHANNEL_POSITION, 0}, {INB_CHANNEL_POSITION, 1}, {INB_CHANNEL_POSITION, 2},
    {INB_CHANNEL_ROTATION, 0}, {INB_CHANNEL_ROTATION, 1}, {INB_CHANNEL_ROTATION, 2},
    {INB_CHANNEL_ROTATION, 3}, {INB_CHANNEL_SCALE, 0},    {INB_CHANNEL_SCALE, 1},
    {INB_CHANNEL_SCALE, 2}};
#define PARENT_OFFSET 40

void inb_dcl_read_transform(inb_pb_reader reader, inb_pose *pose, uint32_t *parent) {
    if (reader.end - reader.at != INB_DCL_TRANSFORM_BYTES) {
        inb_fault_raise(reader.fault, INB_ERROR_MESSAGE, reader.at,
                        "the Transform is not 44 bytes long");
    }
    if (reader.fault->status != INB_OK) return;
    for (size_t i = 0; i < INB_COUNT_OF(transform_floats); i++) {
        float number = inb_load_f32(reader.bytes + reader.at + 4 * i);
        pose->channel[transform_floats[i][0]][transform_floats[i][1]] = number;
        if (inb_within(number, (float)INB_MAX_VALUE)) continue;
        inb_fault_raise(reader.fault, INB_ERROR_VALUE, reader.at + 4 * i,
                        "the Transform holds a number that is not finite, or is above 1e30");
    }
    *parent = inb_load_u32(reader.bytes + reader.at + PARENT_OFFSET);
}

inb_status inb_dcl_decode_transform(const uint8_t *bytes, size_t length, inb_pose *pose,
                                    uint32_t *parent, inb_error *error) {
    if (!pose || !parent) return inb_fail(error, INB_ERROR_ARGUMENT, NULL, NULL);
    inb_fault fault = {0};
    inb_pose read = *pose;
    uint32_t read_parent = 0;
    inb_dcl_read_transform(inb_pb_open(bytes, length, &fault), &read, &read_parent);
    if (fault.status != INB_OK) return inb_fault_report(&fault, error);
    *pose = read;
    *parent = read_parent;
    return INB_OK;
}

void inb_dcl_encode_transform(const inb_pose *pose, uint32_t parent,
                              uint8_t buffer[INB_DCL_TRANSFORM_BYTES]) {
    if (!pose || !buffer) return;
    for (size_t i = 0; i < INB_COUNT_OF(transform_floats); i++) {
        const uint8_t *at = transform_floats[i];
        inb_store_f32(buffer + 4 * i, pose->channel[at[0]][at[1]]);
    }
    inb_store_u32(buffer + PARENT_OFFSET, parent);
}

/* Reads a oneof of the messages numbered 1 to `choices`. The tag is 0 if none is present. */
static inb_pb_field read_one_of(inb_pb_reader reader, uint32_t choices) {
    inb_pb_field chosen = {.message = {.fault = reader.fault}};
    inb_pb_field field;
    while (inb_pb_next(&reader, &field)) {
        uint32_t number = field.tag >> 3;
        if (number <= choices && field.tag == INB_PB_MESSAGE(number)) chosen = field;
    }
    return chosen;
}

void inb_dcl_read_material(inb_pb_reader reader, inb_pose *pose) {
    enum { IMAGE = INB_PB_MESSAGE(1), OFFSET = INB_PB_MESSAGE(4), TILING = INB_PB_MESSAGE(5) };
    const inb_pose identity = inb_pose_identity();
    memcpy(pose->offset, identity.offset, sizeof pose->offset);
    memcpy(pose->tiling, identity.tiling, sizeof pose->tiling);

    inb_pb_field unlit_or_pbr = read_one_of(reader, 2);
    inb_pb_field texture = read_one_of(unlit_or_pbr.message, 1);
    /* An avatar or a video has no offset or tiling. */
    inb_pb_field source = read_one_of(texture.message, 3);
    inb_pb_field field;
    while (source.tag == IMAGE && inb_pb_next(&source.message, &field)) {
        if (field.tag == OFFSET) inb_pb_read_vector(field.message, 2, pose->offset);
        if (field.tag == TILING) inb_pb_read_vector(field.message, 2, pose->tiling);
    }
}

inb_status inb_dcl_decode_material(const uint8_t *bytes, size_t length, inb_pose *pose,
                                   inb_error *error) {
    if (!pose) return inb_fail(error, INB_ERROR_ARGUMENT, NULL, NULL);
    inb_fault fault = {0};
    inb_pose read = *pose;
    inb_dcl_read_material(inb_pb_open(bytes, length, &fault), &read);
    if (fault.status == INB_OK) *pose = read;
    return inb_fault_report(&fault, error);
}
