/* Setting children's clocks from their parent's, and groups, which do little more than that. */
#include "motion/motion.h"

bool inb_child_is_out_of_date(const inb_world *world, uint32_t child) {
    const inb_placement *placement = inb_placement_at(world, child);
    const int64_t offset = inb_children_offset(world, inb_parent_of(world, child));
    return placement->side == INB_DURING || placement->changed ||
           placement->side != inb_child_side(placement, offset);
}

void inb_child_catch_up(inb_world *world, uint32_t child, inb_cause cause) {
    const inb_record *record = &world->slots.records[child];
    if (!world->time.stepping || !inb_record_ticks(record)) return;
    inb_slot_catch_up(world, child);
    if (cause != INB_FLOW || !inb_record_ticks(record)) return;
    const inb_placement *placement = inb_placement_at(world, child);
    const inb_timing timing = inb_timing_of(world, child);
    const double speed = inb_slot_speed(world, child);
    int64_t end = speed > 0 ? inb_timing_end(&timing) : timing.runs_backwards ? INB_NEVER : 0;
    if (placement->length == placement->cutoff && placement->length != INB_NEVER &&
        speed * placement->speed > 0) {
        end = inb_child_time(world, child, placement->at + placement->length);
    }
    const int64_t time = inb_run_time(world, child);
    if (!inb_is_rounding((double)end - (double)time, speed)) return;
    if ((end < time) != (speed < 0)) end = time;
    inb_run_set(world, child, INB_STATE_FINISHED, end);
    inb_events_emit(world, child, world->time.now, time, end, true);
}

/* Play comes to a child a little past its first instant. This gives the key that lies there. */
static void emit_first_instant(inb_world *world, uint32_t child, int64_t time, double speed) {
    if (!world->slots.records[child].clip) return;
    const int64_t origin = inb_run_origin(world, child, speed);
    if (time != origin && inb_is_rounding((double)(time - origin), speed))
        inb_events_emit(world, child, world->time.now, origin, time, false);
}

void inb_child_set_clock(inb_world *world, uint32_t child, inb_cause cause) {
    inb_placement *placement = inb_placement_at(world, child);
    inb_clock *clock = inb_clock_at(world, child);
    const int64_t offset = inb_children_offset(world, clock->parent);
    const inb_side side = inb_child_side(placement, offset);
    const int64_t time = inb_child_time(world, child, offset);
    const double speed = inb_clamp(inb_children_rate(world, clock->parent) * placement->speed,
                                   -INB_MAX_SPEED, INB_MAX_SPEED);
    inb_child_catch_up(world, child, cause);
    placement->changed = placement->keeps_segment = false;
    if (clock->reports_retiming) inb_report_replaced(world, child);

    bool over = false;
    if (cause == INB_FLOW && side == INB_DURING && speed != 0) {
        /* Its own run can end on its first instant, or a rounding error ahead of its last. */
        const inb_timing timing = inb_timing_of(world, child);
        over = inb_timing_is_over(&timing, time, speed);
    }
    inb_child_set_side(world, child, side);
    if (side == INB_BEFORE) clock->started = false;
    const bool paused = world->slots.records[child].paused;
    if (speed == 0 ? !paused : paused || speed != inb_slot_speed(world, child)) {
        inb_clock_set_rate(world, child, speed == 0, speed == 0 ? placement->speed : speed);
    }
    inb_run_set(world, child, over ? INB_STATE_FINISHED : (inb_state)side, time);
    if (cause == INB_FLOW && inb_record_ticks(&world->slots.records[child]))
        emit_first_instant(world, child, time, speed);
}

static void schedule_group(inb_world *world, uint32_t group) {
    inb_agenda_set(world, group, inb_when_phase_ends(world, group),
                   INB_RANK_PARENT(0) | inb_clock_at(world, group)->order);
}

/* A member that fills backwards, as a `from` does, shows its start value while it waits. */
static void show_start(inb_world *world, uint32_t slot) {
    const inb_layer *layer = inb_layer_at(world, slot);
    inb_layer_note_showing(world, slot, layer->driven);
    inb_layer_take_over(world, slot);
    if (layer->composite == INB_COMPOSITE_ADD || !layer->driven) return;
    const inb_blend start = inb_layer_value_at(world, slot, 0, 0);
    inb_stack_pin_base(world, layer->target, &start, layer->driven);
    inb_stack_touch(world, layer->target, layer->driven, 0);
}

