/* A rig in a world: fades, layers, blends, markers and root motion. */
#include <math.h>

#include "rig/host.h"
#include "support/rig_stage.h"

TEST(a_clip_loops_and_obeys_its_motion) {
    stage s;
    open_stage(&s);
    const inb_motion motion = play(&s, fading(&s, 0, 0));
    run(&s, 2250, 16);
    assert_near(at(&s, 0, X), 1, 1e-6);
    assert_ok(inb_motion_seek(s.world, motion, 500));
    assert_near(at(&s, 0, X), 2, 1e-6);
    assert_ok(inb_motion_remove(s.world, motion));
    assert_near(at(&s, 0, Y), 0, 0);
    run(&s, 2300, 16);
    assert_int_equal(s.left, 1);
    close_stage(&s);
}

TEST(one_that_plays_once_holds_its_end_or_lets_go) {
    for (int none = 0; none < 2; none++) {
        stage s;
        open_stage(&s);
        inb_play_def def = fading(&s, 0, 0);
        def.repeat = 0;
        def.fill = none ? INB_FILL_NONE : INB_FILL_FORWARDS;
        play(&s, def);
        run(&s, 5000, 700);
        assert_near(at(&s, 0, X), none ? 0 : 4, 0);
        close_stage(&s);
    }
}

TEST(an_interrupted_fade_has_no_jump_and_no_dip) {
    stage s;
    open_stage(&s);
    play(&s, fading(&s, 0, 0));
    play(&s, fading(&s, 1, 400));
    run(&s, 100, 16);
    assert_near(at(&s, 0, Y), 1.25, 1e-6);
    play(&s, fading(&s, 2, 200));
    assert_near(at(&s, 0, Y), 1.25, 1e-6);
    run(&s, 200, 16);
    assert_near(at(&s, 0, Y), (1.25 + 3) / 2, 1e-6);
    run(&s, 300, 16);
    assert_int_equal(s.left, 2);
    assert_int_equal(inb_world_motion_count(s.world), 1);
    assert_ok(inb_rig_stop(s.rig, (inb_motion){0, 0}, 100));
    run(&s, 350, 16);
    assert_near(at(&s, 0, Y), 1.5, 1e-6);
    close_stage(&s);
}

TEST(a_higher_layer_lies_over_a_lower_whichever_came_first) {
    stage s;
    open_stage(&s);
    inb_play_def upper = fading(&s, 2, 0);
    upper.layer = 1;
    upper.weight = 0.5F;
    upper.mask = (const float[]){0, 1};
    play(&s, upper);
    play(&s, fading(&s, 0, 0));
    assert_near(at(&s, 0, Y), 1, 1e-6);
    assert_near(at(&s, 1, Y), 2, 1e-6);
    close_stage(&s);
}

TEST(a_cued_clip_covers_the_earlier_ones_by_its_own_clock) {
    stage s;
    open_stage(&s);
    inb_motion timeline;
    assert_ok(inb_timeline_add(s.world, NULL, &timeline));
    for (int clip = 2; clip >= 0; clip -= 2) {
        inb_play_def def = fading(&s, clip, 100 * clip);
        def.cue = 1000 * clip;
        def.length = 2500;
        assert_ok(inb_timeline_place(s.world, timeline, play(&s, def), def.cue));
    }
    const double times[] = {2100, 2900, 0, 1250, 2050};
    for (int i = 0; i < 5; i++) {
        assert_ok(inb_motion_seek(s.world, timeline, times[i]));
        assert_near(at(&s, 0, Y), 1 + 2 * fmax(0, fmin(1, (times[i] - 2000) / 200)), 1e-6);
        if (times[i] == 1250) assert_near(at(&s, 0, X), 1, 1e-6);
    }
    run(&s, 9000, 100);
    assert_near(at(&s, 0, X), 30, 1e-4);
    assert_ok(inb_motion_remove(s.world, timeline));
    close_stage(&s);
}

