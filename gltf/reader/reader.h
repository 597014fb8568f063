/*
 * What the parts of the reader share while one model is built. A function that gives false or NULL
 * has recorded why. This folder uses only libc's memory and string functions, so it builds for
 * wasm.
 */
#ifndef INB_GLTF_READER_H
#define INB_GLTF_READER_H

#include "base/support.h"
#include "reader/container.h"
#include "reader/decoder.h"
#include "reader/outline.h"

/* Allocations that are freed together. */
typedef union inb_gltf_block {
    union inb_gltf_block *next;
    double alignment;
} inb_gltf_block;

struct inb_gltf {
    inb_gltf_info info;
    const inb_allocator *allocator;
    inb_gltf_block *blocks;
};

typedef struct inb_gltf_reader {
    inb_gltf *model;
    const inb_gltf_options *options;
    const inb_json *root;
    inb_bytes binary;
    inb_gltf_decoder *decode; /* or NULL */
    inb_gltf_block *scratch;
    inb_bytes *buffers;  /* each found when first needed */
    inb_bytes *decoded;  /* each compressed view, when first needed */
    float **accessors;   /* each unpacked when first needed */
    size_t file_bytes;   /* towards INB_GLTF_MAX_BYTES */
    uint64_t floats;     /* towards INB_GLTF_MAX_FLOATS */
    inb_error *warnings; /* the model's */
    inb_error subject;   /* how each message begins: `node 3: ` */
    inb_error error;
} inb_gltf_reader;

#define INB_GLTF_PRINTF(index) __attribute__((format(printf, index, (index) + 1)))

/* Sets the subject. */
#define inb_gltf_about(reader, ...) inb_gltf_fail(&(reader)->subject, INB_OK, __VA_ARGS__)

/* Records the error, or with INB_OK a warning. */
void inb_gltf_report(inb_gltf_reader *reader, inb_status status, const char *format, ...)
    INB_GLTF_PRINTF(3);
#define inb_gltf_warn(reader, ...) inb_gltf_report(reader, INB_OK, __VA_ARGS__)
#define inb_gltf_refuse(reader, ...) (inb_gltf_report(reader, __VA_ARGS__), false)
#define inb_gltf_damaged(reader, ...) inb_gltf_refuse(reader, INB_ERROR_VALUE, __VA_ARGS__)

/* Refuses with what the engine said, if `status` is a failure. */
bool inb_gltf_pass_on(inb_gltf_reader *reader, inb_status status, const inb_error *cause);

/* Zeroed memory that lasts as long as the model, or only while it is built. */
void *inb_gltf_keep(inb_gltf_reader *reader, size_t count, size_t size);
void *inb_gltf_borrow(inb_gltf_reader *reader, size_t count, size_t size);
void inb_gltf_free_blocks(const inb_allocator *allocator, inb_gltf_block *blocks);

/* A lasting copy of the object's name, or else of `otherwise`. */
const char *inb_gltf_keep_name(inb_gltf_reader *reader, const inb_json *object,
                               const char *otherwise);

/* The member, unless it is absent or null. */
const inb_json *inb_gltf_get(const inb_json *object, const char *name);

/* The member if it is a string, and otherwise "". */
const char *inb_gltf_word(const inb_json *object, const char *name);

/* A list of objects, which may be absent, and how many it has. */
bool inb_gltf_list(inb_gltf_reader *reader, const inb_json *object, const char *name, uint32_t most,
                   uint32_t *count);

/* A member that is a whole number. If it is absent, `number` stays. */
bool inb_gltf_whole(inb_gltf_reader *reader, const inb_json *object, const char *name,
                    uint32_t *number);

/* The item of `list` that `reference` gives the index of. `what` names one: "accessor". */
const inb_json *inb_gltf_follow(inb_gltf_reader *reader, const inb_json *reference,
                                const inb_json *list, const char *what, uint32_t *index);

#endif
