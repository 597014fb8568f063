/* inbetween check: every motion in a page, read as the page would read it. */
#include <stdlib.h>

#include "check/attribute.h"
#include "check/chains.h"
#include "check/mixer.h"
#include "check/timelines.h"
#include "check/words.h"
#include "commands.h"
#include "fit/array.h"

typedef struct checker {
    page page;
    faults faults;
    timelines timelines;
    json_t *mixin_lists; /* of the elements so far that have nothing else */
    size_t checked;
} checker;

/* Tells a fault at the line of the layer that it came from. */
static void report(checker *self, entity_motion *motion, const inb_error *error,
                   fault_level level) {
    bool of_whole = error->line == 0 || error->length >= motion->length;
    size_t line = of_whole ? motion->attribute->line : entity_line_at(motion, error->offset);
    /* The message ends with a place in the merged text, which is not the page's. */
    const char *place = NULL;
    for (const char *at = error->message; (at = strstr(at, "\", line ")); at++) place = at;
    int kept = (int)(place ? (size_t)(place - error->message) : strlen(error->message));
    faults_say(&self->faults, line, level, "%s: %.*s%s", motion->attribute->name, kept,
               error->message, place ? "\")" : "");
}

static void check_steps(checker *self, entity_motion *sequence) {
    const page_attribute *own = sequence->attribute;
    const inb_names *steps = &sequence->spec->steps;
    if (steps->count == 0 && !entity_find(sequence->entity, "tween", "")) {
        faults_say(&self->faults, own->line, FAULT_ERROR,
                   "%s: steps: is required, as the element has no plain tween", own->name);
    }
    entity_property property = entity_find_property(sequence, "steps");
    for (uint32_t i = 0; i < steps->count; i++) {
        const char *step = steps->names[i];
        size_t offset = entity_next_name(&property, step);
        if (entity_find(sequence->entity, "tween__", step)) continue;
        faults_say(&self->faults, entity_line_at(sequence, offset), FAULT_ERROR,
                   "%s: steps: the element has no tween__%s", own->name, step);
    }
}

/* What a mixin lacks, an element that a script gives it to may supply. */
static bool is_only_incomplete(const inb_error *error) {
    return strstr(error->message, ": is required") || strstr(error->message, "default attribute");
}

/* A-Frame's own `animation` takes any words for values, and a script may fill them in later. */
static bool may_yet_play(const checker *self, const entity_motion *motion, const inb_error *error) {
    if (motion->attribute->kind != INB_SPEC_ANIMATION) return false;
    if (strstr(motion->text, "{{") || strstr(motion->text, "${")) return true;
    if (is_only_incomplete(error)) return self->page.scripts.present || motion->entity->lacks_mixin;
    return !self->page.scripts.replace_animation &&
           (strcmp(error->property, "to") == 0 || strcmp(error->property, "from") == 0);
}

static void check_refused(checker *self, entity_motion *motion, const inb_error *error) {
    if (strstr(error->message, "\xef\xbf\xbd")) { /* what stands for such a character */
        faults_say(&self->faults, motion->attribute->line, FAULT_WARNING,
                   "%s: is not checked, as a character in it is not UTF-8; save the page as UTF-8",
                   motion->attribute->name);
    } else if (!motion->entity->element->is_mixin || !is_only_incomplete(error)) {
        report(self, motion, error,
               may_yet_play(self, motion, error) ? FAULT_WARNING : FAULT_ERROR);
    }
}

static void check_accepted(checker *self, entity_motion *motion) {
    const inb_spec *spec = motion->spec;
    for (uint32_t i = 0; i < spec->warning_count; i++)
        report(self, motion, &spec->warnings[i], FAULT_WARNING);
    attribute_check(motion, &self->faults);
    if (*spec->timeline) timelines_check(&self->timelines, motion, &self->faults);
    if (motion->entity->element->is_mixin) return;
    if (spec->kind == INB_SPEC_SEQUENCE) check_steps(self, motion);
    if (spec->kind == INB_SPEC_ANIMATION && !spec->keyframes && !self->page.scripts.present) {
        faults_say(&self->faults, motion->attribute->line, FAULT_WARNING,
                   "%s: property: is missing, so nothing moves", motion->attribute->name);
    }
}

