/* Numbers with units, keywords, and the values that a motion moves between. */
#include "text/number.h"
#include "text/parser.h"

#define DEGREES_PER_RADIAN 57.29577951308232

/* Takes +=, -= or =, and gives its first character, or 0. */
static int take_mark(inb_slice *text) {
    inb_slice rest = *text;
    int mark = inb_peek(&rest);
    if (mark == '+' || mark == '-') inb_next(&rest);
    if (inb_next(&rest) != '=') return 0;
    inb_skip_spaces(&rest);
    *text = rest;
    return mark;
}

bool inb_scan_number(inb_slice *text, unsigned form, double *number) {
    inb_slice rest = *text;
    inb_decimal decimal;
    if (form & INB_NUMBER_MARKED) take_mark(&rest);
    if (!inb_scan_decimal(&rest, &decimal)) return false;
    inb_slice after = rest;
    double factor = 1;
    inb_skip_spaces(&after);
    if (form & INB_NUMBER_PERCENT && inb_peek(&after) == '%') {
        decimal.exponent -= 2;
        rest.at = after.at + 1;
    } else if (form & (INB_NUMBER_TIME | INB_NUMBER_ANGLE) && inb_is_letter(inb_peek(&after))) {
        inb_slice word = inb_next_word(&after);
        bool is_time = form & INB_NUMBER_TIME;
        int unit = inb_match(&word, is_time ? "ms s" : "deg grad rad turn");
        if (unit >= 0) rest = after;
        if (unit > 0 && is_time) decimal.exponent += 3;
        if (unit > 0 && !is_time) factor = unit == 1 ? 0.9 : unit == 2 ? DEGREES_PER_RADIAN : 360;
    }
    int next = inb_peek(&rest);
    if (next != INB_CHAR_END && next != ' ' && next != ',' && next != ')' && next != '/') {
        return false;
    }
    inb_skip_spaces(&rest);
    *text = rest;
    *number = inb_decimal_value(&decimal, form & INB_NUMBER_SINGLE && factor == 1) * factor;
    return true;
}

double inb_read_number(inb_parser *parser, inb_slice *text, unsigned form) {
    inb_slice rest = *text;
    double number = 0;
    bool found = inb_scan_number(text, form, &number);
    if (found && inb_within(number, (float)INB_MAX_VALUE)) return number;
    inb_slice token;
    inb_next_item(&rest, ' ', &token);
    inb_reject_as(parser, found ? INB_ERROR_VALUE : INB_ERROR_SYNTAX, &token,
                  found ? "the number is too large" : "expected a number",
                  !found && form & INB_NUMBER_TIME ? " of ms, or a time such as 2s" : NULL);
    text->at = text->end;
    return 0;
}

double inb_number_field(inb_parser *parser, inb_field_id id, unsigned form, double fallback) {
    if (!inb_select(parser, id)) return fallback;
    inb_slice rest = parser->field.value;
    double number = inb_read_number(parser, &rest, form);
    if (!inb_is_empty(&rest)) inb_reject(parser, NULL, "expected one number", NULL);
    return number;
}

int inb_word_field(inb_parser *parser, inb_field_id id, const char *words) {
    if (!inb_select(parser, id)) return 0;
    int index = inb_match(&parser->field.value, words);
    if (index < 0) inb_reject_word(parser, &parser->field.value, NULL, words);
    return index < 0 ? 0 : index;
}

void inb_read_layer(inb_parser *parser, inb_composite *composite, float *weight) {
    *composite = inb_word_field(parser, INB_FIELD_COMPOSITE, INB_COMPOSITE_WORDS);
    *weight = (float)inb_number_field(parser, INB_FIELD_WEIGHT,
                                      INB_NUMBER_PERCENT | INB_NUMBER_SINGLE, 1);
}

/* The type that text alone can show: a rotation looks like any other vector. */
static inb_type appearance(inb_type type) {
    return type >= INB_TYPE_EULER ? (inb_type)(type - INB_TYPE_EULER + INB_TYPE_VEC3) : type;
}

static const char *expectation(inb_type type, bool either_rotation) {
    static const char *const phrases[] = {
        "expected a number, a vector of 2 to 4, a colour or a boolean",
        "expected one number",
        "expected 2 numbers",
        "expected 3 numbers",
        "expected 4 numbers",
        "expected a colour",
        "expected true or false",
    };
    return either_rotation ? "expected 3 or 4 numbers" : phrases[appearance(type)];
}

