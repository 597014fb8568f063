/* Seeded random commands on a few crowded targets: every kind of layer, groups and timelines. */
#ifndef TESTS_RANDOM_LAYERS_H
#define TESTS_RANDOM_LAYERS_H

#include "random_clip.h"

/* One target of each type from NUMBER on, and then one more VEC3 and VEC2, for each object. */
#define TARGETS_EACH (INB_TYPE_QUATERNION + 2)
#define OBJECTS 2
#define TARGETS (OBJECTS * TARGETS_EACH)
#define PLAYERS 24

typedef struct layered_scene {
    inb_world *world;
    const inb_allocator *allocator;
    uint64_t seed;
    inb_target targets[TARGETS];
    inb_motion motions[PLAYERS];
    uint32_t host_wrote; /* a bit for each target */
    bool failed;
} layered_scene;

static inline inb_type type_of_target(uint32_t target) {
    uint32_t which = target % TARGETS_EACH;
    return which < INB_TYPE_QUATERNION    ? (inb_type)(which + 1)
           : which == INB_TYPE_QUATERNION ? INB_TYPE_VEC3
                                          : INB_TYPE_VEC2;
}

static inline void open_layered_scene(layered_scene *scene) {
    for (uint32_t i = 0; i < TARGETS; i++) {
        inb_target_def def = inb_target_defaults(type_of_target(i));
        random_values(&scene->seed, def.type, def.value, 1);
        def.convert = i >= TARGETS_EACH;
        def.euler_order = (inb_euler_order)random_below(&scene->seed, 6);
        scene->failed |= inb_target_add(scene->world, &def, &scene->targets[i]) != INB_OK;
    }
}

static inline inb_motion random_layer(layered_scene *scene, bool idle) {
    uint64_t *seed = &scene->seed;
    inb_motion_def def = inb_motion_defaults(NULL);
    inb_motion motion = {0};
    scene->failed |= random_clip(seed, scene->allocator, &def.clip) != INB_OK;
    const inb_type type = inb_clip_describe(def.clip).type;
    const inb_target *object = scene->targets + TARGETS_EACH * random_below(seed, OBJECTS);
    def.targets[INB_CHANNEL_POSITION] = object[INB_TYPE_VEC3 - 1];
    def.targets[INB_CHANNEL_ROTATION] = object[INB_TYPE_EULER - 1];
    def.targets[INB_CHANNEL_SCALE] = object[INB_TYPE_QUATERNION];
    def.targets[INB_CHANNEL_OFFSET] = object[INB_TYPE_VEC2 - 1];
    def.targets[INB_CHANNEL_TILING] = object[INB_TYPE_QUATERNION + 1];
    if (type) def.targets[INB_CHANNEL_VALUE] = object[type - 1];
    if (type == INB_TYPE_QUATERNION && one_in(seed, 2)) def.targets[0] = object[INB_TYPE_EULER - 1];
    if (type == INB_TYPE_NUMBER && !one_in(seed, 3)) {
        def.targets[0] = object[(one_in(seed, 2) ? INB_TYPE_VEC3 : INB_TYPE_EULER) - 1];
        def.components = 1U << random_below(seed, 3);
    }
    if (type == INB_TYPE_VEC3 && one_in(seed, 4)) def.components = 1 + random_below(seed, 7);
    def.composite = (inb_composite)random_below(seed, 4);
    def.late_start = one_in(seed, 4);
    def.rival = one_in(seed, 4);
    def.idle = idle;
    if (one_in(seed, 5)) def.weight = random_between(seed, 0, 1);
    if (one_in(seed, 5)) def.speed = random_speed(seed);
    if (idle && def.speed == 0) def.speed = 1;
    scene->failed |= inb_motion_add(scene->world, &def, &motion) != INB_OK;
    inb_clip_release(def.clip);
    return motion;
}

static inline inb_motion random_timeline(layered_scene *scene, int depth, bool group, bool paused) {
    uint64_t *seed = &scene->seed;
    inb_timeline_def def = inb_timeline_defaults();
    def.group = group;
    def.idle = depth > 0 || group;
    def.paused = paused;
    if (one_in(seed, 4)) def.speed = one_in(seed, 2) ? 2 : random_between(seed, 0.3, 3);
    if (!group && one_in(seed, 2)) {
        def.repeat = one_in(seed, 3) ? INB_FOREVER : (int32_t)random_below(seed, 3);
        def.yoyo = one_in(seed, 2);
        def.delay = one_in(seed, 2) ? 0 : random_time(seed, 200);
        def.repeat_delay = one_in(seed, 2) ? 0 : random_time(seed, 200);
    }
    inb_motion timeline;
    scene->failed |= inb_timeline_add(scene->world, &def, &timeline) != INB_OK;
    for (uint32_t count = 1 + random_below(seed, 5); count > 0; count--) {
        double at = random_time(seed, 1000);
        if (!group && one_in(seed, 4)) {
            scene->failed |= inb_timeline_mark(scene->world, timeline, NULL, at, NULL) != INB_OK;
            continue;
        }
        bool nests = !group && depth < 2 && one_in(seed, 5);
        inb_motion child =
            nests ? random_timeline(scene, depth + 1, false, false) : random_layer(scene, true);
        scene->failed |= inb_timeline_place(scene->world, timeline, child, at) != INB_OK;
    }
    if (group) scene->failed |= inb_motion_begin(scene->world, timeline, NULL) != INB_OK;
    return timeline;
}

static inline inb_status random_control(layered_scene *scene, inb_motion motion) {
    uint64_t *seed = &scene->seed;
    inb_world *world = scene->world;
    switch (random_below(seed, 11)) {
    case 0: return inb_motion_begin(world, motion, NULL);
    case 1: return inb_motion_restart(world, motion, NULL);
    case 2: return inb_motion_stop(world, motion);
    case 3: return inb_motion_pause(world, motion);
    case 4: return inb_motion_play(world, motion);
    case 5: return inb_motion_seek(world, motion, random_time(seed, 2000));
    case 6: return inb_motion_set_speed(world, motion, random_speed(seed));
    case 7: return inb_motion_reverse(world, motion);
    case 8: return inb_motion_set_weight(world, motion, one_in(seed, 2) ? 1 : 0.5);
    case 9: return inb_motion_revert(world, motion);
    default: return inb_motion_set_fader(world, motion, scene->targets[0]);
    }
}

static inline void random_command(layered_scene *scene) {
    uint64_t *seed = &scene->seed;
    inb_motion *motion = &scene->motions[random_below(seed, PLAYERS)];
    uint32_t target = random_below(seed, TARGETS);
    if (!motion->generation || one_in(seed, 3)) {
        inb_motion_remove(scene->world, *motion);
        if (one_in(seed, 3)) {
            /* Drawn apart, as compilers differ in the order of a call's arguments. */
            const bool group = one_in(seed, 2);
            *motion = random_timeline(scene, 0, group, one_in(seed, 8));
        } else {
            *motion = random_layer(scene, one_in(seed, 10));
        }
    } else if (one_in(seed, 8)) {
        float value[4];
        random_values(seed, type_of_target(target), value, 1);
        scene->failed |= inb_target_set(scene->world, scene->targets[target],
                                        type_of_target(target), value) != INB_OK;
        scene->host_wrote |= 1U << target;
    } else if (one_in(seed, 20)) {
        scene->failed |= inb_target_stop(scene->world, scene->targets[target], 1) != INB_OK;
    } else {
        scene->failed |= random_control(scene, *motion) != INB_OK;
    }
}

#endif
