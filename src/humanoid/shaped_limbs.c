/*
 * Finds arms and legs by the skeleton's shape. Two branches of one node, whose bones have like
 * lengths, are a pair of chains. Each pair is scored as legs with each other pair as arms. Then the
 * feet, knees and thumbs say which way the body faces, and so which side is the left.
 */
#include "humanoid/search.h"

#define MAX_CHAIN 12   /* nodes of a chain that are looked at */
#define MAX_BRANCHES 8 /* children of a node that are looked at */
#define MAX_PAIRS 24   /* the longest pairs are kept */
#define REJECTED (-1e9)

/* In leg lengths. A fainter sign of the way that a body faces may be an accident. */
#define CLEAR_SIGN 0.005

typedef struct chain_pair {
    int32_t nodes[2][MAX_CHAIN];
    int count;
    double length;
} chain_pair;

/* A pair of chains read as limbs. */
typedef struct limb_pair {
    const chain_pair *chains;
    int bones[3]; /* the places in the chains of the upper bone, the lower bone and the end */
    double score;
} limb_pair;

typedef struct search {
    const inb_body *body;
    const int32_t *roles;
    chain_pair pairs[MAX_PAIRS];
    int pair_count;
} search;

static double offset_length(const inb_body *body, int32_t node) {
    return inb_body_distance(body, node, body->nodes[node].parent);
}

/* 0 for equal lengths, and up to 1. */
static double mismatch(double a, double b) { return a + b > 0 ? inb_abs(a - b) / (a + b) : 0; }

static int list_children(const inb_body *body, int32_t node, int32_t children[MAX_BRANCHES]) {
    int count = 0;
    for (int32_t child = body->nodes[node].first_child;
         child != INB_NO_NODE && count < MAX_BRANCHES; child = body->nodes[child].next_sibling)
        children[count++] = child;
    return count;
}

/* Moves both nodes to the children that match and lead furthest. False if no children match. */
static bool step_down(const inb_body *body, int32_t ends[2]) {
    int32_t children[2][MAX_BRANCHES];
    const int counts[2] = {list_children(body, ends[0], children[0]),
                           list_children(body, ends[1], children[1])};
    const double slack = 0.02 * lesser(body->nodes[ends[0]].extent, body->nodes[ends[1]].extent);
    double best = -1;
    for (int i = 0; i < counts[0] * counts[1]; i++) {
        const int32_t a = children[0][i / counts[1]];
        const int32_t b = children[1][i % counts[1]];
        const double lengths[2] = {offset_length(body, a), offset_length(body, b)};
        const double gap = inb_abs(lengths[0] - lengths[1]);
        if (gap > slack && mismatch(lengths[0], lengths[1]) > 0.15) continue;
        const double reach =
            lesser(lengths[0] + body->nodes[a].extent, lengths[1] + body->nodes[b].extent) - gap;
        if (reach <= best) continue;
        best = reach;
        ends[0] = a;
        ends[1] = b;
    }
    return best > -1;
}

/* The joint outside a chain that is nearest to `point`, if any is within `limit`. */
static int32_t joint_near(const inb_body *body, int32_t chain_top, vec3 point, double limit) {
    int32_t found = INB_NO_NODE;
    double radius = limit;
    for (int32_t place = 0; place < body->count; place++) {
        const int32_t node = inb_body_node_at(body, place);
        /* Of a foot and a control in the same place, the foot has toes. */
        const double distance = vec3_distance(inb_body_position(body, node), point) -
                                0.01 * lesser(body->nodes[node].extent, limit);
        if (distance >= radius || !inb_body_is_joint(body, node)) continue;
        if (inb_body_contains(body, chain_top, node) || inb_body_contains(body, node, chain_top))
            continue;
        radius = distance;
        found = node;
    }
    return found;
}

