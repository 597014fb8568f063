/* Root motion: how far the clips take the root joint over the ground, and the carrier with it. */
#include "rig/rig.h"

/* A clip's weight on the root joint's translation, within its layer. */
static double weight_on_root(const inb_clip_instance *instance, const inb_weighted_clip *clip,
                             uint32_t node) {
    const inb_tracks *tracks = clip->tracks;
    if (!inb_set_has(tracks->moving, 3 * node) && !inb_set_has(tracks->resting, 3 * node)) return 0;
    return instance->def.mask ? clip->weight * instance->def.mask[node] : clip->weight;
}

static void scale_shares(inb_clip_instance *instance, const inb_clip_instance *end, uint32_t joint,
                         double factor) {
    for (; instance != end; instance = instance->next_visible) {
        if (instance->root_joint != joint) continue;
        for (uint32_t i = 0; i < instance->def.clip_count; i++) {
            instance->clips[i].root_share *= factor;
        }
    }
}

/* Travel is blended by the rule of inb_skeleton_blend, as the translations that it comes from are.
 */
static void find_shares(inb_rig *rig, uint32_t joint) {
    const uint32_t node = rig->root->joints[joint].node;
    for (inb_clip_instance *first = rig->visible, *end; first; first = end) {
        double total = 0;
        for (end = first; end && end->stacking.layer == first->stacking.layer;
             end = end->next_visible) {
            for (uint32_t i = 0; i < end->def.clip_count; i++) {
                const double weight = weight_on_root(end, &end->clips[i], node);
                if (end->root_joint == joint)
                    end->clips[i].root_share = end->def.root_motion ? weight : 0;
                total += weight;
            }
        }
        if (first->def.additive) continue;
        scale_shares(rig->visible, first, joint, total < 1 ? 1 - total : 0);
        if (total > 1) scale_shares(first, end, joint, 1 / total);
    }
}

void inb_root_find_shares(inb_rig *rig) {
    for (uint32_t joint = 0; joint < rig->root->joint_count; joint++) find_shares(rig, joint);
}

inb_vector inb_root_level(const inb_root_joint *joint, const inb_vector *vector) {
    return inb_add_scaled(vector, &joint->up, -inb_dot(vector, &joint->up));
}

void inb_root_read_heading(inb_rig *rig) {
    inb_root_motion *root = rig->root;
    root->heading = (inb_heading){{0, 0, 0, 1}, {1, 1, 1}};
    inb_target_get(rig->world, root->rotation, INB_TYPE_QUATERNION, root->heading.rotation);
    inb_target_get(rig->world, root->scale, INB_TYPE_VEC3, root->heading.scale);
}

void inb_root_hold(inb_rig *rig) {
    rig->root->held_heading = rig->root->heading;
    for (inb_clip_instance *instance = rig->visible; instance; instance = instance->next_visible) {
        if (!instance->def.root_motion) continue;
        for (uint32_t i = 0; i < instance->def.clip_count; i++) {
            instance->clips[i].held_root_share = instance->clips[i].root_share;
        }
        instance->next_held = rig->held;
        rig->held = instance;
    }
}

/* Adds an instance's travel from the anchor to a world time, in the space of the joint's parent. */
static void add_travel(const inb_clip_instance *instance, int64_t when, double *sum) {
    const inb_rig *rig = instance->rig;
    const uint32_t node = rig->root->joints[instance->root_joint].node;
    const inb_clip_position from = inb_instance_position(instance, rig->anchor);
    const inb_clip_position to = inb_instance_position(instance, when);
    const double cycles = instance->timing.yoyo ? 0 : (double)(to.cycle - from.cycle);
    const bool loops = instance->timing.repeat != 0 && !instance->timing.yoyo;
    for (uint32_t i = 0; i < instance->def.clip_count; i++) {
        const inb_weighted_clip *clip = &instance->clips[i];
        const inb_blend_input input = {
            .tracks = clip->tracks, .loops_in = loops, .loops_out = loops};
        const double share = clip->held_root_share * instance->multiplicity;
        const double duration = clip->tracks->duration;
        inb_add_translation(&input, node, to.fraction * duration, share, sum);
        inb_add_translation(&input, node, from.fraction * duration, -share, sum);
        inb_add_translation(&input, node, duration, cycles * share, sum);
        inb_add_translation(&input, node, 0, -cycles * share, sum);
    }
}

/* From the space of the joint's parent to the space of the carrier's parent. */
static inb_vector to_carrier_parent(const inb_root_motion *root, const inb_root_joint *joint,
                                    const inb_vector *vector) {
    inb_vector carried = {{0}};
    for (int i = 0; i < 3; i++) {
        carried = inb_add_scaled(&carried, &joint->axes[i], vector->v[i]);
    }
    for (int i = 0; i < 3; i++) carried.v[i] *= root->held_heading.scale[i];
    const inb_vector rotation = inb_unit_quaternion(root->held_heading.rotation);
    const inb_vector inverse = inb_conjugate(&rotation);
    carried = inb_multiply(&rotation, &carried);
    return inb_multiply(&carried, &inverse);
}

inb_vector inb_root_travel_at(const inb_rig *rig, int64_t when) {
    const inb_root_motion *root = rig->root;
    if (!rig->held || when == rig->anchor) return root->travel;
    inb_vector travel = root->travel;
    for (uint32_t joint = 0; joint < root->joint_count; joint++) {
        inb_vector stride = {{0}};
        for (const inb_clip_instance *each = rig->held; each; each = each->next_held) {
            if (each->root_joint == joint && inb_record_of(rig->world, each->motion))
                add_travel(each, when, stride.v);
        }
        stride = inb_root_level(&root->joints[joint], &stride);
        stride = to_carrier_parent(root, &root->joints[joint], &stride);
        travel = inb_add_scaled(&travel, &stride, 1);
    }
    return travel;
}

void inb_root_move_carrier(inb_rig *rig, int64_t when) {
    inb_root_motion *root = rig->root;
    const inb_stack *stack = root ? inb_stack_of(rig->world, root->position) : NULL;
    if (!stack) return;
    const inb_vector travel = inb_root_travel_at(rig, when);
    inb_blend position = {{{0}}, INB_FORM_PLAIN};
    uint32_t moved = 0;
    for (uint32_t i = 0; i < 3; i++) {
        /* The host or a motion has put the carrier somewhere, and travel goes on from there. */
        const float base = stack->base.numbers[i];
        if (base != root->written[i]) root->origin.v[i] = base - root->written_travel.v[i];
        position.vector.v[i] = root->origin.v[i] + travel.v[i];
    }
    inb_narrow(&position.vector, 3, root->written);
    root->written_travel = travel;
    for (uint32_t i = 0; i < 3; i++) {
        if (root->written[i] != stack->base.numbers[i]) moved |= 1U << i;
    }
    if (!moved) return;
    inb_stack_set_base(rig->world, root->position.index, &position, moved);
    inb_stack_touch(rig->world, root->position.index, moved, 0);
}
