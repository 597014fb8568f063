/* Walks a clip's delay, cycles, keys and gaps. Every tween has its own start, so jumps are free. */
#include "dcl/walk.h"

#include <math.h>
#include <stdlib.h>

#include "dcl/fit.h"
#include "fit/breaks.h"

typedef struct walk {
    dcl_plan *plan;
    inb_keyframes_def def;
    double *keys;
    bool eases_cycle;
    break_list corners; /* where in a cycle, 0 to 1, the motion passes a key */
    int64_t start, end; /* the time that the plan covers */
} walk;

static int64_t nanoseconds(double ms) { return llround(ms * 1e6); }

static const float *key_value(const walk *path, uint32_t index) {
    if (index > 0) return path->def.to + (size_t)(index - 1) * inb_type_width(path->def.type);
    return path->def.from ? path->def.from : path->plan->target->initial.value;
}

/* At a constant pace, a straight path reaches each value by its share of the length. */
static void space_keys_by_length(walk *path) {
    uint32_t last = path->def.to_count;
    path->keys[0] = 0;
    for (uint32_t i = 1; i <= last; i++) {
        double square = 0;
        for (uint32_t j = 0; j < inb_type_width(path->def.type); j++) {
            square += pow((double)key_value(path, i)[j] - key_value(path, i - 1)[j], 2);
        }
        path->keys[i] = path->keys[i - 1] + sqrt(square);
    }
    for (uint32_t i = 1; i <= last; i++) {
        path->keys[i] = path->keys[last] > 0 ? path->keys[i] / path->keys[last] : 1;
    }
}

static double progress_at(const void *source, double fraction) {
    const walk *path = source;
    return path->eases_cycle ? inb_ease(path->def.easings, fraction) : fraction;
}

/* An easing over the cycle moves the keys in time, and may cross one more than once. */
static void find_corners(walk *path) {
    /* Overshoot runs on past a key at either end, with no corner. */
    size_t first = count_up_to(path->keys, path->def.to_count + 1, 0);
    size_t end = count_up_to(path->keys, path->def.to_count + 1, nextafter(1, 0));
    path->corners.limit = (size_t)2 * INB_MAX_KEYS;
    breaks_add_crossings(&path->corners, (fit_timing){progress_at, path}, 0, 1, 1024,
                         path->keys + first, end - first);
    breaks_settle(&path->corners, 0, 1);
}

static uint32_t segment_at(const walk *path, double fraction) {
    double progress = progress_at(path, fraction);
    return (uint32_t)count_up_to(path->keys + 1, path->def.to_count - 1, progress);
}

static void cover(const walk *path, int64_t start, int64_t end, uint32_t segment) {
    const inb_keyframes_def *def = &path->def;
    uint32_t easing = segment < def->easing_count ? segment : def->easing_count - 1;
    dcl_stretch stretch = {start > path->start ? start : path->start,
                           end < path->end ? end : path->end,
                           {key_value(path, segment), key_value(path, segment + 1)},
                           def->easing_count > 0 ? def->easings[easing].curve : INB_EASE_LINEAR};
    dcl_plan_fit(path->plan, &stretch);
}

static void cover_cycle(const walk *path, int64_t start, int64_t length, bool mirrored) {
    size_t count = path->corners.count - 1;
    for (size_t i = 0; i < count; i++) {
        const double *ends = path->corners.times + (mirrored ? count - 1 - i : i);
        int64_t from = llround(ends[0] * (double)length);
        int64_t to = llround(ends[1] * (double)length);
        cover(path, start + (mirrored ? length - to : from),
              start + (mirrored ? length - from : to), segment_at(path, (ends[0] + ends[1]) / 2));
    }
}

/*
 * With a forwards fill, the first delay leaves the target alone and each later one holds a cycle's
 * end. A continuous tween with no speed is both, so a loop can come round to it.
 */
static void cover_delay(const walk *path, int64_t delay) {
    if (delay <= path->start) return;
    if (path->def.fill != INB_FILL_FORWARDS) {
        cover(path, path->start, delay, 0);
        return;
    }
    inb_tween_def wait = inb_tween_defaults();
    wait.mode = INB_TWEEN_MOVE_CONTINUOUS;
    wait.direction[1] = 1;
    wait.duration = (double)(delay - path->start) / 1e6;
    dcl_plan_add(path->plan, &wait);
}

