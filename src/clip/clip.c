#include "clip/clip.h"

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
    /* Convert the whole milliseconds as an integer, because a double may not hold their product. */
    int64_t whole = (int64_t)milliseconds;
    double rest = (milliseconds - (double)whole) * 1e6;
    return whole * 1000000 + (int64_t)(rest < 0 ? rest - 0.5 : rest + 0.5);
}
