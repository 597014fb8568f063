#include "check/words.h"

#include <ctype.h>

#include "support/report.h"

#define LONGEST_COMPARED 64

char *words_copy(const char *text, size_t length) {
    return memcpy(cli_allocate(NULL, length + 1, 1), text, length);
}

char *words_lower(char *text) {
    for (char *at = text; *at; at++) *at = (char)tolower((unsigned char)*at);
    return text;
}

bool words_add(json_t *set, const char *word) {
    return !json_object_get(set, word) && json_object_set_new_nocheck(set, word, json_true()) == 0;
}

static bool same(char a, char b) { return tolower((unsigned char)a) == tolower((unsigned char)b); }

/* Whether so many letters added, dropped, changed or swapped make one the other. */
static bool is_within(const char *a, const char *b, int slips) {
    while (*a && same(*a, *b)) a++, b++;
    if (!*a && !*b) return true;
    if (slips-- == 0) return false;
    if ((*a && is_within(a + 1, b, slips)) || (*b && is_within(a, b + 1, slips))) return true;
    if (!*a || !*b) return false;
    return is_within(a + 1, b + 1, slips) ||
           (same(a[0], b[1]) && same(a[1], b[0]) && is_within(a + 2, b + 2, slips));
}

const char *words_nearest(json_t *set, const char *word) {
    size_t length = strlen(word);
    for (int slips = 0; length <= LONGEST_COMPARED && slips <= (length > 4 ? 2 : 1); slips++) {
        for (void *at = json_object_iter(set); at; at = json_object_iter_next(set, at)) {
            if (is_within(word, json_object_iter_key(at), slips)) return json_object_iter_key(at);
        }
    }
    return NULL;
}
