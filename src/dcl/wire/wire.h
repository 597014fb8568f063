/* The readers behind the public decoders, for the runtime. Each raises its reader's fault. */
#ifndef INB_DCL_WIRE_WIRE_H
#define INB_DCL_WIRE_WIRE_H

#include <inbetween/dcl.h>

#include "dcl/wire/protobuf.h"

/* The size of a PUT without its data. */
#define INB_DCL_PUT_BYTES 24
#define INB_DCL_STATE_BYTES 7 /* at most */

void inb_dcl_read_tween(inb_pb_reader reader, inb_tween_def *def);

/* Whether two valid Tweens differ only in the value or the presence of `playing`. */
bool inb_dcl_only_playing_differs(inb_pb_reader a, inb_pb_reader b);

/* Writes a tween to an empty writer, after checking that the protocol can represent it. */
inb_status inb_dcl_write_tween(inb_pb_writer *writer, const inb_tween_def *def, inb_error *error);

/* Checks every step and counts them. `steps` is NULL, or has room for all, `stride` bytes each. */
uint32_t inb_dcl_read_sequence(inb_pb_reader reader, inb_loop *loop, void *steps, uint32_t stride);

/* A TweenSequence is its steps, followed by its loop. */
inb_status inb_dcl_write_step(inb_pb_output *output, const inb_tween_def *step, inb_error *error);
void inb_dcl_write_loop(inb_pb_output *output, inb_loop loop);

void inb_dcl_read_transform(inb_pb_reader reader, inb_pose *pose, uint32_t *parent);
void inb_dcl_read_material(inb_pb_reader reader, inb_pose *pose);

/* Copies a valid Material, and gives its texture the offset and tiling of `pose`. */
void inb_dcl_write_material(inb_pb_output *output, inb_pb_reader reader, const inb_pose *pose);

/* A string inside a message, with no terminator. */
typedef struct inb_dcl_name {
    const uint8_t *bytes;
    size_t length;
} inb_dcl_name;

/* One state of an Animator, with its defaults filled in. */
typedef struct inb_dcl_settings {
    float weight, speed;
    bool playing, loop, should_reset;
    uint32_t playing_at, playing_end; /* where the number in `playing` lies in the component */
} inb_dcl_settings;

/* Reads the next state of an Animator that began at `start`. False at the end, or after a fault. */
bool inb_dcl_next_animation(inb_pb_reader *reader, size_t start, inb_dcl_name *clip,
                            inb_dcl_settings *settings);

/* Checks every state and counts them. */
uint32_t inb_dcl_read_animator(inb_pb_reader reader);

/* Writes one state of an Animator. */
void inb_dcl_write_animation(inb_pb_output *output, const char *clip,
                             const inb_dcl_settings *settings);

/* Turns `playing` off in a copy of the component, which keeps its length. */
void inb_dcl_write_stopped(uint8_t *component, const inb_dcl_settings *settings);

/* A GltfContainer's `src`. */
inb_dcl_name inb_dcl_read_source(inb_pb_reader reader);

/* Reads one CRDT message. After a fault, `message` has the fields that could be read. */
void inb_dcl_read_frame(inb_pb_reader *reader, inb_dcl_message *message);

#endif
