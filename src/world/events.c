/* Events are found over an interval of a motion's time, so no step is too long for them. */
#include "clip/keyframes/keyframes.h"
#include "world/clock.h"

#define MAX_EVENTS (1U << 30)

/* A cycle's worth. A yoyo meets its turning key twice, and that must not crowd another out. */
static uint32_t most_keys_in_a_step(const inb_clip *clip) {
    return clip->count + clip->details->yoyo;
}

uint32_t inb_event_budget(const inb_record *record) {
    const inb_clip *clip = record->clip;
    uint32_t keys = clip->details->frame_events ? most_keys_in_a_step(clip) : 0;
    /* A layer also wakes at the instants when it arrives and when it is replaced. */
    uint32_t wakes = record->aimed ? 3 : 1;
    return (keys + record->step_events + (clip->repeat > 0)) * wakes +
           (clip->repeat != INB_FOREVER);
}

static bool make_room(inb_world *world, uint32_t needed) {
    if (needed <= world->event_capacity) return true;
    if (needed > MAX_EVENTS) return false;
    uint32_t capacity = inb_grown(world->event_capacity, needed);
    inb_event *events = inb_reallocate(world->allocator, world->events, capacity, sizeof *events);
    if (!events) return false;
    world->events = events;
    double *times = inb_reallocate(world->allocator, world->event_times, capacity, sizeof *times);
    if (!times) return false;
    world->event_times = times;
    world->event_capacity = capacity;
    return true;
}

bool inb_events_reserve(inb_world *world, uint32_t budget) {
    return make_room(world, world->events_reserved + budget);
}

void inb_event_emit(inb_world *world, uint32_t slot, inb_event_kind kind, uint32_t index,
                    int64_t clock) {
    /* Only the children of a timeline that goes round again and again can outrun their budget. */
    if (!make_room(world, world->event_count + 1)) return;
    world->event_times[world->event_count] = inb_milliseconds(clock);
    world->events[world->event_count++] = (inb_event){inb_handle_of(world, slot), kind, index};
}

/* The cycles that have ended with more to come. */
static int64_t repeats_begun(const inb_place *place) {
    return place->cycle + (place->phase == INB_PHASE_GAP);
}

/* The keys of the present cycle that are behind, in the order in which it plays them. */
static int64_t keys_passed(const inb_clip *clip, const inb_place *place) {
    if (place->phase == INB_PHASE_DELAY) return 0;
    if (place->phase != INB_PHASE_ACTIVE) return clip->count;
    /* On the way back a key counts from its own instant too, and undershoot passes none. */
    double key_time = inb_key_time(clip, place->offset) - place->mirrored;
    uint32_t reached = inb_keys_reached(clip, key_time > 0 ? key_time : 0);
    return place->mirrored ? clip->count - reached : reached;
}

/* The part of a step that one motion has played. */
typedef struct interval {
    inb_world *world;
    uint32_t slot;
    int64_t since, from, to;
    inb_place after;
} interval;

/* What events of a kind count, at a place. Keys and steps count from two cycles before `after`. */
static int64_t tally(const interval *played, inb_event_kind kind, const inb_place *place) {
    const inb_clip *clip = played->world->records[played->slot].clip;
    if (kind == INB_EVENT_REPEAT) return repeats_begun(place);
    int64_t cycles = place->cycle - played->after.cycle;
    int64_t whole = (2 + (cycles > 2 ? 2 : cycles < -2 ? -2 : cycles)) * clip->count;
    if (kind == INB_EVENT_KEY) return whole + keys_passed(clip, place);
    uint32_t step = inb_step_at(clip, place->offset);
    return whole + (place->mirrored ? clip->count - 1 - step : step);
}

/* How long ago the present cycle or step was entered, give or take a nanosecond. */
static int64_t time_inside(const inb_clip *clip, const inb_place *place, inb_event_kind kind,
                           int64_t way) {
    uint32_t step = kind == INB_EVENT_STEP ? inb_step_at(clip, place->offset) : 0;
    if ((way < 0) == place->mirrored) return place->offset - (step ? clip->times[step] : 0);
    bool last = kind != INB_EVENT_STEP || step + 1 == clip->count;
    return (last ? clip->duration : clip->times[step + 1]) - 1 - place->offset;
}

