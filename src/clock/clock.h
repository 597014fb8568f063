/*
 * Clocks. A clock turns the world's time into a motion's own time, and has that motion's timing,
 * weight, fade, parent and events. Nothing here knows what a clock moves: values, arrays, instances
 * and rigs all read their clocks through this header.
 *
 *     a motion's time = offset + world time * speed, rounded to whole nanoseconds
 *
 * In names here, `time` is a motion's own time, and `when` is a time on the world's clock.
 */
#ifndef INB_CLOCK_CLOCK_H
#define INB_CLOCK_CLOCK_H

#include "math/vector.h"
#include "world/world.h"

typedef enum inb_clock_kind {
    INB_CLOCK_LEAF, /* it has no children: a clip's motion, or a plain clock */
    INB_CLOCK_MARK,
    INB_CLOCK_GROUP,
    INB_CLOCK_TIMELINE
} inb_clock_kind;

/*
 * What a clock has beyond its record. A world that only plays clips into slots has no such column.
 * Each slot has `order` and `reported_until`; the rest count only in a motion's first slot.
 */
typedef struct inb_clock {
    uint64_t order;         /* when it was begun or placed, among all the world's commands */
    int64_t reported_until; /* the world time up to which its events have been given */
    uint32_t parent;        /* its group or timeline, or INB_NONE */
    uint32_t agenda_place;  /* its index in the agenda plus 1; 0 if it has no moment */
    uint32_t next_replaced; /* see inb_clock_table.last_replaced. It outlives the motion */
    float weight;
    inb_target weight_driver; /* a target that stands in for `weight` */
    uint8_t kind;
    bool unreported : 1; /* it was replaced, and inb_world_next_replaced has yet to say so */
    bool abandoned : 1;  /* its last run ended because other motions took all that it moved */
    bool started : 1;    /* this run has passed its delay */
    bool reverted : 1;   /* it has been reverted, and has not been set going since */
    bool has_lent : 1;   /* it has no parent, and its layers may have components that are lent */
    bool reports_retiming : 1; /* see inb_motion_report_retiming */
    bool has_fade : 1;         /* its item in the column of fades is valid */
    bool is_steered : 1;       /* its item in the column of steerings is valid */
    bool stopping : 1; /* it is fading out, gives no events, and stops at the end of the fade */
} inb_clock;

/* Opens the columns of inb_clock and of the agenda. */
bool inb_clocks_open(inb_world *world);

/* Gives a slot the inb_clock of a new motion. */
void inb_clock_clear(inb_world *world, uint32_t slot);

static inline inb_clock *inb_clock_at(const inb_world *world, uint32_t slot) {
    return &world->clocks.details[slot];
}

static inline inb_clock_kind inb_kind_of(const inb_world *world, uint32_t first) {
    return world->clocks.details ? inb_clock_at(world, first)->kind : INB_CLOCK_LEAF;
}

/* Puts a motion after all that have been begun or placed so far. */
void inb_order_next(inb_world *world, uint32_t first);

/* Adds the motion to the list that inb_world_next_replaced reads. */
void inb_report_replaced(inb_world *world, uint32_t first);

/* ---- Time: time.c ---- */

/*
 * Kernels hold times as doubles, which are exact only up to 2^53. So they count from the start of
 * an epoch, of about 73 minutes, and a speed scales whole epochs and the rest separately.
 */
#define INB_EPOCH ((int64_t)1 << 42)

/* Adding this rounds a double below 2^51 to a whole number. */
#define INB_ROUNDER 0x1.8p52

static inline double inb_epoch_time(int64_t when) { return (double)(when & (INB_EPOCH - 1)); }

static inline double inb_scale_time(double time, double speed) {
    double scaled = time * speed;
    return inb_abs(scaled) < 0x1p51 ? (scaled + INB_ROUNDER) - INB_ROUNDER : scaled;
}

static inline double inb_slot_speed(const inb_world *world, uint32_t slot) {
    return world->slots.records[slot].scaled ? world->clocks.speeds[slot] : 1;
}

static inline bool inb_record_ticks(const inb_record *record) {
    return record->state == INB_STATE_RUNNING && !record->paused && !record->held;
}

