#include "retarget/bone_axes.h"

/* Cosines */
#define ON_AXIS 0.97
#define SAME_WAY 0.7
#define SAME_ROLL 0.96
#define CLEAR_TWIST 0.35
#define USUAL_TWIST (-0.2)
#define WIDEST_TWIST (-0.8)

/* Sines of the slope from the ankle down to the toes of a flat foot. */
#define LEAST_SLOPE 0.3
#define USUAL_SLOPE 0.55
#define MOST_SLOPE 0.75

#define UNKNOWN_WAY ((vec3){0, 0, 0})

vec3 inb_nearest_axis(vec3 v) {
    const double most = greater(inb_abs(v.x), greater(inb_abs(v.y), inb_abs(v.z)));
    if (inb_abs(v.y) == most) return vec3_unit((vec3){0, v.y, 0});
    return vec3_unit(inb_abs(v.x) == most ? (vec3){v.x, 0, 0} : (vec3){0, 0, v.z});
}

static quat rotation_of(const inb_body *body, int32_t node) {
    return body->nodes[node].placed.rotation;
}

/* A direction of the model, in a node's own axes. */
static vec3 seen_by(const inb_body *body, int32_t node, vec3 direction) {
    return quat_rotate(quat_inverse(rotation_of(body, node)), direction);
}

static bool is_on_axis(vec3 own) { return vec3_dot(own, inb_nearest_axis(own)) > ON_AXIS; }

static bool runs_along_axis(const inb_body *body, int32_t node, int32_t end) {
    return is_on_axis(seen_by(body, node, inb_body_direction(body, node, end)));
}

enum { HINGE_ON_AXIS = 1, HINGE_SHARED = 2 };

/*
 * A bone that the rigger has rolled looks just like a bone that a clip has twisted. Only two things
 * tell them apart: one bone of a limb has the hinge on an axis, and the other is twisted no further
 * than a joint turns; or both bones have the same hinge. This returns those that hold.
 */
static int find_signs_of_roll(const inb_body *body, const int32_t *roles, int upper_role) {
    const int32_t *nodes = roles + upper_role;
    const vec3 upper = inb_role_direction(body, roles, upper_role);
    const vec3 lower = inb_role_direction(body, roles, upper_role + 1);
    const vec3 along = inb_nearest_axis(seen_by(body, nodes[0], upper));
    /* Any axis across a straight limb can stand for its hinge. */
    const vec3 hinge =
        vec3_dot(upper, lower) < POSED_BEND
            ? vec3_unit(vec3_cross(upper, lower))
            : quat_rotate(rotation_of(body, nodes[0]), (vec3){along.y, along.z, along.x});
    const vec3 hinges[2] = {seen_by(body, nodes[0], hinge), seen_by(body, nodes[1], hinge)};
    const int on_axis = is_on_axis(hinges[0]) + is_on_axis(hinges[1]);
    const double agreement = vec3_dot(hinges[0], hinges[1]);
    const bool have_other_axes =
        vec3_dot(along, seen_by(body, nodes[1], lower)) < SAME_WAY || agreement < WIDEST_TWIST;
    if (have_other_axes) return on_axis == 2 ? HINGE_ON_AXIS : 0;
    return (on_axis && agreement > CLEAR_TWIST ? HINGE_ON_AXIS : 0) |
           (agreement > SAME_ROLL ? HINGE_SHARED : 0);
}

/* Both sides of a body are rigged alike, so they must give the same sign. */
static bool shows_rolls(const inb_body *body, const int32_t *roles, int left_role) {
    return find_signs_of_roll(body, roles, left_role) &
           find_signs_of_roll(body, roles, inb_sided(left_role, INB_RIGHT));
}

