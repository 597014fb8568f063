/* Each wrong text gets its message, its place, and no leak. */
#include <stdio.h>
#include <stdlib.h>

#include "text/parsing.h"

typedef struct fault {
    const char *text, *property, *place; /* the place is the very bytes that are at fault */
    const char *says;
} fault;

static void check_message(const inb_error *error, const fault *expected) {
    size_t length = strlen(expected->place);
    if (strcmp(error->property, expected->property) != 0 ||
        strncmp(error->message, expected->property, strlen(expected->property)) != 0 ||
        !strstr(error->message, expected->says) || error->length != length ||
        strncmp(expected->text + error->offset, expected->place, length) != 0) {
        fail_msg("\"%s\" gave: %s", expected->text, error->message);
    }
}

static void check_faults(const fault *faults, size_t count, inb_spec_kind kind) {
    for (size_t i = 0; i < count; i++) {
        inb_error error = refusal(faults[i].text, kind);
        check_message(&error, &faults[i]);
    }
}

#define SPIN "to: 0 1 0; "

TEST(misspellings_get_the_right_spelling) {
    static const fault faults[] = {
        {SPIN "durr: 5", "durr", "durr", "did you mean \"dur\"?"},
        {"to: 0 1 0 duratoins: 5", "duratoins", "duratoins", "did you mean \"durations\"?"},
        {SPIN "attr: a", "attr", "attr", "did you mean \"attribute\"?"},
        {SPIN "elasticity: 5", "elasticity", "elasticity", "unknown property (at"},
        {SPIN "movement: 1 0 0", "movement", "movement", "needs a mode"},
        {SPIN "fill: forward", "fill", "forward", "did you mean \"forwards\"?"},
        {SPIN "fill: sideways", "fill", "sideways", "one of forwards, backwards, both, none"},
        {SPIN "interpolation: b\u00e9zier", "interpolation", "b\u00e9zier", "\"bezier\"?"},
        {SPIN "orient: +x", "orient", "+x", "+z"},
        {SPIN "easing: ease-in-qaud", "easing", "ease-in-qaud", "mean \"ease-in-quad\"?"},
        {SPIN "ease: linear, easeOutBonce", "ease", "easeOutBonce", "mean \"easeOutBounce\"?"},
        {SPIN "easing: cubic-beizer(0,0,1,1)", "easing", "cubic-beizer", "\"cubic-bezier\"?"},
        {SPIN "repeat: indefinate", "repeat", "indefinate", "did you mean \"indefinite\"?"},
        {SPIN "yoyo: yes", "yoyo", "yes", "one of false, true"},
        {"attribute: color; to: red, gren", "to", "gren", "did you mean \"green\"?"},
        {"attribute: visible; to: ture", "to", "ture", "did you mean \"true\"?"},
    };
    check_faults(faults, COUNT(faults), INB_SPEC_AUTO);
}

