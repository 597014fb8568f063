#include "humanoid/body.h"

bool inb_body_contains(const inb_body *body, int32_t top, int32_t node) {
    if (top == INB_NO_NODE || node == INB_NO_NODE) return top == INB_NO_NODE;
    const inb_branch *branches = body->skeleton->branches;
    return branches[node].first >= branches[top].first &&
           branches[node].first < branches[top].first + branches[top].count;
}

int32_t inb_body_common_ancestor(const inb_body *body, int32_t a, int32_t b) {
    while (!inb_body_contains(body, a, b)) a = body->nodes[a].parent;
    return a;
}

void inb_body_place(inb_body *body) {
    for (int32_t place = 0; place < body->count; place++) {
        inb_body_node *node = &body->nodes[inb_body_node_at(body, place)];
        node->placed = inb_similarity_compose(&body->nodes[node->parent].placed, &node->local);
    }
}

static double branch_length(const inb_body *body, int32_t node) {
    return body->nodes[node].extent + inb_body_distance(body, node, body->nodes[node].parent);
}

/* Only this many of a node's children are kept in order of length, which bounds the cost. */
#define SORTED_CHILDREN 16

static void link_to_parent(inb_body *body, int32_t index) {
    inb_body_node *parent = &body->nodes[body->nodes[index].parent];
    const double length = branch_length(body, index);
    int32_t *link = &parent->first_child;
    for (int i = 0; i < SORTED_CHILDREN && *link != INB_NO_NODE; i++) {
        if (branch_length(body, *link) <= length) break;
        link = &body->nodes[*link].next_sibling;
    }
    body->nodes[index].next_sibling = *link;
    *link = index;
    parent->extent = greater(parent->extent, length);
}

/* In a skinned model, a mesh with no bone beneath it is an attachment. Otherwise it may be a limb.
 */
static void link_bones(inb_body *body, const bool *meshes) {
    for (int32_t place = body->count - 1; place >= 0; place--) {
        const int32_t index = inb_body_node_at(body, place);
        inb_body_node *node = &body->nodes[index];
        const bool holds_bones = node->first_child != INB_NO_NODE;
        node->can_be_bone =
            holds_bones || inb_body_is_joint(body, index) || !(meshes && meshes[index]);
        if (node->can_be_bone) link_to_parent(body, index);
    }
}

/* Where enough bones for a whole humanoid are marked as deforming, all the others are controls. */
static void mark_controls(inb_body *body) {
    int32_t marked = 0;
    for (int32_t i = 0; i < body->count; i++) marked += body->nodes[i].name.deforms;
    body->has_marked_bones = marked >= 15;
    for (int32_t i = 0; i < body->count && body->has_marked_bones; i++)
        body->nodes[i].name.is_helper |= !body->nodes[i].name.deforms;
}

inb_status inb_body_open(inb_body *body, const inb_humanoid_def *def, inb_error *error) {
    const inb_skeleton *skeleton = def->skeleton;
    if (!skeleton) return inb_fail(error, INB_ERROR_ARGUMENT, "skeleton", NULL);
    const inb_skeleton_info info = inb_skeleton_describe(skeleton);
    inb_body_node *nodes =
        inb_reallocate(skeleton->layout.allocator, NULL, info.node_count + 1, sizeof *nodes);
    if (!nodes) return inb_fail(error, INB_ERROR_MEMORY, NULL, NULL);
    *body = (inb_body){skeleton, (int32_t)info.node_count, nodes + 1, false};

    for (int32_t i = INB_NO_NODE; i < body->count; i++) {
        const bool is_node = i != INB_NO_NODE;
        body->nodes[i] = (inb_body_node){
            .local = is_node ? inb_similarity_of_transform(&info.rest[i]) : NO_TRANSFORM,
            .placed = NO_TRANSFORM,
            .parent = is_node ? info.parents[i] : INB_NO_NODE,
            .first_child = INB_NO_NODE,
            .next_sibling = INB_NO_NODE,
            .joint = -1,
            .name = inb_read_bone_name(is_node && def->names ? def->names[i] : NULL)};
    }
    for (int32_t joint = (int32_t)info.joint_count - 1; joint >= 0; joint--)
        body->nodes[skeleton->joints[joint]].joint = joint;
    mark_controls(body);
    inb_body_place(body);
    inb_body_take_bind_pose(body, def->meshes);
    link_bones(body, def->meshes);
    return INB_OK;
}

void inb_body_close(inb_body *body) {
    if (body->nodes) inb_free(body->skeleton->layout.allocator, body->nodes - 1);
    body->nodes = NULL;
}
