/* Colour conversions: from each interpolation space to sRGB, and between sRGB and linear RGB. */
#ifndef INB_MATH_COLOR_LANES_H
#define INB_MATH_COLOR_LANES_H

#include <inbetween/keyframes.h>

#include "math/elementary_lanes.h"

/*
 * Converts between sRGB and linear RGB, in place. Negatives become 0; values above 1 stay above 1.
 */
LANES_SHARED void v_gamma(vreal colors[][4], size_t count, bool to_linear) {
    /* Each direction is linear near 0, and elsewhere a power with an offset before or after it. */
    static const struct curve {
        real toe, slope, gain, offset, exponent, last_gain, last_offset, most;
    } curves[2] = {
        {R(0.0031308), R(12.92), 1, 0, R(1 / 2.4), R(1.055), R(-0.055), R(1e36)},
        {R(0.04045), R(1 / 12.92), R(1 / 1.055), R(0.055 / 1.055), R(2.4), 1, 0, R(1e15)}};
    const struct curve curve = curves[to_linear];
    vreal powers[LANES_BATCH * 3];
    for (size_t i = 0; i < 3 * count; i++) {
        powers[i] =
            v_clamp(colors[i / 3][i % 3], curve.toe, curve.most) * curve.gain + curve.offset;
    }
    v_pow_all(powers, 3 * count, curve.exponent);
    for (size_t i = 0; i < 3 * count; i++) {
        vreal *channel = &colors[i / 3][i % 3];
        vreal curved = powers[i] * curve.last_gain + curve.last_offset;
        /* Rounding must not move 1, or take anything across it. */
        curved = v_select(*channel < 1, v_min(curved, v_splat(1)),
                          v_max(v_where(*channel > 1, curved), v_splat(1)));
        curved = v_select(*channel <= curve.toe, *channel * curve.slope, curved);
        *channel = v_max(curved, v_splat(0));
    }
}

LANES_INLINE void v_transform(const real matrix[3][3], vreal color[3]) {
    vreal in[3] = {color[0], color[1], color[2]};
    for (int i = 0; i < 3; i++) {
        color[i] = matrix[i][0] * in[0] + matrix[i][1] * in[1] + matrix[i][2] * in[2];
    }
}

/* The matrices are Björn Ottosson's, who defined Oklab. */
LANES_INLINE void v_oklab_to_linear(vreal color[3], vreal ceiling) {
    static const real to_cones[3][3] = {{1, R(0.3963377774), R(0.2158037573)},
                                        {1, R(-0.1055613458), R(-0.0638541728)},
                                        {1, R(-0.0894841775), R(-1.2914855480)}};
    static const real to_rgb[3][3] = {{R(4.0767416621), R(-3.3077115913), R(0.2309699292)},
                                      {R(-1.2684380046), R(2.6097574011), R(-0.3413193965)},
                                      {R(-0.0041960863), R(-0.7034186147), R(1.7076147010)}};
    v_transform(to_cones, color);
    vreal most = v_min(10 * ceiling, v_splat(R(1e12)));
    for (int i = 0; i < 3; i++) {
        vreal cone = v_min(v_max(color[i], -most), most);
        color[i] = cone * cone * cone;
    }
    v_transform(to_rgb, color);
}

/* Hue is in turns, and may be outside 0 to 1. */
LANES_INLINE void v_hsv_to_srgb(vreal color[3]) {
    vreal hue = color[0];
    vreal saturation = v_clamp(color[1], 0, 1);
    vreal value = color[2];
    for (int i = 0; i < 3; i++) {
        vreal pure = v_clamp(v_abs(v_fraction(hue - R(i) / 3) * 6 - 3) - 1, 0, 1);
        color[i] = value * (1 - saturation * (1 - pure));
    }
}

/*
 * Converts from an inb_color_space to sRGB. The fourth number is the colour's ceiling: the result
 * is clamped to the larger of that and 1, and the fourth number then becomes 0.
 */
LANES_INLINE void v_colors_to_srgb(uint32_t space, vreal colors[][4], size_t count) {
    for (size_t i = 0; i < count; i++) {
        colors[i][3] = v_max(colors[i][3], v_splat(1));
        if (space == INB_COLOR_HSV) v_hsv_to_srgb(colors[i]);
        if (space == INB_COLOR_OKLAB) v_oklab_to_linear(colors[i], colors[i][3]);
    }
    if (space == INB_COLOR_LINEAR || space == INB_COLOR_OKLAB) v_gamma(colors, count, false);
    for (size_t i = 0; i < count; i++) {
        for (int j = 0; j < 3; j++)
            colors[i][j] = v_min(v_max(colors[i][j], v_splat(0)), colors[i][3]);
        colors[i][3] = v_splat(0);
    }
}

#endif
