/* The subcommands, in the order that --help lists them. Each defines `NAME_command`. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "support/arguments.h"

/* clang-format off */
#define CLI_COMMANDS(X) \
    X(sample) \
    X(plot) \
    X(check) \
    X(clips) \
    X(bake) \
    X(retarget) \
    X(convert) \
    X(decode) \
    X(encode) \
    /* one line for each, as X(sample) */
/* clang-format on */

#define CLI_DECLARE(name) extern const cli_command name##_command;
CLI_COMMANDS(CLI_DECLARE)
#undef CLI_DECLARE

#endif
