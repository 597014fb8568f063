/* Timelines. An export that adds a motion leaves the motion's two numbers among the results. */
#include "exports.h"

#include "binding.h"

EXPORT(inb_status, timeline_add,
       (inb_world * world, uint32_t flags, double speed, int32_t repeat, double delay,
        double repeat_delay)) {
    inb_timeline_def def = inb_timeline_defaults();
    def.paused = flags & INB_JS_FLAG_PAUSED;
    def.idle = flags & INB_JS_FLAG_IDLE;
    def.yoyo = flags & INB_JS_FLAG_YOYO;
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
       (inb_world * world, uint32_t timeline, uint32_t timeline_generation, uint32_t child,
        uint32_t child_generation, double at, double time, double duration)) {
    const inb_placement_def def = inb_js_placement(at, time, duration);
    return inb_timeline_adopt(world, (inb_motion){timeline, timeline_generation},
                              (inb_motion){child, child_generation}, &def);
}

EXPORT(inb_status, timeline_mark,
       (inb_world * world, uint32_t index, uint32_t generation, double at, const char *name)) {
    inb_motion mark;
    const inb_status status =
        inb_timeline_mark(world, (inb_motion){index, generation}, name, at, &mark);
    RESULTS(mark.index, mark.generation);
    return status;
}

/* Negative, with an error in the scratch area, if the position cannot be found. */
EXPORT(double, timeline_find,
       (const inb_world *world, uint32_t index, uint32_t generation, const char *text,
        size_t length)) {
    double at = -1;
    inb_timeline_find(world, (inb_motion){index, generation}, text, length, &at, &inb_js.error);
    return at;
}

/* Leaves the mark's position among the results. */
EXPORT(int32_t, timeline_crossing,
       (const inb_world *world, uint32_t index, uint32_t generation, double from, double to)) {
    return inb_timeline_crossing(world, (inb_motion){index, generation}, from, to, inb_js.results);
}
