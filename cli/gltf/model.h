/* A glTF 2.0 model in memory. Each function that fails has printed why. */
#ifndef CLI_GLTF_MODEL_H
#define CLI_GLTF_MODEL_H

#include "gltf/json.h"
#include "support/input.h"

#define GLTF_MAX_BYTES ((size_t)INB_GLTF_MAX_BYTES)

typedef struct byte_list {
    unsigned char *bytes;
    size_t length;
} byte_list;

typedef struct gltf_model {
    const char *name; /* for messages */
    spelled_json json;
    byte_list data;  /* the buffer that additions go to: a GLB's own, or a new one */
    size_t buffer;   /* its index */
    byte_list extra; /* a GLB's further chunks */
} gltf_model;

/* From a .glb or a .gltf, whichever the bytes are. It opens none of the files that they name. */
bool gltf_read(const cli_input *input, gltf_model *model);

/* Prints an error or a warning of the glTF library's, and returns CLI_BAD_INPUT. */
int gltf_report(const char *name, const inb_error *error);

/* An orange cube, as node 0. */
void gltf_make_cube(gltf_model *model);

/* Adds the floats and an accessor for them, with their bounds if asked, and gives its index. */
json_int_t gltf_add_floats(gltf_model *model, const float *floats, size_t count, size_t width,
                           bool bounded);

/* Once only for each model. */
bool gltf_write(gltf_model *model, bool binary, FILE *stream);

/* Also after a failure to read. */
void gltf_free(gltf_model *model);

#endif
