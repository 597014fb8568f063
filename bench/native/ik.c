/* The work of the row `ik-native`: two-bone IK with a pole, or an aim with an up direction. */
#include "ik.h"

#include <math.h>

#include "contender.h"

static arm *arms;
static uint32_t arm_count;
static arm_job *job;
static bool aims;

static inb_skeleton *skeleton;
static inb_limb measured;
static inb_reach_def reach;
static inb_ik_aim_def aim;

static void engine_two_bone(arm *limb) {
    for (int i = 0; i < 2; i++) {
        memcpy(limb->solved[i].rotation, limb->posed[i].rotation, sizeof(float[4]));
    }
    memcpy(reach.target, limb->target, sizeof reach.target);
    memcpy(reach.pole, limb->pole, sizeof reach.pole);
    require(inb_ik_reach(skeleton, limb->solved, limb->parent, &measured, &reach));
}

static void engine_aim(arm *limb) {
    memcpy(limb->solved[0].rotation, limb->posed[0].rotation, sizeof(float[4]));
    memcpy(aim.target, limb->target, sizeof aim.target);
    require(inb_ik_aim(skeleton, limb->solved, limb->parent, &aim));
}

static void frame(void) {
    for (uint32_t i = 0; i < arm_count; i++) job(&arms[i]);
}

/* From the target to the hand, or to the point as far away along the aim. */
static const float *miss(uint32_t index) {
    static float offset[3];
    const arm *limb = &arms[index];
    float matrices[3][16];
    inb_skeleton_matrices(skeleton, limb->solved, limb->parent, matrices[0]);
    for (int i = 0; i < 3; i++) {
        const float reached = matrices[0][12 + i] + 0.5F * matrices[0][8 + i];
        offset[i] = (aims ? reached : matrices[2][12 + i]) - limb->target[i];
    }
    return offset;
}

static inb_transform bone(float height, int axis, float angle) {
    inb_transform made = {{0, height, 0}, {0, 0, 0, cosf(angle / 2)}, {1, 1, 1}};
    made.rotation[axis] = sinf(angle / 2);
    return made;
}

/* Each target is half a metre from its shoulder. */
static void make_arm(float seed, arm *limb) {
    const inb_transform above[3] = {bone(1, 1, seed), bone(0, 0, 2 * seed), bone(0, 2, 3 * seed)};
    inb_skeleton_matrices(skeleton, above, NULL, limb->matrices[0]);
    memcpy(limb->parent, limb->matrices[2], sizeof limb->parent);
    limb->posed[0] = bone(0.1F, 2, sinf(seed));
    limb->posed[1] = bone(0.3F, 0, 1 + 0.9F * sinf(5 * seed));
    limb->posed[2] = bone(0.3F, 0, 0);
    memcpy(limb->solved, limb->posed, sizeof limb->posed);
    inb_skeleton_matrices(skeleton, limb->posed, limb->parent, limb->matrices[0]);
    const float way[3] = {0.8F * cosf(7 * seed), 0.6F, 0.8F * sinf(7 * seed)};
    for (int i = 0; i < 3; i++) {
        limb->target[i] = limb->matrices[0][12 + i] + 0.5F * way[i];
        limb->pole[i] = limb->matrices[0][12 + i] - (float)(i == 1);
    }
}

contender ik_contender(const char *name, const char *workload, uint32_t count) {
    const inb_transform rest[3] = {bone(0.1F, 0, 0), bone(0.3F, 0, 0.2F), bone(0.3F, 0, 0)};
    inb_skeleton_def def = inb_skeleton_defaults();
    def.node_count = 3;
    def.parents = (const int32_t[]){INB_NO_NODE, 0, 1};
    def.rest = rest;
    require(inb_skeleton_create(&def, &skeleton, NULL));
    const inb_limb_def joints = inb_limb_defaults(0, 1, 2);
    require(inb_limb_measure(skeleton, &joints, &measured));
    reach = inb_reach_defaults();
    reach.has_pole = true;
    aim = inb_ik_aim_defaults(0);
    aim.target_up[1] = 1;

    arm_count = count;
    arms = allocate(count * sizeof *arms);
    for (uint32_t i = 0; i < count; i++) make_arm((float)i, &arms[i]);
    aims = strcmp(workload, "aim") == 0;
    if (strcmp(name, "ik-engine") == 0) job = aims ? engine_aim : engine_two_bone;
#ifdef WITH_OZZ
    if (!job) job = aims ? ozz_aim : ozz_two_bone;
#endif
    require(job ? INB_OK : INB_ERROR_UNSUPPORTED);
    return (contender){.frame = frame, .read = miss, .holds_time = true};
}
