/* As much of protobuf as Decentraland's tweens and materials need. */
#ifndef INB_DCL_WIRE_PROTOBUF_H
#define INB_DCL_WIRE_PROTOBUF_H

#include "dcl/wire/fault.h"

/* A field's tag is its number and its wire type, so one of the wrong type is an unknown one. */
#define INB_PB_VARINT(number) ((uint32_t)(number) << 3)
#define INB_PB_MESSAGE(number) ((uint32_t)(number) << 3 | 2U)
#define INB_PB_FLOAT(number) ((uint32_t)(number) << 3 | 5U)

/* Nested readers share `bytes`, so offsets are absolute. After a fault, no reader reads more. */
typedef struct inb_pb_reader {
    const uint8_t *bytes;
    size_t at, end;
    inb_fault *fault;
} inb_pb_reader;

typedef struct inb_pb_field {
    uint32_t tag;
    size_t offset; /* of the tag */
    uint32_t varint;
    float real;
    inb_pb_reader message;
} inb_pb_field;

/* Opens one whole component. Raises a fault if the bytes are null or too long. */
inb_pb_reader inb_pb_open(const uint8_t *bytes, size_t length, inb_fault *fault);

/* Reads the next field. Returns false at the end, or after a fault. */
bool inb_pb_next(inb_pb_reader *reader, inb_pb_field *field);

/* Reads a Vector2, Vector3 or Quaternion into four floats. Refuses numbers above INB_MAX_VALUE. */
void inb_pb_read_vector(inb_pb_reader message, uint32_t width, float vector[4]);

/* Holds the longest Tween, which is 128 bytes. */
typedef struct inb_pb_writer {
    uint8_t bytes[144];
    size_t length;
} inb_pb_writer;

void inb_pb_write_varint(inb_pb_writer *writer, uint32_t tag, uint32_t number);

/* Leaves a zero out, as proto3 does. */
void inb_pb_write_float(inb_pb_writer *writer, uint32_t tag, float number);
void inb_pb_write_vector(inb_pb_writer *writer, uint32_t tag, uint32_t width, const float *vector);

/* Begin and end a nested message, which must be shorter than 128 bytes. */
size_t inb_pb_begin(inb_pb_writer *writer, uint32_t tag);
void inb_pb_end(inb_pb_writer *writer, size_t begin);

/* Output of any size. Its length counts every byte, but only the bytes that fit are written. */
typedef struct inb_pb_output {
    uint8_t *bytes;
    size_t capacity, length;
} inb_pb_output;

void inb_pb_append(inb_pb_output *output, const void *bytes, size_t length);

/* Appends the tag and length of a nested message or string, whose bytes must follow. */
void inb_pb_append_header(inb_pb_output *output, uint32_t tag, size_t length);

/* Hands the bytes to an encoder's caller. */
inb_status inb_pb_deliver(const inb_pb_writer *writer, uint8_t *buffer, size_t capacity,
                          size_t *length, inb_error *error);

#endif
