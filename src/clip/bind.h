/*
 * Binding: some clips have times or values that depend on the initial value or velocity. Each
 * motion of such a clip gets a bound copy, which holds the results for that motion.
 */
#ifndef INB_CLIP_BIND_H
#define INB_CLIP_BIND_H

#include "clip/clip.h"

/*
 * Binds a clip that has INB_CLIP_NEEDS_BINDING, with no velocity. Returns NULL if memory runs out.
 */
inb_clip *inb_bound_copy(const inb_clip *clip, const float initial[4]);

/* The whole turns to add to `angle` to bring it nearest `near`. Half a turn keeps its direction. */
double inb_turns_towards(const inb_details *details, double angle, double near);

#endif
