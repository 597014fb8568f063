/* The bytes of buffer views: in a .glb's own chunk, a data URI or a file. */
#ifndef INB_GLTF_BUFFER_H
#define INB_GLTF_BUFFER_H

#include "reader/reader.h"

typedef struct inb_gltf_view {
    inb_bytes bytes;
    uint32_t index;
    uint32_t stride; /* 0 if it is packed */
} inb_gltf_view;

/* The view that the object's `bufferView` names. */
bool inb_gltf_find_view(inb_gltf_reader *reader, const inb_json *object, inb_gltf_view *view);

#endif
