/*
 * A scene sees a pose that is at least one tick old, and often sends it back: in a Transform of
 * which it edited only a part, or as a Tween's start. Applying such an echo would rewind the
 * entity. A value is an echo only if the scene can have been holding it, so the runtime keeps
 * the Transforms that it sent in the last `reply_ticks` ticks.
 *
 * For all these functions, the entity must have a player.
 */
#ifndef INB_DCL_RUNTIME_ECHOES_H
#define INB_DCL_RUNTIME_ECHOES_H

#include "dcl/runtime/state.h"

/* The last Transform that the scene sent. */
inb_pose inb_echo_last_written(const inb_entity *entity);

/* Records that `pose` was sent to the scene. */
void inb_echo_remember(const inb_dcl_runtime *runtime, inb_entity *entity, const inb_pose *pose);

/*
 * Returns the mask of the channels that a Transform from the scene really edits, and replaces those
 * channels of `pose` with the values to apply now.
 */
uint32_t inb_echo_interpret(inb_dcl_runtime *runtime, inb_entity *entity, inb_pose *pose,
                            uint32_t timestamp);

/* If a start of the player's new Tween is an echo, replaces it with the current value. */
void inb_echo_replace_start(const inb_dcl_runtime *runtime, inb_entity *entity);

#endif
