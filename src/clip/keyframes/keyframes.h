/* What keyframes clips provide to the rest of src/clip: building, and finding segments. */
#ifndef INB_CLIP_KEYFRAMES_KEYFRAMES_H
#define INB_CLIP_KEYFRAMES_KEYFRAMES_H

#include "clip/segment.h"

/* A clip's key values, in the order in which one cycle plays them. */
typedef struct inb_keys {
    const inb_clip *clip;
    const float *initial; /* used if the clip has no `from` */
    bool reversed;
    const float *first; /* if not NULL, replaces the value that the cycle starts from */
    int64_t cycle;      /* matters only if the clip accumulates */
} inb_keys;

static inline const float *inb_key_value(const inb_keys *keys, uint32_t index) {
    const inb_clip *clip = keys->clip;
    if (index == 0 && keys->first) return keys->first;
    if (keys->reversed) index = clip->count - 1 - index;
    if (index == 0 && !(clip->flags & INB_CLIP_HAS_FROM)) return keys->initial;
    return inb_clip_values(clip) + (size_t)index * clip->width;
}

static inline bool inb_blends_rotations(uint32_t interpolation) {
    return interpolation == INB_INTERPOLATION_SLERP || interpolation == INB_INTERPOLATION_SQUAD;
}

/* Whether `cycle` swaps `from` and `to`. */
static inline bool inb_cycle_reversed(const inb_clip *clip, int64_t cycle, bool flipped) {
    uint32_t direction = clip->details->direction;
    bool alternated = direction >= INB_DIRECTION_ALTERNATE && (cycle & 1) != flipped;
    return alternated !=
           (direction == INB_DIRECTION_REVERSE || direction == INB_DIRECTION_ALTERNATE_REVERSE);
}

static inline inb_keys inb_keys_of(const inb_channel_run *run, int64_t cycle) {
    const inb_clip *clip = run->clip;
    return (inb_keys){clip, run->path->initial, inb_cycle_reversed(clip, cycle, run->flipped),
                      cycle == 0 && clip->count == 2 ? run->path->first : NULL, cycle};
}

/* The keys of the cycle that a segment is in. */
static inline inb_keys inb_keys_of_segment(const inb_channel_run *run, const inb_segment *segment) {
    return (inb_keys){run->clip, run->initial, segment->reversed, segment->first, segment->cycle};
}

static inline bool inb_fill_restores(uint32_t fill) {
    return fill == INB_FILL_BACKWARDS || fill == INB_FILL_NONE;
}

/* Validates a caller's definition, and copies it to `def` at this release's size. */
inb_status inb_keyframes_adopt(const inb_keyframes_def *given, inb_keyframes_def *def,
                               inb_error *error);

/* These take a validated definition. inb_keyframes_build returns NULL if memory runs out. */
uint32_t inb_keyframes_warnings(const inb_keyframes_def *def);
inb_clip *inb_keyframes_build(const inb_keyframes_def *def, const inb_spring_details *spring,
                              const inb_allocator *allocator);

/* Sets each key's time in proportion to the length of the path up to it, for a constant pace. */
void inb_keyframes_pace(inb_clip *clip, const float *initial);

inb_shape inb_keyframes_shape(const inb_clip *clip);
void inb_keyframes_locate(const inb_channel_run *run, const inb_playhead *playhead,
                          inb_segment *segment);
/* For an easing that spans the cycle: finds the curve that contains the eased `progress`. */
void inb_keyframes_curve(const inb_keys *keys, const inb_shape *shape, float progress,
                         inb_key_curve_floats *floats);

/*
 * For segments with no formula: sets `point` to the value before the finish stage, and returns its
 * change per nanosecond of cycle offset.
 */
inb_vector inb_keyframes_slope(const inb_channel_run *run, const inb_playhead *playhead,
                               inb_vector *point);

/* The time at which to look up the keys: `offset`, eased if the easing spans the cycle. */
double inb_key_time(const inb_clip *clip, int64_t offset);

/* How many keys are at or before `key_time`. */
uint32_t inb_keys_reached(const inb_clip *clip, double key_time);

#endif
