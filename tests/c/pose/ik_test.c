/* Inverse kinematics on seeded figures, judged by the matrices of inb_skeleton_matrices. */
#include <math.h>

#include "../../golden/random_figure.h"
#include "support/testing.h"

#define FIGURES 60
#define DEGREE (3.14159265358979 / 180)
#define ARM_LENGTH 0.6
#define LEG_LENGTH 0.8

typedef struct point {
    double x, y, z;
} point;

static uint64_t seed = 5;
static random_figure figure;
static inb_transform pose[FIGURE_NODES];
static float matrices[FIGURE_NODES][16];

static point plus(point a, point b, double scale) {
    return (point){a.x + b.x * scale, a.y + b.y * scale, a.z + b.z * scale};
}
static point minus(point a, point b) { return plus(a, b, -1); }
static double dot(point a, point b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static double distance(point a, point b) { return sqrt(dot(minus(a, b), minus(a, b))); }
static point unit(point a) { return plus((point){0}, a, 1 / sqrt(dot(a, a))); }
static double degrees(point a, point b) {
    return 2 * asin(distance(unit(a), unit(b)) / 2) / DEGREE;
}
static point point_of(const float *v) { return (point){v[0], v[1], v[2]}; }

static point transformed(const float *matrix, point v, double w) {
    const point sum = plus(plus((point){0}, point_of(matrix), v.x), point_of(matrix + 4), v.y);
    return plus(plus(sum, point_of(matrix + 8), v.z), point_of(matrix + 12), w);
}

static void store(float *to, point v) {
    memcpy(to, (const float[]){(float)v.x, (float)v.y, (float)v.z}, 3 * sizeof *to);
}

static point random_direction(void) {
    float parts[3];
    random_unit(&seed, parts, 3);
    return point_of(parts);
}

/* These read the last pose, in model space unless `place` was given the root. */
static void place(const float *root) {
    inb_skeleton_matrices(figure.skeleton, pose, root, matrices[0]);
}
static point at(int node) { return point_of(matrices[node] + 12); }
static point along(int node, const float *own) {
    return transformed(matrices[node], point_of(own), 0);
}

static void reset(void) {
    memcpy(pose, figure.pose, sizeof pose);
    place(NULL);
}

static void next_figure(bool loose_feet) {
    inb_skeleton_destroy(figure.skeleton);
    assert_true(make_random_figure(&seed, loose_feet, &figure));
    reset();
}

/* Turns a node of the starting pose by up to about 100 degrees times `amount`, as a clip would. */
static void disturb(int node, float amount) {
    float *rotation = figure.pose[node].rotation;
    float turn[4];
    random_unit(&seed, turn, 4);
    float square = 0;
    for (int i = 0; i < 4; i++) {
        rotation[i] += 0.75F * amount * turn[i];
        square += rotation[i] * rotation[i];
    }
    for (int i = 0; i < 4; i++) rotation[i] /= sqrtf(square);
    reset();
}

/* Reaches from the starting pose for a point in model space. */
static void reach(const inb_limb *limb, point target, inb_reach_def def) {
    reset();
    store(def.target, transformed(figure.root, target, 1));
    assert_ok(inb_ik_reach(figure.skeleton, pose, figure.root, limb, &def));
    place(NULL);
}

static void look(point target, inb_look_def def) {
    reset();
    store(def.target, transformed(figure.root, target, 1));
    assert_ok(inb_ik_look(figure.skeleton, pose, figure.root, &def));
    place(NULL);
}

/* The way that a limb's middle joint points, at right angles to the line from its start to its end.
 */
static point joint_side(const inb_limb *limb) {
    const point line = unit(minus(at((int)limb->end), at((int)limb->upper)));
    const point joint = minus(at((int)limb->lower), at((int)limb->upper));
    return unit(plus(joint, line, -dot(joint, line)));
}

TEST(a_target_within_reach_is_met_and_bones_keep_their_length) {
    for (int i = 0; i < FIGURES; i++) {
        next_figure(i % 2);
        const inb_limb *limb = i % 4 < 2 ? &figure.arm : &figure.legs[0];
        const int upper = (int)limb->upper;
        const int lower = (int)limb->lower;
        const int end = (int)limb->end;
        for (int node = HIPS; i % 3 && node <= HAND; node++) disturb(node, 0.6F);
        const double first = distance(at(upper), at(lower));
        const double second = distance(at(lower), at(end));
        for (int round = 0; round < 40; round++) {
            const double span = random_between(&seed, fabs(first - second), first + second);
            const point target = plus(at(upper), random_direction(), round ? span : first + second);
            inb_reach_def def = inb_reach_defaults();
            def.has_pole = round % 2;
            store(def.pole, random_direction());
            reach(limb, target, def);
            assert_near(distance(at(end), target), 0, 1e-4 * (first + second));
            assert_near(distance(at(upper), at(lower)), first, 1e-5);
            assert_near(distance(at(lower), at(end)), second, 1e-5);
        }
    }
}

TEST(a_target_is_met_when_the_bones_have_scales_of_their_own) {
    for (int i = 0; i < FIGURES; i++) {
        next_figure(false);
        for (int node = CHEST; node <= HAND; node++) {
            for (int axis = 0; axis < 3; axis++) {
                const double sign = random_below(&seed, 5) ? 1 : -1;
                figure.pose[node].scale[axis] = (float)(sign * random_between(&seed, 0.9, 1.1));
            }
        }
        reset();
        const double length =
            distance(at(UPPER_ARM), at(LOWER_ARM)) + distance(at(LOWER_ARM), at(HAND));
        const point target = plus(at(UPPER_ARM), random_direction(), 0.75 * length);
        reach(&figure.arm, target, inb_reach_defaults());
        assert_near(distance(at(HAND), target), 0, 1e-4 * length);
    }
}

TEST(a_limb_straightens_with_no_pop) {
    for (int i = 0; i < 10; i++) {
        next_figure(false);
        inb_reach_def def = inb_reach_defaults();
        if (i % 2) def.soften = 0.05F;
        const double step = def.soften / 10;
        const point direction = unit(plus((point){0.5, -0.3, 1}, random_direction(), 0.8));
        point last = {0};
        for (int k = -30; k <= 30; k++) {
            const point target = plus(at(UPPER_ARM), direction, ARM_LENGTH * (1 + k * step));
            reach(&figure.arm, target, def);
            /* With no softening, the last step would be four times as long as this allows. */
            const double most = ARM_LENGTH * 0.05 * sqrtf(def.soften);
            if (k > -30) assert_true(distance(at(LOWER_ARM), last) < most);
            last = at(LOWER_ARM);
        }
        assert_near(distance(at(HAND), plus(at(UPPER_ARM), direction, ARM_LENGTH)), 0, 1e-4);
    }
}

TEST(knees_and_elbows_bend_the_natural_way) {
    for (int i = 0; i < FIGURES; i++) {
        next_figure(i % 2);
        /* A pose may bend a limb a little in any direction. */
        if (i % 4 == 0) disturb(LEFT_SHIN, 0.03F);
        reach(&figure.legs[0], (point){0.1, 0.4, random_between(&seed, -0.2, 0.2)},
              inb_reach_defaults());
        assert_true(joint_side(&figure.legs[0]).z > 0.85);
        reach(&figure.arm, (point){0.6, 1.45, 0}, inb_reach_defaults());
        assert_true(joint_side(&figure.arm).z < -0.9);
        reach(&figure.arm, (point){0.2, 1.45, 0.4}, inb_reach_defaults());
        assert_true(joint_side(&figure.arm).y < -0.7 && joint_side(&figure.arm).x > 0);
    }
}

TEST(an_elbow_moves_smoothly_wherever_a_hand_can_go) {
    for (int i = 0; i < 8; i++) {
        next_figure(false);
        if (i % 2) disturb(UPPER_ARM, 0.7F);
        /* Out to the side, ahead and across the chest; or from the hip to above the head. */
        point last = {0};
        for (int angle = 0; angle <= 180; angle++) {
            const double sine = sin(angle * DEGREE);
            const double cosine = cos(angle * DEGREE);
            const point way = i % 4 < 2 ? (point){cosine, 0, sine} : (point){0, -cosine, sine};
            reach(&figure.arm, plus(at(UPPER_ARM), way, 0.4), inb_reach_defaults());
            if (angle) assert_true(distance(at(LOWER_ARM), last) < 0.015);
            last = at(LOWER_ARM);
        }
    }
}

TEST(a_small_correction_is_small_wherever_the_pose_has_the_limb) {
    next_figure(false);
    reach(&figure.legs[0], (point){0.1, 0.4, 0}, inb_reach_defaults());
    memcpy(figure.pose, pose, sizeof pose);
    for (int i = 0; i < 3000; i++) {
        random_unit(&seed, figure.pose[LEFT_THIGH].rotation, 4);
        reset();
        const point knee = at(LEFT_SHIN);
        reach(&figure.legs[0], plus(at(LEFT_FOOT), random_direction(), 0.03), inb_reach_defaults());
        assert_true(distance(at(LEFT_SHIN), knee) < 0.04);
    }
}

TEST(a_limb_that_is_at_its_target_keeps_its_pose) {
    for (int i = 0; i < FIGURES; i++) {
        next_figure(false);
        disturb(UPPER_ARM, 0.5F);
        do {
            disturb(LOWER_ARM, 1);
        } while (degrees(minus(at(LOWER_ARM), at(UPPER_ARM)), minus(at(HAND), at(LOWER_ARM))) <
                     30 ||
                 distance(at(UPPER_ARM), at(HAND)) < 0.2);
        const point elbow = at(LOWER_ARM);
        reach(&figure.arm, at(HAND), inb_reach_defaults());
        assert_near(distance(at(LOWER_ARM), elbow), 0, 1e-4);
    }
}

TEST(an_elbow_turns_to_its_pole_and_a_hand_takes_a_rotation) {
    for (int i = 0; i < FIGURES; i++) {
        next_figure(false);
        const point side = {cos(i), sin(i), 0};
        const point target = plus(at(UPPER_ARM), (point){0, 0, 0.4}, 1);
        inb_reach_def def = inb_reach_defaults();
        def.has_pole = true;
        store(def.pole, transformed(figure.root, plus(target, side, 2), 1));
        def.hold = INB_HOLD_AXES;
        /* A third of a turn about (1, 1, 1) takes Y to Z. */
        memcpy(def.rotation, (const float[]){1, 1, 1, 1}, sizeof def.rotation);
        reach(&figure.arm, target, def);
        assert_near(degrees(joint_side(&figure.arm), side), 0, 0.01);
        place(figure.root);
        assert_near(degrees(point_of(matrices[HAND] + 4), (point){0, 0, 1}), 0, 0.01);
    }
}

TEST(a_hand_closes_on_a_grip_and_the_forearm_shares_its_roll) {
    for (int i = 0; i < FIGURES; i++) {
        next_figure(false);
        float forearm_up[3];
        inb_ik_rest_direction(figure.skeleton, LOWER_ARM, (const float[]){0, 1, 0}, forearm_up);
        /* The arm stays out along +X. The grip's +Y is along -X, and its -Z, the thumb, is up. */
        inb_reach_def def = inb_reach_defaults();
        def.hold = INB_HOLD_GRIP;
        memcpy(def.rotation, (const float[]){1, -1, 1, 1}, sizeof def.rotation);
        store(def.target, (point){0.8 + 0.14 * ARM_LENGTH, 1.45, 0});
        assert_ok(inb_ik_reach(figure.skeleton, pose, NULL, &figure.arm, &def));
        place(NULL);
        assert_near(distance(at(HAND), (point){0.8, 1.45, 0}), 0, 1e-4);
        assert_near(degrees(along(HAND, figure.arm.fingers), (point){1, 0, 0}), 0, 0.01);
        assert_near(degrees(along(HAND, figure.arm.thumb), (point){0, 1, 0}), 0, 0.01);
        assert_near(degrees(along(LOWER_ARM, forearm_up), (point){0, 1, -1}), 0, 3);
    }
}

TEST(a_weight_goes_smoothly_from_the_pose_to_the_target) {
    for (int i = 0; i < 10; i++) {
        next_figure(i % 2);
        point last = at(LEFT_FOOT);
        inb_reach_def def = inb_reach_defaults();
        for (int step = 0; step <= 50; step++) {
            def.weight = (float)step / 50;
            reach(&figure.legs[0], (point){0.2, 0.6, 0.3}, def);
            assert_true(distance(at(LEFT_FOOT), last) < 0.025);
            if (!step) assert_memory_equal(pose, figure.pose, sizeof pose);
            last = at(LEFT_FOOT);
        }
    }
}

TEST(a_node_aims_at_its_target) {
    for (int i = 0; i < FIGURES; i++) {
        next_figure(false);
        inb_ik_aim_def def = inb_ik_aim_defaults(HAND);
        store(def.forward, random_direction());
        store(def.target, plus((point){0}, random_direction(), 20));
        def.target_up[1] = (float)(i % 2);
        assert_ok(inb_ik_aim(figure.skeleton, pose, figure.root, &def));
        place(figure.root);
        const point way = unit(minus(point_of(def.target), at(HAND)));
        assert_near(degrees(along(HAND, def.forward), way), 0, 0.01);
        const point up = along(HAND, def.up);
        const point level_up = plus((point){0, 1, 0}, way, -way.y);
        if (i % 2) assert_near(degrees(plus(up, way, -dot(up, way)), level_up), 0, 0.1);
    }
}

TEST(a_look_is_exact_level_and_spread_over_the_spine) {
    for (int i = 0; i < FIGURES; i++) {
        next_figure(false);
        float chest[3];
        assert_ok(inb_ik_rest_direction(figure.skeleton, CHEST, (const float[]){0, 0, 1}, chest));
        const point way = unit(plus((point){0, 0, 1}, random_direction(), 0.75));
        const point target = plus(at(HEAD), way, random_between(&seed, 1, 9));
        look(target, figure.look);
        const point forward = along(HEAD, figure.look.forward);
        assert_near(degrees(forward, minus(target, at(HEAD))), 0, 0.01);
        const point up = unit(along(HEAD, figure.look.up));
        assert_near(up.x * unit(forward).z - up.z * unit(forward).x, 0, 1e-3);
        const double turn = degrees(way, (point){0, 0, 1});
        assert_near(degrees(along(CHEST, chest), (point){0, 0, 1}), 0.3 * turn, 0.5);
    }
}

TEST(a_look_keeps_to_its_limit_and_never_flips) {
    for (int i = 0; i < 12; i++) {
        next_figure(false);
        inb_look_def def = figure.look;
        def.limit = i % 2 ? 70 : 40;
        point last[2] = {{0, 0, 1}, {0, 1, 0}};
        const point side = {cos(i * 30 * DEGREE), sin(i * 30 * DEGREE), 0};
        for (int angle = 0; angle <= 360; angle++) {
            const point ahead = {0, 0, 3 * cos(angle * DEGREE)};
            reset();
            look(plus(plus(at(HEAD), ahead, 1), side, 3 * sin(angle * DEGREE)), def);
            const point now[2] = {along(HEAD, def.forward), along(HEAD, def.up)};
            const double turn = degrees(now[0], (point){0, 0, 1});
            assert_true(turn < def.limit + 0.01);
            if (angle == 120) assert_near(turn, def.limit, 0.01);
            assert_true(degrees(now[0], last[0]) < 3 && degrees(now[1], last[1]) < 4);
            memcpy(last, now, sizeof last);
        }
    }
}

/* Stands the figure, twice as large, on the plane y = 1 + slope * x. */
static void stand(double slope, double depth) {
    const float root[16] = {2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 0, 1, 5, 1};
    reset();
    inb_feet_def def = inb_feet_defaults(HIPS);
    for (int i = 0; i < 2; i++) {
        float foot[3];
        assert_ok(inb_ik_locate(figure.skeleton, pose, root, figure.legs[i].end, foot));
        foot[1] = (float)(1 - depth + slope * foot[0]);
        store(def.ground[i].point, point_of(foot));
        store(def.ground[i].normal, (point){-slope, 1, 0});
    }
    assert_ok(inb_ik_plant_feet(figure.skeleton, pose, root, figure.legs, &def));
    place(root);
}

TEST(feet_stand_on_a_slope) {
    for (int i = 0; i < FIGURES; i++) {
        next_figure(i % 2);
        const double slope = random_between(&seed, -0.8, 0.8);
        const point normal = unit((point){-slope, 1, 0});
        stand(slope, 0);
        for (int side = 0; side < 2; side++) {
            const int foot = (int)figure.legs[side].end;
            float sole[3];
            inb_ik_rest_direction(figure.skeleton, (uint32_t)foot, (const float[]){0, 1, 0}, sole);
            assert_near(dot(minus(at(foot), (point){0, 1, 5}), normal), 0.2, 1e-4);
            assert_near(at(foot).x, side ? -0.2 : 0.2, 1e-4);
            assert_near(degrees(along(foot, sole), normal), 0, 0.01);
            const int knee = (int)figure.legs[side].lower;
            const double length = distance(at(knee - 1), at(knee)) + distance(at(knee), at(foot));
            assert_near(length, 2 * LEG_LENGTH, 1e-4);
        }
        assert_true(at(HIPS).y < 2.9);
    }
}

TEST(a_lifted_foot_keeps_its_lift_and_its_tilt) {
    for (int i = 0; i < 10; i++) {
        next_figure(i % 2);
        reach(&figure.legs[0], (point){0.1, 0.4, 0}, inb_reach_defaults());
        memcpy(figure.pose, pose, sizeof pose);
        const point axis = point_of(matrices[LEFT_FOOT]);
        stand(0.5, 0);
        assert_near(at(LEFT_FOOT).y, 1 + 0.5 * 0.2 + 0.8, 1e-4);
        assert_near(degrees(point_of(matrices[LEFT_FOOT]), axis), 0, 0.01);
    }
}

/* The ground is `step` higher under the left foot. Returns how far the feet miss. */
static double miss_on_step(point tucked, double step) {
    reset();
    place(NULL);
    reach(&figure.legs[0], plus(at(LEFT_FOOT - 2), tucked, LEG_LENGTH), inb_reach_defaults());
    inb_feet_def def = inb_feet_defaults(HIPS);
    point wanted[2];
    for (int i = 0; i < 2; i++) {
        wanted[i] = at((int)figure.legs[i].end);
        def.ground[i].point[1] = i ? 0 : (float)(step * LEG_LENGTH);
        def.ground[i].normal[1] = 1;
        wanted[i].y += def.ground[i].point[1];
    }
    assert_ok(inb_ik_plant_feet(figure.skeleton, pose, NULL, figure.legs, &def));
    place(NULL);
    return distance(at(LEFT_FOOT), wanted[0]) + distance(at((int)figure.legs[1].end), wanted[1]);
}

TEST(a_tucked_foot_keeps_its_lift) {
    for (int i = 0; i < 10; i++) {
        next_figure(i % 2);
        assert_near(miss_on_step((point){0, -0.3, -0.4}, 0.5), 0, 1e-4);
        /* This foot has no room to rise, so the hips must, as far as the other leg allows. */
        reset();
        reach(&figure.legs[1], (point){-0.1, 0.4, 0}, inb_reach_defaults());
        memcpy(figure.pose, pose, sizeof pose);
        assert_near(miss_on_step((point){0, -0.35, 0}, 0.3), 0, 1e-4);
    }
}

TEST(ground_far_below_is_ignored_and_ground_far_above_is_climbed) {
    next_figure(false);
    const double depths[] = {0, 1.5, 2.4, 3.2, 100, -5};
    const double floors[] = {1, -0.5, 0.2, 1, 1, 6};
    for (int i = 0; i < 6; i++) {
        stand(0, depths[i]);
        assert_near(at(LEFT_FOOT).y, floors[i] + 0.2, 1e-4);
    }
}

TEST(bad_input_changes_nothing) {
    next_figure(false);
    const inb_skeleton *skeleton = figure.skeleton;
    inb_reach_def reach_def = inb_reach_defaults();
    inb_look_def look_def = figure.look;
    inb_feet_def feet_def = inb_feet_defaults(HIPS);
    inb_ik_aim_def aim_def = inb_ik_aim_defaults(HEAD);
    feet_def.ground[0].normal[1] = 1;
    const float nothing[16] = {0};
    assert_ok(inb_ik_reach(skeleton, pose, nothing, &figure.arm, &reach_def));
    assert_ok(inb_ik_look(skeleton, pose, nothing, &look_def));
    assert_ok(inb_ik_aim(skeleton, pose, nothing, &aim_def));
    assert_ok(inb_ik_plant_feet(skeleton, pose, nothing, figure.legs, &feet_def));

    reach_def.target[1] = NAN;
    look_def.neck = HAND;
    feet_def.hips = SPINE;
    aim_def.node = FIGURE_NODES;
    assert_int_equal(inb_ik_reach(skeleton, pose, NULL, &figure.arm, &reach_def), INB_ERROR_VALUE);
    assert_int_equal(inb_ik_look(skeleton, pose, NULL, &look_def), INB_ERROR_VALUE);
    assert_int_equal(inb_ik_aim(skeleton, pose, NULL, &aim_def), INB_ERROR_VALUE);
    assert_int_equal(inb_ik_plant_feet(skeleton, pose, NULL, figure.legs, &feet_def),
                     INB_ERROR_VALUE);
    assert_int_equal(inb_ik_reach(skeleton, pose, NULL, &figure.arm, NULL), INB_ERROR_ARGUMENT);
    assert_memory_equal(pose, figure.pose, sizeof pose);

    const inb_limb_def upside_down = inb_limb_defaults(HAND, LOWER_ARM, UPPER_ARM);
    assert_int_equal(inb_limb_measure(skeleton, &upside_down, &figure.arm), INB_ERROR_VALUE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_target_within_reach_is_met_and_bones_keep_their_length),
        cmocka_unit_test(a_target_is_met_when_the_bones_have_scales_of_their_own),
        cmocka_unit_test(a_limb_straightens_with_no_pop),
        cmocka_unit_test(knees_and_elbows_bend_the_natural_way),
        cmocka_unit_test(an_elbow_moves_smoothly_wherever_a_hand_can_go),
        cmocka_unit_test(a_small_correction_is_small_wherever_the_pose_has_the_limb),
        cmocka_unit_test(a_limb_that_is_at_its_target_keeps_its_pose),
        cmocka_unit_test(an_elbow_turns_to_its_pole_and_a_hand_takes_a_rotation),
        cmocka_unit_test(a_hand_closes_on_a_grip_and_the_forearm_shares_its_roll),
        cmocka_unit_test(a_weight_goes_smoothly_from_the_pose_to_the_target),
        cmocka_unit_test(a_node_aims_at_its_target),
        cmocka_unit_test(a_look_is_exact_level_and_spread_over_the_spine),
        cmocka_unit_test(a_look_keeps_to_its_limit_and_never_flips),
        cmocka_unit_test(feet_stand_on_a_slope),
        cmocka_unit_test(a_tucked_foot_keeps_its_lift),
        cmocka_unit_test(a_lifted_foot_keeps_its_lift_and_its_tilt),
        cmocka_unit_test(ground_far_below_is_ignored_and_ground_far_above_is_climbed),
        cmocka_unit_test(bad_input_changes_nothing),
    };
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    inb_skeleton_destroy(figure.skeleton);
    return failures;
}
