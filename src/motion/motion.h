/*
 * Motions: the commands and the step, which move a clock and its layers together.
 *
 * Whatever changes which layers show happens at a moment: an exact world time that a motion has put
 * on the agenda. A step goes from moment to moment before it runs any kernel, so the length of a
 * step makes no difference. A parent's children tick by themselves between their moments. The
 * parent sets their clocks again only when its own clock jumps, changes cycle or changes rate.
 */
#ifndef INB_MOTION_MOTION_H
#define INB_MOTION_MOTION_H

#include "value/layers.h"

/* Why a parent is setting its children's clocks. */
typedef enum inb_cause {
    INB_STEADY, /* only its rate has changed */
    INB_JUMP,   /* it has begun, or was sought */
    INB_FLOW    /* play has reached a moment */
} inb_cause;

/* What src/timeline registers with a world, so that a build with no timelines links none of it. */
typedef struct inb_timeline_hooks {
    /* Sets a timeline's children for its own state and time, and puts it on the agenda. */
    void (*drive)(inb_world *world, uint32_t timeline, inb_cause cause);
    /* Acts on the moment of a timeline, or of a timeline's child. */
    void (*reach)(inb_world *world, uint32_t first);
    /* Takes all that a timeline holds out of play. With `writes`, the last values are published. */
    void (*leave)(inb_world *world, uint32_t timeline, bool writes);
    /* Gives the value before a layer. Returns the components in which no layer of `top` is earlier.
     */
    uint32_t (*find_before)(const inb_world *world, uint32_t slot, uint32_t top, inb_blend *before);
    /* Reads the start values that a root timeline has put off. */
    void (*resolve)(inb_world *world, uint32_t root);
    /* A timeline's child is about to be freed. */
    void (*forget)(inb_world *world, uint32_t child);
    /* Called before a step to `until` has changed anything, which an error refuses; and after it.
     */
    inb_status (*begin_step)(inb_world *world, int64_t until);
    void (*end_step)(inb_world *world);
    /* Copies what a timeline keeps of one slot to or from a saved state: see saved_state.h. */
    void (*transfer)(inb_world *world, uint32_t slot, void *stream);
} inb_timeline_hooks;

/* Call this before reading or setting the start values of a motion that may be on a timeline. */
static inline void inb_resolve_starts(inb_world *world, uint32_t first) {
    if (world->timelines.has_stale_rows)
        world->timelines.hooks->resolve(world, inb_root_of(world, first));
}

/* ---- A motion's layers through its run: layers.c ---- */

/* Calls `visit` for each slot with a target, of a motion and of all its descendants. */
void inb_visit_layers(inb_world *world, uint32_t first, void (*visit)(inb_world *, uint32_t slot));

/* The slot's own time at which it first gives a value. */
int64_t inb_slot_onset(const inb_world *world, uint32_t slot);

/* Whether the clip's start value shows during its delay. */
bool inb_fills_backwards(const inb_clip *clip);

/* Reads the start values that were left until the motion reached `time`. True if it read any. */
bool inb_layers_read_starts(inb_world *world, uint32_t first, int64_t time);

/* Lists the motion's layers as its own time says, or all as waiting, and has them published. */
void inb_layers_enter(inb_world *world, uint32_t first, bool waiting);

/* Takes a layer out of its stack, and leaves its value there. With `writes`, that is published. */
void inb_layer_leave(inb_world *world, uint32_t slot, bool writes);
void inb_layers_leave(inb_world *world, uint32_t first, bool writes);

/* Stops the layers that this layer replaces. */
void inb_layer_take_over(inb_world *world, uint32_t slot);

/* Takes components from a layer. A motion that is left with none is abandoned. */
void inb_layer_withdraw(inb_world *world, uint32_t slot, uint32_t components);

/* Has the layers of a motion and its descendants mixed again, after a change to its weight. */
void inb_layers_reweigh(inb_world *world, uint32_t first);

/* ---- Values that are lent: lending.c ---- */

/* As inb_layer_withdraw, for a motion that replaces the layer. The components may be only lent. */
void inb_layer_yield(inb_world *world, uint32_t slot, uint32_t components);

/* Gives a child that other motions had wholly replaced back to its parent, and so on upwards. */
void inb_revive_abandoned(inb_world *world, uint32_t child);

/*
 * Gives a layer back the components that it has lent and that nothing else moves. If there are any,
 * all the layers of its root leave, and the caller must bring them into play again.
 */
void inb_layer_take_back(inb_world *world, uint32_t slot);

/* Seeks a motion that has no parent. It takes back what it has lent, if nothing else moves that. */
void inb_run_seek(inb_world *world, uint32_t first, int64_t time);

/* ---- Ending a run: stop.c ---- */

/* Stops a motion and its descendants where they are. With `fills`, a fill may restore a start. */
void inb_motion_halt(inb_world *world, uint32_t first, bool fills);

/* Stops a motion because other motions have taken its place, and reports it as replaced. */
void inb_motion_abandon(inb_world *world, uint32_t first);

/* Stops a child, which its parent then no longer plays. A parent left with none is abandoned. */
void inb_child_drop(inb_world *world, uint32_t child);

/* Stops the clocks of all a parent's descendants, and leaves their layers listed. */
void inb_children_halt(inb_world *world, uint32_t parent);

/* The same, and takes their layers out. */
void inb_children_leave(inb_world *world, uint32_t parent, bool writes);

