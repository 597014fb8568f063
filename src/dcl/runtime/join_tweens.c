#include "dcl/runtime/join_tweens.h"

#include "clip/tweens/track.h"
#include "dcl/runtime/playback.h"
#include "dcl/runtime/targets.h"
#include "math/easing.h"
#include "value/value.h"

/* A step of a yoyo becomes itself, a jump for each channel, and the pieces of its mirror image. */
#define STEPS_BESIDE_PIECES 4
#define MOST_YOYO_STEPS (INB_MAX_STEPS / (STEPS_BESIDE_PIECES + 1))

/* An eased speed is reversed in pieces of constant speed, which are about this many ms long. */
#define PIECE_LENGTH 16
#define MOST_PIECES 128

static inb_span *span_of(inb_tween_def *tween, inb_channel channel) {
    inb_span *spans[] = {&tween->position, &tween->rotation, &tween->scale, &tween->texture};
    return spans[(channel > INB_CHANNEL_OFFSET ? INB_CHANNEL_OFFSET : channel) -
                 INB_CHANNEL_POSITION];
}

/* If `step` is finite and drives the channel, gives the channel's value just before the step. */
static bool value_before(const inb_remainder *remainder, uint32_t step, inb_channel channel,
                         float value[4]) {
    const inb_clip *clip = remainder->clip;
    if (!inb_clip_drives(clip, channel)) return false;
    const inb_tween_track *track = inb_tween_track_of(clip, channel);
    const inb_tween_def *tween = &clip->details->steps[step];
    uint32_t index = 0;
    for (uint32_t high = track->count; index < high;) {
        const uint32_t middle = (index + high) / 2;
        if (track->steps[middle].tween < tween) {
            index = middle + 1;
        } else {
            high = middle;
        }
    }
    if (track->steps[index].tween != tween || !track->steps[index].span) return false;
    const int64_t cycle = clip->details->yoyo || track->count == 1 ? 0 : remainder->progress.cycle;
    const inb_vector before = inb_track_step_start(&remainder->runs[channel], index, cycle);
    inb_narrow(&before, 4, value);
    inb_clamp_value(value);
    return true;
}

/* The wire's easings are linear, and then in, out and in-out for each family. */
static inb_curve mirror_curve(inb_curve curve) {
    return curve % 3 == 1 ? curve + 1 : curve % 3 == 2 ? curve - 1 : curve;
}

static inb_tween_def forward_step(const inb_remainder *remainder, uint32_t step) {
    inb_tween_def tween = remainder->clip->details->steps[step];
    tween.current_time = 0;
    tween.paused = false;
    /* A channel's only step repeats its first start, which the new client has not seen. */
    for (inb_channel channel = INB_CHANNEL_POSITION; channel < INB_CHANNEL_COUNT; channel++) {
        inb_span *span = span_of(&tween, channel);
        if (!span->has_end || span->has_start || !inb_clip_drives(remainder->clip, channel))
            continue;
        span->has_start = inb_tween_track_of(remainder->clip, channel)->count == 1 &&
                          value_before(remainder, step, channel, span->start);
    }
    return tween;
}

static inb_tween_def mirrored_step(const inb_remainder *remainder, uint32_t step) {
    inb_tween_def tween = forward_step(remainder, step);
    if (inb_tween_is_continuous(&tween)) return tween; /* see mirrored_piece */
    tween.easing.curve = mirror_curve(tween.easing.curve);
    tween.face_direction = false; /* it goes on facing the way that it went forwards */
    for (inb_channel channel = INB_CHANNEL_POSITION; channel < INB_CHANNEL_COUNT; channel++) {
        inb_span *span = span_of(&tween, channel);
        const inb_span forward = *span;
        if (!forward.has_end || !value_before(remainder, step, channel, span->end)) continue;
        if (forward.has_start) memcpy(span->end, forward.start, sizeof span->end);
        memcpy(span->start, forward.end, sizeof span->start);
        span->has_start = true;
    }
    return tween;
}

static bool has_eased_speed(const inb_tween_def *tween) {
    return inb_tween_is_continuous(tween) && tween->easing.curve &&
           !tween->ignore_continuous_easing;
}

/* A power of two, so that the pieces' durations add up exactly. */
static uint32_t piece_count(const inb_remainder *remainder, uint32_t step) {
    const inb_tween_def *tween = &remainder->clip->details->steps[step];
    const uint32_t room = INB_MAX_STEPS / remainder->clip->count - STEPS_BESIDE_PIECES;
    uint32_t count = 1;
    while (has_eased_speed(tween) && count < MOST_PIECES && 2 * count <= room &&
           tween->duration > count * PIECE_LENGTH) {
        count *= 2;
    }
    return count;
}