static void extend(const inb_body *body, chain_pair *pair, int32_t ends[2]) {
    do {
        pair->nodes[0][pair->count] = ends[0];
        pair->nodes[1][pair->count++] = ends[1];
    } while (pair->count < MAX_CHAIN && step_down(body, ends));
    pair->length = 0;
    for (int i = 1; i < pair->count; i++)
        pair->length += inb_body_distance(body, pair->nodes[0][i - 1], pair->nodes[0][i]);
}

/* Continues chains that stop at the shins, or at their end markers, with feet from elsewhere. */
static bool graft_feet(const inb_body *body, chain_pair *pair) {
    const bool has_marker = !inb_body_is_joint(body, pair->nodes[0][pair->count - 1]);
    const int shin = pair->count - 1 - has_marker;
    if (shin < 1 || shin > 2) return false;
    int32_t feet[2];
    for (int i = 0; i < 2; i++) {
        const int32_t *chain = pair->nodes[i];
        const vec3 hip = inb_body_position(body, chain[0]);
        const vec3 knee = inb_body_position(body, chain[shin]);
        const vec3 ankle =
            has_marker ? inb_body_position(body, chain[shin + 1]) : vec3_mix(hip, knee, 2);
        feet[i] = joint_near(body, chain[0], ankle, 0.5 * vec3_distance(hip, knee));
    }
    if (feet[0] == INB_NO_NODE || feet[1] == INB_NO_NODE || feet[0] == feet[1]) return false;
    pair->count = shin + 1;
    extend(body, pair, feet);
    return true;
}

static void keep_pair(search *s, const chain_pair *pair) {
    int place = s->pair_count;
    if (place == MAX_PAIRS) {
        place = 0;
        for (int i = 1; i < MAX_PAIRS; i++)
            if (s->pairs[i].length < s->pairs[place].length) place = i;
        if (s->pairs[place].length >= pair->length) return;
    } else {
        s->pair_count++;
    }
    s->pairs[place] = *pair;
}

static void list_pairs(search *s) {
    const inb_body *body = s->body;
    for (int32_t fork = INB_NO_NODE; fork < body->count; fork++) {
        int32_t children[MAX_BRANCHES];
        const int count = list_children(body, fork, children);
        for (int i = 0; i < count * count; i++) {
            int32_t tops[2] = {children[i / count], children[i % count]};
            if (i / count >= i % count) continue;
            if (mismatch(offset_length(body, tops[0]), offset_length(body, tops[1])) > 0.25)
                continue;
            chain_pair pair = {.count = 0};
            extend(body, &pair, tops);
            if (pair.count >= 2 && pair.length > 0) keep_pair(s, &pair);
        }
    }
    for (int i = s->pair_count - 1; i >= 0; i--) {
        chain_pair grafted = s->pairs[i];
        if (graft_feet(body, &grafted)) keep_pair(s, &grafted);
    }
}

static int32_t bone_of(const limb_pair *limbs, int chain, int bone) {
    return limbs->chains->nodes[chain][limbs->bones[bone]];
}

static vec3 middle_of(const inb_body *body, const limb_pair *limbs, int bone) {
    return inb_body_middle(body, bone_of(limbs, 0, bone), bone_of(limbs, 1, bone));
}

static double width_of(const inb_body *body, const limb_pair *limbs, int bone) {
    return inb_body_distance(body, bone_of(limbs, 0, bone), bone_of(limbs, 1, bone));
}

static double length_of(const inb_body *body, const limb_pair *limbs, int bone) {
    return inb_body_distance(body, bone_of(limbs, 0, bone), bone_of(limbs, 0, bone + 1));
}

/* A node between two bones of a limb is a twist bone, which lies on the line between them. */
static double twist_penalty(const inb_body *body, const limb_pair *limbs, int bone) {
    const int32_t *chain = limbs->chains->nodes[0];
    const int32_t start = bone_of(limbs, 0, bone);
    const vec3 axis = inb_body_direction(body, start, bone_of(limbs, 0, bone + 1));
    double penalty = 0;
    for (int i = limbs->bones[bone] + 1; i < limbs->bones[bone + 1]; i++) {
        const vec3 offset =
            vec3_sub(inb_body_position(body, chain[i]), inb_body_position(body, start));
        penalty += 0.08 + 5 * vec3_length(vec3_across(offset, axis)) / length_of(body, limbs, bone);
    }
    return penalty;
}

