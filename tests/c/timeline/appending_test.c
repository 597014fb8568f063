/* Adding a child to a timeline that has ended, or whose children have all been replaced. */
#include "../golden/random_clip.h"
#include "support/timelines.h"

static inb_state state_of(const inb_world *world, inb_motion motion) {
    return inb_motion_describe(world, motion).state;
}

TEST(old_children_leave_later_motions_alone_until_a_seek) {
    for (int nested = 0; nested <= 1; nested++) {
        inb_world *world = new_world();
        const inb_target x = new_number(world);
        const inb_target y = new_number(world);
        const inb_motion root = new_timeline(world, 0);
        const inb_motion timeline = nested ? nest_timeline(world, root, 0, 0) : root;
        place_on(world, timeline, x, "to: 10; dur: 100; composite: replace", 0);
        const inb_motion label = new_mark(world, timeline, "later", 150);
        assert_ok(inb_world_step(world, 200));
        const inb_motion other = play_on(world, x, "to: 20; dur: 100; composite: replace");
        place_on(world, timeline, y, "to: 8; dur: 100; composite: replace", 100);
        assert_ok(inb_world_step(world, 50));
        assert_int_equal(state_of(world, other), INB_STATE_RUNNING);
        assert_true(number_of(world, x) == 15 && number_of(world, y) == 4);
        assert_int_equal(occurrences(world, label, INB_EVENT_MARK), 1);

        assert_ok(inb_motion_seek(world, root, 50));
        assert_true(number_of(world, x) == 5 && number_of(world, y) == 0);
        inb_world_destroy(world);
    }
}

TEST(old_children_play_again_in_reverse) {
    inb_world *world = new_world();
    const inb_target x = new_number(world);
    const inb_motion timeline = new_timeline(world, 0);
    place_on(world, timeline, x, "to: 10; dur: 100", 0);
    const inb_motion call = new_mark(world, timeline, NULL, 70);
    assert_ok(inb_world_step(world, 200));
    place_on(world, timeline, x, "to: 30; dur: 100", 100);
    assert_ok(inb_world_step(world, 50));
    assert_ok(inb_motion_reverse(world, timeline));
    assert_near(number_of(world, x), 20, 0);
    assert_ok(inb_world_step(world, 100));
    assert_near(number_of(world, x), 5, 1e-6);
    assert_int_equal(occurrences(world, call, INB_EVENT_MARK), 1);
    inb_world_destroy(world);
}

typedef struct growing {
    inb_world *world;
    inb_target targets[2];
    inb_motion timelines[4]; /* the root, two within it, and one within the first of those */
} growing;

static growing open_growing(bool paused) {
    growing made = {.world = new_world()};
    for (int i = 0; i < 2; i++) made.targets[i] = new_number(made.world);
    made.timelines[0] = new_timeline(made.world, 0);
    if (paused) assert_ok(inb_motion_pause(made.world, made.timelines[0]));
    made.timelines[1] = nest_timeline(made.world, made.timelines[0], 0, 20);
    made.timelines[2] = nest_timeline(made.world, made.timelines[0], 1, 0);
    made.timelines[3] = nest_timeline(made.world, made.timelines[1], 0, 10);
    return made;
}

static void add_random_child(const growing *on, uint64_t seed) {
    static const char *const kinds[] = {"", "", "", "from: 3", "composite: add", "weight: 0.5"};
    const inb_motion timeline = on->timelines[one_in(&seed, 2) ? 0 : random_below(&seed, 4)];
    const char *position = one_in(&seed, 4) ? "-=45" : one_in(&seed, 4) ? "+=20" : "";
    double at;
    assert_ok(inb_timeline_find(on->world, timeline, position, strlen(position), &at, NULL));
    const uint32_t to = random_below(&seed, 20);
    char text[80];
    snprintf(text, sizeof text, "to: %u; dur: 30; %s", to, kinds[random_below(&seed, 6)]);
    place_on(on->world, timeline, on->targets[random_below(&seed, 2)], text, at);
}

