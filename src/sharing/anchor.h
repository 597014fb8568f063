/* Keeping a motion in phase with a clock that several machines share. */
#ifndef INB_SHARING_ANCHOR_H
#define INB_SHARING_ANCHOR_H

#include <inbetween/world.h>

/* A motion's own time was `time` at an instant `elapsed` ms ago, and has run at `speed` since. */
typedef struct inb_anchor {
    double time, elapsed, speed;
} inb_anchor;

typedef struct inb_anchor_position {
    double time; /* the motion's own time now */
    double lag;  /* the ms of the anchor's clock by which the motion is behind that time */
    bool over;   /* whether the run has ended by then */
} inb_anchor_position;

/*
 * Finds where an anchor puts a motion. A loop whose time would be out of range is moved by whole
 * periods. Any other endless motion then gives INB_ERROR_TIME.
 */
inb_status inb_anchor_locate(const inb_world *world, inb_motion motion, const inb_anchor *anchor,
                             inb_anchor_position *position);

/*
 * Sets a motion's speed to a little more or less than `speed`, so that it makes up for `lag` over
 * the coming steps of about `step` ms. Returns false if the lag is too large, and needs a seek.
 */
bool inb_motion_slew(inb_world *world, inb_motion motion, double speed, double lag, double step);

/* What the speeds of rigs multiply a motion's speed by. */
double inb_motion_speed_scale(inb_world *world, inb_motion motion);

#endif
