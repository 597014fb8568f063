/* The two public ways to load a model. */
#include "base/support.h"
#include "native/files.h"
#include "native/humanoid.h"
#include "native/meshopt.h"
#include "native/parse.h"
#include "reader/model.h"

static bool adopt(const inb_gltf_options *given, inb_gltf_options *options, inb_gltf **model) {
    *options = inb_gltf_defaults();
    if (model) *model = NULL;
    return model && (!given || inb_adopt_def(options, given));
}

inb_status inb_gltf_read(const void *bytes, size_t length, const inb_gltf_options *options,
                         inb_gltf **model, inb_error *error) {
    inb_gltf_options whole;
    if (!adopt(options, &whole, model) || (!bytes && length > 0)) {
        return inb_fail(error, INB_ERROR_ARGUMENT, NULL, NULL);
    }
    inb_gltf_parts parts;
    json_t *root = NULL;
    inb_status status = inb_gltf_split((inb_bytes){bytes, length}, &parts, error);
    if (!status) status = inb_gltf_parse(parts.json, 0, &root, error);
    if (!status)
        status = inb_gltf_build((inb_json *)root, parts.binary, inb_gltf_decode_meshopt, &whole,
                                model, error);
    if (!status && !inb_gltf_describe_humanoid((inb_json *)root, &whole, *model)) {
        inb_gltf_destroy(*model);
        *model = NULL;
        status = inb_fail(error, INB_ERROR_MEMORY, NULL, NULL);
    }
    json_decref(root);
    return status;
}

inb_status inb_gltf_load(const char *path, const inb_gltf_options *options, inb_gltf **model,
                         inb_error *error) {
    inb_gltf_options whole;
    if (!adopt(options, &whole, model) || !path) {
        return inb_fail(error, INB_ERROR_ARGUMENT, NULL, NULL);
    }
    inb_gltf_files files = {.model = path, .allocator = whole.allocator};
    if (!whole.find_file) {
        whole.find_file = inb_gltf_read_beside;
        whole.user = &files;
    }
    size_t length = 0;
    const void *bytes = inb_gltf_read_file(&files, path, &length);
    inb_status status = bytes ? inb_gltf_read(bytes, length, &whole, model, error)
                              : inb_fail(error, files.fault.status, NULL, "cannot read the model");
    inb_gltf_free_files(&files);
    if (!files.fault.status) return status;
    /* The message says which file it was, and only the files know why. */
    if (error) {
        size_t used = strlen(error->message);
        snprintf(error->message + used, sizeof error->message - used, ": %.80s",
                 files.fault.message);
        error->status = files.fault.status;
    }
    return files.fault.status;
}
