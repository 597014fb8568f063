/*
 * The commonest formats have loops of their own, which take each vector from its progress to its
 * slots in one pass. They use the same formulas as the batches do, and so give the same bits.
 */
#ifndef INB_VALUE_KERNELS_LOOP_LANES_H
#define INB_VALUE_KERNELS_LOOP_LANES_H

#include "value/kernels/column_lanes.h"

/*
 * Fewer lanes than this stay in the cache, where batches are faster. With more lanes, a loop that
 * loads some while it computes others is faster.
 */
#define MANY_ARCS 20000

/*
 * The loop for a lerp of a vec3, or for an arc, with no easing. Returns how many lanes it has
 * evaluated: whole blocks.
 */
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
    const inb_lane_pool own = *pool; /* a copy, which the stores cannot alias */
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

/* Returns how many of the pool's first lanes it has evaluated: 0 if their format has no loop. */
static uint32_t run_own_loop(const inb_world *world, const inb_lane_pool *pool) {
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
    return done;
}

#endif
