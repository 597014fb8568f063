#include "check/chains.h"

#include <stdio.h>
#include <stdlib.h>

#include "check/words.h"
#include "fit/array.h"

#define END "animationend"
#define COMPLETE "animationcomplete"
#define NONE SIZE_MAX

/* One motion that the end of another begins. */
typedef struct follower {
    size_t motion, next;
} follower;

typedef struct chain_link {
    size_t first_follower;
    bool is_step; /* a sequence plays it */
    bool can_begin;
} chain_link;

typedef struct chains {
    entity_motion *motions;
    chain_link *links; /* one for each motion */
    size_t count;
    follower *followers;
    size_t follower_count, follower_capacity;
    json_t *emitters; /* from an event to the motions that have its name */
    json_t *ids;      /* from an id to the event that ends it */
    faults *told;
} chains;

static bool is_animation(const entity_motion *motion) {
    return motion->attribute->kind == INB_SPEC_ANIMATION;
}

static const char *id_in(const char *name) {
    const char *id = strstr(name, "__");
    return id ? id + 2 : NULL;
}

/* The caller frees it. */
static char *join(const char *first, const char *second) {
    size_t size = strlen(first) + strlen(second) + 1;
    char *joined = cli_allocate(NULL, size, 1);
    snprintf(joined, size, "%s%s", first, second);
    return joined;
}

static void add_emitter(chains *self, const char *event, size_t motion) {
    if (!json_object_get(self->emitters, event))
        json_object_set_new_nocheck(self->emitters, event, json_array());
    json_array_append_new(json_object_get(self->emitters, event), json_integer((json_int_t)motion));
}

static void find_emitters(chains *self) {
    json_t *steps = json_object();
    for (size_t i = 0; i < self->count; i++) {
        const inb_spec *spec = self->motions[i].spec;
        for (uint32_t step = 0; spec && step < spec->steps.count; step++) {
            char *name = words_lower(join("tween__", spec->steps.names[step]));
            words_add(steps, name);
            free(name);
        }
    }
    for (size_t i = 0; i < self->count; i++) {
        const entity_motion *motion = &self->motions[i];
        const char *id = id_in(motion->attribute->name);
        self->links[i] = (chain_link){.first_follower = NONE,
                                      .is_step = json_object_get(steps, motion->attribute->name)};
        if (is_animation(motion)) add_emitter(self, COMPLETE, i);
        if (!id) continue;
        char *event = join(is_animation(motion) ? COMPLETE "__" : END "__", id);
        add_emitter(self, event, i);
        json_object_set_new_nocheck(self->ids, id, json_string_nocheck(event));
        free(event);
    }
    json_decref(steps);
}

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

/* Whether it has the form of a named motion's event, though only two of these are ever emitted. */
static bool names_a_motion(const char *event) {
    static const char *const stems[] = {END "_", COMPLETE "_", "animationbegin_", "animationstart_",
                                        "animationstop_"};
    bool found = false;
    for (size_t i = 0; i < sizeof stems / sizeof *stems; i++) found |= starts_with(event, stems[i]);
    return found;
}

/* What begins one of inbetween's own may name an end either way, and in any case. */
static const json_t *emitters_of(const chains *self, const char *event, bool lenient) {
    const json_t *found = json_object_get(self->emitters, event);
    if (found || !lenient || !(starts_with(event, END "__") || starts_with(event, COMPLETE "__")))
        return found;
    char *own = words_lower(join(END "__", id_in(event)));
    found = json_object_get(self->emitters, own);
    free(own);
    return found;
}

static bool is_endless(const inb_spec *spec) {
    if (spec->keyframes) return spec->keyframes->repeat == INB_FOREVER;
    if (!spec->tween) return spec->loop != INB_LOOP_NONE;
    return spec->tween->mode >= INB_TWEEN_ROTATE_CONTINUOUS && spec->tween->duration <= 0;
}

/* Why the motion emits no end of its own, or NULL. */
static const char *silence_of(const chains *self, size_t motion) {
    const inb_spec *spec = self->motions[motion].spec;
    if (self->links[motion].is_step) return "is a step of a sequence, which ends as one";
    return spec && is_endless(spec) ? "never ends" : NULL;
}

static void say_no_emitter(const chains *self, const entity_property *property, size_t offset,
                           const char *event) {
    const char *id = strchr(event, '_');
    id += strspn(id, "_");
    char *lower = words_lower(join("", id));
    const json_t *elsewhere = json_object_get(property->motion->entity->page->named, lower);
    const json_t *meant = json_object_get(self->ids, lower);
    free(lower);
    char lack[300];
    int length = snprintf(lack, sizeof lack, "no motion of this element emits %.100s", event);
    if (!meant && elsewhere) {
        snprintf(lack + length, sizeof lack - (size_t)length,
                 "; the one of that name at line %lld tells only its own element",
                 (long long)json_integer_value(elsewhere));
    }
    const char *nearest = meant ? NULL : faults_nearest(self->told, self->ids, id);
    if (nearest) meant = json_object_get(self->ids, nearest);
    entity_say_lack(property, offset, self->told, lack, json_string_value(meant));
}

