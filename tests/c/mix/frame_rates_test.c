/* Random commands on layers and timelines give the same bits and events, however time is cut up. */
#include <math.h>

#include "../golden/random_layers.h"
#include "support/testing.h"

#define ROUNDS 250
#define SEEDS 12

/* What a host would know: it sees a value only when that is published. */
typedef struct host {
    layered_scene scene;
    counting_allocator counter;
    float held[TARGETS][4];
    uint32_t known[TARGETS]; /* the components of `held` that it has had from the world */
    bool quaternion[TARGETS];
    uint64_t ends, marks; /* sums of their times */
    uint32_t mark_count;
} host;

static void take_changes(host *h) {
    inb_change changes[7];
    for (uint32_t i = 0; i < TARGETS; i++) {
        if (h->scene.host_wrote >> i & 1) h->known[i] = 0;
    }
    h->scene.host_wrote = 0;
    for (uint32_t count; (count = inb_world_publish(h->scene.world, changes, 7));) {
        for (const inb_change *change = changes; change < changes + count; change++) {
            uint32_t target = change->target;
            bool quaternion = type_of_target(target) >= INB_TYPE_EULER && change->components == 15;
            if (quaternion != h->quaternion[target]) h->known[target] = 0;
            h->quaternion[target] = quaternion;
            h->known[target] |= change->components;
            for (int i = 0; i < 4; i++) {
                if (change->components >> i & 1) h->held[target][i] = change->value[i];
            }
        }
    }
}

static void open_host(host *h, uint64_t seed, inb_kernels kernels, double clock) {
    *h = (host){.scene.seed = seed};
    counting_allocator_init(&h->counter);
    inb_world_def def = inb_world_defaults();
    def.allocator = h->scene.allocator = &h->counter.allocator;
    def.kernels = kernels;
    def.time = clock;
    assert_ok(inb_world_create(&def, &h->scene.world));
    open_layered_scene(&h->scene);
}

static void close_host(host *h) {
    assert_false(h->scene.failed);
    inb_world_destroy(h->scene.world);
    assert_int_equal(h->counter.live_blocks, 0);
}

static void advance(host *h, double time) {
    inb_world *world = h->scene.world;
    assert_ok(inb_world_advance(world, time));
    take_changes(h);
    uint32_t count;
    const inb_event *events = inb_world_events(world, &count);
    for (uint32_t i = 0; i < count; i++) {
        const inb_motion *motions = h->scene.motions;
        for (uint32_t m = 0; m < PLAYERS; m++) {
            if (events[i].kind != INB_EVENT_END || motions[m].index != events[i].motion.index)
                continue;
            h->ends += (m + 1) * (uint64_t)(inb_world_event_times(world)[i] * 1e6);
        }
        if (events[i].kind != INB_EVENT_MARK) continue;
        h->mark_count++;
        h->marks += (uint64_t)(inb_world_event_times(world)[i] * 1e6);
    }
}

static void read_target(host *h, uint32_t target, bool quaternion, float value[4]) {
    inb_type type = type_of_target(target);
    if (type >= INB_TYPE_EULER) type = quaternion ? INB_TYPE_QUATERNION : INB_TYPE_EULER;
    assert_ok(inb_target_get(h->scene.world, h->scene.targets[target], type, value));
}

/* All that the host has been given is still what the world says. */
static void check_published(host *h) {
    assert_null(inb_world_validate(h->scene.world));
    for (uint32_t target = 0; target < TARGETS; target++) {
        float value[4];
        read_target(h, target, h->quaternion[target], value);
        for (uint32_t i = 0; i < inb_type_width(type_of_target(target)); i++) {
            assert_true(isfinite(value[i]));
            /* A stop writes nothing, though what it leaves in the target is rounded. */
            bool same = fabsf(h->held[target][i] - value[i]) <= 1e-6 * (10 + fabsf(value[i]));
            if (same || !(h->known[target] >> i & 1)) continue;
            fail_msg("target %u[%u] is %.9g, and the host has %.9g", target, i, value[i],
                     h->held[target][i]);
        }
    }
}

static void check_same_values(host *a, host *b) {
    for (uint32_t target = 0; target < TARGETS; target++) {
        float values[2][4];
        read_target(a, target, true, values[0]);
        read_target(b, target, true, values[1]);
        assert_memory_equal(values[0], values[1], inb_type_width(type_of_target(target)) * 4);
    }
}

