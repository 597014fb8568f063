#include "dcl/runtime/targets.h"

#include "dcl/runtime/entities.h"
#include "dcl/runtime/hierarchy.h"
#include "value/layers.h"

static inb_type type_of(inb_channel channel) {
    return channel == INB_CHANNEL_ROTATION ? INB_TYPE_QUATERNION
           : channel <= INB_CHANNEL_SCALE  ? INB_TYPE_VEC3
                                           : INB_TYPE_VEC2;
}

static bool open_target(inb_dcl_runtime *runtime, inb_entity *entity, inb_channel channel) {
    inb_dcl_buffer *owners = &runtime->owners;
    inb_target *target = &entity->player->targets[channel];
    if (target->generation) return true;
    inb_target_def def = inb_target_defaults(type_of(channel));
    memcpy(def.value, entity->pose.channel[channel], sizeof def.value);
    if (!inb_dcl_buffer_reserve(runtime, owners, owners->count + 1, sizeof(inb_owner)) ||
        inb_target_add(runtime->world, &def, target) != INB_OK) {
        return false;
    }
    if (target->index == owners->count) owners->count++;
    ((inb_owner *)owners->items)[target->index] = (inb_owner){entity->id, channel};
    return true;
}

bool inb_targets_bind(inb_dcl_runtime *runtime, inb_entity *entity, inb_motion_def *def) {
    for (inb_channel channel = INB_CHANNEL_POSITION; channel < INB_CHANNEL_COUNT; channel++) {
        if (!inb_clip_drives(def->clip, channel)) continue;
        if (!open_target(runtime, entity, channel)) return false;
        def->targets[channel] = entity->player->targets[channel];
    }
    return true;
}

void inb_targets_remove(inb_dcl_runtime *runtime, inb_entity *entity) {
    for (inb_channel channel = INB_CHANNEL_POSITION; channel < INB_CHANNEL_COUNT; channel++) {
        inb_target_remove(runtime->world, entity->player->targets[channel]);
    }
}

inb_status inb_targets_set(inb_dcl_runtime *runtime, const inb_entity *entity, inb_channel channel,
                           const float value[4]) {
    if (!entity->player || !entity->player->targets[channel].generation) return INB_OK;
    return inb_target_set(runtime->world, entity->player->targets[channel], type_of(channel),
                          value);
}

void inb_clamp_value(float value[4]) {
    const float most = (float)INB_MAX_VALUE;
    for (int i = 0; i < 4; i++) {
        value[i] = value[i] > most ? most : value[i] < -most ? -most : value[i];
    }
}

static const inb_owner *owner_of(const inb_dcl_runtime *runtime, uint32_t target) {
    return (const inb_owner *)runtime->owners.items + target;
}

static void apply_change(inb_dcl_runtime *runtime, const inb_change *change, bool time_passed) {
    const inb_channel channel = owner_of(runtime, change->target)->channel;
    inb_entity *entity = inb_entity_find(runtime, owner_of(runtime, change->target)->entity);
    float value[4];
    for (int i = 0; i < 4; i++) {
        value[i] =
            change->components >> i & 1 ? change->value[i] : entity->pose.channel[channel][i];
    }
    inb_clamp_value(value);
    inb_entity_set_channel(runtime, entity, channel, value);
    inb_entity_enqueue(runtime, entity, INB_QUEUE_WRITTEN);
    entity->player->in_flight |= (uint32_t)time_passed << channel;
    entity->player->unsent = true;
}

void inb_targets_collect(inb_dcl_runtime *runtime, bool time_passed) {
    inb_change changes[64];
    for (uint32_t count; (count = inb_world_publish(runtime->world, changes, 64)) > 0;) {
        for (uint32_t i = 0; i < count; i++) apply_change(runtime, &changes[i], time_passed);
    }
}

bool inb_targets_will_move(const inb_dcl_runtime *runtime, const inb_entity *entity) {
    if (!entity->player) return false;
    const inb_motion_info info = inb_motion_describe(runtime->world, entity->player->motion);
    return info.state == INB_STATE_RUNNING && !info.paused && info.progress.phase != INB_PHASE_DONE;
}

void inb_targets_restore(inb_dcl_runtime *runtime) {
    const inb_world *world = runtime->world;
    for (size_t n = runtime->queues[INB_QUEUE_OVERRIDDEN].count; n > 0; n--) {
        inb_entity *entity = inb_entity_dequeue(runtime, INB_QUEUE_OVERRIDDEN);
        if (!inb_targets_will_move(runtime, entity)) continue;
        const inb_motion_info info = inb_motion_describe(world, entity->player->motion);
        EACH_CHANNEL (channel) {
            if (!(info.touched >> channel & 1)) continue;
            inb_change change = {.target = entity->player->targets[channel].index,
                                 .components = 15};
            const uint32_t slot = inb_motion_slot(world, entity->player->motion, channel);
            memcpy(change.value, inb_four(world->values.current, slot), sizeof change.value);
            apply_change(runtime, &change, false);
        }
    }
}

inb_entity *inb_targets_entity(const inb_dcl_runtime *runtime, inb_motion motion) {
    uint32_t target = runtime->world->targets.layers[motion.index].target;
    return inb_entity_find(runtime, owner_of(runtime, target)->entity);
}
