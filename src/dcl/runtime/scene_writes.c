#include "dcl/runtime/scene_writes.h"

#include "dcl/runtime/echoes.h"
#include "dcl/runtime/entities.h"
#include "dcl/runtime/hierarchy.h"
#include "dcl/runtime/targets.h"
#include "math/precise.h"

static bool move(inb_dcl_runtime *runtime, inb_entity *entity, inb_channel channel,
                 const float value[4]) {
    if (inb_targets_set(runtime, entity, channel, value) != INB_OK) return false;
    inb_entity_set_channel(runtime, entity, channel, value);
    if (entity->player) entity->player->withheld &= ~(1U << channel);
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

bool inb_apply_transform(inb_dcl_runtime *runtime, inb_entity *entity, const inb_pose *pose,
                         uint32_t parent, uint32_t timestamp) {
    const inb_pose written = pose ? *pose : inb_pose_identity();
    inb_pose meant = written;
    uint32_t moves =
        pose && entity->player
            ? inb_echo_interpret(runtime, entity, &meant, parent != entity->parent, timestamp)
            : UINT32_MAX;
    inb_pose own = written;
    inb_trs_apply(&entity->scene_trs, ~moves, &own);
    for (inb_channel channel = INB_CHANNEL_POSITION; channel <= INB_CHANNEL_SCALE; channel++) {
        if (moves >> channel & 1 && !move(runtime, entity, channel, meant.channel[channel])) {
            return false;
        }
    }
    entity->scene_trs = inb_trs_of(&own);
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
