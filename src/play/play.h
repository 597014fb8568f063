/*
 * Where a world's motions, its targets and its timelines meet: the commands, and the step.
 *
 * Whatever changes which layers show happens at a moment: an exact clock value that a motion has
 * put on the agenda. A step goes from one moment to the next before it runs any kernel, so its
 * length makes no difference. A timeline's children tick by themselves between their moments, and
 * it sets their clocks again only when its own jumps, turns or changes its rate.
 */
#ifndef INB_PLAY_PLAY_H
#define INB_PLAY_PLAY_H

#include <inbetween/timeline.h>

#include "mix/mix.h"

typedef enum inb_node_kind {
    INB_NODE_CLIP,
    INB_NODE_MARK,
    INB_NODE_TIMELINE,
    INB_NODE_GROUP
} inb_node_kind;

/* Where a timeline's time is, for one child. Each has the number of the child's inb_state. */
typedef enum inb_side { INB_OUTSIDE, INB_BEFORE, INB_DURING, INB_AFTER } inb_side;

/* A slot's part in timelines. All zeros is a motion by itself. */
typedef struct inb_node {
    /* As a child. */
    int64_t at, length; /* in its parent's time; the length may be INB_NEVER */
    double speed;       /* its own */
    uint32_t next, previous;
    uint8_t kind, side;
    bool dead;    /* replaced, or stopped */
    bool changed; /* its start or its length has, so it must be set again */
    bool armed;   /* a mark that is due though play has not come to it from elsewhere */

    /* As a timeline. In this cycle, its children's time is offset + way * (its time - since). */
    bool entered; /* its children are among the layers */
    bool dormant; /* it was made paused, and has not been touched since */
    bool wrapped; /* it has gone round, so its children have replaced all that they will */
    bool asleep;  /* it is skipping cycles */
    int8_t way;
    uint8_t phase;
    int64_t since, offset;
    int64_t extent, last_start, last_end; /* for placing */
    uint32_t first_child, last_child;
    uint32_t alive, ahead; /* children that are not dead; and those that have yet to end */
    uint32_t marks;        /* at any depth */

    uint64_t name; /* as a label: its hash; otherwise 0 */

    /* As a layer in a timeline's script. */
    uint32_t earlier, later;
    uint32_t script; /* 1 more than its outermost timeline; 0 if it is in none */
    inb_stored origin;
    uint8_t leads; /* the components in which no earlier child gives a value */
} inb_node;

/* The order of moments at one instant. A timeline turns after all that it holds. */
#define INB_RANK_END ((uint64_t)0)
#define INB_RANK_START ((uint64_t)1 << 56)
#define INB_RANK_TURN(depth) ((uint64_t)(2 + INB_MAX_TIMELINE_DEPTH - (depth)) << 56)

static inline uint32_t inb_parent_of(const inb_world *world, uint32_t first) {
    return world->layers ? world->layers[first].parent : INB_NONE;
}

static inline bool inb_holds_children(const inb_world *world, uint32_t first) {
    return world->nodes && world->nodes[first].kind >= INB_NODE_TIMELINE;
}

static inline bool inb_is_group(const inb_world *world, uint32_t first) {
    return world->nodes && world->nodes[first].kind == INB_NODE_GROUP;
}

#define INB_EACH_CHILD(child, world, timeline)                                                     \
    for (uint32_t child = (world)->nodes[timeline].first_child; (child) != INB_NONE;               \
         (child) = (world)->nodes[child].next)

/* Visits the slots of a motion that have a target. */
#define INB_EACH_AIMED(slot, world, first)                                                         \
    INB_EACH_SLOT (slot, world, first)                                                             \
        if ((world)->records[slot].aimed)

/* Puts a motion's layers after all that have been begun or placed so far. */
static inline void inb_order_next(inb_world *world, uint32_t first) {
    world->commands_given++;
    INB_EACH_SLOT (slot, world, first) world->layers[slot].order = world->commands_given;
}

/* tree.c */