/* Aims a linear motion from 0 to 1 over a second, after a delay, at a new target. */
static inb_target rising(stage *s, inb_motion *motion) {
    const char text[] = "attribute: a; from: 0; to: 1; delay: 101; dur: 1000";
    inb_motion_def def = inb_motion_defaults(NULL);
    const inb_target_def number = inb_target_defaults(INB_TYPE_NUMBER);
    assert_ok(inb_target_add(s->world, &number, &def.targets[0]));
    assert_ok(inb_clip_from_text(text, sizeof text - 1, NULL, &def.clip, NULL));
    assert_ok(inb_motion_add(s->world, &def, motion));
    inb_clip_release(def.clip);
    return def.targets[0];
}

TEST(an_animated_value_or_weight_is_summed_with_the_same_bits_at_any_frame_rate) {
    const double frames[] = {1000.0 / 60, 1.7, 1e9};
    double results[6][4];
    for (int i = 0; i < 6; i++) {
        const bool blends = i < 3;
        stage s;
        open_stage(&s);
        assert_ok(inb_rig_set_root(s.rig, 0, (const float[]){0, 1, 0}));
        inb_motion riser;
        const inb_target target = rising(&s, &riser);
        inb_play_def def = fading(&s, 0, 0);
        def.root_motion = true;
        def.clip_count = blends ? 2 : 1;
        if (blends) def.driver = target;
        const inb_motion motion = play(&s, def);
        if (!blends) assert_ok(inb_motion_set_fader(s.world, motion, target));
        run(&s, 1301, frames[i % 3]);
        /* The phase goes at 1 / (1 + value) a second, and a lap is 4 + 12 value long. */
        const double phase = 0.101 + log(2) + 0.1;
        assert_near(at(&s, 1, X), blends ? 16 * phase : 0.301 * 4, 1e-4);
        inb_rig_travel(s.rig, results[i]);
        assert_near(results[i][X], blends ? 0.404 + 12 - 8 * log(2) + 1.6 : 2 + 0.8, 1e-4);
        /* Once nothing changes, a month is one quick step. */
        run(&s, 2592e6, 1e10);
        inb_rig_travel(s.rig, results[i]);
        results[i][3] = at(&s, 1, X);
        assert_memory_equal(results[i], results[i - i % 3], sizeof results[i]);
        assert_ok(inb_motion_remove(s.world, riser));
        close_stage(&s);
    }
}

TEST(a_blend_shares_one_phase_over_the_mean_duration) {
    stage s;
    open_stage(&s);
    inb_play_def def = fading(&s, 0, 0);
    def.clip_count = CLIPS;
    def.value = 0.5;
    const inb_motion motion = play(&s, def);
    run(&s, 1500 + 375, 16);
    assert_near(at(&s, 0, X), 0.25 * (4 + 16) / 2, 1e-5);
    assert_ok(inb_rig_set_value(s.rig, motion, 9, (inb_target){0, 0}));
    assert_near(at(&s, 0, X), 0.25 * 36, 1e-5);
    run(&s, 1875 + 750, 16);
    assert_near(at(&s, 0, X), 0.5 * 36, 1e-5);
    close_stage(&s);
}

static void assert_markers(int32_t repeat, bool yoyo, double speed, const char *expected) {
    const double frames[] = {7, 250, 1e9};
    for (int i = 0; i < 3; i++) {
        stage s;
        open_stage(&s);
        inb_play_def def = fading(&s, 0, 0);
        def.markers = (const double[]){0, 120, 1000};
        def.marker_count = 3;
        def.repeat = repeat;
        def.yoyo = yoyo;
        def.speed = speed;
        play(&s, def);
        run(&s, 2500, frames[i]);
        assert_string_equal(s.markers, expected);
        close_stage(&s);
    }
}

TEST(no_marker_is_lost_or_repeated_at_any_frame_rate) {
    assert_markers(INB_FOREVER, false, 1, "abcabcab");
    assert_markers(1, false, 1, "abcabc");
    assert_markers(0, false, -1, "cba");
    assert_markers(INB_FOREVER, true, 1, "abcbab");
}

