#include "dcl/runtime/snapshots.h"

#include "clip/evaluate.h"
#include "dcl/runtime/entities.h"
#include "dcl/runtime/playback.h"
#include "dcl/runtime/targets.h"
#include "value/value.h"

/* The snapshot without its motion, which is enough for the present. */
static inb_snapshot take_still(const inb_dcl_runtime *runtime, const inb_entity *entity) {
    return (inb_snapshot){.since = inb_world_time(runtime->world),
                          .id = entity->id,
                          .parent = entity->parent,
                          .trs = inb_trs_of(&entity->pose),
                          .exists = inb_entity_exists(entity),
                          .has_animator = entity->animator.data != NULL,
                          .source = entity->source.count ? entity->source.items : NULL,
                          .animations = entity->animations.items,
                          .source_bytes = (uint32_t)entity->source.count,
                          .animation_bytes = (uint32_t)entity->animations.count,
                          .animation_count = entity->animation_count,
                          .model_since = entity->model_since};
}

static inb_snapshot take(const inb_dcl_runtime *runtime, const inb_entity *entity) {
    const inb_world *world = runtime->world;
    inb_snapshot snapshot = take_still(runtime, entity);
    if (!inb_targets_will_move(runtime, entity)) return snapshot;
    snapshot.clip = inb_playback_clip(runtime, entity);
    EACH_CHANNEL (channel) {
        const uint32_t slot = inb_motion_slot(world, entity->player->motion, channel);
        if (slot == INB_NO_SLOT) continue;
        inb_channel_run path;
        const inb_channel_run run = inb_channel_run_of(world, slot, &path);
        inb_channel_start *start = &snapshot.starts[channel - INB_CHANNEL_POSITION];
        memcpy(start->initial, run.initial, sizeof start->initial);
        start->has_origin = run.origin != NULL;
        if (run.origin) start->origin = *run.origin;
        snapshot.clip_offset = inb_run_time(world, slot) - world->time.now;
    }
    return snapshot;
}

inb_snapshot inb_snapshot_at(const inb_dcl_runtime *runtime, uint32_t id, double time) {
    const double now = inb_world_time(runtime->world);
    const inb_entity *entity = inb_entity_find(runtime, id);
    if (entity && time < now) {
        inb_snapshot past;
        if (inb_history_find(&entity->node.history, time, &past) && past.id == id) return past;
    } else if (entity && entity->id == id) {
        return time > now ? take(runtime, entity) : take_still(runtime, entity);
    }
    const inb_pose identity = inb_pose_identity();
    return (inb_snapshot){.id = id, .trs = inb_trs_of(&identity)};
}

static inb_channel_run run_of(const inb_snapshot *snapshot, inb_channel channel,
                              const inb_channel_run *path) {
    const inb_channel_start *start = &snapshot->starts[channel - INB_CHANNEL_POSITION];
    return (inb_channel_run){snapshot->clip, channel, .initial = start->initial,
                             .origin = start->has_origin ? &start->origin : NULL, .path = path};
}

inb_pose inb_snapshot_pose(const inb_snapshot *snapshot, double time) {
    inb_pose pose = inb_pose_identity();
    inb_trs_apply(&snapshot->trs, UINT32_MAX, &pose);
    if (!snapshot->clip || time == snapshot->since) return pose;
    const int64_t now = inb_nanoseconds(time);
    const bool too_late = snapshot->clip_offset > INB_MAX_NS - now;
    const inb_playhead playhead =
        inb_playhead_at(snapshot->clip, too_late ? INB_MAX_NS : now + snapshot->clip_offset);
    const inb_channel_run path = run_of(snapshot, INB_CHANNEL_POSITION, NULL);
    EACH_CHANNEL (channel) {
        if (!inb_clip_drives(snapshot->clip, channel)) continue;
        const inb_channel_run run = run_of(snapshot, channel, &path);
        const inb_shape shape = inb_shape_of(run.clip, channel);
        inb_segment segment;
        inb_locate(&run, &playhead, &segment);
        if (segment.kind == INB_SEGMENT_UNTOUCHED) continue;
        inb_evaluate(&run, &shape, &segment, pose.channel[channel]);
        inb_clamp_value(pose.channel[channel]);
    }
    return pose;
}

void inb_snapshot_request(inb_dcl_runtime *runtime, inb_entity *entity) {
    if (runtime->def.history == 0) return;
    entity->node.history.outdated = true;
    inb_entity_enqueue(runtime, entity, INB_QUEUE_HISTORY);
}

bool inb_snapshot_record(const inb_dcl_runtime *runtime, inb_entity *entity) {
    inb_history *history = &entity->node.history;
    const double now = inb_world_time(runtime->world);
    inb_history_expire(history, now - runtime->def.history - INB_QUERY_ROUNDING);
    if (history->outdated) {
        const inb_snapshot snapshot = take(runtime, entity);
        history->outdated = !inb_history_add(runtime, history, &snapshot);
    }
    return !history->outdated;
}

void inb_snapshots_update(inb_dcl_runtime *runtime) {
    for (size_t n = runtime->queues[INB_QUEUE_HISTORY].count; n > 0; n--) {
        inb_entity *entity = inb_entity_dequeue(runtime, INB_QUEUE_HISTORY);
        const inb_history *history = &entity->node.history;
        runtime->out_of_memory |= !inb_snapshot_record(runtime, entity);
        if (history->outdated || history->first < history->last) {
            inb_entity_enqueue(runtime, entity, INB_QUEUE_HISTORY);
        }
    }
}