bool inb_has_bone_axes(const inb_body *body, const int32_t *roles) {
    static const uint8_t bones[] = {INB_ROLE_LEFT_UPPER_LEG, INB_ROLE_LEFT_LOWER_LEG,
                                    INB_ROLE_LEFT_UPPER_ARM, INB_ROLE_LEFT_LOWER_ARM};
    int count = 0;
    for (int i = 0; i < 8; i++) {
        const int role = inb_sided(bones[i / 2], i % 2);
        count += runs_along_axis(body, roles[role], roles[role + 1]);
    }
    /* A clip may have moved the feet away from the shins. */
    return count >= 6 && shows_rolls(body, roles, INB_ROLE_LEFT_UPPER_LEG) &&
           shows_rolls(body, roles, INB_ROLE_LEFT_UPPER_ARM);
}

/* The cosine of the angle between two rotations. */
static double cosine_between(quat a, quat b) { return 2 * quat_dot(a, b) * quat_dot(a, b) - 1; }

/* A turn as the bone's own axes see it, which is the same in every pose. */
static quat axes_of(const inb_body *body, int32_t node, quat turn) {
    return quat_multiply(quat_inverse(rotation_of(body, node)), turn);
}

/* The nearest rotation that takes axes to axes. The axis that is in less doubt is chosen first. */
static quat snap_axes(quat axes) {
    const vec3 x = quat_rotate(axes, STANCE_LEFT);
    const vec3 y = quat_rotate(axes, STANCE_UP);
    const vec3 near_x = inb_nearest_axis(x);
    const vec3 near_y = inb_nearest_axis(y);
    if (vec3_dot(x, near_x) > vec3_dot(y, near_y))
        return inb_quat_from_axes(near_x, inb_nearest_axis(vec3_across(y, near_x)));
    return inb_quat_from_axes(inb_nearest_axis(vec3_across(x, near_y)), near_y);
}

static quat snap_turn(const inb_body *body, int32_t node, quat estimate) {
    return quat_multiply(rotation_of(body, node), snap_axes(axes_of(body, node, estimate)));
}

quat inb_continue_turn(const inb_body *body, int32_t before, quat before_turn, int32_t node,
                       quat estimate, vec3 along) {
    const quat turn = quat_multiply(rotation_of(body, node), axes_of(body, before, before_turn));
    const double agreement = vec3_dot(quat_rotate(turn, along), quat_rotate(estimate, along));
    if (agreement < SAME_WAY * vec3_length(along) || cosine_between(turn, estimate) < WIDEST_TWIST)
        return snap_turn(body, node, estimate);
    return turn;
}

/* inb_continue_turn from the role before. */
static void continue_role(const inb_body *body, inb_stance *stance, int role, quat estimate,
                          vec3 along) {
    const int32_t *roles = stance->roles;
    const int before = inb_role_parent(roles, role);
    stance->turns[role] =
        inb_continue_turn(body, roles[before], stance->turns[before], roles[role], estimate, along);
}

void inb_fit_trunk(const inb_body *body, inb_stance *stance) {
    const int32_t *roles = stance->roles;
    quat *turns = stance->turns;
    const int top = inb_role_parent(roles, INB_ROLE_NECK);
    turns[INB_ROLE_HIPS] = snap_turn(body, roles[INB_ROLE_HIPS], turns[INB_ROLE_HIPS]);
    turns[top] = snap_turn(body, roles[top], turns[top]);
    if (roles[INB_ROLE_NECK] != INB_NO_NODE) {
        const vec3 neck = inb_role_direction(body, roles, INB_ROLE_NECK);
        continue_role(body, stance, INB_ROLE_NECK, quat_aimed(turns[top], STANCE_UP, neck),
                      STANCE_UP);
    }
    continue_role(body, stance, INB_ROLE_HEAD, turns[inb_role_parent(roles, INB_ROLE_HEAD)],
                  UNKNOWN_WAY);
}

/*
 * A clip may twist either bone away from the bend, so both have a say in the roll. Where they agree
 * on a hinge that is not an axis, that hinge is the rigger's choice.
 */
