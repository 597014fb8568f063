/* Links the bones of two humanoids by their roles. */
#include "retarget/bone_axes.h"
#include "retarget/measure_stance.h"
#include "retarget/posed.h"
#include "retarget/retargeter.h"

#define MAX_SPINE 64

/* The bones between two roles, with the turn of each and its place along the chain, 0 to 1. */
typedef struct chain {
    int count;
    int32_t nodes[MAX_SPINE];
    quat turns[MAX_SPINE];
    double places[MAX_SPINE];
} chain;

static int top_of_spine(const inb_stance *stance) {
    return inb_role_parent(stance->roles, INB_ROLE_NECK);
}

/* A bone of the spine is placed at its middle, by length. The ends of the chain are at 0 and 1. */
static void list_chain(const inb_body *body, const inb_stance *stance, int first_role,
                       int last_role, chain *list) {
    const int32_t first = stance->roles[first_role];
    const int32_t last = stance->roles[last_role];
    const int32_t fork = inb_body_common_ancestor(body, first, last);
    list->count = 1;
    for (int32_t node = last; node != fork && list->count < MAX_SPINE;
         node = body->nodes[node].parent)
        list->count++;
    if (list->count == 1) list->count = 2;
    list->nodes[list->count - 1] = last;
    for (int i = list->count - 2; i > 0; i--)
        list->nodes[i] = body->nodes[list->nodes[i + 1]].parent;
    list->nodes[0] = first;

    double length = 0;
    for (int i = 0; i + 1 < list->count; i++) {
        /* The second term spreads out bones that have no length. */
        const double bone =
            inb_body_distance(body, list->nodes[i], list->nodes[i + 1]) + 1e-3 * stance->leg_length;
        list->places[i] = i ? length + bone / 2 : 0;
        length += bone;
    }
    list->places[list->count - 1] = length;
    for (int i = 0; i < list->count; i++) {
        list->places[i] /= length;
        list->turns[i] =
            inb_quat_mix(stance->turns[first_role], stance->turns[last_role], list->places[i]);
        if (!stance->is_posed || i == 0 || i + 1 == list->count) continue;
        const vec3 bone = inb_body_direction(body, list->nodes[i], list->nodes[i + 1]);
        list->turns[i] = quat_aimed(list->turns[i], STANCE_UP, bone);
        if (stance->has_axes)
            list->turns[i] = inb_continue_turn(body, list->nodes[i - 1], list->turns[i - 1],
                                               list->nodes[i], list->turns[i], STANCE_UP);
    }
}

/* Each target bone follows the source's bones on either side of its own place along the chain. */
static void link_chains(inb_retargeter *r, const chain *source, const chain *target) {
    for (int i = 0; i < target->count; i++) {
        const double place = source->count == target->count ? source->places[i] : target->places[i];
        int below = 0;
        while (below + 1 < source->count && source->places[below + 1] <= place) below++;
        const double beyond = place - source->places[below];
        inb_link *link = &r->links[target->nodes[i]];
        for (int k = 0; k < (beyond > 0 ? 2 : 1); k++) {
            const quat turn =
                quat_multiply(source->turns[below + k], quat_inverse(target->turns[i]));
            link->leads[k] = inb_lead_of(r, source->nodes[below + k], target->nodes[i], turn);
        }
        if (beyond > 0) link->share = beyond / (source->places[below + 1] - source->places[below]);
    }
}

static void link_trunk(inb_retargeter *r) {
    const int source_top = top_of_spine(&r->source_stance);
    const int target_top = top_of_spine(&r->target_stance);
    chain source;
    chain target;
    list_chain(&r->source, &r->source_stance, INB_ROLE_HIPS, source_top, &source);
    list_chain(&r->target, &r->target_stance, INB_ROLE_HIPS, target_top, &target);
    link_chains(r, &source, &target);
    list_chain(&r->source, &r->source_stance, source_top, INB_ROLE_HEAD, &source);
    list_chain(&r->target, &r->target_stance, target_top, INB_ROLE_HEAD, &target);
    link_chains(r, &source, &target);
}

/* A finger that the source lacks follows the finger before it, so that it closes with the others.
 */
static int source_role_for(const inb_retargeter *r, int role) {
    const int side = role >= INB_ROLE_RIGHT_UPPER_LEG;
    const int middle = inb_finger_role(2, side);
    while (r->source_stance.roles[role] == INB_NO_NODE && role >= middle &&
           role < inb_finger_role(INB_FINGERS, side))
        role -= INB_FINGER_BONES;
    return role;
}

static void link_role(inb_retargeter *r, int role, int32_t target) {
    const int source_role = source_role_for(r, role);
    if (target == INB_NO_NODE || r->source_stance.roles[source_role] == INB_NO_NODE) return;
    const quat turn = quat_multiply(r->source_stance.turns[source_role],
                                    quat_inverse(r->target_stance.turns[role]));
    r->links[target].leads[0] = inb_lead_of(r, r->source_stance.roles[source_role], target, turn);
}

