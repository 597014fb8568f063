/*
 * Engine objects cross to JavaScript as ids, never as pointers. An id is a table index and a
 * generation, so the id of a destroyed object finds nothing, even after its entry is used again.
 * An export that is given such an id returns INB_ERROR_HANDLE, or does nothing.
 */
#ifndef INB_WASM_OBJECTS_H
#define INB_WASM_OBJECTS_H

#include <stdint.h>

typedef enum inb_js_kind {
    INB_JS_WORLD = 1,
    INB_JS_ARRAY,
    INB_JS_INSTANCES,
    INB_JS_RIG,
    INB_JS_CROWD
} inb_js_kind;

/* A positive int32_t. 0 is no object. */
typedef uint32_t inb_js_id;

/* Returns 0 if `object` is NULL or memory runs out. The caller still owns the object. */
inb_js_id inb_js_object_add(inb_js_kind kind, void *object);

/* Returns NULL if the id has been removed, or belongs to another kind of object. */
void *inb_js_object(inb_js_kind kind, inb_js_id id);

/* Ends the id, and returns the object for the caller to destroy; NULL as for inb_js_object. */
void *inb_js_object_remove(inb_js_kind kind, inb_js_id id);

#endif
