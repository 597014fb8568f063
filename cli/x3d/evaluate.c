#include "x3d/evaluate.h"

#include "fit/breaks.h"

static vector multiply(vector a, vector b) {
    const double *p = a.at;
    const double *q = b.at;
    return (vector){{p[3] * q[0] + p[0] * q[3] + p[1] * q[2] - p[2] * q[1],
                     p[3] * q[1] + p[1] * q[3] + p[2] * q[0] - p[0] * q[2],
                     p[3] * q[2] + p[2] * q[3] + p[0] * q[1] - p[1] * q[0],
                     p[3] * q[3] - p[0] * q[0] - p[1] * q[1] - p[2] * q[2]}};
}

/* The logarithm of the shorter turn between them, as `from` sees it. */
static vector log_between(vector from, vector to) {
    vector inverse = {{-from.at[0], -from.at[1], -from.at[2], from.at[3]}};
    vector turn = multiply(inverse, quaternion_align(to, from));
    double cosine = turn.at[3];
    turn.at[3] = 0;
    double sine = vector_length(turn);
    return sine > 0 ? vector_scale(turn, atan2(sine, cosine) / sine) : turn;
}

vector x3d_squad_control(vector before, vector key, vector after) {
    vector turn = vector_mix(log_between(key, before), -0.25, log_between(key, after), -0.25);
    double angle = vector_length(turn);
    if (angle > 0) turn = vector_scale(turn, sin(angle) / angle);
    turn.at[3] = cos(angle);
    return multiply(key, turn);
}

/* The hue is in sixths of a turn. */
static vector to_hsv(vector color) {
    const double *rgb = color.at;
    int top = rgb[0] >= rgb[1] && rgb[0] >= rgb[2] ? 0 : rgb[1] >= rgb[2] ? 1 : 2;
    double chroma = rgb[top] - fmin(rgb[0], fmin(rgb[1], rgb[2]));
    if (chroma == 0) return (vector){{0, 0, rgb[top]}};
    double hue = 2 * top + (rgb[(top + 1) % 3] - rgb[(top + 2) % 3]) / chroma;
    return (vector){{hue < 0 ? hue + 6 : hue, chroma / rgb[top], rgb[top]}};
}

static vector blend_colors(vector from, vector to, double u) {
    vector a = to_hsv(from);
    vector b = to_hsv(to);
    if (a.at[1] == 0) a.at[0] = b.at[0];
    if (b.at[1] == 0) b.at[0] = a.at[0];
    if (fabs(b.at[0] - a.at[0]) > 3) (a.at[0] < b.at[0] ? &a : &b)->at[0] += 6;
    vector hsv = vector_lerp(a, b, u);
    vector color = {{0}};
    for (int i = 0; i < 3; i++) {
        double away = fabs(remainder(hsv.at[0] - 2 * i, 6));
        color.at[i] = hsv.at[2] * (1 - hsv.at[1] * fmin(fmax(away - 1, 0), 1));
    }
    return color;
}

/* Speeds up evenly for the first part of a segment, and slows down evenly for the last. */
static double ease(double first_part, double last_part, double u) {
    double sum = first_part + last_part;
    if (sum < 0) return u;
    first_part /= fmax(sum, 1);
    last_part /= fmax(sum, 1);
    double rate = 1 / (2 - fmin(sum, 1));
    if (u < first_part) return rate * u * u / first_part;
    if (u <= 1 - last_part) return rate * (2 * u - first_part);
    return 1 - rate * (1 - u) * (1 - u) / last_part;
}

vector x3d_interpolate(const x3d_interpolator *interpolator, double fraction) {
    const x3d_kind *kind = interpolator->kind;
    const double *keys = interpolator->keys;
    size_t next = count_up_to(keys, interpolator->count, fraction);
    if (next == 0 || next == interpolator->count) {
        if (kind->eases) return (vector){{next > 1}};
        return interpolator->values[next > 0 ? next - 1 : 0];
    }
    double u = (fraction - keys[next - 1]) / (keys[next] - keys[next - 1]);
    vector from = interpolator->values[next - 1];
    vector to = interpolator->values[next];
    if (kind->eases) return (vector){{ease(from.at[1], to.at[0], u)}};
    if (kind->type == INB_TYPE_COLOR) return blend_colors(from, to, u);
    if (kind->interpolation == INB_INTERPOLATION_LINEAR) return vector_lerp(from, to, u);
    if (kind->interpolation == INB_INTERPOLATION_SLERP) return quaternion_slerp(from, to, u);
    vector leave = interpolator->leave[next - 1];
    vector arrive = interpolator->arrive[next];
    if (kind->interpolation == INB_INTERPOLATION_SPLINE) {
        return vector_hermite(from, leave, arrive, to, u);
    }
    return quaternion_slerp(quaternion_slerp(from, to, u), quaternion_slerp(leave, arrive, u),
                            2 * u * (1 - u));
}
