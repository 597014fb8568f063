#include "gltf/sampler.h"

#include <stdlib.h>

#include "support/report.h"

#define LEAST_GAP 1e-9F /* seconds; the floats just after 0 are too small to divide by */

/* The probes that are shared among the segments, and the fewest that one gets. */
#define PROBES 4096
#define LEAST_PROBES 5

/* The error may peak between two probes, and so is stated this much higher than it was seen. */
#define MARGIN 1.1

static float float_at_or_before(double seconds) {
    float nearest = (float)seconds;
    return nearest > seconds ? nextafterf(nearest, 0) : nearest;
}

/* Times must rise, so a jump takes the one step of a float that ends on its instant. */
static bool round_times(const fit_track *track, float *times) {
    const track_key *keys = track->keys;
    for (size_t i = 0; i < track->count; i++) {
        double exact = (keys[i].time - keys[0].time) / 1000;
        float time = (float)exact;
        if (i + 1 < track->count && keys[i + 1].time == keys[i].time) {
            time = nextafterf(float_at_or_before(exact), 0);
        } else if (i > 0 && keys[i].jumps) {
            time = float_at_or_before(exact);
        }
        times[i] = time;
        if (i == 0) continue;
        times[i] = fmaxf(time, fmaxf(nextafterf(times[i - 1], INFINITY), times[i - 1] + LEAST_GAP));
        if (times[i] - exact > 16 * fmax(exact * FLT_EPSILON, LEAST_GAP)) return false;
    }
    return true;
}

static bool only_steps(const fit_track *track) {
    for (size_t i = 1; i < track->count; i++) {
        const track_key *key = &track->keys[i];
        if (!key->jumps && !vector_equal(key[-1].value, key->value)) return false;
    }
    return !track->cubic;
}

static float *put(float *at, vector value, size_t width) {
    for (size_t i = 0; i < width; i++) at[i] = (float)value.at[i];
    return at + width;
}

static void put_values(const fit_track *track, gltf_sampler *sampler) {
    const float *times = sampler->times;
    float *at = sampler->values;
    for (size_t i = 0; i < track->count; i++) {
        const track_key *key = &track->keys[i];
        if (track->cubic) {
            double before = i == 0 ? 1 : (double)times[i] - times[i - 1];
            at = put(at, vector_scale(key->arrive, 1 / before), sampler->width);
        }
        at = put(at, key->value, sampler->width);
        if (track->cubic) {
            bool last = i + 1 == track->count;
            double after = last ? 1 : (double)times[i + 1] - times[i];
            at = put(at, vector_scale(last ? (vector){{0}} : key[1].leave, 1 / after),
                     sampler->width);
        }
    }
}

/* A STEP sampler needs no key before a jump. */
static void drop_repeats(const fit_track *track, gltf_sampler *sampler) {
    size_t count = 0;
    for (size_t i = 0; i < track->count; i++) {
        const track_key *key = &track->keys[i];
        if (i > 0 && i + 1 < track->count && vector_equal(key[-1].value, key->value)) continue;
        put(sampler->values + count * sampler->width, key->value, sampler->width);
        sampler->times[count++] = sampler->times[i];
    }
    sampler->key_count = count;
}

/* Plays the numbers as the standard says, beside the curve. */
typedef struct audit {
    const fit_curve *curve;
    const fit_track *track;
    const gltf_sampler *sampler;
    size_t key; /* the last that was played from */
} audit;

static vector stored(const gltf_sampler *sampler, size_t index) {
    vector value = {{0}};
    for (size_t i = 0; i < sampler->width; i++) {
        value.at[i] = sampler->values[index * sampler->width + i];
    }
    return value;
}

static vector play(audit *self, double seconds) {
    const gltf_sampler *sampler = self->sampler;
    const float *times = sampler->times;
    while (self->key > 0 && seconds < times[self->key]) self->key--;
    while (self->key + 2 < sampler->key_count && seconds >= times[self->key + 1]) self->key++;
    size_t key = self->key;
    double length = (double)times[key + 1] - times[key];
    double u = fmin(fmax((seconds - times[key]) / length, 0), 1);
    vector value;
    if (self->track->cubic) {
        value = vector_hermite(
            stored(sampler, 3 * key + 1), vector_scale(stored(sampler, 3 * key + 2), length),
            vector_scale(stored(sampler, 3 * key + 3), length), stored(sampler, 3 * key + 4), u);
    } else {
        value = (self->curve->turns ? quaternion_slerp : vector_lerp)(stored(sampler, key),
                                                                      stored(sampler, key + 1), u);
    }
    return self->curve->turns ? quaternion_normalize(value) : value;
}

