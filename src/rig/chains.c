/*
 * Chains. A clip hands over to its next clip one fade before the end of its run. Each change to its
 * clock sets an alarm for that time, so the step stops there, however long the step is.
 */
#include "rig/rig.h"

/* Whether its run has begun, and nothing has stopped it or followed it. */
static bool is_in_force(const inb_clip_instance *instance) {
    const inb_record *record = inb_record_of(instance->rig->world, instance->motion);
    return record && record->state != INB_STATE_IDLE && !instance->handed_over &&
           !inb_clock_at(instance->rig->world, instance->motion.index)->stopping;
}

static bool plays(const inb_clip_instance *instance) {
    if (!is_in_force(instance)) return false;
    const inb_world *world = instance->rig->world;
    return !instance->leaving || !inb_clock_at(world, instance->motion.index)->started;
}

inb_clip_instance *inb_chain_next(const inb_clip_instance *instance) {
    return instance->then.generation ? inb_instance_find(instance->rig, instance->then) : NULL;
}

/* Walks each chain that is under way, as far as a clip that another walk has reached. */
static void find_awaited(inb_rig *rig) {
    for (inb_clip_instance *each = rig->first; each; each = each->next) each->is_awaited = false;
    for (inb_clip_instance *head = rig->first; head; head = head->next) {
        head->leads = head->then.generation && plays(head);
        inb_clip_instance *link = head->leads ? inb_chain_next(head) : NULL;
        for (; link && !link->is_awaited; link = inb_chain_next(link)) link->is_awaited = true;
    }
    rig->knows_awaited = true;
}

bool inb_chain_awaits(const inb_clip_instance *instance) {
    if (!instance->rig->knows_awaited) find_awaited(instance->rig);
    return instance->is_awaited;
}

inb_clip_instance *inb_chain_orphan(inb_rig *rig, inb_motion motion) {
    inb_clip_instance *instance = motion.generation ? inb_instance_find(rig, motion) : NULL;
    const bool is_unused = instance && instance->owns_motion && !instance->def.stays_attached &&
                           !instance->shown && !plays(instance);
    return is_unused && !inb_chain_awaits(instance) ? instance : NULL;
}

void inb_chain_give_way(inb_clip_instance *instance, int64_t length) {
    inb_world *world = instance->rig->world;
    inb_fade_start(world, instance->motion.index, true, length);
    inb_schedule(world, instance->motion.index);
    instance->ran_out = true;
}

/* The world time at which the fade to `next` must begin; or INB_NEVER. */
static int64_t when_hands_over(const inb_clip_instance *instance, const inb_clip_instance *next) {
    const inb_world *world = instance->rig->world;
    const uint32_t first = instance->motion.index;
    const inb_record *record = &world->slots.records[first];
    int64_t when = world->time.now;
    if (record->state == INB_STATE_RUNNING) {
        when = inb_record_ticks(record) ? inb_when_run_ends(world, first) : INB_NEVER;
        if (when == INB_NEVER) return when;
        const inb_timing timing = inb_timing_of(world, first);
        const double run = (double)(inb_timing_end(&timing) - timing.delay) /
                           inb_abs(inb_slot_speed(world, first));
        const double fade =
            (double)world->clocks.fades[next->motion.index].fade_in / instance->rig->speed;
        /* A clip that the fade would hide from its start plays to its end. */
        if (fade + INB_SHORTEST_RUN <= run && fade < (double)INB_MAX_NS)
            when -= (int64_t)(fade + 0.5);
    }
    const int64_t soonest = next->followed_when + INB_SHORTEST_RUN;
    if (!next->has_followed || (when > soonest || world->time.now >= soonest)) return when;
    /* With reduced motion each clip ends at once, so a cycle goes round one time. */
    return world->time.reduced ? INB_NEVER : soonest;
}

