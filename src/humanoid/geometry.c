#include "humanoid/geometry.h"

quat inb_quat_mix(quat a, quat b, double share) {
    const double s = 1 - share;
    const double t = quat_dot(a, b) < 0 ? -share : share;
    return inb_quat_unit(
        (quat){a.x * s + b.x * t, a.y * s + b.y * t, a.z * s + b.z * t, a.w * s + b.w * t});
}

quat inb_quat_swing(vec3 from, vec3 to) {
    const double w = 1 + vec3_dot(from, to);
    if (w > 1e-12) {
        const vec3 axis = vec3_cross(from, to);
        return inb_quat_unit((quat){axis.x, axis.y, axis.z, w});
    }
    const vec3 axis = vec3_cross(from, inb_abs(from.x) < 0.5 ? (vec3){1, 0, 0} : (vec3){0, 1, 0});
    return inb_quat_unit((quat){axis.x, axis.y, axis.z, 0});
}

quat inb_quat_twist(vec3 axis, vec3 from, vec3 to) {
    const vec3 start = vec3_unit(vec3_across(from, axis));
    const vec3 end = vec3_unit(vec3_across(to, axis));
    if (1 + vec3_dot(start, end) > 1e-12) return inb_quat_swing(start, end);
    return (quat){axis.x, axis.y, axis.z, 0};
}

quat inb_quat_from_axes(vec3 x, vec3 y) {
    const quat swing = inb_quat_swing((vec3){0, 1, 0}, y);
    return quat_multiply(inb_quat_twist(y, quat_rotate(swing, (vec3){1, 0, 0}), x), swing);
}

similarity inb_similarity_invert(const similarity *transform) {
    const double scale = transform->scale != 0 ? 1 / transform->scale : 0;
    const quat rotation = quat_inverse(transform->rotation);
    return (similarity){quat_rotate(rotation, vec3_scale(transform->position, -scale)), rotation,
                        scale};
}

similarity inb_similarity_of_matrix(const float matrix[16]) {
    const vec3 x = {matrix[0], matrix[1], matrix[2]};
    const vec3 y = {matrix[4], matrix[5], matrix[6]};
    const vec3 z = {matrix[8], matrix[9], matrix[10]};
    const double sign = vec3_dot(vec3_cross(x, y), z) < 0 ? -1 : 1;
    return (similarity){{matrix[12], matrix[13], matrix[14]},
                        inb_quat_from_axes(vec3_scale(x, sign), vec3_unit(vec3_scale(y, sign))),
                        sign * (vec3_length(x) + vec3_length(y) + vec3_length(z)) / 3};
}

quat inb_half_turn_of_scale(const float scale[3]) {
    const bool x = scale[0] < 0;
    const bool y = scale[1] < 0;
    const bool z = scale[2] < 0;
    return (quat){x != y && y == z, y != x && x == z, z != x && x == y, x == y && y == z};
}
