/* Playing a timeline: setting its children's clocks from its own, and finding the next moments. */
#include "play/play.h"

/* The time that a timeline's children go by: -1 until its first cycle. */
static int64_t offset_of(const inb_world *world, uint32_t timeline) {
    const inb_node *node = &world->nodes[timeline];
    if (node->way == 0) return node->offset;
    int64_t duration = world->records[timeline].clip->duration;
    int64_t offset = node->offset + node->way * (inb_run_time(world, timeline) - node->since);
    return offset < 0 ? 0 : offset > duration ? duration : offset;
}

/* The rate of that time; 0 while it stands still. */
static double rate_of(const inb_world *world, uint32_t timeline) {
    const inb_node *node = &world->nodes[timeline];
    bool flows = inb_record_ticks(&world->records[timeline]) && !node->asleep;
    return flows ? node->way * inb_slot_speed(world, timeline) : 0;
}

static int64_t clock_at_offset(const inb_world *world, uint32_t timeline, int64_t offset) {
    const inb_node *node = &world->nodes[timeline];
    if (offset < 0 || offset > INB_MAX_NS) return INB_NEVER;
    return inb_slot_clock_at(world, timeline, world->now,
                             node->since + node->way * (offset - node->offset));
}

/* When play comes to a mark, or a child comes to be on another side. */
static int64_t next_side(const inb_world *world, uint32_t child) {
    const inb_node *node = &world->nodes[child];
    uint32_t parent = world->layers[child].parent;
    double rate = rate_of(world, parent);
    if (node->armed && inb_record_ticks(&world->records[parent])) return world->now;
    if (rate == 0 || node->dead) return INB_NEVER;
    if (node->kind == INB_NODE_MARK) {
        int64_t offset = offset_of(world, parent);
        bool ahead = rate > 0 ? offset < node->at : offset > node->at;
        return ahead ? clock_at_offset(world, parent, node->at) : INB_NEVER;
    }
    if (node->side == (rate > 0 ? INB_AFTER : INB_BEFORE)) return INB_NEVER;
    bool at_end = node->side == (rate > 0 ? INB_DURING : INB_AFTER);
    if (at_end && node->length == INB_NEVER) return INB_NEVER;
    return clock_at_offset(world, parent, node->at + (at_end ? node->length : 0) - (rate < 0));
}

static int64_t run_end(const inb_world *world, uint32_t first) {
    const inb_clip *clip = world->records[first].clip;
    bool backwards = inb_slot_speed(world, first) < 0;
    if (backwards && inb_clip_runs_backwards(clip)) return INB_NEVER;
    return inb_slot_clock_at(world, first, world->now, backwards ? 0 : inb_clip_end(clip));
}

/* When a timeline leaves its present cycle, gap or delay, or ends. */
static int64_t next_turn(const inb_world *world, uint32_t timeline) {
    bool backwards = inb_slot_speed(world, timeline) < 0;
    const inb_node *node = &world->nodes[timeline];
    inb_lifetime lifetime = inb_place_at(world->records[timeline].clip, node->since).lifetime;
    uint64_t left = backwards ? lifetime.before : lifetime.after;
    int64_t end = run_end(world, timeline);
    if (left > (uint64_t)INB_MAX_NS) return end;
    int64_t edge = node->since + (backwards ? -1 : 1) * ((int64_t)left + 1);
    int64_t turn = inb_slot_clock_at(world, timeline, world->now, edge);
    return turn < end ? turn : end;
}

void inb_schedule(inb_world *world, uint32_t first) {
    const bool ticks = inb_record_ticks(&world->records[first]);
    const bool is_child = inb_parent_of(world, first) != INB_NONE;
    int64_t clock = INB_NEVER;
    uint64_t rank = INB_RANK_START;
    int64_t end = INB_NEVER;
    uint64_t end_rank = INB_RANK_END;
    if (inb_holds_children(world, first)) {
        if (ticks) clock = next_turn(world, first);
        rank = end_rank = INB_RANK_TURN(inb_depth_of(world, first));
    } else if (ticks) {
        clock = inb_layers_next_moment(world, first);
        INB_EACH_AIMED (slot, world, first) {
            if (!is_child && end == INB_NEVER) end = run_end(world, first);
        }
    }
    uint64_t order = world->layers[first].order;
    if (is_child) {
        const inb_node *node = &world->nodes[first];
        end = next_side(world, first);
        if (node->side != INB_DURING) end_rank = INB_RANK_START;
        /* Going backwards, marks at one time come last first. */
        if (node->kind == INB_NODE_MARK && rate_of(world, world->layers[first].parent) < 0) {
            order = INB_RANK_START - 1 - order;
        }
    }
    bool ends_first = end < clock;
    inb_agenda_set(world, first, ends_first ? end : clock, (ends_first ? end_rank : rank) | order);
}

