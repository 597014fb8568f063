/* Placing a motion that was made to play by itself, as a binding's handle is. */
#include "timeline/host.h"

#include "timeline/timeline.h"

static inb_status make_timeline(inb_world *world, uint32_t group) {
    INB_EACH_CHILD (member, world, group) {
        if (inb_placement_at(world, member)->speed == 0) return INB_ERROR_VALUE;
        if (!inb_events_reserve_for_child(world, member)) return INB_ERROR_MEMORY;
    }
    if (!inb_run_allow_speed(world, group)) return INB_ERROR_MEMORY;
    inb_motion_halt(world, group, false);
    inb_clock_at(world, group)->kind = INB_CLOCK_TIMELINE;
    inb_timeline_clear(world, group);
    world->clocks.timings[group].runs_backwards = false;
    INB_EACH_CHILD (member, world, group) {
        inb_placement_at(world, member)->runs_backwards = false;
        INB_EACH_LAYER_OF (slot, world, member) *inb_row_at(world, slot) = (inb_row_entry){0};
    }
    return INB_OK;
}

inb_status inb_timeline_adopt(inb_world *world, inb_motion timeline, inb_motion child,
                              const inb_placement_def *def) {
    if (!inb_record_of(world, timeline) || !inb_record_of(world, child)) return INB_ERROR_HANDLE;
    const uint32_t first = child.index;
    if (inb_parent_of(world, first) != INB_NONE || inb_slot_speed(world, first) == 0 ||
        inb_root_of(world, timeline.index) == first) {
        return INB_ERROR_VALUE;
    }
    if (inb_is_group(world, first)) {
        if (inb_depth_of(world, timeline.index) + 1 >= INB_MAX_TIMELINE_DEPTH)
            return INB_ERROR_LIMIT;
        const inb_status status = make_timeline(world, first);
        if (status) return status;
    }
    if (world->slots.records[first].state != INB_STATE_RUNNING) inb_motion_revive(world, first);
    return inb_timeline_place_def(world, timeline, child, def);
}
