/* A model's clips and nodes, as the user names them and as the command prints them. */
#ifndef CLI_MODEL_NAMES_H
#define CLI_MODEL_NAMES_H

#include <inbetween-gltf/gltf.h>
#include <stdio.h>

typedef struct model_names {
    const char *file;
    const char *kind; /* "clip" or "node", which is also its option */
    const void *items;
    uint32_t count;
    const char *(*name_of)(const void *items, uint32_t index); /* "" if it has none */
} model_names;

model_names model_clip_names(const char *file, const inb_gltf_info *info);
model_names model_node_names(const char *file, const inb_gltf_info *info);

/* By name, or else by number. NULL takes the only one. False after a message that lists them. */
bool model_choose(model_names names, const char *wanted, uint32_t *index);

/* As a JSON string, so that no control character in it reaches the terminal. */
void model_print_name(const char *name, FILE *stream);

#endif
