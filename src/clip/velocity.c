/* The derivative of a segment's formula, by the chain rule, in doubles. */
#include "clip/evaluate.h"
#include "clip/keyframes/keyframes.h"
#include "clip/tweens/track.h"

/* The step for differentiating the finish stage numerically. */
#define DIFFERENCE_STEP 1e-8

/* Converts the derivative of the logarithm `rotation` to the derivative of exp(rotation) * from. */
static void rotation_slope(const float from[4], inb_vector *rotation, inb_vector *slope) {
    double angle = inb_normalize(rotation);
    double sine;
    double cosine;
    inb_sincos(angle, &sine, &cosine);
    double along = inb_dot(rotation, slope);
    double across = angle > 0 ? sine / angle : INB_TAU;
    for (int i = 0; i < 3; i++) {
        rotation->v[i] =
            slope->v[i] * across + rotation->v[i] * along * (INB_TAU * cosine - across);
    }
    rotation->v[3] = -INB_TAU * sine * along;
    const inb_vector start = inb_widen(from, 4);
    *slope = inb_multiply(rotation, &start);
}

/* Every formula is a weighted sum of its terms. Computes the weights and their derivatives. */
static void weigh_terms(const inb_shape *shape, const float *terms, double s, double *weights,
                        double *slopes) {
    weights[0] = 1;
    slopes[0] = 0;
    for (size_t i = 1; i < INB_MAX_TERMS; i++) {
        weights[i] = weights[i - 1] * s;
        slopes[i] = weights[i - 1] * (double)i;
    }
    if (shape->arc) {
        inb_sincos(terms[8] * s, &weights[1], &weights[0]);
        slopes[0] = -weights[1] * terms[8] * INB_TAU;
        slopes[1] = weights[0] * terms[8] * INB_TAU;
    } else if (shape->spring) {
        const float *rates = terms + inb_shape_floats(shape) - 3;
        const double decay = rates[0];
        const double spin = rates[1];
        const double split = rates[2];
        double left;
        inb_oscillate(decay * s, spin * s, split * s, &left, &weights[2]);
        weights[0] = shape->spring == INB_SPRING_LINE;
        weights[1] = 1 - left;
        slopes[1] = decay * left + spin * weights[2];
        slopes[2] = (spin + split) * left - (decay + split) * weights[2];
    }
}

/*
 * Adds the value before the finish stage to `point`, and its change per nanosecond to `slope`.
 * Returns false if the segment has no formula to differentiate.
 */
static bool differentiate(const inb_channel_run *run, const inb_shape *shape,
                          const inb_segment *segment, inb_vector *point, inb_vector *slope) {
    if (segment->kind != INB_SEGMENT_MOVING) return false;
    double progress = (double)segment->elapsed * segment->rate;
    double s = inb_ease_code(segment->easing, segment->parameters, progress);
    double s_rate = inb_ease_slope(segment->easing, segment->parameters, progress) * segment->rate;
    const float *terms = segment->terms;
    inb_key_curve_floats curve;
    if (shape->eases_cycle) {
        inb_keys keys = inb_keys_of_segment(run, segment);
        inb_keyframes_curve(&keys, shape, (float)s, &curve);
        if (curve.low == curve.high) return false;
        s = (s - curve.origin) * curve.scale;
        s_rate *= curve.scale;
        terms = curve.terms;
    }
    double weights[INB_MAX_TERMS];
    double slopes[INB_MAX_TERMS];
    weigh_terms(shape, terms, s, weights, slopes);
    for (size_t i = 0, width = shape->width; i < width * (shape->terms - shape->arc); i++) {
        point->v[i % width] += terms[i] * weights[i / width];
        slope->v[i % width] += terms[i] * slopes[i / width] * s_rate;
    }
    if (shape->spring == INB_SPRING_ROTATION) rotation_slope(terms, point, slope);
    if (shape->finish >= INB_FINISH_COLOR) point->v[3] = terms[inb_ceiling_at(shape)];
    return true;
}

/*
 * Carries `slope` through the finish stage, by a finite difference. The stage is smooth except
 * where it clamps or wraps.
 */
static void differentiate_finish(uint32_t finish, inb_vector *point, inb_vector *slope) {
    if (finish == INB_FINISH_NONE || finish == INB_FINISH_WRAP) return;
    double speed = inb_normalize(slope);
    double step = DIFFERENCE_STEP * (1 + inb_sqrt(inb_dot(point, point)));
    *slope = inb_add_scaled(point, slope, step);
    for (int i = 0; i < 2; i++) {
        inb_vector *end = i ? slope : point;
        if (finish == INB_FINISH_NORMALIZE) inb_normalize(end);
        if (finish == INB_FINISH_EULER) inb_quaternion_to_degrees(end->v, 0);
        if (finish >= INB_FINISH_COLOR) inb_color_to_srgb(finish - INB_FINISH_COLOR, end->v);
    }
    for (int i = 0; i < 4; i++) {
        double change = slope->v[i] - point->v[i];
        if (finish == INB_FINISH_EULER && inb_abs(change) > 1) {
            /* An angle has wrapped round, or else it has jumped at gimbal lock. */
            change = inb_abs(change) < 359 ? 0 : change < 0 ? change + 360 : change - 360;
        }
        slope->v[i] = change * speed / step;
    }
}

void inb_velocity(const inb_channel_run *run, int64_t time, double velocity[4]) {
    const inb_shape shape = inb_shape_of(run->clip, run->channel);
    inb_playhead playhead;
    inb_segment segment;
    bool instant = true;
    /*
     * A key may have a segment of one nanosecond. That instant takes the next segment's velocity.
     */
    for (int64_t later = 0; later < 2 && instant; later++) {
        playhead = inb_playhead_at(run->clip, time + later);
        inb_locate(run, &playhead, &segment);
        instant = segment.kind != INB_SEGMENT_MOVING && playhead.phase == INB_PHASE_ACTIVE &&
                  !(segment.validity.before | segment.validity.after);
    }
    inb_vector point = {0};
    inb_vector slope = {0};
    if ((instant || segment.kind == INB_SEGMENT_MOVING) &&
        !differentiate(run, &shape, &segment, &point, &slope)) {
        slope = inb_clip_is_tween(run->clip)
                    ? run->clip->details->tracks->functions->slope(run, &playhead)
                    : inb_keyframes_slope(run, &playhead, &point);
        for (int i = 0; i < 4 && playhead.mirrored; i++) slope.v[i] = -slope.v[i];
    }
    differentiate_finish(shape.finish, &point, &slope);
    for (int i = 0; i < 4; i++) velocity[i] = slope.v[i] * 1e9;
}
