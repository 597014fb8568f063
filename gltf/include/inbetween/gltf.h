/* The optional library that reads glTF 2.0 models. It links with inbetween and jansson. */
#ifndef INBETWEEN_GLTF_H
#define INBETWEEN_GLTF_H

#include <inbetween/base.h>

/* Anything above a limit is refused with INB_ERROR_LIMIT. */
#define INB_GLTF_MAX_BYTES 536870912
#define INB_GLTF_MAX_JSON_BYTES 134217728

#endif