static void compare_frame_rates(uint64_t seed, double clock) {
    static host slow;
    static host fast;
    open_host(&slow, seed, INB_KERNELS_SCALAR, clock);
    open_host(&fast, seed, INB_KERNELS_BEST, clock);
    for (int round = 0; round < ROUNDS; round++) {
        for (uint32_t count = 1 + random_below(&seed, 3); count > 0; count--) {
            random_command(&slow.scene);
            random_command(&fast.scene);
            take_changes(&slow);
            take_changes(&fast);
            check_published(&slow);
        }
        double until = clock + random_time(&seed, one_in(&seed, 15) ? 20000 : 400);
        while ((clock += random_between(&seed, 0, 30) + (until - clock) / 8) < until) {
            advance(&fast, clock);
            check_published(&fast);
        }
        advance(&fast, clock = until);
        advance(&slow, until);
        check_published(&slow);
        check_same_values(&slow, &fast);
        assert_int_equal(slow.ends, fast.ends);
        if (fast.mark_count < INB_MAX_CYCLES_IN_A_STEP) assert_int_equal(slow.marks, fast.marks);
        slow.marks = fast.marks = fast.mark_count = 0;
        for (int i = 0; i < PLAYERS; i++) {
            inb_motion_info a = inb_motion_describe(slow.scene.world, slow.scene.motions[i]);
            inb_motion_info b = inb_motion_describe(fast.scene.world, fast.scene.motions[i]);
            assert_true(a.state == b.state && a.time == b.time);
        }
    }
    close_host(&slow);
    close_host(&fast);
}

TEST(one_long_step_and_many_short_ones_agree) {
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        compare_frame_rates(seed, seed % 2 ? 0 : 4390000);
    }
}

/* One goes straight to each time. The other first plays, and is sought all over. */
TEST(a_timeline_gives_the_same_bits_in_any_order_of_seeks) {
    static host direct;
    static host roaming;
    for (uint64_t trial = 1; trial <= 15 * SEEDS; trial++) {
        uint64_t seed = trial;
        open_host(&roaming, trial, INB_KERNELS_BEST, 0);
        inb_world *world = roaming.scene.world;
        inb_motion timeline = random_timeline(&roaming.scene, 0, false, one_in(&seed, 2));
        for (int i = 0; i < 8; i++) {
            advance(&roaming, inb_world_time(world) + random_time(&seed, 3000));
            if (one_in(&seed, 3)) assert_ok(inb_motion_reverse(world, timeline));
            double time = random_time(&seed, 3000);
            assert_ok(inb_motion_seek(world, timeline, time));
            take_changes(&roaming);
            check_published(&roaming);

            open_host(&direct, trial, INB_KERNELS_SCALAR, 0);
            inb_motion fresh = random_timeline(&direct.scene, 0, false, true);
            assert_ok(inb_motion_seek(direct.scene.world, fresh, time));
            check_same_values(&direct, &roaming);
            close_host(&direct);
        }
        close_host(&roaming);
    }
}

TEST(a_paused_timeline_gives_the_bits_of_a_first_seek_at_every_seek) {
    static host direct;
    static host scrubbed;
    for (uint64_t trial = 1; trial <= 15 * SEEDS; trial++) {
        uint64_t seed = trial;
        open_host(&scrubbed, trial, INB_KERNELS_BEST, 0);
        inb_motion timeline = random_timeline(&scrubbed.scene, 0, false, true);
        double time = 0;
        for (int i = 0; i < 12; i++) {
            time = one_in(&seed, 2) ? random_time(&seed, 3000) : time + random_time(&seed, 20);
            assert_ok(inb_motion_seek(scrubbed.scene.world, timeline, time));
            take_changes(&scrubbed);
            check_published(&scrubbed);

            open_host(&direct, trial, INB_KERNELS_SCALAR, 0);
            inb_motion fresh = random_timeline(&direct.scene, 0, false, true);
            assert_ok(inb_motion_seek(direct.scene.world, fresh, time));
            check_same_values(&direct, &scrubbed);
            close_host(&direct);
        }
        close_host(&scrubbed);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_long_step_and_many_short_ones_agree),
        cmocka_unit_test(a_timeline_gives_the_same_bits_in_any_order_of_seeks),
        cmocka_unit_test(a_paused_timeline_gives_the_bits_of_a_first_seek_at_every_seek),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
