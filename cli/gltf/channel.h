/* One channel of a node's motions, as a curve that knows where its keys belong. */
#ifndef CLI_GLTF_CHANNEL_H
#define CLI_GLTF_CHANNEL_H

#include "fit/curve.h"
#include "gltf/window.h"

/* It points into itself, so it must stay in place until it is freed. */
typedef struct channel_curve {
    fit_curve curve;
    break_list breaks;
    const node_motions *motions;
    inb_channel channel;
    time_window window;
    double
        winding; /* degrees that a rotation is known to turn through, however coarsely it is seen */
} channel_curve;

void channel_describe(channel_curve *result, const node_motions *motions, inb_channel channel,
                      time_window window);
void channel_free(channel_curve *channel);

#endif
