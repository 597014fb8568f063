#include "clip/springs/spring.h"

#include "clip/keyframes/stretch.h"

/* How far a colour is moved to see its velocity in the space where it blends. */
#define NUDGE 1e-7

/* How a cycle sets out, in the space where its values blend. A turn is a quaternion's logarithm. */
typedef struct launch {
    inb_vector start, distance, velocity;
} launch;

/* A given velocity is every cycle's, and turns round with them. Only cycle 0 takes one over. */
static inb_vector velocity_of(const inb_keys *keys, bool first_cycle) {
    const inb_clip *clip = keys->clip;
    const inb_spring_details *spring = clip->details->spring;
    bool turns = clip->type == INB_TYPE_QUATERNION;
    if (spring->has_velocity) {
        inb_vector given = inb_widen(spring->velocity, 4);
        return inb_scale(&given, (keys->reversed ? -1 : 1) * (turns ? 1 / 720.0 : 1));
    }
    if (!first_cycle || !(clip->flags & INB_CLIP_BOUND)) return (inb_vector){0};
    inb_vector velocity = inb_widen(inb_binding_of(clip)->velocity, clip->width);
    if (!turns) return velocity;
    inb_vector back = inb_unit_quaternion(keys->first ? keys->first : keys->initial);
    back = inb_conjugate(&back);
    velocity = inb_multiply(&velocity, &back);
    velocity.v[3] = 0;
    return inb_scale(&velocity, 1 / INB_TAU);
}

static launch launch_of(const inb_keys *keys, bool first_cycle) {
    const inb_clip *clip = keys->clip;
    launch from = {inb_blend_value(keys, 0), .velocity = velocity_of(keys, first_cycle)};
    inb_vector end = inb_blend_value(keys, 1);
    if (clip->type == INB_TYPE_QUATERNION) {
        from.start = inb_unit_quaternion(inb_key_value(keys, 0));
        end = inb_unit_quaternion(inb_key_value(keys, 1));
        from.distance = inb_turn_between(&end, &from.start);
        return from;
    }
    inb_align_hues(clip, &from.start, &end);
    from.distance = inb_add_scaled(&from.start, &end, -1);
    if (clip->details->color_space) {
        double speed = inb_normalize(&from.velocity);
        inb_vector near = inb_widen(inb_key_value(keys, 0), 3);
        near = inb_add_scaled(&near, &from.velocity, NUDGE);
        inb_color_from_srgb(clip->details->color_space, near.v);
        inb_vector start = from.start;
        inb_align_hues(clip, &start, &near);
        near = inb_add_scaled(&near, &start, -1);
        /* At a grey or at black, some spaces have no finite slope. */
        if (inb_dot(&near, &near) < 1e4 * NUDGE * NUDGE)
            from.velocity = near;
        else
            speed = 0;
        from.velocity = inb_scale(&from.velocity, speed / NUDGE);
    }
    return from;
}

static double longer(double first, double second) { return first > second ? first : second; }

void inb_spring_settle(inb_clip *clip, const float initial[4]) {
    const inb_details *details = clip->details;
    const inb_oscillator *oscillator = &details->spring->oscillator;
    const inb_keys keys = {clip, initial, inb_cycle_reversed(clip, 0, false), NULL};
    const launch from = launch_of(&keys, true);
    bool moving = inb_dot(&from.velocity, &from.velocity) > 0;
    double time = moving ? inb_oscillator_settles(oscillator, &from.distance, &from.velocity) : 0;

    /* All cycles last alike: long enough for one from rest, and for a run begun again midway. */
    bool varies = details->direction || (clip->repeat && !details->spring->has_velocity);
    if (varies || (!moving && (clip->repeat || inb_dot(&from.distance, &from.distance) > 0))) {
        time = longer(time, details->spring->rest_time);
    }
    if (details->direction && moving) {
        time = longer(time, inb_oscillator_settles(oscillator, &(inb_vector){0}, &from.velocity));
    }
    clip->duration = clip->times[1] = inb_nanoseconds(inb_clamp(time * 1000, 0, INB_MAX_TIME));
}

inb_shape inb_spring_shape(const inb_clip *clip) {
    return (inb_shape){
        .width = clip->width,
        .terms = 3,
        .finish = clip->type == INB_TYPE_COLOR ? INB_FINISH_COLOR + clip->details->color_space : 0,
        .spring = clip->type == INB_TYPE_QUATERNION ? INB_SPRING_TURN : INB_SPRING_LINE};
}

void inb_spring_locate(const inb_track *track, const inb_place *place, inb_segment *segment) {
    const inb_clip *clip = track->clip;
    if (place->phase != INB_PHASE_ACTIVE || place->offset == clip->duration) {
        inb_keyframes_locate(track, place, segment);
        return;
    }
    const inb_oscillator *oscillator = &clip->details->spring->oscillator;
    const inb_keys keys = inb_keys_of(track, place->cycle);
    const inb_shape shape = inb_spring_shape(clip);
    const launch from = launch_of(&keys, place->cycle == 0);
    inb_vector terms[3] = {from.start, inb_scale(&from.distance, -1),
                           inb_oscillator_swing(oscillator, &from.distance, &from.velocity)};
    inb_raise_ceiling(&keys, 0, 1, terms);
    inb_narrow_terms(&shape, terms, segment->terms);

    inb_vector rates = {{oscillator->decay, oscillator->spin, oscillator->split}};
    rates = inb_scale(&rates, (double)clip->duration / 1e9);
    inb_narrow(&rates, 3, segment->terms + inb_shape_floats(&shape) - 3);
    inb_segment_limit(segment, place, 0, clip->duration - 1);
    inb_segment_move(segment, place, 0, 1 / (double)clip->duration);
}
