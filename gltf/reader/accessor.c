#include "reader/accessor.h"

#include "reader/buffer.h"

enum { BYTE = 5120, UNSIGNED_BYTE, SHORT, UNSIGNED_SHORT, UNSIGNED_INT = 5125, FLOAT };

typedef struct component {
    uint32_t type, size;
    bool normalized;
} component;

/* Elements in a buffer view, all known to lie within it. */
typedef struct elements {
    const uint8_t *first;
    size_t stride;
} elements;

bool inb_gltf_find_accessor(inb_gltf_reader *reader, const inb_json *reference, uint32_t width,
                            inb_gltf_accessor *accessor) {
    *accessor = (inb_gltf_accessor){.width = width};
    accessor->json = inb_gltf_follow(reader, reference, inb_gltf_get(reader->root, "accessors"),
                                     "accessor", &accessor->index);
    if (!accessor->json || !inb_gltf_whole(reader, accessor->json, "count", &accessor->count)) {
        return false;
    }
    const char *wanted = width == 1 ? "SCALAR" : width == 3 ? "VEC3" : width == 4 ? "VEC4" : "MAT4";
    const char *type = inb_gltf_word(accessor->json, "type");
    if (strcmp(type, wanted) != 0) {
        return inb_gltf_damaged(reader, "accessor %u's type is \"%s\", and must be %s",
                                accessor->index, type, wanted);
    }
    if (!accessor->count) return inb_gltf_damaged(reader, "accessor %u is empty", accessor->index);
    reader->floats += (uint64_t)accessor->count * width;
    return reader->floats <= INB_GLTF_MAX_FLOATS ||
           inb_gltf_refuse(reader, INB_ERROR_LIMIT, "the model's keys pass the limit of %u numbers",
                           INB_GLTF_MAX_FLOATS);
}

static bool find_component(inb_gltf_reader *reader, const inb_json *object, component *found) {
    static const uint8_t sizes[] = {1, 1, 2, 2, 0, 4, 4};
    *found = (component){.normalized = inb_json_number(inb_gltf_get(object, "normalized")) != 0};
    if (!inb_gltf_whole(reader, object, "componentType", &found->type)) return false;
    if (found->type >= BYTE && found->type <= FLOAT) found->size = sizes[found->type - BYTE];
    return found->size || inb_gltf_damaged(reader, "glTF has no componentType %u", found->type);
}

static float read_component(const uint8_t *at, component kind) {
    uint32_t bits = inb_gltf_unsigned(at, kind.size);
    if (kind.type == FLOAT) {
        float number;
        memcpy(&number, &bits, sizeof number);
        return number;
    }
    bool has_sign = kind.type == BYTE || kind.type == SHORT;
    double most = UINT32_MAX >> (32 - 8 * kind.size + has_sign);
    double number = bits > most ? bits - 2 * (most + 1) : bits;
    if (!kind.normalized) return (float)number;
    return number < -most ? -1 : (float)(number / most);
}

/* `object` is the accessor, or its sparse indices or values. `count` is 1 or more. */
static bool find_elements(inb_gltf_reader *reader, const inb_gltf_accessor *accessor,
                          const inb_json *object, uint32_t count, uint32_t size, elements *found) {
    inb_gltf_view view;
    uint32_t offset = 0;
    if (!inb_gltf_find_view(reader, object, &view) ||
        !inb_gltf_whole(reader, object, "byteOffset", &offset)) {
        return false;
    }
    uint32_t stride = view.stride ? view.stride : size;
    if (stride < size) {
        return inb_gltf_damaged(reader, "bufferView %u's byteStride is too small for accessor %u",
                                view.index, accessor->index);
    }
    if (offset + (uint64_t)stride * (count - 1) + size > view.bytes.length) {
        return inb_gltf_damaged(reader, "accessor %u runs past the end of bufferView %u",
                                accessor->index, view.index);
    }
    *found = (elements){view.bytes.at + offset, stride};
    return true;
}

static void read_element(elements from, uint32_t index, component kind, uint32_t width, float *to) {
    const uint8_t *at = from.first + index * from.stride;
    for (uint32_t i = 0; i < width; i++) to[i] = read_component(at + i * kind.size, kind);
}

static bool apply_sparse(inb_gltf_reader *reader, const inb_gltf_accessor *accessor, component kind,
                         float *floats) {
    const inb_json *sparse = inb_gltf_get(accessor->json, "sparse");
    uint32_t count = 0;
    if (!inb_gltf_whole(reader, sparse, "count", &count)) return false;
    if (count == 0) return true;
    if (count > accessor->count) {
        return inb_gltf_damaged(reader, "accessor %u has more sparse values than elements",
                                accessor->index);
    }
    component index_kind;
    elements indices;
    elements values;
    if (!find_component(reader, inb_gltf_get(sparse, "indices"), &index_kind) ||
        !find_elements(reader, accessor, inb_gltf_get(sparse, "indices"), count, index_kind.size,
                       &indices) ||
        !find_elements(reader, accessor, inb_gltf_get(sparse, "values"), count,
                       accessor->width * kind.size, &values)) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        uint32_t index = inb_gltf_unsigned(indices.first + i * indices.stride, index_kind.size);
        if (index >= accessor->count) {
            return inb_gltf_damaged(reader, "accessor %u's sparse index %u is out of range",
                                    accessor->index, index);
        }
        read_element(values, i, kind, accessor->width, floats + index * accessor->width);
    }
    return true;
}

static bool unpack(inb_gltf_reader *reader, const inb_gltf_accessor *accessor) {
    uint32_t width = accessor->width;
    component kind;
    elements dense = {0};
    if (!find_component(reader, accessor->json, &kind)) return false;
    /* With no view, it is zeros. */
    if (inb_gltf_get(accessor->json, "bufferView") &&
        !find_elements(reader, accessor, accessor->json, accessor->count, width * kind.size,
                       &dense)) {
        return false;
    }
    float *floats = inb_gltf_borrow(reader, accessor->count, width * sizeof *floats);
    if (!floats) return false;
    for (uint32_t i = 0; dense.first && i < accessor->count; i++) {
        read_element(dense, i, kind, width, floats + i * width);
    }
    if (!apply_sparse(reader, accessor, kind, floats)) return false;
    for (uint32_t i = 0; i < accessor->count * width; i++) {
        if (inb_within(floats[i], INB_MAX_VALUE)) continue;
        return inb_gltf_damaged(reader, "accessor %u's element %u is NaN, infinite or above 1e30",
                                accessor->index, i / width);
    }
    reader->accessors[accessor->index] = floats;
    return true;
}

const float *inb_gltf_unpack(inb_gltf_reader *reader, const inb_gltf_accessor *accessor) {
    if (!reader->accessors[accessor->index]) unpack(reader, accessor);
    return reader->accessors[accessor->index];
}
