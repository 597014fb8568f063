/* Names, and sets of them, which are the keys of a JSON object. */
#ifndef CLI_CHECK_WORDS_H
#define CLI_CHECK_WORDS_H

#include <jansson.h>
#include <stdbool.h>

#define WORDS_SPACES " \t\r\n\f"

/* With a terminator. The caller frees it. */
char *words_copy(const char *text, size_t length);

/* In place, and only A to Z, as HTML does to an attribute's name. */
char *words_lower(char *text);

/* False if it was there already. */
bool words_add(json_t *set, const char *word);

/* The key that a slip or two of the hand would turn into `word`, or NULL. */
const char *words_nearest(json_t *set, const char *word);

#endif
