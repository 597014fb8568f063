/* From tweens and sequences to a clip, and back. */
#include "clip/tweens/track.h"
#include "math/easing.h"

/* A rotation whose direction is shorter than this is about +Y. */
#define SHORTEST_AXIS 0.001

/* The caller's array has the stride of the release that it was compiled against. */
static const inb_tween_def *given_step(const inb_sequence_def *def, uint32_t index) {
    return (const inb_tween_def *)((const char *)def->steps + (size_t)index * def->steps->size);
}

static bool is_endless(const inb_tween_def *tween) {
    return inb_tween_is_continuous(tween) && tween->duration == 0;
}

static bool faces_direction(const inb_tween_def *tween) {
    const inb_span *span = &tween->position;
    bool moves = !span->has_start;
    for (int i = 0; i < 3; i++) moves |= span->start[i] != span->end[i];
    return tween->face_direction && moves;
}

static uint32_t channels_of(const inb_tween_def *tween) {
    const uint32_t position = 1 << INB_CHANNEL_POSITION;
    const uint32_t rotation = 1 << INB_CHANNEL_ROTATION;
    const uint32_t scale = 1 << INB_CHANNEL_SCALE;
    switch (tween->mode) {
    case INB_TWEEN_MOVE: return position | (faces_direction(tween) ? rotation : 0);
    case INB_TWEEN_MOVE_CONTINUOUS: return position;
    case INB_TWEEN_ROTATE:
    case INB_TWEEN_ROTATE_CONTINUOUS: return rotation;
    case INB_TWEEN_SCALE: return scale;
    case INB_TWEEN_MOVE_ROTATE_SCALE:
        return (tween->position.has_end ? position : 0) | (tween->rotation.has_end ? rotation : 0) |
               (tween->scale.has_end ? scale : 0);
    default: return 1U << (INB_CHANNEL_OFFSET + tween->movement_type);
    }
}

static const inb_span *span_of(const inb_tween_def *tween, inb_channel channel) {
    if (inb_tween_is_continuous(tween)) return NULL;
    if (channel == INB_CHANNEL_POSITION || tween->mode == INB_TWEEN_MOVE) return &tween->position;
    if (channel == INB_CHANNEL_ROTATION) return &tween->rotation;
    return channel == INB_CHANNEL_SCALE ? &tween->scale : &tween->texture;
}

static inb_vector velocity_of(const inb_tween_def *tween) {
    const double *given = tween->has_movement ? tween->movement : tween->direction;
    bool flat = tween->mode == INB_TWEEN_TEXTURE_MOVE_CONTINUOUS;
    inb_vector direction = {{given[0], given[1], flat ? 0 : given[2]}};
    double length = inb_normalize(&direction);
    double speed = tween->has_movement ? length : tween->speed;
    if (tween->mode != INB_TWEEN_ROTATE_CONTINUOUS) return inb_scale(&direction, speed);
    if (length < SHORTEST_AXIS && !tween->has_movement) direction = (inb_vector){{0, 1}};
    return inb_scale(&direction, speed / 720);
}

static inb_shape shape_without_easing(inb_channel channel) {
    switch (channel) {
    case INB_CHANNEL_ROTATION: return (inb_shape){.width = 4, .terms = 3, .arc = true};
    case INB_CHANNEL_OFFSET: return (inb_shape){.width = 4, .terms = 2, .finish = INB_FINISH_WRAP};
    default: return (inb_shape){.width = channel == INB_CHANNEL_TILING ? 2 : 3, .terms = 2};
    }
}

