/* The times at which a retargeted clip has keys. */
#ifndef INB_RETARGET_KEY_TIMES_H
#define INB_RETARGET_KEY_TIMES_H

#include "clip/tracks/tracks.h"

/* Gives rising times in the clip's own unit, for inb_free. */
inb_status inb_key_times(const inb_allocator *allocator, const inb_tracks *clip, float **times,
                         uint32_t *count);

#endif
