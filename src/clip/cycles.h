/* Delays, cycles and gaps: from a clock's time to a position within one cycle. */
#ifndef INB_CLIP_CYCLES_H
#define INB_CLIP_CYCLES_H

#include "clip/clip.h"

/* How a clock's time is divided. A clip has a timing, and so has a clock with no clip. */
typedef struct inb_timing {
    int64_t delay, gap;
    int64_t duration; /* of one cycle, or INB_NEVER */
    int32_t repeat;
    uint8_t fill;
    bool yoyo;
    bool runs_backwards; /* it continues into times before 0 */
} inb_timing;

/* For how many nanoseconds something stays true, before and after the time in question. */
typedef struct inb_validity {
    uint64_t before, after;
} inb_validity;

typedef struct inb_playhead {
    inb_phase phase;
    bool mirrored;
    int64_t cycle;
    int64_t offset;        /* into the cycle as written: it falls while the cycle is mirrored */
    inb_validity validity; /* of the phase and cycle */
} inb_playhead;

inb_playhead inb_timing_playhead(const inb_timing *timing, int64_t time);

/* The time at which a cycle begins. The timing's duration is finite. */
static inline int64_t inb_cycle_start(const inb_timing *timing, int64_t cycle) {
    return timing->delay + cycle * (timing->duration + timing->gap);
}

/* When the last cycle ends, or INB_NEVER. */
int64_t inb_timing_end(const inb_timing *timing);

/* Whether a run at this speed has reached its end: time 0, if it is playing backwards. */
static inline bool inb_timing_is_over(const inb_timing *timing, int64_t time, double speed) {
    return speed < 0 ? time <= 0 && !timing->runs_backwards : time >= inb_timing_end(timing);
}

/* `clip` is NULL, or the clip of this timing. A sequence's progress is within one of its steps. */
inb_progress inb_timing_progress(const inb_timing *timing, const inb_clip *clip, int64_t time);

static inline bool inb_clip_runs_backwards(const inb_clip *clip) {
    return clip->repeat == INB_FOREVER ||
           (clip->duration == INB_NEVER && (clip->count == 1 || clip->times[1] == INB_NEVER));
}

inb_timing inb_clip_timing(const inb_clip *clip);
inb_playhead inb_playhead_at(const inb_clip *clip, int64_t time);
int64_t inb_clip_end(const inb_clip *clip);

/* The step of a sequence that plays at `offset`. */
uint32_t inb_step_at(const inb_clip *clip, int64_t offset);

#endif
