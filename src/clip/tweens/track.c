#include "clip/tweens/track.h"

static bool is_rotation(const inb_tween_track *track) {
    return track->channel == INB_CHANNEL_ROTATION;
}

inb_vector inb_track_value(const inb_tween_track *track, const float value[4]) {
    if (is_rotation(track)) return inb_unit_quaternion(value);
    return inb_widen(value, track->channel >= INB_CHANNEL_OFFSET ? 2 : 3);
}

/* A large texture offset has lost precision as a float. Its wrapped copy restores the fraction. */
static inb_vector precise_value(const inb_tween_track *track, const float value[4]) {
    inb_vector present = inb_track_value(track, value);
    for (int i = 0; i < 2 && track->channel == INB_CHANNEL_OFFSET; i++) {
        double lost = inb_fraction(value[2 + i] - present.v[i] + 0.5) - 0.5;
        if (value[2 + i] > 0 && inb_within(lost, 2 * FLT_EPSILON * inb_abs(present.v[i]))) {
            present.v[i] += lost;
        }
    }
    return present;
}

inb_vector inb_no_displacement(const inb_tween_track *track) {
    return (inb_vector){{0, 0, 0, is_rotation(track)}};
}

inb_vector inb_displace(const inb_tween_track *track, const inb_vector *displacement,
                        const inb_vector *to) {
    return is_rotation(track) ? inb_multiply(displacement, to)
                              : inb_add_scaled(to, displacement, 1);
}

inb_vector inb_invert_displacement(const inb_tween_track *track, const inb_vector *displacement) {
    return is_rotation(track) ? inb_conjugate(displacement) : inb_scale(displacement, -1);
}

static inb_vector displacement_for(const inb_tween_track *track, const inb_vector *velocity,
                                   double time) {
    inb_vector displacement = inb_scale(velocity, time);
    return is_rotation(track) ? inb_quaternion_exp(&displacement) : displacement;
}

inb_vector inb_track_displacement(const inb_tween_track *track, const inb_tween_step *step,
                                  int64_t elapsed) {
    double time = (double)elapsed;
    if (elapsed > 0 && inb_tween_step_is_eased(step)) {
        double duration = (double)(step->end - step->begin);
        time = duration * inb_ease_precisely(&step->tween->easing, time / duration, true);
    }
    return displacement_for(track, &step->velocity, time / 1e9);
}

uint32_t inb_track_step_at(const inb_tween_track *track, int64_t offset) {
    uint32_t low = 0;
    uint32_t high = track->count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (track->steps[middle].end <= offset) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* Returns the displacement up to step `index`, and sets `origin` to where it counts from. */
static inb_vector displacement_up_to(const inb_tween_track *track, uint32_t index, int64_t cycle,
                                     inb_tween_origin *origin) {
    const inb_tween_step *step = &track->steps[index];
    const inb_tween_step *whole = &track->steps[track->count];
    origin->cycle = cycle;
    origin->last_finite = step->last_finite;
    if (cycle == 0 || step->last_finite != INB_NO_STEP) return step->displacement;

    inb_vector earlier = whole->displacement;
    origin->last_finite = whole->last_finite;
    origin->cycle = cycle - 1;
    if (whole->last_finite == INB_NO_STEP) {
        origin->cycle = 0;
        if (is_rotation(track)) earlier = inb_quaternion_log(&earlier);
        earlier = displacement_for(track, &earlier, (double)cycle);
    }
    return inb_displace(track, &step->displacement, &earlier);
}

// NOLINTBEGIN(misc-no-recursion): a facing looks up its move's start, which recurses no further

static inb_vector facing_of(const inb_channel_run *run, const inb_tween_step *step, int64_t cycle) {
    const inb_tween_track *path = inb_tween_track_of(run->clip, INB_CHANNEL_POSITION);
    inb_vector start = inb_track_value(path, step->span->start);
    if (!step->span->has_start) {
        /* Steps of zero length share an end time, so the search may stop too early. */
        uint32_t index = inb_track_step_at(path, step->end - 1);
        while (path->steps[index].tween != step->tween) index++;
        start = inb_track_step_start(run->path, index, path->count == 1 ? 0 : cycle);
    }
    inb_vector end = inb_track_value(path, step->span->end);
    inb_vector direction = inb_add_scaled(&end, &start, -1);
    if (inb_normalize(&direction) == 0) return inb_unit_quaternion(run->initial);
    return inb_facing(&direction, &direction);
}

inb_vector inb_track_step_end(const inb_channel_run *run, uint32_t index, int64_t cycle) {
    const inb_tween_track *track = inb_tween_track_of(run->clip, run->channel);
    const inb_tween_step *step = &track->steps[index];
    if (is_rotation(track) && step->tween->mode == INB_TWEEN_MOVE)
        return facing_of(run, step, cycle);
    return inb_track_value(track, step->span->end);
}

inb_vector inb_track_step_start(const inb_channel_run *run, uint32_t index, int64_t cycle) {
    const inb_tween_track *track = inb_tween_track_of(run->clip, run->channel);
    inb_tween_origin origin;
    inb_vector displacement = displacement_up_to(track, index, cycle, &origin);
    if (run->origin && run->origin->cycle == origin.cycle &&
        run->origin->last_finite == origin.last_finite) {
        origin.value = run->origin->value;
    } else if (origin.last_finite == INB_NO_STEP) {
        origin.value = precise_value(track, run->initial);
        origin.value = inb_displace(track, &track->lead_in, &origin.value);
    } else {
        origin.value = inb_track_step_end(run, (uint32_t)origin.last_finite, origin.cycle);
    }
    return inb_displace(track, &displacement, &origin.value);
}

// NOLINTEND(misc-no-recursion)

bool inb_tweens_find_origin(const inb_channel_run *run, const inb_playhead *playhead,
                            const float value[4], inb_tween_origin *origin) {
    const inb_tween_track *track = inb_tween_track_of(run->clip, run->channel);
    uint32_t index = inb_track_step_at(track, playhead->offset);
    const inb_tween_step *step = &track->steps[index];
    bool playing = playhead->offset >= step->begin || playhead->offset < 0;
    if (playing && step->span) return false;

    inb_vector displacement =
        displacement_up_to(track, index, inb_value_cycle(run->clip, playhead), origin);
    if (playing) {
        inb_vector within = inb_track_displacement(track, step, playhead->offset - step->begin);
        displacement = inb_displace(track, &within, &displacement);
    }
    displacement = inb_invert_displacement(track, &displacement);
    origin->value = precise_value(track, value);
    origin->value = inb_displace(track, &displacement, &origin->value);
    return true;
}
