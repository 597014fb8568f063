#include "check/entity.h"

#include <stdio.h>
#include <stdlib.h>

#include "check/words.h"

static void add_layers(entity *self, page_element *element, faults *told) {
    if (element->expanding || ++self->expansions > MOST_LAYERS) return;
    element->expanding = true;
    for (const char *at = element->mixins; at && *(at += strspn(at, WORDS_SPACES));) {
        int length = (int)strcspn(at, WORDS_SPACES);
        page_element *mixin = page_find_mixin(self->page, at, (size_t)length);
        self->lacks_mixin |= !mixin;
        if (mixin) {
            mixin->used |= told != NULL;
            add_layers(self, mixin, told);
        } else if (told && element->attribute_count > 0) {
            faults_say(told, element->line, FAULT_WARNING,
                       "mixin: the page has no <a-mixin id=\"%.*s\">", length < 80 ? length : 80,
                       at);
        }
        at += length;
    }
    element->expanding = false;
    self->layers[self->layer_count++] = element;
}

bool entity_open(entity *self, const page *source, page_element *element, faults *told) {
    self->page = source;
    self->element = element;
    self->layer_count = self->expansions = 0;
    self->lacks_mixin = false;
    add_layers(self, element, told);
    if (told && self->expansions > MOST_LAYERS) {
        faults_say(told, element->line, FAULT_ERROR, "mixin: more than %d mixins on one element",
                   MOST_LAYERS - 1);
    }
    return self->expansions <= MOST_LAYERS;
}

const page_attribute *entity_find(const entity *self, const char *prefix, const char *name) {
    const page_attribute *found = NULL;
    for (size_t i = self->layer_count; i-- > 0 && !found;)
        found = page_find_attribute(self->layers[i], prefix, name);
    return found;
}

entity_motion entity_read_motion(const entity *self, const page_attribute *attribute,
                                 inb_error *error) {
    entity_motion motion = {.entity = self, .attribute = attribute};
    for (size_t i = 0; i < self->layer_count && motion.length <= INB_MAX_TEXT_BYTES; i++) {
        const page_attribute *part = page_find_attribute(self->layers[i], "", attribute->name);
        if (!part) continue;
        size_t size = strlen(part->text) + 1;
        motion.text = cli_allocate(motion.text, motion.length + size, 1);
        if (motion.length > 0) motion.text[motion.length - 1] = ';';
        memcpy(motion.text + motion.length, part->text, size);
        motion.length += size;
    }
    if (motion.length > 0) motion.length--;
    inb_parse_options options = inb_parse_defaults();
    options.kind = attribute->kind;
    inb_spec_parse(motion.text, motion.length, &options, &motion.spec, error);
    return motion;
}

void entity_free_motion(entity_motion *motion) {
    inb_spec_destroy(motion->spec);
    free(motion->text);
    free(motion->lines);
}

static void number_lines(entity_motion *motion) {
    const entity *self = motion->entity;
    motion->lines = cli_allocate(NULL, motion->length + 1, sizeof *motion->lines);
    for (size_t i = 0, at = 0; i < self->layer_count && at <= motion->length; i++) {
        const page_attribute *part =
            page_find_attribute(self->layers[i], "", motion->attribute->name);
        if (!part) continue;
        size_t line = part->line;
        const char *next = part->text;
        do {
            motion->lines[at++] = (uint32_t)line;
            /* A break that was written as &#10; is none in the file. */
            line += *next == '\n' && line < part->last_line;
        } while (*next++);
    }
}

size_t entity_line_at(entity_motion *motion, size_t offset) {
    if (offset > motion->length) return motion->attribute->line;
    if (!motion->lines) number_lines(motion);
    return motion->lines[offset];
}

entity_property entity_find_property(entity_motion *motion, const char *canonical) {
    entity_property found = {.motion = motion, .at = SIZE_MAX, .end = SIZE_MAX};
    snprintf(found.name, sizeof found.name, "%s", canonical);
    inb_spec_kind kind = motion->attribute->kind;
    size_t count = inb_text_properties(motion->text, motion->length, kind, NULL, 0);
    inb_text_property *list = cli_allocate(NULL, count, sizeof *list);
    inb_text_properties(motion->text, motion->length, kind, list, count);
    for (size_t i = 0; i < count; i++) {
        if (strcmp(list[i].canonical, canonical) != 0) continue;
        snprintf(found.name, sizeof found.name, "%.*s",
                 (int)(list[i].name_end - list[i].name_start), motion->text + list[i].name_start);
        found.at = list[i].value_start;
        found.end = list[i].value_end;
    }
    free(list);
    return found;
}

size_t entity_next_name(entity_property *property, const char *name) {
    size_t length = strlen(name);
    for (; property->at < property->end; property->at++) {
        if (strncmp(property->motion->text + property->at, name, length) != 0) continue;
        property->at += length;
        return property->at - length;
    }
    return property->end;
}

void entity_say_lack(const entity_property *property, size_t offset, faults *told, const char *lack,
                     const char *meant) {
    entity_motion *motion = property->motion;
    const entity *self = motion->entity;
    const char *name = motion->attribute->name;
    char user[48] = "";
    if (!page_find_attribute(self->element, "", name))
        snprintf(user, sizeof user, " (mixed in at line %zu)", self->element->line);
    bool certain = !self->page->scripts.present && !self->lacks_mixin;
    faults_say(told, entity_line_at(motion, offset), certain ? FAULT_ERROR : FAULT_WARNING,
               "%.80s: %s: %s%s%s%.100s%s", name, property->name, lack, user,
               meant ? "; did you mean \"" : "", meant ? meant : "", meant ? "\"?" : "");
}
