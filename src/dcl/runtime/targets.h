/*
 * Each tweened channel of an entity is a target in the world. So when the scene moves an entity
 * during a tween, the result follows the same rules as in any other host.
 */
#ifndef INB_DCL_RUNTIME_TARGETS_H
#define INB_DCL_RUNTIME_TARGETS_H

#include "dcl/runtime/state.h"

/* Sets the targets of `def`, and creates those that are missing. False if memory ran out. */
bool inb_targets_bind(inb_dcl_runtime *runtime, inb_entity *entity, inb_motion_def *def);
void inb_targets_remove(inb_dcl_runtime *runtime, inb_entity *entity);

/* Gives a value that the scene wrote to the channel's target, if there is one. */
inb_status inb_targets_set(inb_dcl_runtime *runtime, const inb_entity *entity, inb_channel channel,
                           const float value[4]);

/* Copies the world's changes into the entities' poses. */
void inb_targets_collect(inb_dcl_runtime *runtime, bool time_passed);

/* Whether the entity's motion is running, is not paused, and has time left. */
bool inb_targets_will_move(const inb_dcl_runtime *runtime, const inb_entity *entity);

/*
 * The world publishes a value only when it changes. After time has passed, this also restores the
 * constant values that the scene has written over, such as the direction that a move faces.
 */
void inb_targets_restore(inb_dcl_runtime *runtime);

/* The entity that a motion plays on. */
inb_entity *inb_targets_entity(const inb_dcl_runtime *runtime, inb_motion motion);

/* Clamps to INB_MAX_VALUE. A fast tween can pass that, but a Transform or a start must not. */
void inb_clamp_value(float value[4]);

#endif
