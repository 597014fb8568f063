/* What a host can ask of a motion: its state, its progress, and fractions of its run. */
#include "motion/motion.h"

inb_state inb_state_of(const inb_world *world, uint32_t first) {
    const inb_state state = world->slots.records[first].state;
    const bool stopping = world->clocks.details && inb_clock_at(world, first)->stopping;
    return stopping && state == INB_STATE_FINISHED ? INB_STATE_RUNNING : state;
}

/* The member that is furthest on; or INB_NONE. One that waits or was replaced comes last. */
static uint32_t leader_of(const inb_world *world, uint32_t first) {
    uint32_t leader = INB_NONE;
    int64_t furthest = INT64_MIN;
    if (!inb_speaks_for_members(world, first)) return INB_NONE;
    INB_EACH_CHILD (member, world, first) {
        const bool idle = world->slots.records[member].state == INB_STATE_IDLE;
        const int64_t reach = inb_run_time(world, member) - (idle ? INB_MAX_NS : 0);
        if (reach <= furthest) continue;
        leader = member;
        furthest = reach;
    }
    return leader;
}

/* The stretch of a motion's own time that its fraction measures. */
typedef struct stretch {
    int64_t start, length;
} stretch;

static stretch stretch_of(const inb_world *world, uint32_t first, const inb_timing *timing) {
    const int64_t end = inb_timing_end(timing);
    if (end != INB_NEVER) return (stretch){0, end};
    if (timing->duration > INB_MAX_NS) {
        if (!inb_holds_children(world, first)) return (stretch){0, 0};
        return (stretch){0, timing->delay + inb_placement_at(world, first)->extent};
    }
    const int64_t cycle = inb_timing_playhead(timing, inb_run_time(world, first)).cycle;
    return (stretch){inb_cycle_start(timing, cycle), timing->duration};
}

int64_t inb_time_at_fraction(const inb_world *world, uint32_t first, double fraction) {
    const inb_timing timing = inb_timing_of(world, first);
    const uint32_t leader =
        inb_timing_end(&timing) == INB_NEVER ? leader_of(world, first) : INB_NONE;
    if (leader != INB_NONE) {
        return inb_offset_at_child_time(world, leader,
                                        inb_time_at_fraction(world, leader, fraction));
    }
    const stretch range = stretch_of(world, first, &timing);
    int64_t into = range.length;
    if (fraction < 1) into = fraction > 0 ? (int64_t)(fraction * (double)range.length + 0.5) : 0;
    /* The end of a loop's cycle would be the start of the next cycle. */
    if (into > 0 && into == range.length && timing.repeat == INB_FOREVER) into--;
    return range.start + into;
}

static inb_motion_info describe(const inb_world *world, uint32_t first) {
    const inb_record *record = &world->slots.records[first];
    const inb_timing timing = inb_timing_of(world, first);
    const int64_t time = inb_run_time(world, first);
    const int64_t end = inb_timing_end(&timing);
    const stretch range = stretch_of(world, first, &timing);
    const double fraction =
        range.length > 0 ? (double)(time - range.start) / (double)range.length : end == 0;
    inb_motion_info info = {
        .state = inb_state_of(world, first),
        .time = inb_milliseconds(time),
        .speed = inb_own_speed(world, first),
        .progress = inb_timing_progress(&timing, record->clip, time),
        .paused = record->paused,
        .stopping = world->clocks.details && inb_clock_at(world, first)->stopping,
        .weight = (float)inb_effective_weight(world, first, 0),
        .duration = end == INB_NEVER ? __builtin_inf() : inb_milliseconds(end),
        .fraction = inb_clamp(fraction, 0, 1),
    };
    INB_EACH_SLOT (slot, world, first) {
        const inb_record *channel = &world->slots.records[slot];
        info.touched |= (uint32_t)channel->touched << channel->channel;
    }
    return info;
}

inb_motion_info inb_motion_describe(const inb_world *world, inb_motion motion) {
    if (!inb_record_of(world, motion)) return (inb_motion_info){0};
    inb_motion_info info = describe(world, motion.index);
    const uint32_t leader = leader_of(world, motion.index);
    if (leader == INB_NONE) return info;

    /* A group has its leader's progress, but is done only when all its members are. */
    const inb_motion_info led = describe(world, leader);
    const inb_phase phase = info.progress.phase;
    info.progress = led.progress;
    if (led.progress.phase == INB_PHASE_DONE) info.progress.phase = phase;
    if (inb_child_side(inb_placement_at(world, leader), inb_run_time(world, motion.index)) ==
        INB_BEFORE)
        info.progress.phase = INB_PHASE_DELAY;
    if (info.duration > INB_MAX_TIME) info.fraction = led.fraction;
    return info;
}
