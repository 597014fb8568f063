/* The URIs of a glTF model: data within it, and paths to files beside it. */
#ifndef CLI_GLTF_URI_H
#define CLI_GLTF_URI_H

#include <jansson.h>
#include <stdbool.h>

json_t *uri_from_data(const unsigned char *bytes, size_t length);

/* Puts `prefix` before each relative URI in the tree, those of extensions included. */
void uri_prefix_all(json_t *tree, const char *prefix);

/* Keeps them pointing at the same files when the model moves. False after a message. */
bool uri_follow_move(json_t *tree, const char *from_file, const char *to_file);

#endif
