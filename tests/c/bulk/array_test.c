/* Arrays, against the plain evaluator, a numerical spring, and themselves at other frame rates. */
#include "support/clips.h"
#include "support/random.h"

#include <math.h>
#include <stdio.h>

#define COUNT 150 /* more than two blocks, and no whole number of vectors */
#define WIDTH 3
#define FLOATS ((size_t)COUNT * WIDTH)

static const char *const curves[] = {
    "attribute: value; to: 1; dur: 400",
    "attribute: value; to: 1; dur: 300; delay: 70; easing: ease-out-back",
    "attribute: value; to: 1; dur: 40; repeat: 30; yoyo: true; easing: ease-in-out-sine",
    "attribute: value; to: 1; dur: 90; repeat: indefinite; repeatDelay: 20; direction: alternate",
    "attribute: value; to: 1; dur: 250; easing: linear(0, 0.8 20%, 1)",
    "attribute: value; to: 1; dur: 250; easing: steps(3)",
    "attribute: value; to: 1.5, -0.5, 1; dur: 500; easing: ease-in-out-cubic",
    "attribute: value; to: 0.2, 1.4, 1; dur: 500; interpolation: catmullrom",
    "attribute: value; to: 1; dur: 0",
    "attribute: value; to: 1; spring: bouncy",
    "attribute: value; to: 1; spring: smooth",
    "attribute: value; to: 1; stiffness: 200; damping: 50",
};
#define CURVES (sizeof curves / sizeof *curves)

typedef struct scene {
    inb_world *world;
    inb_array *array;
} scene;

static scene open_scene(uint32_t count, uint32_t width) {
    scene opened = {new_world(), NULL};
    assert_ok(inb_array_create(opened.world, count, width, &opened.array));
    return opened;
}

static void close_scene(scene closing) {
    inb_array_destroy(closing.array);
    assert_int_equal(inb_world_motion_count(closing.world), 0);
    inb_world_destroy(closing.world);
}

static inb_motion aim(scene in, const char *curve, inb_aim_def def) {
    inb_motion motion;
    def.curve = clip_of(curve);
    assert_ok(inb_array_aim(in.array, &def, &motion));
    inb_clip_release(def.curve);
    return motion;
}

static inb_aim_def towards(const float *to, uint32_t first, uint32_t count) {
    inb_aim_def def = inb_aim_defaults(NULL);
    def.to = to;
    def.one_to = true;
    def.first = first;
    def.count = count;
    return def;
}

static const float *after(scene in, double delta) {
    assert_ok(inb_world_step(in.world, delta));
    return inb_array_values(in.array, NULL);
}

static void expect(const float *values, double x, double y, double z) {
    assert_xyz(values, x, y, z, 0);
}

static void scatter(uint64_t *seed, float *floats, size_t count) {
    for (size_t i = 0; i < count; i++) floats[i] = (float)random_below(seed, 20001) / 1000 - 10;
}

TEST(each_element_follows_the_curve_after_its_delay) {
    uint64_t seed = 1;
    for (size_t round = 0; round < 2 * CURVES; round++) {
        const uint32_t width = 1 + round % 5;
        scene in = open_scene(COUNT, width);
        float from[COUNT * 5];
        float to[COUNT * 5];
        double delays[COUNT] = {0};
        scatter(&seed, from, (size_t)COUNT * width);
        scatter(&seed, to, (size_t)COUNT * width);
        for (size_t i = 0; round % 2 && i < COUNT; i++) delays[i] = random_below(&seed, 70) * 10;
        assert_ok(inb_array_set(in.array, 0, COUNT, from));
        inb_aim_def def = inb_aim_defaults(NULL);
        def.to = to;
        def.delays = delays;
        const inb_motion motion = aim(in, curves[round / 2], def);
        inb_clip *curve = clip_of(curves[round / 2]);
        if (inb_clip_describe(curve).duration > 0)
            assert_memory_equal(after(in, 0), from, sizeof(float) * COUNT * width);
        for (int time = 50; time <= 3000; time += 50) {
            const float *values = after(in, 50);
            for (size_t i = 0; i < (size_t)COUNT * width; i++) {
                const double own = time - delays[i / width];
                const double along = own < 0 ? 0 : pose_at(curve, NULL, own).value[0];
                assert_near(values[i], from[i] + (to[i] - from[i]) * along, 5e-6);
            }
        }
        if (!strstr(curves[round / 2], "indefinite")) {
            assert_int_equal(inb_motion_describe(in.world, motion).state, INB_STATE_FINISHED);
            assert_memory_equal(after(in, 0), to, sizeof(float) * COUNT * width);
        }
        inb_clip_release(curve);
        close_scene(in);
    }
}

