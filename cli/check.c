/* inbetween check: every motion in a page, read as the page would read it. */
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "check/page.h"
#include "commands.h"

/* Mixins can name each other, so without a limit a small page could expand for ever. */
#define MOST_LAYERS 256

typedef struct checker {
    const char *path;
    page page;
    json_t *said; /* a mixin's fault is told once, however many elements use it */
    bool failed;
    size_t checked;
    /* The element in hand: its mixins and then itself, so that a later layer wins. */
    const page_element *layers[MOST_LAYERS];
    size_t layer_count, expansions;
} checker;

CLI_PRINTF(4) static void say(checker *self, size_t line, bool is_error, const char *format, ...) {
    char text[640];
    int length = snprintf(text, sizeof text, "%zu: %s", line, is_error ? "" : "warning: ");
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text + length, sizeof text - (size_t)length, format, arguments);
    va_end(arguments);
    self->failed |= is_error;
    if (json_object_get(self->said, text)) return;
    json_object_set_new_nocheck(self->said, text, json_true());
    printf("%s:%s\n", self->path, text);
}

static void add_layers(checker *self, page_element *element) {
    if (element->expanding || ++self->expansions > MOST_LAYERS) return;
    element->expanding = true;
    const char *const spaces = " \t\r\n\f";
    for (const char *at = element->mixins; at && *(at += strspn(at, spaces));) {
        int length = (int)strcspn(at, spaces);
        page_element *mixin = page_find_mixin(&self->page, at, (size_t)length);
        if (mixin) {
            mixin->used = true;
            add_layers(self, mixin);
        } else if (element->attribute_count > 0) {
            say(self, element->line, false, "mixin: the page has no <a-mixin id=\"%.*s\">",
                length < 80 ? length : 80, at);
        }
        at += length;
    }
    element->expanding = false;
    self->layers[self->layer_count++] = element;
}

/* The last layer's attribute of that name. */
static const page_attribute *find_last(const checker *self, const char *prefix, const char *name) {
    const page_attribute *found = NULL;
    for (size_t i = self->layer_count; i-- > 0 && !found;)
        found = page_find_attribute(self->layers[i], prefix, name);
    return found;
}

/* The layers' texts for one attribute, each ended by a semicolon. */
static char *merge(const checker *self, const char *name, size_t *length) {
    char *text = NULL;
    *length = 0;
    for (size_t i = 0; i < self->layer_count && *length <= INB_MAX_TEXT_BYTES; i++) {
        const page_attribute *part = page_find_attribute(self->layers[i], "", name);
        if (!part) continue;
        size_t size = strlen(part->text) + 1;
        text = cli_allocate(text, *length + size, 1);
        if (*length > 0) text[*length - 1] = ';';
        memcpy(text + *length, part->text, size);
        *length += size;
    }
    if (*length > 0) --*length;
    return text;
}

/* Tells a fault at the line of the layer that it came from. */
static void report(checker *self, const page_attribute *own, const inb_error *error,
                   size_t length) {
    size_t line = own->line;
    size_t offset = error->offset;
    bool of_whole = error->line == 0 || error->length >= length;
    for (size_t i = 0; i < self->layer_count && !of_whole; i++) {
        const page_attribute *part = page_find_attribute(self->layers[i], "", own->name);
        if (!part) continue;
        if (offset <= strlen(part->text)) {
            line = page_line_after(part, part->line, part->text, offset);
            break;
        }
        offset -= strlen(part->text) + 1;
    }
    /* The message ends with a place in the merged text, which is not the page's. */
    const char *place = NULL;
    for (const char *at = error->message; (at = strstr(at, "\", line ")); at++) place = at;
    int kept = (int)(place ? (size_t)(place - error->message) : strlen(error->message));
    say(self, line, error->status != INB_OK, "%s: %.*s%s", own->name, kept, error->message,
        place ? "\")" : "");
}

