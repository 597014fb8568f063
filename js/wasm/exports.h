/*
 * What the files of wasm exports share. Results that do not fit a return value come back in one
 * scratch area, which js/engine/engine.ts reads. A module has one thread, so it can be static.
 */
#ifndef INB_WASM_EXPORTS_H
#define INB_WASM_EXPORTS_H

#include <inbetween/inbetween.h>

#include "commands.h"

/* Defines a function that JavaScript calls as `name`. The build finds it at the start of a line. */
#define EXPORT(type, name, parameters)                                                             \
    type inb_js_##name parameters;                                                                 \
    type inb_js_##name parameters

/* How many changes the host takes at once: few enough to stay in the nearest cache. */
#define INB_BATCH_CHANGES 128

typedef struct inb_js_scratch {
    double results[32];
    uint32_t list_length;
    inb_pose pose;
    inb_error error;
    inb_change batch[INB_BATCH_CHANGES];
} inb_js_scratch;

extern inb_js_scratch inb_js;

/* Gives JavaScript a list of numbers, so that it need not know the layout of any struct. */
#define RESULTS(...)                                                                               \
    do {                                                                                           \
        const double results[] = {__VA_ARGS__};                                                    \
        _Static_assert(sizeof results <= sizeof inb_js.results, "too many results");               \
        memcpy(inb_js.results, results, sizeof results);                                           \
    } while (0)

/* Completes a definition, adds it, and leaves the handle among the results. */
inb_status inb_js_add_motion(inb_world *world, inb_motion_def *def, double time, double speed,
                             uint32_t flags);

/* NaN leaves `time` or `duration` at its default. */
inb_placement_def inb_js_placement(double at, double time, double duration);

#define ADDRESS(pointer) ((double)(uintptr_t)(pointer))

#endif
