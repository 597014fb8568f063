#include "base/copier.h"

static void *load(const void *pointer) {
    void *block;
    memcpy((void *)&block, pointer, sizeof block);
    return block;
}

static void store(void *pointer, void *block) { memcpy(pointer, (void *)&block, sizeof block); }

static void *next_spare(inb_copier *copier) {
    void *block = copier->spares;
    copier->spares = load(block);
    store(block, NULL);
    return block;
}

inb_status inb_copier_run(const inb_allocator *allocator, inb_copy_function *copy, void *to,
                          const void *from) {
    if (to == from) return INB_OK;
    inb_copier copier = {.allocator = allocator, .last_spare = &copier.spares};
    copy(&copier, to, from);
    copier.real = !copier.failed;
    if (copier.real) copy(&copier, to, from);
    while (copier.spares) inb_free(allocator, next_spare(&copier));
    return copier.real ? INB_OK : INB_ERROR_MEMORY;
}

void *inb_copier_take(inb_copier *copier, size_t size) {
    if (copier->real) return next_spare(copier);
    if (copier->failed) return NULL;
    void *block = inb_allocate_zeroed(copier->allocator, inb_larger(size, sizeof block));
    copier->failed = !block;
    *copier->last_spare = block;
    copier->last_spare = block;
    return NULL;
}

void inb_copier_fit(inb_copier *copier, void *pointer, size_t has, size_t needs) {
    void *longer = needs > has ? inb_copier_take(copier, needs) : NULL;
    if (!longer) return;
    if (has > 0) memcpy(longer, load(pointer), has);
    inb_free(copier->allocator, load(pointer));
    store(pointer, longer);
}

void inb_copier_fill(inb_copier *copier, void *pointer, size_t has, size_t needs,
                     const void *source, size_t bytes) {
    if (needs > has) inb_copier_fit(copier, pointer, 0, needs);
    if (copier->real && bytes > 0) memcpy(load(pointer), source, bytes);
}

void inb_copier_mirror(inb_copier *copier, void *pointer, size_t has, const void *source,
                       size_t bytes) {
    if (source) {
        inb_copier_fill(copier, pointer, load(pointer) ? inb_larger(has, 1) : 0,
                        inb_larger(bytes, 1), source, bytes);
    } else if (copier->real) {
        inb_free(copier->allocator, load(pointer));
        store(pointer, NULL);
    }
}
