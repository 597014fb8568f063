/* Finite and continuous tweens, as in Decentraland's ADR-285, and sequences of them. */
#ifndef INBETWEEN_TWEEN_H
#define INBETWEEN_TWEEN_H

#include "clip.h"
#include "easing.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum inb_tween_mode {
    INB_TWEEN_NONE,
    INB_TWEEN_MOVE,                   /* position */
    INB_TWEEN_ROTATE,                 /* rotation */
    INB_TWEEN_SCALE,                  /* scale */
    INB_TWEEN_TEXTURE_MOVE,           /* texture */
    INB_TWEEN_MOVE_ROTATE_SCALE,      /* each of position, rotation and scale that has an end */
    INB_TWEEN_ROTATE_CONTINUOUS,      /* direction, and speed in degrees a second */
    INB_TWEEN_MOVE_CONTINUOUS,        /* direction, and speed in metres a second */
    INB_TWEEN_TEXTURE_MOVE_CONTINUOUS /* direction, and speed in texture sizes a second */
} inb_tween_mode;

typedef enum inb_movement_type { INB_MOVEMENT_OFFSET, INB_MOVEMENT_TILING } inb_movement_type;

/* One channel of a finite tween: a vector, or a quaternion of any length (zero is the identity). */
typedef struct inb_span {
    float start[4], end[4];
    bool has_start; /* if false, the tween starts from the current value */
    bool has_end;
    uint8_t reserved[2];
} inb_span;

typedef struct inb_tween_def {
    uint32_t size;
    inb_tween_mode mode;
    double duration;     /* ms; 0 makes a continuous tween endless, and a finite one jump */
    double current_time; /* the progress to start at, 0 to 1, before easing */
    /*
     * Continuous modes. Only x, y and z of `direction` are used, and it is normalised. A rotation
     * whose direction is shorter than 0.001 is about +Y.
     */
    double direction[4];
    double speed;       /* negative reverses */
    double movement[3]; /* with has_movement, replaces direction times speed */
    /* Finite modes. */
    inb_span position, rotation, scale, texture;
    inb_easing easing; /* scales the speed of a continuous tween that has a duration */
    inb_movement_type movement_type;
    bool has_movement;
    bool face_direction; /* MOVE: +Z points from start to end */
    bool paused;         /* `playing: false`; for the host to apply, as clips have no state */
    bool ignore_continuous_easing; /* keep the speed constant, as Decentraland's clients do */
    uint8_t reserved[4];
    inb_composite composite; /* a sequence uses its first step's composite and weight */
    float weight;            /* the blend weight over the value beneath */
} inb_tween_def;

INB_DEFAULTS inb_tween_def inb_tween_defaults(void) {
    inb_tween_def def;
    memset(&def, 0, sizeof def);
    def.size = sizeof def;
    def.weight = 1;
    return def;
}

typedef enum inb_loop {
    INB_LOOP_NONE,
    INB_LOOP_RESTART,
    INB_LOOP_YOYO /* the whole sequence then plays backwards */
} inb_loop;

/*
 * Tweens that play one after another. Only the first step's current_time is used, and only in the
 * first loop.
 */
typedef struct inb_sequence_def {
    uint32_t size;
    uint32_t step_count; /* 1 to INB_MAX_STEPS */
    const inb_tween_def *steps;
    inb_loop loop;
    uint32_t reserved;
} inb_sequence_def;

INB_DEFAULTS inb_sequence_def inb_sequence_defaults(void) {
    inb_sequence_def def;
    memset(&def, 0, sizeof def);
    def.size = sizeof def;
    return def;
}

/* Checks a definition without building it. */
INB_API inb_status inb_tween_check(const inb_tween_def *def, inb_error *error);

INB_API inb_status inb_clip_from_tween(const inb_tween_def *def, const inb_allocator *allocator,
                                       inb_clip **clip, inb_error *error);

INB_API inb_status inb_clip_from_sequence(const inb_sequence_def *def,
                                          const inb_allocator *allocator, inb_clip **clip,
                                          inb_error *error);

/* Gives the definition of one step. `def` comes from inb_tween_defaults. */
INB_API inb_status inb_clip_get_tween(const inb_clip *clip, uint32_t step, inb_tween_def *def);

#ifdef __cplusplus
}
#endif
#endif
