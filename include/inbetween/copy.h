/*
 * Copying state, for rollback. After a copy, the same calls give the same bits, handles and events
 * on both objects:
 *
 *     inb_world_copy(saved, world);    in each frame that you may roll back to
 *     inb_world_copy(world, saved);    to roll back
 *
 * `to` keeps its own allocator and kernels. A copy allocates only if `to` has less capacity than
 * `from` uses, and if that fails, `to` is unchanged. Pointers into `to` are invalid after a copy.
 * Both objects share the same clips, so the allocator of `from` must outlive both.
 */
#ifndef INBETWEEN_COPY_H
#define INBETWEEN_COPY_H

#include "dcl.h"
#include "instances.h"
#include "rig.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Copies the motions, targets and timelines, and the last step's changes and events. */
INB_API inb_status inb_world_copy(inb_world *to, const inb_world *from);

/*
 * Copying a world does not copy its arrays, instances or rigs. Copy each of them straight after its
 * world. `to` must belong to the destination world, and have the same count and width, or the same
 * skeleton, as `from`.
 */
INB_API inb_status inb_array_copy(inb_array *to, const inb_array *from);
INB_API inb_status inb_instances_copy(inb_instances *to, const inb_instances *from);
INB_API inb_status inb_rig_copy(inb_rig *to, const inb_rig *from);

/* Copies the entities, options and models, and all pending messages and changes. */
INB_API inb_status inb_dcl_copy(inb_dcl_runtime *to, const inb_dcl_runtime *from);

#ifdef __cplusplus
}
#endif
#endif
