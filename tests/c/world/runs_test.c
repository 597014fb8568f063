/* Beginning, stopping and steering runs, and the events that they bring. */
#include <stdio.h>

#include "support/clips.h"

static float x_of(const inb_world *world, inb_motion motion) {
    return inb_motion_value(world, motion, INB_CHANNEL_VALUE)[0];
}

/* Steps, and holds the events to a text such as "key1 repeat2 end0". */
static void expect_events(inb_world *world, double delta, const char *expected) {
    static const char *const kinds[] = {"end", "repeat", "key", "step"};
    assert_ok(inb_world_step(world, delta));
    char text[200] = "";
    int length = 0;
    uint32_t count;
    const inb_event *events = inb_world_events(world, &count);
    for (uint32_t i = 0; i < count; i++) {
        length += snprintf(text + length, sizeof text - (size_t)length, "%s%s%u", i ? " " : "",
                           kinds[events[i].kind], events[i].index);
    }
    assert_string_equal(text, expected);
}

static uint32_t changes_after(inb_world *world, double delta) {
    uint32_t count;
    assert_ok(inb_world_step(world, delta));
    inb_world_changes(world, &count);
    return count;
}

TEST(a_long_frame_folds_repeats_and_keeps_the_end) {
    inb_world *world = new_world();
    play_clip(world, clip_of("attribute: x; to: 1; repeat: 5"), NULL);
    expect_events(world, 999, "");
    expect_events(world, 1, "repeat1");
    expect_events(world, 1e9, "repeat4 end0");
    expect_events(world, 1e9, "");
    inb_world_destroy(world);
}

TEST(keys_are_reported_in_order_in_both_directions) {
    inb_world *world = new_world();
    inb_motion motion = play_clip(
        world, clip_of("attribute: x; to: 1, 2; keys: 0, .25, 1; repeat: 1; frameEvents: true"),
        NULL);
    expect_events(world, 0, "");
    expect_events(world, 10, "key0");
    expect_events(world, 240, "key1");
    expect_events(world, 1100, "key2 repeat1 key0 key1");
    assert_ok(inb_motion_set_speed(world, motion, -1));
    expect_events(world, 200, "key1");
    expect_events(world, 1000, "key0 repeat1 key2 key1");
    expect_events(world, 5000, "key0 end0");
    inb_world_destroy(world);
}

TEST(a_yoyo_passes_its_turning_key_once) {
    inb_world *world = new_world();
    play_clip(world,
              clip_of("attribute: x; to: 1, 2; yoyo: true; repeat: indefinite; frameEvents: true"),
              NULL);
    expect_events(world, 1000, "key0 key1 key2");
    expect_events(world, 499, "");
    expect_events(world, 1, "key1");
    expect_events(world, 500, "key0");
    inb_world_destroy(world);
}

TEST(an_undershoot_does_not_hold_back_the_first_key) {
    inb_world *world = new_world();
    play_clip(world, clip_of("attribute: x; to: 1, 2; easing: ease-in-back; frameEvents: true"),
              NULL);
    expect_events(world, 100, "key0");
    expect_events(world, 700, "");
    expect_events(world, 200, "key1 key2 end0");
    inb_world_destroy(world);
}

TEST(a_sequence_reports_the_step_that_it_reached) {
    inb_world *world = new_world();
    play_clip(world,
              SEQUENCE(INB_LOOP_NONE, "mode: move; end: 1 0 0; duration: 100",
                       "mode: scale; end: 2 2 2; duration: 100",
                       "mode: scale; end: 3 3 3; duration: 100"),
              NULL);
    expect_events(world, 99, "");
    expect_events(world, 1, "step1");
    expect_events(world, 500, "step2 end0");
    inb_world_destroy(world);
}

TEST(a_new_run_reuses_its_start_unless_the_target_was_moved) {
    inb_world *world = new_world();
    inb_pose present = {.value = {2}};
    inb_motion motion = play_clip(world, clip_of("attribute: x; to: 10"), &present);
    assert_ok(inb_world_step(world, 500));
    assert_ok(inb_motion_begin(world, motion, &present));
    assert_true(x_of(world, motion) == 6);
    expect_events(world, 500, "end0");
    present.value[0] = 10.00001F;
    assert_ok(inb_motion_begin(world, motion, &present));
    assert_true(x_of(world, motion) == 2);
    present.value[0] = 7;
    assert_ok(inb_motion_restart(world, motion, &present));
    assert_true(x_of(world, motion) == 7);
    inb_world_destroy(world);
}

TEST(an_alternating_motion_toggles) {
    inb_world *world = new_world();
    inb_motion motion =
        play_clip(world, clip_of("attribute: x; from: 0; to: 8; direction: alternate"), NULL);
    for (int run = 0; run < 4; run++) {
        assert_ok(inb_motion_begin(world, motion, NULL));
        assert_ok(inb_world_step(world, 250));
        assert_true(x_of(world, motion) == (run % 2 ? 6 : 2));
        expect_events(world, 750, "end0");
    }
    inb_world_destroy(world);
}

