#include "math/oscillator.h"

/* Critical damping uses this tiny frequency, which avoids a third formula and is 0 to a float. */
#define LEAST_SPIN 1e-8
/* 0.1%, squared. */
#define SETTLED 1e-6
#define BISECTIONS 20

inb_oscillator inb_oscillator_of(double frequency, double ratio) {
    double root = inb_sqrt(inb_abs((1 - ratio) * (1 + ratio)));
    if (ratio > 1) return (inb_oscillator){frequency / (ratio + root), 0, 2 * frequency * root};
    return (inb_oscillator){frequency * ratio, frequency * (root > 0 ? root : LEAST_SPIN), 0};
}

inb_vector inb_oscillator_swing(const inb_oscillator *oscillator, const inb_vector *distance,
                                const inb_vector *velocity) {
    inb_vector swing = inb_add_scaled(velocity, distance, oscillator->decay);
    return inb_scale(&swing, 1 / (oscillator->spin + oscillator->split));
}

typedef struct initial_state {
    inb_oscillator rates;
    inb_vector distance, swing;
} initial_state;

static double squared_distance(const initial_state *from, double time) {
    double left;
    double swung;
    inb_oscillate(from->rates.decay * time, from->rates.spin * time, from->rates.split * time,
                  &left, &swung);
    double sum = 0;
    for (int i = 0; i < 4; i++) {
        double distance = from->distance.v[i] * left + from->swing.v[i] * swung;
        sum += distance * distance;
    }
    return sum;
}

/*
 * The time of the first maximum of the distance, or 0 if there is none. With q = swung / left, the
 * position is parallel to distance + swing * q, and the velocity to velocity - drag * q. Their dot
 * product, which is 0 at a maximum, is therefore a quadratic in q.
 */
static double first_peak(const initial_state *from, const inb_vector *velocity) {
    const inb_oscillator *rates = &from->rates;
    inb_vector drag = inb_scale(&from->swing, rates->decay + rates->split);
    drag = inb_add_scaled(&drag, &from->distance, rates->spin);
    double a = inb_dot(&from->swing, &drag);
    double b = inb_dot(&from->swing, velocity) - inb_dot(&from->distance, &drag);
    double c = inb_dot(&from->distance, velocity);
    double root = b * b + 4 * a * c;
    if (!(root > 0)) return 0;
    root = inb_sqrt(root);
    /*
     * q = numerator / denominator, in the form of the quadratic formula that avoids cancellation.
     */
    double numerator = b < 0 ? 2 * c : b + root;
    double denominator = b < 0 ? root - b : 2 * a;
    if (rates->spin > 0)
        return inb_fraction(2 * inb_atan2(numerator, denominator)) * (INB_TAU / 2) / rates->spin;
    return numerator > 0 && numerator < denominator
               ? -inb_log((denominator - numerator) / denominator) / rates->split
               : 0;
}

double inb_oscillator_settles(const inb_oscillator *oscillator, const inb_vector *distance,
                              const inb_vector *velocity) {
    const initial_state from = {*oscillator, *distance,
                                inb_oscillator_swing(oscillator, distance, velocity)};
    double time = first_peak(&from, velocity);
    double peak = squared_distance(&from, time);
    double start = inb_dot(distance, distance);
    double limit = SETTLED * (peak > start ? peak : start);
    if (limit == 0) return 0;

    /*
     * Peaks are half a period apart, and shrink by a constant factor. After the last peak above the
     * limit, the distance crosses the limit exactly once, so bisection finds the crossing.
     */
    if (peak <= limit) {
        time = 0;
    } else if (oscillator->spin > 0) {
        double half_period = (INB_TAU / 2) / oscillator->spin;
        double peaks = inb_log(peak / limit) / (2 * oscillator->decay * half_period);
        time += (peaks - inb_fraction(peaks)) * half_period;
    }
    double width = 4 / (oscillator->decay + oscillator->spin + oscillator->split);
    for (; squared_distance(&from, time + width) > limit; width *= 2) time += width;
    for (int i = 0; i < BISECTIONS; i++) {
        width /= 2;
        if (squared_distance(&from, time + width) > limit) time += width;
    }
    return time + width;
}

double inb_oscillator_arrives(const inb_oscillator *oscillator, double distance, double velocity,
                              double limit) {
    const double swing =
        (velocity + oscillator->decay * distance) / (oscillator->spin + oscillator->split);
    double time = limit;
    if (distance == 0) {
        time = 0;
    } else if (oscillator->spin > 0) {
        time = INB_TAU * inb_atan2(distance, -swing) / oscillator->spin;
    } else if (distance + swing < 0) {
        time = -inb_log((distance + swing) / swing) / oscillator->split;
    }
    return time < limit ? time : limit;
}
