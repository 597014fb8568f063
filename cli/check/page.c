#include "check/page.h"

#include <stdlib.h>
#include <strings.h>

#include "check/html.h"
#include "check/words.h"
#include "fit/array.h"

static char *copy(const char *text) { return words_copy(text, strlen(text)); }

static inb_spec_kind kind_of(const char *name) {
    static const char *const components[] = {[INB_SPEC_KEYFRAMES] = "keyframes",
                                             [INB_SPEC_TWEEN] = "tween",
                                             [INB_SPEC_SEQUENCE] = "tween-sequence",
                                             [INB_SPEC_TIMELINE] = "keyframes-timeline",
                                             [INB_SPEC_ANIMATION] = "animation"};
    const char *instance = strstr(name, "__");
    size_t length = instance ? (size_t)(instance - name) : strlen(name);
    for (inb_spec_kind kind = INB_SPEC_KEYFRAMES; kind <= INB_SPEC_ANIMATION; kind++) {
        if (strlen(components[kind]) == length && !strncmp(name, components[kind], length)) {
            return instance && kind == INB_SPEC_TIMELINE ? INB_SPEC_AUTO : kind;
        }
    }
    return INB_SPEC_AUTO;
}

/* A name that was surely meant for one of ours, as `keyframe` or `tween_spin`. */
static bool is_near_miss(const char *name) {
    if (!strncmp(name, "keyframes-timeline_", 19) || !strcmp(name, "keyframe-timeline"))
        return true;
    if (!strncmp(name, "animation_", 10)) return true;
    size_t length = strncmp(name, "keyframes", 9) == 0 ? 9 : 0;
    if (!length && !strncmp(name, "keyframe", 8)) return name[8] == '\0' || name[8] == '_';
    if (!length && !strncmp(name, "tween", 5)) length = 5;
    return length > 0 && name[length] == '_';
}

/* Other libraries have an `animation` attribute too. */
static bool is_motion(const GumboAttribute *attribute, const char *tag) {
    const char *name = attribute->name;
    if (strcmp(name, PAGE_MIXER) == 0) return true;
    if (!kind_of(name) && !is_near_miss(name)) return false;
    return strncmp(name, "animation", 9) != 0 || strncmp(tag, "a-", 2) == 0 ||
           strstr(attribute->value, "property");
}

static char *copy_tag(const GumboElement *element) {
    const GumboStringPiece *tag = &element->original_tag;
    if (tag->length == 0) return copy(gumbo_normalized_tagname(element->tag));
    return words_lower(words_copy(tag->data + 1, strcspn(tag->data + 1, WORDS_SPACES "/>")));
}

static char *copy_value(const GumboElement *element, const char *name) {
    const GumboAttribute *attribute = gumbo_get_attribute(&element->attributes, name);
    return attribute ? copy(attribute->value) : NULL;
}

/* A mixin's motion may be meant for a script to hand out, so it counts as one that they mention. */
static void note_name(page *result, const page_attribute *attribute, bool in_mixin) {
    const char *id = strstr(attribute->name, "__");
    if (!id) return;
    if (in_mixin) {
        scripts_read_words(&result->scripts, id);
    } else if (!json_object_get(result->named, id + 2)) {
        json_object_set_new_nocheck(result->named, id + 2,
                                    json_integer((json_int_t)attribute->line));
    }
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
    if (source->tag == GUMBO_TAG_SCRIPT) scripts_read_tag(&result->scripts, source);
    page_element element = {.tag = copy_tag(source)};
    element.is_mixin = strcmp(element.tag, "a-mixin") == 0;
    size_t capacity = 0;
    for (unsigned i = 0; i < source->attributes.length; i++) {
        const GumboAttribute *attribute = source->attributes.data[i];
        if (!is_motion(attribute, element.tag)) {
            scripts_read_attribute(&result->scripts, attribute);
            continue;
        }
        element.attributes = array_grow(element.attributes, element.attribute_count, &capacity,
                                        sizeof *element.attributes);
        element.attributes[element.attribute_count] = keep(attribute);
        note_name(result, &element.attributes[element.attribute_count++], element.is_mixin);
    }
    const GumboAttribute *mixins = gumbo_get_attribute(&source->attributes, "mixin");
    if (!element.attributes && !mixins && !element.is_mixin) {
        free(element.tag);
        return;
    }
    element.id = copy_value(source, "id");
    element.classes = copy_value(source, "class");
    if (mixins) {
        element.mixins = copy(mixins->value);
        element.line = mixins->name_start.line;
    }
    element.by_name = cli_allocate(NULL, element.attribute_count, sizeof(page_attribute *));
    for (size_t i = 0; i < element.attribute_count; i++)
        element.by_name[i] = &element.attributes[i];
    qsort(element.by_name, element.attribute_count, sizeof(page_attribute *), compare_attributes);

    /* Of two with one id the first stays, as for getElementById. */
    if (element.is_mixin && element.id && !json_object_get(result->mixins, element.id)) {
        json_object_set_new(result->mixins, element.id, json_integer((json_int_t)result->count));
    }
    result->elements =
        array_grow(result->elements, result->count, &result->capacity, sizeof element);
    result->elements[result->count++] = element;
}

bool page_read(cli_input *input, page *result) {
    *result =
        (page){.mixins = json_object(), .named = json_object(), .scripts.words = json_object()};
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
        free(element->tag);
        free(element->id);
        free(element->classes);
    }
    free(result->elements);
    json_decref(result->mixins);
    json_decref(result->named);
    json_decref(result->scripts.words);
}

page_element *page_find_mixin(const page *self, const char *id, size_t length) {
    char *key = words_copy(id, length);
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
