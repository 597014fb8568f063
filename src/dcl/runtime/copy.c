/* Copying a runtime. An entity of one stands for the entity of the same number in the other. */
#include <inbetween/copy.h>

#include "dcl/runtime/runtime.h"
#include "motion/motion.h"

static void copy_list(inb_copier *copier, inb_dcl_list *to, const inb_dcl_list *from, size_t room,
                      size_t size) {
    size_t capacity = inb_larger(to->capacity, room);
    inb_copier_fill(copier, &to->items, to->capacity * size, capacity * size, from->items,
                    from->count * size);
    if (copier->real) *to = (inb_dcl_list){to->items, from->count, capacity};
}

static void copy_entity(inb_copier *copier, inb_entity *to, const inb_entity *from) {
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
    inb_copier_mirror(copier, &made.player, sizeof(inb_player), from->player, sizeof(inb_player));
    copy_list(copier, &made.source, &from->source, from->source.count, 1);
    copy_list(copier, &made.animations, &from->animations, from->animations.count, 1);
    if (copier->real) *to = made;
}

/* Returns how many entities `to` then has. Those that `from` lacks stay, as ones never written. */
static size_t copy_page(inb_copier *copier, inb_dcl_runtime *to, const inb_dcl_runtime *from,
                        uint32_t page) {
    if (!to->pages[page] && !from->pages[page]) return 0;
    if (!to->pages[page]) {
        to->pages[page] = inb_copier_take(copier, INB_PAGE_ENTITIES * sizeof(void *));
    }
    size_t count = 0;
    for (uint32_t id = page << 8; id < (page + 1) << 8; id++) {
        inb_entity *own = inb_entity_find(to, id);
        const inb_entity *model = inb_entity_find(from, id);
        if (!own && !model) continue;
        inb_entity blank = {0};
        if (!model) inb_entity_reset(&blank, id);
        if (!own) own = inb_copier_take(copier, sizeof *own);
        if (copier->real) to->pages[page][id & 0xff] = own;
        copy_entity(copier, own ? own : &blank, model ? model : &blank);
        count++;
    }
    return count;
}

static void retie(const inb_dcl_runtime *to, inb_entity **link) {
    if (*link) *link = inb_entity_find(to, (*link)->id);
}

/* Every link still leads to an entity of the other runtime. */
static void retie_all(inb_dcl_runtime *to) {
    for (uint32_t id = 0; id <= UINT16_MAX; id += to->pages[id >> 8] ? 1 : INB_PAGE_ENTITIES) {
        inb_entity *entity = inb_entity_find(to, id);
        if (!entity) continue;
        inb_ties *ties = &entity->ties;
        for (int i = 0; i < INB_QUEUE_COUNT; i++) retie(to, &ties->links[i].next);
        retie(to, &ties->above);
        retie(to, &ties->first_child);
        retie(to, &ties->next_sibling);
        retie(to, &ties->previous_sibling);
    }
    for (int i = 0; i < INB_QUEUE_COUNT; i++) {
        retie(to, &to->queues[i].first);
        retie(to, &to->queues[i].last);
    }
}

static void transcribe(inb_copier *copier, void *target, const void *source) {
    inb_dcl_runtime *to = target;
    const inb_dcl_runtime *from = source;
    inb_world_transcribe(copier, to->world, from->world);
    size_t entities = 0;
    for (uint32_t page = 0; page < INB_PAGE_ENTITIES; page++) {
        entities += copy_page(copier, to, from, page);
    }
    const size_t rooms[INB_DCL_LIST_COUNT][2] = {
        [INB_DCL_LIST_OWNERS] = {from->owners.count, sizeof(inb_owner)},
        [INB_DCL_LIST_CHANGES] = {inb_larger(from->player_count, from->changes.count),
                                  sizeof(uint32_t)},
        [INB_DCL_LIST_TAKEN] = {2 * entities, sizeof(uint32_t)},
        [INB_DCL_LIST_PROBLEMS] = {from->problems.count, sizeof(inb_dcl_problem)},
        [INB_DCL_LIST_OUTPUT] = {from->output.count, 1},
        [INB_DCL_LIST_MODELS] = {from->models.count, sizeof(inb_dcl_model_def)},
        [INB_DCL_LIST_SCRATCH] = {from->scratch.capacity, 1}};
    for (int i = 0; i < INB_DCL_LIST_COUNT; i++) {
        copy_list(copier, &to->lists[i], &from->lists[i], rooms[i][0], rooms[i][1]);
    }
    if (!copier->real) return;
    const inb_dcl_runtime own = *to;
    *to = *from;
    to->def.allocator = own.def.allocator;
    to->world = own.world;
    memcpy((void *)to->pages, (const void *)own.pages, sizeof own.pages);
    memcpy(to->lists, own.lists, sizeof own.lists);
    to->entity_count = entities;
    retie_all(to);
}

inb_status inb_dcl_copy(inb_dcl_runtime *to, const inb_dcl_runtime *from) {
    if (!to || !from) return INB_ERROR_ARGUMENT;
    return inb_copier_run(to->def.allocator, transcribe, to, from);
}
