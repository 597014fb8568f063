/* What is wrong with one page, printed as `file:line: message`. */
#ifndef CLI_CHECK_FAULTS_H
#define CLI_CHECK_FAULTS_H

#include <jansson.h>

#include "support/report.h"

typedef enum fault_level { FAULT_WARNING, FAULT_ERROR } fault_level;

typedef struct faults {
    const char *path;
    json_t *said; /* a mixin's fault is told once, however many elements use it */
    size_t searches;
    bool failed;
} faults;

void faults_say(faults *self, size_t line, fault_level level, const char *format, ...)
    CLI_PRINTF(4);

/* As words_nearest, for a page's first faults only, as each search may cost as much as the page. */
const char *faults_nearest(faults *self, json_t *set, const char *word);

#endif
