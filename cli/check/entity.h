/* An element as A-Frame sees it, with its mixins merged, and the motions that it then has. */
#ifndef CLI_CHECK_ENTITY_H
#define CLI_CHECK_ENTITY_H

#include "check/faults.h"
#include "check/page.h"

/* Mixins can name each other, so without a limit a small page could expand for ever. */
#define MOST_LAYERS 256

typedef struct entity {
    const page *page;
    page_element *element;
    const page_element *layers[MOST_LAYERS]; /* its mixins and then itself: a later layer wins */
    size_t layer_count, expansions;
    bool lacks_mixin;
} entity;

typedef struct entity_motion {
    const entity *entity;
    const page_attribute *attribute; /* the last layer's */
    char *text;                      /* of all the layers, with semicolons between */
    size_t length;
    inb_spec *spec;  /* NULL if the text is wrong */
    uint32_t *lines; /* of each byte, once one has been asked for */
} entity_motion;

/* False if it has too many mixins. `told` may be NULL. */
bool entity_open(entity *self, const page *source, page_element *element, faults *told);

/* The last layer's attribute of that name, as for page_find_attribute. */
const page_attribute *entity_find(const entity *self, const char *prefix, const char *name);

/* Merges and parses. `error` may be NULL. */
entity_motion entity_read_motion(const entity *self, const page_attribute *attribute,
                                 inb_error *error);
void entity_free_motion(entity_motion *motion);

/* The line in the page, perhaps a mixin's, of a byte of the motion's text. */
size_t entity_line_at(entity_motion *motion, size_t offset);

/* Reads on through one property's value, to tell where each of its names is written. */
typedef struct entity_property {
    entity_motion *motion;
    char name[40]; /* as it is written */
    size_t at, end;
} entity_property;

entity_property entity_find_property(entity_motion *motion, const char *canonical);

/* The offset of the next `name` in the value; or, from the first that it lacks, of its end. */
size_t entity_next_name(entity_property *property, const char *name);

/* Tells of something that the markup lacks: an error, unless a script or mixin might supply it. */
void entity_say_lack(const entity_property *property, size_t offset, faults *told, const char *lack,
                     const char *meant);

#endif
