/* Whole definitions, as `play` takes them: reading an object, and building any kind of clip. */
#include "fields.h"

#include <stdlib.h>

/* `kind` is keyframes, a tween or a sequence. */
EXPORT(inb_spec *, object_read,
       (const inb_js_object_def *object, inb_type target, inb_spec_kind kind)) {
    inb_parser parser;
    if (inb_js_begin_object(&parser, object, inb_motion_syntax(object->text, kind))) {
        for (uint32_t i = 0; i < object->count && !parser.status; i++) {
            parser.field = object->fields[i].field;
            if (object->fields[i].id < 0) inb_reject_name(&parser);
        }
        inb_read_motion(&parser, target);
    }
    return inb_end_spec(&parser);
}

/* Gives a terminated attribute as a spec would have it. May rewrite `text` for that. */
EXPORT(const char *, attribute_spell, (char *text)) {
    const size_t length = strlen(text);
    inb_spell_attribute(&(inb_slice){text, text + length}, text, length);
    return length ? text : INB_DEFAULT_ATTRIBUTE;
}

EXPORT(inb_clip *, clip_from_spec, (const inb_spec *spec)) {
    inb_clip *clip = NULL;
    inb_clip_from_spec(spec, NULL, &clip, &inb_js.error);
    return clip;
}

/* Builds a sequence from the specs of its tweens. */
EXPORT(inb_clip *, clip_from_steps, (const inb_spec *const *specs, uint32_t count, inb_loop loop)) {
    inb_tween_def *steps = inb_reallocate(NULL, NULL, count, sizeof *steps);
    if (!steps) {
        inb_fail(&inb_js.error, INB_ERROR_MEMORY, NULL, NULL);
        return NULL;
    }
    for (uint32_t i = 0; i < count; i++) steps[i] = *specs[i]->tween;
    inb_sequence_def def = inb_sequence_defaults();
    def.steps = steps;
    def.step_count = count;
    def.loop = loop;
    inb_clip *clip = NULL;
    inb_clip_from_sequence(&def, NULL, &clip, &inb_js.error);
    free(steps);
    return clip;
}
