/* The runtime's memory and limits. Its behaviour is tested against the real SDK, in tests/js. */
#include <math.h>
#include <stdlib.h>

#include "support/dcl_scene.h"

static inb_status create(counting_allocator *counter, double history, inb_dcl_runtime **runtime) {
    inb_dcl_def def = inb_dcl_defaults();
    def.allocator = &counter->allocator;
    def.history = history;
    return inb_dcl_create(&def, runtime);
}

static inb_dcl_runtime *counted_runtime(counting_allocator *counter) {
    inb_dcl_runtime *runtime;
    counting_allocator_init(counter);
    assert_ok(create(counter, 0, &runtime));
    return runtime;
}

static void finish(inb_dcl_runtime *runtime, const counting_allocator *counter) {
    inb_dcl_destroy(runtime);
    assert_int_equal(counter->live_blocks, 0);
}

static float x_of(const inb_dcl_runtime *runtime, uint32_t entity) {
    return inb_dcl_describe(runtime, entity).pose.position[0];
}

static float x_at(const inb_dcl_runtime *runtime, uint32_t entity, double time) {
    inb_dcl_location location;
    assert_ok(inb_dcl_locate(runtime, entity, INB_DCL_WORLD, time, &location, NULL));
    return location.position[0];
}

static size_t flush(inb_dcl_runtime *runtime) {
    const uint8_t *bytes;
    size_t length;
    assert_ok(inb_dcl_flush(runtime, &bytes, &length));
    return length;
}

static void write_busy_tick(dcl_tick *tick) {
    for (uint32_t entity = 512; entity < 532; entity++) {
        tick_place(tick, entity, 1, 0, 0);
        tick_tween(tick, entity, drift_tween(2));
    }
    tick_sequence(tick, 1024, move_tween(10, 20, 1000), 3, INB_LOOP_YOYO);
    tick_tween(tick, 1024, move_tween(0, 10, 500));
    tick_put(tick, 1027, INB_DCL_GLTF_CONTAINER, "\x0a\x01m", 3);
    tick_put(tick, 1027, INB_DCL_ANIMATOR, "\x0a\x05\x12\x01x\x18\x01", 7);
    tick_child(tick, 1027, 3000);
    tick_put(tick, 1025, INB_DCL_MATERIAL, NULL, 0);
    tick_put(tick, 1026, INB_DCL_TWEEN, "\x0f", 1);
    tick_write(tick, (inb_dcl_message){.operation = INB_DCL_DELETE_ENTITY, .entity = 2048});
}

/* A host that meets a failure sends the same bytes again, and loses nothing. */
TEST(each_allocation_may_fail) {
    dcl_tick tick = {0};
    write_busy_tick(&tick);
    dcl_tick moves = {.timestamp = tick.timestamp};
    tick_place(&moves, 512, 50, 0, 0);
    for (size_t failing = 1;; failing++) {
        counting_allocator counter;
        counting_allocator_init(&counter);
        counter.fail_at = failing;
        inb_dcl_runtime *runtime;
        int failures = create(&counter, 5000, &runtime) == INB_ERROR_MEMORY;
        if (failures) assert_ok(create(&counter, 5000, &runtime));
        failures += inb_dcl_receive(runtime, tick.bytes, tick.length) == INB_ERROR_MEMORY;
        assert_int_equal(inb_dcl_receive(runtime, tick.bytes, tick.length), INB_ERROR_MESSAGE);
        assert_ok(inb_dcl_advance(runtime, 1000));
        const uint8_t *bytes;
        size_t length;
        if (inb_dcl_flush(runtime, &bytes, &length) == INB_ERROR_MEMORY) {
            failures++;
            length = flush(runtime);
        }
        assert_true(length >= (size_t)21 * (68 + 24));
        for (uint32_t entity = 512; entity < 532; entity++) assert_true(x_of(runtime, entity) == 3);
        assert_true(x_of(runtime, 1024) == 15);
        inb_dcl_animation animation;
        uint32_t count;
        assert_ok(inb_dcl_animations(runtime, 1027, INB_DCL_NOW, &animation, 1, &count));
        assert_true(count == 1 && animation.time == 1000);
        assert_string_equal(inb_dcl_model_source(runtime, 1027), "m");
        assert_int_equal(inb_dcl_describe(runtime, 1027).parent, 3000);
        failures += inb_dcl_receive(runtime, moves.bytes, moves.length) == INB_ERROR_MEMORY;
        assert_ok(inb_dcl_receive(runtime, moves.bytes, moves.length));
        assert_ok(inb_dcl_advance(runtime, 2000));
        assert_true(x_of(runtime, 512) == 52);
        assert_true(x_at(runtime, 512, 500) == 2 && x_at(runtime, 512, 1500) == 51);
        finish(runtime, &counter);
        assert_int_equal(failures, counter.allocations >= failing);
        if (!failures) break;
    }
    free(moves.bytes);
    free(tick.bytes);
}