/* Each element is a spring, whose rest point moves when its delay is over. */
TEST(a_spring_takes_over_each_velocity) {
    static const double dampings[] = {8, 20, 45};
    static const float one = 1;
    static const double first_delays[] = {0, 30, 500};
    static const double delays[] = {40, 0, 100};
    for (size_t round = 0; round < 3 * CURVES; round++) {
        if (strstr(curves[round / 3], "dur: 0")) continue;
        scene in = open_scene(3, 1);
        inb_aim_def def = towards(&one, 0, 3);
        def.delays = first_delays;
        def.speed = 0.5;
        aim(in, curves[round / 3], def);
        inb_clip *curve = clip_of(curves[round / 3]);
        double x[3];
        double v[3];
        const float *values = after(in, 202);
        for (int i = 0; i < 3; i++) {
            const double own = 101 - first_delays[i];
            x[i] = values[i];
            v[i] = own < 0 ? 0
                           : (pose_at(curve, NULL, own + 0.1).value[0] -
                              pose_at(curve, NULL, own - 0.1).value[0]) *
                                 0.5 / 0.0002;
        }
        const double held[3] = {x[0], x[1], x[2]};
        const float end = -2;
        char text[80];
        snprintf(text, sizeof text, "attribute: value; to: 1; stiffness: 100; damping: %g",
                 dampings[round % 3]);
        def = towards(&end, 0, 3);
        def.delays = delays;
        aim(in, text, def);
        for (int tick = 0; tick < 30000; tick++) {
            for (int i = 0; i < 3; i++) {
                const double rest = tick >= delays[i] * 100 ? end : held[i];
                v[i] += (100 * (rest - x[i]) - dampings[round % 3] * v[i]) * 1e-5;
                x[i] += v[i] * 1e-5;
            }
            if (tick % 2000 != 1999) continue;
            values = after(in, 20);
            for (int i = 0; i < 3; i++) assert_near(values[i], x[i], 1e-3);
        }
        expect(after(in, 5000), end, end, end);
        inb_clip_release(curve);
        close_scene(in);
    }
}

static void command_at_random(scene in, uint64_t seed, inb_motion *last) {
    float ends[FLOATS];
    double delays[COUNT];
    scatter(&seed, ends, FLOATS);
    for (size_t i = 0; i < COUNT; i++) delays[i] = random_below(&seed, 30000) / 100.0;
    inb_aim_def def = inb_aim_defaults(NULL);
    def.first = random_below(&seed, COUNT);
    def.count = 1 + random_below(&seed, COUNT - def.first);
    def.delays = random_below(&seed, 2) ? delays : NULL;
    *(random_below(&seed, 6) ? &def.to : &def.from) = ends;
    switch (random_below(&seed, 9)) {
    case 0: inb_motion_reverse(in.world, *last); return;
    case 1: inb_motion_stop(in.world, *last); return;
    case 2: inb_motion_set_speed(in.world, *last, 1.7); return;
    case 3: assert_ok(inb_array_set(in.array, def.first, def.count, def.from)); return;
    default: break;
    }
    *last = aim(in, curves[random_below(&seed, CURVES)], def);
}

static void copy_scene(scene to, scene from) {
    assert_ok(inb_world_copy(to.world, from.world));
    assert_ok(inb_array_copy(to.array, from.array));
}

