/*
 * Unpacks the chunks of a wasm module that a bundle holds as text. It is a small module of its own,
 * which js/engine/unpacker.ts drives. The build packs with the same code, so the two cannot
 * disagree.
 *
 * Each half of a byte is range coded with the probabilities that a model predicts for it. The model
 * has a row of 16 scores for each context, such as the last two bytes or the last four opcodes. It
 * adds the rows of the present contexts, and takes the softmax of the sum. Then it moves those rows
 * towards the value that came. It knows where an instruction's operands are, which gzip does not.
 */
#include <stdbool.h>
#include <stdint.h>
#include <string.h>
#include <wasm_simd128.h>

#include "exports.h"

enum {
    ROW_BITS = 17,
    CONTEXTS = 8,
    /* The frequencies of the 16 values add up to less than 2^FREQUENCY_BITS. */
    FREQUENCY_BITS = 15,
    /* A score this much higher makes a value twice as likely. */
    SCORE_PER_DOUBLING = 36,
    /* How far a score moves when its prediction was wholly wrong. */
    LEARNING_RATE = 11,
    DIGIT_BITS = 6,
    /* The range is kept above 2^RANGE_BITS, and a digit more still fits in 32 bits. */
    RANGE_BITS = 24,
    MOST_BYTES = 1 << 19,
};

/* What a byte is for. Each role has its own contexts. */
typedef enum {
    OPCODE,
    LOCAL,
    CONSTANT,
    FUNCTION,
    FLOAT,
    LABEL,
    ALIGNMENT,
    OFFSET,
    HEADER,
    DATA,
    ROLES
} byte_role;

/* JavaScript reads and writes these. It saves all that lies between `rows` and `bytes`. */
static struct {
    v128_t rows[(1 << ROW_BITS) + 16];
    uint8_t bytes[MOST_BYTES];
    uint8_t text[MOST_BYTES];
    /* Packing adds to the digit at each place. JavaScript carries afterwards. */
    uint32_t digit_sums[MOST_BYTES];
} shared;

static struct {
    bool is_packing;
    uint32_t next_byte, next_digit;
    uint32_t range, code;
    /* The last four of each, with the latest in the lowest byte. */
    uint32_t bytes, opcodes, bytes_of_role[ROLES];
} coder;

/* Which of the latest bytes, opcodes and bytes of the same role make up each context. */
#define LAST(count) ((uint32_t)((1ULL << 8 * (count)) - 1))
static const struct {
    uint32_t bytes[CONTEXTS], opcodes[CONTEXTS], bytes_of_role[CONTEXTS];
} masks = {
    {LAST(0), LAST(1), LAST(2), LAST(4), LAST(0), LAST(0), LAST(0), LAST(0)},
    {LAST(0), LAST(0), LAST(0), LAST(1), LAST(1), LAST(3), LAST(4), LAST(0)},
    {LAST(0), LAST(0), LAST(0), LAST(0), LAST(0), LAST(1), LAST(0), LAST(2)},
};

/* About 2^(score / SCORE_PER_DOUBLING), by writing the scores into the exponents of floats. */
static v128_t weights_of(v128_t scores) {
    const v128_t scale = wasm_i32x4_splat((1 << 23) / SCORE_PER_DOUBLING);
    return wasm_i32x4_add(wasm_i32x4_mul(scores, scale), wasm_f32x4_splat(1));
}

/* Eight weights as frequencies, each at least 1. */
static v128_t frequencies_of(const v128_t weights[2], v128_t scale) {
    /* Adding 2^23 leaves the rounded number in the low bits of a float. */
    const v128_t rounder = wasm_f32x4_splat(0x1p23F + 1);
    const v128_t first = wasm_f32x4_add(wasm_f32x4_mul(weights[0], scale), rounder);
    const v128_t second = wasm_f32x4_add(wasm_f32x4_mul(weights[1], scale), rounder);
    return wasm_i16x8_shuffle(first, second, 0, 2, 4, 6, 8, 10, 12, 14);
}

static v128_t running_totals(v128_t numbers) {
    numbers = wasm_i16x8_add(numbers, wasm_i64x2_shl(numbers, 16));
    numbers = wasm_i16x8_add(numbers, wasm_i64x2_shl(numbers, 32));
    return wasm_i16x8_add(numbers,
                          wasm_i16x8_shuffle(numbers, wasm_i16x8_splat(0), 8, 8, 8, 8, 3, 3, 3, 3));
}

