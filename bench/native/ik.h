/* One job of inverse kinematics on each of many arms, by the engine or by a peer. */
#ifndef BENCH_IK_H
#define BENCH_IK_H

#include <inbetween/inbetween.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Its bones lie along +Y, and its elbow bends about +X. An aim points the upper bone's +Z. */
typedef struct arm {
    inb_transform posed[3], solved[3];
    float parent[16];      /* the world matrix above the upper bone */
    float matrices[3][16]; /* the world matrices of `posed`, which only ozz-animation needs */
    float target[4], pole[4];
} arm;

/* Sets the rotations of `solved`, from `posed`. */
typedef void arm_job(arm *limb);

/* Built only when CMake is given OZZ, the prefix of an installed ozz-animation. */
arm_job ozz_two_bone, ozz_aim;

#ifdef __cplusplus
}
#endif
#endif
