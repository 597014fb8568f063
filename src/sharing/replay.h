/*
 * A replay puts motions in play at past instants, and brings them to the present by the moments
 * that a step would have gone through. It gives no events, and leaves the world's other motions
 * alone. The world's clock is set back from inb_replay_begin to inb_replay_end, so the host must
 * not publish, step or give commands in between. `ago` is in ms before the present.
 */
#ifndef INB_SHARING_REPLAY_H
#define INB_SHARING_REPLAY_H

#include <inbetween/world.h>

typedef struct inb_replay {
    inb_world *world;
    int64_t present, previous, until; /* the world's own times */
    uint64_t last_order;              /* of the motions that are not in the replay */
} inb_replay;

void inb_replay_begin(inb_replay *replay, inb_world *world, double ago);

/* Makes an idle motion with no parent part of the replay, above all that were added before it. */
void inb_replay_add(const inb_replay *replay, uint32_t root);

/* Call it once the motion's state has been set. If it `runs`, this puts it in play. */
void inb_replay_start(const inb_replay *replay, uint32_t root, bool runs);

void inb_replay_advance(const inb_replay *replay, double ago);

/* Once the replay has advanced to the present, call this for each of its motions. */
void inb_replay_catch_up(const inb_replay *replay, uint32_t root);

void inb_replay_end(const inb_replay *replay);

/*
 * Whether the root `other` has a layer in play on any component that `first` or its descendants
 * were given. With `withdraws`, `other` loses those components.
 */
bool inb_motion_contends(inb_world *world, uint32_t first, uint32_t other, bool withdraws);

/*
 * Of the roots that have such a layer, including that of `first`, gives the lowest order above
 * `after`; or 0.
 */
uint64_t inb_motion_next_contender(const inb_world *world, uint32_t first, uint64_t after);

#endif
