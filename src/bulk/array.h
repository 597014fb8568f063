/*
 * An array has no motion for each element. One call to inb_array_aim makes one transition: a curve
 * and a clock for a range of elements. All transitions share the array's packed lists, and a later
 * transition takes its elements from the earlier ones:
 *
 *     ranges     [   A   ][   B   ][   A   ]     [   C   ]       in order, and never overlapping
 *     from, to   |........|........|........|....|........|
 *
 *     value = from + (to - from) * curve(time - delay) + velocity * impulse(time)
 *
 * `impulse` is the response of a spring at rest to a velocity of 1. It has no delay, so the
 * velocity of an element does not jump while the element waits for its turn.
 */
#ifndef INB_BULK_ARRAY_H
#define INB_BULK_ARRAY_H

#include <inbetween/array.h>

#include "bulk/host.h"
#include "motion/motion.h"

/* The curve is evaluated for this many elements at a time. Lists are padded by as many floats. */
#define INB_ARRAY_BLOCK 64

/* Special times of a range: before its first evaluation, after a revert, and until it begins. */
#define INB_NOT_EVALUATED INT64_MIN
#define INB_REVERTED (INB_NOT_EVALUATED + 1)
#define INB_NOT_BEGUN (INB_NOT_EVALUATED + 2)

typedef struct inb_transition {
    inb_clip *curve; /* a reference; NULL in a free entry */
    inb_motion clock;
    int64_t impulse_end; /* when the inherited velocities have died away; 0 if there are none */
    int64_t duration;    /* if delays or the impulse outlast the curve; otherwise 0 */
    union {
        uint32_t range_count;
        uint32_t next_free; /* an index + 1, or 0 at the end of the free list */
    };
    bool staggered;
    bool is_from; /* it plays from given values to those that its elements had */
    /* A binding removes the clock. When the transition is replaced, the clock is only stopped. */
    bool borrows_clock;
} inb_transition;

typedef struct inb_range {
    int64_t time; /* of the transition's clock at the last evaluation */
    uint32_t first, end;
    uint32_t transition; /* an index */
    bool changed;        /* evaluated since instances last gave these elements to their host */
} inb_range;

struct inb_array {
    inb_world *world;
    uint32_t count, width;
    float *values, *from, *to;
    float *velocities; /* per second; NULL until a spring interrupts a transition */
    double *delays;    /* whole nanoseconds; NULL until a transition is staggered */
    /*
     * NULL unless the elements are rotations. An element with an origin of zeros is Euler angles.
     * Any other is the logarithm of a rotation from its origin. `quaternions` has the results.
     */
    float *origins, *quaternions;
    /* inb_convert_rotations, or NULL. Through a pointer, it is linked only with instances. */
    void (*convert)(const inb_array *array, uint32_t first, uint32_t end);
    inb_range *ranges;
    inb_transition *transitions;
    uint32_t range_count, transition_count;
    uint32_t first_free; /* of the transitions: an index + 1, or 0 */
    uint32_t capacity;   /* of both the ranges and the transitions */
    bool changed;        /* since the last inb_array_values */
};

static inline bool inb_is_same_motion(inb_motion a, inb_motion b) {
    return a.index == b.index && a.generation == b.generation;
}

static inline bool inb_aim_is_from(const inb_aim_def *def) { return def->from && !def->to; }

/* array.c */

/* The bytes of one list, with its padding. */
static inline size_t inb_array_list_size(const inb_array *array, size_t element_size) {
    return array->count * element_size + sizeof(float[INB_ARRAY_BLOCK]);
}

/* Returns a list of zeros, or NULL. */
void *inb_array_allocate_list(const inb_array *array, size_t element_size);
/* The first range that ends after `element`. */
inb_range *inb_array_find_range(const inb_array *array, uint32_t element);
/* Makes room for one transition, and for the ranges that one inb_array_assign can add. */
bool inb_array_reserve(inb_array *array);
/* Takes elements from their transitions, and gives them to `transition` unless that is NULL. */
void inb_array_assign(inb_array *array, uint32_t first, uint32_t end, inb_transition *transition);

/* Visits the ranges that have any of these elements. */
// NOLINTBEGIN(bugprone-macro-parentheses): `range` is a name to declare
#define INB_EACH_RANGE(range, array, from_element, to_element)                                     \
    for (inb_range *range = inb_array_find_range(array, from_element);                             \
         (range) < (array)->ranges + (array)->range_count && (range)->first < (to_element);        \
         (range)++)
// NOLINTEND(bugprone-macro-parentheses)

/*
 * transitions.c. Only preparing a transition and adding its clock can fail, so a caller that starts
 * several arrays together prepares them all before it commits any.
 */

/*
 * Checks `def`, resolves its `count`, and takes the memory for a transition with no elements and no
 * clock. Commit or free the transition before the next call on the array. With `has_velocities`, a
 * spring gets an impulse even if it interrupts nothing.
 */
inb_status inb_transition_prepare(inb_array *array, inb_aim_def *def, bool has_velocities,
                                  inb_transition **transition);
/* Gives the elements to the transition. `def` is the one that was prepared. */
void inb_transition_commit(inb_array *array, inb_transition *transition, const inb_aim_def *def);
void inb_transition_free(inb_array *array, inb_transition *transition);
/* For the public functions: copies `given` to `def`, prepares a transition and adds its clock. */
inb_status inb_transition_create(inb_array *array, const inb_aim_def *given, inb_aim_def *def,
                                 inb_transition **transition);

/* evaluate.c */

/* Evaluates the ranges that have any of these elements, if their clocks have moved. */
void inb_array_update(inb_array *array, uint32_t first, uint32_t end);
/*
 * A `from` that interrupts another `from` ends where that one would have. If `def` is a `from`,
 * this sets the present values of its elements accordingly.
 */
void inb_array_keep_destinations(inb_array *array, const inb_aim_def *def);
/* Overwrites `velocities` with the present ones. The elements then need a new transition. */
void inb_array_store_velocities(inb_array *array, uint32_t first, uint32_t end);

/* array_kernels.c */

/* One segment of a curve, which is shared by the elements whose delays are in a certain range. */
typedef struct inb_shared_segment {
    double min_delay, max_delay;
    double elapsed;    /* the time into the segment of an element with no delay */
    bool easing_slope; /* give the slope of the easing times terms[1], in place of the value */
    inb_shape shape;
    inb_segment segment; /* if it is not moving, its first term is the value */
} inb_shared_segment;

/*
 * Sets the progress of the elements of one block that have a bit in `pending` and are in the
 * segment. Returns the bits of the rest.
 */
uint64_t inb_evaluate_block(const inb_shared_segment *shared, const double *delays,
                            uint64_t pending, float *progress);
/* Interpolates `count` runs of `width` floats from float `at` on, each with its own progress. */
void inb_interpolate_elements(const inb_array *array, size_t at, size_t count, size_t width,
                              const float *progress, float impulse);
/* Sets `quaternions` from `values` and `origins`. */
void inb_convert_rotations(const inb_array *array, uint32_t first, uint32_t end);
/*
 * Converts delays in ms to whole nanoseconds in `rounded`, which may be NULL. Returns the longest,
 * or -1 if any delay is out of range.
 */
double inb_round_delays(const double *delays, uint32_t count, double *rounded);

#endif
