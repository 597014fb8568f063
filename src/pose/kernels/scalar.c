#include "pose/kernels/kernels.h"

#ifndef __wasm_simd128__
#define INB_LANES 1
#include "pose/kernels/pose_lanes.h"

const inb_pose_kernels *const inb_scalar_pose_kernels = &kernels;
#else
const inb_pose_kernels *const inb_scalar_pose_kernels = NULL;
#endif
