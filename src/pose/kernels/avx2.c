#include "pose/kernels/kernels.h"

#ifdef __AVX2__
#define INB_LANES 8
#include "pose/kernels/pose_lanes.h"

const inb_pose_kernels *const inb_avx2_pose_kernels = &kernels;
#else
const inb_pose_kernels *const inb_avx2_pose_kernels = NULL;
#endif
