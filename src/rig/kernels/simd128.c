#include "rig/kernels/kernels.h"

#if defined(__SSE2__) || defined(__aarch64__) || defined(__wasm_simd128__)
#define INB_LANES 4
#include "rig/kernels/rig_lanes.h"

const inb_rig_kernels *const inb_simd128_rig_kernels = &kernels;
#else
const inb_rig_kernels *const inb_simd128_rig_kernels = NULL;
#endif
