/* What a crowd selects and writes. tests/js/crowds.test.mjs holds its timing to a rig's. */
#include <math.h>

#include "support/random.h"
#include "support/testing.h"

#define MEMBERS 301
#define JOINTS 2
#define CLIPS 3

/* A camera at the origin that looks down -z, and sees 45 degrees to each side. */
static const double frustum[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, -1, 0, 0, -0.2, 0};
static const inb_eye eye = {.pixels = 4000};
static const inb_box boxes[JOINTS] = {{{-1, -1, -1}, {1, 1, 1}}, {{-1, -1, -1}, {1, 1, 1}}};

typedef struct scene {
    counting_allocator counter;
    inb_world *world;
    inb_skeleton *skeleton;
    inb_tracks *tracks[CLIPS];
    inb_crowd *crowd;
    float bases[MEMBERS][16];
    inb_crowd_entry entries[MEMBERS];
    inb_selection selection;
} scene;

static void place(scene *s, uint32_t member, double x, double z) {
    const float base[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, (float)x, 0, (float)z, 1};
    memcpy(s->bases[member], base, sizeof base);
    assert_ok(inb_crowd_set_bases(s->crowd, member, 1, base, sizeof base));
}

/* Member i is 20 (i + 1) in front of the camera. Clip i slides the root 4 along x, at a height of i
 * + 1. */
static void open_scene(scene *s, size_t shared_bytes) {
    counting_allocator_init(&s->counter);
    inb_world_def world = inb_world_defaults();
    world.allocator = &s->counter.allocator;
    assert_ok(inb_world_create(&world, &s->world));
    inb_skeleton_def skeleton = inb_skeleton_defaults();
    skeleton.node_count = skeleton.joint_count = JOINTS;
    skeleton.parents = (const int32_t[]){-1, 0};
    skeleton.allocator = &s->counter.allocator;
    assert_ok(inb_skeleton_create(&skeleton, &s->skeleton, NULL));
    for (int i = 0; i < CLIPS; i++) {
        const float n = (float)i + 1;
        inb_tracks_def set = inb_tracks_defaults();
        set.tracks = &(inb_track_def){.key_count = 2,
                                      .times = (const float[]){0, 700 * n},
                                      .keys = (const float[]){0, n, 0, 4, n, 0}};
        set.track_count = 1;
        assert_ok(inb_tracks_create(s->skeleton, &set, &s->tracks[i], NULL));
    }
    inb_crowd_def def = inb_crowd_defaults(MEMBERS, boxes);
    if (shared_bytes) def.shared_bytes = shared_bytes;
    assert_ok(inb_crowd_create(s->world, s->skeleton, &def, &s->crowd));
    for (uint32_t i = 0; i < MEMBERS; i++) place(s, i, 0, -20.0 * (i + 1));
}

static void close_scene(scene *s) {
    inb_crowd_destroy(s->crowd);
    assert_int_equal(inb_world_motion_count(s->world), 0);
    for (int i = 0; i < CLIPS; i++) inb_tracks_destroy(s->tracks[i]);
    inb_skeleton_destroy(s->skeleton);
    inb_world_destroy(s->world);
    assert_int_equal(s->counter.live_blocks, 0);
}

static uint32_t select_in(scene *s, inb_view_def view) {
    assert_ok(inb_crowd_select(s->crowd, &view, s->entries, &s->selection));
    return s->selection.starts[INB_BATCH_COUNT];
}

static uint32_t batch_size(const scene *s, uint32_t batch) {
    return s->selection.starts[batch + 1] - s->selection.starts[batch];
}

static void play_at_random(scene *s, uint64_t *seed) {
    double lists[3][MEMBERS];
    for (int i = 0; i < MEMBERS; i++) {
        lists[0][i] = random_between(seed, -100, 900);
        lists[1][i] = random_between(seed, -2, 3);
        lists[2][i] = random_between(seed, 0, 600);
    }
    const uint32_t first = random_below(seed, MEMBERS);
    const inb_tracks *tracks = s->tracks[random_below(seed, CLIPS)];
    inb_crowd_play_def def = inb_crowd_play_defaults(tracks, first, MEMBERS - first);
    inb_clock_def clock = inb_clock_defaults(0);
    clock.repeat = (int32_t)random_below(seed, 4) - 1;
    clock.yoyo = random_below(seed, 2);
    clock.delay = random_below(seed, 3) ? 0 : 150;
    clock.repeat_delay = random_below(seed, 3) ? 0 : 80;
    clock.fill = (inb_fill)random_below(seed, 4);
    def.clock = &clock;
    def.times = random_below(seed, 2) ? lists[0] : NULL;
    def.speeds = random_below(seed, 2) ? lists[1] : NULL;
    def.fades = random_below(seed, 2) ? lists[2] : NULL;
    def.then = clock.repeat == 0 ? s->tracks[0] : NULL;
    inb_motion motion;
    assert_ok(inb_crowd_play(s->crowd, &def, &motion));
    inb_world *world = s->world;
    switch (random_below(seed, 12)) {
    case 0: assert_ok(inb_motion_pause(world, motion)); break;
    case 1: assert_ok(inb_motion_seek(world, motion, 333)); break;
    case 2: assert_ok(inb_motion_set_speed(world, motion, -1.3)); break;
    case 3: assert_ok(inb_motion_set_weight(world, motion, 0.5)); break;
    case 4: assert_ok(inb_motion_remove(world, motion)); break;
    case 5: assert_ok(inb_motion_fade_out(world, motion, 200)); break;
    case 6: assert_ok(inb_motion_stop(world, motion)); break;
    default: break;
    }
}

