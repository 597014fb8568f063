#include "sharing/replay.h"

#include "rig/rig.h"
#include "timeline/timeline.h"

/* A replay goes through this many moments before it skips the laps of a cycle of clips. */
#define MOMENTS_BEFORE_SKIP 20000

static int64_t when_it_was(const inb_replay *replay, double ago) {
    const int64_t when = replay->present - inb_nanoseconds(inb_clamp(ago, 0, INB_MAX_TIME));
    return when < -INB_MAX_NS ? -INB_MAX_NS : when;
}

void inb_replay_begin(inb_replay *replay, inb_world *world, double ago) {
    inb_observers_settle(world);
    *replay = (inb_replay){world, world->time.now, world->time.previous, world->time.until,
                           world->clocks.command_count};
    world->time.now = world->time.previous = world->time.until = when_it_was(replay, ago);
    world->time.stepping = true;
}

void inb_replay_add(const inb_replay *replay, uint32_t root) {
    inb_order_root(replay->world, root);
}

void inb_replay_start(const inb_replay *replay, uint32_t root, bool runs) {
    inb_world *world = replay->world;
    if (runs) {
        const int64_t time = inb_run_time(world, root);
        if (inb_kind_of(world, root) == INB_CLOCK_TIMELINE)
            inb_timeline_at(world, root)->keeps_resting = inb_timeline_at(world, root)->has_resting;
        inb_layers_read_starts(world, root, time);
        inb_run_jump(world, root, time);
        inb_apply_reduced_motion(world, root);
    }
    inb_observers_settle(world);
    world->events.count = 0;
}

/* Another motion may have a moment that is already due, which has to wait for the next step. */
typedef struct postponed {
    inb_moment *moments;
    uint32_t count;
} postponed;

static void postpone(const inb_replay *replay, postponed *list, inb_moment moment) {
    inb_agenda_set(replay->world, moment.first, replay->present + 1, moment.rank);
    if (inb_resize(replay->world, &list->moments, list->count + 1, sizeof moment))
        list->moments[list->count++] = moment;
}

static void put_back(const inb_replay *replay, const postponed *list) {
    inb_world *world = replay->world;
    for (uint32_t i = 0; i < list->count; i++) {
        const inb_moment moment = list->moments[i];
        const uint32_t place = inb_clock_at(world, moment.first)->agenda_place;
        if (place && world->agenda.moments[place - 1].when == replay->present + 1)
            inb_agenda_set(world, moment.first, moment.when, moment.rank);
    }
    inb_free(world->allocator, list->moments);
}

/* Measures a lap of a cycle of clips, as the time between two begins of one clip. */
typedef struct lap_timer {
    uint32_t moments;
    uint32_t first; /* of the clip, or INB_NONE */
    int64_t begun;
} lap_timer;

static void skip_laps(inb_world *world, lap_timer *timer, uint32_t first) {
    timer->moments++;
    if (!inb_clock_at(world, first)->has_fade) return;
    inb_clip_instance *instance = (inb_clip_instance *)inb_clock_first_watch(world, first);
    if (!instance || !instance->has_followed || instance->followed_when == -INB_MAX_NS) return;
    if (timer->moments >= MOMENTS_BEFORE_SKIP) {
        *timer = (lap_timer){0, first, instance->followed_when};
    } else if (timer->first == first && instance->followed_when > timer->begun) {
        inb_chain_skip_laps(instance, instance->followed_when - timer->begun, world->time.until);
        timer->first = INB_NONE;
    }
}

