/* Keeps one slot's lane and value in step with its time, by asking the plain evaluator. */
#include "clip/evaluate.h"
#include "clip/keyframes/keyframes.h"
#include "clip/tweens/track.h"
#include "value/value.h"

/* Above this speed an epoch does not fit INB_ROUNDER, and the plain evaluator takes over. */
#define KERNEL_SPEED 500

/* How much a value may change on a round trip through a host that stores radians or bytes. */
#define HOST_ROUNDING 1e-4
#define COLOR_ROUNDING 0.004

static inline inb_channel_run own_run(const inb_world *world, uint32_t slot,
                                      const inb_channel_run *path) {
    static const float unused[4] = {0};
    const inb_record *record = &world->slots.records[slot];
    return (inb_channel_run){
        .clip = record->clip,
        .channel = record->channel,
        .flipped = record->flipped,
        .initial = world->values.initials ? world->values.initials + 4 * (size_t)slot : unused,
        .origin = world->values.origins ? world->values.origins[slot] : NULL,
        .first = record->resumes ? inb_four(world->values.resume_points, slot) : NULL,
        .path = path,
    };
}

inb_channel_run inb_channel_run_of(const inb_world *world, uint32_t slot, inb_channel_run *path) {
    uint32_t first = slot;
    while (!world->slots.records[first].first) first = inb_sibling(world, first);
    *path = own_run(world, first, NULL);
    return own_run(world, slot, path);
}

void inb_slot_store(inb_world *world, uint32_t slot, const float value[4]) {
    memcpy(world->values.current + 4 * (size_t)slot, value, sizeof(float[4]));
    uint32_t conversion = inb_pool_of(world, slot)->format.conversion;
    if (conversion) {
        inb_convert(conversion,
                    memcpy(world->values.converted + 4 * (size_t)slot, value, sizeof(float[4])));
    }
}

void inb_slot_mark(inb_world *world, uint32_t slot) {
    if (world->slots.records[slot].has_target) return;
    world->values.dirty[slot / 64] |= (uint64_t)1 << slot % 64;
    world->values.any_dirty = true;
}

void inb_lane_load_curve(const inb_world *world, const inb_lane_pool *pool, uint32_t lane,
                         float progress) {
    uint32_t slot = pool->slots[lane];
    inb_channel_run run = own_run(world, slot, NULL);
    inb_keys keys = {run.clip, run.initial, world->slots.records[slot].keys_reversed, NULL, 0};
    if (run.first || run.clip->details->accumulate) {
        keys.cycle = inb_playhead_at(run.clip, inb_slot_time(world, slot, world->time.now)).cycle;
        if (keys.cycle == 0 && run.clip->count == 2) keys.first = run.first;
    }
    inb_key_curve_floats curve;
    inb_keyframes_curve(&keys, &pool->format.shape, progress, &curve);
    inb_lane_store(pool, lane, pool->curve_column,
                   (const float[]){curve.low, curve.high, curve.origin, curve.scale}, 4);
    inb_lane_store(pool, lane, 0, curve.terms, pool->easing_column);
}

static float due_time(const inb_world *world, const inb_clip *clip, int64_t time, double speed,
                      inb_validity validity) {
    /*
     * Keys are passed at the first instant, and by an easing that spans the cycle at any. A yoyo
     * that plays backwards passes a key just after the first instant of a segment.
     */
    const inb_details *details = clip->details;
    const inb_timing timing = inb_clip_timing(clip);
    if (inb_timing_is_over(&timing, time, speed) ||
        (details->frame_events &&
         (time == 0 || details->eases_cycle || (speed < 0 && validity.after == 0)))) {
        return 0;
    }
    if (speed == 0) return FLT_MAX;
    uint64_t wait = speed < 0 ? validity.before : validity.after;
    int64_t edge = speed > 0 ? INB_MAX_NS : timing.runs_backwards ? -INB_MAX_NS : 1;
    uint64_t to_edge = (uint64_t)(speed > 0 ? edge - time : time - edge);
    double due = inb_epoch_time(world->time.now) +
                 ((double)(wait < to_edge ? wait : to_edge) - 1) / inb_abs(speed);
    return due < 0 ? 0 : due < INB_EPOCH ? (float)due : FLT_MAX;
}

