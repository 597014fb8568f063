/* Finds the hips, spine, neck and head, from the nodes at which the limbs branch off. */
#include "humanoid/search.h"

#define MAX_NECK 8

static int32_t fork_of(const inb_body *body, const int32_t *roles, int left_role) {
    return inb_body_common_ancestor(body, roles[left_role], roles[inb_sided(left_role, INB_RIGHT)]);
}

/* The hips carry the legs and the spine. Where no bone near the legs does, they start the spine. */
static int32_t find_hips(const inb_body *body, const int32_t *roles, int32_t chest) {
    const int32_t legs = fork_of(body, roles, INB_ROLE_LEFT_UPPER_LEG);
    const int32_t fork = inb_body_common_ancestor(body, legs, chest);
    for (int32_t node = fork; node != INB_NO_NODE; node = body->nodes[node].parent)
        if (body->nodes[node].name.word == INB_WORD_HIP) return node;

    const vec3 pelvis = inb_between_sides(body, roles, INB_ROLE_LEFT_UPPER_LEG);
    const double radius =
        0.6 * vec3_distance(pelvis, inb_between_sides(body, roles, INB_ROLE_LEFT_FOOT));
    if (fork != INB_NO_NODE && vec3_distance(inb_body_position(body, fork), pelvis) < radius)
        return fork;
    const int32_t named = inb_find_named(body, fork, INB_WORD_HIP, INB_NO_SIDE);
    if (named != INB_NO_NODE) return named;
    int32_t lowest = fork;
    for (int32_t node = chest; node != fork; node = body->nodes[node].parent)
        if (vec3_distance(inb_body_position(body, node), pelvis) < radius) lowest = node;
    return lowest;
}

static bool holds_limb(const inb_body *body, const int32_t *roles, int32_t node) {
    for (int role = INB_ROLE_LEFT_UPPER_LEG; role < INB_ROLE_COUNT; role++)
        if (inb_body_contains(body, node, roles[role])) return true;
    return false;
}

/* How far one node is above another, less for leaning forward or back, and much less for the side.
 */
static double rise_to(const inb_body *body, const int32_t *roles, int32_t from, int32_t to) {
    const vec3 up = vec3_direction(inb_between_sides(body, roles, INB_ROLE_LEFT_UPPER_LEG),
                                   inb_between_sides(body, roles, INB_ROLE_LEFT_UPPER_ARM));
    const vec3 side =
        inb_body_direction(body, roles[INB_ROLE_LEFT_UPPER_ARM], roles[INB_ROLE_RIGHT_UPPER_ARM]);
    const vec3 offset = vec3_sub(inb_body_position(body, to), inb_body_position(body, from));
    return vec3_dot(offset, up) - 0.5 * vec3_length(vec3_across(offset, up)) -
           2 * inb_abs(vec3_dot(offset, side));
}

/* The child that leads furthest up the middle of the body. */
static int32_t child_above(const inb_body *body, const int32_t *roles, int32_t node) {
    int32_t found = INB_NO_NODE;
    double best = 0;
    for (int32_t child = body->nodes[node].first_child; child != INB_NO_NODE;
         child = body->nodes[child].next_sibling) {
        if (body->nodes[child].name.is_helper || !inb_body_is_joint(body, child)) continue;
        const int32_t next = body->nodes[child].first_child;
        double score = rise_to(body, roles, node, child);
        if (next != INB_NO_NODE) score = greater(score, rise_to(body, roles, node, next));
        if (score <= best || holds_limb(body, roles, child)) continue;
        best = score;
        found = child;
    }
    return found;
}

static int depth_below(const inb_body *body, int32_t node) {
    int depth = 0;
    while ((node = body->nodes[node].first_child) != INB_NO_NODE && inb_body_is_joint(body, node))
        depth++;
    return depth;
}

/* Whether the last node of a chain above the chest only marks the top of the head. */
static bool ends_with_marker(const inb_body *body, const int32_t *roles, const int32_t *chain,
                             int count) {
    if (count < 2) return false;
    const int below_foot = depth_below(body, roles[INB_ROLE_LEFT_FOOT]);
    const int below_hand = depth_below(body, roles[INB_ROLE_LEFT_HAND]);
    if (below_foot > 1 && below_hand > 0) return true;
    const double last = inb_body_distance(body, chain[count - 1], chain[count - 2]);
    const double trunk =
        inb_body_distance(body, roles[INB_ROLE_LEFT_UPPER_LEG], roles[INB_ROLE_LEFT_UPPER_ARM]);
    if (last < 0.25 * trunk) return false;
    if (count == 2) return below_foot == 1 && below_hand == 1;
    return last > 1.3 * inb_body_distance(body, chain[count - 2], chain[count - 3]);
}

