/*
 * Timelines. A timeline is a parent whose values are a function of its time alone. Beyond what a
 * group has, it has cycles, marks and labels, and rows, which give each child its start value. The
 * rest of the engine reaches this folder only through inb_timeline_hooks.
 */
#ifndef INB_TIMELINE_TIMELINE_H
#define INB_TIMELINE_TIMELINE_H

#include <inbetween/timeline.h>

#include "motion/motion.h"

typedef struct inb_timeline_state {
    /* Of a timeline. */
    int64_t last_start, last_end; /* of the child that was placed last */
    double usual_speed;           /* while reduced motion hurries it; otherwise 0 */
    uint32_t mark_count;          /* at any depth */
    uint8_t phase;
    bool wrapped; /* it has completed a cycle, so its children have replaced all that they will */
    /* Of a mark. */
    bool armed;    /* it is due at once, because play is setting out from it */
    uint64_t name; /* the hash of its label; or 0 */
} inb_timeline_state;

/* A layer's place in its row: see rows.c. */
typedef struct inb_row_entry {
    uint32_t earlier, later;
    uint32_t root;     /* its outermost timeline, stored as slot + 1; 0 if it is in no row */
    inb_stored origin; /* what the target held when the row's first child was placed */
    uint8_t leads;     /* the components in which no earlier child gives a value */
} inb_row_entry;

static inline inb_timeline_state *inb_timeline_at(const inb_world *world, uint32_t first) {
    return &world->timelines.states[first];
}

static inline inb_row_entry *inb_row_at(const inb_world *world, uint32_t slot) {
    return &world->timelines.rows[slot];
}

extern const inb_timeline_hooks inb_hooks_of_timelines;

/* ---- playback.c ---- */

/* Sets a timeline's children from its own clock, and puts it on the agenda. */
void inb_timeline_drive(inb_world *world, uint32_t timeline, inb_cause cause);

/* The same for one child. */
void inb_timeline_drive_child(inb_world *world, uint32_t child, inb_cause cause);

void inb_timeline_schedule(inb_world *world, uint32_t timeline);

/* ---- rows.c ---- */

void inb_row_insert(inb_world *world, uint32_t slot);
void inb_row_remove(inb_world *world, uint32_t slot);

/* Sets the target's base to the value that shows before this child. */
void inb_row_lead(inb_world *world, uint32_t slot);

/* Sets the bases of a timeline's targets, as the timeline comes into play. */
void inb_row_enter(inb_world *world, uint32_t timeline);

/* Takes this layer out of its stack, with the rest of its row. */
void inb_row_leave(inb_world *world, uint32_t slot, bool writes);

#endif
