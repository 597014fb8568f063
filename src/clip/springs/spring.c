#include "clip/springs/spring.h"

#include "clip/keyframes/curve.h"

/*
 * The step for converting a colour's velocity to its interpolation space, by a finite difference.
 */
#define DIFFERENCE_STEP 1e-7
#define STEEPEST 100

/*
 * A colour's distance, or its speed per second, counts as 0 below this. A colour that is read back
 * from a host's linear RGB differs a little from what was written, and so may a motion to it.
 */
#define COLOR_AT_REST 1e-4

/*
 * A cycle's initial state, in interpolation space. A rotation's distance is a quaternion logarithm.
 */
typedef struct initial_state {
    inb_vector start, distance, velocity;
} initial_state;

/*
 * Converts the velocity from sRGB to the interpolation space. At grey or black the derivative may
 * not exist, and 0 is used.
 */
static void convert_color_velocity(const inb_keys *keys, initial_state *from) {
    const float *color = inb_key_value(keys, 0);
    double speed = inb_normalize(&from->velocity);
    double *near = from->velocity.v;
    for (int i = 0; i < 3; i++) near[i] = color[i] + near[i] * DIFFERENCE_STEP;
    inb_color_from_srgb(keys->clip->details->color_space, near);
    inb_vector start = from->start;
    inb_align_values(keys->clip, &start, &from->velocity);
    for (int i = 0; i < 3; i++) {
        double slope = (near[i] - start.v[i]) / DIFFERENCE_STEP;
        near[i] = inb_abs(slope) < STEEPEST ? slope * speed : 0;
    }
}

static void find_initial_state(initial_state *from, const inb_keys *keys, bool first_cycle) {
    const inb_clip *clip = keys->clip;
    const inb_spring_details *spring = clip->details->spring;
    /*
     * An explicit velocity applies to every cycle, and reverses with it. An inherited velocity
     * applies only to cycle 0.
     */
    bool inherits = !spring->has_velocity && first_cycle && (clip->flags & INB_CLIP_BOUND);
    from->velocity =
        inb_widen(inherits ? inb_binding_of(clip)->velocity : spring->velocity, clip->width);
    double scale = keys->reversed && !inherits ? -1 : 1;

    from->start = inb_blend_value(keys, 0);
    inb_vector end = inb_blend_value(keys, 1);
    inb_align_values(clip, &from->start, &end);
    from->distance = inb_add_scaled(&from->start, &end, -1);
    if (clip->type == INB_TYPE_QUATERNION) {
        from->distance = inb_rotation_between(&end, &from->start);
        scale /= inherits ? INB_TAU : 720;
        if (inherits) {
            inb_vector back = inb_unit_quaternion(keys->first ? keys->first : keys->initial);
            back.v[3] = -back.v[3]; /* the conjugate's negative */
            scale = -scale;
            from->velocity = inb_multiply(&from->velocity, &back);
            from->velocity.v[3] = 0;
        }
    }
    for (int i = 0; i < 4; i++) from->velocity.v[i] *= scale;
    if (clip->details->color_space) convert_color_velocity(keys, from);
    if (clip->details->clamp) {
        /* With no velocity across its line, all of a spring's components arrive together. */
        inb_vector direction = from->distance;
        inb_normalize(&direction);
        from->velocity = inb_scale(&direction, inb_dot(&from->velocity, &direction));
    }
}

/* The seconds until a clamped spring reaches its end, or `limit` if that is sooner. */
static double arrival_time(const inb_clip *clip, const initial_state *from, double limit) {
    if (!clip->details->clamp) return limit;
    inb_vector direction = from->distance;
    const double distance = inb_normalize(&direction);
    return inb_oscillator_arrives(&clip->details->spring->oscillator, distance,
                                  inb_dot(&from->velocity, &direction), limit);
}

static double longer(double first, double second) { return first > second ? first : second; }

void inb_spring_settle(inb_clip *clip, const float initial[4]) {
    const inb_details *details = clip->details;
    const inb_oscillator *oscillator = &details->spring->oscillator;
    const inb_keys keys = {clip, initial, inb_cycle_reversed(clip, 0, false), NULL, 0};
    initial_state from;
    find_initial_state(&from, &keys, true);
    const double slack = clip->type == INB_TYPE_COLOR ? COLOR_AT_REST : 0;
    bool moving = inb_dot(&from.velocity, &from.velocity) > slack * slack;
    double time = moving ? inb_oscillator_settles(oscillator, &from.distance, &from.velocity) : 0;
    time = arrival_time(clip, &from, time);

    /*
     * All cycles have one duration. It must also cover a cycle from rest, and a run restarted
     * midway.
     */
    bool varies = details->direction || (clip->repeat && !details->spring->has_velocity);
    const bool apart = inb_dot(&from.distance, &from.distance) > slack * slack;
    if (varies || (!moving && (clip->repeat || apart))) {
        const initial_state at_rest = {.distance = {{1}}};
        time = longer(time, arrival_time(clip, &at_rest, details->spring->rest_time));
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
        .spring = clip->type == INB_TYPE_QUATERNION ? INB_SPRING_ROTATION : INB_SPRING_LINE};
}

void inb_spring_locate(const inb_channel_run *run, const inb_playhead *playhead,
                       inb_segment *segment) {
    const inb_clip *clip = run->clip;
    if (playhead->phase != INB_PHASE_ACTIVE || playhead->offset == clip->duration) {
        inb_keyframes_locate(run, playhead, segment);
        return;
    }
    const inb_oscillator *oscillator = &clip->details->spring->oscillator;
    const inb_keys keys = inb_keys_of(run, playhead->cycle);
    const inb_shape shape = inb_spring_shape(clip);
    initial_state from;
    find_initial_state(&from, &keys, playhead->cycle == 0);
    double seconds = (double)clip->duration / 1e9;
    const double arrival = arrival_time(clip, &from, seconds);
    const int64_t end = arrival < seconds ? (int64_t)(arrival * 1e9) : clip->duration;
    if (playhead->offset >= end) {
        /* This cycle has arrived sooner than the longest cycle does. */
        const inb_vector value = inb_key_in_cycle(&keys, 1);
        inb_segment_hold(segment, INB_SEGMENT_STILL, &value);
        inb_segment_limit(segment, playhead, end, clip->duration - 1);
        return;
    }
    inb_vector terms[3] = {from.start, inb_scale(&from.distance, -1),
                           inb_oscillator_swing(oscillator, &from.distance, &from.velocity)};
    inb_raise_ceiling(&keys, 0, 1, terms);
    inb_narrow_terms(&shape, terms, segment->terms);

    float *rates = segment->terms + inb_shape_floats(&shape) - 3;
    rates[0] = (float)(oscillator->decay * seconds);
    rates[1] = (float)(oscillator->spin * seconds);
    rates[2] = (float)(oscillator->split * seconds);
    inb_segment_limit(segment, playhead, 0, end - 1);
    inb_segment_move(segment, playhead, 0, 1 / (double)clip->duration);
}
