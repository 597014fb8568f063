/* Tells from a few short stretches of a curve that the whole would take too many keys. */
#ifndef CLI_FIT_ESTIMATE_H
#define CLI_FIT_ESTIMATE_H

#include "fit/breaks.h"

/* The keys that a stretch takes. It may stop counting at `most`. */
typedef size_t estimate_counter(const void *source, double from, double to, size_t most);

/* True only beyond reasonable doubt. The breaks are settled. */
bool estimate_exceeds(const break_list *breaks, estimate_counter *count, const void *source,
                      size_t limit);

#endif
