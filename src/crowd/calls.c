/* A call is one inb_crowd_play. This makes calls, follows their clocks, and frees them. */
#include "crowd/crowd.h"

#include "clip/check.h"

#define EACH_PLAYING(call)                                                                         \
    for (inb_playing *playing = (call)->playings; playing < (call)->playings + (call)->count;      \
         playing++)

static void will_change(inb_clock_watch *watch) {
    inb_call *call = (inb_call *)watch;
    inb_crowd *crowd = call->crowd;
    if (call->changed || !inb_record_of(crowd->world, call->motion)) return;
    call->changed = true;
    call->next_changed = NULL;
    *(crowd->changed ? &crowd->last_changed->next_changed : &crowd->changed) = call;
    crowd->last_changed = call;
    inb_observer_note_change(crowd->world, &crowd->observer);
}

inb_call *inb_call_find(const inb_crowd *crowd, inb_motion motion) {
    inb_clock_watch *watch = inb_clock_first_watch(crowd->world, motion.index);
    for (; watch; watch = watch->next) {
        inb_call *call = (inb_call *)watch;
        if (watch->will_change == will_change && call->crowd == crowd &&
            call->motion.generation == motion.generation) {
            return call;
        }
    }
    return NULL;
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

static uint32_t moments_needed(const inb_call *call) {
    return call->timing.delay > 0 || call->timing.repeat >= 0 ? call->count : 0;
}

/* The call has no playing in any list. */
static void free_call(inb_call *call) {
    inb_crowd *crowd = call->crowd;
    *(call->previous ? &call->previous->next : &crowd->calls) = call->next;
    if (call->next) call->next->previous = call->previous;
    if (call->follower) call->follower->leader = NULL;
    if (call->leader) call->leader->follower = NULL;
    crowd->moments_reserved -= moments_needed(call);
    inb_clock_watch_remove(crowd->world, call->motion.index, &call->watch);
    if (!call->keeps_clock) inb_motion_remove(crowd->world, call->motion);
    inb_free(inb_crowd_allocator(crowd), call);
}

/* Frees the calls that nothing can bring back. */
static void free_spent(inb_crowd *crowd) {
    inb_observers_settle(crowd->world);
    for (inb_call *call; (call = crowd->spent);) {
        crowd->spent = call->next_spent;
        call->spent = false;
        const bool is_kept = inb_record_of(crowd->world, call->motion) &&
                             (call->keeps_clock || call->leader || call->is_on_timeline);
        if (!call->gone || is_kept || call->queued_ends) continue;
        if (call->follower) note_spent(call->follower);
        free_call(call);
    }
}

void inb_calls_destroy(inb_crowd *crowd) {
    /* Removing one clock can change another, which the crowd must no longer act on. */
    for (inb_call *call = crowd->calls; call; call = call->next) call->changed = true;
    while (crowd->calls) free_call(crowd->calls);
}

bool inb_crowd_next_end(inb_crowd *crowd, inb_crowd_end *end) {
    if (!crowd || !end) return false;
    free_spent(crowd);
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

static inb_status check_play(const inb_crowd *crowd, const inb_crowd_play_def *def) {
    const inb_pose_layout *layout = &crowd->skeleton->layout;
    if (!def->tracks) return INB_ERROR_ARGUMENT;
    if (def->first > crowd->count || def->count > crowd->count - def->first ||
        def->tracks->layout != layout || (def->then && def->then->layout != layout)) {
        return INB_ERROR_VALUE;
    }
    for (uint32_t i = 0; i < def->count; i++) {
        if (def->speeds && !inb_within(def->speeds[i], INB_MAX_SPEED)) return INB_ERROR_VALUE;
        if (def->times && !inb_within(def->times[i], INB_MAX_TIME)) return INB_ERROR_TIME;
        if (def->fades && !is_time(def->fades[i])) return INB_ERROR_TIME;
    }
    return is_time(def->fade) ? INB_OK : INB_ERROR_TIME;
}

/*
 * Gives each member its place on the clock. If members have times or speeds of their own, a finite
 * clock becomes one run that lasts as long as the longest member's.
 */
static void fill_playings(inb_call *call, const inb_crowd_play_def *def, double time) {
    inb_world *world = call->crowd->world;
    const int64_t end = inb_timing_end(&call->timing);
    const bool are_alike = !def->times && !def->speeds;
    int64_t longest = 0;
    for (uint32_t i = 0; i < call->count; i++) {
        inb_playing *playing = &call->playings[i];
        *playing = (inb_playing){.call = call, .speed = def->speeds ? def->speeds[i] : 1};
        playing->fade = inb_nanoseconds(def->fades ? def->fades[i] : def->fade);
        if (playing->fade > call->longest_fade) call->longest_fade = playing->fade;
        if (are_alike) continue;
        playing->origin = inb_nanoseconds(def->times ? def->times[i] : time);
        if (end == INB_NEVER) continue;
        /* As for any finite run: a time of 0 is the run's origin, and no time is outside the run. */
        if (playing->origin > end || (!playing->origin && playing->speed < 0)) playing->origin = end;
        if (playing->origin < 0) playing->origin = 0;
        const int64_t length = inb_playing_length(playing);
        if (length > longest) longest = length;
    }
    if (are_alike || end == INB_NEVER) return;
    world->clocks.timings[call->motion.index] =
        (inb_timing){.duration = longest > INB_MAX_NS ? INB_MAX_NS + 1 : longest};
}

/* Adds a call whose clock is idle. */
static inb_status add_call(inb_crowd *crowd, const inb_crowd_play_def *def, inb_clock_def clock,
                           inb_call **result) {
    inb_world *world = crowd->world;
    inb_call header = {.watch.will_change = will_change,
                       .crowd = crowd,
                       .next = crowd->calls,
                       .first = def->first,
                       .count = def->count,
                       .keeps_clock = def->keeps_clock,
                       .is_additive = def->tracks->differences,
                       .leaving = true,
                       .gone = true};
    clock.duration = def->tracks->duration;
    clock.idle = true;
    inb_status status = inb_clock_add(world, &clock, &header.motion);
    if (status) return status;
    header.timing = inb_timing_of(world, header.motion.index);
    status = inb_shared_find(crowd, def->tracks, &header.clip);
    const size_t size = sizeof header + def->count * sizeof(inb_playing);
    inb_call *call = status ? NULL : inb_reallocate(inb_crowd_allocator(crowd), NULL, 1, size);
    if (!call || !inb_moments_reserve(crowd, moments_needed(&header))) {
        inb_free(inb_crowd_allocator(crowd), call);
        inb_motion_remove(world, header.motion);
        return status ? status : INB_ERROR_MEMORY;
    }
    *call = header;
    crowd->has_additive |= call->is_additive;
    if (call->next) call->next->previous = call;
    *result = crowd->calls = call;
    fill_playings(call, def, clock.time);
    /* The alarm has opened the column of fades. This fade keeps the world active for the members'.
     */
    inb_motion_set_fade_in(world, call->motion, inb_milliseconds(call->longest_fade));
    inb_clock_watch_add(world, call->motion.index, &call->watch);
    return INB_OK;
}

static inb_clock_def endless_clock(void) {
    inb_clock_def clock = inb_clock_defaults(0);
    clock.repeat = INB_FOREVER;
    return clock;
}

static inb_status add_follower(inb_call *leader, inb_crowd_play_def def, double weight) {
    inb_clock_def clock = endless_clock();
    clock.weight = weight;
    def.tracks = def.then;
    def.times = def.speeds = NULL;
    def.keeps_clock = false;
    const inb_status status = add_call(leader->crowd, &def, clock, &leader->follower);
    if (status) return status;
    leader->follower->leader = leader;
    leader->follower->is_follower = true;
    return INB_OK;
}

inb_status inb_crowd_play(inb_crowd *crowd, const inb_crowd_play_def *given, inb_motion *motion) {
    inb_crowd_play_def def = inb_crowd_play_defaults(NULL, 0, 0);
    inb_clock_def clock = endless_clock();
    if (motion) *motion = (inb_motion){0};
    if (!crowd || !inb_adopt_def(&def, given) || (def.clock && !inb_adopt_def(&clock, def.clock)))
        return INB_ERROR_ARGUMENT;
    if (def.then && clock.repeat == INB_FOREVER) return INB_ERROR_VALUE;
    inb_status status = check_play(crowd, &def);
    if (status) return status;
    free_spent(crowd);
    inb_call *call = NULL;
    status = add_call(crowd, &def, clock, &call);
    if (status) return status;
    status = def.then ? add_follower(call, def, clock.weight) : INB_OK;
    if (status) {
        call->keeps_clock = false;
        free_call(call);
        return status;
    }
    if (motion) *motion = call->motion;
    const int64_t time = def.times || def.speeds ? 0 : inb_nanoseconds(clock.time);
    if (!clock.idle) inb_start_run(crowd->world, call->motion.index, time);
    inb_observers_settle(crowd->world);
    return INB_OK;
}
