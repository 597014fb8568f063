#include "fit/trace.h"

#include <stdlib.h>

#include "fit/array.h"

#define LEAST_CELLS 8
#define WIDEST_TURN (23 * RADIANS_PER_DEGREE)

static double span_of(const fit_curve *curve) {
    return curve->breaks->times[curve->breaks->count - 1] - curve->breaks->times[0];
}

static fit_point point_at(const fit_curve *curve, double time) {
    return (fit_point){time, curve->sample(curve->source, time)};
}

/* A time between two others, moved to one that the track's user can store. */
static double time_between(const fit_curve *curve, double from, double to, double fraction) {
    double time = from + (to - from) * fraction;
    double start = curve->breaks->times[0];
    return curve->unit > 0 ? start + (float)((time - start) / curve->unit) * curve->unit : time;
}

bool trace_is_instant(const fit_trace *trace, double from, double to) {
    double span = span_of(trace->curve);
    double elapsed = fmax(to - trace->curve->breaks->times[0], span / 1024);
    return to - from <= fmax(elapsed * FLT_EPSILON * 1.01,
                             4 * fmax(breaks_margin(to, span), trace->curve->tick));
}

static bool add(fit_trace *trace, fit_point next) {
    if (trace->count >= trace->limit) return false;
    if (trace->curve->turns && trace->count > 0) {
        next.value = quaternion_align(next.value, trace->points[trace->count - 1].value);
    }
    trace->points = array_grow(trace->points, trace->count, &trace->capacity, sizeof next);
    trace->points[trace->count++] = next;
    return true;
}

/* How far the curve strays from the line between two of its points. */
static double bend_between(const fit_curve *curve, fit_point a, fit_point b) {
    /* No whole number of turns or waves fits these fractions, so none can pass unseen. */
    static const double probes[] = {0.1458980338, 0.5278640450, 0.8284271247};
    if (curve->turns && quaternion_angle(a.value, b.value) > WIDEST_TURN) return INFINITY;
    double bend = 0;
    for (size_t i = 0; i < sizeof probes / sizeof *probes; i++) {
        vector line = (curve->turns ? quaternion_slerp : vector_lerp)(a.value, b.value, probes[i]);
        fit_point real = point_at(curve, a.time + (b.time - a.time) * probes[i]);
        bend = fmax(bend, curve_distance(curve, line, real.value));
    }
    return bend;
}

/* Adds points up to and including `end`. `wider` is the bend of the stretch that this is half of.
 */
static bool extend(fit_trace *trace, fit_point end, double wider) {
    fit_point start = trace->points[trace->count - 1];
    if (trace_is_instant(trace, start.time, end.time)) return add(trace, end);
    double bend = bend_between(trace->curve, start, end);
    /* A jump near one end shows only a part of its size at the nearest probe. */
    if (bend <= trace->slack * 0.8) return add(trace, end);
    /* Halving leaves a quarter of a curve's bend, and all of rounding's. */
    if (fmax(bend, wider) <= trace->curve->noise && bend > wider / 2) {
        trace->noise = fmax(trace->noise, bend);
        return add(trace, end);
    }
    double middle = time_between(trace->curve, start.time, end.time, 0.5);
    return extend(trace, point_at(trace->curve, middle), bend) && extend(trace, end, bend);
}

bool trace_refine(fit_trace *trace, double slack) {
    fit_point *known = trace->points;
    size_t count = trace->count;
    trace->points = NULL;
    trace->count = trace->capacity = 0;
    trace->slack = fmax(trace->curve->turns ? fmin(slack, 0.001) : slack, trace->grain / 2);
    bool fits = add(trace, known[0]);
    for (size_t i = 1; fits && i < count; i++) fits = extend(trace, known[i], INFINITY);
    free(known);
    return fits;
}

/* The point just inside an end of the piece, and how far the value moves in that small step. */
static fit_point step_inside(const fit_curve *curve, double time, double towards, double *moves) {
    double step = fmax(breaks_margin(time, span_of(curve)), 2 * fmax(curve->tick, curve->blur));
    step = copysign(fmin(step, fabs(towards - time) / 4), towards - time);
    fit_point inside = point_at(curve, time + step);
    *moves = curve_distance(curve, inside.value, point_at(curve, time + 2 * step).value);
    return inside;
}

static double measure_grain(const fit_curve *curve, fit_point first, fit_point last) {
    double size = fmax(vector_length(first.value), vector_length(last.value));
    size = fmax(size, vector_length(point_at(curve, (first.time + last.time) / 2).value));
    return curve->grain + size * FLT_EPSILON * (curve->turns ? 16 : 4);
}

bool trace_piece(fit_trace *trace, fit_point start, fit_point end) {
    const fit_curve *curve = trace->curve;
    double moves[2];
    fit_point first = step_inside(curve, start.time, end.time, &moves[0]);
    fit_point last = step_inside(curve, end.time, start.time, &moves[1]);
    trace->grain = measure_grain(curve, first, last);
    trace->noise = 0;
    trace->slack = INFINITY;
    double seam = 4 * trace->grain;
    if (curve_distance(curve, first.value, start.value) <= seam + 4 * moves[0]) first = start;
    if (curve_distance(curve, last.value, end.value) <= seam + 4 * moves[1]) last = end;
    first.time = start.time;
    last.time = end.time;

    double length = end.time - start.time;
    size_t cells = trace_is_instant(trace, start.time, end.time) ? 1 : LEAST_CELLS;
    while (curve->stride > 0 && (double)cells * curve->stride < length && cells < trace->limit) {
        cells *= 2;
    }
    trace->count = 0;
    bool fits = add(trace, first);
    for (size_t i = 1; fits && i < cells; i++) {
        double time = time_between(curve, start.time, end.time, (double)i / (double)cells);
        if (time > trace->points[trace->count - 1].time && time < end.time) {
            fits = add(trace, point_at(curve, time));
        }
    }
    return fits && add(trace, last);
}