static void set_side(inb_world *world, uint32_t child, inb_side side) {
    inb_node *node = &world->nodes[child];
    world->nodes[world->layers[child].parent].ahead +=
        (uint32_t)((side == INB_BEFORE || side == INB_DURING) -
                   (node->side == INB_BEFORE || node->side == INB_DURING));
    node->side = (uint8_t)side;
}

/* A group's members may turn out shorter than was thought, or be replaced. It ends with the last.
 */
static void end_if_spent(inb_world *world, uint32_t group) {
    const inb_node *node = &world->nodes[group];
    if (node->kind != INB_NODE_GROUP || !node->entered || node->ahead > 0 ||
        rate_of(world, group) <= 0) {
        return;
    }
    inb_run_catch_up(world, group);
    inb_timeline_set_duration(world, group, offset_of(world, group));
    inb_run_refresh(world, group);
    inb_schedule(world, group);
}

static void fire(inb_world *world, uint32_t mark) {
    world->nodes[mark].armed = false;
    inb_agenda_set(world, mark, INB_NEVER, 0);
    if (world->nodes[mark].at <= world->records[world->layers[mark].parent].clip->duration) {
        inb_event_emit(world, mark, INB_EVENT_MARK, 0, world->now);
    }
}

/* A mark at the very edge of a cycle is one that play sets out from, and never comes to. */
static void arm(inb_world *world, uint32_t mark, inb_cause cause) {
    uint32_t parent = world->layers[mark].parent;
    const inb_node *timeline = &world->nodes[parent];
    int64_t duration = world->records[parent].clip->duration;
    int64_t at = world->nodes[mark].at;
    int64_t offset = offset_of(world, parent);
    bool forwards = (inb_slot_speed(world, parent) < 0) == (timeline->way < 0);
    bool passed = forwards ? at <= offset : at >= offset;
    bool on_edge = at == offset && at == (forwards ? 0 : duration);
    world->nodes[mark].armed = offset >= 0 && (timeline->way != 0 || duration == 0) &&
                               (cause == INB_FLOW ? passed : on_edge);
}

static void list_layers(inb_world *world, uint32_t child, inb_side was, bool in_group) {
    const inb_side side = world->nodes[child].side;
    const bool ends = in_group && side == INB_AFTER;
    inb_layers_enter(world, child, side == INB_BEFORE);
    if (ends) inb_layers_leave(world, child, true);
    INB_EACH_AIMED (slot, world, child) {
        const inb_layer *layer = &world->layers[slot];
        bool shows_start = inb_fills_backwards(world->records[slot].clip);
        if (layer->list != INB_WAITING || was == side || (in_group && !shows_start)) continue;
        if (in_group) inb_layer_take_over(world, slot);
        inb_script_lead(world, slot);
    }
}

static inb_side side_at(const inb_node *node, int64_t offset) {
    return offset < node->at                  ? INB_BEFORE
           : offset - node->at < node->length ? INB_DURING
                                              : INB_AFTER;
}

/* A child of no length is over as soon as play comes to it. */
static void pass_through(inb_world *world, uint32_t child) {
    if (world->nodes[child].kind == INB_NODE_MARK) {
        fire(world, child);
        return;
    }
    if (inb_holds_children(world, child)) {
        INB_EACH_CHILD (inner, world, child) pass_through(world, inner);
    }
    inb_event_emit(world, child, INB_EVENT_END, 0, world->now);
}

