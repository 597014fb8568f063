/* Steering: the alarm and the scale of speed that a rig or a crowd sets on a clock. */
#include "clock/clock.h"

inb_steering *inb_steering_open(inb_world *world, uint32_t first) {
    if (!INB_OPEN_COLUMN(world, clocks.steerings)) return NULL;
    inb_steering *steering = &world->clocks.steerings[first];
    inb_clock *clock = inb_clock_at(world, first);
    if (!clock->is_steered) *steering = (inb_steering){.alarm = INB_NEVER, .scale = 1};
    clock->is_steered = true;
    return steering;
}

double inb_speed_scale(const inb_world *world, uint32_t first) {
    const inb_steering *steering = inb_steering_of(world, first);
    return steering ? steering->scale : 1;
}

double inb_own_speed(const inb_world *world, uint32_t first) {
    const double speed = inb_slot_speed(world, first);
    if (inb_speed_scale(world, first) == 1) return speed;
    return __builtin_copysign(world->clocks.steerings[first].own_rate, speed);
}

double inb_scale_speed(inb_world *world, uint32_t first, double speed) {
    const double scale = inb_speed_scale(world, first);
    if (scale == 1) return speed;
    world->clocks.steerings[first].own_rate = inb_abs(speed);
    return inb_clamp(speed * scale, -INB_MAX_SPEED, INB_MAX_SPEED);
}
