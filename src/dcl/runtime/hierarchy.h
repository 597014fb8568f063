/*
 * Tracks parents and changes, so that a host learns of every entity that a move affects. Links are
 * between entity numbers, as a parent may not exist yet. A child's `parent` id has the version.
 */
#ifndef INB_DCL_RUNTIME_HIERARCHY_H
#define INB_DCL_RUNTIME_HIERARCHY_H

#include "dcl/runtime/state.h"

/* Call inb_entity_find_or_create for the parent first. A parent of 0 is the scene. */
void inb_entity_set_parent(inb_dcl_runtime *runtime, inb_entity *entity, uint32_t parent);

/* Reports each cycle of parents that this tick has made. */
void inb_hierarchy_report_cycles(inb_dcl_runtime *runtime);

/* Sets one channel of the entity's pose, and queues the change. */
void inb_entity_set_channel(inb_dcl_runtime *runtime, inb_entity *entity, inb_channel channel,
                            const float value[4]);

#endif
