/* Numbers, keywords, lists of names, and the values that a motion moves between. */
#include "text/values.h"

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
    const inb_field *field = &parser->field;
    inb_slice rest = field->value;
    double number = field->numbers ? *field->numbers : inb_read_number(parser, &rest, form);
    bool more =
        field->numbers ? field->type != INB_TYPE_NUMBER || field->count > 1 : !inb_is_empty(&rest);
    if (more) inb_reject(parser, NULL, "expected one number", NULL);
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

/* Gives the count of numbers, up to 5. If only the first has += or -=, that applies to all. */
static uint32_t read_numbers(inb_parser *parser, inb_slice rest, unsigned form, double value[4]) {
    int marks[5] = {0};
    uint32_t count = 0;
    for (; !inb_is_empty(&rest) && count <= 4; count++) {
        inb_slice ahead = rest;
        if (form & INB_NUMBER_MARKED) marks[count] = inb_scan_mark(&ahead);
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
    if (parser->field.numbers) {
        found = parser->field.type;
        const uint32_t width = inb_type_width(found);
        for (uint32_t i = 0; i < width; i++) value[i] = *parser->field.numbers++;
    } else if (truth >= 0) {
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

static size_t count_items(inb_slice list, int separator) {
    size_t count = 0;
    for (inb_slice item; inb_next_item(&list, separator, &item);) count++;
    return count;
}

void *inb_keep_items(inb_parser *parser, int separator, size_t size) {
    const inb_field *field = &parser->field;
    size_t count = field->numbers ? field->count : count_items(field->value, separator);
    if (count > INB_MAX_KEYS) {
        inb_reject_as(parser, INB_ERROR_LIMIT, NULL, "has more than 1,000,000 items", NULL);
    }
    return inb_keep(parser, count * size);
}

void inb_read_names(inb_parser *parser, inb_names *names, double *delay) {
    inb_slice rest = parser->field.value;
    size_t most = names->count + count_items(rest, ' ');
    if (most > INB_MAX_STEPS) {
        inb_reject_as(parser, INB_ERROR_LIMIT, NULL, "has more than 65,536 names", NULL);
    }
    const char **list = inb_keep(parser, most * sizeof *list + inb_length(&rest) + 1);
    if (!list) return;
    char *letters = (char *)(list + most);
    for (uint32_t i = 0; i < names->count; i++) list[i] = names->names[i];
    names->names = list;
    for (inb_slice item; inb_next_item(&rest, ' ', &item);) {
        inb_slice after = {item.at, rest.end};
        double time = 0;
        if (delay && inb_scan_number(&after, INB_NUMBER_TIME, &time) && after.at >= item.end) {
            *delay = time;
            if (after.at > rest.at) inb_next_item(&rest, ' ', &item); /* its unit, as in "2 s" */
            continue;
        }
        if (inb_is_empty(&item)) continue;
        list[names->count++] = memcpy(letters, item.at, inb_length(&item));
        letters += inb_length(&item) + 1;
    }
}
