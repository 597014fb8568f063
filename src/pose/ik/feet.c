/* Feet on uneven ground. Lengths here are in leg lengths, unless they are in world space. */
#include "pose/ik/ik.h"

/* A foot is tilted fully below the first lift, and not at all above the second. */
#define PLANTED_LIFT 0.06F
#define CLEAR_LIFT 0.25F
/* The cosine of the steepest tilt, which is 50 degrees. */
#define STEEPEST_TILT 0.643F
/* The most that a foot rises towards the hips. Above that, the hips rise too. */
#define HIGHEST_STEP 0.6F
/* A foot is not brought nearer to its hip than the first, nor the second from the tightest fold. */
#define CLOSEST_FOLD 0.2F
#define FOLD_MARGIN 0.05F
/* The share of its length to which a leg is straightened, to leave the other leg room. */
#define STRAIGHTEST 0.99F
/* With an ankle outside this range at rest, the model's origin is not on its floor. */
#define LOWEST_ANKLE (-0.1F)
#define HIGHEST_ANKLE 0.6F
#define USUAL_ANKLE 0.1F

/* What becomes of one foot, in world space. */
typedef struct footing {
    vec4 position;
    inb_heading heading; /* of the foot's own Y and Z */
    float rise, leg_length;
    float room_up, room_down; /* how far the leg can take the foot from there, if the hips stay */
} footing;

/* The ground's unit normal, turned to the vertical until it is no steeper than a foot can tilt. */
static vec4 walkable_normal(const inb_ground *ground, vec4 vertical) {
    const vec4 normal = unit_or(load3(ground->normal), vertical);
    if (dot(normal, vertical) >= STEEPEST_TILT) return normal;
    const float sine = square_root(1 - STEEPEST_TILT * STEEPEST_TILT);
    return unit(vertical * STEEPEST_TILT + unit(across(normal, vertical)) * sine);
}

/*
 * A foot that passed close to its hip would make the knee spin. So it stays out of a ball around
 * the hip. The ball's underside is continued as a bowl, so that the limit has no jump.
 */
static void find_room(const inb_posed *posed, const inb_limb *leg, vec4 vertical, footing *foot) {
    const vec4 hip = inb_origin_in_world(posed, (int32_t)leg->upper);
    const vec4 knee = inb_origin_in_world(posed, (int32_t)leg->lower);
    const float thigh = length(knee - hip);
    const float shin = length(foot->position - knee);
    const float below = dot(hip - foot->position, vertical);
    const vec4 aside = across(foot->position - hip, vertical);
    const float aside_squared = dot(aside, aside);

    const float tightest = __builtin_fabsf(thigh - shin) + FOLD_MARGIN * foot->leg_length;
    const float radius = greater(tightest, CLOSEST_FOLD * foot->leg_length);
    const float spread = aside_squared / (2 * radius * radius);
    foot->room_up = greater(below - radius * (1 - spread - 0.5F * spread * spread), 0);
    const float longest = STRAIGHTEST * (thigh + shin);
    const float deepest = square_root(greater(longest * longest - aside_squared, 0));
    foot->room_down = greater(deepest - below, 0);
}

