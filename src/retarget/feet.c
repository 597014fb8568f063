/* Decides where each foot should be, at each frame of a clip. Heights are in leg lengths. */
#include "retarget/feet.h"

/* A foot is planted below the first height, and free above the second. */
static const double PLANTED[2] = {0.04, 0.09};
/* Between these heights, the foot's own height gives way to the directions of its leg. */
static const double NEAR_GROUND[2] = {0.05, 0.3};
/* In seconds: about how long a correction lasts in a planted foot, and in a free foot. */
#define PLANTED_MEMORY 30.0
#define FREE_MEMORY 0.05
/* The most by which a component of the hips' tilt changes in a second: about 170 degrees. */
#define TILT_RATE 1.5

/* Falls smoothly from 1 to 0 across a range. */
static double fade_over(double value, const double range[2]) {
    const double s = inb_clamp((range[1] - value) / (range[1] - range[0]), 0, 1);
    return s * s * (3 - 2 * s);
}

/* The way from the ankle to the toes of a flat foot in the T-pose. Zero if there are no toes. */
static vec3 foot_shape(const inb_body *body, const inb_stance *stance, int side) {
    const int foot = inb_sided(INB_ROLE_LEFT_FOOT, side);
    if (stance->toes[side] == INB_NO_NODE) return (vec3){0, 0, 0};
    const vec3 offset = vec3_sub(inb_body_position(body, stance->toes[side]),
                                 inb_body_position(body, stance->roles[foot]));
    return quat_rotate(quat_inverse(stance->turns[foot]), offset);
}

/* A skeleton with no toes borrows the shape of the other's foot. */
static vec3 shape_or_other(vec3 shape, vec3 other) {
    return vec3_dot(shape, shape) > 0 ? shape : other;
}

/* The rotation of a target bone from the T-pose. */
static quat turn_of(const inb_retargeter *r, const similarity *target, int role) {
    const int32_t node = r->target_stance.roles[role];
    const quat to_bone = quat_inverse(r->target.nodes[node].placed.rotation);
    return quat_multiply(target[node].rotation,
                         quat_multiply(to_bone, r->target_stance.turns[role]));
}

/* The lower of a foot's heel and toes, each measured from where it is in a flat foot. */
static double lowest_of(vec3 ankle, vec3 toes, vec3 shape, const inb_stance *stance) {
    return lesser(ankle.y, toes.y - shape.y) - stance->ankle_height - stance->ground.y;
}

void inb_measure_feet(const inb_retargeter *r, const similarity *source, const similarity *target,
                      inb_feet_frame *frame) {
    const double length = r->target_stance.leg_length;
    for (int side = INB_LEFT; side <= INB_RIGHT; side++) {
        const int thigh = inb_sided(INB_ROLE_LEFT_UPPER_LEG, side);
        const int foot = thigh + 2;
        const int32_t *nodes = r->target_stance.roles + thigh;
        const vec3 shapes[2] = {foot_shape(&r->source, &r->source_stance, side),
                                foot_shape(&r->target, &r->target_stance, side)};
        const vec3 source_shape = shape_or_other(shapes[0], shapes[1]);
        const vec3 target_shape = shape_or_other(shapes[1], shapes[0]);
        const quat turn = turn_of(r, target, foot);

        inb_leg_frame *leg = &frame->legs[side];
        leg->hip = target[nodes[0]].position;
        leg->knee = target[nodes[1]].position;
        leg->ankle = target[nodes[2]].position;
        leg->forward = quat_rotate(turn_of(r, target, thigh), (vec3){0, 0, 1});
        const vec3 toes = vec3_add(leg->ankle, quat_rotate(turn, target_shape));
        const vec3 source_ankle = source[r->source_stance.roles[foot]].position;
        const int32_t toe_node = r->source_stance.toes[side];
        const vec3 source_toes = toe_node != INB_NO_NODE
                                     ? source[toe_node].position
                                     : vec3_add(source_ankle, quat_rotate(turn, source_shape));

        leg->ankle_gap = vec3_sub(leg->ankle, source_ankle);
        leg->toe_gap = vec3_sub(toes, source_toes);
        const double heel_lift = source_ankle.y - (source_toes.y - source_shape.y);
        leg->toe_share =
            toe_node == INB_NO_NODE ? 0 : inb_clamp(0.5 + heel_lift / (0.02 * length), 0, 1);
        leg->clearance = lowest_of(source_ankle, source_toes, source_shape, &r->source_stance);
        leg->move.y = leg->clearance - lowest_of(leg->ankle, toes, target_shape, &r->target_stance);
    }
}