/* The timing of the slot's clip, or the slot's own if it has no clip. */
inb_timing inb_timing_of(const inb_world *world, uint32_t slot);

/* The slot's time when the world's clock reads `when`. */
int64_t inb_slot_time(const inb_world *world, uint32_t slot, int64_t when);

static inline int64_t inb_run_time(const inb_world *world, uint32_t slot) {
    return inb_slot_time(world, slot, world->time.now);
}

/* The first world time, from `since` on, at which a ticking slot has reached `time`; or INB_NEVER.
 */
int64_t inb_when_time_reaches(const inb_world *world, uint32_t slot, int64_t since, int64_t time);

/* The world time at which a ticking motion's run ends; or INB_NEVER. */
int64_t inb_when_run_ends(const inb_world *world, uint32_t first);

/* The time that a run starts from: 0, or with a negative speed the end of the timing. */
int64_t inb_run_origin(const inb_world *world, uint32_t first, double speed);

/* Sets the slot's present time. Call it after any change to its speed or to whether it ticks. */
void inb_slot_set_time(inb_world *world, uint32_t slot, int64_t time);

/*
 * Pauses or resumes a motion and sets its speed, with no jump. A speed other than 1 needs the
 * record's `scaled`.
 */
void inb_clock_set_rate(inb_world *world, uint32_t first, bool paused, double speed);

/*
 * Brings a ticking slot up to the present: gives the events on the way, and ends the run if it is
 * over. False if the slot has already been brought past the present.
 */
bool inb_slot_catch_up(inb_world *world, uint32_t slot);

/*
 * What has no closed form, such as the integral of an animated speed, is summed on a grid of 4 ms
 * in world time, so that frames play no part. This gives the tick after the present one, on the
 * grid that passes through `origin`. `ticks_in_step` counts the caller's ticks, and starts each
 * step at 0. After about a minute of ticks the grid widens, which bounds the cost of a long step.
 */
int64_t inb_grid_next(const inb_world *world, int64_t origin, uint32_t *ticks_in_step);

#define INB_GRID_TICK 4000000

/* The ticks that one step sums on the fine grid: about 65 seconds. */
#define INB_FINE_TICKS 16384

/* The first tick of the fine grid after a world time. */
static inline int64_t inb_fine_tick_after(int64_t when) {
    return when - (when % INB_GRID_TICK + INB_GRID_TICK) % INB_GRID_TICK + INB_GRID_TICK;
}

/* ---- Fades: fade.c ---- */

/* A ramp from `from` to 1, or to 0 if `out`, on the world's clock. */
typedef struct inb_fade {
    int64_t start, length;
    int64_t fade_in; /* the length of the ramp with which each run starts */
    double rate;     /* the ramp takes length / rate of the world's time */
    float from;
    bool out;
    bool ramping; /* the end of the ramp is still on the agenda */
} inb_fade;

/* Checks the arguments of a public call, and gives the motion a fade at `level` if it has none. */
inb_status inb_fade_check(inb_world *world, inb_motion motion, double duration, float level);

/* The level, from 0 to 1, by which the motion's weight is multiplied now. */
double inb_fade_level(const inb_world *world, uint32_t first);

/* Whether that level can change before the motion's next moment. */
bool inb_fade_is_moving(const inb_world *world, uint32_t first);

/* Starts a ramp now, from the present level. The motion has a fade. */
void inb_fade_start(inb_world *world, uint32_t first, bool out, int64_t length);

/* Ends any fade-out at once, and leaves the level to the fade-in. */
void inb_fade_cancel(inb_world *world, uint32_t first);

/* The world time at which the motion's ramp ends; or INB_NEVER. */
int64_t inb_when_fade_ends(const inb_world *world, uint32_t first);

/* Starts a run's fade-in once its delay is over, or at once if it fills backwards. */
void inb_clock_check_start(inb_world *world, uint32_t first);

/* ---- Steering: steering.c ---- */

/* What a rig or a crowd sets on a clock. It is not saved, since its owner sets it again. */
typedef struct inb_steering {
    int64_t alarm;       /* a world time at which to tell the clock's watches; or INB_NEVER */
    double scale;        /* multiplies the speed that a motion with no parent is given */
    double own_rate;     /* while `scale` is not 1: the size of that given speed */
    double skipped_laps; /* the runs that this run's events also count: see src/rig/laps.c */
} inb_steering;

