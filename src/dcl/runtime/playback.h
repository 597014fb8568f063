/* Queries and controls the one motion that plays an entity's Tween and TweenSequence. */
#ifndef INB_DCL_RUNTIME_PLAYBACK_H
#define INB_DCL_RUNTIME_PLAYBACK_H

#include "dcl/runtime/state.h"

inb_dcl_state inb_playback_state(const inb_dcl_runtime *runtime, const inb_entity *entity);

/* The entity's pose at a time from inb_runtime_query_time. */
inb_pose inb_playback_pose_at(const inb_dcl_runtime *runtime, const inb_entity *entity,
                              double time);

/* For the functions below, the entity must have a player. */

/* Whether the motion is running, and drives `channel`. */
bool inb_playback_drives(const inb_dcl_runtime *runtime, const inb_entity *entity,
                         inb_channel channel);
void inb_playback_pause(inb_dcl_runtime *runtime, inb_entity *entity, bool paused);
void inb_playback_stop(inb_dcl_runtime *runtime, inb_entity *entity);

#endif
