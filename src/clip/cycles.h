/* Delays, cycles and gaps: from a motion's time to a place within one cycle. */
#ifndef INB_CLIP_CYCLES_H
#define INB_CLIP_CYCLES_H

#include "clip/clip.h"

/* For how long something holds, before and after the time that was asked about. */
typedef struct inb_lifetime {
    uint64_t before, after;
} inb_lifetime;

typedef struct inb_place {
    inb_phase phase;
    bool mirrored;
    int64_t cycle;
    int64_t offset;        /* into the cycle as written: it falls while mirrored */
    inb_lifetime lifetime; /* of the phase and cycle */
} inb_place;

inb_place inb_place_at(const inb_clip *clip, int64_t time);

/* When its last cycle ends, or INB_NEVER. */
int64_t inb_clip_end(const inb_clip *clip);

/* Whether it goes on into times before 0. */
static inline bool inb_clip_runs_backwards(const inb_clip *clip) {
    return clip->repeat == INB_FOREVER ||
           (clip->duration == INB_NEVER && (clip->count == 1 || clip->times[1] == INB_NEVER));
}

/* The step of a sequence that plays at `offset`. */
uint32_t inb_step_at(const inb_clip *clip, int64_t offset);

inb_progress inb_progress_at(const inb_clip *clip, int64_t time);

#endif
