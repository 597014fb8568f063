/* The times at which a retargeted clip has keys. */
#ifndef INB_RETARGET_KEY_TIMES_H
#define INB_RETARGET_KEY_TIMES_H

#include "retarget/retargeter.h"

/* Gives rising times in the clip's own unit, for inb_free, even after a failure. */
inb_status inb_key_times(const inb_retargeter *retargeter, const inb_tracks *clip, float **times,
                         uint32_t *count);

#endif
