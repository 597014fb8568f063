/* A look: the spine and the neck take their shares of the turn, and the head makes it exact. */
#include "math/precise.h"
#include "pose/ik/ik.h"

/* In turns: the head begins to turn back at the limit, but not before or after these angles. */
#define EARLIEST_RELEASE (135.0F / 360)
#define LATEST_RELEASE (160.0F / 360)

/* A look in the space above its lowest node. */
typedef struct gaze {
    inb_heading posed; /* the head's, before the look. Both directions are unit */
    vec4 target;       /* a point; or with `is_camera`, a direction */
    vec4 camera_up;
    bool is_camera;
} gaze;

/* Turns `forward` towards `direction`, within the limit. Multiplies `weight` by the release. */
static vec4 limited_direction(vec4 forward, vec4 direction, float limit, float *weight) {
    const vec4 sideways = across(direction, forward);
    const float angle = (float)inb_atan2(length(sideways), dot(direction, forward));
    *weight *= 1 - smoothstep(clamp(limit, EARLIEST_RELEASE, LATEST_RELEASE), 0.5F, angle);
    double sine;
    double cosine;
    inb_sincos(lesser(angle, limit) * *weight, &sine, &cosine);
    return forward * (float)cosine + unit(sideways) * (float)sine;
}

/* The heading of a head at `origin`, after the limit and the weight. */
static inb_heading wanted_heading(const gaze *look, const inb_look_def *def, vec4 origin) {
    const vec4 forward = look->posed.forward;
    const vec4 direction = look->is_camera ? look->target : look->target - origin;
    inb_heading wanted = {unit_or(direction, forward), look->posed.up};
    /* This series is never below the limit's cosine, so most looks need no trigonometry. */
    const float limit = def->limit / 360;
    const float radians = lesser(limit, 0.25F) * (float)INB_TAU;
    const float surely_within = 1 - radians * radians * (0.5F - radians * radians / 24);
    float weight = def->weight;
    if (weight < 1 || dot(wanted.forward, forward) <= surely_within) {
        wanted.forward = limited_direction(forward, wanted.forward, limit, &weight);
    }
    if (look->is_camera) wanted.up += (look->camera_up - wanted.up) * weight;

    /* Straight up or down, no roll is level. So the shortest arc takes over near there. */
    const float steepness = smoothstep(0.8F, 1, __builtin_fabsf(dot(wanted.up, wanted.forward)));
    wanted.up += carry(look->posed.up, forward, wanted.forward) * steepness;
    return wanted;
}

static uint32_t nodes_between(const int32_t *parents, int32_t below, int32_t lowest) {
    uint32_t count = 0;
    for (int32_t node = below; node != lowest; node = parents[node]) count++;
    return count;
}

/* Gives each node from the head's parent down to `lowest` its share of a turn. */
static void spread_turn(const inb_posed *posed, const inb_look_def *def, int32_t lowest,
                        const inb_space *head_space, vec4 turn) {
    const int32_t head = (int32_t)def->head;
    const int32_t neck = def->neck == INB_NO_NODE ? head : def->neck;
    const uint32_t neck_count = nodes_between(posed->parents, head, neck);
    const uint32_t spine_count = nodes_between(posed->parents, neck, lowest);
    const vec4 whole = unit4(turn);

    /* A mirroring reverses an axis of rotation. */
    vec4 axis = direction_into(head_space, whole) * determinant(head_space);
    int32_t node = head;
    for (uint32_t i = 0; i <= neck_count + spine_count; i++, node = posed->parents[node]) {
        inb_transform *transform = &posed->pose[node];
        const float volume = transform->scale[0] * transform->scale[1] * transform->scale[2];
        axis = unit(direction_above(transform, axis) * (volume < 0 ? -1.0F : 1.0F));
        if (i == 0) continue;
        const float share = i <= neck_count ? def->neck_share / (float)neck_count
                                            : def->spine_share / (float)spine_count;
        turn_node(transform, with_w(axis * (length(whole) * share), 1 + (whole[3] - 1) * share));
    }
}

static bool is_valid(const inb_skeleton *skeleton, const inb_look_def *def) {
    const uint32_t above_spine = def->neck == INB_NO_NODE ? def->head : (uint32_t)def->neck;
    return inb_is_node(skeleton, def->head) &&
           (def->neck == INB_NO_NODE || inb_is_below(skeleton, def->head, above_spine)) &&
           (def->spine == INB_NO_NODE ||
            inb_is_below(skeleton, above_spine, (uint32_t)def->spine)) &&
           inb_is_share(def->neck_share) && inb_is_share(def->spine_share) &&
           inb_is_share(def->neck_share + def->spine_share) && inb_is_share(def->weight) &&
           inb_is_share(def->limit / 180) && inb_has_direction(def->forward) &&
           inb_is_usable(def->up) && inb_is_usable(def->target) &&
           dot4(load4(def->rotation), load4(def->rotation)) < 1e30F;
}

inb_status inb_ik_look(const inb_skeleton *skeleton, inb_transform *pose, const float *root,
                       const inb_look_def *given) {
    inb_look_def def = inb_look_defaults(0);
    if (!skeleton || !pose || !given || !inb_adopt_def(&def, given)) return INB_ERROR_ARGUMENT;
    if (!is_valid(skeleton, &def)) return INB_ERROR_VALUE;
    if (def.weight == 0) return INB_OK;

    const inb_posed posed = inb_posed_of(skeleton, pose, root);
    const int32_t head = (int32_t)def.head;
    int32_t lowest = def.neck == INB_NO_NODE ? head : def.neck;
    if (def.spine != INB_NO_NODE) lowest = def.spine;
    const int32_t base = posed.parents[lowest];
    inb_space above;
    inb_space head_space;
    inb_space_in_world(&posed, base, &above);
    inb_space_within(&posed, head, base, &head_space);

    const inb_heading own = {load3(def.forward), load3(def.up)};
    gaze look = {.is_camera = dot4(load4(def.rotation), load4(def.rotation)) > TINY_SQUARE};
    look.posed.forward = unit(direction_out_of(&head_space, own.forward));
    look.posed.up = unit(across(direction_out_of(&head_space, own.up), look.posed.forward));
    look.target = point_into(&above, load3(def.target));
    if (look.is_camera) {
        const vec4 rotation = unit4(load4(def.rotation));
        look.target = direction_into(&above, rotate(rotation, (vec4){0, 0, -1, 0}));
        look.camera_up = unit(direction_into(&above, rotate(rotation, (vec4){0, 1, 0, 0})));
    }
    if (!(dot(look.target, look.target) < __builtin_inff() && determinant(&head_space) != 0)) {
        return INB_OK;
    }

    inb_heading wanted = wanted_heading(&look, &def, head_space.origin);
    if (lowest != head) {
        spread_turn(&posed, &def, lowest, &head_space, inb_turn_between(&look.posed, &wanted));
        /* The head has moved, so it sees the target from elsewhere. */
        inb_space neck;
        inb_space_within(&posed, posed.parents[head], base, &neck);
        wanted = wanted_heading(&look, &def, point_out_of(&neck, load3(pose[head].translation)));
        wanted.forward = direction_into(&neck, wanted.forward);
        wanted.up = direction_into(&neck, wanted.up);
    }
    inb_head_node(&pose[head], &own, &wanted, 1);
    return INB_OK;
}
