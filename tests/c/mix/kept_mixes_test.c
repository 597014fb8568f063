/* A target with many layers keeps mixes. The world's validation holds each to a mix from the
 * bottom. */
#include "support/random.h"
#include "support/timelines.h"
#include "world/world.h"

#define CHILDREN 14

static const char *const number_texts[] = {
    "to: 3; dur: 10; composite: add",
    "to: 7; dur: 25; composite: add; weight: 0.3",
    "to: 5; dur: 10; weight: 0.6",
    "to: +=2; dur: 15; weight: 0.5",
    "to: 40; dur: 10",
};

static inb_motion add_random_motion(inb_world *world, inb_target target, bool idle,
                                    uint64_t *seed) {
    inb_motion_def def = motion_on(target, idle);
    def.components = 1U << random_below(seed, 3);
    return add_number_motion(world, def, number_texts[random_below(seed, 5)]);
}

static inb_motion place_random_child(inb_world *world, inb_motion timeline, inb_target target,
                                     uint64_t *seed) {
    const inb_motion child = add_random_motion(world, target, true, seed);
    assert_ok(inb_timeline_place(world, timeline, child, random_below(seed, 200)));
    return child;
}

static void run_script(inb_type type, uint64_t seed) {
    inb_world *world = new_world();
    const inb_target_def target_def = inb_target_defaults(type);
    inb_target target;
    assert_ok(inb_target_add(world, &target_def, &target));
    const inb_motion timeline = new_timeline(world, 5);
    inb_motion children[CHILDREN];
    for (int i = 0; i < CHILDREN; i++)
        children[i] = place_random_child(world, timeline, target, &seed);

    for (int round = 0; round < 80; round++) {
        inb_motion *child = &children[random_below(&seed, CHILDREN)];
        const float value[4] = {(float)random_below(&seed, 50), 10, 20};
        switch (random_below(&seed, 14)) {
        case 0: assert_ok(inb_motion_seek(world, timeline, random_below(&seed, 250))); break;
        case 1: assert_ok(inb_motion_reverse(world, timeline)); break;
        case 2: assert_ok(inb_motion_pause(world, timeline)); break;
        case 3: assert_ok(inb_motion_set_weight(world, *child, random_between(&seed, 0, 1))); break;
        case 4:
            assert_ok(inb_motion_set_weight(world, timeline, random_between(&seed, 0, 1)));
            break;
        case 5: assert_ok(inb_motion_fade_out(world, *child, 20)); break;
        case 6: assert_ok(inb_target_set(world, target, type, value)); break;
        case 7: assert_ok(inb_target_set_order(world, target, random_below(&seed, 6))); break;
        case 8: add_random_motion(world, target, false, &seed); break;
        case 9:
            assert_ok(inb_motion_remove(world, *child));
            *child = place_random_child(world, timeline, target, &seed);
            break;
        default: assert_ok(inb_world_step(world, random_below(&seed, 40)));
        }
        inb_change change;
        while (inb_world_publish(world, &change, 1)) continue;
        assert_null(inb_world_validate(world));
    }
    assert_non_null(world->targets.kept_mixes);
    inb_world_destroy(world);
}

TEST(kept_mixes_of_numbers_stay_right) {
    for (uint64_t seed = 1; seed <= 150; seed++) run_script(INB_TYPE_VEC3, seed);
}

TEST(kept_mixes_of_angles_stay_right) {
    for (uint64_t seed = 1; seed <= 150; seed++) run_script(INB_TYPE_EULER, seed);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(kept_mixes_of_numbers_stay_right),
        cmocka_unit_test(kept_mixes_of_angles_stay_right),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
