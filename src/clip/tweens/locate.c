/* Finds the segment of a tween track that is in effect at a given time. */
#include "clip/tweens/route.h"
#include "math/easing.h"

#define MILLISECOND 1000000
#define SHORTEST_SEGMENT_MS 16
#define LONGEST_SEGMENT_MS 1e9

/*
 * How far one segment may move a channel before doubles compute a new start: 16 m, or one texture.
 * A constant rotation's progress wraps in doubles, so it can go much further. An eased step cannot
 * be split into segments, so it may go four times as far, which costs two bits of precision.
 */
static double segment_distance(const inb_route *route, bool eased) {
    if (route->shape.arc && !eased) return 1e6;
    return (route->channel == INB_CHANNEL_POSITION ? 16 : 1) * (eased ? 4 : 1);
}

/* A texture offset is followed by a copy that is wrapped to 0..1, and so keeps its precision. */
static void add_wrapped_copy(const inb_route *route, inb_vector *vector, bool wrap) {
    for (int i = 0; i < 2 && route->channel == INB_CHANNEL_OFFSET; i++) {
        vector->v[2 + i] = wrap ? inb_fraction(vector->v[i]) : vector->v[i];
    }
}

static void hold(const inb_route *route, inb_segment *segment, inb_segment_kind kind,
                 inb_vector value) {
    add_wrapped_copy(route, &value, true);
    inb_segment_hold(segment, kind, &value);
}

static void set_terms(const inb_route *route, inb_segment *segment, inb_vector terms[3]) {
    add_wrapped_copy(route, &terms[0], true);
    add_wrapped_copy(route, &terms[1], false);
    inb_narrow_terms(&route->shape, terms, segment->terms);
}

static void locate_finite(const inb_channel_run *run, const inb_route *route, uint32_t index,
                          const inb_place *place, inb_segment *segment) {
    const inb_leg *leg = &route->legs[index];
    int64_t pass = inb_pass_at(run->clip, place);
    inb_vector end = inb_leg_end(run, index, pass);
    if (route->shape.arc && leg->step->mode == INB_TWEEN_MOVE) {
        hold(route, segment, INB_SEGMENT_STILL, end);
        return;
    }
    /*
     * A track's only step, if it has no start, repeats loop 0. Otherwise it would start at its own
     * end.
     */
    inb_vector terms[3] = {leg->span->has_start
                               ? inb_route_value(route, leg->span->start)
                               : inb_leg_start(run, index, route->count == 1 ? 0 : pass)};
    if (route->shape.arc) {
        terms[2].v[0] = inb_arc_between(&terms[0], &end, &terms[1]);
    } else {
        terms[1] = inb_add_scaled(&end, &terms[0], -1);
    }
    set_terms(route, segment, terms);
    inb_segment_move(segment, place, leg->begin, 1 / (double)(leg->end - leg->begin));
    inb_segment_ease(segment, &leg->step->easing);
}

static inb_vector continuous_value(const inb_channel_run *run, const inb_route *route,
                                   uint32_t index, const inb_place *place, int64_t elapsed) {
    inb_vector start = inb_leg_start(run, index, inb_pass_at(run->clip, place));
    inb_vector travel = inb_leg_travel(route, &route->legs[index], elapsed);
    return inb_apply_travel(route, &travel, &start);
}

inb_vector inb_tweens_slope(const inb_channel_run *run, const inb_place *place) {
    const inb_route *route = inb_route_of(run->clip, run->channel);
    uint32_t index = inb_leg_at(route, place->offset);
    const inb_leg *leg = &route->legs[index];
    int64_t elapsed = place->offset - leg->begin;
    double pace = 1e-9;
    if (leg->span || (elapsed < 0 && leg->begin > 0)) return (inb_vector){0};
    if (elapsed >= 0 && inb_leg_is_eased(leg)) {
        double progress = (double)elapsed / (double)(leg->end - leg->begin);
        pace *= inb_ease_precisely(&leg->step->easing, progress, false);
    }
    inb_vector slope = inb_scale(&leg->velocity, route->shape.arc ? pace * INB_TAU : pace);
    add_wrapped_copy(route, &slope, false);
    if (!route->shape.arc) return slope;
    inb_vector value = continuous_value(run, route, index, place, elapsed);
    return inb_multiply(&slope, &value);
}