TEST(a_seek_passes_no_markers_and_travels_nowhere) {
    stage s;
    open_stage(&s);
    assert_ok(inb_rig_set_root(s.rig, 0, (const float[]){0, 1, 0}));
    inb_play_def def = fading(&s, 0, 0);
    def.markers = (const double[]){500};
    def.marker_count = 1;
    def.root_motion = true;
    const inb_motion motion = play(&s, def);
    run(&s, 250, 16);
    assert_ok(inb_motion_seek(s.world, motion, 7600));
    run(&s, 750, 16);
    double travel[3];
    inb_rig_travel(s.rig, travel);
    assert_near(travel[X], 3, 1e-5);
    assert_string_equal(s.markers, "");
    close_stage(&s);
}

TEST(root_motion_crosses_loops_and_fades_with_the_same_bits_at_any_frame_rate) {
    const double frames[] = {1000.0 / 60, 3, 1e9};
    double travels[3][3];
    for (int i = 0; i < 3; i++) {
        stage s;
        open_stage(&s);
        assert_ok(inb_rig_set_root(s.rig, 0, (const float[]){0, 1, 0}));
        for (int clip = 0; clip < 2; clip++) {
            inb_play_def def = fading(&s, clip, clip * 501);
            def.root_motion = true;
            play(&s, def);
            run(&s, 2500 + 5000 * clip, frames[i]);
            assert_near(at(&s, 0, X), 0, 1e-5);
            assert_near(at(&s, 0, Y), 1 + clip, 1e-6);
        }
        inb_rig_travel(s.rig, travels[i]);
        /* 4 a second, then 8, and their mean during the fade. */
        assert_near(travels[i][X], 2.5 * 4 + 0.501 * 6 + 4.499 * 8, 1e-4);
        assert_near(travels[i][Y], 0, 1e-9);
        assert_memory_equal(travels[i], travels[0], sizeof travels[0]);
        close_stage(&s);
    }
}

TEST(a_play_that_is_refused_changes_nothing) {
    stage s;
    open_stage(&s);
    play(&s, fading(&s, 0, 0));
    inb_play_def wrong[5];
    for (int i = 0; i < 5; i++) wrong[i] = fading(&s, 1, 0);
    wrong[0].fade = NAN;
    wrong[1].root_motion = true;
    wrong[2].mask = (const float[]){0, 2};
    wrong[3].markers = (const double[]){2001};
    wrong[3].marker_count = 1;
    wrong[4].repeat = -2;
    for (int i = 0; i < 5; i++)
        assert_int_equal(inb_rig_play(s.rig, &wrong[i], NULL), INB_ERROR_VALUE);
    const inb_play_def right = fading(&s, 1, 0);
    for (size_t after = 1;; after++) {
        assert_near(at(&s, 0, Y), 1, 0);
        assert_int_equal(inb_world_motion_count(s.world), 1);
        s.counter.fail_at = s.counter.allocations + after;
        if (inb_rig_play(s.rig, &right, NULL) == INB_OK) break;
    }
    close_stage(&s);
}

static inb_target add_target(stage *s, inb_type type) {
    inb_target target;
    const inb_target_def def = inb_target_defaults(type);
    assert_ok(inb_target_add(s->world, &def, &target));
    return target;
}

static inb_motion move(stage *s, inb_target target, const char *text) {
    inb_motion_def def = inb_motion_defaults(NULL);
    def.targets[0] = target;
    inb_motion motion;
    assert_ok(inb_clip_from_text(text, strlen(text), NULL, &def.clip, NULL));
    assert_ok(inb_motion_add(s->world, &def, &motion));
    inb_clip_release(def.clip);
    return motion;
}

