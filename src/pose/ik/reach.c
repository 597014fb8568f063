/*
 * Two-bone IK, in three moves. The lower bone bends until the limb is as long as the way to the
 * target. The upper bone swings to the target, and then swivels to turn the elbow to the pole.
 * The names here are an arm's, for any limb.
 */
#include "pose/ik/ik.h"

/* Sines of a bend. Below the first, a pose does not show which way the limb bends. */
#define SLIGHT_BEND 0.2F
#define CLEAR_BEND 0.45F
/* An arm's elbow goes at most this far to its relaxed side, once the hand has moved a length. */
#define MOST_RELAXATION 0.85F
/* From the wrist to the middle of the palm, in limb lengths. */
#define PALM_DISTANCE 0.14F
/* The tangent of half the forearm's roll, when the hand has to roll by a quarter of a turn. */
#define FOREARM_ROLL 0.4F
/* In limb lengths: a miss that rounding cannot explain, and the shortest that a limb folds to. */
#define CLEAR_MISS 1e-5F
#define SHORTEST_SPAN 2e-5F
#define BISECTIONS 24

/* A limb in the space above its lower bone, in which that bone turns about the elbow. */
typedef struct elbow_joint {
    inb_space space;   /* within the space above the upper bone, from the shoulder */
    vec4 upper, lower; /* unit: from the shoulder to the elbow, and from there to the hand */
    float upper_length, lower_length;
    vec4 natural;
} elbow_joint;

/* The same limb, bent. */
typedef struct bent_limb {
    vec4 lower;
    vec4 hand, elbow_side; /* in the space above the upper bone, from the shoulder */
} bent_limb;

/*
 * The unit direction, at right angles to the upper bone, in which the limb bends. A clear bend in
 * the pose keeps its plane. A limb that is straight, or bent a little the wrong way, bends the
 * natural way.
 */
static inline vec4 bend_direction(const elbow_joint *joint, float cosine, float sine) {
    const vec4 posed = across(joint->lower, joint->upper);
    const float posed_sine = length(posed);
    if (posed_sine >= CLEAR_BEND) return posed / posed_sine;
    const vec4 natural = unit(across(joint->natural, joint->upper));
    const float added = greater((cosine < 0 ? 1 : sine) - posed_sine, 0) + 1e-4F;
    const float wrong_way = greater(-dot(posed, natural), 0);
    const float doubt = 1 - smoothstep(SLIGHT_BEND, CLEAR_BEND, posed_sine);
    return unit_or(posed + natural * (doubt * (added + 2 * wrong_way)), natural);
}

/* Bends the limb by the law of cosines, until it spans `span` in the joint's own space. */
GEOMETRY void inb_bend_to_span(const elbow_joint *joint, float span, bent_limb *bent) {
    const float longest = joint->upper_length + joint->lower_length;
    const float shortest = __builtin_fabsf(joint->upper_length - joint->lower_length);
    span = clamp(span, greater(shortest, SHORTEST_SPAN * longest), longest);
    const float scale = 0.5F / (joint->upper_length * joint->lower_length);
    const float below_one = (longest - span) * (longest + span) * scale;
    const float above_minus_one = (span - shortest) * (span + shortest) * scale;
    const float cosine = 0.5F * (above_minus_one - below_one);
    const float sine = square_root(below_one * above_minus_one);

    const vec4 sideways = bend_direction(joint, cosine, sine);
    const float along = joint->upper_length + joint->lower_length * cosine;
    const float aside = joint->lower_length * sine;
    const vec4 upper_above = direction_out_of(&joint->space, joint->upper);
    const vec4 sideways_above = direction_out_of(&joint->space, sideways);
    bent->lower = joint->upper * cosine + sideways * sine;
    bent->hand = upper_above * along + sideways_above * aside;
    bent->elbow_side = upper_above * aside - sideways_above * along;
}

/* A non-uniform scale on the upper bone stretches the lower bone as it turns, so this searches. */
static void search_for_bend(const elbow_joint *joint, float distance, bent_limb *bent) {
    float low = 0;
    float high = joint->upper_length + joint->lower_length;
    for (int i = 0; i < BISECTIONS; i++) {
        const float span = 0.5F * (low + high);
        inb_bend_to_span(joint, span, bent);
        *(length(bent->hand) < distance ? &low : &high) = span;
    }
}

static inline bool is_uniform(const inb_space *space) {
    const vec4 squares = {dot(space->x, space->x), dot(space->y, space->y),
                          dot(space->z, space->z)};
    const vec4 skews = {dot(space->x, space->y), dot(space->y, space->z), dot(space->z, space->x)};
    return length(squares - yzx(squares)) + length(skews) < CLEAR_MISS * squares[0];
}

