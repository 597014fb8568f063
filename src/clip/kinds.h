/* Dispatches on a clip's kind: keyframes, a spring or tweens. */
#ifndef INB_CLIP_KINDS_H
#define INB_CLIP_KINDS_H

#include "clip/segment.h"

inb_shape inb_shape_of(const inb_clip *clip, inb_channel channel);
/* Fills `segment` with the segment of one channel that is in effect at `playhead`. */
void inb_locate(const inb_channel_run *run, const inb_playhead *playhead, inb_segment *segment);

#endif