void inb_fit_limb(const inb_body *body, inb_stance *stance, int upper_role, vec3 along) {
    const int32_t *nodes = stance->roles + upper_role;
    quat *turns = stance->turns + upper_role;
    const vec3 upper = inb_role_direction(body, stance->roles, upper_role);
    const vec3 lower = inb_role_direction(body, stance->roles, upper_role + 1);
    const quat upper_axes = axes_of(body, nodes[0], turns[0]);
    const quat lower_axes = axes_of(body, nodes[1], turns[1]);
    const double agreement = cosine_between(upper_axes, lower_axes);
    const bool are_alike =
        agreement > USUAL_TWIST &&
        vec3_dot(quat_rotate(upper_axes, along), quat_rotate(lower_axes, along)) > SAME_WAY;
    const quat axes = snap_axes(inb_quat_mix(upper_axes, lower_axes, are_alike ? 0.4 : 0));
    const bool shows_hinge = vec3_dot(upper, lower) < POSED_BEND && agreement > SAME_ROLL;
    if (!shows_hinge || cosine_between(axes, upper_axes) > SAME_ROLL)
        turns[0] = quat_aimed(quat_multiply(rotation_of(body, nodes[0]), axes), along, upper);
    continue_role(body, stance, upper_role + 1, quat_aimed(turns[0], along, lower), along);
    turns[1] = quat_aimed(turns[1], along, lower);
}

void inb_fit_hand(const inb_body *body, inb_stance *stance, int side) {
    const int hand = inb_sided(INB_ROLE_LEFT_HAND, side);
    continue_role(body, stance, hand, stance->turns[hand - 1], UNKNOWN_WAY);
}

void inb_fit_fingertips(const inb_body *body, inb_stance *stance, int side) {
    for (int finger = 0; finger < INB_FINGERS; finger++) {
        const int tip = inb_finger_role(finger, side) + INB_FINGER_BONES - 1;
        if (stance->roles[tip] == INB_NO_NODE || stance->roles[tip - 1] == INB_NO_NODE) continue;
        continue_role(body, stance, tip, stance->turns[tip], UNKNOWN_WAY);
    }
}

/* A foot bone runs along an axis down to the toes, or else its axes are level with the ground. */
static quat fit_foot(const inb_body *body, const inb_stance *stance, int side, double slope) {
    const int foot = inb_sided(INB_ROLE_LEFT_FOOT, side);
    const int32_t node = stance->roles[foot];
    const quat shin = stance->turns[foot - 1];
    if (stance->toes[side] == INB_NO_NODE) return snap_turn(body, node, shin);
    const vec3 flat = {0, -slope, inb_sqrt(1 - slope * slope)};
    const vec3 actual = inb_body_direction(body, node, stance->toes[side]);
    if (!runs_along_axis(body, node, stance->toes[side]))
        return snap_turn(body, node, quat_aimed(shin, flat, actual));
    const quat level = snap_turn(body, node, quat_aimed(shin, STANCE_FORWARD, actual));
    return quat_aimed(level, flat, actual);
}

void inb_fit_feet(const inb_body *body, inb_stance *stance, int lower_side) {
    const int32_t *roles = stance->roles;
    const int32_t lower = roles[inb_sided(INB_ROLE_LEFT_FOOT, lower_side)];
    const int32_t toes = stance->toes[lower_side];
    double slope = toes != INB_NO_NODE ? -inb_body_direction(body, lower, toes).y : 0;
    if (slope < LEAST_SLOPE || slope > MOST_SLOPE) slope = USUAL_SLOPE;
    for (int side = INB_LEFT; side <= INB_RIGHT; side++) {
        const int foot = inb_sided(INB_ROLE_LEFT_FOOT, side);
        stance->turns[foot] = fit_foot(body, stance, side, slope);
        if (roles[foot + 1] != INB_NO_NODE)
            stance->turns[foot + 1] = snap_turn(body, roles[foot + 1], stance->turns[foot]);
    }
}
