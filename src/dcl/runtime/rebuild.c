#include "dcl/runtime/rebuild.h"

#include "dcl/runtime/echoes.h"
#include "dcl/runtime/entities.h"
#include "dcl/runtime/playback.h"
#include "dcl/runtime/snapshots.h"
#include "dcl/runtime/targets.h"
#include "world/world.h"

/*
 * A message of a few bytes restarts a sequence of any length, so a scene could request unlimited
 * work. A tick builds at most this many bytes of sequences more than it received. The rest wait.
 */
#define BUDGET_PER_TICK ((int64_t)1 << 20)

void inb_rebuild_request(inb_dcl_runtime *runtime, inb_entity *entity, inb_rebuild rebuild,
                         size_t cause) {
    inb_player *player = entity->player;
    if (rebuild > player->rebuild) player->rebuild = rebuild;
    player->cause = cause;
    inb_entity_enqueue(runtime, entity, INB_QUEUE_REBUILD);
}

static inb_status build_clip(const inb_dcl_runtime *runtime, const inb_tween_def *tween,
                             const inb_register *list, inb_clip **clip) {
    const inb_allocator *allocator = runtime->def.allocator;
    inb_fault fault = {0};
    inb_pb_reader reader = inb_pb_open(list->data, list->length, &fault);
    inb_sequence_def def = inb_sequence_defaults();
    def.step_count = 1 + inb_dcl_read_sequence(reader, &def.loop, NULL, 0);
    inb_tween_def *steps = inb_reallocate(allocator, NULL, def.step_count, sizeof *steps);
    if (!steps) return INB_ERROR_MEMORY;
    steps[0] = *tween;
    inb_dcl_read_sequence(reader, &def.loop, steps + 1, sizeof *steps);
    for (uint32_t i = 0; i < def.step_count; i++) {
        steps[i].ignore_continuous_easing = runtime->def.ignore_continuous_easing;
    }
    def.steps = steps;
    inb_status status = inb_clip_from_sequence(&def, allocator, clip, NULL);
    inb_free(allocator, steps);
    return status;
}

/* Replaces the entity's motion with one that is `time` ms on from `initial`. */
static inb_status play(inb_dcl_runtime *runtime, inb_entity *entity, const inb_pose *initial,
                       double time) {
    inb_player *player = entity->player;
    inb_motion_def def = inb_motion_defaults(NULL);
    inb_status status = build_clip(runtime, &player->tween, &entity->sequence, &def.clip);
    if (status == INB_ERROR_LIMIT) {
        inb_fault fault = {status, player->cause,
                           "the Tween and its sequence last more than 4e12 ms, so it plays alone"};
        inb_runtime_report(runtime, entity->id, INB_DCL_TWEEN_SEQUENCE, &fault);
        status = build_clip(runtime, &player->tween, &(inb_register){0}, &def.clip);
    }
    if (status != INB_OK) return status;
    def.initial = initial;
    def.time = time;
    def.paused = player->tween.paused;
    inb_motion motion;
    status = inb_targets_bind(runtime, entity, &def) ? inb_motion_add(runtime->world, &def, &motion)
                                                     : INB_ERROR_MEMORY;
    inb_clip_release(def.clip);
    if (status != INB_OK) return status;
    inb_playback_stop(runtime, entity);
    player->motion = motion;
    player->completed = false;
    return INB_OK;
}

/*
 * Starts the new Tween. Our reply would show only its start, so a scene that sends a Tween in every
 * tick would never see the entity move. The reply therefore has the pose that the interrupted tween
 * had reached.
 */
static inb_status restart(inb_dcl_runtime *runtime, inb_entity *entity) {
    inb_player *player = entity->player;
    inb_pose seen = entity->pose;
    inb_trs_apply(&player->reached, player->withheld, &seen);
    uint32_t cut_short = player->in_flight;
    inb_echo_replace_start(runtime, entity);
    inb_status status = play(runtime, entity, &entity->pose, 0);
    if (status != INB_OK) return status;
    player->initial = entity->pose;
    inb_motion_info info = inb_motion_describe(runtime->world, player->motion);
    inb_targets_collect(runtime, false);
    player->reached = inb_trs_of(&seen);
    player->withheld = inb_targets_will_move(runtime, entity) ? cut_short & info.touched : 0;
    player->in_flight = player->withheld;
    return INB_OK;
}

/* If the sequence changes while the first Tween is still playing, the entity does not jump. */
static inb_status change_sequence(inb_dcl_runtime *runtime, inb_entity *entity) {
    inb_player *player = entity->player;
    inb_motion_info info = inb_motion_describe(runtime->world, player->motion);
    bool in_tween = info.state != INB_STATE_NONE && !info.progress.step && !info.progress.cycle;
    if (entity->sequence.length == 0 && (!in_tween || info.state != INB_STATE_RUNNING)) {
        inb_playback_stop(runtime, entity);
        player->completed = true;
        return INB_OK;
    }
    if (!in_tween) return restart(runtime, entity);
    inb_pose unmoved = player->initial;
    const inb_clip *old = runtime->world->slots.records[player->motion.index].clip;
    inb_clip_sample(old, &player->initial, info.time, &unmoved);
    inb_status status = play(runtime, entity, &player->initial, info.time);
    if (status != INB_OK) return status;
    /* Give the new motion any moves that the scene has made since the start. */
    const inb_pose present = entity->pose;
    for (inb_channel channel = INB_CHANNEL_POSITION; !status && channel < INB_CHANNEL_COUNT;
         channel++) {
        bool moved = false;
        for (int i = 0; i < 4; i++)
            moved |= present.channel[channel][i] != unmoved.channel[channel][i];
        if (moved) status = inb_targets_set(runtime, entity, channel, present.channel[channel]);
    }
    inb_targets_collect(runtime, false);
    if (player->tween.paused) entity->pose = present;
    return status;
}

/* Returns false if the rebuild has to wait for a later tick. */
static bool rebuild(inb_dcl_runtime *runtime, inb_entity *entity) {
    inb_player *player = entity->player;
    if (!player || player->rebuild == INB_REBUILD_NONE) return true;
    if (entity->sequence.length > 0 && runtime->budget <= 0) return false;
    runtime->budget -= entity->sequence.length;
    inb_snapshot_request(runtime, entity);
    inb_status status = player->rebuild == INB_REBUILD_ALL ? restart(runtime, entity)
                                                           : change_sequence(runtime, entity);
    if (status != INB_OK) {
        inb_runtime_report(runtime, entity->id, INB_DCL_TWEEN,
                           &(inb_fault){status, player->cause, NULL});
    }
    if (status == INB_ERROR_MEMORY) return false;
    player->rebuild = INB_REBUILD_NONE;
    inb_entity_enqueue(runtime, entity, INB_QUEUE_FLUSH);
    return true;
}

void inb_rebuild_run(inb_dcl_runtime *runtime, size_t received) {
    int64_t debt = runtime->budget < 0 ? runtime->budget : 0;
    runtime->budget = debt + BUDGET_PER_TICK + (int64_t)received;
    for (size_t n = runtime->queues[INB_QUEUE_REBUILD].count; n > 0; n--) {
        inb_entity *entity = inb_entity_dequeue(runtime, INB_QUEUE_REBUILD);
        if (!rebuild(runtime, entity)) inb_entity_enqueue(runtime, entity, INB_QUEUE_REBUILD);
    }
}
