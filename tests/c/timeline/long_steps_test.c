/*
 * A long step folds a timeline's cycles and loses no event. Each child that is played gives an END,
 * so the length of the list of events measures a step's work.
 */
#include "../golden/random_clip.h"
#include "support/timelines.h"

#define HOUR 3600e3
#define MOST_MOTIONS 512

TEST(a_call_in_each_of_3600_cycles_is_counted_and_the_end_comes_last) {
    inb_world *world = new_world();
    const inb_motion timeline = new_timeline(world, 3599);
    const inb_motion child = place_on(world, timeline, new_number(world), "to: 1; dur: 1000", 0);
    const inb_motion call = new_mark(world, timeline, NULL, 1000);
    assert_ok(inb_world_step(world, 2 * HOUR));
    assert_int_equal(occurrences(world, call, INB_EVENT_MARK), 3600);
    assert_int_equal(occurrences(world, child, INB_EVENT_END), 3600);
    assert_int_equal(occurrences(world, timeline, INB_EVENT_REPEAT), 3599);

    uint32_t count;
    const inb_event *events = inb_world_events(world, &count);
    assert_in_range(count, 3 * INB_MAX_CYCLES_IN_A_STEP, 3 * (INB_MAX_CYCLES_IN_A_STEP + 4));
    assert_true(events[count - 1].motion.index == timeline.index);
    assert_int_equal(events[count - 1].kind, INB_EVENT_END);
    inb_world_destroy(world);
}

TEST(an_hour_of_a_large_timeline_plays_few_cycles_whatever_else_moves) {
    inb_world *world = new_world();
    const inb_motion timeline = new_timeline(world, INB_FOREVER);
    const inb_motion other = new_timeline(world, 0);
    const inb_target unrelated = new_number(world);
    for (int i = 0; i < 1000; i++) {
        place_on(world, timeline, new_number(world), "to: 1; dur: 1", i);
        place_on(world, other, unrelated, "to: 1; dur: 1000", i * 3600);
    }
    const inb_motion label = new_mark(world, timeline, "middle", 500);
    assert_ok(inb_world_step(world, HOUR));
    assert_int_equal(occurrences(world, label, INB_EVENT_MARK), 3600);
    assert_in_range(event_count(world), 1000, 25000);
    inb_world_destroy(world);
}

TEST(an_hour_of_many_small_timelines_plays_few_cycles_of_each) {
    inb_world *world = new_world();
    inb_motion calls[1000];
    for (int i = 0; i < 1000; i++) {
        const inb_motion timeline = new_timeline(world, INB_FOREVER);
        place_on(world, timeline, new_number(world), "to: 1; dur: 1000", 0);
        calls[i] = new_mark(world, timeline, NULL, 1 + i * 0.5);
    }
    assert_ok(inb_world_step(world, HOUR));
    assert_in_range(event_count(world), 1000, 25000);
    for (int i = 0; i < 1000; i += 37) {
        assert_int_equal(occurrences(world, calls[i], INB_EVENT_MARK), 3600);
    }
    inb_world_destroy(world);
}

TEST(a_child_that_is_replaced_within_a_long_step_is_counted_up_to_then) {
    inb_world *world = new_world();
    const inb_target x = new_number(world);
    const inb_motion timeline = new_timeline(world, INB_FOREVER);
    const inb_motion child = place_on(world, timeline, x, "to: 1; dur: 100", 0);
    const inb_motion call = new_mark(world, timeline, NULL, 10);
    play_on(world, x, "to: 5; delay: 500050; composite: replace");
    assert_ok(inb_world_step(world, HOUR));
    assert_int_equal(occurrences(world, child, INB_EVENT_END), 5000);
    assert_int_equal(occurrences(world, call, INB_EVENT_MARK), 5001);
    inb_world_destroy(world);
}

static double random_rate(uint64_t *seed) {
    return one_in(seed, 2) ? 1 : random_between(seed, 0.4, 2.5);
}

static inb_motion random_leaf(inb_world *world, uint64_t *seed, inb_placement_def *placement) {
    static const char *const texts[] = {"to: 1; dur: 20", "to: 2; dur: 7; repeat: 2",
                                        "to: 1, 2, 3; dur: 30; frameEvents: true", "to: 4; dur: 0",
                                        "to: 5; dur: 9; repeat: indefinite"};
    const uint32_t choice = random_below(seed, 6);
    if (choice == 4 || one_in(seed, 8)) placement->duration = 15;
    if (choice == 5) {
        inb_clock_def def = inb_clock_defaults(6);
        def.repeat = 3;
        inb_motion clock;
        assert_ok(inb_clock_add(world, &def, &clock));
        return clock;
    }
    inb_motion_def def = motion_on(inb_world_target(world, random_below(seed, 2)), true);
    def.speed = random_rate(seed);
    if (one_in(seed, 6)) def.speed = -def.speed;
    return add_number_motion(world, def, texts[choice]);
}

