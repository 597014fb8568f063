#include "bulk/kernels/compose.h"

#ifdef INB_SIMD128_NAME
#define INB_LANES 4
#include "bulk/kernels/compose_lanes.h"

inb_compose_kernel *const inb_simd128_compose = compose;
#else
inb_compose_kernel *const inb_simd128_compose = NULL;
#endif
