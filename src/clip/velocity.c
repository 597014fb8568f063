/* The derivative of a segment's formula, by the chain rule, in doubles. */
#include "clip/evaluate.h"
#include "clip/keyframes/keyframes.h"
#include "clip/tweens/route.h"

#define INB_LANES_DOUBLE
#include "clip/shape_lanes.h"

/* How far the blended numbers are moved to see what their finish does. */
#define NUDGE 1e-8

/* Each of these gives the numbers ahead of the finish in `point`, and returns their slope in s. */

static inb_vector polynomial_slope(const inb_shape *shape, const float *terms, double s,
                                   inb_vector *point) {
    inb_vector slope = *point = (inb_vector){0};
    for (size_t term = shape->terms; term-- > 0;) {
        inb_vector coefficient = inb_widen(terms + term * shape->width, shape->width);
        slope = inb_add_scaled(point, &slope, s);
        *point = inb_add_scaled(&coefficient, point, s);
    }
    return slope;
}

static inb_vector arc_slope(const float *terms, double s, inb_vector *point) {
    double sine;
    double cosine;
    inb_sincos(terms[8] * s, &sine, &cosine);
    inb_vector slope;
    for (int i = 0; i < 4; i++) {
        point->v[i] = terms[i] * cosine + terms[4 + i] * sine;
        slope.v[i] = (terms[4 + i] * cosine - terms[i] * sine) * terms[8] * TAU;
    }
    return slope;
}

/* The slope of exp(turn) * from. Along the turn its angle grows, and across it its axis swings. */
static inb_vector turn_slope(const inb_vector *from, inb_vector axis, const inb_vector *slope) {
    double angle = inb_normalize(&axis);
    double sine;
    double cosine;
    inb_sincos(angle, &sine, &cosine);
    double along = inb_dot(&axis, slope);
    double across = angle > 0 ? sine / angle : TAU;
    inb_vector change = inb_scale(slope, across);
    change = inb_add_scaled(&change, &axis, along * (TAU * cosine - across));
    change.v[3] = -TAU * sine * along;
    return inb_multiply(&change, from);
}

static inb_vector spring_slope(const inb_shape *shape, const float *terms, double s,
                               inb_vector *point) {
    const float *rates = terms + inb_shape_floats(shape) - 3;
    const double decay = rates[0];
    const double spin = rates[1];
    const double split = rates[2];
    double left;
    double swung;
    inb_oscillate(decay * s, spin * s, split * s, &left, &swung);
    const inb_vector start = inb_widen(terms, shape->width);
    inb_vector moved = {0};
    inb_vector slope = {0};
    for (size_t i = 0, width = shape->width; i < width; i++) {
        double change = terms[width + i];
        double swing = terms[2 * width + i];
        moved.v[i] = change * (1 - left) + swing * swung;
        slope.v[i] = change * (decay * left + spin * swung) +
                     swing * ((spin + split) * left - (decay + split) * swung);
    }
    *point = inb_add_scaled(&start, &moved, 1);
    return shape->spring == INB_SPRING_TURN ? turn_slope(&start, moved, &slope) : slope;
}

/* A nanosecond of the motion's time. False where the segment has no formula to go by. */
static bool formula_slope(const inb_track *track, const inb_shape *shape,
                          const inb_segment *segment, inb_vector *point, inb_vector *slope) {
    if (segment->kind != INB_SEGMENT_MOVING) return false;
    double progress = (double)segment->elapsed * segment->rate;
    double s = inb_ease_code(segment->easing, segment->parameters, progress);
    double pace = inb_ease_slope(segment->easing, segment->parameters, progress) * segment->rate;
    const float *terms = segment->terms;
    inb_piece piece;
    if (shape->spans_cycle) {
        inb_keys keys = {track->clip, track->initial, segment->reversed, segment->first};
        inb_keyframes_piece(&keys, shape, (float)s, &piece);
        if (piece.low == piece.high) return false;
        s = (s - piece.origin) * piece.scale;
        pace *= piece.scale;
        terms = piece.terms;
    }
    *slope = shape->arc      ? arc_slope(terms, s, point)
             : shape->spring ? spring_slope(shape, terms, s, point)
                             : polynomial_slope(shape, terms, s, point);
    if (shape->finish >= INB_FINISH_COLOR) point->v[3] = terms[inb_ceiling_at(shape)];
    *slope = inb_scale(slope, pace);
    return true;
}

/* A finish is smooth but for its bounds, so two doubles close together give its derivative. */
static inb_vector through_finish(uint32_t finish, const inb_vector *point, inb_vector slope) {
    if (finish == INB_FINISH_NONE || finish == INB_FINISH_WRAP) return slope;
    double speed = inb_normalize(&slope);
    double nudge = NUDGE * (1 + inb_sqrt(inb_dot(point, point)));
    inb_vector ends[2] = {*point, inb_add_scaled(point, &slope, nudge)};
    for (int i = 0; i < 2; i++) v_finish(finish, &ends[i].v, 1);
    inb_vector change = inb_add_scaled(&ends[1], &ends[0], -1);
    for (int i = 0; i < 3 && finish == INB_FINISH_EULER; i++) {
        change.v[i] -= 360 * v_round(change.v[i] / 360);
        if (inb_abs(change.v[i]) > 1) speed = 0; /* the jump at gimbal lock */
    }
    return inb_scale(&change, speed / nudge);
}

void inb_velocity(const inb_track *track, int64_t time, double velocity[4]) {
    const inb_shape shape = inb_shape_of(track->clip, track->channel);
    inb_place place;
    inb_segment segment;
    bool instant = true;
    /* A key's own instant may be a segment apart, and has the velocity of what follows it. */
    for (int64_t later = 0; later < 2 && instant; later++) {
        place = inb_place_at(track->clip, time + later);
        inb_locate(track, &place, &segment);
        instant = segment.kind != INB_SEGMENT_MOVING && place.phase == INB_PHASE_ACTIVE &&
                  !(segment.reach.before | segment.reach.after);
    }
    inb_vector point = {0};
    inb_vector slope = {0};
    if ((instant || segment.kind == INB_SEGMENT_MOVING) &&
        !formula_slope(track, &shape, &segment, &point, &slope)) {
        slope = inb_clip_is_tween(track->clip) ? inb_tweens_slope(track, &place)
                                               : inb_keyframes_slope(track, &place, &point);
        if (place.mirrored) slope = inb_scale(&slope, -1);
    }
    slope = through_finish(shape.finish, &point, inb_scale(&slope, 1e9));
    memcpy(velocity, slope.v, sizeof slope.v);
}