TEST(any_frame_rate_gives_the_same_bits) {
    uint64_t seed = 9;
    scene fast = open_scene(COUNT, WIDTH);
    scene slow = open_scene(COUNT, WIDTH);
    scene saved = open_scene(COUNT, WIDTH);
    inb_motion last[2] = {{0}};
    for (int round = 0; round < 600; round++) {
        const uint64_t own = random_below(&seed, UINT32_MAX) + 1U;
        command_at_random(fast, own, &last[0]);
        command_at_random(slow, own, &last[1]);
        const uint32_t frames = random_below(&seed, 20);
        for (uint32_t i = 0; i < frames; i++) after(fast, 7);
        assert_ok(inb_world_step(slow.world, 7.0 * frames));
        /* Nor does going back to a copy make a difference. */
        if (round % 7 == 0) {
            inb_motion lost = last[1];
            copy_scene(saved, slow);
            for (uint64_t i = 0; i < 5; i++) command_at_random(slow, own + 1 + i, &lost);
            after(slow, 30);
            copy_scene(slow, saved);
        }
        if (round % 5 == 4)
            assert_memory_equal(after(fast, 0), after(slow, 0), sizeof(float[FLOATS]));
    }
    close_scene(fast);
    close_scene(slow);
    close_scene(saved);
}

TEST(an_aim_keeps_what_is_not_taken_from_it) {
    static const float ends[] = {10, 20, 30};
    scene in = open_scene(3, 1);
    const inb_motion first = aim(in, curves[0], towards(&ends[0], 0, 3));
    after(in, 200);
    aim(in, curves[0], towards(&ends[1], 1, 1));
    expect(after(in, 0), 5, 5, 5);
    expect(after(in, 100), 7.5, 8.75, 7.5);
    aim(in, curves[0], towards(&ends[2], 0, 1));
    assert_int_equal(inb_motion_describe(in.world, first).state, INB_STATE_RUNNING);
    assert_ok(inb_array_set(in.array, 2, 1, NULL));
    assert_int_equal(inb_motion_describe(in.world, first).state, INB_STATE_NONE);
    expect(after(in, 1000), 30, 20, 7.5);
    bool changed;
    inb_array_values(in.array, &changed);
    assert_false(changed);
    close_scene(in);
}

TEST(a_timeline_holds_an_aim) {
    static const float end = 8;
    scene in = open_scene(2, 1);
    inb_motion timeline;
    assert_ok(inb_timeline_add(in.world, NULL, &timeline));
    for (uint32_t i = 0; i < 2; i++) {
        inb_aim_def def = towards(&end, i, 1);
        def.idle = true;
        assert_ok(inb_timeline_place(in.world, timeline, aim(in, curves[i ? 8 : 0], def), 100));
    }
    static const float expected[][3] = {
        {50, 0, 0}, {300, 4, 8}, {500, 8, 8}, {0, 0, 0}, {200, 2, 8}};
    for (size_t i = 0; i < 5; i++) {
        assert_ok(inb_motion_seek(in.world, timeline, expected[i][0]));
        assert_memory_equal(inb_array_values(in.array, NULL), expected[i] + 1, sizeof(float[2]));
    }
    assert_ok(inb_motion_remove(in.world, timeline));
    close_scene(in);
}

TEST(bad_input_changes_nothing) {
    static const float end = 8;
    const float bad[] = {1, 2, 3, 4, 5, NAN};
    const double late[] = {0, 0, 0, 0, 0, -1};
    scene in = open_scene(6, 1);
    aim(in, curves[0], towards(&end, 0, 6));
    inb_clip *clips[] = {clip_of(curves[0]), clip_of("attribute: position; to: 1 2 3"),
                         clip_of("attribute: value; to: 1; composite: add")};
    inb_aim_def defs[7];
    for (int i = 0; i < 7; i++) defs[i] = inb_aim_defaults(clips[i < 3 ? i : 0]);
    defs[0].to = bad;
    defs[3].first = 7;
    defs[4].delays = late;
    defs[5].speed = NAN;
    defs[6].quaternions = true;
    for (int i = 0; i < 7; i++) {
        assert_int_equal(inb_array_aim(in.array, &defs[i], NULL), i == 2   ? INB_ERROR_UNSUPPORTED
                                                                  : i == 4 ? INB_ERROR_TIME
                                                                           : INB_ERROR_VALUE);
    }
    assert_int_equal(inb_array_set(in.array, 0, 6, bad), INB_ERROR_VALUE);
    inb_array *huge;
    assert_int_equal(inb_array_create(in.world, 1U << 28, 3, &huge), INB_ERROR_LIMIT);
    expect(after(in, 100) + 3, 2, 2, 2);
    for (int i = 0; i < 3; i++) inb_clip_release(clips[i]);
    close_scene(in);
}

