/* Instance matrices and colours, against plain arithmetic in doubles. */
#include "support/random.h"
#include "support/testing.h"

#include <math.h>

#define COUNT 21 /* fills no kernel's lanes evenly */
#define UNTOUCHED 0x5a

typedef struct scene {
    inb_world *world;
    inb_instances *instances;
} scene;

static const float identity[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};

static inb_clip *clip_of(const char *text) {
    inb_clip *clip = NULL;
    assert_ok(inb_clip_from_text(text, strlen(text), NULL, &clip, NULL));
    return clip;
}

static scene open_scene(uint32_t count) {
    scene opened;
    assert_ok(inb_world_create(NULL, &opened.world));
    assert_ok(inb_instances_create(opened.world, count, &opened.instances));
    return opened;
}

static void close_scene(scene closing) {
    inb_instances_destroy(closing.instances);
    assert_int_equal(inb_world_motion_count(closing.world), 0);
    inb_world_destroy(closing.world);
}

static inb_status try_to_play(scene in, inb_part part, const char *text, inb_motion *motion) {
    inb_motion_def def = inb_motion_defaults(clip_of(text));
    def.convert = true;
    const inb_status status = inb_instances_add_motion(in.instances, 0, part, &def, motion);
    inb_clip_release(def.clip);
    return status;
}

static inb_motion play(scene in, inb_part part, const char *text) {
    inb_motion motion;
    assert_ok(try_to_play(in, part, text, &motion));
    return motion;
}

static float cell_after(scene in, double delta, int cell) {
    float matrix[16];
    assert_ok(inb_world_step(in.world, delta));
    assert_ok(inb_instances_write_matrices(in.instances, matrix, sizeof matrix));
    return matrix[cell];
}

/* Turns `v` by the quaternion `q`: v + 2 q x (q x v + w v). */
static void turn(const float q[4], double v[3]) {
    double inner[3];
    for (int i = 0; i < 3; i++) {
        inner[i] = q[(i + 1) % 3] * v[(i + 2) % 3] - q[(i + 2) % 3] * v[(i + 1) % 3] + q[3] * v[i];
    }
    for (int i = 0; i < 3; i++) {
        v[i] += 2 * (q[(i + 1) % 3] * inner[(i + 2) % 3] - q[(i + 2) % 3] * inner[(i + 1) % 3]);
    }
}

static void check_matrix(const float matrix[16], const float base[16], const inb_pose *pose) {
    for (int column = 0; column < 4; column++) {
        double v[4] = {0, 0, 0, column == 3};
        if (column < 3) {
            v[column] = pose->scale[column];
            turn(pose->rotation, v);
        } else {
            for (int i = 0; i < 3; i++) v[i] = pose->position[i];
        }
        for (int row = 0; row < 3; row++) {
            double expected = 0;
            for (int i = 0; i < 4; i++) expected += base[4 * i + row] * v[i];
            assert_near(matrix[4 * column + row], expected, 2e-5);
        }
        assert_near(matrix[4 * column + 3], v[3], 0);
    }
}

/* An odd stride, so that no matrix but the first is aligned. */
typedef unsigned char crowd_buffer[COUNT + 1][sizeof identity + 7];

