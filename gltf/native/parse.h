/* A model's JSON, parsed by jansson. Its json_t is the reader's inb_json. */
#ifndef INB_GLTF_PARSE_H
#define INB_GLTF_PARSE_H

#include <jansson.h>

#include "reader/container.h"

/*
 * Parses it, with every number as a real, and checks its outline. `flags` are further ones for
 * jansson. Release `root` with json_decref; it is NULL after a failure.
 */
inb_status inb_gltf_parse(inb_bytes text, size_t flags, json_t **root, inb_error *error);

#endif
