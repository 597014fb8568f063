/*
 * The formulas of the *_lanes.h headers, on doubles. A segment is set up with these, and only then
 * rounded to floats.
 */
#ifndef INB_MATH_PRECISE_H
#define INB_MATH_PRECISE_H

#include <inbetween/keyframes.h>

#define INB_TAU 6.283185307179586477

static inline double inb_abs(double value) { return __builtin_fabs(value); }
static inline double inb_sqrt(double value) { return __builtin_sqrt(value); }

static inline double inb_clamp(double value, double low, double high) {
    return value < low ? low : value > high ? high : value;
}

/* value - floor(value). */
double inb_fraction(double value);

/* The natural logarithm of a positive number. */
double inb_log(double value);

/* Angles are in turns, of any size. */
void inb_sincos(double turns, double *sine, double *cosine);
double inb_atan2(double y, double x);

/* v_oscillate_all, for one oscillator. */
void inb_oscillate(double decay, double spin, double split, double *left, double *swung);

/* The height of a valid curve at `progress`, 0 to 1, or the area up to there. */
double inb_ease_precisely(const inb_easing *easing, double progress, bool area);

/*
 * The derivative of inb_ease_code, which for a code with INB_EASE_AREA is the curve's height. It is
 * 0 where the curve is vertical.
 */
double inb_ease_slope(uint32_t code, const float parameters[4], double progress);

/* Evaluates an easing code: an inb_curve, plus INB_EASE_AREA or INB_EASE_SLOPE if wanted. */
double inb_ease_code(uint32_t code, const float parameters[4], double progress);

/* Convert in place between a quaternion and three angles in degrees, in an inb_euler_order. */
void inb_quaternion_from_degrees(double value[4], uint32_t order);
void inb_quaternion_to_degrees(double value[4], uint32_t order);

/* In place. Hue is in turns. */
void inb_color_from_srgb(inb_color_space space, double color[4]);
void inb_color_to_srgb(inb_color_space space, double color[4]);

#endif
