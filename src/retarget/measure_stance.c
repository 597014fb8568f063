#include "retarget/measure_stance.h"

#include "retarget/bone_axes.h"
#include "retarget/posed.h"

/* A cosine. A joint that is bent less does not show its hinge reliably. */
#define CLEAR_BEND 0.75
/* A line of knuckles that is tilted less is the shape of the hand, and not a roll. */
#define CLEAR_ROLL 0.9

static vec3 outwards(int side) { return (vec3){side == INB_LEFT ? 1 : -1, 0, 0}; }

/* `along` is the limb's direction in the T-pose, and `bend` the way that its lower bone bends. */
static void measure_limb(const inb_body *body, inb_stance *stance, int upper_role, quat trunk,
                         vec3 along, vec3 bend) {
    const vec3 upper = inb_role_direction(body, stance->roles, upper_role);
    const vec3 lower = inb_role_direction(body, stance->roles, upper_role + 1);
    quat turn = quat_aimed(trunk, along, upper);
    if (vec3_dot(upper, lower) < (stance->is_posed ? POSED_BEND : CLEAR_BEND))
        turn = quat_multiply(inb_quat_twist(upper, quat_rotate(turn, bend), lower), turn);
    stance->turns[upper_role] = turn;
    stance->turns[upper_role + 1] = quat_aimed(turn, along, lower);
    if (stance->has_axes) inb_fit_limb(body, stance, upper_role, along);
}

/* The knuckles show where a hand points and how it is rolled. Without them it follows the arm. */
static void measure_hand(const inb_body *body, inb_stance *stance, int side) {
    const int32_t *roles = stance->roles;
    const int forearm_role = inb_sided(INB_ROLE_LEFT_LOWER_ARM, side);
    quat *forearm = &stance->turns[forearm_role];
    quat *hand = forearm + 1;
    *hand = *forearm;
    if (stance->has_axes) inb_fit_hand(body, stance, side);
    int32_t knuckles[INB_FINGERS];
    int count = 0;
    for (int finger = 1; finger < INB_FINGERS; finger++)
        if (roles[inb_finger_role(finger, side)] != INB_NO_NODE)
            knuckles[count++] = roles[inb_finger_role(finger, side)];
    if (count < 2) return;

    const vec3 along = inb_body_direction(body, roles[forearm_role + 1], knuckles[count > 2]);
    *hand = quat_aimed(*hand, outwards(side), along);
    const vec3 across = inb_body_direction(body, knuckles[count - 1], knuckles[0]);
    const vec3 level = quat_rotate(*hand, STANCE_FORWARD);
    if (vec3_dot(level, vec3_unit(vec3_across(across, along))) > CLEAR_ROLL) return;
    *hand = quat_multiply(inb_quat_twist(along, level, across), *hand);
    if (stance->has_axes) return;
    /* The wrist's skin is not twisted in the reference pose, so the forearm has the same roll. */
    *forearm = quat_aimed(*hand, outwards(side), inb_role_direction(body, roles, forearm_role));
}

static void measure_fingers(const inb_body *body, inb_stance *stance, int side) {
    for (int finger = 0; finger < INB_FINGERS; finger++) {
        const vec3 along =
            finger ? outwards(side) : vec3_unit(vec3_add(outwards(side), STANCE_FORWARD));
        quat turn = stance->turns[inb_sided(INB_ROLE_LEFT_HAND, side)];
        for (int bone = 0; bone < INB_FINGER_BONES; bone++) {
            const int role = inb_finger_role(finger, side) + bone;
            if (bone + 1 < INB_FINGER_BONES && stance->roles[role] != INB_NO_NODE &&
                stance->roles[role + 1] != INB_NO_NODE)
                turn = quat_aimed(turn, along, inb_role_direction(body, stance->roles, role));
            stance->turns[role] = turn;
        }
    }
    if (stance->has_axes) inb_fit_fingertips(body, stance, side);
}

static double height_of(const inb_body *body, const int32_t *roles, int left_role, int side) {
    return inb_body_position(body, roles[inb_sided(left_role, side)]).y;
}

static int32_t find_toes(const inb_body *body, const inb_stance *stance, int side) {
    const int foot = inb_sided(INB_ROLE_LEFT_FOOT, side);
    if (stance->roles[foot + 1] != INB_NO_NODE) return stance->roles[foot + 1];
    const int32_t end = body->nodes[stance->roles[foot]].first_child;
    if (end == INB_NO_NODE) return INB_NO_NODE;
    const vec3 way = inb_body_direction(body, stance->roles[foot], end);
    return way.z > 0.5 && way.y < 0.2 ? end : INB_NO_NODE;
}