static bool has_fingers(const inb_body *body, int32_t node) {
    int32_t children[MAX_BRANCHES];
    int fingers = 0;
    for (int i = list_children(body, node, children) - 1; i >= 0; i--)
        fingers += body->nodes[children[i]].first_child != INB_NO_NODE;
    return fingers >= 2;
}

/* What names, and roles that are already known, say for or against a reading. */
static double name_score(const search *s, const limb_pair *limbs, int first_role) {
    const bool are_legs = first_role == INB_ROLE_LEFT_UPPER_LEG;
    double score = 0;
    for (int bone = 0; bone < 3; bone++) {
        for (int chain = 0; chain < 2; chain++) {
            const int32_t node = bone_of(limbs, chain, bone);
            const inb_bone_name name = s->body->nodes[node].name;
            for (int side = INB_LEFT; side <= INB_RIGHT; side++)
                score += 2 * (s->roles[inb_sided(first_role + bone, side)] == node);
            if (name.word >= INB_WORD_THIGH)
                score += (name.word <= INB_WORD_TOES) == are_legs ? 0.1 : -0.5;
            if (name.is_helper || !inb_body_is_joint(s->body, node)) score -= 0.3;
        }
    }
    return score;
}

/* A limb is two bones of like length, which take up most of the chain. */
static double limb_score(const search *s, const limb_pair *limbs, int first_role,
                         double least_width) {
    const inb_body *body = s->body;
    const double upper = length_of(body, limbs, 0);
    const double lower = length_of(body, limbs, 1);
    if (mismatch(upper, lower) > 0.6 || !(lesser(upper, lower) > 0)) return REJECTED;
    double score = 1.5 * lesser((upper + lower) / limbs->chains->length, 0.7) -
                   1.2 * mismatch(upper, lower) - twist_penalty(body, limbs, 0) -
                   twist_penalty(body, limbs, 1) + name_score(s, limbs, first_role);
    /* A collarbone or a half of the pelvis starts near the middle of the body. */
    if (width_of(body, limbs, 0) <= least_width) score -= 0.4;
    if (first_role == INB_ROLE_LEFT_UPPER_ARM)
        return score + (has_fingers(body, bone_of(limbs, 0, 2)) ? 0.6 : 0);
    /* A thigh runs along the leg, where a half of the pelvis runs sideways. */
    const int32_t *chain = limbs->chains->nodes[0];
    const vec3 along = inb_body_direction(body, bone_of(limbs, 0, 0), bone_of(limbs, 0, 2));
    const vec3 above =
        vec3_sub(inb_body_position(body, bone_of(limbs, 0, 0)), inb_body_position(body, chain[0]));
    return score - greater(vec3_dot(above, along), 0) / (upper + lower);
}

static limb_pair read_as_limbs(const search *s, const chain_pair *chains, int first_role,
                               double least_width) {
    limb_pair best = {chains, {0, 0, 0}, REJECTED};
    for (int upper = 0; upper < 3; upper++) {
        for (int lower = upper + 1; lower < chains->count; lower++) {
            for (int end = lower + 1; end < chains->count; end++) {
                limb_pair limbs = {chains, {upper, lower, end}, 0};
                limbs.score = limb_score(s, &limbs, first_role, least_width);
                if (limbs.score > best.score) best = limbs;
            }
        }
    }
    return best;
}

/* Whether a third branch rises from where the arms fork, as a neck does and the top of a head may
 * not. */
static bool has_neck(const inb_body *body, const limb_pair *arms, vec3 up) {
    const int32_t fork = body->nodes[arms->chains->nodes[0][0]].parent;
    int32_t children[MAX_BRANCHES];
    for (int i = list_children(body, fork, children) - 1; i >= 0; i--) {
        if (children[i] != arms->chains->nodes[0][0] && children[i] != arms->chains->nodes[1][0] &&
            vec3_dot(inb_body_direction(body, fork, children[i]), up) > 0.7)
            return true;
    }
    return false;
}

