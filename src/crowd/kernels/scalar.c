#include "crowd/kernels/survey.h"

#ifndef __wasm_simd128__
#define INB_LANES 1
#include "crowd/kernels/survey_lanes.h"

inb_survey_kernel *const inb_scalar_survey = survey_members;
#else
inb_survey_kernel *const inb_scalar_survey = NULL;
#endif
