/* Finds each slot its pool, and its lane in that pool. */
#include "value/lanes.h"

#define MAX_POOLS 65536

/* Works out the columns of an empty pool from its format. */
static void lay_out(inb_lane_pool *pool) {
    const inb_shape *shape = &pool->format.shape;
    uint32_t columns = inb_shape_floats(shape);
    pool->easing_column = (uint8_t)columns;
    if (shape->easing) columns += shape->easing_parameters ? 5 : 1;
    pool->curve_column = (uint8_t)columns;
    if (shape->eases_cycle) columns += 4;
    pool->column_count = (uint8_t)columns;
    if (pool->format.scaled) columns += 2;
    pool->block_size = sizeof(inb_lane_block) + columns * sizeof(float[INB_BLOCK]);
}

static bool grow(const inb_world *world, inb_lane_pool *pool, uint32_t capacity) {
    if (!inb_resize(world, &pool->due, capacity, sizeof *pool->due) ||
        !inb_resize(world, &pool->slots, capacity, sizeof *pool->slots) ||
        !inb_resize(world, &pool->blocks, capacity / INB_BLOCK, pool->block_size)) {
        return false;
    }
    /* Scans and kernels read whole vectors, so lanes that are not in use must be harmless. */
    for (uint32_t lane = pool->capacity; lane < capacity; lane++) pool->due[lane] = FLT_MAX;
    memset(inb_block_of(pool, pool->capacity), 0,
           (size_t)(capacity - pool->capacity) / INB_BLOCK * pool->block_size);
    pool->capacity = capacity;
    return true;
}

static int32_t find_pool(inb_world *world, const inb_lane_format *format) {
    inb_value_table *values = &world->values;
    const uint32_t count = values->pool_count;
    for (uint32_t i = 0; i < count; i++) {
        if (memcmp(&values->pools[i].format, format, sizeof *format) == 0) return (int32_t)i;
    }
    if (count == MAX_POOLS || !inb_resize(world, &values->pools, count + 1, sizeof *values->pools))
        return -1;
    values->pools[count] = (inb_lane_pool){.format = *format};
    lay_out(&values->pools[count]);
    return (int32_t)values->pool_count++;
}

int32_t inb_pool_reserve(inb_world *world, const inb_lane_format *format, uint32_t count) {
    int32_t index = find_pool(world, format);
    if (index < 0) return -1;
    inb_lane_pool *pool = &world->values.pools[index];
    uint32_t needed = pool->reserved + count;
    if (needed <= pool->capacity) return index;
    return grow(world, pool, inb_grown(pool->capacity, needed)) ? index : -1;
}

void inb_pool_destroy(const inb_world *world, inb_lane_pool *pool) {
    inb_free(world->allocator, pool->due);
    inb_free(world->allocator, pool->slots);
    inb_free(world->allocator, pool->blocks);
}

static void move_lane(inb_world *world, inb_lane_pool *pool, uint32_t from, uint32_t to,
                      bool moving) {
    if (from == to) return;
    pool->due[to] = pool->due[from];
    pool->slots[to] = pool->slots[from];
    world->slots.records[pool->slots[to]].lane = to;
    if (!moving) return;

    inb_lane_block *source = inb_block_of(pool, from);
    inb_lane_block *target = inb_block_of(pool, to);
    from %= INB_BLOCK;
    to %= INB_BLOCK;
    target->start[to] = source->start[from];
    target->rate[to] = source->rate[from];
    for (uint32_t i = 0; i < pool->column_count; i++)
        target->columns[i][to] = source->columns[i][from];
    if (pool->format.scaled)
        inb_block_speeds(pool, target)[to] = inb_block_speeds(pool, source)[from];
}

void inb_lane_release(inb_world *world, uint32_t slot) {
    uint32_t hole = world->slots.records[slot].lane;
    if (hole == INB_NONE) return;
    inb_lane_pool *pool = inb_pool_of(world, slot);
    if (hole < pool->moving) {
        move_lane(world, pool, --pool->moving, hole, true);
        hole = pool->moving;
    }
    move_lane(world, pool, --pool->count, hole, false);
    pool->due[pool->count] = FLT_MAX;
    world->slots.records[slot].lane = INB_NONE;
}

uint32_t inb_lane_take(inb_world *world, uint32_t slot, bool moving) {
    inb_lane_pool *pool = inb_pool_of(world, slot);
    uint32_t lane = world->slots.records[slot].lane;
    if (lane != INB_NONE && (lane < pool->moving) == moving) return lane;
    inb_lane_release(world, slot);
    lane = pool->count++;
    if (moving) {
        move_lane(world, pool, pool->moving, lane, false);
        lane = pool->moving++;
    }
    pool->slots[lane] = slot;
    world->slots.records[slot].lane = lane;
    return lane;
}
