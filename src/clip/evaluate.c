#include "clip/evaluate.h"

#include "clip/bind.h"
#include "clip/keyframes/keyframes.h"

/* In wasm, use the first lane of the kernels' formulas, so that the module holds only one copy. */
#ifdef __wasm_simd128__
#define INB_LANES 4
#endif
#include "clip/shape_lanes.h"

static void spread(const float floats[4], vreal vectors[4]) {
    for (int i = 0; i < 4; i++) vectors[i] = v_splat(floats[i]);
}

static void take_first_lane(const vreal *vectors, float *floats, size_t count) {
    for (size_t i = 0; i < count; i++) memcpy(&floats[i], &vectors[i], sizeof(float));
}

static void run_formula(const inb_channel_run *run, const inb_shape *shape,
                        const inb_segment *segment, vreal value[4]) {
    vreal parameters[4];
    spread(segment->parameters, parameters);
    double progress = (double)segment->elapsed * segment->rate;
    if (shape->arc) progress = INB_WRAP_ARC(progress);
    vreal s = v_ease(segment->easing, parameters, v_splat((float)progress));
    const float *terms = segment->terms;
    inb_key_curve_floats curve;
    if (shape->eases_cycle) {
        inb_keys keys = inb_keys_of_segment(run, segment);
        float eased;
        take_first_lane(&s, &eased, 1);
        inb_keyframes_curve(&keys, shape, eased, &curve);
        s = v_along_curve(s, v_splat(curve.origin), v_splat(curve.scale));
        terms = curve.terms;
    }
    v_formula(*shape, terms, 1, s, value);
}

void inb_evaluate(const inb_channel_run *run, const inb_shape *shape, const inb_segment *segment,
                  float value[4]) {
    vreal result[1][4];
    if (segment->kind == INB_SEGMENT_MOVING) {
        run_formula(run, shape, segment, result[0]);
    } else {
        spread(segment->terms, result[0]);
    }
    if (segment->kind >= INB_SEGMENT_POINT) v_finish(shape->finish, result, 1);
    take_first_lane(result[0], value, 4);
}

void inb_convert(uint32_t conversion, float value[4]) {
    vreal result[1][4];
    spread(value, result[0]);
    v_convert(conversion, result, 1);
    take_first_lane(result[0], value, 4);
}

inb_status inb_clip_sample(const inb_clip *clip, const inb_pose *initial, double time,
                           inb_pose *pose) {
    if (!clip || !pose) return INB_ERROR_ARGUMENT;
    if (!inb_within(time, INB_MAX_TIME)) return INB_ERROR_TIME;
    if (!inb_pose_allowed(clip, initial)) return INB_ERROR_VALUE;
    const inb_pose start = initial ? *initial : inb_pose_identity();

    inb_clip *bound = NULL;
    if ((clip->flags & (INB_CLIP_NEEDS_BINDING | INB_CLIP_BOUND)) == INB_CLIP_NEEDS_BINDING) {
        bound = inb_bound_copy(clip, start.value);
        if (!bound) return INB_ERROR_MEMORY;
        clip = bound;
    }

    *pose = start;
    inb_playhead playhead = inb_playhead_at(clip, inb_nanoseconds(time));
    inb_channel_run first = {0};
    for (uint32_t channel = 0; channel < INB_CHANNEL_COUNT; channel++) {
        if (!inb_clip_drives(clip, channel)) continue;
        inb_channel_run run = {clip, channel, .initial = start.channel[channel], .path = &first};
        if (!first.clip) first = run;
        inb_shape shape = inb_shape_of(clip, channel);
        inb_segment segment;
        inb_locate(&run, &playhead, &segment);
        inb_evaluate(&run, &shape, &segment, pose->channel[channel]);
    }
    inb_clip_release(bound);
    return INB_OK;
}
