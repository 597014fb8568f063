#include "check/scripts.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "check/words.h"

static bool is_in_word(char c) {
    return isalnum((unsigned char)c) || c == '_' || c == '-' || (c & 0x80);
}

static const char *key_of(const char *word) {
    const char *id = strstr(word, "__");
    return id ? id : word;
}

void scripts_read_words(page_scripts *self, const char *text) {
    while (*text) {
        size_t length = 0;
        while (is_in_word(text[length])) length++;
        if (length > 0) {
            char *word = words_lower(words_copy(text, length));
            words_add(self->words, key_of(word));
            free(word);
        }
        text += length > 0 ? length : 1;
    }
}

bool scripts_mention(const page_scripts *self, const char *word) {
    char *lower = words_lower(words_copy(word, strlen(word)));
    bool found = self->present && json_object_get(self->words, key_of(lower));
    free(lower);
    return found;
}

static bool is_known_library(const char *address) {
    static const char *const files[] = {"aframe.js",   "aframe.min.js",  "aframe-master*",
                                        "aframe@*",    "aframe-v[0-9]*", "inbetween-aframe*",
                                        "inbetween@*", "inbetween",      "inbetween-keyframes*"};
    char *path = words_copy(address, strcspn(address, "?#"));
    const char *slash = strrchr(path, '/');
    bool known = false;
    for (size_t i = 0; i < sizeof files / sizeof *files; i++)
        known |= fnmatch(files[i], slash ? slash + 1 : path, 0) == 0;
    free(path);
    return known;
}

static const char *value_of(const GumboElement *element, const char *name) {
    const GumboAttribute *attribute = gumbo_get_attribute(&element->attributes, name);
    return attribute ? attribute->value : "";
}

void scripts_read_tag(page_scripts *self, const GumboElement *script) {
    const char *type = value_of(script, "type");
    if (strstr(type, "json") || strstr(type, "importmap") || strstr(type, "shader")) return;
    const char *replaced = value_of(script, "data-replace");
    for (; (replaced = strstr(replaced, "animation")); replaced++)
        self->replace_animation |= !is_in_word(replaced[strlen("animation")]);
    const char *address = value_of(script, "src");
    self->present |= *address && !is_known_library(address);
    for (unsigned i = 0; i < script->children.length; i++) {
        const GumboNode *child = script->children.data[i];
        if (child->type != GUMBO_NODE_TEXT && child->type != GUMBO_NODE_CDATA) continue;
        self->present = true;
        scripts_read_words(self, child->v.text.text);
    }
}

void scripts_read_attribute(page_scripts *self, const GumboAttribute *attribute) {
    const char *name = attribute->name;
    bool is_code = strncmp(name, "on", 2) == 0 || strpbrk(name, ":@[");
    self->present |= is_code && !strstr(name, "xml");
    if (is_code) scripts_read_words(self, name);
    if (is_code || strstr(attribute->value, "__")) scripts_read_words(self, attribute->value);
}
