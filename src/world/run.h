/* One motion's run, with no thought of any other. Each takes the motion's first slot. */
#ifndef INB_WORLD_RUN_H
#define INB_WORLD_RUN_H

#include "world/clock.h"

static inline int64_t inb_run_time(const inb_world *world, uint32_t slot) {
    return inb_slot_time(world, slot, world->now);
}

/* Where a run starts: at 0, or with a negative speed at the clip's end. */
int64_t inb_run_origin(const inb_clip *clip, double speed);

/* Sets its state and its time, which is held to the clip's, and loads its lanes and values. */
void inb_run_set(inb_world *world, uint32_t first, inb_state state, int64_t time);

/* The same, quickly, for a layer that is paused, has given a value, and is a line. In scrub.c. */
bool inb_run_is_line(const inb_world *world, uint32_t first);
void inb_run_scrub(inb_world *world, uint32_t first, inb_state state, int64_t time);

/* Changes how its clock goes, with no jump. A speed other than 1 needs inb_run_allow_speed. */
void inb_run_set_clock(inb_world *world, uint32_t first, bool paused, double speed);
bool inb_run_allow_speed(inb_world *world, uint32_t first);

/* Loads its lanes and values again, after a change to its clock or to its start. */
void inb_run_refresh(inb_world *world, uint32_t first);

/* Within a step, brings it up to the present moment, with its events. */
void inb_run_catch_up(inb_world *world, uint32_t first);

/* Makes it idle where it is. With `fills`, returns whether that restored the initial value. */
bool inb_run_stop(inb_world *world, uint32_t first, bool fills);

/* Whether `present` is what this slot left in its target, so that its last start counts again. */
bool inb_slot_left(const inb_world *world, uint32_t slot, const float *present);

/* Sets what one slot starts from. `velocity` may be NULL. */
void inb_slot_set_start(inb_world *world, uint32_t slot, const float *initial,
                        const float *velocity);

/* Has a tween's slot go on from `value`. Refresh it afterwards. False if memory runs out. */
bool inb_slot_rebase(inb_world *world, uint32_t slot, const float value[4]);

#endif
