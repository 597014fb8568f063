/* Keyframes as a list of tweens, end to end. Times are whole ns on the clip's clock. */
#ifndef CLI_DCL_PLAN_H
#define CLI_DCL_PLAN_H

#include "dcl/target.h"
#include "fit/array.h"

typedef struct dcl_plan {
    const dcl_target *target;
    double tolerance;
    inb_tween_def *steps;
    size_t count, capacity;
    size_t limit; /* a count above this means that it gave up */
    bool loops;
    bool approximate;
    int64_t margin; /* the clip may place a jump this far from its key, so it is seen from there */
    int64_t wait;   /* ahead of a loop: the part of the delay that does not come round again */
} dcl_plan;

static inline void dcl_plan_add(dcl_plan *plan, const inb_tween_def *step) {
    plan->steps = array_grow(plan->steps, plan->count, &plan->capacity, sizeof *plan->steps);
    plan->steps[plan->count++] = *step;
}

static inline bool dcl_plan_is_full(const dcl_plan *plan) { return plan->count > plan->limit; }

#endif
