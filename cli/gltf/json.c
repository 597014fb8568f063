#include "gltf/json.h"

#include <math.h>
#include <stdlib.h>

static size_t number_length(const char *number) {
    size_t length = 0;
    while (number[length] && strchr("0123456789+-.eE", number[length])) length++;
    return length;
}

/* In valid JSON, from outside any string: the next number, or the terminator. */
static const char *next_number(const char *at) {
    for (; *at && *at != '-' && (*at < '0' || *at > '9'); at++) {
        if (*at != '"') continue;
        for (at++; *at != '"'; at++) at += *at == '\\';
    }
    return at;
}

/* jansson keeps members in their order, so the tree's numbers come as the text's do. */
static void point_at_spellings(json_t *value, const char *text, const char **at) {
    if (json_is_real(value)) {
        *at = next_number(*at);
        json_real_set(value, (double)(*at - text));
        *at += number_length(*at);
    }
    for (size_t i = 0; i < json_array_size(value); i++) {
        point_at_spellings(json_array_get(value, i), text, at);
    }
    for (void *i = json_object_iter(value); i; i = json_object_iter_next(value, i)) {
        point_at_spellings(json_object_iter_value(i), text, at);
    }
}

/* Adds to the text, with a terminator, and gives the place. */
static size_t remember(spelled_json *json, const char *text, size_t length) {
    size_t place = json->length;
    json->length += length + 1;
    if (json->length > json->capacity) {
        json->capacity = json->length + json->length / 4;
        json->text = cli_allocate(json->text, json->capacity, 1);
    }
    memcpy(json->text + place, text, length);
    json->text[place + length] = '\0';
    return place;
}

/* jansson would otherwise leave out what it could not allocate. */
static void *allocate_or_exit(size_t size) { return cli_allocate(NULL, size, 1); }

inb_status spelled_parse(spelled_json *json, inb_bytes text, inb_error *error) {
    json_set_alloc_funcs(allocate_or_exit, free);
    *json = (spelled_json){0};
    /* A member that another replaced would leave the tree's numbers out of step with the text's. */
    inb_status status = inb_gltf_parse(text, JSON_REJECT_DUPLICATES, &json->root, error);
    if (status) return status;
    remember(json, (const char *)text.at, text.length);
    const char *at = json->text;
    point_at_spellings(json->root, json->text, &at);
    return INB_OK;
}

void spelled_print(const spelled_json *json, bool indented, FILE *stream) {
    char *dump = json_dumps(json->root, indented ? JSON_INDENT(2) : JSON_COMPACT);
    for (const char *at = dump; *at;) {
        const char *number = next_number(at);
        size_t length = number_length(number);
        fwrite(at, 1, (size_t)(number - at), stream);
        at = number + length;
        if (memchr(number, '.', length)) number = json->text + strtoull(number, NULL, 10);
        fwrite(number, 1, number_length(number), stream);
    }
    free(dump);
}

void spelled_free(spelled_json *json) {
    json_decref(json->root);
    free(json->text);
    *json = (spelled_json){0};
}

double spelled_number(const spelled_json *json, const json_t *value) {
    if (json_is_real(value)) return strtod(json->text + (size_t)json_real_value(value), NULL);
    return json_is_integer(value) ? (double)json_integer_value(value) : NAN;
}

bool spelled_numbers(const spelled_json *json, const json_t *array, size_t count, double *numbers) {
    for (size_t i = 0; i < count; i++) {
        numbers[i] = spelled_number(json, json_array_get(array, i));
        if (isnan(numbers[i])) return false;
    }
    return json_array_size(array) == count;
}

json_t *spelled_floats(spelled_json *json, const float *numbers, size_t count) {
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++) {
        char digits[32];
        size_t length = inb_print_float(numbers[i], digits, sizeof digits);
        json_array_append_new(array, json_real((double)remember(json, digits, length)));
    }
    return array;
}

json_t *json_list(json_t *object, const char *name) {
    if (!json_object_get(object, name)) json_object_set_new(object, name, json_array());
    return json_object_get(object, name);
}

json_int_t json_list_add(json_t *object, const char *name, json_t *item) {
    json_t *list = json_list(object, name);
    json_array_append_new(list, item);
    return (json_int_t)json_array_size(list) - 1;
}
