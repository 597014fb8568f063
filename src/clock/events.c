/* Events are found over an interval of a motion's time, so no step is too long for them. */
#include "clip/keyframes/keyframes.h"
#include "clock/clock.h"

#define MAX_EVENTS (1U << 30)

/* A motion is also brought up to date when its layers arrive and when they are replaced. */
#define CATCH_UPS_IN_A_STEP 3

/* The keys that are passed before their order repeats: a cycle's, or two cycles' for a yoyo. */
static uint32_t keys_in_a_period(const inb_clip *clip) {
    return clip->count << clip->details->yoyo;
}

static bool has_key_events(const inb_clip *clip) { return clip && clip->details->frame_events; }

uint32_t inb_event_budget(const inb_record *record) {
    const inb_clip *clip = record->clip;
    /* A clock with no clip is taken to repeat, so that its budget depends on its record alone. */
    const int32_t repeat = clip ? clip->repeat : 1;
    const uint32_t keys = has_key_events(clip) ? keys_in_a_period(clip) : 0;
    const uint32_t on_the_way = keys + record->step_events + (repeat > 0);
    /* A group's speaker gives each event twice, and any motion may become a speaker. */
    const uint32_t copies =
        record->has_target || record->is_child || !clip ? 2 * CATCH_UPS_IN_A_STEP : 1;
    return on_the_way * copies + (record->is_child ? 2 : repeat != INB_FOREVER);
}

bool inb_events_make_room(inb_world *world, uint32_t count) {
    inb_event_list *events = &world->events;
    if (count <= events->capacity) return true;
    const uint32_t capacity = inb_grown(events->capacity, count);
    if (count > MAX_EVENTS || !inb_resize(world, &events->items, capacity, sizeof *events->items) ||
        !inb_resize(world, &events->times, capacity, sizeof *events->times) ||
        !inb_resize(world, &events->counts, capacity, sizeof *events->counts)) {
        return false;
    }
    events->capacity = capacity;
    return true;
}

bool inb_events_reserve_for_child(inb_world *world, uint32_t first) {
    inb_record *record = &world->slots.records[first];
    inb_record child = *record;
    child.is_child = true;
    const uint32_t reserved =
        world->events.reserved - inb_event_budget(record) + inb_event_budget(&child);
    if (!inb_events_make_room(world, reserved)) return false;
    world->events.reserved = reserved;
    record->is_child = true;
    return true;
}

static void set_count(inb_event_list *events, uint32_t at, double count) {
    events->counts[at] = count < UINT32_MAX ? (uint32_t)count : UINT32_MAX;
    if (events->items[at].kind == INB_EVENT_REPEAT) events->items[at].index = events->counts[at];
}

static bool same_event(const inb_event *a, const inb_event *b) {
    return a->motion.index == b->motion.index && a->kind == b->kind &&
           (a->kind != INB_EVENT_KEY || a->index == b->index);
}

/*
 * Frees one place in a full list, by folding an event into its next occurrence. The budgets cover
 * one occurrence of every event, so a full list has an event that occurs again, in the list or as
 * `next`. Returns the count that `next` takes over.
 */
static uint32_t fold_one_event(inb_event_list *events, const inb_event *next) {
    for (uint32_t later = events->count; later > 0; later--) {
        const bool is_next = later == events->count;
        for (uint32_t at = later; at-- > 0;) {
            if (!same_event(&events->items[at], is_next ? next : &events->items[later])) continue;
            const uint32_t count = events->counts[at];
            if (!is_next) set_count(events, later, (double)events->counts[later] + count);
            for (events->count--; at < events->count; at++) {
                events->items[at] = events->items[at + 1];
                events->times[at] = events->times[at + 1];
                events->counts[at] = events->counts[at + 1];
            }
            return is_next ? count : 0;
        }
    }
    __builtin_trap();
}

static void append(inb_world *world, uint32_t first, inb_event_kind kind, uint32_t index,
                   int64_t when, double occurrences) {
    inb_event_list *events = &world->events;
    const inb_event event = {inb_handle_of(world, first), kind, index};
    double count = occurrences * inb_clock_multiplicity(world, first);
    /* A step makes its room before it starts, but cannot foresee a speed that changes within it. */
    if (!inb_events_make_room(world, events->count + 1)) count += fold_one_event(events, &event);
    events->items[events->count] = event;
    events->times[events->count] = inb_milliseconds(when);
    set_count(events, events->count++, count);
}

