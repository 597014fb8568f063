/*
 * Which entities lie below which, and so what a change reaches. The ties are between numbers, as a
 * parent may not exist yet; a child's `parent` says which version it means.
 */
#include "dcl/runtime/runtime.h"

void inb_family_adopt(inb_dcl_runtime *runtime, inb_entity *entity, uint32_t parent) {
    if (parent == entity->parent) return;
    inb_ties *ties = &entity->ties;
    if (ties->above) {
        inb_entity *previous = ties->previous_sibling;
        *(previous ? &previous->ties.next_sibling : &ties->above->ties.first_child) =
            ties->next_sibling;
        if (ties->next_sibling) ties->next_sibling->ties.previous_sibling = previous;
    }
    entity->parent = parent;
    ties->above = parent ? inb_entity_find(runtime, parent) : NULL;
    ties->previous_sibling = NULL;
    ties->next_sibling = ties->above ? ties->above->ties.first_child : NULL;
    if (ties->next_sibling) ties->next_sibling->ties.previous_sibling = entity;
    if (ties->above) ties->above->ties.first_child = entity;
    inb_entity_enqueue(runtime, entity, INB_QUEUE_DISPLACED);
}

void inb_entity_set(inb_dcl_runtime *runtime, inb_entity *entity, inb_channel channel,
                    const float value[4]) {
    float *held = entity->pose.channel[channel];
    bool differs = false;
    for (int i = 0; i < 4; i++) differs |= held[i] != value[i];
    memcpy(held, value, sizeof(float[4]));
    if (!differs) return;
    inb_entity_enqueue(runtime, entity,
                       channel <= INB_CHANNEL_SCALE ? INB_QUEUE_DISPLACED : INB_QUEUE_CHANGED);
}

/* The queue grows as it is read, and takes no entity twice, so a cycle does no harm. */
static void reach_children(inb_dcl_runtime *runtime) {
    for (inb_entity *entity = runtime->queues[INB_QUEUE_DISPLACED].first; entity;
         entity = entity->ties.links[INB_QUEUE_DISPLACED].next) {
        for (inb_entity *child = entity->ties.first_child; child;
             child = child->ties.next_sibling) {
            if (child->parent != entity->id && !entity->ties.replaced) continue;
            inb_entity_enqueue(runtime, child, INB_QUEUE_DISPLACED);
        }
        entity->ties.replaced = false;
        inb_entity_enqueue(runtime, entity, INB_QUEUE_CHANGED);
    }
    inb_entity *next = inb_queue_take(runtime, INB_QUEUE_DISPLACED);
    while (next) next = inb_entity_leave(next, INB_QUEUE_DISPLACED);
}

const uint32_t *inb_dcl_take_changes(inb_dcl_runtime *runtime, uint32_t *count) {
    if (count) *count = 0;
    if (!runtime || !count) return NULL;
    reach_children(runtime);
    uint32_t *taken = runtime->taken.items;
    for (inb_entity *entity = inb_queue_take(runtime, INB_QUEUE_CHANGED); entity;
         entity = inb_entity_leave(entity, INB_QUEUE_CHANGED)) {
        inb_ties *ties = &entity->ties;
        bool exists = inb_entity_exists(entity);
        if (ties->is_listed && (!exists || ties->listed != entity->id)) {
            taken[(*count)++] = ties->listed;
        }
        if (exists) taken[(*count)++] = entity->id;
        ties->is_listed = exists;
        ties->listed = entity->id;
    }
    return taken;
}
