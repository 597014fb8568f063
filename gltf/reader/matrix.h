/* A node's matrix as a translation, a rotation and a scale. */
#ifndef INB_GLTF_MATRIX_H
#define INB_GLTF_MATRIX_H

#include <inbetween/base.h>

/*
 * Sets those three in `pose`, from columns; a mirror goes in the scale's x. False if the matrix
 * shears or projects, so that they only come near it.
 */
bool inb_gltf_take_apart(const double matrix[16], inb_pose *pose);

#endif
