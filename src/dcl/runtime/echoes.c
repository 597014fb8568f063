/*
 * A scene sees a pose one tick old or more, and sends it back: whole in a Transform of which it
 * edited a part, or as a Tween's start. Taken at its word, each would rewind the entity. So what
 * went to the scene is kept for a while, to tell what it meant from what it only repeats.
 */
#include "dcl/runtime/runtime.h"
#include "math/vector.h"

/*
 * A mask of "numbers" has a bit for each of inb_trs's. The axes of a position or scale are edited
 * one by one, and a rotation as a whole.
 */
#define ROTATION_NUMBERS 0x78U
static const uint8_t first_number[] = {[INB_CHANNEL_POSITION] = 0,
                                       [INB_CHANNEL_ROTATION] = 3,
                                       [INB_CHANNEL_SCALE] = 7,
                                       [INB_CHANNEL_SCALE + 1] = 10};

#define EACH_CHANNEL(channel)                                                                      \
    for (inb_channel channel = INB_CHANNEL_POSITION; (channel) <= INB_CHANNEL_SCALE; (channel)++)

static uint32_t numbers_of(inb_channel channel) {
    return (1U << first_number[channel + 1]) - (1U << first_number[channel]);
}

static size_t bytes_of(inb_channel channel) {
    return (first_number[channel + 1] - first_number[channel]) * sizeof(float);
}

inb_trs inb_trs_of(const inb_pose *pose) {
    inb_trs trs;
    EACH_CHANNEL (channel) {
        memcpy(trs.numbers + first_number[channel], pose->channel[channel], bytes_of(channel));
    }
    return trs;
}

void inb_trs_apply(const inb_trs *trs, uint32_t channels, inb_pose *pose) {
    EACH_CHANNEL (channel) {
        if (!(channels >> channel & 1)) continue;
        memcpy(pose->channel[channel], trs->numbers + first_number[channel], bytes_of(channel));
    }
}

/* -0 and 0 are alike, as a copy through JSON makes them. */
static uint32_t same_numbers(const inb_trs *a, const inb_trs *b) {
    uint32_t same = 0;
    for (int i = 0; i < 10; i++) same |= (uint32_t)(a->numbers[i] == b->numbers[i]) << i;
    return (same & ROTATION_NUMBERS) == ROTATION_NUMBERS ? same : same & ~ROTATION_NUMBERS;
}

/* Bit 1 << channel for each that has all its numbers in the mask. */
static uint32_t whole_channels(uint32_t numbers) {
    uint32_t channels = 0;
    EACH_CHANNEL (channel) channels |= (uint32_t) !(numbers_of(channel) & ~numbers) << channel;
    return channels;
}

