/*
 * Values: what a motion's clip gives at the time on its clock. Each slot holds four floats. The
 * plain evaluator sets them after a command, and the kernels after each step, with the same bits.
 * Nothing here knows of other motions: layers.h combines the values of several.
 */
#ifndef INB_VALUE_VALUE_H
#define INB_VALUE_VALUE_H

#include "value/lanes.h"

/* The size of an item in a column that has four floats for each slot. */
#define INB_VALUE_BITS 128

/* ---- Taking and freeing a motion's slots: allocate.c ---- */

/* Takes an idle motion's slots, with an inb_conversion for each channel. Gives the first slot. */
inb_status inb_motion_allocate(inb_world *world, const inb_motion_def *def,
                               const uint8_t *conversions, uint32_t *first);
void inb_motion_free(inb_world *world, uint32_t first);

/* ---- One slot: slot.c ---- */

/* The slot as the plain evaluator sees it. `path` is room for the motion's first channel. */
inb_channel_run inb_channel_run_of(const inb_world *world, uint32_t slot, inb_channel_run *path);

/* Stores a value and its converted form. */
void inb_slot_store(inb_world *world, uint32_t slot, const float value[4]);

/* Has the next step list the slot among its changes, unless the slot has a target. */
void inb_slot_mark(inb_world *world, uint32_t slot);

/*
 * Sets the slot's lane and value for its present time. Returns whether the host must write the
 * value. With `kernels_follow`, a moving value is left to the kernels.
 */
bool inb_slot_refresh(inb_world *world, uint32_t slot, bool kernels_follow);

/* The slot's value at any time of its own. */
void inb_slot_sample(const inb_world *world, uint32_t slot, int64_t time, float value[4]);

/* Loads the piece that holds `progress` into a lane whose easing spans the cycle. */
void inb_lane_load_curve(const inb_world *world, const inb_lane_pool *pool, uint32_t lane,
                         float progress);

/* Whether `present` is what this slot left in its target, so that its last start counts again. */
bool inb_slot_left(const inb_world *world, uint32_t slot, const float *present);

/* Sets the value that the slot's run starts from. `velocity` may be NULL. */
void inb_slot_set_start(inb_world *world, uint32_t slot, const float *initial,
                        const float *velocity);

/* Has a tween's slot continue from `value`. Refresh it afterwards. False if memory runs out. */
bool inb_slot_rebase(inb_world *world, uint32_t slot, const float value[4]);

/* Sets the seed that a rebase has given a slot, or with NULL frees it. False if memory runs out. */
bool inb_slot_set_seed(inb_world *world, uint32_t slot, const inb_tween_origin *seed);

/* ---- Many paused slots: queue.c ---- */

/*
 * Has a paused slot's value set from the segment, by inb_queues_run at the latest. No slot may take
 * a lane before that call. False if no kernel can do it.
 */
bool inb_queue_segment(inb_world *world, uint32_t slot, const inb_segment *segment);
void inb_queues_run(inb_world *world);

/* ---- One motion's run, with or without a clip: run.c ---- */

/* Sets the state and the time, which is clamped to the run, and loads the lanes and values. */
void inb_run_set(inb_world *world, uint32_t first, inb_state state, int64_t time);

/* Lets the motion, and all its descendants, have a speed other than 1. False without memory. */
bool inb_run_allow_speed(inb_world *world, uint32_t first);

/* Loads the lanes and values again, after a change to the motion's rate or start. */
void inb_run_refresh(inb_world *world, uint32_t first);

/* Within a step, brings the motion up to the present moment, with its events. */
void inb_run_catch_up(inb_world *world, uint32_t first);

/* Makes the motion idle where it is. With `fills`, returns whether that restored its start. */
bool inb_run_stop(inb_world *world, uint32_t first, bool fills);

/* ---- The second half of a step: crossing.c and run_lanes.c ---- */

/*
 * Moves each of `count` due lanes on to its next key, where that is simple. Overwrites `lanes`
 * with the slots of the other lanes, and returns how many they are.
 */
uint32_t inb_cross_keys(inb_world *world, const inb_lane_pool *pool, uint32_t *lanes,
                        uint32_t count);

/* Reloads the lanes that are due, runs the kernels, and lists the slots that changed. */
void inb_lanes_run(inb_world *world, bool new_epoch);

/* ---- Copying: copy.c ---- */

/*
 * Copies the seeds, the lane pools and the targets. The columns must have been fitted, and are
 * left to the caller, as are the counts in `to`.
 */
void inb_values_copy(inb_copier *copier, inb_world *to, const inb_world *from);

#endif
