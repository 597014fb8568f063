/* Reading a vector of a pool's lanes: their progress, their columns and their easings. */
#ifndef INB_VALUE_KERNELS_COLUMN_LANES_H
#define INB_VALUE_KERNELS_COLUMN_LANES_H

#include "clip/shape_lanes.h"
#include "value/value.h"

/* The lanes in a batch. */
#define BATCH_SIZE (LANES_BATCH * INB_LANES)

/* `speeds` is NULL where they are all 1. */
LANES_INLINE vreal progress_of(const inb_lane_block *block, const double *speeds, uint32_t i,
                               double now, bool arc) {
    vtime clock = now - (vtime){0};
    vtime start;
    vtime rate;
    memcpy(&start, block->start + i, sizeof start);
    memcpy(&rate, block->rate + i, sizeof rate);
    if (speeds) {
        vtime speed;
        memcpy(&speed, speeds + i, sizeof speed);
        clock = (clock * speed + INB_ROUNDER) - INB_ROUNDER;
    }
    vtime progress = (clock - start) * rate;
    if (arc) progress = INB_WRAP_ARC(progress);
    return TO_FLOATS(progress);
}

static inline uint32_t lanes_from(const inb_lane_pool *pool, uint32_t first) {
    return pool->moving - first < INB_LANES ? pool->moving - first : INB_LANES;
}

static inline const float *column_at(const inb_lane_pool *pool, uint32_t column, uint32_t first) {
    return inb_block_of(pool, first)->columns[column] + first % INB_BLOCK;
}

/* An easing's code is followed by a column for each of its parameters. */
LANES_INLINE vreal parameter_at(const float *codes, size_t index) {
    return v_load(codes + (index + 1) * INB_BLOCK);
}

/*
 * Runs each easing that occurs in `lanes` on every lane, and keeps the result for the lanes that
 * use it. The other lanes keep the value that they have in `eased`.
 */
LANES_INLINE vreal ease_lanes(const inb_shape *shape, const float *codes, uint32_t lanes, vreal u,
                              vreal eased) {
    vreal parameters[4] = {0};
    for (size_t i = 0; shape->easing_parameters && i < 4; i++) {
        parameters[i] = parameter_at(codes, i);
    }
    while (lanes) {
        float code = codes[__builtin_ctz(lanes)];
        vmask same = v_load(codes) == code;
        vreal own = (uint32_t)code % INB_EASE_AREA == INB_EASE_POINTS
                        ? v_ease_points((uint32_t)code, parameters, u, lanes & v_mask_bits(same))
                        : v_ease((uint32_t)code, parameters, u);
        eased = v_select(same, own, eased);
        lanes &= ~v_mask_bits(same);
    }
    return eased;
}

#endif