/*
 * How far the clip's ground is above the feet of the source's reference pose. A BVH rests with its
 * hips at the origin, but its clips have the ground there.
 */
static double find_ground(const inb_retargeter *r, const inb_feet_frame *frames, uint32_t count) {
    if (r->source_stance.is_ground_known) return 0;
    double lowest = DBL_MAX;
    for (uint32_t i = 0; i < count; i++)
        lowest = lesser(lowest, lesser(frames[i].legs[0].clearance, frames[i].legs[1].clearance));
    const double origin =
        r->source.nodes[INB_NO_NODE].placed.position.y - r->source_stance.ground.y;
    const double near = 0.15 * r->source_stance.leg_length;
    if (inb_abs(lowest - origin) < near) return lowest;
    return inb_abs(lowest - origin) < inb_abs(lowest) ? origin : 0;
}

/* How strongly a frame holds the foot where the frame before had it. */
static double stiffness_before(const inb_feet_frame *frame, int side, double length) {
    const double clearance = greater(frame->legs[side].clearance, frame[-1].legs[side].clearance);
    const double planted = fade_over(clearance / length, PLANTED);
    const double memory = 1 / (planted / PLANTED_MEMORY + (1 - planted) / FREE_MEMORY);
    return memory * memory / greater(frame->time - frame[-1].time, 1e-4);
}

/* How much further the target's foot has moved than the source's, at the point that is lowest. */
static vec3 slip_before(const inb_feet_frame *frame, int side) {
    const inb_leg_frame *now = &frame->legs[side];
    const inb_leg_frame *before = &frame[-1].legs[side];
    return vec3_mix(vec3_sub(now->ankle_gap, before->ankle_gap),
                    vec3_sub(now->toe_gap, before->toe_gap),
                    (now->toe_share + before->toe_share) / 2);
}

/*
 * Finds the level moves that are smallest over time, and that cancel each slip in proportion to its
 * stiffness. That is a tridiagonal system. If `ends` is given, the first and last moves are held to
 * it.
 */
static void cancel_slips(inb_feet_frame *frames, uint32_t count, int side, double length,
                         const vec3 *ends) {
    double behind = 0;
    vec3 pushed = {0, 0, 0};
    for (uint32_t i = 0; i < count; i++) {
        inb_leg_frame *leg = &frames[i].legs[side];
        const bool is_last = i + 1 == count;
        const double ahead = is_last ? 0 : stiffness_before(&frames[i + 1], side, length);
        const vec3 slip = is_last ? (vec3){0, 0, 0} : slip_before(&frames[i + 1], side);
        const double span = frames[is_last ? i : i + 1].time - frames[i ? i - 1 : 0].time;
        const double diagonal = greater(span / 2, 1e-4) + behind + ahead;
        const bool is_held = ends && (i == 0 || is_last);
        leg->carry = is_held ? 0 : ahead / diagonal;
        leg->slide =
            is_held ? *ends : vec3_scale(vec3_add(pushed, vec3_scale(slip, ahead)), 1 / diagonal);
        behind = ahead * (1 - leg->carry);
        pushed = vec3_scale(vec3_sub(leg->slide, slip), ahead);
    }
    for (uint32_t i = count - 1; i-- > 0;) {
        inb_leg_frame *leg = &frames[i].legs[side];
        leg->slide = vec3_add(leg->slide, vec3_scale(frames[i + 1].legs[side].slide, leg->carry));
    }
}

static bool ends_as_it_starts(const inb_feet_frame *frames, uint32_t count, int side,
                              double length) {
    const inb_leg_frame *first = &frames[0].legs[side];
    const inb_leg_frame *last = &frames[count - 1].legs[side];
    const double change =
        vec3_distance(vec3_sub(first->ankle, first->hip), vec3_sub(last->ankle, last->hip)) +
        vec3_distance(first->ankle_gap, last->ankle_gap);
    return change <= 0.02 * length;
}

/* A clip that ends as it starts gets the same move at both ends, so that it still loops. */
static void hold_foot(inb_feet_frame *frames, uint32_t count, int side, double length) {
    cancel_slips(frames, count, side, length, NULL);
    if (!ends_as_it_starts(frames, count, side, length)) return;
    const vec3 ends = vec3_mix(frames[0].legs[side].slide, frames[count - 1].legs[side].slide, 0.5);
    cancel_slips(frames, count, side, length, &ends);
}

