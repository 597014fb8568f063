#include "dcl/runtime/scene_writes.h"

#include "dcl/runtime/echoes.h"
#include "dcl/runtime/entities.h"
#include "dcl/runtime/hierarchy.h"
#include "dcl/runtime/playback.h"
#include "dcl/runtime/targets.h"
#include "math/precise.h"

static bool move(inb_dcl_runtime *runtime, inb_entity *entity, inb_channel channel,
                 const float value[4]) {
    if (inb_targets_set(runtime, entity, channel, value) != INB_OK) return false;
    inb_entity_set_channel(runtime, entity, channel, value);
    if (!entity->player) return true;
    entity->player->withheld &= ~(1U << channel);
    inb_entity_enqueue(runtime, entity, INB_QUEUE_OVERRIDDEN);
    return true;
}

/* Applies the scene's last-write-wins rule, to track which Transform the scene will hold. */
static void track_latest(inb_entity *entity, const inb_pose *pose, uint32_t timestamp) {
    if (timestamp > entity->transform_timestamp || !entity->latest_is_ours) {
        inb_dcl_encode_transform(pose, entity->parent, entity->latest);
        entity->transform_timestamp = timestamp;
        entity->latest_is_ours = false;
    }
    entity->latest_is_tied = entity->latest_is_ours &&
                             (entity->latest_is_tied || timestamp == entity->transform_timestamp);
}

static bool move_channels(inb_dcl_runtime *runtime, inb_entity *entity, uint32_t channels,
                          const inb_pose *pose) {
    EACH_CHANNEL (channel) {
        if (channels >> channel & 1 && !move(runtime, entity, channel, pose->channel[channel])) {
            return false;
        }
    }
    return true;
}

/* A scene that writes the Transform as it deletes the Tween says where the entity stops. */
static bool stops_here(const inb_dcl_runtime *runtime, const inb_player *player) {
    return player->stop_tick == runtime->ticks && player->edit_tick == runtime->ticks &&
           !player->contested;
}

bool inb_apply_stop(inb_dcl_runtime *runtime, inb_entity *entity) {
    inb_playback_stop(runtime, entity);
    entity->player->stop_tick = runtime->ticks;
    const inb_pose written = inb_echo_last_written(entity);
    return !stops_here(runtime, entity->player) ||
           move_channels(runtime, entity, UINT32_MAX, &written);
}

bool inb_apply_transform(inb_dcl_runtime *runtime, inb_entity *entity, const inb_pose *pose,
                         uint32_t parent, uint32_t timestamp) {
    const inb_pose written = pose ? *pose : inb_pose_identity();
    inb_pose meant = written;
    const bool may_echo = pose && entity->player;
    uint32_t moves = may_echo ? inb_echo_interpret(runtime, entity, &meant, timestamp) : UINT32_MAX;
    if (may_echo && stops_here(runtime, entity->player)) {
        meant = written;
        moves = UINT32_MAX;
    }
    if (!move_channels(runtime, entity, moves, &meant)) return false;
    inb_entity_set_parent(runtime, entity, parent);
    track_latest(entity, &written, timestamp);
    if (entity->player) inb_entity_enqueue(runtime, entity, INB_QUEUE_FLUSH);
    return true;
}

/* We never send a Material, so an offset or tiling that equals the previous one is not an edit. */
bool inb_apply_texture(inb_dcl_runtime *runtime, inb_entity *entity, const inb_pose *pose) {
    for (int i = 0; i < 2; i++) {
        inb_channel channel = (inb_channel)(INB_CHANNEL_OFFSET + i);
        float value[4] = {pose->channel[channel][0], pose->channel[channel][1]};
        if (value[0] == entity->texture[i][0] && value[1] == entity->texture[i][1]) continue;
        for (int j = 0; channel == INB_CHANNEL_OFFSET && j < 2; j++) {
            value[2 + j] = (float)inb_fraction(value[j]);
        }
        if (!move(runtime, entity, channel, value)) return false;
        memcpy(entity->texture[i], value, sizeof entity->texture[i]);
    }
    return true;
}
