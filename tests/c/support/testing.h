/* cmocka, and what most tests need beside it. */
#ifndef TESTING_H
#define TESTING_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <inbetween/inbetween.h>

#define TEST(name) static void name(void **state __attribute__((unused)))

#define assert_ok(call) assert_int_equal((call), INB_OK)
#define assert_near(actual, expected, tolerance)                                                   \
    check_near((actual), (expected), (tolerance), __FILE__, __LINE__)
void check_near(double actual, double expected, double tolerance, const char *file, int line);

/* Counts live blocks and bytes, and fails the allocation numbered `fail_at`, from 1. */
typedef struct counting_allocator {
    inb_allocator allocator;
    size_t allocations, live_blocks, live_bytes, fail_at;
    bool fails_all;
} counting_allocator;

void counting_allocator_init(counting_allocator *counter);

#endif
