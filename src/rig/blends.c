/* A blend: each clip's share at a value, which clips keep in step, and the pace of their stride. */
#include "rig/rig.h"

/* How much an angle counts beside a distance from the origin, as in Johansen's gradient bands. */
#define ANGLE_WEIGHT (2 * INB_TAU)

/* Far from all the points, the bands can sum to less than this. All the clips then share the rest.
 */
#define LEAST_TOTAL 0.05

/*
 * A clip up to NEAR_LENGTH times as long as a clip of the stride is in the stride too. So is a clip
 * up to FAR_LENGTH times as long, unless it moves at less than CALM_RATE times that clip's rate.
 */
#define NEAR_LENGTH 1.2
#define FAR_LENGTH 3.001
#define CALM_RATE 0.2

/* A clip that moves at most this much of what the most active clip does is a still pose. */
#define STILL_ACTIVITY 0.005

/* What two strides at right angles need, to keep their speed. */
#define MOST_HASTE 1.4142135623730951

/* Without `volatile`, GCC 12 vectorises two such roundings into a plain copy. */
static double rounded_to_float(double number) {
    const volatile float rounded = (float)number;
    return rounded;
}

/* A driver holds floats, and whether one is linked must not change the value. */
inb_vector inb_instance_value(const inb_clip_instance *instance) {
    const inb_world *world = instance->rig->world;
    const inb_stack *driver = inb_stack_of(world, instance->def.driver);
    return driver ? inb_stack_value(world, driver, 0).vector
                  : (inb_vector){{rounded_to_float(instance->def.value),
                                  rounded_to_float(instance->def.value_y)}};
}

/* How far a value has gone from one clip's value to the next clip's, from 0 to 1. */
static double progress_to_next(const inb_weighted_clip *clip, double value) {
    if (value >= clip[1].value) return 1;
    return value > clip->value ? (value - clip->value) / (clip[1].value - clip->value) : 0;
}

static void share_along_line(inb_weighted_clip *clips, uint32_t count, double value) {
    double arrived = 1;
    for (uint32_t i = 0; i < count; i++) {
        const double passed = i + 1 < count ? progress_to_next(&clips[i], value) : 0;
        clips[i].share = arrived - passed;
        arrived = passed;
    }
}

/*
 * The least of a clip's gradient bands at a point. The band of two clips is 1 at the point of `own`
 * and 0 at the other's. Angles are measured one way round: `way` is 1 or -1.
 */
static double least_band(const inb_weighted_clip *own, const inb_weighted_clip *clips,
                         uint32_t count, double radius, double angle, double way) {
    const double swept = inb_fraction(way * (angle - own->angle));
    double least = 1;
    for (const inb_weighted_clip *other = clips; other < clips + count && least > 0; other++) {
        if (other == own || other->value == 0) continue;
        const double arc = inb_fraction(way * (other->angle - own->angle));
        const double around = ANGLE_WEIGHT * (arc < 0.5 ? arc : 1 - arc);
        const double mean_radius = (own->value + other->value) / 2;
        const double outward = (other->value - own->value) / mean_radius;
        const double reached = outward * ((radius - own->value) / mean_radius) +
                               (arc > 0 ? around * around * (swept / arc) : 0);
        least = inb_clamp(1 - reached / (outward * outward + around * around), 0, least);
    }
    return least;
}

/*
 * The bands share the weight among the clips that have a direction. The clip at the origin takes
 * only what the point lacks of their mean radius, so it takes nothing between two directions.
 */
static void share_in_plane(inb_weighted_clip *clips, uint32_t count, double x, double y) {
    const double radius = inb_sqrt(x * x + y * y);
    const double angle = inb_atan2(y, x);
    double total = 0;
    double least_radius = DBL_MAX;
    for (inb_weighted_clip *own = clips; own < clips + count; own++) {
        own->share = 0;
        /* Taking the better of the two ways round leaves no seam between opposite clips. */
        for (int way = -1; way <= 1 && own->value > 0; way += 2) {
            const double band = least_band(own, clips, count, radius, angle, way);
            if (band > own->share) own->share = band;
        }
        total += own->share;
        if (own->value < least_radius) least_radius = own->value;
    }
    /* With no clip at the origin, all the clips stand in for one. */
    const bool has_origin = least_radius == 0;
    const double lacking = total < LEAST_TOTAL ? (LEAST_TOTAL - total) / (count - has_origin) : 0;
    double mean_radius = 0;
    for (inb_weighted_clip *own = clips; own < clips + count; own++) {
        if (own->value > 0) own->share = (own->share + lacking) / (lacking ? LEAST_TOTAL : total);
        mean_radius += own->share * own->value;
    }
    const double full_radius = has_origin ? mean_radius : least_radius;
    const double outward = radius < full_radius ? radius / full_radius : 1;
    for (inb_weighted_clip *own = clips; own < clips + count; own++) {
        const double at_origin = has_origin ? own->value == 0 : 1.0 / count;
        own->share = outward * own->share + (1 - outward) * at_origin;
    }
}