static void hand_over(inb_clip_instance *instance, inb_clip_instance *next) {
    inb_world *world = instance->rig->world;
    const uint32_t first = next->motion.index;
    instance->handed_over = true;
    instance->handed_order = inb_clock_at(world, instance->motion.index)->order;
    instance->rig->knows_awaited = false;
    const int64_t last_begun = next->has_followed ? next->followed_when : -INB_MAX_NS;
    next->has_followed = instance->rig->has_follows = true;
    next->followed_when = world->time.now;
    next->follow_count++;
    if (next->shown && plays(next) && world->slots.records[first].state == INB_STATE_RUNNING) {
        inb_chain_give_way(instance, world->clocks.fades[first].fade_in);
        return;
    }
    inb_run_catch_up(world, first);
    inb_laps_count(next, last_begun);
    inb_start_prepare(world, first, NULL, true);
    inb_start_run(world, first, inb_nanoseconds(next->def.time));
    /* It comes in afresh, even if it was showing at its last settling. */
    next->leaving = true;
}

void inb_chain_settle(inb_clip_instance *instance) {
    inb_world *world = instance->rig->world;
    const uint32_t first = instance->motion.index;
    if (instance->leads != plays(instance)) instance->rig->knows_awaited = false;
    if (!inb_record_of(world, instance->motion)) return;
    inb_clip_instance *next = inb_chain_next(instance);
    const bool goes_on = next && inb_record_of(world, next->motion) &&
                         inb_parent_of(world, next->motion.index) == INB_NONE &&
                         !inb_is_on_timeline(world, first) && is_in_force(instance) &&
                         inb_clock_at(world, first)->started &&
                         (!instance->leaving || instance->ran_out);
    int64_t when = goes_on ? when_hands_over(instance, next) : INB_NEVER;
    if (goes_on && when <= world->time.now) {
        hand_over(instance, next);
        when = INB_NEVER;
    }
    if (when == world->clocks.steerings[first].alarm) return;
    world->clocks.steerings[first].alarm = when;
    inb_schedule(world, first);
}

bool inb_chain_next_event(inb_rig *rig, inb_rig_event *event) {
    for (inb_clip_instance *each = rig->has_follows ? rig->first : NULL; each; each = each->next) {
        if (!each->follow_count) continue;
        *event = (inb_rig_event){each->motion, INB_RIG_EVENT_FOLLOWED, 0};
        rig->event_count = each->follow_count;
        rig->event_when = each->followed_when;
        each->follow_count = 0;
        return true;
    }
    rig->has_follows = false;
    return false;
}

inb_status inb_rig_chain(inb_rig *rig, inb_motion motion, inb_motion next) {
    if (!rig) return INB_ERROR_ARGUMENT;
    inb_observers_settle(rig->world);
    inb_clip_instance *instance = inb_instance_find(rig, motion);
    if (!instance || !inb_record_of(rig->world, motion)) return INB_ERROR_HANDLE;
    if (next.generation) {
        if (!inb_instance_find(rig, next) || !inb_record_of(rig->world, next))
            return INB_ERROR_HANDLE;
        if (next.index == motion.index || instance->timing.repeat == INB_FOREVER ||
            instance->def.cue != INB_AUTO || inb_parent_of(rig->world, next.index) != INB_NONE) {
            return INB_ERROR_VALUE;
        }
    }
    instance->then = next;
    rig->knows_awaited = false;
    inb_chain_settle(instance);
    inb_observers_settle(rig->world);
    return INB_OK;
}

inb_rig_role inb_rig_role_of(inb_rig *rig, inb_motion motion) {
    if (!rig) return INB_RIG_ROLE_NONE;
    inb_observers_settle(rig->world);
    const inb_clip_instance *instance = inb_instance_find(rig, motion);
    if (!instance) return INB_RIG_ROLE_NONE;
    if (plays(instance)) return INB_RIG_ROLE_PLAYS;
    return inb_chain_awaits(instance) ? INB_RIG_ROLE_WAITS : INB_RIG_ROLE_NONE;
}