static inb_motion random_tree(inb_world *world, uint64_t *seed, int depth) {
    static const int32_t repeats[][3] = {{INB_FOREVER, 1500, 0}, {0, 2, 40}, {0, 1, 30}};
    inb_timeline_def def = inb_timeline_defaults();
    def.idle = true;
    def.repeat = repeats[depth][random_below(seed, 3)];
    def.yoyo = one_in(seed, 2);
    def.delay = one_in(seed, 3) ? 13 : 0;
    def.repeat_delay = one_in(seed, 3) ? 5 : 0;
    def.speed = random_rate(seed);
    if (one_in(seed, 3)) def.speed = -def.speed;
    inb_motion timeline;
    assert_ok(inb_timeline_add(world, &def, &timeline));
    new_mark(world, timeline, NULL, 10);
    for (uint32_t count = 1 + random_below(seed, 4); count > 0; count--) {
        inb_placement_def placement = inb_placement_defaults(10.0 * random_below(seed, 4));
        if (one_in(seed, 3)) {
            new_mark(world, timeline, NULL, placement.at);
            continue;
        }
        const inb_motion child = depth < 2 && one_in(seed, 3)
                                     ? random_tree(world, seed, depth + 1)
                                     : random_leaf(world, seed, &placement);
        assert_ok(inb_timeline_place_def(world, timeline, child, &placement));
    }
    return timeline;
}

typedef struct outcome {
    uint64_t totals[MOST_MOTIONS][INB_EVENT_MARK + 1];
    float values[2];
    uint32_t listed;
} outcome;

static void play_tree(uint64_t seed, double step, double length, outcome *result) {
    *result = (outcome){0};
    inb_world *world = new_world();
    const inb_target targets[] = {new_number(world), new_number(world)};
    assert_ok(inb_motion_begin(world, random_tree(world, &seed, 0), NULL));
    while (inb_world_time(world) < length) {
        assert_ok(inb_world_step(world, step));
        uint32_t count;
        const inb_event *events = inb_world_events(world, &count);
        result->listed += count;
        for (uint32_t i = 0; i < count; i++) {
            result->totals[events[i].motion.index][events[i].kind] +=
                inb_world_event_counts(world)[i];
        }
    }
    for (int i = 0; i < 2; i++) result->values[i] = number_of(world, targets[i]);
    inb_world_destroy(world);
}

TEST(the_counts_of_one_long_step_sum_to_those_of_many_short_steps) {
    static outcome stepped;
    static outcome leapt;
    uint32_t folded = 0;
    for (uint64_t seed = 1; seed <= 60; seed++) {
        play_tree(seed, 25, 80000, &stepped);
        play_tree(seed, 80000, 80000, &leapt);
        for (uint32_t slot = 0; slot < MOST_MOTIONS; slot++) {
            for (int kind = 0; kind <= INB_EVENT_MARK; kind++) {
                if (stepped.totals[slot][kind] == leapt.totals[slot][kind]) continue;
                fail_msg("seed %d, slot %u, kind %d: %d in short steps, %d in one", (int)seed, slot,
                         kind, (int)stepped.totals[slot][kind], (int)leapt.totals[slot][kind]);
            }
        }
        assert_memory_equal(stepped.values, leapt.values, sizeof leapt.values);
        folded += leapt.listed < stepped.listed * 0.9;
    }
    assert_in_range(folded, 15, 60);
}

TEST(a_nested_loop_gives_each_call_once_at_any_speeds_and_with_reduced_motion) {
    for (uint64_t trial = 1; trial <= 40; trial++) {
        uint64_t seed = trial;
        inb_world *world = new_world();
        const inb_motion timeline = new_timeline(world, 4);
        const inb_motion inner = new_timeline(world, 49);
        const inb_motion child = place_on(world, inner, new_number(world), "to: 1; dur: 70", 0);
        const inb_motion call = new_mark(world, inner, NULL, 30);
        assert_ok(inb_motion_set_speed(world, inner, random_between(&seed, 0.3, 3)));
        assert_ok(inb_timeline_place(world, timeline, inner, 3));
        assert_ok(inb_motion_set_speed(world, timeline, random_between(&seed, 0.3, 3)));
        assert_ok(inb_world_set_reduced_motion(world, trial % 2));
        assert_ok(inb_world_step(world, trial % 2 ? 16 : HOUR));
        assert_int_equal(occurrences(world, call, INB_EVENT_MARK), 250);
        assert_int_equal(occurrences(world, child, INB_EVENT_END), 250);
        assert_int_equal(occurrences(world, inner, INB_EVENT_REPEAT), 5 * 49);
        assert_int_equal(occurrences(world, inner, INB_EVENT_END), 5);
        inb_world_destroy(world);
    }
}

