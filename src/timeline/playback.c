/* Playing a timeline: setting its children's clocks from its own, and finding the next moments. */
#include "motion/saved_state.h"
#include "timeline/timeline.h"

static bool ticks(const inb_world *world, uint32_t first) {
    return inb_record_ticks(&world->slots.records[first]);
}

static void schedule_mark(inb_world *world, uint32_t mark) {
    const uint32_t parent = inb_parent_of(world, mark);
    const int64_t at = inb_placement_at(world, mark)->at;
    const int64_t offset = inb_children_offset(world, parent);
    const double rate = inb_children_rate(world, parent);
    int64_t when = INB_NEVER;
    if (inb_timeline_at(world, mark)->armed && ticks(world, parent)) {
        when = world->time.now;
    } else if (rate > 0 ? offset < at : rate < 0 && offset > at) {
        when = inb_when_children_reach(world, parent, at);
    }
    /* Going backwards, marks at one time come in reverse order. */
    const uint64_t order = inb_clock_at(world, mark)->order;
    inb_agenda_set(world, mark, when,
                   INB_RANK_START | (rate < 0 ? INB_RANK_START - 1 - order : order));
}

static void fire(inb_world *world, uint32_t mark) {
    inb_timeline_at(world, mark)->armed = false;
    inb_agenda_set(world, mark, INB_NEVER, 0);
    const uint32_t parent = inb_parent_of(world, mark);
    const bool backwards =
        (inb_slot_speed(world, parent) < 0) != (inb_placement_at(world, parent)->direction < 0);
    if (inb_placement_at(world, mark)->at <= world->clocks.timings[parent].duration)
        inb_event_emit(world, mark, INB_EVENT_MARK, backwards, world->time.now);
}

/* Play starts on a mark at the edge of a cycle, and so never crosses it. This makes it due. */
static void arm(inb_world *world, uint32_t mark, inb_cause cause) {
    const uint32_t parent = inb_parent_of(world, mark);
    const int8_t direction = inb_placement_at(world, parent)->direction;
    const int64_t duration = world->clocks.timings[parent].duration;
    const int64_t at = inb_placement_at(world, mark)->at;
    const int64_t offset = inb_children_offset(world, parent);
    const bool forwards = (inb_slot_speed(world, parent) < 0) == (direction < 0);
    const bool passed = forwards ? at <= offset : at >= offset;
    const bool on_edge = at == offset && at == (forwards ? 0 : duration);
    inb_timeline_at(world, mark)->armed =
        offset >= 0 && (direction != 0 || duration == 0) && (cause == INB_FLOW ? passed : on_edge);
}

/* A child of no length is over as soon as play reaches it. */
static void pass_through(inb_world *world, uint32_t child) {
    if (inb_is_mark(world, child)) {
        fire(world, child);
        return;
    }
    if (inb_holds_children(world, child)) {
        INB_EACH_CHILD (inner, world, child) pass_through(world, inner);
    }
    inb_event_emit(world, child, INB_EVENT_END, 0, world->time.now);
}

void inb_child_pass_if_due(inb_world *world, uint32_t child) {
    const uint32_t index = inb_clock_at(world, child)->agenda_place;
    if (!index || inb_placement_at(world, child)->length > 0) return;
    const double speed = inb_slot_speed(world, inb_parent_of(world, child));
    const int64_t wait = world->agenda.moments[index - 1].when - world->time.now;
    if (inb_is_rounding((double)wait * speed, speed)) pass_through(world, child);
}

void inb_timeline_schedule(inb_world *world, uint32_t timeline) {
    int64_t when = inb_when_phase_ends(world, timeline);
    uint64_t rank = INB_RANK_PARENT(inb_depth_of(world, timeline));
    const int64_t crossing = inb_parent_of(world, timeline) == INB_NONE
                                 ? INB_NEVER
                                 : inb_when_side_changes(world, timeline);
    if (crossing < when) {
        when = crossing;
        if (inb_placement_at(world, timeline)->side != INB_DURING) rank = INB_RANK_START;
    }
    inb_agenda_set(world, timeline, when, rank | inb_clock_at(world, timeline)->order);
}

