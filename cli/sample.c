/* inbetween sample: a motion's values at chosen times, as CSV or JSON. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "commands.h"
#include "model/probe.h"

/* A list of times, or frames at a rate. */
typedef struct schedule {
    double *times;
    double fps;
    uint64_t count;
} schedule;

static void print_header(const cli_motion *motion, const model_probe *probe) {
    fputs("time", stdout);
    for (int i = 0; i < motion->track_count; i++) {
        const cli_track *track = &motion->tracks[i];
        bool named = motion->track_count > 1 && track->channel != INB_CHANNEL_VALUE;
        uint32_t width = inb_type_width(track->type);
        if (width == 1 || track->type == INB_TYPE_COLOR) {
            fputs(",value", stdout);
            continue;
        }
        for (uint32_t axis = 0; axis < width; axis++) {
            printf(",%s%s%c", named ? track->name : "", named ? "." : "", "xyzw"[axis]);
        }
    }
    for (uint32_t i = 0; i < probe->weight_count; i++) printf(",weights.%u", i);
    putchar('\n');
}

static void print_value(inb_type type, const float *value, bool json) {
    char text[32];
    uint32_t width = inb_type_width(type);
    if (type == INB_TYPE_COLOR) {
        cli_format_color(value, text);
        printf(json ? "\"%s\"" : "%s", text);
    } else if (type == INB_TYPE_BOOLEAN) {
        fputs(value[0] != 0 ? "true" : "false", stdout);
    } else {
        if (json && width > 1) putchar('[');
        for (uint32_t i = 0; i < width; i++) {
            inb_print_float(value[i] + 0.0F, text, sizeof text); /* adding 0 turns -0 into 0 */
            printf("%s%s", i == 0 ? "" : json ? ", " : ",", text);
        }
        if (json && width > 1) putchar(']');
    }
}

static void print_weights(const model_probe *probe, bool json) {
    for (uint32_t i = 0; i < probe->weight_count; i++) {
        fputs(!json ? "," : i == 0 ? ", \"weights\": [" : ", ", stdout);
        print_value(INB_TYPE_NUMBER, &probe->weights[i], json);
    }
    if (json && probe->weight_count > 0) putchar(']');
}

static void print_row(const cli_motion *motion, const model_probe *probe, double time,
                      const inb_pose *pose, bool json) {
    char text[32];
    inb_print_double(time + 0.0, text, sizeof text);
    printf(json ? "  {\"time\": %s" : "%s", text);
    for (int i = 0; i < motion->track_count; i++) {
        const cli_track *track = &motion->tracks[i];
        putchar(',');
        if (json) printf(" \"%s\": ", motion->track_count > 1 ? track->name : "value");
        print_value(track->type, pose->channel[track->channel], json);
    }
    print_weights(probe, json);
    if (json) putchar('}');
}

static double time_of(const schedule *when, uint64_t row) {
    return when->times ? when->times[row] : (double)row * 1000 / when->fps;
}

static bool sample(const cli_motion *motion, model_probe *probe, double time, inb_pose *pose) {
    return probe->model ? model_probe_sample(probe, time, pose)
                        : cli_motion_sample(motion, time, pose);
}

static int print_table(const cli_motion *motion, model_probe *probe, const schedule *when,
                       bool json) {
    inb_pose pose;
    /* A time that is out of range is refused before any of the table is printed. */
    for (uint64_t row = when->times ? 0 : when->count - 1; row < when->count; row++) {
        if (!sample(motion, probe, time_of(when, row), &pose)) return CLI_BAD_INPUT;
    }
    if (json) puts("[");
    if (!json) print_header(motion, probe);
    for (uint64_t row = 0; row < when->count && !ferror(stdout); row++) {
        if (!sample(motion, probe, time_of(when, row), &pose)) return CLI_BAD_INPUT;
        print_row(motion, probe, time_of(when, row), &pose, json);
        puts(json && row + 1 < when->count ? "," : "");
    }
    if (json) puts("]");
    return CLI_OK;
}

static int read_times(const cli_arguments *arguments, const char *list, schedule *when) {
    when->times = cli_allocate(NULL, strlen(list) + 1, sizeof *when->times);
    do {
        char *end = NULL;
        double time = strtod(list, &end);
        if (end == list || !strchr(", ", *end) || !(fabs(time) <= INB_MAX_TIME)) {
            return cli_misuse(arguments, "--at needs times in ms, such as 0,250,500, not \"%.*s\"",
                              (int)strcspn(list, ","), list);
        }
        when->times[when->count++] = time;
        list = end + strspn(end, ", ");
    } while (*list);
    return CLI_OK;
}

static int run(const cli_arguments *arguments) {
    const char *list = cli_value(arguments, "at");
    if (!list == !cli_value(arguments, "fps")) {
        return cli_misuse(arguments, "give either --at or --fps");
    }
    if (list && cli_value(arguments, "until")) {
        return cli_misuse(arguments, "--until goes with --fps");
    }
    schedule when = {0};
    cli_motion motion = {0};
    model_probe probe = {0};
    if (!cli_number(arguments, "fps", 0.001, 1e6, &when.fps)) return CLI_BAD_USAGE;
    int status = list ? read_times(arguments, list, &when) : CLI_OK;
    if (!status) status = model_probe_load(arguments, &probe, &motion);
    if (!status && !list && isinf(motion.until)) {
        status = cli_misuse(arguments, "this motion never ends, so give --until");
    }
    if (!status) {
        /* The slack keeps a last frame that rounding would put just past the end. */
        if (!list) when.count = (uint64_t)(motion.until * when.fps / 1000 + 1e-9) + 1;
        status = print_table(&motion, &probe, &when, cli_value(arguments, "json") != NULL);
    }
    model_probe_free(&probe);
    cli_motion_free(&motion);
    free(when.times);
    return status;
}

const cli_command sample_command = {
    .name = "sample",
    .summary = "Print a motion's values at chosen times",
    .usage = "TEXT [--initial VALUE] (--at MS,MS,... | --fps N [--until MS]) [--json]\n"
             "--wire FILE [--initial VALUE] (--at MS,MS,... | --fps N [--until MS]) [--json]\n"
             "--model FILE --clip NAME --node NAME [--world] (--at MS,... | --fps N) [--json]",
    .description =
        "TEXT is keyframes, or a tween if it has `mode`. @FILE reads it from a file, and - from\n"
        "standard input. The output is CSV with a header. For example:\n\n"
        "  inbetween sample 'attribute: position; to: 10 0 0, 0 5 0; dur: 2s' --fps 4\n",
    .options = {{"at", 0, "MS,MS,...", "The times, in ms from the motion's begin"},
                {"fps", 0, "N", "Sample N times a second, from 0"},
                CLI_MOTION_OPTIONS,
                MODEL_PROBE_OPTIONS,
                {"json", 0, NULL, "Print an array of {time, value} objects"}},
    .run = run,
};
