#include "clip/keyframes/path.h"

/*
 * A key curve is measured as this many chords. Each bends by a few degrees, so is about 0.1% short.
 */
#define MAX_CHORDS 64
#define BISECTIONS 24
/* Half the change in `s` over which a direction is measured. */
#define DIFFERENCE_STEP 1e-5
/* The fraction at each end of a curve that gives the direction of overshoot. */
#define END_FRACTION 0.01

/* A Bézier curve with many keys bends little between two of them, so it needs fewer chords. */
static uint32_t count_chords(const inb_clip *clip) {
    if (inb_path_is_straight(clip)) return 1;
    bool long_bezier = clip->details->interpolation == INB_INTERPOLATION_BEZIER && clip->count > 64;
    return long_bezier ? MAX_CHORDS / 8 : MAX_CHORDS;
}

static double distance(const inb_vector *a, const inb_vector *b) {
    inb_vector apart = inb_add_scaled(a, b, -1);
    return inb_sqrt(inb_dot(&apart, &apart));
}

/* Fills `lengths` with the length up to the end of each chord. Returns the number of chords. */
static uint32_t measure(const inb_key_curve *curve, double lengths[MAX_CHORDS + 1]) {
    uint32_t chords = count_chords(curve->keys->clip);
    inb_vector last = inb_key_curve_point(curve, 0);
    lengths[0] = 0;
    for (uint32_t i = 1; i <= chords; i++) {
        inb_vector point = inb_key_curve_point(curve, (double)i / chords);
        lengths[i] = lengths[i - 1] + distance(&point, &last);
        last = point;
    }
    return chords;
}

double inb_path_length(const inb_keys *keys, uint32_t index) {
    inb_key_curve curve;
    inb_key_curve_prepare(&curve, keys, index);
    if (keys->clip->details->interpolation == INB_INTERPOLATION_SLERP) return curve.terms[2].v[0];
    double lengths[MAX_CHORDS + 1];
    return lengths[measure(&curve, lengths)];
}

/* Bisects on the distance along a chord, which keeps the speed constant even at a cusp. */
double inb_path_pace(const inb_key_curve *curve, double fraction) {
    if (fraction <= 0 || fraction >= 1 || inb_path_is_straight(curve->keys->clip)) return fraction;
    double lengths[MAX_CHORDS + 1];
    uint32_t chords = measure(curve, lengths);
    double wanted = fraction * lengths[chords];
    uint32_t chord = 0;
    while (chord + 1 < chords && lengths[chord + 1] <= wanted) chord++;

    double s = (double)chord / chords;
    double width = 1.0 / chords;
    inb_vector start = inb_key_curve_point(curve, s);
    for (int i = 0; i < BISECTIONS; i++) {
        width /= 2;
        inb_vector point = inb_key_curve_point(curve, s + width);
        if (lengths[chord] + distance(&point, &start) <= wanted) s += width;
    }
    return s;
}

inb_vector inb_path_point(const inb_key_curve *curve, double fraction) {
    double end = inb_clamp(fraction, 0, 1);
    inb_vector point = inb_key_curve_point(curve, inb_path_pace(curve, end));
    if (end == fraction) return point;

    inb_vector inside =
        inb_key_curve_point(curve, inb_path_pace(curve, inb_abs(end - END_FRACTION)));
    double back = -inb_abs(fraction - end) / END_FRACTION;
    if (curve->keys->clip->details->interpolation == INB_INTERPOLATION_SQUAD) {
        return inb_slerp(&point, &inside, back);
    }
    inside = inb_add_scaled(&inside, &point, -1);
    return inb_add_scaled(&point, &inside, back);
}

/*
 * The unit direction, or zero if the curve stands still. A finite difference has a direction even
 * where the derivative is 0.
 */
static inb_vector direction_at(const inb_keys *keys, uint32_t index, double s) {
    const inb_clip *clip = keys->clip;
    inb_vector from = inb_blend_value(keys, index);
    inb_vector to = inb_blend_value(keys, index + 1);
    bool bezier = clip->details->interpolation == INB_INTERPOLATION_BEZIER;
    if (inb_key_curve_terms(clip) != 1 && (bezier || !inb_keys_equal(keys, index, index + 1))) {
        inb_key_curve curve;
        inb_key_curve_prepare(&curve, keys, index);
        /* Far from the origin, the position itself would swamp the difference. */
        curve.terms[0] = (inb_vector){0};
        from = inb_key_curve_point(&curve, s > DIFFERENCE_STEP ? s - DIFFERENCE_STEP : 0);
        to = inb_key_curve_point(&curve, s < 1 - DIFFERENCE_STEP ? s + DIFFERENCE_STEP : 1);
    }
    inb_vector direction = inb_add_scaled(&to, &from, -1);
    inb_normalize(&direction);
    return inb_scale(&direction, clip->details->orient == INB_ORIENT_MINUS_Z ? -1 : 1);
}

static bool is_usable(const inb_vector *direction, bool as_heading) {
    const double *d = direction->v;
    return d[0] * d[0] + d[2] * d[2] + (as_heading ? 0 : d[1] * d[1]) > 1e-12;
}

/*
 * Compares only the two keys, so that searching through a long standstill or vertical climb is
 * cheap.
 */
static bool keys_differ(const inb_keys *keys, uint32_t index, bool as_heading) {
    const float *from = inb_key_value(keys, index);
    const float *to = inb_key_value(keys, index + 1);
    return from[0] != to[0] || from[2] != to[2] || (!as_heading && from[1] != to[1]);
}

/*
 * Returns `direction` if it is usable, else the nearest earlier usable direction, else a later one.
 */
static inb_vector usable_direction(const inb_keys *keys, uint32_t index, inb_vector direction,
                                   bool as_heading) {
    bool found = is_usable(&direction, as_heading);
    for (uint32_t n = 1; !found && n + 1 < keys->clip->count; n++) {
        bool earlier = n <= index;
        uint32_t other = earlier ? index - n : n;
        if (!keys_differ(keys, other, as_heading)) continue;
        direction = direction_at(keys, other, earlier);
        found = is_usable(&direction, as_heading);
    }
    return direction;
}

inb_vector inb_path_facing(const inb_keys *keys, uint32_t index, double s) {
    s = inb_clamp(s, 0, 1);
    inb_vector direction = direction_at(keys, index, s);
    inb_vector heading = direction;
    /* A curve may be vertical or still at a single point. In that case, use a nearby point. */
    if (!is_usable(&heading, true))
        heading = direction_at(keys, index, s > 0.5 ? s - 0.01 : s + 0.01);
    if (!is_usable(&direction, false)) direction = heading;
    direction = usable_direction(keys, index, direction, false);
    heading = usable_direction(keys, index, heading, true);
    if (!is_usable(&heading, true)) heading = (inb_vector){0};
    return inb_facing(&direction, &heading);
}