/* Each entry's palette is its member's pose to within a pixel, and the bounds hold that pose. */
static void check_palettes(scene *s) {
    static float exact[MEMBERS][JOINTS][16];
    assert_ok(inb_crowd_write_palettes(s->crowd, s->entries, &s->selection, exact[0][0]));
    const inb_box bounds = inb_crowd_bounds(s->crowd);
    const float *shared = inb_crowd_shared_palettes(s->crowd).matrices;
    for (uint32_t i = 0; i < s->selection.starts[INB_BATCH_COUNT]; i++) {
        const inb_crowd_entry entry = s->entries[i];
        const bool is_exact = i >= s->selection.starts[INB_BATCH_EXACT];
        const float *matrix =
            is_exact ? exact[entry.palette][0] : shared + 16 * JOINTS * entry.palette;
        inb_transform pose[JOINTS];
        assert_ok(inb_crowd_pose(s->crowd, entry.member, pose));
        const float *wanted = pose[0].translation;
        const double error = hypotf(matrix[12] - wanted[0], matrix[13] - wanted[1]);
        assert_near(error, 0, is_exact ? 0 : -s->bases[entry.member][14] / eye.pixels);
        assert_true(wanted[0] + 1 <= bounds.high[0] + 1e-4 &&
                    wanted[1] + 1 <= bounds.high[1] + 1e-4);
    }
}

TEST(palettes_are_within_a_pixel_and_do_not_depend_on_frames) {
    static scene scenes[2];
    uint32_t shared = 0;
    uint32_t exact = 0;
    for (int i = 0; i < 2; i++) open_scene(&scenes[i], 0);
    for (uint64_t turn = 0; turn < 120; turn++) {
        for (int i = 0; i < 2; i++) {
            scene *s = &scenes[i];
            uint64_t seed = turn;
            play_at_random(s, &seed);
            const size_t allocations = s->counter.allocations;
            const int frames = i ? 7 : 1;
            const uint32_t length = 7 * random_below(&seed, 150);
            for (int frame = 0; frame < frames; frame++) {
                assert_ok(inb_world_step(s->world, (double)length / frames));
                assert_int_equal(select_in(s, inb_view_defaults(frustum, &eye)), MEMBERS);
            }
            for (inb_crowd_end end; inb_crowd_next_end(s->crowd, &end);) continue;
            assert_int_equal(s->counter.allocations, allocations);
        }
        assert_memory_equal(scenes[0].entries, scenes[1].entries, sizeof scenes[0].entries);
        check_palettes(&scenes[1]);
        shared += batch_size(&scenes[1], 0);
        exact += batch_size(&scenes[1], INB_BATCH_EXACT);
    }
    assert_in_range(exact, 1000, UINT32_MAX);
    assert_in_range(shared, 1000, UINT32_MAX);
    /* Clocks that no member reads have been removed. */
    assert_true(inb_world_motion_count(scenes[0].world) < 40);
    for (int i = 0; i < 2; i++) close_scene(&scenes[i]);
}

TEST(a_loop_shows_its_first_palette_at_the_start_of_each_cycle) {
    static scene s;
    open_scene(&s, 0);
    const inb_crowd_play_def def = inb_crowd_play_defaults(s.tracks[0], 0, MEMBERS);
    assert_ok(inb_world_step(s.world, 1234.5));
    assert_ok(inb_crowd_play(s.crowd, &def, NULL));
    /* The last step is of about 24 days. */
    for (int cycles = 0; cycles <= 3000000; cycles = cycles ? 10 * cycles : 3) {
        assert_ok(inb_world_step(s.world, 700.0 * cycles));
        select_in(&s, inb_view_defaults(frustum, &eye));
        assert_int_equal(s.entries[0].palette, 1);
    }
    close_scene(&s);
}

