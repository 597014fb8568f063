/*
 * Inverse kinematics for a host with a scene graph of its own. The jobs run on a copy of the nodes
 * that they need. Each part of that copy comes from the host's object, or from the pose that a rig
 * writes, which is called the shared pose here, and it goes back to where it came from.
 */
#ifndef INB_POSE_IK_HOST_H
#define INB_POSE_IK_HOST_H

#include <inbetween/ik.h>

typedef struct inb_solver_link {
    uint32_t node;   /* in the solver's skeleton */
    uint32_t source; /* in the shared pose */
    uint32_t shared; /* bit 1 << inb_track_property for each part that is in the shared pose */
} inb_solver_link;

typedef struct inb_solver {
    const inb_skeleton *skeleton;
    inb_transform *shared;
    /* By node: before any job, after the jobs so far, and two poses of scratch for mixing. */
    inb_transform *input, *output, *unmixed, *mixed;
    const inb_solver_link *links;
    uint32_t link_count;
    float root[16];
} inb_solver;

/* Takes the jobs' results out of the shared pose, wherever they still are. */
void inb_solver_undo(inb_solver *solver);

/* Completes `input` from the shared pose, and starts `output` from that. */
void inb_solver_gather(inb_solver *solver);

/* Copies `output` to the shared pose. */
void inb_solver_scatter(inb_solver *solver);

/*
 * Crossfades jobs that do the same work, such as two looks. Call this before the first, with
 * `before` 0 and no `weight`, and after each job, with its weight and the sum of those before it.
 * Each job then starts from the same pose, and after the `last`, `output` is their weighted mean.
 */
void inb_solver_mix(inb_solver *solver, float weight, float before, bool last);

#endif
