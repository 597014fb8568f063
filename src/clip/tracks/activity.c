/* How much a track set moves, which tells a blend its still poses and idles from its strides. */
#include "clip/tracks/tracks.h"

/* About this many of a bundle's keys are read. */
#define READINGS 16

/* An exporter's rounding moves rotations by less than this. */
#define ROUNDING 1e-3

double inb_tracks_measure_activity(const inb_tracks *tracks) {
    double rotations = 0;
    double others = 0;
    const uint32_t *slots = tracks->slots;
    for (uint32_t i = 0; i < tracks->bundle_count; i++) {
        const inb_bundle *bundle = &tracks->bundles[i];
        const bool rotates = inb_slot_is_rotation(tracks->layout, *slots);
        slots += bundle->track_count;
        const size_t row = (size_t)bundle->track_count * bundle->width;
        const size_t rows_in_key = bundle->curve == INB_TRACK_CUBIC ? 3 : 1;
        const float *keys = bundle->times + bundle->key_count + rows_in_key / 2 * row;
        const size_t last = bundle->key_count - 1;
        for (size_t from = 0, to; from < last; from = to) {
            to = from + 1 + last / READINGS;
            if (to > last) to = last;
            for (size_t n = 0; n < row; n++) {
                const double before = keys[from * rows_in_key * row + n];
                const double after = keys[to * rows_in_key * row + n];
                /* A quaternion may change its sign from key to key, and be the same rotation. */
                if (rotates) rotations += inb_abs(inb_abs(after) - inb_abs(before));
                others += inb_abs(after - before);
            }
        }
    }
    return rotations > ROUNDING ? rotations : others;
}
