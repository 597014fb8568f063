/*
 * A deep copy that cannot fail halfway. One function describes the copy, and runs twice. The first
 * pass is a dry run, which must change nothing, and only allocates the blocks that will be needed.
 * The second pass, with `real` set, takes those blocks in the same order.
 *
 * Below, `pointer` is the address of a pointer in the destination, whose block has `has` bytes.
 */
#ifndef INB_BASE_COPIER_H
#define INB_BASE_COPIER_H

#include "base/support.h"

typedef struct inb_copier {
    const inb_allocator *allocator;
    void *spares, **last_spare; /* the dry run's blocks, linked through their first bytes */
    bool real, failed;
} inb_copier;

typedef void inb_copy_function(inb_copier *copier, void *to, const void *from);

inb_status inb_copier_run(const inb_allocator *allocator, inb_copy_function *copy, void *to,
                          const void *from);

/* Returns a new, zeroed block. Returns NULL in the dry run. */
void *inb_copier_take(inb_copier *copier, size_t size);

/* Grows the block to at least `needs` bytes. Its contents are kept, and new bytes are zero. */
void inb_copier_fit(inb_copier *copier, void *pointer, size_t has, size_t needs);

/* Grows the block to at least `needs` bytes, and copies `bytes` from `source` into it. */
void inb_copier_fill(inb_copier *copier, void *pointer, size_t has, size_t needs,
                     const void *source, size_t bytes);

/* Like inb_copier_fill for an optional block: a null `source` frees the destination's block. */
void inb_copier_mirror(inb_copier *copier, void *pointer, size_t has, const void *source,
                       size_t bytes);

static inline size_t inb_larger(size_t a, size_t b) { return a > b ? a : b; }

#endif
