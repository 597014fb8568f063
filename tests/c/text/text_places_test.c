/* Where a property, or one item of its list, is written. */
#include <stdio.h>

#include "support/testing.h"

/* What stands at the place, in brackets after its offset; or "none". */
static const char *found(const char *text, const char *property, int32_t item) {
    static char quoted[128];
    size_t start = 0;
    size_t end = 0;
    if (!inb_text_find(text, strlen(text), property, item, &start, &end)) return "none";
    snprintf(quoted, sizeof quoted, "%zu[%.*s]", start, (int)(end - start), text + start);
    return quoted;
}

TEST(finds_a_value_as_the_parser_reads_it) {
    assert_string_equal(found("to: 0 180 0 dur: 2000", "to", -1), "4[0 180 0]");
    assert_string_equal(found("TO :\t1, 2,;", "to", -1), "5[1, 2]");
    assert_string_equal(found("to: 1; to: 2", "to", -1), "11[2]");
    assert_string_equal(found("property: scale", "attribute", -1), "10[scale]");
    assert_string_equal(found("mode: move; dur: 2s", "duration", -1), "17[2s]");
    assert_string_equal(found("too: 1; to: 2", "to", -1), "12[2]");
    assert_string_equal(found("keys: ; to: 2", "keys", -1), "6[]");
}

TEST(finds_an_item) {
    assert_string_equal(found("to: red, rgb(1, 2, 3) , blue", "to", 1), "9[rgb(1, 2, 3)]");
    assert_string_equal(found("keys: 0 50 % 1", "keys", 1), "8[50 %]");
    assert_string_equal(found("durations: 1 s , 2s 30", "durations", 2), "20[30]");
}

TEST(finds_the_names) {
    assert_string_equal(found("To: 1 ease: linear", NULL, 0), "0[To]");
    assert_string_equal(found("To: 1 ease: linear", NULL, 1), "6[ease]");
    assert_string_equal(found("To: 1 ease: linear", NULL, 2), "none");
}

TEST(finds_nothing_that_is_not_there) {
    size_t place = 0;
    assert_string_equal(found("to: 1", "from", -1), "none");
    assert_string_equal(found("to: 1", "nonsense", -1), "none");
    assert_string_equal(found("to: 1, 2", "to", 2), "none");
    assert_string_equal(found("to: 1", NULL, -1), "none");
    assert_false(inb_text_find(NULL, 5, "to", -1, &place, &place));
    assert_false(inb_text_find("to: 1", 5, "to", -1, NULL, NULL));
}

/* Each property as name>canonical[value]. */
static const char *listed(const char *text, inb_spec_kind kind) {
    static char said[256];
    inb_text_property list[8];
    size_t count = inb_text_properties(text, strlen(text), kind, list, 8);
    char *at = said;
    *at = '\0';
    for (const inb_text_property *it = list; it < list + count; it++) {
        at += snprintf(at, 64, "%.*s>%s[%.*s]", (int)(it->name_end - it->name_start),
                       text + it->name_start, it->canonical, (int)(it->value_end - it->value_start),
                       text + it->value_start);
    }
    return said;
}

TEST(lists_the_properties_with_their_meanings) {
    assert_string_equal(listed(" Start-Events : xr:start, to: 1 2 , dir: reverse;", INB_SPEC_AUTO),
                        "Start-Events>begin[xr:start]to>to[1 2]dir>direction[reverse]");
    assert_string_equal(listed("end: 1; stopEvents: a; dur: 2; mode: move", INB_SPEC_AUTO),
                        "end>end[1]stopEvents>stopEvents[a]dur>duration[2]mode>mode[move]");
    assert_string_equal(listed("loop: yoyo; playing:", INB_SPEC_SEQUENCE),
                        "loop>loop[yoyo]playing>paused[]");
    assert_string_equal(listed("durr: 5; to 1 2; \x01; to: x", INB_SPEC_KEYFRAMES),
                        "durr>[5]>[to 1 2]>[\x01]to>to[x]");
    assert_int_equal(inb_text_properties("a: 1; b: 2", 10, INB_SPEC_AUTO, NULL, 0), 2);
    assert_int_equal(inb_text_properties(NULL, 10, INB_SPEC_AUTO, NULL, 0), 0);

    const char *expected = "startEvents stopEvents paused loop steps pauseEvents resumeEvents "
                           "enabled autoplay timeline at node clock ";
    char names[128];
    assert_int_equal(inb_text_names(INB_SPEC_SEQUENCE, names, sizeof names), strlen(expected));
    assert_string_equal(names, expected);
    assert_int_equal(inb_text_names(INB_SPEC_SEQUENCE, names, 6), strlen(expected));
    assert_string_equal(names, "start");
    assert_int_equal(inb_text_names(INB_SPEC_SEQUENCE, NULL, 6), strlen(expected));
    assert_int_equal(inb_text_names((inb_spec_kind)99, names, sizeof names), 0);
    assert_string_equal(names, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(finds_a_value_as_the_parser_reads_it),
        cmocka_unit_test(finds_an_item),
        cmocka_unit_test(finds_the_names),
        cmocka_unit_test(finds_nothing_that_is_not_there),
        cmocka_unit_test(lists_the_properties_with_their_meanings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
