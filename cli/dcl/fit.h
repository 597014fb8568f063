/* Finds tweens for one stretch of a clip. */
#ifndef CLI_DCL_FIT_H
#define CLI_DCL_FIT_H

#include "dcl/plan.h"

/* A stretch of time with no key inside it. */
typedef struct dcl_stretch {
    int64_t start, end;
    float values[2][4]; /* of the keys on either side, in either order */
    inb_curve curve;
    bool plain; /* it runs along a line by that curve, so a few samples tell which tween it is */
} dcl_stretch;

/* Appends one exact tween if there is one, and otherwise as many as the tolerance needs. */
void dcl_plan_fit(dcl_plan *plan, const dcl_stretch *stretch);

#endif
