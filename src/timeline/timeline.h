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
    int64_t fold_end;             /* its own time at the end of the period that stands for many */
    uint8_t phase;
    bool skipping; /* a long step is passing over its cycles, and its children are held still */
    bool wrapped;  /* it has completed a cycle, so its children have replaced all that they will */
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

static inline bool inb_is_mark(const inb_world *world, uint32_t first) {
    return inb_kind_of(world, first) == INB_CLOCK_MARK;
}

/* Whether the timeline repeats, and its children were last set within a cycle or a gap. */
static inline bool inb_timeline_is_looping(const inb_world *world, uint32_t timeline) {
    const inb_phase phase = inb_timeline_at(world, timeline)->phase;
    return world->clocks.timings[timeline].repeat != 0 &&
           inb_placement_at(world, timeline)->entered &&
           (phase == INB_PHASE_ACTIVE || phase == INB_PHASE_GAP);
}

extern const inb_timeline_hooks inb_hooks_of_timelines;

/* ---- playback.c ---- */

/* Sets a timeline's children from its own clock, and puts it on the agenda. */
void inb_timeline_drive(inb_world *world, uint32_t timeline, inb_cause cause);

/* The same for one child. */
void inb_timeline_drive_child(inb_world *world, uint32_t child, inb_cause cause);

void inb_timeline_schedule(inb_world *world, uint32_t timeline);

/* Rounding may leave a mark, or a child of no length, just short of due as its cycle ends. */
void inb_child_pass_if_due(inb_world *world, uint32_t child);

/* ---- step.c ---- */

inb_status inb_timelines_begin_step(inb_world *world, int64_t until);
void inb_timelines_end_step(inb_world *world);

/* ---- long_steps.c ---- */

/* Events beyond the motions' own budgets: if timelines fold as late, and as early, as they can. */
typedef struct inb_event_room {
    double unfolded, folded;
} inb_event_room;

/* Adds the room that a timeline needs to play `span` of its own time. */
void inb_event_room_add(const inb_world *world, uint32_t timeline, double span,
                        inb_event_room *room);

/* Makes `room`, and room for the timelines that change cycle by `until`. False without memory. */
bool inb_long_step_prepare(inb_world *world, int64_t until, inb_event_room room);

/* Call this when a timeline's phase ends. If true, the next phase has been put off. */
bool inb_timeline_skips_cycles(inb_world *world, uint32_t timeline);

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