static void add_follower(chains *self, size_t leader, size_t motion) {
    self->followers = array_grow(self->followers, self->follower_count, &self->follower_capacity,
                                 sizeof *self->followers);
    self->followers[self->follower_count] = (follower){motion, self->links[leader].first_follower};
    self->links[leader].first_follower = self->follower_count++;
}

/* Gives whether the event depends on the end of another motion here. If it cannot come, says so. */
static bool check_event(chains *self, entity_property *property, const char *event, bool begins) {
    const entity_motion *motion = property->motion;
    const entity *owner = motion->entity;
    size_t offset = entity_next_name(property, event);
    if (scripts_mention(&owner->page->scripts, event)) return false;
    if (!names_a_motion(event)) {
        bool is_aframes = strcmp(event, COMPLETE) == 0 || strcmp(event, "animationbegin") == 0;
        if (is_aframes && !json_object_get(self->emitters, COMPLETE)) {
            entity_say_lack(property, offset, self->told,
                            "only `animation` emits that event, and this element has none",
                            strcmp(event, COMPLETE) == 0 ? END : "animationstart");
        }
        return false;
    }
    const json_t *emitters = emitters_of(self, event, begins && !is_animation(motion));
    size_t leader = NONE;
    bool comes = false;
    for (size_t i = 0; i < json_array_size(emitters); i++) {
        leader = (size_t)json_integer_value(json_array_get(emitters, i));
        if (silence_of(self, leader)) continue;
        comes = true;
        if (begins) add_follower(self, leader, (size_t)(motion - self->motions));
    }
    if (leader == NONE) {
        say_no_emitter(self, property, offset, event);
    } else if (!comes) {
        char lack[300];
        snprintf(lack, sizeof lack, "%.100s cannot come, as %.100s %s", event,
                 self->motions[leader].attribute->name, silence_of(self, leader));
        entity_say_lack(property, offset, self->told, lack, NULL);
    }
    return comes;
}

/* Gives how many of the events depend on other motions here. */
static uint32_t check_list(chains *self, entity_motion *motion, const char *canonical,
                           const inb_names *events) {
    if (events->count == 0) return 0;
    entity_property property = entity_find_property(motion, canonical);
    if (*motion->spec->timeline) {
        faults_say(self->told, entity_line_at(motion, property.at), FAULT_WARNING,
                   "%.80s: %s: is ignored, as the timeline plays this motion",
                   motion->attribute->name, property.name);
        return 0;
    }
    uint32_t chained = 0;
    for (uint32_t i = 0; i < events->count; i++)
        chained += check_event(self, &property, events->names[i], events == &motion->spec->begin);
    return chained;
}

static bool says_begin(const entity_motion *motion) {
    return motion->attribute->kind == INB_SPEC_KEYFRAMES ||
           motion->attribute->kind == INB_SPEC_TIMELINE;
}

static const char *begin_name(const entity_motion *motion) {
    return says_begin(motion) ? "begin" : "startEvents";
}

/* Gives whether anything but the end of another motion here may begin it. */
static bool check_motion(chains *self, entity_motion *motion) {
    const inb_spec *spec = motion->spec;
    if (!spec) return true;
    uint32_t chained = check_list(self, motion, begin_name(motion), &spec->begin);
    check_list(self, motion, says_begin(motion) ? "end" : "stopEvents", &spec->end);
    check_list(self, motion, "pauseEvents", &spec->pause);
    check_list(self, motion, "resumeEvents", &spec->resume);
    return chained == 0 || chained < spec->begin.count || spec->resume.count > 0;
}

/* Follows the chains from the motions that can begin. What is left only waits for itself. */
static void check_rings(chains *self) {
    size_t *queue = cli_allocate(NULL, self->count, sizeof *queue);
    size_t queued = 0;
    for (size_t i = 0; i < self->count; i++) {
        if (self->links[i].can_begin) queue[queued++] = i;
    }
    for (size_t i = 0; i < queued && self->followers; i++) {
        size_t at = self->links[queue[i]].first_follower;
        for (; at != NONE; at = self->followers[at].next) {
            size_t motion = self->followers[at].motion;
            if (!self->links[motion].can_begin) queue[queued++] = motion;
            self->links[motion].can_begin = true;
        }
    }
    free(queue);
    for (size_t i = 0; i < self->count; i++) {
        entity_motion *motion = &self->motions[i];
        if (self->links[i].can_begin) continue;
        entity_property property = entity_find_property(motion, begin_name(motion));
        entity_say_lack(&property, property.at, self->told,
                        "waits on a ring of motions that nothing begins", NULL);
    }
}

void chains_check(entity_motion *motions, size_t count, faults *told) {
    chains self = {.motions = motions,
                   .links = cli_allocate(NULL, count, sizeof(chain_link)),
                   .count = count,
                   .emitters = json_object(),
                   .ids = json_object(),
                   .told = told};
    find_emitters(&self);
    for (size_t i = 0; i < count; i++) self.links[i].can_begin = check_motion(&self, &motions[i]);
    check_rings(&self);
    free(self.links);
    free(self.followers);
    json_decref(self.emitters);
    json_decref(self.ids);
}
