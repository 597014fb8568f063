#include "value/kernels/kernels.h"

/* WebAssembly with SIMD has no use for these, and every byte of it is downloaded. */
#ifndef __wasm_simd128__
#define INB_LANES 1
#define KERNELS_NAME "scalar"
#include "value/kernels/kernel_lanes.h"

const inb_kernel_set *const inb_scalar_kernels = &kernels;
#else
const inb_kernel_set *const inb_scalar_kernels = NULL;
#endif
