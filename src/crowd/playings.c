/*
 * The clips of one member. The rules are a rig's on one layer: a clip that comes in replaces the
 * others, but a one-shot and a timeline's clip cover them. Additive clips replace and cover only
 * each other.
 */
#include "crowd/crowd.h"

#include <inbetween/rig.h>

/* A clip with less weight than this is not shown. */
#define FAINTEST 1e-6

/* A follower begins within a run only if the run is this many nanoseconds longer than the fade. */
#define SHORTEST_LAP 1000000

static int64_t whole_time(double time) {
    return (int64_t)inb_clamp(time + (time < 0 ? -0.5 : 0.5), -(double)INB_MAX_NS,
                              (double)INB_MAX_NS);
}

static int64_t time_at(const inb_playing *playing, int64_t clock_time) {
    if (playing->speed == 1) return playing->origin + clock_time;
    return playing->origin + whole_time((double)clock_time * playing->speed);
}

/* The first time on the call's clock at which the playing has reached `time`; or INB_NEVER. */
static int64_t clock_time_at(const inb_playing *playing, int64_t time) {
    const int64_t ahead = playing->speed < 0 ? playing->origin - time : time - playing->origin;
    if (ahead <= 0) return 0;
    if (inb_abs(playing->speed) == 1) return ahead;
    if (!((double)ahead < inb_abs(playing->speed) * (double)INB_MAX_NS)) return INB_NEVER;
    const int64_t nearest = whole_time((double)ahead / inb_abs(playing->speed));
    const int64_t reached = time_at(playing, nearest);
    return nearest + (playing->speed < 0 ? reached > time : reached < time);
}

int64_t inb_playing_length(const inb_playing *playing) {
    const int64_t end = inb_timing_end(&playing->call->timing);
    return end == INB_NEVER ? end : clock_time_at(playing, playing->speed < 0 ? 0 : end);
}

int64_t inb_playing_time(const inb_playing *playing, int64_t when) {
    const inb_call *call = playing->call;
    return time_at(playing, inb_slot_time(call->crowd->world, call->motion.index, when));
}

static double ramp(int64_t elapsed, int64_t length) {
    return elapsed >= length ? 1 : elapsed > 0 ? (double)elapsed / (double)length : 0;
}

static double level_of(const inb_playing *playing, int64_t now) {
    const double done = ramp(now - playing->ramp_start, playing->ramp_length);
    return playing->ramp_from * (1 - done) + (playing->fades_out ? 0 : done);
}

static bool has_faded_out(const inb_playing *playing, int64_t now) {
    return playing->fades_out && now - playing->ramp_start >= playing->ramp_length;
}

static void start_ramp(inb_playing *playing, bool out, int64_t length) {
    inb_call *call = playing->call;
    const inb_world *world = call->crowd->world;
    const int64_t now = world->time.now;
    playing->ramp_from = playing->is_listed ? (float)level_of(playing, now) : 0;
    const bool is_there = out ? playing->ramp_from < FAINTEST : playing->ramp_from == 1;
    playing->ramp_start = now;
    playing->ramp_length = world->time.reduced || is_there ? 0 : length;
    playing->fades_out = out;
    const int64_t until = now + playing->ramp_length;
    if (out && until > call->fading_until) call->fading_until = until;
    inb_members_outdate(call->crowd, inb_member_of(playing), 1);
}

static inb_playing **top_of(const inb_playing *playing) {
    return &playing->call->crowd->members.tops[inb_member_of(playing)];
}

static void unlist(inb_playing *playing) {
    if (!playing->is_listed) return;
    inb_playing **link = top_of(playing);
    while (*link != playing) link = &(*link)->below;
    *link = playing->below;
    playing->is_listed = false;
    inb_members_outdate(playing->call->crowd, inb_member_of(playing), 1);
}

static void set_state(inb_playing *playing, inb_playing_state state) {
    playing->call->living +=
        (uint32_t)((playing->state == INB_PLAYING_OFF) - (state == INB_PLAYING_OFF));
    playing->state = (uint8_t)state;
}

void inb_playing_arm(inb_playing *playing) {
    set_state(playing, INB_PLAYING_WAITS);
    playing->has_ended = false;
    playing->order = playing->call->run;
}

