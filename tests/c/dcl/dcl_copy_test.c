/* Runtimes under random scenes give the same bytes and answers after a copy. */
#include <stdlib.h>

#include "../golden/random_clip.h"
#include "support/dcl_scene.h"

typedef struct server {
    counting_allocator counter;
    inb_dcl_runtime *runtime;
    uint64_t seed, hash;
    uint32_t timestamp;
} server;

static void note(server *s, const void *bytes, size_t length) {
    for (size_t i = 0; i < length; i++)
        s->hash = (s->hash ^ ((const uint8_t *)bytes)[i]) * 0x100000001b3U;
}

static void open_server(server *s, uint64_t seed) {
    static const inb_dcl_clip clip = {.name = "x", .duration = 300};
    *s = (server){.seed = seed};
    counting_allocator_init(&s->counter);
    inb_dcl_def def = inb_dcl_defaults();
    def.allocator = &s->counter.allocator;
    def.sdk_sequences = seed % 5 == 0;
    def.history = seed % 7 < 4 ? 400 : 0;
    def.reply_ticks = (uint8_t)(seed % 4);
    assert_ok(inb_dcl_create(&def, &s->runtime));
    inb_dcl_model_def model = inb_dcl_model_defaults();
    model.source = "m";
    model.clips = &clip;
    model.clip_count = 1;
    if (seed % 3) assert_ok(inb_dcl_add_model(s->runtime, &model, NULL));
}

static void copy_server(server *to, const server *from) {
    assert_ok(inb_dcl_copy(to->runtime, from->runtime));
    to->seed = from->seed;
    to->timestamp = from->timestamp;
}

/* Versions rise with the timestamps. */
static uint32_t any_entity(server *s) {
    return s->timestamp / 150 << 16 | (250 + random_below(&s->seed, 12));
}

static inb_tween_def any_tween(uint64_t *seed) {
    inb_tween_def tween =
        one_in(seed, 2) ? drift_tween(random_between(seed, -9, 9)) : move_tween(1, 5, 0);
    tween.duration = 100 * random_below(seed, 6);
    tween.paused = one_in(seed, 9);
    return tween;
}

static void send_something(server *s) {
    static const uint32_t components[] = {INB_DCL_TRANSFORM, INB_DCL_TWEEN, INB_DCL_ANIMATOR,
                                          INB_DCL_TWEEN_SEQUENCE};
    dcl_tick tick = {.timestamp = s->timestamp++};
    const uint32_t entity = any_entity(s);
    const char once[] = {10, 7, 0x12, 1, 'x', 0x18, (char)!one_in(&s->seed, 3), 0x30, 0};
    switch (random_below(&s->seed, 10)) {
    case 0: tick_child(&tick, entity, any_entity(s)); break;
    case 1: tick_place(&tick, entity, (float)random_below(&s->seed, 9), 0, 0); break;
    case 2: tick_sequence(&tick, entity, any_tween(&s->seed), 2, INB_LOOP_YOYO); break;
    case 3:
        tick_put(&tick, entity, INB_DCL_ANIMATOR, once, sizeof once - one_in(&s->seed, 5));
        break;
    case 4:
        tick_put(&tick, entity, INB_DCL_GLTF_CONTAINER, "\x0a\x01m", one_in(&s->seed, 4) ? 0 : 3);
        break;
    case 5: {
        uint32_t operation = one_in(&s->seed, 4) ? INB_DCL_DELETE_ENTITY : INB_DCL_DELETE_COMPONENT;
        tick_write(&tick, (inb_dcl_message){operation, entity,
                                            components[random_below(&s->seed, 4)], 0, NULL, 0});
        break;
    }
    default: tick_tween(&tick, entity, any_tween(&s->seed)); break;
    }
    inb_status status = tick_send(&tick, s->runtime);
    note(s, &status, sizeof status);
}

