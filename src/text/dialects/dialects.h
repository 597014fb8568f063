/*
 * The kinds of markup that only A-Frame uses. Each dialect has its own property names and reader.
 * Nothing before this folder names a dialect, so a build that does not call one does not link it.
 */
#ifndef INB_TEXT_DIALECTS_H
#define INB_TEXT_DIALECTS_H

#include "text/readers.h"

/* From a table of X(id, names), these make the `names` and the `ids` of an inb_syntax. */
#define INB_DIALECT_NAMES(id, names) names " "
#define INB_DIALECT_ID(id, names) INB_FIELD_##id,

/* timeline.c: keyframes-timeline */

extern const inb_syntax inb_timeline_syntax;
void inb_read_timeline(inb_parser *parser);

/* Reads a time from 0 up; 0 if the field is missing. */
double inb_time_field(inb_parser *parser, inb_field_id id);

/* Reads a list such as `open 1200, shut 3s` into `labels`, and gives the times. */
const double *inb_read_labels(inb_parser *parser, inb_field_id id, inb_names *labels);

/* model.c: keyframes with `clip`, which play one of a model's own clips */

void inb_read_model(inb_parser *parser);

/* model_blend.c: `blend` and `value` */

void inb_read_blend(inb_parser *parser, inb_spec_model *model);

/* animation_easing.c */

/* With `mirrored`, the curve is turned end for end. A spring also sets the duration. */
void inb_read_anime_easing(inb_parser *parser, inb_keyframes_def *def, bool mirrored);

/* animation.c: A-Frame's own `animation` */

extern const inb_syntax inb_animation_syntax;
void inb_read_animation(inb_parser *parser, inb_type target);

#endif
