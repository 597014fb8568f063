/* Randomly driven worlds, with every kind of motion, go the same way after a copy. */
#include "../golden/random_clip.h"
#include "support/testing.h"

#define MOTIONS 40
#define TARGETS 3 /* of each type */
#define INSTANCES 9
#define NODES 3

/* All that a host keeps. It is copied with the world. */
typedef struct host {
    uint64_t seed;
    int richness; /* 0: bare motions; 1: and targets; 2: and timelines, instances and a rig */
    inb_motion motions[MOTIONS];
    inb_target targets[INB_TYPE_QUATERNION + 1][TARGETS];
} host;

typedef struct game {
    host host;
    counting_allocator counter;
    inb_world *world;
    inb_instances *instances;
    inb_rig *rig;
    uint64_t hash; /* of all that it has been told since this was last cleared */
} game;

static inb_skeleton *skeleton;
static inb_play_clip walks[2];

static void note(game *g, const void *bytes, size_t length) {
    for (size_t i = 0; i < length; i++)
        g->hash = (g->hash ^ ((const uint8_t *)bytes)[i]) * 0x100000001b3U;
}

static void note_number(game *g, double number) { note(g, &number, sizeof number); }

static void open_game(game *g, uint64_t seed, int richness) {
    *g = (game){.host = {.seed = seed, .richness = richness}};
    counting_allocator_init(&g->counter);
    inb_world_def def = inb_world_defaults();
    def.allocator = &g->counter.allocator;
    def.kernels = seed % 2 ? INB_KERNELS_SCALAR : INB_KERNELS_BEST;
    assert_ok(inb_world_create(&def, &g->world));
    assert_ok(inb_instances_create(g->world, INSTANCES, &g->instances));
    assert_ok(inb_rig_create(g->world, skeleton, &g->rig));
    assert_ok(inb_rig_set_root(g->rig, 0, (const float[]){0, 1, 0}));
}

static void close_game(game *g) {
    inb_rig_destroy(g->rig);
    inb_instances_destroy(g->instances);
    inb_world_destroy(g->world);
}

static void copy_game(game *to, const game *from) {
    assert_ok(inb_world_copy(to->world, from->world));
    assert_ok(inb_instances_copy(to->instances, from->instances));
    assert_ok(inb_rig_copy(to->rig, from->rig));
    assert_null(inb_world_validate(to->world));
    to->host = from->host;
}

static inb_target any_target(game *g, inb_type type) {
    inb_target *target = &g->host.targets[type][random_below(&g->host.seed, TARGETS)];
    inb_target_def def = inb_target_defaults(type);
    def.convert = one_in(&g->host.seed, 2);
    if (!target->generation) assert_ok(inb_target_add(g->world, &def, target));
    return *target;
}

static inb_status aim_instances(game *g, const float *end, inb_motion *motion) {
    static const double delays[INSTANCES] = {0, 40, 10, 90};
    uint64_t *seed = &g->host.seed;
    const char *text =
        one_in(seed, 2) ? "attribute: a; to: 1" : "attribute: a; to: 1; spring: bouncy";
    inb_aim_def def = inb_aim_defaults(NULL);
    assert_ok(inb_clip_from_text(text, strlen(text), NULL, &def.curve, NULL));
    def.first = random_below(seed, INSTANCES);
    def.to = end;
    def.one_to = true;
    def.delays = one_in(seed, 2) ? delays : NULL;
    const inb_status status =
        inb_instances_aim(g->instances, (inb_part)random_below(seed, 4), &def, motion);
    inb_clip_release(def.curve);
    return status;
}

static inb_status add_clip(game *g, inb_motion *motion) {
    static const inb_type types[] = {
        0, INB_TYPE_VEC3, INB_TYPE_QUATERNION, INB_TYPE_VEC3, INB_TYPE_VEC2, INB_TYPE_VEC2};
    uint64_t *seed = &g->host.seed;
    inb_motion_def def = inb_motion_defaults(NULL);
    assert_ok(random_clip(seed, NULL, &def.clip));
    const inb_clip_info clip = inb_clip_describe(def.clip);
    const inb_pose initial = random_pose(seed);
    const bool aimed = g->host.richness > 0 && !one_in(seed, 3);
    for (int channel = 0; aimed && channel < INB_CHANNEL_COUNT; channel++) {
        if (clip.channels >> channel & 1)
            def.targets[channel] = any_target(g, channel ? types[channel] : clip.type);
    }
    def.initial = aimed ? NULL : &initial;
    def.composite = aimed ? (inb_composite)random_below(seed, 4) : 0;
    def.convert = one_in(seed, 2);
    def.idle = one_in(seed, 4);
    def.step_events = true;
    if (one_in(seed, 3)) def.speed = random_speed(seed);
    inb_status status;
    if (g->host.richness > 1 && !aimed && one_in(seed, 3)) {
        status = aim_instances(g, initial.position, motion);
    } else if (g->host.richness > 1 && !aimed && one_in(seed, 2)) {
        uint32_t instance = random_below(seed, INSTANCES);
        status = inb_instances_add_motion(g->instances, instance, (inb_part)random_below(seed, 4),
                                          &def, motion);
    } else {
        status = inb_motion_add(g->world, &def, motion);
    }
    inb_clip_release(def.clip);
    return status;
}

