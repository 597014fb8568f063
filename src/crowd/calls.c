/* A call is one inb_crowd_play. This follows the calls' clocks, and frees spent calls. */
#include "crowd/crowd.h"

#define EACH_PLAYING(call)                                                                         \
    for (inb_playing *playing = (call)->playings; playing < (call)->playings + (call)->count;      \
         playing++)

void inb_call_will_change(inb_clock_watch *watch) {
    inb_call *call = (inb_call *)watch;
    inb_crowd *crowd = call->crowd;
    if (call->changed || !inb_record_of(crowd->world, call->motion)) return;
    call->changed = true;
    call->next_changed = NULL;
    *(crowd->changed ? &crowd->last_changed->next_changed : &crowd->changed) = call;
    crowd->last_changed = call;
    inb_observer_note_change(crowd->world, &crowd->observer);
}

double inb_call_weight(const inb_call *call) {
    const inb_world *world = call->crowd->world;
    const inb_clock *clock = inb_clock_at(world, call->motion.index);
    const inb_stack *driver = inb_stack_of(world, clock->weight_driver);
    const double own = driver ? inb_stack_value(world, driver, 0).vector.v[0] : clock->weight;
    return inb_clamp(own * inb_effective_weight(world, clock->parent, 0), 0, INB_MAX_BLEND_WEIGHT);
}

static bool has_steady_weight(const inb_call *call) {
    const inb_world *world = call->crowd->world;
    const inb_clock *clock = inb_clock_at(world, call->motion.index);
    return clock->weight == 1 && !inb_stack_of(world, clock->weight_driver) &&
           inb_motion_is_opaque(world, clock->parent);
}

/* The clock's fade only marks the time for which the members fade, so its level plays no part. */
static int64_t prepare_fade_out(inb_call *call) {
    const inb_world *world = call->crowd->world;
    inb_fade *fade = &world->clocks.fades[call->motion.index];
    fade->start = INB_NEVER;
    fade->from = 1;
    call->leaving = true;
    return call->fading_until > world->time.now ? call->fading_until - world->time.now : 0;
}

void inb_call_leave(inb_call *call) {
    inb_world *world = call->crowd->world;
    if (inb_record_of(world, call->motion))
        inb_fade_out_and_stop(world, call->motion.index, prepare_fade_out(call));
}

void inb_call_wake(inb_call *call) {
    inb_world *world = call->crowd->world;
    const uint32_t slot = call->motion.index;
    if (call->living) return;
    call->leaving = call->gone = inb_clock_at(world, slot)->stopping = false;
    inb_fade_cancel(world, slot);
    inb_run_from(world, slot, inb_run_time(world, slot));
}

/* Has the call looked at when the host next plays a clip or takes an event. */
static void note_spent(inb_call *call) {
    if (call->spent) return;
    call->spent = true;
    call->next_spent = call->crowd->spent;
    call->crowd->spent = call;
}

static void take_off(inb_call *call) {
    EACH_PLAYING(call) inb_playing_stop(playing, 0);
    if (!call->gone && inb_record_of(call->crowd->world, call->motion))
        inb_report_replaced(call->crowd->world, call->motion.index);
    call->gone = call->leaving = true;
    note_spent(call);
}

/* Whether a new run has begun. A seek of a finished run is none, unless it is to the start. */
static bool has_new_run(inb_call *call) {
    const inb_world *world = call->crowd->world;
    const uint32_t slot = call->motion.index;
    const uint32_t root = inb_root_of(world, slot);
    const inb_state state = world->slots.records[root].state;
    const int64_t origin = inb_run_origin(world, root, inb_slot_speed(world, root));
    const bool was_sought = call->had_finished && !call->leaving && state == INB_STATE_RUNNING &&
                            inb_run_time(world, root) != origin;
    const bool is_new = call->run != inb_clock_at(world, root)->order && !was_sought;
    const bool is_spent = state != INB_STATE_RUNNING && world->clocks.fades[slot].out;
    call->run = inb_clock_at(world, root)->order;
    call->had_finished = state == INB_STATE_FINISHED;
    return is_new && !call->is_follower && !is_spent && !inb_clock_at(world, slot)->stopping &&
           (state >= INB_STATE_RUNNING || root != slot);
}

/* A call whose clips have all left by themselves fades its clock out, but does not stop it. */
static void leave_if_yielded(inb_call *call) {
    inb_world *world = call->crowd->world;
    const uint32_t slot = call->motion.index;
    const inb_record *record = &world->slots.records[slot];
    if (call->leaving || !record->begun || record->state == INB_STATE_RUNNING ||
        call->is_on_timeline) {
        return;
    }
    EACH_PLAYING(call) {
        if (playing->is_listed && !playing->fades_out) return;
    }
    inb_fade_start(world, slot, true, prepare_fade_out(call));
    inb_schedule(world, slot);
}

