#include "reader/matrix.h"

#include "base/support.h"

typedef struct axis {
    double at[4];
} axis;

static double dot(axis a, axis b) {
    return a.at[0] * b.at[0] + a.at[1] * b.at[1] + a.at[2] * b.at[2] + a.at[3] * b.at[3];
}

static axis cross(axis a, axis b) {
    return (axis){{a.at[1] * b.at[2] - a.at[2] * b.at[1], a.at[2] * b.at[0] - a.at[0] * b.at[2],
                   a.at[0] * b.at[1] - a.at[1] * b.at[0]}};
}

static axis scaled(axis a, double factor) {
    for (int i = 0; i < 4; i++) a.at[i] *= factor;
    return a;
}

static double length_of(axis a) { return __builtin_sqrt(dot(a, a)); }
static axis unit(axis a) { return scaled(a, length_of(a) > 0 ? 1 / length_of(a) : 0); }

/* Each row is the quaternion times one of its own parts, so the longest is the most accurate. */
static axis turn_of(const axis axes[3]) {
    const double *x = axes[0].at;
    const double *y = axes[1].at;
    const double *z = axes[2].at;
    const axis rows[4] = {
        {{1 + x[0] - y[1] - z[2], x[1] + y[0], x[2] + z[0], y[2] - z[1]}},
        {{x[1] + y[0], 1 - x[0] + y[1] - z[2], y[2] + z[1], z[0] - x[2]}},
        {{x[2] + z[0], y[2] + z[1], 1 - x[0] - y[1] + z[2], x[1] - y[0]}},
        {{y[2] - z[1], z[0] - x[2], x[1] - y[0], 1 + x[0] + y[1] + z[2]}},
    };
    int best = 3;
    for (int i = 0; i < 3; i++) {
        if (rows[i].at[i] > rows[best].at[best]) best = i;
    }
    return unit(rows[best]);
}

/* A scale of 0 leaves an axis with no direction, and any that is square to the others will do. */
static void complete_axes(axis axes[3]) {
    for (int i = 0; i < 3; i++) {
        if (length_of(axes[i]) > 0) continue;
        axis next = axes[(i + 1) % 3];
        axis last = axes[(i + 2) % 3];
        axis known = length_of(next) > 0 ? next : last;
        axis found = cross(next, last);
        for (int j = i; j < i + 3 && length_of(found) < 0.5; j++) {
            found = scaled(known, -known.at[j % 3]);
            found.at[j % 3] += 1;
        }
        axes[i] = unit(found);
    }
}

bool inb_gltf_take_apart(const double matrix[16], inb_pose *pose) {
    bool exact = inb_within(matrix[15] - 1, 1e-6);
    axis axes[3];
    for (size_t i = 0; i < 3; i++) {
        const double *column = matrix + 4 * i;
        axis whole = {{column[0], column[1], column[2]}};
        exact &= inb_within(column[3], 1e-6);
        axes[i] = unit(whole);
        pose->scale[i] = (float)length_of(whole);
        pose->position[i] = (float)matrix[12 + i];
    }
    complete_axes(axes);
    if (dot(cross(axes[0], axes[1]), axes[2]) < 0) {
        axes[0] = scaled(axes[0], -1);
        pose->scale[0] = -pose->scale[0];
    }
    for (int i = 0; i < 3; i++) exact &= inb_within(dot(axes[i], axes[(i + 1) % 3]), 1e-4);
    axis turn = turn_of(axes);
    for (int i = 0; i < 4; i++) pose->rotation[i] = (float)turn.at[i];
    return exact;
}
