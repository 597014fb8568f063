#include "dcl/runtime/join_tweens.h"

#include "clip/tweens/track.h"
#include "dcl/runtime/playback.h"
#include "dcl/runtime/targets.h"
#include "math/easing.h"
#include "value/value.h"

/* A step of a yoyo may become five: itself, its mirror image, and a jump for each channel. */
#define MOST_YOYO_STEPS (INB_MAX_STEPS / 5)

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
    if (inb_tween_is_continuous(&tween)) {
        /* No easing of the speed is the mirror image of another, so keep only the distance. */
        const bool eased = tween.easing.curve && !tween.ignore_continuous_easing;
        tween.speed *= eased ? -inb_ease_precisely(&tween.easing, 1, true) : -1;
        tween.easing.curve = INB_EASE_LINEAR;
        return tween;
    }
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
    *tween = (progress.mirrored ? mirrored_step : forward_step)(remainder, progress.step);
    tween->current_time = progress.mirrored ? 1 - progress.fraction : progress.fraction;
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

void inb_remainder_write_sequence(const inb_remainder *remainder, inb_pb_output *output) {
    const inb_clip *clip = remainder->clip;
    const inb_progress *progress = &remainder->progress;
    const bool loops = clip->repeat != 0;
    const bool unrolls = clip->details->yoyo && (progress->mirrored || progress->step > 0);
    /* In an unrolled yoyo, the mirror images follow the steps, last first. */
    const uint32_t count = unrolls ? 2 * clip->count : clip->count;
    const uint32_t first = progress->mirrored ? count - 1 - progress->step : progress->step;
    for (uint32_t i = first; i < (loops ? first + count : count); i++) {
        const bool mirrored = i % count >= clip->count;
        const uint32_t step = mirrored ? count - 1 - i % count : i % count;
        const inb_tween_def tween = (mirrored ? mirrored_step : forward_step)(remainder, step);
        if (i > first) inb_dcl_write_step(output, &tween, NULL);
        if (mirrored) write_jumps_back(remainder, step, output);
    }
    const bool yoyo = clip->details->yoyo && !unrolls;
    inb_dcl_write_loop(output, yoyo ? INB_LOOP_YOYO : loops ? INB_LOOP_RESTART : INB_LOOP_NONE);
}
