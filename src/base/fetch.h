/* Asking for memory ahead of its use, so that the waits for several places overlap. */
#ifndef INB_BASE_FETCH_H
#define INB_BASE_FETCH_H

#include <stddef.h>
#include <stdint.h>

#define INB_CACHE_LINE 64

/*
 * WebAssembly has no prefetch, but loads that nothing waits on overlap just as well. GCC takes a
 * function that only prefetches for one that does nothing, unless it is inlined.
 */
#define INB_FETCHER static inline __attribute__((always_inline)) void

INB_FETCHER inb_fetch(const void *address) {
#ifdef __wasm__
    (void)*(const volatile char *)address;
#else
    __builtin_prefetch(address);
#endif
}

INB_FETCHER inb_fetch_all(const void *address, size_t size) {
    for (size_t at = 0; at < size; at += INB_CACHE_LINE) inb_fetch((const char *)address + at);
    inb_fetch((const char *)address + size - 1);
}

/* The first lines of a block, whose size is itself among what has to be fetched. */
INB_FETCHER inb_fetch_head(const void *block) {
    const size_t lines = 4;
#ifdef __wasm__
    /* A load past the end of the memory would trap. */
    if (((uintptr_t)block + lines * INB_CACHE_LINE) / 65536 >= __builtin_wasm_memory_size(0))
        return;
#endif
    for (size_t line = 0; line < lines; line++)
        inb_fetch((const char *)block + line * INB_CACHE_LINE);
}

#endif
