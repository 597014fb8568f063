/* inbetween retarget: writes one model's clips into a copy of another model. */
#include <stdlib.h>

#include "commands.h"
#include "gltf/animation.h"
#include "gltf/node.h"
#include "gltf/save.h"
#include "model/bone_map.h"
#include "model/names.h"
#include "model/open.h"

static inb_retargeter *make_retargeter(const bone_map *map) {
    inb_humanoid_def sides[2] = {*map->models[0]->humanoid, *map->models[1]->humanoid};
    sides[0].known = map->known[0];
    sides[1].known = map->known[1];
    const inb_retargeter_def def = {sizeof def, map->pair_count, &sides[0],
                                    &sides[1],  map->pairs,      map->models[0]->clips[0].tracks};
    inb_retargeter *retargeter = NULL;
    inb_error error;
    if (inb_retargeter_create(&def, &retargeter, &error) == INB_OK) return retargeter;
    if (error.status != INB_ERROR_VALUE) {
        cli_report(NULL, NULL, 0, &error);
        return NULL;
    }
    const bool is_target = strcmp(error.property, "target") == 0;
    const char *cause = error.message + strlen(error.property) + strlen(": ");
    if (!strstr(cause, "no bone was")) {
        cli_fail("%s cannot be measured: %s", map->files[is_target], cause);
        return NULL;
    }
    cli_fail("%s is not a whole humanoid: %s; name its bones with --map %s, or pair the bones of "
             "any two skeletons with --map SOURCE=TARGET",
             map->files[is_target], cause, is_target ? "ROLE=BONE" : "BONE=ROLE");
    return NULL;
}

/* The tracks that have more than one key share their times, and so one accessor. */
static bool write_tracks(gltf_model *model, json_t *animation, const inb_tracks_def *keys) {
    json_int_t inputs[2] = {-1, -1};
    for (uint32_t i = 0; i < keys->track_count; i++) {
        const inb_track_def *track = &keys->tracks[i];
        const bool turns = track->property == INB_TRACK_ROTATION;
        json_t *node = json_array_get(json_object_get(model->json.root, "nodes"), track->target);
        inb_pose rest;
        if (json_object_get(node, "matrix") && !gltf_prepare_node(model, track->target, &rest))
            return false;
        json_int_t *input = &inputs[track->key_count > 1];
        if (*input < 0) *input = gltf_add_floats(model, track->times, track->key_count, 1, true);
        const json_int_t output =
            gltf_add_floats(model, track->keys, track->key_count, turns ? 4 : 3, false);
        gltf_link_channel(animation, track->target,
                          turns ? INB_CHANNEL_ROTATION : INB_CHANNEL_POSITION, "LINEAR", *input,
                          output);
    }
    return true;
}

static bool moves_nodes(const inb_gltf_clip *clip) {
    for (uint32_t i = 0; i < clip->channel_count; i++)
        if (clip->channels[i].property != INB_TRACK_VALUES) return true;
    return false;
}

static bool add_clip(const inb_retargeter *retargeter, const inb_gltf_clip *clip, gltf_model *model,
                     FILE *summary) {
    if (!moves_nodes(clip)) {
        cli_warn("clip \"%s\" moves no node, and is left out", clip->name);
        return true;
    }
    inb_tracks_def *keys = NULL;
    inb_error error;
    if (inb_retarget(retargeter, clip->tracks, &keys, &error) != INB_OK) {
        cli_fail("clip \"%s\": %s", clip->name, error.message);
        return false;
    }
    json_t *animation = gltf_add_animation(model, clip->name);
    const bool is_written = write_tracks(model, animation, keys);
    fputs("  ", summary);
    model_print_name(json_string_value(json_object_get(animation, "name")), summary);
    fprintf(summary, ": %.7g ms, %u channels\n", clip->duration, keys->track_count);
    inb_retarget_free(retargeter, keys);
    return is_written;
}

static bool write_clips(const cli_arguments *arguments, const bone_map *map) {
    const inb_gltf_info *source = map->models[0];
    const char *path = cli_value(arguments, "output");
    const char *wanted = cli_value(arguments, "clip");
    uint32_t first = 0;
    if (source->clip_count == 0) return !cli_fail("%s has no clips", map->files[0]);
    if (wanted && !model_choose(model_clip_names(map->files[0], source), wanted, &first))
        return false;
    inb_retargeter *retargeter = make_retargeter(map);
    if (!retargeter) return false;

    gltf_model model = {0};
    cli_output summary;
    cli_output_open(&summary);
    fprintf(summary.stream, "%s:\n", path);
    bool done = gltf_open(cli_value(arguments, "into"), path, &model);
    for (uint32_t i = first; done && i < (wanted ? first + 1 : source->clip_count); i++)
        done = add_clip(retargeter, &source->clips[i], &model, summary.stream);
    if (done && gltf_save(&model, path)) {
        done = cli_output_save(&summary, NULL);
    } else {
        done = false;
        cli_output_discard(&summary);
    }
    gltf_free(&model);
    inb_retargeter_destroy(retargeter);
    return done;
}

static int run(const cli_arguments *arguments) {
    const char *into = cli_value(arguments, "into");
    if (arguments->operand_count != 1) return cli_misuse(arguments, "give one SOURCE");
    if (!into || strcmp(into, "-") == 0)
        return cli_misuse(arguments,
                          "name the file of the model that is to play the clips, as --into MODEL");
    if (!gltf_is_model_path(cli_value(arguments, "output")))
        return cli_misuse(arguments, "name the file to write, as -o FILE.glb or -o FILE.gltf");

    bone_map map = {0};
    inb_gltf *source = model_open(arguments->operands[0], &map.files[0]);
    inb_gltf *target = source ? model_open(into, &map.files[1]) : NULL;
    map.models[0] = inb_gltf_describe(source);
    map.models[1] = inb_gltf_describe(target);
    const bool done =
        target && bone_map_read(&map, cli_value(arguments, "map")) && write_clips(arguments, &map);
    free(map.pairs);
    inb_gltf_destroy(source);
    inb_gltf_destroy(target);
    return done ? CLI_OK : CLI_BAD_INPUT;
}

const cli_command retarget_command = {
    .name = "retarget",
    .summary = "Write one humanoid's clips into a copy of another",
    .usage = "SOURCE --into MODEL -o FILE.glb [--clip NAME] [--map SOURCE=TARGET,...]",
    .description =
        "SOURCE and MODEL are glTF or VRM files, and SOURCE may be a .vrma. The bones of\n"
        "both are found from their names and shape, as `inbetween clips` shows. For example:\n\n"
        "  inbetween retarget library.glb --into hero.glb -o animated.glb\n",
    .options =
        {
            {"output", 'o', "FILE", "The .glb, .gltf or .vrm to write; it may be MODEL itself"},
            {"into", 0, "MODEL", "The model that is to play the clips"},
            {"clip", 0, "NAME", "Only this clip, by name or number"},
            {"map", 0, "PAIRS", "Bones to pair; a role, such as leftHand, may stand for either"},
        },
    .run = run,
};
