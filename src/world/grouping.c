/* Finds each slot its group, and its lane there. */
#include "world/world.h"

#define MAX_GROUPS 65536

static int32_t find_group(inb_world *world, const inb_group_kind *kind) {
    uint32_t count = world->group_count;
    for (uint32_t i = 0; i < count; i++) {
        if (memcmp(&world->groups[i].kind, kind, sizeof *kind) == 0) return (int32_t)i;
    }
    if (count == MAX_GROUPS) return -1;
    inb_group *groups = inb_reallocate(world->allocator, world->groups, count + 1, sizeof *groups);
    if (!groups) return -1;
    groups[count] = (inb_group){.kind = *kind};
    inb_group_lay_out(&groups[count]);
    world->groups = groups;
    return (int32_t)world->group_count++;
}

int32_t inb_group_reserve(inb_world *world, const inb_group_kind *kind, uint32_t count) {
    int32_t index = find_group(world, kind);
    if (index < 0) return -1;
    inb_group *group = &world->groups[index];
    uint32_t needed = group->reserved + count;
    if (needed <= group->capacity) return index;
    return inb_group_grow(world->allocator, group, inb_grown(group->capacity, needed)) ? index : -1;
}

void inb_group_destroy(const inb_world *world, inb_group *group) {
    inb_free(world->allocator, group->due);
    inb_free(world->allocator, group->slots);
    inb_free(world->allocator, group->blocks);
}

static void move_lane(inb_world *world, inb_group *group, uint32_t from, uint32_t to, bool moving) {
    if (from == to) return;
    group->due[to] = group->due[from];
    group->slots[to] = group->slots[from];
    world->records[group->slots[to]].lane = to;
    if (!moving) return;

    inb_lane_block *source = inb_block_of(group, from);
    inb_lane_block *target = inb_block_of(group, to);
    from %= INB_BLOCK;
    to %= INB_BLOCK;
    target->start[to] = source->start[from];
    target->rate[to] = source->rate[from];
    for (uint32_t i = 0; i < group->column_count; i++)
        target->columns[i][to] = source->columns[i][from];
    if (group->kind.scaled)
        inb_block_speeds(group, target)[to] = inb_block_speeds(group, source)[from];
}

void inb_lane_release(inb_world *world, uint32_t slot) {
    inb_group *group = inb_group_of(world, slot);
    uint32_t hole = world->records[slot].lane;
    if (hole == INB_NO_LANE) return;
    if (hole < group->moving) {
        move_lane(world, group, --group->moving, hole, true);
        hole = group->moving;
    }
    move_lane(world, group, --group->count, hole, false);
    group->due[group->count] = FLT_MAX;
    world->records[slot].lane = INB_NO_LANE;
}

uint32_t inb_lane_take(inb_world *world, uint32_t slot, bool moving) {
    inb_group *group = inb_group_of(world, slot);
    uint32_t lane = world->records[slot].lane;
    if (lane != INB_NO_LANE && (lane < group->moving) == moving) return lane;
    inb_lane_release(world, slot);
    lane = group->count++;
    if (moving) {
        move_lane(world, group, group->moving, lane, false);
        lane = group->moving++;
    }
    group->slots[lane] = slot;
    world->records[slot].lane = lane;
    return lane;
}
