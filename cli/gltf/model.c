/* A model that is being added to: the buffer that additions go to, and how it is written. */
#include "gltf/model.h"

#include <math.h>
#include <stdlib.h>

#include "gltf/uri.h"
#include "reader/data_uri.h"

enum { GLB_HEADER = 12, CHUNK_HEADER = 8, COMPONENT_FLOAT = 5126 };

static void store_u32(unsigned char *at, uint32_t number) {
    for (int i = 0; i < 4; i++) at[i] = (unsigned char)(number >> 8 * i);
}

static void print_u32(FILE *stream, size_t number) {
    unsigned char bytes[4];
    store_u32(bytes, (uint32_t)number);
    fwrite(bytes, 1, sizeof bytes, stream);
}

static size_t padded(size_t length) { return (length + 3) & ~(size_t)3; }

/* Pads the list to a multiple of four, and gives room for `length` more bytes. */
static unsigned char *extend(byte_list *list, size_t length) {
    size_t start = padded(list->length);
    list->bytes = cli_allocate(list->bytes, start + length, 1);
    memset(list->bytes + list->length, 0, start - list->length);
    list->length = start + length;
    return list->bytes + start;
}

static bool refuse(const gltf_model *model, const char *cause) {
    cli_fail("%s: %s", model->name, cause);
    return false;
}

/* Only the first buffer can be a GLB's own. Any other would have to be renumbered to become it. */
static bool choose_buffer(gltf_model *model) {
    const json_t *buffers = json_object_get(model->json.root, "buffers");
    const json_t *first = json_array_get(buffers, 0);
    const json_t *uri = json_object_get(first, "uri");
    if (model->data.length > 0 && (!first || uri)) {
        return refuse(model, "no buffer stands for its binary chunk");
    }
    size_t embedded = inb_gltf_decode_uri(json_string_value(uri), NULL);
    if (embedded > 0) inb_gltf_decode_uri(json_string_value(uri), extend(&model->data, embedded));
    if (model->data.length == 0) {
        model->buffer = json_array_size(buffers);
        return true;
    }
    double length = spelled_number(&model->json, json_object_get(first, "byteLength"));
    if (isnan(length)) return refuse(model, "its first buffer's byteLength is not a number");
    return length <= (double)model->data.length ||
           refuse(model, "its first buffer holds less than its byteLength says");
}

int gltf_report(const char *name, const inb_error *error) {
    if (error->line == 0) return cli_report(name, NULL, 0, error);
    return cli_fail("%s:%u: %s", name, error->line, error->message);
}

static void keep(byte_list *list, inb_bytes bytes) {
    if (bytes.at) memcpy(extend(list, bytes.length), bytes.at, bytes.length);
}

bool gltf_read(const cli_input *input, gltf_model *model) {
    *model = (gltf_model){.name = input->name};
    inb_gltf_parts parts;
    inb_error error;
    if (inb_gltf_split((inb_bytes){(const uint8_t *)input->bytes, input->length}, &parts, &error) ||
        spelled_parse(&model->json, parts.json, &error)) {
        gltf_report(model->name, &error);
        return false;
    }
    keep(&model->data, parts.binary);
    keep(&model->extra, parts.extra);
    return choose_buffer(model);
}

static void add_bounds(gltf_model *model, json_t *accessor, const float *floats, size_t count,
                       size_t width) {
    float low[4];
    float high[4];
    for (size_t i = 0; i < count * width; i++) {
        low[i % width] = i < width ? floats[i] : fminf(low[i % width], floats[i]);
        high[i % width] = i < width ? floats[i] : fmaxf(high[i % width], floats[i]);
    }
    json_object_set_new(accessor, "min", spelled_floats(&model->json, low, width));
    json_object_set_new(accessor, "max", spelled_floats(&model->json, high, width));
}

json_int_t gltf_add_floats(gltf_model *model, const float *floats, size_t count, size_t width,
                           bool bounded) {
    static const char *const types[] = {"SCALAR", "VEC2", "VEC3", "VEC4"};
    size_t length = count * width * sizeof(float);
    unsigned char *bytes = extend(&model->data, length);
    for (size_t i = 0; i < count * width; i++) {
        uint32_t bits = 0;
        memcpy(&bits, &floats[i], sizeof bits);
        store_u32(bytes + i * sizeof bits, bits);
    }
    json_t *view =
        json_pack("{sI sI sI}", "buffer", (json_int_t)model->buffer, "byteOffset",
                  (json_int_t)(bytes - model->data.bytes), "byteLength", (json_int_t)length);
    json_t *accessor = json_pack(
        "{sI si sI ss}", "bufferView", json_list_add(model->json.root, "bufferViews", view),
        "componentType", COMPONENT_FLOAT, "count", (json_int_t)count, "type", types[width - 1]);
    if (bounded) add_bounds(model, accessor, floats, count, width);
    return json_list_add(model->json.root, "accessors", accessor);
}

static void print_chunk(FILE *stream, const char type[4], const void *content, size_t length,
                        char padding) {
    print_u32(stream, padded(length));
    fwrite(type, 1, 4, stream);
    fwrite(content, 1, length, stream);
    for (size_t i = length; i < padded(length); i++) fputc(padding, stream);
}

static bool write_glb(const gltf_model *model, bool own_buffer, FILE *stream) {
    cli_output json;
    cli_output_open(&json);
    spelled_print(&model->json, false, json.stream);
    bool whole = fflush(json.stream) == 0 && !ferror(json.stream);
    size_t length = GLB_HEADER + CHUNK_HEADER + padded(json.length) + model->extra.length;
    if (own_buffer) length += CHUNK_HEADER + padded(model->data.length);
    fputs("glTF", stream);
    print_u32(stream, 2);
    print_u32(stream, length);
    print_chunk(stream, "JSON", json.bytes, json.length, ' ');
    if (own_buffer) print_chunk(stream, "BIN", model->data.bytes, model->data.length, '\0');
    if (model->extra.bytes) fwrite(model->extra.bytes, 1, model->extra.length, stream);
    cli_output_discard(&json);
    return whole || refuse(model, "out of memory");
}

bool gltf_write(gltf_model *model, bool binary, FILE *stream) {
    if (!binary && model->extra.bytes) {
        return refuse(model, "it has extra chunks, which a .gltf cannot keep; write a .glb");
    }
    json_t *buffers = json_list(model->json.root, "buffers");
    if (model->buffer == json_array_size(buffers)) json_array_append_new(buffers, json_object());
    json_t *buffer = json_array_get(buffers, model->buffer);
    json_object_set_new(buffer, "byteLength", json_integer((json_int_t)model->data.length));
    bool own_buffer = binary && model->buffer == 0;
    if (own_buffer) {
        json_object_del(buffer, "uri");
    } else {
        json_object_set_new(buffer, "uri", uri_from_data(model->data.bytes, model->data.length));
    }
    if (binary) return write_glb(model, own_buffer, stream);
    spelled_print(&model->json, true, stream);
    fputc('\n', stream);
    return true;
}

void gltf_free(gltf_model *model) {
    spelled_free(&model->json);
    free(model->data.bytes);
    free(model->extra.bytes);
    *model = (gltf_model){0};
}
