/* The path that a motion moves, where every page gives that path the same meaning. */
#ifndef CLI_CHECK_ATTRIBUTE_H
#define CLI_CHECK_ATTRIBUTE_H

#include "check/entity.h"

/* Tells of a path that names a part which a well-known value lacks, such as `position.q`. */
void attribute_check(entity_motion *motion, faults *told);

#endif
