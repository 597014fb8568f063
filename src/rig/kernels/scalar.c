#include "rig/kernels/kernels.h"

#ifndef __wasm_simd128__
#define INB_LANES 1
#include "rig/kernels/rig_lanes.h"

const inb_rig_kernels *const inb_scalar_rig_kernels = &kernels;
#else
const inb_rig_kernels *const inb_scalar_rig_kernels = NULL;
#endif
