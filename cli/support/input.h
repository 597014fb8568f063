/* Reading files and arguments whole. Each function that fails has printed why. */
#ifndef CLI_INPUT_H
#define CLI_INPUT_H

#include "support/report.h"

#define CLI_MAX_DOCUMENT_BYTES ((size_t)64 << 20) /* HTML and XML */

typedef struct cli_input {
    const char *name; /* for messages; NULL for text that was an argument */
    char *bytes;      /* with a terminator after `length` */
    size_t length;
} cli_input;

/* The bytes of a file, or of standard input for "-". More than `limit` is an error. */
bool cli_read_file(const char *path, size_t limit, cli_input *input);

/* The same, through gzip if it is compressed. The limit is on what comes out. */
bool cli_read_unpacked(const char *path, size_t limit, cli_input *input);

/* A file's text, as UTF-8 with no byte order mark and no zero. */
bool cli_read_text_file(const char *path, size_t limit, cli_input *input);

/* The argument itself, or the text of @FILE, or of standard input for "-". */
bool cli_read_text(const char *argument, cli_input *input);

/* Makes UTF-8 of bytes that begin with a byte order mark, and leaves others. `marked` may be NULL.
 */
bool cli_decode_marked(cli_input *input, bool *marked);

void cli_input_free(cli_input *input);

#endif
