/* Fades: the linear ramps by which a motion's weight is multiplied. */
#include "clock/clock.h"

/* A fade-out that is begun again and again would otherwise never end. */
#define FAINTEST_LEVEL 1e-6F

/* 0 before the start, and 1 from `length` on. */
static double ramp(int64_t elapsed, int64_t length) {
    return elapsed >= length ? 1 : elapsed > 0 ? (double)elapsed / (double)length : 0;
}

inb_status inb_fade_check(inb_world *world, inb_motion motion, double duration, float level) {
    if (!inb_record_of(world, motion)) return INB_ERROR_HANDLE;
    if (inb_kind_of(world, motion.index) != INB_CLOCK_LEAF) return INB_ERROR_VALUE;
    if (!(duration >= 0 && duration <= INB_MAX_TIME)) return INB_ERROR_TIME;
    if (!inb_clocks_open(world) || !INB_OPEN_COLUMN(world, clocks.fades)) return INB_ERROR_MEMORY;
    inb_clock *clock = inb_clock_at(world, motion.index);
    if (!clock->has_fade) {
        world->clocks.fades[motion.index] =
            (inb_fade){.start = INB_NEVER, .rate = 1, .from = level};
    }
    clock->has_fade = true;
    return INB_OK;
}

/* The ramp's length on the world's clock. */
static int64_t ramp_length(const inb_fade *fade) {
    if (fade->rate == 1) return fade->length;
    return (int64_t)inb_clamp((double)fade->length / fade->rate + 0.5, 0, (double)INB_MAX_NS);
}

static double ramp_level(const inb_world *world, uint32_t first) {
    const inb_fade *fade = &world->clocks.fades[first];
    if (!fade->out && inb_is_on_timeline(world, first)) return 1;
    if (fade->start == INB_NEVER) return fade->from;
    const int64_t length = ramp_length(fade);
    const double done = length < INB_MAX_NS ? ramp(world->time.now - fade->start, length) : 0;
    return fade->from * (1 - done) + (fade->out ? 0 : done);
}

/* On a timeline, the fade-in is a function of the timeline's time. */
static double lead_in_level(const inb_world *world, uint32_t child) {
    const inb_placement *placement = inb_placement_at(world, child);
    const int64_t delay = inb_timing_of(world, child).delay;
    const int64_t wait = delay > 0 ? (int64_t)((double)delay / inb_abs(placement->speed)) : 0;
    const int64_t offset = inb_children_offset(world, inb_parent_of(world, child));
    const int64_t length = world->clocks.fades[child].fade_in;
    return length > 0 || wait > 0 ? ramp(offset - placement->at - wait, length) : 1;
}

double inb_fade_level(const inb_world *world, uint32_t first) {
    if (!inb_clock_at(world, first)->has_fade) return 1;
    const double level = ramp_level(world, first);
    return inb_is_on_timeline(world, first) ? level * lead_in_level(world, first) : level;
}

bool inb_fade_is_moving(const inb_world *world, uint32_t first) {
    if (inb_when_fade_ends(world, first) != INB_NEVER) return true;
    if (!inb_clock_at(world, first)->has_fade || !inb_is_on_timeline(world, first)) return false;
    const double rate = inb_children_rate(world, inb_parent_of(world, first));
    if (rate >= 0) return rate > 0 && lead_in_level(world, first) < 1;
    return world->clocks.fades[first].fade_in > 0 || inb_timing_of(world, first).delay > 0;
}

void inb_fade_start(inb_world *world, uint32_t first, bool out, int64_t length) {
    inb_clock_will_change(world, first);
    inb_fade *fade = &world->clocks.fades[first];
    fade->from = (float)ramp_level(world, first);
    fade->start = world->time.now;
    const bool is_there = out ? fade->from < FAINTEST_LEVEL : fade->from == 1;
    fade->length = world->time.reduced || is_there ? 0 : length;
    fade->out = out;
    fade->ramping = fade->length > 0;
}

void inb_fade_cancel(inb_world *world, uint32_t first) {
    if (!inb_clock_at(world, first)->has_fade) return;
    inb_fade *fade = &world->clocks.fades[first];
    fade->out = fade->ramping = false;
}

int64_t inb_when_fade_ends(const inb_world *world, uint32_t first) {
    if (!inb_clock_at(world, first)->has_fade) return INB_NEVER;
    const inb_fade *fade = &world->clocks.fades[first];
    const int64_t length = fade->ramping ? ramp_length(fade) : INB_MAX_NS;
    return length < INB_MAX_NS ? fade->start + length : INB_NEVER;
}

void inb_clock_check_start(inb_world *world, uint32_t first) {
    inb_clock *clock = inb_clock_at(world, first);
    if (clock->started || world->slots.records[first].state < INB_STATE_RUNNING) return;
    const int64_t time = inb_run_time(world, first);
    const inb_timing timing = inb_timing_of(world, first);
    const bool fills_backwards = timing.fill == INB_FILL_BACKWARDS || timing.fill == INB_FILL_BOTH;
    if (time >= 0 && time < timing.delay && !fills_backwards) return;
    inb_clock_will_change(world, first);
    clock->started = true;
    if (clock->has_fade && !clock->stopping && !inb_is_on_timeline(world, first)) {
        inb_fade_start(world, first, false, world->clocks.fades[first].fade_in);
    }
}
