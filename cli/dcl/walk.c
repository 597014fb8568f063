/* Walks a clip's delay, cycles, keys and gaps. Every tween has its own start, so jumps are free. */
#include "dcl/walk.h"

#include <math.h>
#include <stdlib.h>

#include "dcl/fit.h"
#include "fit/estimate.h"
#include "fit/keys.h"

typedef struct walk {
    dcl_plan *plan;
    clip_keys keys;
    break_list corners; /* where in a cycle, 0 to 1, the motion passes a key */
    int64_t start, end; /* the time that the plan covers */
} walk;

static int64_t nanoseconds(double ms) { return llround(ms * 1e6); }

static void cover(const walk *path, int64_t start, int64_t end, size_t segment) {
    const clip_keys *keys = &path->keys;
    dcl_stretch stretch = {.start = start > path->start ? start : path->start,
                           .end = end < path->end ? end : path->end,
                           .curve = keys_easing(keys, segment)->curve};
    for (size_t i = 0; i < 2; i++) vector_to_floats(keys->values[segment + i], stretch.values[i]);
    stretch.plain = keys->def.interpolation == INB_INTERPOLATION_LINEAR && !keys->eases_cycle &&
                    !keys->def.accumulate && !keys->def.shortest &&
                    path->plan->target->channel != INB_CHANNEL_ROTATION &&
                    inb_clip_describe(path->plan->target->clip).kind == INB_CLIP_KEYFRAMES;
    dcl_plan_fit(path->plan, &stretch);
}

static void cover_cycle(const walk *path, int64_t start, int64_t length, bool mirrored) {
    size_t count = path->corners.count - 1;
    for (size_t i = 0; i < count && !dcl_plan_is_full(path->plan); i++) {
        const double *ends = path->corners.times + (mirrored ? count - 1 - i : i);
        int64_t from = llround(ends[0] * (double)length);
        int64_t to = llround(ends[1] * (double)length);
        cover(path, start + (mirrored ? length - to : from),
              start + (mirrored ? length - from : to),
              keys_segment_at(&path->keys, (ends[0] + ends[1]) / 2));
    }
}

/*
 * With a forwards fill, the first delay leaves the target alone and each later one holds a cycle's
 * end. A continuous tween with no speed is both, so a loop can come round to it.
 */
static void cover_delay(const walk *path, int64_t delay) {
    if (delay <= path->start) return;
    if (path->keys.def.fill != INB_FILL_FORWARDS) {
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
    /* Cycles are alike two apart, so whole ones are fitted twice and then copied, unless they
     * accumulate. */
    struct {
        size_t first, end;
    } fitted[2] = {{0, 0}, {0, 0}};
    for (int64_t index = delay < 0 ? -delay / stride : 0;
         delay + index * stride < path->end && !dcl_plan_is_full(plan); index++) {
        int64_t start = delay + index * stride;
        bool whole =
            start >= path->start && start + stride <= path->end && !path->keys.def.accumulate;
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
    int64_t gap = nanoseconds(path->keys.gap);
    int64_t stride = cycle + gap;
    bool endless = path->keys.def.repeat == INB_FOREVER;
    plan->loops = endless && stride > 0;
    plan->wait = plan->loops && delay > gap ? delay - gap : 0;
    path->start = plan->wait;
    path->end = plan->loops ? path->start + nanoseconds(info->period)
                            : nanoseconds(fmax(endless ? info->delay : info->duration, 0));

    cover_delay(path, delay);
    if (stride > 0) cover_cycles(path, delay, cycle, stride, info->mirrors);
    if (!plan->loops) cover_end(path);
}

/* The tweens for a part of the first cycle. */
static size_t count_tweens(const void *source, double from, double to, size_t most) {
    walk trial = *(const walk *)source;
    dcl_plan plan = *trial.plan;
    plan.limit = most;
    trial.plan = &plan;
    trial.end = INT64_MAX;
    inb_clip_info info = inb_clip_describe(plan.target->clip);
    const double *corners = trial.corners.times;
    for (size_t i = count_up_to(corners, trial.corners.count, from); from < to; i++) {
        double next = fmin(corners[i], to);
        cover(&trial, nanoseconds(info.delay + from * info.cycle),
              nanoseconds(info.delay + next * info.cycle),
              keys_segment_at(&trial.keys, (from + next) / 2));
        from = next;
    }
    free(plan.steps);
    return plan.count;
}

/* A segment that is one eased tween would be many if it were cut, which spoils an estimate. */
static bool can_be_cut(const clip_keys *keys) {
    inb_interpolation interpolation = keys->def.interpolation;
    bool straight = interpolation == INB_INTERPOLATION_LINEAR ||
                    interpolation == INB_INTERPOLATION_SLERP || keys->count == 2;
    for (size_t i = 0; straight && i < keys->def.easing_count; i++) {
        inb_curve curve = keys->def.easings[i].curve;
        if (curve != INB_EASE_LINEAR && easing_is_penner(curve)) return false;
    }
    return true;
}

/* Each stretch between corners takes a tween at least, in each cycle that is played whole. */
static bool is_too_long(const walk *path, const inb_clip_info *info) {
    double stretches = 0;
    for (size_t i = 1; i < path->corners.count; i++) {
        const double *ends = path->corners.times + i - 1;
        stretches += (ends[1] - ends[0]) * info->cycle > 1e-6;
    }
    double played =
        path->keys.def.repeat == INB_FOREVER ? info->period : info->duration - fmax(info->delay, 0);
    double cycles = floor((played + path->keys.gap) / (info->cycle + path->keys.gap));
    if (stretches * cycles > (double)path->plan->limit) return true;
    return info->delay >= 0 && info->cycle > 0 && can_be_cut(&path->keys) &&
           estimate_exceeds(&path->corners, count_tweens, path, path->plan->limit);
}

void dcl_plan_build(dcl_plan *plan) {
    inb_clip_info info = inb_clip_describe(plan->target->clip);
    walk path = {.plan = plan, .corners.limit = (size_t)2 * INB_MAX_KEYS};
    keys_read(plan->target->clip, plan->target->initial.value, &path.keys);
    plan->margin = 2 + (path.keys.blurs_jumps ? nanoseconds(4 * FLT_EPSILON * info.cycle) : 0);
    keys_add_corners(&path.keys, true, &path.corners);
    breaks_settle(&path.corners, 0, 1);
    if (is_too_long(&path, &info)) {
        plan->count = plan->limit + 1;
    } else {
        cover_all(&path, &info);
    }
    free(path.corners.times);
    keys_free(&path.keys);
}