TEST(a_timeline_that_grows_as_it_plays_shows_what_a_seek_shows) {
    for (uint64_t trial = 1; trial <= 150; trial++) {
        uint64_t seed = trial;
        const growing played = open_growing(false);
        const growing sought = open_growing(true);
        for (int round = 0; round < 14; round++) {
            const uint64_t child = random_bits(&seed);
            add_random_child(&played, child);
            add_random_child(&sought, child);
            assert_ok(inb_world_step(played.world, random_below(&seed, 90)));
            const double time = inb_motion_describe(played.world, played.timelines[0]).time;
            assert_ok(inb_motion_seek(sought.world, sought.timelines[0], time));
            for (int i = 0; i < 2; i++) {
                const float shown = number_of(played.world, played.targets[i]);
                const float expected = number_of(sought.world, sought.targets[i]);
                if (shown - expected < 1e-4 && expected - shown < 1e-4) continue;
                fail_msg("trial %d, round %d: %g, not %g", (int)trial, round, shown, expected);
            }
        }
        inb_world_destroy(played.world);
        inb_world_destroy(sought.world);
    }
}

TEST(a_timeline_whose_children_were_all_replaced_plays_a_later_child) {
    for (int variant = 0; variant < 16; variant++) {
        const bool nested = variant & 1;
        const bool paused = variant & 2;
        const bool has_sibling = variant & 4;
        const double played = variant & 8 ? 30 : 0;
        inb_world *world = new_world();
        const inb_target x = new_number(world);
        const inb_target y = new_number(world);
        const inb_motion root = new_timeline(world, 0);
        const inb_motion timeline =
            nested ? nest_timeline(world, nest_timeline(world, root, 0, 0), 0, 0) : root;
        place_on(world, timeline, x, "to: 10; dur: 100", 0);
        const inb_motion call = new_mark(world, timeline, NULL, 60);
        if (has_sibling) place_on(world, root, new_number(world), "to: 1; dur: 120", 0);
        if (played > 0) assert_ok(inb_world_step(world, played));
        if (paused) assert_ok(inb_motion_pause(world, root));

        play_on(world, x, "to: 5; dur: 10; composite: replace");
        place_on(world, timeline, y, "to: 8; dur: 100", 100);
        assert_int_equal(inb_motion_describe(world, root).paused, paused);
        assert_ok(inb_motion_play(world, root));
        assert_ok(inb_world_step(world, 150 - played));
        assert_true(number_of(world, x) == 5 && number_of(world, y) == 4);
        assert_int_equal(occurrences(world, call, INB_EVENT_MARK), 1);
        assert_ok(inb_world_step(world, 100));
        assert_int_equal(occurrences(world, timeline, INB_EVENT_END), 1);
        assert_int_equal(state_of(world, root), INB_STATE_FINISHED);
        inb_world_destroy(world);
    }
}

TEST(a_timeline_that_was_stopped_stays_stopped) {
    for (int nested = 0; nested <= 1; nested++) {
        inb_world *world = new_world();
        const inb_target x = new_number(world);
        const inb_motion root = new_timeline(world, 0);
        const inb_motion timeline = nested ? nest_timeline(world, root, 0, 0) : root;
        place_on(world, root, new_number(world), "to: 1; dur: 500", 0);
        place_on(world, timeline, x, "to: 10; dur: 100", 0);
        assert_ok(inb_motion_stop(world, timeline));
        place_on(world, timeline, x, "from: 4; to: 8; dur: 100", 0);
        assert_ok(inb_world_step(world, 50));
        assert_near(number_of(world, x), 0, 0);
        inb_world_destroy(world);
    }
}

TEST(a_label_that_is_removed_gives_way_to_an_earlier_one_of_its_name) {
    inb_world *world = new_world();
    const inb_motion timeline = new_timeline(world, 0);
    const inb_motion earlier = new_mark(world, timeline, "here", 70);
    const inb_motion later = new_mark(world, timeline, "here", 20);
    double at[2];
    assert_ok(inb_timeline_find(world, timeline, "here", 4, &at[0], NULL));
    assert_ok(inb_motion_remove(world, later));
    assert_ok(inb_timeline_find(world, timeline, "here", 4, &at[1], NULL));
    assert_true(at[0] == 20 && at[1] == 70);
    assert_ok(inb_motion_remove(world, earlier));
    assert_int_equal(inb_timeline_find(world, timeline, "here", 4, at, NULL), INB_ERROR_VALUE);
    inb_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(old_children_leave_later_motions_alone_until_a_seek),
        cmocka_unit_test(old_children_play_again_in_reverse),
        cmocka_unit_test(a_timeline_that_grows_as_it_plays_shows_what_a_seek_shows),
        cmocka_unit_test(a_timeline_whose_children_were_all_replaced_plays_a_later_child),
        cmocka_unit_test(a_timeline_that_was_stopped_stays_stopped),
        cmocka_unit_test(a_label_that_is_removed_gives_way_to_an_earlier_one_of_its_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
