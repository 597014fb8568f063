/*
 * What the jobs of <inbetween/ik.h> share. Each job takes its target into the space above the node
 * that it turns, and works there. So no scale or mirroring of an ancestor can distort the result.
 */
#ifndef INB_POSE_IK_IK_H
#define INB_POSE_IK_IK_H

#include <inbetween/ik.h>

#include "base/support.h"
#include "pose/ik/geometry.h"
#include "pose/skeleton.h"

/* A pose in the world. */
typedef struct inb_posed {
    const int32_t *parents;
    inb_transform *pose;
    const float *root;
} inb_posed;

static inline inb_posed inb_posed_of(const inb_skeleton *skeleton, const inb_transform *pose,
                                     const float *root) {
    return (inb_posed){skeleton->parents, (inb_transform *)pose, root ? root : inb_identity_matrix};
}

static inline inb_posed inb_posed_at_rest(const inb_skeleton *skeleton) {
    return inb_posed_of(skeleton, inb_skeleton_describe(skeleton).rest, NULL);
}

static inline bool inb_is_node(const inb_skeleton *skeleton, uint32_t node) {
    return node < skeleton->layout.node_count;
}

/* Whether `node` is a descendant of `ancestor`, and both are nodes. */
static inline bool inb_is_below(const inb_skeleton *skeleton, uint32_t node, uint32_t ancestor) {
    if (!inb_is_node(skeleton, node) || !inb_is_node(skeleton, ancestor)) return false;
    const inb_branch outer = skeleton->branches[ancestor];
    return skeleton->branches[node].first - outer.first - 1 < outer.count - 1;
}

static inline bool inb_is_share(float value) { return value >= 0 && value <= 1; }

/* False for a vector that is not finite, or is so long that its square could overflow. */
static inline bool inb_is_usable(const float v[3]) { return dot(load3(v), load3(v)) < 1e30F; }

static inline bool inb_has_direction(const float v[3]) {
    return inb_is_usable(v) && dot(load3(v), load3(v)) > TINY_SQUARE;
}

static inline bool inb_is_limb(const inb_skeleton *skeleton, const inb_limb *limb) {
    return inb_is_below(skeleton, limb->lower, limb->upper) && inb_is_node(skeleton, limb->end) &&
           limb->end != limb->upper && !inb_is_below(skeleton, limb->lower, limb->end) &&
           limb->end != limb->lower;
}

/* A node's own space, within the space of its ancestor `above`. INB_NO_NODE is the model's. */
GEOMETRY void inb_space_within(const inb_posed *posed, int32_t node, int32_t above,
                               inb_space *space) {
    space_of_transform(&posed->pose[node], space);
    for (node = posed->parents[node]; node != above; node = posed->parents[node]) {
        inb_space outer;
        space_of_transform(&posed->pose[node], &outer);
        lift_space(space, &outer);
    }
}

/* A node's own space, in the world. INB_NO_NODE gives the model's space. */
GEOMETRY void inb_space_in_world(const inb_posed *posed, int32_t node, inb_space *space) {
    const float *root = posed->root;
    const inb_space model = {load4(root), load4(root + 4), load4(root + 8), load4(root + 12)};
    if (node == INB_NO_NODE) {
        *space = model;
        return;
    }
    inb_space_within(posed, node, INB_NO_NODE, space);
    lift_space(space, &model);
}

/* A node's origin, within the space of its ancestor `above`. */
GEOMETRY vec4 inb_origin_within(const inb_posed *posed, int32_t node, int32_t above) {
    vec4 point = with_w(load4(posed->pose[node].translation), 0);
    for (node = posed->parents[node]; node != above; node = posed->parents[node]) {
        const inb_transform *outer = &posed->pose[node];
        point = direction_above(outer, point) + with_w(load4(outer->translation), 0);
    }
    return point;
}

GEOMETRY vec4 inb_origin_in_world(const inb_posed *posed, int32_t node) {
    inb_space model;
    inb_space_in_world(posed, INB_NO_NODE, &model);
    return point_out_of(&model, inb_origin_within(posed, node, INB_NO_NODE));
}

/* Two directions that fix a rotation. The first is met exactly, and the second as near as can be.
 */
typedef struct inb_heading {
    vec4 forward, up;
} inb_heading;

/* The shorter rotation from one heading to another. The result is not normalised. */
GEOMETRY vec4 inb_turn_between(const inb_heading *from, const inb_heading *to) {
    const vec4 forward = unit(from->forward);
    const vec4 goal = unit_or(to->forward, forward);
    const vec4 up = carry(unit(across(from->up, forward)), forward, goal);
    const vec4 turn = multiply(twist(goal, up, unit(to->up)), arc(forward, goal));
    return turn[3] < 0 ? -turn : turn;
}

/* Turns a node, so that a heading in its own space becomes `goal`, which is in its parent's. */
GEOMETRY void inb_head_node(inb_transform *node, const inb_heading *own, const inb_heading *goal,
                            float weight) {
    const inb_heading present = {direction_above(node, own->forward),
                                 direction_above(node, own->up)};
    turn_node(node, weigh(inb_turn_between(&present, goal), weight));
}

/* The same for a goal in world space. */
void inb_head_node_in_world(const inb_posed *posed, int32_t node, const inb_heading *own,
                            const inb_heading *goal, float weight);

/* Moves a node by a vector in world space. */
void inb_shift_node(const inb_posed *posed, int32_t node, vec4 shift);

#endif
