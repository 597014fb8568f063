/* Covers each trace with segments, every one as long as the tolerance lets it be. */
#include "fit/track.h"

#include <stdlib.h>

#include "fit/array.h"
#include "fit/estimate.h"
#include "fit/trace.h"

/* Players take the shorter arc, so a longer turn is cut up; into quarters, for those that lerp. */
#define WIDEST_WHOLE_TURN (175 * RADIANS_PER_DEGREE)
#define WIDEST_PART_TURN (91 * RADIANS_PER_DEGREE)

#define PROBES 6

/* The share of the tolerance that the lines between a trace's points may use up. */
#define TRACE_SHARE 0.125

/* Cubics need far fewer points than lines: enough to follow a piece to this part of its size. */
#define CUBIC_SLACK 2.5e-4

typedef struct fitter {
    fit_goal goal;
    fit_trace trace;
    fit_track *track;
} fitter;

typedef struct fit_segment {
    fit_point start;
    track_key end;
    double error;
} fit_segment;

/* Slopes that take the cubic through two more samples, placed where that leaves the least error. */
static void choose_slopes(const fit_trace *trace, fit_segment *segment) {
    const fit_curve *curve = trace->curve;
    const double near = 0.293;
    const double far = 1 - near;
    vector start = segment->start.value;
    vector bulge[2];
    for (int i = 0; i < 2; i++) {
        double u = i == 0 ? near : far;
        double time = segment->start.time + (segment->end.time - segment->start.time) * u;
        vector chord = vector_lerp(start, segment->end.value, u);
        vector real = curve->sample(curve->source, time);
        if (curve->turns) real = quaternion_align(real, chord);
        bulge[i] = vector_scale(vector_minus(real, chord), 1 / (near * far * (far - near)));
    }
    vector rise = vector_minus(segment->end.value, start);
    vector leave = vector_mix(rise, 1, vector_mix(bulge[0], far, bulge[1], -near), 1);
    vector arrive = vector_mix(rise, 1, vector_mix(bulge[0], near, bulge[1], -far), 1);
    if (vector_length(leave) > trace->grain) segment->end.leave = leave;
    if (vector_length(arrive) > trace->grain) segment->end.arrive = arrive;
}

static void compare(const fit_curve *curve, bool cubic, fit_segment *segment, fit_point real) {
    const track_key *end = &segment->end;
    vector start = segment->start.value;
    double u = (real.time - segment->start.time) / (end->time - segment->start.time);
    vector value = cubic          ? vector_hermite(start, end->leave, end->arrive, end->value, u)
                   : curve->turns ? quaternion_slerp(start, end->value, u)
                                  : vector_lerp(start, end->value, u);
    if (curve->turns) value = quaternion_normalize(value);
    segment->error = fmax(segment->error, curve_distance(curve, value, real.value));
}

/* The error that comes of holding its values and its times as floats. */
static double rounding_of(const fit_trace *trace, const fit_segment *segment) {
    const track_key *end = &segment->end;
    if (end->jumps) return 0;
    double pace = fmax(vector_length(end->leave), vector_length(end->arrive));
    pace = fmax(pace, curve_distance(trace->curve, segment->start.value, end->value));
    double blur = (end->time - trace->curve->breaks->times[0]) * FLT_EPSILON + trace->curve->tick +
                  trace->curve->blur;
    return 2 * trace->grain + pace * blur / (end->time - segment->start.time);
}

static double allowance(const fitter *self) {
    const fit_trace *trace = &self->trace;
    return fmax(self->goal.tolerance * (1 - TRACE_SHARE), fmax(trace->grain, trace->noise));
}

/* Builds the segment between two of the trace's points, and says whether it is good enough. */
static bool span(const fitter *self, size_t first, size_t last, fit_segment *result) {
    const fit_trace *trace = &self->trace;
    const fit_curve *curve = trace->curve;
    bool cubic = self->goal.cubic;
    fit_point start = trace->points[first];
    fit_point end = trace->points[last];
    *result = (fit_segment){.start = start, .end = {.time = end.time, .value = end.value}};
    if (last == first + 1 && trace_is_instant(trace, start.time, end.time)) {
        result->end.jumps = true;
        return true;
    }
    double widest = first == 0 && last == trace->count - 1 ? WIDEST_WHOLE_TURN : WIDEST_PART_TURN;
    if (curve->turns && vector_dot(start.value, end.value) < cos(widest / 2)) return false;
    if (cubic) choose_slopes(trace, result);

    double allowed = allowance(self);
    for (size_t i = first + 1; i < last && result->error <= allowed; i++) {
        compare(curve, cubic, result, trace->points[i]);
    }
    /* Points are sparse where the curve is nearly straight, and may be none at all. */
    bool sparse = cubic || last == first + 1 || isinf(trace->slack);
    for (int i = 0; sparse && i < PROBES && result->error <= allowed; i++) {
        double time = start.time + (end.time - start.time) * (i + 0.5) / PROBES;
        compare(curve, cubic, result, (fit_point){time, curve->sample(curve->source, time)});
    }
    return result->error <= allowed;
}

/* The index of the point that the longest good segment from `first` ends on; 0 if there is none. */
static size_t span_furthest(const fitter *self, size_t first, fit_segment *best) {
    size_t good = first + 1;
    size_t bad = self->trace.count;
    if (first == 0 && span(self, 0, bad - 1, best)) return bad - 1;
    if (!span(self, first, good, best)) {
        if (self->trace.slack > allowance(self) / 2) return 0;
        /* The trace vouches for a straight line between neighbours. */
        best->end.leave = best->end.arrive = vector_minus(best->end.value, best->start.value);
        best->error = self->trace.slack;
    }
    while (good + 1 < bad) {
        size_t doubled = good + (good - first);
        size_t last = doubled < bad ? doubled : good + (bad - good) / 2;
        fit_segment tried;
        if (span(self, first, last, &tried)) {
            *best = tried;
            good = last;
        } else {
            bad = last;
        }
    }
    return good;
}

