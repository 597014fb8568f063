/* Springs, held to a numerical integration of their equation. */
#include <math.h>

#include "../golden/random_clip.h"
#include "clip/evaluate.h"
#include "support/clips.h"

#define TURN 6.283185307179586

static inb_clip *build(const inb_keyframes_def *def) {
    inb_clip *clip;
    inb_error error;
    if (inb_clip_from_keyframes(def, NULL, &clip, &error)) fail_msg("%s", error.message);
    return clip;
}

/* As a world starts it: from `initial`, taking over `velocity`. */
static inb_clip *launch(const inb_keyframes_def *def, const inb_pose *initial,
                        const float *velocity) {
    inb_clip *clip = build(def);
    inb_clip *bound;
    assert_ok(inb_clip_bind(clip, NULL, &bound));
    inb_clip_release(clip);
    inb_clip_rebind(bound, initial->value, velocity);
    return bound;
}

static inb_keyframes_def spring_to(inb_type type, const float *to, double bounce) {
    inb_keyframes_def def = inb_keyframes_defaults();
    def.type = type;
    def.to = to;
    def.to_count = 1;
    def.spring.bounce = bounce;
    return def;
}

/* One Runge-Kutta step of x'' + 2 ratio frequency x' + frequency^2 x = 0. */
static void integrate(double *x, double *v, double frequency, double ratio, double step) {
    double dx = 0;
    double dv = 0;
    double sum_x = 0;
    double sum_v = 0;
    for (int stage = 0; stage < 4; stage++) {
        double ahead = stage == 3 ? step : stage ? step / 2 : 0;
        double at = *x + dx * ahead;
        dx = *v + dv * ahead;
        dv = -frequency * (2 * ratio * dx + frequency * at);
        sum_x += dx * (stage % 3 ? 2 : 1);
        sum_v += dv * (stage % 3 ? 2 : 1);
    }
    *x += sum_x * step / 6;
    *v += sum_v * step / 6;
}

#define STEPS 20000

static void check_against_integration(uint64_t *seed, double ratio) {
    double frequency = random_between(seed, 2, 40);
    float to[4] = {0};
    float velocity[4] = {0};
    inb_pose initial = inb_pose_identity();
    inb_type type = one_in(seed, 2) ? INB_TYPE_NUMBER : INB_TYPE_VEC3;
    size_t width = inb_type_width(type);
    random_floats(seed, to, width, -1, 1);
    random_floats(seed, initial.value, width, -1, 1);
    if (!one_in(seed, 4)) random_floats(seed, velocity, width, -4 * frequency, 4 * frequency);
    if (velocity[0] != 0 && ratio < 2 && one_in(seed, 4)) memcpy(initial.value, to, sizeof to);
    inb_keyframes_def def = spring_to(type, to, INB_AUTO);
    def.spring.mass = 2;
    def.spring.stiffness = 2 * frequency * frequency;
    def.spring.damping = 2 * ratio * sqrt(def.spring.stiffness * 2);
    inb_clip *clip = launch(&def, &initial, velocity);
    double duration = inb_clip_describe(clip).duration;

    double x[3];
    double v[3];
    for (int i = 0; i < 3; i++) x[i] = (double)initial.value[i] - to[i], v[i] = velocity[i];
    double greatest = 0;
    double last_outside = 0;
    double worst = 0;
    for (int n = 0; n < 2 * STEPS; n++) {
        double time = duration * n / STEPS;
        double distance = sqrt(x[0] * x[0] + x[1] * x[1] + x[2] * x[2]);
        greatest = fmax(greatest, distance);
        if (distance > greatest / 1000) last_outside = time;
        if (n < STEPS && n % 100 == 0) {
            inb_pose pose = pose_at(clip, &initial, time);
            for (int i = 0; i < 3; i++) worst = fmax(worst, fabs(pose.value[i] - (to[i] + x[i])));
        }
        for (int i = 0; i < 3; i++)
            integrate(&x[i], &v[i], frequency, ratio, duration / 1000 / STEPS);
    }
    assert_near(worst, 0, 3e-7 * (1 + greatest) * (2 + 0.5 / ratio));
    assert_near(duration, last_outside, 1.5 * duration / STEPS);
    assert_memory_equal(pose_at(clip, &initial, 0).value, initial.value, sizeof to);
    assert_memory_equal(pose_at(clip, &initial, duration).value, to, sizeof to);
    inb_clip_release(clip);
}

