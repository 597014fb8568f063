/* The kernel of instancing: base x translation x rotation x scale, an instance to a lane. */
#ifndef INB_VALUE_KERNELS_COMPOSE_LANES_H
#define INB_VALUE_KERNELS_COMPOSE_LANES_H

#include <inbetween/instances.h>

#include "math/lanes.h"
#include "value/kernels/compose.h"

typedef float quad __attribute__((vector_size(16)));

LANES_INLINE quad load_quad(const float *const arrays[], uint32_t source) {
    quad floats;
    memcpy(&floats, inb_source_floats(arrays, source), sizeof floats);
    return floats;
}

LANES_INLINE void gather_part(const float *const arrays[], const uint32_t *sources, vreal part[4]) {
#if INB_LANES == 1
    const quad floats = load_quad(arrays, sources[0]);
    memcpy(part, &floats, sizeof floats);
#else
    vreal rows[4];
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
#if INB_LANES == 8
        rows[i] = _mm256_set_m128(load_quad(arrays, sources[i + 4]), load_quad(arrays, sources[i]));
#else
        rows[i] = load_quad(arrays, sources[i]);
#endif
    }
    v_transpose(rows, part);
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

LANES_INLINE void gather_held(const float *const arrays[], const uint32_t *sources, vreal part[4]) {
    gather_part(arrays, sources, part);
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        part[i] = v_clamp(part[i], -R(INB_MAX_INSTANCE_VALUE), R(INB_MAX_INSTANCE_VALUE));
    }
}

/* Writes a column of each lane's matrix: any base times a direction, or for the last a point. */
LANES_INLINE void write_column(const inb_instance_block *based, uint32_t lane, int column, vreal x,
                               vreal y, vreal z, char *const matrices[]) {
    vreal result[4] = {x, y, z};
#pragma GCC unroll 3
    for (int row = 0; row < 3; row++) {
        if (!based) break;
        result[row] = v_load(based->base[0][row] + lane) * x +
                      v_load(based->base[1][row] + lane) * y +
                      v_load(based->base[2][row] + lane) * z;
        if (column == 3) result[row] += v_load(based->base[3][row] + lane);
    }
    result[3] = v_splat(column == 3 ? 1 : 0);
    scatter_column(result, matrices, sizeof(quad) * column);
}

static void compose_instances(const inb_composition *instances, char *first_matrix, size_t stride) {
    const uint32_t count = instances->count;
    const float *const *arrays = instances->arrays;
    const inb_instance_block *blocks = instances->bases;
    const uint32_t *rotations = instances->rotations;
    const uint32_t *scales = instances->scales;
    const uint32_t *positions = instances->positions;
    const bool only_positions = instances->only_positions;
    float spare[16]; /* takes the lanes past the last instance */
    for (uint32_t first = 0; first < count; first += INB_LANES) {
        const inb_instance_block *based = blocks ? &blocks[first / INB_BLOCK_INSTANCES] : NULL;
        const uint32_t lane = first % INB_BLOCK_INSTANCES;
        char *matrices[INB_LANES];
        for (uint32_t i = 0; i < INB_LANES; i++) {
            matrices[i] = first + i < count ? first_matrix + (first + i) * stride : (char *)spare;
        }

        vreal position[4];
        gather_held(arrays, positions + first, position);
        write_column(based, lane, 3, position[0], position[1], position[2], matrices);
        if (only_positions) continue;

        vreal q[4] = {[3] = v_splat(1)};
        vreal scale[4] = {v_splat(1), v_splat(1), v_splat(1)};
        if (rotations) gather_part(arrays, rotations + first, q);
        if (scales) gather_held(arrays, scales + first, scale);
        const vreal x2 = q[0] + q[0];
        const vreal y2 = q[1] + q[1];
        const vreal z2 = q[2] + q[2];
        const vreal xx = q[0] * x2, xy = q[0] * y2, xz = q[0] * z2;
        const vreal yy = q[1] * y2, yz = q[1] * z2, zz = q[2] * z2;
        const vreal wx = q[3] * x2, wy = q[3] * y2, wz = q[3] * z2;

        vreal s = scale[0];
        write_column(based, lane, 0, (1 - (yy + zz)) * s, (xy + wz) * s, (xz - wy) * s, matrices);
        s = scale[1];
        write_column(based, lane, 1, (xy - wz) * s, (1 - (xx + zz)) * s, (yz + wx) * s, matrices);
        s = scale[2];
        write_column(based, lane, 2, (xz + wy) * s, (yz - wx) * s, (1 - (xx + yy)) * s, matrices);
    }
}

#endif
