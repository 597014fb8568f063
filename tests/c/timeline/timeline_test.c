/* Targets and timelines through the C API: events, positions, limits and failures. */
#include "support/clips.h"
#include "support/random.h"

#include <stdio.h>

typedef struct stage {
    inb_world *world;
    inb_target x;
} stage;

static stage open_stage(void) {
    stage opened = {new_world(), {0}};
    inb_target_def def = inb_target_defaults(INB_TYPE_NUMBER);
    assert_ok(inb_target_add(opened.world, &def, &opened.x));
    return opened;
}

static inb_motion aim(stage on, const char *text, bool idle) {
    inb_motion_def def = inb_motion_defaults(clip_of(text));
    def.targets[INB_CHANNEL_VALUE] = on.x;
    def.idle = idle;
    inb_motion motion;
    assert_ok(inb_motion_add(on.world, &def, &motion));
    inb_clip_release(def.clip);
    return motion;
}

static float x_of(stage on) {
    float value[4];
    assert_ok(inb_target_get(on.world, on.x, INB_TYPE_NUMBER, value));
    return value[0];
}

static double find(stage on, inb_motion timeline, const char *text) {
    double at = -1;
    inb_timeline_find(on.world, timeline, text, strlen(text), &at, NULL);
    return at;
}

TEST(events_carry_their_exact_times) {
    inb_world *world = new_world();
    inb_motion motion = play_clip(
        world, clip_of("attribute: x; to: 1, 2; dur: 100; delay: 10; repeat: 1; frameEvents: true"),
        NULL);
    assert_ok(inb_motion_set_speed(world, motion, 2));
    assert_ok(inb_world_step(world, 57));
    assert_ok(inb_world_step(world, 1000));
    const double times[] = {60, 85, 110, 110};
    uint32_t count;
    const inb_event *events = inb_world_events(world, &count);
    assert_int_equal(count, 4);
    for (uint32_t i = 0; i < count; i++) assert_near(inb_world_event_times(world)[i], times[i], 0);
    assert_int_equal(events[3].kind, INB_EVENT_END);
    inb_world_destroy(world);
}

TEST(a_motion_begun_in_the_past_continues_a_chain_with_no_seam) {
    stage on = open_stage();
    aim(on, "attribute: x; to: 10; dur: 100", false);
    inb_motion second = aim(on, "attribute: x; to: 20; dur: 100", true);
    inb_motion third = aim(on, "attribute: x; to: 30; dur: 100", true);
    assert_ok(inb_world_step(on.world, 250));
    assert_ok(inb_motion_begin_at(on.world, second, NULL, inb_world_event_times(on.world)[0]));
    assert_ok(inb_world_step(on.world, 0));
    assert_near(inb_world_event_times(on.world)[0], 200, 0);
    assert_ok(inb_motion_begin_at(on.world, third, NULL, 200));
    assert_near(x_of(on), 25, 0);
    assert_int_equal(inb_motion_begin_at(on.world, second, NULL, 251), INB_ERROR_TIME);
    inb_world_destroy(on.world);
}

TEST(a_replaced_motion_is_reported_once_and_gives_no_end) {
    stage on = open_stage();
    inb_motion first = aim(on, "attribute: x; to: 10; dur: 100", false);
    aim(on, "attribute: x; to: 0; dur: 100; delay: 50; composite: replace", false);
    assert_ok(inb_world_step(on.world, 125));
    uint32_t count;
    inb_world_events(on.world, &count);
    inb_motion replaced = {0, 0};
    assert_true(count == 0 && inb_world_next_replaced(on.world, &replaced));
    assert_true(replaced.index == first.index && !inb_world_next_replaced(on.world, &replaced));
    assert_near(inb_motion_describe(on.world, first).time, 50, 0);
    assert_near(x_of(on), 1.25, 0);
    inb_world_destroy(on.world);
}

TEST(positions_count_from_the_end_the_last_child_or_a_label) {
    stage on = open_stage();
    inb_motion timeline;
    assert_ok(inb_timeline_add(on.world, NULL, &timeline));
    assert_ok(
        inb_timeline_place(on.world, timeline, aim(on, "attribute: x; to: 1; dur: 900", true), 0));
    assert_ok(inb_timeline_place(on.world, timeline,
                                 aim(on, "attribute: x; to: 2; dur: 300; repeat: indefinite", true),
                                 200));
    assert_ok(inb_timeline_mark(on.world, timeline, "half-way", 2000, NULL));
    const struct {
        const char *text;
        double at;
    } cases[] = {{"", 900},      {"+=100", 1000},    {"-=2s", 0},
                 {"<", 200},     {"< += 50", 250},   {">-=100", 400},
                 {"1.5s", 1500}, {"half-way", 2000}, {"half-way-=1", 1999},
                 {"half", -1},   {"<+=soon", -1}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_near(find(on, timeline, cases[i].text), cases[i].at, 0);
    }
    assert_true(inb_motion_describe(on.world, timeline).duration > INB_MAX_TIME);
    inb_world_destroy(on.world);
}

