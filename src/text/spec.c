/* Parsing from start to finish, the memory of its result, and the fields that all kinds share. */
#include "text/parser.h"

/* The head of an allocation that a spec owns. */
typedef union inb_block {
    union inb_block *next;
    double alignment;
} inb_block;

void *inb_keep(inb_parser *parser, size_t size) {
    if (parser->status) return NULL;
    inb_block *block = inb_allocate_zeroed(parser->result->allocator, sizeof *block + size);
    if (!block) {
        parser->status = inb_fail(parser->error, INB_ERROR_MEMORY, NULL, NULL);
        return NULL;
    }
    block->next = parser->result->blocks;
    parser->result->blocks = block;
    return block + 1;
}

const char *inb_keep_text(inb_parser *parser, const inb_slice *text) {
    char *copy = inb_is_empty(text) ? NULL : inb_keep(parser, inb_length(text) + 1);
    return copy ? memcpy(copy, text->at, inb_length(text)) : "";
}

static size_t count_items(inb_slice list, int separator) {
    size_t count = 0;
    for (inb_slice item; inb_next_item(&list, separator, &item);) count++;
    return count;
}

void *inb_keep_items(inb_parser *parser, int separator, size_t size) {
    size_t count = count_items(parser->field.value, separator);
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

static void read_fields(inb_parser *parser, inb_type target) {
    inb_spec *spec = &parser->result->spec;
    spec->kind = parser->kind;
    spec->attribute = "";
    spec->speed = 1;
    if (inb_select(parser, INB_FIELD_PAUSED)) {
        bool playing = inb_match(&parser->field.name, "playing") == 0;
        spec->paused = inb_word_field(parser, INB_FIELD_PAUSED, INB_BOOLEAN_WORDS) != playing;
    }
    if (inb_select(parser, INB_FIELD_STOP_EVENTS)) inb_read_names(parser, &spec->end, NULL);
    inb_read_markup(parser);
    if (spec->kind == INB_SPEC_KEYFRAMES) {
        inb_read_keyframes(parser, target);
        return;
    }
    if (inb_select(parser, INB_FIELD_START_EVENTS)) inb_read_names(parser, &spec->begin, NULL);
    if (inb_select(parser, INB_FIELD_STEPS)) inb_read_names(parser, &spec->steps, NULL);
    if (spec->kind == INB_SPEC_SEQUENCE) {
        spec->loop = inb_word_field(parser, INB_FIELD_REPEAT, INB_LOOP_WORDS);
    }
    if (spec->kind == INB_SPEC_TIMELINE) inb_read_timeline(parser);
    if (spec->kind == INB_SPEC_ANIMATION) inb_read_animation(parser, target);
    if (spec->kind == INB_SPEC_TWEEN) inb_read_tween(parser);
}

inb_status inb_spec_parse(const char *text, size_t length, const inb_parse_options *options,
                          inb_spec **spec, inb_error *error) {
    inb_parse_options chosen = inb_parse_defaults();
    if (spec) *spec = NULL;
    if (!spec || (options && !inb_adopt_def(&chosen, options)) ||
        (unsigned)chosen.kind > INB_SPEC_ANIMATION ||
        (unsigned)chosen.target > INB_TYPE_QUATERNION) {
        return inb_fail(error, INB_ERROR_ARGUMENT, NULL, NULL);
    }
    inb_parser parser;
    inb_parser_begin(&parser, text, length, error);
    if (parser.status) return parser.status;

    parser.result = inb_allocate_zeroed(chosen.allocator, sizeof *parser.result);
    if (!parser.result) return inb_fail(error, INB_ERROR_MEMORY, NULL, NULL);
    parser.result->allocator = chosen.allocator;
    inb_split_fields(&parser, chosen.kind);
    if (!parser.status) read_fields(&parser, chosen.target);
    if (parser.status) {
        inb_spec_destroy(&parser.result->spec);
    } else {
        *spec = &parser.result->spec;
    }
    return parser.status;
}

void inb_spec_destroy(inb_spec *spec) {
    inb_owned_spec *owned = (inb_owned_spec *)spec;
    if (!owned) return;
    for (inb_block *block = owned->blocks, *next; block; block = next) {
        next = block->next;
        inb_free(owned->allocator, block);
    }
    inb_free(owned->allocator, owned);
}

inb_status inb_clip_from_spec(const inb_spec *spec, const inb_allocator *allocator, inb_clip **clip,
                              inb_error *error) {
    if (clip) *clip = NULL;
    if (!spec) return inb_fail(error, INB_ERROR_ARGUMENT, NULL, NULL);
    if (spec->model) {
        return inb_fail(error, INB_ERROR_VALUE, "clip", "only an A-Frame entity plays one by text");
    }
    if (spec->keyframes) return inb_clip_from_keyframes(spec->keyframes, allocator, clip, error);
    if (spec->tween) return inb_clip_from_tween(spec->tween, allocator, clip, error);
    if (spec->kind != INB_SPEC_SEQUENCE) {
        return inb_fail(error, INB_ERROR_VALUE, NULL, "the text has no values to build a clip of");
    }
    return inb_fail(error, INB_ERROR_VALUE, "steps",
                    "a sequence is built from the tweens it names");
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
