/* A model's animations, as track sets. */
#ifndef INB_GLTF_CLIPS_H
#define INB_GLTF_CLIPS_H

#include "reader/reader.h"

/* Sets the model's clips, once it has its skeleton. */
bool inb_gltf_read_clips(inb_gltf_reader *reader);

#endif
