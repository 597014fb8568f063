#include "rig/kernels/kernels.h"
#include "value/kernels/kernels.h"

const inb_rig_kernels *inb_choose_rig_kernels(inb_kernels wanted) {
    const inb_kernel_set *chosen = inb_choose_kernels(wanted);
    if (!chosen) return NULL;
    if (chosen == inb_avx2_kernels) return inb_avx2_rig_kernels;
    return chosen == inb_simd128_kernels ? inb_simd128_rig_kernels : inb_scalar_rig_kernels;
}
