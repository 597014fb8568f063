/* Adding timelines, and placing children and marks on them. */
#include "timeline/timeline.h"

static inb_status add_clock(inb_world *world, const inb_clock_def *def, inb_clock_kind kind,
                            inb_motion *motion) {
    if (!INB_OPEN_COLUMN(world, timelines.states) || !INB_OPEN_COLUMN(world, timelines.rows))
        return INB_ERROR_MEMORY;
    const inb_status status = inb_clock_allocate(world, def, kind, motion);
    if (status) return status;
    world->timelines.hooks = &inb_hooks_of_timelines;
    world->targets.find_neighbour = inb_row_listed_neighbour;
    inb_timeline_clear(world, motion->index);
    return INB_OK;
}

inb_status inb_timeline_add(inb_world *world, const inb_timeline_def *def, inb_motion *timeline) {
    inb_timeline_def own = inb_timeline_defaults();
    if (timeline) *timeline = (inb_motion){0};
    if (!world || !timeline || (def && !inb_adopt_def(&own, def))) return INB_ERROR_ARGUMENT;
    if (own.group && (own.repeat || own.delay != 0)) return INB_ERROR_VALUE;
    inb_clock_def clock = inb_clock_defaults(0);
    clock.repeat = own.repeat;
    clock.delay = own.delay;
    clock.repeat_delay = own.repeat_delay;
    clock.speed = own.speed;
    clock.yoyo = own.yoyo;
    clock.paused = own.paused;
    const inb_status status = own.group
                                  ? inb_clock_allocate(world, &clock, INB_CLOCK_GROUP, timeline)
                                  : add_clock(world, &clock, INB_CLOCK_TIMELINE, timeline);
    if (status) return status;
    if (!own.idle) inb_start_run(world, timeline->index, 0);
    inb_placement *holder = inb_placement_at(world, timeline->index);
    holder->dormant = own.paused && !own.group;
    holder->entered &= !holder->dormant;
    return INB_OK;
}

static uint32_t height_of(const inb_world *world, uint32_t first) {
    uint32_t height = 0;
    if (!inb_holds_children(world, first)) return 0;
    INB_EACH_CHILD (child, world, first) {
        uint32_t below = height_of(world, child);
        if (below > height) height = below;
    }
    return height + 1;
}

static void show_from(inb_world *world, uint32_t slot) {
    if (inb_fills_backwards(world->slots.records[slot].clip)) inb_row_lead(world, slot);
}

/* Whether lengthening a timeline, and so its ancestors, could affect the children that they have.
 */
static bool growth_moves_children(const inb_world *world, uint32_t timeline) {
    const bool backwards = inb_slot_speed(world, inb_root_of(world, timeline)) < 0;
    for (; timeline != INB_NONE; timeline = inb_parent_of(world, timeline)) {
        const inb_timing *timing = &world->clocks.timings[timeline];
        const int64_t time = inb_run_time(world, timeline);
        const bool is_nested = inb_parent_of(world, timeline) != INB_NONE;
        if (time < 0 || (is_nested && inb_placement_at(world, timeline)->speed < 0)) return true;
        const bool has_mark_ahead =
            inb_timeline_at(world, timeline)->latest_mark > timing->duration;
        if (time - timing->delay >= timing->duration &&
            (timing->repeat != 0 || backwards || has_mark_ahead))
            return true;
    }
    return false;
}

/* Sets the clocks of a timeline and its ancestors for their new lengths, from the root down. */
static void take_in_growth(inb_world *world, uint32_t timeline, bool moves_children) {
    const uint32_t parent = inb_parent_of(world, timeline);
    if (parent != INB_NONE) {
        take_in_growth(world, parent, moves_children);
        if (inb_placement_at(world, timeline)->side == INB_OUTSIDE) moves_children = true;
        if (moves_children || !inb_child_stays_during(world, timeline))
            inb_child_set_clock(world, timeline, INB_STEADY);
    }
    if (moves_children) {
        inb_timeline_drive(world, timeline, INB_STEADY);
        return;
    }
    inb_timeline_at(world, timeline)->phase = (uint8_t)inb_children_rebase(world, timeline).phase;
    inb_timeline_schedule(world, timeline);
}

/* Brings a new child into play. */
static void join(inb_world *world, uint32_t child, bool moves_children) {
    const uint32_t parent = inb_parent_of(world, child);
    const uint32_t root = inb_root_of(world, child);
    const inb_timeline_state *state = inb_timeline_at(world, root);
    if (inb_is_dead(world, parent) || inb_root_resume(world, root) ||
        world->slots.records[root].state != INB_STATE_RUNNING)
        return;
    if (inb_placement_at(world, root)->dormant) {
        inb_visit_layers(world, child, show_from);
        return;
    }
    if (state->has_resting && !state->keeps_resting) {
        inb_timeline_drive(world, root, INB_JUMP);
    } else {
        take_in_growth(world, parent, moves_children);
        inb_placement_at(world, child)->changed = true;
        inb_timeline_drive_child(world, child, INB_JUMP);
    }
    inb_apply_reduced_motion(world, root);
}

