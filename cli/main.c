/* The inbetween command: finds the subcommand and runs it. */
#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "commands.h"

#define ADDRESS(name) &name##_command,
static const cli_command *const commands[] = {CLI_COMMANDS(ADDRESS) NULL};

static void print_overview(FILE *stream) {
    fputs("Usage: inbetween COMMAND [ARGUMENT...]\n\n"
          "Samples, draws, checks and converts keyframes, tweens and models' clips.\n\nCommands:\n",
          stream);
    for (const cli_command *const *command = commands; *command; command++) {
        fprintf(stream, "  %-9s %s\n", (*command)->name, (*command)->summary);
    }
    fputs("\nOptions:\n"
          "  -h, --help  Show this help, or after a command its own\n"
          "  --version   Show the version\n\n"
          "Exit status: 0 for success, 1 for bad input, 2 for bad usage.\n",
          stream);
}

static int dispatch(int count, char **words) {
    if (count == 0) {
        print_overview(stderr);
        return CLI_BAD_USAGE;
    }
    if (strcmp(words[0], "--version") == 0) {
        printf("inbetween %s\n", inb_version());
        return CLI_OK;
    }
    bool help = !strcmp(words[0], "--help") || !strcmp(words[0], "-h") || !strcmp(words[0], "help");
    if (help && count == 1) {
        print_overview(stdout);
        return CLI_OK;
    }
    const char *name = words[help ? 1 : 0];
    for (const cli_command *const *command = commands; *command; command++) {
        if (strcmp(name, (*command)->name) != 0) continue;
        return help ? cli_print_help(*command) : cli_run(*command, count, words);
    }
    cli_fail("unknown command \"%s\"; see inbetween --help", name);
    return CLI_BAD_USAGE;
}

int main(int count, char **words) {
    int status = dispatch(count - 1, words + 1);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        return cli_fail("cannot write the output: %s", strerror(errno));
    }
    return status;
}
