/* Reads the fields of keyframes into an inb_keyframes_def. */
#include "text/readers.h"

#define VALUE_FORM (INB_NUMBER_ANGLE | INB_NUMBER_MARKED)

static unsigned unit_of(const inb_keyframes_def *def) {
    return def->radians ? INB_NUMBER_RADIANS : 0;
}

static bool is_initial(const inb_slice *value) {
    return inb_is_letter(inb_peek(value)) && inb_match(value, "initial") == 0;
}

/* The type of a field's first value. NONE for a lone number, which may start a vector: 1, 2, 3. */
static inb_type peek_type(inb_parser *parser, inb_field_id id, inb_type type, bool rotation) {
    if (!inb_select(parser, id)) return INB_TYPE_NONE;
    inb_slice rest = parser->field.value;
    inb_slice first;
    double value[4];
    inb_next_item(&rest, ',', &first);
    inb_slice numbers = first;
    bool lone_number = parser->field.numbers
                           ? parser->field.type == INB_TYPE_NUMBER
                           : inb_scan_number(&numbers, VALUE_FORM, value) && inb_is_empty(&numbers);
    if (lone_number || is_initial(&first)) return INB_TYPE_NONE;
    return inb_read_value(parser, &first, type, rotation, VALUE_FORM, value);
}

/* The type of the values: the target's, else a well-known attribute's, else the first value's. */
static inb_type choose_type(inb_parser *parser, inb_type target, bool spherical) {
    inb_type known = inb_read_attribute(parser);
    inb_type type = target ? target : known;
    if (target && target != known) parser->target = " for this target";
    if (type == INB_TYPE_VEC3 && known == INB_TYPE_EULER) type = INB_TYPE_EULER;
    if (!type || (!target && spherical && type == INB_TYPE_EULER)) {
        bool rotation = type != INB_TYPE_NONE;
        if (!rotation) parser->target = NULL;
        inb_type found = peek_type(parser, INB_FIELD_TO, type, rotation);
        if (!found) found = peek_type(parser, INB_FIELD_FROM, type, rotation);
        type = found ? found : rotation ? type : INB_TYPE_NUMBER;
        if (!rotation) parser->target = ", like the other values";
    }
    if (spherical && type == INB_TYPE_VEC3 && known != INB_TYPE_VEC3) return INB_TYPE_EULER;
    return spherical && type == INB_TYPE_VEC4 ? INB_TYPE_QUATERNION : type;
}

/* Whether the field is one vector with commas between its numbers, as `10, 5, 2`. */
static bool is_comma_vector(const inb_parser *parser, inb_type type) {
    inb_slice rest = parser->field.value;
    uint32_t count = 0;
    double number = 0;
    while (count <= 4 && inb_scan_number(&rest, VALUE_FORM, &number)) {
        count++;
        if (!inb_accept(&rest, ',')) break;
    }
    return inb_is_empty(&rest) && count == inb_type_width(type);
}

/* As read_values, for a field that has numbers. They are never relative. */
static const float *copy_values(inb_parser *parser, inb_type type, bool either_rotation,
                                uint32_t *count) {
    inb_field *field = &parser->field;
    const size_t width = inb_type_width(type);
    /* As in text, a list of three numbers is one value if the target holds a vector of three. */
    if (field->type == INB_TYPE_NUMBER && field->count == width) {
        field->type = (inb_type)width;
        field->count = 1;
    }
    float *values = inb_keep_items(parser, ',', width * sizeof *values);
    for (; *count < field->count && !parser->status; ++*count) {
        inb_read_floats(parser, &field->value, type, either_rotation, 0, values + width * *count);
    }
    return values;
}

