/* Accessors as packed floats, whatever their stride, component type and sparse part. */
#ifndef INB_GLTF_ACCESSOR_H
#define INB_GLTF_ACCESSOR_H

#include "reader/reader.h"

typedef struct inb_gltf_accessor {
    const inb_json *json;
    uint32_t index;
    uint32_t count, width; /* its elements, and the floats in each */
} inb_gltf_accessor;

/*
 * Finds one whose elements must be `width` floats: 1, 3, 4 or 16. This counts it towards the limit
 * and reads none of its data, so a model above the limit is refused before any work.
 */
bool inb_gltf_find_accessor(inb_gltf_reader *reader, const inb_json *reference, uint32_t width,
                            inb_gltf_accessor *accessor);

/* Its floats, all finite. They last while the model is built. */
const float *inb_gltf_unpack(inb_gltf_reader *reader, const inb_gltf_accessor *accessor);

#endif
