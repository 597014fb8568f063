/*
 * A track set is one clip of a model: keys for many nodes and values, on one clock. It is built
 * for a skeleton, is immutable, and can be sampled at any time, from any thread:
 *
 *     memcpy(pose, info.rest, info.pose_length * sizeof *pose);
 *     inb_tracks_sample(walk, 250, pose);
 *     inb_skeleton_matrices(skeleton, pose, NULL, matrices);
 */
#ifndef INBETWEEN_TRACKS_H
#define INBETWEEN_TRACKS_H

#include "skeleton.h"

#ifdef __cplusplus
extern "C" {
#endif

/* In one set. Each track has up to INB_MAX_KEYS keys. */
#define INB_MAX_TRACKS 262144
#define INB_MAX_TRACK_FLOATS 134217728 /* in all the keys of one set */
#define INB_MAX_BLEND_WEIGHT 1000

typedef struct inb_tracks inb_tracks;

typedef enum inb_track_property {
    INB_TRACK_TRANSLATION, /* 3 floats a key */
    INB_TRACK_ROTATION,    /* 4: a quaternion x y z w, of any length */
    INB_TRACK_SCALE,       /* 3 */
    INB_TRACK_VALUES       /* `width` floats, for that many consecutive values of the skeleton */
} inb_track_property;

typedef enum inb_track_curve {
    INB_TRACK_LINEAR, /* slerp for a rotation */
    INB_TRACK_STEP,
    INB_TRACK_CUBIC, /* glTF's CUBICSPLINE: each key is an in-tangent, a value, an out-tangent */
    INB_TRACK_SMOOTH /* three.js's InterpolateSmooth; a rotation uses slerp instead */
} inb_track_curve;

/* Of two tracks on one property, the later track is kept. */
typedef struct inb_track_def {
    inb_track_property property;
    inb_track_curve curve;
    uint32_t target;    /* the node, or the first value */
    uint32_t width;     /* for INB_TRACK_VALUES */
    uint32_t key_count; /* 1 or more */
    uint32_t reserved[3];
    const float *times; /* never falling. Outside these times, the nearest key holds */
    const float *keys;  /* packed */
} inb_track_def;

/* The arrays are copied. */
typedef struct inb_tracks_def {
    uint32_t size;
    uint32_t track_count;
    const inb_track_def *tracks;
    double time_unit; /* ms in one unit of the tracks' times and tangents: 1000 for glTF */
    double duration;  /* ms; INB_AUTO is the time of the last key */
    bool differences; /* the keys are already differences, so the set is always additive */
    uint8_t reserved[7];
} inb_tracks_def;

INB_DEFAULTS inb_tracks_def inb_tracks_defaults(void) {
    inb_tracks_def def;
    memset(&def, 0, sizeof def);
    def.size = sizeof def;
    def.time_unit = 1;
    def.duration = INB_AUTO;
    return def;
}

/* If one track is at fault, the error's `offset` is that track's index. */
INB_API inb_status inb_tracks_create(const inb_skeleton *skeleton, const inb_tracks_def *def,
                                     inb_tracks **tracks, inb_error *error);

/* No rig may still be playing the track set. `tracks` may be NULL. */
INB_API void inb_tracks_destroy(inb_tracks *tracks);

typedef struct inb_tracks_info {
    double duration; /* ms */
    size_t bytes;    /* the memory that the track set holds */
    uint32_t reserved[8];
} inb_tracks_info;

INB_API inb_tracks_info inb_tracks_describe(const inb_tracks *tracks);

/* Writes the tracks' values at `time` ms, with no looping. The rest of `pose` is left alone. */
INB_API void inb_tracks_sample(const inb_tracks *tracks, double time, inb_transform *pose);

/* One input of a blend: a track set at a time, or else a whole pose. Start from all zeros. */
typedef struct inb_blend_input {
    const inb_tracks *tracks;
    const inb_transform *pose;
    const float *mask; /* 0 to 1 for each node, by which `weight` is multiplied; or NULL */
    double time;       /* ms */
    float weight;      /* 0 to INB_MAX_BLEND_WEIGHT */
    int32_t layer;
    bool additive; /* add the difference from the first keys, or for a pose from the rest pose */
    /* At the start or the end, a smooth track takes its tangent from the other end, and not 0. */
    bool loops_in, loops_out;
    uint8_t reserved[13];
} inb_blend_input;

/*
 * Blends any number of inputs, which are in order of layer, into `pose`. On a layer, for each
 * property that an input drives: W += w, then sum = mix(sum, value, w / W). Where W stays under 1,
 * the rest comes from the layers beneath, and at last the rest pose. Then the layer's additive
 * inputs are added.
 */
INB_API inb_status inb_skeleton_blend(const inb_skeleton *skeleton, const inb_blend_input *inputs,
                                      uint32_t count, void *scratch, inb_transform *pose);

#ifdef __cplusplus
}
#endif
#endif
