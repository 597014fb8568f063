/* The easings of anime.js 3.0, which stands a cubic Bézier in for most of Penner's curves. */
#include "math/precise.h"
#include "text/dialects/dialects.h"

#define TEN_HALVINGS 6.931471805599453

/* From INB_EASE_IN_QUAD on, in thousandths. Elastic and bounce have none. */
/* clang-format off */
static const int16_t handles[][4] = {
    {550, 85, 680, 530},   {250, 460, 450, 940},   {455, 30, 515, 955},    /* quad */
    {470, 0, 745, 715},    {390, 575, 565, 1000},  {445, 50, 550, 950},    /* sine */
    {950, 50, 795, 35},    {190, 1000, 220, 1000}, {1000, 0, 0, 1000},     /* expo */
    {0}, {0}, {0}, {0}, {0}, {0},
    {550, 55, 675, 190},   {215, 610, 355, 1000},  {645, 45, 355, 1000},   /* cubic */
    {895, 30, 685, 220},   {165, 840, 440, 1000},  {770, 0, 175, 1000},    /* quart */
    {755, 50, 855, 60},    {230, 1000, 320, 1000}, {860, 0, 70, 1000},     /* quint */
    {600, 40, 980, 335},   {75, 820, 165, 1000},   {785, 135, 150, 860},   /* circ */
    {600, -280, 735, 45},  {175, 885, 320, 1275},  {680, -550, 265, 1550}, /* back */
};
/* clang-format on */

/* The easings that the engine has no curve for. Each becomes a line through sampled points. */
enum { ELASTIC_IN, ELASTIC_OUT, ELASTIC_IN_OUT, SPRING, STEPS };
#define SAMPLED_WORDS "easeInElastic easeOutElastic easeInOutElastic spring steps"

/* e^(-decay t) (cos(spin t) + lean sin(spin t) + ramp t), for both elastic curves and springs. */
typedef struct damped_wave {
    double decay, spin, lean, ramp;
} damped_wave;

static double wave_at(const damped_wave *wave, double t) {
    double left = 0;
    double swung = 0;
    inb_oscillate(wave->decay * t, wave->spin * t, 0, &left, &swung);
    return left * (1 + wave->ramp * t) + swung * wave->lean;
}

/* `given` is mass, stiffness, damping and velocity. A spring ends after 16 probes at rest. */
static damped_wave spring_of(const double given[4], double *duration) {
    double p[4];
    for (int i = 0; i < 4; i++) p[i] = inb_clamp(given[i], 0.1, 100);
    double omega = inb_sqrt(p[1] / p[0]);
    double zeta = p[2] / (2 * inb_sqrt(p[1] * p[0]));
    damped_wave wave = {omega, 0, 0, omega - p[3]};
    if (zeta < 1) {
        double spin = omega * inb_sqrt(1 - zeta * zeta);
        wave = (damped_wave){zeta * omega, spin, (zeta * omega - p[3]) / spin, 0};
    }
    double probe = 0;
    for (int rests = 0; rests < 16;) {
        probe += 1.0 / 6;
        rests = 1 - wave_at(&wave, probe) == 1 ? rests + 1 : 0;
    }
    double seconds = probe / 6;
    *duration = 1000 * seconds;
    return (damped_wave){wave.decay * seconds, wave.spin * seconds, wave.lean, wave.ramp * seconds};
}

static double height_at(int shape, const damped_wave *wave, double x) {
    if (shape == ELASTIC_IN) return wave_at(wave, 1 - x);
    if (shape != ELASTIC_IN_OUT) return 1 - wave_at(wave, x);
    return x < 0.5 ? wave_at(wave, 1 - 2 * x) / 2 : 1 - wave_at(wave, 2 * x - 1) / 2;
}

/* `rest` is the text of the arguments. The lines stay within about 0.0001 of the curve. */
static inb_easing sample(inb_parser *parser, int shape, inb_slice rest, bool mirrored) {
    double p[4] = {shape == STEPS ? 10 : 1, shape == SPRING ? 100 : 0.5, 10, 0};
    inb_accept(&rest, '(');
    for (int i = 0; i < 4 && inb_scan_number(&rest, INB_NUMBER_PLAIN, &p[i]); i++) {
        inb_accept(&rest, ',');
    }
    double swing = inb_clamp(p[0], 1, 10);
    damped_wave wave = {TEN_HALVINGS, INB_TAU / inb_clamp(p[1], 0.1, 2),
                        inb_sqrt(swing * swing - 1), 0};
    if (shape == SPRING) wave = spring_of(p, &parser->result->keyframes.duration);
    double lines = (shape == ELASTIC_IN_OUT ? 40 : 25) *
                   (wave.decay + wave.spin + inb_abs(wave.ramp)) * inb_sqrt(1 + inb_abs(wave.lean));
    double steps = inb_clamp(p[0], 1, 2000);
    uint32_t last = shape == STEPS ? 2 * (uint32_t)(steps + 0.5) + 1
                                   : 2 * (uint32_t)inb_clamp(lines / 2, 1, 2000);
    float *points = inb_keep(parser, (last + 1) * sizeof(float[2]));
    for (uint32_t i = 0; points && i <= last; i++) {
        double x = (double)i / last;
        double y = i % last ? height_at(shape, &wave, x) : x;
        if (shape == STEPS) {
            /* To the nearest step, so each jump is halfway along one. */
            uint32_t level = i / 2;
            if (i % last) x = inb_clamp((level + (i % 2 ? 0.5 : -0.5)) / steps, 0, 1);
            y = level / steps;
        }
        float *point = points + (size_t)2 * (mirrored ? last - i : i);
        point[0] = (float)(mirrored ? 1 - x : x);
        point[1] = (float)(mirrored ? 1 - y : y);
    }
    return inb_easing_from_points(points, last + 1);
}

void inb_read_anime_easing(inb_parser *parser, inb_keyframes_def *def, bool mirrored) {
    inb_easing *easing = inb_keep(parser, sizeof *easing);
    if (!easing) return;
    def->easings = easing;
    def->easing_count = 1;
    easing->curve = INB_EASE_IN_QUAD;
    if (inb_select(parser, INB_FIELD_EASING)) {
        inb_slice rest = parser->field.value;
        inb_slice name = inb_next_word(&rest);
        int shape = inb_match(&name, SAMPLED_WORDS);
        if (shape >= 0) {
            *easing = sample(parser, shape, rest, mirrored);
            return;
        }
        inb_read_easing(parser, &parser->field.value, easing);
    }
    uint32_t row = easing->curve - INB_EASE_IN_QUAD;
    float *p = easing->parameters;
    if (row < INB_COUNT_OF(handles) && handles[row][0]) {
        easing->curve = INB_EASE_CUBIC_BEZIER;
        for (int i = 0; i < 4; i++) p[i] = (float)handles[row][i] / 1000;
    } else if (row < INB_COUNT_OF(handles) && mirrored && row % 3 < 2) {
        easing->curve += row % 3 ? -1 : 1; /* bounce, which A-Frame lacks */
    }
    if (mirrored && easing->curve == INB_EASE_CUBIC_BEZIER) {
        *easing = (inb_easing){easing->curve, {1 - p[2], 1 - p[3], 1 - p[0], 1 - p[1]}};
    }
}
