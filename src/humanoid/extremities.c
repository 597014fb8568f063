/* Finds the optional bones: toes, shoulders, fingers, eyes and the jaw. */
#include "humanoid/search.h"

static bool is_plain_joint(const inb_body *body, int32_t node) {
    return node != INB_NO_NODE && inb_body_is_joint(body, node) &&
           !body->nodes[node].name.is_helper;
}

static int32_t find_toes(const inb_body *body, int32_t foot, int side) {
    const int32_t named = inb_find_named(body, foot, INB_WORD_TOES, side);
    const int32_t child = body->nodes[foot].first_child;
    if (named != INB_NO_NODE) return named;
    return is_plain_joint(body, child) ? child : INB_NO_NODE;
}

/* The highest node above the upper arm that belongs to that arm alone. */
static int32_t find_shoulder(const inb_body *body, const int32_t *roles, int side) {
    const int32_t arm = roles[inb_sided(INB_ROLE_LEFT_UPPER_ARM, side)];
    const int32_t other_arm = roles[inb_sided(INB_ROLE_LEFT_UPPER_ARM, 1 - side)];
    int32_t found = INB_NO_NODE;
    for (int32_t node = body->nodes[arm].parent; !inb_body_contains(body, node, other_arm);
         node = body->nodes[node].parent)
        if (is_plain_joint(body, node)) found = node;
    if (found != INB_NO_NODE || !body->has_marked_bones) return found;
    return inb_find_named(body, INB_NO_NODE, INB_WORD_SHOULDER, side);
}

/* Follows a finger down from its first bone. */
static void fill_finger(const inb_body *body, int32_t node, int32_t *finger) {
    for (int bone = 0; bone < INB_FINGER_BONES && is_plain_joint(body, node); bone++) {
        inb_fill_role(finger, bone, node);
        node = body->nodes[finger[bone]].first_child;
    }
}

/* A bone in the palm starts near the wrist, and is longer than the way to its start. */
static int32_t skip_metacarpal(const inb_body *body, int32_t hand, int32_t node) {
    const int32_t next = body->nodes[node].first_child;
    if (next == INB_NO_NODE || body->skeleton->branches[node].count <= INB_FINGER_BONES)
        return node;
    return inb_body_distance(body, node, next) > inb_body_distance(body, hand, node) ? next : node;
}

/* Takes the finger that starts nearest to `point` out of the list. */
static int32_t take_nearest(const inb_body *body, int32_t *fingers, int *count, vec3 point) {
    int nearest = 0;
    for (int i = 1; i < *count; i++)
        if (vec3_distance(inb_body_position(body, fingers[i]), point) <
            vec3_distance(inb_body_position(body, fingers[nearest]), point))
            nearest = i;
    const int32_t node = fingers[nearest];
    fingers[nearest] = fingers[--*count];
    return node;
}

/* Lists a hand's fingers, and returns their number. The thumb, which points least along the hand,
 * is last. */
static int list_fingers(const inb_body *body, int32_t hand, int32_t fingers[INB_FINGERS]) {
    int count = 0;
    vec3 along = {0, 0, 0};
    for (int32_t child = body->nodes[hand].first_child; child != INB_NO_NODE && count < INB_FINGERS;
         child = body->nodes[child].next_sibling) {
        if (!is_plain_joint(body, child) || body->nodes[child].first_child == INB_NO_NODE) continue;
        fingers[count++] = child;
        along = vec3_add(along, inb_body_direction(body, hand, body->nodes[child].first_child));
    }
    if (count < 3) return 0;

    int thumb = 0;
    double least = DBL_MAX;
    for (int i = 0; i < count; i++) {
        const int32_t second = body->nodes[fingers[i]].first_child;
        const double alignment = vec3_dot(along, inb_body_direction(body, hand, second)) +
                                 vec3_dot(along, inb_body_direction(body, fingers[i], second));
        if (alignment < least) thumb = i;
        least = lesser(least, alignment);
    }
    const int32_t node = fingers[thumb];
    fingers[thumb] = fingers[count - 1];
    fingers[count - 1] = node;
    return count;
}

vec3 inb_way_to_thumb(const inb_body *body, int32_t hand) {
    int32_t fingers[INB_FINGERS];
    const int others = list_fingers(body, hand, fingers) - 1;
    vec3 way = {0, 0, 0};
    for (int i = 0; i < others; i++) {
        const vec3 thumb = inb_body_position(body, body->nodes[fingers[others]].first_child);
        way = vec3_add(
            way, vec3_scale(vec3_sub(thumb, inb_body_position(body, fingers[i])), 1.0 / others));
    }
    return way;
}

/* The other fingers follow across the hand from the thumb. */
static void find_fingers_by_shape(const inb_body *body, int32_t *roles, int side) {
    const int32_t hand = roles[inb_sided(INB_ROLE_LEFT_HAND, side)];
    int32_t fingers[INB_FINGERS];
    int count = list_fingers(body, hand, fingers);
    if (count == 0) return;
    int32_t last = fingers[--count];
    fill_finger(body, last, roles + inb_finger_role(0, side));
    last = body->nodes[last].first_child;
    for (int i = 0; i < count; i++) fingers[i] = skip_metacarpal(body, hand, fingers[i]);
    for (int finger = 1; count > 0; finger++) {
        last = take_nearest(body, fingers, &count, inb_body_position(body, last));
        fill_finger(body, last, roles + inb_finger_role(finger, side));
    }
}

static void find_fingers(const inb_body *body, int32_t *roles, int side) {
    const int32_t hand = roles[inb_sided(INB_ROLE_LEFT_HAND, side)];
    bool has_names = false;
    for (int finger = 0; finger < INB_FINGERS; finger++) {
        /* A hand with several palm bones has fingers under each, so search from its parent. */
        const inb_body_word word = INB_WORD_THUMB + finger;
        int32_t node = inb_find_named(body, body->nodes[hand].parent, word, side);
        if (node == INB_NO_NODE) node = inb_find_named(body, hand, word, INB_NO_SIDE);
        if (node == INB_NO_NODE || node == hand) continue;
        has_names = true;
        if (finger > 0) node = skip_metacarpal(body, hand, node);
        fill_finger(body, node, roles + inb_finger_role(finger, side));
    }
    if (!has_names) find_fingers_by_shape(body, roles, side);
}

void inb_find_extremities(const inb_body *body, int32_t *roles) {
    const int32_t head = roles[INB_ROLE_HEAD];
    inb_fill_role(roles, INB_ROLE_JAW, inb_find_named(body, head, INB_WORD_JAW, INB_NO_SIDE));
    for (int side = INB_LEFT; side <= INB_RIGHT; side++) {
        const int32_t foot = roles[inb_sided(INB_ROLE_LEFT_FOOT, side)];
        inb_fill_role(roles, inb_sided(INB_ROLE_LEFT_TOES, side), find_toes(body, foot, side));
        inb_fill_role(roles, inb_sided(INB_ROLE_LEFT_SHOULDER, side),
                      find_shoulder(body, roles, side));
        inb_fill_role(roles, inb_sided(INB_ROLE_LEFT_EYE, side),
                      inb_find_named(body, head, INB_WORD_EYE, side));
        find_fingers(body, roles, side);
    }
}
