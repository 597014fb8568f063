/*
 * What a skeleton holds, in one allocation. The jobs in this folder read a skeleton and write the
 * caller's buffers. They know nothing of clocks, and keep no state between calls.
 */
#ifndef INB_POSE_SKELETON_H
#define INB_POSE_SKELETON_H

#include "clip/tracks/tracks.h"

/* A node and its descendants, as a range of the skeleton's `order`. */
typedef struct inb_branch {
    uint32_t first, count;
} inb_branch;

struct inb_skeleton {
    inb_pose_layout layout; /* first, so that a track set leads back to its skeleton */
    const struct inb_pose_kernels *kernels;
    uint32_t joint_count, pose_length;
    bool has_switches;
    int32_t *parents;
    uint32_t *order;      /* the first pose slot of each node, in depth-first order */
    inb_branch *branches; /* for each node */
    uint32_t *joints;     /* the node of each joint */
    float *inverse_binds;
    int32_t *owners;     /* for each pose slot, the node whose mask weight it uses */
    uint32_t *rotations; /* the set of pose slots that hold rotations */
    uint32_t *switches;  /* the set of pose slots that are never blended */
};

/* A set of pose slots has one bit for each slot. */
static inline bool inb_set_has(const uint32_t *set, uint32_t slot) {
    return set[slot / 32] >> slot % 32 & 1;
}

/*
 * inb_skeleton_blend, with the pose `base` beneath the lowest layer. NULL is the rest pose.
 * `skips_rotations` saves most of the work, for a caller that needs only the other slots.
 */
inb_status inb_blend_over(const inb_skeleton *skeleton, const float *base,
                          const inb_blend_input *inputs, uint32_t count, bool skips_rotations,
                          void *scratch, inb_transform *pose);

extern const float inb_identity_matrix[16];

#endif
