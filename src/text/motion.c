/* Reads a whole motion: the fields that a host acts on, and then keyframes, a tween or a sequence.
 */
#include "text/readers.h"

#define BIT INB_FIELD_BIT

/* A switch that is on unless the definition turns it off. */
static bool read_switch(inb_parser *parser, inb_field_id id) {
    if (!inb_select(parser, id)) return true;
    /* A-Frame takes any word but "false" for true. */
    if (parser->syntax->lenient) return inb_match(&parser->field.value, "false") < 0;
    return inb_word_field(parser, id, INB_BOOLEAN_WORDS);
}

void inb_read_host_fields(inb_parser *parser) {
    inb_spec *spec = &parser->result->spec;
    if (inb_select(parser, INB_FIELD_PAUSED)) {
        bool playing = inb_match(&parser->field.name, "playing") == 0;
        spec->paused = inb_word_field(parser, INB_FIELD_PAUSED, INB_BOOLEAN_WORDS) != playing;
    }
    if (inb_select(parser, INB_FIELD_STOP_EVENTS)) inb_read_names(parser, &spec->end, NULL);
    if (inb_select(parser, INB_FIELD_PAUSE_EVENTS)) inb_read_names(parser, &spec->pause, NULL);
    if (inb_select(parser, INB_FIELD_RESUME_EVENTS)) inb_read_names(parser, &spec->resume, NULL);
    spec->enabled = read_switch(parser, INB_FIELD_ENABLED);
    spec->autoplay = read_switch(parser, INB_FIELD_AUTOPLAY);
    /* inb_spec_parse has read this field already, and a small build does not link that. */
    inb_refuse(parser, BIT(CLOCK),
               "needs inbetween-aframe.min.js, or animator.play after enableSharing()");
    spec->node = inb_keep_text(parser, &parser->fields[INB_FIELD_NODE].value);
    spec->timeline = inb_keep_text(parser, &parser->fields[INB_FIELD_TIMELINE].value);
    spec->at = inb_keep_text(parser, &parser->fields[INB_FIELD_AT].value);
    if (inb_select(parser, INB_FIELD_AT) && !*spec->timeline) {
        inb_reject(parser, NULL, "is a place on a timeline, so it needs `timeline`", NULL);
    }
    /* In keyframes this list may also hold a delay, so inb_read_timing reads it. */
    if (spec->kind != INB_SPEC_KEYFRAMES && inb_select(parser, INB_FIELD_START_EVENTS)) {
        inb_read_names(parser, &spec->begin, NULL);
    }
}

/* Only src/text/dialects reads these fields, and a small build does not link that. */
static void refuse_model_fields(inb_parser *parser) {
    if (inb_select(parser, INB_FIELD_CLIP) || inb_select(parser, INB_FIELD_BLEND)) {
        inb_reject_as(parser, INB_ERROR_VALUE, NULL,
                      "only an A-Frame entity plays one by text, with inbetween-aframe.min.js",
                      NULL);
    }
    inb_refuse(parser,
               BIT(FADE) | BIT(LAYER) | BIT(MASK) | BIT(MARKERS) | BIT(ROOT_MOTION) | BIT(THEN) |
                   BIT(VALUE) | BIT(RANGE) | BIT(TRAVEL) | BIT(SRC),
               "is for a model's clip, so it needs `clip`");
}

void inb_read_motion(inb_parser *parser, inb_type target) {
    inb_spec *spec = &parser->result->spec;
    inb_read_host_fields(parser);
    if (spec->kind == INB_SPEC_KEYFRAMES) {
        refuse_model_fields(parser);
        inb_read_keyframes(parser, target);
    } else if (spec->kind == INB_SPEC_TWEEN) {
        inb_read_tween(parser);
    } else {
        if (inb_select(parser, INB_FIELD_STEPS)) inb_read_names(parser, &spec->steps, NULL);
        spec->loop = inb_word_field(parser, INB_FIELD_REPEAT, INB_LOOP_WORDS);
    }
}

inb_status inb_clip_from_spec(const inb_spec *spec, const inb_allocator *allocator, inb_clip **clip,
                              inb_error *error) {
    if (clip) *clip = NULL;
    if (!spec) return inb_fail(error, INB_ERROR_ARGUMENT, NULL, NULL);
    if (spec->model) {
        return inb_fail(error, INB_ERROR_VALUE, "clip", "only an A-Frame entity plays one by text");
    }
    if (spec->keyframes) return inb_clip_from_keyframes(spec->keyframes, allocator, clip, error);
    if (spec->tween) return inb_clip_from_tween(spec->tween, allocator, clip, error);
    if (spec->kind != INB_SPEC_SEQUENCE) {
        return inb_fail(error, INB_ERROR_VALUE, NULL, "the text has no values to build a clip of");
    }
    return inb_fail(error, INB_ERROR_VALUE, "steps",
                    "a sequence is built from the tweens it names");
}
