#include "check/timelines.h"

#include <stdio.h>
#include <stdlib.h>

#include "check/words.h"

#define COMPONENT "keyframes-timeline"

/* Which of several a selector finds depends on scenes and templates, so any label will do. */
static void add_selector(timelines *self, const char *sign, const char *name, size_t length,
                         json_t *labels) {
    char *key = cli_allocate(NULL, length + 2, 1);
    snprintf(key, length + 2, "%s%.*s", sign, (int)length, name);
    const json_t *earlier = json_object_get(self->by_selector, key);
    json_object_set_nocheck(self->by_selector, key,
                            earlier && earlier != labels ? self->labels : labels);
    free(key);
}

static void add_timeline(timelines *self, const entity *host, const page_attribute *attribute) {
    entity_motion motion = entity_read_motion(host, attribute, NULL);
    json_t *labels = motion.spec ? json_object() : json_null();
    for (uint32_t i = 0; motion.spec && i < motion.spec->own_timeline->labels.count; i++) {
        words_add(labels, motion.spec->own_timeline->labels.names[i]);
        words_add(self->labels, motion.spec->own_timeline->labels.names[i]);
    }
    self->any = true;
    self->any_wrong |= !motion.spec;
    const page_element *element = host->element;
    if (element->id) add_selector(self, "#", element->id, strlen(element->id), labels);
    add_selector(self, "", element->tag, strlen(element->tag), labels);
    for (const char *at = element->classes; at && *(at += strspn(at, WORDS_SPACES));) {
        size_t length = strcspn(at, WORDS_SPACES);
        add_selector(self, ".", at, length, labels);
        at += length;
    }
    json_decref(labels);
    entity_free_motion(&motion);
}

void timelines_find(timelines *self, const page *source) {
    *self = (timelines){.by_selector = json_object(), .labels = json_object()};
    if (!inb_world_create(NULL, &self->world)) inb_timeline_add(self->world, NULL, &self->empty);
    entity host;
    for (size_t i = 0; i < source->count; i++) {
        page_element *element = &source->elements[i];
        if (element->is_mixin || !entity_open(&host, source, element, NULL)) continue;
        const page_attribute *attribute = entity_find(&host, "", COMPONENT);
        if (attribute) add_timeline(self, &host, attribute);
    }
}

void timelines_free(timelines *self) {
    json_decref(self->by_selector);
    json_decref(self->labels);
    inb_world_destroy(self->world);
}

/* The labels that the member may use; NULL if there is no such timeline. */
static json_t *find_labels(const timelines *self, const char *selector) {
    const char *name = selector + (*selector == '#' || *selector == '.');
    if (strpbrk(name, WORDS_SPACES "#.[:>+~,*\\")) return self->any ? self->labels : NULL;
    char *key = words_copy(selector, strlen(selector));
    json_t *labels = json_object_get(self->by_selector, name == selector ? words_lower(key) : key);
    free(key);
    return labels;
}

static void check_label(const timelines *self, entity_motion *member, json_t *labels,
                        faults *told) {
    if (!json_is_object(labels) || (labels == self->labels && self->any_wrong)) return;
    const char *at = member->spec->at;
    size_t length = 0;
    while (at[length] && !(strchr("+-", at[length]) && at[length + 1] == '=')) length++;
    while (length > 0 && at[length - 1] == ' ') length--;
    char *label = words_copy(at, length);
    const page_scripts *scripts = &member->entity->page->scripts;
    if (!json_object_get(labels, label) &&
        !(scripts_mention(scripts, "labels") && scripts_mention(scripts, label))) {
        char lack[240];
        snprintf(lack, sizeof lack, "%.80s has no label \"%.80s\"", member->spec->timeline, label);
        entity_property property = entity_find_property(member, "at");
        entity_say_lack(&property, property.at, told, lack, faults_nearest(told, labels, label));
    }
    free(label);
}

void timelines_check(const timelines *self, entity_motion *member, faults *told) {
    const inb_spec *spec = member->spec;
    const char *selector = spec->timeline;
    const page_scripts *scripts = &member->entity->page->scripts;
    json_t *labels = find_labels(self, selector);
    if (!labels && !member->entity->element->is_mixin &&
        !(scripts_mention(scripts, COMPONENT) &&
          scripts_mention(scripts, selector + strspn(selector, "#.")))) {
        char lack[160];
        snprintf(lack, sizeof lack, "no element at \"%.80s\" has a " COMPONENT, selector);
        entity_property property = entity_find_property(member, "timeline");
        entity_say_lack(&property, property.at, told, lack,
                        faults_nearest(told, self->by_selector, selector));
    }
    double time = 0;
    inb_error error;
    inb_status status =
        inb_timeline_find(self->world, self->empty, spec->at, strlen(spec->at), &time, &error);
    if (status == INB_ERROR_VALUE) {
        check_label(self, member, labels, told);
    } else if (status) {
        faults_say(told, entity_line_at(member, entity_find_property(member, "at").at), FAULT_ERROR,
                   "%.80s: %s (at \"%.80s\")", member->attribute->name, error.message, spec->at);
    }
}