TEST(a_frame_allocates_nothing_and_lists_what_moved) {
    counting_allocator counter;
    inb_dcl_runtime *runtime = counted_runtime(&counter);
    dcl_tick tick = {0};
    inb_tween_def both = move_tween(0, 1, 100);
    both.face_direction = true;
    tick_tween(&tick, 512, both);
    tick_tween(&tick, 513, drift_tween(1));
    tick_place(&tick, 514, 1, 2, 3);
    assert_ok(tick_send(&tick, runtime));
    flush(runtime);

    size_t allocations = counter.allocations;
    uint32_t count;
    assert_ok(inb_dcl_advance(runtime, 50));
    const uint32_t *changed = inb_dcl_changes(runtime, &count);
    assert_true(count == 2 && changed[0] + changed[1] == 512 + 513);
    for (int frame = 0; frame < 100; frame++) {
        assert_ok(inb_dcl_step(runtime, 10));
        assert_ok(inb_dcl_receive(runtime, NULL, 0));
        assert_true(flush(runtime) > 0);
    }
    changed = inb_dcl_changes(runtime, &count);
    assert_true(count == 1 && changed[0] == 513);
    assert_int_equal(counter.allocations, allocations);
    assert_int_equal(flush(runtime), 0);
    finish(runtime, &counter);
}

TEST(a_jump_is_listed_even_if_its_tween_is_gone_before_the_frame) {
    for (int replaces = 0; replaces < 2; replaces++) {
        counting_allocator counter;
        inb_dcl_runtime *runtime = counted_runtime(&counter);
        dcl_tick tick = {0};
        tick_tween(&tick, 512, move_tween(0, 5, 0));
        assert_ok(tick_send(&tick, runtime));
        inb_tween_def waiting = inb_tween_defaults();
        waiting.mode = INB_TWEEN_TEXTURE_MOVE_CONTINUOUS;
        waiting.paused = true;
        if (replaces) tick_tween(&tick, 512, waiting);
        if (!replaces)
            tick_write(&tick,
                       (inb_dcl_message){INB_DCL_DELETE_COMPONENT, 512, INB_DCL_TWEEN, 0, NULL, 0});
        assert_ok(tick_send(&tick, runtime));
        for (uint32_t frame = 0; frame < 2; frame++) {
            uint32_t count;
            assert_ok(inb_dcl_step(runtime, 16));
            const uint32_t *changed = inb_dcl_changes(runtime, &count);
            assert_true(count == 1 - frame && changed[0] == 512 && x_of(runtime, 512) == 5);
        }
        finish(runtime, &counter);
    }
}

