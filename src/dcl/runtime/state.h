/*
 * The state of the Decentraland runtime. Read this folder in the following order, in which each
 * file uses only earlier ones:
 *
 *     trs, player, state                  the data
 *     history                             an entity's earlier states
 *     entities, hierarchy                 the entity table, its queues, and parents
 *     targets, playback                   an entity's motion in the world
 *     snapshots                           an entity at any time
 *     echoes, scene_writes, rebuild       what a scene's Transforms and Tweens do
 *     models, animator                    models and their Animators
 *     receive, runtime, flush             one tick: messages in, a step, messages out
 *     locate, join_tweens, join, copy     queries, a new client's messages, and rollback
 */
#ifndef INB_DCL_RUNTIME_STATE_H
#define INB_DCL_RUNTIME_STATE_H

#include "dcl/runtime/player.h"
#include "dcl/wire/wire.h"

/* A growable array. */
typedef struct inb_dcl_buffer {
    void *items;
    size_t count, capacity;
} inb_dcl_buffer;

/* A last-write-wins register: the scene's latest write to one component. Its bytes break ties. */
typedef struct inb_register {
    uint8_t *data; /* NULL if the component was deleted, or never written */
    uint32_t length, capacity, timestamp;
    bool written;
} inb_register;

enum { INB_REGISTER_COUNT = 6 };

/* The component in each of an entity's `registers`. */
static const uint16_t inb_register_components[INB_REGISTER_COUNT] = {
    INB_DCL_TRANSFORM,      INB_DCL_MATERIAL,       INB_DCL_TWEEN,
    INB_DCL_TWEEN_SEQUENCE, INB_DCL_GLTF_CONTAINER, INB_DCL_ANIMATOR};

typedef enum inb_queue_id {
    INB_QUEUE_REBUILD,    /* the entity's motion must be rebuilt */
    INB_QUEUE_FLUSH,      /* a Transform or a TweenState may need to be sent */
    INB_QUEUE_WRITTEN,    /* a tween has written to it since the last advance */
    INB_QUEUE_CHANGED,    /* it has changed since inb_dcl_take_changes */
    INB_QUEUE_MOVED,      /* it has moved since then, and so have its descendants */
    INB_QUEUE_ANIMATOR,   /* its Animator may need to be sent, now or when a state ends */
    INB_QUEUE_REPARENTED, /* its parent has changed in this tick */
    INB_QUEUE_HISTORY,    /* its history needs a new snapshot, or has some that will expire */
    INB_QUEUE_OVERRIDDEN, /* the scene may have written over its motion's values */
    INB_QUEUE_COUNT
} inb_queue_id;

/* An entity's snapshots, oldest first. `first` and `last` are offsets in the bytes. */
typedef struct inb_history {
    inb_dcl_buffer bytes;
    size_t first, last;
    bool outdated; /* the entity has changed since its last snapshot */
} inb_history;

typedef struct inb_entity inb_entity;

typedef struct inb_queue {
    inb_entity *first, *last;
    size_t count;
} inb_queue;

typedef struct inb_queue_link {
    inb_entity *next;
    bool queued;
} inb_queue_link;

/* The part of an entity that belongs to its number, and is kept when its version changes. */
typedef struct inb_entity_node {
    inb_queue_link links[INB_QUEUE_COUNT];
    inb_entity *parent, *first_child, *next_sibling, *previous_sibling;
    inb_history history;
    uint64_t search;      /* the last search for a cycle of parents that came through it */
    uint32_t reported_id; /* the id that inb_dcl_take_changes last gave, if `was_reported` */
    bool was_reported;
    bool replaced; /* a version has been deleted since then, so any child may have moved */
} inb_entity_node;

/* An id is a 16-bit number and a 16-bit version. All versions of a number reuse one struct. */
struct inb_entity {
    inb_entity_node node;
    uint32_t id;
    bool deleted;
    bool placed_by_host, placement_unsent; /* by inb_dcl_place */
    bool awaits_sdk;                       /* it has a TweenSequence that the SDK plays */
    union {
        struct {
            inb_register transform, material, tween, sequence, container, animator;
        };
        inb_register registers[INB_REGISTER_COUNT];
    };
    inb_player *player; /* NULL until its first Tween */

    inb_pose pose;
    uint32_t parent;
    float texture[2][2]; /* the offset and tiling in its Material */

