#include "value/kernels/kernels.h"

#ifdef INB_SIMD128_NAME
#define INB_LANES 4
#define KERNELS_NAME INB_SIMD128_NAME
#include "value/kernels/kernel_lanes.h"

const inb_kernel_set *const inb_simd128_kernels = &kernels;
#else
const inb_kernel_set *const inb_simd128_kernels = NULL;
#endif
