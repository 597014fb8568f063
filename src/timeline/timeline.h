/*
 * Timelines. A timeline is a parent whose values are a function of its time alone. Beyond what a
 * group has, it has cycles, marks and labels, and rows, which give each child its start value. A
 * root is a timeline that has no parent. The rest of the engine reaches this folder only through
 * the function pointers that the first timeline registers with its world.
 *
 *   sorted.c      sorted sets of slots, for rows and labels
 *   rows.c        the start value of each child
 *   resting.c     the old children of a timeline that was added to after its end
 *   playback.c    setting the children's clocks, and marks
 *   seek.c        setting the children of a paused timeline quickly
 *   crossings.c   the marks that a seek crosses
 *   long_steps.c  folding many cycles into one
 *   samples.c     where the children are held while cycles are skipped
 *   step.c        what comes before and after a step
 *   positions.c   labels, and positions written as text
 *   build.c       adding timelines, children and marks
 *   adopt.c       placing a motion that has played by itself
 */
#ifndef INB_TIMELINE_TIMELINE_H
#define INB_TIMELINE_TIMELINE_H

#include <inbetween/timeline.h>

#include "motion/motion.h"

/* Cycles that a long step is passing over. */
typedef struct inb_skip {
    int64_t resumes;       /* the world time at which play goes on */
    int64_t edge_offset;   /* the children's time when the skip began */
    int64_t sample_length; /* see samples.c; 0 if the children stay at that time */
} inb_skip;

typedef struct inb_timeline_state {
    /* Of a timeline. */
    int64_t last_start, last_end; /* of the child that was placed last */
    int64_t latest_mark;          /* the greatest position of its own marks */
    int64_t fold_end;             /* its own time at the end of the period that stands for many */
    inb_skip skip;                /* while `skipping` */
    double usual_speed;           /* while reduced motion hurries it; otherwise 0 */
    uint32_t labels;              /* a sorted set, keyed by the hashes of their names */
    uint8_t phase;                /* the inb_phase in which its children were last set */
    bool skipping; /* a long step is passing over its cycles, and its children are held still */
    bool wrapped;  /* it has completed a cycle, so its children have replaced all that they will */
    /* Of a root. */
    bool has_resting;      /* some of its descendants may be resting */
    bool keeps_resting;    /* its next jump only resumes it, and needs no resting child */
    bool has_stale_rows;   /* some of its layers have `stale` components */
    bool resolves_at_once; /* it may put off no start value: see rows.c */
    /* Of a mark. */
    bool armed; /* it is due at once, because play is setting out from it */
} inb_timeline_state;

/* A slot's place in a sorted set, which is in order of `owner`, then `key`, then `serial`. */
typedef struct inb_node {
    int64_t key;
    uint64_t serial;         /* the world's count of commands when it was inserted */
    uint32_t owner;          /* a layer's root, or a label's timeline */
    uint32_t left, right;    /* its subtrees */
    uint32_t earlier, later; /* its neighbours that have the same owner; or INB_NONE */
} inb_node;

/* A layer's place in its row. A label uses only `node`. */
typedef struct inb_row_entry {
    inb_node node;
    inb_stored origin; /* what the target held when the row's first child was placed */
    uint8_t leads;     /* the components in which no earlier child gives a value */
    uint8_t stale;     /* the components whose start values are to be read again from here on */
    bool in_row;
    uint8_t added; /* the components that this layer, or an earlier layer of the row, adds to */
} inb_row_entry;

static inline inb_timeline_state *inb_timeline_at(const inb_world *world, uint32_t first) {
    return &world->timelines.states[first];
}

