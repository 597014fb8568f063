/*
 * Brings one frame's ankles to their goals. Each bone of a leg may leave the source's direction
 * only by a small angle. What the legs cannot do, the hips do: they move by the part that both feet
 * lack, and tilt by the part in which the feet differ. Height comes before the place on the ground.
 */
#include "retarget/feet.h"

/* 9 degrees, which leaves room for the curve between two keys. */
#define MAX_SWING_COSINE 0.98769
#define MAX_SWING_SINE 0.15643
#define MAX_TILT_SINE 0.1305 /* of half of 15 degrees */
#define MAX_TURN_SINE 0.3007 /* of half of 35 degrees, about the vertical */
#define ROUNDS 16

/* The unit vector nearest to `wanted` that is within the allowed angle of `own`. */
static vec3 limit_swing(vec3 own, vec3 wanted) {
    if (vec3_dot(own, wanted) >= MAX_SWING_COSINE) return wanted;
    const vec3 aside = vec3_unit(vec3_across(wanted, own));
    return vec3_unit(
        vec3_add(vec3_scale(own, MAX_SWING_COSINE), vec3_scale(aside, MAX_SWING_SINE)));
}

typedef struct leg_solver {
    vec3 own[2], bent[2]; /* the directions of the thigh and the shin, before and after */
    double lengths[2];
    vec3 pole, goal;
} leg_solver;

static leg_solver start_leg(const inb_leg_frame *leg) {
    const vec3 thigh = vec3_direction(leg->hip, leg->knee);
    const vec3 shin = vec3_direction(leg->knee, leg->ankle);
    /* A knee bends further the way that it is bent. A straight knee bends forward. */
    const vec3 bend = vec3_sub(thigh, shin);
    return (leg_solver){
        .own = {thigh, shin},
        .bent = {thigh, shin},
        .lengths = {vec3_distance(leg->hip, leg->knee), vec3_distance(leg->knee, leg->ankle)},
        .pole = vec3_add(bend, vec3_scale(leg->forward, greater(0.04 - vec3_length(bend), 0))),
        .goal = vec3_add(leg->ankle, leg->move)};
}

/* Two-bone inverse kinematics within the limits. Returns what is left of the way to the goal. */
static vec3 reach_goal(leg_solver *leg, vec3 hip) {
    const double upper = leg->lengths[0];
    const double lower = leg->lengths[1];
    const vec3 way = vec3_sub(leg->goal, hip);
    const vec3 lack =
        vec3_sub(way, vec3_add(vec3_scale(leg->bent[0], upper), vec3_scale(leg->bent[1], lower)));
    if (vec3_dot(lack, lack) < 1e-12 * upper * upper) return lack;
    const double distance = vec3_length(way);
    if (!(upper * distance > 0)) return (vec3){0, 0, 0};
    const vec3 line = vec3_scale(way, 1 / distance);
    const double cosine = inb_clamp(
        (upper * upper + distance * distance - lower * lower) / (2 * upper * distance), -1, 1);
    const vec3 out = vec3_unit(vec3_across(leg->pole, line));
    const vec3 thigh =
        vec3_add(vec3_scale(line, cosine), vec3_scale(out, inb_sqrt(1 - cosine * cosine)));

    leg->bent[0] = limit_swing(leg->own[0], vec3_unit(thigh));
    leg->bent[1] = limit_swing(leg->own[1], vec3_direction(vec3_scale(leg->bent[0], upper), way));
    const vec3 shin = vec3_scale(leg->bent[1], lower);
    leg->bent[0] = limit_swing(leg->own[0], vec3_direction(shin, way));
    return vec3_sub(way, vec3_add(vec3_scale(leg->bent[0], upper), shin));
}

