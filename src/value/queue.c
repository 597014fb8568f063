/*
 * Evaluating many paused slots at once. A paused slot has no lane, but its pool has room for one.
 * So segments wait in the pool's last lanes, and the pool's kernel evaluates them together.
 */
#include "value/kernels/kernels.h"
#include "value/value.h"

/* Few enough to stay in the nearest cache. */
#define QUEUE_LANES INB_SCAN

static void run_queue(const inb_world *world, inb_lane_pool *pool) {
    const uint32_t first = pool->capacity - QUEUE_LANES;
    inb_lane_pool queue = *pool;
    queue.slots += first;
    queue.blocks = (char *)inb_block_of(pool, first);
    queue.moving = pool->queued;
    world->values.kernels->run(world, &queue);
    pool->queued = 0;
}

bool inb_queue_segment(inb_world *world, uint32_t slot, const inb_segment *segment) {
    inb_lane_pool *pool = inb_pool_of(world, slot);
    if (pool->count + QUEUE_LANES > pool->capacity || pool->format.shape.eases_cycle ||
        !inb_lane_can_hold(segment))
        return false;
    const uint32_t lane = pool->capacity - QUEUE_LANES + pool->queued++;
    pool->slots[lane] = slot;
    inb_lane_load(world, pool, lane, segment, 1);
    if (pool->queued == QUEUE_LANES) run_queue(world, pool);
    return true;
}

void inb_queues_run(inb_world *world) {
    for (uint32_t i = 0; i < world->values.pool_count; i++) {
        if (world->values.pools[i].queued) run_queue(world, &world->values.pools[i]);
    }
}