void inb_playing_stop(inb_playing *playing, int64_t length) {
    if (playing->is_listed) start_ramp(playing, true, length);
    if (!playing->ramp_length) unlist(playing);
    set_state(playing, INB_PLAYING_OFF);
    inb_moments_set(playing->call->crowd, playing, INB_NEVER);
}

/* Of the clips that are fading out, gives the faintest one's weight to the latest of the others. */
static void limit_outgoing(inb_playing *top, int64_t now) {
    inb_playing *faintest = NULL;
    uint32_t count = 0;
    for (inb_playing *each = top; each; each = each->below) {
        if (!each->fades_out || each->ramp_start != now) continue;
        count++;
        if (!faintest || each->ramp_from < faintest->ramp_from) faintest = each;
    }
    if (count <= INB_MAX_FADING_CLIPS) return;
    inb_playing *heir = top;
    while (heir == faintest || !heir->fades_out || heir->ramp_start != now) heir = heir->below;
    heir->ramp_from += faintest->ramp_from;
    unlist(faintest);
}

/* On a timeline, the fade-in is a function of the timeline's time, and a fill may hide the clip. */
static double level_on_timeline(const inb_playing *playing, bool *is_steady) {
    const inb_call *call = playing->call;
    const inb_world *world = call->crowd->world;
    const inb_placement *placement = inb_placement_at(world, call->motion.index);
    const uint32_t parent = inb_parent_of(world, call->motion.index);
    if (playing->has_ended && inb_fill_restores(call->timing.fill)) return 0;
    const double delay = call->timing.delay > 0 ? (double)call->timing.delay : 0;
    const double speed = inb_abs(placement->speed * playing->speed);
    const int64_t start = placement->at + (speed > 0 ? whole_time(delay / speed) : 0);
    const double level = ramp(inb_children_offset(world, parent) - start, playing->fade);
    const double rate = inb_children_rate(world, parent);
    *is_steady &= level == 1 && (rate >= 0 || (!playing->fade && delay == 0));
    return level;
}

/* The playing's own weight, before any clip above covers it. */
static double weight_of(const inb_playing *playing, bool *is_steady) {
    const inb_call *call = playing->call;
    const int64_t now = call->crowd->world->time.now;
    double weight = level_of(playing, now) * (call->has_steady_weight ? 1 : inb_call_weight(call));
    if (call->is_on_timeline) weight *= level_on_timeline(playing, is_steady);
    *is_steady &= call->has_steady_weight && now - playing->ramp_start >= playing->ramp_length;
    return weight;
}

static void replace_others(const inb_playing *entering, int64_t now) {
    const inb_call *call = entering->call;
    /* A clip that is wholly covered goes at once, or it would show as the clip above fades out. */
    bool is_under_one_shot = false;
    bool is_under_timeline = false;
    for (inb_playing *other = *top_of(entering), *below; other; other = below) {
        below = other->below;
        inb_call *rival = other->call;
        if (other == entering) continue;
        if (rival->is_additive != call->is_additive && rival->follower != call) continue;
        const bool is_covered =
            is_under_timeline || (is_under_one_shot && !inb_call_is_one_shot(rival));
        if (rival->is_on_timeline) {
            is_under_timeline |= !rival->is_additive && weight_of(other, &(bool){true}) >= 1;
        } else if (inb_call_is_one_shot(rival)) {
            is_under_one_shot |= weight_of(other, &(bool){true}) >= 1;
        }
        if (has_faded_out(other, now)) unlist(other);
        if (inb_call_is_one_shot(call) && !inb_call_is_one_shot(rival) &&
            other->order < entering->order)
            continue;
        const int64_t fading_until = rival->fading_until;
        /* A clip that a chain has gone on from ends its run as it fades out. */
        if (call->is_follower && rival->follower && other->state == INB_PLAYING_YIELDED) {
            start_ramp(other, true, entering->fade);
        } else {
            inb_playing_stop(other, is_covered ? 0 : entering->fade);
        }
        if (rival->leaving ? rival->fading_until > fading_until : !rival->living)
            inb_call_leave(rival);
    }
    limit_outgoing(*top_of(entering), now);
}

/* Where a clock starts on its outermost timeline. */
static double start_on_timeline(const inb_world *world, uint32_t slot) {
    double start = 0;
    for (; inb_parent_of(world, slot) != INB_NONE; slot = inb_parent_of(world, slot)) {
        const inb_placement *placement = inb_placement_at(world, slot);
        if (start > 0) start /= inb_abs(placement->speed);
        start += (double)placement->at;
    }
    return start;
}

