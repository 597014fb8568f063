/* Whether the events that an entity's motions wait for, of those that motions emit, can come. */
#ifndef CLI_CHECK_CHAINS_H
#define CLI_CHECK_CHAINS_H

#include "check/entity.h"

void chains_check(entity_motion *motions, size_t count, faults *told);

#endif
