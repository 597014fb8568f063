/* What timelines do before and after a step: making room for events, and reduced motion. */
#include "timeline/timeline.h"

static bool is_root_timeline(const inb_world *world, uint32_t slot) {
    return world->slots.records[slot].first && inb_kind_of(world, slot) == INB_CLOCK_TIMELINE &&
           inb_parent_of(world, slot) == INB_NONE;
}

/* With reduced motion, a step plays finite timelines at top speed, so that marks come in order. */
static bool must_hurry(const inb_world *world, uint32_t slot) {
    return world->time.reduced && is_root_timeline(world, slot) &&
           inb_record_ticks(&world->slots.records[slot]) && inb_slot_speed(world, slot) != 0;
}

/* How many times faster than a motion its fastest descendant runs; at least 1. */
static double fastest_within(const inb_world *world, uint32_t first) {
    double fastest = 1;
    if (!inb_holds_children(world, first)) return fastest;
    INB_EACH_CHILD_IN_PLAY (child, world, first) {
        const double speed =
            inb_abs(inb_placement_at(world, child)->speed) * fastest_within(world, child);
        if (speed > fastest) fastest = speed;
    }
    return fastest;
}

/* A descendant that was kept to INB_MAX_SPEED would fall behind, and lose its events. */
static double top_speed(const inb_world *world, uint32_t root) {
    return INB_MAX_SPEED / inb_clamp(fastest_within(world, root), 1, INB_MAX_SPEED);
}

inb_status inb_timelines_begin_step(inb_world *world, int64_t until) {
    for (uint32_t root = 0; world->timelines.has_stale_rows && root < world->slots.count; root++) {
        if (world->slots.records[root].first) inb_rows_resolve(world, root);
    }
    world->timelines.has_stale_rows = false;
    const uint32_t slots = world->timelines.hurry_due ? world->slots.count : 0;
    inb_event_room room = {0};
    for (uint32_t root = 0; root < slots; root++) {
        if (!must_hurry(world, root)) continue;
        const double span = (double)(until - world->time.now) * top_speed(world, root);
        inb_event_room_add(world, root, span, &room);
    }
    if (!inb_long_step_prepare(world, until, room)) return INB_ERROR_MEMORY;

    for (uint32_t root = 0; root < slots; root++) {
        if (!must_hurry(world, root)) continue;
        const double speed = inb_own_speed(world, root);
        inb_timeline_at(world, root)->usual_speed = speed;
        inb_motion_set_rate(world, root, false, (speed < 0 ? -1 : 1) * top_speed(world, root));
    }
    return INB_OK;
}

void inb_timelines_end_step(inb_world *world) {
    if (!world->timelines.hurry_due) return;
    /* Setting the speed of a timeline that is still running asks for the hurry again. */
    world->timelines.hurry_due = false;
    for (uint32_t root = 0; root < world->slots.count; root++) {
        if (!is_root_timeline(world, root)) continue;
        double *speed = &inb_timeline_at(world, root)->usual_speed;
        if (*speed != 0)
            inb_motion_set_rate(world, root, false, inb_scale_speed(world, root, *speed));
        *speed = 0;
    }
}