TEST(travel_follows_a_turning_carrier_and_moves_its_position) {
    const double frames[] = {1e9, 1000.0 / 30, 1000.0 / 144};
    float places[3][4];
    for (int i = 0; i < 3; i++) {
        stage s;
        open_stage(&s);
        inb_carrier_def carrier = inb_carrier_defaults();
        carrier.position = add_target(&s, INB_TYPE_VEC3);
        carrier.rotation = add_target(&s, INB_TYPE_EULER);
        carrier.joint_space = (const float[16]){[0] = 2, [5] = 2, [10] = 2, [15] = 1};
        assert_int_equal(inb_rig_set_carrier(s.rig, &carrier), INB_ERROR_VALUE);
        assert_ok(inb_rig_set_root(s.rig, 0, (const float[]){0, 1, 0}));
        assert_ok(inb_rig_set_carrier(s.rig, &carrier));
        const inb_motion turn = move(&s, carrier.rotation, "attribute: rotation; to: 0 90 0");
        inb_play_def def = fading(&s, 0, 0);
        def.root_motion = true;
        play(&s, def);
        run(&s, 1500, frames[i]);

        /* A quarter of a circle at 8 a second, and then half a second straight on. */
        assert_ok(inb_target_get(s.world, carrier.position, INB_TYPE_VEC3, places[i]));
        assert_near(places[i][X], 4 / atan(1), 1e-3);
        assert_near(places[i][2], -4 / atan(1) - 4, 1e-3);
        assert_memory_equal(places[i], places[0], sizeof places[0]);
        carrier.scale = carrier.rotation;
        assert_int_equal(inb_rig_set_carrier(s.rig, &carrier), INB_ERROR_VALUE);
        assert_ok(inb_motion_remove(s.world, turn));
        close_stage(&s);
    }
}

TEST(a_long_step_gives_the_first_markers_singly_and_folds_the_rest) {
    for (int yoyo = 0; yoyo < 2; yoyo++) {
        stage s;
        open_stage(&s);
        inb_play_def def = fading(&s, 0, 0);
        def.markers = (const double[]){260, 1000};
        def.marker_count = 2;
        def.yoyo = yoyo;
        play(&s, def);
        assert_ok(inb_world_step(s.world, 86400100));
        uint32_t events = 0;
        uint32_t passes[2] = {0};
        double last_times[2] = {0};
        for (inb_rig_event event; inb_rig_next_event(s.rig, &event); events++) {
            if (events == 0) assert_near(inb_rig_event_time(s.rig), 260, 0);
            passes[event.index] += inb_rig_event_count(s.rig);
            last_times[event.index] = inb_rig_event_time(s.rig);
        }
        assert_int_equal(events, INB_MAX_SINGLE_MARKERS + 2);
        assert_int_equal(passes[0], 86400);
        assert_int_equal(passes[1], yoyo ? 43200 : 86400);
        assert_near(last_times[0], yoyo ? 86399740 : 86399260, 0);
        assert_near(last_times[1], yoyo ? 86399000 : 86400000, 0);
        close_stage(&s);
    }
}

TEST(an_attached_motion_with_a_value_gives_the_clip_its_easing) {
    stage s;
    open_stage(&s);
    const inb_motion eased =
        move(&s, (inb_target){0}, "attribute: a; from: 0; to: 1; easing: ease-in-quad; fill: none");
    inb_play_def def = fading(&s, 0, 100);
    def.fill = INB_FILL_NONE;
    assert_ok(inb_rig_attach(s.rig, &def, eased));
    run(&s, 500, 16);
    assert_near(at(&s, 0, X), 1, 1e-6);
    /* It fades out from its last pose, and can then be run again. */
    run(&s, 1050, 1e9);
    assert_near(at(&s, 0, X), 2, 1e-5);
    run(&s, 2000, 1e9);
    assert_false(inb_rig_shows(s.rig, eased));
    assert_ok(inb_motion_restart(s.world, eased, NULL));
    run(&s, 2500, 1e9);
    assert_near(at(&s, 0, X), 1, 1e-6);
    assert_int_equal(s.left, 0);
    assert_ok(inb_motion_remove(s.world, eased));
    close_stage(&s);
}

