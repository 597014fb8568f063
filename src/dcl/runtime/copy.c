/* Copies a runtime, for rollback. Entities in the two runtimes correspond by number. */
#include <inbetween/copy.h>

#include "dcl/runtime/entities.h"
#include "dcl/runtime/history.h"
#include "motion/motion.h"

static void copy_buffer(inb_copier *copier, inb_dcl_buffer *to, const inb_dcl_buffer *from,
                        size_t room, size_t size) {
    size_t capacity = inb_larger(to->capacity, room);
    inb_copier_fill(copier, &to->items, to->capacity * size, capacity * size, from->items,
                    from->count * size);
    if (copier->real) *to = (inb_dcl_buffer){to->items, from->count, capacity};
}

/* `player_sizes` are those in the destination's runtime and in the source's. */
static void copy_entity(inb_copier *copier, inb_entity *to, const inb_entity *from,
                        const size_t player_sizes[2]) {
    inb_entity made = *from;
    for (int i = 0; i < INB_REGISTER_COUNT; i++) {
        const inb_register *own = &to->registers[i];
        inb_register *copy = &made.registers[i];
        copy->data = own->data;
        copy->capacity = (uint32_t)inb_larger(own->data ? own->capacity : 0, copy->length);
        inb_copier_mirror(copier, &copy->data, own->capacity, from->registers[i].data,
                          copy->length);
    }
    made.player = to->player;
    made.source = to->source;
    made.animations = to->animations;
    inb_copier_mirror(copier, &made.player, player_sizes[0], from->player, player_sizes[1]);
    copy_buffer(copier, &made.source, &from->source, from->source.count, 1);
    copy_buffer(copier, &made.animations, &from->animations, from->animations.count, 1);
    if (copier->real) {
        inb_history_retain_clips(&from->node.history);
        inb_history_release_clips(&to->node.history);
    }
    const inb_dcl_buffer *history = &from->node.history.bytes;
    made.node.history.bytes = to->node.history.bytes;
    copy_buffer(copier, &made.node.history.bytes, history, history->count, 1);
    if (copier->real) *to = made;
}

/*
 * Returns the number of entities that `to` then has in the page. Any that `from` lacks are reset.
 */
static size_t copy_page(inb_copier *copier, inb_dcl_runtime *to, const inb_dcl_runtime *from,
                        uint32_t page) {
    if (!to->pages[page] && !from->pages[page]) return 0;
    if (!to->pages[page]) {
        to->pages[page] = inb_copier_take(copier, INB_PAGE_ENTITIES * sizeof(void *));
    }
    const size_t player_sizes[] = {inb_player_size(&to->def), inb_player_size(&from->def)};
    size_t count = 0;
    for (uint32_t id = page << 8; id < (page + 1) << 8; id++) {
        inb_entity *own = inb_entity_find(to, id);
        const inb_entity *source = inb_entity_find(from, id);
        if (!own && !source) continue;
        inb_entity blank = {0};
        if (!source) inb_entity_reset(&blank, id);
        if (!own) own = inb_copier_take(copier, sizeof *own);
        if (copier->real) to->pages[page][id & 0xff] = own;
        copy_entity(copier, own ? own : &blank, source ? source : &blank, player_sizes);
        count++;
    }
    return count;
}

static void relink(const inb_dcl_runtime *to, inb_entity **link) {
    if (*link) *link = inb_entity_find(to, (*link)->id);
}

/* The copied links point to the source's entities. Redirects them to the destination's. */
static void relink_all(inb_dcl_runtime *to) {
    for (uint32_t id = 0; id <= UINT16_MAX; id += to->pages[id >> 8] ? 1 : INB_PAGE_ENTITIES) {
        inb_entity *entity = inb_entity_find(to, id);
        if (!entity) continue;
        inb_entity_node *node = &entity->node;
        for (int i = 0; i < INB_QUEUE_COUNT; i++) relink(to, &node->links[i].next);
        relink(to, &node->parent);
        relink(to, &node->first_child);
        relink(to, &node->next_sibling);
        relink(to, &node->previous_sibling);
    }
    for (int i = 0; i < INB_QUEUE_COUNT; i++) {
        relink(to, &to->queues[i].first);
        relink(to, &to->queues[i].last);
    }
}

static void copy_runtime(inb_copier *copier, void *target, const void *source) {
    inb_dcl_runtime *to = target;
    const inb_dcl_runtime *from = source;
    inb_world_transcribe(copier, to->world, from->world);
    size_t entities = 0;
    for (uint32_t page = 0; page < INB_PAGE_ENTITIES; page++) {
        entities += copy_page(copier, to, from, page);
    }
    const size_t needs[INB_BUFFER_COUNT][2] = {
        [INB_BUFFER_OWNERS] = {from->owners.count, sizeof(inb_owner)},
        [INB_BUFFER_CHANGES] = {inb_larger(from->player_count, from->changes.count),
                                sizeof(uint32_t)},
        [INB_BUFFER_TAKEN] = {2 * entities, sizeof(uint32_t)},
        [INB_BUFFER_PROBLEMS] = {from->problems.count, sizeof(inb_dcl_problem)},
        [INB_BUFFER_OUTPUT] = {from->output.count, 1},
        [INB_BUFFER_MODELS] = {from->models.count, sizeof(inb_dcl_model_def)},
        [INB_BUFFER_SCRATCH] = {from->scratch.capacity, 1}};
    for (int i = 0; i < INB_BUFFER_COUNT; i++) {
        copy_buffer(copier, &to->buffers[i], &from->buffers[i], needs[i][0], needs[i][1]);
    }
    if (!copier->real) return;
    const inb_dcl_runtime own = *to;
    *to = *from;
    to->def.allocator = own.def.allocator;
    to->world = own.world;
    memcpy((void *)to->pages, (const void *)own.pages, sizeof own.pages);
    memcpy(to->buffers, own.buffers, sizeof own.buffers);
    to->entity_count = entities;
    relink_all(to);
}

inb_status inb_dcl_copy(inb_dcl_runtime *to, const inb_dcl_runtime *from) {
    if (!to || !from) return INB_ERROR_ARGUMENT;
    return inb_copier_run(to->def.allocator, copy_runtime, to, from);
}
