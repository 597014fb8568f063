/* Keeps one slot's lane and value in step with its time, by asking the plain evaluator. */
#include "clip/evaluate.h"
#include "clip/keyframes/keyframes.h"
#include "world/clock.h"

/* A lane's start is a double, and must be exact. */
#define LONGEST_ELAPSED ((int64_t)1 << 52)

static inline inb_channel_run own_run(const inb_world *world, uint32_t slot,
                                      const inb_channel_run *path) {
    static const float unused[4] = {0};
    const inb_record *record = &world->records[slot];
    return (inb_channel_run){
        .clip = record->clip,
        .channel = record->channel,
        .flipped = record->flipped,
        .initial = world->initials ? world->initials + 4 * (size_t)slot : unused,
        .seed = world->seeds ? world->seeds[slot] : NULL,
        .first = record->resumes ? inb_four(world->firsts, slot) : NULL,
        .path = path,
    };
}

inb_channel_run inb_channel_run_of(const inb_world *world, uint32_t slot, inb_channel_run *path) {
    uint32_t first = slot;
    while (!world->records[first].first) first = inb_sibling(world, first);
    *path = own_run(world, first, NULL);
    return own_run(world, slot, path);
}

void inb_slot_store(inb_world *world, uint32_t slot, const float value[4]) {
    memcpy(world->values + 4 * (size_t)slot, value, sizeof(float[4]));
    uint32_t conversion = inb_group_of(world, slot)->kind.conversion;
    if (conversion) {
        inb_convert(conversion,
                    memcpy(world->converted + 4 * (size_t)slot, value, sizeof(float[4])));
    }
}

static void load_segment(const inb_world *world, const inb_group *group, uint32_t lane,
                         const inb_segment *segment, double speed) {
    const inb_shape *shape = &group->kind.shape;
    inb_lane_block *block = inb_block_of(group, lane);
    uint32_t i = lane % INB_BLOCK;
    block->start[i] = inb_scale_time(inb_epoch_time(world->now), speed) - (double)segment->elapsed;
    block->rate[i] = segment->rate;
    if (group->kind.scaled) inb_block_speeds(group, block)[i] = speed;
    if (shape->easing) block->columns[group->easing_column][i] = (float)segment->easing;
    if (shape->easing_parameters)
        inb_lane_store(group, lane, group->easing_column + 1U, segment->parameters, 4);
    if (shape->eases_cycle) {
        block->columns[group->piece_column][i] = FLT_MAX; /* no progress is in this piece */
    } else {
        inb_lane_store(group, lane, 0, segment->terms, group->easing_column);
    }
}

void inb_lane_load_piece(const inb_world *world, const inb_group *group, uint32_t lane,
                         float progress) {
    uint32_t slot = group->slots[lane];
    inb_channel_run run = own_run(world, slot, NULL);
    inb_keys keys = {run.clip, run.initial, world->records[slot].reversed, NULL};
    if (run.first && run.clip->count == 2 &&
        inb_place_at(run.clip, inb_slot_time(world, slot, world->now)).cycle == 0) {
        keys.first = run.first;
    }
    inb_piece_floats piece;
    inb_keyframes_piece(&keys, &group->kind.shape, progress, &piece);
    inb_lane_store(group, lane, group->piece_column,
                   (const float[]){piece.low, piece.high, piece.origin, piece.scale}, 4);
    inb_lane_store(group, lane, 0, piece.terms, group->easing_column);
}

bool inb_run_is_over(const inb_clip *clip, int64_t time, double speed) {
    return speed < 0 ? time <= 0 && !inb_clip_runs_backwards(clip) : time >= inb_clip_end(clip);
}

