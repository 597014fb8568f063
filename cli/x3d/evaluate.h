/* X3D's own curves, which our keyframes are measured against. */
#ifndef CLI_X3D_EVALUATE_H
#define CLI_X3D_EVALUATE_H

#include "fit/vector.h"
#include "support/report.h"

typedef struct x3d_kind {
    const char *name;
    inb_type type;                   /* rotations are held as quaternions */
    inb_interpolation interpolation; /* the nearest of ours */
    bool eases;                      /* EaseInEaseOut, whose values are pairs that shape a number */
} x3d_kind;

typedef struct x3d_interpolator {
    const x3d_kind *kind;
    size_t count;
    double *keys;
    vector *values;
    vector *leave,
        *arrive; /* for each key: a spline's slopes, or in both a squad's control point */
} x3d_interpolator;

/* It must have a key. */
vector x3d_interpolate(const x3d_interpolator *interpolator, double fraction);

/* Shoemake's control point for `key`. */
vector x3d_squad_control(vector before, vector key, vector after);

#endif
