#include "value/kernels/kernels.h"

static const inb_kernel_set *avx2_if_supported(void) {
#if defined(__x86_64__)
    __builtin_cpu_init();
    if (__builtin_cpu_supports("avx2")) return inb_avx2_kernels;
#endif
    return NULL;
}

const inb_kernel_set *inb_choose_kernels(inb_kernels wanted) {
    const inb_kernel_set *avx2 = avx2_if_supported();
    switch (wanted) {
    case INB_KERNELS_BEST:
        return avx2 ? avx2 : inb_simd128_kernels ? inb_simd128_kernels : inb_scalar_kernels;
    case INB_KERNELS_SCALAR: return inb_scalar_kernels;
    case INB_KERNELS_SIMD128: return inb_simd128_kernels;
    case INB_KERNELS_AVX2: return avx2;
    default: return NULL;
    }
}
