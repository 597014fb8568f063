/*
 * The world struct. It is made of sub-structs, and only the folder that owns a sub-struct changes
 * it. Everything is in flat arrays and refers to the rest by index, so that a world can be copied.
 *
 *   slots      which slots are in use, and each one's record            src/world
 *   time       the world's own clock                                    src/clock
 *   clocks     each motion's speed, weight, fade and parent             src/clock
 *   observers  the rigs that follow clocks through a step               src/clock
 *   agenda     the next moment of each motion                           src/clock
 *   events     what happened in the last step                           src/clock
 *   values     each slot's value, and the lanes that compute it         src/value
 *   targets    the host's values, and the layers on them                src/value
 *   drivers    the targets that are some motion's speed                 src/motion
 *   timelines  the hooks through which the step reaches timelines       src/timeline
 *
 * A column is an array with an item for each slot. Most columns are opened at their first use, so
 * a world pays only for the features that it uses.
 */
#ifndef INB_WORLD_WORLD_H
#define INB_WORLD_WORLD_H

#include <inbetween/clock.h>

#include "base/copier.h"
#include "clip/cycles.h"

/* No slot, lane or target. */
#define INB_NONE UINT32_MAX

/* Capacities are multiples of this, so that slots and lanes can be scanned in whole words. */
#define INB_SCAN 64

#define INB_MAX_COLUMNS 32

/*
 * A motion has one slot for each channel of its clip, or a single slot if it has no clip. Each
 * slot has its own copy of the motion's clock, because a step visits slots one by one. Functions
 * name a motion by its first slot, in a parameter called `first`.
 */
typedef struct inb_record {
    inb_clip *clip; /* NULL in a free slot, and in a motion that is only a clock */
    int64_t offset; /* while it ticks, its time minus the scaled world time; otherwise its time */
    uint32_t generation;
    uint32_t lane;     /* or INB_NONE. In a free slot: the next free slot */
    unsigned key : 24; /* the key that the lane's segment starts from */
    unsigned first : 1, has_target : 1, step_events : 1;
    unsigned scaled : 1;   /* it has an entry in the column of speeds; otherwise its speed is 1 */
    unsigned held : 1;     /* reduced motion keeps it still */
    unsigned anchored : 1; /* inb_clock.reported_until is valid */
    unsigned counted : 1;  /* it is counted in inb_clock_table.ticking_count */
    unsigned is_child : 1; /* its budget of events is that of a child */
    unsigned pool : 16, channel : 3, state : 2;
    unsigned paused : 1;
    unsigned begun : 1;         /* it has had a run */
    unsigned touched : 1;       /* this run has given a value */
    unsigned flipped : 1;       /* this run of an alternating clip goes the other way */
    unsigned keys_reversed : 1; /* the lane's segment has `from` and `to` swapped */
    unsigned resumes : 1;       /* this run starts from the slot's resume point */
    unsigned reversed : 1;      /* inb_motion_reverse has negated its speed */
} inb_record;

typedef struct inb_column {
    uint16_t offset; /* of the column's pointer in inb_world */
    uint16_t item_bits;
} inb_column;

typedef struct inb_slot_table {
    inb_record *records;
    uint32_t *siblings; /* what to add to a slot to get its motion's next slot, in a ring */
    uint32_t count, capacity;
    uint32_t first_free, free_count;
    uint32_t motion_count;
    uint32_t column_count;
    inb_column columns[INB_MAX_COLUMNS];
} inb_slot_table;

/* All in nanoseconds. */
typedef struct inb_world_clock {
    int64_t now;      /* within a step, the moment that the step has reached */
    int64_t previous; /* when the last step began */
    int64_t until;    /* when the last step ends */
    double carry;     /* the fraction of a nanosecond that earlier steps left over */
    bool stepping;    /* the values of moving lanes are not yet those of `now` */
    bool reduced;     /* see inb_world_set_reduced_motion */
} inb_world_clock;