static inb_world *counted_world(counting_allocator *counter) {
    counting_allocator_init(counter);
    inb_world_def def = inb_world_defaults();
    def.allocator = &counter->allocator;
    inb_world *world;
    assert_ok(inb_world_create(&def, &world));
    return world;
}

TEST(a_step_with_no_room_for_its_marks_fails_and_can_be_taken_again) {
    for (int reduced = 0; reduced <= 1; reduced++) {
        counting_allocator counter;
        inb_world *world = counted_world(&counter);
        const inb_motion timeline = new_timeline(world, 99);
        const inb_motion call = new_mark(world, timeline, NULL, 10);
        const double step = reduced ? 1 : 2000;
        assert_ok(inb_world_set_reduced_motion(world, reduced));
        counter.fail_at = counter.allocations + 1;
        assert_int_equal(inb_world_step(world, step), INB_ERROR_MEMORY);
        assert_null(inb_world_validate(world));
        const inb_motion_info info = inb_motion_describe(world, timeline);
        assert_true(inb_world_time(world) == 0 && info.time == 0 && info.speed == 1);

        assert_ok(inb_world_step(world, step));
        assert_int_equal(event_count(world), 200);
        assert_int_equal(occurrences(world, call, INB_EVENT_MARK), 100);
        assert_int_equal(occurrences(world, timeline, INB_EVENT_END), 1);
        inb_world_destroy(world);
    }
}

TEST(steps_that_are_shorter_than_a_cycle_allocate_nothing) {
    counting_allocator counter;
    inb_world *world = counted_world(&counter);
    const inb_motion timeline = new_timeline(world, INB_FOREVER);
    for (int i = 0; i < 200; i++) {
        place_on(world, timeline, (inb_target){0}, "from: 0; to: 1; dur: 20", 0);
    }
    const size_t allocations = counter.allocations;
    for (int i = 0; i < 50; i++) assert_ok(inb_world_step(world, 16));
    assert_int_equal(counter.allocations, allocations);
    inb_world_destroy(world);
}

/* A driven speed changes within the step, so the room for events cannot be made ahead of it. */
static uint64_t calls_at_a_driven_speed(bool has_memory, uint64_t *repeats) {
    counting_allocator counter;
    inb_world *world = counted_world(&counter);
    const inb_motion timeline = new_timeline(world, 1000000);
    const inb_motion call = new_mark(world, timeline, NULL, 1000);
    const inb_target speed = new_number(world);
    play_on(world, speed, "from: 0.1; to: 500; dur: 1000");
    assert_ok(inb_motion_set_speed_driver(world, timeline, speed));
    counter.fails_all = !has_memory;
    assert_ok(inb_world_step(world, 900));
    const uint64_t calls = occurrences(world, call, INB_EVENT_MARK);
    *repeats = occurrences(world, timeline, INB_EVENT_REPEAT);
    inb_world_destroy(world);
    return calls;
}

TEST(a_driven_speed_that_outruns_the_memory_folds_its_events) {
    for (int has_memory = 0; has_memory <= 1; has_memory++) {
        uint64_t repeats;
        assert_int_equal(calls_at_a_driven_speed(has_memory, &repeats), 202);
        assert_int_equal(repeats, 202);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_call_in_each_of_3600_cycles_is_counted_and_the_end_comes_last),
        cmocka_unit_test(an_hour_of_a_large_timeline_plays_few_cycles_whatever_else_moves),
        cmocka_unit_test(an_hour_of_many_small_timelines_plays_few_cycles_of_each),
        cmocka_unit_test(a_child_that_is_replaced_within_a_long_step_is_counted_up_to_then),
        cmocka_unit_test(the_counts_of_one_long_step_sum_to_those_of_many_short_steps),
        cmocka_unit_test(a_nested_loop_gives_each_call_once_at_any_speeds_and_with_reduced_motion),
        cmocka_unit_test(a_step_with_no_room_for_its_marks_fails_and_can_be_taken_again),
        cmocka_unit_test(steps_that_are_shorter_than_a_cycle_allocate_nothing),
        cmocka_unit_test(a_driven_speed_that_outruns_the_memory_folds_its_events),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
