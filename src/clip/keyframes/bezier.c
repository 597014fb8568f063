/*
 * One Bézier curve with every value as a control point. A short curve becomes a polynomial, and a
 * long one is evaluated as a weighted mean.
 */
#include "clip/keyframes/curve.h"

/* A weight this far below the largest cannot change a double. */
#define NEGLIGIBLE 1e-17
/* Overshoot is clamped to this many keys. Further out, a long curve's weights cancel to noise. */
#define MAX_OVERSHOOT 10

/*
 * The Taylor series about key `index`. Each term is the Bézier curve of the previous term's
 * differences, by de Casteljau's algorithm.
 */
void inb_bezier_terms(const inb_keys *keys, uint32_t index, inb_vector *terms) {
    uint32_t degree = keys->clip->count - 1;
    inb_vector points[INB_MAX_TERMS];
    for (uint32_t i = 0; i <= degree; i++) {
        points[i] = inb_blend_value(keys, i);
        if (i > 0) inb_align_values(keys->clip, &points[i - 1], &points[i]);
    }

    double factor = 1;
    for (uint32_t term = 0; term <= degree; term++) {
        uint32_t count = degree + 1 - term;
        inb_vector level[INB_MAX_TERMS];
        memcpy(level, points, sizeof(inb_vector) * count);
        for (uint32_t left = count - 1; left > 0; left--) {
            for (uint32_t i = 0; i < left; i++) {
                inb_vector change = inb_add_scaled(&level[i + 1], &level[i], -1);
                level[i] = inb_add_scaled(&level[i], &change, (double)index / degree);
                if (left == count - 1) points[i] = change;
            }
        }
        terms[term] = inb_scale(&level[0], factor);
        factor *= (double)(degree - term) / ((term + 1) * degree);
    }
    inb_raise_ceiling(keys, 0, degree, terms);
}

/*
 * Computes each Bernstein weight from its neighbour, scaled so that the largest is about 1. That
 * avoids binomial coefficients, which overflow, and visits only the points that are near enough to
 * matter.
 */
inb_vector inb_bezier_point(const inb_keys *keys, double position) {
    uint32_t degree = keys->clip->count - 1;
    position = inb_clamp(position, -MAX_OVERSHOOT, degree + MAX_OVERSHOOT);
    double rest = degree - position;
    uint32_t peak = position <= 0 ? 0 : rest <= 0 ? degree : (uint32_t)(position + 0.5);

    uint32_t first = peak;
    double weight = 1;
    for (; first > 0; first--) {
        double lower = weight * (first * rest) / ((degree + 1 - first) * position);
        if (inb_abs(lower) < NEGLIGIBLE) break;
        weight = lower;
    }

    /* Align hues from the first key, so that the result does not depend on where the sum starts. */
    uint32_t i = keys->clip->details->color_space == INB_COLOR_HSV ? 0 : first;
    inb_vector point = inb_blend_value(keys, i);
    inb_vector sum = {0};
    double total = 0;
    for (;; i++) {
        inb_vector next = inb_blend_value(keys, i < degree ? i + 1 : i);
        inb_align_values(keys->clip, &point, &next);
        if (i >= first) {
            sum = inb_add_scaled(&sum, &point, weight);
            total += weight;
            if (i == degree || inb_abs(weight) < NEGLIGIBLE) break;
            weight *= ((degree - i) * position) / ((i + 1) * rest);
        }
        point = next;
    }
    sum = inb_scale(&sum, 1 / total);
    inb_raise_ceiling(keys, first, i, &sum);
    return sum;
}
