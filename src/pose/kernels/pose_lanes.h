/* Sampling, blending and the matrices of a skeleton, for INB_LANES tracks or nodes at a time. */
#ifndef INB_POSE_KERNELS_POSE_LANES_H
#define INB_POSE_KERNELS_POSE_LANES_H

#include "math/rotation_lanes.h"
#include "pose/kernels/kernels.h"

#define EACH_PART _Pragma("GCC unroll 4") for

/* One slot, or one column of a matrix. */
typedef float four __attribute__((vector_size(16)));

LANES_INLINE four four_load(const float *source) {
    four value;
    memcpy(&value, source, sizeof value);
    return value;
}

/* The reverse of v_scatter. */
LANES_INLINE void v_gather(const float *source, const uint32_t *slots, vreal value[4]) {
#if INB_LANES == 1
    memcpy(value, source + 4 * (size_t)slots[0], 4 * sizeof(float));
#else
    vreal rows[4];
    EACH_PART (int i = 0; i < 4; i++) {
#if INB_LANES == 8
        rows[i] = _mm256_set_m128(four_load(source + 4 * (size_t)slots[i + 4]),
                                  four_load(source + 4 * (size_t)slots[i]));
#else
        rows[i] = four_load(source + 4 * (size_t)slots[i]);
#endif
    }
    v_transpose(rows, value);
#endif
}

LANES_INLINE void sheet_load(const inb_sheet *sheet, size_t lane, vreal value[4]) {
    EACH_PART (int i = 0; i < 4; i++) value[i] = v_load(sheet->part[i] + lane);
}

LANES_INLINE void sheet_store(inb_sheet *sheet, size_t lane, const vreal value[4]) {
    EACH_PART (int i = 0; i < 4; i++) v_store(sheet->part[i] + lane, value[i]);
}

/* A bundle of fewer than four components repeats its first component in the others. */
LANES_INLINE void row_load(const inb_bundle *bundle, const float *row, vreal value[4]) {
    const size_t stride = bundle->width > 1 ? bundle->track_count : 0;
    EACH_PART (size_t i = 0; i < 3; i++) value[i] = v_load(row + i * stride);
    value[3] = v_load(row + (bundle->width > 3 ? 3 * stride : 0));
}

static const inb_bundle *load(inb_batch *batch, const inb_blend_input *input,
                              const inb_bundle *bundle, double time) {
    const inb_bundle *end = input->tracks->bundles + input->tracks->bundle_count;
    const bool rotations = bundle->width == 4;
    size_t count = 0;
    do {
        inb_key_mix keys;
        inb_bundle_locate(bundle, time, input, &keys);
        const inb_bundle shape = *bundle;
        for (size_t lane = 0; lane < shape.track_count; lane += INB_LANES) {
            vreal from[4];
            vreal to[4] = {0};
            if (keys.curved) {
#pragma GCC unroll 1
                for (int row = 0; row < 4; row++) {
                    row_load(&shape, keys.rows[row] + lane, from);
                    EACH_PART (int i = 0; i < 4; i++) to[i] += from[i] * keys.weights[row];
                }
                if (rotations) v_normalize_quaternion(to);
                EACH_PART (int i = 0; i < 4; i++) from[i] = to[i];
            } else {
                row_load(&shape, keys.rows[0] + lane, from);
                row_load(&shape, keys.rows[1] + lane, to);
            }
            sheet_store(&batch->from, count + lane, from);
            sheet_store(&batch->to, count + lane, to);
            v_store(batch->shares + count + lane, v_splat(keys.curved ? 0 : keys.weights[0]));
        }
        count += shape.track_count;
        bundle++;
    } while (bundle < end && (bundle->width == 4) == rotations &&
             count + bundle->track_count <= INB_BUNDLE_TRACKS);
    batch->count = (uint32_t)count;
    batch->rotations = rotations;
    return bundle;
}

/*
 * Slerp with no trigonometry. With u = 2s - 1, and 2φ between the unit quaternions a and b, it lies
 * along (a + b) + (b - a) tan(uφ) / tan(φ). That ratio is u n / d, where n and d are quadratics in
 * x = 1 - a·b, fitted to within 3e-7 radians. Scaling by d leaves one division, to normalise.
 */
