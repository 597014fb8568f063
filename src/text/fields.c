/* Splits a text into its "name: value" fields. */
#include "text/parser.h"

#define OF_KEYFRAMES(id, keyframes, tween, sequence) keyframes " "
#define OF_TWEEN(id, keyframes, tween, sequence) tween " "
#define OF_SEQUENCE(id, keyframes, tween, sequence) sequence " "
#define WORDS_OF(id, words) words " "
#define ID_OF(id, words) INB_FIELD_##id,

/* Word lists. Those of the table have an entry for each inb_field_id. */
static const char *const names[] = {
    [INB_SPEC_AUTO] = "",
    [INB_SPEC_KEYFRAMES] = INB_FIELD_TABLE(OF_KEYFRAMES),
    [INB_SPEC_TWEEN] = INB_FIELD_TABLE(OF_TWEEN),
    [INB_SPEC_SEQUENCE] = INB_FIELD_TABLE(OF_SEQUENCE),
    [INB_SPEC_TIMELINE] = INB_TIMELINE_FIELDS(WORDS_OF),
    [INB_SPEC_ANIMATION] = INB_ANIMATION_FIELDS(WORDS_OF),
};

/* The inb_field_id that a name stands for, or -1. */
static int find_field(inb_spec_kind kind, const inb_slice *name) {
    static const uint8_t of_timeline[] = {INB_TIMELINE_FIELDS(ID_OF)};
    static const uint8_t of_animation[] = {INB_ANIMATION_FIELDS(ID_OF)};
    int entry = inb_match(name, names[kind]);
    if (entry < 0 || kind < INB_SPEC_TIMELINE) return entry;
    return (kind == INB_SPEC_TIMELINE ? of_timeline : of_animation)[entry];
}

void inb_parser_begin(inb_parser *parser, const char *text, size_t length, inb_error *error) {
    memset(parser, 0, sizeof *parser);
    parser->error = error;
    if (length > INB_MAX_TEXT_BYTES) {
        parser->status = inb_fail(error, INB_ERROR_LIMIT, NULL, "the text is longer than 16 MiB");
    } else if (!text && length > 0) {
        parser->status = inb_fail(error, INB_ERROR_ARGUMENT, NULL, NULL);
    }
    if (!text || parser->status) text = "", length = 0;
    parser->text = (inb_slice){text, text + length};
    for (inb_slice rest = parser->text; !inb_is_empty(&rest) && !parser->status;) {
        while (inb_length(&rest) > 1 && inb_is_printable(*rest.at)) rest.at++;
        const char *at = rest.at;
        if (inb_next(&rest) != INB_CHAR_INVALID) continue;
        inb_reject(parser, &(inb_slice){at, rest.end},
                   "the text is not UTF-8, or has a control character", NULL);
    }
}

/* Whether this word starts a property, and so a `;` is missing. An event's may hold a colon. */
static bool starts_field(inb_slice text, bool first_in_value) {
    inb_slice name = inb_next_word(&text);
    inb_skip_spaces(&text);
    if (inb_next(&text) != ':') return false;
    if (inb_peek(&text) == ' ') return true;
    for (int kind = INB_SPEC_KEYFRAMES; !first_in_value && kind <= INB_SPEC_SEQUENCE; kind++) {
        int id = inb_match(&name, names[kind]);
        /* Stored markup may list an event such as velocity:changed or timeline:start. */
        if (id >= INB_FIELD_PAUSE_EVENTS) return false;
        if (id >= 0) return id < INB_FIELD_COMPOSITE || id > INB_FIELD_VELOCITY;
    }
    return false;
}

/* Takes a value, and leaves out the spaces and one comma at its end. */
static inb_slice next_value(inb_slice *text, inb_spec_kind kind) {
    inb_slice value = {text->at, text->at};
    const char *before_last = value.at;
    int last = ' ';
    for (int previous = ' ', c; (c = inb_peek(text)) != INB_CHAR_END && c != ';'; previous = c) {
        /* A-Frame divides `animation` at semicolons alone. */
        bool after_gap = (previous == ' ' || previous == ',') && kind != INB_SPEC_ANIMATION;
        if (after_gap && inb_is_letter(c) && starts_field(*text, inb_is_empty(&value))) break;
        inb_next(text);
        if (inb_is_digit(c)) inb_skip_numbers(text, ' ');
        if (c != ' ') before_last = value.end, value.end = text->at, last = c;
    }
    if (last == ',') value.end = before_last;
    return value;
}

/* Takes a field; false at the end. One with no name or no colon has a null value. */
static bool next_field(inb_slice *text, inb_spec_kind kind, inb_field *field) {
    while (inb_accept(text, ';') || inb_accept(text, ',')) continue;
    inb_skip_spaces(text);
    if (inb_is_empty(text)) return false;
    field->name = inb_next_word(text);
    bool named = !inb_is_empty(&field->name) && inb_accept(text, ':');
    field->value = next_value(text, kind);
    if (!named) field->value.at = NULL;
    return true;
}

static void reject_name(inb_parser *parser) {
    const inb_slice *name = &parser->field.name;
    const char *own = names[parser->kind];
    bool in_keyframes = parser->kind == INB_SPEC_KEYFRAMES;
    int id = inb_match(name, names[in_keyframes ? INB_SPEC_TWEEN : INB_SPEC_KEYFRAMES]);
    inb_slice spelling = inb_entry(own, id);
    if (id >= 0 && inb_length(&spelling) > 1 && parser->kind <= INB_SPEC_SEQUENCE) {
        inb_reject_with_spelling(parser, name, "unknown property", &spelling);
    } else if (id >= 0 && in_keyframes) {
        inb_reject(parser, name, "belongs to a tween, which needs a mode, not to keyframes", NULL);
    } else {
        inb_reject_word(parser, name, "unknown property", own);
    }
}

