/* Opens a model that is to be added to, and saves the result. A failure has printed its cause. */
#ifndef CLI_GLTF_SAVE_H
#define CLI_GLTF_SAVE_H

#include "gltf/model.h"

/* Whether a model can be saved under this name, which may be NULL. */
bool gltf_is_model_path(const char *path);

/* `destination` is where it will be saved, from where its URIs must still find their files. */
bool gltf_open(const char *path, const char *destination, gltf_model *model);

bool gltf_save(gltf_model *model, const char *path);

#endif