static void add_step(inb_tween_track *track, const inb_tween_def *tween, int64_t begin,
                     int64_t end) {
    inb_tween_step *step = &track->steps[track->count];
    inb_tween_step *next = step + 1;
    step->begin = begin;
    step->end = end;
    step->tween = tween;
    step->span = span_of(tween, track->channel);
    *next = (inb_tween_step){.begin = INB_NEVER,
                             .displacement = inb_no_displacement(track),
                             .last_finite = step->last_finite};
    if (step->span) {
        next->last_finite = (int32_t)track->count;
    } else {
        track->has_continuous = true;
        step->velocity = velocity_of(tween);
        inb_vector displacement =
            inb_track_displacement(track, step, end == INB_NEVER ? 0 : end - begin);
        next->displacement = inb_displace(track, &displacement, &step->displacement);
    }
    track->count++;

    if (tween->easing.curve != INB_EASE_LINEAR && (step->span || inb_tween_step_is_eased(step))) {
        track->shape.easing = (uint8_t)(tween->easing.curve | (step->span ? 0 : INB_EASE_AREA));
        track->shape.easing_parameters |= inb_easing_has_parameters(&tween->easing);
    }
}

static void build_track(inb_tween_track *track, const inb_clip *clip) {
    static const inb_tween_functions functions = {inb_tweens_locate, inb_tweens_slope,
                                                  inb_tweens_find_origin};
    const inb_tween_def *steps = clip->details->steps;
    track->functions = &functions;
    track->shape = shape_without_easing(track->channel);
    track->lead_in = inb_no_displacement(track);
    track->steps[0] = (inb_tween_step){
        .begin = INB_NEVER, .displacement = track->lead_in, .last_finite = INB_NO_STEP};
    for (uint32_t i = 0; i < clip->count && clip->times[i] != INB_NEVER; i++) {
        if (!(channels_of(&steps[i]) >> track->channel & 1)) continue;
        add_step(track, &steps[i], clip->times[i],
                 i + 1 < clip->count ? clip->times[i + 1] : clip->duration);
    }
    if (track->steps[0].tween == steps && !track->steps[0].span) {
        inb_vector skipped = inb_track_displacement(track, track->steps, -clip->details->delay);
        track->lead_in = inb_invert_displacement(track, &skipped);
    }
}

typedef struct storage {
    uint32_t channels, track_count, step_count;
    size_t points_size;                /* of the easings */
    uint32_t steps[INB_CHANNEL_COUNT]; /* for each track, with its sentinel */
} storage;

/* Validates every step, and counts the storage for the steps that can be reached. */
static inb_status measure_storage(const inb_sequence_def *def, storage *needs, inb_error *error) {
    double total = 0;
    bool reached = true;
    for (uint32_t i = 0; i < def->step_count; i++) {
        inb_tween_def tween;
        inb_status status = inb_tween_adopt(given_step(def, i), &tween, error);
        if (status) return status;
        needs->points_size += inb_easing_points_size(&tween.easing);
        if (!reached) continue;
        for (uint32_t channel = 0; channel < INB_CHANNEL_COUNT; channel++) {
            needs->steps[channel] += channels_of(&tween) >> channel & 1;
        }
        needs->channels |= channels_of(&tween);
        total += tween.duration;
        reached = !is_endless(&tween);
    }
    if (total > INB_MAX_TIME) {
        return inb_fail(error, INB_ERROR_LIMIT, "duration", "a sequence lasts at most 4e12 ms");
    }
    /* A tween that moves nothing still takes time, so it gets a channel that it never writes. */
    if (!needs->channels) needs->channels = 1 << INB_CHANNEL_POSITION;
    for (uint32_t channel = 0; channel < INB_CHANNEL_COUNT; channel++) {
        if (!(needs->channels >> channel & 1)) continue;
        needs->track_count++;
        needs->step_count += ++needs->steps[channel];
    }
    return INB_OK;
}

