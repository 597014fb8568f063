/*
 * A body is a skeleton in its reference pose, with what the searches need to know of each node.
 * The reference pose is the bind pose if the skeleton has a usable one, and else the rest pose.
 */
#ifndef INB_HUMANOID_BODY_H
#define INB_HUMANOID_BODY_H

#include "humanoid/geometry.h"
#include "humanoid/names.h"
#include "pose/skeleton.h"

typedef struct inb_body_node {
    similarity local, placed; /* in the parent's space, and in the model's */
    double extent;            /* the length of the longest path down from the node */
    int32_t parent;
    /* These link only the nodes that can be bones, from the longest branch to the shortest. */
    int32_t first_child, next_sibling;
    int32_t joint; /* the node's first joint, or -1 */
    inb_bone_name name;
    bool can_be_bone;
} inb_body_node;

typedef struct inb_body {
    const inb_skeleton *skeleton;
    int32_t count;
    /* By index. nodes[INB_NO_NODE] stands for the model's space, and is the top nodes' parent. */
    inb_body_node *nodes;
    bool has_marked_bones; /* the names say which bones move the skin */
} inb_body;

/* On success, call inb_body_close afterwards. */
inb_status inb_body_open(inb_body *body, const inb_humanoid_def *def, inb_error *error);
void inb_body_close(inb_body *body);

/* Works out each node's `placed` from the `local` transforms. */
void inb_body_place(inb_body *body);

/* Moves a placed body from its rest pose to its bind pose, if that is usable and differs. */
void inb_body_take_bind_pose(inb_body *body, const bool *meshes);

/* The node at a place in depth-first order. */
static inline int32_t inb_body_node_at(const inb_body *body, int32_t place) {
    return (int32_t)(body->skeleton->order[place] / 3);
}

static inline vec3 inb_body_position(const inb_body *body, int32_t node) {
    return body->nodes[node].placed.position;
}

static inline double inb_body_distance(const inb_body *body, int32_t a, int32_t b) {
    return vec3_distance(inb_body_position(body, a), inb_body_position(body, b));
}

static inline vec3 inb_body_direction(const inb_body *body, int32_t from, int32_t to) {
    return vec3_direction(inb_body_position(body, from), inb_body_position(body, to));
}

static inline vec3 inb_body_middle(const inb_body *body, int32_t a, int32_t b) {
    return vec3_mix(inb_body_position(body, a), inb_body_position(body, b), 0.5);
}

/* The point halfway between the bone of a role on the left, and its match on the right. */
static inline vec3 inb_between_sides(const inb_body *body, const int32_t *roles, int left_role) {
    return inb_body_middle(body, roles[left_role], roles[inb_sided(left_role, INB_RIGHT)]);
}

/* From a role's bone to the next bone of its limb or finger. */
static inline vec3 inb_role_direction(const inb_body *body, const int32_t *roles, int role) {
    return inb_body_direction(body, roles[role], roles[role + 1]);
}

/* Whether a skin uses the node. In a skeleton with no skin, every node counts. */
static inline bool inb_body_is_joint(const inb_body *body, int32_t node) {
    return body->nodes[node].joint >= 0 || body->skeleton->joint_count == 0;
}

/* Whether `node` is `top` or one of its descendants. INB_NO_NODE contains every node. */
bool inb_body_contains(const inb_body *body, int32_t top, int32_t node);

int32_t inb_body_common_ancestor(const inb_body *body, int32_t a, int32_t b);

#endif
