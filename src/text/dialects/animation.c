/*
 * A-Frame's `animation` as a dialect of keyframes. It means what it does in A-Frame 1.8, which
 * reads a number as far as it can, and plays it with anime.js 3.0.
 */
#include "text/dialects/dialects.h"

#define INB_FIELD_ELASTICITY INB_FIELD_DIALECT
#define INB_FIELD_ROUND (INB_FIELD_DIALECT + 1)
#define INB_FIELD_TYPE (INB_FIELD_DIALECT + 2)
#define INB_FIELD_RAW (INB_FIELD_DIALECT + 3)

#define FIELDS(X)                                                                                  \
    X(ATTRIBUTE, "property")                                                                       \
    X(FROM, "from")                                                                                \
    X(TO, "to")                                                                                    \
    X(DURATION, "dur")                                                                             \
    X(DELAY, "delay")                                                                              \
    X(DIRECTION, "dir")                                                                            \
    X(EASING, "easing")                                                                            \
    X(ELASTICITY, "elasticity")                                                                    \
    X(REPEAT, "loop")                                                                              \
    X(ROUND, "round")                                                                              \
    X(TYPE, "type")                                                                                \
    X(RAW, "isRawProperty")                                                                        \
    X(COLOR_SPACE, "colorSpace")                                                                   \
    X(START_EVENTS, "startEvents")                                                                 \
    X(PAUSE_EVENTS, "pauseEvents")                                                                 \
    X(RESUME_EVENTS, "resumeEvents")                                                               \
    X(ENABLED, "enabled")                                                                          \
    X(AUTOPLAY, "autoplay")

static const uint8_t field_ids[] = {FIELDS(INB_DIALECT_ID)};
const inb_syntax inb_animation_syntax = {.kind = INB_SPEC_ANIMATION,
                                         .names = FIELDS(INB_DIALECT_NAMES),
                                         .ids = field_ids,
                                         .lenient = true};

/* As JavaScript's parseFloat: whatever follows the number is ignored. */
static double leading_number(inb_parser *parser, inb_slice text, bool single) {
    inb_decimal decimal;
    if (inb_scan_decimal(&text, &decimal)) return inb_decimal_value(&decimal, single);
    inb_reject(parser, &text, "expected a number", parser->target);
    return 0;
}

static double time_field(inb_parser *parser, inb_field_id id, double fallback) {
    if (!inb_select(parser, id)) return fallback;
    inb_slice text = parser->field.value;
    double time = leading_number(parser, text, false);
    double meant = 0;
    if (inb_scan_number(&text, INB_NUMBER_TIME, &meant) && meant != time) {
        inb_warn(parser, NULL, "is read as ms, whatever follows the number");
    }
    return time > 0 ? time : 0;
}

static bool says(inb_parser *parser, inb_field_id id, const char *word) {
    return inb_select(parser, id) && inb_match(&parser->field.value, word) == 0;
}

static bool is_on(inb_parser *parser, inb_field_id id) {
    return inb_select(parser, id) && !says(parser, id, "false");
}

/* `loop` counts all cycles. anime.js adds a cycle in reverse, and when one cycle alternates. */
static int32_t read_loop(inb_parser *parser, bool reverse, bool alternate) {
    inb_decimal decimal;
    inb_slice text = parser->fields[INB_FIELD_REPEAT].value;
    if (says(parser, INB_FIELD_REPEAT, "true")) return INB_FOREVER;
    if (!inb_scan_decimal(&text, &decimal)) return 0;
    double loop = inb_decimal_value(&decimal, false);
    if (!inb_within(loop, INT32_MAX - 1)) return INB_FOREVER;
    int32_t cycles = (int32_t)loop;
    cycles += reverse || (alternate && cycles == 1);
    return cycles < 0 ? INB_FOREVER : cycles - (cycles > 0);
}

