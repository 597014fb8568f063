/*
 * An array is many elements of a few floats each, such as the points of a cloud. inb_array_aim
 * starts a transition, which moves each element of a range to its own end value. The elements share
 * one curve and one clock, so the call costs about as much as copying them:
 *
 *     inb_aim_def def = inb_aim_defaults(curve);     // "to: 1; attribute: value; dur: 800"
 *     def.to = next_layout;
 *     inb_array_aim(points, &def, NULL);
 *     ...
 *     inb_world_step(world, 1000.0 / 60);
 *     bool changed;
 *     const float *values = inb_array_values(points, &changed);
 */
#ifndef INBETWEEN_ARRAY_H
#define INBETWEEN_ARRAY_H

#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

#define INB_MAX_ARRAY_FLOATS 268435456

/* For inb_aim_def.count: all the elements from `first` on. */
#define INB_TO_THE_LAST UINT32_MAX

typedef struct inb_array inb_array;

/* Defines a transition. The lists are copied. */
typedef struct inb_aim_def {
    uint32_t size;
    uint32_t first, count;
    bool one_from, one_to; /* `from` or `to` has one element, which stands for all */
    bool quaternions;      /* for the rotations of instances: each is a quaternion, not angles */
    bool paused;
    /*
     * Keyframes or a spring of one number, which starts from 0 and is each element's progress: 0 at
     * `from`, and 1 at `to`. The curve may not add, or have a weight.
     */
    inb_clip *curve;
    const float *from, *to; /* `count` elements, packed; NULL for the present values */
    const double *delays;   /* ms for each element, as inb_stagger gives them; or NULL */
    double speed;
    bool idle; /* wait for inb_motion_begin, or to be placed on a timeline */
    uint8_t reserved[7];
} inb_aim_def;

INB_DEFAULTS inb_aim_def inb_aim_defaults(inb_clip *curve) {
    inb_aim_def def;
    memset(&def, 0, sizeof def);
    def.size = sizeof def;
    def.count = INB_TO_THE_LAST;
    def.curve = curve;
    def.speed = 1;
    return def;
}

/* `count` elements of `width` floats, all 0. The array uses the world's allocator. */
INB_API inb_status inb_array_create(inb_world *world, uint32_t count, uint32_t width,
                                    inb_array **array);

/* Removes the transitions' clocks too, so call it before inb_world_destroy. It accepts NULL. */
INB_API void inb_array_destroy(inb_array *array);

/* Stops these elements, and sets them to `values`. NULL leaves their values as they are. */
INB_API inb_status inb_array_set(inb_array *array, uint32_t first, uint32_t count,
                                 const float *values);

/*
 * Starts a transition, which takes its elements from earlier transitions at once. A spring keeps
 * their velocities. `motion`, which may be NULL, receives the transition's clock: control it, or
 * place it on a timeline, like any motion. The clock is removed when later calls have taken all
 * the elements. If you remove the clock, the elements keep the values that were last read.
 */
INB_API inb_status inb_array_aim(inb_array *array, const inb_aim_def *def, inb_motion *motion);

/*
 * Evaluates the elements at the world's present time, and allocates nothing. The values are packed,
 * and their address never changes. `changed`, which may be NULL, says whether any value has been
 * written since the last call.
 */
INB_API const float *inb_array_values(inb_array *array, bool *changed);

#ifdef __cplusplus
}
#endif
#endif
