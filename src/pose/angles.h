/* For a host that keeps each rotation as Euler angles too, as three.js does. */
#ifndef INB_POSE_ANGLES_H
#define INB_POSE_ANGLES_H

#include <inbetween/skeleton.h>

/*
 * Writes four floats for each node: its rotation as radians in order XYZ, and an unused float.
 * Both arrays have room for `node_count` rounded up to a multiple of four.
 */
void inb_pose_angles(const inb_transform *pose, uint32_t node_count, float *angles);

#endif
