/* Private copies of the clips whose times or values depend on how they start. */
#ifndef INB_CLIP_BIND_H
#define INB_CLIP_BIND_H

#include "clip/clip.h"

/* For a clip with INB_CLIP_NEEDS_BINDING: a copy that starts at rest, or NULL with no memory. */
inb_clip *inb_bound_copy(const inb_clip *clip, const float initial[4]);

#endif
