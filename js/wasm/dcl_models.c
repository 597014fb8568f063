/*
 * The wasm exports for the Decentraland runtime's models. JavaScript parses a glTF file's JSON, and
 * this file presents the result to the C reader.
 */
#include <stdlib.h>

#include "exports.h"
#include "reader/model.h"

/* A JSON value. The items of an array or object are contiguous. */
struct inb_json {
    double number; /* for an array or object, the number of items */
    const inb_json *items;
    const char *key, *string;
    inb_json_kind kind;
};

inb_json_kind inb_json_kind_of(const inb_json *value) {
    return value ? value->kind : INB_JSON_NOTHING;
}

const inb_json *inb_json_member(const inb_json *object, const char *name) {
    for (uint32_t i = 0; inb_json_kind_of(object) == INB_JSON_OBJECT && i < object->number; i++) {
        if (strcmp(object->items[i].key, name) == 0) return &object->items[i];
    }
    return NULL;
}

const inb_json *inb_json_item(const inb_json *array, uint32_t index) {
    bool has = inb_json_kind_of(array) == INB_JSON_ARRAY && index < array->number;
    return has ? &array->items[index] : NULL;
}

double inb_json_number(const inb_json *value) {
    inb_json_kind kind = inb_json_kind_of(value);
    return kind == INB_JSON_NUMBER || kind == INB_JSON_BOOLEAN ? value->number : 0;
}

const char *inb_json_string(const inb_json *value) {
    return inb_json_kind_of(value) == INB_JSON_STRING ? value->string : NULL;
}

/*
 * Builds the tree from a breadth-first list. For each JSON value, `values` has a kind and a number,
 * and `strings` has a key and a string, both zero-terminated.
 */
static inb_json *build_tree(const double *values, uint32_t count, const char *strings) {
    inb_json *tree = calloc(count, sizeof *tree);
    for (size_t i = 0, next = 1; tree && i < count; i++) {
        const char *string = strings + strlen(strings) + 1;
        tree[i] = (inb_json){values[2 * i + 1], tree + next, strings, string,
                             (inb_json_kind)values[2 * i]};
        if (tree[i].kind >= INB_JSON_ARRAY) next += (size_t)tree[i].number;
        strings = string + strlen(string) + 1;
    }
    return tree;
}

/* `files` is a JSON object that maps each path to an address and a length. */
static const void *find_file(void *files, const char *path, size_t *length) {
    const inb_json *file = inb_json_member(files, path);
    *length = (size_t)inb_json_number(inb_json_item(file, 1));
    // NOLINTNEXTLINE(performance-no-int-to-ptr): JavaScript has only numbers
    return (const void *)(uintptr_t)inb_json_number(inb_json_item(file, 0));
}

/* The results are the address and length of the JSON, then those of the GLB's binary chunk. */
EXPORT(inb_status, gltf_split, (const uint8_t *bytes, size_t length)) {
    inb_gltf_parts parts = {0};
    const inb_status status = inb_gltf_split((inb_bytes){bytes, length}, &parts, &inb_js.error);
    RESULTS(ADDRESS(parts.json.at), (double)parts.json.length, ADDRESS(parts.binary.at),
            (double)parts.binary.length);
    return status;
}

/*
 * The root of the tree is an array of the glTF JSON and the files. The results are the model and
 * its numbers of clips, nodes and warnings.
 */
EXPORT(inb_status, gltf_build,
       (const double *values, uint32_t count, const char *strings, const uint8_t *binary,
        size_t length)) {
    inb_json *tree = build_tree(values, count, strings);
    if (!tree) return inb_gltf_fail(&inb_js.error, INB_ERROR_MEMORY, "out of memory");
    inb_gltf_options options = inb_gltf_defaults();
    options.find_file = find_file;
    options.user = &tree[2];
    inb_gltf *model;
    const inb_status status = inb_gltf_build(&tree[1], (inb_bytes){binary, length}, NULL, &options,
                                             &model, &inb_js.error);
    free(tree);
    const inb_gltf_info *info = inb_gltf_describe(model);
    if (info) RESULTS(ADDRESS(model), info->clip_count, info->node_count, info->warning_count);
    return status;
}

EXPORT(void, gltf_destroy, (inb_gltf * model)) { inb_gltf_destroy(model); }

EXPORT(const char *, gltf_node_name, (const inb_gltf *model, uint32_t index)) {
    return inb_gltf_describe(model)->nodes[index].name;
}

EXPORT(const char *, gltf_warning, (const inb_gltf *model, uint32_t index)) {
    return inb_gltf_describe(model)->warnings[index].message;
}

EXPORT(size_t, dcl_clips_size, (uint32_t count)) { return count * sizeof(inb_dcl_clip); }

EXPORT(void, dcl_clips_set,
       (inb_dcl_clip * clips, uint32_t index, const char *name, double duration)) {
    clips[index] = (inb_dcl_clip){.name = name, .duration = duration};
}

/* If `model` is not NULL, this fills `clips` from it. Otherwise dcl_clips_set has filled them. */
EXPORT(inb_status, dcl_add_model,
       (inb_dcl_runtime * runtime, const char *source, inb_dcl_clip *clips, uint32_t count,
        const inb_gltf *model)) {
    const inb_gltf_info *info = inb_gltf_describe(model);
    for (uint32_t i = 0; info && i < count; i++) {
        const inb_gltf_clip *clip = &info->clips[i];
        clips[i] =
            (inb_dcl_clip){.name = clip->name, .duration = clip->duration, .tracks = clip->tracks};
    }
    inb_dcl_model_def def = inb_dcl_model_defaults();
    def.source = source;
    def.clips = clips;
    def.clip_count = count;
    def.skeleton = info ? info->skeleton : NULL;
    return inb_dcl_add_model(runtime, &def, &inb_js.error);
}

EXPORT(void, dcl_remove_model, (inb_dcl_runtime * runtime, const char *source)) {
    inb_dcl_remove_model(runtime, source);
}
