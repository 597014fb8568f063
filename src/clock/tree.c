/* The tree of clocks: how a child's time follows from its parent's, and how long each lasts. */
#include "clock/clock.h"

/* Longer than any clock runs, which makes a parent endless. */
#define ENDLESS (INB_MAX_NS + 1)

uint32_t inb_first_in_play(const inb_world *world, uint32_t parent) {
    const inb_placement *holder = inb_placement_at(world, parent);
    uint32_t first = holder->first_child;
    if (first == INB_NONE || !inb_placement_at(world, first)->resting) return first;
    first = INB_NONE;
    for (uint32_t child = holder->last_child; !inb_placement_at(world, child)->resting;
         child = inb_placement_at(world, child)->previous) {
        first = child;
    }
    return first;
}

uint32_t inb_root_of(const inb_world *world, uint32_t first) {
    while (inb_parent_of(world, first) != INB_NONE) first = inb_parent_of(world, first);
    return first;
}

uint32_t inb_depth_of(const inb_world *world, uint32_t first) {
    uint32_t depth = 0;
    while ((first = inb_parent_of(world, first)) != INB_NONE) depth++;
    return depth;
}

double inb_clock_multiplicity(const inb_world *world, uint32_t first) {
    const inb_steering *steering = inb_steering_of(world, first);
    double multiplicity = steering ? 1 + steering->skipped_laps : 1;
    while ((first = inb_parent_of(world, first)) != INB_NONE) {
        multiplicity *= 1 + inb_placement_at(world, first)->skipped_periods;
    }
    return multiplicity;
}

static int64_t round_time(double time) {
    if (!inb_within(time, (double)INB_MAX_NS)) return time < 0 ? -INB_MAX_NS : INB_MAX_NS;
    return (int64_t)(time + (time < 0 ? -0.5 : 0.5));
}

static int64_t in_parents_time(const inb_placement *child, int64_t time) {
    if (time == INB_NEVER || child->speed == 1) return time;
    return child->speed == 0 ? INB_NEVER : round_time((double)time / inb_abs(child->speed));
}

static int64_t origin_of(const inb_world *world, uint32_t child) {
    const inb_placement *placement = inb_placement_at(world, child);
    return placement->origin == INB_NEVER ? inb_run_origin(world, child, placement->speed)
                                          : placement->origin;
}

int64_t inb_child_time(const inb_world *world, uint32_t child, int64_t offset) {
    const inb_placement *placement = inb_placement_at(world, child);
    int64_t elapsed = inb_child_elapsed(placement, offset);
    if (elapsed > placement->cutoff) elapsed = placement->cutoff;
    const int64_t origin = origin_of(world, child);
    if (placement->speed == 1) return origin + elapsed;
    /* Rounding must not leave a child just short of its end. */
    if (elapsed >= placement->length && placement->length < placement->cutoff) {
        const inb_timing timing = inb_timing_of(world, child);
        return placement->speed < 0 ? 0 : inb_timing_end(&timing);
    }
    return origin + round_time((double)elapsed * placement->speed);
}

int64_t inb_offset_at_child_time(const inb_world *world, uint32_t child, int64_t time) {
    const inb_placement *placement = inb_placement_at(world, child);
    const int64_t played = time - origin_of(world, child);
    if (placement->speed == 0) return placement->at;
    return placement->at + in_parents_time(placement, placement->speed < 0 ? -played : played);
}

int64_t inb_child_end(const inb_world *world, uint32_t child) {
    const inb_placement *placement = inb_placement_at(world, child);
    if (placement->length != INB_NEVER) return placement->at + placement->length;
    const inb_clip *clip = world->slots.records[child].clip;
    const inb_timing timing = inb_timing_of(world, child);
    int64_t cycle = inb_holds_children(world, child) ? placement->extent : timing.duration;
    if (cycle > INB_MAX_NS)
        cycle = clip && inb_clip_is_tween(clip) ? clip->times[clip->count - 1] : 0;
    cycle += timing.delay;
    const bool counts = cycle > 0 && cycle <= INB_MAX_NS && placement->speed != 0;
    return placement->at + (counts ? in_parents_time(placement, cycle) : 0);
}

