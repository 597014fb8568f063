/* A TimeSensor, as the timing of keyframes. */
#ifndef CLI_X3D_TIMER_H
#define CLI_X3D_TIMER_H

#include "x3d/scene.h"

typedef struct x3d_timer {
    double duration; /* ms */
    bool loops;
    char control[128]; /* text for when it plays, as "; begin: click"; may be empty */
} x3d_timer;

/* The first time, it says how a timer that does not run by itself is to be started. */
bool x3d_read_timer(x3d_node *node, x3d_timer *timer);

#endif
