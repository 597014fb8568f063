/* Samples a curve from one break to the next, so closely that straight lines can stand for it. */
#ifndef CLI_FIT_TRACE_H
#define CLI_FIT_TRACE_H

#include "fit/curve.h"

typedef struct fit_point {
    double time;
    vector value;
} fit_point;

/* Its quaternions never change sign from one point to the next. */
typedef struct fit_trace {
    const fit_curve *curve;
    size_t limit; /* of points */
    fit_point *points;
    size_t count, capacity;
    double grain; /* differences this small are rounding */
    double noise; /* the largest roughness that was taken for rounding */
    double slack; /* how far the lines between points may stray */
} fit_trace;

/*
 * Replaces the points with a few that are evenly spread. Where the curve jumps at `start` or `end`,
 * the point there has the value on the inner side of the jump. False if there would be too many.
 */
bool trace_piece(fit_trace *trace, fit_point start, fit_point end);

/* Adds points until the lines stray by no more than `slack`, or than rounding. False as above. */
bool trace_refine(fit_trace *trace, double slack);

/* Whether two times are as good as one in a 32-bit float. */
bool trace_is_instant(const fit_trace *trace, double from, double to);

#endif
