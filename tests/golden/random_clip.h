/* Seeded random clips and poses that between them use every feature. Needs no libm or cmocka. */
#ifndef TESTS_RANDOM_CLIP_H
#define TESTS_RANDOM_CLIP_H

#include <inbetween/inbetween.h>

#include "../c/support/random.h"

#define MOST_VALUES 12

static inline bool one_in(uint64_t *seed, uint32_t odds) { return random_below(seed, odds) == 0; }

/* Often round, so that steps land exactly on keys and boundaries. */
static inline double random_time(uint64_t *seed, double longest) {
    if (one_in(seed, 3)) return random_between(seed, 0, longest);
    return 50.0 * random_below(seed, (uint32_t)(longest / 50) + 1);
}

static inline void random_floats(uint64_t *seed, float *floats, size_t count, double low,
                                 double high) {
    for (size_t i = 0; i < count; i++) floats[i] = (float)random_between(seed, low, high);
}

static inline inb_easing random_easing(uint64_t *seed) {
    /* Any run of these is a linear(): with a jump, overshoot, and ends short of 0 and 1 or past. */
    static const float points[] = {-0.2F, 0.1F,  0,     0, 0.3F, 1.2F, 0.3F,
                                   0.6F,  0.55F, -0.1F, 1, 1,    1.5F, 0.9F};
    if (one_in(seed, 12)) {
        size_t first = random_below(seed, 3);
        return inb_easing_from_points(points + 2 * first, 3 + random_below(seed, 3));
    }
    inb_easing easing = {.curve = (inb_curve)random_below(seed, INB_EASE_COUNT)};
    if (easing.curve == INB_EASE_CUBIC_BEZIER) {
        random_floats(seed, easing.parameters, 4, 0, 1);
        easing.parameters[1] = easing.parameters[1] * 3 - 1;
    } else if (easing.curve == INB_EASE_STEPS) {
        easing.parameters[0] = (float)(2 + random_below(seed, 9));
        easing.parameters[1] = (float)random_below(seed, 4);
    }
    return easing;
}

static inline inb_pose random_pose(uint64_t *seed) {
    inb_pose pose = inb_pose_identity();
    float euler[3];
    random_floats(seed, euler, 3, -180, 180);
    inb_euler_to_quaternion(euler, pose.rotation);
    random_floats(seed, pose.value, 4, 0, 1);
    random_floats(seed, pose.position, 3, -10, 10);
    random_floats(seed, pose.scale, 3, 0.5, 2);
    random_floats(seed, pose.offset, 2, -2, 2);
    random_floats(seed, pose.tiling, 2, 0.5, 2);
    return pose;
}

static inline void random_values(uint64_t *seed, inb_type type, float *values, size_t count) {
    size_t width = inb_type_width(type);
    bool unit = type == INB_TYPE_COLOR || type == INB_TYPE_BOOLEAN;
    double size = unit ? 1 : type == INB_TYPE_EULER ? 400 : 10;
    if (type == INB_TYPE_COLOR && one_in(seed, 3)) size = 1.5;
    random_floats(seed, values, count * width, unit ? 0 : -size, size);
    for (size_t i = 0; i < count; i++) {
        if (type == INB_TYPE_BOOLEAN) values[i] = values[i] > 0.5F ? 1 : 0;
        if (i > 0 && one_in(seed, 8))
            memcpy(values + i * width, values + (i - 1) * width, width * sizeof(float));
    }
    if (one_in(seed, 4)) memcpy(values + (count - 1) * width, values, width * sizeof(float));
}

static inline void random_timing(uint64_t *seed, inb_keyframes_def *def) {
    def->duration = random_time(seed, 1500);
    def->repeat = one_in(seed, 2) ? INB_FOREVER : (int32_t)random_below(seed, 4);
    if (one_in(seed, 4)) def->delay = random_time(seed, 600) - 200;
    if (one_in(seed, 5)) def->repeat_delay = random_time(seed, 200);
    if (one_in(seed, 3)) def->direction = (inb_direction)random_below(seed, 4);
    if (one_in(seed, 2)) def->fill = (inb_fill)random_below(seed, 4);
    def->yoyo = one_in(seed, 5);
    def->frame_events = one_in(seed, 6);
}

