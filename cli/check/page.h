/* The elements of an HTML page that have to do with motions, with the lines that they are on. */
#ifndef CLI_CHECK_PAGE_H
#define CLI_CHECK_PAGE_H

#include <jansson.h>

#include "check/scripts.h"
#include "support/input.h"

#define PAGE_MIXER "animation-mixer"

/* An attribute of one of inbetween's components, or of one that it can take over. */
typedef struct page_attribute {
    char *name, *text;
    inb_spec_kind kind;     /* INB_SPEC_AUTO for PAGE_MIXER, and for a misspelt name */
    size_t line, last_line; /* on which its text starts and ends */
} page_attribute;

typedef struct page_element {
    page_attribute *attributes; /* in the page's order */
    page_attribute **by_name;
    size_t attribute_count;
    char *tag, *id, *classes; /* the last two may be NULL */
    char *mixins;             /* its `mixin` attribute, or NULL */
    size_t line;              /* of that attribute */
    bool is_mixin;
    bool used, expanding; /* for whoever merges mixins */
} page_element;

typedef struct page {
    page_element *elements; /* in order */
    size_t count, capacity;
    json_t *mixins; /* from an id to an index */
    json_t *named;  /* from the NAME of each keyframes__NAME and the like to its first line */
    page_scripts scripts;
} page;

/* False after a message. Free the page in either case. */
bool page_read(cli_input *input, page *result);
void page_free(page *result);

/* Each gives NULL if there is none. An attribute's name is `prefix` and then `name`, in any case.
 */
page_element *page_find_mixin(const page *self, const char *id, size_t length);
const page_attribute *page_find_attribute(const page_element *element, const char *prefix,
                                          const char *name);

#endif