/* How far any other pair of chains ends below the ankles. */
static double depth_below_feet(const search *s, const limb_pair *legs, vec3 up) {
    const vec3 ankles = middle_of(s->body, legs, 2);
    double depth = 0;
    for (const chain_pair *pair = s->pairs; pair < s->pairs + s->pair_count; pair++) {
        const vec3 end = inb_body_position(s->body, pair->nodes[0][pair->count - 1]);
        if (pair != legs->chains) depth = greater(depth, vec3_dot(vec3_sub(ankles, end), up));
    }
    return depth;
}

/* Legs carry on the line of the trunk, and both pairs spread to the same sides of that line. */
static double body_score(const search *s, const limb_pair *legs, const limb_pair *arms) {
    const inb_body *body = s->body;
    for (int i = 0; i < 4; i++) {
        const int32_t leg = legs->chains->nodes[i / 2][0];
        const int32_t arm = arms->chains->nodes[i % 2][0];
        if (inb_body_contains(body, leg, arm) || inb_body_contains(body, arm, leg)) return REJECTED;
    }
    const vec3 trunk = vec3_sub(middle_of(body, arms, 0), middle_of(body, legs, 0));
    const vec3 up = vec3_unit(trunk);
    const vec3 leg_span = inb_body_direction(body, bone_of(legs, 0, 0), bone_of(legs, 1, 0));
    const vec3 arm_span = inb_body_direction(body, bone_of(arms, 0, 0), bone_of(arms, 1, 0));
    const double upright =
        vec3_dot(up, vec3_direction(middle_of(body, legs, 2), middle_of(body, legs, 0)));
    const double parallel = inb_abs(vec3_dot(leg_span, arm_span));
    const double leg = length_of(body, legs, 0) + length_of(body, legs, 1);
    const double arm = length_of(body, arms, 0) + length_of(body, arms, 1);
    if (upright < 0.5 || parallel < 0.5 || inb_abs(vec3_dot(up, leg_span)) > 0.5) return REJECTED;
    if (mismatch(leg, arm) > 0.65 || mismatch(leg, vec3_length(trunk)) > 0.75) return REJECTED;

    /* Legs outreach a skirt. Arms point outwards more than hair does, and are shorter than wings.
     */
    const double spread = (width_of(body, arms, 2) - width_of(body, arms, 0)) / (2 * arm);
    const double leg_share = leg / (leg + vec3_length(trunk));
    return legs->score + arms->score + upright + parallel + has_neck(body, arms, up) +
           3 * leg_share + 0.5 * lesser(spread, 0.5) -
           lesser(2 * depth_below_feet(s, legs, up) / leg, 2) - 1.5 * mismatch(arm, 0.7 * leg) -
           1.5 * mismatch(vec3_length(trunk), 0.7 * leg);
}

/* Positive if names or known roles put the first chain on the left, and negative for the right. */
static int named_side(const search *s, const limb_pair *limbs, int first_role) {
    int votes = 0;
    for (int i = 0; i < 6; i++) {
        const int chain = i % 2;
        const int32_t node = bone_of(limbs, chain, i / 2);
        for (int side = INB_LEFT; side <= INB_RIGHT; side++) {
            const int weight = (s->body->nodes[node].name.side == side) +
                               8 * (s->roles[inb_sided(first_role + i / 2, side)] == node);
            votes += side == chain ? weight : -weight;
        }
    }
    return votes;
}

/* How far the middle joints stand out from the lines between the limbs' ends. */
static vec3 bend_of(const inb_body *body, const limb_pair *limbs) {
    const double upper = length_of(body, limbs, 0);
    const vec3 straight = vec3_mix(middle_of(body, limbs, 0), middle_of(body, limbs, 2),
                                   upper / (upper + length_of(body, limbs, 1)));
    return vec3_sub(middle_of(body, limbs, 1), straight);
}