TEST(wrong_springs_layers_and_points_are_named) {
    static const fault faults[] = {
        {SPIN "spring: bouncey", "spring", "bouncey", "did you mean \"bouncy\"?"},
        {SPIN "spring: 1 0 3", "spring", "1 0 3", "a time and a bounce"},
        {SPIN "spring: 0ms", "spring", "0ms", "duration must be above 0"},
        {SPIN "spring: 400 1", "spring", "400 1", "between -1 and 1"},
        {SPIN "spring: 400 -1.5", "spring", "400 -1.5", "between -1 and 1"},
        {SPIN "spring: smooth; mass: 2", "spring", "smooth", "not both"},
        {SPIN "damping: 0", "damping", "0", "above 0"},
        {SPIN "damping: 1e-9", "damping", "1e-9", "settle"},
        {SPIN "stiffness: -1", "stiffness", "-1", "above 0"},
        {SPIN "mass: 0", "mass", "0", "above 0"},
        {SPIN "spring: smooth; duration: 2s", "duration", "2s", "a spring sets its own time"},
        {SPIN "mass: 1; ease: linear", "ease", "linear", "a spring sets its own time"},
        {SPIN "mass: 1; interpolation: slerp", "interpolation", "slerp", "a spring sets"},
        {SPIN "velocity: 1 2 3", "velocity", "1 2 3", "is for springs"},
        {SPIN "mass: 1; velocity: 1", "velocity", "1", "3 numbers"},
        {"to: 1 2 3, 4 5 6; mass: 1", "to", "1 2 3, 4 5 6", "a spring takes one value"},
        {"attribute: visible; to: true; spring: smooth", "spring", "smooth", "booleans"},
        {SPIN "composite: ad", "composite", "ad", "did you mean \"add\"?"},
        {SPIN "weight: NaN", "weight", "NaN", "expected a number"},
        {"attribute: quaternion; to: +=0 0 0 1", "to", "+=0 0 0 1", "not for booleans or quat"},
        {"attribute: a; to: *=2", "to", "*=2", "expected a number"},
        {"attribute: a; to: initial, 2", "to", "initial", "only the last"},
        {"mode: move; end: +=1 0 0", "end", "+=1", "expected a number"},
        {SPIN "easing: linear()", "easing", "linear()", "as in linear("},
        {SPIN "easing: linear(0, 50%, 1)", "easing", "linear(0, 50%, 1)", "as in linear("},
        {SPIN "easing: linear(0 1% 2% 3%, 1)", "easing", "linear(0 1% 2% 3%, 1)", "as in linear("},
        {SPIN "easing: linear(0, 1", "easing", "linear(0, 1", "as in linear("},
        {SPIN "easing: linear(1)", "easing", "linear(1)", "from 2 to 4,096 points"},
        {SPIN "easing: linear(0, 1e4)", "easing", "linear(0, 1e4)", "from -1000 to 1000"},
    };
    check_faults(faults, COUNT(faults), INB_SPEC_AUTO);
}

TEST(wrong_values_are_named) {
    static const fault faults[] = {
        {"dur: 5", "to", "dur: 5", "is required"},
        {"", "to", "", "the text is empty"},
        {SPIN "dur 5", "dur", "dur 5", "expected \"name: value\""},
        {SPIN "1 2 3", "", "1 2 3", "expected \"name: value\""},
        {"to: 360", "to", "360", "3 numbers for rotation, the default attribute"},
        {"attribute: position; to: 1 2 3, 4 5", "to", "4 5", "3 numbers for position"},
        {"attribute: position; to: 1, 2", "to", "1", "3 numbers for position"},
        {"attribute: position; to: 1 2 3,, 4 5 6", "to", "", "3 numbers"},
        {"attribute: a; to: 1 2 3 4 5", "to", "1 2 3 4 5", "a vector of 2 to 4"},
        {"attribute: a; to: red, 1", "to", "1", "a colour, like the other values"},
        {"attribute: a; from: true; to: 1 2", "from", "true", "2 numbers"},
        {"attribute: a; from: 1, 2; to: 3", "from", "1, 2", "one value"},
        {"attribute: a b; to: 1", "attribute", "a b", "one name"},
        {"attribute: a; to: #12345", "to", "#12345", "#ff8800"},
        {"attribute: a; to: #ggg", "to", "#ggg", "#ff8800"},
        {"attribute: a; to: rgb(1, 2)", "to", "rgb(1, 2)", "rgb(255, 136, 0)"},
        {"attribute: a; to: NaN", "to", "NaN", "expected a number (at"},
        {"to: 0 NaN 0", "to", "NaN", "expected a number"},
        {"to: 0 -Infinity 0", "to", "-Infinity", "expected a number"},
        {"to: 0 1e39 0", "to", "1e39", "too large"},
        {"to: 0 1-2 0", "to", "1-2", "expected a number"},
        {SPIN "dur: NaN", "dur", "NaN", "a time such as 2s"},
        {SPIN "delay: NaN", "delay", "NaN", "a time such as 2s"},
        {SPIN "dur: 2min", "dur", "2min", "a time such as 2s"},
        {SPIN "dur: -1.7976931348623157e308", "dur", "-1.7976931348623157e308", "too large"},
        {SPIN "repeat: 1.5", "repeat", "1.5", "whole number"},
        {SPIN "repeat: -1", "repeat", "-1", "or indefinite"},
        {SPIN "speed: 1e7", "speed", "1e7", "1000000"},
        {SPIN "keys: 0)1", "keys", ")1", "expected a number"},
        {SPIN "easing: steps()", "easing", "steps()", "steps(count)"},
        {SPIN "easing: cubic-bezier(1, 2)", "easing", "cubic-bezier(1, 2)", "x1, y1, x2, y2"},
        {"to: 0\xa0", "", "\xa0", "not UTF-8"},
        {"to: \xed\xa0\x80", "", "\xed\xa0\x80", "not UTF-8"},
    };
    check_faults(faults, COUNT(faults), INB_SPEC_AUTO);
}

