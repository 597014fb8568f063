/* Takes a pose through a skeleton, to matrices and a palette. */
#include "rig/kernels/kernels.h"

void inb_skeleton_matrices(const inb_skeleton *skeleton, const inb_transform *pose,
                           const float *root, float *matrices) {
    if (!skeleton || !pose || !matrices) return;
    skeleton->kernels->matrices(skeleton, (const float *)pose, root ? root : inb_identity_matrix,
                                matrices);
}

void inb_skeleton_palette(const inb_skeleton *skeleton, const float *matrices, float *palette) {
    if (skeleton && matrices && palette) skeleton->kernels->palette(skeleton, matrices, palette);
}
