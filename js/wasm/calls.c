/* The keyframes of `to`, `from` and `set`. Every build has these, so they link no other reader. */
#include "fields.h"

#include <stdlib.h>

static void put_field(double *results, const inb_syntax *syntax, const inb_slice *name) {
    const int id = inb_find_field(syntax, name);
    results[0] = id;
    results[1] = id >= 0 && inb_numeric_fields(syntax) >> id & 1;
}

/* For keyframes, a tween and a sequence: the name's field or -1, and whether it takes numbers. */
EXPORT(void, field_find, (const char *text, size_t length)) {
    const inb_slice name = {text, text + length};
    put_field(inb_js.results, &inb_keyframes_syntax, &name);
    put_field(inb_js.results + 2, &inb_tween_syntax, &name);
    put_field(inb_js.results + 4, &inb_sequence_syntax, &name);
}

/* As in a whole text, a value does not include the spaces round it, or one comma after it. */
static inb_slice trim(inb_slice text) {
    inb_skip_spaces(&text);
    inb_slice trimmed = {text.at, text.at};
    for (int c; (c = inb_next(&text)) != INB_CHAR_END;) {
        if (c == ',') inb_skip_spaces(&text);
        if (c != ' ' && (c != ',' || !inb_is_empty(&text))) trimmed.end = text.at;
    }
    return trimmed;
}

bool inb_js_begin_object(inb_parser *parser, const inb_js_object_def *object,
                         const inb_syntax *syntax) {
    *parser = (inb_parser){.text = object->text, .error = &inb_js.error, .bare_messages = true};
    inb_check_encoding(parser);
    for (uint32_t i = 0; i < object->count; i++) {
        const inb_js_field *given = &object->fields[i];
        if (given->id < 0) continue;
        parser->fields[given->id] = given->field;
        parser->fields[given->id].value = trim(given->field.value);
    }
    return inb_begin_spec(parser, syntax, NULL);
}

#define DEFAULT_CALL_MS 500

static bool is_given(const inb_parser *parser, inb_field_id id) {
    return !inb_is_empty(&parser->fields[id].value);
}

/* `to`, `from` and `set` have other defaults than the `keyframes` component. */
static void apply_call_defaults(const inb_parser *parser, inb_keyframes_def *def) {
    static const inb_easing ease_out = {.curve = INB_EASE_OUT_QUAD};
    if (!is_given(parser, INB_FIELD_REPEAT_DELAY)) def->repeat_delay = 0;
    if (!is_given(parser, INB_FIELD_COMPOSITE)) def->composite = INB_COMPOSITE_REPLACE;
    if (is_given(parser, INB_FIELD_SPRING) || is_given(parser, INB_FIELD_STIFFNESS) ||
        is_given(parser, INB_FIELD_DAMPING) || is_given(parser, INB_FIELD_MASS))
        return;
    if (!is_given(parser, INB_FIELD_DURATION) && !is_given(parser, INB_FIELD_DURATIONS))
        def->duration = DEFAULT_CALL_MS;
    if (!is_given(parser, INB_FIELD_EASING)) {
        def->easings = &ease_out;
        def->easing_count = 1;
    }
}

/* Reads a call's options and one value. `target` is the type that the value moves. */
EXPORT(inb_spec *, call_read, (const inb_js_object_def *object, inb_type target)) {
    inb_parser parser;
    if (inb_js_begin_object(&parser, object, &inb_keyframes_syntax)) {
        parser.result->spec.paused = inb_word_field(&parser, INB_FIELD_PAUSED, INB_BOOLEAN_WORDS);
        apply_call_defaults(&parser, inb_fill_keyframes(&parser, target));
        inb_check_keyframes(&parser);
    }
    return inb_end_spec(&parser);
}

/* With `backwards`, the clip goes from the `to` values to the initial value, as `from` does. */
EXPORT(inb_clip *, call_build, (const inb_spec *spec, bool backwards)) {
    inb_keyframes_def def = *spec->keyframes;
    float *values = NULL;
    if (backwards) {
        /* Room for the values, a last value that the initial one replaces, and a mask for each. */
        const size_t width = inb_type_width(def.type);
        const size_t count = def.to_count;
        values = calloc(count + 1, width * sizeof *values + 1);
        if (!values) {
            inb_fail(&inb_js.error, INB_ERROR_MEMORY, NULL, NULL);
            return NULL;
        }
        def.from = memcpy(values, def.to, count * width * sizeof *values);
        def.to = values + width;
        def.to_initial = true;
        def.fill = INB_FILL_BOTH;
        if (def.relative) {
            def.relative = memcpy(values + (count + 1) * width, def.relative + 1, count);
        }
    }
    inb_clip *clip = NULL;
    inb_clip_from_keyframes(&def, NULL, &clip, &inb_js.error);
    free(values);
    return clip;
}
