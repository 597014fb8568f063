#include "dcl/wire/protobuf.h"

#include "dcl/wire/bytes.h"

enum { VARINT, FIXED64, DELIMITED, GROUP_START, GROUP_END, FIXED32 };

inb_pb_reader inb_pb_open(const uint8_t *bytes, size_t length, inb_fault *fault) {
    if (!bytes && length > 0) inb_fault_raise(fault, INB_ERROR_ARGUMENT, 0, NULL);
    if (length > INB_MAX_MESSAGE_BYTES) {
        inb_fault_raise(fault, INB_ERROR_LIMIT, 0, "the message is longer than 16 MiB");
    }
    return (inb_pb_reader){bytes, 0, length, fault};
}

static bool malformed(const inb_pb_reader *reader, const inb_pb_field *field, const char *why) {
    inb_fault_raise(reader->fault, INB_ERROR_MESSAGE, field->offset, why);
    return false;
}

static bool skip(inb_pb_reader *reader, const inb_pb_field *field, uint64_t count) {
    if (count > reader->end - reader->at) {
        return malformed(reader, field, "a field runs past the end of its message");
    }
    reader->at += (size_t)count;
    return true;
}

static bool read_varint(inb_pb_reader *reader, const inb_pb_field *field, uint64_t *number) {
    *number = 0;
    for (unsigned shift = 0; shift < 64; shift += 7) {
        if (!skip(reader, field, 1)) return false;
        uint8_t byte = reader->bytes[reader->at - 1];
        *number |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80) return true;
    }
    return malformed(reader, field, "a varint is longer than ten bytes");
}

static bool read_field(inb_pb_reader *reader, inb_pb_field *field) {
    uint64_t number;
    *field = (inb_pb_field){.offset = reader->at};
    if (!read_varint(reader, field, &number)) return false;
    if (number < 8 || number > UINT32_MAX) {
        return malformed(reader, field, "a field's number is out of range");
    }
    field->tag = (uint32_t)number;
    switch (field->tag & 7) {
    case VARINT:
        if (!read_varint(reader, field, &number)) return false;
        field->varint = (uint32_t)number;
        return true;
    case FIXED32:
        if (!skip(reader, field, 4)) return false;
        field->real = inb_load_f32(reader->bytes + reader->at - 4);
        return true;
    case DELIMITED:
        if (!read_varint(reader, field, &number) || !skip(reader, field, number)) return false;
        field->message = *reader;
        field->message.at -= (size_t)number;
        field->message.end = reader->at;
        return true;
    case FIXED64: return skip(reader, field, 8);
    case GROUP_START:
    case GROUP_END: return true;
    default: return malformed(reader, field, "a field has a wire type that does not exist");
    }
}

bool inb_pb_next(inb_pb_reader *reader, inb_pb_field *field) {
    /* No known field is a group, so groups are skipped. Counting their depth avoids recursion. */
    size_t groups = 0;
    while (reader->fault->status == INB_OK && (groups > 0 || reader->at < reader->end)) {
        if (!read_field(reader, field)) return false;
        uint32_t type = field->tag & 7;
        if (type == GROUP_START) {
            groups++;
        } else if (type == GROUP_END) {
            if (groups-- == 0) return malformed(reader, field, "a group ends that never began");
        } else if (groups == 0) {
            return true;
        }
    }
    return false;
}

void inb_pb_read_vector(inb_pb_reader message, uint32_t width, float vector[4]) {
    memset(vector, 0, 4 * sizeof *vector);
    inb_pb_field field;
    while (inb_pb_next(&message, &field)) {
        uint32_t number = field.tag >> 3;
        if (number > width || field.tag != INB_PB_FLOAT(number)) continue;
        vector[number - 1] = field.real;
        if (inb_within(field.real, (float)INB_MAX_VALUE)) continue;
        inb_fault_raise(message.fault, INB_ERROR_VALUE, field.offset,
                        "a vector holds a number that is not finite, or is above 1e30");
    }
}

void inb_pb_write_varint(inb_pb_writer *writer, uint32_t tag, uint32_t number) {
    writer->bytes[writer->length++] = (uint8_t)tag;
    for (; number >= 0x80; number >>= 7) writer->bytes[writer->length++] = (uint8_t)(number | 0x80);
    writer->bytes[writer->length++] = (uint8_t)number;
}

void inb_pb_write_float(inb_pb_writer *writer, uint32_t tag, float number) {
    if (number == 0) return;
    writer->bytes[writer->length] = (uint8_t)tag;
    inb_store_f32(writer->bytes + writer->length + 1, number);
    writer->length += 5;
}

void inb_pb_write_vector(inb_pb_writer *writer, uint32_t tag, uint32_t width, const float *vector) {
    size_t begin = inb_pb_begin(writer, tag);
    for (uint32_t i = 0; i < width; i++) inb_pb_write_float(writer, INB_PB_FLOAT(i + 1), vector[i]);
    inb_pb_end(writer, begin);
}

size_t inb_pb_begin(inb_pb_writer *writer, uint32_t tag) {
    inb_pb_write_varint(writer, tag, 0);
    return writer->length;
}

void inb_pb_end(inb_pb_writer *writer, size_t begin) {
    writer->bytes[begin - 1] = (uint8_t)(writer->length - begin);
}

void inb_pb_append(inb_pb_output *output, const void *bytes, size_t length) {
    if (length > 0 && output->length + length <= output->capacity) {
        memcpy(output->bytes + output->length, bytes, length);
    }
    output->length += length;
}

void inb_pb_append_header(inb_pb_output *output, uint32_t tag, size_t length) {
    inb_pb_writer header = {0};
    inb_pb_write_varint(&header, tag, (uint32_t)length);
    inb_pb_append(output, header.bytes, header.length);
}

inb_status inb_pb_deliver(const inb_pb_writer *writer, uint8_t *buffer, size_t capacity,
                          size_t *length, inb_error *error) {
    if (!length || (!buffer && capacity > 0)) {
        return inb_fail(error, INB_ERROR_ARGUMENT, NULL, NULL);
    }
    *length = writer->length;
    if (buffer && writer->length <= capacity) memcpy(buffer, writer->bytes, writer->length);
    return INB_OK;
}
