#include "gltf/bake.h"

#include <stdlib.h>

#include "gltf/animation.h"
#include "gltf/channel.h"
#include "gltf/node.h"

typedef struct bake_job {
    gltf_model *model;
    const bake_options *options;
    FILE *summary;
    size_t node;
    json_t *animation;
} bake_job;

/* An exact track if there is one, and otherwise the one with fewer keys. */
static bool fit_best(const fit_curve *curve, double tolerance, fit_track *best) {
    bool fitted = track_fit(curve, false, tolerance, INB_MAX_KEYS, best);
    if (fitted && best->exact) return true;
    fit_track cubic;
    if (!track_fit(curve, true, tolerance, INB_MAX_KEYS, &cubic)) return fitted;
    bool better = !fitted || cubic.exact || cubic.count < best->count;
    free(better ? best->keys : cubic.keys);
    if (better) *best = cubic;
    return true;
}

static bool bake_channel(const bake_job *job, inb_channel channel, const fit_curve *curve) {
    const char *path = gltf_path(channel);
    double tolerance = job->options->tolerance;
    fit_track track;
    if (!fit_best(curve, tolerance, &track)) {
        cli_fail("the %s needs more than %d keys; raise --tolerance, or bake less with --until",
                 path, INB_MAX_KEYS);
        return false;
    }
    gltf_sampler sampler;
    bool added =
        gltf_add_channel(job->model, job->animation, job->node, channel, curve, &track, &sampler);
    free(track.keys);
    if (!added) {
        cli_fail("the %s has keys too close together for glTF's 32-bit times", path);
        return false;
    }
    double error = track.error + sampler.drift;
    fprintf(job->summary, "  %-12s %-12s %zu key%s, ", path, sampler.interpolation,
            sampler.key_count, sampler.key_count == 1 ? "" : "s");
    if (track.exact && error <= tolerance) {
        fputs("exact\n", job->summary);
    } else {
        fprintf(job->summary, "within %.3g\n", fmax(error, tolerance));
    }
    if (error > tolerance) {
        cli_warn("glTF's 32-bit numbers hold the %s only to about %.3g", path, error);
    }
    return true;
}

static bool bake_motions(bake_job *job, const node_motions *motions) {
    time_window window;
    if (!window_choose(motions, job->options->until, &window)) return false;
    if (window.start > 0) {
        cli_warn("this is the loop as it plays once under way; --until bakes its first delay too");
    }
    job->animation = gltf_add_animation(job->model, job->options->name);
    fprintf(job->summary, "animation \"%s\", %.9g ms%s\n",
            json_string_value(json_object_get(job->animation, "name")), window.end - window.start,
            window.loops ? ", one period of a loop" : "");
    bool baked = true;
    for (inb_channel channel = INB_CHANNEL_POSITION; channel <= INB_CHANNEL_SCALE; channel++) {
        if (!baked || !motions_drive(motions, channel)) continue;
        channel_curve described;
        channel_describe(&described, motions, channel, window);
        baked = bake_channel(job, channel, &described.curve);
        channel_free(&described);
    }
    return baked;
}

bool gltf_bake(gltf_model *model, const cli_input *texts, size_t count, const bake_options *options,
               FILE *summary) {
    bake_job job = {.model = model, .options = options, .summary = summary};
    inb_pose rest;
    if (!gltf_find_node(model, options->node, &job.node)) return false;
    if (!gltf_prepare_node(model, job.node, &rest)) return false;
    node_motions motions;
    motions_start(&motions, &rest);
    bool baked = true;
    for (size_t i = 0; baked && i < count; i++) baked = motions_add(&motions, &texts[i]);
    baked = baked && bake_motions(&job, &motions);
    motions_free(&motions);
    return baked;
}
