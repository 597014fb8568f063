/* Runs the stages of the search for a humanoid's bones, and checks their result. */
#include "humanoid/search.h"

static bool has_limbs(const int32_t *roles) {
    for (int role = INB_ROLE_LEFT_UPPER_LEG; role < INB_ROLE_COUNT; role++)
        if (inb_role_is_required(role) && roles[role] == INB_NO_NODE) return false;
    return true;
}

/* Whether the arms point the same way as the legs, and both across the trunk. A body that sits
 * upright may have them so too. */
static bool is_on_four_legs(const inb_body *body, const int32_t *roles) {
    const vec3 pelvis = inb_between_sides(body, roles, INB_ROLE_LEFT_UPPER_LEG);
    const vec3 chest = inb_between_sides(body, roles, INB_ROLE_LEFT_UPPER_ARM);
    const vec3 legs = vec3_direction(pelvis, inb_between_sides(body, roles, INB_ROLE_LEFT_FOOT));
    const vec3 arms = vec3_direction(chest, inb_between_sides(body, roles, INB_ROLE_LEFT_HAND));
    const vec3 trunk = vec3_direction(pelvis, chest);
    if (trunk.y > 0.7 && legs.y < -0.3) return false;
    const double lean = vec3_dot(legs, trunk);
    return lean > -0.4 && lean < 0.7 && vec3_dot(legs, arms) > 0.8;
}

/* A node has one role. A known role comes first, then a required role, then the earlier role. */
static void drop_repeats(int32_t *roles, const int32_t *known) {
    for (int role = INB_ROLE_COUNT - 1; role >= 0; role--) {
        const int rank = 2 * (known[role] != INB_NO_NODE) + inb_role_is_required(role);
        for (int other = 0; other < INB_ROLE_COUNT; other++) {
            const int other_rank = 2 * (known[other] != INB_NO_NODE) + inb_role_is_required(other);
            if (other != role && roles[other] == roles[role] && other_rank >= rank)
                roles[role] = INB_NO_NODE;
        }
    }
}

static void append(char *message, const char *text) {
    memcpy(message + strlen(message), text, strlen(text) + 1);
}

static inb_status check_required(const int32_t *roles, const char *cause, inb_error *error) {
    char message[sizeof error->message] = ""; /* has room for every required role */
    for (int role = 0; role < INB_ROLE_COUNT; role++) {
        if (!inb_role_is_required(role) || roles[role] != INB_NO_NODE) continue;
        append(message, *message ? ", " : cause);
        append(message, inb_role_name((inb_role)role));
    }
    return *message ? inb_fail(error, INB_ERROR_VALUE, NULL, message) : INB_OK;
}

inb_status inb_find_roles(inb_body *body, int32_t *roles, inb_error *error) {
    int32_t known[INB_ROLE_COUNT];
    memcpy(known, roles, sizeof known);
    inb_find_limbs_by_name(body, roles);
    drop_repeats(roles, known);
    if (!has_limbs(roles) && !inb_find_limbs_by_shape(body, roles)) {
        return inb_fail(error, INB_ERROR_VALUE, NULL,
                        "neither names nor toes, knees or thumbs show which way it faces; name its "
                        "leftHand, or give a VRM as its loaded glTF");
    }
    if (!has_limbs(roles)) {
        /* The trunk is found from the limbs. Names still keep its bones out of the message. */
        static const uint8_t named[][2] = {{INB_ROLE_HIPS, INB_WORD_HIP},
                                           {INB_ROLE_SPINE, INB_WORD_SPINE},
                                           {INB_ROLE_HEAD, INB_WORD_HEAD}};
        for (size_t i = 0; i < INB_COUNT_OF(named); i++)
            inb_fill_role(roles, named[i][0],
                          inb_find_named(body, INB_NO_NODE, named[i][1], INB_NO_SIDE));
    } else if (is_on_four_legs(body, roles)) {
        for (int role = 0; role < INB_ROLE_COUNT; role++) roles[role] = INB_NO_NODE;
        return check_required(roles, "it stands on four legs, so no bone was taken for ", error);
    } else {
        inb_find_trunk(body, roles);
        if (roles[INB_ROLE_HEAD] != INB_NO_NODE) inb_find_extremities(body, roles);
    }
    drop_repeats(roles, known);
    const inb_status status = check_required(roles, "no bone was found for ", error);
    if (status == INB_OK && body->nodes[roles[INB_ROLE_HIPS]].placed.scale < 0) {
        body->nodes[INB_NO_NODE].placed.scale = -1;
        inb_body_place(body);
    }
    return status;
}

