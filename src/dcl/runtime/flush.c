/* Builds the messages that go back to the scene: Transform, TweenState and Animator. */
#include "dcl/runtime/animator.h"
#include "dcl/runtime/echoes.h"
#include "dcl/runtime/entities.h"
#include "dcl/runtime/playback.h"

/* The SDK's tweenCompleted misses a COMPLETED that comes sooner than this after ACTIVE. */
#define ACTIVE_TICKS 2
/* How much longer than a round trip the SDK may take to send a sequence's next step. */
#define NEXT_STEP_TICKS 30U
#define BYTES_PER_ENTITY (3 * INB_DCL_PUT_BYTES + 2 * INB_DCL_TRANSFORM_BYTES + INB_DCL_STATE_BYTES)

/*
 * A Transform that arrives late undoes the scene's newer edits. So while the scene edits in every
 * tick, we send one only if the scene starts Tweens from ours, or if the tween has stopped. That
 * Transform gets a timestamp high enough to win.
 */
static bool may_send_transform(const inb_dcl_runtime *runtime, inb_entity *entity) {
    const inb_player *player = entity->player;
    if (!player->contested || player->edit_tick != runtime->ticks) return true;
    bool rests = inb_playback_state(runtime, entity) != INB_DCL_ACTIVE;
    if (!player->unsent || !(rests || player->read_tick == runtime->ticks)) return false;
    uint64_t winning = (uint64_t)entity->transform.timestamp + runtime->def.reply_ticks;
    if (winning > entity->transform_timestamp && winning < UINT32_MAX) {
        entity->transform_timestamp = (uint32_t)winning;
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
    if (!entity->latest_is_tied && memcmp(data, entity->latest, sizeof data) == 0) return;
    if (!may_send_transform(runtime, entity)) {
        inb_entity_enqueue(runtime, entity, INB_QUEUE_FLUSH);
        return;
    }
    inb_dcl_message message = {INB_DCL_PUT, entity->id, INB_DCL_TRANSFORM, 0, data, sizeof data};
    inb_runtime_send(runtime, message, &entity->transform_timestamp);
    memcpy(entity->latest, data, sizeof data);
    entity->latest_is_ours = true;
    entity->latest_is_tied = false;
    player->unsent = false;
    inb_echo_remember(runtime, entity, &pose);
}

static void send_placement(inb_dcl_runtime *runtime, inb_entity *entity) {
    const inb_dcl_message message =
        inb_register_message(entity, INB_DCL_TRANSFORM, &entity->transform);
    inb_runtime_send(runtime, message, &entity->transform_timestamp);
    entity->placement_unsent = false;
}

/*
 * If COMPLETED is still set when the SDK starts a sequence's next step, the SDK skips that step.
 * Our reply to the step may arrive too late, so we go back to ACTIVE in advance. Returns true when
 * it is time to do so.
 */
static bool should_hand_over(inb_dcl_runtime *runtime, inb_entity *entity) {
    inb_player *player = entity->player;
    if (!entity->awaits_sdk || player->handover != INB_HANDOVER_NONE) return false;
    inb_entity_enqueue(runtime, entity, INB_QUEUE_FLUSH);
    if (runtime->ticks - player->state_tick < (player->state_was_reply ? 1U : 2U)) return false;
    player->handover = INB_HANDOVER_AWAITED;
    return true;
}

static bool may_complete(inb_dcl_runtime *runtime, inb_entity *entity) {
    inb_player *player = entity->player;
    if (player->needs_state) return false;
    if (player->sent_state == INB_DCL_COMPLETED) return !should_hand_over(runtime, entity);
    bool awaits = player->handover == INB_HANDOVER_AWAITED && entity->awaits_sdk;
    uint64_t wait = awaits ? NEXT_STEP_TICKS + runtime->def.reply_ticks : ACTIVE_TICKS;
    if (player->sent_state != INB_DCL_ACTIVE || runtime->ticks - player->state_tick < wait)
        return false;
    if (entity->awaits_sdk) inb_entity_enqueue(runtime, entity, INB_QUEUE_FLUSH);
    if (awaits) {
        player->handover = INB_HANDOVER_MISSED;
        inb_runtime_warn(runtime, INB_HOST_NO_NEXT_STEP, entity->id);
    }
    return true;
}

static void send_state(inb_dcl_runtime *runtime, inb_entity *entity) {
    inb_player *player = entity->player;
    inb_dcl_state state = inb_playback_state(runtime, entity);
    if (player->needs_state) player->handover = INB_HANDOVER_NONE;
    if (state == INB_DCL_COMPLETED && !may_complete(runtime, entity)) {
        state = INB_DCL_ACTIVE;
        inb_entity_enqueue(runtime, entity, INB_QUEUE_FLUSH);
    }
    bool due = state != player->sent_state || (player->needs_state && state != INB_DCL_NO_TWEEN);
    player->needs_state = false;
    if (!due) return;
    uint8_t data[INB_DCL_STATE_BYTES];
    inb_dcl_message message = {INB_DCL_PUT, entity->id, INB_DCL_TWEEN_STATE, 0, data, 0};
    if (state == INB_DCL_NO_TWEEN) {
        message.operation = INB_DCL_DELETE_COMPONENT;
    } else {
        float time = inb_dcl_describe(runtime, entity->id).current_time;
        inb_dcl_encode_state(state, time, data, sizeof data, &message.length, NULL);
    }
    inb_runtime_send(runtime, message, &entity->state_timestamp);
    player->sent_state = state;
    player->state_tick = runtime->ticks;
    player->state_was_reply = !runtime->replied;
}

inb_status inb_dcl_flush(inb_dcl_runtime *runtime, const uint8_t **bytes, size_t *length) {
    if (!runtime || !bytes || !length) return INB_ERROR_ARGUMENT;
    size_t room = runtime->queues[INB_QUEUE_FLUSH].count * BYTES_PER_ENTITY;
    for (const inb_entity *entity = runtime->queues[INB_QUEUE_ANIMATOR].first; entity;
         entity = entity->node.links[INB_QUEUE_ANIMATOR].next) {
        room += INB_DCL_PUT_BYTES + entity->animator.length;
    }
    *bytes = NULL;
    *length = 0;
    if (!inb_dcl_buffer_reserve(runtime, &runtime->output, room, 1)) return INB_ERROR_MEMORY;
    runtime->output.count = 0;
    for (size_t n = runtime->queues[INB_QUEUE_FLUSH].count; n > 0; n--) {
        inb_entity *entity = inb_entity_dequeue(runtime, INB_QUEUE_FLUSH);
        if (entity->placement_unsent) send_placement(runtime, entity);
        if (!entity->player) continue;
        send_transform(runtime, entity);
        send_state(runtime, entity);
    }
    for (size_t n = runtime->queues[INB_QUEUE_ANIMATOR].count; n > 0; n--) {
        inb_animator_flush(runtime, inb_entity_dequeue(runtime, INB_QUEUE_ANIMATOR));
    }
    runtime->replied = true;
    *bytes = runtime->output.items;
    *length = runtime->output.count;
    return INB_OK;
}
