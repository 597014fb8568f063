/* Decodes compressed buffer views with the meshoptimizer library. */
#ifndef INB_GLTF_MESHOPT_H
#define INB_GLTF_MESHOPT_H

#include "reader/decoder.h"

inb_gltf_decoder inb_gltf_decode_meshopt;

#endif
