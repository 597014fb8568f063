/* Reads a keyframes-timeline. */
#include "text/dialects/dialects.h"

#define INB_FIELD_LABELS INB_FIELD_DIALECT

#define FIELDS(X)                                                                                  \
    X(START_EVENTS, "begin=startEvents")                                                           \
    X(STOP_EVENTS, "end=stopEvents")                                                               \
    X(PAUSED, "paused")                                                                            \
    X(REPEAT, "repeat=loop")                                                                       \
    X(REPEAT_DELAY, "repeatDelay")                                                                 \
    X(DELAY, "delay")                                                                              \
    X(YOYO, "yoyo")                                                                                \
    X(SPEED, "speed")                                                                              \
    X(LABELS, "labels")                                                                            \
    X(PAUSE_EVENTS, "pauseEvents")                                                                 \
    X(RESUME_EVENTS, "resumeEvents")                                                               \
    X(ENABLED, "enabled")                                                                          \
    X(AUTOPLAY, "autoplay")                                                                        \
    X(CLOCK, "clock")

static const uint8_t field_ids[] = {FIELDS(INB_DIALECT_ID)};
const inb_syntax inb_timeline_syntax = {
    .kind = INB_SPEC_TIMELINE, .names = FIELDS(INB_DIALECT_NAMES), .ids = field_ids};

static double read_time(inb_parser *parser, inb_slice *rest) {
    inb_slice whole = *rest;
    double time = inb_read_number(parser, rest, INB_NUMBER_TIME);
    if (!inb_is_empty(rest) || time < 0 || time > INB_MAX_TIME) {
        inb_reject(parser, &whole, "expected one time, from 0 to 4e12 ms", NULL);
    }
    return time;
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
    inb_read_host_fields(parser);
    inb_spec_timeline *timeline = inb_keep(parser, sizeof *timeline);
    if (!timeline) return;
    parser->result->spec.own_timeline = timeline;
    timeline->label_times = inb_read_labels(parser, INB_FIELD_LABELS, &timeline->labels);
    timeline->delay = inb_time_field(parser, INB_FIELD_DELAY);
    timeline->repeat_delay = inb_time_field(parser, INB_FIELD_REPEAT_DELAY);
    timeline->repeat = inb_read_repeat(parser);
    timeline->yoyo = inb_word_field(parser, INB_FIELD_YOYO, INB_BOOLEAN_WORDS);
    inb_read_speed(parser);
}
