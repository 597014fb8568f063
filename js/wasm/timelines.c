/* Timelines and staggers. Whatever adds a motion leaves its handle among the results. */
#include "exports.h"

#include "clock/clock.h"

EXPORT(inb_status, timeline_add,
       (inb_world * world, uint32_t flags, double speed, int32_t repeat, double delay,
        double repeat_delay)) {
    inb_timeline_def def = inb_timeline_defaults();
    def.paused = flags & FLAG_PAUSED;
    def.idle = flags & FLAG_IDLE;
    def.yoyo = flags & FLAG_YOYO;
    def.group = flags & FLAG_GROUP;
    def.speed = speed;
    def.repeat = repeat;
    def.delay = delay;
    def.repeat_delay = repeat_delay;
    inb_motion timeline;
    const inb_status status = inb_timeline_add(world, &def, &timeline);
    RESULTS(timeline.index, timeline.generation);
    return status;
}

EXPORT(inb_status, timeline_place,
       (inb_world * world, uint32_t timeline, uint32_t child, double at)) {
    return inb_timeline_place(world, inb_handle_of(world, timeline), inb_handle_of(world, child),
                              at);
}

EXPORT(inb_status, timeline_mark,
       (inb_world * world, uint32_t timeline, double at, const char *name)) {
    inb_motion mark;
    const inb_status status =
        inb_timeline_mark(world, inb_handle_of(world, timeline), name, at, &mark);
    RESULTS(mark.index, mark.generation);
    return status;
}

/* Negative, with an error, if it cannot be found. */
EXPORT(double, timeline_find,
       (const inb_world *world, uint32_t timeline, const char *text, size_t length)) {
    double at = -1;
    inb_timeline_find(world, inb_handle_of(world, timeline), text, length, &at, &inb_js.error);
    return at;
}

/* `easing` is a spec whose keyframes have one, or NULL. */
EXPORT(inb_status, stagger,
       (double *delays, uint32_t count, double amount, bool is_total, inb_stagger_from from,
        double index, uint32_t columns, uint32_t seed, const inb_spec *easing)) {
    inb_stagger_def def = inb_stagger_defaults();
    *(is_total ? &def.total : &def.each) = amount;
    def.from = from;
    def.index = index;
    def.columns = columns;
    def.seed = seed;
    def.easing = easing ? easing->keyframes->easings : NULL;
    return inb_stagger(&def, count, delays);
}