void inb_child_list_layers(inb_world *world, uint32_t child, inb_side was) {
    const inb_side side = inb_placement_at(world, child)->side;
    inb_layers_enter(world, child, side == INB_BEFORE);
    INB_EACH_LAYER_OF (slot, world, child) {
        if (inb_layer_at(world, slot)->list == INB_WAITING && was != side)
            inb_row_lead(world, slot);
    }
}

void inb_timeline_drive_child(inb_world *world, uint32_t child, inb_cause cause) {
    const inb_placement *placement = inb_placement_at(world, child);
    if (placement->dead) return;
    if (inb_is_mark(world, child)) {
        if (cause != INB_STEADY) arm(world, child, cause);
        schedule_mark(world, child);
        return;
    }
    const inb_side was = placement->side;
    const bool out_of_date = inb_child_is_out_of_date(world, child);
    if (out_of_date) inb_child_set_clock(world, child, cause);
    if (inb_holds_children(world, child)) {
        if (out_of_date) {
            inb_timeline_drive(world, child, cause);
        } else {
            inb_timeline_schedule(world, child);
        }
        return;
    }
    if (out_of_date) inb_child_list_layers(world, child, was);
    if (inb_clock_at(world, child)->agenda_place || ticks(world, inb_parent_of(world, child)))
        inb_schedule(world, child);
}

/* Play that sets out backwards may start a little short of a motion of no length at the end. */
static bool was_jumped_over(const inb_world *world, uint32_t child) {
    const inb_placement *placement = inb_placement_at(world, child);
    const uint32_t parent = inb_parent_of(world, child);
    return placement->length == 0 && !inb_is_mark(world, child) && !placement->dead &&
           placement->at == world->clocks.timings[parent].duration &&
           inb_children_rate(world, parent) < 0 &&
           inb_children_offset(world, parent) < placement->at;
}

static void drive_children(inb_world *world, uint32_t timeline, inb_cause cause, bool rearms) {
    INB_EACH_CHILD_IN_PLAY (child, world, timeline) {
        if (cause == INB_FLOW) inb_child_pass_if_due(world, child);
        if (cause == INB_FLOW && was_jumped_over(world, child)) pass_through(world, child);
        const bool stays_fired = !rearms && inb_is_mark(world, child);
        inb_timeline_drive_child(world, child, stays_fired ? INB_STEADY : cause);
    }
}

void inb_timeline_drive(inb_world *world, uint32_t timeline, inb_cause cause) {
    inb_placement *holder = inb_placement_at(world, timeline);
    inb_timeline_state *state = inb_timeline_at(world, timeline);
    const inb_timing *timing = &world->clocks.timings[timeline];
    if (holder->dormant) return;
    inb_rows_resolve(world, timeline);
    const bool interrupts_skip = state->skipping && cause == INB_STEADY;
    state->skipping = false;
    if (interrupts_skip) {
        /* The last cycle has changed the timeline's own speed, so the skip is planned again. */
        holder->skipped_periods = 0;
        inb_agenda_set(world, timeline, world->time.now, INB_RANK_PARENT(0));
        return;
    }
    if (state->has_resting && !state->keeps_resting &&
        (cause == INB_JUMP || inb_slot_speed(world, timeline) < 0)) {
        inb_resting_wake(world, timeline);
        cause = INB_JUMP;
    }
    state->keeps_resting = false;
    if (inb_parent_of(world, timeline) == INB_NONE && !holder->entered)
        inb_row_enter(world, timeline);

    const bool wraps = cause == INB_FLOW && inb_timeline_is_looping(world, timeline);
    /* A yoyo changes direction on the marks that it has just fired. */
    const bool rearms = !(wraps && timing->yoyo);
    state->wrapped = wraps || (state->wrapped && cause == INB_STEADY);
    state->phase = (uint8_t)inb_children_rebase(world, timeline).phase;
    if (cause == INB_JUMP) holder->skipped_periods = 0;
    /* A child's fade-in follows the timeline's time, even once the child is over. */
    world->targets.version++;

    if (cause != INB_JUMP || !inb_timeline_seek_paused(world, timeline))
        drive_children(world, timeline, cause, rearms);
    inb_timeline_schedule(world, timeline);
}