/* Emits an event, at the instant when the tally of its kind came to `goal`. */
static void emit(const interval *played, inb_event_kind kind, uint32_t index, int64_t goal) {
    const inb_clip *clip = played->world->records[played->slot].clip;
    int64_t way = played->to < played->from ? -1 : 1;
    int64_t low = played->from;
    /* Looking there first nearly always ends the search. */
    int64_t ago = time_inside(clip, &played->after, kind, way);
    int guesses = kind == INB_EVENT_KEY ? 0 : 3;
    for (int64_t high = played->to; low != high; ago++) {
        bool guessing =
            guesses-- > 0 && ago > (played->to - high) * way && ago <= (played->to - low) * way;
        int64_t middle = guessing ? played->to - ago * way : low + (high - low) / 2;
        inb_place place = inb_place_at(clip, middle);
        if ((goal - tally(played, kind, &place)) * way <= 0) {
            high = middle;
        } else {
            low = middle + way;
        }
    }
    inb_event_emit(played->world, played->slot, kind, index,
                   inb_slot_clock_at(played->world, played->slot, played->since, low));
}

/* Emits the last cycle's worth of keys at most, and among them any pending repeat. */
static void emit_keys(const interval *played, const inb_place *before, uint32_t *repeats) {
    const inb_clip *clip = played->world->records[played->slot].clip;
    const inb_place *after = &played->after;
    int64_t count = clip->count;
    int64_t mark = tally(played, INB_EVENT_KEY, before);
    int64_t last = tally(played, INB_EVENT_KEY, after);
    int64_t way = last < mark ? -1 : 1;
    int64_t most = most_keys_in_a_step(clip);
    if ((last - mark) * way > most) mark = last - way * most;

    for (; mark != last; mark += way) {
        int64_t passed = way < 0 ? mark - 1 : mark;
        int64_t cycle = after->cycle - 2 + passed / count;
        bool mirrored = clip->details->yoyo && (cycle & 1);
        uint32_t key = (uint32_t)(mirrored ? count - 1 - passed % count : passed % count);
        if (*repeats && (cycle - repeats_begun(after)) * way >= 0) {
            emit(played, INB_EVENT_REPEAT, *repeats, repeats_begun(after));
            *repeats = 0;
        }
        /* A yoyo that turns on a key passes it once. */
        bool turns_here = clip->details->yoyo && clip->details->gap == 0 && cycle != 0 &&
                          passed % count == 0 &&
                          clip->times[key] == (mirrored ? clip->duration : 0);
        if (!turns_here) emit(played, INB_EVENT_KEY, key, mark + way);
    }
}

void inb_events_emit(inb_world *world, uint32_t slot, int64_t since, int64_t from, int64_t to,
                     bool ended) {
    const inb_record *record = &world->records[slot];
    const inb_clip *clip = record->clip;
    if (clip->repeat > 0 || clip->details->frame_events || record->step_events) {
        interval played = {world, slot, since, from, to, inb_place_at(clip, to)};
        inb_place *after = &played.after;
        inb_place before = inb_place_at(clip, from);
        /* What lies at time 0 is passed by leaving it, or by ending there in reverse. */
        if (clip->details->delay == 0 && !inb_clip_is_tween(clip)) {
            const inb_place ahead = {.phase = INB_PHASE_DELAY};
            if (from == 0 && (to > 0 || ended)) before = ahead;
            if (from > 0 && to == 0 && ended) *after = ahead;
        }
        int64_t begun = clip->repeat > 0 ? repeats_begun(after) - repeats_begun(&before) : 0;
        uint32_t repeats = (uint32_t)(begun < 0 ? -begun : begun);
        if (clip->details->frame_events) emit_keys(&played, &before, &repeats);
        if (repeats) emit(&played, INB_EVENT_REPEAT, repeats, repeats_begun(after));

        uint32_t step = record->step_events ? inb_step_at(clip, after->offset) : 0;
        if (record->step_events &&
            (before.cycle != after->cycle || inb_step_at(clip, before.offset) != step)) {
            emit(&played, INB_EVENT_STEP, step, tally(&played, INB_EVENT_STEP, after));
        }
    }
    if (ended) {
        inb_event_emit(world, slot, INB_EVENT_END, 0, inb_slot_clock_at(world, slot, since, to));
    }
}
