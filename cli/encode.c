/* inbetween encode: tween text as a Decentraland Tween or TweenSequence. */
#include <stdlib.h>
#include <strings.h>

#include "commands.h"
#include "fit/array.h"
#include "support/input.h"
#include "support/output.h"

typedef struct encoding {
    inb_tween_def *steps;
    size_t count, capacity;
    inb_loop loop;
} encoding;

static void name_losses(const char *name, const inb_spec *spec) {
    const inb_tween_def *tween = spec->tween;
    const inb_span *spans[] = {&tween->position, &tween->rotation, &tween->scale, &tween->texture};
    bool lacks_start = false;
    for (int i = 0; i < 4; i++) lacks_start |= spans[i]->has_end && !spans[i]->has_start;
    const char *losses[] = {
        lacks_start ? "start: left out; inbetween takes the present value, but a client may not"
                    : NULL,
        spec->begin.count ? "startEvents: a Tween cannot hold it" : NULL,
        spec->end.count ? "stopEvents: a Tween cannot hold it" : NULL,
        tween->composite == INB_COMPOSITE_ADD ? "composite: a Tween cannot hold it" : NULL,
        tween->weight != 1 ? "weight: a Tween cannot hold it" : NULL,
        tween->ignore_continuous_easing ? "ignoreContinuousEasing: a Tween cannot hold it" : NULL,
    };
    for (size_t i = 0; i < sizeof losses / sizeof *losses; i++) {
        if (losses[i]) cli_warn("%s%s%s", name ? name : "", name ? ": " : "", losses[i]);
    }
}

/* Reads a tween, or with INB_SPEC_SEQUENCE a loop. False after a message. */
static bool read_part(const char *name, const char *text, size_t length, inb_spec_kind kind,
                      encoding *result) {
    inb_parse_options options = inb_parse_defaults();
    options.kind = kind;
    inb_spec *spec = NULL;
    inb_error error;
    size_t size;
    bool sound = !inb_spec_parse(text, length, &options, &spec, &error) &&
                 (!spec->tween || !inb_dcl_encode_tween(spec->tween, NULL, 0, &size, &error));
    if (!sound) {
        cli_report(name, text, length, &error);
    } else if (spec->tween) {
        for (uint32_t i = 0; i < spec->warning_count; i++) {
            cli_report(name, text, length, &spec->warnings[i]);
        }
        name_losses(name, spec);
        result->steps =
            array_grow(result->steps, result->count, &result->capacity, sizeof *result->steps);
        result->steps[result->count++] = *spec->tween;
    } else {
        result->loop = spec->loop;
    }
    inb_spec_destroy(spec);
    return sound;
}

static bool read_lines(const cli_input *text, encoding *result) {
    size_t number = 1;
    size_t loop_line = 0;
    for (const char *line = text->bytes; *line; number++) {
        line += strspn(line, " \t");
        size_t length = strcspn(line, "\r\n");
        char name[32];
        snprintf(name, sizeof name, "line %zu", number);
        bool loops = strncasecmp(line, "loop", 4) == 0;
        if (loops && loop_line) {
            cli_fail("%s: loop: line %zu has given it already", name, loop_line);
            return false;
        }
        if (loops) loop_line = number;
        inb_spec_kind kind = loops ? INB_SPEC_SEQUENCE : INB_SPEC_TWEEN;
        if (length > 0 && !read_part(name, line, length, kind, result)) return false;
        if (result->count == INB_MAX_STEPS) {
            cli_fail("%s: a TweenSequence holds at most %d steps", name, INB_MAX_STEPS - 1);
            return false;
        }
        line += length;
        line += *line == '\r';
        line += *line == '\n';
    }
    if (result->count == 0 && !loop_line) cli_warn("the text is empty, and so is the sequence");
    return true;
}

static inb_status encode(const encoding *result, bool is_sequence, uint8_t *buffer, size_t *length,
                         inb_error *error) {
    if (!is_sequence) return inb_dcl_encode_tween(result->steps, buffer, *length, length, error);
    inb_sequence_def sequence = inb_sequence_defaults();
    sequence.steps = result->steps;
    sequence.step_count = (uint32_t)result->count;
    sequence.loop = result->loop;
    return inb_dcl_encode_sequence(&sequence, buffer, *length, length, error);
}

static int write_payload(const cli_arguments *arguments, const encoding *result, bool is_sequence) {
    inb_error error;
    size_t length = 0;
    if (encode(result, is_sequence, NULL, &length, &error))
        return cli_report(NULL, NULL, 0, &error);
    uint8_t *bytes = cli_allocate(NULL, length, 1);
    encode(result, is_sequence, bytes, &length, NULL);
    cli_output output;
    cli_output_open(&output);
    if (cli_value(arguments, "binary")) {
        fwrite(bytes, 1, length, output.stream);
    } else {
        for (size_t i = 0; i < length; i++) fprintf(output.stream, "%02x", bytes[i]);
        fputc('\n', output.stream);
    }
    free(bytes);
    return cli_output_save(&output, cli_value(arguments, "output")) ? CLI_OK : CLI_BAD_INPUT;
}

static int run(const cli_arguments *arguments) {
    if (arguments->operand_count != 1) return cli_misuse(arguments, "give one TEXT, in quotes");
    cli_input text;
    if (!cli_read_text(arguments->operands[0], &text)) return CLI_BAD_INPUT;
    bool is_sequence = cli_value(arguments, "sequence") != NULL;
    encoding result = {0};
    bool read = is_sequence
                    ? read_lines(&text, &result)
                    : read_part(text.name, text.bytes, text.length, INB_SPEC_TWEEN, &result);
    int status = read ? write_payload(arguments, &result, is_sequence) : CLI_BAD_INPUT;
    free(result.steps);
    cli_input_free(&text);
    return status;
}

const cli_command encode_command = {
    .name = "encode",
    .summary = "Turn tween text into a Decentraland Tween's bytes",
    .usage = "TEXT [--sequence] [--binary] [-o FILE]",
    .description = "Prints the protobuf payload of a Tween, in hex. Coordinates go in as they\n"
                   "are. @FILE or - in place of TEXT reads it. For example:\n\n"
                   "  inbetween encode 'mode: move-continuous; direction: 0 0 1; speed: 10'\n",
    .options =
        {
            {"sequence", 0, NULL, "Write a TweenSequence: a line for each step, then its loop"},
            {"binary", 0, NULL, "Write the bytes themselves"},
            {"output", 'o', "FILE", "Write to FILE and not to standard output"},
        },
    .run = run,
};