static void write_crowd(inb_world *world, crowd_buffer buffer) {
    inb_clip *clips[] = {clip_of("attribute: position; to: 1 2 3, -2 0 1; repeat: indefinite"),
                         clip_of("to: 40 360 -70"), clip_of("mode: scale; end: 2 0.5 -1; dur: 900"),
                         clip_of("mode: rotate-continuous; direction: 1 2 3; speed: 100")};
    inb_instances *instances;
    assert_ok(inb_instances_create(world, COUNT, &instances));
    uint64_t seed = 5;
    float bases[COUNT][16];
    inb_pose expected[COUNT];
    for (uint32_t i = 0; i < COUNT; i++) {
        for (int cell = 0; cell < 16; cell++) bases[i][cell] = (float)random_between(&seed, -2, 2);
        expected[i] = inb_pose_identity();
        for (inb_part part = INB_PART_POSITION; part <= INB_PART_SCALE; part++) {
            if (!(i >> part & 1)) continue;
            const bool spins = part == INB_PART_ROTATION && i > COUNT / 2;
            inb_motion_def def = inb_motion_defaults(clips[spins ? 3 : part]);
            def.time = random_below(&seed, 500);
            def.speed = 1 + random_below(&seed, 2);
            assert_ok(inb_instances_add_motion(instances, i, part, &def, NULL));

            const inb_pose before = expected[i];
            inb_pose start = before;
            memset(start.value, 0, sizeof start.value);
            assert_ok(inb_clip_sample(def.clip, &start, def.time + 200 * def.speed, &expected[i]));
            if (part == INB_PART_POSITION) {
                memcpy(expected[i].position, expected[i].value, sizeof before.value);
            } else if (part == INB_PART_ROTATION && !spins) {
                inb_euler_to_quaternion(expected[i].value, expected[i].rotation);
            }
        }
    }
    assert_ok(inb_instances_set_bases(instances, 0, COUNT, bases, sizeof bases[0]));
    assert_ok(inb_world_step(world, 200));
    memset(buffer, UNTOUCHED, sizeof(crowd_buffer));
    assert_ok(inb_instances_write_matrices(instances, buffer, sizeof buffer[0]));

    for (uint32_t i = 0; i <= COUNT; i++) {
        float matrix[16];
        memcpy(matrix, buffer[i], sizeof matrix);
        if (i < COUNT) check_matrix(matrix, bases[i], &expected[i]);
        for (size_t at = i < COUNT ? sizeof matrix : 0; at < sizeof buffer[0]; at++) {
            assert_int_equal(buffer[i][at], UNTOUCHED);
        }
    }
    inb_instances_destroy(instances);
    for (int i = 0; i < 4; i++) inb_clip_release(clips[i]);
}

TEST(every_kernel_set_writes_the_same_right_matrices_and_nothing_else) {
    crowd_buffer first;
    crowd_buffer other;
    for (inb_kernels kernels = INB_KERNELS_BEST; kernels <= INB_KERNELS_AVX2; kernels++) {
        inb_world_def def = inb_world_defaults();
        def.kernels = kernels;
        inb_world *world;
        const inb_status status = inb_world_create(&def, &world);
        if (kernels > INB_KERNELS_SCALAR && status == INB_ERROR_UNSUPPORTED) continue;
        assert_ok(status);
        write_crowd(world, other);
        if (kernels == INB_KERNELS_BEST) memcpy(first, other, sizeof first);
        assert_memory_equal(first, other, sizeof first);
        inb_world_destroy(world);
    }
}

TEST(a_later_motion_takes_over_from_the_present_value) {
    const scene in = open_scene(1);
    const inb_motion both =
        play(in, INB_PART_POSITION,
             "mode: move-rotate-scale; positionEnd: 8 0 0; scaleEnd: 1 5 1; dur: 1s");
    assert_near(cell_after(in, 500, 12), 4, 0);
    play(in, INB_PART_POSITION, "attribute: position; to: 0 0 0");
    assert_near(cell_after(in, 250, 12), 3, 0);
    assert_near(cell_after(in, 0, 5), 4, 0);
    const inb_motion shrink = play(in, INB_PART_SCALE, "attribute: scale; to: 1 0 1");
    assert_int_equal(inb_motion_describe(in.world, both).state, INB_STATE_NONE);
    assert_near(cell_after(in, 500, 5), 2, 0);

    assert_int_equal(inb_instances_remove_motion(in.instances, 0, both), INB_ERROR_HANDLE);
    assert_ok(inb_instances_remove_motion(in.instances, 0, shrink));
    assert_near(cell_after(in, 0, 5), 1, 0);
    assert_int_equal(inb_world_motion_count(in.world), 1);
    close_scene(in);
}

TEST(a_rotation_is_handed_over_in_the_form_that_the_next_needs) {
    const scene in = open_scene(1);
    const int sine_of_yaw = 8;
    play(in, INB_PART_ROTATION, "to: 0 360 0; dur: 0");
    play(in, INB_PART_ROTATION, "to: 0 0 0");
    assert_near(cell_after(in, 250, sine_of_yaw), -1, 1e-5); /* 270 degrees */
    play(in, INB_PART_ROTATION, "mode: rotate-continuous; direction: 0 1 0; speed: 120");
    assert_near(cell_after(in, 1000, sine_of_yaw), 0.5, 1e-5); /* 30 */
    play(in, INB_PART_ROTATION, "to: 0 150 0");
    assert_near(cell_after(in, 500, sine_of_yaw), 1, 1e-5); /* 90 */
    close_scene(in);
}

