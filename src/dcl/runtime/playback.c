#include "dcl/runtime/playback.h"

#include "clip/evaluate.h"
#include "dcl/runtime/entities.h"
#include "dcl/runtime/targets.h"
#include "value/value.h"

inb_dcl_state inb_playback_state(const inb_dcl_runtime *runtime, const inb_entity *entity) {
    const inb_player *player = entity->player;
    bool waits = player && player->rebuild == INB_REBUILD_ALL;
    if (!player || (!entity->tween.data && !waits)) return INB_DCL_NO_TWEEN;
    if (player->completed && !waits) return INB_DCL_COMPLETED;
    if (player->tween.paused) return INB_DCL_PAUSED;
    bool runs = inb_motion_describe(runtime->world, player->motion).state == INB_STATE_RUNNING;
    return waits || runs ? INB_DCL_ACTIVE : INB_DCL_COMPLETED;
}

bool inb_playback_drives(const inb_dcl_runtime *runtime, const inb_entity *entity,
                         inb_channel channel) {
    inb_motion motion = entity->player->motion;
    return inb_motion_slot(runtime->world, motion, channel) != INB_NO_SLOT &&
           inb_motion_describe(runtime->world, motion).state == INB_STATE_RUNNING;
}

inb_pose inb_playback_pose_at(const inb_dcl_runtime *runtime, const inb_entity *entity,
                              double time) {
    const inb_world *world = runtime->world;
    inb_pose pose = entity->pose;
    if (!entity->player || time == inb_world_time(world)) return pose;
    inb_motion motion = entity->player->motion;
    inb_motion_info info = inb_motion_describe(world, motion);
    if (info.state != INB_STATE_RUNNING || info.paused) return pose;
    for (inb_channel channel = INB_CHANNEL_POSITION; channel < INB_CHANNEL_COUNT; channel++) {
        uint32_t slot = inb_motion_slot(world, motion, channel);
        if (slot == INB_NO_SLOT) continue;
        inb_channel_run path;
        inb_channel_run run = inb_channel_run_of(world, slot, &path);
        inb_playhead playhead =
            inb_playhead_at(run.clip, inb_slot_time(world, slot, inb_nanoseconds(time)));
        inb_shape shape = inb_shape_of(run.clip, channel);
        inb_segment segment;
        inb_locate(&run, &playhead, &segment);
        if (segment.kind == INB_SEGMENT_UNTOUCHED) continue;
        inb_evaluate(&run, &shape, &segment, pose.channel[channel]);
        inb_clamp_value(pose.channel[channel]);
    }
    return pose;
}

void inb_playback_pause(inb_dcl_runtime *runtime, inb_entity *entity, bool paused) {
    inb_player *player = entity->player;
    player->completed = inb_playback_state(runtime, entity) == INB_DCL_COMPLETED;
    player->tween.paused = paused;
    player->withheld = 0;
    if (paused) {
        inb_motion_pause(runtime->world, player->motion);
    } else {
        inb_motion_play(runtime->world, player->motion);
    }
}

void inb_playback_stop(inb_dcl_runtime *runtime, inb_entity *entity) {
    inb_motion_remove(runtime->world, entity->player->motion);
    entity->player->motion = (inb_motion){0};
    entity->player->withheld = 0;
}

inb_dcl_entity inb_dcl_describe(const inb_dcl_runtime *runtime, uint32_t entity) {
    inb_dcl_entity info = {.pose = inb_pose_identity(), .state = INB_DCL_NO_TWEEN};
    const inb_entity *found = runtime ? inb_entity_find(runtime, entity) : NULL;
    if (!found || found->id != entity) return info;
    info.exists = inb_entity_exists(found);
    info.pose = found->pose;
    info.parent = found->parent;
    info.state = inb_playback_state(runtime, found);
    if (info.state == INB_DCL_NO_TWEEN) return info;
    inb_progress progress = inb_motion_describe(runtime->world, found->player->motion).progress;
    info.step = progress.step;
    info.mirrored = progress.mirrored;
    info.current_time = info.state == INB_DCL_COMPLETED ? 1 : (float)progress.fraction;
    return info;
}
