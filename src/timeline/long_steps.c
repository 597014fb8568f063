/*
 * Steps that cover many cycles of a timeline, as after a hidden tab.
 *
 * Every period of a timeline (one cycle, or two of a yoyo) is like the last. So a long step plays
 * its first cycles singly, and folds the rest: the children are held still for n periods, and the
 * period after those is played with each of its events counted n + 1 times.
 *
 *     | 1 | 1 | 1 |   skipped: n periods   | n + 1 | 1 |  the step ends
 *
 * A timeline that steers is different: something outside sums its values over time. In a step that
 * the fine grid covers, it folds only between two ticks. In a longer step, see samples.c.
 */
#include "timeline/timeline.h"

/* The events that all the timelines of a world may spend on single cycles in one step. */
#define EVENTS_FOR_SINGLE_CYCLES 8192

/* The single cycles of a timeline that has only values to show. */
#define UNWATCHED_CYCLES 8

/* The most cycles that are played around one fold. */
#define CYCLES_AROUND_A_FOLD 7

/* A fold of clips with root motion lasts this many samples, so that it follows the heading. */
#define SAMPLES_IN_A_TRAVELLING_FOLD 8

/* Loops nested deeply in loops make the estimate far too high, so it is cut off here. */
#define MOST_EVENTS_TO_RESERVE 0x1p20

/* ---- Counting events ahead of time ---- */

typedef struct event_estimate {
    double most_cycles; /* that any timeline plays in one pass */
    double free_passes; /* that are not counted, because each motion has room for them already */
} event_estimate;

/* The most events of a motion and its descendants in `passes` passes over `span` of its time. */
static double count_events(const inb_world *world, uint32_t first, double passes, double span,
                           const event_estimate *estimate) {
    const uint32_t per_pass =
        inb_is_mark(world, first) ? 1 : inb_event_budget(&world->slots.records[first]) / 2;
    double count = 0;
    if (inb_holds_children(world, first)) {
        const inb_timing *timing = &world->clocks.timings[first];
        const double cycle = (double)(timing->duration + timing->gap);
        if (cycle > 0 && span >= cycle) {
            const double all = timing->repeat == INB_FOREVER ? DBL_MAX : timing->repeat + 1.0;
            passes *= inb_clamp(inb_clamp(span / cycle + 2, 1, estimate->most_cycles), 1, all);
            span = cycle;
        }
        INB_EACH_CHILD_IN_PLAY (child, world, first) {
            const double speed = inb_abs(inb_placement_at(world, child)->speed);
            count += count_events(world, child, passes, span * speed, estimate);
        }
    }
    return count + (passes > estimate->free_passes ? passes - estimate->free_passes : 0) * per_pass;
}

void inb_event_room_add(const inb_world *world, uint32_t timeline, double span,
                        inb_event_room *room) {
    static const event_estimate unfolded = {INB_MAX_CYCLES_IN_A_STEP + CYCLES_AROUND_A_FOLD, 2};
    static const event_estimate folded = {CYCLES_AROUND_A_FOLD, 2};
    const double count = count_events(world, timeline, 1, span, &unfolded);
    room->unfolded += count;
    if (count > 0) room->folded += count_events(world, timeline, 1, span, &folded);
}

/* Adds the timelines that have a moment by `until`, from one branch of the agenda. */
static void add_due_timelines(const inb_world *world, uint32_t index, int64_t until,
                              inb_event_room *room) {
    if (index >= world->agenda.count || world->agenda.moments[index].when > until) return;
    const uint32_t first = world->agenda.moments[index].first;
    if (inb_kind_of(world, first) == INB_CLOCK_TIMELINE) {
        double speed = 1;
        uint32_t above = first;
        for (; inb_parent_of(world, above) != INB_NONE; above = inb_parent_of(world, above)) {
            speed *= inb_placement_at(world, above)->speed;
        }
        speed = inb_abs(speed * inb_slot_speed(world, above));
        inb_event_room_add(world, first, (double)(until - world->time.now) * speed, room);
    }
    add_due_timelines(world, 2 * index + 1, until, room);
    add_due_timelines(world, 2 * index + 2, until, room);
}

bool inb_long_step_prepare(inb_world *world, int64_t until, inb_event_room room) {
    add_due_timelines(world, 0, until, &room);
    const double most =
        inb_clamp(room.folded + EVENTS_FOR_SINGLE_CYCLES, 0, MOST_EVENTS_TO_RESERVE);
    world->timelines.single_cycle_events = 0;
    return inb_events_make_room(world, world->events.reserved +
                                           (uint32_t)inb_clamp(room.unfolded, 0, most));
}

/* ---- Folding ---- */

