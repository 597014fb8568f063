/*
 * Building and seeking take work in line with the number of children or layers, or n log n. The
 * work is the count of visits that the library keeps when it is built for tests.
 */
#include "support/random.h"
#include "support/timelines.h"
#include "world/world.h"

typedef void workload(inb_world *world, int count);

static double visits_of(workload *work, int count) {
    inb_world *world = new_world();
    work(world, count);
    const double visits = (double)world->visits;
    inb_world_destroy(world);
    return visits;
}

/* Eight times the size may cost 12 times the work. Quadratic growth would cost nearly 64 times. */
static void check_growth(workload *work) {
    assert_in_range(visits_of(work, 800) / visits_of(work, 100), 6, 12);
}

#define GROWTH_TEST(name)                                                                          \
    static workload name##_work;                                                                   \
    TEST(name) { check_growth(name##_work); }                                                      \
    static void name##_work(inb_world *world, int count)

static void publish(inb_world *world) {
    inb_change change;
    while (inb_world_publish(world, &change, 1)) continue;
}

static void append_and_step(inb_world *world, inb_motion timeline, int count, double step) {
    const inb_target x = new_number(world);
    for (int i = 1; i <= count; i++) {
        char text[40];
        snprintf(text, sizeof text, "to: %d; dur: 10", i);
        place_on(world, timeline, x, text, 10 * (i - 1));
        new_mark(world, timeline, NULL, 10 * i);
        assert_ok(inb_world_step(world, step));
        publish(world);
        assert_near(number_of(world, x), step < 10 ? i * step / 10 : i, 1e-3);
    }
}

GROWTH_TEST(appending_to_a_timeline_that_has_ended) {
    append_and_step(world, new_timeline(world, 0), count, 16);
}

GROWTH_TEST(appending_to_a_running_timeline) {
    append_and_step(world, new_timeline(world, 0), count, 4);
}

GROWTH_TEST(appending_to_a_nested_timeline_that_has_ended) {
    append_and_step(world, nest_timeline(world, new_timeline(world, 0), 0, 0), count, 16);
}

GROWTH_TEST(appending_to_a_running_nested_timeline) {
    append_and_step(world, nest_timeline(world, new_timeline(world, 0), 0, 0), count, 4);
}

GROWTH_TEST(appending_to_a_timeline_whose_children_are_all_replaced) {
    const inb_motion timeline = new_timeline(world, 0);
    const inb_target x = new_number(world);
    for (int i = 0; i < count; i++) {
        place_on(world, timeline, x, "to: 1; dur: 10", 10 * i);
        play_on(world, x, "to: 2; composite: replace");
    }
}

GROWTH_TEST(appending_over_an_old_child_of_another_component) {
    const inb_target_def target_def = inb_target_defaults(INB_TYPE_VEC3);
    inb_motion_def def = motion_on((inb_target){0}, true);
    assert_ok(inb_target_add(world, &target_def, &def.targets[INB_CHANNEL_VALUE]));
    const inb_motion timeline = new_timeline(world, 0);
    for (int i = 0; i < count; i++) {
        def.components = i == 0 ? 4 : 1 + i % 2;
        const inb_motion child = add_number_motion(world, def, "to: 1; dur: 10");
        assert_ok(inb_timeline_place(world, timeline, child, 10 * i));
        assert_ok(inb_world_step(world, 9));
        publish(world);
    }
}

/* Child i moves one component from i to i + 1, whichever order the children are added in. */
static void place_and_seek(inb_world *world, int count, int stride, inb_type type) {
    const inb_target_def target_def = inb_target_defaults(type);
    inb_motion_def def = motion_on((inb_target){0}, true);
    assert_ok(inb_target_add(world, &target_def, &def.targets[INB_CHANNEL_VALUE]));
    def.components = 2;
    const inb_motion timeline = new_timeline(world, 0);
    for (int added = 1; added <= count; added++) {
        const int i = added * stride % count;
        char text[40];
        snprintf(text, sizeof text, "to: %d; dur: 10", i + 1);
        assert_ok(inb_timeline_place(world, timeline, add_number_motion(world, def, text), 10 * i));
    }
    for (int tenths = 9; tenths > 0; tenths -= 4) {
        float value[4];
        assert_ok(inb_motion_seek(world, timeline, count * tenths + 5));
        assert_ok(inb_target_get(world, def.targets[INB_CHANNEL_VALUE], type, value));
        assert_near(value[1], count * tenths / 10.0 + 0.5, 1e-3);
    }
    assert_null(inb_world_validate(world));
    assert_ok(inb_motion_remove(world, timeline));
}

GROWTH_TEST(children_of_one_value_added_latest_first) {
    place_and_seek(world, count, count - 1, INB_TYPE_VEC3);
}

GROWTH_TEST(children_of_one_value_added_out_of_order) {
    place_and_seek(world, count, 37, INB_TYPE_VEC3);
}

GROWTH_TEST(children_of_one_angle) { place_and_seek(world, count, 1, INB_TYPE_EULER); }

/* Each child adds 1, and every second child is then removed. */
static void place_relative(inb_world *world, int count, int stride) {
    const inb_target x = new_number(world);
    const inb_motion timeline = new_timeline(world, 0);
    inb_motion children[800];
    for (int added = 1; added <= count; added++) {
        const int i = added * stride % count;
        children[i] = place_on(world, timeline, x, "to: +=1; dur: 10", 10 * i);
    }
    assert_ok(inb_world_step(world, 10 * count - 5));
    assert_near(number_of(world, x), count - 0.5, 1e-3);
    assert_ok(inb_motion_seek(world, timeline, 0));
    for (int i = 0; i < count; i += 2) assert_ok(inb_motion_remove(world, children[i]));
    assert_ok(inb_motion_seek(world, timeline, 10 * count - 5));
    assert_near(number_of(world, x), count / 2.0 - 0.5, 1e-3);
}

GROWTH_TEST(relative_children_added_latest_first) { place_relative(world, count, count - 1); }

GROWTH_TEST(relative_children_added_out_of_order) { place_relative(world, count, 37); }

GROWTH_TEST(weighted_children_added_latest_first) {
    const inb_target x = new_number(world);
    const inb_motion timeline = new_timeline(world, 0);
    for (int i = count; i-- > 0;)
        place_on(world, timeline, x, "to: 2; dur: 10; weight: 0.9", 10 * i);
    assert_ok(inb_motion_seek(world, timeline, 10 * count - 5));
    assert_near(number_of(world, x), 2, 1e-5);
}

/* Plays children one after another, forwards and then backwards. Returns the value at the end. */
static float play_in_turn(inb_world *world, inb_target x, int count, const char *text) {
    const inb_motion timeline = new_timeline(world, 0);
    for (int i = 0; i < count; i++) place_on(world, timeline, x, text, 10 * i);
    float at_end = 0;
    for (int i = 1; i < 2 * count; i++) {
        assert_ok(inb_world_step(world, i == count ? 9 : 10));
        publish(world);
        if (i != count) continue;
        at_end = number_of(world, x);
        assert_ok(inb_motion_reverse(world, timeline));
    }
    return at_end;
}

GROWTH_TEST(playing_additive_children_over_a_moving_value) {
    const inb_target x = new_number(world);
    play_on(world, x, "from: 0; to: 1000; dur: 100000");
    assert_near(play_in_turn(world, x, count, "to: 1; dur: 10; composite: add"),
                count - 0.1 + (10 * count - 1) / 100.0, 1e-3);
}

GROWTH_TEST(playing_weighted_children) {
    assert_near(play_in_turn(world, new_number(world), count, "to: 2; dur: 10; weight: 0.9"), 2,
                1e-5);
}

GROWTH_TEST(many_timelines_on_one_value) {
    const inb_target x = new_number(world);
    for (int i = 0; i < count; i++) place_on(world, new_timeline(world, 0), x, "to: 1", 0);
}

GROWTH_TEST(finding_labels) {
    const inb_motion timeline = new_timeline(world, 0);
    for (int i = 0; i < 2 * count; i++) {
        char name[20];
        snprintf(name, sizeof name, "label%d", i % count);
        double at = 0;
        if (i < count) new_mark(world, timeline, name, i);
        assert_ok(inb_timeline_find(world, timeline, name, strlen(name), &at, NULL));
        assert_near(at, i % count, 0);
    }
}

/* As a binding does: it tells the target's value, starts a motion, and publishes. */
static float stack_up(inb_world *world, int count, const char *text) {
    const inb_target_def target_def = inb_target_defaults(INB_TYPE_VEC3);
    inb_motion_def def = motion_on((inb_target){0}, false);
    inb_target *target = &def.targets[INB_CHANNEL_VALUE];
    assert_ok(inb_target_add(world, &target_def, target));
    def.components = 1;
    float value[4] = {0};
    for (int i = 0; i < count; i++) {
        assert_ok(inb_target_set(world, *target, INB_TYPE_VEC3, value));
        add_number_motion(world, def, text);
        publish(world);
        assert_ok(inb_target_get(world, *target, INB_TYPE_VEC3, value));
    }
    assert_null(inb_world_validate(world));
    assert_ok(inb_world_step(world, 2000));
    assert_ok(inb_target_get(world, *target, INB_TYPE_VEC3, value));
    return value[0];
}

GROWTH_TEST(adding_layers_on_one_value) {
    assert_near(stack_up(world, count, "from: 1; to: 2; composite: add"), 2 * count, 0);
}

GROWTH_TEST(covering_layers_on_one_value) { assert_near(stack_up(world, count, "to: 2"), 2, 0); }

GROWTH_TEST(weighted_layers_on_one_value) {
    assert_near(stack_up(world, count, "to: 2; weight: 0.5"), 2, 1e-5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(appending_to_a_timeline_that_has_ended),
        cmocka_unit_test(appending_to_a_running_timeline),
        cmocka_unit_test(appending_to_a_nested_timeline_that_has_ended),
        cmocka_unit_test(appending_to_a_running_nested_timeline),
        cmocka_unit_test(appending_to_a_timeline_whose_children_are_all_replaced),
        cmocka_unit_test(appending_over_an_old_child_of_another_component),
        cmocka_unit_test(children_of_one_value_added_latest_first),
        cmocka_unit_test(children_of_one_value_added_out_of_order),
        cmocka_unit_test(children_of_one_angle),
        cmocka_unit_test(relative_children_added_latest_first),
        cmocka_unit_test(relative_children_added_out_of_order),
        cmocka_unit_test(weighted_children_added_latest_first),
        cmocka_unit_test(playing_additive_children_over_a_moving_value),
        cmocka_unit_test(playing_weighted_children),
        cmocka_unit_test(many_timelines_on_one_value),
        cmocka_unit_test(finding_labels),
        cmocka_unit_test(adding_layers_on_one_value),
        cmocka_unit_test(covering_layers_on_one_value),
        cmocka_unit_test(weighted_layers_on_one_value),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
