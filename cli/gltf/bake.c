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

/* Rounding may take up some of the tolerance, and then the fit is given these parts of it. */
static const double retries[] = {0.6, 0.25};

/* An exact track if there is one, and otherwise the one with fewer keys. */
static bool fit_best(const fit_curve *curve, double tolerance, fit_track *best) {
    fit_goal goal = {.only_exact = true, .tolerance = tolerance, .limit = INB_MAX_KEYS};
    if (track_fit(curve, goal, best)) return true;
    goal = (fit_goal){.cubic = true, .tolerance = tolerance, .limit = INB_MAX_KEYS};
    bool fitted = track_fit(curve, goal, best);
    goal = (fit_goal){.tolerance = tolerance, .limit = fitted ? best->count : INB_MAX_KEYS};
    fit_track linear;
    if (!track_fit(curve, goal, &linear)) return fitted;
    bool better = !fitted || linear.exact || !best->exact;
    free(better ? best->keys : linear.keys);
    if (better) *best = linear;
    return true;
}

static bool refuse_size(inb_channel channel) {
    cli_fail("the %s needs more than %d keys; raise --tolerance, or bake less with --until",
             gltf_path(channel), INB_MAX_KEYS);
    return false;
}

static bool may_fit(const channel_curve *channel, double tolerance) {
    /* No two keys can be more than half a turn apart. */
    if (channel->winding / 180 > INB_MAX_KEYS) return refuse_size(channel->channel);
    fit_goal linear = {.tolerance = tolerance, .limit = INB_MAX_KEYS};
    fit_goal cubic = {.cubic = true, .tolerance = tolerance, .limit = INB_MAX_KEYS};
    return !track_is_hopeless(&channel->curve, cubic) ||
           !track_is_hopeless(&channel->curve, linear) || refuse_size(channel->channel);
}

/* Takes a closer fit in place of the sampler, if that helps. */
static void tighten(const fit_curve *curve, double tolerance, double part, gltf_sampler *sampler,
                    bool *exact) {
    fit_track track;
    gltf_sampler closer;
    if (!fit_best(curve, tolerance * part, &track)) return;
    if (sampler_make(curve, &track, tolerance, &closer)) {
        bool helps = closer.error <= fmax(tolerance, 0.7 * sampler->error);
        sampler_free(helps ? sampler : &closer);
        if (helps) *sampler = closer;
        if (helps) *exact = track.exact;
    }
    free(track.keys);
}

/* To three digits, and never less than it is. */
static double round_up(double error) {
    double digit = pow(10, floor(log10(error)) - 2);
    return ceil(error / digit) * digit;
}

static bool bake_channel(const bake_job *job, const channel_curve *channel) {
    const fit_curve *curve = &channel->curve;
    const char *path = gltf_path(channel->channel);
    double tolerance = job->options->tolerance;
    fit_track track;
    if (!fit_best(curve, tolerance, &track)) return refuse_size(channel->channel);
    gltf_sampler sampler;
    bool made = sampler_make(curve, &track, tolerance, &sampler);
    free(track.keys);
    if (!made) {
        cli_fail("the %s has keys too close together for glTF's 32-bit times", path);
        return false;
    }
    bool exact = track.exact;
    for (size_t i = 0; i < sizeof retries / sizeof *retries && sampler.error > tolerance; i++) {
        if (track.error < tolerance * retries[i] || sampler.error > 4 * tolerance) continue;
        tighten(curve, tolerance, retries[i], &sampler, &exact);
    }
    gltf_add_channel(job->model, job->animation, job->node, channel->channel, &sampler);
    fprintf(job->summary, "  %-12s %-12s %zu key%s, ", path, sampler.interpolation,
            sampler.key_count, sampler.key_count == 1 ? "" : "s");
    if (sampler.error > tolerance) {
        fprintf(job->summary, "within %.3g\n", round_up(sampler.error));
        cli_warn("glTF's 32-bit numbers hold the %s only to about %.3g", path,
                 round_up(sampler.error));
    } else if (exact) {
        fputs("exact\n", job->summary);
    } else {
        fprintf(job->summary, "within %g\n", tolerance);
    }
    sampler_free(&sampler);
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
    channel_curve channels[INB_CHANNEL_COUNT];
    size_t count = 0;
    bool baked = true;
    for (inb_channel channel = INB_CHANNEL_POSITION; channel <= INB_CHANNEL_SCALE; channel++) {
        if (!baked || !motions_drive(motions, channel)) continue;
        channel_describe(&channels[count], motions, channel, window);
        baked = may_fit(&channels[count++], job->options->tolerance);
    }
    for (size_t i = 0; i < count; i++) {
        baked = baked && bake_channel(job, &channels[i]);
        channel_free(&channels[i]);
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
