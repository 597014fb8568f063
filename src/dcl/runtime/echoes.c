#include "dcl/runtime/echoes.h"

#include "dcl/runtime/playback.h"
#include "math/vector.h"

/* The Transform that was sent `back` sends before the last one; NULL if it is not kept. */
static inb_sent *sent_before(const inb_dcl_runtime *runtime, inb_player *player, uint32_t back) {
    const uint32_t capacity = inb_sent_capacity(&runtime->def);
    if (back >= capacity || back >= player->sent_count) return NULL;
    return &player->sent[(player->sent_count - 1 - back) % capacity];
}

void inb_echo_remember(const inb_dcl_runtime *runtime, inb_entity *entity, const inb_pose *pose) {
    inb_player *player = entity->player;
    const inb_sent *earlier = sent_before(runtime, player, INB_SENT_PER_TICK - 1);
    if (!earlier || earlier->tick != (uint32_t)runtime->ticks) player->sent_count++;
    *sent_before(runtime, player, 0) =
        (inb_sent){inb_trs_of(pose), entity->transform_timestamp, (uint32_t)runtime->ticks,
                   (uint8_t)player->in_flight, !runtime->replied};
}

inb_pose inb_echo_last_written(const inb_entity *entity) {
    const inb_register *last = &entity->transform;
    inb_pose pose = inb_pose_identity();
    uint32_t parent;
    if (last->data) inb_dcl_decode_transform(last->data, last->length, &pose, &parent, NULL);
    return pose;
}

static inb_trs own_trs(const inb_entity *entity) {
    const inb_pose pose = inb_echo_last_written(entity);
    return inb_trs_of(&pose);
}

/* Whether the scene refused our Transform, because its own had that timestamp and greater bytes. */
static bool lost_tie(const inb_entity *entity, const inb_sent *sent) {
    const inb_register *own = &entity->transform;
    if (!own->data || own->timestamp != sent->timestamp) return false;
    inb_pose pose;
    uint8_t data[INB_DCL_TRANSFORM_BYTES];
    inb_trs_apply(&sent->trs, UINT32_MAX, &pose);
    inb_dcl_encode_transform(&pose, entity->parent, data);
    return memcmp(own->data, data, sizeof data) > 0;
}

/* Whether the Transform has certainly reached the scene, and so replaced all older ones. */
static bool has_arrived(const inb_dcl_runtime *runtime, const inb_sent *sent) {
    return (uint32_t)runtime->ticks - sent->tick + sent->is_reply > runtime->def.reply_ticks;
}

/* What the scene was holding when it wrote a Transform. */
typedef struct holding {
    uint32_t unedited; /* the mask of the numbers that the write left as they were */
    inb_trs base;      /* the newest pose that the scene had seen since its previous write */
    bool known;
    bool late; /* the scene had not seen our reply to its previous tick */
} holding;

/* A scene's timestamp is one above that of the Transform that it held: its own, or one of ours. */
static holding find_holding(inb_dcl_runtime *runtime, const inb_entity *entity,
                            const inb_trs *written, uint32_t timestamp) {
    inb_player *player = entity->player;
    holding held = {.base = own_trs(entity), .known = entity->transform.timestamp == timestamp - 1};
    if (held.known) held.unedited = inb_trs_equal_numbers(&held.base, written);
    const inb_sent *sent;
    for (uint32_t back = 0; (sent = sent_before(runtime, player, back)); back++) {
        const uint32_t age = (uint32_t)runtime->ticks - sent->tick;
        held.late |= sent->timestamp >= timestamp && (age > 1 || sent->is_reply);
        if (sent->timestamp != timestamp - 1 || lost_tie(entity, sent)) continue;
        if (has_arrived(runtime, sent)) held.unedited = 0;
        held.unedited |= inb_trs_equal_numbers(&sent->trs, written);
        if (age <= runtime->ticks - player->edit_tick) held.base = sent->trs;
        held.known = true;
    }
    if (!held.known && held.late) inb_runtime_warn(runtime, INB_HOST_LATE_REPLIES, entity->id);
    return held;
}