/* No easing of a speed is the mirror image of another, so each piece keeps only its distance. */
static inb_tween_def mirrored_piece(const inb_remainder *remainder, uint32_t step, uint32_t piece) {
    inb_tween_def tween = mirrored_step(remainder, step);
    const uint32_t count = piece_count(remainder, step);
    const double length = tween.duration / count;
    tween.duration = length;
    if (step == remainder->last_long_step && piece == 0) tween.duration += remainder->lag;
    if (step == remainder->first_long_step && piece == count - 1) tween.duration -= remainder->lag;
    if (!inb_tween_is_continuous(&tween)) return tween;
    if (has_eased_speed(&tween)) {
        const double from = inb_ease_precisely(&tween.easing, 1 - (double)piece / count, true);
        const double to = inb_ease_precisely(&tween.easing, 1 - (piece + 1.0) / count, true);
        tween.speed *= (from - to) * count;
    }
    if (length > 0) tween.speed *= length / tween.duration;
    tween.speed = inb_clamp(-tween.speed, -INB_MAX_VALUE, INB_MAX_VALUE);
    tween.easing.curve = INB_EASE_LINEAR;
    return tween;
}

/*
 * At the instant between two steps the later step of the list shows, also on a yoyo's way back. So
 * the mirror images are late by two units in the last place of the longest float duration: the
 * first long step is that much longer, and the last is shorter. One long step alone needs no lag.
 */
static void find_lag(inb_remainder *remainder) {
    const inb_tween_def *steps = remainder->clip->details->steps;
    remainder->lag = 0x1p-18;
    for (uint32_t step = 0; step < remainder->clip->count; step++) {
        while (steps[step].duration >= remainder->lag * 0x1p23) remainder->lag *= 2;
    }
    remainder->first_long_step = remainder->last_long_step = INB_NONE;
    for (uint32_t step = 0; step < remainder->clip->count; step++) {
        if (steps[step].duration < 2 * MOST_PIECES * remainder->lag) continue;
        if (remainder->first_long_step == INB_NONE) remainder->first_long_step = step;
        remainder->last_long_step = step;
    }
    if (remainder->first_long_step == remainder->last_long_step)
        remainder->first_long_step = remainder->last_long_step = INB_NONE;
}

/* The wire has a float. Rounded down, it would leave the client short of each step's end. */
static double rounded_up(double fraction) {
    float rounded = (float)inb_clamp(fraction, 0, 1);
    uint32_t bits;
    memcpy(&bits, &rounded, sizeof bits);
    bits += (double)rounded < fraction - 1e-12 && rounded < 1;
    memcpy(&rounded, &bits, sizeof bits);
    return rounded;
}

/* Makes the piece that is playing on a yoyo's way back the Tween. */
static void join_mirror_image(inb_remainder *remainder) {
    const uint32_t step = remainder->progress.step;
    const uint32_t count = piece_count(remainder, step);
    const double duration = remainder->clip->details->steps[step].duration;
    const bool lags = step >= remainder->first_long_step && step < remainder->last_long_step;
    double elapsed = (1 - remainder->progress.fraction) * duration - (lags ? remainder->lag : 0);
    for (;; remainder->piece++) {
        remainder->tween = mirrored_piece(remainder, step, remainder->piece);
        if (elapsed < remainder->tween.duration || remainder->piece == count - 1) break;
        elapsed -= remainder->tween.duration;
    }
    const double length = remainder->tween.duration;
    remainder->tween.current_time = length > 0 ? rounded_up(elapsed / length) : 1;
}

/* A step may have begun with a jump, to its `start` or to face its way. Its mirror image ends so.
 */
static void write_jumps_back(const inb_remainder *remainder, uint32_t step, inb_pb_output *output) {
    static const inb_tween_mode modes[] = {INB_TWEEN_MOVE, INB_TWEEN_ROTATE, INB_TWEEN_SCALE,
                                           INB_TWEEN_TEXTURE_MOVE, INB_TWEEN_TEXTURE_MOVE};
    inb_tween_def mirrored = mirrored_step(remainder, step);
    for (inb_channel channel = INB_CHANNEL_POSITION; channel < INB_CHANNEL_COUNT; channel++) {
        inb_tween_def jump = inb_tween_defaults();
        inb_span *span = span_of(&jump, channel);
        if (!value_before(remainder, step, channel, span->end)) continue;
        const inb_span *reached = span_of(&mirrored, channel);
        bool arrives = reached->has_end;
        for (int i = 0; i < 4; i++) arrives &= reached->end[i] == span->end[i];
        if (arrives) continue;
        memcpy(span->start, span->end, sizeof span->start);
        span->has_start = span->has_end = true;
        jump.mode = modes[channel - INB_CHANNEL_POSITION];
        if (channel == INB_CHANNEL_TILING) jump.movement_type = INB_MOVEMENT_TILING;
        inb_dcl_write_step(output, &jump, NULL);
    }
}

