/* Reads what one field holds: a colour, an easing, an attribute, numbers, keywords or names. */
#ifndef INB_TEXT_VALUES_H
#define INB_TEXT_VALUES_H

#include "text/parser.h"

/* color.c */

/* `reason` is the message for a word that is not a colour. */
void inb_read_color(inb_parser *parser, const inb_slice *text, const char *reason, double rgb[3]);

/* easing.c */

/* If the selected field has numbers, they are the points of a linear(). */
void inb_read_easing(inb_parser *parser, const inb_slice *text, inb_easing *easing);

/* The progress that linear() gives a point without a percentage: `part` of `whole` of the way. */
static inline float inb_spaced(double first, double last, size_t part, size_t whole) {
    return (float)(first + (last - first) * (double)part / (double)whole);
}

/* Writes the name of a curve up to INB_EASE_IN_OUT_WIDE_ELASTIC, and gives the name's end. */
char *inb_write_curve_name(char *at, inb_curve curve, bool camel_case);

/* attribute.c */

#define INB_DEFAULT_ATTRIBUTE "rotation"

/*
 * Copies an attribute to `buffer`, with no terminator, and corrects the letter case of well-known
 * names such as position. Gives the type that such an attribute holds, or NONE.
 */
inb_type inb_spell_attribute(const inb_slice *attribute, char *buffer, size_t capacity);

/* Reads the ATTRIBUTE field into the spec, and gives the type as inb_spell_attribute does. */
inb_type inb_read_attribute(inb_parser *parser);

/* values.c */

/* As inb_scan_number, but anything else is a failure, which takes the rest of the text. */
double inb_read_number(inb_parser *parser, inb_slice *text, unsigned form);

/* Gives the index in `words` of a field's keyword; 0 if the field is missing. */
int inb_word_field(inb_parser *parser, inb_field_id id, const char *words);

/* Gives a field's one number; `fallback` if the field is missing. */
double inb_number_field(inb_parser *parser, inb_field_id id, unsigned form, double fallback);

/* Reads the COMPOSITE and WEIGHT fields, which keyframes and tweens both have. */
void inb_read_layer(inb_parser *parser, inb_composite *composite, float *weight);

/*
 * Reads one value of `type`, or of any type if that is NONE, and gives the type that it found: a
 * number, vector, colour or boolean. With `either_rotation`, 3 or 4 numbers will do. If the
 * selected field has numbers, this takes the next value from them instead of from `text`.
 */
inb_type inb_read_value(inb_parser *parser, const inb_slice *text, inb_type type,
                        bool either_rotation, unsigned form, double value[4]);

/* The same in floats, with a rotation converted to `type`. Writes only the type's width. */
inb_type inb_read_floats(inb_parser *parser, const inb_slice *text, inb_type type,
                         bool either_rotation, unsigned form, float *value);

/* Memory for each item in the selected field (see inb_next_item); NULL after a failure. */
void *inb_keep_items(inb_parser *parser, int separator, size_t size);

/* Adds the names in the selected field to a list. Unless `delay` is NULL, a time goes there. */
void inb_read_names(inb_parser *parser, inb_names *names, double *delay);

#endif
