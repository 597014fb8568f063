/*
 * One thin vector type, so that each formula is written once. Before including this, define
 * INB_LANES as 1, 4 or 8 floats, or INB_LANES_DOUBLE for one double. With one lane the type is a
 * plain number. Only operations that IEEE 754 rounds exactly are used, so all widths agree.
 */
#ifndef INB_MATH_LANES_H
#define INB_MATH_LANES_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#if defined(__SSE2__)
#include <immintrin.h>
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#endif

#ifndef INB_LANES
#define INB_LANES 1
#endif

#ifdef INB_LANES_DOUBLE
typedef double real;
typedef uint64_t real_bits;
#define BY_PRECISION(for_float, for_double) (for_double)
#else
typedef float real;
typedef uint32_t real_bits;
#define BY_PRECISION(for_float, for_double) (for_float)
#endif

#define R(constant) ((real)(constant))
#define LANES_INLINE static inline __attribute__((always_inline))
/* For functions too large to inline. In wasm, where size matters, only one copy is linked. */
#if defined(__wasm_simd128__) && INB_LANES == 4
#define LANES_SHARED __attribute__((noinline, weak))
#else
#define LANES_SHARED static __attribute__((noinline, unused))
#endif

/*
 * The most vectors that one call takes. A series is a long chain of dependent steps, so it runs
 * several times faster in a loop, where the processor overlaps one vector's chain with the next.
 */
#define LANES_BATCH (INB_LANES == 1 ? 1 : 16)

/* Arithmetic and comparisons are C's operators; a comparison gives a vmask. */
#if INB_LANES == 1
typedef real vreal;
typedef real_bits vbits;
typedef int vmask;
#else
typedef real vreal __attribute__((vector_size(4 * INB_LANES)));
typedef real_bits vbits __attribute__((vector_size(4 * INB_LANES)));
typedef int32_t vmask __attribute__((vector_size(4 * INB_LANES)));
#endif

LANES_INLINE vreal v_splat(real value) { return value - (vreal){0}; }

LANES_INLINE vreal v_load(const real *source) {
    vreal value;
    memcpy(&value, source, sizeof value);
    return value;
}

LANES_INLINE void v_store(real *target, vreal value) { memcpy(target, &value, sizeof value); }

