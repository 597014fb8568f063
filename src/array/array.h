/*
 * What an array holds. Its aims share the packed lists, each in the ranges that it still has:
 *
 *     ranges     [ aim A ][ aim B ][ aim A ]     [ aim C ]       in order, and never overlapping
 *     from, to   |........|........|........|....|........|
 *
 *     value = from + (to - from) * curve(time - delay) + velocity * kick(time)
 *
 * The kick is what a spring at rest does when it is given a velocity of 1. It takes no delay, so an
 * element that waits for its turn is still held by the spring, and its velocity never jumps.
 */
#ifndef INB_ARRAY_ARRAY_H
#define INB_ARRAY_ARRAY_H

#include <inbetween/array.h>

#include "base/copier.h"
#include "motion/motion.h"

/* The elements that are weighed at a time. Each list has as many floats to spare after its last. */
#define INB_ARRAY_BLOCK 64

/* A range's time before it has been worked out, and while its aim has yet to begin. */
#define INB_UNSEEN INT64_MIN
#define INB_NOT_BEGUN (INT64_MIN + 1)

typedef struct inb_aim {
    inb_array *array;
    inb_aim_def def; /* holds a reference to its curve. Its lists last until it is committed */
    inb_motion clock;
    int64_t kick_end; /* 0 if it took over no velocity */
    uint32_t ranges;  /* that it has; in a free aim, 1 more than the next free one */
    bool staggered;
} inb_aim;

typedef struct inb_range {
    int64_t time; /* of its clock, when it was last worked out */
    uint32_t first, end;
    inb_aim *aim;
    bool fresh; /* written, and the host has not had it */
} inb_range;

struct inb_array {
    inb_world *world;
    uint32_t count, width;
    float *values, *from, *to;
    float *velocities; /* a second. This and the next are made when first needed */
    double *delays;    /* whole nanoseconds */
    /*
     * Or NULL. With these, each element is a rotation, and is kept as a quaternion too. Where its
     * origin is all zeros it is angles, and otherwise the logarithm of a turn from that origin.
     */
    float *origins, *quaternions;
    inb_range *ranges;
    inb_aim *aims;
    uint32_t range_count, aim_count, free_aim;
    uint32_t capacity; /* of both */
    bool changed;      /* since inb_array_values */
};

/* array.c */

/* The bytes of one of its lists, with room to spare. */
static inline size_t inb_list_size(const inb_array *array, size_t element_size) {
    return array->count * element_size + sizeof(float[INB_ARRAY_BLOCK]);
}

/* Zeroed. */
void *inb_array_list(const inb_array *array, size_t element_size);
/* The first range that ends after `element`. */
inb_range *inb_array_find(const inb_array *array, uint32_t element);
/* Room for the ranges that one release, or one aim, can add. */
bool inb_array_make_room(inb_array *array);
/* Points the ranges at its aims, which were at the address `former`. */
void inb_array_relink(inb_array *array, uintptr_t former);
/* Takes elements from their aims, and gives them to `aim` unless that is NULL. */
void inb_array_assign(inb_array *array, uint32_t first, uint32_t end, inb_aim *aim);

/* Visits the ranges that have any of these elements. */
// NOLINTBEGIN(bugprone-macro-parentheses): `range` is a name to declare
#define INB_EACH_RANGE(range, array, from_element, to_element)                                     \
    for (inb_range *range = inb_array_find(array, from_element);                                   \
         (range) < (array)->ranges + (array)->range_count && (range)->first < (to_element);        \
         (range)++)
// NOLINTEND(bugprone-macro-parentheses)

/* aims.c. A call that aims several arrays prepares them all first, as only that can fail. */

/* Checks a definition, and makes all that it needs, with an idle clock. One for an array at a time.
 */
inb_status inb_aim_prepare(inb_array *array, const inb_aim_def *def, inb_aim **aim);
void inb_aim_commit(inb_aim *aim);
/* Sets its clock going, unless it is to be idle, and gives that. */
void inb_aim_start(const inb_aim *aim, inb_motion *motion);
void inb_aim_free(inb_aim *aim);

/* copy.c */

/* From one inb_array to another of the same shape, which may have no lists yet. */
inb_copy_function inb_array_transcribe;
/* Drops its aims, whose clocks have gone with the world's former contents. */
void inb_array_forget_aims(inb_array *array);

/* evaluate.c */

/* Works out the ranges that have any of these elements, where their clocks have moved. */
void inb_array_update(inb_array *array, uint32_t first, uint32_t end);
/* Sets the velocities of these elements to what they are now. Their aims are then of no use. */
void inb_array_keep_velocities(inb_array *array, uint32_t first, uint32_t end);

/* kernels.c */

/* A segment of a curve, as the elements whose delays are from `low` to `high` see it. */
typedef struct inb_shared_segment {
    double low, high;
    double elapsed; /* for one with no delay */
    bool slopes;    /* of its easing are wanted, times terms[1] */
    inb_shape shape;
    inb_segment segment; /* unless it is moving, its first term is the value */
} inb_shared_segment;

/* Sets the weights of those in a block that are `pending` and within it. Returns the others. */
uint64_t inb_weigh_block(const inb_shared_segment *shared, const double *delays, uint64_t pending,
                         float *weights);
/* Writes `count` runs of `width` floats from float `at` on, each with its own weight. */
void inb_blend_elements(const inb_array *array, size_t at, size_t count, size_t width,
                        const float *weights, float kick);
void inb_turn_elements(const inb_array *array, uint32_t first, uint32_t end);
/* As inb_values_allowed, for a long list. */
bool inb_floats_allowed(const float *floats, size_t count);
/* Rounds delays in ms to nanoseconds, unless `rounded` is NULL. Gives the longest, or -1. */
double inb_round_delays(const double *delays, uint32_t count, double *rounded);

#endif
