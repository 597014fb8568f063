/* The invariants of a world between two calls. */
#include "play/play.h"

#define REQUIRE(condition, broken)                                                                 \
    if (!(condition)) return broken

static const char *check_lanes(const inb_world *world) {
    uint32_t reserved = 0;
    for (uint32_t i = 0; i < world->group_count; i++) {
        const inb_group *group = &world->groups[i];
        REQUIRE(group->moving <= group->count && group->count <= group->reserved &&
                    group->reserved <= group->capacity,
                "a group has more lanes than room");
        for (uint32_t lane = 0; lane < group->count; lane++) {
            const inb_record *record = &world->records[group->slots[lane]];
            REQUIRE(record->clip && record->group == i && record->lane == lane,
                    "a lane and its slot disagree");
        }
        reserved += group->reserved;
    }
    REQUIRE(reserved == world->slot_count - world->free_count, "a slot belongs to no group");
    return NULL;
}

static const char *check_layer(const inb_world *world, uint32_t slot) {
    const inb_record *record = &world->records[slot];
    const inb_layer *layer = &world->layers[slot];
    REQUIRE(record->aimed == (layer->target != INB_NONE), "a slot and its layer disagree");
    REQUIRE(!world->routes[slot] || layer->list == INB_GIVING, "a routed layer is not giving");
    REQUIRE(!(layer->driven & ~layer->components), "a layer drives what it was not aimed at");
    if (!record->aimed) return NULL;
    REQUIRE(inb_stack_under(world, slot)->generation & 1, "a layer's target has been freed");
    if (inb_parent_of(world, layer->first) == INB_NONE) {
        bool plays = record->state == INB_STATE_RUNNING && layer->driven;
        REQUIRE(plays == (layer->list != INB_UNLISTED), "a layer is listed unless it runs");
    }
    if (layer->list == INB_UNLISTED) return NULL;
    const inb_layer *above = &world->layers[layer->above];
    REQUIRE(above->below == slot && above->list == layer->list && above->target == layer->target,
            "a list of layers is broken");
    REQUIRE(inb_layer_above(world, slot) == INB_NONE || above->command >= layer->command,
            "layers are out of order");
    REQUIRE(world->records[inb_root_of(world, layer->first)].state == INB_STATE_RUNNING,
            "a layer has outlived its timeline's run");
    return NULL;
}

static const char *check_slots(const inb_world *world) {
    uint32_t motions = 0;
    uint32_t budget = 0;
    uint32_t routed = 0;
    for (uint32_t slot = 0; slot < world->slot_count; slot++) {
        const inb_record *record = &world->records[slot];
        if (!record->clip) continue;
        REQUIRE(inb_record_ticks(record) == (record->lane != INB_NO_LANE),
                "a slot has a lane unless its clock ticks");
        const char *broken = world->layers ? check_layer(world, slot) : NULL;
        if (broken) return broken;
        motions += record->first;
        routed += world->routes && world->routes[slot];
        if (record->first) budget += inb_event_budget(record);
    }
    REQUIRE(motions == world->motion_count, "the motions are miscounted");
    REQUIRE(routed == world->targets.routed, "the routes are miscounted");
    REQUIRE(budget == world->events_reserved && budget <= world->event_capacity,
            "there is no room for a step's events");
    return NULL;
}

static const char *check_agenda(const inb_world *world) {
    for (uint32_t place = 0; place < world->agenda_count; place++) {
        const inb_moment *moment = &world->agenda[place];
        REQUIRE(world->records[moment->slot].first &&
                    world->agenda_places[moment->slot] == place + 1,
                "a moment and its motion disagree");
        REQUIRE(place == 0 || world->agenda[(place - 1) / 2].clock <= moment->clock,
                "the agenda is out of order");
    }
    return NULL;
}

static const char *check_targets(const inb_world *world) {
    const inb_target_table *table = &world->targets;
    uint32_t pending = 0;
    for (uint32_t target = 0; target < table->count; target++) {
        const inb_stack *stack = &table->stacks[target];
        pending += stack->pending;
        REQUIRE(!stack->busy, "a target was left busy");
        REQUIRE(stack->pending || !(stack->stale || stack->owed),
                "a change would never be published");
        REQUIRE(stack->mixing_at == INB_NONE || table->mixing[stack->mixing_at] == target,
                "the list of mixes is broken");
        REQUIRE(stack->watch_at == INB_NONE || table->watches[stack->watch_at].target == target,
                "the list of watches is broken");
        for (uint32_t i = 0; i < 4; i++) {
            uint32_t slot = stack->shown[i];
            REQUIRE(slot == INB_NONE || world->layers[slot].target == target, "a route is stale");
        }
    }
    REQUIRE(pending == table->pending_count, "the pending targets are miscounted");
    return NULL;
}

const char *inb_world_validate(const inb_world *world) {
    static const char *(*const checks[])(const inb_world *) = {check_lanes, check_slots,
                                                               check_agenda, check_targets};
    const char *broken = NULL;
    for (size_t i = 0; world && !broken && i < INB_COUNT_OF(checks); i++) broken = checks[i](world);
    return broken;
}
