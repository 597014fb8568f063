#include "pose/angles.h"

/* Only the wasm modules have such a host. */
#ifdef __wasm_simd128__
#define INB_LANES 4
#include "math/rotation_lanes.h"

void inb_pose_angles(const inb_transform *pose, uint32_t node_count, float *angles) {
    vreal values[LANES_BATCH][4];
    for (uint32_t first = 0; first < node_count; first += 4 * LANES_BATCH) {
        const uint32_t left = (node_count - first + 3) / 4;
        const uint32_t count = left < LANES_BATCH ? left : LANES_BATCH;
        for (uint32_t i = 0; i < count; i++) {
            const inb_transform *node = pose + first + 4 * i;
            const vreal rows[4] = {v_load(node[0].rotation), v_load(node[1].rotation),
                                   v_load(node[2].rotation), v_load(node[3].rotation)};
            v_transpose(rows, values[i]);
        }
        v_quaternion_to_euler(values, count, INB_ORDER_XYZ, R(TAU));
        for (uint32_t i = 0; i < count; i++) {
            vreal rows[4];
            v_transpose(values[i], rows);
            memcpy(angles + 4 * first + 16 * i, rows, sizeof rows);
        }
    }
}
#endif