TEST(values_and_the_end_agree_with_an_integration) {
    static const double ratios[] = {0.03, 0.3,       0.7,      0.9,   0.999, 1 - 1e-7, 1 - 1e-15,
                                    1,    1 + 1e-15, 1 + 1e-7, 1.001, 1.05,  1.5,      4};
    uint64_t seed = 3;
    for (size_t i = 0; i < 12 * INB_COUNT_OF(ratios); i++)
        check_against_integration(&seed, ratios[i / 12]);
}

TEST(a_duration_and_bounce_stand_for_physics) {
    const float one = 1;
    for (int tenths = -5; tenths <= 5; tenths += 5) {
        double bounce = tenths / 10.0;
        inb_keyframes_def feel = spring_to(INB_TYPE_NUMBER, &one, bounce);
        inb_keyframes_def physics = spring_to(INB_TYPE_NUMBER, &one, INB_AUTO);
        feel.spring.duration = 400;
        physics.spring.stiffness = pow(TURN / 0.4, 2);
        physics.spring.damping = 2 * (TURN / 0.4) * (bounce < 0 ? 1 / (1 + bounce) : 1 - bounce);
        inb_clip *clips[] = {build(&feel), build(&physics)};
        assert_int_equal(inb_clip_describe(clips[0]).kind, INB_CLIP_SPRING);
        assert_near(inb_clip_describe(clips[0]).duration, inb_clip_describe(clips[1]).duration,
                    0.01);
        assert_near(pose_at(clips[0], NULL, 170).value[0], pose_at(clips[1], NULL, 170).value[0],
                    1e-6);
        for (int i = 0; i < 2; i++) inb_clip_release(clips[i]);
    }
}

TEST(it_sets_out_with_the_velocity_that_it_takes_over) {
    uint64_t seed = 8;
    for (int trial = 0; trial < 300; trial++) {
        static const inb_type types[] = {INB_TYPE_VEC3, INB_TYPE_COLOR, INB_TYPE_QUATERNION};
        inb_pose initial = random_pose(&seed);
        float to[4];
        float velocity[4] = {0};
        random_floats(&seed, to, 4, 0.1, 0.9);
        random_floats(&seed, initial.value, 3, 0.1, 0.9);
        random_floats(&seed, velocity, 3, -3, 3);
        inb_keyframes_def def = spring_to(types[trial % 3], to, random_between(&seed, -0.5, 0.5));
        if (def.type == INB_TYPE_COLOR) def.color_space = (inb_color_space)random_below(&seed, 4);
        if (def.type == INB_TYPE_QUATERNION) {
            const float *q = memcpy(initial.value, initial.rotation, sizeof to);
            memcpy(velocity, (const float[]){3 * q[3], -3 * q[2], 3 * q[1], -3 * q[0]}, sizeof to);
        }
        inb_clip *clip = launch(&def, &initial, velocity);
        inb_channel_run run = {clip, .initial = initial.value, .path = &run};
        double found[4];
        inb_velocity(&run, 0, found);
        for (int i = 0; i < 4; i++) assert_near(found[i], velocity[i], 1e-3);
        inb_clip_release(clip);
    }
}

TEST(a_quaternion_turns_the_short_way_as_its_angle_would) {
    const float angle = -160;
    float to[4];
    inb_euler_to_quaternion((const float[]){0, 200, 0}, to);
    inb_keyframes_def turn = spring_to(INB_TYPE_QUATERNION, to, 0.5);
    inb_keyframes_def number = spring_to(INB_TYPE_NUMBER, &angle, 0.5);
    turn.velocity = (const float[]){0, 700, 0};
    number.velocity = &turn.velocity[1];
    inb_clip *clips[] = {build(&turn), build(&number)};
    assert_near(inb_clip_describe(clips[0]).duration, inb_clip_describe(clips[1]).duration, 0.01);
    for (int time = 0; time < 1000; time += 25) {
        double half = pose_at(clips[1], NULL, time).value[0] * TURN / 720;
        inb_pose pose = pose_at(clips[0], NULL, time);
        assert_xyz(pose.value, 0, sin(half), 0, 1e-6);
        assert_near(pose.value[3], cos(half), 1e-6);
    }
    for (int i = 0; i < 2; i++) inb_clip_release(clips[i]);
}

TEST(only_the_first_cycle_takes_a_velocity_over) {
    const float ten = 10;
    const inb_pose initial = {.value = {2}};
    inb_keyframes_def def = spring_to(INB_TYPE_NUMBER, &ten, 0.3);
    inb_clip *at_rest = launch(&def, &initial, NULL);
    def.repeat = 2;
    def.direction = INB_DIRECTION_ALTERNATE;
    inb_clip *clip = launch(&def, &initial, (const float[4]){-90});
    double cycle = inb_clip_describe(clip).cycle;
    assert_true(cycle >= inb_clip_describe(at_rest).duration);
    float plain = pose_at(at_rest, &initial, 40).value[0];
    assert_true(pose_at(clip, &initial, 40).value[0] < 2);
    assert_near(pose_at(clip, &initial, cycle + 40).value[0], 12 - plain, 1e-5);
    assert_near(pose_at(clip, &initial, 2 * cycle + 40).value[0], plain, 1e-5);
    inb_clip_release(clip);
    inb_clip_release(at_rest);
}

