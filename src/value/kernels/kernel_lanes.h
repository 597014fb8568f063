/* The kernels, for vectors of INB_LANES floats. Each includer gets its own `kernels`. */
#include "clip/shape_lanes.h"
#include "value/kernels/kernels.h"
#include "value/value.h"

/*
 * Fewer lanes than this stay in the cache, where batches are faster. With more lanes, a loop that
 * loads some while it computes others is faster.
 */
#define MANY_ARCS 20000

/* In lanes. */
#define BATCH_SIZE (LANES_BATCH * INB_LANES)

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

/* Eases every lane as a cubic Bézier, which is much faster for a batch than vector by vector. */
static void ease_beziers(const inb_lane_pool *pool, uint32_t first, const vreal *progress,
                         vreal *eased, size_t count) {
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

/* The commonest kinds get a loop with no branch in it. Returns the lanes done: whole blocks. */
LANES_INLINE uint32_t run_plain(const inb_world *world, const inb_lane_pool *pool, bool arc,
                                bool scaled) {
    const inb_shape line = {.width = 3, .terms = 2};
    const uint32_t done = pool->moving / INB_BLOCK * INB_BLOCK;
    const size_t block_size = pool->block_size;
    const double now = inb_epoch_time(world->time.now);
    const uint32_t *slots = pool->slots;
    const char *blocks = pool->blocks;
    float *values = world->values.current;
    for (uint32_t first = 0; first < done; first += INB_BLOCK, blocks += block_size) {
        const inb_lane_block *block = (const inb_lane_block *)blocks;
#pragma GCC unroll 2
        for (uint32_t i = 0; i < INB_BLOCK; i += INB_LANES) {
            const float *terms = block->columns[0] + i;
            vreal value[4];
            vreal s =
                progress_of(block, scaled ? (const double *)block->columns[6] : NULL, i, now, arc);
            if (arc) {
                vreal sine;
                vreal cosine;
                v_sincos_here(v_arc_angle(terms, INB_BLOCK, s), &sine, &cosine);
                v_arc(terms, INB_BLOCK, sine, cosine, value);
            } else {
                v_polynomial(line, terms, INB_BLOCK, s, value);
            }
            v_scatter(value, values, slots + first + i, INB_LANES);
        }
    }
    return done;
}

/*
 * The loop for an eased lerp of a vec3, which is what most calls of `to` play. Returns how many
 * lanes it has evaluated: whole vectors.
 */
static uint32_t run_eased_lines(const inb_world *world, const inb_lane_pool *pool) {
    const inb_shape line = {.width = 3, .terms = 2, .easing = INB_EASE_OUT_QUAD};
    const uint32_t all = (1U << INB_LANES) - 1;
    const uint32_t done = pool->moving / INB_LANES * INB_LANES;
    const double now = inb_epoch_time(world->time.now);
    for (uint32_t lane = 0; lane < done; lane += INB_LANES) {
        inb_lane_block *block = inb_block_of(pool, lane);
        const float *codes = column_at(pool, pool->easing_column, lane);
        const double *speeds = pool->format.scaled ? inb_block_speeds(pool, block) : NULL;
        vreal s = progress_of(block, speeds, lane % INB_BLOCK, now, false);
        if (v_mask_bits(v_load(codes) == R(INB_EASE_OUT_QUAD)) == all) {
            s = v_ease_out_quad(s);
        } else {
            s = ease_lanes(&line, codes, all, s, s);
        }
        vreal value[4];
        v_polynomial(line, column_at(pool, 0, lane), INB_BLOCK, s, value);
        v_scatter(value, world->values.current, pool->slots + lane, INB_LANES);
    }
    return done;
}

/*
 * The loop for springs on a vec3 at speed 1. Springs that began together and have the same settings
 * are at the same phase, so a batch of them shares one evaluation of the oscillator. Returns
 * how many lanes it has evaluated: whole batches.
 */
static uint32_t run_springs(const inb_world *world, const inb_lane_pool *pool) {
    const inb_shape shape = {.width = 3, .terms = 3, .spring = INB_SPRING_LINE};
    const uint32_t done = pool->moving / BATCH_SIZE * BATCH_SIZE;
    const double now = inb_epoch_time(world->time.now);
    const inb_lane_pool own = *pool; /* a copy, which the stores below cannot alter */
    float *values = world->values.current;
    for (uint32_t first = 0; first < done; first += BATCH_SIZE) {
        vreal lefts[LANES_BATCH];
        vreal swungs[LANES_BATCH];
        vreal splits[LANES_BATCH];
        vbits differences = {0};
        for (uint32_t n = 0, lane = first; n < LANES_BATCH; n++, lane += INB_LANES) {
            const vreal s =
                progress_of(inb_block_of(&own, lane), NULL, lane % INB_BLOCK, now, false);
            v_spring_phases(column_at(&own, shape.width * shape.terms, lane), INB_BLOCK, s,
                            &lefts[n], &swungs[n], &splits[n]);
            differences |= (v_to_bits(lefts[n]) ^ v_to_bits(lefts[0])) |
                           (v_to_bits(swungs[n]) ^ v_to_bits(swungs[0])) |
                           (v_to_bits(splits[n]) ^ v_to_bits(splits[0]));
        }
        const bool shared = !v_mask_bits((vmask)(differences != 0));
        v_oscillate_all(lefts, swungs, splits, shared ? 1 : LANES_BATCH);
        for (uint32_t lane = first; lane < first + BATCH_SIZE; lane += INB_LANES) {
            const uint32_t n = shared ? 0 : (lane - first) / INB_LANES;
            vreal value[4] = {0};
            for (uint32_t i = 0; i < shape.width; i++) {
                value[i] = v_spring_component(shape, column_at(&own, i, lane), INB_BLOCK, lefts[n],
                                              swungs[n]);
            }
            v_scatter(value, values, own.slots + lane, INB_LANES);
        }
    }
    return done;
}

static void run(const inb_world *world, const inb_lane_pool *pool) {
    const inb_lane_format *format = &pool->format;
    const inb_shape *shape = &format->shape;
    const bool direct = !shape->finish && !format->conversion;
    const bool plain = direct && !shape->easing;
    const bool lines = shape->width == 3 && shape->terms == 2;
    uint32_t done = 0;
    if (direct && lines && shape->easing && !shape->easing_parameters && !shape->eases_cycle) {
        done = run_eased_lines(world, pool);
    } else if (plain && lines) {
        done = format->scaled ? run_plain(world, pool, false, true)
                              : run_plain(world, pool, false, false);
    } else if (plain && shape->spring == INB_SPRING_LINE && shape->width == 3 && !format->scaled) {
        done = run_springs(world, pool);
    } else if (plain && shape->arc && !format->scaled && pool->moving >= MANY_ARCS) {
        done = run_plain(world, pool, true, false);
    }
    for (; done < pool->moving; done += BATCH_SIZE) {
        uint32_t vectors = (pool->moving - done + INB_LANES - 1) / INB_LANES;
        run_batch(world, pool, done, vectors < LANES_BATCH ? vectors : LANES_BATCH);
    }
}

static const inb_kernel_set kernels = {
    .name = KERNELS_NAME,
    .find_due = find_due,
    .run = run,
};
