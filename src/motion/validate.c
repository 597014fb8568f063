/* The invariants of a world between two calls. */
#include "motion/motion.h"

#define REQUIRE(condition, broken)                                                                 \
    if (!(condition)) return broken

static const char *check_lanes(const inb_world *world) {
    uint32_t reserved = 0;
    for (uint32_t i = 0; i < world->values.pool_count; i++) {
        const inb_lane_pool *pool = &world->values.pools[i];
        REQUIRE(pool->moving <= pool->count && pool->count <= pool->reserved &&
                    pool->reserved <= pool->capacity,
                "a pool has more lanes than room");
        for (uint32_t lane = 0; lane < pool->count; lane++) {
            const inb_record *record = &world->slots.records[pool->slots[lane]];
            REQUIRE(record->clip && record->pool == i && record->lane == lane &&
                        record->scaled == pool->format.scaled,
                    "a lane and its slot disagree");
        }
        reserved += pool->reserved;
    }
    for (uint32_t slot = 0; slot < world->slots.count; slot++) {
        reserved -= world->slots.records[slot].clip != NULL;
    }
    REQUIRE(reserved == 0, "a slot belongs to no pool");
    return NULL;
}

static const char *check_layer(const inb_world *world, uint32_t slot) {
    const inb_layer *layer = inb_layer_at(world, slot);
    REQUIRE(!world->targets.outputs[slot] || layer->list == INB_ACTIVE,
            "a layer with an output is not active");
    REQUIRE(!(layer->driven & ~layer->components), "a layer drives more than it was given");
    REQUIRE(inb_stack_under(world, slot)->generation & 1, "a layer's target has been freed");
    if (inb_parent_of(world, layer->first) == INB_NONE) {
        bool plays = world->slots.records[slot].state == INB_STATE_RUNNING && layer->driven;
        REQUIRE(plays == (layer->list != INB_UNLISTED), "a layer is listed unless it runs");
    }
    if (layer->list == INB_UNLISTED) return NULL;
    const inb_layer *above = inb_layer_at(world, layer->above);
    REQUIRE(above->below == slot && above->list == layer->list && above->target == layer->target,
            "a list of layers is broken");
    REQUIRE(inb_layer_above(world, slot) == INB_NONE || above->command >= layer->command,
            "layers are out of order");
    REQUIRE(world->slots.records[inb_root_of(world, layer->first)].state == INB_STATE_RUNNING,
            "a layer has outlived its timeline's run");
    return NULL;
}

static const char *check_slots(const inb_world *world) {
    uint32_t motions = 0;
    uint32_t ticking_clocks = 0;
    uint32_t budget = 0;
    uint32_t outputs = 0;
    for (uint32_t slot = 0; slot < world->slots.count; slot++) {
        const inb_record *record = &world->slots.records[slot];
        if (!record->clip && !record->first) continue;
        REQUIRE((record->clip && inb_record_ticks(record)) == (record->lane != INB_NONE),
                "a slot has a lane unless its clip is playing");
        const char *broken = record->has_target ? check_layer(world, slot) : NULL;
        if (broken) return broken;
        motions += record->first;
        ticking_clocks += !record->clip && inb_record_ticks(record);
        outputs += record->has_target && world->targets.outputs[slot];
        if (record->first) budget += inb_event_budget(record);
    }
    REQUIRE(motions == world->slots.motion_count, "the motions are miscounted");
    REQUIRE(ticking_clocks == world->clocks.ticking_count, "the ticking clocks are miscounted");
    REQUIRE(outputs == world->targets.output_count, "the outputs are miscounted");
    REQUIRE(budget == world->events.reserved && budget <= world->events.capacity,
            "there is no room for a step's events");
    return NULL;
}

static const char *check_agenda(const inb_world *world) {
    const inb_moment *moments = world->agenda.moments;
    for (uint32_t place = 0; place < world->agenda.count; place++) {
        const uint32_t first = moments[place].first;
        REQUIRE(world->slots.records[first].first &&
                    inb_clock_at(world, first)->agenda_place == place + 1,
                "a moment and its motion disagree");
        REQUIRE(place == 0 || moments[(place - 1) / 2].when <= moments[place].when,
                "the agenda is out of order");
    }
    return NULL;
}

static bool kept_mix_is_right(const inb_world *world, const inb_stack *stack) {
    if (!world->targets.kept_mixes || !(stack->generation & 1)) return true;
    inb_world plain = *world;
    plain.targets.kept_mixes = NULL;
    const inb_blend kept = inb_stack_value(world, stack, 0);
    const inb_blend mixed = inb_stack_value(&plain, stack, 0);
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): it is the bits that matter
    return kept.form == mixed.form && memcmp(&kept.vector, &mixed.vector, sizeof kept.vector) == 0;
}

static const char *check_targets(const inb_world *world) {
    const inb_target_table *table = &world->targets;
    uint32_t pending = 0;
    for (uint32_t target = 0; target < table->count; target++) {
        const inb_stack *stack = &table->stacks[target];
        pending += stack->pending;
        REQUIRE(!stack->busy, "a target was left busy");
        REQUIRE(kept_mix_is_right(world, stack), "a kept mix is out of date");
        REQUIRE(stack->pending || !(stack->stale || stack->owed),
                "a change would never be published");
        REQUIRE(stack->mixing_at == INB_NONE || table->mixing[stack->mixing_at] == target,
                "the list of mixes is broken");
        REQUIRE(stack->watch_at == INB_NONE || table->watches[stack->watch_at].target == target,
                "the list of watches is broken");
        for (uint32_t i = 0; i < 4; i++) {
            uint32_t slot = stack->shown[i];
            REQUIRE(slot == INB_NONE || table->layers[slot].target == target, "an output is stale");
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
