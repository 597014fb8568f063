/* The golden scene's inverse kinematics: every job, each on the pose that the last job left. */
#include "random_figure.h"
#include "scene.h"

#define FIGURES 12
#define ROUNDS 8

static void random_point(uint64_t *seed, const random_figure *figure, float point[3]) {
    inb_ik_locate(figure->skeleton, figure->pose, figure->root, CHEST, point);
    for (int i = 0; i < 3; i++) point[i] += (float)random_between(seed, -1, 1);
}

static bool run_jobs(uint64_t *seed, random_figure *figure) {
    const float weight = random_below(seed, 2) ? 1 : (float)random_between(seed, 0, 1);
    inb_feet_def feet = inb_feet_defaults(HIPS);
    inb_look_def look = figure->look;
    inb_reach_def reach = inb_reach_defaults();
    inb_ik_aim_def aim = inb_ik_aim_defaults(HAND);
    feet.weight = look.weight = reach.weight = aim.weight = weight;
    for (int i = 0; i < 2; i++) {
        random_point(seed, figure, feet.ground[i].point);
        feet.ground[i].point[1] -= 1;
        random_unit(seed, feet.ground[i].normal, 3);
    }
    random_point(seed, figure, look.target);
    if (random_below(seed, 3) == 0) random_unit(seed, look.rotation, 4);
    random_point(seed, figure, reach.target);
    random_point(seed, figure, reach.pole);
    random_unit(seed, reach.rotation, 4);
    reach.has_pole = random_below(seed, 2);
    reach.hold = (inb_hold)random_below(seed, 3);
    random_point(seed, figure, aim.target);
    random_unit(seed, aim.target_up, 3);

    const inb_skeleton *skeleton = figure->skeleton;
    return !inb_ik_plant_feet(skeleton, figure->pose, figure->root, figure->legs, &feet) &&
           !inb_ik_look(skeleton, figure->pose, figure->root, &look) &&
           !inb_ik_reach(skeleton, figure->pose, figure->root, &figure->arm, &reach) &&
           !inb_ik_aim(skeleton, figure->pose, figure->root, &aim);
}

uint64_t golden_ik(void) {
    uint64_t seed = 31;
    uint64_t hash = 1;
    for (int i = 0; i < FIGURES && hash; i++) {
        random_figure figure;
        if (!make_random_figure(&seed, i % 2, &figure)) return 0;
        if (i % 3 == 0) figure.pose[UPPER_ARM].scale[0] = 1.2F;
        for (int round = 0; round < ROUNDS && hash; round++) {
            const bool ran = run_jobs(&seed, &figure);
            hash = ran ? mix_floats(hash, (const float *)figure.pose, 12 * FIGURE_NODES) : 0;
        }
        inb_skeleton_destroy(figure.skeleton);
    }
    return hash;
}