/* A hand may be several palm bones that start at the wrist. They turn as one. */
static void link_palm(inb_retargeter *r, int hand_role) {
    const inb_body *body = &r->target;
    const int32_t hand = r->target_stance.roles[hand_role];
    const double radius = 1e-3 * r->target_stance.leg_length;
    for (int32_t node = body->nodes[body->nodes[hand].parent].first_child; node != INB_NO_NODE;
         node = body->nodes[node].next_sibling) {
        if (body->nodes[node].first_child != INB_NO_NODE && !body->nodes[node].name.is_helper &&
            inb_body_is_joint(body, node) && inb_body_distance(body, node, hand) < radius)
            link_role(r, hand_role, node);
    }
}

static void link_limbs(inb_retargeter *r, int side) {
    static const uint8_t aimed[] = {INB_ROLE_LEFT_UPPER_LEG, INB_ROLE_LEFT_LOWER_LEG,
                                    INB_ROLE_LEFT_UPPER_ARM, INB_ROLE_LEFT_LOWER_ARM};
    const int32_t *source = r->source_stance.roles;
    const int32_t *target = r->target_stance.roles;
    link_palm(r, inb_sided(INB_ROLE_LEFT_HAND, side));
    for (size_t i = 0; i < INB_COUNT_OF(aimed); i++) {
        const int role = inb_sided(aimed[i], side);
        inb_aim_link(r, target[role], source[role + 1], target[role + 1]);
    }
}

static void set_holder(inb_retargeter *r, int32_t node, int32_t holder) {
    const similarity to_holder = inb_similarity_invert(&r->target.nodes[holder].placed);
    r->links[node].holder = holder;
    r->links[node].held = inb_similarity_compose(&to_holder, &r->target.nodes[node].placed);
    r->links[node].is_used = true;
}

/* A bone that is not under the bone before it, such as a foot control, is carried by that bone. */
static void hold_loose_bones(inb_retargeter *r) {
    const int32_t *roles = r->target_stance.roles;
    for (int role = INB_ROLE_SPINE; role < INB_ROLE_COUNT; role++) {
        const int32_t holder = roles[inb_role_parent(roles, role)];
        if (roles[role] != INB_NO_NODE && !inb_body_contains(&r->target, holder, roles[role]))
            set_holder(r, roles[role], holder);
    }
}

/* A deforming bone with no role, which hangs from controls alone, goes with the nearest bone of the
 * trunk. */
static void hold_stray_bones(inb_retargeter *r) {
    const inb_body *body = &r->target;
    const int32_t *roles = r->target_stance.roles;
    for (int32_t node = 0; node < body->count && body->has_marked_bones; node++) {
        bool is_stray =
            body->nodes[node].name.deforms && !body->nodes[body->nodes[node].parent].name.deforms;
        int32_t nearest = roles[INB_ROLE_HIPS];
        for (int role = 0; role < INB_ROLE_COUNT && is_stray; role++) {
            const int32_t bone = roles[role];
            if (bone == INB_NO_NODE) continue;
            is_stray = !inb_body_contains(body, bone, node) && !inb_body_contains(body, node, bone);
            if (role <= INB_ROLE_HEAD &&
                inb_body_distance(body, bone, node) < inb_body_distance(body, nearest, node))
                nearest = bone;
        }
        if (is_stray) set_holder(r, node, nearest);
    }
}

static void stand_source_on_target(inb_retargeter *r) {
    inb_stance *stance = &r->source_stance;
    const double scale = r->target_stance.leg_length / stance->leg_length;
    similarity *space = &r->source.nodes[INB_NO_NODE].placed;
    space->scale *= scale;
    space->position = vec3_sub(r->target_stance.ground, vec3_scale(stance->ground, scale));
    inb_body_place(&r->source);
    stance->leg_length *= scale;
    stance->ankle_height *= scale;
    stance->ground = r->target_stance.ground;
}

inb_status inb_link_humanoids(inb_retargeter *r, const inb_tracks *sample, inb_error *error) {
    if (sample && inb_is_folded(&r->source, r->source_stance.roles) &&
        !inb_unfold(&r->source, sample))
        return inb_fail(error, INB_ERROR_MEMORY, NULL, NULL);
    const char *problem = inb_measure_stance(&r->source, &r->source_stance);
    if (problem) return inb_fail(error, INB_ERROR_VALUE, "source", problem);
    problem = inb_measure_stance(&r->target, &r->target_stance);
    if (problem) return inb_fail(error, INB_ERROR_VALUE, "target", problem);
    stand_source_on_target(r);

    link_trunk(r);
    const int32_t *roles = r->target_stance.roles;
    for (int role = INB_ROLE_JAW; role < INB_ROLE_COUNT; role++) link_role(r, role, roles[role]);
    link_limbs(r, INB_LEFT);
    link_limbs(r, INB_RIGHT);
    hold_loose_bones(r);
    hold_stray_bones(r);
    r->links[roles[INB_ROLE_HIPS]].travels = true;
    return INB_OK;
}
