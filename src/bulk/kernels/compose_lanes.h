/* Composes base x translation x rotation x scale, with one instance in each lane. */
#ifndef INB_BULK_KERNELS_COMPOSE_LANES_H
#define INB_BULK_KERNELS_COMPOSE_LANES_H

#include <inbetween/instances.h>

#include "bulk/kernels/compose.h"
#include "math/lanes.h"

typedef float quad __attribute__((vector_size(16)));

LANES_INLINE quad load_quad(const float *const stores[], uint32_t location) {
    quad floats;
    memcpy(&floats, inb_location_floats(stores, location), sizeof floats);
    return floats;
}

LANES_INLINE void gather(const float *const stores[], const uint32_t *locations, vreal value[4]) {
#if INB_LANES == 1
    const quad floats = load_quad(stores, locations[0]);
    memcpy(value, &floats, sizeof floats);
#else
    vreal rows[4];
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
#if INB_LANES == 8
        rows[i] =
            _mm256_set_m128(load_quad(stores, locations[i + 4]), load_quad(stores, locations[i]));
#else
        rows[i] = load_quad(stores, locations[i]);
#endif
    }
    v_transpose(rows, value);
#endif
}

/* Writes each lane's four numbers, `offset` bytes into its matrix. */
LANES_INLINE void scatter_column(const vreal column[4], char *const matrices[], size_t offset) {
#if INB_LANES == 1
    memcpy(matrices[0] + offset, column, sizeof(quad));
#else
    vreal rows[4];
    v_transpose(column, rows);
#pragma GCC unroll 8
    for (int lane = 0; lane < INB_LANES; lane++) {
#if INB_LANES == 8
        const quad row = lane < 4 ? _mm256_castps256_ps128(rows[lane % 4])
                                  : _mm256_extractf128_ps(rows[lane % 4], 1);
#else
        const quad row = rows[lane];
#endif
        memcpy(matrices[lane] + offset, &row, sizeof row);
    }
#endif
}

LANES_INLINE void gather_clamped(const float *const stores[], const uint32_t *locations,
                                 vreal value[4]) {
    gather(stores, locations, value);
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        value[i] = v_clamp(value[i], -R(INB_MAX_INSTANCE_VALUE), R(INB_MAX_INSTANCE_VALUE));
    }
}

/* Writes a column of each lane's matrix: its base, if any, times a direction or the position. */
LANES_INLINE void write_column(const inb_base_block *block, uint32_t lane, int column, vreal x,
                               vreal y, vreal z, char *const matrices[]) {
    vreal result[4] = {x, y, z};
#pragma GCC unroll 3
    for (int row = 0; row < 3; row++) {
        if (!block) break;
        result[row] = v_load(block->base[0][row] + lane) * x +
                      v_load(block->base[1][row] + lane) * y +
                      v_load(block->base[2][row] + lane) * z;
        if (column == 3) result[row] += v_load(block->base[3][row] + lane);
    }
    result[3] = v_splat(column == 3 ? 1 : 0);
    scatter_column(result, matrices, sizeof(quad) * column);
}

static void compose(const inb_compose_job *job) {
    char *const first_matrix = job->matrices;
    const size_t stride = job->stride;
    const uint32_t count = job->count;
    const float *const *stores = job->stores;
    const inb_base_block *blocks = job->bases;
    const uint32_t *rotations = job->rotations;
    const uint32_t *scales = job->scales;
    const uint32_t *positions = job->positions;
    const bool only_positions = job->only_positions;
    float spare[16]; /* takes the lanes past the last instance */
    for (uint32_t first = 0; first < count; first += INB_LANES) {
        const inb_base_block *block = blocks ? &blocks[first / INB_BASES_IN_A_BLOCK] : NULL;
        const uint32_t lane = first % INB_BASES_IN_A_BLOCK;
        char *matrices[INB_LANES];
        for (uint32_t i = 0; i < INB_LANES; i++) {
            matrices[i] = first + i < count ? first_matrix + (first + i) * stride : (char *)spare;
        }

        vreal position[4];
        gather_clamped(stores, positions + first, position);
        write_column(block, lane, 3, position[0], position[1], position[2], matrices);
        if (only_positions) continue;

        vreal q[4] = {[3] = v_splat(1)};
        vreal scale[4] = {v_splat(1), v_splat(1), v_splat(1)};
        if (rotations) gather(stores, rotations + first, q);
        if (scales) gather_clamped(stores, scales + first, scale);
        const vreal x2 = q[0] + q[0];
        const vreal y2 = q[1] + q[1];
        const vreal z2 = q[2] + q[2];
        const vreal xx = q[0] * x2, xy = q[0] * y2, xz = q[0] * z2;
        const vreal yy = q[1] * y2, yz = q[1] * z2, zz = q[2] * z2;
        const vreal wx = q[3] * x2, wy = q[3] * y2, wz = q[3] * z2;

        vreal s = scale[0];
        write_column(block, lane, 0, (1 - (yy + zz)) * s, (xy + wz) * s, (xz - wy) * s, matrices);
        s = scale[1];
        write_column(block, lane, 1, (xy - wz) * s, (1 - (xx + zz)) * s, (yz + wx) * s, matrices);
        s = scale[2];
        write_column(block, lane, 2, (xz + wy) * s, (yz - wx) * s, (1 - (xx + yy)) * s, matrices);
    }
}

#endif
