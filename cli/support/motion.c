#include "support/motion.h"

#include <math.h>
#include <stdio.h>
#include <strings.h>

#include "support/wire_input.h"

static const cli_track channels[INB_CHANNEL_COUNT] = {
    {INB_CHANNEL_VALUE, INB_TYPE_NONE, "value"},
    {INB_CHANNEL_POSITION, INB_TYPE_VEC3, "position"},
    {INB_CHANNEL_ROTATION, INB_TYPE_QUATERNION, "rotation"},
    {INB_CHANNEL_SCALE, INB_TYPE_VEC3, "scale"},
    {INB_CHANNEL_OFFSET, INB_TYPE_VEC2, "offset"},
    {INB_CHANNEL_TILING, INB_TYPE_VEC2, "tiling"},
};

/* As a page's target does, a vector in --initial makes `to: 1, 2, 3` one vector. */
static inb_type vector_type(const char *initial) {
    inb_type type = INB_TYPE_NONE;
    float value[4];
    if (initial) inb_parse_value(initial, strlen(initial), &type, value, NULL);
    return type >= INB_TYPE_VEC2 && type <= INB_TYPE_VEC4 ? type : INB_TYPE_NONE;
}

int cli_motion_read(const char *argument, const char *initial, cli_motion *motion) {
    cli_input *text = &motion->text;
    if (!cli_read_text(argument, text)) return CLI_BAD_INPUT;
    inb_error error;
    if (inb_spec_parse(text->bytes, text->length, NULL, &motion->spec, &error)) {
        return cli_report(text->name, text->bytes, text->length, &error);
    }
    inb_parse_options options = inb_parse_defaults();
    options.target = vector_type(initial);
    inb_spec *vector = NULL;
    if (motion->spec->keyframes && motion->spec->keyframes->type == INB_TYPE_NUMBER &&
        options.target && !inb_spec_parse(text->bytes, text->length, &options, &vector, NULL)) {
        inb_spec_destroy(motion->spec);
        motion->spec = vector;
    }
    for (uint32_t i = 0; i < motion->spec->warning_count; i++) {
        cli_report(text->name, text->bytes, text->length, &motion->spec->warnings[i]);
    }
    motion->speed = motion->spec->paused ? 0 : motion->spec->speed;
    if (!inb_clip_from_spec(motion->spec, NULL, &motion->clip, &error)) return CLI_OK;
    return cli_report(text->name, NULL, 0, &error);
}

static int read_wire(const char *argument, cli_motion *motion) {
    inb_tween_def tween;
    if (!cli_read_wire_tween(argument, &tween)) return CLI_BAD_INPUT;
    motion->speed = tween.paused ? 0 : 1;
    inb_error error;
    if (!inb_clip_from_tween(&tween, NULL, &motion->clip, &error)) return CLI_OK;
    return cli_report(NULL, NULL, 0, &error);
}

static int read_value(const char *text, size_t length, const cli_track *track, inb_pose *pose) {
    inb_type type = track->type;
    inb_error error;
    if (!inb_parse_value(text, length, &type, pose->channel[track->channel], &error)) return CLI_OK;
    return cli_report("--initial", text, length, &error);
}

/* One value for the first channel, or "position: 1 2 3; scale: 2 2 2". */
static int read_initial(const char *text, cli_motion *motion) {
    if (!strchr(text, ':')) return read_value(text, strlen(text), motion->tracks, &motion->initial);
    const char *const gaps = "; \t\r\n";
    for (text += strspn(text, gaps); *text; text += strspn(text, gaps)) {
        size_t length = strcspn(text, ":; \t");
        const cli_track *track = NULL;
        for (int i = 0; i < motion->track_count; i++) {
            const char *name = motion->tracks[i].name;
            if (strlen(name) == length && !strncasecmp(text, name, length))
                track = motion->tracks + i;
        }
        if (!track) return cli_fail("--initial: this motion has no \"%.*s\"", (int)length, text);
        text += length + strspn(text + length, ": \t");
        length = strcspn(text, ";");
        if (read_value(text, length, track, &motion->initial)) return CLI_BAD_INPUT;
        text += length;
    }
    return CLI_OK;
}

/* Finds the channels, the initial pose and the span of time of a clip that has been built. */
static int prepare(const char *initial, cli_motion *motion) {
    inb_clip_info info = inb_clip_describe(motion->clip);
    for (int channel = 0; channel < INB_CHANNEL_COUNT; channel++) {
        if (info.channels >> channel & 1) motion->tracks[motion->track_count++] = channels[channel];
    }
    if (info.type) {
        motion->tracks[0].type = info.type;
        motion->initial = inb_resting_pose(motion->spec->attribute, info.type);
    }
    if (initial && read_initial(initial, motion)) return CLI_BAD_INPUT;

    inb_clip *bound = NULL;
    inb_status status = inb_clip_bind(motion->clip, &motion->initial, &bound);
    if (status) return cli_fail("%s", inb_status_message(status));
    inb_clip_release(motion->clip);
    motion->clip = bound;
    info = inb_clip_describe(bound); /* a spring's length depends on its start */

    if (motion->speed < 0 && isfinite(info.duration)) motion->start = info.duration;
    if (motion->until >= 0) return CLI_OK;
    bool loops = isinf(info.duration) && info.period > 0;
    double length = loops ? fmax(info.delay, 0) + info.period : info.duration;
    motion->until = motion->speed != 0 ? length / fabs(motion->speed) : length;
    if (motion->until > INB_MAX_TIME) motion->until = INFINITY;
    return CLI_OK;
}

int cli_motion_load(const cli_arguments *arguments, cli_motion *motion) {
    *motion = (cli_motion){.initial = inb_pose_identity(), .speed = 1, .until = -1};
    if (!cli_number(arguments, "until", 0, INB_MAX_TIME, &motion->until)) return CLI_BAD_USAGE;
    const char *initial = cli_value(arguments, "initial");
    const char *wire = cli_value(arguments, "wire");
    if (arguments->operand_count != (wire ? 0 : 1)) {
        return cli_misuse(arguments, "give one TEXT, in quotes, or else --wire");
    }
    int status =
        wire ? read_wire(wire, motion) : cli_motion_read(arguments->operands[0], initial, motion);
    return status ? status : prepare(initial, motion);
}

void cli_motion_free(cli_motion *motion) {
    inb_clip_release(motion->clip);
    inb_spec_destroy(motion->spec);
    cli_input_free(&motion->text);
}

bool cli_motion_sample(const cli_motion *motion, double time, inb_pose *pose) {
    double own_time = motion->start + time * motion->speed;
    inb_status status = inb_clip_sample(motion->clip, &motion->initial, own_time, pose);
    if (status) cli_fail("at %g ms: %s", time, inb_status_message(status));
    return status == INB_OK;
}

void cli_format_color(const float rgb[3], char hex[8]) {
    unsigned long packed = 0;
    for (int i = 0; i < 3; i++) {
        packed = packed << 8 | (unsigned long)lround(fmin(fmax(rgb[i], 0), 1) * 255);
    }
    snprintf(hex, 8, "#%06lx", packed & 0xffffff);
}
