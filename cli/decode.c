/* inbetween decode: a Decentraland Tween or TweenSequence as text. */
#include <stdlib.h>

#include "commands.h"
#include "support/output.h"
#include "support/wire_input.h"

/* The wire's float 0.1 is 0.10000000149011612 as a double. This is 0.1, which encodes the same. */
static void shorten(double *number) {
    char digits[32];
    inb_print_float((float)*number, digits, sizeof digits);
    double shorter = strtod(digits, NULL);
    if ((float)shorter == (float)*number) *number = shorter;
}

static void print_tween(inb_tween_def tween, FILE *stream) {
    for (int i = 0; i < 4; i++) shorten(&tween.direction[i]);
    shorten(&tween.speed);
    shorten(&tween.duration);
    shorten(&tween.current_time);
    size_t size = inb_print_tween(&tween, NULL, 0) + 1;
    char *text = cli_allocate(NULL, size, 1);
    inb_print_tween(&tween, text, size);
    fprintf(stream, "%s\n", text);
    free(text);
}

static bool print_sequence(const char *argument, FILE *stream) {
    cli_input payload;
    if (!cli_read_wire(argument, &payload)) return false;
    const uint8_t *bytes = (const uint8_t *)payload.bytes;
    inb_sequence_def sequence = inb_sequence_defaults();
    inb_error error;
    bool sound = !inb_dcl_decode_sequence(bytes, payload.length, &sequence, NULL, 0, &error);
    if (sound) {
        uint32_t capacity = sequence.step_count + 1;
        inb_tween_def *steps = cli_allocate(NULL, capacity, sizeof *steps);
        steps[0] = inb_tween_defaults();
        inb_dcl_decode_sequence(bytes, payload.length, &sequence, steps, capacity, NULL);
        for (uint32_t i = 0; i < sequence.step_count; i++) print_tween(steps[i], stream);
        if (sequence.loop != INB_LOOP_NONE) {
            fprintf(stream, "loop: %s\n", sequence.loop == INB_LOOP_YOYO ? "yoyo" : "restart");
        }
        free(steps);
    } else {
        cli_report_wire(&payload, &error);
    }
    cli_input_free(&payload);
    return sound;
}

static bool print_single(const char *argument, FILE *stream) {
    inb_tween_def tween;
    if (!cli_read_wire_tween(argument, &tween)) return false;
    print_tween(tween, stream);
    return true;
}

static int run(const cli_arguments *arguments) {
    if (arguments->operand_count != 1) return cli_misuse(arguments, "give one FILE or HEX");
    cli_output output;
    cli_output_open(&output);
    const char *argument = arguments->operands[0];
    if (!(cli_value(arguments, "sequence") ? print_sequence(argument, output.stream)
                                           : print_single(argument, output.stream))) {
        cli_output_discard(&output);
        return CLI_BAD_INPUT;
    }
    return cli_output_save(&output, cli_value(arguments, "output")) ? CLI_OK : CLI_BAD_INPUT;
}

const cli_command decode_command = {
    .name = "decode",
    .summary = "Turn a Decentraland Tween's bytes into text",
    .usage = "FILE|HEX [--sequence] [-o FILE]",
    .description = "Reads the protobuf payload of a Tween, as bytes or as hex, and prints it as\n"
                   "tween text. - in place of FILE reads standard input.\n",
    .options =
        {
            {"sequence", 0, NULL, "Read a TweenSequence: a line for each step, then its loop"},
            {"output", 'o', "FILE", "Write to FILE and not to standard output"},
        },
    .run = run,
};