typedef struct inb_clock_table {
    double *speeds;
    struct inb_clock *details;
    inb_timing *timings; /* of the motions that have no clip */
    struct inb_fade *fades;
    struct inb_steering *steerings;
    struct inb_placement *placements;
    uint64_t command_count;  /* gives each begin and each placement its order */
    uint32_t ticking_count;  /* of the motions that have no clip, and so no lane */
    uint32_t weight_changes; /* counts the commands that set a weight or its driver */
    /* Head of the list of replaced motions, stored as slot + 2. 0 is empty, and 1 ends the list. */
    uint32_t last_replaced;
} inb_clock_table;

/* These lead to structs outside the world, so a copy of the world takes none of them. */
typedef struct inb_observer_table {
    struct inb_observer *first;       /* a list of the observers that are shown steps */
    struct inb_observer *changed;     /* a list of the observers that have changes to settle */
    struct inb_clock_watch **watches; /* a column of lists */
    int64_t soonest_due;
} inb_observer_table;

typedef struct inb_agenda {
    struct inb_moment *moments; /* a binary heap, with the soonest first */
    uint32_t count;
} inb_agenda;

typedef struct inb_event_list {
    inb_event *items;
    double *times;
    uint32_t *counts;
    uint32_t count, capacity;
    uint32_t reserved; /* the most events that one ordinary step can bring */
} inb_event_list;

typedef struct inb_value_table {
    const struct inb_kernel_set *kernels;
    /* Four floats for each slot. */
    float *current;
    float *converted;     /* the value in the form that scene graphs hold */
    float *initials;      /* what the run started from */
    float *resume_points; /* where an alternating run was stopped */
    struct inb_tween_origin **origins;
    uint32_t *changes;
    uint64_t *dirty; /* a bit for each slot that a command has written since the last step */
    struct inb_lane_pool *pools;
    uint32_t pool_count, change_count;
    bool any_dirty;
} inb_value_table;

typedef struct inb_target_table {
    /* Columns. */
    struct inb_layer *layers;
    struct inb_kept_mix *kept_mixes; /* opened once a target has many layers */
    uint32_t *outputs;   /* the target and components that the slot's value is written to, or 0 */
    bool **change_flags; /* the flag to set when the slot changes, if it is read in place */
    /* Arrays with room for every target. */
    struct inb_stack *stacks;
    uint32_t *pending; /* the targets with something to publish, or with stale outputs */
    uint32_t *mixing;  /* the targets whose value is not simply one layer's */
    inb_watch *watches;
    /* A layer in the same list that lies near a timeline's layer; or INB_NONE. May be NULL. */
    uint32_t (*find_neighbour)(const inb_world *world, uint32_t slot);
    uint64_t version; /* grows whenever a kept mix may have become wrong */
    uint32_t count, capacity;
    uint32_t first_free; /* stored as index + 1; 0 is none */
    uint32_t pending_count, mixing_count, watch_count;
    uint32_t output_count; /* the slots that have an output */
    uint32_t listed;       /* the step's changes, and after them those of inb_slot_publish */
    uint32_t published;    /* how many of the listed changes the host has had */
    bool locations_unseen; /* there has been a step since inb_locations_update */
    bool mixes_unseen;     /* the mixing targets may have changed since they were last published */
    bool restoring;        /* layers are returning to where they were saved, and replace nothing */
    bool speeds_stale;     /* a target that drives a speed has changed */
} inb_target_table;

typedef struct inb_driver_table {
    struct inb_speed_driver *items;
    uint32_t count, capacity;
    int64_t next_tick; /* of the grid; meaningless while there are no drivers */
    uint32_t ticks_in_step;
} inb_driver_table;

typedef struct inb_timeline_table {
    const struct inb_timeline_hooks *hooks; /* NULL until the first timeline is added */
    struct inb_timeline_state *states;      /* a column, for timelines and marks */
    struct inb_row_entry *rows;             /* a column, for the layers of timelines' children */
    struct inb_kept_segment *segments;      /* a column, opened by seeking a paused timeline */
    double single_cycle_events;             /* spent in this step: see timeline/long_steps.c */
    bool has_stale_rows;                    /* some timeline may have: see timeline/rows.c */
    bool hurry_due; /* motion is reduced, and a timeline may have to be played to its end */
} inb_timeline_table;

