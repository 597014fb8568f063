#include "check/page.h"

#include <stdlib.h>
#include <strings.h>

#include "check/html.h"
#include "fit/array.h"

static char *copy(const char *text) {
    size_t size = strlen(text) + 1;
    return memcpy(cli_allocate(NULL, size, 1), text, size);
}

static inb_spec_kind kind_of(const char *name) {
    static const char *const components[] = {[INB_SPEC_KEYFRAMES] = "keyframes",
                                             [INB_SPEC_TWEEN] = "tween",
                                             [INB_SPEC_SEQUENCE] = "tween-sequence"};
    const char *instance = strstr(name, "__");
    size_t length = instance ? (size_t)(instance - name) : strlen(name);
    for (inb_spec_kind kind = INB_SPEC_KEYFRAMES; kind <= INB_SPEC_SEQUENCE; kind++) {
        if (strlen(components[kind]) == length && !strncmp(name, components[kind], length)) {
            return kind;
        }
    }
    return INB_SPEC_AUTO;
}

/* A name that was surely meant for one of ours, as `keyframe` or `tween_spin`. */
static bool is_near_miss(const char *name) {
    size_t length = strncmp(name, "keyframes", 9) == 0 ? 9 : 0;
    if (!length && !strncmp(name, "keyframe", 8)) return name[8] == '\0' || name[8] == '_';
    if (!length && !strncmp(name, "tween", 5)) length = 5;
    return length > 0 && name[length] == '_';
}

static page_attribute keep(const GumboAttribute *attribute) {
    /* One with no value has no place for it. */
    bool valued = attribute->value[0] != '\0';
    return (page_attribute){copy(attribute->name), copy(attribute->value), kind_of(attribute->name),
                            (valued ? attribute->value_start : attribute->name_start).line,
                            (valued ? attribute->value_end : attribute->name_start).line};
}

static int compare_attributes(const void *a, const void *b) {
    return strcasecmp((*(page_attribute *const *)a)->name, (*(page_attribute *const *)b)->name);
}

static void add_element(void *user, const GumboElement *source) {
    page *result = user;
    page_element element = {.is_mixin = html_is(source, "a-mixin")};
    size_t capacity = 0;
    for (unsigned i = 0; i < source->attributes.length; i++) {
        const GumboAttribute *attribute = source->attributes.data[i];
        if (!kind_of(attribute->name) && !is_near_miss(attribute->name)) continue;
        element.attributes = array_grow(element.attributes, element.attribute_count, &capacity,
                                        sizeof *element.attributes);
        element.attributes[element.attribute_count++] = keep(attribute);
    }
    const GumboAttribute *mixins = gumbo_get_attribute(&source->attributes, "mixin");
    if (!element.attributes && !mixins && !element.is_mixin) return;
    if (mixins) {
        element.mixins = copy(mixins->value);
        element.line = mixins->name_start.line;
    }
    element.by_name = cli_allocate(NULL, element.attribute_count, sizeof(page_attribute *));
    for (size_t i = 0; i < element.attribute_count; i++)
        element.by_name[i] = &element.attributes[i];
    qsort(element.by_name, element.attribute_count, sizeof(page_attribute *), compare_attributes);

    /* Of two with one id the first stays, as for getElementById. */
    const GumboAttribute *id = gumbo_get_attribute(&source->attributes, "id");
    if (element.is_mixin && id && !json_object_get(result->mixins, id->value)) {
        json_object_set_new(result->mixins, id->value, json_integer((json_int_t)result->count));
    }
    result->elements =
        array_grow(result->elements, result->count, &result->capacity, sizeof element);
    result->elements[result->count++] = element;
}

bool page_read(cli_input *input, page *result) {
    *result = (page){.mixins = json_object()};
    return html_visit_elements(input, add_element, result);
}

void page_free(page *result) {
    while (result->count > 0) {
        page_element *element = &result->elements[--result->count];
        for (size_t i = 0; i < element->attribute_count; i++) {
            free(element->attributes[i].name);
            free(element->attributes[i].text);
        }
        free(element->attributes);
        free(element->by_name);
        free(element->mixins);
    }
    free(result->elements);
    json_decref(result->mixins);
}

page_element *page_find_mixin(const page *self, const char *id, size_t length) {
    char *key = memcpy(cli_allocate(NULL, length + 1, 1), id, length);
    const json_t *index = json_object_get(self->mixins, key);
    free(key);
    return index ? &self->elements[json_integer_value(index)] : NULL;
}

static int compare_with_parts(const void *key, const void *item) {
    const char *const *parts = key;
    const char *name = (*(page_attribute *const *)item)->name;
    size_t length = strlen(parts[0]);
    int order = strncasecmp(parts[0], name, length);
    return order ? order : strcasecmp(parts[1], name + length);
}

const page_attribute *page_find_attribute(const page_element *element, const char *prefix,
                                          const char *name) {
    const char *parts[] = {prefix, name};
    page_attribute **found = bsearch(parts, element->by_name, element->attribute_count,
                                     sizeof(page_attribute *), compare_with_parts);
    return found ? *found : NULL;
}

size_t page_line_after(const page_attribute *attribute, size_t line, const char *at,
                       size_t length) {
    for (size_t i = 0; i < length; i++) line += at[i] == '\n';
    /* A break that was written as &#10; is none in the file. */
    return line < attribute->last_line ? line : attribute->last_line;
}
