#include "native/parse.h"

#include "reader/outline.h"

inb_status inb_gltf_parse(inb_bytes text, size_t flags, json_t **root, inb_error *error) {
    json_error_t fault;
    flags |= JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL;
    *root = json_loadb((const char *)text.at, text.length, flags, &fault);
    if (!*root) {
        /* jansson's quotation can stop within a character. */
        for (char *at = fault.text; *at; at++) *at = (char)(*at & 0x80 ? '?' : *at);
        bool cut = text.length > 0 && json_error_code(&fault) == json_error_premature_end_of_input;
        inb_gltf_fail(error, INB_ERROR_SYNTAX, "%s: %s", cut ? "its JSON is cut short" : "not glTF",
                      fault.text);
        if (error && fault.line > 0) {
            error->line = (uint32_t)fault.line;
            error->column = (uint32_t)fault.column;
            error->offset = (uint32_t)fault.position;
        }
        return INB_ERROR_SYNTAX;
    }
    inb_status status = inb_gltf_check_outline((const inb_json *)*root, error);
    if (status) {
        json_decref(*root);
        *root = NULL;
    }
    return status;
}

inb_json_kind inb_json_kind_of(const inb_json *value) {
    const json_t *json = (const json_t *)value;
    if (json_is_object(json)) return INB_JSON_OBJECT;
    if (json_is_array(json)) return INB_JSON_ARRAY;
    if (json_is_string(json)) return INB_JSON_STRING;
    if (json_is_number(json)) return INB_JSON_NUMBER;
    return json_is_boolean(json) ? INB_JSON_BOOLEAN : INB_JSON_NOTHING;
}

const inb_json *inb_json_member(const inb_json *object, const char *name) {
    return (const inb_json *)json_object_get((const json_t *)object, name);
}

const inb_json *inb_json_item(const inb_json *array, uint32_t index) {
    return (const inb_json *)json_array_get((const json_t *)array, index);
}

double inb_json_number(const inb_json *value) {
    const json_t *json = (const json_t *)value;
    return json_is_true(json) ? 1 : json_number_value(json);
}

const char *inb_json_string(const inb_json *value) {
    return json_string_value((const json_t *)value);
}
