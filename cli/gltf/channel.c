/*
 * A break here makes a corner or a jump exact. One that is missed costs only keys, since the fit
 * searches for it.
 */
#include "gltf/channel.h"

#include <stdlib.h>

#include "fit/keys.h"

#define MOST_BREAKS (2 * (size_t)INB_MAX_KEYS + 16)
#define ENGINE_TICK 1e-6 /* ms */

/* The engine's floats stray by less than this, for each unit that its progress is multiplied by. */
#define NOISE (32 * FLT_EPSILON)

/* Eased progress is a float, so a jump that it decides is placed only so well. */
static void blur_jumps(const node_motion *motion, fit_curve *curve) {
    double blur = motion->info.cycle * FLT_EPSILON / fabs(motion->speed);
    if (isfinite(blur)) curve->blur = fmax(curve->blur, 2 * blur);
}

static void describe_rounding(const node_motion *motion, const clip_keys *keys, double cycles,
                              fit_curve *curve) {
    double size = 0;
    double slope = 0;
    for (size_t i = 0; i < keys->count; i++) {
        size = fmax(size, vector_length(keys->values[i]));
        double part = i > 0 && keys->eases_cycle ? keys->times[i] - keys->times[i - 1] : 0;
        if (part == 0) continue;
        slope =
            fmax(slope, vector_length(vector_minus(keys->values[i], keys->values[i - 1])) / part);
    }
    if (keys->def.accumulate && isfinite(cycles) && motion->info.type != INB_TYPE_QUATERNION) {
        size +=
            cycles * vector_length(vector_minus(keys->values[keys->count - 1], keys->values[0]));
    }
    if (keys->blurs_jumps) blur_jumps(motion, curve);
    if (!curve->turns) {
        curve->noise = fmax(curve->noise, (size + slope) * NOISE);
    } else if (motion->target == INB_CHANNEL_ROTATION) {
        double radians = motion->info.type == INB_TYPE_QUATERNION ? 2 : RADIANS_PER_DEGREE;
        curve->grain = fmax(curve->grain, 2 * size * radians * FLT_EPSILON);
        curve->noise = fmax(curve->noise, (size + slope) * radians * NOISE);
    }
}

/* The ms of the clip that the window covers, from its first cycle on. */
static double time_played(const node_motion *motion, time_window window) {
    double played = fmin((window.end - window.start) * fabs(motion->speed), motion->info.duration);
    return fmax(played - fmax(motion->info.delay, 0), 0);
}

/* The degrees that one cycle winds through, if it is not a slerp, which takes the shorter way. */
static double winding_of(const node_motion *motion, const clip_keys *keys) {
    bool winds = motion->target == INB_CHANNEL_ROTATION &&
                 motion->info.type != INB_TYPE_QUATERNION &&
                 keys->def.interpolation == INB_INTERPOLATION_LINEAR && !keys->blurs_jumps &&
                 !keys->def.shortest;
    double degrees = 0;
    for (size_t i = 1; winds && i < keys->count; i++) {
        vector step = vector_minus(keys->values[i], keys->values[i - 1]);
        double most = fmax(fabs(step.at[0]), fmax(fabs(step.at[1]), fabs(step.at[2])));
        if (keys->times[i] > keys->times[i - 1]) degrees += most;
    }
    return degrees;
}

/* Adds one cycle's breaks as fractions of it, and gives the ms between cycles. */
static double describe_keyframes(const node_motion *motion, break_list *cycle,
                                 channel_curve *channel) {
    fit_curve *curve = &channel->curve;
    clip_keys keys;
    keys_read(motion->clip, motion->initial.value, &keys);
    keys_add_corners(&keys, false, cycle);
    if (!keys.are_corners) {
        double stride = motion->info.cycle / fabs(motion->speed) / (2.0 * (double)keys.count);
        curve->stride = curve->stride > 0 ? fmin(curve->stride, stride) : stride;
    }
    double cycles =
        (time_played(motion, channel->window) + keys.gap) / (motion->info.cycle + keys.gap);
    describe_rounding(motion, &keys, cycles, curve);
    if (motion->info.cycle > 0) {
        channel->winding = fmax(channel->winding, floor(cycles + 1e-9) * winding_of(motion, &keys));
    }
    keys_free(&keys);
    return keys.gap;
}

