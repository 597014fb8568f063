/*
 * What a world holds, and what its parts ask of one another. Everything is a flat array, and
 * refers to the rest by index.
 *
 *   by slot         records   values   initials ...      layers   routes   nodes
 *                   +------+  +------+                   +------+
 *   a motion ---->  | clip |  | xyzw |<--+               |target|--> stacks, by target
 *   its sibling     | clock|  |      |   | kernels       | above|
 *                   | lane |-+|      |   | scatter       | below|
 *                   +------+ |+------+   |               +------+
 *   by group                 v           |
 *   lanes           [ moving ........ | waiting ]   due[], slots[], blocks of 8 lanes
 *
 * The columns from `converted` on are made when first needed. A pointer that is added here must
 * also be kept apart in copy.c.
 */
#ifndef INB_WORLD_WORLD_H
#define INB_WORLD_WORLD_H

#include <inbetween/world.h>

#include "world/group.h"

/* One channel of a motion. Each has its own copy of the clock, and the first speaks for all. */
typedef struct inb_record {
    inb_clip *clip; /* NULL in a free slot */
    int64_t offset; /* its time minus its scaled clock; while it does not tick, its time */
    uint32_t generation;
    uint32_t lane; /* or INB_NO_LANE; in a free slot, the next free one */
    uint32_t key;  /* of the segment in its lane */
    unsigned group : 16, channel : 3, state : 2;
    unsigned first : 1, paused : 1, begun : 1, touched : 1, flipped : 1, step_events : 1;
    unsigned reversed : 1; /* of the segment in its lane */
    unsigned aimed : 1;    /* it has a target, which is published in its place */
    unsigned anchored : 1; /* `anchors` holds the clock up to which its events have been given */
    unsigned resumes : 1;  /* the run sets out from its entry in `firsts` */
    unsigned turned : 1;   /* its speed's sign is the work of inb_motion_reverse */
} inb_record;

/* When a motion next needs the layers above this one. The lesser rank goes first at one instant. */
typedef struct inb_moment {
    int64_t clock;
    uint64_t rank;
    uint32_t slot;
} inb_moment;

/* Arrays with an item for each slot. */
enum inb_column {
    INB_COLUMN_RECORDS,
    INB_COLUMN_VALUES,
    INB_COLUMN_CHANGES,
    INB_COLUMN_DIRTY,
    INB_COLUMN_CONVERTED,
    INB_COLUMN_INITIALS,
    INB_COLUMN_SPEEDS,
    INB_COLUMN_SIBLINGS,
    INB_COLUMN_SEEDS,
    INB_COLUMN_FIRSTS,
    INB_COLUMN_ANCHORS,
    INB_COLUMN_AGENDA,
    INB_COLUMN_AGENDA_PLACES,
    INB_COLUMN_ROUTES,
    INB_COLUMN_REPLACED,
    INB_COLUMN_LAYERS,
    INB_COLUMN_NODES,
    INB_COLUMN_COUNT
};

/* The arrays of src/mix with an item for each target. */
typedef struct inb_target_table {
    struct inb_stack *stacks;
    uint32_t *pending; /* the targets that have something to publish, or stale routes */
    uint32_t *mixing;  /* those whose value is no one layer's */
    struct inb_watch *watches;
    uint32_t count, capacity, free;
    uint32_t pending_count, mixing_count, watch_count;
    uint32_t routed; /* the slots that have a route */
} inb_target_table;

typedef enum inb_sight { INB_SIGHT_START, INB_SIGHT_DUE, INB_SIGHT_END } inb_sight;

/*
 * It sees the start and the end of each step, and the world as it is at `due`. Then it must move
 * `due` on; no moment comes until after `until`. It may only read the world.
 */
typedef struct inb_observer {
    struct inb_observer *next, **link; /* `link` is NULL while it is not observing */
    int64_t due;
    void (*see)(struct inb_observer *observer, inb_sight sight, int64_t until);
} inb_observer;

struct inb_world {
    const inb_allocator *allocator;
    const struct inb_kernel_set *kernels;
    int64_t now;      /* within a step, the moment that it has come to */
    int64_t previous; /* when the last step began */
    int64_t until;    /* when it ends */
    double carry;     /* the part of a nanosecond that steps have left over */

    union {
        struct {
            inb_record *records;
            float *values;
            uint32_t *changes;
            uint64_t *dirty; /* a bit for each slot written since the last step */
            float *converted;
            float *initials;
            double *speeds;
            uint32_t *siblings; /* what to add to a slot to get its motion's next, in a ring */
            inb_seed **seeds;
            float *firsts;
            int64_t *anchors;
            inb_moment *agenda;      /* a heap, the soonest first */
            uint32_t *agenda_places; /* from 1; 0 for none */
            uint32_t *routes;        /* the target and components that a slot's value shows on */
            uint32_t *replaced;      /* a list through the motions that the host must hear of */
            struct inb_layer *layers;
            struct inb_node *nodes;
        };
        void *columns[INB_COLUMN_COUNT];
    };
    uint16_t item_bits[INB_COLUMN_COUNT]; /* 0 for a column that is not in use */
    uint32_t slot_count, slot_capacity, free_slot, free_count;
    uint32_t motion_count, change_count, agenda_count;
    bool any_dirty;
    bool stepping; /* the values of moving lanes are not those of `now` */

    inb_observer *observers; /* a list of what lies beside this very world, so no copy takes it */
    inb_target_table targets;
    uint32_t unread_source; /* where copied targets note their sources, until instances read them */
    uint32_t published;     /* of the changes */
    uint32_t last_replaced; /* 2 more than its slot; 1 or 0 for none */
    bool mixes_unseen;      /* the targets that mix have yet to be looked at */
    uint64_t commands_given; /* orders the layers */

