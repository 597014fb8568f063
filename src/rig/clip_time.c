/*
 * From a clock's time to a position in a clip. For most instances the clip time is simply the
 * clock's time. Two kinds have a timing of their own, and a clip time that is linear in the
 * clock's: a blend, whose pace depends on its value, and a clip that loops within one run on a
 * timeline.
 */
#include "rig/rig.h"

static int64_t round_time(double time) {
    time = inb_clamp(time, -(double)INB_MAX_NS, (double)INB_MAX_NS);
    return (int64_t)(time + (time < 0 ? -0.5 : 0.5));
}

inb_timing inb_clip_time_timing(const inb_play_def *def, const inb_timing *clock) {
    if (!inb_has_own_timing(def)) return *clock;
    const bool blends = def->clip_count > 1;
    return (inb_timing){
        .duration = inb_nanoseconds(blends ? INB_BLEND_CYCLE : def->range_end - def->range_start),
        .gap = blends ? 0 : inb_nanoseconds(def->repeat_delay),
        .repeat = def->repeat,
        .yoyo = def->yoyo,
        .runs_backwards = true,
    };
}

int64_t inb_instance_elapsed(const inb_clip_instance *instance, int64_t when) {
    const inb_play_def *def = &instance->def;
    const inb_world *world = instance->rig->world;
    const inb_timing clock = inb_timing_of(world, instance->motion.index);
    const int64_t end = inb_timing_end(&clock);
    int64_t time = inb_slot_time(world, instance->motion.index, when);
    if (time > end) time = end;
    if (time < 0 && !clock.runs_backwards) time = 0;
    if (inb_has_own_timing(def) && time >= 0) time = time > clock.delay ? time - clock.delay : 0;
    if (!inb_loops_within_run(def)) return time;
    return round_time(def->time * 1e6 + (double)time * def->speed);
}

int64_t inb_instance_clip_time(const inb_clip_instance *instance, int64_t when) {
    const int64_t elapsed = inb_instance_elapsed(instance, when);
    if (!inb_is_blend(instance)) return elapsed;
    const double since = (double)(elapsed - instance->anchor_elapsed);
    return round_time((double)instance->anchor_time + since * instance->pace);
}

inb_playhead inb_instance_playhead(const inb_clip_instance *instance, int64_t when) {
    const inb_world *world = instance->rig->world;
    if (!inb_has_own_timing(&instance->def)) {
        return inb_timing_playhead(&instance->timing,
                                   inb_slot_time(world, instance->motion.index, when));
    }
    const int64_t time = inb_instance_clip_time(instance, when);
    inb_playhead playhead = inb_timing_playhead(&instance->timing, time);
    if (!inb_loops_within_run(&instance->def) || playhead.phase != INB_PHASE_ACTIVE ||
        playhead.cycle <= 0 || playhead.validity.before >= INB_TIME_TOLERANCE) {
        return playhead;
    }
    /* A run that ends with a cycle holds the end of that cycle, not the start of the next. */
    const inb_timing clock = inb_timing_of(world, instance->motion.index);
    const int64_t soon = inb_slot_time(world, instance->motion.index, when) + INB_TIME_TOLERANCE;
    if (instance->def.speed > 0 && soon >= inb_timing_end(&clock)) {
        playhead = inb_timing_playhead(&instance->timing, time - INB_TIME_TOLERANCE);
        playhead.offset = playhead.mirrored ? 0 : instance->timing.duration;
    }
    return playhead;
}

inb_clip_position inb_instance_position(const inb_clip_instance *instance, int64_t when) {
    const inb_playhead playhead = inb_instance_playhead(instance, when);
    const int64_t duration = instance->timing.duration;
    return (inb_clip_position){playhead.cycle,
                               duration > 0 ? (double)playhead.offset / (double)duration : 1};
}

inb_clip_position inb_own_position(const inb_clip_instance *instance, const inb_weighted_clip *clip,
                                   int64_t when) {
    if (!clip->keeps_own_time) return inb_instance_position(instance, when);
    const int64_t duration = inb_nanoseconds(clip->length);
    if (duration == 0) return (inb_clip_position){0, 1};
    const inb_timing timing = {.duration = duration, .repeat = INB_FOREVER, .runs_backwards = true};
    const inb_playhead playhead =
        inb_timing_playhead(&timing, inb_instance_elapsed(instance, when));
    return (inb_clip_position){playhead.cycle, (double)playhead.offset / (double)duration};
}

int64_t inb_when_clip_reaches(const inb_clip_instance *instance, int64_t since, int64_t time) {
    const inb_play_def *def = &instance->def;
    const inb_world *world = instance->rig->world;
    if (inb_has_own_timing(def)) {
        double elapsed = (double)time;
        if (inb_is_blend(instance) && instance->pace > 0) {
            const double ahead = (double)(time - instance->anchor_time) / instance->pace;
            elapsed = (double)instance->anchor_elapsed + ahead;
        }
        if (inb_loops_within_run(def)) elapsed = (elapsed - def->time * 1e6) / def->speed;
        const int64_t delay = inb_timing_of(world, instance->motion.index).delay;
        /* An elapsed time of 0 lasts through the delay, which a clock can enter from below 0. */
        const bool from_below = inb_slot_time(world, instance->motion.index, since) < 0;
        const bool is_before_delay = elapsed < 0 || (elapsed == 0 && from_below);
        time = round_time(elapsed) + (is_before_delay && !inb_loops_within_run(def) ? 0 : delay);
    }
    const int64_t when = inb_when_time_reaches(world, instance->motion.index, since, time);
    return when < world->time.now ? when : world->time.now;
}

void inb_blend_restart(inb_clip_instance *instance) {
    instance->anchor_time = instance->anchor_elapsed = 0;
    instance->pace = inb_blend_pace(instance);
}

void inb_blend_hold_pace(inb_clip_instance *instance, int64_t when) {
    const double pace = inb_blend_pace(instance);
    if (pace == instance->pace) return;
    instance->anchor_time = inb_instance_clip_time(instance, when);
    instance->anchor_elapsed = inb_instance_elapsed(instance, when);
    instance->pace = pace;
}
