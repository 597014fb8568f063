#include "world/clock.h"

/* It may wrap round, and so may the offset; their sum is right all the same. */
static uint64_t scaled_clock(const inb_world *world, uint32_t slot, int64_t clock) {
    if (!inb_record_ticks(&world->records[slot])) return 0;
    double speed = inb_slot_speed(world, slot);
    if (speed == 1) return (uint64_t)clock;
    int64_t epochs = (clock & ~(INB_EPOCH - 1)) / INB_EPOCH;
    return (uint64_t)epochs * (uint64_t)(int64_t)inb_scale_time(INB_EPOCH, speed) +
           (uint64_t)(int64_t)inb_scale_time(inb_epoch_time(clock), speed);
}

int64_t inb_slot_time(const inb_world *world, uint32_t slot, int64_t clock) {
    int64_t time =
        (int64_t)((uint64_t)world->records[slot].offset + scaled_clock(world, slot, clock));
    return time > INB_MAX_NS ? INB_MAX_NS : time < -INB_MAX_NS ? -INB_MAX_NS : time;
}

int64_t inb_slot_clock_at(const inb_world *world, uint32_t slot, int64_t since, int64_t time) {
    double speed = inb_slot_speed(world, slot);
    int64_t way = speed < 0 ? -1 : 1;
    if (time > INB_MAX_NS || time < -INB_MAX_NS) return INB_NEVER;
    int64_t ahead = (time - inb_slot_time(world, slot, since)) * way;
    if (ahead <= 0) return since;
    if (speed == 0) return INB_NEVER;
    /* A scaled clock is rounded, once in each epoch, so the answer is sought near an estimate. */
    double estimate = (double)ahead / inb_abs(speed);
    double doubt = (estimate * 0x1p-42 + 2) * (1 + 1 / inb_abs(speed));
    if (estimate + doubt > (double)(INB_MAX_NS - since)) return INB_NEVER;
    if (inb_abs(speed) == 1) return since + ahead;
    int64_t low = since + (estimate > doubt ? (int64_t)(estimate - doubt) : 0);
    int64_t high = since + (int64_t)(estimate + doubt);
    while (low < high) {
        int64_t middle = low + (high - low) / 2;
        if ((time - inb_slot_time(world, slot, middle)) * way <= 0) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return low;
}

void inb_slot_set_time(inb_world *world, uint32_t slot, int64_t time) {
    inb_record *record = &world->records[slot];
    record->offset = (int64_t)((uint64_t)time - scaled_clock(world, slot, world->now));
    record->anchored = world->anchors != NULL;
    if (world->anchors) world->anchors[slot] = world->now;
}
