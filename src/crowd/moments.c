/*
 * The instants at which single members begin, go on or end. They are in a heap of the crowd's own,
 * and only the soonest is on the world's agenda, as the alarm of an idle clock. So the crowd acts
 * at that exact instant, and after all else that happens then.
 */
#include "crowd/crowd.h"

bool inb_moments_reserve(inb_crowd *crowd, uint32_t count) {
    if (count > UINT32_MAX / 2 - crowd->moments_reserved) return false;
    const uint32_t needed = crowd->moments_reserved + count;
    if (needed > crowd->moment_capacity) {
        const uint32_t capacity = needed + needed / 2;
        inb_member_moment *moments =
            inb_reallocate(inb_crowd_allocator(crowd), crowd->moments, capacity, sizeof *moments);
        if (!moments) return false;
        crowd->moments = moments;
        crowd->moment_capacity = capacity;
    }
    crowd->moments_reserved = needed;
    return true;
}

/* At one instant, the earlier command goes first, and then the lower member. */
static bool comes_before(inb_member_moment a, inb_member_moment b) {
    if (a.when != b.when) return a.when < b.when;
    const inb_call *first = a.playing->call;
    const inb_call *second = b.playing->call;
    return first == second ? a.playing < b.playing : first->run < second->run;
}

static void put(inb_crowd *crowd, uint32_t index, inb_member_moment moment) {
    crowd->moments[index] = moment;
    moment.playing->heap_place = index + 1;
}

/* Puts a moment in the hole at `index`, or above or below that. */
static void sift(inb_crowd *crowd, uint32_t index, inb_member_moment moment) {
    const inb_member_moment *heap = crowd->moments;
    for (; index && comes_before(moment, heap[(index - 1) / 2]); index = (index - 1) / 2) {
        put(crowd, index, heap[(index - 1) / 2]);
    }
    for (uint32_t child; (child = 2 * index + 1) < crowd->moment_count; index = child) {
        child += child + 1 < crowd->moment_count && comes_before(heap[child + 1], heap[child]);
        if (!comes_before(heap[child], moment)) break;
        put(crowd, index, heap[child]);
    }
    put(crowd, index, moment);
}

void inb_moments_set(inb_crowd *crowd, inb_playing *playing, int64_t when) {
    const uint32_t place = playing->heap_place;
    if (when != INB_NEVER) {
        sift(crowd, place ? place - 1 : crowd->moment_count++, (inb_member_moment){when, playing});
    } else if (place) {
        playing->heap_place = 0;
        if (place <= --crowd->moment_count)
            sift(crowd, place - 1, crowd->moments[crowd->moment_count]);
    }
}

static void ring(inb_clock_watch *watch) {
    inb_crowd *crowd = (inb_crowd *)(void *)((char *)watch - offsetof(inb_crowd, alarm_watch));
    inb_observer_note_change(crowd->world, &crowd->observer);
}

inb_status inb_alarm_open(inb_crowd *crowd) {
    inb_clock_def def = inb_clock_defaults(0);
    def.idle = true;
    const inb_status status = inb_clock_add(crowd->world, &def, &crowd->alarm);
    if (status) return status;
    if (!inb_steering_open(crowd->world, crowd->alarm.index) ||
        !inb_clock_watches_open(crowd->world) || !INB_OPEN_COLUMN(crowd->world, clocks.fades))
        return INB_ERROR_MEMORY;
    crowd->alarm_watch.will_change = ring;
    inb_clock_watch_add(crowd->world, crowd->alarm, &crowd->alarm_watch);
    return INB_OK;
}

void inb_alarm_close(inb_crowd *crowd) {
    if (crowd->alarm_watch.will_change)
        inb_clock_watch_remove(crowd->world, crowd->alarm.index, &crowd->alarm_watch);
    inb_motion_remove(crowd->world, crowd->alarm);
    inb_free(inb_crowd_allocator(crowd), crowd->moments);
}

void inb_alarm_set(inb_crowd *crowd) {
    inb_world *world = crowd->world;
    const int64_t when = crowd->moment_count ? crowd->moments[0].when : INB_NEVER;
    if (!inb_record_of(world, crowd->alarm)) return;
    inb_steering *steering = inb_steering_of(world, crowd->alarm.index);
    if (steering->alarm == when) return;
    steering->alarm = when;
    inb_schedule(world, crowd->alarm.index);
}
