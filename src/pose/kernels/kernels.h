/* The pose kernels are one source, pose_lanes.h, compiled once for each vector width. */
#ifndef INB_POSE_KERNELS_KERNELS_H
#define INB_POSE_KERNELS_KERNELS_H

#include "pose/skeleton.h"

/* Up to INB_BUNDLE_TRACKS slots, as a struct of arrays: all their x, then y, z and w. */
#define INB_SHEET_LANES (INB_BUNDLE_TRACKS + INB_SPARE_LANES)
typedef struct inb_sheet {
    _Alignas(32) float part[4][INB_SHEET_LANES];
} inb_sheet;

/* Slots on their way into a pose. Either all of them are rotations, or none is. */
typedef struct inb_batch {
    inb_sheet from, to;
    _Alignas(32) float shares[INB_SHEET_LANES]; /* how far to go from `from` to `to` */
    const uint32_t *slots;                      /* followed by INB_SPARE_LANES more valid slots */
    uint32_t count;
    bool rotations;
} inb_batch;

typedef struct inb_pose_kernels {
    /* Fills a batch with the keys around `time`, from `bundle` on. Returns the next bundle. */
    const inb_bundle *(*load)(inb_batch *batch, const inb_blend_input *input,
                              const inb_bundle *bundle, double time);
    /* to = mix(from, to, share) */
    void (*mix)(inb_batch *batch);
    /* sheet = first + sheet, or with `invert`, sheet - first. Rotations multiply. */
    void (*add)(const inb_batch *batch, const inb_sheet *first, bool invert, inb_sheet *sheet);
    void (*gather)(const inb_batch *batch, const float *pose, inb_sheet *sheet);
    /* Writes `to` into the pose. */
    void (*scatter)(const inb_batch *batch, float *pose);
    void (*matrices)(const inb_skeleton *skeleton, const float *pose, const float *root,
                     inb_branch range, float *matrices);
    void (*palette)(const inb_skeleton *skeleton, const float *matrices, float *palette);
} inb_pose_kernels;

/* Each is NULL in a build that lacks that vector width. */
extern const inb_pose_kernels *const inb_scalar_pose_kernels;
extern const inb_pose_kernels *const inb_simd128_pose_kernels;
extern const inb_pose_kernels *const inb_avx2_pose_kernels;

/* The kernels of the width that a world would use; NULL if the build or processor lacks them. */
const inb_pose_kernels *inb_choose_pose_kernels(inb_kernels wanted);

#endif
