#include "gltf/save.h"

#include <strings.h>

#include "gltf/uri.h"

static bool has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

static bool is_binary(const char *path) {
    return has_extension(path, ".glb") || has_extension(path, ".vrm");
}

bool gltf_is_model_path(const char *path) {
    return path && (is_binary(path) || has_extension(path, ".gltf"));
}

bool gltf_open(const char *path, const char *destination, gltf_model *model) {
    cli_input input;
    if (!cli_read_file(path, GLTF_MAX_BYTES, &input)) return false;
    bool loaded = gltf_read(&input, model) && uri_follow_move(model->json.root, path, destination);
    cli_input_free(&input);
    return loaded;
}

bool gltf_save(gltf_model *model, const char *path) {
    cli_output file;
    cli_output_open(&file);
    if (gltf_write(model, is_binary(path), file.stream)) return cli_output_save(&file, path);
    cli_output_discard(&file);
    return false;
}
