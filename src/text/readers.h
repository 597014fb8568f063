/* Readers, which fill a spec from the parser's fields. Call inb_begin_spec first. */
#ifndef INB_TEXT_READERS_H
#define INB_TEXT_READERS_H

#include "text/values.h"

/* keyframes.c */

/* Gives the spec a default keyframes definition, for the functions below to fill. */
inb_keyframes_def *inb_begin_keyframes(inb_parser *parser);

/* Gives the REPEAT field as cycles after the first, or INB_FOREVER. */
int32_t inb_read_repeat(inb_parser *parser);
void inb_read_speed(inb_parser *parser);

/* Reads all of keyframes but the attribute, the values and their keys. */
void inb_read_timing(inb_parser *parser);

/* Reports the errors and warnings of inb_keyframes_check. */
void inb_check_keyframes(inb_parser *parser);

/* Reads and checks whole keyframes. `target` is the type that they move, or NONE if unknown. */
void inb_read_keyframes(inb_parser *parser, inb_type target);

/* The same without the check, for a caller that has defaults of its own. */
inb_keyframes_def *inb_fill_keyframes(inb_parser *parser, inb_type target);

/* tween.c */

void inb_read_tween(inb_parser *parser);

/* motion.c */

/* Reads what only a host acts on, in any kind: pausing, events, a timeline and a model's node. */
void inb_read_host_fields(inb_parser *parser);

/* Reads all the fields of keyframes, a tween or a sequence, as the parser's syntax says. */
void inb_read_motion(inb_parser *parser, inb_type target);

#endif