TEST(queries_allocate_nothing_even_down_the_longest_line_of_parents) {
    enum { LAST = 65535 };
    counting_allocator counter;
    inb_dcl_runtime *runtime = counted_runtime(&counter);
    dcl_tick tick = {0};
    for (uint32_t entity = LAST; entity > 1; entity--) tick_child(&tick, entity, entity - 1);
    tick_tween(&tick, 1, drift_tween(2));
    assert_ok(tick_send(&tick, runtime));
    size_t allocations = counter.allocations;
    uint32_t count;
    inb_dcl_location location;
    for (int frame = 0; frame < 2; frame++) {
        assert_ok(inb_dcl_step(runtime, 500));
        inb_dcl_take_changes(runtime, &count);
        assert_int_equal(count, LAST);
    }
    assert_int_equal(inb_dcl_entities(runtime, NULL, 0), LAST);
    assert_ok(inb_dcl_locate(runtime, LAST, INB_DCL_WORLD, 3000, &location, NULL));
    assert_true(location.position[0] == 6 && location.position[1] == LAST - 1);
    assert_int_equal(counter.allocations, allocations);

    tick_child(&tick, 1, 40000);
    assert_int_equal(tick_send(&tick, runtime), INB_ERROR_VALUE);
    assert_non_null(strstr(inb_dcl_problems(runtime, NULL)->message, "cycle"));
    assert_ok(inb_dcl_locate(runtime, LAST, INB_DCL_WORLD, INB_DCL_NOW, &location, NULL));
    assert_true(location.position[0] == 0 && location.position[1] == LAST - 39999);
    finish(runtime, &counter);
}

TEST(a_model_that_could_never_move_is_refused) {
    counting_allocator counter;
    inb_dcl_runtime *runtime = counted_runtime(&counter);
    inb_dcl_model_def model = {0};
    assert_int_equal(inb_dcl_add_model(runtime, &model, NULL), INB_ERROR_ARGUMENT);
    model.size = sizeof model;
    inb_error error;
    assert_int_equal(inb_dcl_add_model(runtime, &model, &error), INB_ERROR_ARGUMENT);
    assert_string_equal(error.property, "source");
    finish(runtime, &counter);
}

TEST(a_bad_time_is_refused_and_harms_nothing) {
    counting_allocator counter;
    inb_dcl_runtime *runtime = counted_runtime(&counter);
    dcl_tick tick = {0};
    tick_tween(&tick, 512, drift_tween(1));
    assert_ok(tick_send(&tick, runtime));
    assert_ok(inb_dcl_advance(runtime, 1000));
    assert_int_equal(inb_dcl_advance(runtime, 999), INB_ERROR_TIME);
    assert_int_equal(inb_dcl_step(runtime, NAN), INB_ERROR_TIME);
    assert_int_equal(inb_dcl_step(runtime, INFINITY), INB_ERROR_TIME);
    assert_ok(inb_dcl_step(runtime, 1000));
    assert_true(inb_dcl_time(runtime) == 2000 && x_of(runtime, 512) == 2);
    finish(runtime, &counter);
}

static void assert_one_problem(const inb_dcl_runtime *runtime, uint32_t entity, const char *cause) {
    uint32_t count;
    const inb_dcl_problem *problem = inb_dcl_problems(runtime, &count);
    assert_true(count == 1 && problem->entity == entity);
    assert_non_null(strstr(problem->message, cause));
}

TEST(a_sequence_may_have_the_most_steps_and_no_more) {
    counting_allocator counter;
    inb_dcl_runtime *runtime = counted_runtime(&counter);
    dcl_tick tick = {0};
    for (uint32_t over = 0; over < 2; over++) {
        tick_tween(&tick, 512 + over, move_tween(0, 1, 1));
        tick_sequence(&tick, 512 + over, move_tween(1, 2, 1), INB_MAX_STEPS - 1 + over, 0);
    }
    assert_int_equal(tick_send(&tick, runtime), INB_ERROR_LIMIT);
    assert_one_problem(runtime, 513, "65,536");
    assert_ok(inb_dcl_advance(runtime, INB_MAX_STEPS - 0.5));
    assert_int_equal(inb_dcl_describe(runtime, 512).step, INB_MAX_STEPS - 1);
    assert_true(x_of(runtime, 512) == 1.5F && x_of(runtime, 513) == 1);
    finish(runtime, &counter);
}