struct inb_world {
    const inb_allocator *allocator;
    inb_slot_table slots;
    inb_world_clock time;
    inb_clock_table clocks;
    inb_observer_table observers;
    inb_agenda agenda;
    inb_event_list events;
    inb_value_table values;
    inb_target_table targets;
    inb_driver_table drivers;
    inb_timeline_table timelines;
    uint64_t visits; /* see inb_count_visit */
};

/* A build for tests counts each look at a layer or a child, so that tests can measure growth. */
static inline void inb_count_visit(const inb_world *world) {
#ifdef INB_COUNT_VISITS
    ((inb_world *)world)->visits++;
#else
    (void)world;
#endif
}

/* The next capacity of an array: generous while it is small, then tight. */
uint32_t inb_grown(uint32_t capacity, uint32_t needed);

/* Reallocates the array that `array` points to. False, with the array kept, if that fails. */
bool inb_resize(const inb_world *world, void *array, uint32_t count, size_t item_size);

/* Makes the column of zeros that `column`, a field of the world, points to, unless it exists. */
bool inb_column_open(inb_world *world, void *column, size_t item_bits);
#define INB_OPEN_COLUMN(world, column)                                                             \
    ((world)->column || inb_column_open(world, &(world)->column, 8 * sizeof *(world)->column))

void inb_columns_free(inb_world *world);

/* Gives `to` every column of `from`, with room for its slots. The contents of `to` stay. */
void inb_columns_fit(inb_copier *copier, inb_world *to, const inb_world *from);

/* Copies the contents of every column but `skipped`, a field of `to`. */
void inb_columns_copy(inb_world *to, const inb_world *from, const void *skipped);

/* Points the column fields of `world` at the arrays that those of `owner` point to. */
void inb_columns_adopt(inb_world *world, const inb_world *owner);

/* Copies `count` items of one field's array, which has room for `has` and needs room for `needs`.
 */
#define INB_COPY_LIST(copier, to, from, field, has, needs, count)                                  \
    inb_copier_fill(copier, &(to)->field, (has) * sizeof *(to)->field,                             \
                    (needs) * sizeof *(to)->field, (from)->field, (count) * sizeof *(to)->field)

/* Makes room for `count` more slots. */
bool inb_slots_reserve(inb_world *world, uint32_t count);
uint32_t inb_slot_take(inb_world *world);
void inb_slot_free(inb_world *world, uint32_t slot);

/* The record of a motion's first slot; NULL if the handle is stale. */
inb_record *inb_record_of(const inb_world *world, inb_motion motion);

static inline inb_motion inb_handle_of(const inb_world *world, uint32_t first) {
    return (inb_motion){first, world->slots.records[first].generation};
}

/* The motion's next slot; after the last comes the first. */
static inline uint32_t inb_sibling(const inb_world *world, uint32_t slot) {
    return world->slots.siblings ? slot + world->slots.siblings[slot] : slot;
}

static inline uint32_t inb_next_slot(const inb_world *world, uint32_t slot, uint32_t first) {
    slot = inb_sibling(world, slot);
    return slot == first ? INB_NONE : slot;
}

/* Visits each slot of a motion. */
#define INB_EACH_SLOT(slot, world, first)                                                          \
    for (uint32_t slot = (first); (slot) != INB_NONE; (slot) = inb_next_slot(world, slot, first))

/* A slot's floats in a column that has four for each. */
static inline float *inb_four(float *column, uint32_t slot) { return column + 4 * (size_t)slot; }

static inline uint32_t inb_whole_scans(uint32_t count) {
    return (count + INB_SCAN - 1) / INB_SCAN * INB_SCAN;
}

#endif
