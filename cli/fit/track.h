/* Turns a curve into few keys that stay within a tolerance of it. */
#ifndef CLI_FIT_TRACK_H
#define CLI_FIT_TRACK_H

#include "fit/curve.h"

typedef struct track_key {
    double time; /* a jump is two keys at one time, or as good as one */
    vector value;
    vector leave, arrive; /* cubic: the slopes of the segment before this key, by its fraction */
    bool jumps;           /* that segment takes no time to speak of */
} track_key;

/* Between keys, a linear track of quaternions is a slerp and a cubic one is normalised. */
typedef struct fit_track {
    track_key *keys;
    size_t count, capacity;
    bool cubic;
    bool exact;   /* nothing but rounding parts it from the curve */
    double error; /* the largest that was seen */
    double grain; /* the coarsest rounding that was met, which no tolerance gets below */
} fit_track;

typedef struct fit_goal {
    bool cubic;
    bool only_exact; /* give up unless every piece between breaks is exact at first sight */
    double tolerance;
    size_t limit; /* of keys */
} fit_goal;

/* False, with nothing to free, if the goal cannot be met. */
bool track_fit(const fit_curve *curve, fit_goal goal, fit_track *track);

/* Whether a few short stretches show that track_fit would pass the limit. */
bool track_is_hopeless(const fit_curve *curve, fit_goal goal);

#endif