static void set_child(inb_world *world, uint32_t child, int64_t offset, inb_cause cause) {
    inb_node *node = &world->nodes[child];
    const uint32_t parent = world->layers[child].parent;
    const bool in_group = world->nodes[parent].kind == INB_NODE_GROUP;
    const inb_side was = node->side;
    node->changed = false;
    if (in_group && offset >= node->at &&
        inb_layers_read_starts(world, child, inb_child_time(world, child, offset))) {
        inb_child_measure(world, child);
        inb_run_refresh(world, parent);
        inb_schedule(world, parent);
    }
    inb_run_catch_up(world, child);
    INB_EACH_AIMED (slot, world, child) {
        if (in_group && !world->layers[slot].list) inb_layer_unfold(world, slot);
    }
    const inb_side side = side_at(node, offset);
    const int64_t time = inb_child_time(world, child, offset);
    const double speed =
        inb_clamp(rate_of(world, parent) * node->speed, -INB_MAX_SPEED, INB_MAX_SPEED);
    /* Its own run ends on its first instant, and perhaps a rounding error ahead of its last. */
    const bool over = cause == INB_FLOW && side == INB_DURING && speed != 0 &&
                      inb_run_is_over(world->records[child].clip, time, speed);
    set_side(world, child, side);
    /* Scrubbing a paused timeline changes no child's rate. */
    if (speed != 0 || !world->records[child].paused) {
        inb_run_set_clock(world, child, speed == 0, speed == 0 ? node->speed : speed);
    }
    inb_run_set(world, child, over ? INB_STATE_FINISHED : (inb_state)side, time);
    if (node->kind == INB_NODE_TIMELINE) {
        inb_timeline_drive(world, child, cause);
    } else {
        list_layers(world, child, was, in_group);
    }
}

/* In a timeline that stands still, a straight child needs only its value, and its list. */
static bool scrub(inb_world *world, uint32_t child, int64_t offset) {
    const inb_node *node = &world->nodes[child];
    const inb_record *record = &world->records[child];
    if (node->kind != INB_NODE_CLIP || node->dead || node->changed) return false;
    const inb_side side = side_at(node, offset);
    if (side == node->side && side != INB_DURING) return !world->agenda_places[child];
    const inb_side was = node->side;
    if (was == INB_OUTSIDE || node->speed != 1 || !record->paused || !record->aimed ||
        world->agenda_places[child] || !inb_run_is_line(world, child)) {
        return false;
    }
    set_side(world, child, side);
    inb_run_scrub(world, child, (inb_state)side, side == INB_BEFORE ? 0 : offset - node->at);
    if (was == INB_BEFORE || side == INB_BEFORE) {
        list_layers(world, child, was, false);
    } else {
        inb_stack_touch(world, world->layers[child].target, 0, world->layers[child].driven);
    }
    return true;
}

void inb_child_drive(inb_world *world, uint32_t child, inb_cause cause) {
    const inb_node *node = &world->nodes[child];
    const uint32_t parent = world->layers[child].parent;
    const int64_t offset = offset_of(world, parent);
    if (node->dead) return;
    if (node->kind == INB_NODE_MARK) {
        if (cause != INB_STEADY) arm(world, child, cause);
    } else if (node->side == INB_DURING || node->side != side_at(node, offset) || node->changed) {
        set_child(world, child, offset, cause);
        if (node->kind == INB_NODE_TIMELINE) return;
    }
    if (world->agenda_places[child] || inb_record_ticks(&world->records[parent])) {
        inb_schedule(world, child);
    }
}

static bool goes_round(const inb_world *world, uint32_t first) {
    for (; first != INB_NONE; first = inb_parent_of(world, first)) {
        if (inb_holds_children(world, first) && world->nodes[first].wrapped) return true;
    }
    return false;
}

/*
 * Its values depend on its time alone, so a long step skips the cycles that nothing else would
 * see. Returns the clock at which to play on; no later than now if there are none to skip.
 */
static int64_t waking_time(const inb_world *world, uint32_t timeline) {
    const inb_clip *clip = world->records[timeline].clip;
    double cycle =
        (double)(clip->duration + clip->details->gap) / inb_abs(inb_slot_speed(world, timeline));
    double kept = cycle * (world->nodes[timeline].marks ? INB_MAX_CYCLES_IN_A_STEP : 1);
    if (!((double)(world->until - world->now) > kept + 4 * cycle)) return world->now;
    int64_t limit = run_end(world, timeline);
    if (limit > world->until) limit = world->until;
    for (uint32_t i = 0; i < world->agenda_count; i++) {
        const inb_moment *moment = &world->agenda[i];
        if (moment->clock < limit && !goes_round(world, moment->slot)) limit = moment->clock;
    }
    return limit - (int64_t)kept - 1;
}