TEST(decimal_commas_are_recognised) {
    static const fault faults[] = {
        {"attribute: position; to: 0 2,2 -5", "to", "0 2", "if 2,2 is one number"},
        {"to: 0 1 0, 0 0 0; keys: 0, 0,1, 1", "keys", "0, 0,1, 1", "if 0,1 is one number"},
        {"attribute: a; from: 0,5; to: 1", "from", "0,5", "if 0,5 is one number"},
        {SPIN "dur: 1,5s", "dur", "1,5s", "if 1,5s is one number"},
    };
    check_faults(faults, COUNT(faults), INB_SPEC_AUTO);
}

TEST(a_definitions_faults_get_their_place) {
    static const fault faults[] = {
        {SPIN "dur: -5", "dur", "-5", "from 0"},
        {SPIN "keys: 0, 500", "keys", "0, 500", "durations"},
        {SPIN "durations: 1, 2", "durations", "1, 2", "each"},
        {SPIN "ease: steps(0)", "ease", "steps(0)", "steps"},
        {SPIN "repeatDelay: -1", "repeatDelay", "-1", "from 0"},
        {"attribute: position; to: 1 2 3; interpolation: slerp", "interpolation", "slerp", "slerp"},
        {"mode: move; end: 1 2 3; dur: -1", "dur", "-1", "from 0"},
        {"mode: move; end: 1 2 3; currentTime: 2", "currentTime", "2", "0 to 1"},
    };
    check_faults(faults, COUNT(faults), INB_SPEC_AUTO);
    assert_non_null(strstr(refusal(SPIN "keys: 0 1; durations: 5", INB_SPEC_AUTO).message, "keys"));
}

TEST(tweens_need_the_fields_of_their_mode) {
    static const fault faults[] = {
        {"end: 1 2 3", "mode", "end: 1 2 3", "is required"},
        {"mode: rotate-continous", "mode", "rotate-continous", "mean \"rotate-continuous\"?"},
        {"mode: move", "end", "mode: move", "is required"},
        {"mode: move; to: 1 2 3", "to", "to", "did you mean \"end\"?"},
        {"mode: move; end: 1 2 3; begin: a", "begin", "begin", "did you mean \"startEvents\"?"},
        {"mode: move; end: 1 2 3; speed: 2", "speed", "speed", "does not apply"},
        {"mode: texture-move; end: 1 2 3", "end", "1 2 3", "2 numbers"},
        {"mode: rotate; end: 90", "end", "90", "3 or 4 numbers"},
        {"mode: move-continuous; speed: 1", "direction", "mode: move-continuous; speed: 1",
         "or movement"},
        {"mode: move-continuous; speed: 1; movement: 1 0 0", "speed", "1", "either movement"},
        {"mode: MoveRotateScale; scaleStart: 1 1 1", "scaleEnd",
         "mode: MoveRotateScale; scaleStart: 1 1 1", "is required"},
    };
    check_faults(faults, COUNT(faults), INB_SPEC_TWEEN);
    static const fault of_sequences[] = {
        {"step: a", "step", "step", "did you mean \"steps\"?"},
        {"steps: a; loop: 3", "loop", "3", "one of none, restart, yoyo"},
    };
    check_faults(of_sequences, COUNT(of_sequences), INB_SPEC_SEQUENCE);
}