TEST(a_clip_that_is_begun_in_the_past_fades_and_travels_from_then) {
    double travels[2][3];
    for (int late = 0; late < 2; late++) {
        stage s;
        open_stage(&s);
        assert_ok(inb_rig_set_root(s.rig, 0, (const float[]){0, 1, 0}));
        inb_play_def def = fading(&s, 0, 0);
        def.root_motion = true;
        play(&s, def);
        def.clips = &s.clips[1];
        def.fade = 200;
        def.idle = true;
        def.markers = (const double[]){20};
        def.marker_count = 1;
        const inb_motion next = play(&s, def);
        run(&s, late ? 550 : 500, 16);
        assert_ok(inb_motion_begin_at(s.world, next, NULL, 500));
        run(&s, 600, 16);
        assert_near(at(&s, 0, Y), 1.5, 1e-6);
        assert_string_equal(s.markers, "a");
        run(&s, 1000, 16);
        inb_rig_travel(s.rig, travels[late]);
        assert_near(travels[late][X], 0.5 * 4 + 0.2 * 6 + 0.3 * 8, 1e-3);
        close_stage(&s);
    }
    assert_near(travels[1][X], travels[0][X], 1e-9);
}

TEST(a_group_whose_clips_are_all_replaced_never_ends) {
    stage s;
    open_stage(&s);
    inb_motion group;
    assert_ok(inb_group_add(s.world, &group));
    for (int clip = 0; clip < 2; clip++) {
        inb_play_def def = fading(&s, clip, 0);
        def.repeat = 0;
        def.idle = true;
        assert_ok(inb_group_place(s.world, group, play(&s, def), NULL));
    }
    assert_ok(inb_motion_begin(s.world, group, NULL));
    run(&s, 1900, 16);
    assert_near(at(&s, 0, Y), 1.5, 1e-6);
    play(&s, fading(&s, 2, 200));
    assert_true(inb_motion_describe(s.world, group).stopping);
    run(&s, 3000, 1e9);
    uint32_t events;
    inb_world_events(s.world, &events);
    assert_int_equal(events, 0);
    assert_int_equal(inb_motion_describe(s.world, group).state, INB_STATE_IDLE);
    assert_int_equal(s.left, 2);
    assert_ok(inb_motion_remove(s.world, group));
    close_stage(&s);
}

TEST(a_finished_timeline_hides_the_clips_of_earlier_ones_until_they_play_again) {
    stage s;
    open_stage(&s);
    inb_motion timelines[2];
    inb_motion clips[2];
    for (int i = 0; i < 2; i++) {
        inb_play_def def = fading(&s, i, 0);
        def.cue = 0;
        def.length = 500;
        clips[i] = play(&s, def);
        assert_ok(inb_timeline_add(s.world, NULL, &timelines[i]));
        assert_ok(inb_timeline_place(s.world, timelines[i], clips[i], 0));
        run(&s, 1000 * i + 400, 100);
        assert_true(inb_rig_shows(s.rig, clips[0]));
        run(&s, 1000 * i + 1000, 100);
    }
    assert_false(inb_rig_shows(s.rig, clips[0]));
    assert_near(at(&s, 0, Y), 2, 0);
    assert_ok(inb_motion_seek(s.world, timelines[0], 100));
    assert_near(at(&s, 0, Y), 1, 0);
    for (int i = 0; i < 2; i++) assert_ok(inb_motion_remove(s.world, timelines[i]));
    close_stage(&s);
}

static void a_one_shot_covers_its_layer_until_it_leaves(void **state) {
    (void)state;
    stage s;
    open_stage(&s);
    inb_play_def def = inb_play_defaults(&s.clips[2]);
    assert_ok(inb_rig_play(s.rig, &def, NULL));
    def = inb_play_defaults(&s.clips[0]);
    def.repeat = 0;
    def.fill = INB_FILL_NONE;
    def.fade = 200;
    assert_ok(inb_rig_play(s.rig, &def, NULL));
    const double heights[][2] = {{100, 2}, {500, 1}, {1100, 2}, {1300, 3}};
    for (size_t i = 0; i < 4; i++) {
        run(&s, heights[i][0], 70);
        assert_float_equal(at(&s, 0, Y), heights[i][1], 1e-5);
    }
    close_stage(&s);
}

