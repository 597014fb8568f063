/*
 * A key curve is the curve between two neighbouring keys. It is in doubles, and in the space in
 * which the values are interpolated.
 */
#ifndef INB_CLIP_KEYFRAMES_CURVE_H
#define INB_CLIP_KEYFRAMES_CURVE_H

#include "clip/keyframes/keyframes.h"

typedef struct inb_key_curve {
    const inb_keys *keys;
    uint32_t index; /* of its first key */
    /* A polynomial or an arc, as a kernel takes them; for squad, its four quaternions. */
    inb_vector terms[INB_MAX_TERMS];
} inb_key_curve;

/* The number of terms in a clip's key curves; 0 if they are neither short polynomials nor arcs. */
uint32_t inb_key_curve_terms(const inb_clip *clip);

void inb_key_curve_prepare(inb_key_curve *curve, const inb_keys *keys, uint32_t index);

/*
 * Evaluates the curve. `s` is 0 at the first key and 1 at the second, and may overshoot. This does
 * not support slerp, which only the kernels' formula evaluates.
 */
inb_vector inb_key_curve_point(const inb_key_curve *curve, double s);

/* A key's value, plus what earlier cycles have accumulated. A quaternion is normalised. */
inb_vector inb_key_in_cycle(const inb_keys *keys, uint32_t index);

/*
 * A key's value in the interpolation space: a quaternion for slerp and squad, or a converted
 * colour.
 */
inb_vector inb_blend_value(const inb_keys *keys, uint32_t index);

/*
 * For a colour: raises the ceiling in value->v[3] to the largest component of keys `first` to
 * `last`.
 */
void inb_raise_ceiling(const inb_keys *keys, uint32_t first, uint32_t last, inb_vector *value);

/*
 * Makes the way between neighbouring values the shorter one: picks a quaternion's sign, or an HSV
 * hue's turn. A grey takes the other colour's hue.
 */
void inb_align_values(const inb_clip *clip, inb_vector *first, inb_vector *second);

/* Whether two keys have the same value. */
bool inb_keys_equal(const inb_keys *keys, uint32_t first, uint32_t second);

/* tween.js's Catmull-Rom beyond the first or last key. `position` is measured in keys. */
inb_vector inb_catmull_rom_beyond(const inb_keys *keys, double position);

/* One Bézier curve with every value as a control point. `position` is measured in keys. */
void inb_bezier_terms(const inb_keys *keys, uint32_t index, inb_vector *terms);
inb_vector inb_bezier_point(const inb_keys *keys, double position);

#endif