static void set_member(inb_world *world, uint32_t group, uint32_t member, inb_cause cause) {
    const inb_placement *placement = inb_placement_at(world, member);
    const inb_side was = placement->side;
    const int64_t offset = inb_children_offset(world, group);
    /* A spring's length is known only once it has its start value. */
    if (inb_child_side(placement, offset) != INB_BEFORE &&
        inb_layers_read_starts(world, member, inb_child_time(world, member, offset))) {
        inb_child_measure(world, member);
        schedule_group(world, group);
    }
    inb_run_catch_up(world, member);
    INB_EACH_LAYER_OF (slot, world, member) {
        if (inb_layer_at(world, slot)->list == INB_UNLISTED) inb_layer_unfold(world, slot);
    }
    inb_child_set_clock(world, member, cause);

    inb_layers_enter(world, member, placement->side == INB_BEFORE);
    if (placement->side == INB_AFTER) inb_layers_leave(world, member, true);
    INB_EACH_LAYER_OF (slot, world, member) {
        if (inb_layer_at(world, slot)->list == INB_WAITING && was != placement->side &&
            inb_fills_backwards(world->slots.records[slot].clip)) {
            show_start(world, slot);
        }
    }
}

static void drive_member(inb_world *world, uint32_t group, uint32_t member, inb_cause cause) {
    if (inb_placement_at(world, member)->dead) return;
    if (inb_child_is_out_of_date(world, member)) set_member(world, group, member, cause);
    inb_schedule(world, member);
}

void inb_children_drive(inb_world *world, uint32_t parent, inb_cause cause) {
    if (!inb_is_group(world, parent)) {
        world->timelines.hooks->drive(world, parent, cause);
        return;
    }
    inb_children_rebase(world, parent);
    if (cause == INB_JUMP) inb_placement_at(world, parent)->speaker_lag = 0;
    INB_EACH_CHILD (member, world, parent) drive_member(world, parent, member, cause);
    schedule_group(world, parent);
}

void inb_group_end_if_spent(inb_world *world, uint32_t group) {
    const inb_placement *holder = inb_placement_at(world, group);
    if (!holder->entered || holder->unfinished > 0 || inb_children_rate(world, group) <= 0) return;
    inb_run_catch_up(world, group);
    world->clocks.timings[group].duration = inb_children_offset(world, group);
    schedule_group(world, group);
}

void inb_group_reach(inb_world *world, uint32_t first) {
    const uint32_t group = inb_parent_of(world, first);
    if (group != INB_NONE) {
        /* A member of no length is over as soon as play reaches it. */
        if (inb_placement_at(world, first)->length == 0)
            inb_event_emit(world, first, INB_EVENT_END, 0, world->time.now);
        drive_member(world, group, first, INB_FLOW);
        inb_group_end_if_spent(world, group);
        return;
    }
    inb_run_catch_up(world, first);
    inb_children_drive(world, first, INB_FLOW);
    if (world->slots.records[first].state == INB_STATE_FINISHED)
        inb_children_leave(world, first, true);
}

inb_status inb_group_add(inb_world *world, inb_motion *group) {
    const inb_clock_def def = inb_clock_defaults(0);
    return inb_clock_allocate(world, &def, INB_CLOCK_GROUP, group);
}

inb_status inb_placement_check(const inb_world *world, inb_motion parent, inb_motion child,
                               const inb_placement_def *given, inb_placement_def *def) {
    *def = inb_placement_defaults(0);
    if (!inb_record_of(world, parent)) return INB_ERROR_HANDLE;
    if (!inb_holds_children(world, parent.index)) return INB_ERROR_VALUE;
    if (given && !inb_adopt_def(def, given)) return INB_ERROR_ARGUMENT;
    if (!(def->at >= 0 && def->at <= INB_MAX_TIME) ||
        !(def->time == INB_AUTO || inb_within(def->time, INB_MAX_TIME)) ||
        !(def->duration == INB_AUTO || (def->duration >= 0 && def->duration <= INB_MAX_TIME))) {
        return INB_ERROR_TIME;
    }
    if (!inb_record_of(world, child)) return INB_ERROR_HANDLE;
    const bool is_free = inb_parent_of(world, child.index) == INB_NONE &&
                         inb_root_of(world, parent.index) != child.index;
    return is_free && !inb_is_group(world, child.index) ? INB_OK : INB_ERROR_VALUE;
}

