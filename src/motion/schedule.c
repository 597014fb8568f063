/* Finding a motion's next moment, and acting on a moment that a step has reached. */
#include "motion/motion.h"

/* When one of a ticking motion's layers next becomes active, or goes back to waiting. */
static int64_t when_layers_change(const inb_world *world, uint32_t first) {
    const bool backwards = inb_slot_speed(world, first) < 0;
    const int64_t time = inb_run_time(world, first);
    int64_t soonest = INB_NEVER;
    INB_EACH_LAYER_OF (slot, world, first) {
        /* A layer waits from time 0 up to its onset, and is active at any other time. */
        const int64_t onset = inb_slot_onset(world, slot);
        if (onset == 0 || (backwards ? time < 0 : time >= onset)) continue;
        const int64_t edge = backwards ? (time >= onset ? onset : 0) - 1 : time < 0 ? 0 : onset;
        if (edge < 0 && !inb_clip_runs_backwards(world->slots.records[slot].clip)) continue;
        const int64_t when = inb_when_time_reaches(world, first, world->time.now, edge);
        if (when < soonest) soonest = when;
    }
    return soonest;
}

static bool has_any_layer(const inb_world *world, uint32_t first) {
    INB_EACH_LAYER_OF (slot, world, first) return true;
    return false;
}

static void consider(inb_moment *soonest, int64_t when, uint64_t rank) {
    if (when < soonest->when) *soonest = (inb_moment){.when = when, .rank = rank};
}

/* An endless clock that runs backwards leaves its delay by going below 0. */
static int64_t when_delay_is_left(const inb_world *world, uint32_t first) {
    const inb_timing timing = inb_timing_of(world, first);
    const double speed = inb_slot_speed(world, first);
    if (speed > 0) return inb_when_time_reaches(world, first, world->time.now, timing.delay);
    if (speed == 0 || !timing.runs_backwards || inb_parent_of(world, first) != INB_NONE)
        return INB_NEVER;
    return inb_when_time_reaches(world, first, world->time.now, -1);
}

void inb_schedule(inb_world *world, uint32_t first) {
    const inb_record *record = &world->slots.records[first];
    const inb_clock *clock = inb_clock_at(world, first);
    const bool ticks = inb_record_ticks(record);
    /* A motion with only lanes needs no moments: its lanes find its events and its end. */
    const bool needs_moments = !record->clip || clock->has_fade;
    inb_moment next = {.when = INB_NEVER};

    if (ticks && record->clip) consider(&next, when_layers_change(world, first), INB_RANK_START);
    if (ticks && needs_moments && !clock->started)
        consider(&next, when_delay_is_left(world, first), INB_RANK_START);
    if (clock->parent != INB_NONE) {
        const bool ends = inb_placement_at(world, first)->side == INB_DURING;
        consider(&next, inb_when_side_changes(world, first), ends ? INB_RANK_END : INB_RANK_START);
    } else if (ticks && (needs_moments || has_any_layer(world, first))) {
        consider(&next, inb_when_run_ends(world, first), INB_RANK_END);
    }
    consider(&next, inb_when_fade_ends(world, first), INB_RANK_FADE);
    if (ticks && !record->clip) {
        const int64_t when = inb_when_repeat_is_due(world, first);
        const bool in_this_step = world->time.stepping && when < world->time.until;
        consider(&next, in_this_step ? world->time.until : when, INB_RANK_REPEAT);
    }
    const inb_steering *steering = inb_steering_of(world, first);
    if (steering && steering->alarm >= world->time.now)
        consider(&next, steering->alarm, INB_RANK_ALARM);
    inb_agenda_set(world, first, next.when, next.rank | clock->order);
}

static void reach_root(inb_world *world, uint32_t first) {
    inb_layers_read_starts(world, first, inb_run_time(world, first));
    inb_run_catch_up(world, first);
    inb_clock_check_start(world, first);
    inb_layers_enter(world, first, false);
    if (world->slots.records[first].state == INB_STATE_FINISHED)
        inb_layers_leave(world, first, true);
    inb_schedule(world, first);
}

void inb_moment_reach(inb_world *world, inb_moment moment) {
    const uint32_t first = moment.first;
    const uint64_t rank = moment.rank & ~(INB_RANK_START - 1);
    const uint32_t parent = inb_parent_of(world, first);
    const inb_clock_kind holder = inb_kind_of(world, parent == INB_NONE ? first : parent);
    if (rank == INB_RANK_FADE) {
        inb_fade_end(world, first);
        inb_schedule(world, first);
    } else if (rank == INB_RANK_ALARM) {
        inb_clock_will_change(world, first);
        world->clocks.steerings[first].alarm = INB_NEVER;
        inb_schedule(world, first);
    } else if (rank == INB_RANK_REPEAT) {
        if (world->time.now == world->time.until) inb_run_catch_up(world, first);
        inb_schedule(world, first);
    } else if (holder == INB_CLOCK_TIMELINE) {
        world->timelines.hooks->reach(world, first);
    } else if (holder == INB_CLOCK_GROUP) {
        inb_group_reach(world, first);
    } else {
        reach_root(world, first);
    }
}
