#include "pose/host.h"

/* Only the wasm modules have such a host. */
#ifdef __wasm_simd128__
#define INB_LANES 4
#include "math/rotation_lanes.h"
#include "pose/kernels/kernels.h"

/* Sets `converted` to the angles of `value`, for a number of changes that is a multiple of 4. */
static void add_angles(inb_change *changes, uint32_t count) {
    vreal values[LANES_BATCH][4];
    for (uint32_t first = 0; first < count; first += 4 * LANES_BATCH) {
        const uint32_t left = (count - first) / 4;
        const uint32_t vectors = left < LANES_BATCH ? left : LANES_BATCH;
        inb_change *four = changes + first;
        for (uint32_t i = 0; i < vectors; i++, four += 4) {
            const vreal rows[4] = {v_load(four[0].value), v_load(four[1].value),
                                   v_load(four[2].value), v_load(four[3].value)};
            v_transpose(rows, values[i]);
        }
        v_quaternion_to_euler(values, vectors, INB_ORDER_XYZ, R(TAU));
        four = changes + first;
        for (uint32_t i = 0; i < vectors; i++, four += 4) {
            vreal rows[4];
            v_transpose(values[i], rows);
            v_store(four[0].converted, rows[0]);
            v_store(four[1].converted, rows[1]);
            v_store(four[2].converted, rows[2]);
            v_store(four[3].converted, rows[3]);
        }
    }
}

uint32_t inb_pose_take_rotations(const inb_transform *pose, inb_transform *written,
                                 const uint32_t *nodes, uint32_t word_count, inb_change *changes) {
    uint32_t count = 0;
    for (uint32_t word = 0; word < word_count; word++) {
        for (uint32_t bits = nodes[word]; bits; bits &= bits - 1) {
            const uint32_t node = 32 * word + (uint32_t)__builtin_ctz(bits);
            const vreal rotation = v_load(pose[node].rotation);
            changes[count].target = node;
            v_store(changes[count].value, rotation);
            count += v_mask_bits(rotation != v_load(written[node].rotation)) != 0;
            v_store(written[node].rotation, rotation);
        }
    }
    add_angles(changes, (count + 3) / 4 * 4);
    return count;
}

void inb_pose_place(const inb_skeleton *skeleton, const uint32_t *slots, uint32_t count,
                    const int32_t *parents, const inb_transform *pose, const float *root,
                    inb_transform *used, float *matrices) {
    /* The kernel reads only these two fields. */
    const inb_skeleton tree = {.parents = (int32_t *)parents, .order = (uint32_t *)slots};
    skeleton->kernels->matrices(&tree, (const float *)pose, root, (inb_branch){0, count}, matrices);
    for (uint32_t i = 0; i < count; i++) {
        const inb_transform *from = pose + slots[i] / 3;
        inb_transform *to = used + slots[i] / 3;
        v_store(to->translation, v_load(from->translation));
        v_store(to->rotation, v_load(from->rotation));
        v_store(to->scale, v_load(from->scale));
    }
}

LANES_INLINE float length_squared(vreal vector) {
    const vreal squares = vector * vector;
    return squares[0] + squares[1] + squares[2];
}

LANES_INLINE float greater(float a, float b) { return a > b ? a : b; }

void inb_palette_bounds(const float *palette, inb_joint_sphere *spheres, uint32_t count,
                        float padding, float bounds[4]) {
    vreal low = v_splat(__builtin_inff());
    vreal high = -low;
    for (inb_joint_sphere *sphere = spheres; sphere < spheres + count; sphere++) {
        const float *matrix = palette + 16 * (size_t)sphere->joint;
        const vreal x = v_load(matrix);
        const vreal y = v_load(matrix + 4);
        const vreal z = v_load(matrix + 8);
        const float *from = sphere->center;
        const vreal center = x * from[0] + y * from[1] + z * from[2] + v_load(matrix + 12);
        const float scale =
            greater(length_squared(x), greater(length_squared(y), length_squared(z)));
        const float radius = (sphere->radius + padding) * __builtin_sqrtf(scale);
        v_store(sphere->center, center);
        sphere->radius = radius;
        low = v_min(low, center - radius);
        high = v_max(high, center + radius);
    }
    const vreal middle = (low + high) * 0.5F;
    float radius = 0;
    for (const inb_joint_sphere *sphere = spheres; sphere < spheres + count; sphere++) {
        const float distance = __builtin_sqrtf(length_squared(v_load(sphere->center) - middle));
        radius = greater(radius, distance + sphere->radius);
    }
    v_store(bounds, middle);
    bounds[3] = radius;
}
#endif