/* Toes, knees and thumbs point forward, and elbows back. No axis is assumed: a VRM 0 faces -Z. */
static vec3 find_forward(const inb_body *body, const limb_pair *legs, const limb_pair *arms) {
    const chain_pair *chains = legs->chains;
    const int last = chains->count - 1;
    const vec3 toes = inb_body_middle(body, chains->nodes[0][last], chains->nodes[1][last]);
    const vec3 foot = vec3_sub(toes, middle_of(body, legs, 2));
    const vec3 bends = vec3_sub(bend_of(body, legs), vec3_scale(bend_of(body, arms), 0.5));
    const vec3 thumbs = vec3_mix(inb_way_to_thumb(body, bone_of(arms, 0, 2)),
                                 inb_way_to_thumb(body, bone_of(arms, 1, 2)), 0.5);
    return vec3_add(vec3_add(foot, bends), vec3_scale(thumbs, 0.5));
}

static void fill_limbs(const limb_pair *limbs, int first_role, bool first_is_left, int32_t *roles) {
    for (int i = 0; i < 6; i++) {
        const int side = (i % 2 == 0) == first_is_left ? INB_LEFT : INB_RIGHT;
        inb_fill_role(roles, inb_sided(first_role + i / 2, side), bone_of(limbs, i % 2, i / 2));
    }
}

static bool fill_roles(const search *s, const limb_pair *legs, const limb_pair *arms,
                       int32_t *roles) {
    const inb_body *body = s->body;
    const vec3 leg_span = inb_body_direction(body, bone_of(legs, 1, 0), bone_of(legs, 0, 0));
    const vec3 arm_span = inb_body_direction(body, bone_of(arms, 1, 0), bone_of(arms, 0, 0));
    const bool same_order = vec3_dot(leg_span, arm_span) > 0;
    const int votes = named_side(s, legs, INB_ROLE_LEFT_UPPER_LEG) +
                      named_side(s, arms, INB_ROLE_LEFT_UPPER_ARM) * (same_order ? 1 : -1);
    const vec3 up = vec3_direction(middle_of(body, legs, 2), middle_of(body, arms, 0));
    /* In a mirror image, the bones of the left side are on the right. */
    const double scale = body->nodes[body->nodes[legs->chains->nodes[0][0]].parent].placed.scale;
    const vec3 left =
        vec3_scale(vec3_cross(up, find_forward(body, legs, arms)), scale < 0 ? -1 : 1);
    if (!votes && inb_abs(vec3_dot(left, leg_span)) < CLEAR_SIGN * legs->chains->length)
        return false;
    const bool first_is_left = votes ? votes > 0 : vec3_dot(left, leg_span) > 0;
    fill_limbs(legs, INB_ROLE_LEFT_UPPER_LEG, first_is_left, roles);
    fill_limbs(arms, INB_ROLE_LEFT_UPPER_ARM, first_is_left == same_order, roles);
    return true;
}

bool inb_find_limbs_by_shape(const inb_body *body, int32_t *roles) {
    search s = {.body = body, .roles = roles};
    list_pairs(&s);
    limb_pair best[2] = {0};
    double best_score = 0;
    for (int i = 0; i < s.pair_count; i++) {
        const limb_pair legs = read_as_limbs(&s, &s.pairs[i], INB_ROLE_LEFT_UPPER_LEG, 0);
        for (int k = 0; k < s.pair_count && legs.score > REJECTED; k++) {
            if (k == i) continue;
            const limb_pair arms = read_as_limbs(&s, &s.pairs[k], INB_ROLE_LEFT_UPPER_ARM,
                                                 0.9 * width_of(body, &legs, 0));
            const double score = arms.score > REJECTED ? body_score(&s, &legs, &arms) : REJECTED;
            if (score <= best_score) continue;
            best_score = score;
            best[0] = legs;
            best[1] = arms;
        }
    }
    return !best[0].chains || fill_roles(&s, &best[0], &best[1], roles);
}
