/* A probe's curves, for `plot`. */
#ifndef CLI_MODEL_CURVES_H
#define CLI_MODEL_CURVES_H

#include "model/probe.h"
#include "plot/chart.h"

/* As chart_sample. The motion gets a caption, and tracks for only what changes. */
bool model_chart(chart *plot, model_probe *probe, cli_motion *motion);

#endif
