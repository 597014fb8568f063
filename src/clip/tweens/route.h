/*
 * A tweens clip has a track for each channel, which lists the steps that drive that channel. A
 * finite step ends on a known value, and the continuous steps after it only add a displacement. So
 * any value is one displacement from one origin, and its cost does not depend on how many steps and
 * loops came before.
 */
#ifndef INB_CLIP_TWEENS_ROUTE_H
#define INB_CLIP_TWEENS_ROUTE_H

#include "clip/segment.h"

#define INB_NO_ANCHOR (-1)

/* One step of a sequence, as it affects one channel. */
typedef struct inb_leg {
    int64_t begin, end;
    const inb_tween_def *step;
    const inb_span *span; /* NULL for a continuous step */
    inb_vector velocity;  /* per second; for a rotation, a quaternion logarithm */
    inb_vector travel;    /* up to this step, from the last finite step or the cycle's start */
    int32_t anchor;       /* the index of the last finite step before this one */
} inb_leg;

typedef struct inb_route {
    inb_leg *legs; /* `count` steps, and a sentinel that begins after the cycle */
    uint32_t count;
    inb_channel channel;
    inb_shape shape;
    bool travels;       /* it has a continuous step */
    inb_vector lead_in; /* undoes the displacement that current_time skips */
} inb_route;

static inline const inb_route *inb_route_of(const inb_clip *clip, inb_channel channel) {
    const inb_route *route = clip->details->routes;
    while (route->channel != channel) route++;
    return route;
}

static inline bool inb_tween_is_continuous(const inb_tween_def *step) {
    return step->mode >= INB_TWEEN_ROTATE_CONTINUOUS;
}

/* Whether easing changes a continuous step's speed. */
static inline bool inb_leg_is_eased(const inb_leg *leg) {
    return leg->step->easing.curve != INB_EASE_LINEAR && leg->end != INB_NEVER &&
           !leg->step->ignore_continuous_easing;
}

/* Validates a caller's definition, and copies it to `def` at this release's size. */
inb_status inb_tween_adopt(const inb_tween_def *given, inb_tween_def *def, inb_error *error);

/*
 * A displacement is a vector to add, or on the rotation channel, a rotation in the parent's space.
 */
inb_vector inb_no_travel(const inb_route *route);
inb_vector inb_apply_travel(const inb_route *route, const inb_vector *travel, const inb_vector *to);
inb_vector inb_reverse_travel(const inb_route *route, const inb_vector *travel);

/* The displacement of a continuous step after `elapsed` ns. */
inb_vector inb_leg_travel(const inb_route *route, const inb_leg *leg, int64_t elapsed);

/* The channel's value when step `index` begins, in loop number `pass` of the sequence. */
inb_vector inb_leg_start(const inb_channel_run *run, uint32_t index, int64_t pass);

/* The value that a finite step ends on. */
inb_vector inb_leg_end(const inb_channel_run *run, uint32_t index, int64_t pass);

/* The index of the step that plays at `offset`, or else of the next step to begin. */
uint32_t inb_leg_at(const inb_route *route, int64_t offset);

/* The loop whose values are in effect. A yoyo retraces loop 0 forever. */
static inline int64_t inb_pass_at(const inb_clip *clip, const inb_place *place) {
    return clip->details->yoyo ? 0 : place->cycle;
}

void inb_tweens_locate(const inb_channel_run *run, const inb_place *place, inb_segment *segment);

/* For a continuous step: the channel's change per nanosecond of cycle offset. */
inb_vector inb_tweens_slope(const inb_channel_run *run, const inb_place *place);

/* Finds the origin that gives the channel `value` at this time. False while a finite step plays. */
bool inb_tweens_seed(const inb_channel_run *run, const inb_place *place, const float value[4],
                     inb_seed *seed);

/* Converts a channel's floats to a unit quaternion, or to a vector of the channel's width. */
inb_vector inb_route_value(const inb_route *route, const float value[4]);

#endif
