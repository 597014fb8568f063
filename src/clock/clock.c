/* The column of clocks, the order of commands, and the list of motions that were replaced. */
#include "clock/clock.h"

void inb_clock_clear(inb_world *world, uint32_t slot) {
    inb_clock *clock = inb_clock_at(world, slot);
    *clock = (inb_clock){.parent = INB_NONE, .next_replaced = clock->next_replaced, .weight = 1};
}

bool inb_clocks_open(inb_world *world) {
    if (world->clocks.details) return true;
    if (!INB_OPEN_COLUMN(world, agenda.moments) || !INB_OPEN_COLUMN(world, clocks.details))
        return false;
    for (uint32_t slot = 0; slot < world->slots.count; slot++) inb_clock_clear(world, slot);
    return true;
}

void inb_order_next(inb_world *world, uint32_t first) {
    const uint64_t order = ++world->clocks.command_count;
    INB_EACH_SLOT (slot, world, first) inb_clock_at(world, slot)->order = order;
}

void inb_report_replaced(inb_world *world, uint32_t first) {
    inb_clock *clock = inb_clock_at(world, first);
    clock->unreported = true;
    if (clock->next_replaced) return;
    clock->next_replaced = world->clocks.last_replaced ? world->clocks.last_replaced : 1;
    world->clocks.last_replaced = first + 2;
}

bool inb_world_next_replaced(inb_world *world, inb_motion *motion) {
    if (world) inb_observers_settle(world);
    while (world && motion && world->clocks.last_replaced > 1) {
        const uint32_t first = world->clocks.last_replaced - 2;
        inb_clock *clock = inb_clock_at(world, first);
        world->clocks.last_replaced = clock->next_replaced;
        clock->next_replaced = 0;
        if (!world->slots.records[first].first || !clock->unreported) continue;
        clock->unreported = false;
        *motion = inb_handle_of(world, first);
        return true;
    }
    return false;
}

double inb_world_time(const inb_world *world) {
    return world ? inb_milliseconds(world->time.now) : 0;
}
