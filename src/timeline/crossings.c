/* Which marks a seek has crossed. */
#include "timeline/timeline.h"

bool inb_is_dead(const inb_world *world, uint32_t first) {
    for (; first != INB_NONE; first = inb_parent_of(world, first)) {
        if (inb_placement_at(world, first)->dead) return true;
    }
    return false;
}

/* The time that a timeline's children see when its root's own time is `time`. */
static int64_t offset_at(const inb_world *world, uint32_t timeline, int64_t time) {
    const uint32_t parent = inb_parent_of(world, timeline);
    if (parent != INB_NONE) time = inb_child_time(world, timeline, offset_at(world, parent, time));
    const inb_playhead playhead = inb_timing_playhead(&world->clocks.timings[timeline], time);
    return playhead.phase == INB_PHASE_DELAY ? -1 : playhead.offset;
}

/* A mark at time 0 is passed once the time is above 0, so that a seek back to 0 crosses it. */
static bool is_passed(const inb_world *world, uint32_t mark, double time) {
    const uint32_t parent = inb_parent_of(world, mark);
    if (world->clocks.timings[parent].duration == 0 && inb_parent_of(world, parent) != INB_NONE)
        return is_passed(world, parent, time);
    const int64_t offset = offset_at(world, parent, inb_nanoseconds(time));
    return offset > 0 && offset >= inb_placement_at(world, mark)->at;
}

int32_t inb_timeline_crossing(const inb_world *world, inb_motion mark, double from, double to,
                              double *position) {
    if (!inb_record_of(world, mark) || !inb_is_mark(world, mark.index) ||
        !inb_within(from, INB_MAX_TIME) || !inb_within(to, INB_MAX_TIME) ||
        inb_is_dead(world, mark.index))
        return 0;
    int64_t at = inb_placement_at(world, mark.index)->at;
    for (uint32_t above = inb_parent_of(world, mark.index); inb_parent_of(world, above) != INB_NONE;
         above = inb_parent_of(world, above)) {
        at = inb_offset_at_child_time(world, above, at + world->clocks.timings[above].delay);
    }
    if (position) *position = inb_milliseconds(at);
    return is_passed(world, mark.index, to) - is_passed(world, mark.index, from);
}