    inb_dcl_buffer source;     /* bytes: its model's name, with a terminator */
    inb_dcl_buffer animations; /* bytes: `animation_count` of inb_animation, then their names */
    uint32_t animation_count;
    double model_since;     /* when its model's first clip began, if it has no Animator */
    bool animator_conflict; /* the Animator that we sent may have overwritten a newer one */

    /* The highest timestamp that either side has used for each component that we send. */
    uint32_t transform_timestamp, state_timestamp, animator_timestamp;

    /* The Transform with the highest timestamp, which the scene holds or soon will. */
    uint8_t latest[INB_DCL_TRANSFORM_BYTES];
    bool latest_is_ours;
    bool latest_is_tied; /* both sides wrote with that timestamp */
};

/* The entity and channel that a target of the world stands for. */
typedef struct inb_owner {
    uint32_t entity;
    inb_channel channel;
} inb_owner;

/* Mistakes in how a host is set up. Each is reported once, at the end of a tick. */
typedef enum inb_host_warning_id {
    INB_HOST_NO_NEXT_STEP,
    INB_HOST_LATE_REPLIES,
    INB_HOST_WARNING_COUNT
} inb_host_warning_id;

typedef struct inb_host_warning {
    uint32_t entity;
    bool raised, reported;
} inb_host_warning;

#define INB_PAGE_ENTITIES 256

enum {
    INB_BUFFER_OWNERS,
    INB_BUFFER_CHANGES,
    INB_BUFFER_TAKEN,
    INB_BUFFER_PROBLEMS,
    INB_BUFFER_OUTPUT,
    INB_BUFFER_MODELS,
    INB_BUFFER_SCRATCH,
    INB_BUFFER_COUNT
};

struct inb_dcl_runtime {
    inb_dcl_def def;
    inb_world *world;
    inb_entity **pages[INB_PAGE_ENTITIES]; /* indexed by the two bytes of an entity's number */
    inb_queue queues[INB_QUEUE_COUNT];
    union {
        struct {
            inb_dcl_buffer owners;   /* an inb_owner for each target of the world */
            inb_dcl_buffer changes;  /* ids for inb_dcl_changes: room for every player */
            inb_dcl_buffer taken;    /* ids for inb_dcl_take_changes: room for two of each number */
            inb_dcl_buffer problems; /* inb_dcl_problem */
            inb_dcl_buffer output;   /* the bytes of the last flush */
            inb_dcl_buffer models;   /* inb_dcl_model_def, sorted by source */
            inb_dcl_buffer scratch;  /* bytes, enough to pose any model */
        };
        inb_dcl_buffer buffers[INB_BUFFER_COUNT];
    };
    size_t entity_count, player_count;
    uint64_t ticks, cycle_searches;
    int64_t budget; /* the bytes of sequences that may still be built in this tick */
    bool replied;   /* there has been a flush since the last tick */
    bool out_of_memory;
    inb_host_warning warnings[INB_HOST_WARNING_COUNT];
};

/* The message that gives a register's contents to someone else. */
static inline inb_dcl_message inb_register_message(const inb_entity *entity, uint32_t component,
                                                   const inb_register *held) {
    const uint32_t operation = held->data ? INB_DCL_PUT : INB_DCL_DELETE_COMPONENT;
    return (inb_dcl_message){operation,       entity->id, component,
                             held->timestamp, held->data, held->length};
}

/* Makes room for `count` items of `size` bytes, zeroing new room. False if memory ran out. */
bool inb_dcl_buffer_reserve(const inb_dcl_runtime *runtime, inb_dcl_buffer *buffer, size_t count,
                            size_t size);

/* Adds to the list that inb_dcl_problems gives. */
void inb_runtime_report(inb_dcl_runtime *runtime, uint32_t entity, uint32_t component,
                        const inb_fault *fault);

void inb_runtime_warn(inb_dcl_runtime *runtime, inb_host_warning_id id, uint32_t entity);
void inb_runtime_report_warnings(inb_dcl_runtime *runtime);

/*
 * Increments `*timestamp`, and appends the message with it to the output, which must have room.
 * Returns the message's data in the output.
 */
uint8_t *inb_runtime_send(inb_dcl_runtime *runtime, inb_dcl_message message, uint32_t *timestamp);

/* A host that adds its frames up in doubles may be this many ms behind the clock. */
#define INB_QUERY_ROUNDING 1e-3

/* Resolves a query's time to a whole nanosecond. False if it is before the history, or out of
 * range. */
bool inb_runtime_query_time(const inb_dcl_runtime *runtime, double *time);

#endif
