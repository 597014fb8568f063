/* The jobs on a pose that a host with a scene graph of its own needs, as three.js does. */
#ifndef INB_POSE_HOST_H
#define INB_POSE_HOST_H

#include <inbetween/mix.h>
#include <inbetween/skeleton.h>

/*
 * Finds the rotations in `pose` that differ from `written`, and copies them to `written`. Lists
 * them in `changes`, and returns their number. `nodes` is a bit mask of the nodes to compare, and
 * `changes` has room for 32 * `word_count` entries. A change's `target` is its node, `value` is its
 * quaternion, and `converted` is its Euler angles, as radians in order XYZ.
 */
uint32_t inb_pose_take_rotations(const inb_transform *pose, inb_transform *written,
                                 const uint32_t *nodes, uint32_t word_count, inb_change *changes);

/*
 * Local to world for `count` nodes of the host's own tree. `slots` lists them, parents first, each
 * as three times its index, and is followed by three more valid entries. A node whose entry in
 * `parents` is INB_NO_NODE hangs from `root`. The other arrays are by node, and may go on past the
 * skeleton's pose, for objects that no clip moves. `used` gets a copy of each transform.
 */
void inb_pose_place(const inb_skeleton *skeleton, const uint32_t *slots, uint32_t count,
                    const int32_t *parents, const inb_transform *pose, const float *root,
                    inb_transform *used, float *matrices);

/* A sphere around the vertices that one joint moves, in the space that a palette takes. */
typedef struct inb_joint_sphere {
    float center[3], radius;
    float joint; /* an index into the palette */
} inb_joint_sphere;

/*
 * Writes the center and the radius of a sphere around a skin. A skinned vertex is a weighted mean
 * of points in its joints' spheres, so it lies in any sphere that holds them all. `padding` is
 * added to each radius, for morphs. `spheres` is overwritten, and `count` is at least 1.
 */
void inb_palette_bounds(const float *palette, inb_joint_sphere *spheres, uint32_t count,
                        float padding, float bounds[4]);

#endif