TEST(a_step_of_years_over_a_loop_plays_few_of_its_cycles) {
    stage on = open_stage();
    inb_timeline_def def = inb_timeline_defaults();
    def.repeat = INB_FOREVER;
    inb_motion timeline;
    assert_ok(inb_timeline_add(on.world, &def, &timeline));
    assert_ok(
        inb_timeline_place(on.world, timeline, aim(on, "attribute: x; to: 8; dur: 8", true), 0));
    assert_ok(inb_world_step(on.world, 8e10 + 3));
    assert_near(x_of(on), 3, 0);
    assert_ok(inb_timeline_mark(on.world, timeline, NULL, 1, NULL));
    assert_ok(inb_world_step(on.world, 8e10));
    uint32_t count;
    uint32_t marks = 0;
    const inb_event *events = inb_world_events(on.world, &count);
    for (uint32_t i = 0; i < count; i++) marks += events[i].kind == INB_EVENT_MARK;
    assert_in_range(marks, INB_MAX_CYCLES_IN_A_STEP, INB_MAX_CYCLES_IN_A_STEP + 2);
    inb_world_destroy(on.world);
}

/* A paused timeline of three straight lines on one number. */
static inb_motion place_lines(stage on, uint64_t seed) {
    static const char *const easings[] = {"linear", "ease-out-quad", "ease-in-out-elastic",
                                          "steps(3)", "cubic-bezier(0.2, -0.4, 0.3, 1.5)"};
    static const char *const starts[] = {"", "from: 3.3", "composite: add", "weight: 0.4"};
    inb_timeline_def def = inb_timeline_defaults();
    def.paused = true;
    inb_motion timeline;
    assert_ok(inb_timeline_add(on.world, &def, &timeline));
    for (int i = 0; i < 3; i++) {
        const double to = random_between(&seed, -9, 9);
        const double dur = random_between(&seed, 1, 900);
        const char *easing = easings[random_below(&seed, 5)];
        char text[160];
        snprintf(text, sizeof text, "attribute: x; to: %f; dur: %f; easing: %s; %s", to, dur,
                 easing, starts[random_below(&seed, 4)]);
        inb_motion line = aim(on, text, true);
        assert_ok(inb_timeline_place(on.world, timeline, line, random_below(&seed, 300)));
    }
    return timeline;
}

TEST(scrubbing_gives_the_bits_of_a_first_seek_and_plays_on_from_there) {
    for (uint64_t seed = 1; seed <= 60; seed++) {
        stage scrubbed = open_stage();
        inb_motion timeline = place_lines(scrubbed, seed);
        uint64_t times = seed;
        for (int i = 1; i <= 12; i++) {
            const double time = random_between(&times, 0, 1200);
            stage fresh = open_stage();
            inb_motion twin = place_lines(fresh, seed);
            assert_ok(inb_motion_seek(scrubbed.world, timeline, time));
            assert_ok(inb_motion_seek(fresh.world, twin, time));
            assert_near(x_of(scrubbed), x_of(fresh), 0);
            assert_null(inb_world_validate(scrubbed.world));
            if (i == 12) {
                assert_ok(inb_motion_play(scrubbed.world, timeline));
                assert_ok(inb_motion_play(fresh.world, twin));
                assert_ok(inb_world_step(scrubbed.world, 70));
                assert_ok(inb_world_step(fresh.world, 70));
                assert_near(x_of(scrubbed), x_of(fresh), 0);
            }
            inb_world_destroy(fresh.world);
        }
        inb_world_destroy(scrubbed.world);
    }
}

TEST(what_cannot_be_placed_or_commanded_is_refused) {
    stage on = open_stage();
    inb_motion chain[INB_MAX_TIMELINE_DEPTH];
    for (int i = 0; i < INB_MAX_TIMELINE_DEPTH; i++) {
        assert_ok(inb_timeline_add(on.world, NULL, &chain[i]));
        if (i > 0) assert_ok(inb_timeline_place(on.world, chain[i - 1], chain[i], 0));
    }
    inb_motion deepest = chain[INB_MAX_TIMELINE_DEPTH - 1];
    inb_motion more;
    assert_ok(inb_timeline_add(on.world, NULL, &more));
    inb_motion child = aim(on, "attribute: x; to: 1", true);
    assert_int_equal(inb_timeline_place(on.world, deepest, more, 0), INB_ERROR_LIMIT);
    assert_int_equal(inb_timeline_place(on.world, deepest, chain[0], 0), INB_ERROR_VALUE);
    assert_int_equal(inb_timeline_place(on.world, child, more, 0), INB_ERROR_VALUE);
    assert_int_equal(inb_timeline_place(on.world, deepest, child, -1), INB_ERROR_TIME);
    assert_ok(inb_timeline_place(on.world, deepest, child, 0));
    assert_int_equal(inb_timeline_place(on.world, more, child, 0), INB_ERROR_VALUE);
    assert_int_equal(inb_motion_seek(on.world, child, 5), INB_ERROR_VALUE);
    assert_ok(inb_world_step(on.world, 500));
    assert_near(x_of(on), 0.5, 0);

    inb_motion_def def = inb_motion_defaults(clip_of("attribute: position; to: 1 2 3"));
    def.targets[INB_CHANNEL_VALUE] = on.x;
    assert_int_equal(inb_motion_add(on.world, &def, &more), INB_ERROR_VALUE);
    assert_ok(inb_target_remove(on.world, on.x));
    assert_int_equal(inb_motion_add(on.world, &def, &more), INB_ERROR_HANDLE);
    assert_ok(inb_motion_remove(on.world, chain[0]));
    assert_int_equal(inb_world_motion_count(on.world), 1);
    assert_null(inb_world_validate(on.world));
    inb_clip_release(def.clip);
    inb_world_destroy(on.world);
}