static void describe_tween(const node_motion *motion, const inb_tween_def *tween, break_list *cycle,
                           channel_curve *channel) {
    fit_curve *curve = &channel->curve;
    easing_add_corners(&tween->easing, 0, 1, cycle);
    if (easing_jumps(&tween->easing)) blur_jumps(motion, curve);
    double played = time_played(motion, channel->window);
    double size = vector_length(motions_sample(channel->motions, channel->channel, 0)) +
                  vector_length(motions_sample(channel->motions, channel->channel,
                                               played / fabs(motion->speed)));
    if (tween->mode == INB_TWEEN_ROTATE_CONTINUOUS && tween->easing.curve == INB_EASE_LINEAR) {
        channel->winding = fabs(tween->speed) * played / 1000;
    } else if (tween->mode == INB_TWEEN_ROTATE_CONTINUOUS) {
        size += fabs(tween->speed) * RADIANS_PER_DEGREE * played / 1000;
    }
    curve->noise = fmax(curve->noise, size * NOISE);
}

static void add_cycles(const node_motion *motion, const break_list *cycle, double pitch,
                       time_window window, break_list *breaks) {
    const inb_clip_info *info = &motion->info;
    double early = motion->start + fmin(window.start * motion->speed, window.end * motion->speed);
    double late = motion->start + fmax(window.start * motion->speed, window.end * motion->speed);
    double first = floor((early - info->delay) / pitch);
    if (motion->speed > 0 || isfinite(info->duration)) first = fmax(first, 0);
    double end = fmin(late, info->duration);
    double whole_cycles = floor((end - info->delay) / pitch) - first - 1;
    breaks->overflowed |= whole_cycles * (double)cycle->count > (double)breaks->limit;
    for (size_t passed = 0; !breaks->overflowed; passed++) {
        double index = first + (double)passed;
        double start = info->delay + index * pitch;
        if (start >= end) break;
        bool mirrored = info->mirrors && fmod(index, 2) != 0;
        for (size_t i = 0; i < cycle->count; i++) {
            double fraction = mirrored ? 1 - cycle->times[i] : cycle->times[i];
            double time = (start + fraction * info->cycle - motion->start) / motion->speed;
            if (time > window.start && time < window.end) breaks_add(breaks, time);
        }
    }
}

static void add_motion(channel_curve *result, const node_motion *motion) {
    result->curve.tick = fmax(result->curve.tick, ENGINE_TICK / fabs(motion->speed));
    break_list cycle = {.limit = MOST_BREAKS};
    double pitch = motion->info.cycle;
    inb_tween_def tween = inb_tween_defaults();
    if (inb_clip_get_tween(motion->clip, 0, &tween) == INB_OK) {
        describe_tween(motion, &tween, &cycle, result);
    } else {
        pitch += describe_keyframes(motion, &cycle, result);
    }
    breaks_settle(&cycle, 0, 1);

    break_list *breaks = &result->breaks;
    breaks->overflowed |= cycle.overflowed;
    breaks_add(breaks, (motion->info.delay - motion->start) / motion->speed);
    if (pitch > 0 && isfinite(pitch)) add_cycles(motion, &cycle, pitch, result->window, breaks);
    free(cycle.times);
}

static vector sample(const void *source, double time) {
    const channel_curve *channel = source;
    return motions_sample(channel->motions, channel->channel, time);
}

void channel_describe(channel_curve *result, const node_motions *motions, inb_channel channel,
                      time_window window) {
    *result = (channel_curve){
        .curve = {.sample = sample,
                  .source = result,
                  .breaks = &result->breaks,
                  .unit = 1000,
                  .turns = channel == INB_CHANNEL_ROTATION,
                  .loops = window.loops},
        .breaks = {.limit = MOST_BREAKS},
        .motions = motions,
        .channel = channel,
        .window = window,
    };
    for (size_t i = 0; i < motions->count; i++) {
        if (motions->list[i].drives[channel]) add_motion(result, &motions->list[i]);
    }
    breaks_settle(&result->breaks, window.start, window.end);
}

void channel_free(channel_curve *channel) { free(channel->breaks.times); }