/* What the text of `to` looks like, for a target that could hold anything. */
static inb_type guess_type(inb_slice rest) {
    int first = inb_peek(&rest);
    if (first == '#' || inb_is_letter(first)) return INB_TYPE_COLOR;
    uint32_t count = 0;
    for (inb_slice item; count < 4 && inb_next_item(&rest, ' ', &item);) count++;
    return (inb_type)count;
}

/* Reads `from` or `to`. False if a vector has too few numbers; extra numbers are ignored. */
static bool read_end(inb_parser *parser, inb_type type, float value[4]) {
    inb_slice rest = parser->field.value;
    if (type == INB_TYPE_COLOR) return inb_read_floats(parser, &rest, type, false, 0, value);
    inb_slice item;
    for (uint32_t i = 0; i < inb_type_width(type); i++) {
        if (!inb_next_item(&rest, ' ', &item)) return false;
        value[i] = (float)leading_number(parser, item, true);
    }
    return true;
}

static void read_ends(inb_parser *parser, inb_keyframes_def *def, inb_type type) {
    float *from = inb_keep(parser, 8 * sizeof *from);
    if (!inb_require(parser, INB_FIELD_TO, "is required")) return;
    float *to = from + 4;
    def->to = to;
    def->to_count = 1;
    int truth = inb_match(&parser->field.value, INB_BOOLEAN_WORDS);
    if (truth >= 0) {
        parser->result->spec.flips = true;
        def->type = INB_TYPE_NUMBER;
        def->from = from;
        *from = says(parser, INB_FIELD_FROM, "true");
        *to = (float)truth;
        return;
    }
    def->type = type == INB_TYPE_BOOLEAN ? INB_TYPE_NUMBER : type;
    if (!type) def->type = guess_type(parser->field.value);
    if (inb_select(parser, INB_FIELD_FROM)) {
        read_end(parser, def->type, from);
        def->from = from;
        memcpy(to, from, 4 * sizeof *to);
    }
    inb_select(parser, INB_FIELD_TO);
    if (!read_end(parser, def->type, to) && !def->from) {
        inb_warn(parser, NULL, "has too few numbers; give them all, or give `from`");
    }
}

void inb_read_animation(inb_parser *parser, inb_type target) {
    inb_spec *spec = &parser->result->spec;
    inb_read_host_fields(parser);
    if (!inb_select(parser, INB_FIELD_ATTRIBUTE)) return;
    inb_keyframes_def *def = inb_begin_keyframes(parser);
    inb_type known = inb_read_attribute(parser);
    read_ends(parser, def, target ? target : known);
    spec->round = is_on(parser, INB_FIELD_ROUND);
    /* A raw colour is blended as three.js holds it. */
    def->color_space = inb_word_field(parser, INB_FIELD_COLOR_SPACE, INB_COLOR_SPACE_WORDS);
    inb_slice path = parser->fields[INB_FIELD_ATTRIBUTE].value;
    inb_slice root = inb_next_word(&path);
    bool raw =
        is_on(parser, INB_FIELD_RAW) || inb_match(&root, "components object3D object3DMap") >= 0;
    if (raw && def->type == INB_TYPE_COLOR && says(parser, INB_FIELD_TYPE, "color") &&
        !inb_select(parser, INB_FIELD_COLOR_SPACE)) {
        def->color_space = INB_COLOR_LINEAR;
    }

    bool reverse = says(parser, INB_FIELD_DIRECTION, "reverse");
    def->direction = reverse ? INB_DIRECTION_REVERSE : INB_DIRECTION_NORMAL;
    def->yoyo = says(parser, INB_FIELD_DIRECTION, "alternate");
    def->repeat = read_loop(parser, reverse, def->yoyo);
    def->duration = time_field(parser, INB_FIELD_DURATION, 1000);
    def->delay = time_field(parser, INB_FIELD_DELAY, 0);
    def->repeat_delay = 0;
    inb_read_anime_easing(parser, def, reverse);
    inb_check_keyframes(parser);
}
