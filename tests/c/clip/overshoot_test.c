/* linear() easings, and how far they and others may take a colour. */
#include <math.h>
#include <stdio.h>

#include "support/clips.h"

TEST(points_give_heights_and_areas) {
    static const float points[] = {0.25F, 0, 0.5F, 1, 0.5F, 0.5F, 0.75F, 0.5F};
    static const double expected[][3] = {
        {0, -1, 0}, {0.25, 0, -0.125}, {0.375, 0.5, -0.09375}, {0.5, 0.5, 0}, {1, 0.5, 0.25}};
    inb_easing easing = inb_easing_from_points(points, 4);
    for (int i = 0; i < 5; i++) {
        assert_near(inb_ease(&easing, expected[i][0]), expected[i][1], 1e-15);
        assert_near(inb_ease_integral(&easing, expected[i][0]), expected[i][2], 1e-15);
    }
    uint32_t count;
    assert_ptr_equal(inb_easing_get_points(&easing, &count), points);
    assert_int_equal(count, 4);
    easing = inb_easing_from_points(NULL, 4);
    assert_null(inb_easing_get_points(&easing, &count));
    assert_true(inb_ease(&easing, 0.3) == 0.3);
}

TEST(a_clip_keeps_its_own_points) {
    assert_near(text_at("attribute: a; to: 10; easing: linear(0, 1.5 25%, 1)", 250).value[0], 15,
                1e-6);
    assert_near(text_at("attribute: a; to: 10, 0; easing: linear(0.25, 1)", 0).value[0], 5, 1e-6);
    const char *drift =
        "mode: move-continuous; movement: 4 0 0; duration: 1s; easing: linear(0, 1, 0)";
    assert_near(text_at(drift, 750).position[0], 1.75, 1e-6);
}

static const char *const spaces[] = {"srgb", "linear", "hsv", "oklab"};

static inb_clip *color_clip(const char *text, const char *space) {
    char whole[200];
    snprintf(whole, sizeof whole, "attribute: color; %s; colorSpace: %s", text, space);
    return clip_of(whole);
}

TEST(a_bright_colour_is_kept_as_a_start_an_end_and_in_light) {
    const inb_pose bright = {.value = {4, 2, 0}};
    for (int i = 0; i < 4; i++) {
        inb_world *world = new_world();
        inb_clip *clip = color_clip("to: red, color(srgb 0 3 1.5); fill: none", spaces[i]);
        assert_xyz(pose_at(clip, &bright, 1e-4).value, 4, 2, 0, 2e-3);
        assert_xyz(pose_at(clip, &bright, 1000 - 1e-4).value, 0, 3, 1.5, 2e-3);
        inb_motion_def def = inb_motion_defaults(clip);
        def.initial = &bright;
        def.convert = true;
        inb_motion motion;
        assert_ok(inb_motion_add(world, &def, &motion));
        assert_ok(inb_world_step(world, 1000));
        assert_xyz(inb_world_converted(world), pow(4.055 / 1.055, 2.4), pow(2.055 / 1.055, 2.4), 0,
                   2e-5);
        inb_clip_release(clip);
        inb_world_destroy(world);
    }
}

TEST(overshoot_stops_at_one_or_at_the_brighter_key) {
    for (int i = 0; i < 4; i++) {
        inb_clip *clip = color_clip(
            "from: black; to: white, color(srgb 3 3 3); keys: 0, 0.5, 1; easing: ease-out-back",
            spaces[i]);
        assert_xyz(pose_at(clip, NULL, 300).value, 1, 1, 1, 0);
        assert_xyz(pose_at(clip, NULL, 800).value, 3, 3, 3, 0);
        assert_true(pose_at(clip, NULL, 800).value[3] == 0);
        inb_clip_release(clip);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(points_give_heights_and_areas),
        cmocka_unit_test(a_clip_keeps_its_own_points),
        cmocka_unit_test(a_bright_colour_is_kept_as_a_start_an_end_and_in_light),
        cmocka_unit_test(overshoot_stops_at_one_or_at_the_brighter_key),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
