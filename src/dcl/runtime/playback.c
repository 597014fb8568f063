/*
 * An entity's Tween and TweenSequence as one motion in the world. Motions are built at the end of
 * a tick, so that the order of the components within it does not matter.
 */
#include "clip/evaluate.h"
#include "dcl/runtime/runtime.h"
#include "value/value.h"

/*
 * A few bytes restart a sequence of any length, so a scene could ask for endless work. Each tick
 * builds this many bytes of sequences more than it received, and the rest wait their turn.
 */
#define CREDIT_PER_TICK ((int64_t)1 << 20)

void inb_playback_request(inb_dcl_runtime *runtime, inb_entity *entity, inb_rebuild rebuild,
                          size_t cause) {
    inb_player *player = entity->player;
    if (rebuild > player->rebuild) player->rebuild = rebuild;
    player->cause = cause;
    inb_entity_enqueue(runtime, entity, INB_QUEUE_REBUILD);
}

inb_dcl_state inb_playback_state(const inb_dcl_runtime *runtime, const inb_entity *entity) {
    const inb_player *player = entity->player;
    bool waits = player && player->rebuild == INB_REBUILD_ALL;
    if (!player || (!entity->tween.data && !waits)) return INB_DCL_NO_TWEEN;
    if (player->over && !waits) return INB_DCL_COMPLETED;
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

inb_pose inb_playback_foresee(const inb_dcl_runtime *runtime, const inb_entity *entity,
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
        inb_place place = inb_place_at(run.clip, inb_slot_time(world, slot, inb_nanoseconds(time)));
        inb_shape shape = inb_shape_of(run.clip, channel);
        inb_segment segment;
        inb_locate(&run, &place, &segment);
        if (segment.kind == INB_SEGMENT_UNTOUCHED) continue;
        inb_evaluate(&run, &shape, &segment, pose.channel[channel]);
        inb_confine(pose.channel[channel], pose.channel[channel]);
    }
    return pose;
}

void inb_playback_pause(inb_dcl_runtime *runtime, inb_entity *entity, bool paused) {
    inb_player *player = entity->player;
    player->over = inb_playback_state(runtime, entity) == INB_DCL_COMPLETED;
    player->tween.paused = paused;
    player->withheld = 0;
    (paused ? inb_motion_pause : inb_motion_play)(runtime->world, player->motion);
}

void inb_playback_stop(inb_dcl_runtime *runtime, inb_entity *entity) {
    inb_motion_remove(runtime->world, entity->player->motion);
    entity->player->motion = (inb_motion){0};
    entity->player->withheld = 0;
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
    status = inb_targets_aim(runtime, entity, &def) ? inb_motion_add(runtime->world, &def, &motion)
                                                    : INB_ERROR_MEMORY;
    inb_clip_release(def.clip);
    if (status != INB_OK) return status;
    inb_playback_stop(runtime, entity);
    player->motion = motion;
    player->over = false;
    return INB_OK;
}

/*
 * The reply to a tick would show only the new run's start. A scene that aims again at each tick
 * would never see the entity move, so it is shown how far the run that it cut short had come.
 */
static inb_status restart(inb_dcl_runtime *runtime, inb_entity *entity) {
    inb_player *player = entity->player;
    inb_pose seen = entity->pose;
    inb_trs_apply(&player->reached, player->withheld, &seen);
    uint32_t cut_short = player->in_flight;
    inb_echo_catch_up(runtime, entity);
    inb_status status = play(runtime, entity, &entity->pose, 0);
    if (status != INB_OK) return status;
    player->initial = entity->pose;
    player->sent_before_run = player->sent_count;
    inb_motion_info info = inb_motion_describe(runtime->world, player->motion);
    inb_targets_collect(runtime, false);
    bool moves_on = !info.paused && info.progress.phase != INB_PHASE_DONE;
    player->reached = inb_trs_of(&seen);
    player->withheld = moves_on ? cut_short & info.touched : 0;
    player->in_flight = player->withheld;
    return INB_OK;
}

/* A list that changes before the Tween has handed over to it takes effect with no jump. */
static inb_status change_list(inb_dcl_runtime *runtime, inb_entity *entity) {
    inb_player *player = entity->player;
    inb_motion_info info = inb_motion_describe(runtime->world, player->motion);
    bool in_tween = info.state != INB_STATE_NONE && !info.progress.step && !info.progress.cycle;
    if (entity->sequence.length == 0 && (!in_tween || info.state != INB_STATE_RUNNING)) {
        inb_playback_stop(runtime, entity);
        player->over = true;
        return INB_OK;
    }
    if (!in_tween) return restart(runtime, entity);
    inb_status status = play(runtime, entity, &player->initial, info.time);
    if (status != INB_OK) return status;
    /* The new motion knows nothing of the moves that the scene has made since the start. */
    for (inb_channel channel = INB_CHANNEL_POSITION; !status && channel < INB_CHANNEL_COUNT;
         channel++) {
        status = inb_targets_tell(runtime, entity, channel, entity->pose.channel[channel]);
    }
    return status;
}

/* False if it has to wait for a later tick. */
static bool rebuild(inb_dcl_runtime *runtime, inb_entity *entity) {
    inb_player *player = entity->player;
    if (!player || player->rebuild == INB_REBUILD_NONE) return true;
    if (entity->sequence.length > 0 && runtime->credit <= 0) return false;
    runtime->credit -= entity->sequence.length;
    inb_status status = player->rebuild == INB_REBUILD_ALL ? restart(runtime, entity)
                                                           : change_list(runtime, entity);
    if (status != INB_OK) {
        inb_runtime_report(runtime, entity->id, INB_DCL_TWEEN,
                           &(inb_fault){status, player->cause, NULL});
    }
    if (status == INB_ERROR_MEMORY) return false;
    player->rebuild = INB_REBUILD_NONE;
    inb_entity_enqueue(runtime, entity, INB_QUEUE_FLUSH);
    return true;
}

void inb_playback_settle(inb_dcl_runtime *runtime, size_t received) {
    int64_t debt = runtime->credit < 0 ? runtime->credit : 0;
    runtime->credit = debt + CREDIT_PER_TICK + (int64_t)received;
    inb_entity *next = inb_queue_take(runtime, INB_QUEUE_REBUILD);
    while (next) {
        inb_entity *entity = next;
        next = inb_entity_leave(entity, INB_QUEUE_REBUILD);
        if (!rebuild(runtime, entity)) inb_entity_enqueue(runtime, entity, INB_QUEUE_REBUILD);
    }
}
