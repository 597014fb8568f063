/* inbetween bake: writes motions as a glTF 2.0 animation. */
#include <stdlib.h>

#include "commands.h"
#include "gltf/bake.h"
#include "gltf/save.h"

static bool load_model(const char *into, const char *path, gltf_model *model) {
    if (into) return gltf_open(into, path, model);
    gltf_make_cube(model);
    return true;
}

static bool bake(const cli_arguments *arguments, const bake_options *options, const char *path) {
    size_t count = (size_t)arguments->operand_count;
    cli_input *texts = cli_allocate(NULL, count, sizeof *texts);
    size_t read = 0;
    while (read < count && cli_read_text(arguments->operands[read], &texts[read])) read++;

    gltf_model model = {0};
    cli_output summary;
    cli_output_open(&summary);
    fprintf(summary.stream, "%s: ", path);
    bool done = read == count && load_model(cli_value(arguments, "into"), path, &model) &&
                gltf_bake(&model, texts, count, options, summary.stream) && gltf_save(&model, path);
    if (done) {
        done = cli_output_save(&summary, NULL);
    } else {
        cli_output_discard(&summary);
    }
    gltf_free(&model);
    while (read > 0) cli_input_free(&texts[--read]);
    free(texts);
    return done;
}

static int run(const cli_arguments *arguments) {
    const char *path = cli_value(arguments, "output");
    const char *name = cli_value(arguments, "name");
    bake_options options = {.node = cli_value(arguments, "node"),
                            .name = name ? name : "inbetween",
                            .tolerance = 0.001};
    if (arguments->operand_count == 0) return cli_misuse(arguments, "nothing to bake");
    if (!gltf_is_model_path(path)) {
        return cli_misuse(arguments, "name the file to write, as -o FILE.glb or -o FILE.gltf");
    }
    if (options.node && !cli_value(arguments, "into")) {
        return cli_misuse(arguments, "--node names a node of the model that --into gives");
    }
    json_t *checked_name = json_string(options.name);
    if (!checked_name) return cli_misuse(arguments, "--name is not UTF-8");
    json_decref(checked_name);
    if (!cli_number(arguments, "until", 0.001, INB_MAX_TIME, &options.until) ||
        !cli_number(arguments, "tolerance", 1e-6, 1e6, &options.tolerance)) {
        return CLI_BAD_USAGE;
    }
    return bake(arguments, &options, path) ? CLI_OK : CLI_BAD_INPUT;
}

const cli_command bake_command = {
    .name = "bake",
    .summary = "Write motions as a glTF 2.0 animation",
    .usage = "TEXT... -o FILE.glb [--into MODEL --node NAME] [--until MS] [--tolerance N]",
    .description =
        "Bakes keyframes and tweens of position, rotation and scale into one animation, on\n"
        "a cube or on a node of your own model. @FILE or - in place of TEXT reads it.\n"
        "Motions that never end bake one period.\n",
    .options =
        {
            {"output", 'o', "FILE", "The .glb or .gltf to write; it may be MODEL itself"},
            {"into", 0, "MODEL", "A .glb or .gltf to add the animation to"},
            {"node", 0, "NAME", "The name or number of the node to animate"},
            {"name", 0, "NAME", "What to call the animation (default inbetween)"},
            {"until", 0, "MS", "Bake from 0 to this time"},
            {"tolerance", 0, "N", "How far it may stray, in metres or radians (default 0.001)"},
        },
    .run = run,
};