/* A last tween of no length, if the clip ends on a value that its path does not. */
static void cover_end(const walk *path) {
    dcl_plan *plan = path->plan;
    inb_pose rest = dcl_target_sample(plan->target, path->end);
    inb_pose reached = dcl_target_sample(plan->target, path->end - 1);
    inb_clip *last = NULL;
    if (plan->count > 0) inb_clip_from_tween(&plan->steps[plan->count - 1], NULL, &last, NULL);
    if (last) inb_clip_sample(last, &reached, INB_MAX_TIME, &reached);
    bool waits = last && plan->steps[plan->count - 1].mode == INB_TWEEN_MOVE_CONTINUOUS;
    if (!last || waits || dcl_target_distance(plan->target, &rest, &reached) > 1e-6) {
        inb_tween_def jump = dcl_target_tween(plan->target, &rest, &rest, 0);
        dcl_plan_add(plan, &jump);
    }
    inb_clip_release(last);
}

static void cover_cycles(const walk *path, int64_t delay, int64_t cycle, int64_t stride,
                         bool mirrors) {
    dcl_plan *plan = path->plan;
    /* Cycles are alike two apart, so whole ones are fitted twice and then copied. */
    struct {
        size_t first, end;
    } fitted[2] = {{0, 0}, {0, 0}};
    for (int64_t index = delay < 0 ? -delay / stride : 0;
         delay + index * stride < path->end && !dcl_plan_is_full(plan); index++) {
        int64_t start = delay + index * stride;
        bool whole = start >= path->start && start + stride <= path->end;
        size_t first = plan->count;
        for (size_t i = fitted[index % 2].first; whole && i < fitted[index % 2].end; i++) {
            inb_tween_def step = plan->steps[i];
            dcl_plan_add(plan, &step);
        }
        if (plan->count > first) continue;
        cover_cycle(path, start, cycle, mirrors && index % 2 == 1);
        cover(path, start + cycle, start + stride, 0);
        fitted[index % 2].first = first;
        fitted[index % 2].end = whole ? plan->count : first;
    }
}

static void cover_all(walk *path, const inb_clip_info *info) {
    dcl_plan *plan = path->plan;
    int64_t delay = nanoseconds(info->delay);
    int64_t cycle = nanoseconds(info->cycle);
    double wait = path->def.repeat_delay;
    int64_t gap = nanoseconds(fmax(wait == INB_AUTO ? info->delay : wait, 0));
    int64_t stride = cycle + gap;
    bool endless = path->def.repeat == INB_FOREVER;
    plan->loops = endless && stride > 0;
    plan->wait = plan->loops && delay > gap ? delay - gap : 0;
    path->start = plan->wait;
    path->end = plan->loops ? path->start + nanoseconds(info->period)
                            : nanoseconds(fmax(endless ? info->delay : info->duration, 0));

    cover_delay(path, delay);
    if (stride > 0) cover_cycles(path, delay, cycle, stride, info->mirrors);
    if (!plan->loops) cover_end(path);
}

void dcl_plan_build(dcl_plan *plan, const inb_keyframes_def *given) {
    inb_clip_info info = inb_clip_describe(plan->target->clip);
    walk path = {.plan = plan, .def = inb_keyframes_defaults()};
    path.keys = cli_allocate(NULL, info.key_count, sizeof *path.keys);
    inb_clip_get_keyframes(plan->target->clip, &path.def, path.keys);
    if (given->pace == INB_PACE_CONSTANT) space_keys_by_length(&path);
    bool timed = given->key_count > 0 || given->duration_count > 0 || given->easing_count > 1;
    path.eases_cycle = path.def.easing_count > 0 &&
                       (given->ease_over ? given->ease_over == INB_EASE_OVER_CYCLE : !timed);
    find_corners(&path);
    cover_all(&path, &info);
    free(path.corners.times);
    free(path.keys);
}