TEST(staggers_spread_over_a_line_or_a_grid) {
    inb_stagger_def def = inb_stagger_defaults();
    double delays[6];
    def.each = 10;
    def.from = INB_STAGGER_EDGES;
    assert_ok(inb_stagger(&def, 5, delays));
    assert_memory_equal(delays, ((double[]){0, 10, 20, 10, 0}), sizeof(double[5]));
    def.from = INB_STAGGER_INDEX;
    def.index = 1;
    def.columns = 3;
    assert_ok(inb_stagger(&def, 6, delays));
    assert_xyz(delays + 3, 14.142, 10, 14.142, 1e-3);
    def.index = 6;
    assert_int_equal(inb_stagger(&def, 6, delays), INB_ERROR_VALUE);
}

TEST(each_failed_allocation_is_an_error_with_no_leak_and_a_step_makes_none) {
    inb_status status = INB_ERROR_MEMORY;
    for (size_t fail_at = 1; status != INB_OK; fail_at++) {
        counting_allocator counter;
        counting_allocator_init(&counter);
        counter.fail_at = fail_at;
        inb_world_def world_def = inb_world_defaults();
        world_def.allocator = &counter.allocator;
        inb_target_def target = inb_target_defaults(INB_TYPE_NUMBER);
        inb_motion_def def =
            inb_motion_defaults(clip_of("attribute: x; to: 1; spring: bouncy; delay: 9"));
        inb_world *world = NULL;
        inb_motion motions[3];
        status = inb_world_create(&world_def, &world);
        if (!status) status = inb_target_add(world, &target, &def.targets[INB_CHANNEL_VALUE]);
        if (!status) status = inb_motion_add(world, &def, &motions[0]);
        if (!status) status = inb_motion_add(world, &def, &motions[1]);
        if (!status) status = inb_timeline_add(world, NULL, &motions[2]);
        if (!status) status = inb_timeline_place(world, motions[2], motions[1], 100);
        if (!status) status = inb_timeline_mark(world, motions[2], "label", 50, NULL);
        if (status) assert_int_equal(status, INB_ERROR_MEMORY);
        size_t allocations = counter.allocations;
        if (world) assert_ok(inb_world_step(world, 5000));
        assert_int_equal(counter.allocations, allocations);
        inb_world_destroy(world);
        inb_clip_release(def.clip);
        assert_int_equal(counter.live_blocks, 0);
    }
}

TEST(steps_and_clock_values_can_be_mixed) {
    inb_world *world = new_world();
    for (int i = 1; i <= 10000; i++) {
        assert_ok(inb_world_step(world, 1000.0 / 60));
        assert_ok(inb_world_advance(world, i * 1000.0 / 60));
    }
    assert_near(inb_world_time(world), 1e7 / 60, 1e-6);
    assert_int_equal(inb_world_advance(world, 1e7 / 60 - 1e-5), INB_ERROR_TIME);
    inb_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(events_carry_their_exact_times),
        cmocka_unit_test(a_motion_begun_in_the_past_continues_a_chain_with_no_seam),
        cmocka_unit_test(a_replaced_motion_is_reported_once_and_gives_no_end),
        cmocka_unit_test(positions_count_from_the_end_the_last_child_or_a_label),
        cmocka_unit_test(a_step_of_years_over_a_loop_plays_few_of_its_cycles),
        cmocka_unit_test(scrubbing_gives_the_bits_of_a_first_seek_and_plays_on_from_there),
        cmocka_unit_test(what_cannot_be_placed_or_commanded_is_refused),
        cmocka_unit_test(staggers_spread_over_a_line_or_a_grid),
        cmocka_unit_test(each_failed_allocation_is_an_error_with_no_leak_and_a_step_makes_none),
        cmocka_unit_test(steps_and_clock_values_can_be_mixed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
