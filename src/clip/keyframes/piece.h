/* The curve between two neighbouring keys, in doubles, in the space where its values blend. */
#ifndef INB_CLIP_KEYFRAMES_PIECE_H
#define INB_CLIP_KEYFRAMES_PIECE_H

#include "clip/keyframes/keyframes.h"

typedef struct inb_piece {
    const inb_keys *keys;
    uint32_t index; /* of the key that it leaves */
    /* A polynomial or an arc, as a kernel takes them; for squad, its four quaternions. */
    inb_vector terms[INB_MAX_TERMS];
} inb_piece;

/* The terms of a clip's pieces; 0 if they are neither a short polynomial nor an arc. */
uint32_t inb_piece_terms(const inb_clip *clip);

void inb_piece_prepare(inb_piece *piece, const inb_keys *keys, uint32_t index);

/* `s` is 0 at the first key and 1 at the second, and may overshoot. Only kernels run slerp. */
inb_vector inb_piece_point(const inb_piece *piece, double s);

/* A key's value in the blending space: a quaternion for slerp and squad, or the colour space. */
inb_vector inb_blend_value(const inb_keys *keys, uint32_t index);

/* For a colour: lifts the fourth number of `value` to the brightest of keys `first` to `last`. */
void inb_raise_ceiling(const inb_keys *keys, uint32_t first, uint32_t last, inb_vector *value);

/* Readies two blend values to be neighbours: hues go the short way, and a grey borrows one. */
void inb_align_hues(const inb_clip *clip, inb_vector *first, inb_vector *second);

/* Whether two keys have the same value. */
bool inb_keys_equal(const inb_keys *keys, uint32_t first, uint32_t second);

/* tween.js's Catmull-Rom past either end, where `position` counts keys. */
inb_vector inb_catmull_rom_beyond(const inb_keys *keys, double position);

/* One Bézier curve with every value as a control point. `position` counts keys. */
void inb_bezier_terms(const inb_keys *keys, uint32_t index, inb_vector *terms);
inb_vector inb_bezier_point(const inb_keys *keys, double position);

#endif
