#include "dcl/runtime/echoes.h"

#include "dcl/runtime/playback.h"
#include "math/vector.h"

void inb_echo_remember(const inb_dcl_runtime *runtime, inb_entity *entity, const inb_pose *pose) {
    inb_player *player = entity->player;
    player->sent[player->sent_count++ % INB_SENT_KEPT] =
        (inb_sent){inb_trs_of(pose), entity->transform_timestamp, (uint32_t)runtime->ticks,
                   (uint8_t)player->in_flight, !runtime->replied};
}

static uint64_t oldest_sent(const inb_player *player) {
    return player->sent_count > INB_SENT_KEPT ? player->sent_count - INB_SENT_KEPT : 0;
}

static inb_trs last_written(const inb_entity *entity) {
    const inb_register *last = &entity->transform;
    inb_pose pose = inb_pose_identity();
    uint32_t parent;
    if (last->data) inb_dcl_decode_transform(last->data, last->length, &pose, &parent, NULL);
    return inb_trs_of(&pose);
}

/* What the history of sent Transforms says about a Transform from the scene. */
typedef struct evidence {
    uint32_t unedited; /* mask of the numbers that equal what the scene held before */
    uint32_t recalled; /* mask of the channels that equal a value sent during this run */
    inb_trs held;      /* the Transform that the scene held before, if `known` */
    bool known;
    bool dated; /* we know which of our writes the scene had seen */
    bool late;  /* the scene had not seen our reply to its previous tick */
} evidence;

/*
 * A scene's timestamp is one above that of the Transform that it held, which identifies that one.
 */
static evidence examine(const inb_dcl_runtime *runtime, const inb_entity *entity,
                        const inb_trs *written, uint32_t timestamp) {
    const inb_player *player = entity->player;
    evidence found = {0};
    uint64_t oldest = oldest_sent(player);
    for (uint64_t number = oldest; number < player->sent_count; number++) {
        const inb_sent *sent = &player->sent[number % INB_SENT_KEPT];
        uint32_t same = inb_trs_equal_numbers(&sent->trs, written);
        uint32_t age = (uint32_t)runtime->ticks - sent->tick;
        found.late |= sent->timestamp >= timestamp && (age > 1 || sent->is_reply);
        if (number >= player->sent_before_run) found.recalled |= inb_trs_channels(same);
        if (sent->timestamp != timestamp - 1) continue;
        found.known = found.dated = true;
        found.held = sent->trs;
        found.unedited |= same;
    }
    /*
     * The write is older than the history. Assume that tweened channels are echoes, because a
     * rewind is worse than a lost edit.
     */
    if (oldest > 0 && timestamp <= player->sent[oldest % INB_SENT_KEPT].timestamp) {
        EACH_CHANNEL (channel) {
            if (player->animated >> channel & 1) found.unedited |= inb_trs_numbers_of(channel);
        }
    }
    if (entity->transform.timestamp == timestamp - 1) {
        inb_trs own = last_written(entity);
        found.unedited |= inb_trs_equal_numbers(&own, written);
        if (!found.known || player->contested) found.held = own;
        found.known = true;
    }
    return found;
}

/* The mask of the channels that the scene meant to move. */
static uint32_t find_moves(const inb_dcl_runtime *runtime, const inb_entity *entity,
                           const inb_trs *written, const evidence *found, bool reparents) {
    uint32_t recalled =
        found->recalled & ~inb_trs_channels(inb_trs_equal_numbers(written, &entity->scene_trs));
    uint32_t edited = 0;
    uint32_t old = 0;
    EACH_CHANNEL (channel) {
        if (inb_trs_channels(found->unedited) >> channel & 1) continue;
        bool ours = recalled >> channel & 1 && inb_playback_drives(runtime, entity, channel);
        if (ours) {
            old |= 1U << channel;
        } else {
            edited |= 1U << channel;
        }
    }
    /*
     * If the scene had seen a newer value and changes nothing else, it means to restore the old
     * value.
     */
    return found->dated && !edited && !reparents ? old : edited;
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

uint32_t inb_echo_interpret(const inb_dcl_runtime *runtime, inb_entity *entity, inb_pose *pose,
                            bool reparents, uint32_t timestamp) {
    inb_player *player = entity->player;
    const inb_trs present = inb_trs_of(&entity->pose);
    inb_trs meant = inb_trs_of(pose);
    evidence found = examine(runtime, entity, &meant, timestamp);
    found.unedited |= inb_trs_equal_numbers(&present, &meant);
    uint32_t moves = find_moves(runtime, entity, &meant, &found, reparents);
    uint32_t edited = 0;
    EACH_CHANNEL (channel) edited |= moves >> channel & 1 ? inb_trs_numbers_of(channel) : 0;
    edited &= ~found.unedited;

    /*
     * A single edit sets a value. An edit in every tick is an offset, on top of the tween's
     * movement.
     */
    bool repeated_edit = player->edit_tick + 1 >= runtime->ticks && entity->transform.written;
    if (repeated_edit && found.known) {
        uint32_t still = inb_trs_equal_numbers(&present, &player->after_edit) |
                         inb_trs_equal_numbers(&present, &found.held);
        add_movement(&meant, edited & player->edited & ~still, &found.held, &present);
    }
    for (int i = 0; i < 10; i++) {
        if (!(edited >> i & 1)) meant.numbers[i] = present.numbers[i];
    }
    inb_trs_apply(&meant, moves, pose);
    player->in_flight &= inb_trs_channels(~edited);
    player->contested = repeated_edit && (player->contested || found.late);
    player->edit_tick = runtime->ticks;
    player->edited = edited;
    player->after_edit = meant;
    return moves;
}

/* The mask of the channels in which `start` is a value that we recently sent during a tween. */
static uint32_t seen_in_flight(const inb_dcl_runtime *runtime, const inb_entity *entity,
                               const inb_trs *start) {
    const inb_player *player = entity->player;
    bool runs = inb_motion_describe(runtime->world, player->motion).state == INB_STATE_RUNNING;
    uint32_t seen = 0;
    for (uint64_t number = player->sent_count; number-- > oldest_sent(player);) {
        const inb_sent *sent = &player->sent[number % INB_SENT_KEPT];
        /*
         * After a run has ended, older values are not echoes: a loop may really start from one
         * again.
         */
        if (!runs && number < player->sent_before_run) break;
        seen |= inb_trs_channels(inb_trs_equal_numbers(&sent->trs, start)) & sent->in_flight;
        if ((uint32_t)runtime->ticks - sent->tick > INB_LATE_TICKS) break;
    }
    /* If our writes do not reach the scene, the scene sees its own last write. */
    if (runs && player->contested && player->edit_tick == runtime->ticks) {
        inb_trs own = last_written(entity);
        seen |= inb_trs_channels(inb_trs_equal_numbers(&own, start));
    }
    return seen;
}

void inb_echo_replace_start(const inb_dcl_runtime *runtime, inb_entity *entity) {
    inb_player *player = entity->player;
    inb_tween_def *tween = &player->tween;
    if (tween->current_time > 0 || entity->sequence.length > 0) return;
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
