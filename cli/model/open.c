#include "model/open.h"

#include "gltf/model.h"

inb_gltf *model_open(const char *path, const char **name) {
    inb_gltf *model = NULL;
    inb_error error;
    cli_input input = {.name = path};
    if (strcmp(path, "-") != 0) {
        inb_gltf_load(path, NULL, &model, &error);
    } else if (cli_read_file(path, INB_GLTF_MAX_BYTES, &input)) {
        inb_gltf_read(input.bytes, input.length, NULL, &model, &error);
        cli_input_free(&input);
    } else {
        return NULL;
    }
    *name = input.name;
    if (!model) gltf_report(*name, &error);
    const inb_gltf_info *info = inb_gltf_describe(model);
    for (uint32_t i = 0; info && i < info->warning_count; i++) {
        gltf_report(*name, &info->warnings[i]);
    }
    return model;
}
