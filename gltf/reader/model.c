#include "reader/model.h"

#include "reader/clips.h"
#include "reader/skeleton.h"

/* These leave motion alone, or are dealt with where they are met. Each is how names begin. */
static bool is_understood(const char *extension) {
    static const char *const starts[] = {
        "KHR_materials_", "KHR_texture_", "EXT_texture_",         "KHR_lights_",
        "KHR_mesh_",      "KHR_draco_",   "KHR_meshopt_",         "EXT_meshopt_",
        "KHR_techniques", "MSFT_texture", "KHR_animation_pointer"};
    for (size_t i = 0; i < INB_COUNT_OF(starts); i++) {
        if (strncmp(extension, starts[i], strlen(starts[i])) == 0) return true;
    }
    return false;
}

static bool read_model(inb_gltf_reader *reader) {
    const inb_json *root = reader->root;
    const inb_json *required = inb_gltf_get(root, "extensionsRequired");
    for (uint32_t i = 0; inb_json_item(required, i); i++) {
        const char *name = inb_json_string(inb_json_item(required, i));
        if (name && !is_understood(name)) {
            inb_gltf_warn(reader, "it requires the extension \"%s\", which is ignored", name);
        }
    }
    reader->buffers = inb_gltf_borrow(reader, inb_json_count(inb_gltf_get(root, "buffers")),
                                      sizeof *reader->buffers);
    reader->accessors = inb_gltf_borrow(reader, inb_json_count(inb_gltf_get(root, "accessors")),
                                        sizeof *reader->accessors);
    reader->decoded = inb_gltf_borrow(reader, inb_json_count(inb_gltf_get(root, "bufferViews")),
                                      sizeof *reader->decoded);
    return reader->buffers && reader->decoded && reader->accessors &&
           inb_gltf_read_skeleton(reader) && inb_gltf_read_clips(reader);
}

inb_status inb_gltf_build(const inb_json *root, inb_bytes binary, inb_gltf_decoder *decode,
                          const inb_gltf_options *options, inb_gltf **model, inb_error *error) {
    *model = NULL;
    inb_status status = inb_gltf_check_outline(root, error);
    if (status) return status;
    inb_gltf_reader reader = {.options = options, .root = root, .binary = binary, .decode = decode};
    reader.model = inb_allocate_zeroed(options->allocator, sizeof *reader.model);
    if (!reader.model) return inb_fail(error, INB_ERROR_MEMORY, NULL, NULL);
    reader.model->allocator = options->allocator;
    bool whole = read_model(&reader) && !reader.error.status;
    inb_gltf_free_blocks(options->allocator, reader.scratch);
    if (whole) {
        *model = reader.model;
        return INB_OK;
    }
    inb_gltf_destroy(reader.model);
    if (error) *error = reader.error;
    return reader.error.status;
}

void inb_gltf_destroy(inb_gltf *model) {
    if (!model) return;
    for (uint32_t i = 0; i < model->info.clip_count; i++) {
        inb_tracks_destroy(model->info.clips[i].tracks);
    }
    inb_skeleton_destroy(model->info.skeleton);
    inb_gltf_free_blocks(model->allocator, model->blocks);
    inb_free(model->allocator, model);
}

const inb_gltf_info *inb_gltf_describe(const inb_gltf *model) {
    return model ? &model->info : NULL;
}

int32_t inb_gltf_find_node(const inb_gltf *model, const char *name) {
    for (uint32_t i = 0; model && name && i < model->info.node_count; i++) {
        if (strcmp(model->info.nodes[i].name, name) == 0) return (int32_t)i;
    }
    return INB_GLTF_NONE;
}

int32_t inb_gltf_find_clip(const inb_gltf *model, const char *name) {
    for (uint32_t i = 0; model && name && i < model->info.clip_count; i++) {
        if (strcmp(model->info.clips[i].name, name) == 0) return (int32_t)i;
    }
    return INB_GLTF_NONE;
}
