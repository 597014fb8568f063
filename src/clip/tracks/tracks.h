/*
 * What a track set holds. A pose is an array of slots of four floats: three for each node, then
 * one for each value. Tracks that share their times and curve form a bundle, whose keys are rows:
 *
 *     times  t0 t1 t2 ...
 *     row 0  x x x x x | y y y y y | z z z z z      five tracks of width 3
 *     row 1  x x x x x | y y y y y | z z z z z
 *
 * So one search serves a bundle, and a vector loads straight from a row. A cubic key is three rows.
 */
#ifndef INB_CLIP_TRACKS_TRACKS_H
#define INB_CLIP_TRACKS_TRACKS_H

#include <inbetween/tracks.h>

#include "base/support.h"
#include "math/vector.h"

/* The most tracks in a bundle, and in one pass of a kernel. */
#define INB_BUNDLE_TRACKS 64
/* The widest kernel reads this many items at once, so arrays have as many to spare. */
#define INB_SPARE_LANES 8

/* What tracks need to know of a skeleton. */
typedef struct inb_pose_layout {
    const inb_allocator *allocator;
    uint32_t node_count, value_count;
    uint32_t slot_count, word_count; /* a set of slots is this many words, with a bit for each */
    float *rest;
} inb_pose_layout;

static inline bool inb_slot_is_rotation(const inb_pose_layout *layout, uint32_t slot) {
    return slot < 3 * layout->node_count && slot % 3 == INB_TRACK_ROTATION;
}

typedef struct inb_bundle {
    const float *times; /* the rows follow the times in memory */
    uint32_t key_count;
    uint8_t track_count, width, curve;
} inb_bundle;

/* One allocation. Rotations come first, in `bundles` and so in `slots`. */
struct inb_tracks {
    const inb_pose_layout *layout;
    double time_unit, duration;
    double activity; /* roughly how far its rotations go in all; if none moves, its other tracks */
    size_t bytes;
    uint32_t *moving;  /* the set of slots that bundles drive */
    uint32_t *resting; /* the set of slots that tracks hold at the rest pose, with no keys */
    uint32_t *slots;   /* the slot of each track, bundle by bundle */
    uint32_t bundle_count;
    bool differences;
    inb_bundle bundles[];
};

inb_status inb_tracks_build(const inb_pose_layout *layout, const inb_tracks_def *def,
                            inb_tracks **tracks, inb_error *error);

/* A bundle at one time: between two rows, or else the weighted sum of four. */
typedef struct inb_key_mix {
    const float *rows[4];
    float weights[4]; /* unless `curved`, weights[0] is the progress from row 0 to row 1 */
    bool curved;
} inb_key_mix;

/* `time` is in the tracks' own unit. */
void inb_bundle_locate(const inb_bundle *bundle, double time, const inb_blend_input *input,
                       inb_key_mix *mix);

/* Adds `factor` times a node's translation at `time` ms, if the input's tracks move it. */
void inb_add_translation(const inb_blend_input *input, uint32_t node, double time, double factor,
                         double sum[3]);

/* A node's rotation at `time` ms. If the input's tracks do not move it, it is that of no change. */
inb_vector inb_sample_rotation(const inb_blend_input *input, uint32_t node, double time);

/* Works out a track set's `activity`. */
double inb_tracks_measure_activity(const inb_tracks *tracks);

#endif
