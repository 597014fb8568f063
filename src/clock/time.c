/* From the world's time to a motion's own time, and back. */
#include "clock/clock.h"

inb_timing inb_timing_of(const inb_world *world, uint32_t slot) {
    const inb_clip *clip = world->slots.records[slot].clip;
    return clip ? inb_clip_timing(clip) : world->clocks.timings[slot];
}

/* The result may overflow, and so may the record's offset; their sum is right all the same. */
static uint64_t scaled_world_time(const inb_world *world, uint32_t slot, int64_t when) {
    if (!inb_record_ticks(&world->slots.records[slot])) return 0;
    double speed = inb_slot_speed(world, slot);
    if (speed == 1) return (uint64_t)when;
    int64_t epochs = (when & ~(INB_EPOCH - 1)) / INB_EPOCH;
    return (uint64_t)epochs * (uint64_t)(int64_t)inb_scale_time(INB_EPOCH, speed) +
           (uint64_t)(int64_t)inb_scale_time(inb_epoch_time(when), speed);
}

int64_t inb_slot_time(const inb_world *world, uint32_t slot, int64_t when) {
    const uint64_t offset = (uint64_t)world->slots.records[slot].offset;
    const int64_t time = (int64_t)(offset + scaled_world_time(world, slot, when));
    return time > INB_MAX_NS ? INB_MAX_NS : time < -INB_MAX_NS ? -INB_MAX_NS : time;
}

int64_t inb_when_time_reaches(const inb_world *world, uint32_t slot, int64_t since, int64_t time) {
    double speed = inb_slot_speed(world, slot);
    int64_t sign = speed < 0 ? -1 : 1;
    if (time > INB_MAX_NS || time < -INB_MAX_NS) return INB_NEVER;
    int64_t ahead = (time - inb_slot_time(world, slot, since)) * sign;
    if (ahead <= 0) return since;
    if (speed == 0) return INB_NEVER;

    /* Scaled time is rounded once in each epoch, so the answer is searched for near an estimate. */
    double estimate = (double)ahead / inb_abs(speed);
    double doubt = (estimate * 0x1p-42 + 2) * (1 + 1 / inb_abs(speed));
    if (estimate + doubt > (double)(INB_MAX_NS - since)) return INB_NEVER;
    if (inb_abs(speed) == 1) return since + ahead;
    int64_t low = since + (estimate > doubt ? (int64_t)(estimate - doubt) : 0);
    int64_t high = since + (int64_t)(estimate + doubt);
    while (low < high) {
        int64_t middle = low + (high - low) / 2;
        if ((time - inb_slot_time(world, slot, middle)) * sign <= 0) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return low;
}

int64_t inb_when_run_ends(const inb_world *world, uint32_t first) {
    const inb_timing timing = inb_timing_of(world, first);
    const bool backwards = inb_slot_speed(world, first) < 0;
    if (backwards && timing.runs_backwards) return INB_NEVER;
    return inb_when_time_reaches(world, first, world->time.now,
                                 backwards ? 0 : inb_timing_end(&timing));
}

int64_t inb_run_origin(const inb_world *world, uint32_t first, double speed) {
    if (speed >= 0) return 0;
    const inb_timing timing = inb_timing_of(world, first);
    const int64_t end = inb_timing_end(&timing);
    return end == INB_NEVER ? 0 : end;
}

void inb_slot_set_time(inb_world *world, uint32_t slot, int64_t time) {
    inb_record *record = &world->slots.records[slot];
    record->offset = (int64_t)((uint64_t)time - scaled_world_time(world, slot, world->time.now));
    record->anchored = world->clocks.details != NULL;
    if (record->anchored) inb_clock_at(world, slot)->reported_until = world->time.now;
    if (record->clip) return;
    world->clocks.ticking_count += (uint32_t)(inb_record_ticks(record) - record->counted);
    record->counted = inb_record_ticks(record);
}

void inb_clock_set_rate(inb_world *world, uint32_t first, bool paused, double speed) {
    inb_clock_will_change(world, first);
    const int64_t time = inb_run_time(world, first);
    INB_EACH_SLOT (slot, world, first) {
        world->slots.records[slot].paused = paused;
        if (world->slots.records[slot].scaled) world->clocks.speeds[slot] = speed;
        inb_slot_set_time(world, slot, time);
    }
}

bool inb_slot_catch_up(inb_world *world, uint32_t slot) {
    inb_record *record = &world->slots.records[slot];
    const int64_t now = world->time.now;
    const int64_t since =
        record->anchored ? inb_clock_at(world, slot)->reported_until : world->time.previous;
    /* A motion that is begun in the past meets other motions that have gone further. */
    if (since > now) return false;
    const double speed = inb_slot_speed(world, slot);
    const int64_t from = inb_slot_time(world, slot, since);
    int64_t time = inb_slot_time(world, slot, now);
    /* A fast clock and a long step can overflow the time. */
    if (!inb_within((double)from + (double)(now - since) * speed, (double)INB_MAX_NS)) {
        time = speed < 0 ? -INB_MAX_NS : INB_MAX_NS;
    }
    const inb_timing timing = inb_timing_of(world, slot);
    const bool ended = inb_timing_is_over(&timing, time, speed);
    if (ended) time = speed < 0 ? 0 : inb_timing_end(&timing);
    if (record->first) inb_events_emit(world, slot, since, from, time, ended);
    if (ended) inb_clock_will_change(world, slot);
    if (ended) record->state = INB_STATE_FINISHED;
    inb_slot_set_time(world, slot, time);
    return true;
}

int64_t inb_grid_next(const inb_world *world, int64_t origin, uint32_t *ticks_in_step) {
    const int64_t now = world->time.now;
    int64_t ticks = 1;
    if (++*ticks_in_step > INB_FINE_TICKS && now < world->time.until) {
        /* The strides vary, so that they cannot lock on to the period of a loop. */
        const uint32_t left =
            *ticks_in_step < 2 * INB_FINE_TICKS ? 2 * INB_FINE_TICKS - *ticks_in_step : 1;
        const int64_t mean = (world->time.until - now) / INB_GRID_TICK / left;
        ticks += mean / 2 + (int64_t)(*ticks_in_step * 2654435769U * 0x1p-32 * (double)mean);
    }
    const int64_t past = ((now - origin) % INB_GRID_TICK + INB_GRID_TICK) % INB_GRID_TICK;
    return now - past + ticks * INB_GRID_TICK;
}