/* The motion's steering; or NULL. */
static inline inb_steering *inb_steering_of(const inb_world *world, uint32_t first) {
    const bool has_one = world->clocks.steerings && inb_clock_at(world, first)->is_steered;
    return has_one ? &world->clocks.steerings[first] : NULL;
}

/* The same, for a motion that may have none yet. NULL without memory. */
inb_steering *inb_steering_open(inb_world *world, uint32_t first);

/* Its steering's `scale`; or 1. */
double inb_speed_scale(const inb_world *world, uint32_t first);

/* The speed that the motion was given, which its slots have times that scale. */
double inb_own_speed(const inb_world *world, uint32_t first);

/* Keeps a speed that the motion is being given, and returns the speed for its slots. */
double inb_scale_speed(inb_world *world, uint32_t first, double speed);

/* ---- Groups and timelines as a tree: tree.c ---- */

/* Where the parent's time is, seen from one child. Each side equals the child's inb_state there. */
typedef enum inb_side { INB_OUTSIDE, INB_BEFORE, INB_DURING, INB_AFTER } inb_side;

/* A motion's part in the tree. It is valid if the motion has a parent, or can have children. */
typedef struct inb_placement {
    /* As a child. */
    int64_t at;     /* its start, in the parent's time */
    int64_t length; /* in the parent's time; may be INB_NEVER */
    int64_t cutoff; /* the greatest length that it may have; or INB_NEVER */
    int64_t origin; /* its own time at `at`; INB_NEVER stands for inb_run_origin */
    double speed;   /* its own speed, which the parent's multiplies */
    uint32_t next, previous;
    uint8_t side;
    bool dead;    /* replaced or stopped: the parent no longer plays it */
    bool changed; /* its start value or its length has changed, so its clock must be set again */
    bool resting; /* it was over before its timeline was resumed: see timeline/resting.c */
    bool keeps_segment;  /* see timeline/seek.c. Setting the child's clock clears it */
    bool runs_backwards; /* it is a member of a group, and goes on when that group is below 0 */
    bool is_label;       /* it does not lengthen the parent */

    /* As a parent. In this cycle, its children see the time offset + direction * (time - since). */
    bool entered; /* its children are in play */
    bool dormant; /* it was made paused, and touches nothing until it is played or sought */
    bool speaks;  /* see inb_speaks_for_members */
    int8_t direction;
    int64_t since, offset;
    int64_t extent;         /* where its last child ends, an endless child counting as one cycle */
    double skipped_periods; /* those that the period now in play stands for, beside itself */
    uint32_t first_child, last_child;
    uint32_t living;     /* children that are not dead, and are not marks */
    uint32_t unfinished; /* children that are before or during their run */
    uint32_t speaker;    /* a group's first living member, whose events are the group's too */
    int32_t speaker_lag; /* cycles that the group has reported and the speaker has yet to */
} inb_placement;

static inline inb_placement *inb_placement_at(const inb_world *world, uint32_t first) {
    inb_count_visit(world);
    return &world->clocks.placements[first];
}

static inline uint32_t inb_parent_of(const inb_world *world, uint32_t first) {
    return world->clocks.details ? inb_clock_at(world, first)->parent : INB_NONE;
}

static inline bool inb_holds_children(const inb_world *world, uint32_t first) {
    return inb_kind_of(world, first) >= INB_CLOCK_GROUP;
}

static inline bool inb_is_group(const inb_world *world, uint32_t first) {
    return inb_kind_of(world, first) == INB_CLOCK_GROUP;
}

/* Whether the motion reports its members' events and progress as its own, as a group does. */
static inline bool inb_speaks_for_members(const inb_world *world, uint32_t first) {
    return inb_holds_children(world, first) && inb_placement_at(world, first)->speaks;
}

static inline bool inb_is_on_timeline(const inb_world *world, uint32_t first) {
    const uint32_t parent = inb_parent_of(world, first);
    return parent != INB_NONE && !inb_is_group(world, parent);
}

