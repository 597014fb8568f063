/* Finds arms and legs by their names. */
#include "humanoid/search.h"

/* The words that may name each bone of a limb, best first. */
typedef struct limb_words {
    int first_role;
    uint8_t upper[3], lower[2], end[2];
} limb_words;

static const limb_words LIMBS[] = {
    {INB_ROLE_LEFT_UPPER_LEG,
     {INB_WORD_THIGH, INB_WORD_LEG, INB_WORD_HIP},
     {INB_WORD_SHIN, INB_WORD_LEG},
     {INB_WORD_ANKLE, INB_WORD_FOOT}},
    {INB_ROLE_LEFT_UPPER_ARM,
     {INB_WORD_UPPER_ARM, INB_WORD_ARM, INB_WORD_SHOULDER},
     {INB_WORD_FOREARM, INB_WORD_ARM},
     {INB_WORD_HAND, INB_WORD_WRIST}},
};

int32_t inb_find_named(const inb_body *body, int32_t top, inb_body_word word, int side) {
    const inb_branch branch =
        top == INB_NO_NODE ? (inb_branch){0, (uint32_t)body->count} : body->skeleton->branches[top];
    int32_t found = INB_NO_NODE;
    for (uint32_t place = branch.first; place < branch.first + branch.count; place++) {
        const int32_t index = inb_body_node_at(body, (int32_t)place);
        const inb_body_node *node = &body->nodes[index];
        if (index == top || !node->can_be_bone || node->name.is_helper) continue;
        if (node->name.word != word || node->name.side != side) continue;
        if (inb_body_is_joint(body, index)) return index;
        if (found == INB_NO_NODE) found = index;
    }
    return found;
}

/* Below `above`. A word that the bone above also has says nothing: "Leg2" may be a twist bone. */
static int32_t find_below(const inb_body *body, int32_t above, const uint8_t words[2], int side) {
    int32_t found = INB_NO_NODE;
    for (int i = 0; i < 2 && found == INB_NO_NODE; i++)
        if (words[i] != body->nodes[above].name.word)
            found = inb_find_named(body, above, words[i], side);
    return found;
}

static void find_limb(const inb_body *body, const limb_words *words, int side, int32_t *roles) {
    int32_t *limb = roles + inb_sided(words->first_role, side);
    for (size_t i = 0; i < sizeof words->upper && limb[0] == INB_NO_NODE; i++) {
        const int32_t upper = inb_find_named(body, INB_NO_NODE, words->upper[i], side);
        if (upper == INB_NO_NODE) continue;
        const int32_t lower =
            limb[1] != INB_NO_NODE ? limb[1] : find_below(body, upper, words->lower, side);
        if (lower != upper && inb_body_contains(body, upper, lower)) limb[0] = upper;
    }
    if (limb[0] == INB_NO_NODE) return;
    inb_fill_role(limb, 1, find_below(body, limb[0], words->lower, side));
    if (limb[1] == INB_NO_NODE) return;
    /* A scheme that names joints, such as SMPL, has its "hand" at the knuckles. */
    if (body->nodes[limb[0]].name.word == INB_WORD_SHOULDER)
        inb_fill_role(limb, 2, inb_find_named(body, limb[1], INB_WORD_WRIST, side));
    inb_fill_role(limb, 2, find_below(body, limb[1], words->end, side));
    /* A rig made for inverse kinematics may keep a foot or a hand outside its limb. */
    const int32_t apart = find_below(body, INB_NO_NODE, words->end, side);
    if (apart != INB_NO_NODE && inb_body_is_joint(body, apart)) inb_fill_role(limb, 2, apart);
}

void inb_find_limbs_by_name(const inb_body *body, int32_t *roles) {
    for (size_t i = 0; i < INB_COUNT_OF(LIMBS); i++)
        for (int side = INB_LEFT; side <= INB_RIGHT; side++)
            find_limb(body, &LIMBS[i], side, roles);
}
