/* The second half of a step: reloads the lanes that are due, runs the kernels, lists changes. */
#include "value/kernels/kernels.h"
#include "value/value.h"

/* Puts the slots that need the plain evaluator into `changes`, which has room for every slot. */
static uint32_t find_due_slots(inb_world *world, bool new_epoch) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < world->values.pool_count; i++) {
        const inb_lane_pool *pool = &world->values.pools[i];
        if (pool->count == 0) continue;
        uint32_t *list = world->values.changes + count;
        if (new_epoch) {
            memcpy(list, pool->slots, pool->count * sizeof *list);
            count += pool->count;
        } else {
            uint32_t due =
                world->values.kernels->find_due(pool, (float)inb_epoch_time(world->time.now), list);
            count += inb_cross_keys(world, pool, list, due);
        }
    }
    return count;
}

/* Adds the slots that commands have written since the last step, unless a kernel will list them. */
static void list_dirty_slots(inb_world *world) {
    for (uint32_t word = 0; word < world->slots.capacity / 64; word++) {
        for (uint64_t bits = world->values.dirty[word]; bits; bits &= bits - 1) {
            uint32_t slot = word * 64 + (uint32_t)__builtin_ctzll(bits);
            if (world->slots.records[slot].lane >= inb_pool_of(world, slot)->moving) {
                world->values.changes[world->values.change_count++] = slot;
            }
        }
        world->values.dirty[word] = 0;
    }
    world->values.any_dirty = false;
}

void inb_lanes_run(inb_world *world, bool new_epoch) {
    world->values.change_count = 0;
    uint32_t due = find_due_slots(world, new_epoch);
    for (uint32_t i = 0; i < due; i++) {
        uint32_t slot = world->values.changes[i];
        if (inb_slot_catch_up(world, slot) && inb_slot_refresh(world, slot, true) &&
            !(world->values.dirty[slot / 64] >> slot % 64 & 1)) {
            world->values.changes[world->values.change_count++] = slot;
        }
    }
    if (world->values.any_dirty) list_dirty_slots(world);

    for (uint32_t i = 0; i < world->values.pool_count; i++) {
        const inb_lane_pool *pool = &world->values.pools[i];
        if (pool->moving == 0) continue;
        world->values.kernels->run(world, pool);
        memcpy(world->values.changes + world->values.change_count, pool->slots,
               pool->moving * sizeof(uint32_t));
        world->values.change_count += pool->moving;
    }
}

const float *inb_world_values(const inb_world *world) {
    return world ? world->values.current : NULL;
}

const float *inb_world_converted(const inb_world *world) {
    return world ? world->values.converted : NULL;
}

const uint32_t *inb_world_changes(const inb_world *world, uint32_t *count) {
    if (count) *count = world ? world->values.change_count : 0;
    return world ? world->values.changes : NULL;
}
