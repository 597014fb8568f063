/* The entity runtime's state, and how its parts call one another. */
#ifndef INB_DCL_RUNTIME_RUNTIME_H
#define INB_DCL_RUNTIME_RUNTIME_H

#include <inbetween/mix.h>

#include "dcl/wire/wire.h"

typedef struct inb_dcl_list {
    void *items;
    size_t count, capacity;
} inb_dcl_list;

/* The scene's last write to one component. Its bytes are kept to settle ties. */
typedef struct inb_register {
    uint8_t *data; /* NULL if it was deleted, or never written */
    uint32_t length, capacity, timestamp;
    bool written;
} inb_register;

/* A Transform's position, rotation and scale, in that order. */
typedef struct inb_trs {
    float numbers[10];
} inb_trs;

/* A Transform that went to the scene, kept to know it when it comes back. */
typedef struct inb_sent {
    inb_trs trs;
    uint32_t timestamp;
    uint32_t tick;
    uint8_t in_flight; /* as inb_player's */
    bool is_reply;     /* it went in the first flush after that tick */
} inb_sent;

#define INB_SENT_KEPT 128

/* How many ticks late a reply may be, and still be allowed for. */
#define INB_LATE_TICKS 16

typedef enum inb_rebuild { INB_REBUILD_NONE, INB_REBUILD_LIST, INB_REBUILD_ALL } inb_rebuild;

/* What an entity gains with its first Tween. */
typedef struct inb_player {
    inb_tween_def tween;
    inb_pose initial;
    inb_motion motion;
    inb_target targets[INB_CHANNEL_COUNT]; /* for each channel that a tween has had */
    inb_rebuild rebuild;                   /* what is due at the end of the tick */
    size_t cause;                          /* the offset of the message that asked for it */
    bool over; /* it ended ahead of a pause, or with its sequence's deletion */

    /* Each has bit 1 << channel. */
    uint32_t animated;  /* a tween has written it at some time */
    uint32_t in_flight; /* its value is one that a tween was passing through, not the scene's own */
    uint32_t withheld;  /* a new run has rewound it, and the scene is to see `reached` for now */
    inb_trs reached;
    bool untold; /* a tween has written since the last Transform went out */

    /* The scene's last Transform. */
    uint64_t edited_at; /* its tick */
    uint32_t edited;    /* the parts that it changed */
    inb_trs left;       /* the pose just after it */
    bool contested;     /* the scene writes at each tick, and ours reach it too late */
    uint64_t read_at;   /* the last tick in which a Tween began from what the scene saw */

    inb_dcl_state told; /* the scene's TweenState */
    bool announce;      /* a new Tween has yet to be answered */
    uint64_t told_at;   /* the tick in which that went out */
    bool told_in_reply; /* in the first flush after it */
    /* COMPLETED is taken back after a tick while the SDK is expected to send a next step. */
    enum { INB_HANDOVER_NONE, INB_HANDOVER_AWAITED, INB_HANDOVER_MISSED } handover;

    uint64_t sent_count, sent_before_run;
    inb_sent sent[INB_SENT_KEPT]; /* a ring */
} inb_player;

/* One state of an Animator. Its time is `cursor` plus its speed times the time `since`. */
typedef struct inb_animation {
    inb_dcl_settings settings;
    double cursor, since;
    uint32_t name; /* bytes from the first state of the entity */
    bool from_end; /* the cursor counts from the clip's end, which may not be known yet */
    bool shows;    /* it has a part in the pose */
    bool ended;    /* the scene has been told that it stopped by itself */
} inb_animation;

enum {
    INB_QUEUE_REBUILD,
    INB_QUEUE_FLUSH,
    INB_QUEUE_WRITTEN,   /* by a tween, since the last advance */
    INB_QUEUE_CHANGED,   /* in any way, since the host last took the changes */
    INB_QUEUE_DISPLACED, /* the same, and so have all below it */
    INB_QUEUE_ENDING,    /* its Animator has, or will have, something to tell the scene */
    INB_QUEUE_COUNT
};

enum {
    INB_REGISTER_TRANSFORM,
    INB_REGISTER_MATERIAL,
    INB_REGISTER_TWEEN,
    INB_REGISTER_SEQUENCE,
    INB_REGISTER_CONTAINER,
    INB_REGISTER_ANIMATOR,
    INB_REGISTER_COUNT
};

typedef struct inb_entity inb_entity;

typedef struct inb_link {
    inb_entity *next;
    bool queued;
} inb_link;

/* What belongs to an entity's number, and outlasts each of its versions. */
typedef struct inb_ties {
    inb_link links[INB_QUEUE_COUNT];
    inb_entity *above, *first_child, *next_sibling, *previous_sibling;
    uint32_t listed; /* the version that the host last heard of, if `is_listed` */
    bool is_listed;
    bool replaced; /* since then, so that any version's children may have moved */
} inb_ties;