/* The child's own time between its origin and the end of its run; or INB_NEVER. */
static int64_t time_to_play(const inb_world *world, uint32_t child) {
    const inb_placement *placement = inb_placement_at(world, child);
    const inb_timing timing = inb_timing_of(world, child);
    const int64_t end = inb_timing_end(&timing);
    if (end == INB_NEVER || placement->origin == INB_NEVER) return end;
    const int64_t left = placement->speed < 0 ? placement->origin : end - placement->origin;
    return left > 0 ? left : 0;
}

void inb_child_measure(inb_world *world, uint32_t child) {
    for (uint32_t parent; (parent = inb_parent_of(world, child)) != INB_NONE; child = parent) {
        inb_placement *placement = inb_placement_at(world, child);
        const int64_t length = in_parents_time(placement, time_to_play(world, child));
        placement->length = length < placement->cutoff ? length : placement->cutoff;
        if (placement->is_label) return;

        int64_t end = inb_child_end(world, child);
        if (end > INB_MAX_NS) end = INB_MAX_NS;
        int64_t *extent = &inb_placement_at(world, parent)->extent;
        if (end > *extent) *extent = end;
        if (placement->length == INB_NEVER) end = ENDLESS;
        int64_t *duration = &world->clocks.timings[parent].duration;
        if (end > *duration) *duration = end;
    }
}

void inb_child_append(inb_world *world, uint32_t parent, uint32_t child) {
    inb_placement *placement = inb_placement_at(world, child);
    inb_placement *holder = inb_placement_at(world, parent);
    placement->next = INB_NONE;
    placement->previous = holder->last_child;
    if (holder->last_child == INB_NONE) {
        holder->first_child = child;
    } else {
        inb_placement_at(world, holder->last_child)->next = child;
    }
    holder->last_child = child;
}

static void tell_watches_within(const inb_world *world, uint32_t first) {
    inb_clock_will_change(world, first);
    if (!inb_holds_children(world, first)) return;
    INB_EACH_CHILD (child, world, first) tell_watches_within(world, child);
}

void inb_child_link(inb_world *world, uint32_t parent, uint32_t child,
                    const inb_placement_def *def) {
    inb_placement *placement = inb_placement_at(world, child);
    inb_placement *holder = inb_placement_at(world, parent);
    tell_watches_within(world, child);
    if (inb_kind_of(world, child) == INB_CLOCK_LEAF) *placement = (inb_placement){0};
    placement->at = inb_nanoseconds(def->at);
    placement->cutoff = def->duration == INB_AUTO ? INB_NEVER : inb_nanoseconds(def->duration);
    placement->origin = def->time == INB_AUTO ? INB_NEVER : inb_nanoseconds(def->time);
    placement->speed = inb_own_speed(world, child);
    if (inb_steering_of(world, child)) inb_steering_of(world, child)->scale = 1;
    placement->dormant = false;
    inb_child_append(world, parent, child);
    holder->living += inb_kind_of(world, child) != INB_CLOCK_MARK;
    if (holder->speaker == INB_NONE) holder->speaker = child;
    if (inb_is_group(world, parent)) {
        bool *all_run_backwards = &world->clocks.timings[parent].runs_backwards;
        placement->runs_backwards =
            inb_timing_of(world, child).runs_backwards && placement->cutoff == INB_NEVER;
        *all_run_backwards =
            placement->runs_backwards && (*all_run_backwards || holder->first_child == child);
    }

    INB_EACH_SLOT (slot, world, child) {
        world->slots.records[slot].reversed = world->slots.records[slot].held = false;
    }
    inb_clock_at(world, child)->parent = parent;
    inb_order_next(world, child);
    inb_child_measure(world, child);
}

void inb_child_unlink(inb_world *world, uint32_t child) {
    inb_placement *all = world->clocks.placements;
    const uint32_t next = all[child].next;
    const uint32_t previous = all[child].previous;
    inb_placement *parent = &all[inb_parent_of(world, child)];
    *(previous == INB_NONE ? &parent->first_child : &all[previous].next) = next;
    *(next == INB_NONE ? &parent->last_child : &all[next].previous) = previous;
}

