/* inbetween plot: a motion's curves over time, in the terminal or as SVG. */
#include <stdlib.h>
#include <strings.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "commands.h"
#include "model/curves.h"
#include "support/output.h"

static int terminal_columns(void) {
    struct winsize size;
    return ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

static bool draw(const chart *plot, const char *path) {
    if (!path) {
        chart_draw_text(plot, terminal_columns(), stdout);
        return true;
    }
    cli_output output;
    cli_output_open(&output);
    chart_draw_svg(plot, output.stream);
    return cli_output_save(&output, path);
}

static int run(const cli_arguments *arguments) {
    const char *path = cli_value(arguments, "output");
    const char *extension = path ? strrchr(path, '.') : NULL;
    if (extension && !strchr(extension, '/') && strcasecmp(extension, ".svg") != 0) {
        return cli_misuse(arguments, "the picture is SVG, so name it FILE.svg, not %s", path);
    }
    cli_motion motion;
    model_probe probe;
    int status = model_probe_load(arguments, &probe, &motion);
    if (!status) {
        chart *plot = cli_allocate(NULL, 1, sizeof *plot);
        bool sampled =
            probe.model ? model_chart(plot, &probe, &motion) : chart_sample(plot, &motion);
        if (!sampled || !draw(plot, path)) status = CLI_BAD_INPUT;
        free(plot);
    }
    model_probe_free(&probe);
    cli_motion_free(&motion);
    return status;
}

const cli_command plot_command = {
    .name = "plot",
    .summary = "Draw a motion's curves, in the terminal or as SVG",
    .usage = "TEXT [--initial VALUE] [--until MS] [-o FILE.svg]\n"
             "--model FILE --clip NAME --node NAME [--world] [--until MS] [-o FILE.svg]",
    .description =
        "TEXT is keyframes, or a tween if it has `mode`. @FILE reads it from a file, and - from\n"
        "standard input. A motion that neither ends nor repeats is drawn for a second. For "
        "example:\n"
        "\n  inbetween plot 'attribute: position.y; to: 2, 0; easing: ease-out-bounce'\n",
    .options = {{"output", 'o', "FILE", "Write an SVG picture; - is standard output"},
                CLI_MOTION_OPTIONS,
                MODEL_PROBE_OPTIONS},
    .run = run,
};