TEST(one_with_nowhere_to_go_takes_no_time) {
    const inb_pose initial = {.value = {3}};
    inb_keyframes_def def = spring_to(INB_TYPE_NUMBER, initial.value, 0);
    inb_clip *clip = launch(&def, &initial, NULL);
    assert_true(inb_clip_describe(clip).duration == 0);
    assert_true(pose_at(clip, &initial, 0).value[0] == 3);
    inb_clip_release(clip);
}

TEST(extremes_stay_finite_or_are_refused) {
    static const double sizes[] = {1e-30, 1e-9, 1e-3, 1, 1e3, 1e9, 1e30};
    const float huge[4] = {1e30F, -1e30F, 1e-30F, 0};
    const inb_pose initial = {.value = {-1e30F, -1e30F, 1, 1e30F}};
    uint32_t built = 0;
    for (size_t n = 0; n < (size_t)7 * 7 * 7 * 3; n++) {
        static const inb_type types[] = {INB_TYPE_VEC4, INB_TYPE_COLOR, INB_TYPE_QUATERNION};
        inb_keyframes_def def = spring_to(types[n / 343], huge, INB_AUTO);
        def.spring =
            (inb_spring){sizes[n % 7], sizes[n / 7 % 7], sizes[n / 49 % 7], INB_AUTO, INB_AUTO};
        if (def.type == INB_TYPE_COLOR) def.color_space = (inb_color_space)(n % 4);
        if (inb_keyframes_check(&def, NULL, NULL)) continue;
        inb_clip *clip = launch(&def, &initial, huge);
        for (int i = 0; i < 8; i++) {
            inb_pose pose = pose_at(clip, &initial, inb_clip_describe(clip).duration * i / 8);
            for (int j = 0; j < 4; j++) assert_true(isfinite(pose.value[j]));
        }
        inb_clip_release(clip);
        built++;
    }
    assert_true(built > 100);
}

/* The first 200 share their phase. The rest differ in their damping or their start. */
static void check_many_springs(inb_world *world) {
    enum { COUNT = 400 };
    inb_clip *clips[COUNT];
    inb_motion motions[COUNT];
    double starts[COUNT];
    for (int i = 0; i < COUNT; i++) {
        const float to[3] = {(float)i, 1, (float)(i % 7) - 3};
        inb_keyframes_def def = spring_to(INB_TYPE_VEC3, to, i < 300 ? 0.6 : (i % 9 - 4) / 5.0);
        clips[i] = build(&def);
        inb_motion_def motion = inb_motion_defaults(clips[i]);
        motion.time = starts[i] = i < 200 ? 0 : i % 5;
        assert_ok(inb_motion_add(world, &motion, &motions[i]));
    }
    for (int time = 25; time < 500; time += 25) {
        assert_ok(inb_world_step(world, 25));
        for (int i = 0; i < COUNT; i++) {
            const inb_pose wanted = pose_at(clips[i], NULL, starts[i] + time);
            assert_memory_equal(inb_motion_value(world, motions[i], INB_CHANNEL_VALUE),
                                wanted.value, sizeof(float[3]));
        }
    }
    for (int i = 0; i < COUNT; i++) inb_clip_release(clips[i]);
}

TEST(hundreds_in_a_world_give_the_bits_of_their_clips) {
    for (inb_kernels kernels = INB_KERNELS_BEST; kernels <= INB_KERNELS_SIMD128; kernels++) {
        inb_world_def def = inb_world_defaults();
        def.kernels = kernels;
        inb_world *world;
        assert_ok(inb_world_create(&def, &world));
        check_many_springs(world);
        inb_world_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_and_the_end_agree_with_an_integration),
        cmocka_unit_test(a_duration_and_bounce_stand_for_physics),
        cmocka_unit_test(it_sets_out_with_the_velocity_that_it_takes_over),
        cmocka_unit_test(a_quaternion_turns_the_short_way_as_its_angle_would),
        cmocka_unit_test(only_the_first_cycle_takes_a_velocity_over),
        cmocka_unit_test(one_with_nowhere_to_go_takes_no_time),
        cmocka_unit_test(extremes_stay_finite_or_are_refused),
        cmocka_unit_test(hundreds_in_a_world_give_the_bits_of_their_clips),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