static inb_status add_timeline(game *g, inb_motion *motion) {
    uint64_t *seed = &g->host.seed;
    inb_timeline_def def = inb_timeline_defaults();
    def.repeat = (int32_t)random_below(seed, 3);
    def.yoyo = one_in(seed, 2);
    def.delay = 100 * random_below(seed, 2);
    inb_status status = inb_timeline_add(g->world, &def, motion);
    return status ? status
                  : inb_timeline_mark(g->world, *motion, NULL, random_time(seed, 900), NULL);
}

static inb_status play_walk(game *g, inb_motion *motion) {
    static const float mask[NODES] = {1, 0.5F, 0};
    static const double markers[] = {10, 200};
    uint64_t *seed = &g->host.seed;
    inb_play_def def = inb_play_defaults(walks);
    def.clip_count = 1 + random_below(seed, 2);
    def.value = random_between(seed, 0, 1);
    def.fade = random_between(seed, 0, 400);
    def.mask = one_in(seed, 2) ? mask : NULL;
    def.markers = markers;
    def.marker_count = random_below(seed, 3);
    def.root_motion = one_in(seed, 2);
    return inb_rig_play(g->rig, &def, motion);
}

static inb_status act(game *g) {
    uint64_t *seed = &g->host.seed;
    inb_world *world = g->world;
    const uint32_t index = random_below(seed, MOTIONS);
    inb_motion *motion = &g->host.motions[index];
    const inb_pose pose = random_pose(seed);
    static const uint32_t kinds[] = {9, 11, 17};
    switch (random_below(seed, kinds[g->host.richness])) {
    case 0: return inb_motion_remove(world, *motion);
    case 1: return (one_in(seed, 3) ? inb_motion_pause : inb_motion_play)(world, *motion);
    case 2: return inb_motion_seek(world, *motion, random_time(seed, 2000));
    case 3: return inb_motion_set_speed(world, *motion, random_speed(seed));
    case 4: return inb_motion_restart(world, *motion, &pose);
    case 5: return inb_motion_rebase(world, *motion, INB_CHANNEL_POSITION, pose.position);
    case 9:
        return inb_target_set(world, any_target(g, INB_TYPE_VEC3), INB_TYPE_VEC3, pose.position);
    case 10: return inb_motion_set_weight(world, *motion, random_between(seed, 0, 1));
    case 11: return add_timeline(g, motion);
    case 12: return play_walk(g, one_in(seed, 2) ? motion : NULL);
    case 13:
    case 14:
    case 15: {
        inb_motion parent = g->host.motions[random_below(seed, MOTIONS)];
        return inb_timeline_place(world, parent, *motion, random_time(seed, 900));
    }
    default: return add_clip(g, motion);
    }
}

static void note_world(game *g) {
    uint32_t count;
    const uint32_t *slots = inb_world_changes(g->world, &count);
    note(g, slots, count * sizeof *slots);
    const inb_event *events = inb_world_events(g->world, &count);
    note(g, events, count * sizeof *events);
    note(g, inb_world_event_times(g->world), count * sizeof(double));
    for (inb_change change; inb_world_publish(g->world, &change, 1);) {
        note_number(g, change.target);
        for (int i = 0; i < 4; i++)
            note_number(g, change.components >> i & 1 ? change.value[i] : 0);
    }
    for (inb_motion motion; inb_world_next_replaced(g->world, &motion);)
        note(g, &motion, sizeof motion);
    for (const inb_motion *motion = g->host.motions; motion < g->host.motions + MOTIONS; motion++) {
        const inb_motion_info info = inb_motion_describe(g->world, *motion);
        note(g, motion, sizeof *motion);
        note_number(g, info.time + info.state);
        note_number(g, info.duration);
        for (inb_channel channel = 0; channel < INB_CHANNEL_COUNT; channel++) {
            const float *value = inb_motion_value(g->world, *motion, channel);
            if (value && info.touched >> channel & 1) note(g, value, sizeof(float[4]));
        }
    }
}

static void note_models(game *g) {
    float matrices[16 * INSTANCES];
    assert_ok(inb_instances_write_matrices(g->instances, matrices, sizeof(float[16])));
    note(g, matrices, sizeof matrices);
    static inb_transform pose[64];
    static float scratch[4096];
    double travel[3];
    for (inb_rig_event event; inb_rig_next_event(g->rig, &event);) note_number(g, event.kind);
    assert_ok(inb_rig_pose(g->rig, scratch, pose));
    inb_skeleton_matrices(skeleton, pose, NULL, matrices);
    inb_rig_travel(g->rig, travel);
    note(g, matrices, NODES * sizeof(float[16]));
    note(g, travel, sizeof travel);
}