int64_t inb_children_offset(const inb_world *world, uint32_t parent) {
    const inb_placement *holder = inb_placement_at(world, parent);
    if (holder->direction == 0) return holder->offset;
    const int64_t duration = world->clocks.timings[parent].duration;
    const int64_t offset =
        holder->offset + holder->direction * (inb_run_time(world, parent) - holder->since);
    return offset < 0 && holder->offset >= 0 ? 0 : offset > duration ? duration : offset;
}

double inb_children_rate(const inb_world *world, uint32_t parent) {
    const inb_placement *holder = inb_placement_at(world, parent);
    const bool flows = inb_record_ticks(&world->slots.records[parent]);
    return flows ? holder->direction * inb_slot_speed(world, parent) : 0;
}

int64_t inb_when_children_reach(const inb_world *world, uint32_t parent, int64_t offset) {
    const inb_placement *holder = inb_placement_at(world, parent);
    if (offset < 0 || offset > INB_MAX_NS) return INB_NEVER;
    return inb_when_time_reaches(world, parent, world->time.now,
                                 holder->since + holder->direction * (offset - holder->offset));
}

inb_playhead inb_children_rebase(inb_world *world, uint32_t parent) {
    inb_placement *holder = inb_placement_at(world, parent);
    holder->entered = true;
    holder->since = inb_run_time(world, parent);
    inb_playhead playhead = inb_timing_playhead(&world->clocks.timings[parent], holder->since);
    if (holder->side == INB_BEFORE) playhead.phase = INB_PHASE_DELAY;
    holder->offset = playhead.phase == INB_PHASE_DELAY ? -1 : playhead.offset;
    holder->direction = (int8_t)(playhead.phase != INB_PHASE_ACTIVE ? 0
                                 : playhead.mirrored                ? -1
                                                                    : 1);
    return playhead;
}

int64_t inb_when_phase_ends(const inb_world *world, uint32_t parent) {
    if (!inb_record_ticks(&world->slots.records[parent])) return INB_NEVER;
    const bool backwards = inb_slot_speed(world, parent) < 0;
    const int64_t since = inb_placement_at(world, parent)->since;
    const inb_validity validity =
        inb_timing_playhead(&world->clocks.timings[parent], since).validity;
    const uint64_t left = backwards ? validity.before : validity.after;
    const int64_t end = inb_when_run_ends(world, parent);
    if (left > (uint64_t)INB_MAX_NS) return end;
    const int64_t edge = since + (backwards ? -1 : 1) * ((int64_t)left + 1);
    const int64_t when = inb_when_time_reaches(world, parent, world->time.now, edge);
    return when < end ? when : end;
}

static bool is_unfinished(inb_side side) { return side == INB_BEFORE || side == INB_DURING; }

void inb_child_set_side(inb_world *world, uint32_t child, inb_side side) {
    inb_placement *placement = inb_placement_at(world, child);
    inb_placement_at(world, inb_parent_of(world, child))->unfinished +=
        (uint32_t)(is_unfinished(side) - is_unfinished(placement->side));
    placement->side = (uint8_t)side;
}

int64_t inb_when_side_changes(const inb_world *world, uint32_t child) {
    const inb_placement *placement = inb_placement_at(world, child);
    const uint32_t parent = inb_parent_of(world, child);
    const double rate = inb_children_rate(world, parent);
    if (rate == 0 || placement->dead || placement->side == (rate > 0 ? INB_AFTER : INB_BEFORE))
        return INB_NEVER;
    /* Below time 0, a member changes sides only as its group comes back to 0. */
    if (inb_placement_at(world, parent)->offset < 0) return INB_NEVER;
    const bool at_end = placement->side == (rate > 0 ? INB_DURING : INB_AFTER);
    if (at_end && placement->length == INB_NEVER) return INB_NEVER;
    const int64_t edge = placement->at + (at_end ? placement->length : 0);
    return inb_when_children_reach(world, parent, edge - (rate < 0));
}
