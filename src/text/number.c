#include "text/number.h"

#define DEGREES_PER_RADIAN 57.29577951308232

/* A point halfway between two doubles has at most 768 digits, so later ones only break a tie. */
#define MOST_DIGITS 800
/* Above any count of digits in a text, so that a larger exponent changes nothing. */
#define MOST_EXPONENT 100000000

static bool scan_sign(inb_slice *text) {
    int sign = inb_peek(text);
    if (sign == '+' || sign == '-') inb_next(text);
    return sign == '-';
}

bool inb_scan_decimal(inb_slice *text, inb_decimal *decimal) {
    inb_slice rest = *text;
    decimal->negative = scan_sign(&rest);
    decimal->digits.at = rest.at;
    decimal->exponent = 0;
    bool point = false;
    for (; rest.at < rest.end && (inb_is_digit(*rest.at) || (*rest.at == '.' && !point));) {
        point |= *rest.at++ == '.';
    }
    decimal->digits.end = rest.at;
    if (inb_length(&decimal->digits) == point) return false;
    text->at = rest.at;
    if ((inb_next(&rest) | 32) != 'e') return true;
    bool negative = scan_sign(&rest);
    while (inb_is_digit(inb_peek(&rest))) {
        int digit = inb_next(&rest) - '0';
        if (decimal->exponent < MOST_EXPONENT) decimal->exponent = decimal->exponent * 10 + digit;
        text->at = rest.at;
    }
    if (negative) decimal->exponent = -decimal->exponent;
    return true;
}

void inb_big_multiply_add(inb_big *big, uint32_t factor, uint32_t addend) {
    uint64_t carry = addend;
    for (uint32_t i = 0; i < big->count; i++, carry >>= 32) {
        carry += (uint64_t)big->limbs[i] * factor;
        big->limbs[i] = (uint32_t)carry;
    }
    if (carry) big->limbs[big->count++] = (uint32_t)carry;
}

uint32_t inb_big_divide(inb_big *big, uint32_t divisor) {
    uint64_t rest = 0;
    for (uint32_t i = big->count; i-- > 0; rest %= divisor) {
        rest = rest << 32 | big->limbs[i];
        big->limbs[i] = (uint32_t)(rest / divisor);
    }
    if (big->count > 0 && big->limbs[big->count - 1] == 0) big->count--;
    return (uint32_t)rest;
}

/* The bits of big * 2^exponent. `big` has two limbs or more; `inexact` if it was rounded down. */
static uint64_t round_to_bits(inb_big *big, int32_t exponent, bool inexact, bool single) {
    int32_t precision = single ? 24 : 53;
    int32_t bias = single ? 127 : 1023;
    int32_t spare = __builtin_clz(big->limbs[big->count - 1]);
    inb_big_multiply_add(big, 1U << spare, 0);
    uint64_t top = (uint64_t)big->limbs[big->count - 1] << 32 | big->limbs[big->count - 2];
    for (uint32_t i = 0; i + 2 < big->count; i++) inexact |= big->limbs[i] != 0;

    int32_t biased = exponent + (int32_t)big->count * 32 - spare - 1 + bias;
    if (biased > 2 * bias) return (uint64_t)(2 * bias + 1) << (precision - 1);
    int32_t dropped = 64 - precision;
    if (biased < 1) {
        dropped += 1 - biased;
        biased = 1;
    }
    if (dropped > 64) return 0;
    uint64_t halves = top >> (dropped - 1);
    inexact |= halves << (dropped - 1) != top;
    uint64_t rounded = halves / 2 + (halves & 1 && (inexact || halves & 2));
    /* The leading bit, and any carry from rounding, add themselves to the exponent. */
    return ((uint64_t)(biased - 1) << (precision - 1)) + rounded;
}

