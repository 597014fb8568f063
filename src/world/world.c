/* The clock, counts and arrays that a world shows. */
#include "world/world.h"

double inb_world_time(const inb_world *world) { return world ? inb_milliseconds(world->now) : 0; }

uint32_t inb_world_motion_count(const inb_world *world) { return world ? world->motion_count : 0; }

const float *inb_world_values(const inb_world *world) { return world ? world->values : NULL; }

const float *inb_world_converted(const inb_world *world) { return world ? world->converted : NULL; }

const uint32_t *inb_world_changes(const inb_world *world, uint32_t *count) {
    if (count) *count = world ? world->change_count : 0;
    return world ? world->changes : NULL;
}

const inb_event *inb_world_events(const inb_world *world, uint32_t *count) {
    if (count) *count = world ? world->event_count : 0;
    return world ? world->events : NULL;
}

const double *inb_world_event_times(const inb_world *world) {
    return world ? world->event_times : NULL;
}

bool inb_world_is_active(const inb_world *world) {
    if (!world) return false;
    for (uint32_t i = 0; i < world->group_count; i++) {
        if (world->groups[i].count) return true;
    }
    return world->agenda_count || world->any_dirty;
}