static void emit_counted(inb_world *world, uint32_t first, inb_event_kind kind, uint32_t index,
                         int64_t when, double occurrences) {
    if (world->clocks.details && inb_clock_at(world, first)->stopping) return;
    append(world, first, kind, index, when, occurrences);

    const uint32_t parent = inb_parent_of(world, first);
    if (kind == INB_EVENT_END || parent == INB_NONE || !inb_speaks_for_members(world, parent))
        return;
    inb_placement *group = inb_placement_at(world, parent);
    if (group->speaker != first) return;
    if (kind == INB_EVENT_REPEAT) {
        const int64_t unreported = (int64_t)index - group->speaker_lag;
        group->speaker_lag = unreported > 0 ? 0 : (int32_t)-unreported;
        if (unreported <= 0) return;
        occurrences = (double)unreported;
    }
    append(world, parent, kind, index, when, occurrences);
}

void inb_event_emit(inb_world *world, uint32_t first, inb_event_kind kind, uint32_t index,
                    int64_t when) {
    emit_counted(world, first, kind, index, when, 1);
}

/* The cycles that have ended with more to come. */
static int64_t repeats_begun(const inb_playhead *playhead) {
    return playhead->cycle + (playhead->phase == INB_PHASE_GAP);
}

/* The place up to which a motion's events have been given. */
static inb_playhead reported_place(const inb_world *world, uint32_t first, int64_t *time) {
    const inb_timing timing = inb_timing_of(world, first);
    *time = inb_slot_time(world, first, inb_clock_at(world, first)->reported_until);
    return inb_timing_playhead(&timing, *time);
}

int64_t inb_when_repeat_is_due(const inb_world *world, uint32_t first) {
    const inb_timing timing = inb_timing_of(world, first);
    if (timing.repeat <= 0 || timing.duration + timing.gap == 0) return INB_NEVER;
    int64_t time;
    const inb_playhead playhead = reported_place(world, first, &time);
    const bool backwards = inb_slot_speed(world, first) < 0;
    const int64_t cycle = repeats_begun(&playhead) - backwards;
    if (cycle < 0 || cycle >= timing.repeat) return INB_NEVER;
    const int64_t cycle_end = inb_cycle_start(&timing, cycle) + timing.duration;
    return inb_when_time_reaches(world, first, world->time.now, cycle_end - backwards);
}

void inb_group_replace_speaker(inb_world *world, uint32_t member) {
    inb_placement *group = inb_placement_at(world, inb_parent_of(world, member));
    if (!group->speaks || group->speaker != member) return;
    uint32_t next = member;
    do next = inb_placement_at(world, next)->next;
    while (next != INB_NONE &&
           (inb_placement_at(world, next)->dead || inb_clock_at(world, next)->stopping));
    group->speaker = next;
    if (next == INB_NONE || inb_timing_of(world, member).repeat <= 0) return;

    /* With a stagger, the two members are not in the same cycle. */
    int64_t time;
    const inb_playhead former = reported_place(world, member, &time);
    const inb_playhead present = reported_place(world, next, &time);
    const int64_t ahead = repeats_begun(&former) - repeats_begun(&present);
    group->speaker_lag += (int32_t)(inb_slot_speed(world, next) < 0 ? -ahead : ahead);
}

/* The keys of the present cycle that have been passed, in the order in which it plays them. */
static int64_t keys_passed(const inb_clip *clip, const inb_playhead *playhead) {
    if (playhead->phase == INB_PHASE_DELAY) return 0;
    if (playhead->phase != INB_PHASE_ACTIVE) return clip->count;
    /* In a mirrored cycle a key counts from its own instant too, and undershoot passes no key. */
    double key_time = inb_key_time(clip, playhead->offset) - playhead->mirrored;
    uint32_t reached = inb_keys_reached(clip, key_time > 0 ? key_time : 0);
    return playhead->mirrored ? clip->count - reached : reached;
}