static void ask(server *s) {
    uint32_t count;
    const uint32_t *entities = inb_dcl_changes(s->runtime, &count);
    note(s, entities, count * sizeof *entities);
    entities = inb_dcl_take_changes(s->runtime, &count);
    note(s, entities, count * sizeof *entities);
    for (uint32_t i = 0; i < count; i++) {
        inb_dcl_location location = {0};
        inb_dcl_animation animation = {0};
        uint32_t states;
        inb_dcl_locate(s->runtime, entities[i], INB_DCL_WORLD, INB_DCL_NOW, &location, NULL);
        assert_ok(inb_dcl_animations(s->runtime, entities[i], INB_DCL_NOW, &animation, 1, &states));
        note(s, &location, sizeof location);
        const double past = inb_dcl_time(s->runtime) - 300;
        inb_dcl_locate(s->runtime, entities[i], INB_DCL_WORLD, past, &location, NULL);
        note(s, &location, sizeof location);
        note(s, &animation.time, sizeof animation.time);
    }
    count = inb_dcl_entities(s->runtime, NULL, 0);
    note(s, &count, sizeof count);
}

static uint64_t play(server *s, int moves) {
    s->hash = 1;
    while (moves-- > 0) {
        const uint8_t *bytes = NULL;
        size_t length = 0;
        switch (random_below(&s->seed, 6)) {
        case 0: assert_ok(inb_dcl_step(s->runtime, random_between(&s->seed, 0, 120))); break;
        case 1: assert_ok(inb_dcl_flush(s->runtime, &bytes, &length)); break;
        case 2: ask(s); break;
        default: send_something(s); break;
        }
        note(s, bytes, length);
    }
    return s->hash;
}

TEST(a_copy_goes_the_same_way_whatever_it_held_before) {
    for (uint64_t round = 0; round < 60; round++) {
        server live;
        server saved;
        open_server(&live, round);
        open_server(&saved, 101 + round);
        play(&live, (int)(round % 4) * 60);
        play(&saved, (int)(round % 3) * 200);
        for (int again = 0; again < 3; again++) {
            copy_server(&saved, &live);
            uint64_t first = play(&live, 90);
            copy_server(&live, &saved);
            assert_true(play(&live, 90) == first);
            if (again == 2) inb_dcl_destroy(live.runtime);
            assert_true(play(&saved, 90) == first);
        }
        inb_dcl_destroy(saved.runtime);
        assert_int_equal(live.counter.live_blocks + saved.counter.live_blocks, 0);
    }
}

TEST(a_failed_copy_changes_nothing_and_a_later_one_allocates_nothing) {
    server from;
    server to;
    server twin;
    open_server(&from, 1);
    open_server(&to, 2);
    open_server(&twin, 2);
    play(&from, 280);
    for (size_t failing = 1; failing < 30; failing++) {
        to.counter.fail_at = to.counter.allocations + failing;
        assert_int_equal(inb_dcl_copy(to.runtime, from.runtime), INB_ERROR_MEMORY);
        assert_true(play(&to, 1) == play(&twin, 1));
    }
    assert_true(play(&to, 90) == play(&twin, 90));
    copy_server(&to, &from);
    const size_t allocations = to.counter.allocations + from.counter.allocations;
    for (int frame = 0; frame < 20; frame++) {
        assert_ok(inb_dcl_step(from.runtime, 40));
        frame % 3 ? copy_server(&to, &from) : copy_server(&from, &to);
    }
    assert_int_equal(to.counter.allocations + from.counter.allocations, allocations);
    inb_dcl_destroy(from.runtime);
    inb_dcl_destroy(to.runtime);
    inb_dcl_destroy(twin.runtime);
    assert_int_equal(from.counter.live_blocks + to.counter.live_blocks, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_copy_goes_the_same_way_whatever_it_held_before),
        cmocka_unit_test(a_failed_copy_changes_nothing_and_a_later_one_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