/* Packs `value`, from 0 to 15, or unpacks one. Each context has 17 rows, of which this uses one. */
static uint32_t code_half(v128_t *const contexts[CONTEXTS], uint32_t row, uint32_t value) {
    while (coder.range < 1U << RANGE_BITS) {
        const uint32_t character = shared.text[coder.next_digit++];
        coder.code = (coder.code << DIGIT_BITS) + character - (character > '\\' ? '?' : '>');
        coder.range <<= DIGIT_BITS;
    }
    const uint32_t unit = coder.range >> FREQUENCY_BITS;

    v128_t low = wasm_i16x8_splat(0), high = low;
    for (int i = 0; i < CONTEXTS; i++) {
        low = wasm_i16x8_add(low, wasm_i16x8_load8x8(contexts[i] + row));
        high = wasm_i16x8_add(high, wasm_i16x8_load8x8((int8_t *)(contexts[i] + row) + 8));
    }
    const v128_t weights[] = {weights_of(wasm_i32x4_extend_low_i16x8(low)),
                              weights_of(wasm_i32x4_extend_high_i16x8(low)),
                              weights_of(wasm_i32x4_extend_low_i16x8(high)),
                              weights_of(wasm_i32x4_extend_high_i16x8(high))};
    v128_t sum = wasm_f32x4_add(wasm_f32x4_add(weights[0], weights[1]),
                                wasm_f32x4_add(weights[2], weights[3]));
    sum = wasm_f32x4_add(sum, wasm_i32x4_shuffle(sum, sum, 2, 3, 0, 1));
    sum = wasm_f32x4_add(sum, wasm_i32x4_shuffle(sum, sum, 1, 0, 3, 2));
    const v128_t scale = wasm_f32x4_div(wasm_f32x4_splat((1 << FREQUENCY_BITS) - 32), sum);
    low = frequencies_of(weights, scale);
    high = frequencies_of(weights + 2, scale);

    /* Value n has the units of the range from bounds[n] to bounds[n + 1]. */
    static uint16_t bounds[17];
    const v128_t low_ends = running_totals(low);
    const v128_t high_ends = wasm_i16x8_add(
        running_totals(high), wasm_i16x8_shuffle(low_ends, low_ends, 7, 7, 7, 7, 7, 7, 7, 7));
    wasm_v128_store(bounds + 1, low_ends);
    wasm_v128_store(bounds + 9, high_ends);
    if (coder.is_packing) {
        shared.digit_sums[coder.next_digit - 1] += unit * bounds[value];
    } else {
        const v128_t place = wasm_i16x8_splat((int16_t)(coder.code / unit));
        const v128_t beyond = wasm_i8x16_narrow_i16x8(wasm_i16x8_gt(low_ends, place),
                                                      wasm_i16x8_gt(high_ends, place));
        value = (uint32_t)__builtin_ctz(wasm_i8x16_bitmask(beyond));
    }
    coder.code -= unit * bounds[value];
    coder.range = unit * (uint32_t)(bounds[value + 1] - bounds[value]);

    /* Gradient descent: each score loses its share of the rate, and the value's score gains it. */
    const v128_t rate = wasm_i16x8_splat(LEARNING_RATE);
    const v128_t losses = wasm_i8x16_narrow_i16x8(wasm_i16x8_q15mulr_sat(low, rate),
                                                  wasm_i16x8_q15mulr_sat(high, rate));
    const v128_t values = wasm_i8x16_const(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    const v128_t gains = wasm_v128_and(wasm_i8x16_eq(values, wasm_i8x16_splat((int8_t)value)),
                                       wasm_i8x16_splat(LEARNING_RATE));
    for (int i = 0; i < CONTEXTS; i++)
        contexts[i][row] = wasm_i8x16_add_sat(contexts[i][row], wasm_i8x16_sub(gains, losses));
    return value;
}

/* Packs or unpacks the next byte, and gives it. `place` counts the bytes of an operand. */
static uint32_t code_byte(byte_role role, uint32_t place) {
    v128_t *contexts[CONTEXTS];
    for (uint32_t i = 0; i < CONTEXTS; i++) {
        const uint32_t hash = (coder.bytes & masks.bytes[i]) * 0x9E3779B1U +
                              (coder.opcodes & masks.opcodes[i]) * 0xC2B2AE3DU +
                              (coder.bytes_of_role[role] & masks.bytes_of_role[i]) * 0xD6E8FEB9U +
                              ((place * ROLES + role) * CONTEXTS + i) * 0x2545F491U;
        contexts[i] = shared.rows + (hash >> (32 - ROW_BITS));
    }
    const uint32_t given = shared.bytes[coder.next_byte];
    const uint32_t high = code_half(contexts, 0, given >> 4);
    const uint32_t byte = high << 4 | code_half(contexts, 1 + high, given & 15);
    shared.bytes[coder.next_byte++] = (uint8_t)byte;
    coder.bytes = coder.bytes << 8 | byte;
    coder.bytes_of_role[role] = coder.bytes_of_role[role] << 8 | byte;
    return byte;
}

/* A LEB128 number, or as much of one as lies before `end`. */
static uint32_t code_number(byte_role role, uint32_t end) {
    uint32_t number = 0;
    for (uint32_t place = 0, byte = 128; byte >= 128 && coder.next_byte < end; place++) {
        byte = code_byte(role, place);
        number |= (byte & 127) << (7 * place & 31);
    }
    return number;
}

static bool is_within(uint32_t opcode, uint32_t first, uint32_t last) {
    return opcode >= first && opcode <= last;
}

/*
 * Each choice depends only on the bytes before it. So a rare operand that is mistaken for an opcode
 * costs space and nothing else.
 */
static void code_instruction(uint32_t end) {
    enum { SIMD_PREFIX = 0xfd, SIMD = 0x1c0 };
    uint32_t opcode = code_byte(OPCODE, 0);
    if (opcode == SIMD_PREFIX && coder.next_byte < end) opcode = SIMD + code_byte(OPCODE, 1);
    coder.opcodes = coder.opcodes << 8 | (opcode & 255);

    uint32_t float_bytes = 0;
    if (is_within(opcode, 0x20, 0x24)) { /* local.get to global.set */
        code_number(LOCAL, end);
    } else if (is_within(opcode, 0x41, 0x42)) { /* i32.const, i64.const */
        code_number(CONSTANT, end);
    } else if (is_within(opcode, 0x28, 0x3e) || is_within(opcode, SIMD, SIMD + 11) ||
               is_within(opcode, SIMD + 84, SIMD + 93)) { /* loads and stores */
        code_number(ALIGNMENT, end);
        code_number(OFFSET, end);
    } else if (is_within(opcode, 0x02, 0x04) ||
               is_within(opcode, 0x0c, 0x0d)) { /* block to br_if */
        code_number(LABEL, end);
    } else if (opcode == 0x10) { /* call */
        code_number(FUNCTION, end);
    } else if (is_within(opcode, 0x43, 0x44)) { /* f32.const, f64.const */
        float_bytes = 4 * (opcode - 0x42);
    } else if (is_within(opcode, SIMD + 12, SIMD + 13)) { /* v128.const, i8x16.shuffle */
        float_bytes = 16;
    }
    while (float_bytes-- > 0 && coder.next_byte < end) code_byte(FLOAT, float_bytes);
}

EXPORT(void *, rows, (void)) { return shared.rows; }

EXPORT(void *, bytes, (void)) { return shared.bytes; }

EXPORT(void *, text, (void)) { return shared.text; }

EXPORT(void *, digit_sums, (void)) { return shared.digit_sums; }

/*
 * Unpacks `text` to `bytes`, or packs `bytes` to `digit_sums`, and leaves `rows` with what it has
 * learned. Gives the number of digits. js/engine/chunks.ts describes the bytes.
 */
EXPORT(uint32_t, run, (bool is_packing)) {
    memset(&coder, 0, sizeof coder);
    coder.is_packing = is_packing;
    coder.range = 1;
    for (uint32_t header; (header = code_number(HEADER, MOST_BYTES)) != 0;) {
        code_number(FUNCTION, MOST_BYTES);
        const uint32_t end = coder.next_byte + header / 2;
        while (coder.next_byte < end) {
            if (header % 2)
                code_instruction(end);
            else
                coder.opcodes = coder.opcodes << 8 | code_byte(DATA, 0) >> 5;
        }
    }
    return coder.next_digit;
}
