/* The kernels are one source, kernel_lanes.h, compiled once for each vector width. */
#ifndef INB_VALUE_KERNELS_KERNELS_H
#define INB_VALUE_KERNELS_KERNELS_H

#include "value/value.h"

#if defined(__SSE2__)
#define INB_SIMD128_NAME "sse2"
#elif defined(__aarch64__)
#define INB_SIMD128_NAME "neon"
#elif defined(__wasm_simd128__)
#define INB_SIMD128_NAME "wasm-simd"
#endif

typedef struct inb_kernel_set {
    const char *name;
    /* Lists the lanes that are due at `now`, and returns how many they are. */
    uint32_t (*find_due)(const inb_lane_pool *pool, float now, uint32_t *lanes);
    /* Writes the values of the moving lanes. */
    void (*run)(const inb_world *world, const inb_lane_pool *pool);
} inb_kernel_set;

/* Each is NULL where this build lacks it. */
extern const inb_kernel_set *const inb_scalar_kernels;
extern const inb_kernel_set *const inb_simd128_kernels;
extern const inb_kernel_set *const inb_avx2_kernels;

/* NULL if this build or processor lacks them. */
const inb_kernel_set *inb_choose_kernels(inb_kernels wanted);

#endif
