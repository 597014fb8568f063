/*
 * A model may be saved in the middle of a clip, or be playing one. Its inverse bind matrices still
 * give the pose in which it was modelled. They give that pose in the skin's own space, which
 * exporters relate to the model's space in different ways.
 */
#include "humanoid/body.h"

static similarity inverse_bind(const inb_body *body, int32_t node) {
    return inb_similarity_of_matrix(body->skeleton->inverse_binds + 16 * body->nodes[node].joint);
}

/* A joint's bind transform, given the transform from the skin's space to the wanted space. */
static similarity bound_in(const inb_body *body, const similarity *space, int32_t node) {
    const similarity inverse = inverse_bind(body, node);
    const similarity bind = inb_similarity_invert(&inverse);
    return inb_similarity_compose(space, &bind);
}

static bool have_same_scale(const similarity *a, const similarity *b) {
    return inb_abs(a->scale - b->scale) < 0.1 * inb_abs(b->scale);
}

/* Whether the binds have the skeleton's own offsets, in most joints, and other rotations. */
static bool is_away_from_bind_pose(const inb_body *body) {
    int agreement = 0;
    bool is_posed = false;
    for (int32_t i = 0; i < body->count; i++) {
        const inb_body_node *node = &body->nodes[i];
        if (node->joint < 0 || body->nodes[node->parent].joint < 0) continue;
        const similarity parent = inverse_bind(body, node->parent);
        const similarity local = bound_in(body, &parent, i);
        const double gap = vec3_distance(local.position, node->local.position);
        agreement += gap <= 0.05 * vec3_length(node->local.position) ? 1 : -1;
        is_posed |= inb_abs(quat_dot(local.rotation, node->local.rotation)) < 0.99999;
    }
    return is_posed && agreement > 0;
}

/*
 * The skin's space is the model's, a mesh's, or that of a node above the top joint. This takes the
 * space that moves the top joint least. If none has the right scale, the top joint stays.
 */
static similarity find_skin_space(const inb_body *body, const bool *meshes, int32_t top) {
    const similarity *present = &body->nodes[top].placed;
    const similarity inverse = inverse_bind(body, top);
    similarity best = inb_similarity_compose(present, &inverse);
    double size = 0;
    for (int32_t i = 0; i < body->count; i++)
        if (body->nodes[i].joint >= 0) size = greater(size, inb_body_distance(body, top, i));

    double least = DBL_MAX;
    for (int32_t i = INB_NO_NODE; i < body->count; i++) {
        const bool is_above = i != top && inb_body_contains(body, i, top);
        if (!is_above && (!meshes || !meshes[i] || inb_body_contains(body, top, i))) continue;
        const similarity bound = bound_in(body, &body->nodes[i].placed, top);
        const double turn = 1 - inb_abs(quat_dot(bound.rotation, present->rotation));
        const double change = 4 * size * turn + vec3_distance(bound.position, present->position);
        if (!have_same_scale(&bound, present) || change >= least) continue;
        least = change;
        best = body->nodes[i].placed;
    }
    return best;
}

void inb_body_take_bind_pose(inb_body *body, const bool *meshes) {
    if (!is_away_from_bind_pose(body)) return;
    similarity space = NO_TRANSFORM;
    bool has_space = false;
    for (int32_t place = 0; place < body->count; place++) {
        const int32_t index = inb_body_node_at(body, place);
        inb_body_node *node = &body->nodes[index];
        const similarity *parent = &body->nodes[node->parent].placed;
        if (node->joint >= 0) {
            if (!has_space) space = find_skin_space(body, meshes, index);
            has_space = true;
            const similarity to_parent = inb_similarity_invert(parent);
            const similarity bound = bound_in(body, &space, index);
            const similarity local = inb_similarity_compose(&to_parent, &bound);
            /* A joint of another skin, or a joint that has been resized, keeps its rest pose. */
            if (have_same_scale(&local, &node->local))
                node->local =
                    (similarity){local.position, inb_quat_unit(local.rotation), node->local.scale};
        }
        node->placed = inb_similarity_compose(parent, &node->local);
    }
}
