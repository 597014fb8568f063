#include "retarget/frame.h"

static bool is_even(const float scale[3]) {
    return inb_abs((double)scale[0] - scale[1]) + inb_abs((double)scale[0] - scale[2]) <=
           1e-3 * inb_abs(scale[0]);
}

/*
 * A clip may stretch a bone along one axis, which a similarity cannot follow, so the positions then
 * come from matrices. An uneven scale at rest has been evened out everywhere, and stays so.
 */
void inb_place_source(const inb_retargeter *r, const inb_transform *pose, float *matrices,
                      similarity *source) {
    const inb_transform *rest = (const inb_transform *)r->source.skeleton->layout.rest;
    bool stretches = false;
    bool rests_unevenly = false;
    for (int32_t i = 0; i < r->source_count; i++) {
        const int32_t node = r->source_order[i];
        const similarity *parent = &source[r->source.nodes[node].parent];
        const similarity local = inb_similarity_of_transform(&pose[node]);
        if (i >= r->source_placed_count) {
            source[node].rotation = quat_multiply(parent->rotation, local.rotation);
            continue;
        }
        source[node] = inb_similarity_compose(parent, &local);
        if (is_even(pose[node].scale)) continue;
        stretches = true;
        rests_unevenly |= !is_even(rest[node].scale);
    }
    if (!stretches || rests_unevenly) return;
    inb_skeleton_matrices(r->source.skeleton, pose, NULL, matrices);
    for (int32_t i = 0; i < r->source_placed_count; i++) {
        const float *origin = matrices + 16 * r->source_order[i] + 12;
        source[r->source_order[i]].position =
            inb_similarity_apply(&source[INB_NO_NODE], (vec3){origin[0], origin[1], origin[2]});
    }
}

static quat rotation_of(const inb_link *link, const similarity *source) {
    const similarity *lead = &source[link->leads[0].node];
    const quat rotation = quat_multiply(lead->rotation, link->leads[0].offset);
    if (link->leads[1].node != INB_NO_NODE) {
        const quat second =
            quat_multiply(source[link->leads[1].node].rotation, link->leads[1].offset);
        return inb_quat_mix(rotation, second, link->share);
    }
    if (link->aim == INB_NO_NODE) return rotation;
    const vec3 wanted = vec3_direction(lead->position, source[link->aim].position);
    return quat_multiply(inb_quat_swing(quat_rotate(rotation, link->axis), wanted), rotation);
}

/* From the point between the hip joints to the hips, when the hips have this rotation. */
static vec3 hips_offset(const inb_retargeter *r, quat rotation) {
    const int32_t *roles = r->target_stance.roles;
    const similarity *hips = &r->target.nodes[roles[INB_ROLE_HIPS]].placed;
    const vec3 pelvis = inb_between_sides(&r->target, roles, INB_ROLE_LEFT_UPPER_LEG);
    return quat_rotate(quat_multiply(rotation, quat_inverse(hips->rotation)),
                       vec3_sub(hips->position, pelvis));
}

/* Rigs put the hips at various heights, so it is the point between the hip joints that is matched.
 */
static vec3 hips_position(const inb_retargeter *r, const similarity *source, quat rotation) {
    const int32_t *roles = r->source_stance.roles;
    vec3 pelvis = vec3_mix(source[roles[INB_ROLE_LEFT_UPPER_LEG]].position,
                           source[roles[INB_ROLE_RIGHT_UPPER_LEG]].position, 0.5);
    pelvis.y += r->target_stance.ankle_height - r->source_stance.ankle_height;
    return vec3_add(pelvis, hips_offset(r, rotation));
}

void inb_follow_source(const inb_retargeter *r, const similarity *source, similarity *target) {
    for (int32_t i = 0; i < r->target_count; i++) {
        const int32_t node = r->target_order[i];
        const inb_link *link = &r->links[node];
        const int32_t lead = link->leads[0].node;
        if (lead == INB_NO_NODE) continue;
        target[node].rotation = rotation_of(link, source);
        if (!link->travels) continue;
        const vec3 travel = vec3_sub(source[lead].position, inb_body_position(&r->source, lead));
        target[node].position = link->is_paired
                                    ? vec3_add(inb_body_position(&r->target, node), travel)
                                    : hips_position(r, source, target[node].rotation);
    }
}

void inb_correct_legs(const inb_retargeter *r, const inb_feet_frame *feet, similarity *target) {
    const int32_t *roles = r->target_stance.roles;
    similarity *hips = &target[roles[INB_ROLE_HIPS]];
    const vec3 pelvis = vec3_sub(hips->position, hips_offset(r, hips->rotation));
    hips->rotation = quat_multiply(feet->tilt, hips->rotation);
    hips->position = vec3_add(vec3_add(pelvis, feet->shift), hips_offset(r, hips->rotation));
    for (int side = INB_LEFT; side <= INB_RIGHT; side++) {
        const int32_t *leg = roles + inb_sided(INB_ROLE_LEFT_UPPER_LEG, side);
        target[leg[0]].rotation = quat_multiply(feet->legs[side].thigh, target[leg[0]].rotation);
        target[leg[1]].rotation = quat_multiply(feet->legs[side].shin, target[leg[1]].rotation);
    }
}

void inb_place_target(const inb_retargeter *r, bool only_legs, similarity *target) {
    for (int32_t i = 0; i < r->target_count; i++) {
        const int32_t node = r->target_order[i];
        const inb_link *link = &r->links[node];
        if (only_legs && !link->carries_feet) continue;
        const similarity *holder = &target[link->holder];
        if (!link->travels && (only_legs || link->needs_position))
            target[node].position = inb_similarity_apply(holder, link->held.position);
        if (link->leads[0].node == INB_NO_NODE)
            target[node].rotation = quat_multiply(holder->rotation, link->held.rotation);
    }
}
