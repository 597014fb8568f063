/*
 * A copy that cannot fail halfway. One function describes it, and runs twice: a rehearsal, which
 * must change nothing and only sets aside the blocks that are lacking, and then the real thing.
 */
#ifndef INB_BASE_COPIER_H
#define INB_BASE_COPIER_H

#include "base/support.h"

typedef struct inb_copier {
    const inb_allocator *allocator;
    void *spares, **last_spare; /* a queue, through each block's first bytes */
    bool real, failed;
} inb_copier;

typedef void inb_copy_function(inb_copier *copier, void *to, const void *from);

inb_status inb_copier_run(const inb_allocator *allocator, inb_copy_function *copy, void *to,
                          const void *from);

/* A zeroed block; NULL in the rehearsal. */
void *inb_copier_take(inb_copier *copier, size_t size);

/* Lengthens the block that `pointer` holds from `has` bytes to `needs`, if that is more, with
 * zeros. */
void inb_copier_fit(inb_copier *copier, void *pointer, size_t has, size_t needs);

/* The same, and then copies `bytes` into it. */
void inb_copier_fill(inb_copier *copier, void *pointer, size_t has, size_t needs,
                     const void *source, size_t bytes);

/* For a block that may be absent: `pointer`'s is freed if `source` is NULL. */
void inb_copier_mirror(inb_copier *copier, void *pointer, size_t has, const void *source,
                       size_t bytes);

static inline size_t inb_larger(size_t a, size_t b) { return a > b ? a : b; }

#endif