/* For the numbers in the mask, adds the movement from `held` to `now` to `meant`. */
static void add_movement(inb_trs *meant, uint32_t numbers, const inb_trs *held,
                         const inb_trs *now) {
    for (int i = 0; i < 10; i++) {
        double sum = (double)meant->numbers[i] + now->numbers[i] - held->numbers[i];
        if ((numbers & ~INB_TRS_ROTATION_NUMBERS) >> i & 1 && inb_within(sum, INB_MAX_VALUE)) {
            meant->numbers[i] = (float)sum;
        }
    }
    if (!(numbers & INB_TRS_ROTATION_NUMBERS)) return;
    inb_vector rotations[] = {inb_unit_quaternion(now->numbers + INB_TRS_ROTATION),
                              inb_unit_quaternion(held->numbers + INB_TRS_ROTATION),
                              inb_unit_quaternion(meant->numbers + INB_TRS_ROTATION)};
    inb_vector rotation = inb_conjugate(&rotations[1]);
    rotation = inb_multiply(&rotations[0], &rotation);
    rotation = inb_multiply(&rotation, &rotations[2]);
    inb_narrow(&rotation, 4, meant->numbers + INB_TRS_ROTATION);
}

uint32_t inb_echo_interpret(inb_dcl_runtime *runtime, inb_entity *entity, inb_pose *pose,
                            uint32_t timestamp) {
    inb_player *player = entity->player;
    const inb_trs present = inb_trs_of(&entity->pose);
    inb_trs meant = inb_trs_of(pose);
    const holding held = find_holding(runtime, entity, &meant, timestamp);
    const uint32_t edited = ~(held.unedited | inb_trs_equal_numbers(&present, &meant));
    const uint32_t moves = ~inb_trs_channels(~edited);
    const uint32_t continuous = inb_playback_continuous_numbers(runtime, entity);

    /* A single edit sets a value. An edit in tick after tick is a nudge, which adds to the tween.
     */
    const bool repeated_edit = player->edit_tick + 1 >= runtime->ticks && entity->transform.written;
    if (repeated_edit && held.known) {
        add_movement(&meant, edited & player->edited & continuous, &held.base, &present);
    }
    for (int i = 0; i < 10; i++) {
        if (!(edited >> i & 1)) meant.numbers[i] = present.numbers[i];
    }
    inb_trs_apply(&meant, moves, pose);
    player->in_flight &= ~moves;
    player->contested = repeated_edit && (player->contested || held.late);
    player->edit_tick = runtime->ticks;
    player->edited = edited & continuous;
    return moves;
}

/* The mask of the channels in which `start` is a tween's value that the scene can be holding. */
static uint32_t seen_in_flight(const inb_dcl_runtime *runtime, const inb_entity *entity,
                               const inb_trs *start) {
    inb_player *player = entity->player;
    const inb_trs own = own_trs(entity);
    const uint32_t in_own = inb_trs_channels(inb_trs_equal_numbers(&own, start));
    /* While our writes are kept back, the scene sees its own last write. */
    const bool sees_own = player->contested && player->edit_tick == runtime->ticks;
    uint32_t seen = sees_own ? in_own & player->in_flight : 0;
    const inb_sent *sent;
    for (uint32_t back = 0; (sent = sent_before(runtime, player, back)); back++) {
        const uint32_t kept = sent->timestamp < entity->transform.timestamp ? in_own : UINT32_MAX;
        seen |= inb_trs_channels(inb_trs_equal_numbers(&sent->trs, start)) & sent->in_flight & kept;
        if (has_arrived(runtime, sent)) break;
    }
    return seen;
}

void inb_echo_replace_start(const inb_dcl_runtime *runtime, inb_entity *entity) {
    inb_player *player = entity->player;
    inb_tween_def *tween = &player->tween;
    if (tween->current_time > 0 || entity->sequence.length > 0 || entity->awaits_sdk) return;
    inb_span *spans[] = {[INB_CHANNEL_POSITION] = &tween->position,
                         [INB_CHANNEL_ROTATION] = &tween->rotation,
                         [INB_CHANNEL_SCALE] = &tween->scale};
    inb_pose pose = entity->pose;
    EACH_CHANNEL (channel) memcpy(pose.channel[channel], spans[channel]->start, sizeof(float[4]));
    const inb_trs start = inb_trs_of(&pose);
    uint32_t seen = seen_in_flight(runtime, entity, &start);
    EACH_CHANNEL (channel) {
        if (!spans[channel]->has_start || !(seen >> channel & 1)) continue;
        memcpy(spans[channel]->start, entity->pose.channel[channel], sizeof(float[4]));
        player->read_tick = runtime->ticks;
    }
}
