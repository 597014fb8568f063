/* The jobs on a single node: aiming it, moving it, and finding it. */
#include "pose/ik/ik.h"

void inb_head_node_in_world(const inb_posed *posed, int32_t node, const inb_heading *own,
                            const inb_heading *goal, float weight) {
    inb_space above;
    inb_space_in_world(posed, posed->parents[node], &above);
    const inb_heading local = {direction_into(&above, goal->forward),
                               direction_into(&above, goal->up)};
    inb_head_node(&posed->pose[node], own, &local, weight);
}

void inb_shift_node(const inb_posed *posed, int32_t node, vec4 shift) {
    inb_space above;
    inb_space_in_world(posed, posed->parents[node], &above);
    float *translation = posed->pose[node].translation;
    const vec4 moved = load3(translation) + direction_into(&above, shift);
    if (dot(moved, moved) < __builtin_inff()) store3(translation, moved);
}

inb_status inb_ik_aim(const inb_skeleton *skeleton, inb_transform *pose, const float *root,
                      const inb_ik_aim_def *given) {
    inb_ik_aim_def own;
    const inb_ik_aim_def *def = given;
    if (!skeleton || !pose || !given) return INB_ERROR_ARGUMENT;
    if (given->size != sizeof own) {
        own = inb_ik_aim_defaults(0);
        if (!inb_adopt_def(&own, given)) return INB_ERROR_ARGUMENT;
        def = &own;
    }
    if (!inb_is_node(skeleton, def->node) || !inb_is_share(def->weight) ||
        !inb_has_direction(def->forward) || !inb_is_usable(def->up) ||
        !inb_is_usable(def->target) || !inb_is_usable(def->target_up)) {
        return INB_ERROR_VALUE;
    }
    if (def->weight == 0) return INB_OK;

    const inb_posed posed = inb_posed_of(skeleton, pose, root);
    inb_transform *node = &pose[def->node];
    inb_space above;
    inb_space_in_world(&posed, posed.parents[def->node], &above);
    const inb_heading heading = {load3(def->forward), load3(def->up)};
    const inb_heading goal = {point_into(&above, load3(def->target)) - load3(node->translation),
                              direction_into(&above, load3(def->target_up))};
    if (dot(goal.forward, goal.forward) > 0) inb_head_node(node, &heading, &goal, def->weight);
    return INB_OK;
}

inb_status inb_ik_locate(const inb_skeleton *skeleton, const inb_transform *pose, const float *root,
                         uint32_t node, float position[3]) {
    if (!skeleton || !pose || !position) return INB_ERROR_ARGUMENT;
    if (!inb_is_node(skeleton, node)) return INB_ERROR_VALUE;
    const inb_posed posed = inb_posed_of(skeleton, pose, root);
    store3(position, inb_origin_in_world(&posed, (int32_t)node));
    return INB_OK;
}
