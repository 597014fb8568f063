#include "retarget/posed.h"

/* Cosines. Limbs that differ more between the sides are in the middle of a clip. */
#define SYMMETRIC 0.99
#define STANDING_KNEE 0.75

static const vec3 UP = {0, 1, 0};

/* From a bone on the right to its match on the left. */
static vec3 span_of(const inb_body *body, const int32_t *roles, int left_role) {
    return inb_body_direction(body, roles[inb_sided(left_role, INB_RIGHT)], roles[left_role]);
}

/* Whether the two bones of a limb mirror those of the other side. */
static bool is_symmetric(const inb_body *body, const int32_t *roles, int upper_role) {
    const vec3 span = span_of(body, roles, INB_ROLE_LEFT_UPPER_LEG);
    for (int role = upper_role; role < upper_role + 2; role++) {
        const vec3 left = inb_role_direction(body, roles, role);
        const vec3 mirrored = vec3_sub(left, vec3_scale(span, 2 * vec3_dot(left, span)));
        if (vec3_dot(mirrored, inb_role_direction(body, roles, inb_sided(role, INB_RIGHT))) <
            SYMMETRIC)
            return false;
    }
    return true;
}

static vec3 nearest_axis(vec3 v) {
    const double most = greater(inb_abs(v.x), greater(inb_abs(v.y), inb_abs(v.z)));
    if (inb_abs(v.y) == most) return vec3_unit((vec3){0, v.y, 0});
    return vec3_unit(inb_abs(v.x) == most ? (vec3){v.x, 0, 0} : (vec3){0, 0, v.z});
}

/* Whether the trunk is upright along an axis, with the shoulders parallel to the hip joints. */
static bool is_square(const inb_body *body, const int32_t *roles) {
    const vec3 pelvis = span_of(body, roles, INB_ROLE_LEFT_UPPER_LEG);
    const vec3 trunk = vec3_direction(inb_between_sides(body, roles, INB_ROLE_LEFT_UPPER_LEG),
                                      inb_between_sides(body, roles, INB_ROLE_LEFT_UPPER_ARM));
    const vec3 up = nearest_axis(trunk);
    return vec3_dot(pelvis, span_of(body, roles, INB_ROLE_LEFT_UPPER_ARM)) > 0.9995 &&
           inb_abs(vec3_dot(pelvis, up)) < 0.01 && vec3_dot(trunk, up) > 0.99;
}

/* Limbs may rest in any pose, as long as the trunk is square. */
static bool is_posed(const inb_body *body, const int32_t *roles) {
    const int leg = INB_ROLE_LEFT_UPPER_LEG;
    const double knee =
        vec3_dot(inb_role_direction(body, roles, leg), inb_role_direction(body, roles, leg + 1));
    if (knee < STANDING_KNEE) return true;
    return !is_square(body, roles) &&
           !(is_symmetric(body, roles, leg) && is_symmetric(body, roles, INB_ROLE_LEFT_UPPER_ARM));
}

/* The bones of a BVH or a VRM animation have no rotation at rest, which their offsets show. */
static bool rests_without_rotations(const inb_body *body, const int32_t *roles) {
    static const uint8_t compared[] = {INB_ROLE_LEFT_UPPER_LEG, INB_ROLE_LEFT_LOWER_LEG,
                                       INB_ROLE_LEFT_FOOT, INB_ROLE_LEFT_LOWER_ARM,
                                       INB_ROLE_LEFT_HAND};
    vec3 offsets[INB_COUNT_OF(compared)];
    for (size_t i = 0; i < INB_COUNT_OF(compared); i++) {
        vec3 right = body->nodes[roles[inb_sided(compared[i], INB_RIGHT)]].local.position;
        right.x = -right.x;
        offsets[i] = vec3_unit(body->nodes[roles[compared[i]]].local.position);
        if (vec3_dot(offsets[i], vec3_unit(right)) < SYMMETRIC && i > 0) return false;
    }
    /* Where each bone runs along its own axis, the arms would lie along the legs. */
    return offsets[1].y < -0.9 && offsets[2].y < -0.9 && inb_abs(offsets[3].x) > 0.5;
}

static void clear_rotations(inb_body *body, int32_t hips) {
    for (int32_t node = 0; node < body->count; node++)
        if (inb_body_contains(body, hips, node)) body->nodes[node].local.rotation = NO_ROTATION;
    inb_body_place(body);
}

inb_posing inb_undo_posing(inb_body *body, const int32_t *roles) {
    if (body->skeleton->joint_count || !is_posed(body, roles)) return INB_NOT_POSED;
    if (!rests_without_rotations(body, roles)) return INB_STILL_POSED;
    clear_rotations(body, roles[INB_ROLE_HIPS]);
    return INB_POSE_UNDONE;
}

/* A body that is wholly above the plane y = 0 has its ground there, however it lies. */
quat inb_posed_orientation(const inb_body *body, const int32_t *roles) {
    const quat measured = inb_body_orientation(body, roles);
    const double margin =
        0.02 * inb_body_distance(body, roles[INB_ROLE_HIPS], roles[INB_ROLE_HEAD]);
    bool is_above = true;
    for (int role = 0; role < INB_ROLE_COUNT; role++)
        if (inb_role_is_required(role)) is_above &= inb_body_position(body, roles[role]).y > margin;
    const vec3 up = is_above ? UP : nearest_axis(quat_rotate(measured, UP));
    return inb_quat_from_axes(nearest_axis(vec3_across(quat_rotate(measured, (vec3){1, 0, 0}), up)),
                              up);
}

/* The turn of a bone from which a pair of limbs branches, and the spine goes on up to `above`. */
static quat turn_of_fork(const inb_body *body, const int32_t *roles, int left_role, vec3 below,
                         int32_t above) {
    const vec3 span = span_of(body, roles, left_role);
    const vec3 rise = vec3_across(vec3_sub(inb_body_position(body, above), below), span);
    return inb_quat_from_axes(span, vec3_dot(rise, rise) > 0 ? vec3_unit(rise) : UP);
}

void inb_measure_posed_trunk(const inb_body *body, const int32_t *roles, quat *turns) {
    const int32_t head = roles[INB_ROLE_HEAD];
    const int32_t top = roles[inb_role_parent(roles, INB_ROLE_NECK)];
    const int32_t neck = roles[INB_ROLE_NECK] != INB_NO_NODE ? roles[INB_ROLE_NECK] : head;
    const quat chest =
        turn_of_fork(body, roles, INB_ROLE_LEFT_UPPER_ARM, inb_body_position(body, top), neck);
    for (int role = 0; role < INB_ROLE_COUNT; role++) turns[role] = chest;
    turns[INB_ROLE_HIPS] = turn_of_fork(body, roles, INB_ROLE_LEFT_UPPER_LEG,
                                        inb_between_sides(body, roles, INB_ROLE_LEFT_UPPER_LEG),
                                        roles[INB_ROLE_SPINE]);

    /* Where the bones of the neck run along one axis, the head rests with the chest's rotation. */
    const vec3 offset = vec3_unit(body->nodes[head].local.position);
    const vec3 rise =
        quat_rotate(quat_inverse(body->nodes[top].placed.rotation), quat_rotate(chest, UP));
    if (vec3_dot(offset, rise) < 0.9) return;
    const quat nod = quat_multiply(body->nodes[head].placed.rotation,
                                   quat_inverse(body->nodes[top].placed.rotation));
    const quat turned = quat_multiply(nod, chest);
    if (inb_abs(quat_dot(turned, chest)) > 0.8) turns[INB_ROLE_HEAD] = turned;
}