static void take_back_row(inb_world *world, uint32_t slot) {
    while (inb_row_at(world, slot)->node.earlier != INB_NONE)
        slot = inb_row_at(world, slot)->node.earlier;
    for (; slot != INB_NONE; slot = inb_row_at(world, slot)->node.later)
        inb_layer_take_back(world, slot);
}

/* A child that ran by itself until now gives back the values that it took from its new root. */
static void take_back_from(inb_world *world, uint32_t child, uint32_t root) {
    if (!inb_clock_at(world, root)->has_lent ||
        world->slots.records[root].state != INB_STATE_RUNNING)
        return;
    inb_visit_layers(world, child, take_back_row);
    if (!inb_placement_at(world, root)->entered) inb_timeline_drive(world, root, INB_JUMP);
}

static void place(inb_world *world, uint32_t timeline, uint32_t child,
                  const inb_placement_def *def) {
    const uint32_t root = inb_root_of(world, timeline);
    const int64_t old_duration = world->clocks.timings[root].duration;
    const bool may_move_children = growth_moves_children(world, timeline);
    const bool may_have_replaced =
        world->slots.records[child].begun && world->slots.records[root].state != INB_STATE_FINISHED;
    inb_clock_at(world, root)->has_lent |= inb_clock_at(world, child)->has_lent;
    inb_rows_resolve(world, child);
    inb_motion_halt(world, child, false);
    if (inb_holds_children(world, child)) inb_resting_wake(world, child);
    inb_resting_prepare(world, timeline);
    inb_child_link(world, timeline, child, def);
    if (!inb_is_mark(world, child)) inb_revive_abandoned(world, timeline);
    /* A slot that is used again still has the row entry of its last layer. */
    INB_EACH_LAYER_OF (slot, world, child) inb_row_at(world, slot)->in_row = false;
    inb_visit_layers(world, child, inb_row_insert);

    if (!inb_placement_at(world, child)->is_label) {
        inb_timeline_at(world, timeline)->last_start = inb_placement_at(world, child)->at;
        inb_timeline_at(world, timeline)->last_end = inb_child_end(world, child);
    }
    const bool may_have_grown =
        timeline != root || world->clocks.timings[root].duration != old_duration;
    join(world, child, may_move_children && may_have_grown);
    inb_timeline_at(world, root)->keeps_resting = false;
    if (may_have_replaced) take_back_from(world, child, root);
}

inb_status inb_timeline_place_def(inb_world *world, inb_motion timeline, inb_motion child,
                                  const inb_placement_def *def) {
    inb_placement_def own;
    const inb_status status = inb_placement_check(world, timeline, child, def, &own);
    if (status) return status;
    if (inb_is_group(world, timeline.index)) return inb_group_place(world, timeline, child, def);
    if (inb_slot_speed(world, child.index) == 0) return INB_ERROR_VALUE;
    if (inb_depth_of(world, timeline.index) + height_of(world, child.index) >=
        INB_MAX_TIMELINE_DEPTH) {
        return INB_ERROR_LIMIT;
    }
    if (!inb_run_allow_speed(world, child.index) ||
        !inb_events_reserve_for_child(world, child.index))
        return INB_ERROR_MEMORY;
    place(world, timeline.index, child.index, &own);
    return INB_OK;
}

inb_status inb_timeline_place(inb_world *world, inb_motion timeline, inb_motion child, double at) {
    const inb_placement_def def = inb_placement_defaults(at);
    return inb_timeline_place_def(world, timeline, child, &def);
}

inb_status inb_timeline_mark(inb_world *world, inb_motion timeline, const char *name, double at,
                             inb_motion *mark) {
    inb_motion added = {0};
    const inb_clock_def clock = inb_clock_defaults(0);
    const inb_placement_def placement = inb_placement_defaults(at);
    inb_status status = inb_timeline_check(world, timeline);
    if (!status && !(at >= 0 && at <= INB_MAX_TIME)) status = INB_ERROR_TIME;
    if (!status) status = add_clock(world, &clock, INB_CLOCK_MARK, &added);
    if (mark) *mark = added;
    if (status) return status;
    inb_placement_at(world, added.index)->is_label = name != NULL;
    place(world, timeline.index, added.index, &placement);
    if (name) inb_label_add(world, added.index, name);
    int64_t *latest = &inb_timeline_at(world, timeline.index)->latest_mark;
    if (inb_nanoseconds(at) > *latest) *latest = inb_nanoseconds(at);
    return INB_OK;
}
