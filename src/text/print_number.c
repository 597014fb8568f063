/* The shortest digits that read back as the same number, laid out as JavaScript does. */
#include <inbetween/text.h>

#include "text/number.h"

/* Every digit of a positive double: 0.DIGITS * 10^point. */
typedef struct expansion {
    double number;
    char space[792];
    const char *digits;
    int32_t count, point;
} expansion;

static void expand(double number, expansion *exact) {
    exact->number = number;
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    int32_t biased = (int32_t)(bits >> 52);
    uint64_t mantissa = (bits & ((1ULL << 52) - 1)) | (uint64_t)(biased > 0) << 52;
    int32_t exponent = (biased > 0 ? biased : 1) - 1075;
    for (; mantissa % 2 == 0; mantissa /= 2) exponent++;

    /* Halving is multiplying by 5 and moving the point. */
    inb_big big = {mantissa >> 32 ? 2 : 1, {(uint32_t)mantissa, (uint32_t)(mantissa >> 32)}};
    for (int32_t left = exponent < 0 ? -exponent : exponent; left > 0;) {
        inb_big_multiply_add(&big, inb_next_power(exponent < 0 ? 5 : 2, &left), 0);
    }
    char *end = exact->space + sizeof exact->space;
    char *at = end;
    while (big.count > 0) {
        uint32_t group = inb_big_divide(&big, 1000000000);
        for (int i = 0; i < 9 && (group > 0 || big.count > 0); i++, group /= 10) {
            *--at = (char)('0' + group % 10);
        }
    }
    exact->digits = at;
    exact->point = (int32_t)(end - at) + (exponent < 0 ? exponent : 0);
    while (end > at && end[-1] == '0') end--;
    exact->count = (int32_t)(end - at);
}

/* Cuts the number to `count` digits, rounding up or down, and gives the new place of the point. */
static int32_t cut(const expansion *exact, int32_t count, bool up, char *digits) {
    memcpy(digits, exact->digits, (size_t)count);
    for (int32_t i = count; up && i-- > 0;) {
        up = digits[i] == '9';
        digits[i] = (char)(up ? '0' : digits[i] + 1);
    }
    if (up) digits[0] = '1';
    return exact->point + up;
}

/* Whether `count` digits can read back. At a power of two, only the farther rounding may. */
static bool round_trips(const expansion *exact, int32_t count, bool single, char *digits,
                        int32_t *point) {
    const char *rest = exact->digits + count;
    bool tie = count + 1 == exact->count && *rest == '5';
    bool up = count < exact->count && (tie ? rest[-1] % 2 == 1 : *rest >= '5');
    for (int tries = 0; tries < 2; tries++, up = !up) {
        *point = cut(exact, count, up, digits);
        inb_decimal decimal = {{digits, digits + count}, *point - count, false};
        if (inb_decimal_value(&decimal, single) == exact->number) return true;
    }
    return false;
}

/* Gives the count of digits. 9 always do for a float, and 17 for a double. */
static int32_t shorten(double number, bool single, char digits[17], int32_t *point) {
    expansion exact;
    expand(number, &exact);
    int32_t enough = single ? 9 : 17;
    if (exact.count < enough) enough = exact.count;
    for (int32_t too_few = 0; enough - too_few > 1;) {
        int32_t middle = (too_few + enough) / 2;
        if (round_trips(&exact, middle, single, digits, point)) {
            enough = middle;
        } else {
            too_few = middle;
        }
    }
    round_trips(&exact, enough, single, digits, point);
    return enough;
}

static char *write_positive(char *at, double number, bool single) {
    char digits[17];
    int32_t point = 0;
    int32_t count = shorten(number, single, digits, &point);
    int32_t exponent = point - 1;
    bool scientific = exponent < -6 || exponent > 20;
    if (scientific) point = 1;
    for (int32_t i = point > 0 ? 0 : point - 1; i < count || i < point; i++) {
        if (i == point) *at++ = '.';
        *at++ = (char)(i >= 0 && i < count ? digits[i] : '0');
    }
    if (!scientific) return at;
    *at++ = 'e';
    *at++ = exponent < 0 ? '-' : '+';
    if (exponent < 0) exponent = -exponent;
    for (int32_t place = 100; place > 0; place /= 10) {
        if (exponent >= place) *at++ = (char)('0' + exponent / place % 10);
    }
    return at;
}

static size_t print(double number, bool single, char *buffer, size_t capacity) {
    char text[32] = "-";
    char *at = text;
    if (number == number && __builtin_signbit(number)) {
        at++;
        number = -number;
    }
    if (number > 0 && number <= DBL_MAX) {
        *write_positive(at, number, single) = '\0';
    } else {
        const char *word = number == 0 ? "0" : number > 0 ? "Infinity" : "NaN";
        memcpy(at, word, strlen(word) + 1);
    }
    size_t length = strlen(text);
    if (capacity > 0) {
        size_t kept = length < capacity ? length : capacity - 1;
        memcpy(buffer, text, kept);
        buffer[kept] = '\0';
    }
    return length;
}

size_t inb_print_float(float number, char *buffer, size_t capacity) {
    return print(number, true, buffer, capacity);
}

size_t inb_print_double(double number, char *buffer, size_t capacity) {
    return print(number, false, buffer, capacity);
}
