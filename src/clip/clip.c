#include "clip/clip.h"

#include "clip/cycles.h"

inb_clip *inb_clip_allocate(const inb_allocator *allocator, uint32_t count, size_t extra) {
    inb_clip *clip = inb_allocate_zeroed(allocator, sizeof *clip + count * sizeof(int64_t) + extra);
    if (!clip) return NULL;
    atomic_init(&clip->references, 1);
    clip->count = count;
    clip->allocator = allocator;
    return clip;
}

inb_clip *inb_clip_retain(inb_clip *clip) {
    if (clip) atomic_fetch_add_explicit(&clip->references, 1, memory_order_relaxed);
    return clip;
}

// NOLINTNEXTLINE(misc-no-recursion): a source is never bound itself
void inb_clip_release(inb_clip *clip) {
    if (clip && atomic_fetch_sub_explicit(&clip->references, 1, memory_order_acq_rel) == 1) {
        if (clip->flags & INB_CLIP_BOUND) inb_clip_release(inb_binding_of(clip)->source);
        inb_free(clip->allocator, clip);
    }
}

uint32_t inb_clip_times_reached(const inb_clip *clip, int64_t offset) {
    uint32_t low = 0;
    uint32_t high = clip->count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        bool reached = clip->times[middle] <= offset;
        low = reached ? middle + 1 : low;
        high = reached ? high : middle;
    }
    return low;
}

bool inb_values_allowed(const float *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!inb_within(values[i], (float)INB_MAX_VALUE)) return false;
    }
    return true;
}

bool inb_pose_allowed(const inb_clip *clip, const inb_pose *pose) {
    for (uint32_t channel = 0; pose && channel < INB_CHANNEL_COUNT; channel++) {
        if (inb_clip_drives(clip, channel) && !inb_values_allowed(pose->channel[channel], 4)) {
            return false;
        }
    }
    return true;
}

int64_t inb_nanoseconds(double milliseconds) {
    /* Whole milliseconds apart, since their product with a million may not fit a double. */
    int64_t whole = (int64_t)milliseconds;
    double rest = (milliseconds - (double)whole) * 1e6;
    return whole * 1000000 + (int64_t)(rest < 0 ? rest - 0.5 : rest + 0.5);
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
    if (clip->repeat != 0) {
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
