/*
 * Applies the scene's own writes to an entity's pose. Call these before updating the component's
 * register. They return false if memory ran out.
 */
#ifndef INB_DCL_RUNTIME_SCENE_WRITES_H
#define INB_DCL_RUNTIME_SCENE_WRITES_H

#include "dcl/runtime/state.h"

/* A null `pose` deletes the Transform. */
bool inb_apply_transform(inb_dcl_runtime *runtime, inb_entity *entity, const inb_pose *pose,
                         uint32_t parent, uint32_t timestamp);

/* Applies the deletion of a Tween. The entity must have a player. */
bool inb_apply_stop(inb_dcl_runtime *runtime, inb_entity *entity);

/* Applies a Material's texture offset and tiling. */
bool inb_apply_texture(inb_dcl_runtime *runtime, inb_entity *entity, const inb_pose *pose);

#endif
