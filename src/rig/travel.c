/* Root motion: how far the clips take the root joint over the ground, and the carrier with it. */
#include "rig/rig.h"

double inb_weight_on_root(const inb_clip_instance *instance, const inb_weighted_clip *clip,
                          uint32_t node, inb_track_property property) {
    const inb_tracks *tracks = clip->tracks;
    const uint32_t slot = 3 * node + property;
    if (!inb_set_has(tracks->moving, slot) && !inb_set_has(tracks->resting, slot)) return 0;
    return instance->def.mask ? clip->weight * instance->def.mask[node] : clip->weight;
}

static void scale_shares(inb_clip_instance *instance, const inb_clip_instance *end, uint32_t joint,
                         inb_track_property property, double factor) {
    for (; instance != end; instance = instance->next_visible) {
        if (instance->root_joint != joint) continue;
        for (uint32_t i = 0; i < instance->def.clip_count; i++) {
            instance->clips[i].root_shares[property] *= factor;
        }
    }
}

/* Root motion is blended by the rule of inb_skeleton_blend, as the tracks that it comes from are.
 */
static void find_shares(inb_rig *rig, uint32_t joint, inb_track_property property) {
    const uint32_t node = rig->root->joints[joint].node;
    for (inb_clip_instance *first = rig->visible, *end; first; first = end) {
        double total = 0;
        for (end = first; end && end->stacking.layer == first->stacking.layer;
             end = end->next_visible) {
            const bool takes =
                property == INB_TRACK_ROTATION ? end->def.root_turns : end->def.root_motion;
            for (uint32_t i = 0; i < end->def.clip_count; i++) {
                const double weight = inb_weight_on_root(end, &end->clips[i], node, property);
                if (end->root_joint == joint)
                    end->clips[i].root_shares[property] = takes ? weight : 0;
                total += weight;
            }
        }
        if (first->def.additive) continue;
        scale_shares(rig->visible, first, joint, property, total < 1 ? 1 - total : 0);
        if (total > 1) scale_shares(first, end, joint, property, 1 / total);
    }
}

void inb_root_find_shares(inb_rig *rig) {
    for (uint32_t joint = 0; joint < rig->root->joint_count; joint++) {
        find_shares(rig, joint, INB_TRACK_TRANSLATION);
        if (rig->root->has_turned) find_shares(rig, joint, INB_TRACK_ROTATION);
    }
}

inb_vector inb_root_taken(const inb_clip_instance *instance, const inb_vector *travel) {
    const inb_vector *up = &instance->rig->root->joints[instance->root_joint].up;
    return instance->def.root_rises ? *travel : inb_add_scaled(travel, up, -inb_dot(travel, up));
}

inb_vector inb_net_travel(const inb_tracks *tracks, uint32_t node) {
    const inb_blend_input input = {.tracks = tracks};
    inb_vector travel = {{0}};
    inb_add_translation(&input, node, tracks->duration, 1, travel.v);
    inb_add_translation(&input, node, 0, -1, travel.v);
    return travel;
}

/* Whether a clip takes a node about as far as the root joint, and the same way. */
static bool travels_with(const inb_tracks *tracks, uint32_t node, uint32_t joint) {
    const inb_vector wanted = inb_net_travel(tracks, joint);
    const inb_vector own = inb_net_travel(tracks, node);
    const inb_vector miss = inb_add_scaled(&own, &wanted, -1);
    return 4 * inb_dot(&miss, &miss) < inb_dot(&wanted, &wanted);
}

void inb_root_find_companions(const inb_clip_instance *instance) {
    const inb_skeleton *skeleton = instance->rig->skeleton;
    inb_root_joint *joint = &instance->rig->root->joints[instance->root_joint];
    for (uint32_t node = 0; node < skeleton->layout.node_count; node++) {
        if (node == joint->node || skeleton->parents[node] != skeleton->parents[joint->node])
            continue;
        bool is_new = false;
        for (uint32_t i = 0; i < instance->def.clip_count; i++) {
            is_new |= travels_with(instance->clips[i].tracks, node, joint->node);
        }
        for (uint32_t i = 0; i < joint->companion_count; i++)
            is_new &= joint->companions[i] != node;
        if (is_new && joint->companion_count < INB_MAX_COMPANIONS)
            joint->companions[joint->companion_count++] = node;
    }
}

inb_vector inb_root_rotate(const inb_vector *rotation, const inb_vector *vector) {
    const inb_vector inverse = inb_conjugate(rotation);
    inb_vector rotated = inb_multiply(rotation, vector);
    rotated = inb_multiply(&rotated, &inverse);
    rotated.v[3] = 0;
    return rotated;
}

void inb_root_read_heading(inb_rig *rig) {
    inb_root_motion *root = rig->root;
    root->heading = (inb_heading){{0, 0, 0, 1}, {1, 1, 1}};
    inb_target_get(rig->world, root->rotation, INB_TYPE_QUATERNION, root->heading.rotation);
    inb_target_get(rig->world, root->scale, INB_TYPE_VEC3, root->heading.scale);
}

