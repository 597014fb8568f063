/* The last two jobs on a pose: local to model, and the skinning palette. */
#include "pose/kernels/kernels.h"

static void to_model_space(const inb_skeleton *skeleton, const inb_transform *pose,
                           const float *root, inb_branch range, float *matrices) {
    skeleton->kernels->matrices(skeleton, (const float *)pose, root ? root : inb_identity_matrix,
                                range, matrices);
}

void inb_skeleton_matrices(const inb_skeleton *skeleton, const inb_transform *pose,
                           const float *root, float *matrices) {
    if (!skeleton || !pose || !matrices) return;
    to_model_space(skeleton, pose, root, (inb_branch){0, skeleton->layout.node_count}, matrices);
}

inb_status inb_skeleton_branch_matrices(const inb_skeleton *skeleton, const inb_transform *pose,
                                        const float *root, uint32_t node, float *matrices) {
    if (!skeleton || !pose || !matrices) return INB_ERROR_ARGUMENT;
    if (node >= skeleton->layout.node_count) return INB_ERROR_VALUE;
    to_model_space(skeleton, pose, root, skeleton->branches[node], matrices);
    return INB_OK;
}

void inb_skeleton_palette(const inb_skeleton *skeleton, const float *matrices, float *palette) {
    if (skeleton && matrices && palette) skeleton->kernels->palette(skeleton, matrices, palette);
}
