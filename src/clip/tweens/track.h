/*
 * A tweens clip has a track for each channel, which lists the steps that drive that channel. A
 * finite step ends on a known value, and the continuous steps after it only add a displacement. So
 * any value is one displacement from one origin, and its cost does not depend on how many steps and
 * cycles came before.
 */
#ifndef INB_CLIP_TWEENS_TRACK_H
#define INB_CLIP_TWEENS_TRACK_H

#include "clip/segment.h"

#define INB_NO_STEP (-1)

/* One step of a sequence, as it affects one channel. */
typedef struct inb_tween_step {
    int64_t begin, end;
    const inb_tween_def *tween;
    const inb_span *span;    /* NULL for a continuous step */
    inb_vector velocity;     /* per second; for a rotation, a quaternion logarithm */
    inb_vector displacement; /* up to this step, from the last finite step or the cycle's start */
    int32_t last_finite;     /* the index of the last finite step before this one */
} inb_tween_step;

/*
 * The rest of the engine calls inb_tweens_locate and the two functions after it through these
 * pointers, so that a program that builds no tweens links none of their code.
 */
typedef struct inb_tween_functions {
    void (*locate)(const inb_channel_run *run, const inb_playhead *playhead, inb_segment *segment);
    inb_vector (*slope)(const inb_channel_run *run, const inb_playhead *playhead);
    bool (*find_origin)(const inb_channel_run *run, const inb_playhead *playhead,
                        const float value[4], inb_tween_origin *origin);
} inb_tween_functions;

typedef struct inb_tween_track {
    const inb_tween_functions *functions;
    inb_tween_step *steps; /* `count` steps, and a sentinel that begins after the cycle */
    uint32_t count;
    inb_channel channel;
    inb_shape shape;
    bool has_continuous; /* it has a continuous step */
    inb_vector lead_in;  /* undoes the displacement that current_time skips */
} inb_tween_track;

static inline const inb_tween_track *inb_tween_track_of(const inb_clip *clip, inb_channel channel) {
    const inb_tween_track *track = clip->details->tracks;
    while (track->channel != channel) track++;
    return track;
}

static inline bool inb_tween_is_continuous(const inb_tween_def *tween) {
    return tween->mode >= INB_TWEEN_ROTATE_CONTINUOUS;
}

/* Whether easing changes a continuous step's speed. */
static inline bool inb_tween_step_is_eased(const inb_tween_step *step) {
    return step->tween->easing.curve != INB_EASE_LINEAR && step->end != INB_NEVER &&
           !step->tween->ignore_continuous_easing;
}

/* Validates a caller's definition, and copies it to `def` at this release's size. */
inb_status inb_tween_adopt(const inb_tween_def *given, inb_tween_def *def, inb_error *error);

/*
 * A displacement is a vector to add, or on the rotation channel, a rotation in the parent's space.
 */
inb_vector inb_no_displacement(const inb_tween_track *track);
inb_vector inb_displace(const inb_tween_track *track, const inb_vector *displacement,
                        const inb_vector *to);
inb_vector inb_invert_displacement(const inb_tween_track *track, const inb_vector *displacement);

/* The displacement of a continuous step after `elapsed` ns. */
inb_vector inb_track_displacement(const inb_tween_track *track, const inb_tween_step *step,
                                  int64_t elapsed);

/* The channel's value when step `index` begins in `cycle`. */
inb_vector inb_track_step_start(const inb_channel_run *run, uint32_t index, int64_t cycle);

/* The value that a finite step ends on. */
inb_vector inb_track_step_end(const inb_channel_run *run, uint32_t index, int64_t cycle);

/* The index of the step that plays at `offset`, or else of the next step to begin. */
uint32_t inb_track_step_at(const inb_tween_track *track, int64_t offset);

/* The cycle whose values are in effect. A yoyo retraces cycle 0 forever. */
static inline int64_t inb_value_cycle(const inb_clip *clip, const inb_playhead *playhead) {
    return clip->details->yoyo ? 0 : playhead->cycle;
}

void inb_tweens_locate(const inb_channel_run *run, const inb_playhead *playhead,
                       inb_segment *segment);

/* For a continuous step: the channel's change per nanosecond of cycle offset. */
inb_vector inb_tweens_slope(const inb_channel_run *run, const inb_playhead *playhead);

/* Finds the origin that gives the channel `value` at this time. False while a finite step plays. */
bool inb_tweens_find_origin(const inb_channel_run *run, const inb_playhead *playhead,
                            const float value[4], inb_tween_origin *origin);

/* Converts a channel's floats to a unit quaternion, or to a vector of the channel's width. */
inb_vector inb_track_value(const inb_tween_track *track, const float value[4]);

#endif