LANES_INLINE vbits v_to_bits(vreal value) {
    vbits bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

LANES_INLINE vreal v_from_bits(vbits bits) {
    vreal value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

LANES_INLINE vreal v_select(vmask mask, vreal yes, vreal no) {
#if INB_LANES == 1
    return mask ? yes : no;
#else
    return (vreal)((mask & (vmask)yes) | (~mask & (vmask)no));
#endif
}

/* The value where the mask is set, and 0 elsewhere: one instruction, where a select is three. */
LANES_INLINE vreal v_where(vmask mask, vreal value) { return v_select(mask, value, v_splat(0)); }

/* One bit for each lane that is set, the first lane lowest. */
LANES_INLINE uint32_t v_mask_bits(vmask mask) {
#if INB_LANES == 1
    return mask != 0;
#elif INB_LANES == 8
    return (uint32_t)_mm256_movemask_ps((__m256)mask);
#elif defined(__SSE2__)
    return (uint32_t)_mm_movemask_ps((__m128)mask);
#elif defined(__wasm_simd128__)
    return wasm_i32x4_bitmask((v128_t)mask);
#else
    return vaddvq_u32((uint32x4_t)(mask & (vmask){1, 2, 4, 8}));
#endif
}

LANES_INLINE vreal v_sqrt(vreal value) {
#if defined(INB_LANES_DOUBLE)
    return __builtin_sqrt(value);
#elif INB_LANES == 1
    return __builtin_sqrtf(value);
#elif INB_LANES == 8
    return _mm256_sqrt_ps(value);
#elif defined(__SSE2__)
    return _mm_sqrt_ps(value);
#elif defined(__wasm_simd128__)
    return (vreal)wasm_f32x4_sqrt((v128_t)value);
#else
    return (vreal)vsqrtq_f32((float32x4_t)value);
#endif
}

#if INB_LANES > 1
#if defined(__clang__)
#define SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define SHUFFLE(a, b, ...) __builtin_shuffle(a, b, (vmask){__VA_ARGS__})
#endif
/* Picks by 0 to 3 from `a` and by 4 to 7 from `b`, within each group of four lanes. */
#if INB_LANES == 4
#define PICK(a, b, i, j, k, l) SHUFFLE(a, b, i, j, k, l)
#else
#define LOW(i) ((i) + (i) / 4 * 4)
#define PICK(a, b, i, j, k, l)                                                                     \
    SHUFFLE(a, b, LOW(i), LOW(j), LOW(k), LOW(l), LOW(i) + 4, LOW(j) + 4, LOW(k) + 4, LOW(l) + 4)
#endif

/* Swaps rows and columns, within each group of four lanes. */
LANES_INLINE void v_transpose(const vreal in[4], vreal out[4]) {
    vreal xy_low = PICK(in[0], in[1], 0, 4, 1, 5);
    vreal xy_high = PICK(in[0], in[1], 2, 6, 3, 7);
    vreal zw_low = PICK(in[2], in[3], 0, 4, 1, 5);
    vreal zw_high = PICK(in[2], in[3], 2, 6, 3, 7);
    out[0] = PICK(xy_low, zw_low, 0, 1, 4, 5);
    out[1] = PICK(xy_low, zw_low, 2, 3, 6, 7);
    out[2] = PICK(xy_high, zw_high, 0, 1, 4, 5);
    out[3] = PICK(xy_high, zw_high, 2, 3, 6, 7);
}
#endif

/*
 * One double for each lane, for times. These are macros because passing so wide a vector to a
 * function would change the ABI.
 */
#if INB_LANES == 1
typedef double vtime;
#define TO_FLOATS(time) ((float)(time))
#define TO_MASK(comparison) (comparison)
#else
typedef double vtime __attribute__((vector_size(8 * INB_LANES)));
#define TO_MASK(comparison) __builtin_convertvector(comparison, vmask)
#if defined(__wasm_simd128__) && INB_LANES == 4
/* With any simpler expression, clang converts the lanes one at a time. */
#define HALF_TO_FLOATS(time, i)                                                                    \
    wasm_f32x4_demote_f64x2_zero(wasm_f64x2_make((time)[i], (time)[(i) + 1]))
#define TO_FLOATS(time)                                                                            \
    ((vreal)wasm_i64x2_shuffle(HALF_TO_FLOATS(time, 0), HALF_TO_FLOATS(time, 2), 0, 2))
#else
#define TO_FLOATS(time) __builtin_convertvector(time, vreal)
#endif
#endif

/* Writes the four numbers of each of the first `count` lanes to target + 4 * slots[lane]. */
LANES_INLINE void v_scatter(const vreal value[4], real *target, const uint32_t *slots,
                            uint32_t count) {
#if INB_LANES == 1
    if (count) memcpy(target + 4 * (size_t)slots[0], value, 4 * sizeof(real));
#else
    typedef real four __attribute__((vector_size(16)));
    vreal rows[4];
    v_transpose(value, rows);
#pragma GCC unroll 8
    for (uint32_t lane = 0; lane < INB_LANES; lane++) {
        if (lane >= count) break;
#if INB_LANES == 8
        four row = lane < 4 ? _mm256_castps256_ps128(rows[lane % 4])
                            : _mm256_extractf128_ps(rows[lane % 4], 1);
#else
        four row = rows[lane];
#endif
        memcpy(target + 4 * (size_t)slots[lane], &row, sizeof row);
    }
#endif
}

#if defined(__wasm_simd128__) && INB_LANES == 4
/* Against a constant, clang would pick f32x4.min and max, which take x86 many instructions. */
LANES_INLINE vreal v_min(vreal a, vreal b) { return (vreal)wasm_f32x4_pmin((v128_t)a, (v128_t)b); }
LANES_INLINE vreal v_max(vreal a, vreal b) { return (vreal)wasm_f32x4_pmax((v128_t)a, (v128_t)b); }
#elif INB_LANES == 8
LANES_INLINE vreal v_min(vreal a, vreal b) { return _mm256_min_ps(b, a); }
LANES_INLINE vreal v_max(vreal a, vreal b) { return _mm256_max_ps(b, a); }
#else
LANES_INLINE vreal v_min(vreal a, vreal b) { return v_select(b < a, b, a); }
LANES_INLINE vreal v_max(vreal a, vreal b) { return v_select(a < b, b, a); }
#endif

LANES_INLINE vreal v_clamp(vreal value, real low, real high) {
    return v_min(v_max(value, v_splat(low)), v_splat(high));
}

LANES_INLINE vreal v_abs(vreal value) {
    return v_from_bits(v_to_bits(value) & (~(real_bits)0 >> 1));
}

/* Adding this rounds a number to an integer, if its magnitude is below ROUNDER / 3. */
#define ROUNDER R(BY_PRECISION(0x1.8p23, 0x1.8p52))

LANES_INLINE vreal v_round(vreal value) { return (value + ROUNDER) - ROUNDER; }

LANES_INLINE vreal v_floor(vreal value) {
    vreal nearest = v_round(value);
    return v_select(nearest > value, nearest - 1, nearest);
}

/* value - floor(value). Gives 0 for a number too large to have a fraction. */
LANES_INLINE vreal v_fraction(vreal value) {
    return v_select(v_abs(value) < ROUNDER / 3, value - v_floor(value), v_splat(0));
}

#endif
