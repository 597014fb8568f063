#include "dcl/runtime/playback.h"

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

inb_clip *inb_playback_clip(const inb_dcl_runtime *runtime, const inb_entity *entity) {
    const inb_motion motion = entity->player ? entity->player->motion : (inb_motion){0};
    if (inb_motion_describe(runtime->world, motion).state != INB_STATE_RUNNING) return NULL;
    return runtime->world->slots.records[motion.index].clip;
}

uint32_t inb_playback_continuous_numbers(const inb_dcl_runtime *runtime, const inb_entity *entity) {
    const inb_clip *clip = inb_playback_clip(runtime, entity);
    const inb_motion_info info = inb_motion_describe(runtime->world, entity->player->motion);
    if (!clip || info.paused) return 0;
    switch (clip->details->steps[info.progress.step].mode) {
    case INB_TWEEN_MOVE_CONTINUOUS: return inb_trs_numbers_of(INB_CHANNEL_POSITION);
    case INB_TWEEN_ROTATE_CONTINUOUS: return INB_TRS_ROTATION_NUMBERS;
    default: return 0;
    }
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
        inb_entity_enqueue(runtime, entity, INB_QUEUE_OVERRIDDEN);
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