bool inb_slot_refresh(inb_world *world, uint32_t slot, bool kernels_follow) {
    inb_record *record = &world->slots.records[slot];
    if (!record->clip) return false;
    inb_lane_pool *pool = inb_pool_of(world, slot);
    int64_t time = inb_slot_time(world, slot, world->time.now);
    double speed = inb_slot_speed(world, slot);
    inb_channel_run path;
    inb_channel_run run = inb_channel_run_of(world, slot, &path);
    inb_playhead playhead = inb_playhead_at(record->clip, time);
    inb_segment segment;
    inb_locate(&run, &playhead, &segment);

    bool moving = segment.kind == INB_SEGMENT_MOVING && inb_record_ticks(record);
    if (moving && (inb_abs(speed) > KERNEL_SPEED || !inb_lane_can_hold(&segment))) {
        moving = false;
        segment.validity = (inb_validity){0};
    }
    if (inb_record_ticks(record)) {
        uint32_t lane = inb_lane_take(world, slot, moving);
        pool->due[lane] = due_time(world, record->clip, time, speed, segment.validity);
        if (moving) inb_lane_load(world, pool, lane, &segment, speed);
        record->key = segment.key;
        record->keys_reversed = segment.reversed;
    } else {
        inb_lane_release(world, slot);
    }

    bool first_write = !record->touched && segment.kind != INB_SEGMENT_UNTOUCHED;
    record->touched |= first_write;
    if (moving && kernels_follow) return false;
    float value[4];
    inb_evaluate(&run, &pool->format.shape, &segment, value);
    const float *last = inb_four(world->values.current, slot);
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): it is the bits that matter
    bool is_new = first_write || (record->touched && memcmp(value, last, sizeof value) != 0);
    inb_slot_store(world, slot, value);
    return is_new;
}

void inb_slot_sample(const inb_world *world, uint32_t slot, int64_t time, float value[4]) {
    inb_channel_run path;
    inb_channel_run run = inb_channel_run_of(world, slot, &path);
    inb_playhead playhead = inb_playhead_at(run.clip, time);
    inb_segment segment;
    inb_locate(&run, &playhead, &segment);
    inb_evaluate(&run, &inb_pool_of(world, slot)->format.shape, &segment, value);
}

bool inb_slot_set_seed(inb_world *world, uint32_t slot, const inb_tween_origin *origin) {
    if (!origin && !world->values.origins) return true;
    if (!inb_column_open(world, (void *)&world->values.origins, 8 * sizeof(inb_tween_origin *)))
        return false;
    inb_tween_origin **own = &world->values.origins[slot];
    if (!origin) {
        inb_free(world->allocator, *own);
        *own = NULL;
        return true;
    }
    if (!*own) *own = inb_allocate_zeroed(world->allocator, sizeof *origin);
    if (*own) **own = *origin;
    return *own != NULL;
}

static bool nearly(const float *a, const float *b, uint32_t width, double sign, double rounding) {
    for (uint32_t i = 0; i < width; i++) {
        if (!inb_within(a[i] - sign * b[i], rounding + 1e-6 * inb_abs(b[i]))) return false;
    }
    return true;
}

bool inb_slot_left(const inb_world *world, uint32_t slot, const float *present) {
    const inb_record *record = &world->slots.records[slot];
    const inb_clip *clip = record->clip;
    const float *left = inb_four(world->values.current, slot);
    if (!record->touched) return false;
    if (inb_clip_is_tween(clip) && inb_tween_track_of(clip, record->channel)->has_continuous)
        return false;
    if (record->channel == INB_CHANNEL_ROTATION || clip->type == INB_TYPE_QUATERNION) {
        return nearly(present, left, 4, 1, HOST_ROUNDING) ||
               nearly(present, left, 4, -1, HOST_ROUNDING);
    }
    if (record->channel == INB_CHANNEL_OFFSET && nearly(present, left + 2, 2, 1, HOST_ROUNDING))
        return true;
    uint32_t width = clip->width ? clip->width : record->channel < INB_CHANNEL_OFFSET ? 3 : 2;
    return nearly(present, left, width, 1,
                  clip->type == INB_TYPE_COLOR ? COLOR_ROUNDING : HOST_ROUNDING);
}

void inb_slot_set_start(inb_world *world, uint32_t slot, const float *initial,
                        const float *velocity) {
    const inb_record *record = &world->slots.records[slot];
    if (!world->values.initials) return;
    float *kept = memmove(inb_four(world->values.initials, slot), initial, sizeof(float[4]));
    if (record->first && (record->clip->flags & INB_CLIP_BOUND)) {
        inb_clip_rebind(record->clip, kept, velocity);
    }
}

bool inb_slot_rebase(inb_world *world, uint32_t slot, const float value[4]) {
    if (world->slots.records[slot].state != INB_STATE_RUNNING) return true;
    inb_channel_run path;
    inb_channel_run run = inb_channel_run_of(world, slot, &path);
    inb_playhead playhead = inb_playhead_at(run.clip, inb_run_time(world, slot));
    inb_tween_origin origin;
    return !run.clip->details->tracks->functions->find_origin(&run, &playhead, value, &origin) ||
           inb_slot_set_seed(world, slot, &origin);
}