uint32_t inb_root_of(const inb_world *world, uint32_t first);
uint32_t inb_depth_of(const inb_world *world, uint32_t first);
/* Calls `visit` for each slot with a target, of a motion or of all that a timeline holds. */
void inb_visit_layers(inb_world *world, uint32_t first, void (*visit)(inb_world *, uint32_t slot));
/* A child's own time, when its parent's children are at `offset`. */
int64_t inb_child_time(const inb_world *world, uint32_t child, int64_t offset);
/* Measures a child again, and lengthens the timelines above it to fit. */
void inb_child_measure(inb_world *world, uint32_t child);
/* Where the next child would follow it: an endless one counts as one cycle. */
int64_t inb_child_end(const inb_world *world, uint32_t child);
void inb_timeline_set_duration(inb_world *world, uint32_t timeline, int64_t duration);

/* layers.c */

/* The time at which a slot first gives a value. */
int64_t inb_slot_onset(const inb_world *world, uint32_t slot);
/* Whether the clip's start shows ahead of its time. */
bool inb_fills_backwards(const inb_clip *clip);
/* Reads the starts that were left until the motion had come to `time`. Returns whether any was. */
bool inb_layers_read_starts(inb_world *world, uint32_t first, int64_t time);
/* Lists the motion's layers as its own time says, or all as waiting, and has them published. */
void inb_layers_enter(inb_world *world, uint32_t first, bool waiting);
/* Takes a layer out, leaving its value in the target; with `writes`, that is published. */
void inb_layer_leave(inb_world *world, uint32_t slot, bool writes);
void inb_layers_leave(inb_world *world, uint32_t first, bool writes);
/* Stops the layers that this one replaces. */
void inb_layer_take_over(inb_world *world, uint32_t slot);
/* Takes components from a layer. A motion that is left with none is stopped. */
void inb_layer_withdraw(inb_world *world, uint32_t slot, uint32_t components);
/* Stops a motion for good, as others have taken its place. */
void inb_motion_abandon(inb_world *world, uint32_t first);
/* The next clock at which a ticking motion's layers arrive or go back to waiting. */
int64_t inb_layers_next_moment(const inb_world *world, uint32_t first);

/* timeline.c */

typedef enum inb_cause {
    INB_STEADY, /* only its rate has changed */
    INB_JUMP,
    INB_FLOW /* play has come to a new cycle */
} inb_cause;

/* Sets the children for the timeline's own state and time, and puts it on the agenda. */
void inb_timeline_drive(inb_world *world, uint32_t timeline, inb_cause cause);
void inb_child_drive(inb_world *world, uint32_t child, inb_cause cause);
/* Puts a motion's next moment on the agenda. */
void inb_schedule(inb_world *world, uint32_t first);
/* Acts on a moment that has come. */
void inb_moment_reached(inb_world *world, uint32_t first);
/* Takes all that a timeline holds out of play. */
void inb_timeline_leave(inb_world *world, uint32_t timeline, bool writes);
/* Stops a child, and counts it out of its timeline. */
void inb_child_drop(inb_world *world, uint32_t child);

/* script.c */

void inb_script_insert(inb_world *world, uint32_t slot);
void inb_script_remove(inb_world *world, uint32_t slot);
/* Sets the target's base to what shows ahead of this child. */
void inb_script_lead(inb_world *world, uint32_t slot);
/* Readies the bases of a timeline's targets, as it comes into play. */
void inb_script_enter(inb_world *world, uint32_t timeline);
/* Takes this layer out, with all that its timeline has on the same target. */
void inb_script_leave(inb_world *world, uint32_t slot, bool writes);

/* start.c */

/* Chooses what a new run starts from. */
void inb_start_prepare(inb_world *world, uint32_t first, const inb_pose *present, bool afresh);
/* Runs a motion that is on no timeline from `time`. One that was not running is a new command. */
void inb_start_at(inb_world *world, uint32_t first, int64_t time);
/* The same from its beginning, as a new command in any case. */
void inb_start_run(inb_world *world, uint32_t first, int64_t time);
/* Gives a pose to the motion's targets. */
inb_status inb_tell_targets(inb_world *world, uint32_t first, const inb_pose *pose);

/* motions.c */

/* The motion's own time at a fraction of it, or of its present cycle if it is endless. */
int64_t inb_time_at_fraction(const inb_world *world, uint32_t first, double fraction);

/* control.c */

/* Stops a motion that is on no timeline where it is. */
void inb_motion_halt(inb_world *world, uint32_t first, bool fills);

#endif