/* Reads the selected field. `first_key` is 0 for `from`, and 1 for `to`, which is read first. */
static const float *read_values(inb_parser *parser, inb_keyframes_def *def, bool spherical,
                                uint32_t first_key, uint32_t *count) {
    inb_type type = def->type;
    bool either_rotation = spherical && type >= INB_TYPE_EULER;
    if (parser->field.numbers) return copy_values(parser, type, either_rotation, count);
    size_t width = inb_type_width(type);
    float *values = inb_keep_items(parser, ',', width * sizeof *values);
    bool one_vector = is_comma_vector(parser, type);
    inb_slice rest = parser->field.value;
    for (inb_slice item; !parser->status && inb_next_item(&rest, ',', &item);) {
        if (one_vector) item.end = rest.at = rest.end;
        uint32_t index = (*count)++;
        if (first_key && is_initial(&item)) {
            def->to_initial = true;
            if (!inb_is_empty(&rest))
                inb_reject(parser, &item, "only the last value can be initial", NULL);
            continue;
        }
        inb_read_floats(parser, &item, type, either_rotation, VALUE_FORM | unit_of(def),
                        values + width * index);
        if (!parser->relative || (!first_key && index)) continue;
        if (!def->relative) {
            /* While `to` is being read, its count is unknown, but is at most its length. */
            size_t most = first_key ? inb_length(&parser->field.value) : def->to_count;
            def->relative = inb_keep(parser, 1 + most);
        }
        if (def->relative) ((uint8_t *)def->relative)[first_key + index] = parser->relative;
    }
    if ((one_vector || type == INB_TYPE_NUMBER) && inb_suspect_decimal_comma(parser)) {
        inb_warn(parser, NULL, "every comma starts a new number");
    }
    return values;
}

/* Reads keys or durations, of which there should be `wanted`. */
static const double *read_times(inb_parser *parser, inb_field_id id, uint32_t wanted,
                                uint32_t *count) {
    if (!inb_select(parser, id)) return NULL;
    double *times = inb_keep_items(parser, ' ', sizeof *times);
    if (times && parser->field.numbers && parser->field.type == INB_TYPE_NUMBER) {
        *count = parser->field.count;
        return memcpy(times, parser->field.numbers, *count * sizeof *times);
    }
    unsigned form = id == INB_FIELD_KEYS ? INB_NUMBER_PERCENT : INB_NUMBER_TIME;
    for (inb_slice rest = parser->field.value; !parser->status && !inb_is_empty(&rest);) {
        times[(*count)++] = inb_read_number(parser, &rest, form);
        if (!inb_accept(&rest, ',') && (inb_peek(&rest) == ')' || inb_peek(&rest) == '/')) {
            inb_reject(parser, &rest, "expected a number", NULL);
        }
    }
    if (*count > wanted && inb_suspect_decimal_comma(parser)) {
        inb_reject(parser, NULL, "there are more numbers than the values need", NULL);
    }
    return times;
}

static void read_easings(inb_parser *parser, inb_keyframes_def *def) {
    if (!inb_select(parser, INB_FIELD_EASING)) return;
    inb_easing *easings = inb_keep_items(parser, ',', sizeof *easings);
    inb_slice rest = parser->field.value;
    for (inb_slice item; !parser->status && inb_next_item(&rest, ',', &item);) {
        inb_read_easing(parser, &item, &easings[def->easing_count++]);
    }
    def->easings = easings;
}

static void read_spring(inb_parser *parser, inb_keyframes_def *def) {
    inb_spring *spring = &def->spring;
    spring->stiffness = inb_number_field(parser, INB_FIELD_STIFFNESS, INB_NUMBER_PLAIN, INB_AUTO);
    spring->damping = inb_number_field(parser, INB_FIELD_DAMPING, INB_NUMBER_PLAIN, INB_AUTO);
    spring->mass = inb_number_field(parser, INB_FIELD_MASS, INB_NUMBER_PLAIN, INB_AUTO);
    if (inb_select(parser, INB_FIELD_VELOCITY)) {
        float *velocity = inb_keep(parser, sizeof(float[4]));
        inb_type type = def->type > INB_TYPE_VEC4 ? INB_TYPE_VEC3 : def->type;
        inb_read_floats(parser, &parser->field.value, type, false, INB_NUMBER_ANGLE | unit_of(def),
                        velocity);
        def->velocity = velocity;
    }
    if (!inb_select(parser, INB_FIELD_SPRING)) return;
    const double *feel = parser->field.numbers;
    if (feel && parser->field.count == 1 && parser->field.type <= INB_TYPE_VEC2) {
        spring->duration = feel[0];
        if (parser->field.type == INB_TYPE_VEC2) spring->bounce = feel[1];
        return;
    }
    inb_slice rest = parser->field.value;
    int name = inb_match(&rest, INB_SPRING_WORDS);
    if (name >= 0) {
        spring->duration = INB_NAMED_SPRING_DURATION;
        spring->bounce = INB_NAMED_SPRING_BOUNCE * name;
        return;
    }
    if (inb_scan_number(&rest, INB_NUMBER_TIME, &spring->duration)) {
        inb_scan_number(&rest, INB_NUMBER_PERCENT, &spring->bounce);
    }
    if (!inb_is_empty(&rest)) {
        inb_reject_word(parser, &parser->field.value,
                        "expected smooth, snappy, bouncy, or a time and a bounce such as 400ms 0.3",
                        INB_SPRING_WORDS);
    }
}