TEST(what_is_mended_or_ignored_is_a_warning) {
    static const fault faults[] = {
        {SPIN "keys: 0, 0.5, 1", "keys", "0, 0.5, 1", "dropped"},
        {SPIN "keys: 0", "keys", "0", "the rest are 1"},
        {SPIN "keys: 1, 0", "keys", "1, 0", "sorted"},
        {"to: 0 1 0, 0 0 0; dir: reverse", "dir", "reverse", "yoyo"},
        {"attribute: a; to: #f008, #00f8", "to", "#f008", "alpha"},
        {"attribute: a; to: Transparent", "to", "Transparent", "alpha"},
        {"mode: move-rotate-scale", "mode", "move-rotate-scale", "moves nothing"},
        {"attribute: a; to: 0,5, 1", "to", "0,5, 1", "if 0,5 is one number"},
        {"mode: move-continuous; movement: 1 0 0; easing: ease", "easing", "ease", "no duration"},
    };
    for (size_t i = 0; i < COUNT(faults); i++) {
        inb_spec *spec = parse(faults[i].text);
        assert_int_equal(spec->warning_count, 1);
        assert_ok(spec->warnings->status);
        check_message(spec->warnings, &faults[i]);
        inb_spec_destroy(spec);
    }
}

TEST(a_message_is_one_line_with_a_short_excerpt_and_a_position) {
    inb_error error =
        refusal("end: \u00e9;\r\nfill: none;\rbegin: \u00e9\u00e9; to: 1\n\t2", INB_SPEC_AUTO);
    assert_string_equal(error.message, "to: expected 3 numbers for rotation, the default attribute "
                                       "(at \"1 2\", line 3, column 16)");
    assert_true(error.line == 3 && error.column == 16 && error.offset == 39);

    char text[2000] = "fill: a";
    for (size_t at = strlen(text); at < 1900; at += 3) snprintf(text + at, 4, "\u20ac");
    error = refusal(text, INB_SPEC_SEQUENCE);
    assert_string_equal(error.message, "fill: unknown property (at \"fill\", line 1, column 1)");
    snprintf(text + strlen(text), 20, "; to: 1 2 3");
    error = refusal(text, INB_SPEC_AUTO);
    assert_non_null(strstr(error.message, "\u20ac...\", line 1, column 7)"));
    assert_true(strlen(error.message) < 140);
}

static inb_status parse_repeated(const char *head, const char *item, size_t count) {
    size_t length = strlen(head);
    size_t size = strlen(item);
    char *text = malloc(length + size * count);
    assert_non_null(text);
    for (size_t i = 0; i < length + size * count; i++) {
        text[i] = (i < length ? head + i : item + (i - length) % size)[0];
    }
    inb_spec *spec = NULL;
    inb_error error;
    inb_status status = inb_spec_parse(text, length + size * count, NULL, &spec, &error);
    inb_spec_destroy(spec);
    free(text);
    return status;
}