static inline void random_curve(uint64_t *seed, inb_keyframes_def *def) {
    bool rotation = def->type == INB_TYPE_EULER || def->type == INB_TYPE_QUATERNION;
    if (one_in(seed, 3)) return;
    def->interpolation = (inb_interpolation)random_below(seed, INB_INTERPOLATION_SQUAD + 1);
    if (!rotation && def->interpolation == INB_INTERPOLATION_SLERP)
        def->interpolation = INB_INTERPOLATION_LINEAR;
    if (!rotation && def->interpolation == INB_INTERPOLATION_SQUAD)
        def->interpolation = INB_INTERPOLATION_SPLINE;
    if (def->type == INB_TYPE_COLOR) def->color_space = (inb_color_space)random_below(seed, 4);
    if (def->type == INB_TYPE_VEC3) def->orient = (inb_orient)random_below(seed, 3);
    if (def->type != INB_TYPE_BOOLEAN && def->interpolation != INB_INTERPOLATION_STEP &&
        one_in(seed, 5)) {
        def->pace = INB_PACE_CONSTANT;
    }
}

/* Keeps the values and timing, but not the curve. */
static inline void random_spring(uint64_t *seed, inb_keyframes_def *def, float velocity[4]) {
    static const double bounces[] = {0, 1e-9, -1e-9, 0.3};
    def->to_count = 1;
    def->key_count = def->easing_count = 0;
    def->duration = INB_AUTO;
    def->interpolation = INB_INTERPOLATION_LINEAR;
    def->pace = INB_PACE_KEYS;
    def->orient = INB_ORIENT_NONE;
    if (one_in(seed, 3)) {
        def->spring.stiffness = random_between(seed, 50, 500);
        def->spring.damping = random_between(seed, 4, 60);
    } else {
        def->spring.duration = 50 + random_time(seed, 600);
        def->spring.bounce =
            one_in(seed, 2) ? bounces[random_below(seed, 4)] : random_between(seed, -0.8, 0.8);
    }
    double fastest = def->type >= INB_TYPE_EULER ? 900 : def->type == INB_TYPE_COLOR ? 3 : 50;
    random_floats(seed, velocity, 4, -fastest, fastest);
    if (one_in(seed, 2)) def->velocity = velocity;
}

static inline void random_relative(uint64_t *seed, inb_keyframes_def *def, uint8_t *masks) {
    def->to_initial = one_in(seed, 12);
    if (def->type == INB_TYPE_BOOLEAN || def->type == INB_TYPE_QUATERNION || !one_in(seed, 8))
        return;
    for (uint32_t i = 0; i <= def->to_count; i++) {
        masks[i] = (uint8_t)random_below(seed, 1U << inb_type_width(def->type));
    }
    def->relative = masks;
}

