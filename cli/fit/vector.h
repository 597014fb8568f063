/* Values of up to four numbers, and the quaternion arithmetic that file formats need. */
#ifndef CLI_FIT_VECTOR_H
#define CLI_FIT_VECTOR_H

#include <math.h>
#include <stdbool.h>

#define RADIANS_PER_DEGREE (M_PI / 180)
#define GOLDEN_RATIO 0.6180339887498949 /* its multiples spread evenly, and never repeat */

/* Unused numbers are 0. A quaternion is x y z w. */
typedef struct vector {
    double at[4];
} vector;

static inline vector vector_from_floats(const float from[4]) {
    return (vector){{from[0], from[1], from[2], from[3]}};
}

static inline void vector_to_floats(vector v, float to[4]) {
    for (int i = 0; i < 4; i++) to[i] = (float)v.at[i];
}

/* a × weight_a + b × weight_b */
static inline vector vector_mix(vector a, double weight_a, vector b, double weight_b) {
    for (int i = 0; i < 4; i++) a.at[i] = a.at[i] * weight_a + b.at[i] * weight_b;
    return a;
}

static inline vector vector_scale(vector v, double factor) { return vector_mix(v, factor, v, 0); }
static inline vector vector_minus(vector a, vector b) { return vector_mix(a, 1, b, -1); }

static inline double vector_dot(vector a, vector b) {
    return a.at[0] * b.at[0] + a.at[1] * b.at[1] + a.at[2] * b.at[2] + a.at[3] * b.at[3];
}

static inline double vector_length(vector v) { return sqrt(vector_dot(v, v)); }

static inline bool vector_equal(vector a, vector b) {
    return vector_length(vector_minus(a, b)) == 0;
}

static inline vector vector_lerp(vector a, vector b, double u) {
    return vector_mix(a, 1, vector_minus(b, a), u);
}

/* The cubic from a to b whose slopes by u are `leave` and `arrive`. */
vector vector_hermite(vector a, vector leave, vector arrive, vector b, double u);

/* Zero gives no turn. */
vector quaternion_normalize(vector q);

/* q or -q, which are the same turn: whichever is nearer to `near`. */
vector quaternion_align(vector q, vector near);

/* Radians between two unit quaternions' turns, 0 to pi. */
double quaternion_angle(vector a, vector b);

/* Along the shorter arc. */
vector quaternion_slerp(vector a, vector b, double u);

/* From Euler degrees in order YXZ. */
vector quaternion_from_euler(const float euler[3]);

#endif
