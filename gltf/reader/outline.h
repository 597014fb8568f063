/* What a model's JSON must be before any of it is read. */
#ifndef INB_GLTF_OUTLINE_H
#define INB_GLTF_OUTLINE_H

#include "reader/json.h"
#include "reader/message.h"

/* Its version, and that its lists of nodes, data and animations hold objects. */
inb_status inb_gltf_check_outline(const inb_json *root, inb_error *error);

/* The same for one more list, which may be absent. */
inb_status inb_gltf_check_list(const inb_json *object, const char *name, inb_error *error);

uint32_t inb_json_count(const inb_json *array);

#endif