/* What a timeline's descendants mean for folding it. */
typedef struct contents {
    bool watched;  /* something outside follows the way that it went, and not only its values */
    bool shared;   /* a motion outside could replace one of its children */
    bool drives;   /* it moves the speed of a motion */
    bool steers;   /* it moves a speed, a weight, a blend's value, or a carrier's heading */
    bool travels;  /* it has a clip of a rig with root motion */
    uint32_t size; /* how many motions it has, with itself */
    int64_t limit; /* the world time up to which nothing is known to disturb it */
} contents;

static void limit_to(contents *found, int64_t when) {
    if (when < found->limit) found->limit = when;
}

static bool has_other_commands(const inb_world *world, uint32_t slot) {
    const inb_stack *stack = inb_stack_under(world, slot);
    for (inb_list list = INB_WAITING; list < INB_LISTS; list++) {
        const uint32_t top = stack->tops[list];
        if (top == INB_NONE) continue;
        const uint64_t command = inb_layer_at(world, slot)->command;
        if (inb_layer_at(world, top)->command != command ||
            inb_layer_at(world, inb_stack_bottom(world, stack, list))->command != command)
            return true;
    }
    return false;
}

static void inspect(const inb_world *world, uint32_t first, contents *found) {
    limit_to(found, inb_when_fade_ends(world, first));
    found->size++;
    if (inb_holds_children(world, first)) {
        INB_EACH_CHILD (child, world, first) {
            if (!inb_placement_at(world, child)->dead) inspect(world, child, found);
        }
    } else if (!world->slots.records[first].clip || inb_clock_first_watch(world, first)) {
        /* A mark, or a clock that a rig or an array reads. */
        found->watched = true;
        found->shared |= !inb_is_mark(world, first);
    }
    for (inb_clock_watch *each = inb_clock_first_watch(world, first); each; each = each->next) {
        found->travels |= each->owner && each->owner->sums_weights;
    }
    INB_EACH_LAYER_OF (slot, world, first) {
        const inb_stack *stack = inb_stack_under(world, slot);
        found->shared |= has_other_commands(world, slot);
        found->drives |= stack->drives_speed;
        found->steers |= stack->drives_speed || stack->drives_weight || stack->is_summed;
    }
}

/* A driver may move its own speed, or the speed of a rig that steers it. */
static bool has_speed_driver(const inb_world *world, uint32_t root) {
    if (inb_steering_of(world, root) && world->drivers.count) return true;
    for (uint32_t i = 0; i < world->drivers.count; i++) {
        if (world->drivers.items[i].motion.index == root) return true;
    }
    return false;
}

/* Such a motion has replaced all that it ever will. */
static bool is_in_later_cycle(const inb_world *world, uint32_t first) {
    for (; first != INB_NONE; first = inb_parent_of(world, first)) {
        if (inb_kind_of(world, first) == INB_CLOCK_TIMELINE &&
            inb_timeline_at(world, first)->wrapped)
            return true;
    }
    return false;
}

/* The end of the step, or the instant when an ancestor will set the timeline's clock again. */
static int64_t when_clock_is_set(const inb_world *world, uint32_t timeline) {
    contents found = {.limit = world->time.until};
    for (uint32_t parent; (parent = inb_parent_of(world, timeline)) != INB_NONE;
         timeline = parent) {
        limit_to(&found, inb_when_side_changes(world, timeline));
        limit_to(&found, inb_when_phase_ends(world, parent));
    }
    return found.limit;
}

/* Limits a fold to the time before another motion can take a child, or change the speed. */
static void limit_by_others(const inb_world *world, uint32_t root, bool driven, contents *found) {
    if (driven) limit_to(found, world->drivers.next_tick);
    for (uint32_t i = 0; (driven || found->shared) && i < world->agenda.count; i++) {
        const inb_moment *moment = &world->agenda.moments[i];
        if (moment->when >= found->limit || inb_root_of(world, moment->first) == root) continue;
        if (driven || !is_in_later_cycle(world, moment->first)) found->limit = moment->when;
    }
}

/* Limits the fold of a timeline that steers or travels. Returns the skip's `sample_length`. */
static int64_t plan_samples(const inb_world *world, contents *found) {
    if (!found->steers && !found->travels) return 0;
    const int64_t now = world->time.now;
    if (world->time.until - world->time.previous <= (int64_t)INB_FINE_TICKS * INB_GRID_TICK) {
        limit_to(found, inb_fine_tick_after(now));
        return 0;
    }
    const int64_t length = inb_sample_length(world, found->size);
    if (found->travels) limit_to(found, now + SAMPLES_IN_A_TRAVELLING_FOLD * length);
    return length;
}

/* The whole periods that the timeline can play from now, and finish before `limit`. */
static int64_t periods_before(const inb_world *world, uint32_t timeline, int64_t period,
                              int64_t limit) {
    const inb_timing *timing = &world->clocks.timings[timeline];
    const double speed = inb_slot_speed(world, timeline);
    const int64_t time = inb_run_time(world, timeline);
    /* The cycles of an endless timeline continue below time 0, on the far side of its delay. */
    int64_t bound = time < 0 ? 0 : inb_timing_end(timing);
    if (speed < 0) bound = time <= 0 ? -INB_MAX_NS : timing->delay > 0 ? timing->delay : 0;
    if (bound > INB_MAX_NS) bound = INB_MAX_NS;
    const double left = (double)(speed < 0 ? time - bound : bound - time);
    const double span =
        inb_clamp((double)(limit - world->time.now - 2) * inb_abs(speed), 0, left > 0 ? left : 0);
    const double rounding = 2 + span * 0x1p-40;
    return (int64_t)(span - rounding) / period;
}

