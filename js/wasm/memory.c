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

/* A block's memory begins at `next`, so a block in use costs two words. */
typedef struct block {
    uint32_t size_before;
    uint32_t size : 31, free : 1;
    struct block *next, **link;
} block;

#define HEADER offsetof(block, next)

static block *lists[LISTS];
/* A bit for each list that may have a block. */
static uint32_t stocked[LISTS / 32];
/* An empty block in use, which closes the heap. */
static block *end;

static block *after(block *it) { return (block *)((char *)it + it->size); }

static uint32_t list_of(uint32_t size) {
    uint32_t power = 31 - (uint32_t)__builtin_clz(size);
    return power * 8 + (size >> (power - 3) & 7);
}

static void resize(block *it, uint32_t size) {
    it->size = size;
    after(it)->size_before = size;
}

static void take(block *it) {
    *it->link = it->next;
    if (it->next) it->next->link = it->link;
    it->free = false;
}

/* Grows a block over the next one, if that is free. */
static void absorb(block *it) {
    block *next = after(it);
    if (!next->free || (uint32_t)it->size + next->size > LARGEST) return;
    take(next);
    resize(it, (uint32_t)it->size + next->size);
}

static block *release(block *it) {
    absorb(it);
    block *before = (block *)((char *)it - it->size_before);
    if (before->free && (uint32_t)before->size + it->size <= LARGEST) {
        take(before);
        resize(before, (uint32_t)before->size + it->size);
        it = before;
    }
    it->free = true;
    const uint32_t list = list_of(it->size);
    stocked[list / 32] |= 1U << list % 32;
    it->link = &lists[list];
    it->next = *it->link;
    if (it->next) it->next->link = &it->next;
    *it->link = it;
    return it;
}

/* Frees what a block has beyond `size`, and returns its memory. */
static void *trim(block *it, uint32_t size) {
    uint32_t spare = it->size - size;
    if (spare) {
        resize(it, size);
        after(it)->free = false;
        resize(after(it), spare);
        release(after(it));
    }
    return &it->next;
}

/* Each growth makes JavaScript renew its views, so it is by an eighth of the memory at least. */
static block *grow(uint32_t size) {
    size_t pages = size / PAGE + 2;
    size_t generous = __builtin_wasm_memory_size(0) / 8;
    if (pages < generous) pages = generous;
    size_t old = __builtin_wasm_memory_grow(0, pages);
    if (old == SIZE_MAX) return NULL;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): new pages are known only by their number
    char *start = (char *)(old * PAGE);
    block *it = end ? end : (block *)(start + ALIGNMENT - HEADER);
    end = (block *)(start + pages * PAGE - HEADER);
    resize(it, (uint32_t)((char *)end - (char *)it));
    return release(it);
}

static uint32_t block_size(size_t size) {
    return (size + HEADER + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
}

static block *find(uint32_t size) {
    for (uint32_t list = list_of(size); list < LISTS;) {
        const uint32_t ahead = stocked[list / 32] >> list % 32;
        list += ahead ? (uint32_t)__builtin_ctz(ahead) : 32 - list % 32;
        if (!ahead) continue;
        /* Only in its own list can a block be too small. */
        if (lists[list] && lists[list]->size >= size) return lists[list];
        if (!lists[list]) stocked[list / 32] &= ~(1U << list % 32);
        list++;
    }
    return grow(size);
}

void *malloc(size_t size) {
    if (size > LARGEST) return NULL;
    uint32_t needed = block_size(size);
    block *it = find(needed);
    if (!it) return NULL;
    take(it);
    return trim(it, needed);
}

void free(void *memory) {
    if (memory) release((block *)((char *)memory - HEADER));
}

void *realloc(void *memory, size_t size) {
    if (!memory || size > LARGEST) return malloc(size);
    block *it = (block *)((char *)memory - HEADER);
    uint32_t had = it->size;
    absorb(it);
    if (it->size >= block_size(size)) return trim(it, block_size(size));
    trim(it, had);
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
