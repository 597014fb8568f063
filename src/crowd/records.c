/* The 32 bytes that a shader is given for each member in view: see inb_member_record. */
#include "crowd/crowd.h"
#include "crowd/host.h"

/* Only the wasm modules write records. */
#ifdef __wasm_simd128__
#define INB_LANES 4
#include "math/lanes.h"

uint32_t inb_pack_color(const float rgb[3]) {
    const vreal color = v_clamp((vreal){rgb[0], rgb[1], rgb[2], 0}, 0, 65000);
    vreal largest = v_max(v_max(color, PICK(color, color, 1, 2, 0, 3)),
                          v_max(PICK(color, color, 2, 0, 1, 3), v_splat(0x1p-16F)));
    /* A number that rounds up to a power of two takes that power's exponent. */
    const vbits exponent = (v_to_bits(largest) + (1 << 14)) >> 23;
    const vbits parts = v_to_bits(color * v_from_bits((262 - exponent) << 23) + ROUNDER) & 511;
    return parts[0] | parts[1] << 9 | parts[2] << 18 | (exponent[0] - 111) << 27;
}

/* Rounds a base's columns to whole steps. `step` is given in the upper half of a float. */
LANES_INLINE void write_record(const float *base, uint32_t step, uint32_t palette, uint32_t color,
                               inb_member_record *record) {
    const vreal per_step = 1 / v_from_bits((vbits){0} + step);
    vbits rows = {0};
    for (size_t column = 0; column < 3; column++) {
        const vreal rounded = v_load(base + 4 * column) * per_step + (ROUNDER + 511);
        rows |= (v_to_bits(rounded) & 1023) << (10 * column);
    }
    vbits head = v_to_bits(v_load(base + 12));
    head[3] = step | palette;
    rows[3] = color;
    memcpy(record->translation, &head, sizeof head);
    memcpy(record->rows, &rows, sizeof rows);
}

/* The least step that is the upper half of a float, and of which 511 reach `scale`. */
LANES_INLINE uint32_t step_for(float scale) {
    const float step = inb_clamp(scale * (1.0001F / 511), 0x1p-100F, 0x1p100F);
    uint32_t bits;
    memcpy(&bits, &step, sizeof bits);
    return (bits + 0xFFFF) & 0xFFFF0000;
}

/* Finds the matrix that the record's rounded base turns into the true base; false if none can. */
static bool find_remainder(const inb_member_record *record, const float *base, float *remainder) {
    const double step = v_from_bits((vbits){0} + (record->step_and_palette & 0xFFFF0000))[0];
    double rounded[3][3];
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            rounded[column][row] = (double)(record->rows[row] >> 10 * column & 1023) - 511;
        }
    }
    /* The rows of the inverse are the cross products of the columns, over the determinant. */
    double inverse[3][3];
    for (int i = 0; i < 3; i++) {
        const double *a = rounded[(i + 1) % 3];
        const double *b = rounded[(i + 2) % 3];
        for (int k = 0; k < 3; k++) {
            inverse[i][k] = a[(k + 1) % 3] * b[(k + 2) % 3] - a[(k + 2) % 3] * b[(k + 1) % 3];
        }
    }
    double determinant = 0;
    for (int k = 0; k < 3; k++) determinant += inverse[0][k] * rounded[0][k];
    if (determinant == 0) return false;
    memcpy(remainder, inb_identity_matrix, sizeof inb_identity_matrix);
    for (size_t column = 0; column < 3; column++) {
        const float *from = base + 4 * column;
        for (size_t i = 0; i < 3; i++) {
            const double sum =
                inverse[i][0] * from[0] + inverse[i][1] * from[1] + inverse[i][2] * from[2];
            remainder[4 * column + i] = (float)(sum / (determinant * step));
        }
    }
    return true;
}

void inb_crowd_write_records(inb_crowd *crowd, const inb_crowd_entry *entries,
                             const inb_selection *selection, const uint32_t *colors,
                             inb_member_record *records, float *palettes) {
    const float *bases = crowd->members.bases;
    const float *scales = crowd->members.scales;
    const uint32_t total = selection->starts[INB_BATCH_COUNT];
    for (uint32_t i = 0; i < total; i++) {
        const size_t member = entries[i].member;
        write_record(bases + 16 * member, step_for(scales[member]), entries[i].palette,
                     colors[member], &records[i]);
    }
    for (uint32_t i = selection->starts[INB_BATCH_EXACT]; i < total; i++) {
        float remainder[16];
        const size_t member = entries[i].member;
        const bool is_found = find_remainder(&records[i], bases + 16 * member, remainder);
        inb_member_pose(crowd, entries[i].member);
        inb_crowd_skin(crowd, is_found ? remainder : NULL,
                       palettes + entries[i].palette * inb_palette_floats(crowd));
    }
}
#endif
