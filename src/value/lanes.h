/*
 * Lanes. A lane is the present segment of one running slot, laid out for a SIMD kernel. Lanes of
 * one format share a pool, which is a struct of arrays:
 *
 *     pool     [ moving ............ | waiting ]     due[], slots[], and blocks of 8 lanes
 *                    | the kernels scatter by slots[]
 *                    v
 *     values   [ xyzw ][ xyzw ][ xyzw ] ...          by slot
 *
 * A waiting lane has a value that holds still. It is only scanned, to find when it is due.
 */
#ifndef INB_VALUE_LANES_H
#define INB_VALUE_LANES_H

#include "clip/segment.h"
#include "clock/clock.h"

/* Lanes in a block: as many as the widest kernel takes at once. */
#define INB_BLOCK 8

typedef struct inb_lane_format {
    inb_shape shape;
    uint8_t conversion;
    bool scaled; /* its lanes have speeds of their own */
} inb_lane_format;

/* progress = (time - start) * rate. Rows of floats follow, and in a scaled pool a row of speeds. */
typedef struct inb_lane_block {
    double start[INB_BLOCK];
    double rate[INB_BLOCK];
    float columns[][INB_BLOCK];
} inb_lane_block;

typedef struct inb_lane_pool {
    inb_lane_format format;
    uint8_t easing_column; /* the easing's code, then its four parameters; the terms come before */
    uint8_t curve_column;  /* low, high, origin and scale, as in inb_key_curve_floats */
    uint8_t column_count;
    uint32_t block_size;
    uint32_t moving, count;
    uint32_t reserved; /* the slots that belong here, so that taking a lane never allocates */
    uint32_t queued;   /* see queue.c */
    uint32_t capacity;
    float *due; /* the epoch time at which each lane needs its next segment; early, never late */
    uint32_t *slots;
    char *blocks;
} inb_lane_pool;

static inline inb_lane_pool *inb_pool_of(const inb_world *world, uint32_t slot) {
    return &world->values.pools[world->slots.records[slot].pool];
}

static inline inb_lane_block *inb_block_of(const inb_lane_pool *pool, uint32_t lane) {
    return (inb_lane_block *)(pool->blocks + (size_t)(lane / INB_BLOCK) * pool->block_size);
}

static inline double *inb_block_speeds(const inb_lane_pool *pool, inb_lane_block *block) {
    return (double *)block->columns[pool->column_count];
}

/* The index of the pool of this format, with room for `count` more slots; -1 if memory runs out. */
int32_t inb_pool_reserve(inb_world *world, const inb_lane_format *format, uint32_t count);
void inb_pool_destroy(const inb_world *world, inb_lane_pool *pool);

/* Gives the slot a moving lane or a waiting lane, unless it has that kind already. */
uint32_t inb_lane_take(inb_world *world, uint32_t slot, bool moving);
void inb_lane_release(inb_world *world, uint32_t slot);

/* Writes `count` floats across a lane's columns, from `column` on. */
static inline void inb_lane_store(const inb_lane_pool *pool, uint32_t lane, uint32_t column,
                                  const float *floats, uint32_t count) {
    inb_lane_block *block = inb_block_of(pool, lane);
    for (uint32_t i = 0; i < count; i++) block->columns[column + i][lane % INB_BLOCK] = floats[i];
}

/* A lane's start is a double, and must be exact. */
static inline bool inb_lane_can_hold(const inb_segment *segment) {
    const int64_t longest = (int64_t)1 << 52;
    return segment->kind == INB_SEGMENT_MOVING && segment->elapsed <= longest &&
           segment->elapsed >= -longest;
}

static inline void inb_lane_load(const inb_world *world, const inb_lane_pool *pool, uint32_t lane,
                                 const inb_segment *segment, double speed) {
    const inb_shape *shape = &pool->format.shape;
    inb_lane_block *block = inb_block_of(pool, lane);
    uint32_t i = lane % INB_BLOCK;
    block->start[i] =
        inb_scale_time(inb_epoch_time(world->time.now), speed) - (double)segment->elapsed;
    block->rate[i] = segment->rate;
    if (pool->format.scaled) inb_block_speeds(pool, block)[i] = speed;
    if (shape->easing) block->columns[pool->easing_column][i] = (float)segment->easing;
    if (shape->easing_parameters)
        inb_lane_store(pool, lane, pool->easing_column + 1U, segment->parameters, 4);
    if (shape->eases_cycle) {
        block->columns[pool->curve_column][i] = FLT_MAX; /* no progress lies in this key curve */
    } else {
        inb_lane_store(pool, lane, 0, segment->terms, pool->easing_column);
    }
}

#endif
