/*
 * Instances: many copies of one mesh, each moved by motions of its own, and composed into the
 * matrices and colours that a GPU draws them with. After each step of the world:
 *
 *     inb_instances_write_matrices(instances, &vertices[0].matrix, sizeof vertices[0]);
 *
 * An instance's matrix is base x translation x rotation x scale, so its motions are in the space
 * of its base. A matrix is 16 floats, column by column, as OpenGL and three.js have it.
 */
#ifndef INBETWEEN_INSTANCES_H
#define INBETWEEN_INSTANCES_H

#include "array.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The size of any number in a base. A position or scale is held to it, so no matrix overflows. */
#define INB_MAX_INSTANCE_VALUE 1e18

typedef struct inb_instances inb_instances;

/* What keyframes move. A tween moves the channels that it has, whichever part is given. */
typedef enum inb_part {
    INB_PART_POSITION, /* INB_TYPE_VEC3 */
    INB_PART_ROTATION, /* INB_TYPE_EULER or INB_TYPE_QUATERNION */
    INB_PART_SCALE,    /* INB_TYPE_VEC3 */
    INB_PART_COLOR     /* INB_TYPE_COLOR; written as linear RGB if its motion asks to `convert` */
} inb_part;

/* Each starts with no motion and the identity for its base. They use the world's allocator. */
INB_API inb_status inb_instances_create(inb_world *world, uint32_t count,
                                        inb_instances **instances);

/* Removes their motions too, so call it before inb_world_destroy. It accepts NULL. */
INB_API void inb_instances_destroy(inb_instances *instances);

/* Copies the bases of `count` instances from matrices `stride` bytes apart. Row 4 is ignored. */
INB_API inb_status inb_instances_set_bases(inb_instances *instances, uint32_t first, uint32_t count,
                                           const void *matrices, size_t stride);

/*
 * Adds a motion to the world, which takes over the parts of one instance that it moves. With no
 * initial pose it starts from their present values; a colour is white at first. A motion that is
 * left with no part is removed. Control it with `motion`, which may be NULL, as any other.
 */
INB_API inb_status inb_instances_add_motion(inb_instances *instances, uint32_t instance,
                                            inb_part part, const inb_motion_def *def,
                                            inb_motion *motion);

/* Use this in place of inb_motion_remove. The parts that it moved go back to the base. */
INB_API inb_status inb_instances_remove_motion(inb_instances *instances, uint32_t instance,
                                               inb_motion motion);

/*
 * Aims one part of many instances, as inb_array_aim does. Each is three floats: a rotation is
 * degrees in order YXZ, unless `quaternions`, and a colour is blended and written as it is given.
 * Aims and motions take a part from each other at its present value.
 */
INB_API inb_status inb_instances_aim(inb_instances *instances, inb_part part,
                                     const inb_aim_def *def, inb_motion *motion);

/* Writes each instance's matrix, `stride` bytes apart: 64 or more, at any alignment. */
INB_API inb_status inb_instances_write_matrices(const inb_instances *instances, void *matrices,
                                                size_t stride);

/* Writes three floats for each instance that has a colour motion or aim; `stride` is 12 or more. */
INB_API inb_status inb_instances_write_colors(const inb_instances *instances, void *colors,
                                              size_t stride);

#ifdef __cplusplus
}
#endif
#endif
