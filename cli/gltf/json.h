/*
 * JSON whose numbers are written back just as they were spelled. jansson alone would turn 0.1 into
 * 0.10000000000000001 and refuse a large integer, so each real in the tree holds only the place of
 * its spelling in `text`. Integers that are added later are ordinary ones.
 */
#ifndef CLI_GLTF_JSON_H
#define CLI_GLTF_JSON_H

#include "native/parse.h"
#include "support/output.h"

typedef struct spelled_json {
    json_t *root;
    char *text;
    size_t length, capacity;
} spelled_json;

/* A model's JSON, as inb_gltf_split found it. Free it after a failure too. */
inb_status spelled_parse(spelled_json *json, inb_bytes text, inb_error *error);
void spelled_print(const spelled_json *json, bool indented, FILE *stream);
void spelled_free(spelled_json *json);

/* NaN if `value` is not a number. */
double spelled_number(const spelled_json *json, const json_t *value);

/* False, with `numbers` undefined, unless `array` holds just `count` of them. */
bool spelled_numbers(const spelled_json *json, const json_t *array, size_t count, double *numbers);

/* A new array. */
json_t *spelled_floats(spelled_json *json, const float *numbers, size_t count);

/* The array called `name`, which is added if it is missing. */
json_t *json_list(json_t *object, const char *name);

/* Hands `item` over to the array called `name`, and gives its index there. */
json_int_t json_list_add(json_t *object, const char *name, json_t *item);

#endif
