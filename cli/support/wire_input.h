/* A component's protobuf payload, as the command is given it. */
#ifndef CLI_WIRE_INPUT_H
#define CLI_WIRE_INPUT_H

#include "support/input.h"

/*
 * Reads bytes or hex from FILE, @FILE or "-", or hex from an argument that names no file. Each
 * function is false after a message.
 */
bool cli_read_wire(const char *argument, cli_input *payload);
bool cli_read_wire_tween(const char *argument, inb_tween_def *tween);

/* Prints what a decoder said of the payload, and returns CLI_BAD_INPUT. */
int cli_report_wire(const cli_input *payload, const inb_error *error);

#endif
