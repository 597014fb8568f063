/* Vectors and quaternions (x y z w) of four doubles. */
#ifndef INB_MATH_VECTOR_H
#define INB_MATH_VECTOR_H

#include "math/precise.h"

typedef struct inb_vector {
    double v[4];
} inb_vector;

#define INB_IDENTITY_QUATERNION ((inb_vector){{0, 0, 0, 1}})

/* The first `width` floats, then zeros. */
inb_vector inb_widen(const float *value, uint32_t width);

/* The first `width` numbers, clamped so that they stay finite. */
void inb_narrow(const inb_vector *vector, uint32_t width, float *value);

double inb_dot(const inb_vector *a, const inb_vector *b);

/* a + b * factor */
inb_vector inb_add_scaled(const inb_vector *a, const inb_vector *b, double factor);
inb_vector inb_scale(const inb_vector *a, double factor);

/* Scales to length 1, and returns the original length. Zero stays zero. */
double inb_normalize(inb_vector *vector);

/* A normalised quaternion. Zero becomes the identity. */
inb_vector inb_unit_quaternion(const float value[4]);

/* The quaternion product: the rotation `b`, followed by `a` in the parent's space. */
inb_vector inb_multiply(const inb_vector *a, const inb_vector *b);
inb_vector inb_conjugate(const inb_vector *q);

/*
 * The logarithm of a unit quaternion is its axis times half its angle, in turns, by the shortest
 * arc.
 */
inb_vector inb_quaternion_log(const inb_vector *q);
inb_vector inb_quaternion_exp(const inb_vector *half_turns);

/* The logarithm of the rotation from one unit quaternion to another, in the parent's space. */
inb_vector inb_rotation_between(const inb_vector *from, const inb_vector *to);

/*
 * The shortest arc between unit quaternions, as from * cos(angle * s) + across * sin(angle * s).
 * Returns the angle in turns.
 */
double inb_arc_between(const inb_vector *from, const inb_vector *to, inb_vector *across);
inb_vector inb_slerp(const inb_vector *from, const inb_vector *to, double s);

/* The rotation with no roll that has the pitch of `direction` and the yaw of `heading`, for +Z. */
inb_vector inb_facing(const inb_vector *direction, const inb_vector *heading);

#endif
