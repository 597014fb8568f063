/* The files of one model, read whole and held until it is loaded. */
#ifndef INB_GLTF_FILES_H
#define INB_GLTF_FILES_H

#include "reader/message.h"

typedef struct inb_gltf_files {
    const char *model; /* its path */
    const inb_allocator *allocator;
    struct inb_gltf_file *held;
    inb_error fault; /* why one could not be read */
} inb_gltf_files;

/* NULL, with the fault set, if it cannot be read. */
const void *inb_gltf_read_file(inb_gltf_files *files, const char *path, size_t *length);

/* The same by a path from the model's folder, as a `find_file` whose user is the files. */
const void *inb_gltf_read_beside(void *user, const char *path, size_t *length);

void inb_gltf_free_files(inb_gltf_files *files);

#endif
