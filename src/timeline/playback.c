/* Playing a timeline: setting its children's clocks from its own, and finding the next moments. */
#include "motion/saved_state.h"
#include "timeline/timeline.h"

static bool is_mark(const inb_world *world, uint32_t first) {
    return inb_kind_of(world, first) == INB_CLOCK_MARK;
}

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
    const int64_t duration = world->clocks.timings[inb_parent_of(world, mark)].duration;
    if (inb_placement_at(world, mark)->at <= duration) {
        inb_event_emit(world, mark, INB_EVENT_MARK, 0, world->time.now);
    }
}

/* Play never crosses a mark at the very edge of a cycle: it sets out from there. */
static void arm(inb_world *world, uint32_t mark, inb_cause cause) {
    const uint32_t parent = inb_parent_of(world, mark);
    const int direction = inb_placement_at(world, parent)->direction;
    const int64_t duration = world->clocks.timings[parent].duration;
    const int64_t at = inb_placement_at(world, mark)->at;
    const int64_t offset = inb_children_offset(world, parent);
    const bool forwards = (inb_slot_speed(world, parent) < 0) == (direction < 0);
    const bool passed = forwards ? at <= offset : at >= offset;
    const bool on_edge = at == offset && at == (forwards ? 0 : duration);
    inb_timeline_at(world, mark)->armed =
        offset >= 0 && (direction != 0 || duration == 0) && (cause == INB_FLOW ? passed : on_edge);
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

static void list_layers(inb_world *world, uint32_t child, inb_side was) {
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
    if (is_mark(world, child)) {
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
    if (out_of_date) list_layers(world, child, was);
    if (inb_clock_at(world, child)->agenda_place || ticks(world, inb_parent_of(world, child)))
        inb_schedule(world, child);
}

static bool is_in_later_cycle(const inb_world *world, uint32_t first) {
    for (; first != INB_NONE; first = inb_parent_of(world, first)) {
        if (inb_kind_of(world, first) == INB_CLOCK_TIMELINE &&
            inb_timeline_at(world, first)->wrapped)
            return true;
    }
    return false;
}

/*
 * A timeline's values depend on its time alone, so a long step skips the cycles that nothing else
 * would see. Returns the world time at which to play on; no later than now if there are none.
 */
static int64_t when_skipping_ends(const inb_world *world, uint32_t timeline) {
    const inb_timing *timing = &world->clocks.timings[timeline];
    const int64_t now = world->time.now;
    double cycle =
        (double)(timing->duration + timing->gap) / inb_abs(inb_slot_speed(world, timeline));
    double kept =
        cycle * (inb_timeline_at(world, timeline)->mark_count ? INB_MAX_CYCLES_IN_A_STEP : 1);
    if (!((double)(world->time.until - now) > kept + 4 * cycle)) return now;
    int64_t limit = inb_when_run_ends(world, timeline);
    if (limit > world->time.until) limit = world->time.until;
    if (limit > world->drivers.next_tick) limit = world->drivers.next_tick;
    for (uint32_t i = 0; i < world->agenda.count; i++) {
        const inb_moment *moment = &world->agenda.moments[i];
        if (moment->when < limit && !is_in_later_cycle(world, moment->first)) limit = moment->when;
    }
    return limit - (int64_t)kept - 1;
}

void inb_timeline_drive(inb_world *world, uint32_t timeline, inb_cause cause) {
    inb_placement *holder = inb_placement_at(world, timeline);
    inb_timeline_state *state = inb_timeline_at(world, timeline);
    const inb_timing *timing = &world->clocks.timings[timeline];
    if (holder->dormant) return;
    if (inb_parent_of(world, timeline) == INB_NONE && !holder->entered)
        inb_row_enter(world, timeline);

    const bool wraps = cause == INB_FLOW && timing->repeat != 0 && holder->entered &&
                       (state->phase == INB_PHASE_ACTIVE || state->phase == INB_PHASE_GAP);
    /* A yoyo changes direction on the marks that it has just fired. */
    const bool rearms = !holder->skipping && !(wraps && timing->yoyo);
    state->wrapped = wraps || (state->wrapped && cause == INB_STEADY);
    state->phase = (uint8_t)inb_children_rebase(world, timeline).phase;
    const int64_t resumes =
        wraps && ticks(world, timeline) ? when_skipping_ends(world, timeline) : world->time.now;
    holder->skipping = resumes > world->time.now;

    INB_EACH_CHILD (child, world, timeline) {
        if (!is_mark(world, child)) {
            inb_timeline_drive_child(world, child, cause);
            continue;
        }
        /* Rounding may leave a mark at the very end of the last cycle just short of due. */
        if (cause == INB_FLOW && inb_clock_at(world, child)->agenda_place) fire(world, child);
        inb_timeline_drive_child(world, child, rearms && !holder->skipping ? cause : INB_STEADY);
    }
    inb_timeline_schedule(world, timeline);
    if (holder->skipping) inb_agenda_set(world, timeline, resumes, INB_RANK_END);
}

static void leave_rows(inb_world *world, uint32_t timeline, bool writes) {
    INB_EACH_CHILD (child, world, timeline) {
        if (is_mark(world, child)) inb_timeline_at(world, child)->armed = false;
        if (inb_holds_children(world, child)) leave_rows(world, child, writes);
        INB_EACH_LAYER_OF (slot, world, child) inb_row_leave(world, slot, writes);
    }
}

static void leave(inb_world *world, uint32_t timeline, bool writes) {
    inb_children_halt(world, timeline);
    leave_rows(world, timeline, writes);
}

/* A child of no length is over as soon as play reaches it. */
static void pass_through(inb_world *world, uint32_t child) {
    if (is_mark(world, child)) {
        fire(world, child);
        return;
    }
    if (inb_holds_children(world, child)) {
        INB_EACH_CHILD (inner, world, child) pass_through(world, inner);
    }
    inb_event_emit(world, child, INB_EVENT_END, 0, world->time.now);
}

static void reach(inb_world *world, uint32_t first) {
    if (inb_parent_of(world, first) != INB_NONE) {
        if (inb_placement_at(world, first)->length == 0) pass_through(world, first);
        if (!is_mark(world, first)) inb_timeline_drive_child(world, first, INB_FLOW);
        return;
    }
    inb_run_catch_up(world, first);
    const bool finished = world->slots.records[first].state == INB_STATE_FINISHED;
    inb_timeline_drive(world, first, INB_FLOW);
    if (finished) inb_children_leave(world, first, true);
}

static bool is_root_timeline(const inb_world *world, uint32_t slot) {
    return world->slots.records[slot].first && inb_kind_of(world, slot) == INB_CLOCK_TIMELINE &&
           inb_parent_of(world, slot) == INB_NONE;
}

/* With reduced motion, a step plays finite timelines at top speed, so that marks come in order. */
static inb_status begin_step(inb_world *world, int64_t until) {
    (void)until;
    for (uint32_t first = 0; world->timelines.hurry_due && first < world->slots.count; first++) {
        if (!world->time.reduced || !is_root_timeline(world, first) || !ticks(world, first))
            continue;
        const double speed = inb_timeline_at(world, first)->usual_speed =
            inb_slot_speed(world, first);
        if (speed != 0)
            inb_motion_set_rate(world, first, false, speed < 0 ? -INB_MAX_SPEED : INB_MAX_SPEED);
    }
    return INB_OK;
}

static void end_step(inb_world *world) {
    if (!world->timelines.hurry_due) return;
    /* Setting the speed of a timeline that is still running asks for the hurry again. */
    world->timelines.hurry_due = false;
    for (uint32_t first = 0; first < world->slots.count; first++) {
        if (!is_root_timeline(world, first)) continue;
        double *speed = &inb_timeline_at(world, first)->usual_speed;
        if (*speed != 0) inb_motion_set_rate(world, first, false, *speed);
        *speed = 0;
    }
}

static void transfer(inb_world *world, uint32_t slot, void *stream) {
    if (inb_holds_children(world, slot)) {
        inb_timeline_state *state = inb_timeline_at(world, slot);
        inb_state_transfer(stream, &state->last_start, sizeof state->last_start);
        inb_state_transfer(stream, &state->last_end, sizeof state->last_end);
    } else if (world->slots.records[slot].has_target) {
        inb_state_transfer(stream, &inb_row_at(world, slot)->origin, sizeof(inb_stored));
    }
}

const inb_timeline_hooks inb_hooks_of_timelines = {
    .drive = inb_timeline_drive,
    .reach = reach,
    .leave = leave,
    .forget_layer = inb_row_remove,
    .begin_step = begin_step,
    .end_step = end_step,
    .transfer = transfer,
};
