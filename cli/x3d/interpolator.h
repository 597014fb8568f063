/* X3D's interpolators, read as the standard defines them. */
#ifndef CLI_X3D_INTERPOLATOR_H
#define CLI_X3D_INTERPOLATOR_H

#include "x3d/evaluate.h"
#include "x3d/field.h"

/* NULL if it is not an interpolator that we can carry over. */
const x3d_kind *x3d_kind_of(const xmlNode *element);

/* `radians` are in its unit of angle. False after a message; free the result in either case. */
bool x3d_read_interpolator(const xmlNode *element, double radians, x3d_interpolator **read);
void x3d_free_interpolator(x3d_interpolator *interpolator);

#endif
