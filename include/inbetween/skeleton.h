/*
 * A skeleton is a model's tree of nodes, the loose numbers that its clips move (morph weights, an
 * opacity), and the joints that its skins bind to. It is immutable, and threads can share it.
 *
 * A frame is a pipeline of jobs. No job keeps any state:
 *
 *   1  inb_tracks_sample or inb_skeleton_blend    track sets to a pose of local transforms
 *   2  your own code                              changes to the pose, such as a look-at
 *   3  inb_skeleton_matrices                      local to model: a matrix for each node
 *   4  inb_skeleton_palette                       a skinning matrix for each joint
 *
 * Each job works on your buffers, which need only a float's alignment, and allocates nothing. A
 * matrix is 16 floats, column by column, whose last row is taken to be 0 0 0 1.
 */
#ifndef INBETWEEN_SKELETON_H
#define INBETWEEN_SKELETON_H

#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

#define INB_MAX_NODES 65536 /* in one skeleton; the limit on values and on joints is the same */
#define INB_NO_NODE (-1)

typedef struct inb_skeleton inb_skeleton;

/*
 * A node's transform in its parent's space. A pose is an array of inb_skeleton_info.pose_length
 * transforms: one for each node, in your order, and then room for the values.
 */
typedef struct inb_transform {
    float translation[4]; /* x y z, and an unused float */
    float rotation[4];    /* unit quaternion x y z w */
    float scale[4];       /* x y z, and an unused float */
} inb_transform;

/* The arrays are copied. Every array but `parents` may be NULL. */
typedef struct inb_skeleton_def {
    uint32_t size;
    inb_kernels kernels;
    uint32_t node_count, value_count, joint_count;
    const int32_t *parents;     /* for each node, in any order; INB_NO_NODE at the top */
    const inb_transform *rest;  /* for each node; NULL is the identity */
    const float *values;        /* for each value, at rest; NULL is 0 */
    const int32_t *value_nodes; /* the node whose mask weight each value uses; NULL is none */
    const bool *value_switches; /* true for a value that is never blended: the heavier clip wins */
    const uint32_t *joints;     /* the node of each joint, one skin after another; NULL counts up */
    const float *inverse_binds; /* a matrix for each joint; NULL is the identity */
    const inb_allocator *allocator; /* also for the skeleton's track sets and rigs */
} inb_skeleton_def;

INB_DEFAULTS inb_skeleton_def inb_skeleton_defaults(void) {
    inb_skeleton_def def;
    memset(&def, 0, sizeof def);
    def.size = sizeof def;
    return def;
}

INB_API inb_status inb_skeleton_create(const inb_skeleton_def *def, inb_skeleton **skeleton,
                                       inb_error *error);

/* Destroy the skeleton's track sets and rigs first. `skeleton` may be NULL. */
INB_API void inb_skeleton_destroy(inb_skeleton *skeleton);

typedef struct inb_skeleton_info {
    uint32_t node_count, value_count, joint_count;
    uint32_t pose_length;   /* transforms in a pose */
    uint32_t scratch_bytes; /* the size of the `scratch` buffer of inb_skeleton_blend */
    uint32_t reserved[3];
    const int32_t *parents;
    const inb_transform *rest; /* a whole pose */
} inb_skeleton_info;

INB_API inb_skeleton_info inb_skeleton_describe(const inb_skeleton *skeleton);

/* Copies a pose's values into `values`, which has room for value_count floats. */
INB_API void inb_skeleton_values(const inb_skeleton *skeleton, const inb_transform *pose,
                                 float *values);

/* A mask has a weight for each node. This sets the weight of `node` and of its descendants. */
INB_API inb_status inb_skeleton_mask(const inb_skeleton *skeleton, uint32_t node, float weight,
                                     float *mask);

/* Local to model: writes node_count matrices. `root` places the whole model, and may be NULL. */
INB_API void inb_skeleton_matrices(const inb_skeleton *skeleton, const inb_transform *pose,
                                   const float *root, float *matrices);

/*
 * Local to model for `node` and its descendants only, after you have changed their transforms.
 * `matrices` must already hold the matrix of the node's parent.
 */
INB_API inb_status inb_skeleton_branch_matrices(const inb_skeleton *skeleton,
                                                const inb_transform *pose, const float *root,
                                                uint32_t node, float *matrices);

/* Writes joint_count skinning matrices. Each is its node's matrix times its inverse bind. */
INB_API void inb_skeleton_palette(const inb_skeleton *skeleton, const float *matrices,
                                  float *palette);

#ifdef __cplusplus
}
#endif
#endif