    inb_group *groups;
    uint32_t group_count;

    inb_event *events;
    double *event_times;
    uint32_t event_count, event_capacity;
    uint32_t events_reserved; /* the most that one step can bring */
};

/* slots.c */

/* The next capacity: generous while small, then tight, as memory is counted by the slot. */
uint32_t inb_grown(uint32_t capacity, uint32_t needed);
/* Room for `count` more slots. */
bool inb_slots_reserve(inb_world *world, uint32_t count);
/* Makes a column of zeros, unless it is there. */
bool inb_column_open(inb_world *world, enum inb_column column, size_t item_size);
uint32_t inb_slot_take(inb_world *world);
void inb_slot_forget_seed(inb_world *world, uint32_t slot);
void inb_slot_free(inb_world *world, uint32_t slot);
void inb_slot_mark(inb_world *world, uint32_t slot);

/* The record of a motion's first slot; NULL if the handle is stale. */
inb_record *inb_record_of(const inb_world *world, inb_motion motion);

/* The motion's next slot; after the last comes the first. */
static inline uint32_t inb_sibling(const inb_world *world, uint32_t slot) {
    return world->siblings ? slot + world->siblings[slot] : slot;
}

static inline uint32_t inb_next_slot(const inb_world *world, uint32_t slot, uint32_t first) {
    slot = inb_sibling(world, slot);
    return slot == first ? INB_NO_SLOT : slot;
}

/* Visits each slot of the motion whose first slot is `first`. */
#define INB_EACH_SLOT(slot, world, first)                                                          \
    for (uint32_t slot = (first); (slot) != INB_NO_SLOT; (slot) = inb_next_slot(world, slot, first))

static inline inb_motion inb_handle_of(const inb_world *world, uint32_t first) {
    return (inb_motion){first, world->records[first].generation};
}

static inline float *inb_four(float *column, uint32_t slot) { return column + 4 * (size_t)slot; }

static inline inb_group *inb_group_of(const inb_world *world, uint32_t slot) {
    return &world->groups[world->records[slot].group];
}

/* grouping.c */

/* The group of this kind, with room for `count` more slots; -1 if memory runs out. */
int32_t inb_group_reserve(inb_world *world, const inb_group_kind *kind, uint32_t count);
void inb_group_destroy(const inb_world *world, inb_group *group);
/* Gives the slot a lane among the moving or the waiting, unless it has one there. */
uint32_t inb_lane_take(inb_world *world, uint32_t slot, bool moving);
void inb_lane_release(inb_world *world, uint32_t slot);

/* playback.c */

/* The slot as the plain evaluator sees it. `path` is room for its first sibling. */
inb_channel_run inb_channel_run_of(const inb_world *world, uint32_t slot, inb_channel_run *path);
/* Stores a value and its second form. */
void inb_slot_store(inb_world *world, uint32_t slot, const float value[4]);
/* Sets the slot's lane and value for its time. Returns whether the host must write the value. */
bool inb_slot_refresh(inb_world *world, uint32_t slot, bool kernels_follow);
/* Takes a slot to the present, with the events on the way; returns the same. */
bool inb_slot_wake(inb_world *world, uint32_t slot, bool kernels_follow);
/* Its value at any time of its own. */
void inb_slot_sample(const inb_world *world, uint32_t slot, int64_t time, float value[4]);
/* Whether a run that is at `time` has come to its end. */
bool inb_run_is_over(const inb_clip *clip, int64_t time, double speed);
/* Loads the piece that holds `progress` into a lane whose easing spans the cycle. */
void inb_lane_load_piece(const inb_world *world, const inb_group *group, uint32_t lane,
                         float progress);

/* crossing.c */

/*
 * Moves each of `count` due lanes on to its next key, where that is simple. Overwrites `lanes`
 * with the slots of the rest, and returns how many they are.
 */
uint32_t inb_cross_keys(inb_world *world, const inb_group *group, uint32_t *lanes, uint32_t count);

/* observers.c */

void inb_observer_set(inb_world *world, inb_observer *observer, bool observes);
/* Shows them a step's start or end, or all that is due by `until`. Returns when one is next due. */
int64_t inb_observers_show(inb_world *world, inb_sight sight, int64_t until);

/* events.c */

uint32_t inb_event_budget(const inb_record *record);
bool inb_events_reserve(inb_world *world, uint32_t budget);
void inb_event_emit(inb_world *world, uint32_t slot, inb_event_kind kind, uint32_t index,
                    int64_t clock);
/* The events of a slot that went from `from` at the clock's `since` to `to` now. */
void inb_events_emit(inb_world *world, uint32_t slot, int64_t since, int64_t from, int64_t to,
                     bool ended);

/* motion.c */

/* Takes an idle motion's slots, with an inb_conversion for each channel. Gives the first. */
inb_status inb_motion_allocate(inb_world *world, const inb_motion_def *def,
                               const uint8_t *conversions, uint32_t *first);
void inb_motion_free(inb_world *world, uint32_t first);

/* lanes.c */

/* The second half of a step: wakes the lanes that are due, runs the kernels and lists changes. */
void inb_lanes_run(inb_world *world, bool new_epoch);

/* agenda.c */

/* Sets the motion's one moment; INB_NEVER takes it away. */
void inb_agenda_set(inb_world *world, uint32_t slot, int64_t clock, uint64_t rank);

#endif