static inline inb_status random_keyframes(uint64_t *seed, const inb_allocator *allocator,
                                          inb_clip **clip) {
    float values[MOST_VALUES * 4];
    double keys[MOST_VALUES];
    inb_easing easings[MOST_VALUES];
    inb_keyframes_def def = inb_keyframes_defaults();
    def.type =
        one_in(seed, 3) ? INB_TYPE_VEC3 : (inb_type)(1 + random_below(seed, INB_TYPE_QUATERNION));
    def.to_count = one_in(seed, 4) ? 1 : 1 + random_below(seed, MOST_VALUES - 1);
    random_values(seed, def.type, values, def.to_count + 1);
    def.from = one_in(seed, 3) ? NULL : values;
    def.to = values + inb_type_width(def.type);
    random_timing(seed, &def);
    random_curve(seed, &def);
    if (!def.pace && one_in(seed, 2)) {
        def.keys = keys;
        def.key_count = def.to_count + 1;
        for (uint32_t i = 0; i < def.key_count; i++) keys[i] = random_time(seed, 1000) / 1000;
        if (!one_in(seed, 4)) keys[0] = 0, keys[1] = 1;
    }
    if (one_in(seed, 2)) {
        def.easings = easings;
        def.easing_count = one_in(seed, 3) ? 1 + random_below(seed, def.to_count) : 1;
        for (uint32_t i = 0; i < def.easing_count; i++) easings[i] = random_easing(seed);
        if (def.easing_count == 1) def.ease_over = (inb_ease_over)random_below(seed, 3);
    }
    float velocity[4];
    uint8_t masks[MOST_VALUES];
    if (def.type != INB_TYPE_BOOLEAN && one_in(seed, 6)) random_spring(seed, &def, velocity);
    random_relative(seed, &def, masks);
    def.shortest = (def.type == INB_TYPE_NUMBER || def.type == INB_TYPE_EULER) && one_in(seed, 6);
    def.clamp =
        (def.spring.stiffness != INB_AUTO || def.spring.duration != INB_AUTO) && one_in(seed, 4);
    def.accumulate = def.type != INB_TYPE_COLOR && def.type != INB_TYPE_BOOLEAN && !def.yoyo &&
                     def.direction < INB_DIRECTION_ALTERNATE && one_in(seed, 6);
    return inb_clip_from_keyframes(&def, allocator, clip, NULL);
}

static inline inb_tween_def random_tween(uint64_t *seed) {
    inb_tween_def def = inb_tween_defaults();
    def.mode = (inb_tween_mode)(1 + random_below(seed, INB_TWEEN_TEXTURE_MOVE_CONTINUOUS));
    def.duration = one_in(seed, 6) ? 0 : random_time(seed, 1000);
    if (one_in(seed, 2)) def.easing = random_easing(seed);
    if (one_in(seed, 5)) def.current_time = random_between(seed, 0, 1);
    for (int i = 0; i < 3; i++) def.direction[i] = random_between(seed, -1, 1);
    def.speed = random_between(seed, -1, 1);
    def.speed *= one_in(seed, 8) ? 100000 : def.mode == INB_TWEEN_ROTATE_CONTINUOUS ? 1000 : 10;
    inb_span *spans[] = {&def.position, &def.rotation, &def.scale, &def.texture};
    for (int i = 0; i < 4; i++) {
        random_floats(seed, spans[i]->start, 4, -5, 5);
        random_floats(seed, spans[i]->end, 4, -5, 5);
        spans[i]->has_end = def.mode != INB_TWEEN_MOVE_ROTATE_SCALE || !one_in(seed, 3);
        spans[i]->has_start = spans[i]->has_end && !one_in(seed, 3);
    }
    def.movement_type = (inb_movement_type)random_below(seed, 2);
    def.face_direction = one_in(seed, 2);
    def.ignore_continuous_easing = one_in(seed, 8);
    return def;
}

static inline inb_status random_sequence(uint64_t *seed, const inb_allocator *allocator,
                                         inb_clip **clip) {
    inb_tween_def steps[6];
    inb_sequence_def def = inb_sequence_defaults();
    def.steps = steps;
    def.step_count = one_in(seed, 2) ? 1 : 1 + random_below(seed, 6);
    def.loop = (inb_loop)random_below(seed, 3);
    for (uint32_t i = 0; i < def.step_count; i++) steps[i] = random_tween(seed);
    return inb_clip_from_sequence(&def, allocator, clip, NULL);
}

static inline inb_status random_clip(uint64_t *seed, const inb_allocator *allocator,
                                     inb_clip **clip) {
    return one_in(seed, 3) ? random_sequence(seed, allocator, clip)
                           : random_keyframes(seed, allocator, clip);
}

static inline double random_speed(uint64_t *seed) {
    static const double speeds[] = {0, 0.5, 2, -1, 1, 700};
    return one_in(seed, 2) ? speeds[random_below(seed, 6)] : random_between(seed, -3, 3);
}

#endif
