/*
 * A target's bone depends on several of the source's, so every track gets the key times of all the
 * clip's tracks. Wide gaps are divided, because a straight line between two keys of the source is
 * not one in the target. So are the gaps in which a leg turns quickly.
 */
#include "retarget/key_times.h"

#define WIDEST_GAP (1000.0 / 23.9) /* ms; a little over one frame of a film */
#define NARROWEST_GAP 0.5          /* ms; keys of different tracks that are nearer become one */
#define JUMP 1.0                   /* ms that a step takes */

/* The sine of half the angle that a bone of a leg may turn between two keys. */
#define WIDEST_TURN 0.1
#define MAX_DIVISIONS 4 /* of a gap, for the sake of that turn */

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

/* The track that turns one of the source's thighs, shins or feet. */
typedef struct leg_track {
    const inb_bundle *bundle;
    uint32_t lane;
    quat rotation; /* at the last time */
} leg_track;

typedef struct time_list {
    const inb_allocator *allocator;
    const inb_tracks *clip;
    leg_track legs[6];
    int leg_count;
    double last; /* ms */
    float *times;
    uint32_t count, capacity;
    inb_status status;
} time_list;

static void find_leg_tracks(time_list *list, const int32_t *roles) {
    const uint32_t *slot = list->clip->slots;
    for (uint32_t i = 0; i < list->clip->bundle_count; i++) {
        const inb_bundle *bundle = &list->clip->bundles[i];
        for (uint32_t lane = 0; lane < bundle->track_count; lane++, slot++) {
            for (int k = 0; k < 6 && bundle->key_count > 1; k++) {
                const int32_t node = roles[inb_sided(INB_ROLE_LEFT_UPPER_LEG + k / 2, k % 2)];
                if (*slot == 3 * (uint32_t)node + INB_TRACK_ROTATION)
                    list->legs[list->leg_count++] = (leg_track){bundle, lane, NO_ROTATION};
            }
        }
    }
}

static quat rotation_in(const float *row, const leg_track *leg) {
    const size_t stride = leg->bundle->track_count;
    row += leg->lane;
    return (quat){row[0], row[stride], row[2 * stride], row[3 * stride]};
}

/* Roughly the largest turn of any bone of the legs since the last time, as WIDEST_TURN measures it.
 */
static double turn_of_legs(time_list *list, double time) {
    static const inb_blend_input no_looping = {0};
    double least = 1;
    inb_key_mix mix = {0};
    for (leg_track *leg = list->legs; leg < list->legs + list->leg_count; leg++) {
        if (leg == list->legs || leg->bundle != leg[-1].bundle)
            inb_bundle_locate(leg->bundle, time / list->clip->time_unit, &no_looping, &mix);
        const quat rotation = inb_quat_mix(rotation_in(mix.rows[0], leg),
                                           rotation_in(mix.rows[1], leg), mix.weights[mix.curved]);
        least = lesser(least, inb_abs(quat_dot(rotation, leg->rotation)));
        leg->rotation = rotation;
    }
    return inb_sqrt(1 - least * least);
}

static void append(time_list *list, float time) {
    if (list->count && time <= list->times[list->count - 1]) return;
    if (list->count == list->capacity) {
        list->capacity = 2 * list->capacity + 64;
        float *grown = inb_reallocate(list->allocator, list->times, list->capacity, sizeof time);
        if (!grown) {
            list->status = INB_ERROR_MEMORY;
            return;
        }
        list->times = grown;
    }
    list->times[list->count++] = time;
}

static void add_time(time_list *list, double time) {
    const double gap = time - list->last;
    const double turns = lesser(turn_of_legs(list, time) / WIDEST_TURN, MAX_DIVISIONS - 1);
    const double divisions = 1 + greater(gap / WIDEST_GAP, gap > 4 * JUMP ? turns : 0);
    if (list->count + divisions > INB_MAX_KEYS + 1) {
        list->status = INB_ERROR_LIMIT;
        return;
    }
    const uint32_t steps = (uint32_t)divisions;
    for (uint32_t i = 1; i <= steps && list->status == INB_OK; i++)
        append(list, (float)((time - gap * (steps - i) / steps) / list->clip->time_unit));
    list->last = time;
}

static void merge(const inb_tracks *clip, cursor *heap, time_list *list) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < clip->bundle_count; i++) {
        heap[count] = (cursor){&clip->bundles[i], 0, 0};
        if (clip->bundles[i].key_count > 1) advance(&heap[count++], clip->time_unit);
    }
    for (uint32_t i = count / 2; i-- > 0;) sift_down(heap, count, i);

    add_time(list, 0);
    const bool moves = count > 0;
    while (count && heap->time < clip->duration - NARROWEST_GAP && !list->status) {
        if (heap->time > list->last + NARROWEST_GAP) add_time(list, heap->time);
        if (!advance(heap, clip->time_unit)) heap[0] = heap[--count];
        sift_down(heap, count, 0);
    }
    if (list->status) return;
    if (moves) {
        add_time(list, clip->duration);
    } else {
        append(list, (float)(clip->duration / clip->time_unit));
    }
}

inb_status inb_key_times(const inb_retargeter *retargeter, const inb_tracks *clip, float **times,
                         uint32_t *count) {
    cursor *heap = inb_reallocate(retargeter->allocator, NULL, clip->bundle_count, sizeof *heap);
    if (!heap) return INB_ERROR_MEMORY;
    time_list list = {.allocator = retargeter->allocator, .clip = clip};
    if (retargeter->is_humanoid) find_leg_tracks(&list, retargeter->source_stance.roles);
    merge(clip, heap, &list);
    inb_free(retargeter->allocator, heap);
    *times = list.times;
    *count = list.count;
    return list.status;
}
