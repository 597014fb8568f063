/*
 * malloc for the wasm modules, in a tenth of the code of wasi-libc's. Free blocks sit in lists by
 * size and merge with their neighbours, so every call takes constant time.
 */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define PAGE 65536
#define ALIGNMENT 16
#define LARGEST 0x7ff00000U
/* Eight lists for each power of two. */
#define LISTS (32 * 8)

/* The caller's memory begins at `next`, so an allocated block has an overhead of two words. */
typedef struct block {
    uint32_t size_before;
    uint32_t size : 31, free : 1;
    struct block *next, **link;
} block;

#define HEADER offsetof(block, next)

static block *lists[LISTS];
/* A bit for each list that may have a block. */
static uint32_t nonempty[LISTS / 32];
/* The sentinel at the end of the heap: an empty block that is never free. */
static block *end;

static block *next_block(block *self) { return (block *)((char *)self + self->size); }

static uint32_t list_of(uint32_t size) {
    uint32_t power = 31 - (uint32_t)__builtin_clz(size);
    return power * 8 + (size >> (power - 3) & 7);
}

static void resize(block *self, uint32_t size) {
    self->size = size;
    next_block(self)->size_before = size;
}

static void unlink_block(block *self) {
    *self->link = self->next;
    if (self->next) self->next->link = self->link;
    self->free = false;
}

/* Merges the next block into this one, if the next block is free. */
static void merge_next(block *self) {
    block *next = next_block(self);
    if (!next->free || (uint32_t)self->size + next->size > LARGEST) return;
    unlink_block(next);
    resize(self, (uint32_t)self->size + next->size);
}

static block *release(block *self) {
    merge_next(self);
    block *before = (block *)((char *)self - self->size_before);
    if (before->free && (uint32_t)before->size + self->size <= LARGEST) {
        unlink_block(before);
        resize(before, (uint32_t)before->size + self->size);
        self = before;
    }
    self->free = true;
    const uint32_t list = list_of(self->size);
    nonempty[list / 32] |= 1U << list % 32;
    self->link = &lists[list];
    self->next = *self->link;
    if (self->next) self->next->link = &self->next;
    *self->link = self;
    return self;
}

/* Frees the part of a block beyond `size`, and returns the caller's memory. */
static void *trim(block *self, uint32_t size) {
    uint32_t spare = self->size - size;
    if (spare) {
        resize(self, size);
        next_block(self)->free = false;
        resize(next_block(self), spare);
        release(next_block(self));
    }
    return &self->next;
}

/* Grows the heap by at least an eighth, because JavaScript must recreate its views each time. */
static block *grow(uint32_t size) {
    size_t pages = size / PAGE + 2;
    size_t generous = __builtin_wasm_memory_size(0) / 8;
    if (pages < generous) pages = generous;
    size_t old = __builtin_wasm_memory_grow(0, pages);
    if (old == SIZE_MAX) return NULL;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): new pages are known only by their number
    char *start = (char *)(old * PAGE);
    block *self = end ? end : (block *)(start + ALIGNMENT - HEADER);
    end = (block *)(start + pages * PAGE - HEADER);
    resize(self, (uint32_t)((char *)end - (char *)self));
    return release(self);
}

static uint32_t block_size(size_t size) {
    return (size + HEADER + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
}

static block *find(uint32_t size) {
    for (uint32_t list = list_of(size); list < LISTS;) {
        const uint32_t ahead = nonempty[list / 32] >> list % 32;
        list += ahead ? (uint32_t)__builtin_ctz(ahead) : 32 - list % 32;
        if (!ahead) continue;
        /* Only the first list searched can hold a block that is too small. */
        if (lists[list] && lists[list]->size >= size) return lists[list];
        if (!lists[list]) nonempty[list / 32] &= ~(1U << list % 32);
        list++;
    }
    return grow(size);
}

void *malloc(size_t size) {
    if (size > LARGEST) return NULL;
    uint32_t needed = block_size(size);
    block *self = find(needed);
    if (!self) return NULL;
    unlink_block(self);
    return trim(self, needed);
}

void free(void *memory) {
    if (memory) release((block *)((char *)memory - HEADER));
}

void *realloc(void *memory, size_t size) {
    if (!memory || size > LARGEST) return malloc(size);
    block *self = (block *)((char *)memory - HEADER);
    uint32_t had = self->size;
    merge_next(self);
    if (self->size >= block_size(size)) return trim(self, block_size(size));
    trim(self, had);
    void *moved = malloc(size);
    if (!moved) return NULL;
    memcpy(moved, memory, had - HEADER);
    free(memory);
    return moved;
}

void *calloc(size_t count, size_t size) {
    // NOLINTNEXTLINE(clang-analyzer-optin.portability.UnixAPI): this malloc takes a size of 0
    void *memory = size && count > LARGEST / size ? NULL : malloc(count * size);
    return memory ? memset(memory, 0, count * size) : NULL;
}
