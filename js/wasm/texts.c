/* Definitions that are given as one text: keyframes, a tween or a sequence. */
#include "exports.h"

#include "binding.h"

/* As inb_spec_parse, without the dialects. */
EXPORT(inb_spec *, text_parse,
       (const char *text, size_t length, inb_spec_kind kind, inb_type target)) {
    if (kind > INB_SPEC_SEQUENCE) {
        inb_fail(&inb_js.error, INB_ERROR_UNSUPPORTED, NULL,
                 "this component needs inbetween-aframe.min.js");
        return NULL;
    }
    inb_parser parser;
    inb_parser_begin(&parser, text, length, &inb_js.error);
    if (inb_begin_spec(&parser, inb_motion_syntax(parser.text, kind), NULL)) {
        inb_split_fields(&parser, parser.syntax);
        inb_read_motion(&parser, target);
    }
    return inb_end_spec(&parser);
}

EXPORT(size_t, text_attribute, (const char *text, size_t length, char *buffer, size_t capacity)) {
    return inb_text_attribute(text, length, buffer, capacity);
}

EXPORT(size_t, text_properties,
       (const char *text, size_t length, inb_spec_kind kind, inb_text_property *list,
        size_t capacity)) {
    return inb_text_properties(text, length, kind, list, capacity);
}