LANES_INLINE void slerp_weights(vreal dot, vreal share, vreal *of_a, vreal *of_b) {
    const vreal x = 1 - v_abs(dot);
    const vreal u = share + share - 1;
    const vreal v = 1 - u * u;
    const vreal n =
        1 + x * ((0.0453702092F * v - 0.714717752F) + x * (0.115078092F - 0.0200643864F * v));
    const vreal d = n + v * x * (0.166650894F + x * (0.00204696838F * v - 0.0523887498F));
    const vreal across = u * n;
    const vreal scale = 1 / v_sqrt((d * d * (2 - x) + across * across * x) * 2);
    *of_a = (d - across) * scale;
    *of_b = v_from_bits(v_to_bits((d + across) * scale) ^ (v_to_bits(dot) & 0x80000000U));
}

static void mix(inb_batch *batch) {
    const size_t count = batch->count;
    float *of_to = batch->shares;
    float of_from[INB_SHEET_LANES];
    vreal from[4];
    vreal to[4];
    /* Two loops, because V8 does not hoist constants out of a branch inside a loop. */
    const size_t rotations = batch->rotations ? count : 0;
    for (size_t lane = rotations; lane < count; lane += INB_LANES) {
        v_store(of_from + lane, 1 - v_load(of_to + lane));
    }
    for (size_t lane = 0; lane < rotations; lane += INB_LANES) {
        vreal a;
        vreal b;
        sheet_load(&batch->from, lane, from);
        sheet_load(&batch->to, lane, to);
        slerp_weights((from[0] * to[0] + from[1] * to[1]) + (from[2] * to[2] + from[3] * to[3]),
                      v_load(of_to + lane), &a, &b);
        v_store(of_from + lane, a);
        v_store(of_to + lane, b);
    }
    for (size_t lane = 0; lane < count; lane += INB_LANES) {
        sheet_load(&batch->from, lane, from);
        sheet_load(&batch->to, lane, to);
        EACH_PART (int i = 0; i < 4; i++) {
            to[i] = from[i] * v_load(of_from + lane) + to[i] * v_load(of_to + lane);
        }
        sheet_store(&batch->to, lane, to);
    }
}

static void add(const inb_batch *batch, const inb_sheet *first, bool invert, inb_sheet *sheet) {
    for (size_t lane = 0; lane < batch->count; lane += INB_LANES) {
        vreal a[4];
        vreal b[4];
        vreal sum[4];
        sheet_load(first, lane, a);
        sheet_load(sheet, lane, b);
        EACH_PART (int i = 0; i < 3; i++) a[i] *= invert ? -1.0F : 1.0F;
        EACH_PART (int i = 0; i < 4; i++) sum[i] = a[i] + b[i];
        if (batch->rotations) {
            EACH_PART (int i = 0; i < 3; i++) {
                const int j = (i + 1) % 3;
                const int k = (i + 2) % 3;
                sum[i] = (a[3] * b[i] + a[i] * b[3]) + (a[j] * b[k] - a[k] * b[j]);
            }
            sum[3] = (a[3] * b[3] - a[0] * b[0]) - (a[1] * b[1] + a[2] * b[2]);
        }
        sheet_store(sheet, lane, sum);
    }
}

static void gather(const inb_batch *batch, const float *pose, inb_sheet *sheet) {
    const uint32_t *slots = batch->slots;
    for (size_t lane = 0, count = batch->count; lane < count; lane += INB_LANES) {
        vreal value[4];
        v_gather(pose, slots + lane, value);
        sheet_store(sheet, lane, value);
    }
}

static void scatter(const inb_batch *batch, float *pose) {
    const uint32_t *slots = batch->slots;
    for (uint32_t lane = 0, count = batch->count; lane < count; lane += INB_LANES) {
        vreal value[4];
        sheet_load(&batch->to, lane, value);
        v_scatter(value, pose, slots + lane, count - lane);
    }
}

