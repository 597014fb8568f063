/* The table of entities, their versions, and the queues that they wait in. */
#include "dcl/runtime/runtime.h"

bool inb_dcl_list_reserve(const inb_dcl_runtime *runtime, inb_dcl_list *array, size_t count,
                          size_t size) {
    if (count <= array->capacity) return true;
    size_t capacity = count > 2 * array->capacity ? count : 2 * array->capacity;
    uint8_t *items = inb_reallocate(runtime->def.allocator, array->items, capacity, size);
    if (!items) return false;
    memset(items + array->capacity * size, 0, (capacity - array->capacity) * size);
    array->items = items;
    array->capacity = capacity;
    return true;
}

void inb_entity_enqueue(inb_dcl_runtime *runtime, inb_entity *entity, int queue) {
    if (entity->ties.links[queue].queued) return;
    inb_queue *line = &runtime->queues[queue];
    entity->ties.links[queue].queued = true;
    *(line->last ? &line->last->ties.links[queue].next : &line->first) = entity;
    line->last = entity;
    line->count++;
}

inb_entity *inb_queue_take(inb_dcl_runtime *runtime, int queue) {
    inb_entity *first = runtime->queues[queue].first;
    runtime->queues[queue] = (inb_queue){0};
    return first;
}

inb_entity *inb_entity_leave(inb_entity *entity, int queue) {
    inb_entity *next = entity->ties.links[queue].next;
    entity->ties.links[queue] = (inb_link){0};
    return next;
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

static void free_parts(const inb_allocator *allocator, inb_entity *entity) {
    for (int i = 0; i < INB_REGISTER_COUNT; i++) inb_free(allocator, entity->registers[i].data);
    inb_free(allocator, entity->player);
    inb_free(allocator, entity->source.items);
    inb_free(allocator, entity->animations.items);
}

/* It keeps its place in the queues, which pass over an entity that has nothing for them. */
void inb_entity_reset(inb_entity *entity, uint32_t id) {
    *entity = (inb_entity){
        .ties = entity->ties, .id = id, .pose = inb_pose_identity(), .texture = {{0, 0}, {1, 1}}};
    entity->placed = inb_trs_of(&entity->pose);
    inb_dcl_encode_transform(&entity->pose, 0, entity->shared);
}

void inb_entity_clear(inb_dcl_runtime *runtime, inb_entity *entity, uint32_t id) {
    if (entity->player) {
        inb_playback_stop(runtime, entity);
        inb_targets_remove(runtime, entity);
        runtime->player_count--;
    }
    if (inb_entity_exists(entity)) {
        entity->ties.replaced = true;
        inb_entity_enqueue(runtime, entity, INB_QUEUE_DISPLACED);
    }
    inb_family_adopt(runtime, entity, 0);
    free_parts(runtime->def.allocator, entity);
    inb_entity_reset(entity, id);
}

inb_entity *inb_entity_provide(inb_dcl_runtime *runtime, uint32_t id) {
    inb_entity *entity = inb_entity_find(runtime, id);
    if (entity) return entity;
    const inb_allocator *allocator = runtime->def.allocator;
    size_t versions = 2 * (runtime->entity_count + 1);
    if (!inb_dcl_list_reserve(runtime, &runtime->taken, versions, sizeof(uint32_t))) return NULL;
    inb_entity ***page = &runtime->pages[id >> 8 & 0xff];
    if (!*page) *page = inb_allocate_zeroed(allocator, INB_PAGE_ENTITIES * sizeof(void *));
    entity = *page ? inb_allocate_zeroed(allocator, sizeof *entity) : NULL;
    if (!entity) return NULL;
    (*page)[id & 0xff] = entity;
    runtime->entity_count++;
    inb_entity_reset(entity, id & 0xffff);
    return entity;
}

inb_entity *inb_entity_claim(inb_dcl_runtime *runtime, uint32_t id) {
    inb_entity *entity = inb_entity_provide(runtime, id);
    if (entity && entity->id != id) inb_entity_clear(runtime, entity, id);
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
            if (page[j]) free_parts(runtime->def.allocator, page[j]);
            inb_free(runtime->def.allocator, page[j]);
        }
        inb_free(runtime->def.allocator, page);
    }
}
