#include "value/kernels/kernels.h"

/* The build gives this file alone the flag for AVX2. */
#ifdef __AVX2__
#define INB_LANES 8
#define KERNELS_NAME "avx2"
#include "value/kernels/kernel_lanes.h"

const inb_kernel_set *const inb_avx2_kernels = &kernels;
#else
const inb_kernel_set *const inb_avx2_kernels = NULL;
#endif
