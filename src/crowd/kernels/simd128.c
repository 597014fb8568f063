#include "crowd/kernels/survey.h"

#if defined(__SSE2__) || defined(__aarch64__) || defined(__wasm_simd128__)
#define INB_LANES 4
#include "crowd/kernels/survey_lanes.h"

inb_survey_kernel *const inb_simd128_survey = survey_members;
#else
inb_survey_kernel *const inb_simd128_survey = NULL;
#endif
