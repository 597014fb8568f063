/* Loads the model that an argument names. */
#ifndef CLI_MODEL_OPEN_H
#define CLI_MODEL_OPEN_H

#include <inbetween-gltf/gltf.h>

/*
 * A file, or standard input for "-". It prints the warnings, or the error and then gives NULL.
 * `name` is set to what messages call it.
 */
inb_gltf *model_open(const char *path, const char **name);

#endif