/* The clips of one timeline have one order, and lie in order of their starts. */
static bool lies_above(const inb_playing *playing, const inb_playing *other) {
    if (playing->order != other->order) return playing->order > other->order;
    const inb_world *world = playing->call->crowd->world;
    return playing->call->is_on_timeline && start_on_timeline(world, playing->call->motion.index) >
                                                start_on_timeline(world, other->call->motion.index);
}

static void come_in(inb_playing *playing) {
    const inb_call *call = playing->call;
    const bool covers = call->is_on_timeline;
    start_ramp(playing, false, covers ? 0 : playing->fade);
    unlist(playing);
    inb_playing **link = top_of(playing);
    while (*link && lies_above(*link, playing)) link = &(*link)->below;
    playing->below = *link;
    *link = playing;
    playing->is_listed = true;
    set_state(playing, INB_PLAYING_SHOWS);
    if (!covers) replace_others(playing, call->crowd->world->time.now);
}

/* Brings in the clip of the call's `then`, from its start. */
static void go_on(inb_playing *playing) {
    inb_call *follower = playing->call->follower;
    inb_playing *next = &follower->playings[playing - playing->call->playings];
    inb_call_wake(follower);
    inb_world *world = follower->crowd->world;
    next->origin = -inb_run_time(world, follower->motion.index);
    next->order = ++world->clocks.command_count;
    set_state(playing, INB_PLAYING_YIELDED);
    come_in(next);
}

static void queue_end(inb_playing *playing) {
    inb_crowd *crowd = playing->call->crowd;
    playing->ended_when = crowd->world->time.now;
    if (playing->end_count == UINT16_MAX || playing->end_count++) return;
    playing->call->queued_ends++;
    playing->next_ended = NULL;
    *(crowd->ended ? &crowd->last_ended->next_ended : &crowd->ended) = playing;
    crowd->last_ended = playing;
}

/* The world time at which the call's clock, going forwards, reaches a time; or INB_NEVER. */
static int64_t when_clock_reaches(const inb_call *call, int64_t time) {
    const inb_world *world = call->crowd->world;
    const uint32_t slot = call->motion.index;
    const bool ticks = inb_record_ticks(&world->slots.records[slot]);
    if (inb_slot_speed(world, slot) < 0 || time == INB_NEVER) return INB_NEVER;
    if (inb_run_time(world, slot) >= time) return world->time.now;
    return ticks ? inb_when_time_reaches(world, slot, world->time.now, time) : INB_NEVER;
}

static int64_t when_delay_ends(const inb_playing *playing) {
    const inb_call *call = playing->call;
    const inb_world *world = call->crowd->world;
    const inb_timing *timing = &call->timing;
    const bool fills = timing->fill == INB_FILL_BACKWARDS || timing->fill == INB_FILL_BOTH;
    if (timing->delay <= 0 || fills) return world->time.now;
    const int64_t time = inb_playing_time(playing, world->time.now);
    if (time >= timing->delay || (time < 0 && timing->runs_backwards)) return world->time.now;
    /* An endless clip that runs backwards leaves its delay by going below 0. */
    const uint32_t slot = call->motion.index;
    const bool clock_goes_back = inb_slot_speed(world, slot) < 0;
    const bool goes_back = clock_goes_back != (playing->speed < 0);
    if ((goes_back || clock_goes_back) && !timing->runs_backwards) return INB_NEVER;
    const int64_t edge = goes_back ? -1 : timing->delay;
    if (!clock_goes_back) return when_clock_reaches(call, clock_time_at(playing, edge));
    const inb_playing reversed = {.origin = playing->origin, .speed = -playing->speed};
    const int64_t below_zero = clock_time_at(&reversed, edge);
    if (below_zero == INB_NEVER || !inb_record_ticks(&world->slots.records[slot])) return INB_NEVER;
    return inb_when_time_reaches(world, slot, world->time.now, -below_zero);
}

static int64_t when_run_ends(const inb_playing *playing) {
    const inb_call *call = playing->call;
    const inb_world *world = call->crowd->world;
    const inb_record *record = &world->slots.records[call->motion.index];
    if (record->state == INB_STATE_FINISHED) return world->time.now;
    if (call->timing.repeat < 0 || record->state != INB_STATE_RUNNING) return INB_NEVER;
    if (inb_slot_speed(world, call->motion.index) >= 0)
        return when_clock_reaches(call, inb_playing_length(playing));
    return inb_record_ticks(record) ? inb_when_run_ends(world, call->motion.index) : INB_NEVER;
}

