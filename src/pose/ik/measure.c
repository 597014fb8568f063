/* Reads from the rest pose what the jobs must know of a skeleton, whatever axes its bones have. */
#include "pose/ik/ik.h"

/*
 * The middle of the directions in which a limb reaches, as shares of outwards, up and forwards.
 */
#define ARM_CENTER ((vec4){0.5F, -0.45F, 0.75F, 0})
#define LEG_CENTER ((vec4){0, -0.9F, 0.4F, 0})
/* Where the elbow of an arm points when that arm reaches straight ahead. */
#define RELAXED_ELBOW ((vec4){0.45F, -0.9F, 0, 0})
/* The sine of the least bend at rest that shows which way a limb bends. */
#define CLEAR_BEND 0.005F

static void store_direction(const inb_posed *rest, int32_t node, vec4 in_model, float in_node[3]) {
    inb_space space;
    inb_space_in_world(rest, node, &space);
    store3(in_node, unit(direction_into(&space, in_model)));
}

inb_status inb_ik_rest_direction(const inb_skeleton *skeleton, uint32_t node,
                                 const float in_model[3], float in_node[3]) {
    if (!skeleton || !in_model || !in_node) return INB_ERROR_ARGUMENT;
    if (!inb_is_node(skeleton, node) || !inb_has_direction(in_model)) return INB_ERROR_VALUE;
    const inb_posed rest = inb_posed_at_rest(skeleton);
    store_direction(&rest, (int32_t)node, load3(in_model), in_node);
    return INB_OK;
}

/* The way that the end goes as the limb bends. `body` has the axes outwards, up and forwards. */
static vec4 natural_bend(inb_limb_kind kind, const inb_space *body, vec4 upper, vec4 lower) {
    const vec4 at_rest = across(lower, upper);
    if (kind == INB_LIMB_OTHER && length(at_rest) > CLEAR_BEND) return at_rest;
    /* A forearm goes forwards, or up if it points forwards already. A shin goes the other way. */
    const vec4 forwards = across(body->z + body->y * dot(upper, body->z), upper);
    const bool is_arm = kind == INB_LIMB_LEFT_ARM || kind == INB_LIMB_RIGHT_ARM;
    return unit_or(is_arm ? forwards : -forwards, perpendicular(upper));
}

inb_status inb_limb_measure(const inb_skeleton *skeleton, const inb_limb_def *given,
                            inb_limb *limb) {
    inb_limb_def def = inb_limb_defaults(0, 0, 0);
    if (!skeleton || !limb || !given || !inb_adopt_def(&def, given)) return INB_ERROR_ARGUMENT;
    inb_limb made = {.upper = def.upper, .lower = def.lower, .end = def.end};
    if (!inb_is_limb(skeleton, &made) || (uint32_t)def.kind > INB_LIMB_LEG) return INB_ERROR_VALUE;

    inb_space body = {.y = unit(load3(def.up))};
    body.z = unit(across(load3(def.forward), body.y));
    body.x = cross(body.y, body.z) * (def.kind == INB_LIMB_RIGHT_ARM ? -1.0F : 1.0F);
    const inb_posed rest = inb_posed_at_rest(skeleton);
    const vec4 start = inb_origin_in_world(&rest, (int32_t)def.upper);
    const vec4 middle = inb_origin_in_world(&rest, (int32_t)def.lower);
    const vec4 end = inb_origin_in_world(&rest, (int32_t)def.end);
    const vec4 upper = unit(middle - start);
    const vec4 lower = unit(end - middle);
    if (!(length(body.x) * length(upper) * length(lower) > 0.5F)) return INB_ERROR_VALUE;

    vec4 center = unit_or(end - start, upper);
    vec4 relaxed = {0};
    if (def.kind == INB_LIMB_LEG) {
        center = direction_out_of(&body, LEG_CENTER);
    } else if (def.kind != INB_LIMB_OTHER) {
        center = unit(direction_out_of(&body, ARM_CENTER));
        relaxed = carry(direction_out_of(&body, RELAXED_ELBOW), body.z, center);
    }
    made.length = length(middle - start) + length(end - middle);
    made.end_height = dot(end, body.y);
    store3(made.up, body.y);
    const vec4 bend = natural_bend(def.kind, &body, upper, lower);
    store_direction(&rest, rest.parents[def.lower], bend, made.bend);
    store_direction(&rest, rest.parents[def.upper], center, made.center);
    store_direction(&rest, rest.parents[def.upper], relaxed, made.relaxed);
    /* In a T-pose, in an A-pose and with hanging arms, the thumbs point forwards. */
    store_direction(&rest, (int32_t)def.end, lower, made.fingers);
    store_direction(&rest, (int32_t)def.end, natural_bend(INB_LIMB_LEFT_ARM, &body, lower, lower),
                    made.thumb);
    *limb = made;
    return INB_OK;
}
