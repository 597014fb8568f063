/* A step: from one moment to the next, and then the lanes. */
#include "motion/motion.h"

/* Goes through the moments up to the end of the step. Returns the earliest time that it visited. */
static int64_t run_moments(inb_world *world, int64_t until) {
    int64_t earliest = world->time.now;
    inb_observers_settle(world);
    inb_observers_show(world, INB_SIGHT_START, until);
    world->time.stepping = true;
    for (;;) {
        const inb_agenda *agenda = &world->agenda;
        const int64_t moment = agenda->count ? agenda->moments[0].when : INB_NEVER;
        /* Speeds are sampled once all else that happens at an instant has happened. */
        if (world->targets.speeds_stale && moment > world->time.now) {
            inb_drivers_update(world);
            continue;
        }
        if (world->observers.changed && moment != world->time.now) {
            inb_observers_settle(world);
            continue;
        }
        const int64_t tick = world->drivers.next_tick;
        const int64_t next = tick < moment ? tick : moment;
        const int64_t quiet_until = next <= until ? next - 1 : until;
        if (world->observers.soonest_due <= quiet_until)
            inb_observers_show(world, INB_SIGHT_DUE, quiet_until);
        if (next > until) break;

        world->time.now = next;
        if (next < earliest) earliest = next;
        if (tick < moment) {
            inb_drivers_update(world);
        } else {
            const inb_moment reached = agenda->moments[0];
            inb_agenda_set(world, reached.first, INB_NEVER, 0);
            inb_moment_reach(world, reached);
        }
    }
    world->time.stepping = false;
    return earliest;
}

static inb_status advance(inb_world *world, int64_t until, double carry) {
    const inb_timeline_hooks *timelines = world->timelines.hooks;
    const inb_status status = timelines ? timelines->begin_step(world, until) : INB_OK;
    if (status) return status;
    world->time.previous = world->time.now;
    world->time.until = until;
    world->time.carry = carry;
    world->events.count = 0;
    world->drivers.ticks_in_step = 0;

    const int64_t earliest = run_moments(world, until);
    world->time.now = until;
    inb_lanes_run(world, ((until ^ earliest) & ~(INB_EPOCH - 1)) != 0);
    inb_observers_settle(world);
    inb_observers_show(world, INB_SIGHT_END, until);
    if (timelines) timelines->end_step(world);
    world->targets.published = 0;
    world->targets.listed = world->values.change_count;
    world->targets.version++;
    world->targets.mixes_unseen = world->targets.locations_unseen = true;
#ifdef INB_VALIDATE
    const uint64_t visits = world->visits;
    if (inb_world_validate(world)) __builtin_trap();
    world->visits = visits;
#endif
    return INB_OK;
}

inb_status inb_world_advance(inb_world *world, double time) {
    if (!world) return INB_ERROR_ARGUMENT;
    /* A time that was summed in steps, or read back as a double, may be a rounding error behind. */
    if (!inb_within(time, INB_MAX_TIME) ||
        time < inb_world_time(world) - 1e-6 - 2 * DBL_EPSILON * inb_abs(time)) {
        return INB_ERROR_TIME;
    }
    int64_t until = inb_nanoseconds(time);
    if (until < world->time.now) until = world->time.now;
    const int64_t milliseconds = (int64_t)time;
    const double carry =
        (double)(milliseconds * 1000000 - until) + (time - (double)milliseconds) * 1e6;
    return advance(world, until, carry);
}

inb_status inb_world_step(inb_world *world, double delta) {
    if (!world) return INB_ERROR_ARGUMENT;
    if (!(delta >= 0 && delta <= INB_MAX_TIME)) return INB_ERROR_TIME;
    const int64_t milliseconds = (int64_t)delta;
    const double rest = (delta - (double)milliseconds) * 1e6 + world->time.carry;
    const int64_t whole = rest > 0 ? (int64_t)(rest + 0.5) : 0;
    const int64_t until = world->time.now + milliseconds * 1000000 + whole;
    return until > INB_MAX_NS ? INB_ERROR_TIME : advance(world, until, rest - (double)whole);
}

bool inb_world_is_active(const inb_world *world) {
    if (!world) return false;
    for (uint32_t i = 0; i < world->values.pool_count; i++) {
        if (world->values.pools[i].count) return true;
    }
    return world->agenda.count || world->clocks.ticking_count || world->values.any_dirty;
}

/* Lists the targets whose start values will be read by `until`, from one branch of the agenda. */
static uint32_t list_starts(inb_world *world, uint32_t place, int64_t until, uint32_t count) {
    if (place >= world->agenda.count || world->agenda.moments[place].when > until) return count;
    INB_EACH_LAYER_OF (slot, world, world->agenda.moments[place].first) {
        const inb_layer *layer = inb_layer_at(world, slot);
        inb_stack *stack = inb_stack_under(world, slot);
        if (!layer->needs_start || stack->busy || stack->in_place || stack->watch_at != INB_NONE)
            continue;
        stack->busy = true;
        world->targets.watches[count++] = (inb_watch){layer->target, INB_NO_SLOT};
    }
    count = list_starts(world, 2 * place + 1, until, count);
    return list_starts(world, 2 * place + 2, until, count);
}

const inb_watch *inb_world_watches(inb_world *world, double time, uint32_t *count) {
    if (count) *count = 0;
    if (!world || !count || !inb_within(time, INB_MAX_TIME)) return NULL;
    inb_target_table *table = &world->targets;
    for (uint32_t i = 0; i < table->pending_count; i++) {
        if (table->stacks[table->pending[i]].stale) inb_outputs_assign(world, table->pending[i]);
    }
    *count = list_starts(world, 0, inb_nanoseconds(time) + 1, table->watch_count);
    for (uint32_t i = table->watch_count; i < *count; i++) {
        table->stacks[table->watches[i].target].busy = false;
    }
    return table->watches;
}
