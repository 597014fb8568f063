/*
 * A motion's time is its offset plus the world's clock times its speed, in whole nanoseconds.
 * Kernels work in doubles, which are exact only so far, so they count from the start of an epoch.
 */
#ifndef INB_WORLD_CLOCK_H
#define INB_WORLD_CLOCK_H

#include "world/world.h"

/* About 73 minutes. */
#define INB_EPOCH ((int64_t)1 << 42)
/* Above this speed an epoch does not fit INB_ROUNDER, and the plain evaluator takes over. */
#define INB_KERNEL_SPEED 500
/* Adding this rounds a double below 2^51 to a whole number. */
#define INB_ROUNDER 0x1.8p52

static inline double inb_epoch_time(int64_t clock) { return (double)(clock & (INB_EPOCH - 1)); }

static inline double inb_scale_time(double time, double speed) {
    double scaled = time * speed;
    return inb_abs(scaled) < 0x1p51 ? (scaled + INB_ROUNDER) - INB_ROUNDER : scaled;
}

static inline double inb_slot_speed(const inb_world *world, uint32_t slot) {
    return inb_group_of(world, slot)->kind.scaled ? world->speeds[slot] : 1;
}

static inline bool inb_record_ticks(const inb_record *record) {
    return record->state == INB_STATE_RUNNING && !record->paused;
}

/* The slot's time when the world's clock reads `clock`. */
int64_t inb_slot_time(const inb_world *world, uint32_t slot, int64_t clock);

/* The first clock from `since` on at which a ticking slot has come to `time`; or INB_NEVER. */
int64_t inb_slot_clock_at(const inb_world *world, uint32_t slot, int64_t since, int64_t time);

/* Sets its time now. Call it after any change to its speed or to whether it ticks. */
void inb_slot_set_time(inb_world *world, uint32_t slot, int64_t time);

#endif