void inb_timeline_drive(inb_world *world, uint32_t timeline, inb_cause cause) {
    inb_node *node = &world->nodes[timeline];
    if (node->dormant) return;
    const inb_clip *clip = world->records[timeline].clip;
    const bool is_root = inb_parent_of(world, timeline) == INB_NONE;
    if (is_root && !node->entered && node->kind == INB_NODE_TIMELINE)
        inb_script_enter(world, timeline);
    const bool wraps = cause == INB_FLOW && clip->repeat != 0 && node->entered &&
                       (node->phase == INB_PHASE_ACTIVE || node->phase == INB_PHASE_GAP);
    /* A yoyo turns on the marks that it has just come to. */
    const bool rearms = !node->asleep && !(wraps && clip->details->yoyo);
    node->wrapped = wraps || (node->wrapped && cause == INB_STEADY);
    node->entered = true;
    node->since = inb_run_time(world, timeline);
    inb_place place = inb_place_at(clip, node->since);
    if (!is_root && node->side == INB_BEFORE) place.phase = INB_PHASE_DELAY;
    node->phase = (uint8_t)place.phase;
    node->offset = place.phase == INB_PHASE_DELAY ? -1 : place.offset;
    node->way = (int8_t)(place.phase != INB_PHASE_ACTIVE ? 0 : place.mirrored ? -1 : 1);
    int64_t waking = wraps && inb_record_ticks(&world->records[timeline])
                         ? waking_time(world, timeline)
                         : world->now;
    node->asleep = waking > world->now;

    const bool still =
        node->kind == INB_NODE_TIMELINE && !inb_record_ticks(&world->records[timeline]);
    const int64_t offset = offset_of(world, timeline);
    INB_EACH_CHILD (child, world, timeline) {
        if (still && scrub(world, child, offset)) continue;
        bool is_mark = world->nodes[child].kind == INB_NODE_MARK;
        /* Rounding may leave a mark at the very end of the last cycle just short of due. */
        if (is_mark && cause == INB_FLOW && world->agenda_places[child]) fire(world, child);
        inb_child_drive(world, child, is_mark && (!rearms || node->asleep) ? INB_STEADY : cause);
    }
    inb_schedule(world, timeline);
    if (node->asleep) inb_agenda_set(world, timeline, waking, INB_RANK_END);
}

static void halt_children(inb_world *world, uint32_t timeline) {
    INB_EACH_CHILD (child, world, timeline) {
        inb_run_catch_up(world, child);
        inb_run_stop(world, child, false);
        inb_agenda_set(world, child, INB_NEVER, 0);
        set_side(world, child, INB_OUTSIDE);
        world->nodes[child].armed = false;
        if (inb_holds_children(world, child)) halt_children(world, child);
    }
    world->nodes[timeline].entered = world->nodes[timeline].asleep = false;
}

static void leave_children(inb_world *world, uint32_t timeline, bool writes) {
    INB_EACH_CHILD (child, world, timeline) {
        if (inb_holds_children(world, child)) leave_children(world, child, writes);
        INB_EACH_AIMED (slot, world, child) {
            (world->nodes[slot].script ? inb_script_leave : inb_layer_leave)(world, slot, writes);
        }
    }
}

void inb_timeline_leave(inb_world *world, uint32_t timeline, bool writes) {
    if (!world->nodes[timeline].entered) return;
    halt_children(world, timeline);
    leave_children(world, timeline, writes);
}

void inb_child_drop(inb_world *world, uint32_t child) {
    inb_node *node = &world->nodes[child];
    const uint32_t parent = world->layers[child].parent;
    if (node->dead) return;
    inb_motion_halt(world, child, false);
    set_side(world, child, INB_OUTSIDE);
    node->armed = false;
    if (node->kind == INB_NODE_MARK) return;
    node->dead = true;
    bool over = inb_run_is_over(world->records[parent].clip, inb_run_time(world, parent),
                                inb_slot_speed(world, parent));
    /* One that is replaced at the instant of its end has still come to that. */
    if (--world->nodes[parent].alive == 0 && !(over && world->stepping)) {
        inb_motion_abandon(world, parent);
    } else {
        end_if_spent(world, parent);
    }
}

void inb_moment_reached(inb_world *world, uint32_t first) {
    const uint32_t parent = inb_parent_of(world, first);
    const bool is_timeline = inb_holds_children(world, first);
    if (parent != INB_NONE) {
        if (world->nodes[first].kind == INB_NODE_MARK) {
            fire(world, first);
            return;
        }
        if (world->nodes[first].length == 0) pass_through(world, first);
        inb_child_drive(world, first, INB_FLOW);
        end_if_spent(world, parent);
        return;
    }
    inb_layers_read_starts(world, first, inb_run_time(world, first));
    inb_run_catch_up(world, first);
    const bool finished = world->records[first].state == INB_STATE_FINISHED;
    if (is_timeline) {
        inb_timeline_drive(world, first, INB_FLOW);
        if (finished) inb_timeline_leave(world, first, true);
    } else {
        inb_layers_enter(world, first, false);
        if (finished) inb_layers_leave(world, first, true);
        inb_schedule(world, first);
    }
}
