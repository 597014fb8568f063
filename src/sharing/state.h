/*
 * All that a motion and its targets know beyond their definitions, as numbers that mean the same on
 * any machine. js/shared/fields.ts lists the fields of each struct in the same order, and checks
 * their ranges. Any numbers within those ranges are safe to set.
 *
 * A state is set on a motion that has just been added idle: layers first, and children before their
 * parents. replay.h then puts the motion in play.
 */
#ifndef INB_SHARING_STATE_H
#define INB_SHARING_STATE_H

#include <inbetween/world.h>

/* Times are in ms. The fields that inb_record, inb_clock and inb_placement have mean the same. */
typedef struct inb_clock_state {
    double state, time, speed, paused, weight;
    double begun, reversed, abandoned, reverted;
    double dead, resting;
    double ended;            /* a group's member has ended, and has released its targets */
    double dormant;          /* of a timeline */
    double duration, extent; /* of a parent; -1 stands for INB_NEVER */
    /* Of a rig's clip: see inb_fade and inb_clip_instance. */
    double started, stopping;
    double fade_level, fade_left, fades_out;
    double ran_out, handed_over, has_followed;
    double phase; /* a blend's clip time */
} inb_clock_state;

/* A value of a target has five numbers, of which the last is its inb_form. */
typedef struct inb_layer_state {
    double start[4], velocity[4], resume_point[4];
    double last[4]; /* its value, unless that follows from the time of a run in progress */
    double undo[5], origin[5];
    double lost, lent; /* masks of components */
    double needs_start, folded, has_shown, has_undo, touched, flipped, resumes;
    double rebased; /* a tween continues from `last`, because the host has moved its target */
} inb_layer_state;

typedef struct inb_target_state {
    double base[5], carry[5], destination[5];
    double carried, under_way;
} inb_target_state;

inb_clock_state inb_clock_state_get(const inb_world *world, uint32_t first);
inb_status inb_clock_state_set(inb_world *world, uint32_t first, const inb_clock_state *state);

/* Sets only the fields of a rig's clip. A clip that comes in changes those, in other clips too. */
void inb_clip_state_set(inb_world *world, uint32_t first, const inb_clock_state *state);

inb_layer_state inb_layer_state_get(inb_world *world, uint32_t slot);
void inb_layer_state_set(inb_world *world, uint32_t slot, const inb_layer_state *state);

/* Sets the rest of the layer's state, once its motion has been put in play. */
inb_status inb_layer_state_finish(inb_world *world, uint32_t slot, const inb_layer_state *state);

/* Replaces only the start and the velocity, of a layer that may be in play. */
void inb_layer_start_set(inb_world *world, uint32_t slot, const inb_layer_state *state);

inb_target_state inb_target_state_get(const inb_world *world, uint32_t target);

/* Replaces what lies beneath the target's layers in these components, and has them published. */
void inb_target_state_set(inb_world *world, uint32_t target, uint32_t components,
                          const inb_target_state *state);

/* Lets a target that drove the speed of a removed motion drive the motion that takes its place. */
void inb_speed_driver_release(inb_world *world, uint32_t target);

/* A number that is higher for a motion that was begun later. 0 if the handle is stale. */
uint64_t inb_motion_order(const inb_world *world, inb_motion motion);

#endif