/* `repeat` counts the cycles after the first. Its alias `loop` counts all, as A-Frame's does. */
int32_t inb_read_repeat(inb_parser *parser) {
    if (!inb_select(parser, INB_FIELD_REPEAT)) return 0;
    bool is_loop = inb_match(&parser->field.name, "loop") == 0;
    const char *words = is_loop ? "true=indefinite=infinite false" : "indefinite=infinite";
    inb_slice rest = parser->field.value;
    int word = inb_match(&rest, words);
    if (word >= 0) return word == 0 ? INB_FOREVER : 0;
    const double *given = parser->field.numbers;
    double count = given ? *given : 0;
    bool counted = given ? parser->field.type == INB_TYPE_NUMBER
                         : inb_scan_number(&rest, INB_NUMBER_PLAIN, &count) && inb_is_empty(&rest);
    if (counted && is_loop && count == -1) return INB_FOREVER;
    if (counted && count >= 0 && count <= INT32_MAX && count == (int32_t)count) {
        return (int32_t)count - (is_loop && count > 0);
    }
    inb_reject_word(parser, &parser->field.value,
                    "expected a whole number from 0 to 2147483647, or indefinite", words);
    return 0;
}

/* `delay` may name an event, and `begin` a time. No number starts with a character above '9'. */
static void read_start(inb_parser *parser, inb_keyframes_def *def) {
    inb_names *events = &parser->result->spec.begin;
    const inb_slice *delay = &parser->field.value;
    int first = inb_select(parser, INB_FIELD_DELAY) ? inb_peek(delay) : '0';
    if (first > '9' && inb_match(delay, INB_NOT_FINITE_WORDS) < 0) {
        inb_read_names(parser, events, &def->delay);
    } else {
        def->delay = inb_number_field(parser, INB_FIELD_DELAY, INB_NUMBER_TIME, 0);
    }
    if (!inb_select(parser, INB_FIELD_START_EVENTS)) return;
    double before = def->delay;
    inb_read_names(parser, events, &def->delay);
    if (def->delay != before) parser->fields[INB_FIELD_DELAY] = parser->field;
}

void inb_check_keyframes(inb_parser *parser) {
    const inb_keyframes_def *def = &parser->result->keyframes;
    /* For each inb_warning, from the lowest bit. */
    static const char *const reasons[] = {
        "too many, so the last are dropped: there is one for `from` and one for each `to` value",
        "too few, so the rest are 1: there is one for `from` and one for each `to` value",
        "out of order, so they are sorted; the values keep their order",
        "ignored with several `to` values; use yoyo to play back and forth",
    };
    uint32_t warnings = 0;
    inb_error cause;
    if (parser->status) return;
    if (inb_keyframes_check(def, &warnings, &cause)) inb_reject_definition(parser, &cause);
    for (uint32_t i = 0; i < INB_COUNT_OF(reasons); i++) {
        bool of_direction = 1U << i == INB_WARNING_DIRECTION_IGNORED;
        if (warnings >> i & 1 &&
            inb_select(parser, of_direction ? INB_FIELD_DIRECTION : INB_FIELD_KEYS)) {
            inb_warn(parser, NULL, reasons[i]);
        }
    }
}

