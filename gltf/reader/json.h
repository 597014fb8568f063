/*
 * All that the reader asks of parsed JSON. native/parse.c answers with jansson; a build without
 * it links these five to a tree of its own. Each takes NULL, or a value of the wrong kind, and then
 * gives nothing: NULL, 0 or false.
 */
#ifndef INB_GLTF_JSON_H
#define INB_GLTF_JSON_H

#include <inbetween/base.h>

typedef struct inb_json inb_json;

typedef enum inb_json_kind {
    INB_JSON_NOTHING, /* absent, or null */
    INB_JSON_BOOLEAN,
    INB_JSON_NUMBER,
    INB_JSON_STRING,
    INB_JSON_ARRAY,
    INB_JSON_OBJECT
} inb_json_kind;

inb_json_kind inb_json_kind_of(const inb_json *value);
const inb_json *inb_json_member(const inb_json *object, const char *name);

/* NULL past the last. It must take constant time. */
const inb_json *inb_json_item(const inb_json *array, uint32_t index);

/* A boolean gives 0 or 1. */
double inb_json_number(const inb_json *value);
const char *inb_json_string(const inb_json *value);

#endif