static float due_time(const inb_world *world, const inb_clip *clip, int64_t time, double speed,
                      inb_lifetime lifetime) {
    /* Keys are passed at the first instant, and by an easing that spans the cycle at any. */
    const inb_details *details = clip->details;
    if (inb_run_is_over(clip, time, speed) ||
        (details->frame_events && (time == 0 || details->eases_cycle))) {
        return 0;
    }
    if (speed == 0) return FLT_MAX;
    uint64_t wait = speed < 0 ? lifetime.before : lifetime.after;
    int64_t edge = speed > 0 ? INB_MAX_NS : inb_clip_runs_backwards(clip) ? -INB_MAX_NS : 1;
    uint64_t to_edge = (uint64_t)(speed > 0 ? edge - time : time - edge);
    double due = inb_epoch_time(world->now) +
                 ((double)(wait < to_edge ? wait : to_edge) - 1) / inb_abs(speed);
    return due < 0 ? 0 : due < INB_EPOCH ? (float)due : FLT_MAX;
}

bool inb_slot_refresh(inb_world *world, uint32_t slot, bool kernels_follow) {
    inb_record *record = &world->records[slot];
    inb_group *group = inb_group_of(world, slot);
    int64_t time = inb_slot_time(world, slot, world->now);
    double speed = inb_slot_speed(world, slot);
    inb_channel_run path;
    inb_channel_run run = inb_channel_run_of(world, slot, &path);
    inb_place place = inb_place_at(record->clip, time);
    inb_segment segment;
    inb_locate(&run, &place, &segment);

    bool moving = segment.kind == INB_SEGMENT_MOVING && inb_record_ticks(record);
    if (moving && (inb_abs(speed) > INB_KERNEL_SPEED || segment.elapsed > LONGEST_ELAPSED ||
                   segment.elapsed < -LONGEST_ELAPSED)) {
        moving = false;
        segment.lifetime = (inb_lifetime){0};
    }
    if (inb_record_ticks(record)) {
        uint32_t lane = inb_lane_take(world, slot, moving);
        group->due[lane] = due_time(world, record->clip, time, speed, segment.lifetime);
        if (moving) load_segment(world, group, lane, &segment, speed);
        record->key = segment.key;
        record->reversed = segment.reversed;
    } else {
        inb_lane_release(world, slot);
    }

    bool first_write = !record->touched && segment.kind != INB_SEGMENT_UNTOUCHED;
    record->touched |= first_write;
    if (moving && kernels_follow) return false;
    float value[4];
    inb_evaluate(&run, &group->kind.shape, &segment, value);
    const float *last = inb_four(world->values, slot);
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): it is the bits that matter
    bool is_new = first_write || (record->touched && memcmp(value, last, sizeof value) != 0);
    inb_slot_store(world, slot, value);
    return is_new;
}

void inb_slot_sample(const inb_world *world, uint32_t slot, int64_t time, float value[4]) {
    inb_channel_run path;
    inb_channel_run run = inb_channel_run_of(world, slot, &path);
    inb_place place = inb_place_at(run.clip, time);
    inb_segment segment;
    inb_locate(&run, &place, &segment);
    inb_evaluate(&run, &inb_group_of(world, slot)->kind.shape, &segment, value);
}

bool inb_slot_wake(inb_world *world, uint32_t slot, bool kernels_follow) {
    inb_record *record = &world->records[slot];
    double speed = inb_slot_speed(world, slot);
    int64_t since = record->anchored ? world->anchors[slot] : world->previous;
    /* A motion that is begun in the past meets others that have gone further. */
    if (since > world->now) return false;
    int64_t from = inb_slot_time(world, slot, since);
    int64_t time = inb_slot_time(world, slot, world->now);
    /* A fast clock and a long step can go so far that the time wraps round. */
    if (!inb_within((double)from + (double)(world->now - since) * speed, (double)INB_MAX_NS)) {
        time = speed < 0 ? -INB_MAX_NS : INB_MAX_NS;
    }
    bool ended = inb_run_is_over(record->clip, time, speed);
    if (ended) time = speed < 0 ? 0 : inb_clip_end(record->clip);
    if (record->first) inb_events_emit(world, slot, since, from, time, ended);
    if (ended) record->state = INB_STATE_FINISHED;
    inb_slot_set_time(world, slot, time);
    return inb_slot_refresh(world, slot, kernels_follow);
}