/* Near full length the slack shrinks as a square, so the elbow comes in at a finite speed. */
static inline float softened(float distance, float longest, float soften) {
    const float band = soften * longest;
    if (distance <= longest - band) return distance;
    if (distance >= longest + band) return longest;
    const float left = longest + band - distance;
    return longest - left * left / (4 * band);
}

/* The limb's target and pole in the space above its upper bone, from the shoulder. */
typedef struct limb_goal {
    vec4 target, pole;
} limb_goal;

/*
 * The upper bone's turn. With no pole, the elbow keeps its side through the swing. On the shortest
 * arc it would spin when the target is opposite the limb, so a long swing goes by the limb's
 * center.
 */
static inline vec4 shoulder_turn(const inb_limb *limb, const inb_reach_def *def,
                                 const limb_goal *goal, const bent_limb *bent, float relaxation) {
    const vec4 from = unit(bent->hand);
    const vec4 to = unit_or(goal->target, from);
    const vec4 side = unit(across(bent->elbow_side, from));
    const vec4 center = load3(limb->center);
    vec4 wanted_side;
    if (def->has_pole) {
        wanted_side = unit(goal->pole);
    } else {
        const vec4 way = to - from;
        const vec4 via = unit_or(from + to + center * (0.5F * dot(way, way)), center);
        wanted_side = carry(carry(side, from, via), via, to);
        if (relaxation > 0) {
            const vec4 relaxed_side = carry(across(load3(limb->relaxed), center), center, to);
            wanted_side += (relaxed_side - wanted_side) * relaxation;
        }
    }
    const vec4 turn = multiply(twist(to, carry(side, from, to), wanted_side), arc(from, to));
    return turn[3] < 0 ? -turn : turn;
}

/* `hand` is in the space above the lower bone. */
static inline void turn_bones(const inb_posed *posed, const inb_limb *limb,
                              const inb_reach_def *def, vec4 target, vec4 hand) {
    inb_transform *upper = &posed->pose[limb->upper];
    inb_transform *lower = &posed->pose[limb->lower];
    const vec4 shoulder = with_w(load4(upper->translation), 0);
    const vec4 elbow = with_w(load4(lower->translation), 0);
    inb_space above;
    inb_space_in_world(posed, posed->parents[limb->upper], &above);
    limb_goal goal = {point_into(&above, target) - shoulder, {0}};
    if (def->has_pole) goal.pole = point_into(&above, load3(def->pole)) - shoulder;

    elbow_joint joint = {.natural = load3(limb->bend)};
    inb_space_within(posed, posed->parents[limb->lower], posed->parents[limb->upper], &joint.space);
    joint.space.origin -= shoulder;
    joint.upper = elbow;
    if (posed->parents[limb->lower] != (int32_t)limb->upper) {
        joint.upper += direction_into(&joint.space, joint.space.origin);
    }
    joint.upper_length = length(joint.upper);
    joint.lower_length = length(hand - elbow);
    joint.upper /= joint.upper_length;
    joint.lower = (hand - elbow) / joint.lower_length;

    const float scale = length(direction_out_of(&joint.space, joint.upper));
    const float longest = scale * (joint.upper_length + joint.lower_length);
    const float full_distance = length(goal.target);
    if (!(longest * joint.upper_length * joint.lower_length > 0 && full_distance < 1e19F)) return;
    bent_limb bent;
    const float distance = softened(full_distance, longest, def->soften);
    inb_bend_to_span(&joint, distance / scale, &bent);
    const float miss = dot(bent.hand, bent.hand) - distance * distance;
    if (__builtin_fabsf(miss) > CLEAR_MISS * longest * distance && !is_uniform(&joint.space)) {
        search_for_bend(&joint, distance, &bent);
    }

    float relaxation = 0;
    if (!def->has_pole && inb_has_direction(limb->relaxed)) {
        const float moved = length(goal.target - point_out_of(&joint.space, hand));
        relaxation = MOST_RELAXATION * lesser(moved / longest, 1);
    }
    turn_node(lower, weigh(arc(joint.lower, bent.lower), def->weight));
    turn_node(upper, weigh(shoulder_turn(limb, def, &goal, &bent, relaxation), def->weight));
}

/* Where an end outside the limb lies, in the lower bone's own space. */
static vec4 loose_tip(const inb_posed *posed, const inb_limb *limb) {
    inb_space lower;
    inb_space_in_world(posed, (int32_t)limb->lower, &lower);
    return point_into(&lower, inb_origin_in_world(posed, (int32_t)limb->end));
}

