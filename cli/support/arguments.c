#include "support/arguments.h"

#include <getopt.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "support/output.h"

/* getopt_long gives this plus its index for an option with no letter. */
#define FIRST_LONG_OPTION 256

static void print_usage(const cli_command *command, FILE *stream) {
    const char *label = "Usage:";
    for (const char *form = command->usage; *form; label = "") {
        int length = (int)strcspn(form, "\n");
        fprintf(stream, "%6s inbetween %s %.*s\n", label, command->name, length, form);
        form += length + (form[length] == '\n');
    }
}

static void print_option(const cli_option *option) {
    int width = option->letter ? printf("  -%c, ", option->letter) : printf("      ");
    width += printf("--%s %s", option->name, option->value ? option->value : "");
    printf("%*s %s\n", width < 25 ? 25 - width : 0, "", option->help);
}

int cli_print_help(const cli_command *command) {
    print_usage(command, stdout);
    printf("\n%s.\n", command->summary);
    if (command->description) printf("\n%s", command->description);
    puts("\nOptions:");
    for (const cli_option *option = command->options; option->name; option++) print_option(option);
    print_option(&(cli_option){"help", 'h', NULL, "Show this help"});
    return CLI_OK;
}

int cli_misuse(const cli_arguments *arguments, const char *format, ...) {
    va_list values;
    va_start(values, format);
    fprintf(stderr, "inbetween %s: ", arguments->command->name);
    vfprintf(stderr, format, values);
    va_end(values);
    fputc('\n', stderr);
    print_usage(arguments->command, stderr);
    return CLI_BAD_USAGE;
}

static bool spares(const char *output, const char *word) {
    if (!word) return true;
    if (word[0] == '@' && cli_would_overwrite(output, word + 1)) word++;
    if (!cli_would_overwrite(output, word)) return true;
    cli_fail("%s is both the input and the output, and would be lost; write to another file",
             strcmp(word, "-") == 0 ? "the file on standard input" : word);
    return false;
}

/* Any operand may name a file, as may these options. Only --into is there to be replaced. */
static bool spares_inputs(const cli_arguments *arguments) {
    const char *output = cli_value(arguments, "output");
    for (int i = 0; i < arguments->operand_count; i++) {
        if (!spares(output, arguments->operands[i])) return false;
    }
    return spares(output, cli_value(arguments, "wire")) &&
           spares(output, cli_value(arguments, "model"));
}

int cli_run(const cli_command *command, int count, char **words) {
    struct option names[CLI_MAX_OPTIONS + 2] = {{0}};
    char letters[2 * CLI_MAX_OPTIONS + 3] = ":h";
    int known = 0;
    for (char *letter = letters + 2; command->options[known].name; known++) {
        const cli_option *option = &command->options[known];
        names[known] = (struct option){option->name, option->value != NULL, NULL,
                                       option->letter ? option->letter : FIRST_LONG_OPTION + known};
        if (option->letter) *letter++ = option->letter;
        if (option->letter && option->value) *letter++ = ':';
    }
    names[known] = (struct option){"help", no_argument, NULL, 'h'};

    cli_arguments arguments = {.command = command};
    for (int code; (code = getopt_long(count, words, letters, names, NULL)) != -1;) {
        if (code == 'h') return cli_print_help(command);
        if (code == ':') return cli_misuse(&arguments, "%s needs a value", words[optind - 1]);
        int index = 0;
        while (index < known && names[index].val != code) index++;
        if (index == known) {
            bool is_long = strncmp(words[optind - 1], "--", 2) == 0;
            return is_long ? cli_misuse(&arguments, "unknown option %s", words[optind - 1])
                           : cli_misuse(&arguments, "unknown option -%c", optopt);
        }
        if (arguments.values[index]) {
            return cli_misuse(&arguments, "--%s is given twice", names[index].name);
        }
        arguments.values[index] = names[index].has_arg ? optarg : "";
    }
    arguments.operands = words + optind;
    arguments.operand_count = count - optind;
    return spares_inputs(&arguments) ? command->run(&arguments) : CLI_BAD_INPUT;
}

const char *cli_value(const cli_arguments *arguments, const char *name) {
    const cli_option *options = arguments->command->options;
    for (int i = 0; options[i].name; i++) {
        if (strcmp(options[i].name, name) == 0) return arguments->values[i];
    }
    return NULL;
}

bool cli_number(const cli_arguments *arguments, const char *name, double lowest, double highest,
                double *number) {
    const char *text = cli_value(arguments, name);
    if (!text) return true;
    char *end = NULL;
    *number = strtod(text, &end);
    if (end != text && *end == '\0' && *number >= lowest && *number <= highest) return true;
    cli_misuse(arguments, "--%s needs a number from %g to %g, not \"%s\"", name, lowest, highest,
               text);
    return false;
}
