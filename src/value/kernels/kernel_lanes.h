/* The kernels, for vectors of INB_LANES floats. Each includer gets its own `kernels`. */
#include "value/kernels/kernels.h"
#include "value/kernels/loop_lanes.h"

static uint32_t find_due(const inb_lane_pool *pool, float now, uint32_t *lanes) {
    const float *times = pool->due;
    uint32_t total = pool->count;
    uint32_t count = 0;
    /* One word of bits for many lanes, since a branch for each vector is often mispredicted. */
    for (uint32_t first = 0; first < total; first += INB_SCAN) {
        uint64_t due = 0;
#pragma GCC unroll 16
        for (uint32_t i = 0; i < INB_SCAN; i += INB_LANES) {
            due |= (uint64_t)v_mask_bits(v_load(times + first + i) <= now) << i;
        }
        for (; due; due &= due - 1) lanes[count++] = first + (uint32_t)__builtin_ctzll(due);
    }
    return count;
}

/* Eases every lane as a cubic Bézier, which is much faster for a batch than vector by vector. */
static void ease_beziers(const inb_lane_pool *pool, uint32_t first, const vreal *progress,
                         vreal *eased, size_t count) {
    if (count == 0) return;
    bezier_axis x[LANES_BATCH];
    const float *codes[LANES_BATCH];
    for (size_t i = 0; i < count; i++, first += INB_LANES) {
        codes[i] = column_at(pool, pool->easing_column, first);
        x[i] = axis_of(parameter_at(codes[i], 0), parameter_at(codes[i], 2));
    }
    v_solve_beziers(x, progress, eased, count);
    for (size_t i = 0; i < count; i++) {
        bezier_axis y = axis_of(parameter_at(codes[i], 1), parameter_at(codes[i], 3));
        eased[i] = v_pin_ends(progress[i], axis_at(&y, eased[i]));
    }
}

LANES_INLINE vreal follow_curves(const inb_world *world, const inb_lane_pool *pool, uint32_t first,
                                 uint32_t lanes, vreal progress) {
    const float *curve = column_at(pool, pool->curve_column, first);
    uint32_t inside =
        v_mask_bits(progress >= v_load(curve)) & v_mask_bits(progress < v_load(curve + INB_BLOCK));
    float each[INB_LANES];
    v_store(each, progress);
    for (lanes &= ~inside; lanes; lanes &= lanes - 1) {
        uint32_t i = (uint32_t)__builtin_ctz(lanes);
        inb_lane_load_curve(world, pool, first + i, each[i]);
    }
    return v_along_curve(progress, v_load(curve + (size_t)2 * INB_BLOCK),
                         v_load(curve + (size_t)3 * INB_BLOCK));
}

static __attribute__((noinline)) void scatter(const inb_lane_pool *pool, uint32_t first,
                                              vreal values[][4], size_t count, float *target) {
    const uint32_t *slots = pool->slots + first;
    for (size_t i = 1; i < count; i++, slots += INB_LANES) {
        v_scatter(values[i - 1], target, slots, INB_LANES);
    }
    v_scatter(values[count - 1], target, slots, lanes_from(pool, (uint32_t)(slots - pool->slots)));
}

/* Takes `count` vectors of lanes through each stage in turn. */
static void run_batch(const inb_world *world, const inb_lane_pool *pool, uint32_t first,
                      size_t count) {
    if (count == 0) return;
    const inb_shape shape = pool->format.shape;
    const double now = inb_epoch_time(world->time.now);
    const bool beziers = shape.easing == INB_EASE_CUBIC_BEZIER;
    vreal progress[LANES_BATCH];
    vreal along[LANES_BATCH];
    const float *terms[LANES_BATCH];
    vreal values[LANES_BATCH][4];
    for (uint32_t i = 0, lane = first; i < count; i++, lane += INB_LANES) {
        inb_lane_block *block = inb_block_of(pool, lane);
        const double *speeds = pool->format.scaled ? inb_block_speeds(pool, block) : NULL;
        along[i] = progress[i] = progress_of(block, speeds, lane % INB_BLOCK, now, shape.arc);
    }
    if (beziers) ease_beziers(pool, first, progress, along, count);
    for (uint32_t i = 0, lane = first; i < count; i++, lane += INB_LANES) {
        vreal s = along[i];
        if (shape.easing) {
            const float *codes = column_at(pool, pool->easing_column, lane);
            uint32_t lanes = (1U << lanes_from(pool, lane)) - 1;
            uint32_t done = beziers ? v_mask_bits(v_load(codes) == R(INB_EASE_CUBIC_BEZIER)) : 0;
            if (lanes & ~done) s = ease_lanes(&shape, codes, lanes & ~done, progress[i], s);
            if (shape.eases_cycle) s = follow_curves(world, pool, lane, lanes, s);
        }
        if (shape.arc) {
            along[i] = v_arc_angle(column_at(pool, 0, lane), INB_BLOCK, s);
        } else if (shape.spring) {
            along[i] = s;
            terms[i] = column_at(pool, 0, lane);
        } else {
            v_formula(shape, column_at(pool, 0, lane), INB_BLOCK, s, values[i]);
        }
    }
    if (shape.arc) {
        vreal cosines[LANES_BATCH];
        v_sincos_all(along, cosines, count);
        for (uint32_t i = 0, lane = first; i < count; i++, lane += INB_LANES) {
            v_arc(column_at(pool, 0, lane), INB_BLOCK, along[i], cosines[i], values[i]);
        }
    }
    if (shape.spring) v_springs(shape, terms, INB_BLOCK, along, values, count);
    if (shape.finish) v_finish(shape.finish, values, count);
    scatter(pool, first, values, count, world->values.current);
    if (pool->format.conversion) {
        v_convert(pool->format.conversion, values, count);
        scatter(pool, first, values, count, world->values.converted);
    }
}

static void run(const inb_world *world, const inb_lane_pool *pool) {
    for (uint32_t done = run_own_loop(world, pool); done < pool->moving; done += BATCH_SIZE) {
        uint32_t vectors = (pool->moving - done + INB_LANES - 1) / INB_LANES;
        run_batch(world, pool, done, vectors < LANES_BATCH ? vectors : LANES_BATCH);
    }
}

static const inb_kernel_set kernels = {
    .name = KERNELS_NAME,
    .find_due = find_due,
    .run = run,
};
