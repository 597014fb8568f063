/* Chains, and a rig's speed. tests/js/model-states.test.mjs has their timing in detail. */
#include "support/rig_stage.h"

static inb_motion play_once(stage *s, int clip, double fade, bool idle) {
    inb_play_def def = fading(s, clip, fade);
    def.repeat = 0;
    def.idle = idle;
    return play(s, def);
}

/* Clips 0, 1 and 2 in turn for ever, with fades of 200 ms. A lap is 5400 ms. */
static void play_cycle(stage *s, inb_motion motions[CLIPS]) {
    for (int i = 0; i < CLIPS; i++) motions[i] = play_once(s, i, 200, i > 0);
    for (int i = 0; i < CLIPS; i++)
        assert_ok(inb_rig_chain(s->rig, motions[i], motions[(i + 1) % CLIPS]));
}

TEST(a_cycle_keeps_its_clips_and_its_time_at_any_frame_rate) {
    const double frames[] = {7, 100, 2500};
    for (size_t i = 0; i < 3; i++) {
        stage s;
        open_stage(&s);
        inb_motion motions[CLIPS];
        play_cycle(&s, motions);
        run(&s, 3 * 5400 + 850, frames[i]);
        assert_near(at(&s, 0, Y), 0.75 * 1 + 0.25 * 2, 1e-6);
        assert_int_equal(inb_rig_role_of(s.rig, motions[0]), INB_RIG_ROLE_WAITS);
        assert_int_equal(inb_rig_role_of(s.rig, motions[1]), INB_RIG_ROLE_PLAYS);
        close_stage(&s);
    }
}

TEST(the_laps_of_a_long_step_fold_into_one_event_for_each_clip) {
    stage s;
    open_stage(&s);
    inb_motion motions[CLIPS];
    play_cycle(&s, motions);
    assert_ok(inb_world_step(s.world, 1000 * 5400 + 100));
    inb_rig_event event;
    assert_true(inb_rig_next_event(s.rig, &event));
    assert_int_equal(event.kind, INB_RIG_EVENT_FOLLOWED);
    assert_int_equal(event.motion.index, motions[0].index);
    assert_int_equal(inb_rig_event_count(s.rig), 1000);
    assert_near(inb_rig_event_time(s.rig), 1000 * 5400, 0);
    close_stage(&s);
}

TEST(an_interrupted_chain_frees_the_clips_that_were_waiting) {
    for (int time = 100; time < 6000; time += 375) {
        stage s;
        open_stage(&s);
        inb_motion motions[CLIPS];
        play_cycle(&s, motions);
        run(&s, time, 16);
        play(&s, fading(&s, 1, 100));
        run(&s, 20000, 16);
        assert_near(at(&s, 0, Y), 2, 0);
        assert_int_equal(inb_world_motion_count(s.world), 1);
        close_stage(&s);
    }
}

TEST(a_member_of_a_group_hands_over_by_its_own_clock) {
    stage s;
    open_stage(&s);
    inb_motion group;
    assert_ok(inb_group_add(s.world, &group));
    const inb_motion member = play_once(&s, 0, 0, true);
    assert_ok(inb_group_place(s.world, group, member, NULL));
    assert_ok(inb_rig_chain(s.rig, member, play_once(&s, 1, 200, true)));
    assert_ok(inb_motion_set_speed(s.world, group, 2));
    assert_ok(inb_motion_begin(s.world, group, NULL));
    run(&s, 400, 1000);
    assert_near(at(&s, 0, Y), 1.5, 1e-6);
    assert_ok(inb_motion_remove(s.world, group));
    close_stage(&s);
}

TEST(a_link_that_could_never_be_followed_is_refused) {
    stage s;
    open_stage(&s);
    const inb_motion once = play_once(&s, 0, 0, true), endless = play(&s, fading(&s, 1, 0));
    assert_int_equal(inb_rig_chain(s.rig, endless, once), INB_ERROR_VALUE);
    assert_int_equal(inb_rig_chain(s.rig, once, once), INB_ERROR_VALUE);
    assert_int_equal(inb_rig_chain(s.rig, once, (inb_motion){50, 1}), INB_ERROR_HANDLE);
    assert_int_equal(inb_rig_set_speed(s.rig, -1, (inb_target){0}), INB_ERROR_VALUE);
    close_stage(&s);
}

TEST(a_copy_goes_on_with_the_chain_and_has_a_speed_of_its_own) {
    stage s;
    open_stage(&s);
    inb_motion motions[CLIPS];
    play_cycle(&s, motions);
    assert_ok(inb_rig_set_speed(s.rig, 0.5, (inb_target){0}));
    run(&s, 1000, 16);
    stage copy = s;
    assert_ok(inb_world_create(NULL, &copy.world));
    assert_ok(inb_rig_create(copy.world, s.skeleton, &copy.rig));
    for (int again = 0; again < 2; again++) {
        assert_ok(inb_world_copy(copy.world, s.world));
        assert_ok(inb_rig_copy(copy.rig, s.rig));
        assert_ok(inb_rig_set_speed(copy.rig, 2, (inb_target){0}));
        run(&copy, 1200, 16);
        assert_near(at(&copy, 0, Y), 1.5, 1e-6);
    }
    run(&s, 1800, 16);
    assert_near(at(&s, 0, Y), 1.5, 1e-6);
    inb_rig_destroy(copy.rig);
    inb_world_destroy(copy.world);
    close_stage(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cycle_keeps_its_clips_and_its_time_at_any_frame_rate),
        cmocka_unit_test(the_laps_of_a_long_step_fold_into_one_event_for_each_clip),
        cmocka_unit_test(an_interrupted_chain_frees_the_clips_that_were_waiting),
        cmocka_unit_test(a_member_of_a_group_hands_over_by_its_own_clock),
        cmocka_unit_test(a_link_that_could_never_be_followed_is_refused),
        cmocka_unit_test(a_copy_goes_on_with_the_chain_and_has_a_speed_of_its_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
