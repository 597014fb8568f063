/* What a skeleton holds, in one allocation. */
#ifndef INB_RIG_SKELETON_H
#define INB_RIG_SKELETON_H

#include "clip/tracks/tracks.h"

struct inb_skeleton {
    inb_pose_layout layout; /* first, so that a track set leads back to its skeleton */
    const struct inb_rig_kernels *kernels;
    uint32_t joint_count, pose_length;
    bool has_switches;
    int32_t *parents;
    uint32_t *order;  /* the first slot of each node, with parents ahead of their children */
    uint32_t *joints; /* the node of each */
    float *inverse_binds;
    int32_t *owners;     /* for each slot, the node that masks it */
    uint32_t *rotations; /* sets of slots */
    uint32_t *switches;
};

static inline bool inb_set_has(const uint32_t *set, uint32_t slot) {
    return set[slot / 32] >> slot % 32 & 1;
}

extern const float inb_identity_matrix[16];

#endif
