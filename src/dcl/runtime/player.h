/*
 * The tween state of one entity, which gets it with its first Tween. Much of it tracks what the
 * scene has been sent, since the scene always sees an older pose than ours.
 */
#ifndef INB_DCL_RUNTIME_PLAYER_H
#define INB_DCL_RUNTIME_PLAYER_H

#include <inbetween/dcl.h>
#include <inbetween/mix.h>

#include "dcl/runtime/trs.h"

/* A Transform that was sent to the scene, kept in order to recognise its echo. */
typedef struct inb_sent {
    inb_trs trs;
    uint32_t timestamp;
    uint32_t tick;
    uint8_t in_flight; /* the player's `in_flight` at that time */
    bool is_reply;     /* it was in the first flush after that tick */
} inb_sent;

/* Of more Transforms than this between two ticks, the first ones and the last one are kept. */
#define INB_SENT_PER_TICK 8

typedef enum inb_rebuild {
    INB_REBUILD_NONE,
    INB_REBUILD_SEQUENCE, /* only the TweenSequence has changed */
    INB_REBUILD_ALL
} inb_rebuild;

typedef struct inb_player {
    inb_tween_def tween;
    inb_pose initial;
    inb_motion motion;
    inb_target targets[INB_CHANNEL_COUNT]; /* for each channel that has been tweened */
    inb_rebuild rebuild;                   /* what to rebuild at the end of the tick */
    size_t cause;                          /* the offset of the message that requested it */
    bool completed; /* the tween ended before a pause, or its sequence was deleted */

    /* Channel masks. */
    uint32_t in_flight; /* the value is one that a tween is passing through */
    uint32_t withheld;  /* a new tween rewound the channel: send `reached` until time passes */
    inb_trs reached;
    bool unsent; /* a tween has written since the last Transform was sent */

    /* The last Transform that the scene sent. */
    uint64_t edit_tick;
    uint32_t edited;    /* the mask of the numbers that it changed under a continuous tween */
    bool contested;     /* the scene writes in every tick, and our writes reach it too late */
    uint64_t read_tick; /* the last tick in which a Tween started from a value that we sent */
    uint64_t stop_tick; /* the last tick in which the Tween was deleted */

    /* The last TweenState that we sent. */
    inb_dcl_state sent_state;
    uint64_t state_tick;
    bool state_was_reply; /* it was in the first flush after that tick */
    bool needs_state;     /* a new Tween needs a TweenState, even if the state is unchanged */
    /* While the SDK should send a sequence's next step, COMPLETED lasts for only one tick. */
    enum { INB_HANDOVER_NONE, INB_HANDOVER_AWAITED, INB_HANDOVER_MISSED } handover;

    uint64_t sent_count;
    inb_sent sent[]; /* a ring buffer of the Transforms that the scene can be holding */
} inb_player;

static inline uint32_t inb_sent_capacity(const inb_dcl_def *def) {
    return INB_SENT_PER_TICK * def->reply_ticks + 1U;
}

static inline size_t inb_player_size(const inb_dcl_def *def) {
    return sizeof(inb_player) + inb_sent_capacity(def) * sizeof(inb_sent);
}

#endif