static bool holds_still(const track_key *from, const track_key *to) {
    return vector_equal(from->value, to->value) && vector_length(to->leave) == 0 &&
           vector_length(to->arrive) == 0;
}

static void append(fit_track *track, track_key key) {
    size_t count = track->count;
    if (count >= 2 && holds_still(&track->keys[count - 2], &track->keys[count - 1]) &&
        holds_still(&track->keys[count - 1], &key)) {
        track->keys[count - 1].time = key.time;
        track->keys[count - 1].jumps = false;
        return;
    }
    track->keys = array_grow(track->keys, count, &track->capacity, sizeof key);
    track->keys[track->count++] = key;
}

/* Adds a key unless the track has arrived at that value already. */
static void jump_to(const fit_curve *curve, fit_track *track, fit_point to) {
    if (track->count > 0) {
        vector last = track->keys[track->count - 1].value;
        if (curve->turns) to.value = quaternion_align(to.value, last);
        if (vector_equal(to.value, last)) return;
    }
    append(track, (track_key){.time = to.time, .value = to.value, .jumps = true});
}

/* False, with the track as it was, if the points are too few; or with `only_exact`, if it is not.
 */
static bool cover(fitter *self, bool only_exact) {
    fit_trace *trace = &self->trace;
    fit_track *track = self->track;
    fit_track before = *track;
    track_key last = track->keys[track->count - 1];
    for (size_t at = 0; at + 1 < trace->count;) {
        fit_segment segment;
        at = span_furthest(self, at, &segment);
        bool exact = at > 0 && segment.error <= rounding_of(trace, &segment);
        if (at == 0 || (only_exact && !exact)) {
            before.keys = track->keys;
            before.capacity = track->capacity;
            *track = before;
            track->keys[track->count - 1] = last;
            return false;
        }
        append(track, segment.end);
        track->error = fmax(track->error, segment.error);
        track->exact &= exact;
    }
    return true;
}

/* Most pieces are one line, arc or cubic, which a few points show. */
static bool cover_at_sight(fitter *self) {
    fit_segment whole;
    if (!span(self, 0, self->trace.count - 1, &whole)) return false;
    if (whole.error > rounding_of(&self->trace, &whole)) return false;
    append(self->track, whole.end);
    self->track->error = fmax(self->track->error, whole.error);
    return true;
}

static double size_of(const fit_trace *trace) {
    double size = 0;
    for (size_t i = 1; i < trace->count; i++) {
        size = fmax(size,
                    curve_distance(trace->curve, trace->points[0].value, trace->points[i].value));
    }
    return size;
}

/* The points are made closer only when they prove too few. */
static bool fit_piece(fitter *self, fit_point start, fit_point end) {
    fit_trace *trace = &self->trace;
    if (!trace_piece(trace, start, end)) return false;
    fit_track *track = self->track;
    jump_to(trace->curve, track, trace->points[0]);
    if (trace->curve->turns &&
        vector_dot(trace->points[0].value, track->keys[track->count - 1].value) < 0) {
        for (size_t i = 0; i < trace->count; i++) {
            trace->points[i].value = vector_scale(trace->points[i].value, -1);
        }
    }
    if (cover_at_sight(self)) return true;
    if (self->goal.only_exact) {
        return trace->curve->turns && trace_refine(trace, INFINITY) && cover(self, true);
    }
    double slack = self->goal.tolerance * TRACE_SHARE;
    if (self->goal.cubic && size_of(trace) * CUBIC_SLACK > slack) {
        if (!trace_refine(trace, size_of(trace) * CUBIC_SLACK)) return false;
        if (cover(self, false)) return true;
    }
    return trace_refine(trace, slack) && cover(self, false);
}

static bool fit_between(const fit_curve *curve, fit_goal goal, double from, double to,
                        fit_track *track) {
    const break_list *breaks = curve->breaks;
    *track = (fit_track){.cubic = goal.cubic, .exact = true};
    fitter self = {goal, {.curve = curve, .limit = 16 * goal.limit + 64}, track};
    fit_point start = {from, curve->sample(curve->source, from)};
    jump_to(curve, track, start);
    bool fits = !breaks->overflowed;
    for (size_t i = count_up_to(breaks->times, breaks->count, from); fits && start.time < to; i++) {
        double time = fmin(breaks->times[i], to);
        fit_point end = {time, curve->sample(curve->source, time)};
        fits = fit_piece(&self, start, end);
        track->grain = fmax(track->grain, self.trace.grain);
        if (!curve->loops || time < to) jump_to(curve, track, end);
        fits = fits && track->count <= goal.limit;
        start = end;
    }
    free(self.trace.points);
    if (!fits) {
        free(track->keys);
        *track = (fit_track){0};
    }
    return fits;
}

bool track_fit(const fit_curve *curve, fit_goal goal, fit_track *track) {
    const break_list *breaks = curve->breaks;
    return fit_between(curve, goal, breaks->times[0], breaks->times[breaks->count - 1], track);
}

static size_t count_keys(const void *source, double from, double to, size_t most) {
    const fitter *trial = source;
    fit_goal goal = trial->goal;
    goal.limit = most;
    fit_track track;
    if (!fit_between(trial->trace.curve, goal, from, to, &track)) return most;
    free(track.keys);
    return track.count;
}

bool track_is_hopeless(const fit_curve *curve, fit_goal goal) {
    fitter trial = {.goal = goal, .trace.curve = curve};
    return estimate_exceeds(curve->breaks, count_keys, &trial, goal.limit);
}