TEST(stopping_holds_or_restores_by_the_fill) {
    inb_world *world = new_world();
    inb_pose before = {.value = {-1}};
    inb_motion holds = play_clip(world, clip_of("attribute: x; from: 0; to: 8"), &before);
    inb_motion restores =
        play_clip(world, clip_of("attribute: x; from: 0; to: 8; fill: none"), &before);
    assert_ok(inb_world_step(world, 250));
    assert_ok(inb_motion_stop(world, holds));
    assert_ok(inb_motion_stop(world, restores));
    assert_int_equal(changes_after(world, 5000), 1);
    assert_true(x_of(world, holds) == 2 && x_of(world, restores) == -1);
    assert_int_equal(inb_motion_describe(world, holds).state, INB_STATE_IDLE);
    inb_world_destroy(world);
}

TEST(what_waits_or_holds_still_is_not_listed) {
    inb_world *world = new_world();
    inb_motion motion =
        play_clip(world, clip_of("attribute: x; from: 1; to: 8; delay: 100; keys: 0, 0.5"), NULL);
    assert_int_equal(changes_after(world, 99), 0);
    assert_int_equal(changes_after(world, 1), 1);
    assert_ok(inb_motion_pause(world, motion));
    assert_int_equal(changes_after(world, 5000), 0);
    assert_ok(inb_motion_play(world, motion));
    assert_int_equal(changes_after(world, 600), 1);
    assert_int_equal(changes_after(world, 100), 0);
    inb_world_destroy(world);
}

TEST(a_lone_boolean_turns_true_at_once_and_false_at_the_end) {
    assert_true(text_at("attribute: visible; from: false; to: true", 0).value[0] == 0);
    assert_true(text_at("attribute: visible; from: false; to: true", 0.001).value[0] == 1);
    assert_true(text_at("attribute: visible; from: true; to: false", 999.999).value[0] == 1);
    assert_true(text_at("attribute: visible; from: false; to: true, false", 499).value[0] == 0);
    assert_true(text_at("attribute: visible; from: false; to: true, false", 500).value[0] == 1);
}

TEST(frame_rates_meet_on_the_same_bits) {
    static const int rates[] = {30, 144, 7};
    float values[3][4];
    for (int i = 0; i < 3; i++) {
        inb_world *world = new_world();
        inb_motion motion = play_clip(
            world, clip_of("mode: rotate-continuous; direction: 1 2 3; speed: 123.4"), NULL);
        for (int frame = 0; frame < 60 * rates[i]; frame++)
            assert_ok(inb_world_step(world, 1000.0 / rates[i]));
        assert_true(inb_world_time(world) == 60000);
        memcpy(values[i], inb_motion_value(world, motion, INB_CHANNEL_ROTATION), sizeof values[i]);
        assert_memory_equal(values[i], values[0], sizeof values[i]);
        inb_world_destroy(world);
    }
}

/* So many take a loop of their own. */
TEST(a_multitude_of_spins_have_the_bits_of_sampling) {
    enum { COUNT = 20005 };
    static const inb_kernels sets[] = {INB_KERNELS_BEST, INB_KERNELS_SIMD128, INB_KERNELS_SCALAR};
    inb_clip *clips[] = {clip_of("mode: rotate-continuous; direction: 1 2 3; speed: 123.4"),
                         clip_of("mode: rotate; start: 10 0 0; end: 0 120 40; duration: 30000")};
    for (int set = 0; set < 3; set++) {
        inb_world_def world_def = inb_world_defaults();
        world_def.kernels = sets[set];
        inb_world *world;
        assert_ok(inb_world_create(&world_def, &world));
        static inb_motion motions[COUNT];
        for (int i = 0; i < COUNT; i++) {
            inb_motion_def def = inb_motion_defaults(clips[i % 2]);
            def.time = i;
            assert_ok(inb_motion_add(world, &def, &motions[i]));
        }
        assert_ok(inb_world_step(world, 250));
        for (int i = 0; i < COUNT; i++) {
            const inb_pose wanted = pose_at(clips[i % 2], NULL, i + 250);
            assert_memory_equal(inb_motion_value(world, motions[i], INB_CHANNEL_ROTATION),
                                wanted.rotation, sizeof wanted.rotation);
        }
        inb_world_destroy(world);
    }
    for (int i = 0; i < 2; i++) inb_clip_release(clips[i]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_long_frame_folds_repeats_and_keeps_the_end),
        cmocka_unit_test(keys_are_reported_in_order_in_both_directions),
        cmocka_unit_test(a_yoyo_passes_its_turning_key_once),
        cmocka_unit_test(an_undershoot_does_not_hold_back_the_first_key),
        cmocka_unit_test(a_sequence_reports_the_step_that_it_reached),
        cmocka_unit_test(a_new_run_reuses_its_start_unless_the_target_was_moved),
        cmocka_unit_test(an_alternating_motion_toggles),
        cmocka_unit_test(stopping_holds_or_restores_by_the_fill),
        cmocka_unit_test(what_waits_or_holds_still_is_not_listed),
        cmocka_unit_test(a_lone_boolean_turns_true_at_once_and_false_at_the_end),
        cmocka_unit_test(frame_rates_meet_on_the_same_bits),
        cmocka_unit_test(a_multitude_of_spins_have_the_bits_of_sampling),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