static void settle_call(inb_call *call) {
    inb_crowd *crowd = call->crowd;
    inb_world *world = crowd->world;
    const uint32_t slot = call->motion.index;
    if (!inb_record_of(world, call->motion)) {
        take_off(call);
        return;
    }
    const inb_fade *fade = &world->clocks.fades[slot];
    call->is_on_timeline = inb_is_on_timeline(world, slot);
    if (has_new_run(call)) {
        if (fade->out) inb_fade_cancel(world, slot);
        inb_schedule(world, slot);
        call->leaving = call->gone = false;
        EACH_PLAYING(call) inb_playing_arm(playing);
        if (!call->count) inb_call_leave(call);
    }
    if (fade->out && !call->leaving) {
        call->leaving = true;
        EACH_PLAYING(call) inb_playing_stop(playing, fade->length);
    }
    call->anchor = world->time.now;
    call->has_steady_weight = has_steady_weight(call);
    EACH_PLAYING(call) {
        if (playing->is_listed) inb_members_outdate(crowd, inb_member_of(playing), 1);
        inb_playing_settle(playing);
    }
    leave_if_yielded(call);
    if (fade->out && !fade->ramping) take_off(call);
}

/* No watch hears of a new weight, so after any such command each call is looked at. */
static void read_weights(inb_crowd *crowd) {
    const inb_world *world = crowd->world;
    if (crowd->weight_changes == world->clocks.weight_changes) return;
    crowd->weight_changes = world->clocks.weight_changes;
    for (inb_call *call = crowd->calls; call; call = call->next) {
        if (call->gone || !inb_record_of(world, call->motion) ||
            call->has_steady_weight == has_steady_weight(call))
            continue;
        call->has_steady_weight = !call->has_steady_weight;
        inb_members_outdate(crowd, call->first, call->count);
    }
}

void inb_crowd_see(inb_observer *observer, inb_sight sight, int64_t until) {
    inb_crowd *crowd = (inb_crowd *)observer;
    if (sight != INB_SIGHT_CHANGED) return;
    /* A removed clock's slot may be in use again, so its clips go before any other is looked at. */
    for (inb_call *call = crowd->changed; call; call = call->next_changed) {
        if (!inb_record_of(crowd->world, call->motion)) take_off(call);
    }
    read_weights(crowd);
    /* Settling one call or playing may change the clocks of others, which then join the list. */
    for (;;) {
        inb_call *call = crowd->changed;
        if (call) {
            settle_call(call);
            crowd->changed = call->next_changed;
            call->changed = false;
        } else if (crowd->moment_count && crowd->moments[0].when <= until) {
            inb_playing_settle(crowd->moments[0].playing);
        } else {
            break;
        }
    }
    inb_alarm_set(crowd);
}

void inb_crowd_settle(inb_crowd *crowd) {
    inb_world *world = crowd->world;
    /* A call that was begun in the past has moments that the next step has yet to reach. */
    if (crowd->moment_count && crowd->moments[0].when <= world->time.now)
        inb_observer_note_change(world, &crowd->observer);
    inb_observers_settle(world);
    read_weights(crowd);
}

void inb_call_free(inb_call *call) {
    inb_crowd *crowd = call->crowd;
    *(call->previous ? &call->previous->next : &crowd->calls) = call->next;
    if (call->next) call->next->previous = call->previous;
    if (call->follower) call->follower->leader = NULL;
    if (call->leader) call->leader->follower = NULL;
    crowd->moments_reserved -= inb_call_most_moments(call);
    inb_clock_watch_remove(crowd->world, call->motion.index, &call->watch);
    if (!call->keeps_clock) inb_motion_remove(crowd->world, call->motion);
    inb_free(inb_crowd_allocator(crowd), call);
}

void inb_calls_free_spent(inb_crowd *crowd) {
    inb_observers_settle(crowd->world);
    for (inb_call *call; (call = crowd->spent);) {
        crowd->spent = call->next_spent;
        call->spent = false;
        const bool is_kept = inb_record_of(crowd->world, call->motion) &&
                             (call->keeps_clock || call->leader || call->is_on_timeline);
        if (!call->gone || is_kept || call->queued_ends) continue;
        if (call->follower) note_spent(call->follower);
        inb_call_free(call);
    }
}

void inb_calls_destroy(inb_crowd *crowd) {
    /* Removing one clock can change another, which the crowd must no longer act on. */
    for (inb_call *call = crowd->calls; call; call = call->next) call->changed = true;
    while (crowd->calls) inb_call_free(crowd->calls);
}

bool inb_crowd_next_end(inb_crowd *crowd, inb_crowd_end *end) {
    if (!crowd || !end) return false;
    inb_calls_free_spent(crowd);
    inb_playing *playing = crowd->ended;
    if (!playing) return false;
    inb_call *call = playing->call;
    *end = (inb_crowd_end){call->motion, inb_member_of(playing), playing->end_count,
                           inb_milliseconds(playing->ended_when)};
    crowd->ended = playing->next_ended;
    playing->end_count = 0;
    if (!--call->queued_ends && call->gone) note_spent(call);
    return true;
}
