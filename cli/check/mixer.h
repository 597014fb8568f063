/* aframe-extras' `animation-mixer`, whose text A-Frame reads by a schema, and not the engine. */
#ifndef CLI_CHECK_MIXER_H
#define CLI_CHECK_MIXER_H

#include "check/entity.h"

void mixer_check(entity_motion *motion, faults *told);

#endif
