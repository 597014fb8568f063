#include "dcl/runtime/entities.h"

#include "dcl/runtime/history.h"

void inb_entity_enqueue(inb_dcl_runtime *runtime, inb_entity *entity, inb_queue_id id) {
    if (entity->node.links[id].queued) return;
    entity->node.links[id].queued = true;
    inb_queue *queue = &runtime->queues[id];
    if (queue->last) {
        queue->last->node.links[id].next = entity;
    } else {
        queue->first = entity;
    }
    queue->last = entity;
    queue->count++;
}

inb_entity *inb_entity_dequeue(inb_dcl_runtime *runtime, inb_queue_id id) {
    inb_queue *queue = &runtime->queues[id];
    inb_entity *entity = queue->first;
    queue->first = entity->node.links[id].next;
    if (--queue->count == 0) queue->last = NULL;
    entity->node.links[id] = (inb_queue_link){0};
    return entity;
}

inb_entity *inb_entity_find(const inb_dcl_runtime *runtime, uint32_t id) {
    inb_entity **page = runtime->pages[id >> 8 & 0xff];
    return page ? page[id & 0xff] : NULL;
}

bool inb_entity_exists(const inb_entity *entity) {
    for (int i = 0; i < INB_REGISTER_COUNT; i++) {
        if (entity->registers[i].data) return true;
    }
    return false;
}

inb_entity *inb_entity_living(const inb_dcl_runtime *runtime, uint32_t id) {
    inb_entity *entity = inb_entity_find(runtime, id);
    return entity && entity->id == id && inb_entity_exists(entity) ? entity : NULL;
}

void inb_entity_free_parts(const inb_allocator *allocator, inb_entity *entity) {
    for (int i = 0; i < INB_REGISTER_COUNT; i++) inb_free(allocator, entity->registers[i].data);
    inb_free(allocator, entity->player);
    inb_free(allocator, entity->source.items);
    inb_free(allocator, entity->animations.items);
}

void inb_entity_reset(inb_entity *entity, uint32_t id) {
    *entity = (inb_entity){
        .node = entity->node, .id = id, .pose = inb_pose_identity(), .texture = {{0, 0}, {1, 1}}};
    inb_dcl_encode_transform(&entity->pose, 0, entity->latest);
}

inb_entity *inb_entity_find_or_create(inb_dcl_runtime *runtime, uint32_t id) {
    inb_entity *entity = inb_entity_find(runtime, id);
    if (entity) return entity;
    const inb_allocator *allocator = runtime->def.allocator;
    size_t versions = 2 * (runtime->entity_count + 1);
    if (!inb_dcl_buffer_reserve(runtime, &runtime->taken, versions, sizeof(uint32_t))) return NULL;
    inb_entity ***page = &runtime->pages[id >> 8 & 0xff];
    if (!*page) *page = inb_allocate_zeroed(allocator, INB_PAGE_ENTITIES * sizeof(void *));
    entity = *page ? inb_allocate_zeroed(allocator, sizeof *entity) : NULL;
    if (!entity) return NULL;
    (*page)[id & 0xff] = entity;
    runtime->entity_count++;
    inb_entity_reset(entity, id & 0xffff);
    return entity;
}

uint32_t inb_dcl_entities(const inb_dcl_runtime *runtime, uint32_t *entities, uint32_t capacity) {
    uint32_t count = 0;
    for (size_t i = 0; runtime && i < INB_COUNT_OF(runtime->pages); i++) {
        inb_entity **page = runtime->pages[i];
        for (size_t j = 0; page && j < INB_PAGE_ENTITIES; j++) {
            if (!page[j] || !inb_entity_exists(page[j])) continue;
            if (entities && count < capacity) entities[count] = page[j]->id;
            count++;
        }
    }
    return count;
}

void inb_entities_free(inb_dcl_runtime *runtime) {
    for (size_t i = 0; i < INB_COUNT_OF(runtime->pages); i++) {
        inb_entity **page = runtime->pages[i];
        for (size_t j = 0; page && j < INB_PAGE_ENTITIES; j++) {
            if (!page[j]) continue;
            inb_entity_free_parts(runtime->def.allocator, page[j]);
            inb_history_release_clips(&page[j]->node.history);
            inb_free(runtime->def.allocator, page[j]->node.history.bytes.items);
            inb_free(runtime->def.allocator, page[j]);
        }
        inb_free(runtime->def.allocator, page);
    }
}