TEST(memory_stays_flat_and_running_out_changes_nothing) {
    static const float ends[] = {8, -8};
    static const double delays[] = {0, 10};
    for (size_t failing = 1;; failing++) {
        counting_allocator counter;
        counting_allocator_init(&counter);
        inb_world_def world_def = inb_world_defaults();
        world_def.allocator = &counter.allocator;
        scene in;
        assert_ok(inb_world_create(&world_def, &in.world));
        assert_ok(inb_array_create(in.world, 4, 1, &in.array));
        aim(in, curves[0], towards(ends, 0, 4));
        inb_aim_def def = towards(ends + 1, 1, 2);
        def.curve = clip_of(curves[9]);
        def.delays = delays;
        counter.fail_at = counter.allocations + failing;
        const inb_status status = inb_array_aim(in.array, &def, NULL);
        counter.fail_at = 0;
        if (status) expect(after(in, 100), 2, 2, 2);
        size_t bytes = 0;
        for (int i = 0; !status && i < 200; i++) {
            assert_ok(inb_array_aim(in.array, &def, NULL));
            const size_t allocations = counter.allocations;
            after(in, 10);
            assert_int_equal(counter.allocations, allocations);
            if (i == 20) bytes = counter.live_bytes;
        }
        if (!status) assert_int_equal(counter.live_bytes, bytes);
        inb_clip_release(def.curve);
        close_scene(in);
        assert_int_equal(counter.live_blocks, 0);
        if (!status) break;
        assert_int_equal(status, INB_ERROR_MEMORY);
    }
}

static void matrix_after(inb_world *world, const inb_instances *crowd, double delta, float *cells) {
    assert_ok(inb_world_step(world, delta));
    assert_ok(inb_instances_write_matrices(crowd, cells, sizeof(float[16])));
    assert_ok(inb_instances_write_colors(crowd, cells + 16, sizeof(float[3])));
}

TEST(aims_and_motions_take_parts_of_instances_from_each_other) {
    static const char *const texts[] = {"attribute: position; to: 1 2 3", "to: 20 300 -40",
                                        "attribute: scale; to: 2 1 3", "attribute: color; to: teal",
                                        "mode: rotate-continuous; direction: 1 2 3; speed: 90"};
    uint64_t seed = 4;
    inb_world *world = new_world();
    inb_instances *crowd;
    assert_ok(inb_instances_create(world, 1, &crowd));
    float before[19] = {[16] = 1, 1, 1};
    float now[19] = {[16] = 1, 1, 1};
    for (int round = 0; round < 400; round++) {
        const uint32_t which = random_below(&seed, 5);
        const inb_part part = which == 4 ? INB_PART_ROTATION : (inb_part)which;
        matrix_after(world, crowd, random_below(&seed, 150), before);
        float ends[4];
        for (int i = 0; i < 4; i++)
            ends[i] = (float)random_below(&seed, 1000) / (which == 1 ? 2.0F : 1000.0F);
        const bool plays = random_below(&seed, 3) == 0;
        inb_clip *clip = clip_of(plays ? texts[which] : curves[random_below(&seed, 2) * 9]);
        if (plays) {
            inb_motion_def def = inb_motion_defaults(clip);
            def.convert = true;
            assert_ok(inb_instances_add_motion(crowd, 0, part, &def, NULL));
        } else {
            inb_aim_def def = inb_aim_defaults(clip);
            def.to = ends;
            def.quaternions = which == 4;
            assert_ok(inb_instances_aim(crowd, part, &def, NULL));
        }
        inb_clip_release(clip);
        matrix_after(world, crowd, 0, now);
        for (int i = 0; i < 19; i++) assert_near(now[i], before[i], 2e-5);
        assert_true(inb_world_motion_count(world) <= 4);
    }
    inb_instances_destroy(crowd);
    assert_int_equal(inb_world_motion_count(world), 0);
    inb_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_element_follows_the_curve_after_its_delay),
        cmocka_unit_test(a_spring_takes_over_each_velocity),
        cmocka_unit_test(any_frame_rate_gives_the_same_bits),
        cmocka_unit_test(an_aim_keeps_what_is_not_taken_from_it),
        cmocka_unit_test(a_timeline_holds_an_aim),
        cmocka_unit_test(bad_input_changes_nothing),
        cmocka_unit_test(memory_stays_flat_and_running_out_changes_nothing),
        cmocka_unit_test(aims_and_motions_take_parts_of_instances_from_each_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
