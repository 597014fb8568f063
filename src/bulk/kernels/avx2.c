#include "bulk/kernels/compose.h"

#ifdef __AVX2__
#define INB_LANES 8
#include "bulk/kernels/compose_lanes.h"

inb_compose_kernel *const inb_avx2_compose = compose;
#else
inb_compose_kernel *const inb_avx2_compose = NULL;
#endif
