#include "check/mixer.h"

#include <ctype.h>
#include <stdlib.h>

#include "check/words.h"

/* So many seconds were surely meant as ms. */
#define LONG_SECONDS 100

typedef enum value_kind { TEXT, BOOLEAN, LOOP, NUMBER, SECONDS } value_kind;

static json_t *make_schema(void) {
    return json_pack("{si si si si si si si si si}", "clip", TEXT, "useRegExp", BOOLEAN, "duration",
                     SECONDS, "clampWhenFinished", BOOLEAN, "crossFadeDuration", SECONDS, "loop",
                     LOOP, "repetitions", NUMBER, "timeScale", NUMBER, "startAt", NUMBER);
}

static char *trim(char *text) {
    text += strspn(text, WORDS_SPACES);
    size_t length = strlen(text);
    while (length > 0 && strchr(WORDS_SPACES, text[length - 1])) text[--length] = '\0';
    return text;
}

/* In place. A-Frame takes time-scale for timeScale. */
static char *camel_case(char *name) {
    char *to = name;
    for (const char *from = name; *from; from++) {
        bool joins = *from == '-' && islower((unsigned char)from[1]);
        from += joins;
        *to++ = (char)(joins ? toupper((unsigned char)*from) : *from);
    }
    *to = '\0';
    return name;
}

/* What is wrong with a value, or NULL. */
static const char *judge(value_kind kind, const char *value, fault_level *level) {
    *level = FAULT_WARNING;
    if (kind == TEXT || !*value || strstr(value, "{{") || strstr(value, "${")) return NULL;
    if (kind == LOOP) {
        bool known =
            !strcmp(value, "once") || !strcmp(value, "repeat") || !strcmp(value, "pingpong");
        return known ? NULL : "is taken as repeat; expected once, repeat or pingpong";
    }
    if (kind == BOOLEAN) {
        return !strcmp(value, "true") || !strcmp(value, "false")
                   ? NULL
                   : "is taken as true; expected true or false";
    }
    /* As parseFloat reads it. */
    const char *digits = value + (*value == '-' || *value == '+');
    if (!strcmp(digits, "Infinity")) return NULL;
    if (!isdigit((unsigned char)digits[*digits == '.'])) {
        *level = FAULT_ERROR;
        return "expected a number";
    }
    char *rest = NULL;
    double number = strtod(value, &rest);
    if (*rest) return "what follows the number is ignored";
    return kind == SECONDS && number >= LONG_SECONDS ? "is in seconds, not ms" : NULL;
}

void mixer_check(entity_motion *motion, faults *told) {
    json_t *schema = make_schema();
    json_t *values = json_object(); /* of each property that counts, its offset */
    char *text = words_copy(motion->text, motion->length);
    char *next = text;
    do {
        char *name = next;
        next = strchr(name, ';');
        if (next) *next++ = '\0';
        char *colon = strchr(name, ':');
        if (colon) *colon = '\0';
        name = camel_case(trim(name));
        if (!*name) continue;
        if (colon && json_object_get(schema, name)) {
            json_object_set_new(values, name, json_integer(trim(colon + 1) - text));
            continue;
        }
        const char *meant = colon ? faults_nearest(told, schema, name) : NULL;
        faults_say(told, entity_line_at(motion, (size_t)(name - text)), FAULT_WARNING,
                   PAGE_MIXER ": %.80s: is ignored; %s%s%s", name,
                   meant   ? "did you mean \""
                   : colon ? "there is no such property"
                           : "expected a name, a colon and a value, as in clip: Run",
                   meant ? meant : "", meant ? "\"?" : "");
    } while (next);
    const char *name = NULL;
    json_t *place = NULL;
    json_object_foreach(values, name, place) {
        size_t at = (size_t)json_integer_value(place);
        fault_level level;
        const char *fault =
            judge((value_kind)json_integer_value(json_object_get(schema, name)), text + at, &level);
        if (!fault) continue;
        faults_say(told, entity_line_at(motion, at), level, PAGE_MIXER ": %s: %s (at \"%.80s\")",
                   name, fault, text + at);
    }
    free(text);
    json_decref(values);
    json_decref(schema);
}
