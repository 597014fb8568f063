#include "pose/kernels/kernels.h"
#include "value/kernels/kernels.h"

const inb_pose_kernels *inb_choose_pose_kernels(inb_kernels wanted) {
    const inb_kernel_set *chosen = inb_choose_kernels(wanted);
    if (!chosen) return NULL;
    if (chosen == inb_avx2_kernels) return inb_avx2_pose_kernels;
    return chosen == inb_simd128_kernels ? inb_simd128_pose_kernels : inb_scalar_pose_kernels;
}