TEST(colours_are_written_only_where_a_motion_gives_them) {
    const scene in = open_scene(2);
    float colors[2][4] = {{9, 9, 9, 9}, {9, 9, 9, 9}};
    play(in, INB_PART_COLOR, "attribute: color; to: black");
    assert_ok(inb_world_step(in.world, 500));
    play(in, INB_PART_COLOR, "attribute: color; to: red");
    assert_ok(inb_instances_write_colors(in.instances, colors, sizeof colors[0]));
    for (int i = 0; i < 8; i++) {
        assert_near(colors[i / 4][i % 4], i < 3 ? pow(0.555 / 1.055, 2.4) : 9, 1e-5);
    }
    close_scene(in);
}

TEST(the_largest_values_give_finite_matrices) {
    const scene in = open_scene(1);
    float base[16];
    for (int cell = 0; cell < 16; cell++) base[cell] = cell % 3 ? 9e17F : -9e17F;
    assert_ok(inb_instances_set_bases(in.instances, 0, 1, base, 0));
    play(in, INB_PART_POSITION, "attribute: position; to: 9e29 -9e29 9e29");
    play(in, INB_PART_SCALE, "attribute: scale; to: 9e29 -9e29 9e29");
    play(in, INB_PART_ROTATION, "to: 9e29 -9e29 9e29");
    for (int cell = 0; cell < 16; cell++) assert_true(isfinite(cell_after(in, 100, cell)));
    close_scene(in);
}

TEST(bad_arguments_change_nothing) {
    const scene in = open_scene(2);
    float matrices[2][16] = {{2}, {NAN}};
    assert_int_equal(inb_instances_set_bases(in.instances, 0, 2, matrices, 64), INB_ERROR_VALUE);
    assert_int_equal(inb_instances_set_bases(in.instances, 2, 1, matrices, 64), INB_ERROR_VALUE);
    assert_int_equal(inb_instances_set_bases(in.instances, 1, UINT32_MAX, matrices, 0),
                     INB_ERROR_VALUE);
    assert_int_equal(try_to_play(in, INB_PART_COLOR, "to: 1 2 3", NULL), INB_ERROR_VALUE);
    assert_int_equal(try_to_play(in, (inb_part)9, "attribute: scale; to: 1 2 3", NULL),
                     INB_ERROR_VALUE);
    assert_int_equal(try_to_play(in, INB_PART_SCALE, "mode: texture-move; end: 1 1", NULL),
                     INB_ERROR_VALUE);
    assert_int_equal(inb_instances_add_motion(in.instances, 0, INB_PART_SCALE, NULL, NULL),
                     INB_ERROR_ARGUMENT);
    assert_int_equal(inb_instances_write_matrices(in.instances, matrices, 60), INB_ERROR_VALUE);
    assert_int_equal(inb_instances_write_colors(in.instances, NULL, 12), INB_ERROR_ARGUMENT);

    assert_ok(inb_instances_write_matrices(in.instances, matrices, sizeof matrices[0]));
    for (int cell = 0; cell < 32; cell++) {
        assert_near(matrices[cell / 16][cell % 16], identity[cell % 16], 0);
    }
    close_scene(in);
}

TEST(each_failed_allocation_is_an_error_with_no_leak) {
    inb_status status = INB_ERROR_MEMORY;
    for (size_t fail_at = 1; status != INB_OK; fail_at++) {
        counting_allocator counter;
        counting_allocator_init(&counter);
        counter.fail_at = fail_at;
        inb_world_def def = inb_world_defaults();
        def.allocator = &counter.allocator;
        scene in = {NULL, NULL};
        status = inb_world_create(&def, &in.world);
        if (status == INB_OK) status = inb_instances_create(in.world, 1, &in.instances);
        if (status == INB_OK) status = try_to_play(in, INB_PART_ROTATION, "to: 0 90 0", NULL);
        if (status != INB_OK) assert_int_equal(status, INB_ERROR_MEMORY);
        if (in.instances) assert_near(cell_after(in, 1000, 8), status == INB_OK, 1e-6);
        inb_instances_destroy(in.instances);
        inb_world_destroy(in.world);
        assert_int_equal(counter.live_blocks, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kernel_set_writes_the_same_right_matrices_and_nothing_else),
        cmocka_unit_test(a_later_motion_takes_over_from_the_present_value),
        cmocka_unit_test(a_rotation_is_handed_over_in_the_form_that_the_next_needs),
        cmocka_unit_test(colours_are_written_only_where_a_motion_gives_them),
        cmocka_unit_test(the_largest_values_give_finite_matrices),
        cmocka_unit_test(bad_arguments_change_nothing),
        cmocka_unit_test(each_failed_allocation_is_an_error_with_no_leak),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
