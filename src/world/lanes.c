/* The second half of a step: wake the lanes that are due, run the kernels, and list changes. */
#include "world/clock.h"
#include "world/kernels/kernels.h"

/* Puts the slots that need the plain evaluator into `changes`, which has room for every slot. */
static uint32_t find_due_slots(inb_world *world, bool new_epoch) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < world->group_count; i++) {
        const inb_group *group = &world->groups[i];
        if (group->count == 0) continue;
        uint32_t *list = world->changes + count;
        if (new_epoch) {
            memcpy(list, group->slots, group->count * sizeof *list);
            count += group->count;
        } else {
            uint32_t due = world->kernels->find_due(group, (float)inb_epoch_time(world->now), list);
            count += inb_cross_keys(world, group, list, due);
        }
    }
    return count;
}

/* Adds the slots that calls have written since the last step, unless a kernel will list them. */
static void list_dirty_slots(inb_world *world) {
    for (uint32_t word = 0; word < world->slot_capacity / 64; word++) {
        for (uint64_t bits = world->dirty[word]; bits; bits &= bits - 1) {
            uint32_t slot = word * 64 + (uint32_t)__builtin_ctzll(bits);
            if (world->records[slot].lane >= inb_group_of(world, slot)->moving) {
                world->changes[world->change_count++] = slot;
            }
        }
        world->dirty[word] = 0;
    }
    world->any_dirty = false;
}

void inb_lanes_run(inb_world *world, bool new_epoch) {
    world->change_count = 0;
    uint32_t due = find_due_slots(world, new_epoch);
    for (uint32_t i = 0; i < due; i++) {
        uint32_t slot = world->changes[i];
        if (inb_slot_wake(world, slot, true) && !(world->dirty[slot / 64] >> slot % 64 & 1)) {
            world->changes[world->change_count++] = slot;
        }
    }
    if (world->any_dirty) list_dirty_slots(world);

    for (uint32_t i = 0; i < world->group_count; i++) {
        const inb_group *group = &world->groups[i];
        if (group->moving == 0) continue;
        world->kernels->run(world, group);
        memcpy(world->changes + world->change_count, group->slots,
               group->moving * sizeof(uint32_t));
        world->change_count += group->moving;
    }
}
