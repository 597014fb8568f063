/* Numbers and their units. Decimal becomes binary with correct rounding, in any locale. */
#ifndef INB_TEXT_NUMBER_H
#define INB_TEXT_NUMBER_H

#include "text/scan.h"

/* A number as it was written. A unit can scale it, with no rounding, through its exponent. */
typedef struct inb_decimal {
    inb_slice digits; /* may hold one point */
    int32_t exponent;
    bool negative;
} inb_decimal;

/* Takes a number such as -1.5e3, +1 or .5. If none comes next, it takes nothing. */
bool inb_scan_decimal(inb_slice *text, inb_decimal *decimal);

/* The nearest double, or with `single` the nearest float; ties go to even. May be infinite. */
double inb_decimal_value(const inb_decimal *decimal, bool single);

/* What a number may look like. Combine these with |. */
typedef enum inb_number_form {
    INB_NUMBER_PLAIN = 0,
    INB_NUMBER_SINGLE = 1,  /* is rounded to a float */
    INB_NUMBER_TIME = 2,    /* is in ms, or has s or ms after it */
    INB_NUMBER_PERCENT = 4, /* may have % after it */
    INB_NUMBER_ANGLE = 8,   /* is in degrees, or has a CSS angle unit after it */
    INB_NUMBER_MARKED = 16, /* may have +=, -= or = before it, which inb_scan_number skips */
    INB_NUMBER_RADIANS = 32 /* with INB_NUMBER_ANGLE: is in radians in place of degrees */
} inb_number_form;

/* Takes +=, -= or =, and gives its first character; or takes nothing and gives 0. */
int inb_scan_mark(inb_slice *text);

/* Takes a number with its unit, and the spaces after it. If none comes next, takes nothing. */
bool inb_scan_number(inb_slice *text, unsigned form, double *number);

/* A whole number that holds 800 digits with room to divide them by 5^1130. Low limbs first. */
typedef struct inb_big {
    uint32_t count;
    uint32_t limbs[176];
} inb_big;

void inb_big_multiply_add(inb_big *big, uint32_t factor, uint32_t addend);

/* The highest power of `base` (2 to 5) up to `*left` that is sure to fit a limb. Lowers `*left`. */
static inline uint32_t inb_next_power(uint32_t base, int32_t *left) {
    uint32_t power = 1;
    for (int i = 0; *left > 0 && i < 13; i++, --*left) power *= base;
    return power;
}

/* Gives the remainder. */
uint32_t inb_big_divide(inb_big *big, uint32_t divisor);

#endif
