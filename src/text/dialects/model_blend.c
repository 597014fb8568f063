/* Reads a blend of a model's clips, as in `blend: Idle 0 0, Run 0 1; value: 0 0.5`. */
#include "text/dialects/dialects.h"

#define BIT INB_FIELD_BIT

/* Takes the last word off a text, if that word is a number. */
static bool take_last_number(inb_slice *text, double *number) {
    inb_slice last = *text;
    const char *before_last = text->at;
    for (inb_slice words = *text, word; inb_next_item(&words, ' ', &word); last = word) {
        if (word.at != text->at) before_last = last.end;
    }
    if (!inb_scan_number(&last, INB_NUMBER_PLAIN, number) || !inb_is_empty(&last) ||
        !inb_within(*number, INB_MAX_VALUE)) {
        return false;
    }
    text->end = before_last;
    return true;
}

/* Takes up to `most` numbers off the end of a text, and returns how many it took. */
static uint32_t take_point(inb_slice *text, uint32_t most, double point[2]) {
    uint32_t count = 0;
    point[1] = 0;
    for (double number; count < most && take_last_number(text, &number); count++) {
        if (count) point[1] = point[0];
        point[0] = number;
    }
    return count;
}

/* A name may end in a number. With no `value` to go by, two numbers on every clip are a point. */
static uint32_t guess_dimensions(inb_slice list) {
    double point[2];
    for (inb_slice item; inb_next_item(&list, ',', &item);) {
        if (take_point(&item, 2, point) < 2 || inb_is_empty(&item)) return 1;
    }
    return 2;
}

void inb_read_blend(inb_parser *parser, inb_spec_model *model) {
    if (!inb_select(parser, INB_FIELD_BLEND)) {
        inb_refuse(parser, BIT(VALUE), "is a place in a `blend`, so it needs one");
        return;
    }
    const bool is_endless = parser->result->spec.keyframes->repeat == INB_FOREVER;
    inb_refuse(parser,
               BIT(CLIP) | BIT(THEN) | BIT(RANGE) | BIT(DURATION) | BIT(EASING) | BIT(DIRECTION) |
                   BIT(YOYO) | BIT(REPEAT_DELAY) | (is_endless ? 0 : BIT(REPEAT)),
               "does not go with `blend`, which loops its clips evenly for ever");
    uint32_t dimensions = guess_dimensions(parser->fields[INB_FIELD_BLEND].value);
    const bool has_value = inb_select(parser, INB_FIELD_VALUE);
    if (has_value) {
        inb_slice value = parser->field.value;
        dimensions = take_point(&value, 2, model->value);
        if (!inb_is_empty(&value)) inb_reject(parser, NULL, "expected one number or two", NULL);
    }
    if (!inb_select(parser, INB_FIELD_BLEND)) return;

    double *points = inb_keep_items(parser, ',', 2 * sizeof *points);
    const char **names = inb_keep_items(parser, ',', sizeof *names);
    model->blend.names = names;
    model->blend_points = points;
    model->blend_dimensions = dimensions;
    inb_slice rest = parser->field.value;
    for (inb_slice item; !parser->status && inb_next_item(&rest, ',', &item); points += 2) {
        inb_slice name = item;
        if (take_point(&name, dimensions, points) < dimensions || inb_is_empty(&name)) {
            inb_reject(parser, &item, "expected a clip and ",
                       dimensions == 1 ? "a number, as in Walk 1.5"
                                       : "two numbers, as `value` has");
        }
        if (!has_value && dimensions == 1 && (!model->blend.count || *points < model->value[0]))
            model->value[0] = *points;
        names[model->blend.count++] = inb_keep_text(parser, &name);
    }
}
