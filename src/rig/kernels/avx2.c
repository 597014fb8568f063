#include "rig/kernels/kernels.h"

#ifdef __AVX2__
#define INB_LANES 8
#include "rig/kernels/rig_lanes.h"

const inb_rig_kernels *const inb_avx2_rig_kernels = &kernels;
#else
const inb_rig_kernels *const inb_avx2_rig_kernels = NULL;
#endif