TEST(a_tween_that_makes_its_sequence_too_long_plays_alone) {
    counting_allocator counter;
    inb_dcl_runtime *runtime = counted_runtime(&counter);
    dcl_tick tick = {0};
    tick_tween(&tick, 512, move_tween(0, 8, 0x1p41));
    tick_sequence(&tick, 512, move_tween(1, 2, 0x1p41), 1, INB_LOOP_NONE);
    assert_int_equal(tick_send(&tick, runtime), INB_ERROR_LIMIT);
    assert_one_problem(runtime, 512, "plays alone");
    assert_ok(inb_dcl_advance(runtime, 0x1p40));
    assert_true(x_of(runtime, 512) == 4);
    finish(runtime, &counter);
}

/* Work is counted in allocations, as each motion that is built makes some. */
TEST(many_restarts_in_one_tick_build_once) {
    counting_allocator counter;
    inb_dcl_runtime *runtime = counted_runtime(&counter);
    dcl_tick tick = {0};
    tick_sequence(&tick, 512, move_tween(1, 2, 1), 1000, INB_LOOP_RESTART);
    for (int i = 0; i < 1000; i++) tick_tween(&tick, 512, move_tween(0, (float)i, 1000));
    assert_ok(tick_send(&tick, runtime));
    assert_true(counter.allocations < 1000 + 100);
    assert_ok(inb_dcl_advance(runtime, 500));
    assert_true(x_of(runtime, 512) == 499.5F);
    finish(runtime, &counter);
}

TEST(small_messages_cannot_ask_for_endless_building) {
    enum { ENTITIES = 6, STEPS = 25000 }; /* a little over half a MiB each */
    counting_allocator counter;
    inb_dcl_runtime *runtime = counted_runtime(&counter);
    dcl_tick tick = {0};
    for (uint32_t i = 0; i < ENTITIES; i++) {
        tick_sequence(&tick, 512 + i, move_tween(1, 2, 1), STEPS, INB_LOOP_NONE);
    }
    assert_ok(tick_send(&tick, runtime));
    for (uint32_t i = 0; i < ENTITIES; i++) tick_tween(&tick, 512 + i, move_tween(7, 8, 1000));
    tick_tween(&tick, 600, move_tween(7, 8, 1000));
    for (int ticks = 1; ticks <= 3; ticks++) {
        assert_ok(tick_send(&tick, runtime));
        int started = 0;
        for (uint32_t i = 0; i < ENTITIES; i++) {
            started += x_of(runtime, 512 + i) == 7;
            assert_int_equal(inb_dcl_describe(runtime, 512 + i).state, INB_DCL_ACTIVE);
        }
        assert_int_equal(started, 2 * ticks);
        assert_true(x_of(runtime, 600) == 7);
    }
    finish(runtime, &counter);
}

TEST(recycled_entities_take_no_more_memory) {
    counting_allocator counter;
    inb_dcl_runtime *runtime = counted_runtime(&counter);
    dcl_tick tick = {0};
    size_t settled = 0;
    for (uint32_t version = 0; version < 2000; version++) {
        uint32_t entity = version << 16 | 512;
        tick_tween(&tick, entity, drift_tween(1));
        tick_sequence(&tick, entity, move_tween(1, 2, 1), 2, INB_LOOP_YOYO);
        assert_ok(tick_send(&tick, runtime));
        assert_ok(inb_dcl_step(runtime, 1000));
        assert_true(x_of(runtime, entity) == 1 && flush(runtime) > 0);
        if (version == 10) settled = counter.live_bytes;
    }
    assert_int_equal(counter.live_bytes, settled);
    finish(runtime, &counter);
}