/* The part of a step that one motion has played. */
typedef struct interval {
    inb_world *world;
    uint32_t first;
    const inb_clip *clip; /* or NULL */
    inb_timing timing;
    int64_t since, from, to;
    inb_playhead after; /* the place at `to` */
} interval;

/*
 * How many events of a kind lie before a place. Keys and steps are counted from two cycles before
 * the end of the interval.
 */
static int64_t tally(const interval *played, inb_event_kind kind, const inb_playhead *playhead) {
    const inb_clip *clip = played->clip;
    if (kind == INB_EVENT_REPEAT) return repeats_begun(playhead);
    int64_t cycles = playhead->cycle - played->after.cycle;
    int64_t whole = (2 + (cycles > 2 ? 2 : cycles < -2 ? -2 : cycles)) * clip->count;
    if (kind == INB_EVENT_KEY) return whole + keys_passed(clip, playhead);
    uint32_t step = inb_step_at(clip, playhead->offset);
    return whole + (playhead->mirrored ? clip->count - 1 - step : step);
}

/* How many keys or steps the interval has passed, in the cycles that `tally` leaves out too. */
static double count_passed(const interval *played, inb_event_kind kind,
                           const inb_playhead *before) {
    inb_playhead in_last_cycle = *before;
    in_last_cycle.cycle = played->after.cycle;
    const int64_t rest = tally(played, kind, &played->after) - tally(played, kind, &in_last_cycle);
    return inb_abs((double)(played->after.cycle - before->cycle) * played->clip->count +
                   (double)rest);
}

/* How long before the end of the interval its last cycle or step began, to within a nanosecond. */
static int64_t time_inside(const interval *played, inb_event_kind kind, int64_t sign) {
    const inb_clip *clip = played->clip;
    const inb_playhead *playhead = &played->after;
    uint32_t step = kind == INB_EVENT_STEP ? inb_step_at(clip, playhead->offset) : 0;
    if ((sign < 0) == playhead->mirrored) return playhead->offset - (step ? clip->times[step] : 0);
    bool last = kind != INB_EVENT_STEP || step + 1 == clip->count;
    return (last ? played->timing.duration : clip->times[step + 1]) - 1 - playhead->offset;
}

/* Emits an event, at the instant when the tally of its kind reached `goal`. */
static void emit(const interval *played, inb_event_kind kind, uint32_t index, int64_t goal,
                 double occurrences) {
    int64_t sign = played->to < played->from ? -1 : 1;
    int64_t low = played->from;
    /* A binary search, which three guesses near the start of the cycle or step nearly always end.
     */
    int64_t ago = time_inside(played, kind, sign);
    int guesses = kind == INB_EVENT_KEY ? 0 : 3;
    for (int64_t high = played->to; low != high; ago++) {
        bool guessing =
            guesses-- > 0 && ago > (played->to - high) * sign && ago <= (played->to - low) * sign;
        int64_t middle = guessing ? played->to - ago * sign : low + (high - low) / 2;
        inb_playhead playhead = inb_timing_playhead(&played->timing, middle);
        if ((goal - tally(played, kind, &playhead)) * sign <= 0) {
            high = middle;
        } else {
            low = middle + sign;
        }
    }
    const int64_t when = inb_when_time_reaches(played->world, played->first, played->since, low);
    emit_counted(played->world, played->first, kind, index, when, occurrences);
}

/* Whether a yoyo changes direction on this key, and so passes it once for two cycles. */
static bool turns_on_key(const interval *played, uint32_t key) {
    const inb_clip *clip = played->clip;
    return played->timing.yoyo && played->timing.gap == 0 &&
           ((key == 0 && clip->times[key] == 0) ||
            (key + 1 == clip->count && clip->times[key] == clip->duration));
}

/*
 * Emits at most one period's keys, the latest, and each counts its earlier occurrences too. A
 * repeat that lies among them is emitted in order.
 */