static void leave_rows(inb_world *world, uint32_t timeline, bool writes) {
    INB_EACH_CHILD_IN_PLAY (child, world, timeline) {
        if (inb_is_mark(world, child)) inb_timeline_at(world, child)->armed = false;
        if (inb_holds_children(world, child)) leave_rows(world, child, writes);
        INB_EACH_LAYER_OF (slot, world, child) inb_row_leave(world, slot, writes);
    }
}

static void leave(inb_world *world, uint32_t timeline, bool writes) {
    inb_children_halt(world, timeline);
    leave_rows(world, timeline, writes);
}

/*
 * A nested timeline keeps its own clock through its phases. Its parent's clock is rounded
 * differently, and could set it back into the cycle that has just ended.
 */
static void end_phase(inb_world *world, uint32_t timeline) {
    if (inb_timeline_at(world, timeline)->skipping && inb_skip_reach(world, timeline)) return;
    inb_run_catch_up(world, timeline);
    if (ticks(world, timeline) && inb_timeline_skips_cycles(world, timeline)) return;
    const bool finished = world->slots.records[timeline].state == INB_STATE_FINISHED;
    inb_timeline_drive(world, timeline, INB_FLOW);
    if (finished && inb_parent_of(world, timeline) == INB_NONE)
        inb_children_leave(world, timeline, true);
}

bool inb_child_stays_during(const inb_world *world, uint32_t child) {
    const inb_placement *placement = inb_placement_at(world, child);
    const int64_t offset = inb_children_offset(world, inb_parent_of(world, child));
    return placement->side == INB_DURING && inb_child_side(placement, offset) == INB_DURING;
}

static void reach(inb_world *world, uint32_t first) {
    if (inb_parent_of(world, first) == INB_NONE ||
        (inb_holds_children(world, first) && inb_child_stays_during(world, first))) {
        end_phase(world, first);
        return;
    }
    if (inb_placement_at(world, first)->length == 0) pass_through(world, first);
    if (!inb_is_mark(world, first)) inb_timeline_drive_child(world, first, INB_FLOW);
}

static void forget(inb_world *world, uint32_t child) {
    if (inb_placement_at(world, child)->is_label)
        inb_sorted_remove(world, &inb_timeline_at(world, inb_parent_of(world, child))->labels,
                          child);
    INB_EACH_LAYER_OF (slot, world, child) inb_row_remove(world, slot);
}

static void transfer(inb_world *world, uint32_t slot, void *stream) {
    if (world->slots.records[slot].first)
        inb_state_transfer(stream, &inb_placement_at(world, slot)->resting, sizeof(bool));
    if (inb_holds_children(world, slot)) {
        inb_timeline_state *state = inb_timeline_at(world, slot);
        inb_state_transfer(stream, &state->last_start, sizeof state->last_start);
        inb_state_transfer(stream, &state->last_end, sizeof state->last_end);
        inb_state_transfer(stream, &state->has_resting, sizeof state->has_resting);
        inb_resting_sort(world, slot);
        /* A paused run is restored idle, and then put back in play by a jump. */
        const bool runs = world->slots.records[slot].state == INB_STATE_RUNNING;
        bool ran = runs;
        inb_state_transfer(stream, &ran, sizeof ran);
        state->keeps_resting = state->has_resting && ran && !runs;
    } else if (world->slots.records[slot].has_target) {
        inb_state_transfer(stream, &inb_row_at(world, slot)->origin, sizeof(inb_stored));
    }
}

const inb_timeline_hooks inb_hooks_of_timelines = {
    .drive = inb_timeline_drive,
    .reach = reach,
    .leave = leave,
    .find_before = inb_row_find_before,
    .resolve = inb_rows_resolve,
    .forget = forget,
    .begin_step = inb_timelines_begin_step,
    .end_step = inb_timelines_end_step,
    .transfer = transfer,
};
