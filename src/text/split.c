#include "text/split.h"

#include "text/values.h"

static const inb_syntax *const motion_syntaxes[] = {&inb_keyframes_syntax, &inb_tween_syntax,
                                                    &inb_sequence_syntax};

/* Whether the next word starts a property after a missing ';'. Event names may hold colons too. */
static bool starts_field(inb_slice text, bool first_in_value) {
    inb_slice name = inb_next_word(&text);
    inb_skip_spaces(&text);
    if (inb_next(&text) != ':') return false;
    if (inb_peek(&text) == ' ') return true;
    for (size_t i = 0; !first_in_value && i < INB_COUNT_OF(motion_syntaxes); i++) {
        int id = inb_find_field(motion_syntaxes[i], &name);
        /* Stored markup may list an event such as velocity:changed or timeline:start. */
        if (id >= INB_FIELD_PAUSE_EVENTS) return false;
        if (id >= 0) return id < INB_FIELD_COMPOSITE || id > INB_FIELD_VELOCITY;
    }
    return false;
}

/* Takes a value, and leaves out the spaces and one comma at its end. */
static inb_slice next_value(inb_slice *text, bool lenient) {
    inb_slice value = {text->at, text->at};
    const char *before_last = value.at;
    int last = ' ';
    for (int previous = ' ', c; (c = inb_peek(text)) != INB_CHAR_END && c != ';'; previous = c) {
        bool after_gap = (previous == ' ' || previous == ',') && !lenient;
        if (after_gap && inb_is_letter(c) && starts_field(*text, inb_is_empty(&value))) break;
        inb_next(text);
        if (inb_is_digit(c)) inb_skip_numbers(text, ' ');
        if (c == ' ') continue;
        before_last = value.end;
        value.end = text->at;
        last = c;
    }
    if (last == ',') value.end = before_last;
    return value;
}

bool inb_next_field(inb_slice *text, bool lenient, inb_field *field) {
    while (inb_accept(text, ';') || inb_accept(text, ',')) continue;
    inb_skip_spaces(text);
    if (inb_is_empty(text)) return false;
    field->name = inb_next_word(text);
    bool named = !inb_is_empty(&field->name) && inb_accept(text, ':');
    field->value = next_value(text, lenient);
    if (!named) field->value.at = NULL;
    return true;
}

const inb_syntax *inb_motion_syntax(inb_slice text, inb_spec_kind kind) {
    if (kind != INB_SPEC_AUTO) return motion_syntaxes[kind - INB_SPEC_KEYFRAMES];
    for (inb_field field; inb_next_field(&text, false, &field);) {
        if (inb_match(&field.name, "mode") == 0) return &inb_tween_syntax;
    }
    return &inb_keyframes_syntax;
}

void inb_split_fields(inb_parser *parser, const inb_syntax *syntax) {
    inb_field *field = &parser->field;
    parser->syntax = syntax;
    for (inb_slice rest = parser->text; inb_next_field(&rest, syntax->lenient, field);) {
        int id = inb_find_field(syntax, &field->name);
        if (syntax->lenient && (id < 0 || !field->value.at)) {
            if (!field->value.at) field->value = field->name;
            inb_warn(parser, &field->name, "unknown property, which is ignored");
        } else if (!field->value.at) {
            inb_slice whole = {field->name.at, field->value.end};
            field->value.end = NULL;
            if (id < 0) field->name.end = field->name.at;
            inb_reject(parser, &whole, "expected \"name: value\"", NULL);
        } else if (id < 0) {
            if (!parser->status) inb_reject_name(parser);
        } else {
            parser->fields[id] = *field;
        }
    }
}

size_t inb_text_attribute(const char *text, size_t length, char *buffer, size_t capacity) {
    inb_parser parser;
    inb_parser_begin(&parser, text, length, NULL);
    inb_split_fields(&parser, &inb_keyframes_syntax);
    inb_slice attribute = parser.fields[INB_FIELD_ATTRIBUTE].value;
    if (inb_is_empty(&attribute)) attribute = inb_entry(INB_DEFAULT_ATTRIBUTE, 0);
    length = inb_length(&attribute);
    if (capacity > 0) {
        inb_spell_attribute(&attribute, buffer, capacity - 1);
        buffer[length < capacity ? length : capacity - 1] = '\0';
    }
    return length;
}
