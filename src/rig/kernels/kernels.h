/* The rig's kernels are one source, rig_lanes.h, compiled once for each vector width. */
#ifndef INB_RIG_KERNELS_KERNELS_H
#define INB_RIG_KERNELS_KERNELS_H

#include "rig/skeleton.h"

/* Up to INB_BUNDLE_TRACKS slots, as a struct of arrays: all their x, then y, z and w. */
#define INB_SHEET_LANES (INB_BUNDLE_TRACKS + INB_SPARE_LANES)
typedef struct inb_sheet {
    _Alignas(32) float part[4][INB_SHEET_LANES];
} inb_sheet;

/* Slots on their way into a pose. They are all rotations, or none is. */
typedef struct inb_batch {
    inb_sheet from, to;
    _Alignas(32) float shares[INB_SHEET_LANES]; /* how far from one to the other */
    const uint32_t *slots;                      /* with INB_SPARE_LANES valid ones to spare */
    uint32_t count;
    bool rotations;
} inb_batch;

typedef struct inb_rig_kernels {
    /* Fills a batch with the keys around `time`, from `bundle` on. Returns the first left out. */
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
                     float *matrices);
    void (*palette)(const inb_skeleton *skeleton, const float *matrices, float *palette);
} inb_rig_kernels;

/* Each is NULL where this build lacks it. */
extern const inb_rig_kernels *const inb_scalar_rig_kernels;
extern const inb_rig_kernels *const inb_simd128_rig_kernels;
extern const inb_rig_kernels *const inb_avx2_rig_kernels;

/* Of the same width as a world would take; NULL if this build or processor lacks it. */
const inb_rig_kernels *inb_choose_rig_kernels(inb_kernels wanted);

#endif
