/*
 * Inverse kinematics: jobs that change a pose, between the blend and inb_skeleton_matrices. They
 * keep no state, allocate nothing, and need no rig and no matrices.
 *
 * `root` places the model in the world, as for inb_skeleton_matrices, and may be NULL. It may have
 * any scale, also a mirroring or non-uniform scale. Targets are in world space. A weight goes from
 * 0, which changes nothing, to 1. A job that fails leaves the pose as it was, and so does a job on
 * nodes that have been scaled to nothing.
 */
#ifndef INBETWEEN_IK_H
#define INBETWEEN_IK_H

#include "skeleton.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Takes a direction in the model to a node's own space, in the rest pose. The result is unit. */
INB_API inb_status inb_ik_rest_direction(const inb_skeleton *skeleton, uint32_t node,
                                         const float in_model[3], float in_node[3]);

typedef struct inb_ik_aim_def {
    uint32_t size;
    uint32_t node;
    float forward[3], up[3]; /* in the node's own space */
    float target[3];
    float target_up[3]; /* the world direction that `up` turns to; zero takes the shortest arc */
    float weight;
} inb_ik_aim_def;

INB_DEFAULTS inb_ik_aim_def inb_ik_aim_defaults(uint32_t node) {
    inb_ik_aim_def def;
    memset(&def, 0, sizeof def);
    def.size = sizeof def;
    def.node = node;
    def.forward[2] = def.up[1] = def.weight = 1;
    return def;
}

/* Turns one node, so that its `forward` points at the target. */
INB_API inb_status inb_ik_aim(const inb_skeleton *skeleton, inb_transform *pose, const float *root,
                              const inb_ik_aim_def *def);

typedef struct inb_look_def {
    uint32_t size;
    uint32_t head;
    int32_t neck, spine;           /* the lowest node of each; INB_NO_NODE if it does not turn */
    float neck_share, spine_share; /* of the turn. Their sum is at most 1; the head has the rest */
    float forward[3], up[3];       /* in the head's own space: see inb_ik_rest_direction */
    float target[3];
    float rotation[4]; /* if not zero, the head faces as a camera with this world rotation does */
    float limit;       /* the most degrees by which the head turns from where the pose has it */
    float weight;
} inb_look_def;

INB_DEFAULTS inb_look_def inb_look_defaults(uint32_t head) {
    inb_look_def def;
    memset(&def, 0, sizeof def);
    def.size = sizeof def;
    def.head = head;
    def.neck = def.spine = INB_NO_NODE;
    def.neck_share = def.spine_share = 0.3F;
    def.forward[2] = def.up[1] = def.weight = 1;
    def.limit = 70;
    return def;
}

/*
 * Turns a head to a target, spreads the turn over the neck and the spine, and keeps the head level.
 * As the target goes behind the head, the head turns back to where the pose has it.
 */
INB_API inb_status inb_ik_look(const inb_skeleton *skeleton, inb_transform *pose, const float *root,
                               const inb_look_def *def);

/* The kind decides the way that a limb bends. Any other limb bends as it is bent at rest. */
typedef enum inb_limb_kind {
    INB_LIMB_OTHER,
    INB_LIMB_LEFT_ARM,
    INB_LIMB_RIGHT_ARM,
    INB_LIMB_LEG
} inb_limb_kind;

/*
 * `lower` is a descendant of `upper`, so twist bones may lie between them. `end` is a descendant of
 * `lower`, or else lies outside the limb, as a foot under the root does, and is then carried along.
 */
typedef struct inb_limb_def {
    uint32_t size;
    inb_limb_kind kind;
    uint32_t upper, lower, end;
    float forward[3], up[3]; /* of the whole model at rest, in model space */
} inb_limb_def;

INB_DEFAULTS inb_limb_def inb_limb_defaults(uint32_t upper, uint32_t lower, uint32_t end) {
    inb_limb_def def;
    memset(&def, 0, sizeof def);
    def.size = sizeof def;
    def.upper = upper;
    def.lower = lower;
    def.end = end;
    def.forward[2] = def.up[1] = 1;
    return def;
}