static int64_t when_follower_begins(const inb_playing *playing, int64_t end) {
    const inb_call *call = playing->call;
    if (!call->follower || playing->state != INB_PLAYING_SHOWS || end == INB_NEVER)
        return INB_NEVER;
    const double speed = inb_abs(inb_slot_speed(call->crowd->world, call->motion.index));
    const double run = (double)(inb_timing_end(&call->timing) - call->timing.delay);
    const bool is_hidden =
        run < (double)(playing->fade + SHORTEST_LAP) * speed * inb_abs(playing->speed);
    return is_hidden ? end : end - playing->fade;
}

/* Acts on the playing's end, and returns its next moment. */
static int64_t settle_end(inb_playing *playing) {
    const inb_call *call = playing->call;
    const inb_world *world = call->crowd->world;
    const int64_t now = world->time.now;
    const int64_t end = when_run_ends(playing);
    const bool is_over = end <= now;
    const bool runs = world->slots.records[call->motion.index].state == INB_STATE_RUNNING;
    const bool has_resumed = playing->has_ended && !is_over && runs;
    if (has_resumed && playing->state == INB_PLAYING_YIELDED) come_in(playing);
    if (is_over && !playing->has_ended) queue_end(playing);
    if (is_over || runs) playing->has_ended = is_over;
    if (call->is_on_timeline) return is_over ? INB_NEVER : end;

    const int64_t follows = when_follower_begins(playing, end);
    if (follows <= now) go_on(playing);
    if (playing->state == INB_PLAYING_SHOWS && inb_fill_restores(call->timing.fill) &&
        (is_over || !runs)) {
        set_state(playing, INB_PLAYING_YIELDED);
        start_ramp(playing, true, playing->fade);
    }
    return is_over ? INB_NEVER : follows > now && follows < end ? follows : end;
}

void inb_playing_settle(inb_playing *playing) {
    const inb_call *call = playing->call;
    inb_crowd *crowd = call->crowd;
    const inb_world *world = crowd->world;
    const int64_t now = world->time.now;
    int64_t next = INB_NEVER;
    if (playing->state == INB_PLAYING_OFF) return;
    const bool has_begun = world->slots.records[call->motion.index].state >= INB_STATE_RUNNING;
    const bool is_on_timeline = call->is_on_timeline;
    if (is_on_timeline && !inb_clock_at(world, call->motion.index)->started) {
        inb_playing_arm(playing);
        unlist(playing);
    }
    if (playing->state == INB_PLAYING_WAITS && has_begun) next = when_delay_ends(playing);
    if (next <= now) come_in(playing);
    /* A run that goes backwards from within its delay ends without having come in. */
    if (playing->state != INB_PLAYING_WAITS || (has_begun && next == INB_NEVER))
        next = settle_end(playing);
    inb_moments_set(crowd, playing, next);
}

void inb_member_weigh(inb_crowd *crowd, uint32_t member, inb_shown *shown) {
    const int64_t now = crowd->world->time.now;
    double uncovered = 1;
    /* One-shots crossfade with each other, so it is the sum of their weights that covers. */
    double one_shots[2] = {0, 0};
    shown->count = 0;
    shown->is_steady = true;
    for (const inb_playing *each = crowd->members.tops[member];
         each && shown->count < INB_MAX_SHOWN; each = each->below) {
        const inb_call *call = each->call;
        /* A timeline may have left any number of covered clips. */
        if (uncovered < FAINTEST && !crowd->has_additive) return;
        if ((uncovered < FAINTEST && !call->is_additive) || has_faded_out(each, now)) continue;
        const double weight = weight_of(each, &shown->is_steady);
        double kept = call->is_additive ? 1 : uncovered;
        if (!call->is_on_timeline && inb_call_is_one_shot(call)) {
            one_shots[call->is_additive] += weight;
        } else {
            kept *= inb_clamp(1 - one_shots[call->is_additive], 0, 1);
        }
        if (call->is_on_timeline && !call->is_additive) uncovered *= inb_clamp(1 - weight, 0, 1);
        if (!(weight * kept > 0)) continue;
        shown->playings[shown->count] = each;
        shown->weights[shown->count++] = weight * kept;
    }
}
