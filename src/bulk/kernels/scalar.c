#include "bulk/kernels/compose.h"

#ifndef __wasm_simd128__
#define INB_LANES 1
#include "bulk/kernels/compose_lanes.h"

inb_compose_kernel *const inb_scalar_compose = compose;
#else
inb_compose_kernel *const inb_scalar_compose = NULL;
#endif
