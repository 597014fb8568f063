/* From a time to the rows of a bundle that make its value, and their weights. */
#include "clip/tracks/tracks.h"

/* The key at or before `time`, which is before the last key. It first guesses even spacing. */
static uint32_t key_before(const float *times, uint32_t last, double time) {
    uint32_t key = (uint32_t)((time - times[0]) / ((double)times[last] - times[0]) * last);
    if (key < last && times[key] <= time && time < times[key + 1]) return key;
    key = 0;
    for (uint32_t span = last; span > 1; span -= span / 2) {
        key += times[key + span / 2] <= time ? span / 2 : 0;
    }
    return key;
}

void inb_bundle_locate(const inb_bundle *bundle, double time, const inb_blend_input *input,
                       inb_key_mix *mix) {
    const float *times = bundle->times;
    const uint32_t last = bundle->key_count - 1;
    const bool cubic = bundle->curve == INB_TRACK_CUBIC;
    const size_t row = (size_t)bundle->track_count * bundle->width;
    const size_t stride = cubic ? 3 * row : row;
    const float *first = times + bundle->key_count + (cubic ? row : 0);

    const bool between = time >= times[0] && time < times[last];
    const uint32_t key = between ? key_before(times, last, time) : time < times[0] ? 0 : last;
    const bool moves = between && bundle->curve != INB_TRACK_STEP;
    const float span = moves ? times[key + 1] - times[key] : 0;
    const float s = moves ? (float)(time - times[key]) / span : 0;
    const float *from = first + key * stride;
    const float *to = moves ? from + stride : from;
    mix->rows[0] = from;
    mix->rows[1] = to;
    mix->weights[0] = s;
    mix->curved = cubic || (moves && bundle->curve == INB_TRACK_SMOOTH);
    if (!mix->curved) return;

    /* Hermite's basis. */
    float *weights = mix->weights;
    weights[1] = s * s * (3 - 2 * s);
    weights[0] = 1 - weights[1];
    weights[2] = s * (s - 1) * (s - 1) * span;
    weights[3] = s * s * (s - 1) * span;
    if (cubic) {
        mix->rows[2] = from + row;
        mix->rows[3] = to - row;
        return;
    }

    /* A smooth track's tangent is the mean of the slopes on either side; at a level end, 0. */
    const bool level_in = key == 0 && !input->loops_in;
    const bool level_out = key + 1 == last && !input->loops_out;
    const uint32_t before = level_in ? 1 : (key ? key : last) - 1;
    const uint32_t after = level_out ? key : key + 1 == last ? 1 : key + 2;
    const float gap_in = level_in ? span : times[before + 1] - times[before];
    const float gap_out = level_out ? span : times[after] - times[after - 1];
    const float in = gap_in > 0 ? weights[2] / (2 * gap_in) : 0;
    const float out = gap_out > 0 ? weights[3] / (2 * gap_out) : 0;
    const float across = (weights[2] + weights[3]) / (2 * span);
    weights[0] += in - across;
    weights[1] += across - out;
    weights[2] = -in;
    weights[3] = out;
    mix->rows[2] = first + before * stride;
    mix->rows[3] = first + after * stride;
}

/* Finds a slot's track at `time` ms. The mix's rows start at that track. NULL if it has no keys. */
static const inb_bundle *locate_track(const inb_blend_input *input, uint32_t slot, double time,
                                      inb_key_mix *mix) {
    const inb_tracks *tracks = input->tracks;
    const uint32_t *slots = tracks->slots;
    for (uint32_t i = 0; i < tracks->bundle_count; i++) {
        const inb_bundle *bundle = &tracks->bundles[i];
        for (size_t lane = 0; lane < bundle->track_count; lane++) {
            if (*slots++ != slot) continue;
            inb_bundle_locate(bundle, time / tracks->time_unit, input, mix);
            for (size_t row = 0; row < (mix->curved ? 4 : 2); row++) mix->rows[row] += lane;
            return bundle;
        }
    }
    return NULL;
}

void inb_add_translation(const inb_blend_input *input, uint32_t node, double time, double factor,
                         double sum[3]) {
    inb_key_mix mix;
    const inb_bundle *bundle = factor != 0 ? locate_track(input, 3 * node, time, &mix) : NULL;
    if (!bundle) return;
    if (!mix.curved) {
        mix.weights[1] = mix.weights[0];
        mix.weights[0] = 1 - mix.weights[1];
    }
    for (size_t n = 0; n < (mix.curved ? 12 : 6); n++) {
        sum[n % 3] += factor * mix.weights[n / 3] * mix.rows[n / 3][n % 3 * bundle->track_count];
    }
}

inb_vector inb_sample_rotation(const inb_blend_input *input, uint32_t node, double time) {
    const uint32_t slot = 3 * node + INB_TRACK_ROTATION;
    inb_key_mix mix;
    const inb_bundle *bundle = locate_track(input, slot, time, &mix);
    if (!bundle) {
        const inb_tracks *tracks = input->tracks;
        return tracks->differences ? INB_IDENTITY_QUATERNION
                                   : inb_unit_quaternion(tracks->layout->rest + 4 * (size_t)slot);
    }
    inb_vector rows[4];
    inb_vector sum = {{0}};
    for (size_t row = 0; row < (mix.curved ? 4 : 2); row++) {
        for (size_t i = 0; i < 4; i++) rows[row].v[i] = mix.rows[row][i * bundle->track_count];
        if (mix.curved) sum = inb_add_scaled(&sum, &rows[row], mix.weights[row]);
    }
    if (!mix.curved) sum = inb_slerp(&rows[0], &rows[1], mix.weights[0]);
    inb_normalize(&sum);
    return sum;
}