static footing find_footing(const inb_posed *posed, const inb_limb *leg, const inb_feet_def *def,
                            const inb_ground *ground) {
    inb_space model;
    inb_space foot;
    inb_space_in_world(posed, INB_NO_NODE, &model);
    inb_space_in_world(posed, (int32_t)leg->end, &foot);
    const vec4 vertical = unit(load3(def->vertical));
    const vec4 model_up = direction_out_of(&model, load3(leg->up));
    const float scale = length(model_up);
    footing found = {foot.origin, {foot.y, foot.z}, .leg_length = leg->length * scale};
    find_room(posed, leg, vertical, &found);
    if (!inb_has_direction(ground->normal)) return found;

    float ankle = leg->end_height / leg->length;
    if (ankle < LOWEST_ANKLE || ankle > HIGHEST_ANKLE) ankle = USUAL_ANKLE;
    const float height = dot(point_into(&model, foot.origin), load3(leg->up));
    const float lift = (height - leg->end_height) / leg->length;
    const vec4 normal = walkable_normal(ground, vertical);
    const float above = dot(foot.origin - load3(ground->point), normal) / dot(normal, vertical);
    const float depth = above / found.leg_length - (ankle + lift);
    /* Beyond `drop`, the foot comes back at the rate at which it went down. */
    const float followed = depth > def->drop ? greater(2 * def->drop - depth, 0) : depth;
    const float contact = depth > def->drop ? followed / depth : 1;

    const float planted = contact * (1 - smoothstep(PLANTED_LIFT, CLEAR_LIFT, lift));
    const vec4 tilt = unit4(weigh(arc(model_up / scale, normal), planted * def->weight));
    found.heading = (inb_heading){rotate(tilt, foot.y), rotate(tilt, foot.z)};
    /* The ankle keeps its distance from a slope, which is more than its height above that slope. */
    const float clearance = planted * ankle * (1 / dot(normal, vertical) - 1);
    found.rise = (clearance - followed) * found.leg_length * def->weight;
    return found;
}

static bool is_valid(const inb_skeleton *skeleton, const inb_limb legs[2],
                     const inb_feet_def *def) {
    for (int i = 0; i < 2; i++) {
        const inb_ground *ground = &def->ground[i];
        if (!inb_is_limb(skeleton, &legs[i]) || !inb_is_below(skeleton, legs[i].upper, def->hips) ||
            !inb_is_usable(ground->normal) || !inb_is_usable(ground->point)) {
            return false;
        }
    }
    return inb_is_share(def->weight) && def->drop >= 0 && inb_has_direction(def->vertical);
}

inb_status inb_ik_plant_feet(const inb_skeleton *skeleton, inb_transform *pose, const float *root,
                             const inb_limb legs[2], const inb_feet_def *given) {
    inb_feet_def def = inb_feet_defaults(0);
    if (!skeleton || !pose || !legs || !given || !inb_adopt_def(&def, given)) {
        return INB_ERROR_ARGUMENT;
    }
    if (!is_valid(skeleton, legs, &def)) return INB_ERROR_VALUE;
    if (def.weight == 0) return INB_OK;

    const inb_posed posed = inb_posed_of(skeleton, pose, root);
    footing feet[2];
    for (int i = 0; i < 2; i++) feet[i] = find_footing(&posed, &legs[i], &def, &def.ground[i]);
    if (!inb_within(feet[0].rise + feet[1].rise, 1e15) || !(feet[0].leg_length > 0)) return INB_OK;

    /* The hips follow the lower foot, so neither leg has to be straighter than the pose has it. */
    const float lowest = lesser(feet[0].rise, feet[1].rise);
    const float highest = greater(feet[0].rise, feet[1].rise);
    const float needed = greater(highest - HIGHEST_STEP * feet[0].leg_length * def.weight, 0);
    const vec4 vertical = unit(load3(def.vertical));
    /* But where a tucked leg cannot fold far enough, the other leg straightens to make room. */
    const float least = greater(feet[0].rise - feet[0].room_up, feet[1].rise - feet[1].room_up);
    const float most = lesser(feet[0].rise + feet[0].room_down, feet[1].rise + feet[1].room_down);
    const float hips_rise = greater(lesser(lowest, needed), lesser(least, most));
    const vec4 hips_shift = vertical * hips_rise;
    inb_shift_node(&posed, (int32_t)def.hips, hips_shift);

    const inb_heading own = {{0, 1, 0, 0}, {0, 0, 1, 0}};
    inb_reach_def reach = inb_reach_defaults();
    reach.soften = 0;
    for (int i = 0; i < 2; i++) {
        const int32_t foot = (int32_t)legs[i].end;
        if (!inb_is_below(skeleton, legs[i].end, def.hips))
            inb_shift_node(&posed, foot, hips_shift);
        const float rise = lesser(feet[i].rise, hips_rise + feet[i].room_up);
        store3(reach.target, feet[i].position + vertical * rise);
        inb_ik_reach(skeleton, pose, root, &legs[i], &reach);
        inb_head_node_in_world(&posed, foot, &own, &feet[i].heading, 1);
    }
    return INB_OK;
}