TEST(members_are_culled_and_sorted_into_batches) {
    static scene s;
    open_scene(&s, 0);
    place(&s, 0, 0, 50);
    place(&s, 1, 41, -40);
    place(&s, 2, 100, -40);
    assert_ok(inb_crowd_set_visible(s.crowd, 10, MEMBERS - 10, false));
    s.bases[9][0] = -1;
    assert_ok(inb_crowd_set_bases(s.crowd, 9, 1, s.bases[9], sizeof s.bases[9]));
    inb_view_def view = inb_view_defaults(frustum, &eye);
    view.level_count = 2;
    view.distances = &(float){150};
    assert_int_equal(select_in(&s, view), 8);
    assert_int_equal(s.entries[0].member, 1);
    assert_int_equal(batch_size(&s, 0), 5);
    assert_int_equal(batch_size(&s, INB_BATCH_LEVEL), 2);
    assert_int_equal(batch_size(&s, INB_BATCH_LEVEL + INB_BATCH_MIRRORED), 1);

    /* A second camera looks the other way. */
    double both[32];
    memcpy(both, frustum, sizeof frustum);
    memcpy(both + 16, frustum, sizeof frustum);
    both[16 + 10] = both[16 + 11] = 1;
    view.frusta = both;
    view.frustum_count = 2;
    assert_int_equal(select_in(&s, view), 9);

    const double down[3] = {0, -1, 0};
    assert_int_equal(inb_crowd_next_on_ray(s.crowd, 0, (double[]){0.5, 9, -80}, down), 3);
    assert_int_equal(inb_crowd_next_on_ray(s.crowd, 4, (double[]){0.5, 9, -80}, down),
                     INB_NO_MEMBER);
    assert_int_equal(inb_crowd_next_on_ray(s.crowd, 0, (double[]){0, 9, -220}, down),
                     INB_NO_MEMBER);
    close_scene(&s);
}

TEST(shared_and_exact_palettes_keep_to_their_limits) {
    static scene s;
    const size_t most = 40;
    open_scene(&s, most * sizeof(float[JOINTS][16]));
    assert_int_equal(inb_crowd_shared_palettes(s.crowd).count, 1);
    for (uint32_t i = 0; i < CLIPS; i++) {
        const inb_crowd_play_def def = inb_crowd_play_defaults(s.tracks[i], 100 * i, 100);
        assert_ok(inb_crowd_play(s.crowd, &def, NULL));
        assert_ok(inb_world_step(s.world, 111));
        assert_in_range(inb_crowd_shared_palettes(s.crowd).count, most / 2, most);
        select_in(&s, inb_view_defaults(frustum, &eye));
        check_palettes(&s);
    }
    inb_view_def view = inb_view_defaults(NULL, &eye);
    view.most_exact = 3;
    for (uint32_t i = 0; i < 9; i++) place(&s, i, 0, 0);
    assert_int_equal(select_in(&s, view), MEMBERS);
    assert_int_equal(batch_size(&s, INB_BATCH_EXACT), 3);
    close_scene(&s);

    open_scene(&s, 2 * sizeof(float[JOINTS][16]));
    const inb_crowd_play_def def = inb_crowd_play_defaults(s.tracks[0], 0, 1);
    assert_int_equal(inb_crowd_play(s.crowd, &def, NULL), INB_ERROR_LIMIT);
    close_scene(&s);
}

TEST(bad_input_and_failed_allocations_change_nothing) {
    static scene s;
    open_scene(&s, 0);
    inb_crowd *other;
    inb_crowd_def members = inb_crowd_defaults(INB_MAX_MEMBERS + 1, boxes);
    assert_int_equal(inb_crowd_create(s.world, s.skeleton, &members, &other), INB_ERROR_LIMIT);
    s.bases[0][12] = 7;
    s.bases[1][5] = NAN;
    assert_int_equal(inb_crowd_set_bases(s.crowd, 0, 2, s.bases, 64), INB_ERROR_VALUE);
    assert_int_equal(inb_crowd_set_bases(s.crowd, MEMBERS, 1, s.bases, 64), INB_ERROR_VALUE);
    assert_near(inb_crowd_bounds(s.crowd).high[0], 1, 0);
    inb_crowd_play_def def = inb_crowd_play_defaults(s.tracks[1], 1, MEMBERS);
    assert_int_equal(inb_crowd_play(s.crowd, &def, NULL), INB_ERROR_VALUE);
    const inb_view_def blind = inb_view_defaults(frustum, &(inb_eye){.pixels = NAN});
    assert_int_equal(inb_crowd_select(s.crowd, &blind, s.entries, &s.selection), INB_ERROR_VALUE);

    counting_allocator *counter = &s.counter;
    const inb_clock_def once = inb_clock_defaults(0);
    def.count = 2;
    def.clock = &once;
    def.then = s.tracks[2];
    members.count = 5;
    for (size_t nth = 1;; nth++) {
        counter->fail_at = counter->allocations + nth;
        const inb_status made = inb_crowd_create(s.world, s.skeleton, &members, &other);
        inb_crowd_destroy(other);
        const inb_status status = made ? made : inb_crowd_play(s.crowd, &def, NULL);
        inb_transform pose[JOINTS];
        assert_ok(inb_crowd_pose(s.crowd, 1, pose));
        assert_near(pose[0].translation[1], status ? 0 : 2, 0);
        if (!status) break;
        assert_int_equal(status, INB_ERROR_MEMORY);
        assert_int_equal(inb_world_motion_count(s.world), 1);
    }
    close_scene(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(palettes_are_within_a_pixel_and_do_not_depend_on_frames),
        cmocka_unit_test(a_loop_shows_its_first_palette_at_the_start_of_each_cycle),
        cmocka_unit_test(members_are_culled_and_sorted_into_batches),
        cmocka_unit_test(shared_and_exact_palettes_keep_to_their_limits),
        cmocka_unit_test(bad_input_and_failed_allocations_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
