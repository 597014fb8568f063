#include "check/faults.h"

#include <stdarg.h>
#include <stdio.h>

#include "check/words.h"

#define MOST_SEARCHES 100

void faults_say(faults *self, size_t line, fault_level level, const char *format, ...) {
    char text[640];
    int length = snprintf(text, sizeof text, "%zu: %s", line, level ? "" : "warning: ");
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text + length, sizeof text - (size_t)length, format, arguments);
    va_end(arguments);
    for (char *at = text; (at = strpbrk(at, "\r\n"));) *at = ' ';
    self->failed |= level == FAULT_ERROR;
    if (words_add(self->said, text)) printf("%s:%s\n", self->path, text);
}

const char *faults_nearest(faults *self, json_t *set, const char *word) {
    return self->searches++ < MOST_SEARCHES ? words_nearest(set, word) : NULL;
}
