/* The --map of the retarget command: SOURCE=TARGET,... */
#ifndef CLI_MODEL_BONE_MAP_H
#define CLI_MODEL_BONE_MAP_H

#include <inbetween-gltf/gltf.h>
#include <inbetween/retarget.h>

/* Each array has the source first, and then the target. */
typedef struct bone_map {
    const char *files[2];
    const inb_gltf_info *models[2];
    int32_t known[2][INB_ROLE_COUNT];
    inb_node_pair *pairs; /* for free */
    uint32_t pair_count;
} bone_map;

/* Fills in the rest of a map that has its files and models. `text` may be NULL. False after a
 * message. */
bool bone_map_read(bone_map *map, const char *text);

#endif