static inline inb_row_entry *inb_row_at(const inb_world *world, uint32_t slot) {
    inb_count_visit(world);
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

/* One cycle with its gap, or two of a yoyo. */
static inline int64_t inb_timeline_period(const inb_timing *timing) {
    return (timing->duration + timing->gap) * (timing->yoyo ? 2 : 1);
}

static inline inb_status inb_timeline_check(const inb_world *world, inb_motion timeline) {
    if (!inb_record_of(world, timeline)) return INB_ERROR_HANDLE;
    return inb_kind_of(world, timeline.index) == INB_CLOCK_TIMELINE ? INB_OK : INB_ERROR_VALUE;
}

static inline void inb_timeline_clear(inb_world *world, uint32_t first) {
    *inb_timeline_at(world, first) = (inb_timeline_state){.labels = INB_NONE};
}

extern const inb_timeline_hooks inb_hooks_of_timelines;

/* ---- sorted.c. A set is named by the slot at its root, or INB_NONE if it is empty ---- */

/* Give the slot a new order first, so that it comes after the others with its key. */
void inb_sorted_insert(inb_world *world, uint32_t *tree, uint32_t slot, uint32_t owner,
                       int64_t key);
void inb_sorted_remove(inb_world *world, uint32_t *tree, uint32_t slot);

/* The slot that was inserted last with this owner and key; or INB_NONE. */
uint32_t inb_sorted_find(const inb_world *world, uint32_t tree, uint32_t owner, int64_t key);

/* ---- resting.c ---- */

/* Call this before a child is placed on `timeline`. It sets the root's `keeps_resting`. */
void inb_resting_prepare(inb_world *world, uint32_t timeline);

/* Puts a timeline's resting children first, after their flags have been restored. */
void inb_resting_sort(inb_world *world, uint32_t timeline);

/* Whether a child, or any of its ancestors, is resting. */
bool inb_is_resting(const inb_world *world, uint32_t first);

/* Takes all of a root's children out of play, so that its next jump brings every child in. */
void inb_resting_wake(inb_world *world, uint32_t root);

/* ---- positions.c ---- */

/* Makes a mark that has just been placed a label of its timeline. */
void inb_label_add(inb_world *world, uint32_t mark, const char *name);

/* ---- playback.c ---- */

/* Sets a timeline's children from its own clock, and puts it on the agenda. */
void inb_timeline_drive(inb_world *world, uint32_t timeline, inb_cause cause);

/* The same for one child. */
void inb_timeline_drive_child(inb_world *world, uint32_t child, inb_cause cause);

/* Puts the end of the timeline's phase, or its next change of side, on the agenda. */
void inb_timeline_schedule(inb_world *world, uint32_t timeline);

/* Whether a child was during its run when it was last set, and still is. */
bool inb_child_stays_during(const inb_world *world, uint32_t child);

/* Rounding may leave a mark, or a child of no length, just short of due as its cycle ends. */
void inb_child_pass_if_due(inb_world *world, uint32_t child);

/* Lists a child's layers for its side. `was` is the side that it had before. */
void inb_child_list_layers(inb_world *world, uint32_t child, inb_side was);

/* ---- seek.c ---- */

/* Sets the children of a timeline that has jumped and does not tick. False if it did nothing. */
bool inb_timeline_seek_paused(inb_world *world, uint32_t timeline);

/* ---- crossings.c ---- */

/* Whether a timeline or a child, or any of its ancestors, is no longer played. */
bool inb_is_dead(const inb_world *world, uint32_t first);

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

/* ---- samples.c ---- */

/* For how much world time a timeline of this size holds its children at one place, in this step. */
int64_t inb_sample_length(const inb_world *world, uint32_t descendants);

/* Holds the children for the present stretch of a skip, and schedules the end of that stretch. */
void inb_skip_go_on(inb_world *world, uint32_t timeline);

/* Acts on a moment of a skip. False if the skip is over, with the children as it found them. */
bool inb_skip_reach(inb_world *world, uint32_t timeline);

/* ---- rows.c ---- */

void inb_row_insert(inb_world *world, uint32_t slot);
void inb_row_remove(inb_world *world, uint32_t slot);

/* See inb_timeline_hooks.resolve. */
void inb_rows_resolve(inb_world *world, uint32_t root);

/* See inb_timeline_hooks.find_before. */
uint32_t inb_row_find_before(const inb_world *world, uint32_t slot, uint32_t top,
                             inb_blend *before);

/* Sets the target's base to the value that shows before this child. */
void inb_row_lead(inb_world *world, uint32_t slot);

/* Sets the bases of a timeline's targets, as the timeline comes into play. */
void inb_row_enter(inb_world *world, uint32_t timeline);

/* The nearest layer of the row that is in the same list of the stack; or INB_NONE. */
uint32_t inb_row_listed_neighbour(const inb_world *world, uint32_t slot);

/* Takes this layer out of its stack, with the rest of its row, earliest first. */
void inb_row_leave(inb_world *world, uint32_t slot, bool writes);

#endif