/* One for each entity number, used again by each of its versions. */
struct inb_entity {
    inb_ties ties;
    uint32_t id;
    bool deleted;
    bool awaits_sdk; /* it has a TweenSequence that is left to the SDK */
    union {
        struct {
            inb_register transform, material, tween, sequence, container, animator;
        };
        inb_register registers[INB_REGISTER_COUNT];
    };
    inb_player *player;

    inb_pose pose;
    uint32_t parent;
    inb_trs placed;      /* where the scene last put each channel */
    float texture[2][2]; /* the offset and tiling in its Material */

    inb_dcl_list source;     /* bytes: its model's name, with a terminator */
    inb_dcl_list animations; /* bytes: `animation_count` of inb_animation, then their names */
    uint32_t animation_count, animator_clock;
    double model_since;    /* when its model's first clip began, if it has no Animator */
    bool animator_crossed; /* ours may have overwritten the scene's newer one */

    /* The Transform with the highest timestamp, which the scene holds or soon will. */
    uint8_t shared[INB_DCL_TRANSFORM_BYTES];
    uint32_t transform_clock, state_clock;
    bool shared_is_ours;
    bool shared_is_tied; /* both sides wrote at that timestamp */
};

typedef struct inb_queue {
    inb_entity *first, *last;
    size_t count;
} inb_queue;

#define INB_PAGE_ENTITIES 256

enum {
    INB_DCL_LIST_OWNERS,
    INB_DCL_LIST_CHANGES,
    INB_DCL_LIST_TAKEN,
    INB_DCL_LIST_PROBLEMS,
    INB_DCL_LIST_OUTPUT,
    INB_DCL_LIST_MODELS,
    INB_DCL_LIST_SCRATCH,
    INB_DCL_LIST_COUNT
};

struct inb_dcl_runtime {
    inb_dcl_def def;
    inb_world *world;
    inb_entity **pages[INB_PAGE_ENTITIES]; /* by the two bytes of an entity's number */
    inb_queue queues[INB_QUEUE_COUNT];
    union {
        struct {
            inb_dcl_list owners;   /* an inb_owner for each target of the world */
            inb_dcl_list changes;  /* entity ids, with room for every player */
            inb_dcl_list taken;    /* entity ids, with room for two versions of every number */
            inb_dcl_list problems; /* inb_dcl_problem */
            inb_dcl_list output;   /* bytes */
            inb_dcl_list models;   /* inb_dcl_model_def, in order of source */
            inb_dcl_list scratch;  /* bytes, enough to pose any model */
        };
        inb_dcl_list lists[INB_DCL_LIST_COUNT];
    };
    size_t entity_count, player_count;
    uint64_t ticks;
    int64_t credit; /* bytes of sequences that may still be built in this tick */
    bool replied;   /* there has been a flush since the last tick */
    bool out_of_memory;
    enum { INB_SDK_TRUSTED, INB_SDK_SILENT, INB_SDK_REPORTED } sdk; /* as a player of sequences */
    uint32_t stranded;                                              /* by that silence */
};

typedef struct inb_owner {
    uint32_t entity;
    inb_channel channel;
} inb_owner;

/* entities.c */

/* New room is zeroed. */
bool inb_dcl_list_reserve(const inb_dcl_runtime *runtime, inb_dcl_list *array, size_t count,
                          size_t size);
void inb_entity_enqueue(inb_dcl_runtime *runtime, inb_entity *entity, int queue);

/* Empties the queue and returns its first; inb_entity_leave gives each next one. */
inb_entity *inb_queue_take(inb_dcl_runtime *runtime, int queue);
inb_entity *inb_entity_leave(inb_entity *entity, int queue);

/* The entity with this number, at any version; NULL if there has been none. */
inb_entity *inb_entity_find(const inb_dcl_runtime *runtime, uint32_t id);

/* The entity with this very id; NULL if it does not exist. */
inb_entity *inb_entity_living(const inb_dcl_runtime *runtime, uint32_t id);
bool inb_entity_exists(const inb_entity *entity);

/* As inb_entity_find, but it makes one of version 0 if need be. NULL if memory ran out. */
inb_entity *inb_entity_provide(inb_dcl_runtime *runtime, uint32_t id);

/* The entity with this id, in place of any older version. NULL if memory ran out. */
inb_entity *inb_entity_claim(inb_dcl_runtime *runtime, uint32_t id);
void inb_entity_clear(inb_dcl_runtime *runtime, inb_entity *entity, uint32_t id);

/* Makes it one that was never written. Its ties stay, and nothing is freed. */
void inb_entity_reset(inb_entity *entity, uint32_t id);
void inb_entities_free(inb_dcl_runtime *runtime);

/* family.c */

/* The parent's number must have been provided. */
void inb_family_adopt(inb_dcl_runtime *runtime, inb_entity *entity, uint32_t parent);

/* Sets one channel of the entity's pose, and notes the change. */
void inb_entity_set(inb_dcl_runtime *runtime, inb_entity *entity, inb_channel channel,
                    const float value[4]);

/* runtime.c */

