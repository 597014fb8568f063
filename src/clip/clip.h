/* A clip's layout in memory. Every integer time in it is in nanoseconds. */
#ifndef INB_CLIP_CLIP_H
#define INB_CLIP_CLIP_H

#include <inbetween/keyframes.h>
#include <inbetween/tween.h>
#include <stdatomic.h>

#include "base/support.h"
#include "math/oscillator.h"

#define INB_NEVER INT64_MAX
#define INB_MAX_NS ((int64_t)(INB_MAX_TIME * 1e6))

typedef struct inb_spring_details {
    inb_spring given;
    inb_oscillator oscillator;
    double rest_time; /* seconds to settle from rest, which is the same at any distance */
    float velocity[4];
    bool has_velocity;
} inb_spring_details;

/* A clip's less common options. All clips that have the defaults share one copy. */
typedef struct inb_details {
    int64_t delay, gap;
    const inb_easing *easings; /* none if all are linear */
    uint32_t easing_count;
    float weight;
    uint8_t kind, composite;
    uint8_t direction, fill, interpolation, pace, orient, color_space;
    bool eases_cycle; /* one easing spans the cycle, and that differs from easing each segment */
    bool yoyo, frame_events, to_initial;
    bool shortest, radians, clamp, accumulate;
    const uint8_t *relative;              /* a mask for each key, or NULL */
    const inb_spring_details *spring;     /* springs only */
    const inb_tween_def *steps;           /* tweens only */
    const struct inb_tween_track *tracks; /* tweens only: one for each channel that they drive */
} inb_details;

enum inb_clip_flag {
    INB_CLIP_HAS_FROM = 1,
    INB_CLIP_EVEN_KEYS = 2,
    INB_CLIP_NEEDS_INITIAL = 4,
    INB_CLIP_NEEDS_BINDING = 8, /* its times or values depend on how it starts: see bind.h */
    INB_CLIP_BOUND = 16,        /* it is a bound copy, with those times and values */
    INB_CLIP_PLAIN_KEYS = 32,   /* its segments differ only in their times and terms */
    INB_CLIP_SEAMLESS = 64,     /* plain keys that loop forever with no gap */
    INB_CLIP_STRAIGHT = 128     /* plain keys whose terms are a value and its difference */
};

/*
 * A clip is one allocation: this struct, the times, the keyframes' values, and then the details
 * with their arrays. A bound copy shares its source's details, and has an inb_binding instead.
 */
struct inb_clip {
    atomic_uint references;
    uint32_t count; /* of keys, or of steps */
    const inb_allocator *allocator;
    const inb_details *details;
    int64_t duration; /* of one cycle, or INB_NEVER */
    int32_t repeat;
    uint8_t type, width, channels, flags;
    int64_t times[]; /* of each key, or the start of each step, within one cycle */
};

/* Allocates a zeroed clip with one reference, and `extra` bytes after the times. */
inb_clip *inb_clip_allocate(const inb_allocator *allocator, uint32_t count, size_t extra);

static inline const float *inb_clip_values(const inb_clip *clip) {
    return (const float *)(clip->times + clip->count);
}

/* The bytes of `count` values, padded so that anything can follow. */
static inline size_t inb_values_size(size_t count, size_t width) {
    return (count * width * sizeof(float) + 7) / 8 * 8;
}

static inline bool inb_clip_is_tween(const inb_clip *clip) {
    return clip->details->kind == INB_CLIP_TWEENS;
}

static inline bool inb_clip_is_spring(const inb_clip *clip) {
    return clip->details->kind == INB_CLIP_SPRING;
}

typedef struct inb_binding {
    inb_clip *source;  /* holds a reference */
    float velocity[4]; /* that a spring inherited from its target */
} inb_binding;

static inline inb_binding *inb_binding_of(const inb_clip *bound) {
    return (inb_binding *)((char *)(bound->times + bound->count) +
                           inb_values_size(bound->count, bound->width));
}

/* The clip that a bound copy was made from. Any other clip is its own source. */
static inline const inb_clip *inb_clip_source(const inb_clip *clip) {
    return clip->flags & INB_CLIP_BOUND ? inb_binding_of(clip)->source : clip;
}

/*
 * Recomputes a bound clip in place, for a new start. `velocity` is the change of each component per
 * second, or NULL for none.
 */
void inb_clip_rebind(inb_clip *bound, const float initial[4], const float velocity[4]);

/* The size of a bound clip in bytes. It has no pointer into itself, so its bytes can be copied. */
size_t inb_clip_size(const inb_clip *bound);

/* Copies between bound clips of the same size. `target` keeps its reference count and allocator. */
void inb_clip_copy(inb_clip *target, const inb_clip *bound);

static inline bool inb_clip_drives(const inb_clip *clip, uint32_t channel) {
    return channel < INB_CHANNEL_COUNT && (clip->channels >> channel & 1);
}

/* How many of the clip's times are at or before `offset`. */
uint32_t inb_clip_times_reached(const inb_clip *clip, int64_t offset);

/* Whether every number is within INB_MAX_VALUE, and so not NaN. */
bool inb_values_allowed(const float *values, size_t count);

/* inb_values_allowed for the channels that the clip drives. A null pose is allowed. */
bool inb_pose_allowed(const inb_clip *clip, const inb_pose *pose);

/* To the nearest nanosecond, from a time within INB_MAX_TIME. */
int64_t inb_nanoseconds(double milliseconds);

static inline double inb_milliseconds(int64_t nanoseconds) { return (double)nanoseconds / 1e6; }

#endif
