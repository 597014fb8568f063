/* What inb_humanoid_find needs to know of a model, with the bones that a VRM states. */
#ifndef INB_GLTF_HUMANOID_H
#define INB_GLTF_HUMANOID_H

#include "reader/reader.h"

/* Sets the `humanoid` of a model that has just been built. False if memory runs out. */
bool inb_gltf_describe_humanoid(const inb_json *root, const inb_gltf_options *options,
                                inb_gltf *model);

#endif
