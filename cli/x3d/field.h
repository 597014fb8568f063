/* An X3D element's type and fields, and messages about it. Each function that fails has printed
 * why. */
#ifndef CLI_X3D_FIELD_H
#define CLI_X3D_FIELD_H

#include "support/xml.h"

/* Says what messages call the document. */
void x3d_name_file(xmlDoc *document, const char *file);

/* Both print "file:line: Type "name": message". Refusing gives false. */
void x3d_warn(const xmlNode *element, const char *format, ...) CLI_PRINTF(2);
bool x3d_refuse(const xmlNode *element, const char *format, ...) CLI_PRINTF(2);

bool x3d_is(const xmlNode *element, const char *type);

typedef struct number_list {
    double *at; /* to be freed, even after a failure */
    size_t count;
} number_list;

/* Empty if the field is not given. */
const char *x3d_field(const xmlNode *element, const char *name);

/* There must be a multiple of `width`. */
bool x3d_numbers(const xmlNode *element, const char *name, size_t width, number_list *numbers);

/* These leave the result alone if the field is not given. */
bool x3d_number(const xmlNode *element, const char *name, double *number);
bool x3d_flag(const xmlNode *element, const char *name, bool *flag);

/* Copies a name, with "_" for each character that would mean something in an attribute's text. */
void x3d_plain_name(const char *name, char *buffer, size_t capacity);

#endif
