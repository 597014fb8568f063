/*
 * The short path for a lane that has only passed a key, as most due lanes have. It loads the next
 * segment without the divisions of inb_playhead_at, and gives the same bits as inb_slot_refresh.
 */
#include "clip/keyframes/curve.h"
#include "clip/tweens/track.h"
#include "value/value.h"

/* Further than this many keys on, a search is quicker. */
#define MOST_KEYS_SKIPPED 8

#define BATCH_LANES 32

/* `last` is the last component of the next key's value. */
static inline void load_line(const inb_keys *keys, uint32_t key, float last, inb_lane_block *block,
                             uint32_t i) {
    const uint32_t width = keys->clip->width;
    const float *from = inb_key_value(keys, key);
    const float *to = inb_clip_values(keys->clip) + (size_t)(key + 1) * width;
    for (uint32_t c = 0; c < width; c++) {
        block->columns[c][i] = from[c];
        block->columns[width + c][i] = (c + 1 < width ? to[c] : last) - from[c];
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

/* One due lane on its way through the stages. */
typedef struct crossing {
    inb_record *record;
    const inb_clip *clip;
    double time;    /* the lane's time now */
    int64_t offset; /* `time` less the lane's start at first, and then the offset in the cycle */
    uint32_t lane, key;
    float last; /* the last component of the next key's value, which has a stage of its own */
} crossing;

static inline double speed_of(const inb_lane_pool *pool, uint32_t lane) {
    return pool->format.scaled ? inb_block_speeds(pool, inb_block_of(pool, lane))[lane % INB_BLOCK]
                               : 1;
}

static inline crossing read_lane(inb_world *world, const inb_lane_pool *pool, uint32_t lane,
                                 double now) {
    inb_record *record = &world->slots.records[pool->slots[lane]];
    const double time = pool->format.scaled ? inb_scale_time(now, speed_of(pool, lane)) : now;
    const double start = inb_block_of(pool, lane)->start[lane % INB_BLOCK];
    return (crossing){record, record->clip, time, (int64_t)(time - start), lane, record->key, 0};
}

/* Finds the key that the lane has come to. Returns false if the short path cannot serve it. */
static inline bool find_key(crossing *each) {
    const inb_clip *clip = each->clip;
    const int64_t *times = clip->times;
    int64_t offset = each->offset;
    /* Arithmetic in place of a branch, which the end of every cycle would mispredict. */
    int64_t wraps = -(int64_t)((offset >= clip->duration) & !!(clip->flags & INB_CLIP_SEAMLESS));
    offset -= clip->duration & wraps;
    uint32_t key = (each->key + (times[each->key + 1] <= offset)) & ~(uint32_t)wraps;
    if (offset >= times[clip->count - 1] || offset < times[key]) return false;
    for (uint32_t skipped = 0; times[key + 1] <= offset; key++) {
        if (++skipped > MOST_KEYS_SKIPPED) return false;
    }
    each->offset = offset;
    each->key = key;
    /* A curve's key may be a segment of its own, at that key's very instant. */
    return clip->flags & INB_CLIP_STRAIGHT || offset > times[key];
}

static inline void load_terms(const inb_world *world, const inb_lane_pool *pool,
                              const crossing *each) {
    const float *initials = world->values.initials;
    const inb_keys keys = {
        each->clip, .initial = initials ? initials + 4 * (size_t)pool->slots[each->lane] : NULL};
    if (each->clip->flags & INB_CLIP_STRAIGHT) {
        load_line(&keys, each->key, each->last, inb_block_of(pool, each->lane),
                  each->lane % INB_BLOCK);
    } else {
        load_curve(&keys, each->key, pool, each->lane);
    }
}

static inline void load_times(const inb_lane_pool *pool, const crossing *each, double now) {
    const int64_t *times = each->clip->times + each->key;
    inb_lane_block *block = inb_block_of(pool, each->lane);
    block->start[each->lane % INB_BLOCK] = each->time - (double)(each->offset - times[0]);
    block->rate[each->lane % INB_BLOCK] = 1 / (double)(times[1] - times[0]);
    double wait = (double)(times[1] - each->offset - 2);
    if (pool->format.scaled) {
        const double speed = speed_of(pool, each->lane);
        wait = wait <= 0 ? 0 : wait < speed * INB_EPOCH ? wait / speed : INB_EPOCH;
    }
    pool->due[each->lane] = (float)(now + wait);
    each->record->key = each->key;
}

/*
 * A crossing reads a record, then that record's clip, then the clip's times and values, and each is
 * usually out of the cache. So a batch of lanes goes through one short stage at a time, which lets
 * the processor wait for many lanes' memory at once. `refused` gets the slots that it cannot serve.
 */
static uint32_t cross_batch(inb_world *world, const inb_lane_pool *pool, const uint32_t *lanes,
                            uint32_t count, uint32_t *refused) {
    const double now = inb_epoch_time(world->time.now);
    crossing batch[BATCH_LANES];
    bool served[BATCH_LANES];
    for (uint32_t n = 0; n < count; n++) batch[n] = read_lane(world, pool, lanes[n], now);
    for (uint32_t n = 0; n < count; n++) served[n] = batch[n].clip->flags & INB_CLIP_PLAIN_KEYS;
    for (uint32_t n = 0; n < count; n++) {
        served[n] &= batch[n].lane < pool->moving && speed_of(pool, batch[n].lane) > 0;
        if (served[n]) batch[n].offset += batch[n].clip->times[batch[n].key];
    }
    for (uint32_t n = 0; n < count; n++) served[n] = served[n] && find_key(&batch[n]);
    for (uint32_t n = 0; n < count; n++) {
        const inb_clip *clip = batch[n].clip;
        if (served[n]) batch[n].last = inb_clip_values(clip)[(batch[n].key + 2) * clip->width - 1];
    }
    for (uint32_t n = 0; n < count; n++) {
        if (served[n]) load_terms(world, pool, &batch[n]);
    }
    uint32_t refused_count = 0;
    for (uint32_t n = 0; n < count; n++) {
        if (served[n]) {
            load_times(pool, &batch[n], now);
        } else {
            refused[refused_count++] = pool->slots[batch[n].lane];
        }
    }
    return refused_count;
}

uint32_t inb_cross_keys(inb_world *world, const inb_lane_pool *pool, uint32_t *lanes,
                        uint32_t count) {
    uint32_t refused = 0;
    for (uint32_t done = 0; done < count; done += BATCH_LANES) {
        const uint32_t size = count - done < BATCH_LANES ? count - done : BATCH_LANES;
        refused += cross_batch(world, pool, lanes + done, size, lanes + refused);
    }
    return refused;
}
