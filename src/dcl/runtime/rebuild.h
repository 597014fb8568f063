/*
 * Builds an entity's motion from its Tween and TweenSequence. That is deferred to the end of the
 * tick, so that the order of the components within a tick does not matter.
 */
#ifndef INB_DCL_RUNTIME_REBUILD_H
#define INB_DCL_RUNTIME_REBUILD_H

#include "dcl/runtime/state.h"

/* `cause` is the offset of the message that needs the rebuild, for error reports. */
void inb_rebuild_request(inb_dcl_runtime *runtime, inb_entity *entity, inb_rebuild rebuild,
                         size_t cause);

/* Runs the requested rebuilds, within a budget that grows with the `received` bytes of the tick. */
void inb_rebuild_run(inb_dcl_runtime *runtime, size_t received);

#endif
