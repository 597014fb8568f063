/* How the reader reaches a decoder for meshopt's compressed buffer views, which it does not hold.
 */
#ifndef INB_GLTF_DECODER_H
#define INB_GLTF_DECODER_H

#include "reader/container.h"

/* The members of a view's EXT_meshopt_compression. */
typedef struct inb_gltf_compressed {
    inb_bytes bytes;
    uint32_t count, stride;
    const char *mode, *filter; /* `filter` is "" if the view names none */
} inb_gltf_compressed;

/* Fills `plain` with count * stride bytes. Returns NULL, or else what is wrong. */
typedef const char *inb_gltf_decoder(const inb_gltf_compressed *view, void *plain);

#endif
