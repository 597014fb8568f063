/*
 * Decentraland's Animator. Only the scene's writes change a state's timing, so its time is known
 * for any moment, and does not depend on whether the model was added before or after the writes.
 */
#ifndef INB_DCL_RUNTIME_ANIMATOR_H
#define INB_DCL_RUNTIME_ANIMATOR_H

#include "dcl/runtime/history.h"

/*
 * Apply an Animator or a GltfContainer, before its register is updated. A null `data` deletes the
 * component. They return false if memory ran out.
 */
bool inb_animator_apply(inb_dcl_runtime *runtime, inb_entity *entity, const inb_pb_reader *data,
                        uint32_t timestamp);
bool inb_animator_set_source(inb_dcl_runtime *runtime, inb_entity *entity,
                             const inb_pb_reader *data);

/* Describes state `index`, or returns false if there is none. `model` is the entity's, or NULL. */
bool inb_animator_describe(const inb_dcl_model_def *model, const inb_snapshot *entity,
                           uint32_t index, double time, inb_dcl_animation *animation);

/* Writes the entity's Animator for a new client, in which a state that has ended ends at once. */
void inb_animator_write_for_joiner(const inb_dcl_runtime *runtime, const inb_entity *entity,
                                   inb_pb_output *output);

/* Sends the Animator back to the scene if a state has reached its end. */
void inb_animator_flush(inb_dcl_runtime *runtime, inb_entity *entity);

#endif