/* Makes a query's time exact. False if it is in the past, or out of range. */
bool inb_runtime_when(const inb_dcl_runtime *runtime, double *time);

/* flush.c */

/* Writes a message one above `*clock`, for which there is room. Returns where its data lies. */
uint8_t *inb_runtime_send(inb_dcl_runtime *runtime, inb_dcl_message message, uint32_t *clock);

/* receive.c */

void inb_runtime_report(inb_dcl_runtime *runtime, uint32_t entity, uint32_t component,
                        const inb_fault *fault);

/* playback.c */

void inb_playback_request(inb_dcl_runtime *runtime, inb_entity *entity, inb_rebuild rebuild,
                          size_t cause);

/* Builds the motions that the tick's `received` bytes asked for. */
void inb_playback_settle(inb_dcl_runtime *runtime, size_t received);
void inb_playback_pause(inb_dcl_runtime *runtime, inb_entity *entity, bool paused);
void inb_playback_stop(inb_dcl_runtime *runtime, inb_entity *entity);
inb_dcl_state inb_playback_state(const inb_dcl_runtime *runtime, const inb_entity *entity);

/* Whether the player has a run that is not over, with that channel. */
bool inb_playback_drives(const inb_dcl_runtime *runtime, const inb_entity *entity,
                         inb_channel channel);

/* The entity's pose at a time from inb_runtime_when. */
inb_pose inb_playback_foresee(const inb_dcl_runtime *runtime, const inb_entity *entity,
                              double time);

/* targets.c */

/* Aims each channel of the clip at the entity's target for it. False if memory ran out. */
bool inb_targets_aim(inb_dcl_runtime *runtime, inb_entity *entity, inb_motion_def *def);
void inb_targets_remove(inb_dcl_runtime *runtime, inb_entity *entity);

/* Tells the channel's target, if it has one, where the scene has put it. */
inb_status inb_targets_tell(inb_dcl_runtime *runtime, const inb_entity *entity, inb_channel channel,
                            const float value[4]);

/* Takes what the world has written into the entities' poses. */
void inb_targets_collect(inb_dcl_runtime *runtime, bool time_passed);

/* The entity that a motion plays on. */
inb_entity *inb_targets_entity(const inb_dcl_runtime *runtime, inb_motion motion);

/* A fast tween can run past what a Transform, or the next tween's start, may hold. */
void inb_confine(const float value[4], float confined[4]);

/* placement.c */

/* Each comes ahead of the change to the register, and is false if memory ran out. */

/* A null `pose` is a deletion. */
bool inb_place_transform(inb_dcl_runtime *runtime, inb_entity *entity, const inb_pose *pose,
                         uint32_t parent, uint32_t timestamp);
bool inb_place_texture(inb_dcl_runtime *runtime, inb_entity *entity, const inb_pose *pose);

/* echoes.c */

inb_trs inb_trs_of(const inb_pose *pose);

/* Sets those of the pose's channels that have bit 1 << channel. */
void inb_trs_apply(const inb_trs *trs, uint32_t channels, inb_pose *pose);

/* Notes that a pose went to the scene. */
void inb_echo_remember(const inb_dcl_runtime *runtime, inb_entity *entity, const inb_pose *pose);

/*
 * Turns the pose in a scene's Transform into the one that it means now, and returns bit
 * 1 << channel for each channel that it moves. The entity has a player.
 */
uint32_t inb_echo_interpret(const inb_dcl_runtime *runtime, inb_entity *entity, inb_pose *pose,
                            bool reparents, uint32_t timestamp);

/* Where the player's new Tween starts from what the scene saw, makes that the present value. */
void inb_echo_catch_up(const inb_dcl_runtime *runtime, inb_entity *entity);

/* animator.c */

/* Each comes ahead of the change to the register, and is false if memory ran out. */

/* A null `data` is a deletion. */
bool inb_animator_apply(inb_dcl_runtime *runtime, inb_entity *entity, const inb_pb_reader *data,
                        uint32_t timestamp);
bool inb_animator_set_source(inb_dcl_runtime *runtime, inb_entity *entity,
                             const inb_pb_reader *data);

/* The entity's animation number `index`; false past the last. `model` is its own, or NULL. */
bool inb_animator_describe(const inb_dcl_model_def *model, const inb_entity *entity, uint32_t index,
                           double time, inb_dcl_animation *animation);

/* Tells the scene of the states that have run to their end. */
void inb_animator_flush(inb_dcl_runtime *runtime, inb_entity *entity);

/* models.c */

/* NULL if the host has not given it. */
const inb_dcl_model_def *inb_model_of(const inb_dcl_runtime *runtime, const inb_entity *entity);
const inb_dcl_clip *inb_model_clip(const inb_dcl_model_def *model, const char *name);

/* The pose of a model that has a skeleton. It lies in scratch; NULL if its tracks are foreign. */
const inb_transform *inb_model_pose(inb_dcl_runtime *runtime, const inb_dcl_model_def *model,
                                    const inb_entity *entity, double time);

#endif
