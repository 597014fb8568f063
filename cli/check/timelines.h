/* A page's timelines, and whether each motion that joins one finds it and its place there. */
#ifndef CLI_CHECK_TIMELINES_H
#define CLI_CHECK_TIMELINES_H

#include "check/entity.h"

typedef struct timelines {
    json_t
        *by_selector; /* from `#id`, `.class` or a tag to a set of labels, or null if unreadable */
    json_t *labels;   /* of them all */
    bool any, any_wrong;
    inb_world *world; /* with one empty timeline, which reads positions */
    inb_motion empty;
} timelines;

void timelines_find(timelines *self, const page *source);
void timelines_check(const timelines *self, entity_motion *member, faults *told);
void timelines_free(timelines *self);

#endif
