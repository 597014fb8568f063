#include "clip/cycles.h"

/* From the start of the first cycle to the end of the last; INB_NEVER if no clock gets there. */
static int64_t run_length(const inb_timing *timing) {
    if (timing->repeat == INB_FOREVER || timing->duration == INB_NEVER) return INB_NEVER;
    int64_t period = timing->duration + timing->gap;
    if ((double)period * timing->repeat + (double)timing->duration > 2.1 * (double)INB_MAX_NS) {
        return INB_NEVER;
    }
    return period * timing->repeat + timing->duration;
}

int64_t inb_timing_end(const inb_timing *timing) {
    int64_t length = run_length(timing);
    int64_t delay = timing->delay;
    if (length > INB_MAX_NS - delay) return INB_NEVER;
    return length + delay > 0 ? length + delay : 0;
}

static void enter_cycle(inb_playhead *playhead, const inb_timing *timing, int64_t elapsed) {
    int64_t period = timing->duration + timing->gap;
    if (period == 0) return; /* an endless loop of no length stays at its end */
    playhead->cycle = elapsed / period;
    int64_t into = elapsed % period;
    if (into < 0) {
        playhead->cycle--;
        into += period;
    }
    if (into < timing->duration) {
        playhead->offset = into;
        playhead->validity =
            (inb_validity){(uint64_t)into, (uint64_t)(timing->duration - 1 - into)};
    } else {
        playhead->phase = INB_PHASE_GAP;
        playhead->validity =
            (inb_validity){(uint64_t)(into - timing->duration), (uint64_t)(period - 1 - into)};
    }
}

inb_playhead inb_timing_playhead(const inb_timing *timing, int64_t time) {
    if (time < 0 && !timing->runs_backwards) time = 0;
    int64_t elapsed = time - timing->delay;
    int64_t length = run_length(timing);
    inb_playhead playhead = {.phase = INB_PHASE_ACTIVE,
                             .offset = timing->duration,
                             .validity = {UINT64_MAX, UINT64_MAX}};

    if (time >= 0 && elapsed < 0) {
        playhead.phase = INB_PHASE_DELAY;
        playhead.offset = 0;
        playhead.validity = (inb_validity){(uint64_t)time, (uint64_t)(-elapsed - 1)};
    } else if (elapsed >= length) {
        playhead.phase = INB_PHASE_DONE;
        playhead.cycle = timing->repeat;
        playhead.validity.before = (uint64_t)(elapsed - length);
    } else if (timing->duration == INB_NEVER || (time < 0 && timing->repeat == 0)) {
        playhead.offset = elapsed;
    } else {
        enter_cycle(&playhead, timing, elapsed);
    }

    /* Coming forwards out of negative times, the delay is still ahead. */
    if (time < 0 && playhead.validity.after >= (uint64_t)-time)
        playhead.validity.after = (uint64_t)(-time - 1);
    if (elapsed >= 0 && playhead.validity.before > (uint64_t)elapsed) {
        playhead.validity.before = (uint64_t)elapsed;
    }
    playhead.mirrored = timing->yoyo && (playhead.cycle & 1);
    if (playhead.mirrored) playhead.offset = timing->duration - playhead.offset;
    return playhead;
}

inb_timing inb_clip_timing(const inb_clip *clip) {
    const inb_details *details = clip->details;
    return (inb_timing){.delay = details->delay,
                        .gap = details->gap,
                        .duration = clip->duration,
                        .repeat = clip->repeat,
                        .fill = details->fill,
                        .yoyo = details->yoyo,
                        .runs_backwards = inb_clip_runs_backwards(clip)};
}

inb_playhead inb_playhead_at(const inb_clip *clip, int64_t time) {
    const inb_timing timing = inb_clip_timing(clip);
    return inb_timing_playhead(&timing, time);
}

int64_t inb_clip_end(const inb_clip *clip) {
    const inb_timing timing = inb_clip_timing(clip);
    return inb_timing_end(&timing);
}

uint32_t inb_step_at(const inb_clip *clip, int64_t offset) {
    return offset < 0 ? 0 : inb_clip_times_reached(clip, offset) - 1;
}

inb_progress inb_timing_progress(const inb_timing *timing, const inb_clip *clip, int64_t time) {
    inb_playhead playhead = inb_timing_playhead(timing, time);
    inb_progress progress = {
        .phase = playhead.phase, .cycle = playhead.cycle, .mirrored = playhead.mirrored};
    int64_t begin = 0;
    int64_t end = timing->duration;
    if (clip && inb_clip_is_tween(clip)) {
        progress.step = inb_step_at(clip, playhead.offset);
        begin = clip->times[progress.step];
        if (progress.step + 1 < clip->count) end = clip->times[progress.step + 1];
    }
    if (end != INB_NEVER && playhead.phase != INB_PHASE_DELAY) {
        progress.fraction =
            end > begin ? (double)(playhead.offset - begin) / (double)(end - begin) : 1;
    }
    return progress;
}

inb_progress inb_clip_progress(const inb_clip *clip, double time) {
    if (!clip) return (inb_progress){0};
    if (!inb_within(time, INB_MAX_TIME)) time = time > 0 ? INB_MAX_TIME : 0;
    const inb_timing timing = inb_clip_timing(clip);
    return inb_timing_progress(&timing, clip, inb_nanoseconds(time));
}

static double milliseconds_or_infinity(int64_t time) {
    return time == INB_NEVER ? __builtin_inf() : inb_milliseconds(time);
}

inb_clip_info inb_clip_describe(const inb_clip *clip) {
    inb_clip_info info = {0};
    if (!clip) return info;
    const inb_details *details = clip->details;
    info.type = clip->type;
    info.channels = clip->channels;
    *(inb_clip_is_tween(clip) ? &info.step_count : &info.key_count) = clip->count;
    info.duration = milliseconds_or_infinity(inb_clip_end(clip));
    info.delay = inb_milliseconds(details->delay);
    info.cycle = milliseconds_or_infinity(clip->duration);
    if (clip->repeat != 0 && !details->accumulate) {
        bool returns = details->yoyo || details->direction >= INB_DIRECTION_ALTERNATE;
        info.period = inb_milliseconds(clip->duration + details->gap) * (returns ? 2 : 1);
    }
    info.needs_initial = clip->flags & INB_CLIP_NEEDS_INITIAL;
    info.mirrors = details->yoyo;
    info.kind = details->kind;
    info.composite = details->composite;
    info.weight = details->weight;
    return info;
}
