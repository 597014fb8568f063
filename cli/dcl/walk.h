/* Plans the tweens for a whole clip. */
#ifndef CLI_DCL_WALK_H
#define CLI_DCL_WALK_H

#include "dcl/plan.h"

/* Fills a plan that has its target, tolerance and limit. */
void dcl_plan_build(dcl_plan *plan);

#endif