static void locate_continuous(const inb_channel_run *run, const inb_route *route, uint32_t index,
                              const inb_place *place, inb_segment *segment) {
    const inb_leg *leg = &route->legs[index];
    int64_t elapsed = place->offset - leg->begin;
    inb_vector direction = leg->velocity;
    double speed = inb_normalize(&direction);
    bool eased = inb_leg_is_eased(leg);
    double segment_ms = speed > 0 ? 1000 * segment_distance(route, eased) / speed : DBL_MAX;
    double duration = eased ? (double)(leg->end - leg->begin) : 0;

    if (speed == 0 || segment_ms < (eased ? duration / MILLISECOND : SHORTEST_SEGMENT_MS)) {
        hold(route, segment, INB_SEGMENT_STILL,
             continuous_value(run, route, index, place, elapsed));
        if (speed > 0) inb_segment_limit(segment, place, place->offset, place->offset);
        return;
    }

    int64_t origin = 0;
    if (eased) {
        speed *= duration / 1e9;
        inb_segment_move(segment, place, leg->begin, 1 / duration);
        inb_segment_ease(segment, &leg->step->easing);
        segment->easing |= INB_EASE_AREA;
    } else {
        int64_t length =
            MILLISECOND *
            (int64_t)(segment_ms < LONGEST_SEGMENT_MS ? segment_ms : LONGEST_SEGMENT_MS);
        origin = (elapsed / length - (elapsed % length < 0)) * length;
        inb_segment_limit(segment, place, leg->begin + origin, leg->begin + origin + length - 1);
        /* Progress is in seconds, or for an arc, in units of INB_ARC_PERIOD to one period. */
        double rate = route->shape.arc ? speed * INB_ARC_PERIOD : 1;
        inb_segment_move(segment, place, leg->begin + origin, rate / 1e9);
        if (route->shape.arc) speed = 1.0 / INB_ARC_PERIOD;
    }
    inb_vector terms[3] = {continuous_value(run, route, index, place, origin), [2] = {{speed}}};
    terms[1] =
        route->shape.arc ? inb_multiply(&direction, &terms[0]) : inb_scale(&direction, speed);
    set_terms(route, segment, terms);
}

void inb_tweens_locate(const inb_channel_run *run, const inb_place *place, inb_segment *segment) {
    const inb_clip *clip = run->clip;
    const inb_route *route = inb_route_of(clip, run->channel);
    const uint32_t step = inb_step_at(clip, place->offset);
    /* If every step drives this channel, the indices are equal, which saves a second search. */
    const bool same_indices = route->count == clip->count && place->offset < clip->duration;
    const uint32_t index = segment->key = same_indices ? step : inb_leg_at(route, place->offset);
    const inb_leg *leg = &route->legs[index];

    /* Every segment ends with its step, so that a world sees each step begin. */
    if (place->offset >= 0) {
        uint32_t next = step + 1;
        int64_t end = next < clip->count ? clip->times[next] : clip->duration;
        inb_segment_limit(segment, place, clip->times[next - 1],
                          place->offset < end ? end - 1 : INB_NEVER);
        if (place->offset == end && end > 0) inb_segment_limit(segment, place, end, end);
    }

    if (place->offset < leg->begin && (place->offset >= 0 || leg->begin > 0)) {
        int64_t pass = inb_pass_at(clip, place);
        hold(route, segment,
             index == 0 && place->cycle == 0 ? INB_SEGMENT_UNTOUCHED : INB_SEGMENT_STILL,
             inb_leg_start(run, index, pass));
    } else if (leg->span) {
        locate_finite(run, route, index, place, segment);
    } else {
        locate_continuous(run, route, index, place, segment);
    }
}
