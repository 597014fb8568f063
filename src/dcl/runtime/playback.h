/* Queries and controls the one motion that plays an entity's Tween and TweenSequence. */
#ifndef INB_DCL_RUNTIME_PLAYBACK_H
#define INB_DCL_RUNTIME_PLAYBACK_H

#include "dcl/runtime/state.h"

inb_dcl_state inb_playback_state(const inb_dcl_runtime *runtime, const inb_entity *entity);

/* The clip of the entity's motion, paused or not; NULL if it has none, or that has ended. */
inb_clip *inb_playback_clip(const inb_dcl_runtime *runtime, const inb_entity *entity);

/* For the functions below, the entity must have a player. */

/* The mask of the Transform's numbers that a continuous tween is moving. */
uint32_t inb_playback_continuous_numbers(const inb_dcl_runtime *runtime, const inb_entity *entity);
void inb_playback_pause(inb_dcl_runtime *runtime, inb_entity *entity, bool paused);
void inb_playback_stop(inb_dcl_runtime *runtime, inb_entity *entity);

#endif
