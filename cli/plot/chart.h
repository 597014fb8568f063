/* A motion sampled evenly over time, and the two ways to draw it. */
#ifndef CLI_PLOT_CHART_H
#define CLI_PLOT_CHART_H

#include <stdio.h>

#include "support/motion.h"

/* Even steps over the time axis. Round fractions of it fall exactly on a sample. */
#define CHART_STEPS 2400

typedef struct chart {
    const cli_motion *motion;
    double until; /* ms, above 0 */
    inb_pose poses[CHART_STEPS + 1];
    bool passes_key[CHART_STEPS + 1]; /* all false where keys are too many to tell apart */
    bool has_keys;
} chart;

/* False after a message. */
bool chart_sample(chart *plot, const cli_motion *motion);

/* q and -q are one rotation, so a change of sign would draw a jump that is not there. */
void chart_keep_sign(chart *plot, inb_channel channel);

/* What a track and one of its numbers are called: "position" and "x". The latter may be empty. */
const char *chart_track_name(const chart *plot, const cli_track *track);
const char *chart_axis_name(const cli_track *track, uint32_t axis);

/* Widens `low` and `high` to hold one of a track's numbers at all times. */
void chart_extend(const chart *plot, const cli_track *track, uint32_t axis, double *low,
                  double *high);

void chart_draw_svg(const chart *plot, FILE *out);
void chart_draw_text(const chart *plot, int columns, FILE *out);

#endif
