/*
 * A skeleton is a model's tree of nodes, the loose numbers that its clips move (morph weights, an
 * opacity), and the joints that its skins bind to. It is immutable, and threads can share it.
 *
 *   tracks --sample, blend--> pose --inb_skeleton_matrices--> matrices --..._palette--> palette
 *
 * Each step works on your buffers, at any float's alignment, and allocates nothing. A matrix is 16
 * floats, column by column, whose last row is taken to be 0 0 0 1.
 */
#ifndef INBETWEEN_SKELETON_H
#define INBETWEEN_SKELETON_H

#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

#define INB_MAX_NODES 65536 /* in one skeleton; also its most values, and its most joints */
#define INB_NO_NODE (-1)

typedef struct inb_skeleton inb_skeleton;

/*
 * A node's place in its parent. A pose is an array of inb_skeleton_info.pose_length of these: one
 * for each node, in your order, and then room for the values.
 */
typedef struct inb_transform {
    float translation[4]; /* x y z, and a float that means nothing */
    float rotation[4];    /* unit quaternion x y z w */
    float scale[4];       /* x y z, and a float that means nothing */
} inb_transform;

/* The arrays are copied. Any but `parents` may be NULL. */
typedef struct inb_skeleton_def {
    uint32_t size;
    inb_kernels kernels;
    uint32_t node_count, value_count, joint_count;
    const int32_t *parents;     /* for each node, in any order; INB_NO_NODE at the top */
    const inb_transform *rest;  /* for each node; NULL is the identity */
    const float *values;        /* for each value, at rest; NULL is 0 */
    const int32_t *value_nodes; /* the node whose place in a mask it shares; NULL is INB_NO_NODE */
    const bool *value_switches; /* true if it is never blended: the heavier side wins */
    const uint32_t *joints;     /* the node of each joint, one skin after another; NULL counts up */
    const float *inverse_binds; /* a matrix for each joint; NULL is the identity */
    const inb_allocator *allocator; /* also for its track sets */
} inb_skeleton_def;

INB_DEFAULTS inb_skeleton_def inb_skeleton_defaults(void) {
    inb_skeleton_def def;
    memset(&def, 0, sizeof def);
    def.size = sizeof def;
    return def;
}

INB_API inb_status inb_skeleton_create(const inb_skeleton_def *def, inb_skeleton **skeleton,
                                       inb_error *error);

/* Call it after its track sets and rigs are gone. It accepts NULL. */
INB_API void inb_skeleton_destroy(inb_skeleton *skeleton);

typedef struct inb_skeleton_info {
    uint32_t node_count, value_count, joint_count;
    uint32_t pose_length;   /* transforms in a pose */
    uint32_t scratch_bytes; /* what inb_skeleton_blend needs to work in */
    uint32_t reserved[3];
    const int32_t *parents;
    const inb_transform *rest; /* a whole pose */
} inb_skeleton_info;

INB_API inb_skeleton_info inb_skeleton_describe(const inb_skeleton *skeleton);

/* Copies a pose's values out: value_count floats. */
INB_API void inb_skeleton_values(const inb_skeleton *skeleton, const inb_transform *pose,
                                 float *values);

/* A mask is a weight for each node. This sets it for `node` and all below. */
INB_API inb_status inb_skeleton_mask(const inb_skeleton *skeleton, uint32_t node, float weight,
                                     float *mask);

/* Local to model: a matrix for each node. `root` places the whole model, and may be NULL. */
INB_API void inb_skeleton_matrices(const inb_skeleton *skeleton, const inb_transform *pose,
                                   const float *root, float *matrices);

/* A matrix for each joint, as a skinning shader takes it: its node's times its inverse bind. */
INB_API void inb_skeleton_palette(const inb_skeleton *skeleton, const float *matrices,
                                  float *palette);

#ifdef __cplusplus
}
#endif
#endif
