/* Clocks with no clip, groups, fades, driven speeds and reduced motion, through clock.h. */
#include "support/timelines.h"

static inb_motion new_clock(inb_world *world, double duration, int32_t repeat) {
    inb_clock_def def = inb_clock_defaults(duration);
    def.repeat = repeat;
    inb_motion clock;
    assert_ok(inb_clock_add(world, &def, &clock));
    return clock;
}

static inb_motion join_group(inb_world *world, inb_motion group, inb_target target,
                             const char *text, double at) {
    const inb_motion member = add_number_motion(world, motion_on(target, true), text);
    const inb_placement_def placement = inb_placement_defaults(at);
    assert_ok(inb_group_place(world, group, member, &placement));
    return member;
}

static inb_motion_info info_of(const inb_world *world, inb_motion motion) {
    return inb_motion_describe(world, motion);
}

TEST(a_clock_keeps_its_timing_and_gives_its_events_on_time) {
    inb_world *world = new_world();
    inb_clock_def def = inb_clock_defaults(100);
    def.delay = 50;
    def.repeat = 1;
    def.repeat_delay = 20;
    def.yoyo = true;
    inb_motion clock;
    assert_ok(inb_clock_add(world, &def, &clock));
    assert_near(info_of(world, clock).duration, 270, 0);

    assert_ok(inb_world_step(world, 195));
    const inb_progress progress = info_of(world, clock).progress;
    assert_true(progress.cycle == 1 && progress.mirrored);
    assert_near(progress.fraction, 0.75, 1e-12);
    assert_int_equal(occurrences(world, clock, INB_EVENT_REPEAT), 1);

    assert_ok(inb_world_step(world, 1000));
    assert_int_equal(event_count(world), 1);
    assert_int_equal(occurrences(world, clock, INB_EVENT_END), 1);
    assert_near(inb_world_event_times(world)[0], 270, 0);
    assert_false(inb_world_is_active(world));
    inb_world_destroy(world);
}

TEST(the_repeats_of_a_long_step_are_folded_and_counted) {
    inb_world *world = new_world();
    const inb_motion clock = new_clock(world, 10, 10000000);
    assert_ok(inb_world_step(world, 86400005));
    assert_true(event_count(world) <= 4);
    assert_int_equal(occurrences(world, clock, INB_EVENT_REPEAT), 8640000);
    inb_world_destroy(world);
}

TEST(a_wrong_clock_is_refused_and_adds_nothing) {
    inb_world *world = new_world();
    inb_clock_def wrong[4];
    for (int i = 0; i < 4; i++) wrong[i] = inb_clock_defaults(100);
    wrong[0].duration = -1;
    wrong[1].delay = 1e300;
    wrong[2].speed = 1e30;
    wrong[3].repeat = -7;
    inb_motion clock;
    for (int i = 0; i < 4; i++)
        assert_int_not_equal(inb_clock_add(world, &wrong[i], &clock), INB_OK);
    assert_int_equal(inb_world_motion_count(world), 0);
    inb_world_destroy(world);
}

TEST(a_group_reports_repeats_whichever_member_is_replaced) {
    for (int replaced = 0; replaced < 2; replaced++) {
        inb_world *world = new_world();
        const inb_target targets[] = {new_number(world), new_number(world)};
        inb_motion group;
        assert_ok(inb_group_add(world, &group));
        for (int i = 0; i < 2; i++)
            join_group(world, group, targets[i], "to: 1; dur: 100; repeat: 5", 0);
        assert_ok(inb_motion_begin(world, group, NULL));
        assert_ok(inb_world_step(world, 150));
        uint64_t repeats = occurrences(world, group, INB_EVENT_REPEAT);
        play_on(world, targets[replaced], "to: 5; composite: replace");
        assert_ok(inb_world_step(world, 1000));
        repeats += occurrences(world, group, INB_EVENT_REPEAT);
        assert_int_equal(repeats, 5);
        assert_int_equal(occurrences(world, group, INB_EVENT_END), 1);
        inb_world_destroy(world);
    }
}

TEST(retiming_moves_one_member_and_the_end_of_its_group) {
    inb_world *world = new_world();
    const inb_target x = new_number(world);
    const inb_target y = new_number(world);
    inb_motion group;
    assert_ok(inb_group_add(world, &group));
    join_group(world, group, x, "to: 10; dur: 1000", 0);
    const inb_motion member = join_group(world, group, y, "to: 10; dur: 1000", 100);
    assert_ok(inb_motion_begin(world, group, NULL));
    assert_ok(inb_world_step(world, 300));
    assert_int_not_equal(inb_motion_seek(world, member, 0), INB_OK);

    assert_ok(inb_group_retime(world, member, 500, 0.25));
    assert_ok(inb_world_step(world, 400));
    assert_near(number_of(world, x), 7, 1e-6);
    assert_near(number_of(world, y), 6, 1e-6);
    assert_near(info_of(world, group).duration, 2300, 1e-6);
    inb_world_destroy(world);
}

