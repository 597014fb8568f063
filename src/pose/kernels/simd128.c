#include "pose/kernels/kernels.h"

#if defined(__SSE2__) || defined(__aarch64__) || defined(__wasm_simd128__)
#define INB_LANES 4
#include "pose/kernels/pose_lanes.h"

const inb_pose_kernels *const inb_simd128_pose_kernels = &kernels;
#else
const inb_pose_kernels *const inb_simd128_pose_kernels = NULL;
#endif
