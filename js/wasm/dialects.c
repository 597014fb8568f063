/* The markup that only the full A-Frame script reads: `animation`, timelines and model clips. */
#include "exports.h"

/* As text_parse, for every kind of text. */
EXPORT(inb_spec *, dialect_parse,
       (const char *text, size_t length, inb_spec_kind kind, inb_type target)) {
    inb_parse_options options = inb_parse_defaults();
    options.kind = kind;
    options.target = target;
    inb_spec *spec = NULL;
    inb_spec_parse(text, length, &options, &spec, &inb_js.error);
    return spec;
}
