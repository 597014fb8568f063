#include "math/precise.h"

#define INB_LANES_DOUBLE
#include "math/color_lanes.h"
#include "math/easing_lanes.h"
#include "math/oscillator_lanes.h"
#include "math/rotation_lanes.h"

/* A slope above this is a vertical tangent that rounding has made finite. */
#define STEEPEST 1e6

double inb_fraction(double value) { return v_fraction(value); }

double inb_log(double value) { return v_log2(value) * LN_2; }

void inb_sincos(double turns, double *sine, double *cosine) {
    v_sincos(inb_abs(turns) < 1 ? turns : inb_fraction(turns), sine, cosine);
}

double inb_atan2(double y, double x) { return v_atan2(y, x); }

void inb_oscillate(double decay, double spin, double split, double *left, double *swung) {
    *left = decay;
    *swung = spin;
    v_oscillate_all(left, swung, &split, 1);
}

double inb_ease_code(uint32_t code, const float parameters[4], double progress) {
    if (code % INB_EASE_AREA == INB_EASE_POINTS) return inb_ease_points(code, parameters, progress);
    const double widened[4] = {parameters[0], parameters[1], parameters[2], parameters[3]};
    return v_ease(code, widened, progress);
}

double inb_ease_precisely(const inb_easing *easing, double progress, bool area) {
    return inb_ease_code(easing->curve | (area ? INB_EASE_AREA : 0), easing->parameters, progress);
}

static double ease(const inb_easing *easing, double progress, bool area) {
    static const inb_easing linear = {0};
    if (!easing || inb_easing_fault(easing)) easing = &linear;
    return inb_ease_precisely(easing, progress > 1 ? 1 : progress > 0 ? progress : 0, area);
}

double inb_ease(const inb_easing *easing, double progress) { return ease(easing, progress, false); }

double inb_ease_integral(const inb_easing *easing, double progress) {
    return ease(easing, progress, true);
}

double inb_ease_slope(uint32_t code, const float parameters[4], double progress) {
    code ^= code & INB_EASE_AREA ? INB_EASE_AREA : INB_EASE_SLOPE;
    double slope = inb_ease_code(code, parameters, progress);
    return inb_abs(slope) < STEEPEST ? slope : 0;
}

void inb_quaternion_from_degrees(double value[4], uint32_t order) {
    v_euler_to_quaternion((double(*)[4])value, 1, order);
}

void inb_quaternion_to_degrees(double value[4], uint32_t order) {
    v_quaternion_to_euler((double(*)[4])value, 1, order, 360);
}

static void srgb_to_hsv(double color[3]) {
    int top = color[0] >= color[1] && color[0] >= color[2] ? 0 : color[1] >= color[2] ? 1 : 2;
    double value = color[top];
    double next = color[(top + 1) % 3];
    double other = color[(top + 2) % 3];
    double range = value - v_min(next, other);
    color[0] = range > 0 ? (2 * top + (next - other) / range) / 6 : 0;
    color[1] = range > 0 && value > 0 ? range / value : 0;
    color[2] = value;
}

static void linear_to_oklab(double color[3]) {
    static const double to_cones[3][3] = {{0.4122214708, 0.5363325363, 0.0514459929},
                                          {0.2119034982, 0.6806995451, 0.1073969566},
                                          {0.0883024619, 0.2817188376, 0.6299787005}};
    static const double to_lab[3][3] = {{0.2104542553, 0.7936177850, -0.0040720468},
                                        {1.9779984951, -2.4285922050, 0.4505937099},
                                        {0.0259040371, 0.7827717662, -0.8086757660}};
    v_transform(to_cones, color);
    for (int i = 0; i < 3; i++) color[i] = v_max(color[i], 1e-60);
    v_pow_all(color, 3, 1 / 3.0);
    v_transform(to_lab, color);
}

void inb_color_from_srgb(inb_color_space space, double color[4]) {
    if (space == INB_COLOR_HSV) {
        for (int i = 0; i < 3; i++) color[i] = v_max(color[i], 0);
        srgb_to_hsv(color);
    } else if (space != INB_COLOR_SRGB) {
        v_gamma((double(*)[4])color, 1, true);
    }
    if (space == INB_COLOR_OKLAB) linear_to_oklab(color);
}

void inb_color_to_srgb(inb_color_space space, double color[4]) {
    v_colors_to_srgb(space, (double(*)[4])color, 1);
}