TEST(limits_are_exact) {
    assert_ok(parse_repeated("attribute: a; to: ", "0,", INB_MAX_KEYS - 1));
    assert_int_equal(parse_repeated("attribute: a; to: ", "0,", INB_MAX_KEYS), INB_ERROR_LIMIT);
    assert_int_equal(parse_repeated(SPIN "keys: ", "0 ", INB_MAX_KEYS + 1), INB_ERROR_LIMIT);
    const char *bezier = "attribute: a; interpolation: bezier; to: ";
    assert_ok(parse_repeated(bezier, "1,", INB_MAX_BEZIER_POINTS - 1));
    assert_int_equal(parse_repeated(bezier, "1,", INB_MAX_BEZIER_POINTS), INB_ERROR_LIMIT);
    assert_ok(parse_repeated(SPIN "end: ", "a ", INB_MAX_STEPS));
    assert_int_equal(parse_repeated(SPIN "end: ", "a ", INB_MAX_STEPS + 1), INB_ERROR_LIMIT);
    assert_int_equal(parse_repeated(SPIN, " ", INB_MAX_TEXT_BYTES - strlen(SPIN) + 1),
                     INB_ERROR_LIMIT);
}

TEST(each_allocation_can_fail) {
    static const char *const texts[] = {
        "attribute: a; from: red; to: #00f8, tan; keys: 1 0; ease: ease; delay: a; begin: b",
        "to: 1 2 3; durations: 5",
        "mode: move-continuous; movement: 1 0 0; easing: ease; startEvents: a; stopEvents: b",
    };
    for (size_t i = 0; i < COUNT(texts); i++) {
        inb_status status = INB_ERROR_MEMORY;
        for (size_t fail_at = 1; status; fail_at++) {
            counting_allocator counter;
            counting_allocator_init(&counter);
            counter.fail_at = fail_at;
            inb_parse_options options = inb_parse_defaults();
            options.allocator = &counter.allocator;
            inb_clip *clip = NULL;
            inb_error error;
            status = inb_clip_from_text(texts[i], strlen(texts[i]), &options, &clip, &error);
            assert_int_equal(status, counter.allocations >= fail_at ? INB_ERROR_MEMORY : INB_OK);
            assert_true(status ? !clip && error.status == status : clip && fail_at > 4);
            inb_clip_release(clip);
            assert_int_equal(counter.live_blocks, 0);
        }
    }
}

TEST(bad_arguments_are_errors) {
    inb_spec *spec = NULL;
    inb_clip *clip = NULL;
    inb_parse_options options = {0};
    assert_int_equal(inb_spec_parse(NULL, 1, NULL, &spec, NULL), INB_ERROR_ARGUMENT);
    assert_int_equal(inb_spec_parse("", 0, NULL, NULL, NULL), INB_ERROR_ARGUMENT);
    assert_int_equal(inb_spec_parse("", 0, &options, &spec, NULL), INB_ERROR_ARGUMENT);
    assert_int_equal(inb_spec_parse("to: 1 2 3\0", 10, NULL, &spec, NULL), INB_ERROR_SYNTAX);
    assert_int_equal(inb_clip_from_spec(NULL, NULL, &clip, NULL), INB_ERROR_ARGUMENT);
    spec = parse_as("steps: a", INB_SPEC_SEQUENCE, INB_TYPE_NONE);
    assert_int_equal(inb_clip_from_spec(spec, NULL, &clip, NULL), INB_ERROR_VALUE);
    inb_spec_destroy(spec);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(misspellings_get_the_right_spelling),
        cmocka_unit_test(wrong_springs_layers_and_points_are_named),
        cmocka_unit_test(wrong_values_are_named),
        cmocka_unit_test(decimal_commas_are_recognised),
        cmocka_unit_test(a_definitions_faults_get_their_place),
        cmocka_unit_test(tweens_need_the_fields_of_their_mode),
        cmocka_unit_test(what_is_mended_or_ignored_is_a_warning),
        cmocka_unit_test(a_message_is_one_line_with_a_short_excerpt_and_a_position),
        cmocka_unit_test(limits_are_exact),
        cmocka_unit_test(each_allocation_can_fail),
        cmocka_unit_test(bad_arguments_are_errors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