bool inb_remainder_find(const inb_dcl_runtime *runtime, const inb_entity *entity,
                        inb_remainder *remainder) {
    const inb_clip *clip = inb_playback_clip(runtime, entity);
    if (!clip || clip->duration == 0 || entity->player->rebuild != INB_REBUILD_NONE) return false;
    if (clip->details->yoyo && (clip->count > MOST_YOYO_STEPS || clip->duration > INB_MAX_NS / 2)) {
        return false;
    }
    const inb_motion motion = entity->player->motion;
    const inb_progress progress = inb_motion_describe(runtime->world, motion).progress;
    *remainder = (inb_remainder){.pose = entity->pose, .clip = clip, .progress = progress};
    for (inb_channel channel = INB_CHANNEL_POSITION; channel < INB_CHANNEL_COUNT; channel++) {
        const uint32_t slot = inb_motion_slot(runtime->world, motion, channel);
        if (slot == INB_NO_SLOT) continue;
        remainder->runs[channel] = inb_channel_run_of(runtime->world, slot, &remainder->path);
    }
    inb_tween_def *tween = &remainder->tween;
    find_lag(remainder);
    if (progress.mirrored) {
        join_mirror_image(remainder);
    } else {
        *tween = forward_step(remainder, progress.step);
        tween->current_time = rounded_up(progress.fraction);
    }
    tween->paused = entity->player->tween.paused;
    /* A finite step sets its channels at once, and may take its start from the pose. */
    for (inb_channel channel = INB_CHANNEL_POSITION; channel < INB_CHANNEL_COUNT; channel++) {
        const bool only_faces = progress.mirrored && !span_of(tween, channel)->has_end;
        if (!only_faces) {
            value_before(remainder, progress.step, channel, remainder->pose.channel[channel]);
        }
    }
    return true;
}

static void write_pieces(const inb_remainder *remainder, uint32_t step, uint32_t from, uint32_t to,
                         inb_pb_output *output) {
    for (uint32_t piece = from; piece < to; piece++) {
        const inb_tween_def tween = mirrored_piece(remainder, step, piece);
        inb_dcl_write_step(output, &tween, NULL);
    }
}

/* A client that is nanoseconds ahead would make the jumps of its own yoyo's way back too early. */
static bool would_jump_early(const inb_remainder *remainder) {
    const inb_tween_def *tween = &remainder->tween;
    if ((tween->current_time - remainder->progress.fraction) * tween->duration < 1e-7) return false;
    inb_pb_output jumps = {0};
    for (uint32_t step = 1; step < remainder->clip->count && !jumps.length; step++) {
        write_jumps_back(remainder, step, &jumps);
    }
    return jumps.length > 0;
}

void inb_remainder_write_sequence(const inb_remainder *remainder, inb_pb_output *output) {
    const inb_clip *clip = remainder->clip;
    const inb_progress *progress = &remainder->progress;
    const bool loops = clip->repeat != 0;
    const bool unrolls = clip->details->yoyo &&
                         (progress->mirrored || progress->step > 0 || would_jump_early(remainder));
    /* In an unrolled yoyo, the mirror images follow the steps, last first. */
    const uint32_t count = unrolls ? 2 * clip->count : clip->count;
    const uint32_t first = progress->mirrored ? count - 1 - progress->step : progress->step;
    for (uint32_t i = first; i < (loops ? first + count : count); i++) {
        const bool mirrored = i % count >= clip->count;
        const uint32_t step = mirrored ? count - 1 - i % count : i % count;
        if (mirrored) {
            const uint32_t from = i == first ? remainder->piece + 1 : 0;
            write_pieces(remainder, step, from, piece_count(remainder, step), output);
            write_jumps_back(remainder, step, output);
        } else if (i > first) {
            const inb_tween_def tween = forward_step(remainder, step);
            inb_dcl_write_step(output, &tween, NULL);
        }
    }
    write_pieces(remainder, progress->step, 0, remainder->piece, output);
    const bool yoyo = clip->details->yoyo && !unrolls;
    inb_dcl_write_loop(output, yoyo ? INB_LOOP_YOYO : loops ? INB_LOOP_RESTART : INB_LOOP_NONE);
}
