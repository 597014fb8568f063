/* The slots of a clip's motion: taking them, freeing them, and finding them. */
#include "clip/kinds.h"
#include "value/value.h"

static bool open_columns(inb_world *world, const inb_motion_def *def, bool converts) {
    const inb_clip *clip = def->clip;
    const bool reads = inb_clip_is_tween(clip) || (clip->flags & INB_CLIP_NEEDS_INITIAL);
    const bool alternates = clip->details->direction >= INB_DIRECTION_ALTERNATE;
    const bool several = clip->channels & (clip->channels - 1);
    return (def->speed == 1 || INB_OPEN_COLUMN(world, clocks.speeds)) &&
           (!several || INB_OPEN_COLUMN(world, slots.siblings)) &&
           (!converts || inb_column_open(world, &world->values.converted, INB_VALUE_BITS)) &&
           (!reads || inb_column_open(world, &world->values.initials, INB_VALUE_BITS)) &&
           (!alternates || inb_column_open(world, &world->values.resume_points, INB_VALUE_BITS));
}

static inb_record new_record(const inb_motion_def *def, uint32_t channel) {
    return (inb_record){
        .clip = def->clip,
        .lane = INB_NONE,
        .channel = channel,
        .state = INB_STATE_IDLE,
        .paused = def->paused,
        .scaled = def->speed != 1,
        .step_events = def->step_events && inb_clip_is_tween(def->clip),
        .has_target = def->targets[channel].generation != 0,
    };
}

/* Makes all the room that the motion will ever need, and finds each channel's pool. */
static bool reserve(inb_world *world, const inb_motion_def *def, const uint8_t *conversions,
                    int32_t pools[INB_CHANNEL_COUNT]) {
    const inb_clip *clip = def->clip;
    uint32_t count = (uint32_t)__builtin_popcount(clip->channels);
    bool converts = def->convert;
    for (uint32_t channel = 0; channel < INB_CHANNEL_COUNT; channel++) {
        if (!inb_clip_drives(clip, channel)) continue;
        inb_lane_format format = {inb_shape_of(clip, channel), conversions[channel],
                                  def->speed != 1};
        pools[channel] = inb_pool_reserve(world, &format, count);
        if (pools[channel] < 0) return false;
        converts |= conversions[channel] != INB_CONVERT_NONE;
    }
    const inb_record first = new_record(def, (uint32_t)__builtin_ctz(clip->channels));
    return inb_slots_reserve(world, count) && open_columns(world, def, converts) &&
           inb_events_make_room(world, world->events.reserved + inb_event_budget(&first));
}

/* Returns the first slot. */
static uint32_t take_slots(inb_world *world, const inb_motion_def *def, const int32_t *pools) {
    const inb_pose *initial = def->initial ? def->initial : &inb_identity;
    uint32_t first = INB_NO_SLOT;
    uint32_t last = INB_NO_SLOT;
    for (uint32_t channel = 0; channel < INB_CHANNEL_COUNT; channel++) {
        if (!inb_clip_drives(def->clip, channel)) continue;
        uint32_t slot = inb_slot_take(world);
        if (first == INB_NO_SLOT) first = last = slot;
        inb_record record = new_record(def, channel);
        record.generation = world->slots.records[slot].generation;
        record.pool = (unsigned)pools[channel];
        record.first = slot == first;
        world->slots.records[slot] = record;
        inb_clip_retain(def->clip);
        world->values.pools[pools[channel]].reserved++;
        if (world->clocks.speeds) world->clocks.speeds[slot] = def->speed;
        if (world->values.initials)
            memcpy(inb_four(world->values.initials, slot), initial->channel[channel],
                   sizeof(float[4]));
        if (def->idle) inb_slot_store(world, slot, initial->channel[channel]);
        if (world->slots.siblings) {
            world->slots.siblings[last] = slot - last;
            world->slots.siblings[slot] = first - slot;
        }
        last = slot;
    }
    return first;
}

inb_status inb_motion_allocate(inb_world *world, const inb_motion_def *def,
                               const uint8_t *conversions, uint32_t *first) {
    int32_t pools[INB_CHANNEL_COUNT] = {0};
    if (!reserve(world, def, conversions, pools)) return INB_ERROR_MEMORY;
    if (def->clip->flags & INB_CLIP_NEEDS_BINDING) {
        inb_motion_def bound = *def;
        inb_status status = inb_clip_bind(def->clip, def->initial, &bound.clip);
        if (status) return status;
        *first = take_slots(world, &bound, pools);
        inb_clip_release(bound.clip);
    } else {
        *first = take_slots(world, def, pools);
    }
    world->events.reserved += inb_event_budget(&world->slots.records[*first]);
    world->slots.motion_count++;
    return INB_OK;
}

void inb_motion_free(inb_world *world, uint32_t first) {
    const inb_record *record = &world->slots.records[first];
    world->events.reserved -= inb_event_budget(record);
    world->clocks.ticking_count -= record->counted;
    world->slots.motion_count--;
    INB_EACH_SLOT (slot, world, first) {
        inb_clip *clip = world->slots.records[slot].clip;
        inb_lane_release(world, slot);
        if (clip) inb_pool_of(world, slot)->reserved--;
        inb_clip_release(clip);
        inb_slot_set_seed(world, slot, NULL);
        world->values.dirty[slot / 64] &= ~((uint64_t)1 << slot % 64);
        inb_slot_free(world, slot);
    }
}

uint32_t inb_motion_slot(const inb_world *world, inb_motion motion, inb_channel channel) {
    const inb_record *record = inb_record_of(world, motion);
    if (!record || !record->clip) return INB_NO_SLOT;
    INB_EACH_SLOT (slot, world, motion.index) {
        if (world->slots.records[slot].channel == channel) return slot;
    }
    return INB_NO_SLOT;
}

const float *inb_motion_value(const inb_world *world, inb_motion motion, inb_channel channel) {
    uint32_t slot = inb_motion_slot(world, motion, channel);
    return slot == INB_NO_SLOT ? NULL : inb_four(world->values.current, slot);
}
