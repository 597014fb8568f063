/*
 * Instances: many copies of one mesh, each with its own motions. The engine composes the matrices
 * and colours that a GPU draws them with. After each step of the world:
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

/* The limit for a number in a base. Positions and scales are clamped to it, so none overflows. */
#define INB_MAX_INSTANCE_VALUE 1e18

typedef struct inb_instances inb_instances;

/* A property of an instance. Keyframes move the given one; a tween moves its own channels. */
typedef enum inb_part {
    INB_PART_POSITION, /* INB_TYPE_VEC3 */
    INB_PART_ROTATION, /* INB_TYPE_EULER or INB_TYPE_QUATERNION */
    INB_PART_SCALE,    /* INB_TYPE_VEC3 */
    INB_PART_COLOR     /* INB_TYPE_COLOR; written as linear RGB if its motion asks to `convert` */
} inb_part;

/* Each instance starts at rest, with the identity as its base. They use the world's allocator. */
INB_API inb_status inb_instances_create(inb_world *world, uint32_t count,
                                        inb_instances **instances);

/* Removes their motions too, so call it before inb_world_destroy. It accepts NULL. */
INB_API void inb_instances_destroy(inb_instances *instances);

/* Copies the bases of `count` instances from matrices `stride` bytes apart. Row 4 is ignored. */
INB_API inb_status inb_instances_set_bases(inb_instances *instances, uint32_t first, uint32_t count,
                                           const void *matrices, size_t stride);

/*
 * Adds a motion to the world, which takes over the properties of one instance that it moves. With
 * no initial pose it starts from their present values; a colour is white at first. An earlier
 * motion that is left with no property is removed. `motion`, which may be NULL, receives the new
 * motion, which you control like any other.
 */
INB_API inb_status inb_instances_add_motion(inb_instances *instances, uint32_t instance,
                                            inb_part part, const inb_motion_def *def,
                                            inb_motion *motion);

/* Use this in place of inb_motion_remove. The motion's properties go back to the base. */
INB_API inb_status inb_instances_remove_motion(inb_instances *instances, uint32_t instance,
                                               inb_motion motion);

/*
 * Starts a transition of one property of many instances, as inb_array_aim does. Each element is
 * three floats. A rotation is degrees in order YXZ, unless `quaternions` is set. A colour is
 * interpolated and written as it is given. Transitions and motions take a property from each other
 * at its present value.
 */
INB_API inb_status inb_instances_aim(inb_instances *instances, inb_part part,
                                     const inb_aim_def *def, inb_motion *motion);

/* Writes each instance's matrix, `stride` bytes apart: 64 or more, at any alignment. */
INB_API inb_status inb_instances_write_matrices(const inb_instances *instances, void *matrices,
                                                size_t stride);

/* Writes three floats for each instance whose colour has been moved; `stride` is 12 or more. */
INB_API inb_status inb_instances_write_colors(const inb_instances *instances, void *colors,
                                              size_t stride);

#ifdef __cplusplus
}
#endif
#endif
