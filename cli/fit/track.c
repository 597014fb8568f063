/* Covers each trace with segments, every one as long as the tolerance lets it be. */
#include "fit/track.h"

#include <stdlib.h>

#include "fit/array.h"
#include "fit/trace.h"

/* Players take the shorter arc, so a longer turn is cut up; into quarters, for those that lerp. */
#define WIDEST_WHOLE_TURN (175 * RADIANS_PER_DEGREE)
#define WIDEST_PART_TURN (91 * RADIANS_PER_DEGREE)

#define PROBES 6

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

/* Builds the segment between two of the trace's points, and says whether it is good enough. */
static bool span(const fit_trace *trace, bool cubic, size_t first, size_t last,
                 fit_segment *result) {
    const fit_curve *curve = trace->curve;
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

    double allowed = trace->tolerance * (1 - TRACE_SHARE);
    for (size_t i = first + 1; i < last && result->error <= allowed; i++) {
        compare(curve, cubic, result, trace->points[i]);
    }
    /* Points are sparse where the curve is nearly straight, and may be none at all. */
    bool sparse = cubic || last == first + 1;
    for (int i = 0; sparse && i < PROBES && result->error <= allowed; i++) {
        double time = start.time + (end.time - start.time) * (i + 0.5) / PROBES;
        compare(curve, cubic, result, (fit_point){time, curve->sample(curve->source, time)});
    }
    return result->error <= allowed;
}

/* The index of the point that the longest good segment from `first` ends on. */
static size_t span_furthest(const fit_trace *trace, bool cubic, size_t first, fit_segment *best) {
    size_t good = first + 1;
    size_t bad = trace->count;
    if (first == 0 && span(trace, cubic, 0, bad - 1, best)) return bad - 1;
    if (!span(trace, cubic, first, good, best)) {
        /* The trace vouches for a straight line between neighbours. */
        best->end.leave = best->end.arrive = vector_minus(best->end.value, best->start.value);
        best->error = trace->tolerance * TRACE_SHARE;
    }
    while (good + 1 < bad) {
        size_t doubled = good + (good - first);
        size_t last = doubled < bad ? doubled : good + (bad - good) / 2;
        fit_segment tried;
        if (span(trace, cubic, first, last, &tried)) {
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

/* The error that comes of holding its values and its times as floats. */
static double rounding_of(const fit_trace *trace, const fit_segment *segment) {
    const track_key *end = &segment->end;
    if (end->jumps) return 0;
    double pace = fmax(vector_length(end->leave), vector_length(end->arrive));
    pace = fmax(pace, curve_distance(trace->curve, segment->start.value, end->value));
    double blur = (end->time - trace->curve->breaks->times[0]) * FLT_EPSILON + trace->curve->tick;
    return 2 * trace->grain + pace * blur / (end->time - segment->start.time);
}

static void cover(fit_trace *trace, fit_track *track) {
    jump_to(trace->curve, track, trace->points[0]);
    if (trace->curve->turns &&
        vector_dot(trace->points[0].value, track->keys[track->count - 1].value) < 0) {
        for (size_t i = 0; i < trace->count; i++) {
            trace->points[i].value = vector_scale(trace->points[i].value, -1);
        }
    }
    for (size_t at = 0; at + 1 < trace->count;) {
        fit_segment segment;
        at = span_furthest(trace, track->cubic, at, &segment);
        append(track, segment.end);
        track->error = fmax(track->error, segment.error);
        if (segment.error > rounding_of(trace, &segment)) track->exact = false;
    }
}

bool track_fit(const fit_curve *curve, bool cubic, double tolerance, size_t limit,
               fit_track *track) {
    const break_list *breaks = curve->breaks;
    *track = (fit_track){.cubic = cubic, .exact = true};
    if (breaks->overflowed) return false;
    fit_trace trace = {.curve = curve, .limit = 8 * limit};
    fit_point start = {breaks->times[0], curve->sample(curve->source, breaks->times[0])};
    jump_to(curve, track, start);
    bool fits = true;
    for (size_t i = 1; fits && i < breaks->count; i++) {
        fit_point end = {breaks->times[i], curve->sample(curve->source, breaks->times[i])};
        fits = trace_piece(&trace, start, end, tolerance);
        if (fits) cover(&trace, track);
        if (!curve->loops || i + 1 < breaks->count) jump_to(curve, track, end);
        fits = fits && track->count <= limit;
        start = end;
    }
    free(trace.points);
    if (!fits) {
        free(track->keys);
        *track = (fit_track){0};
    }
    return fits;
}
