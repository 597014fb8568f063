/*
 * Most due lanes have only passed a key, and play straight on. This loads their next segment
 * without inb_place_at's divisions, to the same bits as inb_slot_refresh would.
 */
#include "clip/keyframes/piece.h"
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
 * on the one before. fetch_ahead gets them for the crossings that are to come.
 */
#ifdef __wasm__
#define BATCH 32

static inline void touch(const void *address) { (void)*(const volatile char *)address; }

/* WebAssembly has no prefetch, but a short loop of loads waits for a whole batch's at once. */
static inline void fetch_ahead(const inb_world *world, const inb_group *group,
                               const uint32_t *lanes, uint32_t left) {
    if (left % BATCH != 0) return;
    const inb_record *records[BATCH];
    for (uint32_t n = 0; n < BATCH; n++) {
        records[n] = &world->records[group->slots[lanes[n]]];
        touch(records[n]);
        touch(inb_block_of(group, lanes[n]));
    }
    for (uint32_t n = 0; n < BATCH; n++) touch(records[n]->clip);
    for (uint32_t n = 0; n < BATCH; n++) {
        const inb_clip *clip = records[n]->clip;
        if (!(clip->flags & INB_CLIP_PLAIN_KEYS)) continue;
        touch(&clip->times[clip->count - 1]);
        touch(inb_clip_values(clip) + (size_t)(records[n]->key + 2) * clip->width - 1);
    }
}
#else
#define AHEAD 8
#define CACHE_LINE 64

/* GCC takes a function that only prefetches for one that does nothing, unless it is inlined. */
static inline __attribute__((always_inline)) void
fetch_ahead(const inb_world *world, const inb_group *group, const uint32_t *lanes, uint32_t left) {
    if (left <= 2 * AHEAD) return;
    __builtin_prefetch(&world->records[group->slots[lanes[2 * AHEAD]]]);
    const char *clip = (const char *)world->records[group->slots[lanes[AHEAD]]].clip;
    for (size_t line = 0; line < 4; line++) __builtin_prefetch(clip + line * CACHE_LINE);
}
#endif

uint32_t inb_cross_keys(inb_world *world, const inb_group *group, uint32_t *lanes, uint32_t count) {
    double now = inb_epoch_time(world->now);
    uint32_t left = 0;
    for (uint32_t n = 0; n < count; n++) {
        fetch_ahead(world, group, lanes + n, count - n);
        if (!cross(world, group, lanes[n], now)) lanes[left++] = group->slots[lanes[n]];
    }
    return left;
}
