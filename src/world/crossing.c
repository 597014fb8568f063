/*
 * Most due lanes have only passed a key, and play straight on. This loads their next segment
 * without inb_place_at's divisions, to the same bits as inb_slot_refresh would.
 */
#include "base/fetch.h"
#include "clip/keyframes/piece.h"
#include "clip/tweens/route.h"
#include "world/clock.h"

/* Further than this many keys on, a search is quicker. */
#define MOST_KEYS_SKIPPED 8

static inline void load_line(const inb_keys *keys, uint32_t key, inb_lane_block *block, uint32_t i,
                             uint32_t width) {
    const float *from = inb_key_value(keys, key);
    const float *to = inb_clip_values(keys->clip) + (size_t)(key + 1) * width;
    for (uint32_t c = 0; c < width; c++) {
        block->columns[c][i] = from[c];
        block->columns[width + c][i] = to[c] - from[c];
    }
}

static __attribute__((noinline)) void load_curve(const inb_keys *keys, uint32_t key,
                                                 const inb_group *group, uint32_t lane) {
    inb_piece piece;
    float terms[INB_TERM_FLOATS];
    inb_piece_prepare(&piece, keys, key);
    inb_narrow_terms(&group->kind.shape, piece.terms, terms);
    inb_lane_store(group, lane, 0, terms, group->easing_column);
}

static inline bool cross(inb_world *world, const inb_group *group, uint32_t lane, double now) {
    uint32_t slot = group->slots[lane];
    inb_record *record = &world->records[slot];
    const inb_clip *clip = record->clip;
    if (lane >= group->moving || !(clip->flags & INB_CLIP_PLAIN_KEYS)) return false;
    inb_lane_block *block = inb_block_of(group, lane);
    uint32_t i = lane % INB_BLOCK;
    double speed = group->kind.scaled ? inb_block_speeds(group, block)[i] : 1;
    if (speed <= 0) return false;
    double clock = group->kind.scaled ? inb_scale_time(now, speed) : now;

    const int64_t *times = clip->times;
    uint32_t key = record->key;
    int64_t offset = times[key] + (int64_t)(clock - block->start[i]);
    /* Arithmetic in place of a branch, which the end of every cycle would mispredict. */
    int64_t wraps = -(int64_t)((offset >= clip->duration) & !!(clip->flags & INB_CLIP_SEAMLESS));
    offset -= clip->duration & wraps;
    key = (key + (times[key + 1] <= offset)) & ~(uint32_t)wraps;
    if (offset >= times[clip->count - 1] || offset < times[key]) return false;
    for (uint32_t skipped = 0; times[key + 1] <= offset; key++) {
        if (++skipped > MOST_KEYS_SKIPPED) return false;
    }

    inb_keys keys = {clip, .initial = world->initials ? world->initials + 4 * (size_t)slot : NULL};
    if (clip->flags & INB_CLIP_STRAIGHT) {
        load_line(&keys, key, block, i, clip->width);
    } else if (offset > times[key]) {
        load_curve(&keys, key, group, lane);
    } else {
        return false; /* the key's own instant may be a segment of its own */
    }
    block->start[i] = clock - (double)(offset - times[key]);
    block->rate[i] = 1 / (double)(times[key + 1] - times[key]);
    double wait = (double)(times[key + 1] - offset - 2);
    if (group->kind.scaled)
        wait = wait <= 0 ? 0 : wait < speed * INB_EPOCH ? wait / speed : INB_EPOCH;
    group->due[lane] = (float)(now + wait);
    record->key = key;
    return true;
}

/*
 * A crossing reads a record, then its clip's header, then the keys, each far off and each waiting
 * on the one before. So a batch of crossings fetches each of those together.
 */
#ifdef __wasm__
#define BATCH 32

INB_FETCHER fetch_keys(const inb_record *record) {
    const inb_clip *clip = record->clip;
    const float *values = inb_clip_values(clip);
    if (clip->flags & INB_CLIP_PLAIN_KEYS) {
        inb_fetch(&clip->times[clip->count - 1]);
        inb_fetch(values + (size_t)(record->key + 2) * clip->width - 1);
    }
    if (clip->flags & INB_CLIP_STRAIGHT) return;
    inb_fetch_all(clip->details, sizeof *clip->details);
    if (clip->width) inb_fetch(values + (size_t)record->key * clip->width);
}

/* Tweens, which inb_slot_wake takes next, lead further: to a route, a leg and a step. */
INB_FETCHER fetch_legs(const inb_record *const *tweens, uint32_t count) {
    const inb_leg *legs[BATCH];
    for (uint32_t n = 0; n < count; n++)
        inb_fetch_all(tweens[n]->clip->details->routes, offsetof(inb_route, lead_in));
    for (uint32_t n = 0; n < count; n++) {
        const inb_route *route = inb_route_of(tweens[n]->clip, tweens[n]->channel);
        legs[n] = &route->legs[tweens[n]->key + 1 < route->count ? tweens[n]->key + 1 : 0];
        inb_fetch_all(legs[n], offsetof(inb_leg, velocity));
    }
    for (uint32_t n = 0; n < count; n++) {
        if (!legs[n]->span) continue;
        inb_fetch_all(legs[n]->span, sizeof *legs[n]->span);
        inb_fetch(&legs[n]->step->easing);
    }
}

INB_FETCHER fetch_batch(const inb_world *world, const inb_group *group, const uint32_t *lanes,
                        uint32_t count) {
    const inb_record *records[BATCH];
    for (uint32_t n = 0; n < count; n++) {
        records[n] = &world->records[group->slots[lanes[n]]];
        inb_fetch(records[n]);
        inb_fetch(inb_block_of(group, lanes[n]));
    }
    for (uint32_t n = 0; n < count; n++) inb_fetch_head(records[n]->clip);
    uint32_t tweens = 0;
    for (uint32_t n = 0; n < count; n++) {
        const inb_record *record = records[n];
        fetch_keys(record);
        /* A width rules a tween out with no wait for the details. */
        if (!record->clip->width && inb_clip_is_tween(record->clip)) records[tweens++] = record;
    }
    fetch_legs(records, tweens);
}

INB_FETCHER fetch_ahead(const inb_world *world, const inb_group *group, const uint32_t *lanes,
                        uint32_t n, uint32_t count) {
    if (n % BATCH == 0) fetch_batch(world, group, lanes + n, count - n < BATCH ? count - n : BATCH);
}
#else
#define AHEAD 8

/* A real prefetch holds nothing up, so it can run just ahead. */
INB_FETCHER fetch_ahead(const inb_world *world, const inb_group *group, const uint32_t *lanes,
                        uint32_t n, uint32_t count) {
    if (count - n <= 2 * AHEAD) return;
    inb_fetch(&world->records[group->slots[lanes[n + 2 * AHEAD]]]);
    inb_fetch_head(world->records[group->slots[lanes[n + AHEAD]]].clip);
}
#endif

uint32_t inb_cross_keys(inb_world *world, const inb_group *group, uint32_t *lanes, uint32_t count) {
    double now = inb_epoch_time(world->now);
    uint32_t left = 0;
    for (uint32_t n = 0; n < count; n++) {
        fetch_ahead(world, group, lanes, n, count);
        if (!cross(world, group, lanes[n], now)) lanes[left++] = group->slots[lanes[n]];
    }
    return left;
}
