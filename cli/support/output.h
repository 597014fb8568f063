/* Writing files whole or not at all. Each function that fails has printed why. */
#ifndef CLI_OUTPUT_H
#define CLI_OUTPUT_H

#include <stdio.h>

#include "support/report.h"

/* A file that is already there is replaced only by a whole new one. NULL or "-" is stdout. */
bool cli_write_file(const char *path, const void *bytes, size_t length);

/* Whether both are one file, by whatever names. NULL or "-" is the standard stream. */
bool cli_would_overwrite(const char *output, const char *input);

/* Gathers what is printed to `stream` in memory. It must stay in place until it is closed. */
typedef struct cli_output {
    FILE *stream;
    char *bytes;
    size_t length;
} cli_output;

void cli_output_open(cli_output *output);

/* Each closes it. Saving is cli_write_file. */
bool cli_output_save(cli_output *output, const char *path);
void cli_output_discard(cli_output *output);

#endif
