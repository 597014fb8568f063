/*
 * Rollback. After a copy, the same calls give both the same bits, handles and events:
 *
 *     inb_world_copy(saved, world);    at each frame that you may come back to
 *     inb_world_copy(world, saved);    to come back
 *
 * `to` keeps its own allocator and kernels. It allocates only where it has less room than `from`
 * uses, and stays as it was if that fails. Ask for its arrays again afterwards. The two share
 * clips, so the allocator of `from` must outlive both.
 */
#ifndef INBETWEEN_COPY_H
#define INBETWEEN_COPY_H

#include "dcl.h"
#include "instances.h"
#include "rig.h"

#ifdef __cplusplus
extern "C" {
#endif

/* With its motions, targets and timelines, and the last step's changes and events. */
INB_API inb_status inb_world_copy(inb_world *to, const inb_world *from);

/*
 * Arrays, instances and rigs lie beside their worlds. Copy each straight after its world, into one
 * that was created on the other world with the same count and width, or skeleton.
 */
INB_API inb_status inb_array_copy(inb_array *to, const inb_array *from);
INB_API inb_status inb_instances_copy(inb_instances *to, const inb_instances *from);
INB_API inb_status inb_rig_copy(inb_rig *to, const inb_rig *from);

/* With its options and its models, and all that it has yet to tell the scene or the host. */
INB_API inb_status inb_dcl_copy(inb_dcl_runtime *to, const inb_dcl_runtime *from);

#ifdef __cplusplus
}
#endif
#endif
