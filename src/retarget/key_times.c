/*
 * A target's bone depends on several of the source's, so every track gets the key times of all the
 * clip's tracks. Wide gaps are divided, because a straight line between two keys of the source is
 * not one in the target.
 */
#include "retarget/key_times.h"

#include "math/precise.h"

#define WIDEST_GAP (1000.0 / 29.9) /* ms; a little over a thirtieth of a second */
#define NARROWEST_GAP 0.5          /* ms; keys of different tracks that are nearer become one */
#define JUMP 1.0                   /* ms that a step takes */

/* Reads a bundle's times in order. A step gives an extra time, just before each key. */
typedef struct cursor {
    const inb_bundle *bundle;
    uint32_t next;
    double time; /* ms */
} cursor;

static bool advance(cursor *c, double time_unit) {
    const uint32_t times_per_key = c->bundle->curve == INB_TRACK_STEP ? 2 : 1;
    if (c->next == times_per_key * c->bundle->key_count) return false;
    const bool is_before_step = times_per_key == 2 && c->next % 2 == 0;
    c->time = c->bundle->times[c->next++ / times_per_key] * time_unit - (is_before_step ? JUMP : 0);
    return true;
}

/* The cursors are a heap, with the earliest time first. */
static void sift_down(cursor *heap, uint32_t count, uint32_t at) {
    for (uint32_t child; (child = 2 * at + 1) < count; at = child) {
        if (child + 1 < count && heap[child + 1].time < heap[child].time) child++;
        if (heap[at].time <= heap[child].time) return;
        const cursor swapped = heap[at];
        heap[at] = heap[child];
        heap[child] = swapped;
    }
}

typedef struct time_list {
    float *times; /* NULL to count only */
    double count, last, unit;
} time_list;

static void add_time(time_list *list, double time) {
    const double gap = time - list->last;
    const uint32_t steps = 1 + (uint32_t)inb_clamp(gap / WIDEST_GAP, 0, INB_MAX_KEYS);
    for (uint32_t i = 1; i <= steps && list->times; i++)
        list->times[(uint32_t)list->count + i - 1] =
            (float)((time - gap * (steps - i) / steps) / list->unit);
    list->count += steps;
    list->last = time;
}

static void merge(const inb_tracks *clip, cursor *heap, time_list *list) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < clip->bundle_count; i++) {
        heap[count] = (cursor){&clip->bundles[i], 0, 0};
        if (clip->bundles[i].key_count > 1) advance(&heap[count++], clip->time_unit);
    }
    for (uint32_t i = count / 2; i-- > 0;) sift_down(heap, count, i);

    list->count = list->last = 0;
    add_time(list, 0);
    const bool moves = count > 0;
    while (count && heap->time < clip->duration - NARROWEST_GAP && list->count <= INB_MAX_KEYS) {
        if (heap->time > list->last + NARROWEST_GAP) add_time(list, heap->time);
        if (!advance(heap, clip->time_unit)) heap[0] = heap[--count];
        sift_down(heap, count, 0);
    }
    if (moves && clip->duration > 0) add_time(list, clip->duration);
}

inb_status inb_key_times(const inb_allocator *allocator, const inb_tracks *clip, float **times,
                         uint32_t *count) {
    cursor *heap = inb_reallocate(allocator, NULL, clip->bundle_count, sizeof *heap);
    if (!heap) return INB_ERROR_MEMORY;
    time_list list = {.unit = clip->time_unit};
    merge(clip, heap, &list);
    const bool fits = list.count <= INB_MAX_KEYS;
    if (fits) list.times = inb_reallocate(allocator, NULL, (size_t)list.count, sizeof(float));
    if (list.times) merge(clip, heap, &list);
    inb_free(allocator, heap);
    *times = list.times;
    *count = (uint32_t)list.count;
    return list.times ? INB_OK : fits ? INB_ERROR_MEMORY : INB_ERROR_LIMIT;
}
