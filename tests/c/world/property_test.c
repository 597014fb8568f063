/* Random adds, removes, pauses, seeks and steps, held to the bits of the plain evaluator. */
#include <math.h>

#include "../golden/random_clip.h"
#include "support/testing.h"

#define MOTIONS 120
#define ROUNDS 900

/* What a host would know: it sees a value only when its slot is listed as changed. */
typedef struct model {
    inb_motion motion, stale;
    inb_clip *clip;
    inb_pose initial, shown;
    double time, speed; /* kept here in doubles, to check the engine's clock */
    bool paused, finished;
} model;

typedef struct trial {
    uint64_t seed;
    inb_world *world;
    counting_allocator counter;
    model models[MOTIONS];
} trial;

static void add(trial *t, model *m) {
    inb_clip *clip;
    assert_ok(random_clip(&t->seed, &t->counter.allocator, &clip));
    m->shown = m->initial = random_pose(&t->seed);
    assert_ok(inb_clip_bind(clip, &m->initial, &m->clip));
    inb_motion_def def = inb_motion_defaults(clip);
    def.initial = &m->initial;
    def.convert = one_in(&t->seed, 2);
    def.step_events = true;
    if (one_in(&t->seed, 3)) def.speed = random_speed(&t->seed);
    assert_ok(inb_motion_add(t->world, &def, &m->motion));
    inb_clip_release(clip);
    m->time = inb_motion_describe(t->world, m->motion).time;
    m->speed = def.speed;
    m->paused = m->finished = false;
}

static void replace(trial *t, model *m) {
    assert_ok(inb_motion_remove(t->world, m->motion));
    inb_clip_release(m->clip);
    m->stale = m->motion;
    add(t, m);
    assert_int_equal(inb_motion_pause(t->world, m->stale), INB_ERROR_HANDLE);
    assert_int_equal(inb_motion_remove(t->world, m->stale), INB_ERROR_HANDLE);
}

static void act(trial *t, model *m) {
    switch (random_below(&t->seed, 5)) {
    case 0: replace(t, m); break;
    case 1:
        m->paused = !m->paused;
        assert_ok((m->paused ? inb_motion_pause : inb_motion_play)(t->world, m->motion));
        break;
    case 2:
        m->speed = random_speed(&t->seed);
        assert_ok(inb_motion_set_speed(t->world, m->motion, m->speed));
        /* A speed that leads away from the end sets a finished run going again. */
        if (m->speed < 0 ? m->time > 0
                         : m->speed > 0 && m->time < inb_clip_describe(m->clip).duration)
            m->finished = false;
        break;
    default:
        m->time = fmin(random_time(&t->seed, 3000), inb_clip_describe(m->clip).duration);
        m->finished = false;
        assert_ok(inb_motion_seek(t->world, m->motion, m->time));
    }
}

static void check_values(const trial *t, model *m, const bool *listed) {
    inb_motion_info info = inb_motion_describe(t->world, m->motion);
    inb_pose expected;
    assert_ok(inb_clip_sample(m->clip, &m->initial, info.time, &expected));
    for (inb_channel channel = 0; channel < INB_CHANNEL_COUNT; channel++) {
        const float *value = inb_motion_value(t->world, m->motion, channel);
        if (!value) continue;
        assert_memory_equal(value, expected.channel[channel], sizeof(float[4]));
        for (int i = 0; i < 4; i++) assert_true(isfinite(value[i]));
        if (listed && listed[inb_motion_slot(t->world, m->motion, channel)]) {
            memcpy(m->shown.channel[channel], value, sizeof(float[4]));
        }
        if (listed && (info.touched >> channel & 1)) {
            assert_memory_equal(m->shown.channel[channel], value, sizeof(float[4]));
        }
    }
}

static void check_clock(const trial *t, model *m, double delta) {
    uint32_t count;
    const inb_event *events = inb_world_events(t->world, &count);
    uint32_t ends = 0;
    for (uint32_t i = 0; i < count; i++) {
        ends += events[i].kind == INB_EVENT_END && events[i].motion.index == m->motion.index;
    }
    inb_motion_info info = inb_motion_describe(t->world, m->motion);
    double duration = inb_clip_describe(m->clip).duration;
    double expected = m->time + (m->paused || m->finished ? 0 : delta * m->speed);
    assert_int_equal(ends, info.state == INB_STATE_FINISHED && !m->finished);
    if (ends) {
        expected = m->speed < 0 ? fmax(expected, 0) : fmin(expected, duration);
        assert_true(info.time == (m->speed < 0 ? 0 : duration));
    } else if (!m->paused && !m->finished && m->speed >= 0) {
        assert_true(info.time < duration);
    }
    assert_near(info.time, expected, 1e-5 * (1 + fabs(m->speed)));
    m->finished = info.state == INB_STATE_FINISHED;
    m->time = info.time;
}

static void step(trial *t) {
    double delta = one_in(&t->seed, 20) ? random_time(&t->seed, 5000) : random_time(&t->seed, 60);
    if (one_in(&t->seed, 2)) delta = one_in(&t->seed, 4) ? 1e-6 : 50;
    size_t allocations = t->counter.allocations;
    assert_ok(inb_world_step(t->world, delta));
    assert_int_equal(t->counter.allocations, allocations);

    bool listed[MOTIONS * INB_CHANNEL_COUNT] = {0};
    uint32_t count;
    const uint32_t *slots = inb_world_changes(t->world, &count);
    for (uint32_t i = 0; i < count; i++) {
        assert_false(listed[slots[i]]);
        listed[slots[i]] = true;
    }
    for (size_t i = 0; i < MOTIONS; i++) {
        check_clock(t, &t->models[i], delta);
        check_values(t, &t->models[i], listed);
    }
}

static void run_trial(inb_kernels kernels, uint64_t seed, double clock) {
    static trial t;
    t = (trial){.seed = seed};
    counting_allocator_init(&t.counter);
    inb_world_def def = inb_world_defaults();
    def.kernels = kernels;
    def.time = clock;
    def.allocator = &t.counter.allocator;
    assert_ok(inb_world_create(&def, &t.world));
    for (size_t i = 0; i < MOTIONS; i++) add(&t, &t.models[i]);
    for (int round = 0; round < ROUNDS; round++) {
        for (int i = 0; i < 8; i++) {
            model *m = &t.models[random_below(&t.seed, MOTIONS)];
            act(&t, m);
            check_values(&t, m, NULL);
        }
        step(&t);
    }
    for (size_t i = 0; i < MOTIONS; i++) inb_clip_release(t.models[i].clip);
    inb_world_destroy(t.world);
    assert_int_equal(t.counter.live_blocks, 0);
}

TEST(the_widest_kernels_agree_with_sampling) { run_trial(INB_KERNELS_BEST, 1, 0); }
TEST(four_lanes_agree_with_sampling) { run_trial(INB_KERNELS_SIMD128, 2, -20000); }
TEST(the_scalar_twin_agrees_with_sampling) { run_trial(INB_KERNELS_SCALAR, 3, 4390000); }
TEST(a_clock_that_counts_from_1970_agrees_too) { run_trial(INB_KERNELS_BEST, 4, 1.8e12); }

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_widest_kernels_agree_with_sampling),
        cmocka_unit_test(four_lanes_agree_with_sampling),
        cmocka_unit_test(the_scalar_twin_agrees_with_sampling),
        cmocka_unit_test(a_clock_that_counts_from_1970_agrees_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