/* Adds a small rotation, given as its axis times its angle. */
static quat add_tilt(quat tilt, vec3 turn) {
    vec3 axis = vec3_add((vec3){tilt.x, tilt.y, tilt.z}, vec3_scale(turn, 0.5));
    const double turn_sine = inb_clamp(axis.y, -MAX_TURN_SINE, MAX_TURN_SINE);
    axis.y = 0;
    const double sine = vec3_length(axis);
    if (sine > MAX_TILT_SINE) axis = vec3_scale(axis, MAX_TILT_SINE / sine);
    axis.y = turn_sine;
    return (quat){axis.x, axis.y, axis.z, inb_sqrt(1 - vec3_dot(axis, axis))};
}

/*
 * How much a leg's lack counts, on each axis. A foot in the air counts for little, except in height
 * if it falls so far short that it goes into the ground.
 */
static vec3 weight_of(const inb_leg_frame *leg, vec3 lack) {
    const double sunk = lack.y > leg->slack ? 1 - leg->slack / lack.y : 0;
    return (vec3){leg->planted, greater(leg->planted, sunk), leg->planted};
}

static vec3 weighted(vec3 v, vec3 weight) {
    return (vec3){v.x * weight.x, v.y * weight.y, v.z * weight.z};
}

/* The weighted mean of two lacks, or less if their weights are small. */
static vec3 shared_lack(const vec3 lacks[2], const vec3 weights[2]) {
    const vec3 sum = vec3_add(weighted(lacks[0], weights[0]), weighted(lacks[1], weights[1]));
    const vec3 total = vec3_add(weights[0], weights[1]);
    return (vec3){sum.x / greater(total.x, 1), sum.y / greater(total.y, 1),
                  sum.z / greater(total.z, 1)};
}

void inb_bend_legs(inb_feet_frame *frame, bool may_tilt, double leg_length) {
    leg_solver legs[2] = {start_leg(&frame->legs[0]), start_leg(&frame->legs[1])};
    const vec3 middle = vec3_mix(frame->legs[0].hip, frame->legs[1].hip, 0.5);
    const vec3 to_left = vec3_sub(frame->legs[0].hip, middle);
    const double leverage = 2 * vec3_dot(to_left, to_left) + 0.01 * leg_length * leg_length;
    for (int round = 1;; round++) {
        const vec3 pelvis = vec3_add(middle, frame->shift);
        const vec3 side = quat_rotate(frame->tilt, to_left);
        const vec3 lacks[2] = {reach_goal(&legs[0], vec3_add(pelvis, side)),
                               reach_goal(&legs[1], vec3_sub(pelvis, side))};
        const vec3 weights[2] = {weight_of(&frame->legs[0], lacks[0]),
                                 weight_of(&frame->legs[1], lacks[1])};
        const double miss = vec3_length(weighted(lacks[0], weights[0])) +
                            vec3_length(weighted(lacks[1], weights[1]));
        if (round == ROUNDS || miss < 3e-4 * leg_length) break;

        frame->shift = vec3_add(frame->shift, shared_lack(lacks, weights));
        const vec3 difference =
            weighted(vec3_sub(lacks[0], lacks[1]), weighted(weights[0], weights[1]));
        const vec3 turn = vec3_scale(vec3_cross(side, difference), 1 / leverage);
        if (may_tilt) frame->tilt = add_tilt(frame->tilt, turn);
        if (round < ROUNDS / 2) continue;
        /* If the feet still differ in height, each gives up the place that it cannot reach. */
        const double yield = lesser(inb_abs(difference.y) / (0.02 * leg_length), 1);
        for (int i = 0; i < 2; i++)
            legs[i].goal = vec3_sub(legs[i].goal, weighted(lacks[i], (vec3){yield, 0, yield}));
    }
    for (int i = 0; i < 2; i++) {
        frame->legs[i].thigh = inb_quat_swing(legs[i].own[0], legs[i].bent[0]);
        frame->legs[i].shin = inb_quat_swing(legs[i].own[1], legs[i].bent[1]);
    }
}
