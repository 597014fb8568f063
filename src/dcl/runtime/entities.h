/* The table of entities, and the queues that let a tick visit only the entities with work to do. */
#ifndef INB_DCL_RUNTIME_ENTITIES_H
#define INB_DCL_RUNTIME_ENTITIES_H

#include "dcl/runtime/state.h"

/* Does nothing if the entity is already in the queue. */
void inb_entity_enqueue(inb_dcl_runtime *runtime, inb_entity *entity, inb_queue_id id);

/* Removes the first entity from a queue that is not empty. The entity may have been deleted. */
inb_entity *inb_entity_dequeue(inb_dcl_runtime *runtime, inb_queue_id id);

/* The entity with this id's number, of any version; NULL if there has been none. */
inb_entity *inb_entity_find(const inb_dcl_runtime *runtime, uint32_t id);

/* Like inb_entity_find, but creates version 0 if there is none. NULL if memory ran out. */
inb_entity *inb_entity_find_or_create(inb_dcl_runtime *runtime, uint32_t id);

/* Whether the entity has a component that the runtime reads. */
bool inb_entity_exists(const inb_entity *entity);

/* The entity with exactly this id; NULL if it does not exist. */
inb_entity *inb_entity_living(const inb_dcl_runtime *runtime, uint32_t id);

/* Gives the entity the state of a new one, but keeps its `node`. Frees nothing. */
void inb_entity_reset(inb_entity *entity, uint32_t id);
void inb_entity_free_parts(const inb_allocator *allocator, inb_entity *entity);
void inb_entities_free(inb_dcl_runtime *runtime);

#endif
