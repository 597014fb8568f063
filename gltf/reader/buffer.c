#include "reader/buffer.h"

#include "reader/data_uri.h"

/* 16 if it is no digit. */
static int hex_value(char digit) {
    if (digit >= '0' && digit <= '9') return digit - '0';
    return (digit | 32) >= 'a' && (digit | 32) <= 'f' ? (digit | 32) - 'a' + 10 : 16;
}

/* A % that starts no escape stands for itself, and \ for /, as in a browser. */
static void undo_escapes(const char *uri, char *path) {
    for (; *uri; uri++) {
        int high = *uri == '%' ? hex_value(uri[1]) : 16;
        int low = high < 16 ? hex_value(uri[2]) : 16;
        bool escaped = low < 16 && high + low > 0;
        *path++ = (char)(escaped ? 16 * high + low : *uri == '\\' ? '/' : *uri);
        if (escaped) uri += 2;
    }
}

/* Messages quote the URI, since its escapes may stand for bytes that are not UTF-8. */
static bool find_file(inb_gltf_reader *reader, const char *uri, inb_bytes *bytes) {
    const inb_gltf_options *options = reader->options;
    char *path = inb_gltf_borrow(reader, strlen(uri) + 1, 1);
    if (!path) return false;
    undo_escapes(uri, path);
    if (!options->find_file) {
        return inb_gltf_refuse(reader, INB_ERROR_UNSUPPORTED,
                               "it needs the file \"%s\", but only the model's bytes were given",
                               uri);
    }
    bytes->at = options->find_file(options->user, path, &bytes->length);
    if (!bytes->at) return inb_gltf_damaged(reader, "cannot read \"%s\"", uri);
    if (bytes->length > INB_GLTF_MAX_BYTES - reader->file_bytes) {
        return inb_gltf_refuse(reader, INB_ERROR_LIMIT, "its files hold more than 512 MiB");
    }
    reader->file_bytes += bytes->length;
    return true;
}

static bool find_buffer(inb_gltf_reader *reader, const inb_json *buffer, uint32_t index) {
    const char *uri = inb_gltf_word(buffer, "uri");
    inb_bytes bytes = index == 0 ? reader->binary : (inb_bytes){0};
    if (strncmp(uri, "data:", 5) == 0) {
        size_t length = inb_gltf_decode_uri(uri, NULL);
        if (!length) return inb_gltf_damaged(reader, "buffer %u's data URI is not base64", index);
        uint8_t *decoded = inb_gltf_borrow(reader, length, 1);
        if (!decoded) return false;
        bytes = (inb_bytes){decoded, inb_gltf_decode_uri(uri, decoded)};
    } else if (*uri && !find_file(reader, uri, &bytes)) {
        return false;
    }
    if (!bytes.at) return inb_gltf_damaged(reader, "buffer %u has no uri or binary chunk", index);
    uint32_t declared = (uint32_t)bytes.length;
    if (!inb_gltf_whole(reader, buffer, "byteLength", &declared)) return false;
    if (declared > bytes.length) {
        return inb_gltf_damaged(reader, "buffer %u is cut short: it has %u bytes of %u", index,
                                (unsigned)bytes.length, declared);
    }
    reader->buffers[index] = (inb_bytes){bytes.at, declared};
    return true;
}

/* The extension that packed the view, if it has one. */
static const char *compression_of(const inb_json *view) {
    static const char *const names[] = {"EXT_meshopt_compression", "KHR_meshopt_compression"};
    for (size_t i = 0; i < INB_COUNT_OF(names); i++) {
        if (inb_gltf_get(inb_gltf_get(view, "extensions"), names[i])) return names[i];
    }
    return NULL;
}

static const inb_json *buffer_of(inb_gltf_reader *reader, const inb_json *range, uint32_t *index) {
    return inb_gltf_follow(reader, inb_gltf_get(range, "buffer"),
                           inb_gltf_get(reader->root, "buffers"), "buffer", index);
}

/* `range` is a view or its extension, each of which names a part of a buffer. */
static bool find_range(inb_gltf_reader *reader, const inb_json *range, uint32_t view,
                       inb_bytes *bytes) {
    uint32_t index = 0;
    uint32_t offset = 0;
    uint32_t length = 0;
    const inb_json *buffer = buffer_of(reader, range, &index);
    if (!buffer || !inb_gltf_whole(reader, range, "byteOffset", &offset) ||
        !inb_gltf_whole(reader, range, "byteLength", &length)) {
        return false;
    }
    const inb_bytes *whole = &reader->buffers[index];
    if (!whole->at && !find_buffer(reader, buffer, index)) return false;
    if ((uint64_t)offset + length > whole->length) {
        return inb_gltf_damaged(reader, "bufferView %u runs past the end of buffer %u", view,
                                index);
    }
    *bytes = (inb_bytes){whole->at + offset, length};
    return true;
}

static bool decode_view(inb_gltf_reader *reader, const inb_json *extension, uint32_t view) {
    inb_gltf_compressed compressed = {.mode = inb_gltf_word(extension, "mode"),
                                      .filter = inb_gltf_word(extension, "filter")};
    if (!find_range(reader, extension, view, &compressed.bytes) ||
        !inb_gltf_whole(reader, extension, "count", &compressed.count) ||
        !inb_gltf_whole(reader, extension, "byteStride", &compressed.stride)) {
        return false;
    }
    const uint64_t length = (uint64_t)compressed.count * compressed.stride;
    if (length > INB_GLTF_MAX_BYTES - reader->file_bytes) {
        return inb_gltf_refuse(reader, INB_ERROR_LIMIT, "its views decode to more than 512 MiB");
    }
    reader->file_bytes += (size_t)length;
    uint8_t *plain = inb_gltf_borrow(reader, (size_t)length, 1);
    if (!plain) return false;
    const char *fault = reader->decode(&compressed, plain);
    if (fault) return inb_gltf_damaged(reader, "cannot decode bufferView %u: %s", view, fault);
    reader->decoded[view] = (inb_bytes){plain, (size_t)length};
    return true;
}

bool inb_gltf_find_view(inb_gltf_reader *reader, const inb_json *object, inb_gltf_view *view) {
    *view = (inb_gltf_view){0};
    const inb_json *json =
        inb_gltf_follow(reader, inb_gltf_get(object, "bufferView"),
                        inb_gltf_get(reader->root, "bufferViews"), "bufferView", &view->index);
    uint32_t index = 0;
    const inb_json *buffer = json ? buffer_of(reader, json, &index) : NULL;
    if (!buffer || !inb_gltf_whole(reader, json, "byteStride", &view->stride)) return false;
    /* A compressed view's own buffer holds a plain copy, or nothing. */
    const bool stored = *inb_gltf_word(buffer, "uri") || (index == 0 && reader->binary.at);
    const char *compression = stored ? NULL : compression_of(json);
    if (!compression) return find_range(reader, json, view->index, &view->bytes);
    if (!reader->decode) {
        return inb_gltf_refuse(reader, INB_ERROR_UNSUPPORTED,
                               "bufferView %u is compressed with %s; export the model without it",
                               view->index, compression);
    }
    const inb_json *extension = inb_gltf_get(inb_gltf_get(json, "extensions"), compression);
    if (!reader->decoded[view->index].at && !decode_view(reader, extension, view->index))
        return false;
    view->bytes = reader->decoded[view->index];
    return true;
}
