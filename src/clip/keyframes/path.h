/* The values as a path: its length, an even speed along it, and the way that it points. */
#ifndef INB_CLIP_KEYFRAMES_PATH_H
#define INB_CLIP_KEYFRAMES_PATH_H

#include "clip/keyframes/piece.h"

/* Whether the speed between two keys is even by itself. */
static inline bool inb_path_is_straight(const inb_clip *clip) {
    uint32_t interpolation = clip->details->interpolation;
    return interpolation == INB_INTERPOLATION_LINEAR || interpolation == INB_INTERPOLATION_SLERP;
}

/* From key `index` to the next. */
double inb_path_length(const inb_keys *keys, uint32_t index);

/* The `s` at which the piece has covered `fraction` of its length. */
double inb_path_pace(const inb_piece *piece, double fraction);

/* The point there. Past either end the path runs straight on, at the same speed. */
inb_vector inb_path_point(const inb_piece *piece, double fraction);

/* The upright rotation that points the clip's `orient` axis along the path. */
inb_vector inb_path_facing(const inb_keys *keys, uint32_t index, double s);

#endif
