#include "fit/estimate.h"

#include <math.h>

#include "fit/vector.h"

#define LEAST_TRIALS 16
#define MOST_TRIALS 48
#define AFFORDABLE 64 /* keys in each stretch, were the whole just at the limit */

/* From 0 to 1 over the breaks, each piece taking an equal part. */
static double time_at(const break_list *breaks, double part) {
    double place = part * (double)(breaks->count - 1);
    size_t piece = (size_t)fmin(place, (double)(breaks->count - 2));
    const double *ends = breaks->times + piece;
    return fmin(ends[0] + (ends[1] - ends[0]) * (place - (double)piece), ends[1]);
}

bool estimate_exceeds(const break_list *breaks, estimate_counter *count, const void *source,
                      size_t limit) {
    if (breaks->overflowed) return true;
    double share = AFFORDABLE / (double)limit;
    double sum = 0;
    double squares = 0;
    for (int trials = 1; breaks->count > 1 && trials <= MOST_TRIALS; trials++) {
        double part = fmod(trials * GOLDEN_RATIO, 1) * (1 - share);
        double from = time_at(breaks, part);
        double to = time_at(breaks, part + share);
        /* Two of the keys are there only because the stretch was cut out. */
        double keys = (double)count(source, from, to, (size_t)3 * AFFORDABLE) - 2;
        sum += keys;
        squares += keys * keys;
        double mean = sum / trials;
        double doubt = sqrt(fmax(squares / trials - mean * mean, 0) / trials);
        if (trials >= LEAST_TRIALS && mean - 3 * doubt > AFFORDABLE) return true;
    }
    return false;
}
