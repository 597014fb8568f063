/*
 * The state of reading one definition, the memory of the result, and errors and warnings.
 *
 * A definition first becomes fields, one for each meaning: split.h divides a text, and JavaScript
 * lists an object's properties. A reader (readers.h) then takes the fields in the order that their
 * meanings need. The first failure is kept and later reads do nothing, so a reader need not check
 * each step.
 *
 * Each file of this folder uses only those before it:
 *   scan, number, fields, parser, color, easing, attribute, values, keyframes, tween, motion,
 *   split, dialects/, spec, print.
 */
#ifndef INB_TEXT_PARSER_H
#define INB_TEXT_PARSER_H

#include "base/support.h"
#include "text/fields.h"
#include "text/number.h"
#include "text/words.h"

/* A spec, with the memory that it points to. */
typedef struct inb_owned_spec {
    inb_spec spec;
    const inb_allocator *allocator;
    union inb_block *blocks;
    union {
        inb_keyframes_def keyframes;
        inb_tween_def tween;
    };
} inb_owned_spec;

typedef struct inb_parser {
    inb_slice text; /* holds the names and values of all fields */
    const inb_syntax *syntax;
    inb_status status;
    inb_error *error;
    inb_owned_spec *result; /* NULL without inb_begin_spec; warnings are then dropped */
    inb_error *warnings;
    const char *target; /* ends a message about a value's type, as " for position"; or NULL */
    bool bare_messages; /* a message is only the reason, and the caller adds the name and value */
    bool warned_of_alpha;
    uint8_t relative; /* a bit for each component of the last value that had += or -= */
    inb_field field;  /* a copy of the selected field */
    inb_field fields[INB_FIELD_COUNT];
} inb_parser;

/* Fails unless the parser's text is UTF-8 with no control characters. */
void inb_check_encoding(inb_parser *parser);

/* Starts a parser on a text, and checks the text's size and encoding. */
void inb_parser_begin(inb_parser *parser, const char *text, size_t length, inb_error *error);

/* Allocates the result, with its defaults. False if the parser has failed. */
bool inb_begin_spec(inb_parser *parser, const inb_syntax *syntax, const inb_allocator *allocator);

/* Gives the result. After a failure, frees the result and gives NULL. */
inb_spec *inb_end_spec(inb_parser *parser);

/* Zeroed memory that lives as long as the spec; NULL after a failure. */
void *inb_keep(inb_parser *parser, size_t size);

/* A terminated copy that lives as long as the spec; empty after a failure. */
const char *inb_keep_text(inb_parser *parser, const inb_slice *text);

/* Selects the field to read and to report on. True if it was given and nothing has failed. */
bool inb_select(inb_parser *parser, inb_field_id id);

/* As inb_select, but a missing field is a failure. */
bool inb_require(inb_parser *parser, inb_field_id id, const char *reason);

/* Fails if any of a set of fields was given. */
void inb_refuse(inb_parser *parser, uint64_t fields, const char *reason);

/*
 * Each fails with a message about the selected field: `reason`, and then `more` unless that is
 * NULL. `where` is the part at fault, or NULL for the whole value. The default status is SYNTAX.
 */
void inb_reject(inb_parser *parser, const inb_slice *where, const char *reason, const char *more);
void inb_reject_as(inb_parser *parser, inb_status status, const inb_slice *where,
                   const char *reason, const char *more);

/* Suggests the nearest of `words`. If none is near and `reason` is NULL, lists them all. */
void inb_reject_word(inb_parser *parser, const inb_slice *word, const char *reason,
                     const char *words);

/* Fails because the syntax has no property with the selected field's name. */
void inb_reject_name(inb_parser *parser);

/* Reports the error of inb_keyframes_check or inb_tween_check at the field that it names. */
void inb_reject_definition(inb_parser *parser, const inb_error *cause);

void inb_warn(inb_parser *parser, const inb_slice *where, const char *reason);

/* Whether the selected field has spaces and also something like 0,5, which may mean 0.5. */
bool inb_suspect_decimal_comma(const inb_parser *parser);

#endif