/* As inb_motion_fade_out, for a motion that has a fade already. It allocates nothing. */
void inb_fade_out_and_stop(inb_world *world, uint32_t first, int64_t length);

/* The motion's fade has reached its end. A motion that was fading out to stop, stops. */
void inb_fade_end(inb_world *world, uint32_t first);

/* ---- Moments: schedule.c ---- */

/* Puts the next moment of a motion with no children on the agenda. */
void inb_schedule(inb_world *world, uint32_t first);

/* Acts on a moment that the step has reached, and has taken off the agenda. */
void inb_moment_reach(inb_world *world, inb_moment moment);

/* ---- Children and groups: group.c ---- */

/* Checks that `child` can be placed on `parent`, and lays `given` over `def`. */
inb_status inb_placement_check(const inb_world *world, inb_motion parent, inb_motion child,
                               const inb_placement_def *given, inb_placement_def *def);

/*
 * A child's clock and its parent's are rounded separately. This says whether that can explain a
 * difference in the time of a clock that runs at `speed`.
 */
static inline bool inb_is_rounding(double difference, double speed) {
    return inb_within(difference, 1000 + 2 * inb_abs(speed));
}

/*
 * Within a step, gives a child's events up to now. Call inb_run_set afterwards. With INB_FLOW, this
 * also ends a run that is at its cutoff, or only rounding away from its end.
 */
void inb_child_catch_up(inb_world *world, uint32_t child, inb_cause cause);

/* Sets a child's side, time and rate from its parent's clock. It lists no layers. */
void inb_child_set_clock(inb_world *world, uint32_t child, inb_cause cause);

/* Whether the parent's clock has moved in a way that the child has to be told of. */
bool inb_child_is_out_of_date(const inb_world *world, uint32_t child);

/* Sets the children of a group or a timeline from its own clock, and puts it on the agenda. */
void inb_children_drive(inb_world *world, uint32_t parent, inb_cause cause);

/* Acts on the moment of a group, or of a group's member. */
void inb_group_reach(inb_world *world, uint32_t first);

/* Ends a group now, if none of its members has anything left to play. */
void inb_group_end_if_spent(inb_world *world, uint32_t group);

/*
 * A new child may have lengthened a root that has ended, or given one that was abandoned something
 * to move. This sets such a root running again, and returns whether it did.
 */
bool inb_root_resume(inb_world *world, uint32_t root);

/* ---- Beginning a run: start.c ---- */

/* Gives a pose to the motion's targets. */
inb_status inb_tell_targets(inb_world *world, uint32_t first, const inb_pose *pose);

/* Gives a motion and its descendants back all that other motions have taken from them. */
void inb_motion_revive(inb_world *world, uint32_t first);

/* As inb_order_next. A group's members follow it, as their order decides between equal moments. */
void inb_order_root(inb_world *world, uint32_t first);

/* Chooses what a new run starts from. With `afresh` it is a restart, and otherwise a begin. */
void inb_start_prepare(inb_world *world, uint32_t first, const inb_pose *present, bool afresh);

/* Sets a motion that has no parent running at `time`, in the place that it has among the layers. */
void inb_run_jump(inb_world *world, uint32_t first, int64_t time);

/*
 * Runs a motion that has no parent from `time`. If it was not running, that is a new command, which
 * lies above all earlier commands. With `revives`, it takes back what other motions took from it.
 */
void inb_start_at(inb_world *world, uint32_t first, int64_t time, bool revives);

/* The same for a seek or a reverse: a stopped motion revives, and a finished motion does not. */
void inb_run_from(inb_world *world, uint32_t first, int64_t time);

/* The same as a new command in any case. A `time` of 0 is the run's origin. */
void inb_start_run(inb_world *world, uint32_t first, int64_t time);

/* Holds, releases or finishes a motion that has no parent, as reduced motion requires. */
void inb_apply_reduced_motion(inb_world *world, uint32_t first);

/* Pauses or resumes a motion that has no parent, and sets its speed. */
void inb_motion_set_rate(inb_world *world, uint32_t first, bool paused, double speed);

/* Sets the speed of a motion that has no parent. A finished run that can now go back, does. */
void inb_motion_change_speed(inb_world *world, uint32_t first, double speed);

/* ---- add.c, describe.c, drivers.c and copy.c ---- */

/* Adds an idle motion with no clip. */
inb_status inb_clock_allocate(inb_world *world, const inb_clock_def *def, inb_clock_kind kind,
                              inb_motion *motion);

/* The state that the host sees: a motion that is fading out to stop still counts as running. */
inb_state inb_state_of(const inb_world *world, uint32_t first);

/* The motion's own time at a fraction of its run, or of its present cycle if it is endless. */
int64_t inb_time_at_fraction(const inb_world *world, uint32_t first, double fraction);

/* A target whose value is a motion's speed. */
typedef struct inb_speed_driver {
    inb_target target;
    inb_motion motion;
} inb_speed_driver;

/*
 * Sets the speeds whose drivers have changed, or at a tick of the grid those whose drivers are
 * moving. Returns the world time at which it must be called again; or INB_NEVER.
 */
int64_t inb_drivers_update(inb_world *world);

/* Whether any of a target's layers is ticking, so that its value may change between moments. */
bool inb_stack_is_moving(const inb_world *world, const inb_stack *stack);

/* Copies one inb_world to another. */
inb_copy_function inb_world_transcribe;

#endif
