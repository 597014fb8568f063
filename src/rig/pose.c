/* A rig's pose: one input of inb_skeleton_blend for each clip that has any weight. */
#include "rig/host.h"
#include "rig/rig.h"

/* If an instance's motion has a value, that value is the fraction, with its easing and direction.
 */
static double eased_fraction(const inb_clip_instance *instance, double fraction) {
    const inb_world *world = instance->rig->world;
    const uint32_t first = instance->motion.index;
    const inb_clip *clip = world->slots.records[first].clip;
    if (!clip || inb_has_own_timing(&instance->def)) return fraction;
    int64_t time = inb_run_time(world, first);
    /* At the very end, a fill may have put the value back to its start. */
    if (inb_fill_restores(clip->details->fill) && time > 0 && time == inb_clip_end(clip)) time--;
    float value[4];
    inb_slot_sample(world, first, time, value);
    /* Where the two agree, the fraction is the more exact. */
    return inb_within(value[0] - fraction, 1e-6) ? fraction : inb_clamp(value[0], 0, 1);
}

/* Appends the instance's inputs, and adds the travel that they would put in the pose. */
static void add_inputs(inb_rig *rig, const inb_clip_instance *instance, inb_vector *travels) {
    const inb_timing *timing = &instance->timing;
    if (!inb_record_of(rig->world, instance->motion)) return;
    inb_clip_position shared = inb_instance_position(instance, rig->world->time.now);
    shared.fraction = eased_fraction(instance, shared.fraction);
    const bool loops = inb_wraps_around(instance);
    for (uint32_t i = 0; i < instance->def.clip_count; i++) {
        const inb_weighted_clip *clip = &instance->clips[i];
        if (!(clip->weight > 0)) continue;
        const inb_clip_position position =
            clip->keeps_own_time ? inb_own_position(instance, clip, rig->world->time.now) : shared;
        const inb_blend_input input = {
            .tracks = clip->tracks,
            .mask = instance->def.mask,
            /* A nanosecond late, so that rounding cannot fall short of a key. */
            .time = instance->def.range_start + position.fraction * clip->length + 1e-6,
            .weight = (float)clip->weight,
            .layer = instance->def.layer,
            .additive = instance->def.additive,
            .loops_in = loops && position.cycle != 0,
            .loops_out = loops && (timing->repeat < 0 || position.cycle < timing->repeat),
        };
        inb_blend_input *last = &rig->inputs[rig->input_count++];
        if (last->tracks != input.tracks || last->mask != input.mask || last->time != input.time ||
            last->weight != input.weight || last->layer != input.layer ||
            last->additive != input.additive || last->loops_in != input.loops_in ||
            last->loops_out != input.loops_out) {
            inb_rig_outdate(rig);
        }
        *last = input;
        if (!instance->def.root_motion) continue;
        const uint32_t node = rig->root->joints[instance->root_joint].node;
        const double share = clip->root_shares[INB_TRACK_TRANSLATION];
        inb_vector travel = {{0}};
        inb_add_translation(&input, node, input.time, share, travel.v);
        inb_add_translation(&input, node, 0, -share, travel.v);
        travel = inb_root_taken(instance, &travel);
        travel.v[3] = instance->def.root_turns;
        travels[instance->root_joint] = inb_add_scaled(&travels[instance->root_joint], &travel, 1);
    }
}

/*
 * `travels` gets each root joint's travel in the inputs, which belongs to the carrier. The fourth
 * number counts the inputs whose turning does too.
 */
static void gather_inputs(inb_rig *rig, inb_vector travels[INB_MAX_ROOT_JOINTS]) {
    inb_rig_weigh(rig);
    if (rig->root_motion_count) {
        inb_root_find_shares(rig);
        memset(travels, 0, rig->root->joint_count * sizeof *travels);
    }
    const uint32_t last_count = rig->input_count;
    rig->input_count = 0;
    for (const inb_clip_instance *each = rig->visible; each; each = each->next_visible) {
        add_inputs(rig, each, travels);
    }
    if (rig->input_count != last_count) inb_rig_outdate(rig);
    if (!rig->root_motion_count) return;
    /* One clip can cover another with the same inputs, and keep the travel that the other gave. */
    const size_t size = rig->root->joint_count * sizeof *travels;
    if (memcmp(rig->root->posed_travels, travels, size) != 0) inb_rig_outdate(rig);
    memcpy(rig->root->posed_travels, travels, size);
}

static inb_status blend(const inb_rig *rig, const inb_vector *travels, void *scratch,
                        inb_transform *pose) {
    const inb_status status = inb_blend_over(rig->skeleton, rig->base, rig->inputs,
                                             rig->input_count, false, scratch, pose);
    if (status || !rig->root_motion_count) return status;
    for (uint32_t index = 0; index < rig->root->joint_count; index++) {
        const inb_root_joint *joint = &rig->root->joints[index];
        for (uint32_t each = 0; each <= joint->companion_count; each++) {
            float *translation = pose[each ? joint->companions[each - 1] : joint->node].translation;
            for (int i = 0; i < 3; i++) translation[i] -= (float)travels[index].v[i];
        }
        if (travels[index].v[3] > 0) inb_turning_straighten(rig, index, pose);
    }
    return INB_OK;
}

inb_status inb_rig_pose(inb_rig *rig, void *scratch, inb_transform *pose) {
    if (!rig) return INB_ERROR_ARGUMENT;
    inb_observers_settle(rig->world);
    inb_vector travels[INB_MAX_ROOT_JOINTS];
    gather_inputs(rig, travels);
    return blend(rig, travels, scratch, pose);
}

bool inb_rig_refresh(inb_rig *rig, void *scratch, inb_transform *pose) {
    if (!rig) return false;
    inb_observers_settle(rig->world);
    inb_vector travels[INB_MAX_ROOT_JOINTS];
    gather_inputs(rig, travels);
    if (rig->pose_is_current) return false;
    rig->pose_is_current = blend(rig, travels, scratch, pose) == INB_OK;
    return rig->pose_is_current;
}

void inb_rig_blend_values(inb_rig *rig, void *scratch, inb_transform *pose) {
    if (!rig) return;
    inb_observers_settle(rig->world);
    inb_vector travels[INB_MAX_ROOT_JOINTS];
    gather_inputs(rig, travels);
    if (!rig->pose_is_current)
        inb_blend_over(rig->skeleton, rig->base, rig->inputs, rig->input_count, true, scratch,
                       pose);
}

void inb_rig_set_base(inb_rig *rig, const float *base) {
    if (!rig) return;
    rig->base = base;
    inb_rig_outdate(rig);
}

const inb_transform *inb_rig_underlying_pose(inb_rig *rig) {
    inb_transform *pose = rig->underlying_pose;
    inb_vector travels[INB_MAX_ROOT_JOINTS];
    gather_inputs(rig, travels);
    if (!rig->underlying_pose_is_current)
        blend(rig, travels, pose + rig->skeleton->pose_length, pose);
    rig->underlying_pose_is_current = true;
    return pose;
}
