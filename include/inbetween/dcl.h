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

#include "tracks.h"
#include "tween.h"

#ifdef __cplusplus
extern "C" {
#endif

/*
 * Components
 *
 * A decoder skips unknown fields, and on failure sets the error's byte offset. An encoder sets
 * `*length` to the encoded size, and writes to the buffer only if that size fits in `capacity`.
 */

typedef enum inb_dcl_component {
    INB_DCL_TRANSFORM = 1,
    INB_DCL_MATERIAL = 1017,
    INB_DCL_GLTF_CONTAINER = 1041,
    INB_DCL_ANIMATOR = 1042,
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
 * A TweenSequence lists the steps after an entity's Tween, so it may be empty. This sets the loop
 * and step_count of `sequence`, which comes from inb_sequence_defaults. If all the steps fit in
 * `capacity`, it also fills `steps` and points `sequence` to them. steps[0] must come from
 * inb_tween_defaults.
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
    uint32_t entity;    /* the number in the low 16 bits, and the version in the high 16 */
    uint32_t component;
    uint32_t timestamp;
    const uint8_t *data;
    size_t length;
} inb_dcl_message;

/*
 * Reads the message at `*offset`, and moves `*offset` past it, even on failure. If the next message
 * cannot be found, `*offset` becomes `length`. The message's data points into `bytes`.
 */
INB_API inb_status inb_dcl_read_message(const uint8_t *bytes, size_t length, size_t *offset,
                                        inb_dcl_message *message, inb_error *error);

/*
 * Returns the encoded size, and writes the message if it fits. Returns 0 for an unknown operation
 * or too much data.
 */
INB_API size_t inb_dcl_write_message(const inb_dcl_message *message, uint8_t *buffer,
                                     size_t capacity);

/* The runtime: one scene's entities. It belongs to one thread at a time. */

typedef struct inb_dcl_runtime inb_dcl_runtime;

typedef struct inb_dcl_def {
    uint32_t size;
    /* Let the SDK play each TweenSequence, as it does unless ENABLE_SDK_TWEEN_SEQUENCE is false. */
    bool sdk_sequences;
    bool ignore_continuous_easing; /* as in inb_tween_def, for every tween */
    /*
     * The most ticks until the scene's systems see a reply; 0 means 2. It is 1 if the reply is the
     * result of the scene's own send.
     */
    uint8_t reply_ticks;
    uint8_t reserved;
    double time; /* the clock's initial time, in ms */
    const inb_allocator *allocator;
    double history; /* how far into the past a query may look, in ms */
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
 * Applies the messages of one tick of the scene, at the current time. Call it for an empty tick
 * too, because COMPLETED is sent only after the state has been ACTIVE for two ticks. A message that
 * is refused changes nothing, and the other messages still apply. Returns INB_ERROR_MEMORY if
 * memory ran out, and otherwise the status of the first problem.
 */
INB_API inb_status inb_dcl_receive(inb_dcl_runtime *runtime, const uint8_t *bytes, size_t length);

typedef struct inb_dcl_problem {
    inb_status status;          /* INB_OK in a warning */
    uint32_t entity, component; /* 0 if the message was too broken to tell */
    uint32_t reserved;
    size_t offset;       /* the fault's offset in the received bytes */
    const char *message; /* the cause; a constant string */
} inb_dcl_problem;

/* The last inb_dcl_receive's refused messages and new cycles of parents, then its warnings. */
INB_API const inb_dcl_problem *inb_dcl_problems(const inb_dcl_runtime *runtime, uint32_t *count);

/*
 * Sets the Transform of an entity that belongs to the host, from 1 to 511: 1 is the player, and 2
 * the camera. The next flush sends it to the scene. A null `pose` deletes the Transform.
 */
INB_API inb_status inb_dcl_place(inb_dcl_runtime *runtime, uint32_t entity, const inb_pose *pose,
                                 inb_error *error);

/* As inb_world_advance, inb_world_step and inb_world_time. They allocate nothing. */
INB_API inb_status inb_dcl_advance(inb_dcl_runtime *runtime, double time);
INB_API inb_status inb_dcl_step(inb_dcl_runtime *runtime, double delta);
INB_API double inb_dcl_time(const inb_dcl_runtime *runtime);

/*
 * Gives the messages that bring the scene up to date: at most one Transform, TweenState and
 * Animator for each entity. The bytes are valid until the next flush. If a flush fails, its
 * messages stay queued.
 */
INB_API inb_status inb_dcl_flush(inb_dcl_runtime *runtime, const uint8_t **bytes, size_t *length);

/*
 * Gives the messages that bring a new client to the present: each entity's components, with its
 * Tween and TweenSequence rewritten to go on from now. Entities from inb_dcl_place are left out.
 * Sets `*length` to the messages' size. The buffer's contents are valid only if that size fits in
 * `capacity`.
 */
INB_API inb_status inb_dcl_join_messages(const inb_dcl_runtime *runtime, uint8_t *buffer,
                                         size_t capacity, size_t *length);

/*
 * The entities that tweens wrote to in the last advance, or in the ticks just before it, each
 * listed once. Valid until the next inb_dcl_receive.
 */
INB_API const uint32_t *inb_dcl_changes(const inb_dcl_runtime *runtime, uint32_t *count);

typedef struct inb_dcl_entity {
    inb_pose pose; /* offset[2] and offset[3] are the offset wrapped to 0..1 */
    uint32_t parent;
    inb_dcl_state state; /* the current state, even if the scene has not been sent it */
    uint32_t step;       /* 0 for the Tween, then from 1 for its sequence's list */
    float current_time;  /* the progress of that step, 0 to 1, before easing */
    bool mirrored;       /* a yoyo is playing backwards: `step` and `current_time` decrease */
    bool exists;         /* it has a component that the runtime reads */
    uint8_t reserved[46];
} inb_dcl_entity;

/* An unknown or deleted entity has the identity pose and no tween. */
INB_API inb_dcl_entity inb_dcl_describe(const inb_dcl_runtime *runtime, uint32_t entity);

/*
 * Queries
 *
 * No query allocates or moves the clock. A `time` is INB_DCL_NOW, a later time, or an earlier one
 * within the runtime's `history`. A later time gives what advancing to it would, if the scene sent
 * nothing more. An earlier time gives what a query gave then, after the ticks at that time.
 */

#define INB_DCL_NOW INB_AUTO

/* Returns how many entities exist, and writes those that fit, in order of their numbers. */
INB_API uint32_t inb_dcl_entities(const inb_dcl_runtime *runtime, uint32_t *entities,
                                  uint32_t capacity);

/*
 * The entities that a tween or the scene has added, removed or changed since the last call, and the
 * descendants of those that moved, each listed once. Valid until the next call or inb_dcl_receive.
 */
INB_API const uint32_t *inb_dcl_take_changes(inb_dcl_runtime *runtime, uint32_t *count);

typedef enum inb_dcl_space {
    INB_DCL_LOCAL, /* relative to the parent; for a node, relative to its entity */
    INB_DCL_WORLD  /* relative to the scene */
} inb_dcl_space;

typedef struct inb_dcl_location {
    float position[3], rotation[4], scale[3];
    float matrix[16]; /* column-major; also holds the shear from a non-uniform scale */
    uint32_t parent;  /* as in the entity's Transform; for a node, the entity */
    bool exists;
    uint8_t reserved[19];
} inb_dcl_location;

/* An entity whose parent does not exist, or that is in a cycle, is a child of the scene. */
INB_API inb_status inb_dcl_locate(const inb_dcl_runtime *runtime, uint32_t entity,
                                  inb_dcl_space space, double time, inb_dcl_location *location,
                                  inb_error *error);

/* Models and their Animator */

#define INB_DCL_MAX_ANIMATIONS 256 /* states in one Animator */

/* The `src` of the entity's GltfContainer, or NULL. Valid until a receive. */
INB_API const char *inb_dcl_model_source(const inb_dcl_runtime *runtime, uint32_t entity);

/* The same at a query's time. If that time is refused, `*source` is left alone. */
INB_API inb_status inb_dcl_model_source_at(const inb_dcl_runtime *runtime, uint32_t entity,
                                           double time, const char **source);

typedef struct inb_dcl_clip {
    const char *name;
    double duration;          /* ms */
    const inb_tracks *tracks; /* NULL if the model has no skeleton */
    uint64_t reserved;
} inb_dcl_clip;

/*
 * The runtime keeps these pointers, so their data must stay valid while any runtime has the model.
 */
typedef struct inb_dcl_model_def {
    uint32_t size;
    uint32_t clip_count;
    const char *source; /* as a GltfContainer's `src` has it */
    const inb_dcl_clip *clips;
    const inb_skeleton *skeleton; /* NULL if you only ask for times and weights */
} inb_dcl_model_def;

INB_DEFAULTS inb_dcl_model_def inb_dcl_model_defaults(void) {
    inb_dcl_model_def def;
    memset(&def, 0, sizeof def);
    def.size = sizeof def;
    return def;
}

/* Sets or replaces the model for every entity that names this source, now or later. */
INB_API inb_status inb_dcl_add_model(inb_dcl_runtime *runtime, const inb_dcl_model_def *def,
                                     inb_error *error);
INB_API void inb_dcl_remove_model(inb_dcl_runtime *runtime, const char *source);

typedef struct inb_dcl_animation {
    const char *clip; /* valid until a receive */
    double time;      /* ms into the clip; not wrapped while the duration is unknown */
    double duration;  /* ms; negative until a model with that clip is given */
    float weight;     /* the blend weight, 0 to 1; 0 if the state does not affect the pose */
    float speed;
    bool playing, loop;
    uint8_t reserved[14];
} inb_dcl_animation;

/*
 * Gives the states of the entity's Animator. With no Animator, the model's first clip loops and is
 * the only state. Sets `*count` to the number of states, and writes those that fit.
 */
INB_API inb_status inb_dcl_animations(const inb_dcl_runtime *runtime, uint32_t entity, double time,
                                      inb_dcl_animation *animations, uint32_t capacity,
                                      uint32_t *count);

/*
 * Where a node of the entity's model is, as its Animator poses it. The skeleton is as glTF has it;
 * the result is in the scene's left-handed space, where a model's x is mirrored.
 */
INB_API inb_status inb_dcl_locate_node(inb_dcl_runtime *runtime, uint32_t entity, uint32_t node,
                                       inb_dcl_space space, double time, inb_dcl_location *location,
                                       inb_error *error);

#ifdef __cplusplus
}
#endif
#endif