/* The nearest axis of the model, or of a node above the hips, whose cosine is above `least`. */
static vec3 snap_to_axis(const inb_body *body, int32_t hips, vec3 direction, double least) {
    static const vec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    vec3 nearest = direction;
    int32_t node = hips;
    do {
        node = body->nodes[node].parent;
        for (int i = 0; i < 3; i++) {
            const vec3 axis = quat_rotate(body->nodes[node].placed.rotation, axes[i]);
            const double cosine = vec3_dot(axis, direction);
            /* A body leans a little, so an axis of the model wins unless a node's is much nearer.
             */
            const double fit =
                node == INB_NO_NODE ? 1 - (1 - inb_abs(cosine)) / 4 : inb_abs(cosine);
            if (fit <= least) continue;
            least = fit;
            nearest = vec3_scale(axis, cosine < 0 ? -1 : 1);
        }
    } while (node != INB_NO_NODE);
    return nearest;
}

quat inb_body_orientation(const inb_body *body, const int32_t *roles) {
    const int32_t hips = roles[INB_ROLE_HIPS];
    const vec3 rise = vec3_direction(inb_between_sides(body, roles, INB_ROLE_LEFT_FOOT),
                                     inb_between_sides(body, roles, INB_ROLE_LEFT_UPPER_ARM));
    const vec3 up = snap_to_axis(body, hips, rise, 0.98);
    const vec3 span =
        inb_body_direction(body, roles[INB_ROLE_RIGHT_UPPER_LEG], roles[INB_ROLE_LEFT_UPPER_LEG]);
    return inb_quat_from_axes(snap_to_axis(body, hips, vec3_unit(vec3_across(span, up)), 0.9998),
                              up);
}

inb_status inb_read_known_roles(const inb_humanoid_def *def, const inb_body *body, int32_t *roles,
                                inb_error *error) {
    for (int role = 0; role < INB_ROLE_COUNT; role++) {
        roles[role] = def->known ? def->known[role] : INB_NO_NODE;
        if (roles[role] < INB_NO_NODE || roles[role] >= body->count)
            return inb_fail(error, INB_ERROR_ARGUMENT, "known", "a node is not in the skeleton");
    }
    return INB_OK;
}

static void store_axis(const inb_body *body, quat orientation, vec3 axis, float *floats) {
    axis = vec3_scale(quat_rotate(orientation, axis), body->nodes[INB_NO_NODE].placed.scale);
    memcpy(floats, (float[]){(float)axis.x, (float)axis.y, (float)axis.z}, 3 * sizeof(float));
}

inb_status inb_humanoid_find(const inb_humanoid_def *given, inb_humanoid *humanoid,
                             inb_error *error) {
    inb_humanoid_def def = inb_humanoid_defaults();
    if (!humanoid || !inb_adopt_def(&def, given))
        return inb_fail(error, INB_ERROR_ARGUMENT, NULL, NULL);
    inb_body body;
    inb_status status = inb_body_open(&body, &def, error);
    if (status != INB_OK) return status;

    inb_humanoid found = {.up = {0, 1, 0}, .forward = {0, 0, 1}};
    for (size_t i = 0; i < INB_COUNT_OF(found.nodes); i++) found.nodes[i] = INB_NO_NODE;
    status = inb_read_known_roles(&def, &body, found.nodes, error);
    if (status == INB_OK) status = inb_find_roles(&body, found.nodes, error);
    if (status == INB_OK) {
        const quat orientation = inb_body_orientation(&body, found.nodes);
        store_axis(&body, orientation, (vec3){0, 1, 0}, found.up);
        store_axis(&body, orientation, (vec3){0, 0, 1}, found.forward);
    }
    if (status != INB_ERROR_ARGUMENT) *humanoid = found;
    inb_body_close(&body);
    return status;
}
