/* Divides a text into its "name: value" fields. */
#ifndef INB_TEXT_SPLIT_H
#define INB_TEXT_SPLIT_H

#include "text/parser.h"

/* Takes a field; false at the end. Words with no name or no colon give a NULL `value.at`. */
bool inb_next_field(inb_slice *text, bool lenient, inb_field *field);

/* The syntax of keyframes, a tween or a sequence. For INB_SPEC_AUTO, the text decides. */
const inb_syntax *inb_motion_syntax(inb_slice text, inb_spec_kind kind);

/* Fills the parser's fields from its text. Of two fields with one meaning, the later counts. */
void inb_split_fields(inb_parser *parser, const inb_syntax *syntax);

#endif
