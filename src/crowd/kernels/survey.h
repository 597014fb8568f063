/* The SIMD pass over members. It is one source, survey_lanes.h, compiled for each vector width. */
#ifndef INB_CROWD_KERNELS_SURVEY_H
#define INB_CROWD_KERNELS_SURVEY_H

#include "crowd/crowd.h"

/* The members of one call, whose results stay in the first-level cache. */
#define INB_SURVEY_MEMBERS 256

typedef struct inb_survey {
    const inb_members *members;
    const inb_view_def *view;
    float planes[INB_MAX_CAMERAS][6][4]; /* unit normals that point inwards */
    double time;
    float reach, tolerance;

    /* The error that each member may have, in the skeleton's units; negative if it is culled. */
    float allowances[INB_SURVEY_MEMBERS];
    float positions[INB_SURVEY_MEMBERS]; /* among the shared palettes; -1 if none is cached */
    float levels[INB_SURVEY_MEMBERS];
} inb_survey;

/* `first` is a multiple of INB_MEMBER_LANES. */
typedef void inb_survey_kernel(inb_survey *survey, uint32_t first, uint32_t count);

/* Each is NULL in a build that lacks that vector width. AVX2 uses the kernel of 128 bits. */
extern inb_survey_kernel *const inb_scalar_survey;
extern inb_survey_kernel *const inb_simd128_survey;

#endif
