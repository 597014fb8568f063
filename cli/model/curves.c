#include "model/curves.h"

#include <math.h>
#include <stdlib.h>

/* A morph weight is drawn from one of a pose's channels that follow the scale. */
enum { FIRST_SPARE = INB_CHANNEL_SCALE + 1, SPARES = 4 };

/* Rounding would otherwise be drawn as if it were motion, filling its panel. */
static bool is_level(double low, double high, double size) { return high - low <= 1e-5 * size; }

/* Levels each number that only seems to change. False if all of them are level. */
static bool settle(chart *plot, const cli_track *track) {
    double low[4] = {INFINITY, INFINITY, INFINITY, INFINITY};
    double high[4] = {-INFINITY, -INFINITY, -INFINITY, -INFINITY};
    double size = 0;
    uint32_t width = inb_type_width(track->type);
    for (uint32_t axis = 0; axis < width; axis++) {
        chart_extend(plot, track, axis, &low[axis], &high[axis]);
        size = fmax(size, fmax(-low[axis], high[axis]));
    }
    bool changes = false;
    for (uint32_t axis = 0; axis < width; axis++) {
        bool level = is_level(low[axis], high[axis], size);
        changes |= !level;
        for (int step = 1; level && step <= CHART_STEPS; step++) {
            plot->poses[step].channel[track->channel][axis] =
                plot->poses[0].channel[track->channel][axis];
        }
    }
    return changes;
}

static bool sample_places(chart *plot, model_probe *probe, bool *weight_changes) {
    float *first = cli_allocate(NULL, probe->weight_count, sizeof *first);
    bool sound = true;
    for (int step = 0; sound && step <= CHART_STEPS; step++) {
        sound = model_probe_sample(probe, plot->until * step / CHART_STEPS, &plot->poses[step]);
        for (uint32_t i = 0; i < probe->weight_count; i++) {
            if (step == 0) first[i] = probe->weights[i];
            weight_changes[i] |= probe->weights[i] != first[i];
        }
    }
    chart_keep_sign(plot, INB_CHANNEL_ROTATION);
    free(first);
    return sound;
}

static void add_weights(chart *plot, model_probe *probe, cli_motion *motion, const bool *changes) {
    static char names[SPARES][24];
    for (uint32_t i = 0, spare = 0; i < probe->weight_count; i++) {
        if (!changes[i]) continue;
        if (spare == SPARES || motion->track_count == INB_CHANNEL_COUNT) {
            cli_warn("only the first %u morph weights that change are drawn; sample prints all",
                     spare);
            return;
        }
        inb_channel channel = (inb_channel)(FIRST_SPARE + spare);
        for (int step = 0; step <= CHART_STEPS; step++) {
            inb_pose unused;
            model_probe_sample(probe, plot->until * step / CHART_STEPS, &unused);
            plot->poses[step].channel[channel][0] = probe->weights[i];
        }
        snprintf(names[spare], sizeof names[spare], "weights.%u", i);
        motion->tracks[motion->track_count++] =
            (cli_track){channel, INB_TYPE_NUMBER, names[spare++]};
    }
}

static void write_caption(const model_probe *probe, cli_input *caption) {
    const char *name = inb_gltf_describe(probe->model)->nodes[probe->node].name;
    size_t size = strlen(probe->clip->name) + strlen(name) + 64;
    caption->bytes = cli_allocate(NULL, size, 1);
    snprintf(caption->bytes, size, "%s: node %u%s%s, in %s", probe->clip->name, probe->node,
             *name ? " " : "", name, probe->world ? "the model" : "its parent");
}

bool model_chart(chart *plot, model_probe *probe, cli_motion *motion) {
    plot->motion = motion;
    plot->until = motion->until >= 1e-3 ? motion->until : 1000;
    write_caption(probe, &motion->text);
    bool *weight_changes = cli_allocate(NULL, probe->weight_count, sizeof *weight_changes);
    bool sound = sample_places(plot, probe, weight_changes);
    int all = motion->track_count;
    motion->track_count = 0;
    for (int i = 0; sound && i < all; i++) {
        if (settle(plot, &motion->tracks[i]))
            motion->tracks[motion->track_count++] = motion->tracks[i];
    }
    if (sound) add_weights(plot, probe, motion, weight_changes);
    if (motion->track_count == 0) motion->track_count = all;
    free(weight_changes);
    return sound;
}
