/* One motion's run: sets its clock, and keeps the values of all its slots in step. */
#include "clip/keyframes/keyframes.h"
#include "value/value.h"

void inb_run_set(inb_world *world, uint32_t first, inb_state state, int64_t time) {
    inb_clock_will_change(world, first);
    const inb_timing timing = inb_timing_of(world, first);
    const int64_t end = inb_timing_end(&timing);
    if (time < 0 && !timing.runs_backwards) time = 0;
    if (time > end) time = end;
    INB_EACH_SLOT (slot, world, first) {
        inb_record *record = &world->slots.records[slot];
        record->state = state;
        record->begun = true;
        inb_slot_set_time(world, slot, time);
        inb_slot_refresh(world, slot, false);
        if (record->touched) inb_slot_mark(world, slot);
    }
    if (!world->clocks.details) return;
    inb_clock_at(world, first)->reverted = false;
    inb_clock_check_start(world, first);
}

/* Moves each channel to a pool whose kernel multiplies the world's time by a speed. */
static bool scale_lanes(inb_world *world, uint32_t first) {
    if (!INB_OPEN_COLUMN(world, clocks.speeds)) return false;
    int32_t pools[INB_CHANNEL_COUNT] = {0};
    INB_EACH_SLOT (slot, world, first) {
        inb_lane_format format = inb_pool_of(world, slot)->format;
        int32_t *pool = &pools[world->slots.records[slot].channel];
        format.scaled = true;
        *pool = inb_pool_reserve(world, &format, INB_CHANNEL_COUNT);
        if (*pool < 0) return false;
    }
    INB_EACH_SLOT (slot, world, first) {
        inb_record *record = &world->slots.records[slot];
        inb_lane_release(world, slot);
        inb_pool_of(world, slot)->reserved--;
        record->pool = (unsigned)pools[record->channel];
        record->scaled = true;
        inb_pool_of(world, slot)->reserved++;
        world->clocks.speeds[slot] = 1;
    }
    inb_run_refresh(world, first);
    return true;
}

bool inb_run_allow_speed(inb_world *world, uint32_t first) {
    inb_record *record = &world->slots.records[first];
    if (record->scaled) return true;
    if (record->clip) return scale_lanes(world, first);
    /* Only a group is made unscaled, so that its members can use the faster kernels. */
    INB_EACH_CHILD (child, world, first) {
        if (!inb_run_allow_speed(world, child)) return false;
    }
    record->scaled = true;
    return true;
}

void inb_run_refresh(inb_world *world, uint32_t first) {
    if (world->slots.records[first].state != INB_STATE_RUNNING) return;
    INB_EACH_SLOT (slot, world, first) {
        if (inb_slot_refresh(world, slot, false)) inb_slot_mark(world, slot);
    }
}

void inb_run_catch_up(inb_world *world, uint32_t first) {
    if (!world->time.stepping || !inb_record_ticks(&world->slots.records[first])) return;
    INB_EACH_SLOT (slot, world, first) {
        if (inb_slot_catch_up(world, slot) && inb_slot_refresh(world, slot, false))
            inb_slot_mark(world, slot);
    }
}

bool inb_run_stop(inb_world *world, uint32_t first, bool fills) {
    const inb_record *record = &world->slots.records[first];
    if (record->state != INB_STATE_RUNNING) return false;
    inb_clock_will_change(world, first);
    const int64_t time = inb_run_time(world, first);
    const bool restores =
        fills && record->touched && inb_fill_restores(record->clip->details->fill);
    INB_EACH_SLOT (slot, world, first) {
        world->slots.records[slot].state = INB_STATE_IDLE;
        inb_slot_set_time(world, slot, time);
        inb_lane_release(world, slot);
        if (!restores) continue;
        inb_slot_store(world, slot, inb_four(world->values.initials, slot));
        inb_slot_mark(world, slot);
    }
    return restores;
}
