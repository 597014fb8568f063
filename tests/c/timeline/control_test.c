/* Reverting, waking a finished run, a second `from`, and what a timeline's seek does. */
#include "support/timelines.h"

static int create_world(void **state) { return inb_world_create(NULL, (inb_world **)state); }

static int destroy_world(void **state) {
    inb_world_destroy(*state);
    return 0;
}

static void revert_restores_the_first_start_and_takes_out_every_addition(void **state) {
    inb_world *world = *state;
    const inb_target x = new_number(world);
    const inb_motion step = play_on(world, x, "to: +=4; dur: 100");
    const inb_motion lift = play_on(world, x, "to: 1; dur: 100; composite: add");
    assert_ok(inb_world_step(world, 100));
    assert_ok(inb_motion_begin(world, lift, NULL));
    assert_ok(inb_world_step(world, 100));
    assert_near(number_of(world, x), 6, 0);
    assert_ok(inb_motion_revert(world, lift));
    assert_near(number_of(world, x), 4, 0);
    assert_ok(inb_motion_begin(world, step, NULL));
    assert_ok(inb_world_step(world, 50));
    assert_ok(inb_motion_revert(world, step));
    assert_ok(inb_world_step(world, 50));
    assert_near(number_of(world, x), 0, 0);
    assert_false(inb_world_is_active(world));
    assert_ok(inb_motion_remove(world, step));
    assert_int_equal(inb_motion_revert(world, step), INB_ERROR_HANDLE);
}

static void revert_of_a_nested_timeline_leaves_what_came_before_it(void **state) {
    inb_world *world = *state;
    const inb_target x = new_number(world);
    const inb_motion outer = new_timeline(world, 0);
    const inb_motion inner = nest_timeline(world, outer, 0, 100);
    place_on(world, inner, x, "to: 9; dur: 100", 100);
    place_on(world, inner, x, "to: 7; dur: 100", 0);
    place_on(world, outer, x, "to: 4; dur: 100", 0);
    assert_ok(inb_world_step(world, 1000));
    assert_ok(inb_motion_revert(world, inner));
    assert_near(number_of(world, x), 4, 0);
    assert_ok(inb_motion_revert(world, outer));
    assert_ok(inb_world_step(world, 1000));
    assert_near(number_of(world, x), 0, 0);
}

static void a_finished_run_plays_back_at_a_negative_speed(void **state) {
    inb_world *world = *state;
    const inb_target x = new_number(world);
    const inb_motion motion = play_on(world, x, "to: 8; dur: 800");
    assert_ok(inb_world_step(world, 1000));
    assert_ok(inb_motion_set_speed(world, motion, -2));
    assert_ok(inb_world_step(world, 100));
    assert_near(number_of(world, x), 6, 0);
}

static void a_second_motion_from_a_value_to_initial_ends_where_the_first_would_have(void **state) {
    inb_world *world = *state;
    const inb_target x = new_number(world);
    for (int i = 0; i < 2; i++) {
        play_on(world, x, "from: 8; to: initial; dur: 800; composite: replace");
        assert_ok(inb_world_step(world, 400));
    }
    assert_ok(inb_world_step(world, 400));
    assert_near(number_of(world, x), 0, 0);
}

static void a_seek_takes_back_a_value_once_nothing_else_moves_it(void **state) {
    inb_world *world = *state;
    const inb_target x = new_number(world);
    const inb_motion timeline = new_timeline(world, 0);
    place_on(world, timeline, x, "to: 8; dur: 800", 0);
    place_on(world, timeline, new_number(world), "to: 1; dur: 800", 0);
    assert_ok(inb_motion_pause(world, timeline));
    play_on(world, x, "to: 100; dur: 100; composite: replace");
    assert_ok(inb_motion_seek(world, timeline, 200));
    assert_ok(inb_world_step(world, 200));
    assert_near(number_of(world, x), 100, 0);
    assert_ok(inb_motion_seek(world, timeline, 400));
    assert_ok(inb_world_step(world, 200));
    assert_near(number_of(world, x), 4, 0);
}

static void a_seek_crosses_the_marks_between_its_two_times(void **state) {
    inb_world *world = *state;
    const inb_motion outer = new_timeline(world, 0);
    const inb_motion mark = new_mark(world, nest_timeline(world, outer, 0, 100), NULL, 50);
    double position = 0;
    assert_int_equal(inb_timeline_crossing(world, mark, 0, 150, &position), 1);
    assert_near(position, 150, 0);
    assert_int_equal(inb_timeline_crossing(world, mark, 150, 149, NULL), -1);
    assert_int_equal(inb_timeline_crossing(world, mark, 0, 149, NULL), 0);
    assert_int_equal(inb_timeline_crossing(world, outer, 0, 150, NULL), 0);
}

#define WITH_A_WORLD(test) cmocka_unit_test_setup_teardown(test, create_world, destroy_world)

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_A_WORLD(revert_restores_the_first_start_and_takes_out_every_addition),
        WITH_A_WORLD(revert_of_a_nested_timeline_leaves_what_came_before_it),
        WITH_A_WORLD(a_finished_run_plays_back_at_a_negative_speed),
        WITH_A_WORLD(a_second_motion_from_a_value_to_initial_ends_where_the_first_would_have),
        WITH_A_WORLD(a_seek_takes_back_a_value_once_nothing_else_moves_it),
        WITH_A_WORLD(a_seek_crosses_the_marks_between_its_two_times),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