/* product = left x right. The three parts of each of right's first columns are `step` apart. */
LANES_INLINE void multiply(const float *left, const float *axes, size_t step, size_t column_step,
                           const float *offset, float *product) {
    four columns[4];
    EACH_PART (int i = 0; i < 4; i++) columns[i] = four_load(left + 4 * i);
    EACH_PART (size_t i = 0; i < 3; i++) {
        const float *axis = axes + i * column_step;
        const four axis_product =
            columns[0] * axis[0] + columns[1] * axis[step] + columns[2] * axis[2 * step];
        memcpy(product + 4 * i, &axis_product, sizeof axis_product);
    }
    const four translation =
        (columns[0] * offset[0] + columns[1] * offset[1]) + (columns[2] * offset[2] + columns[3]);
    memcpy(product + 12, &translation, sizeof translation);
}

static void matrices(const inb_skeleton *skeleton, const float *pose, const float *root,
                     inb_branch range, float *result) {
    const size_t end = range.first + range.count;
    const int32_t *parents = skeleton->parents;
    for (size_t first = range.first; first < end; first += INB_BUNDLE_TRACKS) {
        const uint32_t *slots = skeleton->order + first;
        const size_t left = end - first;
        const size_t count = left < INB_BUNDLE_TRACKS ? left : INB_BUNDLE_TRACKS;
        float axes[9 * INB_BUNDLE_TRACKS];
        for (size_t lane = 0; lane < count; lane += INB_LANES) {
            vreal q[4];
            vreal scale[4];
            v_gather(pose + 4, slots + lane, q);
            v_gather(pose + 8, slots + lane, scale);
            EACH_PART (size_t i = 0; i < 3; i++) {
                const size_t j = (i + 1) % 3;
                const size_t k = (i + 2) % 3;
                const vreal twice = scale[i] + scale[i];
                float *column = axes + 3 * i * INB_BUNDLE_TRACKS + lane;
                v_store(column + i * INB_BUNDLE_TRACKS,
                        scale[i] - (q[j] * q[j] + q[k] * q[k]) * twice);
                v_store(column + j * INB_BUNDLE_TRACKS, (q[i] * q[j] + q[k] * q[3]) * twice);
                v_store(column + k * INB_BUNDLE_TRACKS, (q[i] * q[k] - q[j] * q[3]) * twice);
            }
        }
        for (size_t lane = 0; lane < count; lane++) {
            const size_t node = slots[lane] / 3;
            multiply(parents[node] < 0 ? root : result + 16 * (size_t)parents[node], axes + lane,
                     INB_BUNDLE_TRACKS, 3 * INB_BUNDLE_TRACKS, pose + 12 * node,
                     result + 16 * node);
        }
    }
}

static void palette(const inb_skeleton *skeleton, const float *nodes, float *result) {
    const uint32_t *joints = skeleton->joints;
    const float *bind = skeleton->inverse_binds;
    for (size_t i = 0, count = skeleton->joint_count; i < count; i++, bind += 16) {
        const float *node = nodes + 16 * (size_t)joints[i];
#if INB_LANES == 8
        /* The same sums, two columns at a time. Adding -0 changes no bit. */
        vreal columns[3];
        EACH_PART (int c = 0; c < 3; c++) {
            columns[c] = _mm256_set_m128(four_load(node + 4 * c), four_load(node + 4 * c));
        }
        EACH_PART (int half = 0; half < 2; half++) {
            const vreal right = v_load(bind + 8 * half);
            vreal last = columns[2] * PICK(right, right, 2, 2, 2, 2);
            if (half) last += _mm256_set_m128(four_load(node + 12), _mm_set1_ps(-0.0F));
            v_store(result + 16 * i + 8 * half, columns[0] * PICK(right, right, 0, 0, 0, 0) +
                                                    columns[1] * PICK(right, right, 1, 1, 1, 1) +
                                                    last);
        }
#else
        multiply(node, bind, 1, 4, bind + 12, result + 16 * i);
#endif
    }
}

static const inb_pose_kernels kernels = {load, mix, add, gather, scatter, matrices, palette};

#endif