/* Whether the step may play one more cycle singly. If so, that cycle is paid for. */
static bool affords_single_cycle(inb_world *world, uint32_t timeline, bool watched) {
    static const event_estimate one_cycle = {CYCLES_AROUND_A_FOLD, 0};
    const inb_timing *timing = &world->clocks.timings[timeline];
    const double cycle = (double)(timing->duration + timing->gap);
    const double played = (double)(world->time.now - world->time.previous) *
                          inb_abs(inb_slot_speed(world, timeline)) / cycle;
    double *spent = &world->timelines.single_cycle_events;
    if (played >= (watched ? INB_MAX_CYCLES_IN_A_STEP - 1 : UNWATCHED_CYCLES) ||
        *spent >= EVENTS_FOR_SINGLE_CYCLES)
        return false;
    *spent += count_events(world, timeline, 1, cycle - 1, &one_cycle);
    return true;
}

/* Gives the last events of the cycle that has just ended, and stops the descendants' clocks. */
static void hold_children(inb_world *world, uint32_t timeline) {
    INB_EACH_CHILD (child, world, timeline) {
        inb_child_pass_if_due(world, child);
        if (inb_placement_at(world, child)->side == INB_DURING) {
            if (inb_holds_children(world, child)) hold_children(world, child);
            inb_child_catch_up(world, child, INB_FLOW);
            inb_clock_set_rate(world, child, true, inb_slot_speed(world, child));
            inb_run_set(world, child, world->slots.records[child].state,
                        inb_run_time(world, child));
        }
        inb_agenda_set(world, child, inb_when_fade_ends(world, child), INB_RANK_FADE);
    }
}

/* Skips all but the last of `periods`, from the edge of a cycle that play has just passed. */
static void skip(inb_world *world, uint32_t timeline, int64_t period, int64_t periods,
                 int64_t sample_length) {
    inb_timeline_state *state = inb_timeline_at(world, timeline);
    const int64_t time = inb_run_time(world, timeline);
    const inb_validity phase = inb_timing_playhead(&world->clocks.timings[timeline], time).validity;
    const bool backwards = inb_slot_speed(world, timeline) < 0;
    const int64_t edge = backwards ? time + (int64_t)phase.after : time - (int64_t)phase.before;
    const int64_t stride = backwards ? -period : period;
    hold_children(world, timeline);
    inb_placement_at(world, timeline)->skipped_periods = (double)(periods - 1);
    state->fold_end = edge + periods * stride;
    state->skipping = state->wrapped = true;
    state->skip = (inb_skip){.resumes = inb_when_time_reaches(world, timeline, world->time.now,
                                                              state->fold_end - stride),
                             .edge_offset = inb_children_offset(world, timeline),
                             .sample_length = sample_length};
    inb_skip_go_on(world, timeline);
}

bool inb_timeline_skips_cycles(inb_world *world, uint32_t timeline) {
    inb_placement *holder = inb_placement_at(world, timeline);
    const inb_timing *timing = &world->clocks.timings[timeline];
    if (holder->skipped_periods > 0) {
        const int64_t left =
            inb_timeline_at(world, timeline)->fold_end - inb_run_time(world, timeline);
        if (inb_slot_speed(world, timeline) < 0 ? left < 0 : left > 0) return false;
        hold_children(world, timeline);
        holder->skipped_periods = 0;
    }
    if (!inb_timeline_is_looping(world, timeline) || timing->duration > INB_MAX_NS ||
        timing->duration + timing->gap > INB_MAX_NS / 2 || timing->duration + timing->gap == 0)
        return false;
    const int64_t period = inb_timeline_period(timing);
    contents found = {.limit = when_clock_is_set(world, timeline)};
    if (periods_before(world, timeline, period, found.limit) < 2) return false;

    inspect(world, timeline, &found);
    const uint32_t root = inb_root_of(world, timeline);
    const bool driven = has_speed_driver(world, root);
    /* A sample must not change the timeline's own speed. */
    const bool can_sample = !(driven && found.drives);
    if (affords_single_cycle(world, timeline, found.steers ? !can_sample : found.watched))
        return false;
    const int64_t sample_length = plan_samples(world, &found);
    limit_by_others(world, root, driven, &found);
    const int64_t periods = periods_before(world, timeline, period, found.limit);
    if (periods >= 2) skip(world, timeline, period, periods, can_sample ? sample_length : 0);
    return periods >= 2;
}