#define INB_EACH_CHILD(child, world, parent)                                                       \
    for (uint32_t child = inb_placement_at(world, parent)->first_child; (child) != INB_NONE;       \
         (child) = inb_placement_at(world, child)->next)

/* The first child that is not resting. No child after it is resting. */
uint32_t inb_first_in_play(const inb_world *world, uint32_t parent);

#define INB_EACH_CHILD_IN_PLAY(child, world, parent)                                               \
    for (uint32_t child = inb_first_in_play(world, parent); (child) != INB_NONE;                   \
         (child) = inb_placement_at(world, child)->next)

uint32_t inb_root_of(const inb_world *world, uint32_t first);
uint32_t inb_depth_of(const inb_world *world, uint32_t first);

/*
 * How many times everything that a motion does now counts. It is 1 except in a long step, where a
 * timeline plays one period in place of many. It changes only while the motion is paused.
 */
double inb_clock_multiplicity(const inb_world *world, uint32_t first);

/* Makes an idle motion the parent's last child, and measures it. */
void inb_child_link(inb_world *world, uint32_t parent, uint32_t child,
                    const inb_placement_def *def);

/* These change only the parent's list of children. */
void inb_child_append(inb_world *world, uint32_t parent, uint32_t child);
void inb_child_unlink(inb_world *world, uint32_t child);

/* Measures a child again, and lengthens its ancestors to fit. */
void inb_child_measure(inb_world *world, uint32_t child);

/* Where a child ends in its parent's time, an endless child counting as one cycle. */
int64_t inb_child_end(const inb_world *world, uint32_t child);

/*
 * The time that a parent's children see now: -1 until its first cycle. A group of endless members
 * goes on below 0, as each of those members would by itself.
 */
int64_t inb_children_offset(const inb_world *world, uint32_t parent);

/* The rate of that time; 0 while it stands still. */
double inb_children_rate(const inb_world *world, uint32_t parent);

/* The world time at which that time reaches `offset` in this cycle; or INB_NEVER. */
int64_t inb_when_children_reach(const inb_world *world, uint32_t parent, int64_t offset);

/* Starts a new stretch of that time from the parent's own. Returns where the parent is. */
inb_playhead inb_children_rebase(inb_world *world, uint32_t parent);

/* The world time at which that stretch ends: with the parent's cycle, gap, delay or run. */
int64_t inb_when_phase_ends(const inb_world *world, uint32_t parent);

/* A child's own time, and its side, when its parent's children see `offset`. */
int64_t inb_child_time(const inb_world *world, uint32_t child, int64_t offset);
static inline inb_side inb_child_side(const inb_placement *child, int64_t offset) {
    if (offset < child->at) return offset < 0 && child->runs_backwards ? INB_DURING : INB_BEFORE;
    return offset - child->at < child->length ? INB_DURING : INB_AFTER;
}

/* The parent's time that has passed since the child's start. It is 0 while the child waits. */
static inline int64_t inb_child_elapsed(const inb_placement *child, int64_t offset) {
    return inb_child_side(child, offset) == INB_BEFORE ? 0 : offset - child->at;
}

/* The inverse of inb_child_time. */
int64_t inb_offset_at_child_time(const inb_world *world, uint32_t child, int64_t time);

void inb_child_set_side(inb_world *world, uint32_t child, inb_side side);

/* The world time at which a child next changes sides; or INB_NEVER. */
int64_t inb_when_side_changes(const inb_world *world, uint32_t child);

/* ---- The agenda: agenda.c ---- */

/* A world time at which a step must stop for a motion. At one instant, the lower rank goes first.
 */
typedef struct inb_moment {
    int64_t when;
    uint64_t rank; /* one of the ranks below, with the motion's order in the low bits */
    uint32_t first;
} inb_moment;

#define INB_RANK_END ((uint64_t)0)
#define INB_RANK_START ((uint64_t)1 << 56)
/* A fade ends after the run has done all else at that instant. */
#define INB_RANK_FADE ((uint64_t)2 << 56)
/* A parent changes cycle, or ends, after all that it holds. */
#define INB_RANK_PARENT(depth) ((uint64_t)(35 - (depth)) << 56)
/* A clock with no lane reports all the repeats of a step together, at the end of the step. */
#define INB_RANK_REPEAT ((uint64_t)36 << 56)
#define INB_RANK_ALARM ((uint64_t)37 << 56)

