#include "text/parser.h"

#define EXCERPT_BYTES 36
#define MOST_WARNINGS 8

/* The longest name, excerpt and position leave this much of a message for its reason. */
#define REASON_BYTES 200

/* The head of an allocation that a spec owns. */
typedef union inb_block {
    union inb_block *next;
    double alignment;
} inb_block;

/* A buffer that drops whatever does not fit. */
typedef struct writer {
    char *at, *end;
} writer;

static void put_slice(writer *out, const inb_slice *text) {
    for (const char *at = text->at; at != text->end && out->at < out->end;) *out->at++ = *at++;
}

static void put(writer *out, const char *text) {
    if (text) put_slice(out, &(inb_slice){text, text + strlen(text)});
}

static void put_count(writer *out, uint32_t count) {
    char digits[12] = {0};
    char *first = digits + 11;
    for (; count > 0; count /= 10) *--first = (char)('0' + count % 10);
    put(out, first);
}

/* Writes about `bytes` of whole characters on one line. Each run of spaces becomes one space. */
static void put_excerpt(writer *out, inb_slice text, ptrdiff_t bytes) {
    const char *start = out->at;
    for (inb_skip_spaces(&text); !inb_is_empty(&text);) {
        inb_slice character = text;
        int c = inb_next(&text);
        character.end = text.at;
        if (out->at - start >= bytes) {
            put(out, "...");
            break;
        }
        if (c == ' ') {
            inb_skip_spaces(&text);
            if (!inb_is_empty(&text)) put(out, " ");
        } else if (c == INB_CHAR_INVALID) {
            put(out, "?");
        } else {
            put_slice(out, &character);
        }
    }
}

static void locate(inb_error *error, const inb_slice *text, const inb_slice *where) {
    error->offset = (uint32_t)(where->at - text->at);
    error->length = (uint32_t)inb_length(where);
    error->line = error->column = 1;
    for (const char *at = text->at; at < where->at; at++) {
        if (*at == '\n' || (*at == '\r' && (at + 1 == text->end || at[1] != '\n'))) {
            error->line++;
            error->column = 1;
        } else {
            error->column += (*at & 0xc0) != 0x80;
        }
    }
}

/* Finds two whole numbers joined by a comma, as in 0,5 but not in 0.1,2 or 1,2,3. */
static bool find_decimal_comma(inb_slice rest, inb_slice *found) {
    while (!inb_is_empty(&rest)) {
        int commas = 0;
        bool digits_only = true;
        found->at = found->end = rest.at;
        for (int c; (c = inb_next(&rest)) > ' '; found->end = rest.at) {
            if (c == ',' && !inb_is_digit(inb_peek(&rest))) break;
            commas += c == ',' ? 1 + inb_is_empty(found) : 0;
            digits_only &= inb_is_digit(c) || c == ',' || c == '-' || c == '%' || c == 's';
        }
        if (commas == 1 && digits_only) return true;
    }
    return false;
}

bool inb_suspect_decimal_comma(const inb_parser *parser) {
    inb_slice found;
    return find_decimal_comma(parser->field.value, &found) &&
           inb_length(&found) < inb_length(&parser->field.value);
}

/* Writes `property: reason (at "excerpt", line 1, column 5)`. */
static void describe(const inb_parser *parser, inb_error *error, const inb_slice *where,
                     const char *reason, const char *more) {
    /* The caller of a bare message quotes the place, and an empty place would show nothing. */
    if (!where || (parser->bare_messages && inb_is_empty(where) && parser->field.value.at))
        where = &parser->field.value;
    memset(error, 0, sizeof *error);
    locate(error, &parser->text, where);
    writer out = {error->property, error->property + sizeof error->property - 1};
    put_excerpt(&out, parser->field.name, sizeof error->property - 7);

    out = (writer){error->message, error->message + sizeof error->message - 1};
    if (error->property[0] && !parser->bare_messages) {
        put(&out, error->property);
        put(&out, ": ");
    }
    put(&out, reason);
    put(&out, more);
    inb_slice comma;
    if (where != &parser->field.name && find_decimal_comma(parser->field.value, &comma)) {
        put(&out, "; if ");
        put_excerpt(&out, comma, 12);
        put(&out, " is one number, write it with a decimal point");
    }
    if (parser->bare_messages) return;
    put(&out, " (at \"");
    put_excerpt(&out, inb_is_empty(where) ? parser->field.value : *where, EXCERPT_BYTES);
    put(&out, "\", line ");
    put_count(&out, error->line);
    put(&out, ", column ");
    put_count(&out, error->column);
    put(&out, ")");
}

void inb_reject_as(inb_parser *parser, inb_status status, const inb_slice *where,
                   const char *reason, const char *more) {
    if (parser->status) return;
    parser->status = status;
    if (!parser->error) return;
    describe(parser, parser->error, where, reason, more);
    parser->error->status = status;
}

void inb_reject(inb_parser *parser, const inb_slice *where, const char *reason, const char *more) {
    inb_reject_as(parser, INB_ERROR_SYNTAX, where, reason, more);
}

static void reject_with_spelling(inb_parser *parser, const inb_slice *where, const char *reason,
                                 const inb_slice *spelling) {
    char hint[64] = {0};
    writer out = {hint, hint + sizeof hint - 1};
    put(&out, "; did you mean \"");
    put_slice(&out, spelling);
    put(&out, "\"?");
    inb_reject(parser, where, reason, hint);
}

