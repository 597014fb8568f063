/* Seeded figures with random bone axes, for the golden scene and the tests of inverse kinematics.
 */
#ifndef GOLDEN_RANDOM_FIGURE_H
#define GOLDEN_RANDOM_FIGURE_H

#include <inbetween/inbetween.h>

#include "../c/support/random.h"

/* A figure faces +Z, and stands on Y = 0. It has one arm, which has twist bones. */
enum {
    ARMATURE,
    HIPS,
    SPINE,
    CHEST,
    NECK,
    HEAD,
    UPPER_ARM,
    ARM_TWIST,
    LOWER_ARM,
    WRIST_TWIST,
    HAND,
    LEFT_THIGH,
    LEFT_SHIN,
    LEFT_FOOT,
    RIGHT_THIGH,
    RIGHT_SHIN,
    RIGHT_FOOT,
    FIGURE_NODES
};

typedef struct random_figure {
    inb_skeleton *skeleton;
    inb_transform pose[FIGURE_NODES];
    float root[16];
    inb_limb arm, legs[2];
    inb_look_def look;
} random_figure;

/* Normalises with a few of Newton's steps, since libm is not linked everywhere. */
static inline void random_unit(uint64_t *seed, float *parts, int count) {
    double drawn[4];
    double square;
    do {
        square = 0;
        for (int i = 0; i < count; i++) {
            drawn[i] = random_between(seed, -1, 1);
            square += drawn[i] * drawn[i];
        }
    } while (square < 0.1 || square > 1);
    double length = 1;
    for (int i = 0; i < 8; i++) length = 0.5 * (length + square / length);
    for (int i = 0; i < count; i++) parts[i] = (float)(drawn[i] / length);
}

/* A placement with a uniform, a non-uniform or a mirroring scale, as `kind` is 0, 1 or 2. */
static inline void random_root(uint64_t *seed, uint32_t kind, float root[16]) {
    inb_transform placed = {{0}, {0}, {0}};
    random_unit(seed, placed.rotation, 4);
    const double scale = random_between(seed, 0.5, 3);
    for (int i = 0; i < 3; i++) {
        placed.translation[i] = (float)random_between(seed, -3, 3);
        placed.scale[i] = (float)(kind ? random_between(seed, 0.6, 2) : scale);
    }
    if (kind == 2) placed.scale[random_below(seed, 3)] *= -1;
    inb_skeleton_def def = inb_skeleton_defaults();
    def.node_count = 1;
    def.parents = (const int32_t[]){INB_NO_NODE};
    inb_skeleton *single = NULL;
    inb_skeleton_create(&def, &single, NULL);
    inb_skeleton_matrices(single, &placed, NULL, root);
    inb_skeleton_destroy(single);
}

/* Gives each node random axes, and the translation that puts it at its place in the model. */
static inline void place_nodes(uint64_t *seed, const inb_skeleton *tree, const float (*places)[3],
                               inb_transform *rest) {
    const int32_t *parents = inb_skeleton_describe(tree).parents;
    const float unit = random_below(seed, 2) ? 1 : 0.01F;
    float matrices[FIGURE_NODES][16];
    memset(rest, 0, FIGURE_NODES * sizeof *rest);
    for (int node = 0; node < FIGURE_NODES; node++) {
        random_unit(seed, rest[node].rotation, 4);
        for (int i = 0; i < 3; i++) rest[node].scale[i] = node == ARMATURE ? unit : 1;
        const float *above = matrices[node ? parents[node] : 0];
        for (int axis = 0; node && axis < 3; axis++) {
            for (int i = 0; i < 3; i++) {
                const float offset = (places[node][i] - above[12 + i]) / (unit * unit);
                rest[node].translation[axis] += above[4 * axis + i] * offset;
            }
        }
        inb_skeleton_matrices(tree, rest, NULL, matrices[0]);
    }
}

/* Its limbs are dead straight. With `loose_feet`, the feet are children of the armature. */
static inline bool make_random_figure(uint64_t *seed, bool loose_feet, random_figure *made) {
    const int32_t parents[FIGURE_NODES] = {INB_NO_NODE,
                                           ARMATURE,
                                           HIPS,
                                           SPINE,
                                           CHEST,
                                           NECK,
                                           CHEST,
                                           UPPER_ARM,
                                           ARM_TWIST,
                                           LOWER_ARM,
                                           WRIST_TWIST,
                                           HIPS,
                                           LEFT_THIGH,
                                           loose_feet ? ARMATURE : LEFT_SHIN,
                                           HIPS,
                                           RIGHT_THIGH,
                                           loose_feet ? ARMATURE : RIGHT_SHIN};
    const float elbow = (float)random_between(seed, 0.45, 0.55);
    const float knee = (float)random_between(seed, 0.45, 0.55);
    const float places[FIGURE_NODES][3] = {
        {0, 0, 0},        {0, 0.95F, 0},    {0, 1.1F, 0},     {0, 1.3F, 0},      {0, 1.5F, 0},
        {0, 1.6F, 0.02F}, {0.2F, 1.45F, 0}, {0.3F, 1.45F, 0}, {elbow, 1.45F, 0}, {0.7F, 1.45F, 0},
        {0.8F, 1.45F, 0}, {0.1F, 0.9F, 0},  {0.1F, knee, 0},  {0.1F, 0.1F, 0},   {-0.1F, 0.9F, 0},
        {-0.1F, knee, 0}, {-0.1F, 0.1F, 0}};
    inb_skeleton_def def = inb_skeleton_defaults();
    def.node_count = FIGURE_NODES;
    def.parents = parents;
    inb_skeleton *tree;
    if (inb_skeleton_create(&def, &tree, NULL)) return false;
    place_nodes(seed, tree, places, made->pose);
    inb_skeleton_destroy(tree);
    def.rest = made->pose;
    if (inb_skeleton_create(&def, &made->skeleton, NULL)) return false;
    random_root(seed, random_below(seed, 3), made->root);

    inb_limb_def limbs[] = {inb_limb_defaults(UPPER_ARM, LOWER_ARM, HAND),
                            inb_limb_defaults(LEFT_THIGH, LEFT_SHIN, LEFT_FOOT),
                            inb_limb_defaults(RIGHT_THIGH, RIGHT_SHIN, RIGHT_FOOT)};
    limbs[0].kind = INB_LIMB_LEFT_ARM;
    limbs[1].kind = limbs[2].kind = INB_LIMB_LEG;
    made->look = inb_look_defaults(HEAD);
    made->look.neck = NECK;
    made->look.spine = SPINE;
    return !inb_limb_measure(made->skeleton, &limbs[0], &made->arm) &&
           !inb_limb_measure(made->skeleton, &limbs[1], &made->legs[0]) &&
           !inb_limb_measure(made->skeleton, &limbs[2], &made->legs[1]) &&
           !inb_ik_rest_direction(made->skeleton, HEAD, limbs[0].forward, made->look.forward) &&
           !inb_ik_rest_direction(made->skeleton, HEAD, limbs[0].up, made->look.up);
}

#endif
