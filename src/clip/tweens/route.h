/*
 * Tweens inside a clip. Each channel has a route: the legs of the steps that drive it. A finite
 * leg ends on a known value, its anchor, and the continuous legs after it only travel from there.
 * So any pose is some travel applied to one seed, however many steps and loops came before.
 */
#ifndef INB_CLIP_TWEENS_ROUTE_H
#define INB_CLIP_TWEENS_ROUTE_H

#include "clip/segment.h"

#define INB_NO_ANCHOR (-1)

typedef struct inb_leg {
    int64_t begin, end;
    const inb_tween_def *step;
    const inb_span *span; /* NULL if it is continuous */
    inb_vector velocity;  /* a second; for a rotation, its axis times half turns */
    inb_vector travel;    /* since the anchor or the cycle's begin, up to this leg */
    int32_t anchor;       /* the last finite leg before this one */
} inb_leg;

typedef struct inb_route {
    inb_leg *legs; /* and one more, which begins when the cycle is over */
    uint32_t count;
    inb_channel channel;
    inb_shape shape;
    bool travels;       /* it has a continuous leg */
    inb_vector lead_in; /* undoes the travel before current_time */
} inb_route;

static inline const inb_route *inb_route_of(const inb_clip *clip, inb_channel channel) {
    const inb_route *route = clip->details->routes;
    while (route->channel != channel) route++;
    return route;
}

static inline bool inb_tween_is_continuous(const inb_tween_def *step) {
    return step->mode >= INB_TWEEN_ROTATE_CONTINUOUS;
}

/* Whether easing changes a continuous leg's speed. */
static inline bool inb_leg_is_eased(const inb_leg *leg) {
    return leg->step->easing.curve != INB_EASE_LINEAR && leg->end != INB_NEVER &&
           !leg->step->ignore_continuous_easing;
}

/* Checks a caller's definition, and gives it at this release's size. */
inb_status inb_tween_adopt(const inb_tween_def *given, inb_tween_def *def, inb_error *error);

/* Travel is an offset, or for a rotation a turn in the parent's space. */
inb_vector inb_no_travel(const inb_route *route);
inb_vector inb_apply_travel(const inb_route *route, const inb_vector *travel, const inb_vector *to);
inb_vector inb_reverse_travel(const inb_route *route, const inb_vector *travel);

/* How far a continuous leg has gone after `elapsed`. */
inb_vector inb_leg_travel(const inb_route *route, const inb_leg *leg, int64_t elapsed);

/* The channel's value as leg `index` begins, on the sequence's pass number `pass`. */
inb_vector inb_leg_start(const inb_channel_run *run, uint32_t index, int64_t pass);

/* The value that a finite leg ends on. */
inb_vector inb_leg_end(const inb_channel_run *run, uint32_t index, int64_t pass);

/* The leg that plays at `offset`, or else the next one to begin. */
uint32_t inb_leg_at(const inb_route *route, int64_t offset);

/* A yoyo retraces its first pass for ever. */
static inline int64_t inb_pass_at(const inb_clip *clip, const inb_place *place) {
    return clip->details->yoyo ? 0 : place->cycle;
}

void inb_tweens_locate(const inb_channel_run *run, const inb_place *place, inb_segment *segment);

/* For a continuous leg: the channel's change for each nanosecond of offset. */
inb_vector inb_tweens_slope(const inb_channel_run *run, const inb_place *place);

/* The seed that puts the run at `value` now. False while a finite leg plays. */
bool inb_tweens_seed(const inb_channel_run *run, const inb_place *place, const float value[4],
                     inb_seed *seed);

/* A channel's value from its floats: a unit quaternion, or a vector of its own width. */
inb_vector inb_route_value(const inb_route *route, const float value[4]);

#endif
