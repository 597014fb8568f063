/* Validation that keyframes, springs and tweens share. */
#ifndef INB_CLIP_CHECK_H
#define INB_CLIP_CHECK_H

#include "clip/clip.h"

#define TIME_RANGE "must be from 0 to 4e12 ms"
#define VALUE_RANGE "numbers must be finite, and at most 1e30 in size"

static inline inb_status refuse(inb_error *error, const char *property, const char *message) {
    return inb_fail(error, INB_ERROR_VALUE, property, message);
}

static inline bool is_time(double time) { return time >= 0 && time <= INB_MAX_TIME; }

static inline inb_status check_layer(inb_composite composite, float weight, inb_error *error) {
    if ((uint32_t)composite > INB_COMPOSITE_ADD)
        return refuse(error, "composite", "is of no known kind");
    return inb_values_allowed(&weight, 1) ? INB_OK : refuse(error, "weight", VALUE_RANGE);
}

#endif