/* The lower foot is taken to be flat on the ground. Its slope to the toes is its own shape. */
static void measure_feet(const inb_body *body, inb_stance *stance) {
    const int32_t *roles = stance->roles;
    const int flat = height_of(body, roles, INB_ROLE_LEFT_FOOT, INB_RIGHT) <
                     height_of(body, roles, INB_ROLE_LEFT_FOOT, INB_LEFT);
    for (int side = INB_LEFT; side <= INB_RIGHT; side++)
        stance->toes[side] = find_toes(body, stance, side);
    const bool has_toes =
        stance->toes[INB_LEFT] != INB_NO_NODE && stance->toes[INB_RIGHT] != INB_NO_NODE;
    const double ankle = height_of(body, roles, INB_ROLE_LEFT_FOOT, flat);
    const double toes = has_toes ? inb_body_position(body, stance->toes[flat]).y : ankle;
    const double lowest = lesser(ankle, toes) / stance->leg_length;
    stance->is_ground_known = lowest > -0.02 && lowest < (has_toes ? 0.2 : 0.45);
    stance->ground = inb_between_sides(body, roles, INB_ROLE_LEFT_UPPER_LEG);
    stance->ground.y = stance->is_ground_known ? 0 : lesser(ankle, toes);
    stance->ankle_height = ankle - stance->ground.y;

    if (stance->has_axes) {
        inb_fit_feet(body, stance, flat);
        return;
    }
    for (int side = INB_LEFT; side <= INB_RIGHT && has_toes; side++) {
        const int foot = inb_sided(INB_ROLE_LEFT_FOOT, side);
        const vec3 slope = inb_body_direction(body, roles[inb_sided(INB_ROLE_LEFT_FOOT, flat)],
                                              stance->toes[flat]);
        const vec3 standard = {0, slope.y, vec3_length(vec3_across(slope, STANCE_UP))};
        if (standard.z < 0.2) continue;
        const vec3 actual = inb_body_direction(body, roles[foot], stance->toes[side]);
        const quat heading =
            actual.z > 0 ? inb_quat_twist(STANCE_UP, STANCE_FORWARD, actual) : NO_ROTATION;
        stance->turns[foot] = stance->turns[foot + 1] = quat_aimed(heading, standard, actual);
    }
}

/* A clip has moved the hips, so the pose does not show the ground. A usual sole is assumed. */
static void stand_at_origin(const inb_body *body, inb_stance *stance) {
    const int32_t toes = stance->toes[INB_LEFT];
    double height = 0.1 * stance->leg_length;
    if (toes != INB_NO_NODE) {
        const vec3 foot = vec3_sub(inb_body_position(body, stance->roles[INB_ROLE_LEFT_FOOT]),
                                   inb_body_position(body, toes));
        height = quat_rotate(quat_inverse(stance->turns[INB_ROLE_LEFT_FOOT]), foot).y +
                 0.02 * stance->leg_length;
    }
    stance->ground = (vec3){0, 0, 0};
    stance->ankle_height = height;
    stance->is_ground_known = false;
}

const char *inb_measure_stance(inb_body *body, inb_stance *stance) {
    const int32_t *roles = stance->roles;
    for (int role = 0; role < INB_ROLE_COUNT; role++) stance->turns[role] = NO_ROTATION;
    const inb_posing posing = inb_undo_posing(body, roles);
    stance->is_posed = posing == INB_STILL_POSED;
    stance->has_axes = stance->is_posed && inb_has_bone_axes(body, roles);
    if (inb_is_folded(body, roles))
        return "its bones have no rotations, and their offsets alone are not the pose of a body";
    if (stance->is_posed && !stance->has_axes && inb_is_far_from_rest(body, roles))
        return "it is in the middle of a clip, and neither a skin nor its bones' axes show its "
               "rest pose; stop its clips first, or give a model with the same bones and a skin";
    const quat orientation =
        stance->is_posed ? inb_posed_orientation(body, roles) : inb_body_orientation(body, roles);
    body->nodes[INB_NO_NODE].placed.rotation = quat_inverse(orientation);
    inb_body_place(body);
    if (stance->is_posed) inb_measure_posed_trunk(body, roles, stance->turns);
    if (stance->has_axes) inb_fit_trunk(body, stance);

    stance->leg_length = 0;
    for (int side = INB_LEFT; side <= INB_RIGHT; side++) {
        const int leg = inb_sided(INB_ROLE_LEFT_UPPER_LEG, side);
        const int arm = inb_sided(INB_ROLE_LEFT_UPPER_ARM, side);
        measure_limb(body, stance, leg, stance->turns[INB_ROLE_HIPS], (vec3){0, -1, 0},
                     (vec3){0, 0, -1});
        measure_limb(body, stance, arm, stance->turns[arm], outwards(side), STANCE_FORWARD);
        measure_hand(body, stance, side);
        measure_fingers(body, stance, side);
        stance->turns[leg + 2] = stance->turns[leg + 3] = NO_ROTATION;
        stance->leg_length += inb_body_distance(body, roles[leg], roles[leg + 1]) / 2 +
                              inb_body_distance(body, roles[leg + 1], roles[leg + 2]) / 2;
    }
    if (!(stance->leg_length > 0)) return "its legs have no length";
    measure_feet(body, stance);
    if (posing != INB_NOT_POSED) stand_at_origin(body, stance);
    /* Nothing shows how far posed toes are bent, so they are left alone. */
    if (stance->is_posed && !stance->has_axes)
        stance->roles[INB_ROLE_LEFT_TOES] = stance->roles[INB_ROLE_RIGHT_TOES] = INB_NO_NODE;
    return NULL;
}
