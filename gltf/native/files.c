#include "native/files.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>

#include "base/support.h"

typedef struct inb_gltf_file {
    struct inb_gltf_file *next;
    uint8_t bytes[];
} inb_gltf_file;

#ifdef _WIN32
#define SEPARATORS "/\\:"
#else
#define SEPARATORS "/"
#endif

static const void *refuse(inb_gltf_files *files, inb_status status, const char *cause) {
    inb_fail(&files->fault, status, NULL, cause);
    return NULL;
}

const void *inb_gltf_read_file(inb_gltf_files *files, const char *path, size_t *length) {
    struct stat facts;
    if (stat(path, &facts) != 0) return refuse(files, INB_ERROR_VALUE, strerror(errno));
    /* A pipe or a device might never end. */
    if (!S_ISREG(facts.st_mode)) return refuse(files, INB_ERROR_VALUE, "it is not a plain file");
    if (facts.st_size > INB_GLTF_MAX_BYTES) {
        return refuse(files, INB_ERROR_LIMIT, "it is larger than 512 MiB");
    }
    size_t size = (size_t)facts.st_size;
    inb_gltf_file *file = inb_reallocate(files->allocator, NULL, 1, sizeof *file + size);
    if (!file) return refuse(files, INB_ERROR_MEMORY, NULL);
    file->next = files->held;
    files->held = file;
    FILE *stream = fopen(path, "rb");
    if (stream) *length = fread(file->bytes, 1, size, stream);
    const void *bytes = file->bytes;
    if (!stream || ferror(stream)) bytes = refuse(files, INB_ERROR_VALUE, strerror(errno));
    if (stream) fclose(stream);
    return bytes;
}

const void *inb_gltf_read_beside(void *user, const char *path, size_t *length) {
    inb_gltf_files *files = user;
    if (path[0] == '/' || path[strcspn(path, ":/")] == ':') {
        return refuse(files, INB_ERROR_UNSUPPORTED, "only a relative path is followed");
    }
    size_t folder = strlen(files->model);
    while (folder > 0 && !strchr(SEPARATORS, files->model[folder - 1])) folder--;
    size_t size = strlen(path) + 1;
    char *whole = inb_reallocate(files->allocator, NULL, 1, folder + size);
    if (!whole) return refuse(files, INB_ERROR_MEMORY, NULL);
    memcpy(whole, files->model, folder);
    memcpy(whole + folder, path, size);
    const void *bytes = inb_gltf_read_file(files, whole, length);
    inb_free(files->allocator, whole);
    return bytes;
}

void inb_gltf_free_files(inb_gltf_files *files) {
    while (files->held) {
        inb_gltf_file *next = files->held->next;
        inb_free(files->allocator, files->held);
        files->held = next;
    }
}