void inb_read_speed(inb_parser *parser) {
    inb_spec *spec = &parser->result->spec;
    spec->speed = inb_number_field(parser, INB_FIELD_SPEED, INB_NUMBER_PLAIN, 1);
    if (!inb_within(spec->speed, INB_MAX_SPEED)) {
        inb_reject_as(parser, INB_ERROR_LIMIT, NULL, "must be from -1000000 to 1000000", NULL);
    }
}

void inb_read_timing(inb_parser *parser) {
    inb_keyframes_def *def = &parser->result->keyframes;
    read_easings(parser, def);
    read_spring(parser, def);
    inb_read_layer(parser, &def->composite, &def->weight);
    read_start(parser, def);
    def->duration = inb_number_field(parser, INB_FIELD_DURATION, INB_NUMBER_TIME, INB_AUTO);
    def->repeat_delay = inb_number_field(parser, INB_FIELD_REPEAT_DELAY, INB_NUMBER_TIME, INB_AUTO);
    def->repeat = inb_read_repeat(parser);
    def->direction = inb_word_field(parser, INB_FIELD_DIRECTION, INB_DIRECTION_WORDS);
    def->fill = inb_word_field(parser, INB_FIELD_FILL, INB_FILL_WORDS);
    def->ease_over = inb_word_field(parser, INB_FIELD_EASE_OVER, INB_EASE_OVER_WORDS);
    def->pace = inb_word_field(parser, INB_FIELD_PACE, INB_PACE_WORDS);
    def->orient = inb_word_field(parser, INB_FIELD_ORIENT, INB_ORIENT_WORDS);
    def->color_space = inb_word_field(parser, INB_FIELD_COLOR_SPACE, INB_COLOR_SPACE_WORDS);
    def->yoyo = inb_word_field(parser, INB_FIELD_YOYO, INB_BOOLEAN_WORDS);
    def->frame_events = inb_word_field(parser, INB_FIELD_FRAME_EVENTS, INB_BOOLEAN_WORDS);
    inb_read_speed(parser);
}

inb_keyframes_def *inb_begin_keyframes(inb_parser *parser) {
    inb_keyframes_def *def = &parser->result->keyframes;
    *def = inb_keyframes_defaults();
    parser->result->spec.keyframes = def;
    return def;
}

inb_keyframes_def *inb_fill_keyframes(inb_parser *parser, inb_type target) {
    inb_keyframes_def *def = inb_begin_keyframes(parser);
    def->interpolation = inb_word_field(parser, INB_FIELD_INTERPOLATION, INB_INTERPOLATION_WORDS);
    bool spherical = def->interpolation == INB_INTERPOLATION_SLERP ||
                     def->interpolation == INB_INTERPOLATION_SQUAD;
    def->radians = target == INB_TARGET_RADIANS;
    def->type = choose_type(parser, def->radians ? INB_TYPE_NUMBER : target, spherical);
    if (inb_select(parser, INB_FIELD_TO)) {
        def->to = read_values(parser, def, spherical, 1, &def->to_count);
    }
    if (inb_select(parser, INB_FIELD_FROM)) {
        uint32_t count = 0;
        def->from = read_values(parser, def, spherical, 0, &count);
        if (count > 1) inb_reject(parser, NULL, "expected one value, not a list", NULL);
    }
    def->keys = read_times(parser, INB_FIELD_KEYS, def->to_count + 1, &def->key_count);
    def->durations = read_times(parser, INB_FIELD_DURATIONS, def->to_count, &def->duration_count);
    def->shortest = inb_word_field(parser, INB_FIELD_SHORTEST, INB_BOOLEAN_WORDS);
    def->clamp = inb_word_field(parser, INB_FIELD_CLAMP, INB_BOOLEAN_WORDS);
    def->accumulate = inb_word_field(parser, INB_FIELD_ACCUMULATE, INB_BOOLEAN_WORDS);
    inb_read_timing(parser);
    inb_require(parser, INB_FIELD_TO, "is required");
    return def;
}

void inb_read_keyframes(inb_parser *parser, inb_type target) {
    inb_fill_keyframes(parser, target);
    inb_check_keyframes(parser);
}
