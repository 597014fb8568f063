/*
 * Treats the values as a path, for `pace` and `orient`: its length, moving along it at a constant
 * speed, and its direction.
 */
#ifndef INB_CLIP_KEYFRAMES_PATH_H
#define INB_CLIP_KEYFRAMES_PATH_H

#include "clip/keyframes/curve.h"

/* Whether the interpolation already has a constant speed between two keys. */
static inline bool inb_path_is_straight(const inb_clip *clip) {
    uint32_t interpolation = clip->details->interpolation;
    return interpolation == INB_INTERPOLATION_LINEAR || interpolation == INB_INTERPOLATION_SLERP;
}

/* The length of the path from key `index` to the next key. */
double inb_path_length(const inb_keys *keys, uint32_t index);

/* The parameter `s` at which the curve has covered `fraction` of its length. */
double inb_path_pace(const inb_key_curve *curve, double fraction);

/* The point at `fraction` of the curve's length. Beyond either end, the path continues straight. */
inb_vector inb_path_point(const inb_key_curve *curve, double fraction);

/* The rotation with no roll that points the clip's `orient` axis along the path. */
inb_vector inb_path_facing(const inb_keys *keys, uint32_t index, double s);

#endif
