/* What values mean: quaternions, angles, clamped springs, and repeats that accumulate. */
#include <stdio.h>

#include "base/support.h"
#include "support/clips.h"
#include "support/rotations.h"

static float number_at(const char *text, float initial, double time) {
    inb_clip *clip = clip_of(text);
    float number = pose_at(clip, &(inb_pose){.value = {initial}}, time).value[0];
    inb_clip_release(clip);
    return number;
}

static void assert_refused(const char *text, const char *property) {
    inb_clip *clip;
    inb_error error;
    assert_int_not_equal(inb_clip_from_text(text, strlen(text), NULL, &clip, &error), INB_OK);
    assert_string_equal(error.property, property);
}

TEST(a_quaternion_takes_the_short_way_with_every_interpolation) {
    static const char *const paths[] = {"linear", "spline", "catmullrom", "bezier", "squad"};
    for (size_t i = 0; i < INB_COUNT_OF(paths); i++) {
        char text[200];
        /* Yaws of 170, -170 and -150 degrees. */
        snprintf(text, sizeof text,
                 "attribute: quaternion; from: 0 .9961947 0 .0871557; interpolation: %s;"
                 "to: 0 -.9961947 0 .0871557, 0 -.9659258 0 .258819",
                 paths[i]);
        for (int time = 0; time <= 1000; time += 50) {
            quaternion shown = from_floats(text_at(text, time).value);
            double expected = 170 + 40 * time / 1000.0;
            assert_near(degrees_between(shown, about(0, 1, 0, expected)), 0, i == 0 ? 1e-3 : 4);
        }
    }
}

TEST(shortest_moves_each_angle_by_at_most_half_a_turn) {
    assert_true(number_at("attribute: a; to: 350; shortest: true", 10, 500) == 0);
    assert_true(number_at("attribute: a; to: 0; shortest: true", 710, 1000) == 720);
    assert_true(number_at("attribute: a; to: 180; shortest: true", 0, 500) == 90);
    assert_true(number_at("attribute: a; to: -180; shortest: true", 0, 500) == -90);
    assert_true(number_at("attribute: a; from: 350; to: 20, 300; shortest: true", 0, 1000) == 300);
    assert_true(number_at("attribute: a; to: +=270; shortest: true", 0, 1000) == 270);
    assert_true(number_at("attribute: a; to: 350; spring: bouncy; shortest: true", 10, 9e3) == -10);
    assert_true(number_at("attribute: a; from: 350; to: initial; shortest: true", 10, 0) == -10);
    assert_true(number_at("attribute: a; from: 350; to: initial; shortest: true", 10, 1000) == 10);
    assert_xyz(text_at("to: 350 -200 90; shortest: true", 1000).value, -10, 160, 90, 0);
    assert_refused("attribute: position; to: 1 2 3; shortest: true", "shortest");
}

TEST(a_target_in_radians_converts_units_and_has_its_own_turn) {
    static const char text[] =
        "attribute: a; from: 0.5rad; to: 90deg, +=0.25turn, 6; shortest: true";
    static const double expected[] = {0.5, 90 * DEGREE, 180 * DEGREE, 6};
    inb_parse_options options = inb_parse_defaults();
    options.target = INB_TARGET_RADIANS;
    inb_spec *spec;
    inb_clip *clip;
    assert_ok(inb_spec_parse(text, strlen(text), &options, &spec, NULL));
    assert_ok(inb_clip_from_spec(spec, NULL, &clip, NULL));
    for (int i = 0; i < 4; i++)
        assert_near(pose_at(clip, NULL, i * 1000 / 3.0).value[0], expected[i], 1e-6);
    inb_clip_release(clip);
    inb_spec_destroy(spec);
}

TEST(a_clamped_spring_is_the_same_spring_until_it_first_reaches_its_end) {
    static const char *const springs[] = {"spring: bouncy", "spring: smooth; velocity: 90",
                                          "spring: 500ms -0.3; velocity: 200",
                                          "spring: bouncy; velocity: -30", "spring: smooth"};
    for (size_t i = 0; i < INB_COUNT_OF(springs); i++) {
        char loose[100];
        char clamped[120];
        snprintf(loose, sizeof loose, "attribute: a; from: 0; to: 1; %s", springs[i]);
        snprintf(clamped, sizeof clamped, "%s; clamp: true", loose);
        bool arrived = false;
        for (int time = 0; time < 2000; time += 3) {
            float free_value = number_at(loose, 0, time);
            arrived |= free_value >= 1;
            assert_near(number_at(clamped, 0, time), arrived ? 1 : free_value, 1e-5);
        }
    }
    assert_refused("attribute: a; to: 1; clamp: true", "clamp");
}

TEST(no_component_of_a_clamped_spring_passes_its_end_in_any_cycle) {
    inb_clip *clip =
        clip_of("attribute: scale; from: 1 2 0; to: 0 0 0; spring: 300ms 0.8; clamp: true;"
                "velocity: -40 3 -9; repeat: 3; direction: alternate");
    for (int time = 0; time < 3000; time++) {
        inb_pose pose = pose_at(clip, NULL, time);
        assert_true(pose.value[0] >= 0 && pose.value[0] <= 1 && pose.value[2] == 0);
    }
    inb_clip_release(clip);
}

TEST(each_accumulating_cycle_starts_where_the_last_ended) {
    static const char *const texts[] = {
        "to: +=4", "to: 20, 14; easing: ease-in-quad", "to: 0, 14; interpolation: spline",
        "to: 14; spring: bouncy", "to: 14; repeatDelay: 500; fill: both"};
    for (size_t i = 0; i < INB_COUNT_OF(texts); i++) {
        char text[120];
        snprintf(text, sizeof text, "attribute: a; %s; repeat: 9; accumulate: true", texts[i]);
        inb_clip *source = clip_of(text);
        const inb_pose initial = {.value = {10}};
        inb_clip *clip;
        assert_ok(inb_clip_bind(source, &initial, &clip));
        const inb_clip_info info = inb_clip_describe(clip);
        const double period = (info.duration - info.cycle) / 9;
        for (int time = 1; time < period; time += 37) {
            assert_near(pose_at(clip, &initial, 7 * period + time).value[0],
                        pose_at(clip, &initial, time).value[0] + 28, 1e-4);
        }
        assert_true(pose_at(clip, &initial, 1e6).value[0] == 50);
        assert_true(info.period == 0);
        inb_clip_release(clip);
        inb_clip_release(source);
    }
    const char *turn =
        "attribute: quaternion; from: 0 0 0 1; to: 0 .5 0 .8660254; repeat: 9; accumulate: true";
    assert_near(degrees_between(from_floats(text_at(turn, 4500).value), about(0, 1, 0, 270)), 0,
                1e-3);
    assert_refused("attribute: a; to: 1; yoyo: true; accumulate: true", "accumulate");
    assert_refused("attribute: a; to: red; accumulate: true", "accumulate");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_quaternion_takes_the_short_way_with_every_interpolation),
        cmocka_unit_test(shortest_moves_each_angle_by_at_most_half_a_turn),
        cmocka_unit_test(a_target_in_radians_converts_units_and_has_its_own_turn),
        cmocka_unit_test(a_clamped_spring_is_the_same_spring_until_it_first_reaches_its_end),
        cmocka_unit_test(no_component_of_a_clamped_spring_passes_its_end_in_any_cycle),
        cmocka_unit_test(each_accumulating_cycle_starts_where_the_last_ended),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