static void emit_keys(const interval *played, const inb_playhead *before, uint32_t *repeats) {
    const inb_clip *clip = played->clip;
    const inb_playhead *after = &played->after;
    const int64_t count = clip->count;
    const int64_t period = keys_in_a_period(clip);
    const int64_t last = tally(played, INB_EVENT_KEY, after);
    const int64_t sign = last < tally(played, INB_EVENT_KEY, before) ? -1 : 1;
    const double total = count_passed(played, INB_EVENT_KEY, before);
    const int64_t emitted = total < (double)period ? (int64_t)total : period;
    for (int64_t left = emitted; left > 0; left--) {
        const int64_t done = last - sign * left;
        const int64_t passed = sign < 0 ? done - 1 : done;
        const int64_t cycle = after->cycle - 2 + passed / count;
        const int64_t place = passed % count;
        const bool mirrored = played->timing.yoyo && (cycle & 1);
        const uint32_t key = (uint32_t)(mirrored ? count - 1 - place : place);
        if (*repeats && (cycle - repeats_begun(after)) * sign >= 0) {
            emit(played, INB_EVENT_REPEAT, *repeats, repeats_begun(after), *repeats);
            *repeats = 0;
        }
        const bool turns = turns_on_key(played, key);
        const bool is_start = cycle == 0 && place == 0 &&
                              (before->phase == INB_PHASE_DELAY || after->phase == INB_PHASE_DELAY);
        if (turns && place == 0 && !is_start) continue;
        int64_t occurrences = 1 + (int64_t)((total - (double)left) / (double)period);
        /* The start of the run is no turn, so it is counted apart. */
        if (turns && is_start) {
            occurrences = 1;
        } else if (turns && key == 0 && before->phase == INB_PHASE_DELAY &&
                   total > (double)period) {
            occurrences++;
        }
        emit(played, INB_EVENT_KEY, key, done + sign, (double)occurrences);
    }
}

static void emit_on_the_way(interval *played, bool ended) {
    const inb_clip *clip = played->clip;
    inb_playhead *after = &played->after;
    inb_playhead before = inb_timing_playhead(&played->timing, played->from);
    *after = inb_timing_playhead(&played->timing, played->to);
    /* A key at time 0 is passed by leaving it, or by ending there in reverse. */
    if (played->timing.delay == 0 && !(clip && inb_clip_is_tween(clip))) {
        const inb_playhead ahead = {.phase = INB_PHASE_DELAY};
        if (played->from == 0 && (played->to > 0 || ended)) before = ahead;
        if (played->from > 0 && played->to == 0 && ended) *after = ahead;
    }
    int64_t begun = played->timing.repeat > 0 ? repeats_begun(after) - repeats_begun(&before) : 0;
    uint32_t repeats = (uint32_t)(begun < 0 ? -begun : begun);
    if (has_key_events(clip)) emit_keys(played, &before, &repeats);
    if (repeats) emit(played, INB_EVENT_REPEAT, repeats, repeats_begun(after), repeats);
    if (!clip || !played->world->slots.records[played->first].step_events) return;
    uint32_t step = inb_step_at(clip, after->offset);
    if (before.cycle != after->cycle || inb_step_at(clip, before.offset) != step) {
        emit(played, INB_EVENT_STEP, step, tally(played, INB_EVENT_STEP, after),
             count_passed(played, INB_EVENT_STEP, &before));
    }
}

void inb_events_emit(inb_world *world, uint32_t first, int64_t since, int64_t from, int64_t to,
                     bool ended) {
    const inb_record *record = &world->slots.records[first];
    interval played = {world, first, record->clip, inb_timing_of(world, first),
                       since, from,  to,           {0}};
    if (played.timing.repeat > 0 || has_key_events(record->clip) || record->step_events) {
        emit_on_the_way(&played, ended);
    }
    if (ended) {
        inb_event_emit(world, first, INB_EVENT_END, 0,
                       inb_when_time_reaches(world, first, since, to));
    }
}

const inb_event *inb_world_events(const inb_world *world, uint32_t *count) {
    if (count) *count = world ? world->events.count : 0;
    return world ? world->events.items : NULL;
}

const double *inb_world_event_times(const inb_world *world) {
    return world ? world->events.times : NULL;
}

const uint32_t *inb_world_event_counts(const inb_world *world) {
    return world ? world->events.counts : NULL;
}
