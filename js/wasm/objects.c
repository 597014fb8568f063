/* The table of object ids. A module has one thread, so the table can be static. */
#include "objects.h"

#include <stdlib.h>

/* An id is index * GENERATIONS + generation. */
#define GENERATIONS 1024
#define MAX_ENTRIES (INT32_MAX / GENERATIONS)

typedef struct entry {
    union {
        void *object;
        uint32_t next_free; /* an index, or 0 at the end of the free list */
    };
    uint16_t generation;
    uint16_t kind; /* an inb_js_kind, or 0 in a free entry */
} entry;

/* Entry 0 is never used, so no id is 0. */
static entry *entries;
static uint32_t count = 1;
static uint32_t capacity;
static uint32_t first_free;

/* Returns the index of a free entry, or 0 if the table cannot grow. */
static uint32_t take_entry(void) {
    if (first_free) {
        const uint32_t index = first_free;
        first_free = entries[index].next_free;
        return index;
    }
    if (count == MAX_ENTRIES) return 0;
    if (count >= capacity) {
        entry *grown = realloc(entries, sizeof *entries * 2 * count);
        if (!grown) return 0;
        entries = grown;
        capacity = 2 * count;
    }
    entries[count].generation = 0;
    return count++;
}

inb_js_id inb_js_object_add(inb_js_kind kind, void *object) {
    const uint32_t index = object ? take_entry() : 0;
    if (!index) return 0;
    entries[index].object = object;
    entries[index].kind = (uint16_t)kind;
    return index * GENERATIONS + entries[index].generation;
}

void *inb_js_object(inb_js_kind kind, inb_js_id id) {
    const uint32_t index = id / GENERATIONS;
    if (index == 0 || index >= count) return NULL;
    const entry *found = &entries[index];
    return found->kind == kind && found->generation == id % GENERATIONS ? found->object : NULL;
}

void *inb_js_object_remove(inb_js_kind kind, inb_js_id id) {
    void *object = inb_js_object(kind, id);
    if (!object) return NULL;
    entry *freed = &entries[id / GENERATIONS];
    freed->kind = 0;
    /* An entry that has used all its generations is retired, so no id is ever given twice. */
    if (++freed->generation < GENERATIONS) {
        freed->next_free = first_free;
        first_free = id / GENERATIONS;
    }
    return object;
}
