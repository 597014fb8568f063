/* What goes back to the scene: Transform, TweenState and Animator. */
#include "dcl/runtime/runtime.h"

/* The SDK's tweenCompleted misses a COMPLETED that comes sooner than this after ACTIVE. */
#define ACTIVE_TICKS 2
#define BYTES_PER_ENTITY (2 * INB_DCL_PUT_BYTES + INB_DCL_TRANSFORM_BYTES + INB_DCL_STATE_BYTES)

uint8_t *inb_runtime_send(inb_dcl_runtime *runtime, inb_dcl_message message, uint32_t *clock) {
    inb_dcl_list *output = &runtime->output;
    /* Wrapping to 0 would lose every later write. */
    if (*clock < UINT32_MAX) ++*clock;
    message.timestamp = *clock;
    output->count += inb_dcl_write_message(&message, (uint8_t *)output->items + output->count,
                                           output->capacity - output->count);
    return (uint8_t *)output->items + output->count - message.length;
}

/*
 * A late Transform undoes the edits that the scene has made since. So while it edits at every
 * tick, ours wait: unless it reads them, or they hold where a run ended. Those are stamped to win.
 */
static bool has_turn(const inb_dcl_runtime *runtime, inb_entity *entity) {
    const inb_player *player = entity->player;
    if (!player->contested || player->edited_at != runtime->ticks) return true;
    bool rests = inb_playback_state(runtime, entity) != INB_DCL_ACTIVE;
    if (!player->untold || !(rests || player->read_at == runtime->ticks)) return false;
    uint64_t winning = (uint64_t)entity->transform.timestamp + INB_LATE_TICKS;
    if (winning > entity->transform_clock && winning < UINT32_MAX) {
        entity->transform_clock = (uint32_t)winning;
    }
    return true;
}

/* A needless Transform would overwrite an edit that the scene has yet to send. */
static void send_transform(inb_dcl_runtime *runtime, inb_entity *entity) {
    inb_player *player = entity->player;
    inb_pose pose = entity->pose;
    inb_trs_apply(&player->reached, player->withheld, &pose);
    uint8_t data[INB_DCL_TRANSFORM_BYTES];
    inb_dcl_encode_transform(&pose, entity->parent, data);
    if (!entity->shared_is_tied && memcmp(data, entity->shared, sizeof data) == 0) return;
    if (!has_turn(runtime, entity)) {
        inb_entity_enqueue(runtime, entity, INB_QUEUE_FLUSH);
        return;
    }
    inb_dcl_message message = {INB_DCL_PUT, entity->id, INB_DCL_TRANSFORM, 0, data, sizeof data};
    inb_runtime_send(runtime, message, &entity->transform_clock);
    memcpy(entity->shared, data, sizeof data);
    entity->shared_is_ours = true;
    entity->shared_is_tied = false;
    player->untold = false;
    inb_echo_remember(runtime, entity, &pose);
}

/*
 * The SDK takes a COMPLETED that is still there as the end of its sequence's next step too, and
 * skips that. Our answer to the step may come too late, so ACTIVE goes ahead of it.
 */
static bool hands_over(inb_dcl_runtime *runtime, inb_entity *entity) {
    inb_player *player = entity->player;
    if (!entity->awaits_sdk || player->handover != INB_HANDOVER_NONE) return false;
    inb_entity_enqueue(runtime, entity, INB_QUEUE_FLUSH);
    if (runtime->ticks - player->told_at < (player->told_in_reply ? 1U : 2U)) return false;
    player->handover = INB_HANDOVER_AWAITED;
    return true;
}

static bool may_complete(inb_dcl_runtime *runtime, inb_entity *entity) {
    inb_player *player = entity->player;
    if (player->announce) return false;
    if (player->told == INB_DCL_COMPLETED) return !hands_over(runtime, entity);
    bool awaits = player->handover == INB_HANDOVER_AWAITED && entity->awaits_sdk;
    uint64_t wait = awaits ? 2 * INB_LATE_TICKS : ACTIVE_TICKS;
    if (player->told != INB_DCL_ACTIVE || runtime->ticks - player->told_at < wait) return false;
    if (entity->awaits_sdk) inb_entity_enqueue(runtime, entity, INB_QUEUE_FLUSH);
    if (awaits) player->handover = INB_HANDOVER_MISSED;
    if (awaits && runtime->sdk == INB_SDK_TRUSTED) {
        runtime->sdk = INB_SDK_SILENT;
        runtime->stranded = entity->id;
    }
    return true;
}

static void send_state(inb_dcl_runtime *runtime, inb_entity *entity) {
    inb_player *player = entity->player;
    inb_dcl_state state = inb_playback_state(runtime, entity);
    if (player->announce) player->handover = INB_HANDOVER_NONE;
    if (state == INB_DCL_COMPLETED && !may_complete(runtime, entity)) {
        state = INB_DCL_ACTIVE;
        inb_entity_enqueue(runtime, entity, INB_QUEUE_FLUSH);
    }
    bool due = state != player->told || (player->announce && state != INB_DCL_NO_TWEEN);
    player->announce = false;
    if (!due) return;
    uint8_t data[INB_DCL_STATE_BYTES];
    inb_dcl_message message = {INB_DCL_PUT, entity->id, INB_DCL_TWEEN_STATE, 0, data, 0};
    if (state == INB_DCL_NO_TWEEN) {
        message.operation = INB_DCL_DELETE_COMPONENT;
    } else {
        float time = inb_dcl_describe(runtime, entity->id).current_time;
        inb_dcl_encode_state(state, time, data, sizeof data, &message.length, NULL);
    }
    inb_runtime_send(runtime, message, &entity->state_clock);
    player->told = state;
    player->told_at = runtime->ticks;
    player->told_in_reply = !runtime->replied;
}

inb_status inb_dcl_flush(inb_dcl_runtime *runtime, const uint8_t **bytes, size_t *length) {
    if (!runtime || !bytes || !length) return INB_ERROR_ARGUMENT;
    size_t room = runtime->queues[INB_QUEUE_FLUSH].count * BYTES_PER_ENTITY;
    for (const inb_entity *entity = runtime->queues[INB_QUEUE_ENDING].first; entity;
         entity = entity->ties.links[INB_QUEUE_ENDING].next) {
        room += INB_DCL_PUT_BYTES + entity->animator.length;
    }
    *bytes = NULL;
    *length = 0;
    if (!inb_dcl_list_reserve(runtime, &runtime->output, room, 1)) return INB_ERROR_MEMORY;
    runtime->output.count = 0;
    inb_entity *next = inb_queue_take(runtime, INB_QUEUE_FLUSH);
    while (next) {
        inb_entity *entity = next;
        next = inb_entity_leave(entity, INB_QUEUE_FLUSH);
        if (!entity->player) continue;
        send_transform(runtime, entity);
        send_state(runtime, entity);
    }
    for (next = inb_queue_take(runtime, INB_QUEUE_ENDING); next;) {
        inb_entity *entity = next;
        next = inb_entity_leave(entity, INB_QUEUE_ENDING);
        inb_animator_flush(runtime, entity);
    }
    runtime->replied = true;
    *bytes = runtime->output.items;
    *length = runtime->output.count;
    return INB_OK;
}