void inb_replay_advance(const inb_replay *replay, double ago) {
    inb_world *world = replay->world;
    const int64_t until = when_it_was(replay, ago);
    if (until <= world->time.now) return;
    world->time.previous = world->time.now;
    world->time.until = until;
    world->timelines.single_cycle_events = 0;
    postponed others = {0};
    lap_timer timer = {.first = INB_NONE};
    for (;;) {
        inb_observers_settle(world);
        if (!world->agenda.count || world->agenda.moments[0].when > until) break;
        const inb_moment moment = world->agenda.moments[0];
        if (inb_clock_at(world, inb_root_of(world, moment.first))->order <= replay->last_order) {
            postpone(replay, &others, moment);
            continue;
        }
        world->time.now = moment.when;
        inb_agenda_set(world, moment.first, INB_NEVER, 0);
        skip_laps(world, &timer, moment.first);
        inb_moment_reach(world, moment);
        world->events.count = 0;
    }
    put_back(replay, &others);
    world->time.now = until;
}

void inb_replay_catch_up(const inb_replay *replay, uint32_t root) {
    inb_world *world = replay->world;
    inb_run_catch_up(world, root);
    /* A rig then passes the markers up to now, so that its host can discard them. */
    inb_clock_will_change(world, root);
    world->events.count = 0;
    if (!inb_holds_children(world, root)) return;
    INB_EACH_CHILD (child, world, root) inb_replay_catch_up(replay, child);
}

void inb_replay_end(const inb_replay *replay) {
    inb_world *world = replay->world;
    world->time.now = replay->present;
    inb_observers_settle(world);
    world->time.previous = replay->previous;
    world->time.until = replay->until;
    world->time.stepping = false;
    world->targets.version++;
    world->targets.mixes_unseen = world->targets.locations_unseen = true;
}

static bool layer_contends(inb_world *world, uint32_t slot, uint32_t other, bool withdraws) {
    const uint32_t components = inb_layer_at(world, slot)->components;
    const inb_stack *stack = inb_stack_under(world, slot);
    for (inb_list list = INB_WAITING; list < INB_LISTS; list++) {
        INB_EACH_LAYER (rival, world, stack, list) {
            const inb_layer *layer = inb_layer_at(world, rival);
            if (!(layer->driven & components) || inb_root_of(world, layer->first) != other)
                continue;
            if (withdraws) inb_layer_yield(world, rival, components);
            return true;
        }
    }
    return false;
}

bool inb_motion_contends(inb_world *world, uint32_t first, uint32_t other, bool withdraws) {
    bool found = false;
    if (inb_holds_children(world, first)) {
        INB_EACH_CHILD (child, world, first) {
            found |= inb_motion_contends(world, child, other, withdraws);
            if (found && !withdraws) return true;
        }
    }
    INB_EACH_LAYER_OF (slot, world, first) {
        /* Taking one layer out can take out others, so the search starts again each time. */
        while (layer_contends(world, slot, other, withdraws)) {
            if (!withdraws) return true;
            found = true;
        }
    }
    return found;
}

static uint64_t lower_order(uint64_t a, uint64_t b) { return a == 0 || (b != 0 && b < a) ? b : a; }

static uint64_t next_order_on_layer(const inb_world *world, uint32_t slot, uint64_t after) {
    const uint32_t components = inb_layer_at(world, slot)->components;
    const inb_stack *stack = inb_stack_under(world, slot);
    uint64_t next = 0;
    for (inb_list list = INB_WAITING; list < INB_LISTS; list++) {
        INB_EACH_LAYER (rival, world, stack, list) {
            const inb_layer *layer = inb_layer_at(world, rival);
            const uint64_t order = inb_clock_at(world, inb_root_of(world, layer->first))->order;
            if ((layer->driven & components) && order > after) next = lower_order(next, order);
        }
    }
    return next;
}

uint64_t inb_motion_next_contender(const inb_world *world, uint32_t first, uint64_t after) {
    uint64_t next = 0;
    if (inb_holds_children(world, first)) {
        INB_EACH_CHILD (child, world, first)
            next = lower_order(next, inb_motion_next_contender(world, child, after));
    }
    INB_EACH_LAYER_OF (slot, world, first)
        next = lower_order(next, next_order_on_layer(world, slot, after));
    return next;
}