static void a_target_over_the_pose_keeps_a_motions_value_until_the_next_clip(void **state) {
    (void)state;
    stage s;
    open_stage(&s);
    inb_play_def def = inb_play_defaults(&s.clips[0]);
    assert_ok(inb_rig_play(s.rig, &def, NULL));
    inb_target target;
    const inb_target_def position = inb_target_defaults(INB_TYPE_VEC3);
    assert_ok(inb_target_add(s.world, &position, &target));
    assert_int_equal(inb_rig_underlie(s.rig, target, 4), INB_ERROR_VALUE);
    assert_int_equal(inb_rig_underlie(s.rig, target, 6), INB_ERROR_VALUE);
    assert_ok(inb_rig_underlie(s.rig, target, 3));

    inb_clip *clip = NULL;
    inb_keyframes_def keys = inb_keyframes_defaults();
    keys.type = INB_TYPE_VEC3;
    keys.to = (const float[]){0, 5, 0};
    keys.to_count = 1;
    keys.duration = 100;
    keys.weight = 0.5F;
    assert_ok(inb_clip_from_keyframes(&keys, NULL, &clip, NULL));
    inb_motion_def layer = inb_motion_defaults(clip);
    layer.targets[INB_CHANNEL_VALUE] = target;
    inb_motion motion;
    assert_ok(inb_motion_add(s.world, &layer, &motion));
    inb_clip_release(clip);

    def = inb_play_defaults(&s.clips[2]);
    def.delay = 1000;
    def.fade = 200;
    assert_ok(inb_rig_play(s.rig, &def, NULL));
    const double heights[][2] = {{500, 3}, {1100, 2.75}, {1300, 3}};
    for (size_t i = 0; i < 3; i++) {
        float value[4];
        run(&s, heights[i][0], 70);
        assert_ok(inb_target_get(s.world, target, INB_TYPE_VEC3, value));
        assert_float_equal(value[Y], heights[i][1], 1e-5);
    }
    assert_int_equal(inb_rig_target_cover(s.rig, target), INB_COVER_NONE);
    assert_ok(inb_motion_remove(s.world, motion));
    close_stage(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_one_shot_covers_its_layer_until_it_leaves),
        cmocka_unit_test(a_target_over_the_pose_keeps_a_motions_value_until_the_next_clip),
        cmocka_unit_test(a_clip_loops_and_obeys_its_motion),
        cmocka_unit_test(one_that_plays_once_holds_its_end_or_lets_go),
        cmocka_unit_test(an_interrupted_fade_has_no_jump_and_no_dip),
        cmocka_unit_test(a_higher_layer_lies_over_a_lower_whichever_came_first),
        cmocka_unit_test(a_cued_clip_covers_the_earlier_ones_by_its_own_clock),
        cmocka_unit_test(
            an_animated_value_or_weight_is_summed_with_the_same_bits_at_any_frame_rate),
        cmocka_unit_test(a_blend_shares_one_phase_over_the_mean_duration),
        cmocka_unit_test(no_marker_is_lost_or_repeated_at_any_frame_rate),
        cmocka_unit_test(a_seek_passes_no_markers_and_travels_nowhere),
        cmocka_unit_test(root_motion_crosses_loops_and_fades_with_the_same_bits_at_any_frame_rate),
        cmocka_unit_test(a_play_that_is_refused_changes_nothing),
        cmocka_unit_test(travel_follows_a_turning_carrier_and_moves_its_position),
        cmocka_unit_test(a_long_step_gives_the_first_markers_singly_and_folds_the_rest),
        cmocka_unit_test(an_attached_motion_with_a_value_gives_the_clip_its_easing),
        cmocka_unit_test(a_clip_that_is_begun_in_the_past_fades_and_travels_from_then),
        cmocka_unit_test(a_group_whose_clips_are_all_replaced_never_ends),
        cmocka_unit_test(a_finished_timeline_hides_the_clips_of_earlier_ones_until_they_play_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