/* The hips rise or sink with the planted feet, which leaves the legs only the difference to make
 * up. */
static void plant_frame(inb_feet_frame *frame, double length) {
    double nearness[2];
    double rise = 0;
    for (int side = INB_LEFT; side <= INB_RIGHT; side++) {
        inb_leg_frame *leg = &frame->legs[side];
        nearness[side] = fade_over(leg->clearance / length, NEAR_GROUND);
        leg->planted = nearness[side] * (0.02 + fade_over(leg->clearance / length, PLANTED)) / 1.02;
        rise += leg->planted * leg->move.y;
    }
    const double total = frame->legs[0].planted + frame->legs[1].planted;
    rise = total > 0 ? greater(nearness[0], nearness[1]) * rise / total : 0;
    frame->shift = (vec3){0, rise, 0};
    for (int side = INB_LEFT; side <= INB_RIGHT; side++) {
        inb_leg_frame *leg = &frame->legs[side];
        const double to_ground = leg->move.y - greater(leg->clearance, 0);
        const double lift = greater(rise + nearness[side] * (leg->move.y - rise), to_ground);
        leg->move = (vec3){leg->slide.x, lift, leg->slide.z};
        leg->slack = lift - to_ground;
    }
    frame->tilt = NO_ROTATION;
    inb_bend_legs(frame, true, length);
    const vec3 tilt = {frame->tilt.x, frame->tilt.y, frame->tilt.z};
    frame->tilt_bounds[0] = vec3_greater(tilt, (vec3){0, 0, 0});
    frame->tilt_bounds[1] = vec3_greater(vec3_scale(tilt, -1), (vec3){0, 0, 0});
}

static void spread_tilt(const inb_feet_frame *from, inb_feet_frame *to, double seconds) {
    const double fall = TILT_RATE * seconds;
    for (int i = 0; i < 2; i++)
        to->tilt_bounds[i] = vec3_greater(to->tilt_bounds[i],
                                          vec3_sub(from->tilt_bounds[i], (vec3){fall, fall, fall}));
}

/*
 * A tilt that only one or two frames need would be a twitch, so the frames around them lead up to
 * it and away from it. In a loop, the second round goes on across the ends.
 */
static void ease_tilts(inb_feet_frame *frames, uint32_t count, double length) {
    inb_feet_frame *last = &frames[count - 1];
    const bool loops = ends_as_it_starts(frames, count, INB_LEFT, length) &&
                       ends_as_it_starts(frames, count, INB_RIGHT, length);
    for (int round = 0; round <= loops; round++) {
        if (round > 0) {
            spread_tilt(frames, last, 0);
            spread_tilt(last, frames, 0);
        }
        for (inb_feet_frame *frame = frames; frame < last; frame++)
            spread_tilt(frame, frame + 1, frame[1].time - frame->time);
        for (inb_feet_frame *frame = last; frame > frames; frame--)
            spread_tilt(frame, frame - 1, frame->time - frame[-1].time);
    }
    for (inb_feet_frame *frame = frames; frame <= last; frame++) {
        const vec3 tilt = vec3_sub(frame->tilt_bounds[0], frame->tilt_bounds[1]);
        if (tilt.x == frame->tilt.x && tilt.y == frame->tilt.y && tilt.z == frame->tilt.z) continue;
        frame->tilt = (quat){tilt.x, tilt.y, tilt.z, inb_sqrt(1 - vec3_dot(tilt, tilt))};
        inb_bend_legs(frame, false, length);
    }
}

void inb_plant_clip_feet(const inb_retargeter *r, inb_feet_frame *frames, uint32_t count) {
    const double length = r->target_stance.leg_length;
    const double ground = find_ground(r, frames, count);
    for (int side = INB_LEFT; side <= INB_RIGHT; side++) {
        for (uint32_t i = 0; i < count; i++) frames[i].legs[side].clearance -= ground;
        hold_foot(frames, count, side, length);
    }
    for (uint32_t i = 0; i < count; i++) plant_frame(&frames[i], length);
    ease_tilts(frames, count, length);
    for (uint32_t i = 0; i < count; i++) frames[i].shift.y -= ground;
}
