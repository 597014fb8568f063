/*
 * Vectors, quaternions and affine spaces for inverse kinematics. Each vector is four floats in the
 * compiler's own vector type, so every platform does the same operations in the same order.
 */
#ifndef INB_POSE_IK_GEOMETRY_H
#define INB_POSE_IK_GEOMETRY_H

#include <inbetween/skeleton.h>

/* A quaternion x y z w; or a vector, whose fourth float means nothing. */
typedef float vec4 __attribute__((vector_size(16)));
typedef int32_t vec4_mask __attribute__((vector_size(16)));

#if defined(__clang__)
#define SWIZZLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define SWIZZLE(a, b, ...) __builtin_shuffle(a, b, (vec4_mask){__VA_ARGS__})
#endif

/* The larger functions are inlined for speed, except in wasm, where one copy is linked. */
#ifdef __wasm__
#define GEOMETRY __attribute__((noinline, weak))
#else
#define GEOMETRY static inline __attribute__((always_inline))
#endif

#define NO_TURN ((vec4){0, 0, 0, 1})
/* A squared length below this has no direction. */
#define TINY_SQUARE 1e-30F

static inline float clamp(float value, float low, float high) {
    const float raised = value > low ? value : low;
    return raised < high ? raised : high;
}

static inline float lesser(float a, float b) { return a < b ? a : b; }
static inline float greater(float a, float b) { return a > b ? a : b; }
static inline float square_root(float value) { return __builtin_sqrtf(value); }

/* From 0 at `from` to 1 at `to`, and level at both. */
static inline float smoothstep(float from, float to, float value) {
    const float t = clamp((value - from) / (to - from), 0, 1);
    return t * t * (3 - 2 * t);
}

static inline vec4 load3(const float *v) { return (vec4){v[0], v[1], v[2], 0}; }
static inline void store3(float *to, vec4 v) { memcpy(to, &v, 3 * sizeof *to); }
static inline void store4(float *to, vec4 v) { memcpy(to, &v, sizeof v); }

static inline vec4 load4(const float *from) {
    vec4 v;
    memcpy(&v, from, sizeof v);
    return v;
}

static inline vec4 with_w(vec4 v, float w) {
    v[3] = w;
    return v;
}

static inline float dot(vec4 a, vec4 b) {
    const vec4 products = a * b;
    return products[0] + products[1] + products[2];
}

static inline float dot4(vec4 a, vec4 b) {
    const vec4 products = a * b;
    const vec4 pairs = products + SWIZZLE(products, products, 2, 3, 0, 1);
    return pairs[0] + pairs[1];
}

static inline vec4 yzx(vec4 v) { return SWIZZLE(v, v, 1, 2, 0, 3); }
static inline vec4 cross(vec4 a, vec4 b) { return yzx(a * yzx(b) - yzx(a) * b); }
static inline float length(vec4 v) { return square_root(dot(v, v)); }

/* The part of `v` that is at right angles to a unit axis. */
static inline vec4 across(vec4 v, vec4 axis) { return v - axis * dot(v, axis); }

/* Some vector at right angles to `v`. */
static inline vec4 perpendicular(vec4 v) {
    return v[0] * v[0] > v[2] * v[2] ? (vec4){-v[1], v[0], 0, 0} : (vec4){0, -v[2], v[1], 0};
}

/* `v` with length 1, or `fallback` if it has no direction. */
GEOMETRY vec4 unit_or(vec4 v, vec4 fallback) {
    const float square = dot(v, v);
    return square > TINY_SQUARE ? v / square_root(square) : fallback;
}

static inline vec4 unit(vec4 v) { return unit_or(v, (vec4){0}); }

GEOMETRY vec4 unit4(vec4 q) { return q / square_root(dot4(q, q)); }

GEOMETRY vec4 rotate(vec4 q, vec4 v) {
    const vec4 twice = cross(q + q, v);
    return v + twice * q[3] + cross(q, twice);
}

/* The rotation `b`, followed by `a`. */
GEOMETRY vec4 multiply(vec4 a, vec4 b) {
    const vec4 first = SWIZZLE(a, a, 0, 1, 2, 0) * SWIZZLE(b, b, 3, 3, 3, 0);
    const vec4 second = SWIZZLE(a, a, 1, 2, 0, 1) * SWIZZLE(b, b, 2, 0, 1, 1);
    const vec4 third = SWIZZLE(a, a, 2, 0, 1, 2) * SWIZZLE(b, b, 1, 2, 0, 2);
    return (b * a[3] - third) + (first + second) * (vec4){1, 1, 1, -1};
}

