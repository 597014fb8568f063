/* The two containers of glTF: a .glb's chunks, and a .gltf's text. */
#ifndef INB_GLTF_CONTAINER_H
#define INB_GLTF_CONTAINER_H

#include "reader/message.h"

typedef struct inb_bytes {
    const uint8_t *at;
    size_t length;
} inb_bytes;

/* Each lies within the file's own bytes. */
typedef struct inb_gltf_parts {
    inb_bytes json;   /* with no byte order mark or zero byte */
    inb_bytes binary; /* a .glb's own buffer */
    inb_bytes extra;  /* a .glb's further chunks, with their headers */
} inb_gltf_parts;

/* Of a .glb or a .gltf, whichever the bytes are. */
inb_status inb_gltf_split(inb_bytes file, inb_gltf_parts *parts, inb_error *error);

/* A little-endian number of 1 to 4 bytes. */
static inline uint32_t inb_gltf_unsigned(const uint8_t *at, uint32_t size) {
    uint32_t number = 0;
    while (size > 0) number = number << 8 | at[--size];
    return number;
}

#endif