/* What the jobs need to know of a limb's rest pose. inb_limb_measure fills it. */
typedef struct inb_limb {
    uint32_t upper, lower, end;
    float length, end_height;   /* in model space */
    float up[3];                /* in model space */
    float bend[3];              /* the way that the end goes as the limb bends, above `lower` */
    float center[3];            /* the middle of the directions that it reaches in, above `upper` */
    float relaxed[3];           /* where the elbow points when it reaches that way, or zero */
    float fingers[3], thumb[3]; /* the ways that they point, in the end's own space */
} inb_limb;

INB_API inb_status inb_limb_measure(const inb_skeleton *skeleton, const inb_limb_def *def,
                                    inb_limb *limb);

/* How the end of a limb takes a rotation. */
typedef enum inb_hold {
    INB_HOLD_NONE, /* it turns with the lower bone */
    INB_HOLD_AXES, /* its own axes get that rotation */
    INB_HOLD_GRIP  /* its palm closes on the target, as on a WebXR or OpenXR grip pose */
} inb_hold;

typedef struct inb_reach_def {
    uint32_t size;
    inb_hold hold;
    float target[3];
    float rotation[4]; /* in world space, for `hold` */
    float pole[3];     /* with `has_pole`, the point that the knee or elbow turns to */
    /*
     * The limb straightens gradually, while the target's distance goes from 1 - soften to
     * 1 + soften times its length. It falls short by at most a quarter of `soften` there.
     */
    float soften;
    float weight;
    bool has_pole;
    uint8_t reserved[3];
} inb_reach_def;

INB_DEFAULTS inb_reach_def inb_reach_defaults(void) {
    inb_reach_def def;
    memset(&def, 0, sizeof def);
    def.size = sizeof def;
    def.rotation[3] = def.weight = 1;
    def.soften = 2e-4F;
    return def;
}

/* Two-bone IK: turns a limb's upper and lower bones, so that its end is at the target. */
INB_API inb_status inb_ik_reach(const inb_skeleton *skeleton, inb_transform *pose,
                                const float *root, const inb_limb *limb, const inb_reach_def *def);

/* A plane in world space, such as a ray's hit gives. */
typedef struct inb_ground {
    float point[3];
    float normal[3]; /* zero where there is no ground, which leaves the foot at its height */
} inb_ground;

typedef struct inb_feet_def {
    uint32_t size;
    uint32_t hips;        /* an ancestor of both legs */
    inb_ground ground[2]; /* under each foot: see inb_ik_locate */
    float vertical[3];    /* the world's up */
    /*
     * In leg lengths: how far below the model's floor the ground is followed. At twice that depth
     * it is ignored, as under a jump or beyond a cliff.
     */
    float drop;
    float weight;
} inb_feet_def;

INB_DEFAULTS inb_feet_def inb_feet_defaults(uint32_t hips) {
    inb_feet_def def;
    memset(&def, 0, sizeof def);
    def.size = sizeof def;
    def.hips = hips;
    def.vertical[1] = def.drop = def.weight = 1;
    return def;
}

/* Writes a node's position in world space, without the matrices of any other branch. */
INB_API inb_status inb_ik_locate(const inb_skeleton *skeleton, const inb_transform *pose,
                                 const float *root, uint32_t node, float position[3]);

/*
 * Puts each foot as far above the ground as the pose has it above the model's own floor. Lowers the
 * hips so that both feet reach, and tilts a foot to the slope unless it is lifted. A foot that is
 * tucked close to its hip rises only as far as its leg can fold and the other leg can straighten.
 */
INB_API inb_status inb_ik_plant_feet(const inb_skeleton *skeleton, inb_transform *pose,
                                     const float *root, const inb_limb legs[2],
                                     const inb_feet_def *def);

#ifdef __cplusplus
}
#endif
#endif
