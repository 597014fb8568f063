#include "x3d/field.h"

#include <ctype.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <strings.h>

#include "fit/array.h"

#define SEPARATORS " ,\t\r\n"

void x3d_name_file(xmlDoc *document, const char *file) { document->_private = (void *)file; }

static void report(const xmlNode *element, bool fatal, const char *format, va_list arguments) {
    char message[512];
    vsnprintf(message, sizeof message, format, arguments);
    const char *name = x3d_field(element, "DEF");
    if (!*name) name = x3d_field(element, "name");
    fprintf(stderr, "%s:%ld: %s: %.60s", (const char *)element->doc->_private,
            xmlGetLineNo(element), fatal ? "error" : "warning", element->name);
    if (*name) fprintf(stderr, " \"%.60s\"", name);
    fprintf(stderr, ": %s\n", message);
}

void x3d_warn(const xmlNode *element, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(element, false, format, arguments);
    va_end(arguments);
}

bool x3d_refuse(const xmlNode *element, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(element, true, format, arguments);
    va_end(arguments);
    return false;
}

bool x3d_is(const xmlNode *element, const char *type) {
    return strcasecmp((const char *)element->name, type) == 0;
}

const char *x3d_field(const xmlNode *element, const char *name) {
    for (const xmlAttr *attribute = element->properties; attribute; attribute = attribute->next) {
        const xmlNode *text = attribute->children;
        if (strcasecmp((const char *)attribute->name, name) == 0 && text && text->content) {
            return (const char *)text->content;
        }
    }
    return "";
}

/* Cuts a text short between two characters of UTF-8. */
static int shortened(const char *text, size_t length, size_t most) {
    if (length <= most) return (int)length;
    while (most > 0 && (text[most] & 0xc0) == 0x80) most--;
    return (int)most;
}

bool x3d_numbers(const xmlNode *element, const char *name, size_t width, number_list *numbers) {
    *numbers = (number_list){0};
    size_t capacity = 0;
    const char *at = x3d_field(element, name);
    for (size_t length = 0; *(at += strspn(at, SEPARATORS)); at += length) {
        length = strcspn(at, SEPARATORS);
        char *end = NULL;
        double number = strtod(at, &end);
        if (end != at + length || strspn(at, "0123456789+-.eE") < length) {
            return x3d_refuse(element, "%s has \"%.*s\", which is not a number", name,
                              shortened(at, length, 40), at);
        }
        if (fabs(number) > INB_MAX_VALUE) {
            return x3d_refuse(element, "%s has %.*s, which is too large", name,
                              shortened(at, length, 40), at);
        }
        if (numbers->count == INB_MAX_KEYS * width) {
            return x3d_refuse(element, "%s has more than %d values", name, INB_MAX_KEYS);
        }
        numbers->at = array_grow(numbers->at, numbers->count, &capacity, sizeof number);
        numbers->at[numbers->count++] = number;
    }
    return numbers->count % width == 0 ||
           x3d_refuse(element, "%s has %zu numbers, and each value takes %zu", name, numbers->count,
                      width);
}

bool x3d_number(const xmlNode *element, const char *name, double *number) {
    number_list numbers;
    bool read = x3d_numbers(element, name, 1, &numbers);
    if (read && numbers.count == 1) *number = numbers.at[0];
    free(numbers.at);
    return read && (numbers.count <= 1 ||
                    x3d_refuse(element, "%s must be one number, with a point for decimals", name));
}

bool x3d_flag(const xmlNode *element, const char *name, bool *flag) {
    char word[8] = "";
    char more = 0;
    int count = sscanf(x3d_field(element, name), "%7s %c", word, &more);
    if (count < 1) return true;
    *flag = strcasecmp(word, "true") == 0;
    return (count == 1 && (*flag || strcasecmp(word, "false") == 0)) ||
           x3d_refuse(element, "%s must be true or false", name);
}

void x3d_plain_name(const char *name, char *buffer, size_t capacity) {
    int length = shortened(name, strlen(name), capacity - 1);
    for (int i = 0; i < length; i++) {
        unsigned char byte = (unsigned char)name[i];
        buffer[i] = (char)(byte >= 0x80 || isalnum(byte) || byte == '-' ? byte : '_');
    }
    buffer[length] = '\0';
}
