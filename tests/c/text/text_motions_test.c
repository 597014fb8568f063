/* Springs, layers, relative values and linear(): what each way of writing them prints as. */
#include "text/parsing.h"

static void check_printed(const char *const pairs[][2], size_t count) {
    for (size_t i = 0; i < 2 * count; i++) {
        const char *expected = pairs[i / 2][pairs[i / 2][1] != NULL];
        inb_spec *spec = parse(i % 2 ? expected : pairs[i / 2][0]);
        const char *attribute = strstr(expected, "attribute") ? spec->attribute : NULL;
        char text[256];
        if (spec->tween) inb_print_tween(spec->tween, text, sizeof text);
        if (spec->keyframes) inb_print_keyframes(spec->keyframes, attribute, text, sizeof text);
        assert_string_equal(text, expected);
        inb_spec_destroy(spec);
    }
}

#define SPIN "to: 0 1 0; "

TEST(springs_and_layers) {
    static const char *const pairs[][2] = {
        {SPIN "spring: 0.5s 0", SPIN "spring: smooth"},
        {SPIN "spring: 500 15%", SPIN "spring: snappy"},
        {SPIN "spring: 500 ms 0.3", SPIN "spring: bouncy"},
        {SPIN "Spring: Bouncy", SPIN "spring: bouncy"},
        {SPIN "spring: 400ms -0.3", SPIN "spring: 400 -0.3"},
        {SPIN "spring: 400"},
        {SPIN "stiffness: 170; damping: 26; mass: 1; velocity: 0 -2 0"},
        {"attribute: color; to: #ff0000; mass: 2; velocity: 1 0 0"},
        {"attribute: quaternion; to: 0 0 0 1; mass: 2; velocity: 0 90 0"},
        {SPIN "composite: add; weight: 50%", SPIN "composite: add; weight: 0.5"},
        {"mode: move; end: 1 0 0; composite: replace; weight: 0"},
        {SPIN "duration: 2s", SPIN "dur: 2000"},
    };
    check_printed(pairs, COUNT(pairs));
}

TEST(relative_values_and_angles) {
    static const char *const pairs[][2] = {
        {"to: +=1 2 3"},
        {"to: -=1 2 -3", "to: +=-1 -2 3"},
        {"to: \u2212= 1, 2, 3", "to: +=-1 -2 -3"},
        {"to: +=1 +=2 +=3", "to: +=1 2 3"},
        {"to: 0 -=1 0", "to: 0 +=-1 0"},
        {"to: +=1 =2 3", "to: +=1 =2 =3"},
        {"from: +=1 +=2 3; to: 1 2 3, 0 0 +=1, initial"},
        {"attribute: a; to: +=1, 2, -=3", "attribute: a; to: +=1, 2, +=-3"},
        {"attribute: a; from: #ff0000; to: initial"},
        {"attribute: color; to: +=0.25 0 0"},
        {"attribute: color; to: color(srgb 4 2 0)"},
        {"to: 3.14159265358979rad 0.5turn +=90deg", "to: 180 180 +=90"},
        {"attribute: a; to: -=1.5707963267949 rad", "attribute: a; to: +=-90"},
    };
    check_printed(pairs, COUNT(pairs));
}

TEST(points_are_placed_as_css_places_them) {
    static const char *const pairs[][2] = {
        {SPIN "easing: linear(0, 0.25, 1)"},
        {SPIN "easing: linear( 0 0% , .25 50% , 100% 1 )", SPIN "easing: linear(0, 0.25, 1)"},
        {SPIN "easing: linear(0, 0.5 25% 75%, 1)", SPIN "easing: linear(0, 0.5 25%, 0.5 75%, 1)"},
        {SPIN "easing: linear(0, 1, 2 20%, 3, 4)",
         SPIN "easing: linear(0, 1 10%, 2 20%, 3 60%, 4)"},
        {SPIN "easing: linear(0 20%, 1 10%, 2 150%, 3)",
         SPIN "easing: linear(0 20%, 1 20%, 2 150%, 3 150%)"},
        {"to: 0 1 0, 0 2 0; easing: linear(0, 2, 1), linear"},
        {"mode: move; end: 1 0 0; easing: linear(0, 0.9 33.3%, 1)"},
    };
    check_printed(pairs, COUNT(pairs));
}

TEST(an_event_may_start_with_the_name_of_a_springs_property) {
    inb_spec *spec = parse(SPIN "begin: click, velocity:changed");
    assert_int_equal(spec->begin.count, 2);
    assert_string_equal(spec->begin.names[1], "velocity:changed");
    inb_spec_destroy(spec);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(springs_and_layers),
        cmocka_unit_test(relative_values_and_angles),
        cmocka_unit_test(points_are_placed_as_css_places_them),
        cmocka_unit_test(an_event_may_start_with_the_name_of_a_springs_property),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