/* The head is where the chain above the chest forks, to eyes or hair, or else where it ends. */
static int32_t find_head(const inb_body *body, const int32_t *roles, int32_t chest) {
    const int32_t named = inb_find_named(body, chest, INB_WORD_HEAD, INB_NO_SIDE);
    if (named != INB_NO_NODE) return named;
    int32_t chain[MAX_NECK];
    int count = 0;
    for (int32_t node = child_above(body, roles, chest); node != INB_NO_NODE && count < MAX_NECK;
         node = child_above(body, roles, node)) {
        chain[count++] = node;
        int children = 0;
        for (int32_t child = body->nodes[node].first_child; child != INB_NO_NODE;
             child = body->nodes[child].next_sibling)
            children += inb_body_is_joint(body, child);
        if (children > (count == 1 ? 2 : 1)) return node;
    }
    if (count == 0) return inb_find_named(body, INB_NO_NODE, INB_WORD_HEAD, INB_NO_SIDE);
    const bool is_leaf = body->nodes[chain[count - 1]].first_child == INB_NO_NODE;
    return chain[count - 1 - (is_leaf && ends_with_marker(body, roles, chain, count))];
}

/* Of the bones from the hips to `top`, the first is the spine and the last is a chest. */
static void fill_spine(const inb_body *body, int32_t *roles, int32_t top) {
    const int32_t fork = inb_body_common_ancestor(body, roles[INB_ROLE_HIPS], top);
    int32_t lowest[2] = {INB_NO_NODE, INB_NO_NODE};
    for (int32_t node = top; node != fork; node = body->nodes[node].parent) {
        const inb_bone_name name = body->nodes[node].name;
        if (node != top && (name.word == INB_WORD_HIP || name.is_helper)) continue;
        lowest[1] = lowest[0];
        lowest[0] = node;
    }
    /* A skeleton whose spine is given has no other chest than those that are given with it. */
    if (roles[INB_ROLE_SPINE] != INB_NO_NODE && roles[INB_ROLE_SPINE] != lowest[0]) return;
    roles[INB_ROLE_SPINE] = lowest[0];
    inb_fill_role(roles, INB_ROLE_CHEST, lowest[1]);
    if (lowest[1] != INB_NO_NODE && roles[INB_ROLE_CHEST] != top)
        inb_fill_role(roles, INB_ROLE_UPPER_CHEST, top);
}

/* For limbs that hang from controls: takes the chain that is named as a spine, and gives its chest.
 */
static int32_t follow_named_spine(const inb_body *body, int32_t *roles) {
    inb_fill_role(roles, INB_ROLE_HIPS,
                  inb_find_named(body, INB_NO_NODE, INB_WORD_HIP, INB_NO_SIDE));
    inb_fill_role(roles, INB_ROLE_HIPS,
                  inb_find_named(body, INB_NO_NODE, INB_WORD_SPINE, INB_NO_SIDE));
    const vec3 shoulders = inb_between_sides(body, roles, INB_ROLE_LEFT_UPPER_ARM);
    const vec3 up = vec3_sub(shoulders, inb_between_sides(body, roles, INB_ROLE_LEFT_UPPER_LEG));
    int32_t chest = INB_NO_NODE;
    for (int32_t node = roles[INB_ROLE_HIPS];
         node != INB_NO_NODE &&
         vec3_dot(vec3_sub(inb_body_position(body, node), shoulders), up) < 0;
         node = inb_find_named(body, node, INB_WORD_SPINE, INB_NO_SIDE))
        chest = node;
    return chest;
}

void inb_find_trunk(const inb_body *body, int32_t *roles) {
    int32_t chest = fork_of(body, roles, INB_ROLE_LEFT_UPPER_ARM);
    if (body->nodes[chest].name.is_helper ||
        inb_body_contains(body, chest, fork_of(body, roles, INB_ROLE_LEFT_UPPER_LEG))) {
        const int32_t named = follow_named_spine(body, roles);
        if (named != INB_NO_NODE) chest = named;
    }
    inb_fill_role(roles, INB_ROLE_HIPS, find_hips(body, roles, chest));
    if (roles[INB_ROLE_HEAD] == INB_NO_NODE) roles[INB_ROLE_HEAD] = find_head(body, roles, chest);
    const int32_t head = roles[INB_ROLE_HEAD];
    if (roles[INB_ROLE_HIPS] == INB_NO_NODE) return;

    /* The arms may hang from the neck, or from controls outside the chain that leads to the head.
     */
    const int32_t hips = roles[INB_ROLE_HIPS];
    if (head != INB_NO_NODE && !inb_body_contains(body, body->nodes[head].parent, hips) &&
        (!inb_body_contains(body, chest, head) || inb_body_contains(body, chest, hips)))
        chest = body->nodes[head].parent;
    while (body->nodes[chest].name.word == INB_WORD_NECK) chest = body->nodes[chest].parent;
    fill_spine(body, roles, chest);

    if (head == INB_NO_NODE || head == chest || !inb_body_contains(body, chest, head)) return;
    int32_t neck = INB_NO_NODE;
    for (int32_t node = body->nodes[head].parent; node != chest; node = body->nodes[node].parent)
        neck = node;
    inb_fill_role(roles, INB_ROLE_NECK, neck);
}
