/* inb_crowd_play: checks a command, and makes its call. */
#include "crowd/crowd.h"

#include "clip/check.h"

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
        /* As for any finite run: a time of 0 is the run's origin, and no time is outside the run.
         */
        if (playing->origin > end || (!playing->origin && playing->speed < 0))
            playing->origin = end;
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
    inb_call header = {.watch.will_change = inb_call_will_change,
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
    if (!call || !inb_moments_reserve(crowd, inb_call_most_moments(&header))) {
        inb_free(inb_crowd_allocator(crowd), call);
        inb_motion_remove(world, header.motion);
        return status ? status : INB_ERROR_MEMORY;
    }
    *call = header;
    crowd->has_additive |= call->is_additive;
    if (call->next) call->next->previous = call;
    *result = crowd->calls = call;
    fill_playings(call, def, clock.time);
    /* This fade keeps the world active while members fade. Its column is already open. */
    inb_motion_set_fade_in(world, call->motion, inb_milliseconds(call->longest_fade));
    call->watch.owner = &crowd->observer;
    inb_clock_watch_add(world, call->motion, &call->watch);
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
    inb_calls_free_spent(crowd);
    inb_call *call = NULL;
    status = add_call(crowd, &def, clock, &call);
    if (status) return status;
    status = def.then ? add_follower(call, def, clock.weight) : INB_OK;
    if (status) {
        call->keeps_clock = false;
        inb_call_free(call);
        return status;
    }
    if (motion) *motion = call->motion;
    const int64_t time = def.times || def.speeds ? 0 : inb_nanoseconds(clock.time);
    if (!clock.idle) inb_start_run(crowd->world, call->motion.index, time);
    inb_observers_settle(crowd->world);
    return INB_OK;
}
