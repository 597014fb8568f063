/* Questions and commands that only a binding needs, which keeps a handle object for each motion. */
#ifndef INB_MOTION_HOST_H
#define INB_MOTION_HOST_H

#include <inbetween/world.h>

/* A status is an inb_state in its low two bits, and these flags. */
typedef enum inb_status_bit {
    INB_BIT_STATE = 3,
    INB_BIT_PAUSED = 4,
    INB_BIT_BEGUN = 8,     /* it has had a run */
    INB_BIT_STOPPING = 16, /* it is fading out to stop, or its parent no longer plays it */
    INB_BIT_DORMANT = 32,  /* a timeline that was made paused, and has touched nothing yet */
    INB_BIT_ADDS = 64      /* its layers are added to their targets */
} inb_status_bit;

/* Unlike inb_motion_describe, these take no time for a group's members. 0 if the handle is stale.
 */
uint32_t inb_motion_status(const inb_world *world, inb_motion motion);
double inb_motion_time(const inb_world *world, inb_motion motion);

/* The weight that was set, before any driver, fade or parent. */
double inb_motion_own_weight(const inb_world *world, inb_motion motion);

/* The weight with its driver, fade and parents, clamped to 0 to 1; -1 if it is not running. */
double inb_motion_running_weight(const inb_world *world, inb_motion motion);

/* Whether the motion gave any value while its own time went between these two, in ms. */
bool inb_motion_gave_values(const inb_world *world, inb_motion motion, double from, double to);

/* Compares two slots for sorting, lowest layer first. Slots that are not layers come before all. */
int inb_compare_layers(const inb_world *world, uint32_t slot, uint32_t other);

/* Turns on inb_motion_def.step_events, which costs a step time and so waits for a listener. */
inb_status inb_motion_report_steps(inb_world *world, inb_motion motion);

/*
 * From now on, inb_world_next_replaced also reports this motion whenever its parent sets its clock,
 * so that a host need not poll a child at rest. Call it after the parent has been added.
 */
void inb_motion_report_retiming(inb_world *world, inb_motion motion);

/* The host has put back the motion's values itself, so a later revert or restart undoes nothing. */
inb_status inb_motion_forget_values(inb_world *world, inb_motion motion);

/* Has the target published again: `components` in any case, and whichever others are driven. */
inb_status inb_target_republish(inb_world *world, inb_target target, uint32_t components);

#endif
