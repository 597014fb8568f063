/*
 * Decentraland's tweens as its SDK sends them: the messages, and a runtime that plays them.
 *
 *     inb_dcl_receive(runtime, from_scene, length);   once for each tick of the scene
 *     inb_dcl_advance(runtime, now);                  once for each frame
 *     inb_dcl_flush(runtime, &to_scene, &length);     Transform and TweenState, for the scene
 *
 * Every byte that comes in is checked, so it may come from a scene that you do not trust.
 */
#ifndef INBETWEEN_DCL_H
#define INBETWEEN_DCL_H

#include "tween.h"

#ifdef __cplusplus
extern "C" {
#endif

/*
 * Components
 *
 * A decoder skips unknown fields, and on failure sets the error's byte offset. An encoder sets
 * `*length` to the whole size, and writes it only if that is at most `capacity`.
 */

typedef enum inb_dcl_component {
    INB_DCL_TRANSFORM = 1,
    INB_DCL_MATERIAL = 1017,
    INB_DCL_TWEEN = 1102,
    INB_DCL_TWEEN_STATE = 1103,
    INB_DCL_TWEEN_SEQUENCE = 1104
} inb_dcl_component;

/* `def` comes from inb_tween_defaults, and is left alone on failure. */
INB_API inb_status inb_dcl_decode_tween(const uint8_t *bytes, size_t length, inb_tween_def *def,
                                        inb_error *error);

/* An easing past INB_EASE_IN_OUT_BACK has no number on the wire: INB_ERROR_UNSUPPORTED. */
INB_API inb_status inb_dcl_encode_tween(const inb_tween_def *def, uint8_t *buffer, size_t capacity,
                                        size_t *length, inb_error *error);

/*
 * A TweenSequence is the list that follows an entity's Tween, so it may have no steps. This sets
 * the loop and step_count of `sequence`, which comes from inb_sequence_defaults. If they all fit in
 * `capacity`, it also fills `steps`, whose first comes from inb_tween_defaults, and points to them.
 */
INB_API inb_status inb_dcl_decode_sequence(const uint8_t *bytes, size_t length,
                                           inb_sequence_def *sequence, inb_tween_def *steps,
                                           uint32_t capacity, inb_error *error);
INB_API inb_status inb_dcl_encode_sequence(const inb_sequence_def *sequence, uint8_t *buffer,
                                           size_t capacity, size_t *length, inb_error *error);

typedef enum inb_dcl_state {
    INB_DCL_NO_TWEEN = -1, /* never on the wire */
    INB_DCL_ACTIVE,
    INB_DCL_COMPLETED,
    INB_DCL_PAUSED
} inb_dcl_state;

/* TweenState. `current_time` is 0 to 1. */
INB_API inb_status inb_dcl_decode_state(const uint8_t *bytes, size_t length, inb_dcl_state *state,
                                        float *current_time, inb_error *error);
INB_API inb_status inb_dcl_encode_state(inb_dcl_state state, float current_time, uint8_t *buffer,
                                        size_t capacity, size_t *length, inb_error *error);

#define INB_DCL_TRANSFORM_BYTES 44

/* A Transform is the position, rotation and scale of a pose, and a parent entity. */
INB_API inb_status inb_dcl_decode_transform(const uint8_t *bytes, size_t length, inb_pose *pose,
                                            uint32_t *parent, inb_error *error);
INB_API void inb_dcl_encode_transform(const inb_pose *pose, uint32_t parent,
                                      uint8_t buffer[INB_DCL_TRANSFORM_BYTES]);

/* Sets a pose's offset and tiling to those of a Material's texture, or to 0 0 and 1 1. */
INB_API inb_status inb_dcl_decode_material(const uint8_t *bytes, size_t length, inb_pose *pose,
                                           inb_error *error);

/* CRDT messages, which carry the components */

typedef enum inb_dcl_operation {
    INB_DCL_PUT = 1,
    INB_DCL_DELETE_COMPONENT = 2,
    INB_DCL_DELETE_ENTITY = 3,
    INB_DCL_APPEND = 4
} inb_dcl_operation;

/* The fields that an operation does not have are 0. */
typedef struct inb_dcl_message {
    uint32_t operation; /* an inb_dcl_operation, or another that you should skip */
    uint32_t entity;    /* a 16-bit number under a 16-bit version */
    uint32_t component;
    uint32_t timestamp;
    const uint8_t *data;
    size_t length;
} inb_dcl_message;

/*
 * Reads the message at `*offset`, and moves that past it even on failure: to `length`, if the next
 * one cannot be found. The data points into `bytes`.
 */
INB_API inb_status inb_dcl_read_message(const uint8_t *bytes, size_t length, size_t *offset,
                                        inb_dcl_message *message, inb_error *error);

/* Returns the size, and writes it if it fits. 0 for an unknown operation or too much data. */
INB_API size_t inb_dcl_write_message(const inb_dcl_message *message, uint8_t *buffer,
                                     size_t capacity);

/* The runtime: one scene's entities. It belongs to one thread at a time. */

typedef struct inb_dcl_runtime inb_dcl_runtime;

typedef struct inb_dcl_def {
    uint32_t size;
    /* Leave TweenSequence to the SDK. It plays them unless ENABLE_SDK_TWEEN_SEQUENCE is false. */
    bool sdk_sequences;
    bool ignore_continuous_easing; /* as in inb_tween_def, for every tween */
    uint8_t reserved[2];
    double time; /* ms on the clock at first */
    const inb_allocator *allocator;
} inb_dcl_def;

INB_DEFAULTS inb_dcl_def inb_dcl_defaults(void) {
    inb_dcl_def def;
    memset(&def, 0, sizeof def);
    def.size = sizeof def;
    return def;
}

/* `def` may be NULL. */
INB_API inb_status inb_dcl_create(const inb_dcl_def *def, inb_dcl_runtime **runtime);
INB_API void inb_dcl_destroy(inb_dcl_runtime *runtime);

/*
 * Applies the messages of one tick of the scene, at the present time. Call it for an empty tick
 * too: COMPLETED goes out only when ACTIVE has stood for two. A message that is refused changes
 * nothing, and the others still apply. Returns INB_ERROR_MEMORY if that ran out, and otherwise the
 * status of the first problem.
 */
INB_API inb_status inb_dcl_receive(inb_dcl_runtime *runtime, const uint8_t *bytes, size_t length);

typedef struct inb_dcl_problem {
    inb_status status;
    uint32_t entity, component; /* 0 if the message was too broken to tell */
    uint32_t reserved;
    size_t offset;       /* of the fault, in the bytes that were received */
    const char *message; /* the cause; a constant string */
} inb_dcl_problem;

/* What the last inb_dcl_receive refused. */
INB_API const inb_dcl_problem *inb_dcl_problems(const inb_dcl_runtime *runtime, uint32_t *count);

/* As inb_world_advance, inb_world_step and inb_world_time. They allocate nothing. */
INB_API inb_status inb_dcl_advance(inb_dcl_runtime *runtime, double time);
INB_API inb_status inb_dcl_step(inb_dcl_runtime *runtime, double delta);
INB_API double inb_dcl_time(const inb_dcl_runtime *runtime);

/*
 * The messages that bring the scene up to date, at most a Transform and a TweenState for each
 * entity. They last until the next flush. After a failure, the next flush still has them.
 */
INB_API inb_status inb_dcl_flush(inb_dcl_runtime *runtime, const uint8_t **bytes, size_t *length);

/* The entities that tweens wrote to in the last advance, each once. Valid until a receive. */
INB_API const uint32_t *inb_dcl_changes(const inb_dcl_runtime *runtime, uint32_t *count);

typedef struct inb_dcl_entity {
    inb_pose pose; /* offset[2] and offset[3] are the offset wrapped to 0..1 */
    uint32_t parent;
    inb_dcl_state state; /* as it is now, even if the scene has yet to be told */
    uint32_t step;       /* 0 for the Tween, then from 1 for its sequence's list */
    float current_time;  /* of that step, 0 to 1 before easing */
    uint8_t reserved[48];
} inb_dcl_entity;

/* An unknown or deleted entity has the identity pose and no tween. */
INB_API inb_dcl_entity inb_dcl_describe(const inb_dcl_runtime *runtime, uint32_t entity);

#ifdef __cplusplus
}
#endif
#endif
