#ifndef INB_RETARGET_MEASURE_STANCE_H
#define INB_RETARGET_MEASURE_STANCE_H

#include "retarget/stance.h"

/*
 * Turns the body to stand along +Y and face +Z, and fills in the stance from its roles. Gives NULL,
 * or the reason why the body cannot be measured.
 */
const char *inb_measure_stance(inb_body *body, inb_stance *stance);

#endif
