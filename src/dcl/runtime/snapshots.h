/* An entity at any time: the present and the future from the entity, and the past from its history.
 */
#ifndef INB_DCL_RUNTIME_SNAPSHOTS_H
#define INB_DCL_RUNTIME_SNAPSHOTS_H

#include "dcl/runtime/history.h"

/* `time` comes from inb_runtime_query_time. An unknown entity has the identity pose. */
inb_snapshot inb_snapshot_at(const inb_dcl_runtime *runtime, uint32_t id, double time);

/* The position, rotation and scale at a time for which inb_snapshot_at gave the snapshot. */
inb_pose inb_snapshot_pose(const inb_snapshot *snapshot, double time);

/* Notes that the entity is being changed, and so needs a new snapshot in its history. */
void inb_snapshot_request(inb_dcl_runtime *runtime, inb_entity *entity);

/* Adds the snapshot if one was requested, and drops the expired ones. False if memory ran out. */
bool inb_snapshot_record(const inb_dcl_runtime *runtime, inb_entity *entity);

/* Calls inb_snapshot_record for each entity that needs it, at the end of a tick. */
void inb_snapshots_update(inb_dcl_runtime *runtime);

#endif
