/*
 * All that a motion at rest knows beyond its definition. A host whose handles are collected at
 * some unknown time can keep this in the handle, remove the motion, and make it again on demand.
 */
#ifndef INB_PLAY_MEMO_H
#define INB_PLAY_MEMO_H

#include "play/play.h"

/* One for each slot. */
typedef struct inb_memo {
    inb_record record;
    double speed;
    int64_t duration; /* of a group */
    float weight;
    uint8_t driven;
    bool reads, folded, dead, moved;
    float initial[4], left[4], first[4], velocity[4];
    inb_seed seed;
} inb_memo;

/* Returns how many it has filled. */
uint32_t inb_memo_save(const inb_world *world, uint32_t first, inb_memo *memos);

/* Into an idle motion of the same definition, already in its group. False if memory runs out. */
bool inb_memo_load(inb_world *world, uint32_t first, const inb_memo *memos);

/* Into an idle motion with the same target: only where the last run started, and what it left. */
void inb_memo_load_start(inb_world *world, uint32_t first, const inb_memo *memo);

#endif
