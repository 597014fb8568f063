#include "world/run.h"

#include "clip/keyframes/keyframes.h"
#include "clip/tweens/route.h"

/* How far a value may come back changed from a host, which stores radians, or bytes of colour. */
#define HOST_ROUNDING 1e-4
#define COLOR_ROUNDING 0.004

int64_t inb_run_origin(const inb_clip *clip, double speed) {
    int64_t end = speed < 0 ? inb_clip_end(clip) : 0;
    return end == INB_NEVER ? 0 : end;
}

void inb_run_set(inb_world *world, uint32_t first, inb_state state, int64_t time) {
    const inb_clip *clip = world->records[first].clip;
    int64_t end = inb_clip_end(clip);
    if (time < 0 && !inb_clip_runs_backwards(clip)) time = 0;
    if (time > end) time = end;
    INB_EACH_SLOT (slot, world, first) {
        inb_record *record = &world->records[slot];
        record->state = state;
        record->begun = true;
        inb_slot_set_time(world, slot, time);
        inb_slot_refresh(world, slot, false);
        if (record->touched) inb_slot_mark(world, slot);
    }
}

void inb_run_set_clock(inb_world *world, uint32_t first, bool paused, double speed) {
    int64_t time = inb_run_time(world, first);
    INB_EACH_SLOT (slot, world, first) {
        world->records[slot].paused = paused;
        if (world->speeds) world->speeds[slot] = speed;
        inb_slot_set_time(world, slot, time);
    }
}

/* Moves each channel to a group whose kernel multiplies the clock by a speed. */
bool inb_run_allow_speed(inb_world *world, uint32_t first) {
    if (inb_group_of(world, first)->kind.scaled) return true;
    if (!inb_column_open(world, INB_COLUMN_SPEEDS, sizeof *world->speeds)) return false;
    int32_t groups[INB_CHANNEL_COUNT] = {0};
    INB_EACH_SLOT (slot, world, first) {
        inb_group_kind kind = inb_group_of(world, slot)->kind;
        int32_t *group = &groups[world->records[slot].channel];
        kind.scaled = true;
        *group = inb_group_reserve(world, &kind, INB_CHANNEL_COUNT);
        if (*group < 0) return false;
    }
    INB_EACH_SLOT (slot, world, first) {
        inb_lane_release(world, slot);
        inb_group_of(world, slot)->reserved--;
        world->records[slot].group = (unsigned)groups[world->records[slot].channel];
        inb_group_of(world, slot)->reserved++;
        world->speeds[slot] = 1;
    }
    inb_run_refresh(world, first);
    return true;
}

void inb_run_refresh(inb_world *world, uint32_t first) {
    if (world->records[first].state != INB_STATE_RUNNING) return;
    INB_EACH_SLOT (slot, world, first) {
        if (inb_slot_refresh(world, slot, false)) inb_slot_mark(world, slot);
    }
}

void inb_run_catch_up(inb_world *world, uint32_t first) {
    if (!world->stepping || !inb_record_ticks(&world->records[first])) return;
    INB_EACH_SLOT (slot, world, first) {
        if (inb_slot_wake(world, slot, false)) inb_slot_mark(world, slot);
    }
}

bool inb_run_stop(inb_world *world, uint32_t first, bool fills) {
    if (world->records[first].state != INB_STATE_RUNNING) return false;
    int64_t time = inb_run_time(world, first);
    bool restores = fills && inb_fill_restores(world->records[first].clip->details->fill) &&
                    world->records[first].touched;
    INB_EACH_SLOT (slot, world, first) {
        world->records[slot].state = INB_STATE_IDLE;
        inb_slot_set_time(world, slot, time);
        inb_lane_release(world, slot);
        if (!restores) continue;
        inb_slot_store(world, slot, inb_four(world->initials, slot));
        inb_slot_mark(world, slot);
    }
    return restores;
}

static bool nearly(const float *a, const float *b, uint32_t width, double sign, double rounding) {
    for (uint32_t i = 0; i < width; i++) {
        if (!inb_within(a[i] - sign * b[i], rounding + 1e-6 * inb_abs(b[i]))) return false;
    }
    return true;
}

bool inb_slot_left(const inb_world *world, uint32_t slot, const float *present) {
    const inb_record *record = &world->records[slot];
    const inb_clip *clip = record->clip;
    const float *left = inb_four(world->values, slot);
    if (!record->touched) return false;
    if (inb_clip_is_tween(clip) && inb_route_of(clip, record->channel)->travels) return false;
    if (record->channel == INB_CHANNEL_ROTATION || clip->type == INB_TYPE_QUATERNION) {
        return nearly(present, left, 4, 1, HOST_ROUNDING) ||
               nearly(present, left, 4, -1, HOST_ROUNDING);
    }
    if (record->channel == INB_CHANNEL_OFFSET && nearly(present, left + 2, 2, 1, HOST_ROUNDING))
        return true;
    uint32_t width = clip->width ? clip->width : record->channel < INB_CHANNEL_OFFSET ? 3 : 2;
    return nearly(present, left, width, 1,
                  clip->type == INB_TYPE_COLOR ? COLOR_ROUNDING : HOST_ROUNDING);
}

void inb_slot_set_start(inb_world *world, uint32_t slot, const float *initial,
                        const float *velocity) {
    const inb_record *record = &world->records[slot];
    if (!world->initials) return;
    float *kept = memmove(inb_four(world->initials, slot), initial, sizeof(float[4]));
    if (record->first && (record->clip->flags & INB_CLIP_BOUND)) {
        inb_clip_rebind(record->clip, kept, velocity);
    }
}

bool inb_slot_rebase(inb_world *world, uint32_t slot, const float value[4]) {
    if (world->records[slot].state != INB_STATE_RUNNING) return true;
    inb_channel_run path;
    inb_channel_run run = inb_channel_run_of(world, slot, &path);
    inb_place place = inb_place_at(run.clip, inb_run_time(world, slot));
    inb_seed seed;
    if (!inb_tweens_seed(&run, &place, value, &seed)) return true;
    if (!inb_column_open(world, INB_COLUMN_SEEDS, sizeof(inb_seed *))) return false;
    if (!world->seeds[slot])
        world->seeds[slot] = inb_allocate_zeroed(world->allocator, sizeof seed);
    if (world->seeds[slot]) *world->seeds[slot] = seed;
    return world->seeds[slot] != NULL;
}
