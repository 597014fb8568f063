/* The easings of anime.js 3.0, which stands a cubic Bézier in for most of Penner's curves. */
#include "text/parser.h"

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

void inb_read_anime_easing(inb_parser *parser, inb_keyframes_def *def, bool mirrored) {
    inb_easing *easing = inb_keep(parser, sizeof *easing);
    if (!easing) return;
    def->easings = easing;
    def->easing_count = 1;
    easing->curve = INB_EASE_IN_QUAD;
    if (inb_select(parser, INB_FIELD_EASING)) inb_read_easing(parser, &parser->field.value, easing);
    uint32_t row = easing->curve - INB_EASE_IN_QUAD;
    float *p = easing->parameters;
    if (row < INB_COUNT_OF(handles) && handles[row][0]) {
        easing->curve = INB_EASE_CUBIC_BEZIER;
        for (int i = 0; i < 4; i++) p[i] = (float)handles[row][i] / 1000;
    }
    if (mirrored && easing->curve == INB_EASE_CUBIC_BEZIER) {
        *easing = (inb_easing){easing->curve, {1 - p[2], 1 - p[3], 1 - p[0], 1 - p[1]}};
    }
}
