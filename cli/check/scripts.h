/* What a page's scripts might add to its markup. They are never run, so this goes by their words.
 */
#ifndef CLI_CHECK_SCRIPTS_H
#define CLI_CHECK_SCRIPTS_H

#include <gumbo.h>
#include <jansson.h>
#include <stdbool.h>

typedef struct page_scripts {
    bool present; /* any code but A-Frame and inbetween themselves */
    bool replace_animation;
    json_t *words; /* in lower case; of `name__id`, only `__id` */
} page_scripts;

void scripts_read_tag(page_scripts *self, const GumboElement *script);

/* For one that is no motion: a handler, a framework's binding, or some component's settings. */
void scripts_read_attribute(page_scripts *self, const GumboAttribute *attribute);
void scripts_read_words(page_scripts *self, const char *text);

bool scripts_mention(const page_scripts *self, const char *word);

#endif
