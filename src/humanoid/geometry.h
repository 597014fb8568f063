/* Points, rotations and similarity transforms in doubles, passed by value. */
#ifndef INB_HUMANOID_GEOMETRY_H
#define INB_HUMANOID_GEOMETRY_H

#include <inbetween/skeleton.h>

#include "math/precise.h"

typedef struct vec3 {
    double x, y, z;
} vec3;

typedef struct quat {
    double x, y, z, w;
} quat;

/* A transform whose scale is the same on every axis. A negative scale is a mirror image. */
typedef struct similarity {
    vec3 position;
    quat rotation;
    double scale;
} similarity;

#define NO_ROTATION ((quat){0, 0, 0, 1})
#define NO_TRANSFORM ((similarity){{0, 0, 0}, {0, 0, 0, 1}, 1})

static inline double lesser(double a, double b) { return a < b ? a : b; }
static inline double greater(double a, double b) { return a > b ? a : b; }

static inline vec3 vec3_add(vec3 a, vec3 b) { return (vec3){a.x + b.x, a.y + b.y, a.z + b.z}; }
static inline vec3 vec3_sub(vec3 a, vec3 b) { return (vec3){a.x - b.x, a.y - b.y, a.z - b.z}; }
static inline vec3 vec3_scale(vec3 a, double s) { return (vec3){a.x * s, a.y * s, a.z * s}; }
static inline double vec3_dot(vec3 a, vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline double vec3_length(vec3 a) { return inb_sqrt(vec3_dot(a, a)); }
static inline double vec3_distance(vec3 a, vec3 b) { return vec3_length(vec3_sub(a, b)); }

static inline vec3 vec3_mix(vec3 a, vec3 b, double share) {
    return vec3_add(a, vec3_scale(vec3_sub(b, a), share));
}

static inline vec3 vec3_greater(vec3 a, vec3 b) {
    return (vec3){greater(a.x, b.x), greater(a.y, b.y), greater(a.z, b.z)};
}

static inline vec3 vec3_cross(vec3 a, vec3 b) {
    return (vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* Zero stays zero. */
static inline vec3 vec3_unit(vec3 a) {
    const double length = vec3_length(a);
    return vec3_scale(a, length > 0 ? 1 / length : 0);
}

static inline vec3 vec3_direction(vec3 from, vec3 to) { return vec3_unit(vec3_sub(to, from)); }

/* The part of `a` that is at right angles to the unit vector `axis`. */
static inline vec3 vec3_across(vec3 a, vec3 axis) {
    return vec3_sub(a, vec3_scale(axis, vec3_dot(a, axis)));
}

static inline quat quat_inverse(quat q) { return (quat){-q.x, -q.y, -q.z, q.w}; }
static inline double quat_dot(quat a, quat b) {
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

/* The rotation `b`, followed by `a`. */
static inline quat quat_multiply(quat a, quat b) {
    return (quat){a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
                  a.w * b.y + a.y * b.w + a.z * b.x - a.x * b.z,
                  a.w * b.z + a.z * b.w + a.x * b.y - a.y * b.x,
                  a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

static inline vec3 quat_rotate(quat q, vec3 v) {
    const vec3 axis = {q.x, q.y, q.z};
    const vec3 twice = vec3_scale(vec3_cross(axis, v), 2);
    return vec3_add(vec3_add(v, vec3_scale(twice, q.w)), vec3_cross(axis, twice));
}

/* Zero becomes no rotation. */
static inline quat inb_quat_unit(quat q) {
    const double length = inb_sqrt(quat_dot(q, q));
    if (!(length > 0)) return NO_ROTATION;
    const double factor = 1 / length;
    return (quat){q.x * factor, q.y * factor, q.z * factor, q.w * factor};
}

/* Normalised linear interpolation, by the shorter way. */
quat inb_quat_mix(quat a, quat b, double share);

/* The shortest rotation from one unit vector to another. No rotation if either is zero. */
quat inb_quat_swing(vec3 from, vec3 to);

/* Adds the shortest swing that makes `standard`, a direction before the turn, point along `actual`.
 */
static inline quat quat_aimed(quat turn, vec3 standard, vec3 actual) {
    return quat_multiply(inb_quat_swing(quat_rotate(turn, standard), actual), turn);
}

/* The rotation about a unit axis that brings `from` nearest to `to`. */
quat inb_quat_twist(vec3 axis, vec3 from, vec3 to);

/* The rotation that takes +Y to the unit vector `y`, and +X as near as it can to `x`. */
quat inb_quat_from_axes(vec3 x, vec3 y);

static inline vec3 inb_similarity_apply(const similarity *transform, vec3 point) {
    return vec3_add(transform->position,
                    quat_rotate(transform->rotation, vec3_scale(point, transform->scale)));
}

static inline similarity inb_similarity_compose(const similarity *parent, const similarity *child) {
    return (similarity){inb_similarity_apply(parent, child->position),
                        quat_multiply(parent->rotation, child->rotation),
                        parent->scale * child->scale};
}

similarity inb_similarity_invert(const similarity *transform);

/* An uneven scale is replaced by its mean. */
similarity inb_similarity_of_matrix(const float matrix[16]);

/*
 * A scale whose signs differ is an even scale and a half turn. This is that half turn, which
 * inb_similarity_of_transform puts into the rotation.
 */
quat inb_half_turn_of_scale(const float scale[3]);

/* An uneven scale is replaced by its mean. */
static inline similarity inb_similarity_of_transform(const inb_transform *transform) {
    const float *t = transform->translation;
    const float *r = transform->rotation;
    const float *s = transform->scale;
    similarity result = {{t[0], t[1], t[2]},
                         {r[0], r[1], r[2], r[3]},
                         (inb_abs(s[0]) + inb_abs(s[1]) + inb_abs(s[2])) / 3};
    const int negatives = (s[0] < 0) + (s[1] < 0) + (s[2] < 0);
    if (negatives) result.rotation = quat_multiply(result.rotation, inb_half_turn_of_scale(s));
    if (negatives % 2) result.scale = -result.scale;
    return result;
}

#endif