bool inb_root_resume(inb_world *world, uint32_t root) {
    const inb_state state = world->slots.records[root].state;
    const int64_t time = inb_run_time(world, root);
    const bool lengthened = state == INB_STATE_FINISHED && inb_slot_speed(world, root) > 0 &&
                            time <= inb_timing_end(&world->clocks.timings[root]);
    const bool refilled = state == INB_STATE_IDLE && inb_clock_at(world, root)->abandoned &&
                          inb_placement_at(world, root)->living > 0;
    if (lengthened || refilled) inb_start_at(world, root, time, false);
    return lengthened || refilled;
}

/* Brings a member that is new, or has been retimed, into play. */
static void update_member(inb_world *world, uint32_t group, uint32_t member) {
    inb_placement *placement = inb_placement_at(world, member);
    placement->changed = placement->side != INB_OUTSIDE;
    if (inb_root_resume(world, group) || world->slots.records[group].state != INB_STATE_RUNNING)
        return;
    inb_children_rebase(world, group);
    drive_member(world, group, member, INB_JUMP);
    schedule_group(world, group);
    inb_group_end_if_spent(world, group);
    inb_apply_reduced_motion(world, group);
}

inb_status inb_group_place(inb_world *world, inb_motion group, inb_motion member,
                           const inb_placement_def *def) {
    inb_placement_def own;
    const inb_status status = inb_placement_check(world, group, member, def, &own);
    if (status) return status;
    if (!inb_is_group(world, group.index) || inb_kind_of(world, member.index) != INB_CLOCK_LEAF)
        return INB_ERROR_VALUE;
    if (world->slots.records[group.index].scaled && !inb_run_allow_speed(world, member.index))
        return INB_ERROR_MEMORY;
    /* A member may be cut off with an END, and may have its events repeated by the group. */
    if ((own.duration != INB_AUTO || inb_event_budget(&world->slots.records[member.index]) > 1) &&
        !inb_events_reserve_for_child(world, member.index))
        return INB_ERROR_MEMORY;

    inb_motion_halt(world, member.index, false);
    inb_child_link(world, group.index, member.index, &own);
    if (inb_placement_at(world, group.index)->entered)
        inb_start_prepare(world, member.index, NULL, true);
    update_member(world, group.index, member.index);
    return INB_OK;
}

inb_status inb_group_retime(inb_world *world, inb_motion member, double time, double speed) {
    if (!inb_record_of(world, member)) return INB_ERROR_HANDLE;
    const uint32_t first = member.index;
    const uint32_t group = inb_parent_of(world, first);
    if (group == INB_NONE || !inb_is_group(world, group)) return INB_ERROR_VALUE;
    inb_placement *placement = inb_placement_at(world, first);
    if (speed == INB_AUTO) speed = placement->speed;
    if (time != INB_AUTO && !inb_within(time, INB_MAX_TIME)) return INB_ERROR_TIME;
    if (!inb_within(speed, INB_MAX_SPEED)) return INB_ERROR_VALUE;
    if (speed != 1 && !inb_run_allow_speed(world, first)) return INB_ERROR_MEMORY;

    /* The member keeps its start in the group, and takes the origin that leads to this time. */
    const int64_t offset = inb_run_time(world, group);
    const double present =
        (double)(time == INB_AUTO ? inb_child_time(world, first, offset) : inb_nanoseconds(time));
    const double elapsed = (double)inb_child_elapsed(placement, offset);
    placement->origin =
        (int64_t)inb_clamp(present - elapsed * speed, -(double)INB_MAX_NS, (double)INB_MAX_NS);
    placement->speed = speed;
    inb_child_measure(world, first);
    if (!placement->dead) update_member(world, group, first);
    return INB_OK;
}