static double error_at(audit *self, double time) {
    const fit_curve *curve = self->curve;
    vector played = play(self, (time - self->track->keys[0].time) / 1000);
    return curve_distance(curve, played, curve->sample(curve->source, time));
}

static double error_between(audit *self, double from, double to, size_t probes) {
    double error = 0;
    for (size_t i = 0; from <= to && i <= probes; i++) {
        error = fmax(error, error_at(self, from + (to - from) * (double)i / (double)probes));
    }
    return error;
}

/* A key may come an instant after another because the curve jumps, or because it is that fast. */
static bool ends_jump(const audit *self, size_t index) {
    const fit_curve *curve = self->curve;
    if (index == 0 || index >= self->track->count || !self->track->keys[index].jumps) return false;
    const track_key *to = &self->track->keys[index];
    const track_key *from = to - 1;
    double near = curve_distance(curve, from->value, to->value) / 8;
    for (int i = 0; to->time > from->time && i < 3; i++) {
        vector real =
            curve->sample(curve->source, from->time + (to->time - from->time) * (0.21 + 0.31 * i));
        if (curve_distance(curve, real, from->value) > near &&
            curve_distance(curve, real, to->value) > near) {
            return false;
        }
    }
    return true;
}

static double measure(audit *self, double tolerance) {
    const track_key *keys = self->track->keys;
    size_t count = self->track->count;
    size_t probes = LEAST_PROBES + PROBES / count;
    double span = keys[count - 1].time - keys[0].time;
    double worst = 0;
    bool jumped = true;
    bool jumps = ends_jump(self, 1);
    for (size_t i = 1; i < count; i++) {
        bool will_jump = i + 1 == count || ends_jump(self, i + 1);
        /* Rounding moves each key, and the error peaks at the place that it had or has. */
        double from = keys[0].time + self->sampler->times[i - 1] * 1000.0;
        double to = keys[0].time + self->sampler->times[i] * 1000.0;
        double margin =
            4 * fmax(self->curve->tick, breaks_margin(to, span)) + 2 * self->curve->blur;
        double early = jumped ? fmax(from, keys[i - 1].time) + margin : keys[i - 1].time;
        double late = will_jump ? fmin(to, keys[i].time) - margin : keys[i].time;
        if (!jumps) {
            double error = error_between(self, early, late, probes);
            if (!will_jump && to > early) error = fmax(error, error_at(self, to));
            if (error > 0.8 * fmax(worst, tolerance)) {
                error = fmax(error, error_between(self, early, late, 4 * probes + 1));
            }
            worst = fmax(worst, error);
        }
        jumped = jumps;
        jumps = will_jump;
    }
    return worst * MARGIN;
}

bool sampler_make(const fit_curve *curve, const fit_track *track, double tolerance,
                  gltf_sampler *sampler) {
    bool steps = only_steps(track);
    size_t width = curve->turns ? 4 : 3;
    size_t per_key = track->cubic ? 3 : 1;
    *sampler = (gltf_sampler){
        .interpolation = steps          ? "STEP"
                         : track->cubic ? "CUBICSPLINE"
                                        : "LINEAR",
        .times = cli_allocate(NULL, track->count, sizeof(float)),
        .values = cli_allocate(NULL, track->count * per_key * width, sizeof(float)),
        .key_count = track->count,
        .values_per_key = per_key,
        .width = width,
    };
    if (!round_times(track, sampler->times)) {
        sampler_free(sampler);
        return false;
    }
    put_values(track, sampler);
    sampler->error = measure(&(audit){curve, track, sampler, 0}, tolerance);
    if (steps) drop_repeats(track, sampler);
    return true;
}

void sampler_free(gltf_sampler *sampler) {
    free(sampler->times);
    free(sampler->values);
    *sampler = (gltf_sampler){0};
}
