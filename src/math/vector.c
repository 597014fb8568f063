#include "math/vector.h"

/* Below FLT_MAX by enough for a kernel to add to it. */
#define LARGEST 1e38

inb_vector inb_widen(const float *value, uint32_t width) {
    inb_vector vector = {0};
    for (uint32_t i = 0; i < width; i++) vector.v[i] = value[i];
    return vector;
}

void inb_narrow(const inb_vector *vector, uint32_t width, float *value) {
    for (uint32_t i = 0; i < width; i++)
        value[i] = (float)inb_clamp(vector->v[i], -LARGEST, LARGEST);
}

double inb_dot(const inb_vector *a, const inb_vector *b) {
    return a->v[0] * b->v[0] + a->v[1] * b->v[1] + a->v[2] * b->v[2] + a->v[3] * b->v[3];
}

inb_vector inb_add_scaled(const inb_vector *a, const inb_vector *b, double factor) {
    inb_vector sum;
    for (int i = 0; i < 4; i++) sum.v[i] = a->v[i] + b->v[i] * factor;
    return sum;
}

inb_vector inb_scale(const inb_vector *a, double factor) {
    static const inb_vector zero = {0};
    return inb_add_scaled(&zero, a, factor);
}

double inb_normalize(inb_vector *vector) {
    double length = inb_sqrt(inb_dot(vector, vector));
    for (int i = 0; i < 4; i++) vector->v[i] = length > 0 ? vector->v[i] / length : 0;
    return length;
}

inb_vector inb_unit_quaternion(const float value[4]) {
    inb_vector q = inb_widen(value, 4);
    /* A quaternion that is already normalised, to float precision, keeps its bits. */
    if (inb_abs(inb_dot(&q, &q) - 1) < 5e-7) return q;
    return inb_normalize(&q) > 0 ? q : INB_IDENTITY_QUATERNION;
}

inb_vector inb_multiply(const inb_vector *a, const inb_vector *b) {
    const double *p = a->v;
    const double *q = b->v;
    return (inb_vector){{p[3] * q[0] + p[0] * q[3] + p[1] * q[2] - p[2] * q[1],
                         p[3] * q[1] + p[1] * q[3] + p[2] * q[0] - p[0] * q[2],
                         p[3] * q[2] + p[2] * q[3] + p[0] * q[1] - p[1] * q[0],
                         p[3] * q[3] - p[0] * q[0] - p[1] * q[1] - p[2] * q[2]}};
}

inb_vector inb_conjugate(const inb_vector *q) {
    inb_vector conjugate = inb_scale(q, -1);
    conjugate.v[3] = q->v[3];
    return conjugate;
}

inb_vector inb_quaternion_log(const inb_vector *q) {
    inb_vector axis = *q;
    axis.v[3] = 0;
    double angle = inb_atan2(inb_normalize(&axis), inb_abs(q->v[3]));
    return inb_scale(&axis, q->v[3] < 0 ? -angle : angle);
}

inb_vector inb_quaternion_exp(const inb_vector *half_turns) {
    inb_vector axis = *half_turns;
    double sine;
    double cosine;
    inb_sincos(inb_normalize(&axis), &sine, &cosine);
    inb_vector q = inb_scale(&axis, sine);
    q.v[3] = cosine;
    return q;
}

inb_vector inb_rotation_between(const inb_vector *from, const inb_vector *to) {
    inb_vector back = inb_conjugate(from);
    inb_vector rotation = inb_multiply(to, &back);
    return inb_quaternion_log(&rotation);
}

double inb_arc_between(const inb_vector *from, const inb_vector *to, inb_vector *across) {
    inb_vector axis = inb_rotation_between(from, to);
    double angle = inb_normalize(&axis);
    *across = inb_multiply(&axis, from);
    return angle;
}

inb_vector inb_slerp(const inb_vector *from, const inb_vector *to, double s) {
    inb_vector across;
    double sine;
    double cosine;
    inb_sincos(inb_arc_between(from, to, &across) * s, &sine, &cosine);
    inb_vector q = inb_scale(from, cosine);
    return inb_add_scaled(&q, &across, sine);
}

inb_vector inb_facing(const inb_vector *direction, const inb_vector *heading) {
    const double *d = direction->v;
    inb_vector q = {{360 * inb_atan2(-d[1], inb_sqrt(d[0] * d[0] + d[2] * d[2])),
                     360 * inb_atan2(heading->v[0], heading->v[2])}};
    inb_quaternion_from_degrees(q.v, 0);
    return q;
}

void inb_euler_to_quaternion(const float euler[3], float quaternion[4]) {
    inb_vector q = inb_widen(euler, 3);
    inb_quaternion_from_degrees(q.v, 0);
    q = inb_scale(&q, 1); /* turns -0 into 0 */
    inb_narrow(&q, 4, quaternion);
}

void inb_quaternion_to_euler(const float quaternion[4], float euler[3]) {
    inb_vector q = inb_widen(quaternion, 4);
    inb_quaternion_to_degrees(q.v, 0);
    inb_narrow(&q, 3, euler);
}
