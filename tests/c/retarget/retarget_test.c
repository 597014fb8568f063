/* The C API of humanoids and retargeting. tests/js/retarget.test.mjs holds it to its tolerances. */
#include "support/testing.h"

#include "../../golden/random_humanoid.h"

static inb_humanoid_def humanoid_of(const inb_skeleton *skeleton) {
    inb_humanoid_def def = inb_humanoid_defaults();
    def.skeleton = skeleton;
    return def;
}

static inb_status make_retargeter(const inb_skeleton *source, const inb_skeleton *target,
                                  inb_retargeter **retargeter, inb_error *error) {
    const inb_humanoid_def from = humanoid_of(source);
    const inb_humanoid_def to = humanoid_of(target);
    inb_retargeter_def def = inb_retargeter_defaults();
    def.source = &from;
    def.target = &to;
    return inb_retargeter_create(&def, retargeter, error);
}

TEST(bones_are_found_with_no_names) {
    for (uint64_t seed = 0, i = 0; i < 50; i++) {
        inb_skeleton *skeleton = random_humanoid(&seed, INB_KERNELS_SCALAR, NULL);
        const inb_humanoid_def def = humanoid_of(skeleton);
        inb_humanoid found;
        assert_ok(inb_humanoid_find(&def, &found, NULL));
        for (int node = 0; node < HUMANOID_NODES; node++)
            assert_int_equal(found.nodes[humanoid_role(node)], node);
        assert_near(found.up[1], 1, 1e-6);
        assert_near(found.forward[2], 1, 1e-6);
        inb_skeleton_destroy(skeleton);
    }
    assert_string_equal(inb_role_name(INB_ROLE_RIGHT_LITTLE_DISTAL), "rightLittleDistal");
    assert_null(inb_role_name(INB_ROLE_COUNT));
}

TEST(a_clip_comes_back_unchanged_on_its_own_skeleton) {
    uint64_t seed = 3;
    inb_skeleton *skeleton = random_humanoid(&seed, INB_KERNELS_SCALAR, NULL);
    inb_tracks *clips[2] = {random_humanoid_clip(&seed, skeleton)};
    inb_retargeter *retargeter;
    inb_tracks_def *keys;
    assert_ok(make_retargeter(skeleton, skeleton, &retargeter, NULL));
    assert_ok(inb_retarget(retargeter, clips[0], &keys, NULL));
    assert_ok(inb_tracks_create(skeleton, keys, &clips[1], NULL));
    for (int time = 0; time <= 1100; time += 11) {
        inb_transform poses[2][HUMANOID_NODES];
        for (int i = 0; i < 2; i++) {
            memcpy(poses[i], inb_skeleton_describe(skeleton).rest, sizeof poses[i]);
            inb_tracks_sample(clips[i], time, poses[i]);
        }
        for (int i = 0; i < 4 * HUMANOID_NODES; i++) {
            assert_near(poses[1][i / 4].rotation[i % 4], poses[0][i / 4].rotation[i % 4], 2e-3);
            assert_near(poses[1][i / 4].translation[i % 4], poses[0][i / 4].translation[i % 4],
                        2e-3);
        }
    }
    inb_retarget_free(retargeter, keys);
    inb_retargeter_destroy(retargeter);
    inb_tracks_destroy(clips[0]);
    inb_tracks_destroy(clips[1]);
    inb_skeleton_destroy(skeleton);
}

TEST(any_allocation_may_fail) {
    counting_allocator counter;
    counting_allocator_init(&counter);
    uint64_t seed = 5;
    inb_skeleton *skeleton = random_humanoid(&seed, INB_KERNELS_SCALAR, &counter.allocator);
    inb_tracks *clip = random_humanoid_clip(&seed, skeleton);
    const size_t blocks = counter.live_blocks;
    inb_status status = INB_ERROR_MEMORY;
    for (size_t nth = 1; status == INB_ERROR_MEMORY; nth++) {
        counter.fail_at = counter.allocations + nth;
        inb_retargeter *retargeter;
        inb_tracks_def *keys = NULL;
        status = make_retargeter(skeleton, skeleton, &retargeter, NULL);
        if (status == INB_OK) status = inb_retarget(retargeter, clip, &keys, NULL);
        inb_retarget_free(retargeter, keys);
        inb_retargeter_destroy(retargeter);
        assert_int_equal(counter.live_blocks, blocks);
    }
    assert_ok(status);
    inb_tracks_destroy(clip);
    inb_skeleton_destroy(skeleton);
}