static void warn_of_name(checker *self, const page_attribute *attribute) {
    const char *names = "keyframes, keyframes__NAME, tween, tween__NAME and tween-sequence";
    if (strstr(attribute->name, "-timeline")) names = "keyframes and one keyframes-timeline";
    if (*attribute->name == 'a') names = "animation and animation__NAME";
    faults_say(&self->faults, attribute->line, FAULT_WARNING, "%s: is ignored; the names are %s",
               attribute->name, names);
}

static void check_mixer(checker *self, const entity *merged, const page_attribute *attribute) {
    entity_motion motion = entity_read_motion(merged, attribute, NULL);
    mixer_check(&motion, &self->faults);
    entity_free_motion(&motion);
}

static void check_element(checker *self, page_element *element) {
    bool only_mixes = element->attribute_count == 0 && element->mixins && !element->is_mixin;
    if (only_mixes && !words_add(self->mixin_lists, element->mixins)) return;
    entity merged;
    if (!entity_open(&merged, &self->page, element, &self->faults)) return;
    entity_motion *motions = NULL;
    size_t count = 0;
    size_t capacity = 0;
    for (size_t layer = 0; layer < merged.layer_count; layer++) {
        for (size_t i = 0; i < merged.layers[layer]->attribute_count; i++) {
            const page_attribute *attribute = &merged.layers[layer]->attributes[i];
            if (entity_find(&merged, "", attribute->name) != attribute) continue;
            self->checked++;
            if (strcmp(attribute->name, PAGE_MIXER) == 0) {
                check_mixer(self, &merged, attribute);
                continue;
            }
            if (attribute->kind == INB_SPEC_AUTO) {
                warn_of_name(self, attribute);
                continue;
            }
            motions = array_grow(motions, count, &capacity, sizeof *motions);
            entity_motion *motion = &motions[count++];
            inb_error error;
            *motion = entity_read_motion(&merged, attribute, &error);
            if (motion->spec) {
                check_accepted(self, motion);
            } else {
                check_refused(self, motion, &error);
            }
        }
    }
    if (count > 0 && !element->is_mixin) chains_check(motions, count, &self->faults);
    while (count > 0) entity_free_motion(&motions[--count]);
    free(motions);
}

static bool check_file(const char *path) {
    cli_input input;
    if (!cli_read_text_file(path, CLI_MAX_DOCUMENT_BYTES, &input)) return false;
    checker self = {.faults = {.path = input.name, .said = json_object()},
                    .mixin_lists = json_object()};
    self.faults.failed = !page_read(&input, &self.page);
    timelines_find(&self.timelines, &self.page);
    for (size_t i = 0; i < self.page.count; i++) {
        if (!self.page.elements[i].is_mixin) check_element(&self, &self.page.elements[i]);
    }
    for (size_t i = 0; i < self.page.count; i++) {
        page_element *element = &self.page.elements[i];
        if (element->is_mixin && !element->used) check_element(&self, element);
    }
    if (!self.checked && !self.faults.failed)
        cli_warn("%s has no keyframes or tween attribute, and no animation", input.name);
    json_decref(self.faults.said);
    json_decref(self.mixin_lists);
    timelines_free(&self.timelines);
    page_free(&self.page);
    cli_input_free(&input);
    return !self.faults.failed;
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
        "Reads every keyframes, tween, tween-sequence, keyframes-timeline, animation and\n"
        "animation-mixer attribute, with mixins merged, and follows their chains, timelines and\n"
        "labels. It prints each fault as `file:line: message`. The exit status is 1 if any is\n"
        "more than a warning. - is standard input.\n",
    .run = run,
};
