/* Building a timeline: its children, its marks, and positions written as text. */
#include "text/number.h"
#include "timeline/timeline.h"

static inb_status add_clock(inb_world *world, const inb_clock_def *def, inb_clock_kind kind,
                            inb_motion *motion) {
    if (!INB_OPEN_COLUMN(world, timelines.states) || !INB_OPEN_COLUMN(world, timelines.rows))
        return INB_ERROR_MEMORY;
    const inb_status status = inb_clock_allocate(world, def, kind, motion);
    if (status) return status;
    world->timelines.hooks = &inb_hooks_of_timelines;
    *inb_timeline_at(world, motion->index) = (inb_timeline_state){0};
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

static inb_status check_timeline(const inb_world *world, inb_motion timeline, double at) {
    if (!inb_record_of(world, timeline)) return INB_ERROR_HANDLE;
    if (inb_kind_of(world, timeline.index) != INB_CLOCK_TIMELINE) return INB_ERROR_VALUE;
    return at >= 0 && at <= INB_MAX_TIME ? INB_OK : INB_ERROR_TIME;
}

static void show_from(inb_world *world, uint32_t slot) {
    if (inb_fills_backwards(world->slots.records[slot].clip)) inb_row_lead(world, slot);
}

/* Brings a new child into play, and has the timelines above it take in their new lengths. */
static void join(inb_world *world, uint32_t child, int64_t old_duration) {
    const uint32_t parent = inb_parent_of(world, child);
    const uint32_t root = inb_root_of(world, child);
    if (inb_root_resume(world, root) || world->slots.records[root].state != INB_STATE_RUNNING)
        return;
    if (inb_placement_at(world, root)->dormant) {
        inb_visit_layers(world, child, show_from);
        return;
    }
    /* The new length changes nothing for the other children while this is the first cycle. */
    const inb_timing *timing = &world->clocks.timings[root];
    const bool past_first_cycle = inb_run_time(world, root) - timing->delay >= old_duration;
    if (parent != root || (past_first_cycle && timing->duration != old_duration)) {
        for (uint32_t above = parent; above != root; above = inb_parent_of(world, above)) {
            inb_placement_at(world, above)->changed = true;
        }
        inb_timeline_drive(world, root, INB_STEADY);
    }
    inb_placement_at(world, child)->changed = true;
    inb_timeline_drive_child(world, child, INB_JUMP);
    inb_timeline_schedule(world, root);
    inb_apply_reduced_motion(world, root);
}

static void place(inb_world *world, uint32_t timeline, uint32_t child,
                  const inb_placement_def *def) {
    const int64_t old_duration = world->clocks.timings[inb_root_of(world, timeline)].duration;
    inb_motion_halt(world, child, false);
    inb_child_link(world, timeline, child, def);
    /* A slot that is used again still has the row entry of its last layer. */
    INB_EACH_LAYER_OF (slot, world, child) inb_row_at(world, slot)->root = 0;
    inb_visit_layers(world, child, inb_row_insert);

    if (!inb_placement_at(world, child)->is_label) {
        inb_timeline_at(world, timeline)->last_start = inb_placement_at(world, child)->at;
        inb_timeline_at(world, timeline)->last_end = inb_child_end(world, child);
    }
    join(world, child, old_duration);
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

/* FNV-1a, and never 0. Two of a timeline's labels sharing 63 bits is not a case to plan for. */
static uint64_t hash_name(const char *name, size_t length) {
    uint64_t hash = 0xcbf29ce484222325U;
    for (size_t i = 0; i < length; i++) hash = (hash ^ (uint8_t)name[i]) * 0x100000001b3U;
    return hash | 1;
}

inb_status inb_timeline_mark(inb_world *world, inb_motion timeline, const char *name, double at,
                             inb_motion *mark) {
    inb_motion added = {0};
    const inb_clock_def clock = inb_clock_defaults(0);
    const inb_placement_def placement = inb_placement_defaults(at);
    inb_status status = check_timeline(world, timeline, at);
    if (!status) status = add_clock(world, &clock, INB_CLOCK_MARK, &added);
    if (mark) *mark = added;
    if (status) return status;
    if (name) inb_timeline_at(world, added.index)->name = hash_name(name, strlen(name));
    inb_placement_at(world, added.index)->is_label = name != NULL;
    place(world, timeline.index, added.index, &placement);
    return INB_OK;
}

static bool scan_whole_time(inb_slice text, double *time) {
    inb_skip_spaces(&text);
    return inb_scan_number(&text, INB_NUMBER_TIME, time) && inb_is_empty(&text);
}

/* The time that a position counts from; -1 for a label that is not there. */
static int64_t find_anchor(const inb_world *world, uint32_t timeline, inb_slice name) {
    const inb_placement *holder = &world->clocks.placements[timeline];
    inb_skip_spaces(&name);
    while (name.end > name.at && name.end[-1] == ' ') name.end--;
    if (inb_is_empty(&name)) return holder->extent;
    if (inb_length(&name) == 1 && (*name.at | 2) == '>') {
        const inb_timeline_state *state = inb_timeline_at(world, timeline);
        return *name.at == '<' ? state->last_start : state->last_end;
    }
    uint64_t hash = hash_name(name.at, inb_length(&name));
    for (uint32_t child = holder->last_child; child != INB_NONE;
         child = world->clocks.placements[child].previous) {
        if (world->clocks.placements[child].is_label && inb_timeline_at(world, child)->name == hash)
            return world->clocks.placements[child].at;
    }
    return -1;
}

inb_status inb_timeline_find(const inb_world *world, inb_motion timeline, const char *text,
                             size_t length, double *at, inb_error *error) {
    inb_status status =
        !at || (!text && length) ? INB_ERROR_ARGUMENT : check_timeline(world, timeline, 0);
    if (status) return inb_fail(error, status, NULL, NULL);
    inb_slice name = {text ? text : "", (text ? text : "") + length};
    double time = 0;
    if (!scan_whole_time(name, &time)) {
        const char *end = name.end;
        const char *sign = name.at;
        while (end - sign > 1 && !((*sign == '+' || *sign == '-') && sign[1] == '=')) sign++;
        time = 0;
        if (end - sign > 1) {
            name.end = sign;
            if (!scan_whole_time((inb_slice){sign + 2, end}, &time)) {
                return inb_fail(error, INB_ERROR_SYNTAX, "at", "expected a time after += or -=");
            }
            if (*sign == '-') time = -time;
        }
        int64_t anchor = find_anchor(world, timeline.index, name);
        if (anchor < 0) return inb_fail(error, INB_ERROR_VALUE, "at", "there is no such label");
        time += inb_milliseconds(anchor);
    }
    if (!inb_within(time, INB_MAX_TIME))
        return inb_fail(error, INB_ERROR_TIME, "at", "must be at most 4e12 ms");
    *at = time > 0 ? time : 0;
    return INB_OK;
}
