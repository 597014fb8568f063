/*
 * The short path for a lane that has only passed a key, as most due lanes have. It loads the next
 * segment without the divisions of inb_playhead_at, and gives the same bits as inb_slot_refresh.
 */
#include "clip/keyframes/curve.h"
#include "clip/tweens/track.h"
#include "value/value.h"

/* Further than this many keys on, a search is quicker. */
#define MOST_KEYS_SKIPPED 8

#define PREFETCH_LANES 8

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
                                                 const inb_lane_pool *pool, uint32_t lane) {
    inb_key_curve curve;
    float terms[INB_TERM_FLOATS];
    inb_key_curve_prepare(&curve, keys, key);
    inb_narrow_terms(&pool->format.shape, curve.terms, terms);
    inb_lane_store(pool, lane, 0, terms, pool->easing_column);
}

static inline bool cross(inb_world *world, const inb_lane_pool *pool, uint32_t lane, double now) {
    uint32_t slot = pool->slots[lane];
    inb_record *record = &world->slots.records[slot];
    const inb_clip *clip = record->clip;
    if (lane >= pool->moving || !(clip->flags & INB_CLIP_PLAIN_KEYS)) return false;
    inb_lane_block *block = inb_block_of(pool, lane);
    uint32_t i = lane % INB_BLOCK;
    double speed = pool->format.scaled ? inb_block_speeds(pool, block)[i] : 1;
    if (speed <= 0) return false;
    double time = pool->format.scaled ? inb_scale_time(now, speed) : now;

    const int64_t *times = clip->times;
    uint32_t key = record->key;
    int64_t offset = times[key] + (int64_t)(time - block->start[i]);
    /* Arithmetic in place of a branch, which the end of every cycle would mispredict. */
    int64_t wraps = -(int64_t)((offset >= clip->duration) & !!(clip->flags & INB_CLIP_SEAMLESS));
    offset -= clip->duration & wraps;
    key = (key + (times[key + 1] <= offset)) & ~(uint32_t)wraps;
    if (offset >= times[clip->count - 1] || offset < times[key]) return false;
    for (uint32_t skipped = 0; times[key + 1] <= offset; key++) {
        if (++skipped > MOST_KEYS_SKIPPED) return false;
    }

    inb_keys keys = {
        clip, .initial = world->values.initials ? world->values.initials + 4 * (size_t)slot : NULL};
    if (clip->flags & INB_CLIP_STRAIGHT) {
        load_line(&keys, key, block, i, clip->width);
    } else if (offset > times[key]) {
        load_curve(&keys, key, pool, lane);
    } else {
        return false; /* the key's own instant may be a segment of its own */
    }
    block->start[i] = time - (double)(offset - times[key]);
    block->rate[i] = 1 / (double)(times[key + 1] - times[key]);
    double wait = (double)(times[key + 1] - offset - 2);
    if (pool->format.scaled)
        wait = wait <= 0 ? 0 : wait < speed * INB_EPOCH ? wait / speed : INB_EPOCH;
    pool->due[lane] = (float)(now + wait);
    record->key = key;
    return true;
}

/*
 * A crossing reads a record and then that record's clip, and both are usually out of the cache. So
 * they are requested a few lanes ahead. WebAssembly has no prefetch, and this compiles to nothing.
 */
static inline __attribute__((always_inline)) void
prefetch(const inb_world *world, const inb_lane_pool *pool, const uint32_t *lanes) {
    const inb_record *records = world->slots.records;
    const char *clip = (const char *)records[pool->slots[lanes[PREFETCH_LANES]]].clip;
    __builtin_prefetch(&records[pool->slots[lanes[2 * PREFETCH_LANES]]]);
    for (uintptr_t line = 0; line < 4; line++) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): only a hint, which may lie past a short clip
        __builtin_prefetch((const void *)((uintptr_t)clip + 64 * line));
    }
}

uint32_t inb_cross_keys(inb_world *world, const inb_lane_pool *pool, uint32_t *lanes,
                        uint32_t count) {
    double now = inb_epoch_time(world->time.now);
    uint32_t left = 0;
    for (uint32_t n = 0; n < count; n++) {
        if (count - n > 2 * PREFETCH_LANES) prefetch(world, pool, lanes + n);
        if (!cross(world, pool, lanes[n], now)) lanes[left++] = pool->slots[lanes[n]];
    }
    return left;
}