void inb_blend_find_shares(inb_clip_instance *instance) {
    const inb_vector value = inb_instance_value(instance);
    if (value.v[0] == instance->shared_at[0] && value.v[1] == instance->shared_at[1]) return;
    memcpy(instance->shared_at, value.v, sizeof instance->shared_at);
    if (instance->is_planar) {
        share_in_plane(instance->clips, instance->def.clip_count, value.v[0], value.v[1]);
    } else {
        share_along_line(instance->clips, instance->def.clip_count, value.v[0]);
    }
}

static bool keeps_step_with(const inb_tracks *tracks, const inb_tracks *longest) {
    const double length = tracks->duration / longest->duration;
    const bool is_calm = tracks->activity < CALM_RATE * length * longest->activity;
    return length <= (is_calm ? NEAR_LENGTH : FAR_LENGTH);
}

/* The stride starts as the shortest clip that moves, and takes in longer clips while it can. */
static void find_stride(inb_weighted_clip *clips, uint32_t count) {
    double still = 0;
    for (uint32_t i = 0; i < count; i++) {
        const double activity = STILL_ACTIVITY * clips[i].tracks->activity;
        if (activity > still && clips[i].length > 0) still = activity;
    }
    const inb_tracks *longest = NULL;
    for (inb_weighted_clip *clip = clips; clip < clips + count; clip++) {
        /* If nothing moves, all the clips are in the stride. */
        clip->keeps_own_time = still > 0;
        if (clip->tracks->activity > still && clip->length > 0 &&
            (!longest || clip->length < longest->duration)) {
            longest = clip->tracks;
        }
    }
    for (const inb_tracks *judged = NULL; judged != longest;) {
        judged = longest;
        for (inb_weighted_clip *clip = clips; clip < clips + count; clip++) {
            const inb_tracks *tracks = clip->tracks;
            if (tracks->duration < judged->duration || tracks->activity <= still) continue;
            clip->keeps_own_time = !keeps_step_with(tracks, judged);
            if (!clip->keeps_own_time && tracks->duration > longest->duration) longest = tracks;
        }
    }
}

bool inb_blend_lay_out(inb_clip_instance *instance, const inb_play_def *def) {
    inb_weighted_clip *clips = instance->clips;
    instance->is_planar = def->points != NULL;
    instance->shared_at[0] = __builtin_nan("");
    find_stride(clips, def->clip_count);
    for (size_t i = 0; def->points && i < def->clip_count; i++) {
        if (!inb_within(def->points[2 * i], INB_MAX_VALUE) ||
            !inb_within(def->points[2 * i + 1], INB_MAX_VALUE))
            return false;
        const double x = rounded_to_float(def->points[2 * i]);
        const double y = rounded_to_float(def->points[2 * i + 1]);
        clips[i].value = inb_sqrt(x * x + y * y);
        clips[i].angle = clips[i].value > 0 ? inb_atan2(y, x) : 0;
        for (size_t j = 0; j < i; j++) {
            if (clips[j].value == clips[i].value && clips[j].angle == clips[i].angle) return false;
        }
    }
    return true;
}

/* A mix of strides in two directions is shorter than either. This factor makes up for that. */
static double haste(const inb_clip_instance *instance) {
    const inb_root_joint *joint = &instance->rig->root->joints[instance->root_joint];
    inb_vector mixed = {{0}};
    double length = 0;
    for (uint32_t i = 0; i < instance->def.clip_count; i++) {
        const inb_weighted_clip *clip = &instance->clips[i];
        if (clip->keeps_own_time || clip->share == 0) continue;
        inb_vector stride = inb_net_travel(clip->tracks, joint->node);
        stride = inb_scale(&stride, clip->share);
        stride = inb_root_taken(instance, &stride);
        mixed = inb_add_scaled(&mixed, &stride, 1);
        length += inb_normalize(&stride);
    }
    return length > 0 ? inb_clamp(length / inb_normalize(&mixed), 1, MOST_HASTE) : 1;
}

double inb_blend_pace(inb_clip_instance *instance) {
    inb_blend_find_shares(instance);
    double duration = 0;
    double in_stride = 0;
    for (uint32_t i = 0; i < instance->def.clip_count; i++) {
        const inb_weighted_clip *clip = &instance->clips[i];
        if (clip->keeps_own_time) continue;
        duration += clip->share * clip->length;
        in_stride += clip->share;
    }
    if (!(duration > 1e-6 * in_stride)) return 0;
    const double pace = INB_BLEND_CYCLE * in_stride / duration;
    return instance->is_planar && instance->def.root_motion ? pace * haste(instance) : pace;
}
