/* Timelines of number motions, and totals of their events. */
#ifndef TESTING_TIMELINES_H
#define TESTING_TIMELINES_H

#include <stdio.h>

#include "support/clips.h"

static inline inb_target new_number(inb_world *world) {
    const inb_target_def def = inb_target_defaults(INB_TYPE_NUMBER);
    inb_target target;
    assert_ok(inb_target_add(world, &def, &target));
    return target;
}

static inline float number_of(inb_world *world, inb_target target) {
    float value[4];
    assert_ok(inb_target_get(world, target, INB_TYPE_NUMBER, value));
    return value[0];
}

/* `text` is keyframes with no `attribute`. `def` has everything but the clip. */
static inline inb_motion add_number_motion(inb_world *world, inb_motion_def def, const char *text) {
    char whole[200];
    snprintf(whole, sizeof whole, "attribute: x; %s", text);
    def.clip = clip_of(whole);
    inb_motion motion;
    assert_ok(inb_motion_add(world, &def, &motion));
    inb_clip_release(def.clip);
    return motion;
}

static inline inb_motion_def motion_on(inb_target target, bool idle) {
    inb_motion_def def = inb_motion_defaults(NULL);
    def.targets[INB_CHANNEL_VALUE] = target;
    def.idle = idle;
    return def;
}

static inline inb_motion play_on(inb_world *world, inb_target target, const char *text) {
    return add_number_motion(world, motion_on(target, false), text);
}

static inline inb_motion place_on(inb_world *world, inb_motion timeline, inb_target target,
                                  const char *text, double at) {
    const inb_motion child = add_number_motion(world, motion_on(target, true), text);
    assert_ok(inb_timeline_place(world, timeline, child, at));
    return child;
}

static inline inb_motion new_timeline(inb_world *world, int32_t repeat) {
    inb_timeline_def def = inb_timeline_defaults();
    def.repeat = repeat;
    inb_motion timeline;
    assert_ok(inb_timeline_add(world, &def, &timeline));
    return timeline;
}

static inline inb_motion nest_timeline(inb_world *world, inb_motion parent, int32_t repeat,
                                       double at) {
    const inb_motion timeline = new_timeline(world, repeat);
    assert_ok(inb_timeline_place(world, parent, timeline, at));
    return timeline;
}

static inline inb_motion new_mark(inb_world *world, inb_motion timeline, const char *name,
                                  double at) {
    inb_motion mark;
    assert_ok(inb_timeline_mark(world, timeline, name, at, &mark));
    return mark;
}

static inline uint32_t event_count(const inb_world *world) {
    uint32_t count;
    inb_world_events(world, &count);
    return count;
}

/* How many times an event happened in the last step. */
static inline uint64_t occurrences(const inb_world *world, inb_motion motion, inb_event_kind kind) {
    uint32_t count;
    const inb_event *events = inb_world_events(world, &count);
    uint64_t total = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (events[i].motion.index == motion.index && events[i].kind == kind)
            total += inb_world_event_counts(world)[i];
    }
    return total;
}

#endif
