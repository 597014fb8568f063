/* The public functions that accept every kind of text. Only this file names the dialects. */
#include "text/dialects/dialects.h"
#include "text/split.h"

static const inb_syntax *syntax_of(inb_slice text, inb_spec_kind kind) {
    if (kind == INB_SPEC_TIMELINE) return &inb_timeline_syntax;
    if (kind == INB_SPEC_ANIMATION) return &inb_animation_syntax;
    return inb_motion_syntax(text, kind);
}

/* Takes the field away, because the readers refuse it for the hosts that have no shared clock. */
static void read_clock(inb_parser *parser) {
    inb_spec *spec = &parser->result->spec;
    spec->shared_clock = inb_word_field(parser, INB_FIELD_CLOCK, "local shared");
    if (spec->shared_clock && inb_select(parser, INB_FIELD_TIMELINE)) {
        inb_reject(parser, NULL, "gives the motion its clock, so put `clock` on the timeline",
                   NULL);
    }
    parser->fields[INB_FIELD_CLOCK] = (inb_field){0};
}

static void read_fields(inb_parser *parser, inb_type target) {
    read_clock(parser);
    if (parser->syntax == &inb_timeline_syntax) {
        inb_read_timeline(parser);
    } else if (parser->syntax == &inb_animation_syntax) {
        inb_read_animation(parser, target == INB_TARGET_RADIANS ? INB_TYPE_NUMBER : target);
    } else if (parser->syntax == &inb_keyframes_syntax &&
               (inb_select(parser, INB_FIELD_CLIP) || inb_select(parser, INB_FIELD_BLEND))) {
        inb_read_model(parser);
    } else {
        inb_read_motion(parser, target);
    }
}

inb_status inb_spec_parse(const char *text, size_t length, const inb_parse_options *options,
                          inb_spec **spec, inb_error *error) {
    inb_parse_options chosen = inb_parse_defaults();
    if (spec) *spec = NULL;
    if (!spec || (options && !inb_adopt_def(&chosen, options)) ||
        (unsigned)chosen.kind > INB_SPEC_ANIMATION ||
        ((unsigned)chosen.target > INB_TYPE_QUATERNION && chosen.target != INB_TARGET_RADIANS)) {
        return inb_fail(error, INB_ERROR_ARGUMENT, NULL, NULL);
    }
    inb_parser parser;
    inb_parser_begin(&parser, text, length, error);
    if (inb_begin_spec(&parser, syntax_of(parser.text, chosen.kind), chosen.allocator)) {
        inb_split_fields(&parser, parser.syntax);
        read_fields(&parser, chosen.target);
    }
    *spec = inb_end_spec(&parser);
    return parser.status;
}

inb_status inb_clip_from_text(const char *text, size_t length, const inb_parse_options *options,
                              inb_clip **clip, inb_error *error) {
    inb_spec *spec = NULL;
    if (clip) *clip = NULL;
    inb_status status = inb_spec_parse(text, length, options, &spec, error);
    if (!spec) return status;
    status = inb_clip_from_spec(spec, ((inb_owned_spec *)spec)->allocator, clip, error);
    inb_spec_destroy(spec);
    return status;
}

/* Takes one time of a list. Spaces may separate the times, and also a time from its unit. */
static bool next_time(inb_slice *list, inb_slice *item) {
    double number = 0;
    inb_slice taken = *list;
    if (!inb_scan_number(list, INB_NUMBER_PERCENT | INB_NUMBER_TIME, &number)) return false;
    taken.end = list->at;
    inb_accept(list, ',');
    return inb_next_item(&taken, ',', item);
}

static bool find_name(inb_slice text, int32_t index, inb_slice *found) {
    for (inb_field field; inb_next_field(&text, false, &field); index--) {
        *found = field.name;
        if (index == 0) return true;
    }
    return false;
}

static bool find_value(inb_parser *parser, const char *property, int32_t item, inb_slice *found) {
    inb_split_fields(parser, inb_motion_syntax(parser->text, INB_SPEC_AUTO));
    int id = inb_find_field(parser->syntax, &(inb_slice){property, property + strlen(property)});
    if (id < 0 || !parser->fields[id].value.at) return false;
    inb_slice list = *found = parser->fields[id].value;
    bool times = parser->syntax->kind == INB_SPEC_KEYFRAMES &&
                 (id == INB_FIELD_KEYS || id == INB_FIELD_DURATIONS);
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
    const inb_syntax *syntax = syntax_of(parser.text, kind);
    size_t count = 0;
    inb_field field;
    for (inb_slice rest = parser.text; inb_next_field(&rest, syntax->lenient, &field); count++) {
        if (!list || count >= capacity) continue;
        if (!field.value.at) field.value.at = field.name.end = field.name.at;
        list[count] = (inb_text_property){
            .name_start = (uint32_t)(field.name.at - text),
            .name_end = (uint32_t)(field.name.end - text),
            .value_start = (uint32_t)(field.value.at - text),
            .value_end = (uint32_t)(field.value.end - text),
        };
        int id = inb_match(&field.name, syntax->names);
        inb_slice canonical = inb_entry(syntax->names, id);
        if (id >= 0) memcpy(list[count].canonical, canonical.at, inb_length(&canonical));
    }
    return count;
}

size_t inb_text_names(inb_spec_kind kind, char *buffer, size_t capacity) {
    size_t length = 0;
    const char *names =
        (unsigned)kind > INB_SPEC_ANIMATION ? "" : syntax_of((inb_slice){0}, kind)->names;
    if (!buffer) capacity = 0;
    for (int i = 0;; i++) {
        inb_slice name = inb_entry(names, i);
        if (inb_is_empty(&name)) break;
        if (*name.at == '~') continue;
        for (const char *at = name.at; at <= name.end; at++, length++) {
            if (length < capacity) buffer[length] = (char)(at < name.end ? *at : ' ');
        }
    }
    if (capacity) buffer[length < capacity ? length : capacity - 1] = '\0';
    return length;
}
