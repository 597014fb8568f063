/* Drivers: targets whose values are a motion's weight or speed, so that motions can move those. */
#include "motion/motion.h"

static inb_status check_driver(const inb_world *world, inb_motion motion, inb_target driver) {
    const inb_stack *stack = inb_stack_of(world, driver);
    if (!inb_record_of(world, motion) || (driver.generation && !stack)) return INB_ERROR_HANDLE;
    return !stack || stack->type == INB_TYPE_NUMBER ? INB_OK : INB_ERROR_VALUE;
}

inb_status inb_motion_set_fader(inb_world *world, inb_motion motion, inb_target fader) {
    const inb_status status = check_driver(world, motion, fader);
    if (status || !world->clocks.details) return status;
    if (fader.generation) inb_stack_of(world, fader)->drives_weight = true;
    inb_clock_at(world, motion.index)->weight_driver = fader;
    world->clocks.weight_changes++;
    inb_layers_reweigh(world, motion.index);
    return INB_OK;
}

inb_status inb_motion_set_speed_driver(inb_world *world, inb_motion motion, inb_target driver) {
    const inb_status status = check_driver(world, motion, driver);
    if (status) return status;
    inb_stack *stack = inb_stack_of(world, driver);
    if (!stack || stack->drives_speed || inb_parent_of(world, motion.index) != INB_NONE)
        return INB_ERROR_VALUE;
    inb_driver_table *drivers = &world->drivers;
    if (drivers->count == drivers->capacity) {
        const uint32_t capacity = 2 * drivers->capacity + 4;
        if (!inb_resize(world, &drivers->items, capacity, sizeof *drivers->items))
            return INB_ERROR_MEMORY;
        drivers->capacity = capacity;
    }
    if (!inb_run_allow_speed(world, motion.index)) return INB_ERROR_MEMORY;
    drivers->items[drivers->count++] = (inb_speed_driver){driver, motion};
    stack->drives_speed = true;
    inb_stack_note_change(world, stack);
    return INB_OK;
}

bool inb_stack_is_moving(const inb_world *world, const inb_stack *stack) {
    for (inb_list list = INB_ACTIVE; list <= INB_ADDING; list++) {
        INB_EACH_LAYER (slot, world, stack, list) {
            /* A layer that is paused can still move the value by its weight. */
            if (inb_record_ticks(&world->slots.records[slot]) ||
                !inb_motion_is_opaque(world, inb_layer_at(world, slot)->first))
                return true;
        }
    }
    return false;
}

/* The speed up to the next tick is the driver's value half way there, found along its tangent. */
static void sample(inb_world *world, const inb_stack *stack, uint32_t first) {
    uint32_t ticks = 0;
    const double ahead = (double)(inb_grid_next(world, 0, &ticks) - world->time.now) / 2e9;
    const float speed = (float)inb_clamp(inb_stack_value(world, stack, ahead).vector.v[0],
                                         -INB_MAX_SPEED, INB_MAX_SPEED);
    /* The host holds the driver's value as a float, which is no reason to change the speed. */
    if (speed == (float)inb_own_speed(world, first)) return;
    inb_run_catch_up(world, first);
    inb_motion_change_speed(world, first, speed);
}

/*
 * One speed can depend on another, so the order of sampling must not depend on when a host linked
 * each driver. The list is nearly always in order already.
 */
static void sort_by_command(inb_world *world) {
    inb_speed_driver *items = world->drivers.items;
    for (uint32_t i = 1; i < world->drivers.count; i++) {
        const inb_speed_driver driver = items[i];
        const uint64_t order = inb_clock_at(world, driver.motion.index)->order;
        uint32_t place = i;
        for (; place && inb_clock_at(world, items[place - 1].motion.index)->order > order;
             place--) {
            items[place] = items[place - 1];
        }
        items[place] = driver;
    }
}

int64_t inb_drivers_update(inb_world *world) {
    inb_driver_table *drivers = &world->drivers;
    const bool at_tick = world->time.now == drivers->next_tick;
    bool any_moving = false;
    world->targets.speeds_stale = false;
    sort_by_command(world);
    for (uint32_t i = drivers->count; i-- > 0;) {
        const inb_speed_driver driver = drivers->items[i];
        inb_stack *stack = inb_stack_of(world, driver.target);
        const uint32_t first = driver.motion.index;
        if (!stack || !inb_record_of(world, driver.motion) ||
            inb_parent_of(world, first) != INB_NONE) {
            drivers->items[i] = drivers->items[--drivers->count];
            continue;
        }
        const bool moving = inb_stack_is_moving(world, stack);
        if (stack->speed_stale || (moving && at_tick)) sample(world, stack, first);
        /* A timeline may drive its own speed, and setting that speed touches the driver again. */
        stack->speed_stale = false;
        any_moving |= moving;
    }
    if (!any_moving) {
        drivers->next_tick = INB_NEVER;
    } else if (at_tick || drivers->next_tick == INB_NEVER) {
        drivers->next_tick = inb_grid_next(world, 0, &drivers->ticks_in_step);
    }
    return drivers->next_tick;
}
