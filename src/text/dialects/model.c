/* Reads keyframes that play one of a model's own clips. */
#include "text/dialects/dialects.h"

#define BIT INB_FIELD_BIT
#define VALUE_FIELDS                                                                               \
    (BIT(ATTRIBUTE) | BIT(FROM) | BIT(TO) | BIT(KEYS) | BIT(DURATIONS) | BIT(INTERPOLATION) |      \
     BIT(PACE) | BIT(ORIENT) | BIT(COLOR_SPACE) | BIT(FRAME_EVENTS) | BIT(SPRING) |                \
     BIT(STIFFNESS) | BIT(DAMPING) | BIT(MASS) | BIT(VELOCITY) | BIT(NODE) | BIT(CLAMP) |          \
     BIT(SHORTEST) | BIT(ACCUMULATE))

/* Reads a list of node names. A name may hold spaces, and may have a weight after it. */
static void read_mask(inb_parser *parser, inb_spec_model *model) {
    if (!inb_select(parser, INB_FIELD_MASK)) return;
    double *weights = inb_keep_items(parser, ',', sizeof *weights);
    const char **names = inb_keep_items(parser, ',', sizeof *names);
    model->mask_weights = weights;
    model->mask.names = names;
    inb_slice rest = parser->field.value;
    for (inb_slice item; !parser->status && inb_next_item(&rest, ',', &item);) {
        inb_slice name = item, last = item;
        const char *before_last = NULL;
        for (inb_slice words = item, word; inb_next_item(&words, ' ', &word); last = word) {
            if (word.at != item.at) before_last = last.end;
        }
        double weight = 1, number = 0;
        if (before_last && inb_scan_number(&last, INB_NUMBER_PERCENT, &number) &&
            inb_is_empty(&last)) {
            name.end = before_last;
            weight = number;
        }
        if (inb_is_empty(&name) || !(weight >= 0 && weight <= 1)) {
            inb_reject(parser, &item, "expected a node, and perhaps a weight from 0 to 1", NULL);
        }
        weights[model->mask.count] = weight;
        names[model->mask.count++] = inb_keep_text(parser, &name);
    }
}

static void read_range(inb_parser *parser, inb_spec_model *model) {
    model->range_end = INB_AUTO;
    if (!inb_select(parser, INB_FIELD_RANGE)) return;
    double times[2] = {0};
    uint32_t count = 0;
    inb_slice rest = parser->field.value;
    for (inb_slice item; !parser->status && inb_next_item(&rest, ' ', &item); count++) {
        times[count % 2] = inb_read_number(parser, &item, INB_NUMBER_TIME);
        if (!inb_is_empty(&item)) count = 2;
    }
    if (count != 2 || !(times[0] >= 0 && times[0] <= times[1] && times[1] <= INB_MAX_TIME))
        inb_reject(parser, NULL, "expected a start and a later end, as in 200 900", NULL);
    model->range_start = times[0];
    model->range_end = times[1];
}

static void read_travel(inb_parser *parser, inb_spec_model *model) {
    static const char words[] = "turn vertical";
    if (!inb_select(parser, INB_FIELD_TRAVEL)) return;
    if (!model->root_motion)
        inb_reject(parser, NULL, "adds to `rootMotion`, so it needs that", NULL);
    inb_slice rest = parser->field.value;
    for (inb_slice word; !parser->status && inb_next_item(&rest, ' ', &word);) {
        const int entry = inb_match(&word, words);
        if (entry < 0) inb_reject_word(parser, &word, NULL, words);
        *(entry ? &model->root_rises : &model->root_turns) = true;
    }
}

void inb_read_model(inb_parser *parser) {
    static const float ends[2] = {0, 1};
    inb_spec *spec = &parser->result->spec;
    inb_read_host_fields(parser);
    inb_refuse(parser, VALUE_FIELDS, "does not go with `clip`, which has its own targets and keys");
    inb_keyframes_def *def = inb_begin_keyframes(parser);
    inb_read_timing(parser);
    inb_spec_model *model = inb_keep(parser, sizeof *model);
    if (!model) return;
    spec->model = model;
    def->type = INB_TYPE_NUMBER;
    def->from = ends;
    def->to = ends + 1;
    def->to_count = 1;
    model->clip = inb_keep_text(parser, &parser->fields[INB_FIELD_CLIP].value);
    model->fade = inb_time_field(parser, INB_FIELD_FADE);
    model->marker_times = inb_read_labels(parser, INB_FIELD_MARKERS, &model->markers);
    read_mask(parser, model);

    const double layer = inb_number_field(parser, INB_FIELD_LAYER, INB_NUMBER_PLAIN, 0);
    if (inb_within(layer, 1e6)) model->layer = (int32_t)layer;
    if (layer != model->layer) {
        inb_reject(parser, NULL, "expected a whole number from -1000000 to 1000000", NULL);
    }
    model->root = "";
    if (inb_select(parser, INB_FIELD_ROOT_MOTION)) {
        const int word = inb_match(&parser->field.value, INB_BOOLEAN_WORDS);
        model->root_motion = word != 0;
        if (word < 0) model->root = inb_keep_text(parser, &parser->field.value);
    }

    read_travel(parser, model);
    read_range(parser, model);
    inb_read_blend(parser, model);
    model->src = inb_keep_text(parser, &parser->fields[INB_FIELD_SRC].value);
    model->then = inb_keep_text(parser, &parser->fields[INB_FIELD_THEN].value);
    if (def->repeat == INB_FOREVER)
        inb_refuse(parser, BIT(THEN), "cannot follow a clip that repeats for ever");
    if (*spec->timeline) inb_refuse(parser, BIT(THEN) | BIT(BLEND), "does not go on a timeline");

    if (model->root_motion || model->markers.count) {
        inb_refuse(parser, BIT(EASING) | (def->direction ? BIT(DIRECTION) : 0),
                   "does not go with markers or rootMotion; use speed or yoyo");
    }
    if (def->composite == INB_COMPOSITE_COVER) {
        inb_refuse(parser, BIT(COMPOSITE), "a clip covers others from a higher `layer`");
    }
    if (*spec->timeline && spec->speed <= 0) {
        inb_refuse(parser, BIT(SPEED), "must be over 0 for a clip on a timeline; use direction");
    }
    inb_check_keyframes(parser);
}
