/*
 * Root motion that turns. A clip's yaw is how far its root joint has turned about the up axis since
 * the clip's first key. The yaw leaves the pose, and turns the carrier. Angles are in turns.
 */
#include "rig/rig.h"

/* A yaw is known only up to whole turns, so it is read at least this often in a cycle. */
#define READINGS_IN_A_CYCLE 8

/* The cycles that are followed between two ticks. Only a widened grid can have more. */
#define MOST_CYCLES 64

/* Half turns. A host may give a rotation back as angles, which changes it by less than this. */
#define ROUNDING 1e-7

inb_vector inb_turn_about(const inb_vector *axis, double angle) {
    const inb_vector half_turns = inb_scale(axis, angle / 2);
    return inb_quaternion_exp(&half_turns);
}

static double yaw_at(const inb_blend_input *input, const inb_root_joint *joint, double time) {
    const inb_vector first = inb_sample_rotation(input, joint->node, 0);
    const inb_vector undo = inb_conjugate(&first);
    const inb_vector rotation = inb_sample_rotation(input, joint->node, time);
    const inb_vector turned = inb_multiply(&rotation, &undo);
    return 2 * inb_atan2(inb_dot(&turned, &joint->up), turned.v[3]);
}

void inb_turning_add_travel(const inb_clip_instance *instance, const inb_weighted_clip *clip,
                            const inb_blend_input *input, double from, double to, double cycles,
                            inb_vector *sum) {
    const inb_root_joint *joint = &instance->rig->root->joints[instance->root_joint];
    const double start = instance->def.range_start;
    const double edge = cycles > 0;
    double turned = 0;
    for (int left = (int)inb_clamp(inb_abs(cycles), 0, MOST_CYCLES); left >= 0;) {
        const double goal = left ? edge : to;
        const double reach = 1.0 / READINGS_IN_A_CYCLE;
        const double next = inb_clamp(goal, from - reach, from + reach);
        const double times[2] = {start + from * clip->length, start + next * clip->length};
        const double yaw = yaw_at(input, joint, times[0]);
        const double share = clip->held_root_shares[INB_TRACK_TRANSLATION] * instance->multiplicity;

        /* The carrier has taken the yaw so far, so the clip's travel must not have it too. */
        inb_vector travel = {{0}};
        inb_add_translation(input, joint->node, times[1], share, travel.v);
        inb_add_translation(input, joint->node, times[0], -share, travel.v);
        const inb_vector heading = inb_turn_about(&joint->up, turned - yaw);
        travel = inb_root_rotate(&heading, &travel);
        *sum = inb_add_scaled(sum, &travel, 1);
        turned += inb_fraction(yaw_at(input, joint, times[1]) - yaw + 0.5) - 0.5;
        from = next == goal ? 1 - edge : next;
        left -= next == goal;
    }
    sum->v[3] += turned * clip->held_root_shares[INB_TRACK_ROTATION] * instance->multiplicity;
}

/* An additive input's rotation of a node, at a weight. */
static inb_vector addition(const inb_blend_input *input, uint32_t node, double weight) {
    inb_vector rotation = inb_sample_rotation(input, node, input->time);
    if (!input->tracks->differences) {
        const inb_vector first = inb_sample_rotation(input, node, 0);
        const inb_vector undo = inb_conjugate(&first);
        rotation = inb_multiply(&undo, &rotation);
    }
    rotation = inb_quaternion_log(&rotation);
    rotation = inb_scale(&rotation, weight);
    return inb_quaternion_exp(&rotation);
}

/*
 * Each clip loses its yaw before the clips are mixed, since a mix of opposite headings has no
 * steady yaw to take out. So this mixes the one rotation again, by the rule of inb_skeleton_blend.
 */
void inb_turning_straighten(const inb_rig *rig, uint32_t joint_index, inb_transform *pose) {
    const inb_root_joint *joint = &rig->root->joints[joint_index];
    const uint32_t node = joint->node;
    const float *base = rig->base ? rig->base : rig->skeleton->layout.rest;
    inb_vector mixed = inb_unit_quaternion(((const inb_transform *)base)[node].rotation);
    inb_vector layer = mixed;
    double total = 0;
    const inb_blend_input *next_input = rig->inputs;
    for (const inb_clip_instance *each = rig->visible; each; each = each->next_visible) {
        for (const inb_weighted_clip *clip = each->clips; clip < each->clips + each->def.clip_count;
             clip++) {
            if (!(clip->weight > 0)) continue;
            const inb_blend_input *input = next_input++;
            const double weight = inb_weight_on_root(each, clip, node, INB_TRACK_ROTATION);
            if (weight == 0) continue;
            if (each->def.additive) {
                const inb_vector added = addition(input, node, weight);
                mixed = inb_multiply(&mixed, &added);
                continue;
            }
            inb_vector rotation = inb_sample_rotation(input, node, input->time);
            if (each->def.root_turns && each->root_joint == joint_index) {
                const inb_vector undo =
                    inb_turn_about(&joint->up, -yaw_at(input, joint, input->time));
                rotation = inb_multiply(&undo, &rotation);
            }
            total += weight;
            layer = inb_slerp(&layer, &rotation, weight / total);
        }
        if (each->next_visible && each->next_visible->stacking.layer == each->stacking.layer)
            continue;
        mixed = inb_slerp(&mixed, &layer, inb_clamp(total, 0, 1));
        total = 0;
    }
    inb_narrow(&mixed, 4, pose[node].rotation);
}

void inb_turning_turn_carrier(inb_rig *rig, double turn) {
    inb_root_motion *root = rig->root;
    const inb_stack *stack = inb_stack_of(rig->world, root->rotation);
    if (!stack || (turn == root->written_turn && !root->turning)) return;
    inb_blend base = inb_blend_load(&stack->base);
    inb_blend_reform(stack, &base, true);
    const inb_vector change = inb_rotation_between(&root->written_rotation, &base.vector);
    /* The host or a motion has turned the carrier, and turning goes on from there. */
    if (!root->has_origin || inb_dot(&change, &change) > ROUNDING * ROUNDING) {
        root->has_origin = true;
        root->origin_rotation = base;
        root->origin_turn = root->written_turn;
    }
    const inb_vector since = inb_turn_about(&root->turn_axis, turn - root->origin_turn);
    inb_blend rotation = root->origin_rotation;
    rotation.vector = inb_multiply(&rotation.vector, &since);
    inb_stack_set_base(rig->world, root->rotation.index, &rotation, stack->whole);
    inb_stack_touch(rig->world, root->rotation.index, stack->whole, 0);
    root->written_rotation = rotation.vector;
    root->written_turn = turn;
}

double inb_rig_turn(inb_rig *rig) {
    if (!rig || !rig->root) return 0;
    inb_observers_settle(rig->world);
    return 360 * inb_root_travel_at(rig, rig->world->time.now).v[3];
}