static void carry_loose_end(const inb_posed *posed, const inb_limb *limb, vec4 tip) {
    inb_space lower;
    inb_space_in_world(posed, (int32_t)limb->lower, &lower);
    const vec4 end = inb_origin_in_world(posed, (int32_t)limb->end);
    inb_shift_node(posed, (int32_t)limb->end, point_out_of(&lower, tip) - end);
}

/*
 * Rolls the forearm part of the way that the thumb has to go, so that the skin does not pinch at
 * the wrist. The roll follows a sine, and so has no jump when the hand is upside down.
 */
static void roll_forearm(const inb_posed *posed, const inb_limb *limb, vec4 tip, vec4 thumb_goal,
                         float weight) {
    inb_space above;
    inb_space hand;
    inb_space_in_world(posed, posed->parents[limb->lower], &above);
    inb_space_in_world(posed, (int32_t)limb->end, &hand);
    const vec4 axis = unit(direction_above(&posed->pose[limb->lower], tip));
    const vec4 thumb = unit(direction_into(&above, direction_out_of(&hand, load3(limb->thumb))));
    const float sine = dot(cross(axis, thumb), unit(direction_into(&above, thumb_goal)));
    turn_node(&posed->pose[limb->lower], with_w(axis * (FOREARM_ROLL * sine * weight), 1));
}

static void hold_rotation(const inb_posed *posed, const inb_limb *limb, const inb_reach_def *def,
                          vec4 tip) {
    const vec4 rotation = unit4(load4(def->rotation));
    /* A grip's +Y points up the arm, and its -Z along the thumb. */
    inb_heading own = {{0, 1, 0, 0}, {0, 0, 1, 0}};
    const inb_heading goal = {rotate(rotation, own.forward), rotate(rotation, own.up)};
    if (def->hold == INB_HOLD_GRIP) {
        own = (inb_heading){-load3(limb->fingers), -load3(limb->thumb)};
        roll_forearm(posed, limb, tip, -goal.up, def->weight);
    }
    inb_head_node_in_world(posed, (int32_t)limb->end, &own, &goal, def->weight);
}

/* From the middle of a grip to the wrist, in world space. */
static vec4 wrist_offset(const inb_posed *posed, const inb_limb *limb, const inb_reach_def *def) {
    inb_space model;
    inb_space_in_world(posed, INB_NO_NODE, &model);
    const float distance = PALM_DISTANCE * limb->length * length(model.y);
    return rotate(unit4(load4(def->rotation)), (vec4){0, distance, 0, 0});
}

static bool is_valid(const inb_reach_def *def) {
    const float square = dot4(load4(def->rotation), load4(def->rotation));
    const bool has_rotation = square > TINY_SQUARE && square < 1e30F;
    return inb_is_share(def->weight) && inb_is_share(def->soften) && inb_is_usable(def->target) &&
           (!def->has_pole || inb_is_usable(def->pole)) &&
           (def->hold == INB_HOLD_NONE || ((uint32_t)def->hold <= INB_HOLD_GRIP && has_rotation));
}

inb_status inb_ik_reach(const inb_skeleton *skeleton, inb_transform *pose, const float *root,
                        const inb_limb *limb, const inb_reach_def *given) {
    inb_reach_def own;
    const inb_reach_def *def = given;
    if (!skeleton || !pose || !limb || !given) return INB_ERROR_ARGUMENT;
    if (given->size != sizeof own) {
        own = inb_reach_defaults();
        if (!inb_adopt_def(&own, given)) return INB_ERROR_ARGUMENT;
        def = &own;
    }
    if (!inb_is_limb(skeleton, limb) || !is_valid(def)) return INB_ERROR_VALUE;
    if (def->weight == 0) return INB_OK;

    const inb_posed posed = inb_posed_of(skeleton, pose, root);
    vec4 target = load3(def->target);
    if (def->hold == INB_HOLD_GRIP) target += wrist_offset(&posed, limb, def);

    /* An end outside the limb is taken to be fixed to the lower bone, where the pose has it. */
    const int32_t lower = (int32_t)limb->lower;
    const int32_t end = (int32_t)limb->end;
    const bool is_loose = !inb_is_below(skeleton, limb->end, limb->lower);
    const vec4 tip = is_loose ? loose_tip(&posed, limb) : inb_origin_within(&posed, end, lower);
    const vec4 hand = direction_above(&pose[lower], tip) + load3(pose[lower].translation);
    turn_bones(&posed, limb, def, target, hand);
    if (is_loose) carry_loose_end(&posed, limb, tip);
    if (def->hold != INB_HOLD_NONE) hold_rotation(&posed, limb, def, tip);
    return INB_OK;
}
