#include "world/world.h"

#define MAX_GROUPS 65536

static void lay_out(inb_group *group) {
    const inb_shape *shape = &group->kind.shape;
    uint32_t columns = inb_shape_floats(shape);
    group->easing_column = (uint8_t)columns;
    if (shape->easing) columns += shape->easing_parameters ? 5 : 1;
    group->piece_column = (uint8_t)columns;
    if (shape->eases_cycle) columns += 4;
    group->column_count = (uint8_t)columns;
    if (group->kind.scaled) columns += 2;
    group->block_size = sizeof(inb_lane_block) + columns * sizeof(float[INB_BLOCK]);
}

static int32_t find_group(inb_world *world, const inb_group_kind *kind) {
    uint32_t count = world->group_count;
    for (uint32_t i = 0; i < count; i++) {
        if (memcmp(&world->groups[i].kind, kind, sizeof *kind) == 0) return (int32_t)i;
    }
    if (count == MAX_GROUPS) return -1;
    inb_group *groups = inb_reallocate(world->allocator, world->groups, count + 1, sizeof *groups);
    if (!groups) return -1;
    groups[count] = (inb_group){.kind = *kind};
    lay_out(&groups[count]);
    world->groups = groups;
    return (int32_t)world->group_count++;
}

static bool grow(const inb_world *world, inb_group *group, uint32_t needed) {
    uint32_t capacity = inb_grown(group->capacity, needed);
    float *due = inb_reallocate(world->allocator, group->due, capacity, sizeof *due);
    if (!due) return false;
    group->due = due;
    uint32_t *slots = inb_reallocate(world->allocator, group->slots, capacity, sizeof *slots);
    if (!slots) return false;
    group->slots = slots;
    char *blocks =
        inb_reallocate(world->allocator, group->blocks, capacity / INB_BLOCK, group->block_size);
    if (!blocks) return false;
    group->blocks = blocks;

    /* Scans and kernels read whole vectors, so lanes that are not in use must be harmless. */
    for (uint32_t lane = group->capacity; lane < capacity; lane++) due[lane] = FLT_MAX;
    memset(inb_block_of(group, group->capacity), 0,
           (size_t)(capacity - group->capacity) / INB_BLOCK * group->block_size);
    group->capacity = capacity;
    return true;
}

int32_t inb_group_reserve(inb_world *world, const inb_group_kind *kind, uint32_t count) {
    int32_t index = find_group(world, kind);
    if (index < 0) return -1;
    inb_group *group = &world->groups[index];
    uint32_t needed = group->reserved + count;
    return needed <= group->capacity || grow(world, group, needed) ? index : -1;
}

void inb_group_destroy(const inb_world *world, inb_group *group) {
    inb_free(world->allocator, group->due);
    inb_free(world->allocator, group->slots);
    inb_free(world->allocator, group->blocks);
}

void inb_lane_store(const inb_group *group, uint32_t lane, uint32_t column, const float *floats,
                    uint32_t count) {
    inb_lane_block *block = inb_block_of(group, lane);
    for (uint32_t i = 0; i < count; i++) block->columns[column + i][lane % INB_BLOCK] = floats[i];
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