void inb_reject_word(inb_parser *parser, const inb_slice *word, const char *reason,
                     const char *words) {
    if (parser->status) return;
    int nearest = inb_nearest(word, words);
    inb_slice entry = inb_entry(words, nearest);
    if (nearest >= 0 && inb_length(&entry) > 1 && inb_length(word) > 1) {
        reject_with_spelling(parser, word, reason ? reason : "unknown keyword", &entry);
        return;
    }
    char list[REASON_BYTES] = {0};
    writer out = {list, list + sizeof list - 1};
    for (int i = 0; !reason; i++) {
        entry = inb_entry(words, i);
        if (inb_is_empty(&entry)) break;
        put(&out, i == 0 ? "expected one of " : ", ");
        put_slice(&out, &entry);
    }
    inb_reject(parser, word, reason, list);
}

void inb_reject_name(inb_parser *parser) {
    const inb_slice *name = &parser->field.name;
    const inb_syntax *syntax = parser->syntax;
    bool in_keyframes = syntax->kind == INB_SPEC_KEYFRAMES;
    /* The name may be another kind's, as a tween's `start` is for the `from` of keyframes. */
    int id = inb_find_field(in_keyframes ? &inb_tween_syntax : &inb_keyframes_syntax, name);
    inb_slice spelling = inb_entry(syntax->names, id);
    if (id >= 0 && inb_length(&spelling) > 1 && !syntax->ids) {
        reject_with_spelling(parser, name, "unknown property", &spelling);
    } else if (id >= 0 && in_keyframes) {
        inb_reject(parser, name, "belongs to a tween, which needs a mode, not to keyframes", NULL);
    } else {
        inb_reject_word(parser, name, "unknown property", syntax->names);
    }
}

void inb_warn(inb_parser *parser, const inb_slice *where, const char *reason) {
    if (!parser->result) return;
    inb_spec *spec = &parser->result->spec;
    if (!parser->warnings) parser->warnings = inb_keep(parser, MOST_WARNINGS * sizeof(inb_error));
    if (!parser->warnings || spec->warning_count == MOST_WARNINGS) return;
    spec->warnings = parser->warnings;
    describe(parser, &parser->warnings[spec->warning_count++], where, reason, NULL);
}

bool inb_select(inb_parser *parser, inb_field_id id) {
    parser->field = parser->fields[id];
    return !parser->status && !inb_is_empty(&parser->field.value);
}

bool inb_require(inb_parser *parser, inb_field_id id, const char *reason) {
    if (inb_select(parser, id)) return true;
    inb_slice where = parser->field.name.at ? parser->field.name : parser->text;
    for (int entry = 0; entry < INB_FIELD_COUNT; entry++) {
        inb_slice name = inb_entry(parser->syntax->names, entry);
        if (inb_find_field(parser->syntax, &name) == (int)id) parser->field.name = name;
    }
    inb_reject(parser, &where, reason, inb_is_empty(&where) ? ", and the text is empty" : NULL);
    return false;
}

void inb_refuse(inb_parser *parser, uint64_t fields, const char *reason) {
    for (inb_field_id id = 0; fields >> id; id++) {
        if (fields >> id & 1 && inb_select(parser, id)) {
            inb_reject(parser, &parser->field.name, reason, NULL);
        }
    }
}

void inb_reject_definition(inb_parser *parser, const inb_error *cause) {
    size_t length = strlen(cause->property);
    inb_slice name = {cause->property, cause->property + length};
    int id = inb_find_field(parser->syntax, &name);
    bool given = id >= 0 && inb_select(parser, (inb_field_id)id);
    if (!given) parser->field = (inb_field){.name = name};
    inb_reject_as(parser, cause->status, given ? NULL : &parser->text,
                  cause->message + (length ? length + 2 : 0), NULL);
}

void inb_check_encoding(inb_parser *parser) {
    for (inb_slice rest = parser->text; !inb_is_empty(&rest) && !parser->status;) {
        while (inb_length(&rest) > 1 && inb_is_printable(*rest.at)) rest.at++;
        const char *at = rest.at;
        if (inb_next(&rest) != INB_CHAR_INVALID) continue;
        inb_reject(parser, &(inb_slice){at, rest.end},
                   "the text is not UTF-8, or has a control character", NULL);
    }
}

void inb_parser_begin(inb_parser *parser, const char *text, size_t length, inb_error *error) {
    memset(parser, 0, sizeof *parser);
    parser->error = error;
    if (length > INB_MAX_TEXT_BYTES) {
        parser->status = inb_fail(error, INB_ERROR_LIMIT, NULL, "the text is longer than 16 MiB");
    } else if (!text && length > 0) {
        parser->status = inb_fail(error, INB_ERROR_ARGUMENT, NULL, NULL);
    }
    if (!text || parser->status) {
        text = "";
        length = 0;
    }
    parser->text = (inb_slice){text, text + length};
    inb_check_encoding(parser);
}

bool inb_begin_spec(inb_parser *parser, const inb_syntax *syntax, const inb_allocator *allocator) {
    parser->syntax = syntax;
    if (parser->status) return false;
    parser->result = inb_allocate_zeroed(allocator, sizeof *parser->result);
    if (!parser->result) {
        parser->status = inb_fail(parser->error, INB_ERROR_MEMORY, NULL, NULL);
        return false;
    }
    parser->result->allocator = allocator;
    inb_spec *spec = &parser->result->spec;
    spec->kind = syntax->kind;
    spec->attribute = "";
    spec->speed = 1;
    return true;
}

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

void inb_spec_destroy(inb_spec *spec) {
    inb_owned_spec *owned = (inb_owned_spec *)spec;
    if (!owned) return;
    for (inb_block *block = owned->blocks, *next; block; block = next) {
        next = block->next;
        inb_free(owned->allocator, block);
    }
    inb_free(owned->allocator, owned);
}

inb_spec *inb_end_spec(inb_parser *parser) {
    inb_spec *spec = (inb_spec *)parser->result;
    if (!parser->status) return spec;
    inb_spec_destroy(spec);
    return NULL;
}