/* The shortest rotation from one unit vector to another. The result is not normalised. */
GEOMETRY vec4 arc(vec4 from, vec4 to) {
    /* This form stays accurate when the vectors are nearly opposite. */
    const vec4 half = from + to;
    const float square = dot(half, half);
    if (square < 1e-10F) return perpendicular(from);
    return with_w(cross(from, half), 0.5F * square);
}

/* Where arc(from, to) takes `v`, which is at right angles to `from`. */
GEOMETRY vec4 carry(vec4 v, vec4 from, vec4 to) {
    const vec4 half = from + to;
    const float square = dot(half, half);
    if (square < 1e-10F) return rotate(unit(perpendicular(from)), v);
    return v - half * (2 * dot(v, half) / square);
}

/*
 * The rotation about a unit axis that turns `from`, which is at right angles to that axis, to the
 * side where `to` is. The result is not normalised.
 */
GEOMETRY vec4 twist(vec4 axis, vec4 from, vec4 to) {
    const float cosine = dot(from, to);
    const float sine = dot(cross(axis, from), to);
    const float radius = square_root(cosine * cosine + sine * sine);
    if (!(radius > 1e-6F)) return NO_TURN;
    if (cosine >= 0) return with_w(axis * sine, radius + cosine);
    return with_w(axis * (sine < 0 ? cosine - radius : radius - cosine), __builtin_fabsf(sine));
}

/* A part of a rotation, along the chord. Neither `q` nor the result need be normalised. */
GEOMETRY vec4 weigh(vec4 q, float weight) {
    return weight < 1 ? unit4(q) * weight + NO_TURN * (1 - weight) : q;
}

/* Turns a node in its parent's space. A turn that is not finite comes from a scale of zero. */
GEOMETRY void turn_node(inb_transform *node, vec4 turn) {
    const vec4 turned = multiply(turn, load4(node->rotation));
    const float square = dot4(turned, turned);
    if (square > 0 && square < __builtin_inff()) {
        store4(node->rotation, turned / square_root(square));
    }
}

/* A node's axes and origin, as they lie in a space above it. */
typedef struct inb_space {
    vec4 x, y, z, origin;
} inb_space;

static inline vec4 direction_out_of(const inb_space *space, vec4 v) {
    return space->x * v[0] + space->y * v[1] + space->z * v[2];
}

static inline vec4 point_out_of(const inb_space *space, vec4 v) {
    return direction_out_of(space, v) + space->origin;
}

static inline float determinant(const inb_space *space) {
    return dot(space->x, cross(space->y, space->z));
}

GEOMETRY vec4 direction_into(const inb_space *space, vec4 v) {
    const vec4 x = cross(space->y, space->z);
    const vec4 y = cross(space->z, space->x);
    const vec4 z = cross(space->x, space->y);
    return (vec4){dot(x, v), dot(y, v), dot(z, v), 0} / dot(space->x, x);
}

static inline vec4 point_into(const inb_space *space, vec4 v) {
    return direction_into(space, v - space->origin);
}

/* Takes a direction from a node's own space to its parent's. */
GEOMETRY vec4 direction_above(const inb_transform *node, vec4 v) {
    return rotate(load4(node->rotation), v * with_w(load4(node->scale), 0));
}

GEOMETRY void space_of_transform(const inb_transform *node, inb_space *space) {
    const vec4 q = load4(node->rotation);
    const vec4 twice = q + q;
    const vec4 squares = q * twice;
    const vec4 diagonal = 1 - yzx(squares) - yzx(yzx(squares));
    const vec4 products = yzx(q) * twice;       /* xy yz zx */
    const vec4 scaled = yzx(yzx(twice)) * q[3]; /* zw xw yw */
    const vec4 sums = products + scaled;
    const vec4 differences = products - scaled;
    space->x = (vec4){diagonal[0], sums[0], differences[2], 0} * node->scale[0];
    space->y = (vec4){differences[0], diagonal[1], sums[1], 0} * node->scale[1];
    space->z = (vec4){sums[2], differences[1], diagonal[2], 0} * node->scale[2];
    space->origin = with_w(load4(node->translation), 0);
}

/* Moves a space up by one level: `outer` is the space that it has been given in. */
GEOMETRY void lift_space(inb_space *space, const inb_space *outer) {
    *space = (inb_space){direction_out_of(outer, space->x), direction_out_of(outer, space->y),
                         direction_out_of(outer, space->z), point_out_of(outer, space->origin)};
}

#endif
