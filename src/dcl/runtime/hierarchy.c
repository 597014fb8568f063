#include "dcl/runtime/hierarchy.h"

#include "dcl/runtime/entities.h"

void inb_entity_set_parent(inb_dcl_runtime *runtime, inb_entity *entity, uint32_t parent) {
    if (parent == entity->parent) return;
    inb_entity_node *node = &entity->node;
    inb_entity *previous = node->previous_sibling;
    if (previous) {
        previous->node.next_sibling = node->next_sibling;
    } else if (node->parent) {
        node->parent->node.first_child = node->next_sibling;
    }
    if (node->next_sibling) node->next_sibling->node.previous_sibling = previous;
    entity->parent = parent;
    node->parent = parent ? inb_entity_find(runtime, parent) : NULL;
    node->previous_sibling = NULL;
    node->next_sibling = node->parent ? node->parent->node.first_child : NULL;
    if (node->next_sibling) node->next_sibling->node.previous_sibling = entity;
    if (node->parent) node->parent->node.first_child = entity;
    inb_entity_enqueue(runtime, entity, INB_QUEUE_MOVED);
    inb_entity_enqueue(runtime, entity, INB_QUEUE_REPARENTED);
}

/* A search ends where an earlier one of this tick has been, so no entity is visited twice. */
void inb_hierarchy_report_cycles(inb_dcl_runtime *runtime) {
    const uint64_t first_search = runtime->cycle_searches + 1;
    while (runtime->queues[INB_QUEUE_REPARENTED].count) {
        inb_entity *const start = inb_entity_dequeue(runtime, INB_QUEUE_REPARENTED);
        const uint64_t search = ++runtime->cycle_searches;
        inb_entity *entity = start;
        while (entity && entity->node.search < first_search) {
            entity->node.search = search;
            entity = entity->parent ? inb_entity_living(runtime, entity->parent) : NULL;
        }
        if (!entity || entity->node.search != search) continue;
        /* A cycle is new if one of its members was given its parent in this tick. */
        bool is_new = false;
        const inb_entity *member = entity;
        do {
            is_new |= member == start || member->node.links[INB_QUEUE_REPARENTED].queued;
            member = member->node.parent;
        } while (member != entity);
        if (!is_new) continue;
        const char *why = "its parents form a cycle, whose members count as children of the scene";
        inb_runtime_report(runtime, entity->id, INB_DCL_TRANSFORM,
                           &(inb_fault){INB_ERROR_VALUE, 0, why});
    }
}

void inb_entity_set_channel(inb_dcl_runtime *runtime, inb_entity *entity, inb_channel channel,
                            const float value[4]) {
    float *held = entity->pose.channel[channel];
    bool differs = false;
    for (int i = 0; i < 4; i++) differs |= held[i] != value[i];
    memcpy(held, value, sizeof(float[4]));
    if (!differs) return;
    inb_entity_enqueue(runtime, entity,
                       channel <= INB_CHANNEL_SCALE ? INB_QUEUE_MOVED : INB_QUEUE_CHANGED);
}

/*
 * Marks moved entities and their descendants as changed. The queue grows as it is read, and holds
 * no entity twice, so a cycle of parents is harmless.
 */
static void mark_descendants(inb_dcl_runtime *runtime) {
    for (inb_entity *entity = runtime->queues[INB_QUEUE_MOVED].first; entity;
         entity = entity->node.links[INB_QUEUE_MOVED].next) {
        for (inb_entity *child = entity->node.first_child; child;
             child = child->node.next_sibling) {
            if (child->parent != entity->id && !entity->node.replaced) continue;
            inb_entity_enqueue(runtime, child, INB_QUEUE_MOVED);
        }
        entity->node.replaced = false;
        inb_entity_enqueue(runtime, entity, INB_QUEUE_CHANGED);
    }
    while (runtime->queues[INB_QUEUE_MOVED].count) inb_entity_dequeue(runtime, INB_QUEUE_MOVED);
}

const uint32_t *inb_dcl_take_changes(inb_dcl_runtime *runtime, uint32_t *count) {
    if (count) *count = 0;
    if (!runtime || !count) return NULL;
    mark_descendants(runtime);
    uint32_t *taken = runtime->taken.items;
    for (size_t n = runtime->queues[INB_QUEUE_CHANGED].count; n > 0; n--) {
        inb_entity *entity = inb_entity_dequeue(runtime, INB_QUEUE_CHANGED);
        inb_entity_node *node = &entity->node;
        bool exists = inb_entity_exists(entity);
        if (node->was_reported && (!exists || node->reported_id != entity->id)) {
            taken[(*count)++] = node->reported_id;
        }
        if (exists) taken[(*count)++] = entity->id;
        node->was_reported = exists;
        node->reported_id = entity->id;
    }
    return taken;
}