/* Gives how many there are, up to 5. A mark on the first alone stands for one on each. */
static uint32_t read_numbers(inb_parser *parser, inb_slice rest, unsigned form, double value[4]) {
    int marks[5] = {0};
    uint32_t count = 0;
    for (; !inb_is_empty(&rest) && count <= 4; count++) {
        inb_slice ahead = rest;
        if (form & INB_NUMBER_MARKED) marks[count] = take_mark(&ahead);
        value[count % 4] = inb_read_number(parser, &rest, form);
        inb_accept(&rest, ',');
    }
    for (uint32_t i = 0; i < count && i < 4; i++) {
        int mark = marks[marks[1] | marks[2] | marks[3] ? i : 0];
        if (mark == '-') value[i] = -value[i];
        if (mark == '-' || mark == '+') parser->relative |= (uint8_t)(1 << i);
    }
    return count;
}

inb_type inb_read_value(inb_parser *parser, const inb_slice *text, inb_type type,
                        bool either_rotation, unsigned form, double value[4]) {
    memset(value, 0, 4 * sizeof *value);
    parser->relative = 0;
    const char *expected = expectation(type, either_rotation);
    inb_type wanted = appearance(type);
    inb_type found = INB_TYPE_NONE;
    int first = inb_peek(text);
    int truth = inb_is_letter(first) ? inb_match(text, INB_BOOLEAN_WORDS) : -1;
    if (truth >= 0) {
        found = INB_TYPE_BOOLEAN;
        value[0] = truth;
    } else if (wanted == INB_TYPE_BOOLEAN) {
        inb_reject_word(parser, text, expected, INB_BOOLEAN_WORDS);
    } else if (inb_is_letter(first) ? inb_match(text, INB_NOT_FINITE_WORDS) >= 0 : first != '#') {
        uint32_t count = read_numbers(parser, *text, form, value);
        if (count <= 4) found = (inb_type)count;
        if (count == 3 && parser->relative && wanted == INB_TYPE_COLOR) found = wanted;
    } else if (wanted == INB_TYPE_NONE || wanted == INB_TYPE_COLOR) {
        found = INB_TYPE_COLOR;
        inb_read_color(parser, text, expected, value);
    }
    bool fits = either_rotation ? found == INB_TYPE_VEC3 || found == INB_TYPE_VEC4
                                : found && (!wanted || found == wanted);
    if (!fits) inb_reject(parser, text, expected, parser->target);
    return found;
}

inb_type inb_read_floats(inb_parser *parser, const inb_slice *text, inb_type type,
                         bool either_rotation, unsigned form, float *value) {
    double numbers[4];
    float floats[4];
    inb_type found =
        inb_read_value(parser, text, type, either_rotation, form | INB_NUMBER_SINGLE, numbers);
    if (parser->status) return INB_TYPE_NONE;
    for (int i = 0; i < 4; i++) floats[i] = (float)numbers[i];
    if (type == INB_TYPE_QUATERNION && found == INB_TYPE_VEC3) {
        inb_euler_to_quaternion(floats, value);
    } else if (type == INB_TYPE_EULER && found == INB_TYPE_VEC4) {
        inb_quaternion_to_euler(floats, value);
    } else {
        memcpy(value, floats, inb_type_width(found) * sizeof *value);
    }
    return found;
}

inb_status inb_parse_value(const char *text, size_t length, inb_type *type, float value[4],
                           inb_error *error) {
    if (!type || !value || (unsigned)*type > INB_TYPE_QUATERNION) {
        return inb_fail(error, INB_ERROR_ARGUMENT, NULL, NULL);
    }
    inb_parser parser;
    inb_parser_begin(&parser, text, length, error);
    inb_slice rest = parser.text;
    inb_slice *whole = &parser.field.value;
    inb_skip_spaces(&rest);
    whole->at = whole->end = rest.at;
    for (inb_slice item; inb_next_item(&rest, ',', &item);) whole->end = item.end;

    float floats[4] = {0};
    inb_type found = inb_read_floats(&parser, whole, *type, *type == INB_TYPE_QUATERNION,
                                     INB_NUMBER_ANGLE, floats);
    if (parser.status) return parser.status;
    memcpy(value, floats, sizeof floats);
    if (!*type) *type = found;
    return INB_OK;
}