static inb_spec_kind settle_kind(inb_slice text, inb_spec_kind kind) {
    for (inb_field field; kind == INB_SPEC_AUTO;) {
        if (!next_field(&text, kind, &field)) return INB_SPEC_KEYFRAMES;
        if (inb_match(&field.name, "mode") == 0) return INB_SPEC_TWEEN;
    }
    return kind;
}

void inb_split_fields(inb_parser *parser, inb_spec_kind kind) {
    inb_field *field = &parser->field;
    parser->kind = kind = settle_kind(parser->text, kind);
    for (inb_slice rest = parser->text; next_field(&rest, kind, field);) {
        int id = find_field(kind, &field->name);
        if (kind == INB_SPEC_ANIMATION && (id < 0 || !field->value.at)) {
            if (!field->value.at) field->value = field->name;
            inb_warn(parser, &field->name, "unknown property, which is ignored");
        } else if (!field->value.at) {
            inb_slice whole = {field->name.at, field->value.end};
            field->value.end = NULL;
            if (id < 0) field->name.end = field->name.at;
            inb_reject(parser, &whole, "expected \"name: value\"", NULL);
        } else if (id < 0) {
            if (!parser->status) reject_name(parser);
        } else {
            parser->fields[id] = *field;
        }
    }
}

bool inb_select(inb_parser *parser, inb_field_id id) {
    parser->field = parser->fields[id];
    return !parser->status && !inb_is_empty(&parser->field.value);
}

bool inb_require(inb_parser *parser, inb_field_id id, const char *reason) {
    if (inb_select(parser, id)) return true;
    inb_slice where = parser->field.name.at ? parser->field.name : parser->text;
    for (int entry = 0; entry < INB_FIELD_COUNT; entry++) {
        inb_slice name = inb_entry(names[parser->kind], entry);
        if (find_field(parser->kind, &name) == (int)id) parser->field.name = name;
    }
    inb_reject(parser, &where, reason, inb_is_empty(&where) ? ", and the text is empty" : NULL);
    return false;
}

void inb_reject_definition(inb_parser *parser, const inb_error *cause) {
    size_t length = strlen(cause->property);
    inb_slice name = {cause->property, cause->property + length};
    int id = find_field(parser->kind, &name);
    bool given = id >= 0 && inb_select(parser, (inb_field_id)id);
    if (!given) parser->field = (inb_field){.name = name};
    inb_reject_as(parser, cause->status, given ? NULL : &parser->text,
                  cause->message + (length ? length + 2 : 0), NULL);
}

/* Times may stand apart by spaces alone, and have a space before their unit. */
static bool next_time(inb_slice *list, inb_slice *item) {
    double number = 0;
    inb_slice taken = *list;
    if (!inb_scan_number(list, INB_NUMBER_PERCENT | INB_NUMBER_TIME, &number)) return false;
    taken.end = list->at;
    inb_accept(list, ',');
    return inb_next_item(&taken, ',', item);
}

static bool find_name(inb_slice text, int32_t index, inb_slice *found) {
    for (inb_field field; next_field(&text, INB_SPEC_AUTO, &field); index--) {
        *found = field.name;
        if (index == 0) return true;
    }
    return false;
}

static bool find_value(inb_parser *parser, const char *property, int32_t item, inb_slice *found) {
    inb_split_fields(parser, INB_SPEC_AUTO);
    int id = inb_match(&(inb_slice){property, property + strlen(property)}, names[parser->kind]);
    if (id < 0 || !parser->fields[id].value.at) return false;
    inb_slice list = *found = parser->fields[id].value;
    bool times =
        parser->kind == INB_SPEC_KEYFRAMES && (id == INB_FIELD_KEYS || id == INB_FIELD_DURATIONS);
    for (; item >= 0; item--) {
        if (!(times ? next_time(&list, found) : inb_next_item(&list, ',', found))) return false;
    }
    return true;
}

bool inb_text_find(const char *text, size_t length, const char *property, int32_t item,
                   size_t *start, size_t *end) {
    inb_parser parser;
    inb_slice found;
    inb_parser_begin(&parser, text, length, NULL);
    if (!start || !end || item < -1) return false;
    if (!(property ? find_value(&parser, property, item, &found)
                   : find_name(parser.text, item, &found))) {
        return false;
    }
    *start = (size_t)(found.at - parser.text.at);
    *end = (size_t)(found.end - parser.text.at);
    return true;
}

size_t inb_text_properties(const char *text, size_t length, inb_spec_kind kind,
                           inb_text_property *list, size_t capacity) {
    inb_parser parser;
    inb_parser_begin(&parser, text, length, NULL);
    if ((unsigned)kind > INB_SPEC_ANIMATION) return 0;
    const char *words = names[settle_kind(parser.text, kind)];
    size_t count = 0;
    inb_field field;
    for (inb_slice rest = parser.text; next_field(&rest, kind, &field); count++) {
        if (!list || count >= capacity) continue;
        if (!field.value.at) field.value.at = field.name.end = field.name.at;
        list[count] = (inb_text_property){
            .name_start = (uint32_t)(field.name.at - text),
            .name_end = (uint32_t)(field.name.end - text),
            .value_start = (uint32_t)(field.value.at - text),
            .value_end = (uint32_t)(field.value.end - text),
        };
        int id = inb_match(&field.name, words);
        inb_slice canonical = inb_entry(words, id);
        if (id >= 0) memcpy(list[count].canonical, canonical.at, inb_length(&canonical));
    }
    return count;
}