static void check_steps(checker *self, const page_attribute *own, const inb_names *steps) {
    if (steps->count == 0 && !find_last(self, "tween", "")) {
        say(self, own->line, true, "%s: steps: is required, as the element has no plain tween",
            own->name);
    }
    /* The names are in the text's order, unless a mixin gave them. */
    const char *at = own->text;
    size_t line = own->line;
    for (uint32_t i = 0; i < steps->count; i++) {
        const char *step = steps->names[i];
        const char *next = at ? strstr(at, step) : NULL;
        if (next) line = page_line_after(own, line, at, (size_t)(next - at));
        at = next;
        if (find_last(self, "tween__", step)) continue;
        say(self, line, true, "%s: steps: the element has no tween__%s", own->name, step);
    }
}

/* What a mixin lacks, an element that a script gives it to may supply. */
static bool is_only_incomplete(const inb_error *error) {
    return strstr(error->message, ": is required") || strstr(error->message, "default attribute");
}

static void check_attribute(checker *self, const page_attribute *own, bool is_mixin) {
    self->checked++;
    if (own->kind == INB_SPEC_AUTO) {
        say(self, own->line, false,
            "%s: is ignored; the names are keyframes, keyframes__NAME, "
            "tween, tween__NAME and tween-sequence",
            own->name);
        return;
    }
    size_t length = 0;
    char *text = merge(self, own->name, &length);
    inb_parse_options options = inb_parse_defaults();
    options.kind = own->kind;
    inb_spec *spec = NULL;
    inb_error error;
    if (!inb_spec_parse(text, length, &options, &spec, &error)) {
        for (uint32_t i = 0; i < spec->warning_count; i++) {
            report(self, own, &spec->warnings[i], length);
        }
        if (own->kind == INB_SPEC_SEQUENCE && !is_mixin) check_steps(self, own, &spec->steps);
    } else if (strstr(error.message, "\xef\xbf\xbd")) { /* what stands for such a character */
        say(self, own->line, false,
            "%s: is not checked, as a character in it is not UTF-8; save the page as UTF-8",
            own->name);
    } else if (!is_mixin || !is_only_incomplete(&error)) {
        report(self, own, &error, length);
    }
    inb_spec_destroy(spec);
    free(text);
}

static void check_element(checker *self, page_element *element) {
    self->layer_count = self->expansions = 0;
    add_layers(self, element);
    if (self->expansions > MOST_LAYERS) {
        say(self, element->line, true, "mixin: more than %d mixins on one element",
            MOST_LAYERS - 1);
        return;
    }
    for (size_t layer = 0; layer < self->layer_count; layer++) {
        for (size_t i = 0; i < self->layers[layer]->attribute_count; i++) {
            const page_attribute *attribute = &self->layers[layer]->attributes[i];
            if (find_last(self, "", attribute->name) != attribute) continue;
            check_attribute(self, attribute, element->is_mixin);
        }
    }
}

static bool check_file(const char *path) {
    cli_input input;
    if (!cli_read_text_file(path, CLI_MAX_DOCUMENT_BYTES, &input)) return false;
    checker self = {.path = input.name, .said = json_object()};
    self.failed = !page_read(&input, &self.page);
    for (size_t i = 0; i < self.page.count; i++) {
        if (!self.page.elements[i].is_mixin) check_element(&self, &self.page.elements[i]);
    }
    for (size_t i = 0; i < self.page.count; i++) {
        page_element *element = &self.page.elements[i];
        if (element->is_mixin && !element->used) check_element(&self, element);
    }
    if (!self.checked && !self.failed)
        cli_warn("%s has no keyframes or tween attribute", self.path);
    json_decref(self.said);
    page_free(&self.page);
    cli_input_free(&input);
    return !self.failed;
}

static int run(const cli_arguments *arguments) {
    if (arguments->operand_count == 0) return cli_misuse(arguments, "give an HTML file");
    int status = CLI_OK;
    for (int i = 0; i < arguments->operand_count; i++) {
        if (!check_file(arguments->operands[i])) status = CLI_BAD_INPUT;
    }
    return status;
}

const cli_command check_command = {
    .name = "check",
    .summary = "Check the motions in HTML pages",
    .usage = "FILE.html...",
    .description =
        "Reads every keyframes, tween and tween-sequence attribute, with mixins merged, and "
        "prints\n"
        "each fault as `file:line: message`. The exit status is 1 if any is more than a warning.\n"
        "- is standard input.\n",
    .run = run,
};