/* Whatever roles are given, to whatever nodes, the result is an error or a clip of finite keys. */
TEST(absurd_roles_and_pairs_are_safe) {
    uint64_t seed = 8;
    inb_skeleton *skeleton = random_humanoid(&seed, INB_KERNELS_SCALAR, NULL);
    inb_tracks *clip = random_humanoid_clip(&seed, skeleton);
    int successes = 0;
    for (int round = 0; round < 600; round++) {
        int32_t known[INB_ROLE_COUNT];
        for (int role = 0; role < INB_ROLE_COUNT; role++)
            known[role] = random_below(&seed, 60) ? INB_NO_NODE
                                                  : (int32_t)random_below(&seed, HUMANOID_NODES);
        inb_humanoid_def sides[2] = {humanoid_of(skeleton), humanoid_of(skeleton)};
        sides[round % 2].known = known;
        inb_node_pair pair;
        pair.source = (int32_t)random_below(&seed, HUMANOID_NODES);
        pair.target = (int32_t)random_below(&seed, HUMANOID_NODES);
        const inb_retargeter_def def = {sizeof def, round % 3 == 0, &sides[0],
                                        &sides[1],  &pair,          NULL};
        inb_retargeter *retargeter;
        const inb_status status = inb_retargeter_create(&def, &retargeter, NULL);
        if (status == INB_ERROR_VALUE) continue;
        assert_ok(status);
        inb_tracks_def *keys;
        inb_tracks *made;
        assert_ok(inb_retarget(retargeter, clip, &keys, NULL));
        assert_ok(inb_tracks_create(skeleton, keys, &made, NULL));
        inb_tracks_destroy(made);
        inb_retarget_free(retargeter, keys);
        inb_retargeter_destroy(retargeter);
        successes++;
    }
    assert_in_range(successes, 100, 590);
    inb_tracks_destroy(clip);
    inb_skeleton_destroy(skeleton);
}

TEST(wrong_input_is_refused_with_its_cause) {
    uint64_t seed = 1;
    inb_skeleton *humanoid = random_humanoid(&seed, INB_KERNELS_SCALAR, NULL);
    inb_skeleton *other = random_humanoid(&seed, INB_KERNELS_SCALAR, NULL);
    inb_skeleton *empty;
    const inb_skeleton_def no_nodes = inb_skeleton_defaults();
    assert_ok(inb_skeleton_create(&no_nodes, &empty, NULL));
    inb_retargeter *retargeter;
    inb_error error;
    assert_int_equal(make_retargeter(humanoid, NULL, &retargeter, &error), INB_ERROR_ARGUMENT);
    assert_int_equal(make_retargeter(humanoid, empty, &retargeter, &error), INB_ERROR_VALUE);
    assert_string_equal(error.property, "target");
    assert_non_null(strstr(error.message, "hips, spine, head, leftUpperLeg"));

    assert_ok(make_retargeter(humanoid, other, &retargeter, NULL));
    inb_tracks *clip = random_humanoid_clip(&seed, other);
    inb_tracks_def *keys;
    assert_int_equal(inb_retarget(retargeter, clip, &keys, &error), INB_ERROR_VALUE);
    inb_tracks_destroy(clip);

    const inb_track_def track = {
        .key_count = 2, .times = (float[]){0, 1e9F}, .keys = (float[]){0, 1, 0, 0, 1, 1}};
    const inb_tracks_def long_clip = {sizeof long_clip, 1, &track, 1, INB_AUTO, false, {0}};
    assert_ok(inb_tracks_create(humanoid, &long_clip, &clip, NULL));
    assert_int_equal(inb_retarget(retargeter, clip, &keys, &error), INB_ERROR_LIMIT);
    inb_tracks_destroy(clip);
    inb_retargeter_destroy(retargeter);
    inb_skeleton_destroy(humanoid);
    inb_skeleton_destroy(other);
    inb_skeleton_destroy(empty);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bones_are_found_with_no_names),
        cmocka_unit_test(a_clip_comes_back_unchanged_on_its_own_skeleton),
        cmocka_unit_test(any_allocation_may_fail),
        cmocka_unit_test(absurd_roles_and_pairs_are_safe),
        cmocka_unit_test(wrong_input_is_refused_with_its_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
