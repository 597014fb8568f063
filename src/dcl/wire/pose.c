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

enum { IMAGE = INB_PB_MESSAGE(1), OFFSET = INB_PB_MESSAGE(4), TILING = INB_PB_MESSAGE(5) };
enum { IMAGE_DEPTH = 3 };

/*
 * Finds the nested messages down to a Material's image: unlit or PBR, the texture, and its source.
 * False if there is no image. An avatar or a video has no offset or tiling.
 */
static bool find_image(inb_pb_reader reader, inb_pb_field path[IMAGE_DEPTH]) {
    path[0] = read_one_of(reader, 2);
    path[1] = read_one_of(path[0].message, 1);
    path[2] = read_one_of(path[1].message, 3);
    return path[2].tag == IMAGE;
}

void inb_dcl_read_material(inb_pb_reader reader, inb_pose *pose) {
    const inb_pose identity = inb_pose_identity();
    memcpy(pose->offset, identity.offset, sizeof pose->offset);
    memcpy(pose->tiling, identity.tiling, sizeof pose->tiling);

    inb_pb_field path[IMAGE_DEPTH];
    inb_pb_field field;
    if (!find_image(reader, path)) return;
    while (inb_pb_next(&path[IMAGE_DEPTH - 1].message, &field)) {
        if (field.tag == OFFSET) inb_pb_read_vector(field.message, 2, pose->offset);
        if (field.tag == TILING) inb_pb_read_vector(field.message, 2, pose->tiling);
    }
}

/* The last field of a number wins, so the new fields go at the end of the image's message. */
void inb_dcl_write_material(inb_pb_output *output, inb_pb_reader reader, const inb_pose *pose) {
    inb_pb_field path[IMAGE_DEPTH];
    if (find_image(reader, path)) {
        /* Zeros are written out, because some decoders merge a repeated message with the first. */
        uint8_t added[2][12];
        for (int i = 0; i < 2; i++) {
            const uint8_t vector[12] = {i ? TILING : OFFSET, 10,
                                        INB_PB_FLOAT(1), [7] = INB_PB_FLOAT(2)};
            memcpy(added[i], vector, sizeof vector);
            inb_store_f32(added[i] + 3, pose->channel[INB_CHANNEL_OFFSET + i][0]);
            inb_store_f32(added[i] + 8, pose->channel[INB_CHANNEL_OFFSET + i][1]);
        }
        /* Each message grows by those fields, and by the longer headers inside it. */
        size_t lengths[IMAGE_DEPTH];
        size_t growth = sizeof added;
        for (int i = IMAGE_DEPTH - 1; i >= 0; i--) {
            inb_pb_output header = {0};
            lengths[i] = path[i].message.end - path[i].message.at + growth;
            inb_pb_append_header(&header, path[i].tag, lengths[i]);
            growth += header.length - (path[i].message.at - path[i].offset);
        }
        for (int i = 0; i < IMAGE_DEPTH; i++) {
            inb_pb_append(output, reader.bytes + reader.at, path[i].offset - reader.at);
            inb_pb_append_header(output, path[i].tag, lengths[i]);
            reader.at = path[i].message.at;
        }
        const size_t image_end = path[IMAGE_DEPTH - 1].message.end;
        inb_pb_append(output, reader.bytes + reader.at, image_end - reader.at);
        inb_pb_append(output, added, sizeof added);
        reader.at = image_end;
    }
    inb_pb_append(output, reader.bytes + reader.at, reader.end - reader.at);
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
