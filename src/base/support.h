/* What every folder needs: allocation, error reports, and definition structs that can grow. */
#ifndef INB_BASE_SUPPORT_H
#define INB_BASE_SUPPORT_H

#include <inbetween/base.h>

#define INB_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* The result of inb_pose_identity, for callers that do not need a copy. */
extern const inb_pose inb_identity;

/* Resizes `block` to `count` items of `size` bytes. On failure, returns NULL and keeps `block`. */
void *inb_reallocate(const inb_allocator *allocator, void *block, size_t count, size_t size);
void *inb_allocate_zeroed(const inb_allocator *allocator, size_t size);
void inb_free(const inb_allocator *allocator, void *block);

/*
 * Sets `error` to "property: message", and returns `status`. A null message means the status's own.
 */
inb_status inb_fail(inb_error *error, inb_status status, const char *property, const char *message);

/*
 * Copies a caller's definition over `defaults`. The caller's struct may be shorter, from an older
 * release. Returns false if it is null, or if its size cannot have come from a defaults function.
 */
bool inb_adopt_def(void *defaults, const void *given);

/* The reverse: fills a caller's definition from `whole`, up to the size of the caller's struct. */
bool inb_return_def(void *given, const void *whole);

/* Whether the magnitude of `value` is at most `limit`. False for NaN. */
static inline bool inb_within(double value, double limit) {
    return value >= -limit && value <= limit;
}

#endif
