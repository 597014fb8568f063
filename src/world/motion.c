/* A motion's slots: taking them, giving them back, and finding them. */
#include "clip/kinds.h"
#include "world/clock.h"

static bool open_columns(inb_world *world, const inb_motion_def *def, bool converts) {
    const inb_clip *clip = def->clip;
    const bool reads = inb_clip_is_tween(clip) || (clip->flags & INB_CLIP_NEEDS_INITIAL);
    const bool alternates = clip->details->direction >= INB_DIRECTION_ALTERNATE;
    const bool several = clip->channels & (clip->channels - 1);
    return (def->speed == 1 || inb_column_open(world, INB_COLUMN_SPEEDS, sizeof(double))) &&
           (!several || inb_column_open(world, INB_COLUMN_SIBLINGS, sizeof(uint32_t))) &&
           (!converts || inb_column_open(world, INB_COLUMN_CONVERTED, sizeof(float[4]))) &&
           (!reads || inb_column_open(world, INB_COLUMN_INITIALS, sizeof(float[4]))) &&
           (!alternates || inb_column_open(world, INB_COLUMN_FIRSTS, sizeof(float[4])));
}

static inb_record new_record(const inb_motion_def *def, uint32_t channel) {
    return (inb_record){
        .clip = def->clip,
        .lane = INB_NO_LANE,
        .channel = channel,
        .state = INB_STATE_IDLE,
        .paused = def->paused,
        .step_events = def->step_events && inb_clip_is_tween(def->clip),
        .aimed = def->targets[channel].generation != 0,
    };
}

/* Makes all the room that the motion will ever need, and finds each channel's group. */
static bool reserve(inb_world *world, const inb_motion_def *def, const uint8_t *conversions,
                    int32_t groups[INB_CHANNEL_COUNT]) {
    const inb_clip *clip = def->clip;
    uint32_t count = (uint32_t)__builtin_popcount(clip->channels);
    bool converts = def->convert;
    for (uint32_t channel = 0; channel < INB_CHANNEL_COUNT; channel++) {
        if (!inb_clip_drives(clip, channel)) continue;
        inb_group_kind kind = {inb_shape_of(clip, channel), conversions[channel], def->speed != 1};
        groups[channel] = inb_group_reserve(world, &kind, count);
        if (groups[channel] < 0) return false;
        converts |= conversions[channel] != INB_CONVERT_NONE;
    }
    const inb_record first = new_record(def, (uint32_t)__builtin_ctz(clip->channels));
    return inb_slots_reserve(world, count) && open_columns(world, def, converts) &&
           inb_events_reserve(world, inb_event_budget(&first));
}

/* Returns the first slot. */
static uint32_t take_slots(inb_world *world, const inb_motion_def *def, const int32_t *groups) {
    const inb_pose *initial = def->initial ? def->initial : &inb_identity;
    uint32_t first = INB_NO_SLOT;
    uint32_t last = INB_NO_SLOT;
    for (uint32_t channel = 0; channel < INB_CHANNEL_COUNT; channel++) {
        if (!inb_clip_drives(def->clip, channel)) continue;
        uint32_t slot = inb_slot_take(world);
        if (first == INB_NO_SLOT) first = last = slot;
        inb_record record = new_record(def, channel);
        record.generation = world->records[slot].generation;
        record.group = (unsigned)groups[channel];
        record.first = slot == first;
        world->records[slot] = record;
        inb_clip_retain(def->clip);
        world->groups[groups[channel]].reserved++;
        if (world->speeds) world->speeds[slot] = def->speed;
        if (world->initials)
            memcpy(inb_four(world->initials, slot), initial->channel[channel], sizeof(float[4]));
        if (def->idle) inb_slot_store(world, slot, initial->channel[channel]);
        if (world->siblings) {
            world->siblings[last] = slot - last;
            world->siblings[slot] = first - slot;
        }
        last = slot;
    }
    return first;
}

inb_status inb_motion_allocate(inb_world *world, const inb_motion_def *def,
                               const uint8_t *conversions, uint32_t *first) {
    int32_t groups[INB_CHANNEL_COUNT] = {0};
    if (!reserve(world, def, conversions, groups)) return INB_ERROR_MEMORY;
    if (def->clip->flags & INB_CLIP_NEEDS_BINDING) {
        inb_motion_def bound = *def;
        inb_status status = inb_clip_bind(def->clip, def->initial, &bound.clip);
        if (status) return status;
        *first = take_slots(world, &bound, groups);
        inb_clip_release(bound.clip);
    } else {
        *first = take_slots(world, def, groups);
    }
    world->events_reserved += inb_event_budget(&world->records[*first]);
    world->motion_count++;
    return INB_OK;
}

void inb_motion_free(inb_world *world, uint32_t first) {
    /* The lanes go first, as the clip is still on its way into the cache. */
    INB_EACH_SLOT (slot, world, first) {
        inb_lane_release(world, slot);
        inb_group_of(world, slot)->reserved--;
    }
    world->events_reserved -= inb_event_budget(&world->records[first]);
    world->motion_count--;
    INB_EACH_SLOT (slot, world, first) inb_slot_free(world, slot);
}

uint32_t inb_motion_slot(const inb_world *world, inb_motion motion, inb_channel channel) {
    if (!inb_record_of(world, motion)) return INB_NO_SLOT;
    INB_EACH_SLOT (slot, world, motion.index) {
        if (world->records[slot].channel == channel) return slot;
    }
    return INB_NO_SLOT;
}

const float *inb_motion_value(const inb_world *world, inb_motion motion, inb_channel channel) {
    uint32_t slot = inb_motion_slot(world, motion, channel);
    return slot == INB_NO_SLOT ? NULL : inb_four(world->values, slot);
}
