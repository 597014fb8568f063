/* One X3D motion as the text of a keyframes attribute. */
#ifndef CLI_X3D_KEYFRAMES_H
#define CLI_X3D_KEYFRAMES_H

#include "x3d/interpolator.h"
#include "x3d/target.h"
#include "x3d/timer.h"

#define X3D_MAX_CHAIN 8

typedef struct x3d_motion {
    x3d_timer timer;
    /* The first drives the target, and each gets its fraction from the next or from the timer. */
    const x3d_interpolator *chain[X3D_MAX_CHAIN];
    size_t length;
    x3d_target target;
    const x3d_interpolator
        *factor; /* if not NULL, the timer drives this in place of the target's */
} x3d_motion;

typedef struct x3d_keyframes {
    char *text;    /* to be freed; NULL after a failure */
    bool fitted;   /* it has keys of its own, since X3D's would give another curve */
    double within; /* of a fitted one: the tolerance, or more where floats are too coarse for it */
    size_t key_count;
    inb_error error;
} x3d_keyframes;

/* `budget` is the keys that may still be used, and falls by those that it takes. */
x3d_keyframes x3d_write_keyframes(const x3d_motion *motion, double tolerance, size_t *budget);

#endif
