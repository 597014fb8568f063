#include "motion/host.h"

#include "motion/motion.h"

uint32_t inb_motion_status(const inb_world *world, inb_motion motion) {
    const inb_record *record = inb_record_of(world, motion);
    if (!record) return INB_STATE_NONE;
    const uint32_t first = motion.index;
    const bool stopping =
        (world->clocks.details && inb_clock_at(world, first)->stopping) ||
        (inb_parent_of(world, first) != INB_NONE && inb_placement_at(world, first)->dead);
    const bool dormant =
        inb_holds_children(world, first) && inb_placement_at(world, first)->dormant;
    const bool adds =
        record->has_target && inb_layer_at(world, first)->composite == INB_COMPOSITE_ADD;
    return inb_state_of(world, first) | (adds ? INB_BIT_ADDS : 0) |
           (record->paused ? INB_BIT_PAUSED : 0) | (record->begun ? INB_BIT_BEGUN : 0) |
           (stopping ? INB_BIT_STOPPING : 0) | (dormant ? INB_BIT_DORMANT : 0);
}

double inb_motion_time(const inb_world *world, inb_motion motion) {
    return inb_record_of(world, motion) ? inb_milliseconds(inb_run_time(world, motion.index)) : 0;
}

double inb_motion_own_weight(const inb_world *world, inb_motion motion) {
    const bool has_weight = inb_record_of(world, motion) && world->clocks.details;
    return has_weight ? inb_clock_at(world, motion.index)->weight : 1;
}

double inb_motion_running_weight(const inb_world *world, inb_motion motion) {
    if (!inb_record_of(world, motion) || inb_state_of(world, motion.index) != INB_STATE_RUNNING) {
        return -1;
    }
    return inb_clamp(inb_effective_weight(world, motion.index, 0), 0, 1);
}

static bool gave_values(const inb_world *world, uint32_t first, int64_t from, int64_t to) {
    /* Only a motion that runs backwards for ever is below 0, and it has no delay there. */
    if (from < 0) return true;
    if (!inb_speaks_for_members(world, first))
        return to > 0 && to >= inb_timing_of(world, first).delay;
    INB_EACH_CHILD (member, world, first) {
        const inb_placement *placement = inb_placement_at(world, member);
        if (!placement->dead && to > placement->at && from - placement->at < placement->length &&
            gave_values(world, member, 0, inb_child_time(world, member, to))) {
            return true;
        }
    }
    return false;
}

bool inb_motion_gave_values(const inb_world *world, inb_motion motion, double from, double to) {
    return inb_record_of(world, motion) &&
           gave_values(world, motion.index, inb_nanoseconds(from), inb_nanoseconds(to));
}

inb_status inb_motion_report_steps(inb_world *world, inb_motion motion) {
    inb_record *record = inb_record_of(world, motion);
    if (!record) return INB_ERROR_HANDLE;
    if (!record->clip || !inb_clip_is_tween(record->clip)) return INB_OK;
    inb_record reporting = *record;
    reporting.step_events = true;
    const uint32_t events =
        world->events.reserved - inb_event_budget(record) + inb_event_budget(&reporting);
    if (!inb_events_make_room(world, events)) return INB_ERROR_MEMORY;
    world->events.reserved = events;
    *record = reporting;
    return INB_OK;
}

void inb_motion_report_retiming(inb_world *world, inb_motion motion) {
    if (inb_record_of(world, motion) && world->clocks.details)
        inb_clock_at(world, motion.index)->reports_retiming = true;
}

inb_status inb_target_republish(inb_world *world, inb_target target, uint32_t components) {
    if (!inb_stack_of(world, target)) return INB_ERROR_HANDLE;
    inb_stack_touch(world, target.index, components, 15);
    return INB_OK;
}

int inb_compare_layers(const inb_world *world, uint32_t slot, uint32_t other) {
    const inb_record *records = world->slots.records;
    if (!records[slot].has_target || !records[other].has_target)
        return records[slot].has_target - records[other].has_target;
    return inb_layer_lies_above(world, slot, other) ? 1 : -1;
}
