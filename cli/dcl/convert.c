#include "dcl/convert.h"

#include <math.h>
#include <stdlib.h>

#include "dcl/script.h"
#include "dcl/walk.h"
#include "support/motion.h"
#include "support/output.h"

/* Said both in the code, which is what gets kept, and to whoever is running the command. */
static void note(FILE *stream, const char *text) {
    fprintf(stream, "// %s\n", text);
    cli_warn("%s", text);
}

static void name_losses(const inb_spec *spec, const dcl_plan *plan, bool has_initial,
                        FILE *stream) {
    const inb_keyframes_def *def = spec->keyframes;
    bool restores = def->fill == INB_FILL_NONE || def->fill == INB_FILL_BACKWARDS;
    if (spec->begin.count) note(stream, "begin: not carried over; call animate() at that event");
    if (spec->end.count) note(stream, "end: not carried over; delete the Tween at that event");
    if (def->frame_events) note(stream, "frameEvents: not carried over");
    inb_clip_info info = inb_clip_describe(plan->target->clip);
    if (cli_is_blended(&info)) {
        note(stream, "composite and weight: not carried over; a tween plays alone, at full weight");
    }
    if (!has_initial && (!def->from || restores || (def->relative && def->relative[0]))) {
        note(stream, "from: the value beforehand is taken as the default; --initial sets it");
    }
    if (plan->target->component >= 0 && !plan->target->has_whole) {
        note(stream, "attribute: a tween writes the other axes too; a whole --initial sets them");
    }
    if (plan->wait) note(stream, "delay: its first part is a timer, which is true to a scene tick");
}

static int write_script(const cli_arguments *arguments, const inb_spec *spec,
                        const dcl_plan *plan) {
    if (dcl_plan_is_full(plan)) {
        return cli_fail("this takes more than 65,536 tweens; use a larger --tolerance, fewer keys, "
                        "or `repeat: indefinite` in place of a count");
    }
    dcl_script script = {
        .plan = plan,
        .speed = spec->speed > 0 ? spec->speed : 1,
        .paused = spec->paused || spec->speed == 0,
        .holds_start =
            spec->keyframes->fill == INB_FILL_BACKWARDS || spec->keyframes->fill == INB_FILL_BOTH,
    };
    double duration = 0;
    for (size_t i = 0; i < plan->count; i++) duration += plan->steps[i].duration / script.speed;
    if (duration > INB_MAX_TIME) return cli_fail("speed: so slow, it lasts more than 4e12 ms");

    cli_output output;
    cli_output_open(&output);
    fprintf(output.stream,
            "// %zu tween%s, with z mirrored into Decentraland's left-handed space: ", plan->count,
            plan->count == 1 ? "" : "s");
    if (plan->approximate) {
        fprintf(output.stream, "within %g%s.\n", plan->tolerance,
                plan->target->channel == INB_CHANNEL_ROTATION ? " radians" : "");
    } else {
        fputs("exact.\n", output.stream);
    }
    if (plan->count > 1 || plan->loops) {
        fputs("// Where the SDK plays the sequence and not the client, each tween starts a few "
              "ticks late.\n",
              output.stream);
    }
    name_losses(spec, plan, cli_value(arguments, "initial") != NULL, output.stream);
    dcl_script_print(&script, output.stream);
    return cli_output_save(&output, cli_value(arguments, "output")) ? CLI_OK : CLI_BAD_INPUT;
}

static int convert(const cli_arguments *arguments, const cli_motion *motion, double tolerance) {
    const inb_spec *spec = motion->spec;
    if (!spec->keyframes)
        return cli_fail("this is a tween already; inbetween encode gives its bytes");
    if (spec->speed < 0) {
        return cli_fail("speed: tweens cannot play backwards; reverse the order of the values");
    }
    if (spec->keyframes->accumulate && spec->keyframes->repeat == INB_FOREVER) {
        return cli_fail("accumulate: a sequence loops to the same values; give `repeat` a count");
    }
    dcl_target target;
    if (!dcl_target_find(spec, cli_value(arguments, "initial"), &target)) return CLI_BAD_INPUT;
    inb_status bound = inb_clip_bind(motion->clip, &target.initial, &target.clip);
    if (bound != INB_OK) return cli_fail("%s", inb_status_message(bound));
    inb_clip_info info =
        inb_clip_describe(target.clip); /* a spring's length depends on its start */
    bool endless = spec->keyframes->repeat == INB_FOREVER;
    if ((endless ? fmax(info.delay, 0) + info.period : info.duration) > INB_MAX_TIME) {
        inb_clip_release(target.clip);
        return cli_fail("dur: a sequence lasts at most 4e12 ms");
    }
    dcl_plan plan = {.target = &target, .tolerance = tolerance, .limit = INB_MAX_STEPS};
    dcl_plan_build(&plan);
    int status = write_script(arguments, spec, &plan);
    free(plan.steps);
    inb_clip_release(target.clip);
    return status;
}

int convert_to_dcl(const cli_arguments *arguments) {
    double tolerance = 0.001;
    if (arguments->operand_count != 1) return cli_misuse(arguments, "give one TEXT, in quotes");
    if (!cli_number(arguments, "tolerance", 1e-5, 1e6, &tolerance)) return CLI_BAD_USAGE;
    cli_motion motion = {0};
    int status = cli_motion_read(arguments->operands[0], NULL, &motion);
    if (status == CLI_OK) status = convert(arguments, &motion, tolerance);
    cli_motion_free(&motion);
    return status;
}