/* The bytes for each of many entities that get a new Tween in every tick of 20 ms. */
static size_t bytes_for_each_follower(double history, int ticks) {
    enum { ENTITIES = 64 };
    counting_allocator counter;
    counting_allocator_init(&counter);
    inb_dcl_runtime *runtime;
    assert_ok(create(&counter, history, &runtime));
    const size_t empty = counter.live_bytes;
    dcl_tick tick = {0};
    for (int i = 0; i < ticks; i++) {
        for (uint32_t j = 0; j < ENTITIES; j++) tick_tween(&tick, 512 + j, drift_tween(1));
        assert_ok(tick_send(&tick, runtime));
        assert_ok(inb_dcl_step(runtime, 20));
        flush(runtime);
    }
    const double oldest = 20.0 * ticks - history;
    assert_true(fabs(x_at(runtime, 512, oldest) - oldest / 1000) < 1e-3);
    const size_t bytes = (counter.live_bytes - empty) / ENTITIES;
    finish(runtime, &counter);
    return bytes;
}

TEST(memory_is_bounded_by_the_history) {
    assert_in_range(bytes_for_each_follower(0, 100), 1, 4500);
    assert_int_equal(bytes_for_each_follower(200, 50), bytes_for_each_follower(200, 400));
}

TEST(bad_arguments_for_the_past_a_joiner_or_a_place_are_refused) {
    counting_allocator counter;
    inb_dcl_runtime *runtime = counted_runtime(&counter);
    inb_dcl_runtime *refused;
    assert_int_equal(create(&counter, -1, &refused), INB_ERROR_TIME);
    assert_int_equal(create(&counter, NAN, &refused), INB_ERROR_TIME);
    inb_pose pose = inb_pose_identity();
    assert_ok(inb_dcl_place(runtime, 1, &pose, NULL));
    assert_int_equal(inb_dcl_place(runtime, 512, &pose, NULL), INB_ERROR_VALUE);
    pose.position[0] = INFINITY;
    assert_int_equal(inb_dcl_place(runtime, 1, &pose, NULL), INB_ERROR_VALUE);
    assert_true(x_of(runtime, 1) == 0 && flush(runtime) == 68);

    dcl_tick tick = {0};
    tick_place(&tick, 512, 1, 2, 3);
    assert_ok(tick_send(&tick, runtime));
    uint8_t too_short[67];
    size_t length;
    assert_ok(inb_dcl_join_messages(runtime, too_short, sizeof too_short, &length));
    assert_int_equal(length, 68);
    assert_int_equal(inb_dcl_join_messages(runtime, NULL, 68, &length), INB_ERROR_ARGUMENT);
    const char *source;
    assert_int_equal(inb_dcl_model_source_at(runtime, 1, -1, &source), INB_ERROR_TIME);
    finish(runtime, &counter);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_allocation_may_fail),
        cmocka_unit_test(a_frame_allocates_nothing_and_lists_what_moved),
        cmocka_unit_test(a_jump_is_listed_even_if_its_tween_is_gone_before_the_frame),
        cmocka_unit_test(queries_allocate_nothing_even_down_the_longest_line_of_parents),
        cmocka_unit_test(a_model_that_could_never_move_is_refused),
        cmocka_unit_test(a_bad_time_is_refused_and_harms_nothing),
        cmocka_unit_test(a_sequence_may_have_the_most_steps_and_no_more),
        cmocka_unit_test(a_tween_that_makes_its_sequence_too_long_plays_alone),
        cmocka_unit_test(many_restarts_in_one_tick_build_once),
        cmocka_unit_test(small_messages_cannot_ask_for_endless_building),
        cmocka_unit_test(recycled_entities_take_no_more_memory),
        cmocka_unit_test(memory_is_bounded_by_the_history),
        cmocka_unit_test(bad_arguments_for_the_past_a_joiner_or_a_place_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
