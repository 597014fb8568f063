#include "reader/container.h"

enum { GLB_HEADER = 12, CHUNK_HEADER = 8 };

static bool starts_with(inb_bytes bytes, const char *mark) {
    return bytes.length >= strlen(mark) && memcmp(bytes.at, mark, strlen(mark)) == 0;
}

/* Gives what is wrong, or NULL. */
static const char *split_chunks(inb_bytes file, inb_gltf_parts *parts) {
    if (file.length < GLB_HEADER + CHUNK_HEADER) return "the file is cut short";
    size_t declared = inb_gltf_unsigned(file.at + 8, 4);
    if (declared > file.length) return "the file is cut short";
    if (inb_gltf_unsigned(file.at + 4, 4) != 2) return "only version 2 of GLB can be read";
    if (declared < file.length) return "it is longer than its header says";
    if (memcmp(file.at + GLB_HEADER + 4, "JSON", 4) != 0) return "its first chunk is not JSON";
    for (size_t at = GLB_HEADER, index = 0; at < file.length; index++) {
        inb_bytes rest = {file.at + at, file.length - at};
        if (rest.length < CHUNK_HEADER ||
            inb_gltf_unsigned(rest.at, 4) > rest.length - CHUNK_HEADER) {
            return "a chunk runs past the end of the file";
        }
        inb_bytes content = {rest.at + CHUNK_HEADER, inb_gltf_unsigned(rest.at, 4)};
        if (index == 0) {
            parts->json = content;
        } else if (index == 1 && memcmp(rest.at + 4, "BIN", 4) == 0) {
            parts->binary = content;
        } else if (!parts->extra.at) {
            parts->extra = rest;
        }
        at += CHUNK_HEADER + content.length;
    }
    return NULL;
}

inb_status inb_gltf_split(inb_bytes file, inb_gltf_parts *parts, inb_error *error) {
    *parts = (inb_gltf_parts){.json = file};
    if (file.length > INB_GLTF_MAX_BYTES) {
        return inb_gltf_fail(error, INB_ERROR_LIMIT, "it is larger than 512 MiB");
    }
    const char *fault = starts_with(file, "glTF") ? split_chunks(file, parts) : NULL;
    if (starts_with(file, "version https://git-lfs")) fault = "not glTF: it is a Git LFS pointer";
    if (file.length == 0) fault = "not glTF: it is empty";
    if (fault) return inb_gltf_fail(error, INB_ERROR_SYNTAX, "%s", fault);

    inb_bytes *json = &parts->json;
    if (json->length > INB_GLTF_MAX_JSON_BYTES) {
        return inb_gltf_fail(error, INB_ERROR_LIMIT, "its JSON is larger than 128 MiB");
    }
    if (starts_with(*json, "\xef\xbb\xbf")) *json = (inb_bytes){json->at + 3, json->length - 3};
    /* Some writers pad with zeros. One elsewhere is never JSON, though jansson lets some pass. */
    while (json->length > 0 && json->at[json->length - 1] == 0) json->length--;
    if (json->length == 0 || !memchr(json->at, 0, json->length)) return INB_OK;
    return inb_gltf_fail(error, INB_ERROR_SYNTAX,
                         "not glTF: its JSON has a zero byte, or is not UTF-8");
}