void inb_echo_remember(const inb_dcl_runtime *runtime, inb_entity *entity, const inb_pose *pose) {
    inb_player *player = entity->player;
    player->sent[player->sent_count++ % INB_SENT_KEPT] =
        (inb_sent){inb_trs_of(pose), entity->transform_clock, (uint32_t)runtime->ticks,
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

/* What is known of a Transform from the scene. */
typedef struct evidence {
    uint32_t unedited; /* numbers: as the scene held them before this write */
    uint32_t recalled; /* channels: as this run sent them at some time */
    inb_trs held;      /* if `known` */
    bool known;
    bool dated; /* we know which of our writes the scene had seen */
    bool late;  /* it had not seen the reply to its last tick */
} evidence;

/* A scene's write is stamped one above the Transform that it held, which is the key to it all. */
static evidence examine(const inb_dcl_runtime *runtime, const inb_entity *entity,
                        const inb_trs *written, uint32_t timestamp) {
    const inb_player *player = entity->player;
    evidence found = {0};
    uint64_t oldest = oldest_sent(player);
    for (uint64_t number = oldest; number < player->sent_count; number++) {
        const inb_sent *sent = &player->sent[number % INB_SENT_KEPT];
        uint32_t same = same_numbers(&sent->trs, written);
        uint32_t age = (uint32_t)runtime->ticks - sent->tick;
        found.late |= sent->timestamp >= timestamp && (age > 1 || sent->is_reply);
        if (number >= player->sent_before_run) found.recalled |= whole_channels(same);
        if (sent->timestamp != timestamp - 1) continue;
        found.known = found.dated = true;
        found.held = sent->trs;
        found.unedited |= same;
    }
    /* Too late to judge: what tweens write is taken as an echo, since a rewind is the worse. */
    if (oldest > 0 && timestamp <= player->sent[oldest % INB_SENT_KEPT].timestamp) {
        EACH_CHANNEL (channel) {
            if (player->animated >> channel & 1) found.unedited |= numbers_of(channel);
        }
    }
    if (entity->transform.timestamp == timestamp - 1) {
        inb_trs own = last_written(entity);
        found.unedited |= same_numbers(&own, written);
        if (!found.known || player->contested) found.held = own;
        found.known = true;
    }
    return found;
}

/* Bit 1 << channel for each that the scene meant to move. */
static uint32_t find_moves(const inb_dcl_runtime *runtime, const inb_entity *entity,
                           const inb_trs *written, const evidence *found, bool reparents) {
    uint32_t recalled = found->recalled & ~whole_channels(same_numbers(written, &entity->placed));
    uint32_t edited = 0;
    uint32_t old = 0;
    EACH_CHANNEL (channel) {
        if (whole_channels(found->unedited) >> channel & 1) continue;
        bool ours = recalled >> channel & 1 && inb_playback_drives(runtime, entity, channel);
        *(ours ? &old : &edited) |= 1U << channel;
    }
    /* An old value is the very point of a write that had seen a newer one and edits no other. */
    return found->dated && !edited && !reparents ? old : edited;
}

/* Adds to those numbers of `meant` how far they have come since the scene saw them as `held`. */
static void add_travel(inb_trs *meant, uint32_t numbers, const inb_trs *held, const inb_trs *now) {
    for (int i = 0; i < 10; i++) {
        double sum = (double)meant->numbers[i] + now->numbers[i] - held->numbers[i];
        if ((numbers & ~ROTATION_NUMBERS) >> i & 1 && inb_within(sum, INB_MAX_VALUE)) {
            meant->numbers[i] = (float)sum;
        }
    }
    if (!(numbers & ROTATION_NUMBERS)) return;
    const int at = first_number[INB_CHANNEL_ROTATION];
    inb_vector turns[] = {inb_unit_quaternion(now->numbers + at),
                          inb_unit_quaternion(held->numbers + at),
                          inb_unit_quaternion(meant->numbers + at)};
    inb_vector turn = inb_conjugate(&turns[1]);
    turn = inb_multiply(&turns[0], &turn);
    turn = inb_multiply(&turn, &turns[2]);
    inb_narrow(&turn, 4, meant->numbers + at);
}

uint32_t inb_echo_interpret(const inb_dcl_runtime *runtime, inb_entity *entity, inb_pose *pose,
                            bool reparents, uint32_t timestamp) {
    inb_player *player = entity->player;
    const inb_trs present = inb_trs_of(&entity->pose);
    inb_trs meant = inb_trs_of(pose);
    evidence found = examine(runtime, entity, &meant, timestamp);
    found.unedited |= same_numbers(&present, &meant);
    uint32_t moves = find_moves(runtime, entity, &meant, &found, reparents);
    uint32_t edited = 0;
    EACH_CHANNEL (channel) edited |= moves >> channel & 1 ? numbers_of(channel) : 0;
    edited &= ~found.unedited;

    /* One edit puts a value somewhere. One at every tick nudges it, and the tween goes on too. */
    bool again = player->edited_at + 1 >= runtime->ticks && entity->transform.written;
    if (again && found.known) {
        uint32_t still =
            same_numbers(&present, &player->left) | same_numbers(&present, &found.held);
        add_travel(&meant, edited & player->edited & ~still, &found.held, &present);
    }
    for (int i = 0; i < 10; i++) {
        if (!(edited >> i & 1)) meant.numbers[i] = present.numbers[i];
    }
    inb_trs_apply(&meant, moves, pose);
    player->in_flight &= whole_channels(~edited);
    player->contested = again && (player->contested || found.late);
    player->edited_at = runtime->ticks;
    player->edited = edited;
    player->left = meant;
    return moves;
}

/* The channels in which `start` is a value that the scene has lately seen a tween pass through. */
static uint32_t seen_in_flight(const inb_dcl_runtime *runtime, const inb_entity *entity,
                               const inb_trs *start) {
    const inb_player *player = entity->player;
    bool runs = inb_motion_describe(runtime->world, player->motion).state == INB_STATE_RUNNING;
    uint32_t seen = 0;
    for (uint64_t number = player->sent_count; number-- > oldest_sent(player);) {
        const inb_sent *sent = &player->sent[number % INB_SENT_KEPT];
        /* The start of a run that has ended comes again in a loop, and then means what it says. */
        if (!runs && number < player->sent_before_run) break;
        seen |= whole_channels(same_numbers(&sent->trs, start)) & sent->in_flight;
        if ((uint32_t)runtime->ticks - sent->tick > INB_LATE_TICKS) break;
    }
    /* A scene that our writes do not reach sees its own. */
    if (runs && player->contested && player->edited_at == runtime->ticks) {
        inb_trs own = last_written(entity);
        seen |= whole_channels(same_numbers(&own, start));
    }
    return seen;
}

void inb_echo_catch_up(const inb_dcl_runtime *runtime, inb_entity *entity) {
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
        player->read_at = runtime->ticks;
    }
}
