#include "retarget/posed.h"

#include "retarget/bone_axes.h"

/* Cosines. Limbs that differ more between the sides are in the middle of a clip. */
#define SYMMETRIC 0.99
#define ROUGHLY_SYMMETRIC 0.85
#define STANDING_KNEE 0.75

/* From a bone on the right to its match on the left. */
static vec3 span_of(const inb_body *body, const int32_t *roles, int left_role) {
    return inb_body_direction(body, roles[inb_sided(left_role, INB_RIGHT)], roles[left_role]);
}

/* The cosine of the widest angle between a bone of a limb and the other side's mirror image. */
static double symmetry_of(const inb_body *body, const int32_t *roles) {
    static const uint8_t bones[] = {INB_ROLE_LEFT_UPPER_LEG, INB_ROLE_LEFT_LOWER_LEG,
                                    INB_ROLE_LEFT_UPPER_ARM, INB_ROLE_LEFT_LOWER_ARM};
    const vec3 span = span_of(body, roles, INB_ROLE_LEFT_UPPER_LEG);
    double least = 1;
    for (size_t i = 0; i < INB_COUNT_OF(bones); i++) {
        const vec3 left = inb_role_direction(body, roles, bones[i]);
        const vec3 right = inb_role_direction(body, roles, inb_sided(bones[i], INB_RIGHT));
        const vec3 mirrored = vec3_sub(left, vec3_scale(span, 2 * vec3_dot(left, span)));
        least = lesser(least, vec3_dot(mirrored, right));
    }
    return least;
}

static bool has_bent_knee(const inb_body *body, const int32_t *roles) {
    for (int side = INB_LEFT; side <= INB_RIGHT; side++) {
        const int thigh = inb_sided(INB_ROLE_LEFT_UPPER_LEG, side);
        if (vec3_dot(inb_role_direction(body, roles, thigh),
                     inb_role_direction(body, roles, thigh + 1)) < STANDING_KNEE)
            return true;
    }
    return false;
}

static vec3 trunk_direction(const inb_body *body, const int32_t *roles) {
    return vec3_direction(inb_between_sides(body, roles, INB_ROLE_LEFT_UPPER_LEG),
                          inb_between_sides(body, roles, INB_ROLE_LEFT_UPPER_ARM));
}

/* Whether the trunk is upright along an axis, with the shoulders parallel to the hip joints. */
static bool is_square(const inb_body *body, const int32_t *roles) {
    const vec3 pelvis = span_of(body, roles, INB_ROLE_LEFT_UPPER_LEG);
    const vec3 trunk = trunk_direction(body, roles);
    const vec3 up = inb_nearest_axis(trunk);
    return vec3_dot(pelvis, span_of(body, roles, INB_ROLE_LEFT_UPPER_ARM)) > 0.9995 &&
           inb_abs(vec3_dot(pelvis, up)) < 0.01 && vec3_dot(trunk, up) > 0.99;
}

/* Limbs may rest in any pose, as long as the trunk is square. */
static bool is_posed(const inb_body *body, const int32_t *roles) {
    if (has_bent_knee(body, roles)) return true;
    return !is_square(body, roles) && symmetry_of(body, roles) < SYMMETRIC;
}

bool inb_is_far_from_rest(const inb_body *body, const int32_t *roles) {
    return has_bent_knee(body, roles) || symmetry_of(body, roles) < ROUGHLY_SYMMETRIC;
}

bool inb_is_folded(const inb_body *body, const int32_t *roles) {
    for (int role = 0; role < INB_ROLE_COUNT; role++)
        if (roles[role] != INB_NO_NODE && inb_abs(body->nodes[roles[role]].local.rotation.w) < 1)
            return false;
    const vec3 up = trunk_direction(body, roles);
    return vec3_dot(inb_role_direction(body, roles, INB_ROLE_LEFT_UPPER_LEG), up) > 0.5 ||
           vec3_dot(inb_role_direction(body, roles, INB_ROLE_RIGHT_UPPER_LEG), up) > 0.5;
}

bool inb_unfold(inb_body *body, const inb_tracks *clip) {
    const inb_allocator *allocator = body->skeleton->layout.allocator;
    const inb_skeleton_info info = inb_skeleton_describe(body->skeleton);
    inb_transform *pose = inb_reallocate(allocator, NULL, info.pose_length, sizeof *pose);
    if (!pose) return false;
    memcpy(pose, info.rest, info.pose_length * sizeof *pose);
    inb_tracks_sample(clip, 0, pose);
    for (int32_t node = 0; node < body->count; node++)
        body->nodes[node].local = inb_similarity_of_transform(&pose[node]);
    inb_free(allocator, pose);
    inb_body_place(body);
    return true;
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

/* A body that rests on the plane y = 0 has its ground there, however it lies. */
quat inb_posed_orientation(const inb_body *body, const int32_t *roles) {
    const quat measured = inb_body_orientation(body, roles);
    const double trunk = inb_body_distance(body, roles[INB_ROLE_HIPS], roles[INB_ROLE_HEAD]);
    double lowest = DBL_MAX;
    for (int role = 0; role < INB_ROLE_COUNT; role++)
        if (inb_role_is_required(role))
            lowest = lesser(lowest, inb_body_position(body, roles[role]).y);
    const bool rests_on_plane = lowest > 0.02 * trunk && lowest < 0.3 * trunk;
    const vec3 up = rests_on_plane ? STANCE_UP : inb_nearest_axis(quat_rotate(measured, STANCE_UP));
    /* A pose may be turned far to one side, and most models face along Z. */
    vec3 left = quat_rotate(measured, STANCE_LEFT);
    left.x *= 3;
    return inb_quat_from_axes(inb_nearest_axis(vec3_across(left, up)), up);
}

/* The turn of a bone from which a pair of limbs branches, and the spine goes on up to `above`. */
static quat turn_of_fork(const inb_body *body, const int32_t *roles, int left_role, vec3 below,
                         int32_t above) {
    const vec3 span = span_of(body, roles, left_role);
    const vec3 rise = vec3_across(vec3_sub(inb_body_position(body, above), below), span);
    return inb_quat_from_axes(span, vec3_dot(rise, rise) > 0 ? vec3_unit(rise) : STANCE_UP);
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
}
