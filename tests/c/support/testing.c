#include "support/testing.h"

#include <math.h>
#include <stdlib.h>

void check_near(double actual, double expected, double tolerance, const char *file, int line) {
    if (fabs(actual - expected) <= tolerance) return;
    print_error("%.12g is not within %g of %.12g\n", actual, tolerance, expected);
    _fail(file, line);
}

typedef union block_header {
    size_t size;
    max_align_t alignment;
} block_header;

static void *count_reallocate(void *user, void *block, size_t size) {
    counting_allocator *counter = user;
    block_header *old = block ? (block_header *)block - 1 : NULL;
    size_t old_size = old ? old->size : 0;
    if (size == 0) {
        counter->live_blocks--;
        counter->live_bytes -= old_size;
        free(old);
        return NULL;
    }
    if (++counter->allocations == counter->fail_at || counter->fails_all) return NULL;
    block_header *header = realloc(old, sizeof *header + size);
    if (!header) return NULL;
    header->size = size;
    counter->live_blocks += block == NULL;
    counter->live_bytes += size - old_size;
    return header + 1;
}

void counting_allocator_init(counting_allocator *counter) {
    *counter = (counting_allocator){.allocator = {count_reallocate, counter}};
}
