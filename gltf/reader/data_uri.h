/* Buffers that lie within the JSON, as base64. */
#ifndef INB_GLTF_DATA_URI_H
#define INB_GLTF_DATA_URI_H

#include <inbetween/base.h>

/*
 * Gives how many bytes a base64 data URI holds, and writes them unless `bytes` is NULL. Any other
 * URI, or NULL, holds 0.
 */
size_t inb_gltf_decode_uri(const char *uri, uint8_t *bytes);

#endif
