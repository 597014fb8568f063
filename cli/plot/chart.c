#include "plot/chart.h"

#include <math.h>

#define MOST_KEYS 100

static double time_of(const chart *plot, int step) { return plot->until * step / CHART_STEPS; }

/*
 * Easing, pace, repeats and yoyo all move the moment at which a key is passed, so this plays the
 * motion and notes the engine's own key events.
 */
static inb_status find_keys(chart *plot) {
    const cli_motion *motion = plot->motion;
    inb_keyframes_def keyframes = *motion->spec->keyframes;
    keyframes.frame_events = true;
    inb_motion_def def = inb_motion_defaults(NULL);
    def.initial = &motion->initial;
    def.speed = motion->speed;
    inb_world *world = NULL;
    inb_motion handle;
    inb_status status = inb_clip_from_keyframes(&keyframes, NULL, &def.clip, NULL);
    if (!status) status = inb_world_create(NULL, &world);
    if (!status) status = inb_motion_add(world, &def, &handle);
    int found = 0;
    for (int step = 0; step <= CHART_STEPS && !status; step++) {
        status = inb_world_advance(world, time_of(plot, step));
        uint32_t count = 0;
        const inb_event *events = inb_world_events(world, &count);
        for (uint32_t i = 0; i < count; i++) {
            plot->passes_key[step] |= events[i].kind == INB_EVENT_KEY;
        }
        found += plot->passes_key[step];
    }
    plot->has_keys = found > 0 && found <= MOST_KEYS;
    if (!plot->has_keys) memset(plot->passes_key, 0, sizeof plot->passes_key);
    inb_world_destroy(world);
    inb_clip_release(def.clip);
    return status;
}

void chart_keep_sign(chart *plot, inb_channel channel) {
    for (int step = 1; step <= CHART_STEPS; step++) {
        const float *before = plot->poses[step - 1].channel[channel];
        float *now = plot->poses[step].channel[channel];
        float agreement = 0;
        for (int i = 0; i < 4; i++) agreement += before[i] * now[i];
        for (int i = 0; i < 4 && agreement < 0; i++) now[i] = -now[i];
    }
}

bool chart_sample(chart *plot, const cli_motion *motion) {
    plot->motion = motion;
    plot->until = motion->until >= 1e-3 && isfinite(motion->until) ? motion->until : 1000;
    for (int step = 0; step <= CHART_STEPS; step++) {
        if (!cli_motion_sample(motion, time_of(plot, step), &plot->poses[step])) return false;
    }
    for (int i = 0; i < motion->track_count; i++) {
        const cli_track *track = &motion->tracks[i];
        if (track->type == INB_TYPE_QUATERNION) chart_keep_sign(plot, track->channel);
    }
    inb_status status = motion->spec && motion->spec->keyframes ? find_keys(plot) : INB_OK;
    if (status) cli_fail("%s", inb_status_message(status));
    return status == INB_OK;
}

const char *chart_track_name(const chart *plot, const cli_track *track) {
    return track->channel == INB_CHANNEL_VALUE ? plot->motion->spec->attribute : track->name;
}

const char *chart_axis_name(const cli_track *track, uint32_t axis) {
    static const char *const names[] = {"x", "y", "z", "w", "red", "green", "blue"};
    if (inb_type_width(track->type) == 1) return "";
    return names[track->type == INB_TYPE_COLOR ? 4 + axis : axis];
}

void chart_extend(const chart *plot, const cli_track *track, uint32_t axis, double *low,
                  double *high) {
    for (int step = 0; step <= CHART_STEPS; step++) {
        double value = plot->poses[step].channel[track->channel][axis] + 0.0;
        *low = fmin(*low, value);
        *high = fmax(*high, value);
    }
}