TEST(a_fade_in_starts_after_the_delay_and_goes_on_through_a_pause) {
    inb_world *world = new_world();
    const inb_target x = new_number(world);
    const inb_motion motion =
        add_number_motion(world, motion_on(x, true), "from: 8; to: 8; delay: 100");
    assert_ok(inb_motion_set_fade_in(world, motion, 400));
    assert_ok(inb_motion_begin(world, motion, NULL));
    assert_ok(inb_world_step(world, 200));
    assert_near(number_of(world, x), 2, 1e-6);
    assert_ok(inb_motion_pause(world, motion));
    assert_ok(inb_world_step(world, 200));
    assert_near(number_of(world, x), 6, 1e-6);
    inb_world_destroy(world);
}

TEST(a_motion_that_fades_out_never_ends_at_any_step_length) {
    for (int steps = 1; steps <= 100; steps *= 10) {
        inb_world *world = new_world();
        const inb_motion clock = new_clock(world, 100, 0);
        assert_ok(inb_world_step(world, 50));
        assert_ok(inb_motion_fade_out(world, clock, 200));
        inb_motion replaced;
        assert_true(inb_world_next_replaced(world, &replaced) && replaced.index == clock.index);
        assert_true(info_of(world, clock).stopping);
        for (int i = 0; i < steps; i++) {
            assert_ok(inb_world_step(world, 1000.0 / steps));
            assert_int_equal(event_count(world), 0);
        }
        assert_int_equal(info_of(world, clock).state, INB_STATE_IDLE);
        assert_near(info_of(world, clock).weight, 0, 0);
        assert_false(inb_world_is_active(world));
        inb_world_destroy(world);
    }
}

TEST(a_driven_speed_gives_the_same_time_at_any_step_length) {
    const int step_counts[] = {1, 30, 144};
    double times[3];
    for (int i = 0; i < 3; i++) {
        inb_world *world = new_world();
        const inb_motion clock = new_clock(world, 100, INB_FOREVER);
        const inb_target speed = new_number(world);
        play_on(world, speed, "from: 1; to: 3; dur: 1000");
        assert_ok(inb_motion_set_speed_driver(world, clock, speed));
        for (int step = 1; step <= step_counts[i]; step++)
            assert_ok(inb_world_advance(world, 1500.0 * step / step_counts[i]));
        times[i] = info_of(world, clock).time;
        inb_world_destroy(world);
    }
    /* The integral is 3,500. Each 4 ms holds the speed at its start, which loses 4. */
    assert_near(times[0], 3500, 4.01);
    assert_true(times[1] == times[0] && times[2] == times[0]);
}

TEST(reduced_motion_ends_finite_clocks_and_holds_endless_ones) {
    inb_world *world = new_world();
    const inb_motion finite = new_clock(world, 1000, 2);
    const inb_motion endless = new_clock(world, 1000, INB_FOREVER);
    assert_ok(inb_world_step(world, 100));
    assert_ok(inb_world_set_reduced_motion(world, true));
    assert_ok(inb_world_step(world, 100));
    assert_int_equal(occurrences(world, finite, INB_EVENT_END), 1);
    assert_near(info_of(world, endless).time, 100, 0);
    assert_false(info_of(world, endless).paused || inb_world_is_active(world));

    assert_ok(inb_world_set_reduced_motion(world, false));
    assert_ok(inb_world_step(world, 100));
    assert_near(info_of(world, endless).time, 200, 0);
    inb_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_clock_keeps_its_timing_and_gives_its_events_on_time),
        cmocka_unit_test(the_repeats_of_a_long_step_are_folded_and_counted),
        cmocka_unit_test(a_wrong_clock_is_refused_and_adds_nothing),
        cmocka_unit_test(a_group_reports_repeats_whichever_member_is_replaced),
        cmocka_unit_test(retiming_moves_one_member_and_the_end_of_its_group),
        cmocka_unit_test(a_fade_in_starts_after_the_delay_and_goes_on_through_a_pause),
        cmocka_unit_test(a_motion_that_fades_out_never_ends_at_any_step_length),
        cmocka_unit_test(a_driven_speed_gives_the_same_time_at_any_step_length),
        cmocka_unit_test(reduced_motion_ends_finite_clocks_and_holds_endless_ones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
