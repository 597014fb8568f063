/* What only a C caller of the glTF library sees. The format is tested through the command. */
#include <inbetween-gltf/gltf.h>

#include "support/testing.h"

#define SEEDS TESTS_DIR "/fuzz/seeds/model/"

static const char lamp[] =
    "{\"asset\": {\"version\": \"2.0\"}, \"extensionsRequired\": [\"ACME_glow\"],"
    " \"nodes\": [{\"name\": \"Lamp\", \"mesh\": 0, \"skin\": 1}, {\"mesh\": 0}],"
    " \"meshes\": [{\"primitives\": [{\"targets\": [{}, {}]}]}],"
    " \"skins\": [{\"joints\": [0, 1]}, {\"name\": \"Stand\", \"joints\": [1]}],"
    " \"buffers\": [{\"uri\": \"mesh.bin\"}, {\"uri\": \"the%20keys.bin\", \"byteLength\": 24}],"
    " \"bufferViews\": [{\"buffer\": 1, \"byteLength\": 24}],"
    " \"accessors\": ["
    "  {\"bufferView\": 0, \"componentType\": 5126, \"type\": \"SCALAR\", \"count\": 2},"
    "  {\"bufferView\": 0, \"componentType\": 5126, \"type\": \"VEC3\", \"count\": 2}],"
    " \"animations\": [{\"samplers\": [{\"input\": 0, \"output\": 1}],"
    "  \"channels\": [{\"sampler\": 0, \"target\": {\"node\": 0, \"path\": \"translation\"}}]}]}";

static const void *find_keys(void *calls, const char *path, size_t *length) {
    static const float keys[] = {0, 1, 2, 3, 4, 5};
    assert_string_equal(path, "the keys.bin");
    ++*(int *)calls;
    *length = sizeof keys;
    return keys;
}

static inb_status read_lamp(const inb_allocator *allocator, inb_gltf **model, inb_error *error) {
    int calls = 0;
    inb_gltf_options options = inb_gltf_defaults();
    options.allocator = allocator;
    options.find_file = find_keys;
    options.user = &calls;
    inb_status status = inb_gltf_read(lamp, sizeof lamp - 1, &options, model, error);
    assert_in_range(calls, status == INB_OK, 1);
    return status;
}

static inb_status load_seed(const inb_allocator *allocator, inb_gltf **model, inb_error *error) {
    inb_gltf_options options = inb_gltf_defaults();
    options.allocator = allocator;
    return inb_gltf_load(SEEDS "inside.gltf", &options, model, error);
}

TEST(describes_a_model_whose_files_the_caller_finds) {
    inb_gltf *model = NULL;
    assert_ok(read_lamp(NULL, &model, NULL));
    const inb_gltf_info *info = inb_gltf_describe(model);
    assert_int_equal(inb_gltf_find_node(model, "Lamp"), 0);
    assert_int_equal(inb_gltf_find_node(model, "lamp"), INB_GLTF_NONE);
    assert_int_equal(inb_gltf_find_clip(model, "animation_0"), 0);
    assert_int_equal(info->nodes[0].skin, 1);
    assert_int_equal(info->nodes[1].skin, INB_GLTF_NONE);
    assert_int_equal(info->nodes[1].first_weight, 2);
    assert_string_equal(info->skins[1].name, "Stand");
    assert_int_equal(info->skins[1].first_joint, 2);
    assert_int_equal(info->skins[1].joint_count, 1);
    assert_int_equal(info->warning_count, 1);
    assert_int_equal(info->warnings[0].status, INB_OK);

    inb_transform pose[8];
    assert_in_range(inb_skeleton_describe(info->skeleton).pose_length, 2, 8);
    inb_tracks_sample(info->clips[0].tracks, 500, pose);
    assert_near(info->clips[0].duration, 1000, 0);
    assert_near(pose[0].translation[2], 3.5, 0);
    inb_gltf_destroy(model);
}

TEST(any_allocation_can_fail_and_nothing_leaks) {
    for (int way = 0; way < 2; way++) {
        inb_status status = INB_ERROR_MEMORY;
        for (size_t fail_at = 1; status; fail_at++) {
            counting_allocator counter;
            counting_allocator_init(&counter);
            counter.fail_at = fail_at;
            inb_gltf *model = NULL;
            inb_error error = {0};
            status = (way ? load_seed : read_lamp)(&counter.allocator, &model, &error);
            assert_int_equal(status, counter.allocations < fail_at ? INB_OK : INB_ERROR_MEMORY);
            assert_int_equal(error.status, status);
            assert_int_equal(model == NULL, status != INB_OK);
            inb_gltf_destroy(model);
            assert_int_equal(counter.live_blocks, 0);
        }
    }
}

TEST(each_kind_of_failure_has_its_status) {
    inb_gltf *model = NULL;
    inb_error error;
    assert_int_equal(inb_gltf_read(lamp, 4, NULL, NULL, NULL), INB_ERROR_ARGUMENT);
    assert_int_equal(inb_gltf_read(NULL, 4, NULL, &model, NULL), INB_ERROR_ARGUMENT);
    assert_int_equal(inb_gltf_read(lamp, 4, &(inb_gltf_options){0}, &model, NULL),
                     INB_ERROR_ARGUMENT);
    assert_int_equal(inb_gltf_load(NULL, NULL, &model, NULL), INB_ERROR_ARGUMENT);
    assert_int_equal(inb_gltf_read(NULL, 0, NULL, &model, NULL), INB_ERROR_SYNTAX);
    assert_int_equal(inb_gltf_read(lamp, sizeof lamp - 1, NULL, &model, NULL),
                     INB_ERROR_UNSUPPORTED);
    assert_int_equal(inb_gltf_load(SEEDS "absent.glb", NULL, &model, NULL), INB_ERROR_VALUE);
    assert_int_equal(inb_gltf_read("{\n  oh", 6, NULL, &model, &error), INB_ERROR_SYNTAX);
    assert_int_equal(error.line, 2);
    assert_null(model);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(describes_a_model_whose_files_the_caller_finds),
        cmocka_unit_test(any_allocation_can_fail_and_nothing_leaks),
        cmocka_unit_test(each_kind_of_failure_has_its_status),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
