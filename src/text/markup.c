/* Reads what only a page acts on: events, switches, and timelines with the places on them. */
#include "text/parser.h"

static bool read_switch(inb_parser *parser, inb_field_id id) {
    if (!inb_select(parser, id)) return true;
    /* A-Frame takes any word but one for true. */
    if (parser->kind == INB_SPEC_ANIMATION) return inb_match(&parser->field.value, "false") < 0;
    return inb_word_field(parser, id, INB_BOOLEAN_WORDS);
}

static double read_time(inb_parser *parser, inb_slice *rest) {
    inb_slice whole = *rest;
    double time = inb_read_number(parser, rest, INB_NUMBER_TIME);
    if (!inb_is_empty(rest) || time < 0 || time > INB_MAX_TIME) {
        inb_reject(parser, &whole, "expected one time, from 0 to 4e12 ms", NULL);
    }
    return time;
}

void inb_read_markup(inb_parser *parser) {
    inb_spec *spec = &parser->result->spec;
    if (inb_select(parser, INB_FIELD_PAUSE_EVENTS)) inb_read_names(parser, &spec->pause, NULL);
    if (inb_select(parser, INB_FIELD_RESUME_EVENTS)) inb_read_names(parser, &spec->resume, NULL);
    spec->enabled = read_switch(parser, INB_FIELD_ENABLED);
    spec->autoplay = read_switch(parser, INB_FIELD_AUTOPLAY);
    spec->node = inb_keep_text(parser, &parser->fields[INB_FIELD_NODE].value);
    spec->timeline = inb_keep_text(parser, &parser->fields[INB_FIELD_TIMELINE].value);
    spec->at = inb_keep_text(parser, &parser->fields[INB_FIELD_AT].value);
    if (inb_select(parser, INB_FIELD_AT) && !*spec->timeline) {
        inb_reject(parser, NULL, "is a place on a timeline, so it needs `timeline`", NULL);
    }
}

const double *inb_read_labels(inb_parser *parser, inb_field_id id, inb_names *labels) {
    if (!inb_select(parser, id)) return NULL;
    double *times = inb_keep_items(parser, ',', sizeof *times);
    const char **names = inb_keep_items(parser, ',', sizeof *names);
    labels->names = names;
    inb_slice rest = parser->field.value;
    for (inb_slice item; !parser->status && inb_next_item(&rest, ',', &item);) {
        inb_slice time = item;
        inb_slice label = {0};
        inb_next_item(&time, ' ', &label);
        inb_skip_spaces(&time);
        int first = inb_peek(&label);
        if (inb_is_empty(&time) ||
            !(inb_is_letter(first) || first == '_' || first == INB_CHAR_OTHER)) {
            inb_reject(parser, &item, "expected a name and a time, as in open 1200", NULL);
        }
        names[labels->count] = inb_keep_text(parser, &label);
        times[labels->count++] = read_time(parser, &time);
    }
    return times;
}

double inb_time_field(inb_parser *parser, inb_field_id id) {
    inb_slice rest = parser->fields[id].value;
    return inb_select(parser, id) ? read_time(parser, &rest) : 0;
}

void inb_read_timeline(inb_parser *parser) {
    inb_spec_timeline *timeline = &parser->result->timeline;
    parser->result->spec.own_timeline = timeline;
    timeline->label_times = inb_read_labels(parser, INB_FIELD_LABELS, &timeline->labels);
    timeline->delay = inb_time_field(parser, INB_FIELD_DELAY);
    timeline->repeat_delay = inb_time_field(parser, INB_FIELD_REPEAT_DELAY);
    timeline->repeat = inb_read_repeat(parser);
    timeline->yoyo = inb_word_field(parser, INB_FIELD_YOYO, INB_BOOLEAN_WORDS);
    inb_read_speed(parser);
}