/* It may end before or after a step, and with changes that have not been taken. */
static uint64_t play(game *g, int moves) {
    g->hash = 1;
    while (moves-- > 0) {
        uint32_t choice = random_below(&g->host.seed, 8);
        if (choice == 0) note_world(g);
        if (choice == 1) note_models(g);
        if (choice == 2) assert_ok(inb_world_step(g->world, random_between(&g->host.seed, 0, 300)));
        if (choice > 2) note_number(g, act(g));
    }
    return g->hash;
}

TEST(a_copy_goes_the_same_way_whatever_it_held_before) {
    for (uint64_t round = 0; round < 27; round++) {
        game live;
        game saved;
        open_game(&live, round, (int)(round % 3));
        open_game(&saved, 1000 + round / 2, (int)(round / 3 % 3));
        play(&live, round % 13 ? 300 : 0);
        play(&saved, (int)(round / 9 % 3) * 300);
        for (int again = 0; again < 3; again++) {
            copy_game(&saved, &live);
            uint64_t first = play(&live, 120);
            copy_game(&live, &saved);
            assert_true(play(&saved, 120) == first);
            assert_true(play(&live, 120) == first);
            play(&saved, 30);
        }
        /* The copy needs nothing of the world that it came from. */
        copy_game(&saved, &live);
        uint64_t last = play(&live, 60);
        close_game(&live);
        assert_true(play(&saved, 60) == last);
        close_game(&saved);
        assert_int_equal(live.counter.live_blocks + saved.counter.live_blocks, 0);
    }
}

TEST(saving_and_restoring_frames_allocates_nothing) {
    game live;
    game saved;
    open_game(&live, 7, 2);
    open_game(&saved, 8, 2);
    play(&live, 900);
    copy_game(&saved, &live);
    const size_t allocations = live.counter.allocations + saved.counter.allocations;
    for (int frame = 0; frame < 20; frame++) {
        assert_ok(inb_world_step(live.world, 40));
        frame % 3 ? copy_game(&saved, &live) : copy_game(&live, &saved);
        assert_ok(inb_world_step(saved.world, 5));
    }
    assert_int_equal(live.counter.allocations + saved.counter.allocations, allocations);
    close_game(&live);
    close_game(&saved);
}

TEST(a_copy_that_runs_out_of_memory_changes_nothing) {
    game from;
    open_game(&from, 3, 2);
    play(&from, 300);
    inb_status status = INB_ERROR_MEMORY;
    size_t failing = 0;
    while (status != INB_OK) {
        game to;
        game twin;
        open_game(&to, 4, 1);
        open_game(&twin, 4, 1);
        assert_true(play(&to, 20) == play(&twin, 20));
        to.counter.fail_at = to.counter.allocations + ++failing;
        status = inb_world_copy(to.world, from.world);
        to.counter.fail_at = 0;
        if (status != INB_OK)
            assert_true(status == INB_ERROR_MEMORY && play(&to, 30) == play(&twin, 30));
        close_game(&to);
        close_game(&twin);
        assert_int_equal(to.counter.live_blocks, 0);
    }
    assert_true(failing > 20);
    assert_ok(inb_world_copy(from.world, from.world));
    assert_int_equal(inb_world_copy(from.world, NULL), INB_ERROR_ARGUMENT);
    close_game(&from);
}

static int make_model(void **state __attribute__((unused))) {
    inb_skeleton_def def = inb_skeleton_defaults();
    def.node_count = NODES;
    def.parents = (const int32_t[]){INB_NO_NODE, 0, 1};
    assert_ok(inb_skeleton_create(&def, &skeleton, NULL));
    for (uint32_t i = 0; i < 2; i++) {
        const float times[] = {0, 300 + 400 * (float)i};
        const float keys[] = {0, 1, 0, 2, (float)i, 3};
        const inb_track_def tracks[] = {
            {.target = 0, .key_count = 2, .times = times, .keys = keys},
            {.target = 1 + i, .key_count = 2, .times = times, .keys = keys}};
        inb_tracks_def set = inb_tracks_defaults();
        set.tracks = tracks;
        set.track_count = 2;
        inb_tracks *made;
        assert_ok(inb_tracks_create(skeleton, &set, &made, NULL));
        walks[i] = (inb_play_clip){made, i};
    }
    return 0;
}

static int free_model(void **state __attribute__((unused))) {
    for (int i = 0; i < 2; i++) inb_tracks_destroy((inb_tracks *)walks[i].tracks);
    inb_skeleton_destroy(skeleton);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_copy_goes_the_same_way_whatever_it_held_before),
        cmocka_unit_test(saving_and_restoring_frames_allocates_nothing),
        cmocka_unit_test(a_copy_that_runs_out_of_memory_changes_nothing),
    };
    return cmocka_run_group_tests(tests, make_model, free_model);
}
