/* A step: from one moment to the next, and then the lanes. */
#include "play/play.h"

static void advance(inb_world *world, int64_t until) {
    int64_t earliest = world->previous = world->now;
    world->until = until;
    world->event_count = 0;
    int64_t observed = inb_observers_show(world, INB_SIGHT_START, until);
    world->stepping = true;
    for (;;) {
        const bool stops = world->agenda_count > 0 && world->agenda[0].clock <= until;
        const int64_t calm = stops ? world->agenda[0].clock - 1 : until;
        if (observed <= calm) observed = inb_observers_show(world, INB_SIGHT_DUE, calm);
        if (!stops) break;
        uint32_t slot = world->agenda[0].slot;
        world->now = world->agenda[0].clock;
        if (world->now < earliest) earliest = world->now;
        inb_agenda_set(world, slot, INB_NEVER, 0);
        inb_moment_reached(world, slot);
    }
    world->stepping = false;
    world->now = until;
    inb_lanes_run(world, ((until ^ earliest) & ~(INB_EPOCH - 1)) != 0);
    inb_observers_show(world, INB_SIGHT_END, until);
    world->published = 0;
    world->mixes_unseen = true;
#ifdef INB_VALIDATE
    if (inb_world_validate(world)) __builtin_trap();
#endif
}

/* What a time has beyond `clock`, in nanoseconds. */
static double remainder_of(double time, int64_t clock) {
    int64_t whole = (int64_t)time;
    return (double)(whole * 1000000 - clock) + (time - (double)whole) * 1e6;
}

inb_status inb_world_advance(inb_world *world, double time) {
    if (!world) return INB_ERROR_ARGUMENT;
    /* A clock that was summed in steps, or read back as a double, may be a rounding error ahead. */
    if (!inb_within(time, INB_MAX_TIME) ||
        time < inb_milliseconds(world->now) - 1e-6 - 2 * DBL_EPSILON * inb_abs(time)) {
        return INB_ERROR_TIME;
    }
    int64_t now = inb_nanoseconds(time);
    if (now < world->now) now = world->now;
    world->carry = remainder_of(time, now);
    advance(world, now);
    return INB_OK;
}

inb_status inb_world_step(inb_world *world, double delta) {
    if (!world) return INB_ERROR_ARGUMENT;
    if (!(delta >= 0 && delta <= INB_MAX_TIME)) return INB_ERROR_TIME;
    int64_t milliseconds = (int64_t)delta;
    double rest = (delta - (double)milliseconds) * 1e6 + world->carry;
    int64_t whole = rest > 0 ? (int64_t)(rest + 0.5) : 0;
    int64_t now = world->now + milliseconds * 1000000 + whole;
    if (now > INB_MAX_NS) return INB_ERROR_TIME;
    world->carry = rest - (double)whole;
    advance(world, now);
    return INB_OK;
}

/* Adds the targets whose starts are to be read by `until`, from one branch of the agenda. */
static uint32_t list_starts(inb_world *world, uint32_t place, int64_t until, uint32_t count) {
    if (place >= world->agenda_count || world->agenda[place].clock > until) return count;
    INB_EACH_AIMED (slot, world, world->agenda[place].slot) {
        inb_stack *stack = inb_stack_under(world, slot);
        if (!world->layers[slot].reads || stack->busy || stack->source ||
            stack->watch_at != INB_NONE) {
            continue;
        }
        stack->busy = true;
        world->targets.watches[count++] = (inb_watch){world->layers[slot].target, INB_NO_SLOT};
    }
    return list_starts(world, 2 * place + 2, until,
                       list_starts(world, 2 * place + 1, until, count));
}

const inb_watch *inb_world_watches(inb_world *world, double time, uint32_t *count) {
    if (count) *count = 0;
    if (!world || !count || !inb_within(time, INB_MAX_TIME)) return NULL;
    inb_target_table *table = &world->targets;
    for (uint32_t i = 0; i < table->pending_count; i++) {
        if (table->stacks[table->pending[i]].stale) inb_stack_route(world, table->pending[i]);
    }
    *count = list_starts(world, 0, inb_nanoseconds(time) + 1, table->watch_count);
    for (uint32_t i = table->watch_count; i < *count; i++) {
        table->stacks[table->watches[i].target].busy = false;
    }
    return table->watches;
}
