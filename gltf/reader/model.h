/*
 * The way in for a host with a JSON parser of its own: inb_gltf_split the file, parse the part that
 * is JSON, and give the result here, behind the five functions of json.h.
 */
#ifndef INB_GLTF_MODEL_H
#define INB_GLTF_MODEL_H

#include "reader/container.h"
#include "reader/decoder.h"
#include "reader/json.h"

/* `binary` is a .glb's own buffer, and `options` are whole. With no `decode`, compressed keys are
 * refused. The model keeps none of its input. */
inb_status inb_gltf_build(const inb_json *root, inb_bytes binary, inb_gltf_decoder *decode,
                          const inb_gltf_options *options, inb_gltf **model, inb_error *error);

#endif