static void set_steps(inb_clip *clip, inb_details *details, const inb_sequence_def *def,
                      char *points) {
    inb_tween_def *steps = (inb_tween_def *)(details + 1);
    int64_t time = 0;
    for (uint32_t i = 0; i < clip->count; i++) {
        steps[i] = inb_tween_defaults();
        inb_adopt_def(&steps[i], given_step(def, i));
        points = inb_easing_keep_points(&steps[i].easing, points);
        clip->times[i] = time;
        time = time == INB_NEVER || is_endless(&steps[i])
                   ? INB_NEVER
                   : time + inb_nanoseconds(steps[i].duration);
    }
    clip->duration = time;
    clip->repeat = def->loop != INB_LOOP_NONE && time != INB_NEVER ? INB_FOREVER : 0;
    details->kind = INB_CLIP_TWEENS;
    details->composite = steps->composite;
    details->weight = steps->weight;
    details->steps = steps;
    details->yoyo = def->loop == INB_LOOP_YOYO && time != INB_NEVER;
    details->delay = -inb_nanoseconds(steps[0].current_time * steps[0].duration);
}

static inb_clip *build(const inb_sequence_def *def, const storage *needs,
                       const inb_allocator *allocator) {
    size_t extra = sizeof(inb_details) + def->step_count * sizeof(inb_tween_def) +
                   needs->step_count * sizeof(inb_tween_step) +
                   needs->track_count * sizeof(inb_tween_track);
    inb_clip *clip = inb_clip_allocate(allocator, def->step_count, extra + needs->points_size);
    if (!clip) return NULL;
    inb_details *details = (inb_details *)(clip->times + clip->count);
    clip->details = details;
    clip->channels = (uint8_t)needs->channels;
    set_steps(clip, details, def, (char *)details + extra);

    inb_tween_step *steps = (inb_tween_step *)((inb_tween_def *)(details + 1) + clip->count);
    inb_tween_track *track = (inb_tween_track *)(steps + needs->step_count);
    details->tracks = track;
    for (uint32_t channel = 0; channel < INB_CHANNEL_COUNT; channel++) {
        if (!inb_clip_drives(clip, channel)) continue;
        track->channel = channel;
        track->steps = steps;
        build_track(track++, clip);
        if (steps->begin != 0 || !steps->span || !steps->span->has_start) {
            clip->flags = INB_CLIP_NEEDS_INITIAL;
        }
        steps += needs->steps[channel];
    }
    return clip;
}

inb_status inb_clip_from_sequence(const inb_sequence_def *def, const inb_allocator *allocator,
                                  inb_clip **clip, inb_error *error) {
    inb_sequence_def adopted = inb_sequence_defaults();
    if (clip) *clip = NULL;
    if (!clip || !inb_adopt_def(&adopted, def) || (uint32_t)adopted.loop > INB_LOOP_YOYO ||
        (adopted.step_count && !adopted.steps)) {
        return inb_fail(error, INB_ERROR_ARGUMENT, NULL, NULL);
    }
    if (adopted.step_count == 0 || adopted.step_count > INB_MAX_STEPS) {
        return inb_fail(error, adopted.step_count ? INB_ERROR_LIMIT : INB_ERROR_VALUE, "steps",
                        "a sequence has from 1 to 65,536 steps");
    }
    storage needs = {0};
    inb_status status = measure_storage(&adopted, &needs, error);
    if (status) return status;
    *clip = build(&adopted, &needs, allocator);
    return *clip ? INB_OK : inb_fail(error, INB_ERROR_MEMORY, NULL, NULL);
}

inb_status inb_clip_from_tween(const inb_tween_def *def, const inb_allocator *allocator,
                               inb_clip **clip, inb_error *error) {
    inb_sequence_def sequence = inb_sequence_defaults();
    sequence.steps = def;
    sequence.step_count = 1;
    return inb_clip_from_sequence(&sequence, allocator, clip, error);
}

inb_status inb_clip_get_tween(const inb_clip *clip, uint32_t step, inb_tween_def *def) {
    bool found = clip && inb_clip_is_tween(clip) && step < clip->count;
    return found && inb_return_def(def, &clip->details->steps[step]) ? INB_OK : INB_ERROR_ARGUMENT;
}