/* Sets the motion's one moment. INB_NEVER removes it. */
void inb_agenda_set(inb_world *world, uint32_t first, int64_t when, uint64_t rank);

/* ---- Events: events.c ---- */

/* The most events that a motion can give in a step that plays it once. */
uint32_t inb_event_budget(const inb_record *record);

/* Makes room for `count` events. */
bool inb_events_make_room(inb_world *world, uint32_t count);

/* Gives a motion the larger budget of a child, which may be played twice in a step. */
bool inb_events_reserve_for_child(inb_world *world, uint32_t first);

void inb_event_emit(inb_world *world, uint32_t first, inb_event_kind kind, uint32_t index,
                    int64_t when);

/* Gives the events of a motion whose time went from `from`, at the world time `since`, to `to`. */
void inb_events_emit(inb_world *world, uint32_t first, int64_t since, int64_t from, int64_t to,
                     bool ended);

/* The world time of the first repeat that a ticking motion has yet to report; or INB_NEVER. */
int64_t inb_when_repeat_is_due(const inb_world *world, uint32_t first);

/* Hands a group's events on to its next living member, if `member` was its speaker. */
void inb_group_replace_speaker(inb_world *world, uint32_t member);

/* ---- Observers: observers.c ---- */

typedef enum inb_sight {
    INB_SIGHT_START,  /* a step is about to begin */
    INB_SIGHT_DUE,    /* the step has reached `due`, which the observer must now move on */
    INB_SIGHT_END,    /* the step is over */
    INB_SIGHT_CHANGED /* the changes of one instant are complete: see inb_observer_note_change */
} inb_sight;

/*
 * An observer lives outside the world, and must see it at instants within a step. At a due time,
 * the world has no moment until after `until`. Only at INB_SIGHT_CHANGED may it command clocks.
 */
typedef struct inb_observer {
    struct inb_observer *next, **link; /* `link` is NULL while it does not observe steps */
    struct inb_observer *next_changed;
    bool changed;
    bool sums_weights; /* it sums the weights of the clocks that it watches, over time */
    int64_t due;
    void (*see)(struct inb_observer *observer, inb_sight sight, int64_t until);
} inb_observer;

/* Sets whether the observer is shown steps. */
void inb_observer_set(inb_world *world, inb_observer *observer, bool observes);
void inb_observer_schedule(inb_world *world, inb_observer *observer, int64_t due);

/* Shows observers a step's start or end, or all that is due by `until`. */
void inb_observers_show(inb_world *world, inb_sight sight, int64_t until);

/* Has the observer shown INB_SIGHT_CHANGED, before the world's time moves on. */
void inb_observer_note_change(inb_world *world, inb_observer *observer);
void inb_observers_settle(inb_world *world);

/* Takes an observer out of all the world's lists. */
void inb_observer_forget(inb_world *world, inb_observer *observer);

/*
 * A watch is told just before one motion's time, rate, state or fade is set, and before the motion
 * is removed. The motion's parent may have changed already, so the watch reads only that motion's
 * own time, and leaves all else to an observer's INB_SIGHT_CHANGED.
 */
typedef struct inb_clock_watch {
    struct inb_clock_watch *next; /* on the same slot */
    void (*will_change)(struct inb_clock_watch *watch);
    const inb_observer *owner; /* that of the rig or crowd that can find it; or NULL */
    uint32_t generation;       /* of the motion that it was added to, which it may outlive */
} inb_clock_watch;

/* Opens the column that inb_clock_watch_add needs. */
bool inb_clock_watches_open(inb_world *world);
inb_clock_watch *inb_clock_first_watch(const inb_world *world, uint32_t first);
inb_clock_watch *inb_clock_watch_find(const inb_world *world, inb_motion motion,
                                      const inb_observer *owner);
void inb_clock_watch_add(inb_world *world, inb_motion motion, inb_clock_watch *watch);
void inb_clock_watch_remove(inb_world *world, uint32_t first, const inb_clock_watch *watch);

/* Tells the motion's watches. */
void inb_clock_will_change(const inb_world *world, uint32_t first);

#endif