/* From the space of the joint's parent to the carrier's own, with the carrier's scale. */
static inb_vector to_carrier(const inb_root_motion *root, const inb_root_joint *joint,
                             const inb_vector *vector) {
    inb_vector carried = {{0}};
    for (int i = 0; i < 3; i++) {
        carried = inb_add_scaled(&carried, &joint->axes[i], vector->v[i]);
    }
    for (int i = 0; i < 3; i++) carried.v[i] *= root->held_heading.scale[i];
    return carried;
}

/* The axis that the carrier turns about. In a mirror, a turn goes the other way. */
static inb_vector turn_axis_of(const inb_root_motion *root, const inb_root_joint *joint) {
    const float *scale = root->held_heading.scale;
    const inb_vector cross = inb_multiply(&joint->axes[0], &joint->axes[1]);
    const double volume = inb_dot(&cross, &joint->axes[2]) * scale[0] * scale[1] * scale[2];
    inb_vector axis = to_carrier(root, joint, &joint->up);
    inb_normalize(&axis);
    return inb_scale(&axis, volume < 0 ? -1 : 1);
}

void inb_root_hold(inb_rig *rig) {
    inb_root_motion *root = rig->root;
    root->held_heading = root->heading;
    for (inb_clip_instance *instance = rig->visible; instance; instance = instance->next_visible) {
        if (!instance->def.root_motion) continue;
        for (uint32_t i = 0; i < instance->def.clip_count; i++) {
            inb_weighted_clip *clip = &instance->clips[i];
            memcpy(clip->held_root_shares, clip->root_shares, sizeof clip->root_shares);
        }
        instance->next_held = rig->held;
        rig->held = instance;
        const inb_record *record = inb_record_of(rig->world, instance->motion);
        if (!instance->def.root_turns || !record || !inb_record_ticks(record)) continue;
        root->turning = true;
        root->turn_axis = turn_axis_of(root, &root->joints[instance->root_joint]);
    }
}

/* An instance's travel from the anchor to a world time, in the space of the joint's parent. */
static inb_vector travel_of(const inb_clip_instance *instance, int64_t when) {
    const inb_rig *rig = instance->rig;
    const uint32_t node = rig->root->joints[instance->root_joint].node;
    const double start = instance->def.range_start;
    const bool loops = inb_wraps_around(instance);
    inb_vector sum = {{0}};
    for (uint32_t i = 0; i < instance->def.clip_count; i++) {
        const inb_weighted_clip *clip = &instance->clips[i];
        if (clip->held_root_shares[0] == 0 && clip->held_root_shares[1] == 0) continue;
        const inb_clip_position from = inb_own_position(instance, clip, rig->anchor);
        const inb_clip_position to = inb_own_position(instance, clip, when);
        const double cycles = instance->timing.yoyo ? 0 : (double)(to.cycle - from.cycle);
        const inb_blend_input input = {
            .tracks = clip->tracks, .loops_in = loops, .loops_out = loops};
        if (instance->def.root_turns) {
            inb_turning_add_travel(instance, clip, &input, from.fraction, to.fraction, cycles,
                                   &sum);
            continue;
        }
        const double share = clip->held_root_shares[INB_TRACK_TRANSLATION] * instance->multiplicity;
        inb_add_translation(&input, node, start + to.fraction * clip->length, share, sum.v);
        inb_add_translation(&input, node, start + from.fraction * clip->length, -share, sum.v);
        inb_add_translation(&input, node, start + clip->length, cycles * share, sum.v);
        inb_add_translation(&input, node, start, -cycles * share, sum.v);
    }
    return inb_root_taken(instance, &sum);
}

inb_vector inb_root_travel_at(const inb_rig *rig, int64_t when) {
    const inb_root_motion *root = rig->root;
    if (!rig->held || when == rig->anchor) return root->travel;
    inb_vector travel = root->travel;
    /* With no target for the carrier's rotation, the turn so far is the heading. */
    const inb_vector heading = inb_stack_of(rig->world, root->rotation)
                                   ? inb_unit_quaternion(root->held_heading.rotation)
                                   : inb_turn_about(&root->turn_axis, travel.v[3]);
    for (const inb_clip_instance *each = rig->held; each; each = each->next_held) {
        if (!inb_record_of(rig->world, each->motion)) continue;
        const inb_vector own = travel_of(each, when);
        inb_vector stride = to_carrier(root, &root->joints[each->root_joint], &own);
        stride = inb_root_rotate(&heading, &stride);
        stride.v[3] = own.v[3];
        travel = inb_add_scaled(&travel, &stride, 1);
    }
    return travel;
}

void inb_root_move_carrier(inb_rig *rig, int64_t when) {
    inb_root_motion *root = rig->root;
    if (!root) return;
    const inb_vector travel = inb_root_travel_at(rig, when);
    inb_turning_turn_carrier(rig, travel.v[3]);
    const inb_stack *stack = inb_stack_of(rig->world, root->position);
    if (!stack) return;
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
