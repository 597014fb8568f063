/* A clip's keys as the engine plays them, and the corners that they and its easings make. */
#ifndef CLI_FIT_KEYS_H
#define CLI_FIT_KEYS_H

#include <inbetween/inbetween.h>

#include "fit/breaks.h"
#include "fit/vector.h"

typedef struct clip_keys {
    inb_keyframes_def def;
    size_t count;
    double *times;    /* as fractions of the cycle, before any easing over it */
    vector *values;   /* with `from` first, and none relative */
    bool eases_cycle; /* one easing runs over all the keys */
    bool are_corners; /* false for a smooth curve that does not pass its values at those times */
    bool blurs_jumps; /* eased progress decides them, and as a float places them only so well */
    double gap;       /* ms between cycles */
} clip_keys;

/* Of keyframes or a spring, begun on `initial`. They point into the clip. */
void keys_read(const inb_clip *clip, const float initial[4], clip_keys *keys);
void keys_free(clip_keys *keys);

/* The index of the key that the motion has left, at that fraction of a cycle. */
size_t keys_segment_at(const clip_keys *keys, double fraction);
const inb_easing *keys_easing(const clip_keys *keys, size_t segment);

/*
 * Adds one cycle's corners, as fractions of it. With `whole_penner`, a segment with one of
 * Penner's easings is left in one piece.
 */
void keys_add_corners(const clip_keys *keys, bool whole_penner, break_list *corners);

/* Whether it jumps anywhere but at its ends. */
bool easing_jumps(const inb_easing *easing);

/* Adds where the easing changes from one formula to the next, in a run from `start` to `end`. */
void easing_add_corners(const inb_easing *easing, double start, double end, break_list *corners);

static inline bool easing_is_penner(inb_curve curve) { return curve <= INB_EASE_IN_OUT_BACK; }

#endif