static uint64_t decimal_to_bits(const inb_decimal *decimal, bool single) {
    inb_big big;
    big.count = 0;
    int32_t exponent = decimal->exponent;
    int32_t digits = 0;
    bool point = false;
    bool inexact = false;
    for (const char *at = decimal->digits.at; at < decimal->digits.end; at++) {
        if (*at == '.') {
            point = true;
        } else if (digits < MOST_DIGITS) {
            inb_big_multiply_add(&big, 10, (uint32_t)(*at - '0'));
            digits += big.count > 0;
            exponent -= point;
        } else {
            inexact |= *at != '0';
            exponent += !point;
        }
    }
    if (digits == 0 || digits + exponent < -330) return 0;
    if (exponent > 310) exponent = 310;

    /* 10^n is 5^n * 2^n. Zeros below the digits leave 64 bits after dividing, as 5^13 < 2^32. */
    uint32_t zeros = 3 + (exponent < 0 ? (uint32_t)-exponent / 13 : 0);
    memmove(big.limbs + zeros, big.limbs, big.count * sizeof *big.limbs);
    memset(big.limbs, 0, zeros * sizeof *big.limbs);
    big.count += zeros;
    for (int32_t left = exponent < 0 ? -exponent : exponent; left > 0;) {
        uint32_t power = inb_next_power(5, &left);
        if (exponent > 0) {
            inb_big_multiply_add(&big, power, 0);
        } else {
            inexact |= inb_big_divide(&big, power) != 0;
        }
    }
    return round_to_bits(&big, exponent - 32 * (int32_t)zeros, inexact, single);
}

/* A short number is a quotient of two exact floats, which one division rounds right. Else -1. */
static double short_value(const inb_decimal *decimal) {
    if (decimal->exponent || inb_length(&decimal->digits) > 7) return -1;
    int32_t whole = 0;
    int32_t scale = 0;
    for (const char *at = decimal->digits.at; at < decimal->digits.end; at++) {
        scale = *at == '.' ? 1 : scale * 10;
        if (*at != '.') whole = whole * 10 + (*at - '0');
    }
    return (double)whole / (scale ? scale : 1);
}

static double long_value(const inb_decimal *decimal, bool single) {
    union {
        uint64_t bits;
        double number;
    } wide = {decimal_to_bits(decimal, single)};
    union {
        uint32_t bits;
        float number;
    } narrow = {(uint32_t)wide.bits};
    return single ? narrow.number : wide.number;
}

double inb_decimal_value(const inb_decimal *decimal, bool single) {
    double size = short_value(decimal);
    if (size < 0) size = long_value(decimal, single);
    if (single) size = (float)size;
    return decimal->negative ? -size : size;
}

int inb_scan_mark(inb_slice *text) {
    inb_slice rest = *text;
    int mark = inb_peek(&rest);
    if (mark == '+' || mark == '-') inb_next(&rest);
    if (inb_next(&rest) != '=') return 0;
    inb_skip_spaces(&rest);
    *text = rest;
    return mark;
}

bool inb_scan_number(inb_slice *text, unsigned form, double *number) {
    inb_slice rest = *text;
    inb_decimal decimal;
    if (form & INB_NUMBER_MARKED) inb_scan_mark(&rest);
    if (!inb_scan_decimal(&rest, &decimal)) return false;
    inb_slice after = rest;
    double factor = 1;
    inb_skip_spaces(&after);
    if (form & INB_NUMBER_PERCENT && inb_peek(&after) == '%') {
        decimal.exponent -= 2;
        rest.at = after.at + 1;
    } else if (form & (INB_NUMBER_TIME | INB_NUMBER_ANGLE) && inb_is_letter(inb_peek(&after))) {
        inb_slice word = inb_next_word(&after);
        bool is_time = form & INB_NUMBER_TIME;
        int unit = inb_match(&word, is_time ? "ms s" : "deg grad rad turn");
        if (unit >= 0) rest = after;
        if (unit > 0 && is_time) decimal.exponent += 3;
        if (unit > 0 && !is_time) factor = unit == 1 ? 0.9 : unit == 2 ? DEGREES_PER_RADIAN : 360;
        if (unit >= 0 && form & INB_NUMBER_RADIANS) factor /= DEGREES_PER_RADIAN;
    }
    int next = inb_peek(&rest);
    if (next != INB_CHAR_END && next != ' ' && next != ',' && next != ')' && next != '/') {
        return false;
    }
    inb_skip_spaces(&rest);
    *text = rest;
    *number = inb_decimal_value(&decimal, form & INB_NUMBER_SINGLE && factor == 1) * factor;
    return true;
}
