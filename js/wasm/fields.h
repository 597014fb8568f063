/* The properties of a JavaScript object, as js/engine/reader.ts lays them out for the parser. */
#ifndef INB_WASM_FIELDS_H
#define INB_WASM_FIELDS_H

#include "exports.h"

#include "binding.h"

typedef struct inb_js_field {
    inb_field field;
    int32_t id; /* an inb_field_id, or -1 for an unknown name */
} inb_js_field;

typedef struct inb_js_object_def {
    inb_slice text; /* holds each field's name and value */
    uint32_t count;
    inb_js_field fields[];
} inb_js_object_def;

/* Begins a spec, and gives the parser the object's known fields. False after a failure. */
bool inb_js_begin_object(inb_parser *parser, const inb_js_object_def *object,
                         const inb_syntax *syntax);

#endif
