#include "reader/outline.h"

#include "base/support.h"

uint32_t inb_json_count(const inb_json *array) {
    uint32_t count = 0;
    while (inb_json_item(array, count)) count++;
    return count;
}

inb_status inb_gltf_check_list(const inb_json *object, const char *name, inb_error *error) {
    const inb_json *list = inb_json_member(object, name);
    bool sound = !inb_json_kind_of(list) || inb_json_kind_of(list) == INB_JSON_ARRAY;
    for (uint32_t i = 0; sound && inb_json_item(list, i); i++) {
        sound = inb_json_kind_of(inb_json_item(list, i)) == INB_JSON_OBJECT;
    }
    if (sound) return INB_OK;
    return inb_gltf_fail(error, INB_ERROR_VALUE, "\"%s\" is not an array of objects", name);
}

inb_status inb_gltf_check_outline(const inb_json *root, inb_error *error) {
    const char *version =
        inb_json_string(inb_json_member(inb_json_member(root, "asset"), "version"));
    if (!version) {
        return inb_gltf_fail(error, INB_ERROR_SYNTAX, "not glTF: it has no asset.version");
    }
    if (strncmp(version, "2.", 2) != 0) {
        return inb_gltf_fail(error, INB_ERROR_UNSUPPORTED, "only version 2 of glTF can be read");
    }
    const char *needed =
        inb_json_string(inb_json_member(inb_json_member(root, "asset"), "minVersion"));
    if (needed && strcmp(needed, "2.0") != 0 && strncmp(needed, "1.", 2) != 0) {
        return inb_gltf_fail(error, INB_ERROR_UNSUPPORTED,
                             "its asset.minVersion is \"%s\", and only glTF 2.0 can be read",
                             needed);
    }
    static const char *const lists[] = {"nodes", "buffers", "bufferViews", "accessors",
                                        "animations"};
    inb_status status = INB_OK;
    for (size_t i = 0; !status && i < INB_COUNT_OF(lists); i++) {
        status = inb_gltf_check_list(root, lists[i], error);
    }
    return status;
}
