/* A model's nodes, morph weights and skins, as one skeleton. */
#ifndef INB_GLTF_SKELETON_H
#define INB_GLTF_SKELETON_H

#include "reader/reader.h"

/* Sets the model's skeleton, nodes and skins. */
bool inb_gltf_read_skeleton(inb_gltf_reader *reader);

#endif
