/* Memory, errors and growable structs, for every layer. */
#ifndef INB_BASE_SUPPORT_H
#define INB_BASE_SUPPORT_H

#include <inbetween/base.h>

#define INB_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* What inb_pose_identity gives, for those who need no copy. */
extern const inb_pose inb_identity;

/* Room for `count` items of `size` bytes. On failure or overflow: NULL, and `block` is kept. */
void *inb_reallocate(const inb_allocator *allocator, void *block, size_t count, size_t size);
void *inb_allocate_zeroed(const inb_allocator *allocator, size_t size);
void inb_free(const inb_allocator *allocator, void *block);

/* Returns `status`, having set `error` to "property: message". NULL takes the status's message. */
inb_status inb_fail(inb_error *error, inb_status status, const char *property, const char *message);

/*
 * Lays a caller's definition, which may be an older and shorter one, over `defaults`. False if it
 * is null, or its size field cannot have come from a defaults function of this or an older release.
 */
bool inb_adopt_def(void *defaults, const void *given);

/* The other way: fills in as much of a caller's definition as its size field has room for. */
bool inb_return_def(void *given, const void *whole);

/* False for NaN too. */
static inline bool inb_within(double value, double limit) {
    return value >= -limit && value <= limit;
}

#endif
