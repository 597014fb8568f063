/*
 * Targets and layers. A target is a value of yours, such as one object's position. Each motion
 * that moves a target is a layer on it, and the world blends those layers into one value:
 *
 *     inb_change changes[256];
 *     for (uint32_t count; (count = inb_world_publish(world, changes, 256)) > 0;) {
 *         for (uint32_t i = 0; i < count; i++) apply(objects[changes[i].target], &changes[i]);
 *     }
 *
 * Among the layers that cover or replace and are past their delay, the one that began last shows.
 * Additive layers are applied on top. A layer that ends leaves its value in the target.
 */
#ifndef INBETWEEN_MIX_H
#define INBETWEEN_MIX_H

#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

#define INB_MAX_TARGETS 67108864

typedef struct inb_target_def {
    uint32_t size;
    inb_type type;               /* EULER and QUATERNION are both a rotation, which takes either */
    float value[4];              /* the initial value */
    inb_euler_order euler_order; /* of every angle that is given to it, or read from it */
    bool convert;                /* keep the second form too, as in inb_motion_def */
    bool late_spins;             /* you use inb_target_set_late: see there */
    uint8_t reserved[2];
} inb_target_def;

INB_DEFAULTS inb_target_def inb_target_defaults(inb_type type) {
    inb_target_def def;
    memset(&def, 0, sizeof def);
    def.size = sizeof def;
    def.type = type;
    def.value[3] = type == INB_TYPE_QUATERNION ? 1 : 0;
    return def;
}

/* Target indexes are small and are reused, so you can keep your objects in an array by index. */
INB_API inb_status inb_target_add(inb_world *world, const inb_target_def *def, inb_target *target);

/* Stops the target's layers, which write nothing more, and makes the handle invalid at once. */
INB_API inb_status inb_target_remove(inb_world *world, inb_target target);

/*
 * Tells the world the target's present value, as `type`. Call it before a command if your own code
 * may have moved the target. A component is ignored if it is not finite, or if it equals what the
 * world last published. The other components become the start value of the next motion, the base
 * of additive layers, and the point from which a continuous tween continues.
 */
INB_API inb_status inb_target_set(inb_world *world, inb_target target, inb_type type,
                                  const float value[4]);

/*
 * Checking many spinning objects before each step costs a second pass over them. With late_spins,
 * a rotation whose only layer is an endless spin is left out of inb_world_watches. Check the object
 * as you write to it instead. If your own code has rotated it, give its quaternion here. The spin
 * continues as if you had called inb_target_set before the step, and the target is watched from
 * then on.
 */
INB_API inb_status inb_target_set_late(inb_world *world, inb_target target, const float value[4]);

/* The target's present value as `type`, with all its layers blended. */
INB_API inb_status inb_target_get(inb_world *world, inb_target target, inb_type type,
                                  float value[4]);

INB_API inb_status inb_target_set_order(inb_world *world, inb_target target, inb_euler_order order);

/* Stops the target's layers in these components, a bit for each; 0 is all. The value stays. */
INB_API inb_status inb_target_stop(inb_world *world, inb_target target, uint32_t components);

/*
 * For a rotation, four components mean a quaternion, and fewer mean Euler angles. For a VEC2, four
 * components mean a texture's offset, followed by that offset wrapped to 0..1.
 */
typedef struct inb_change {
    uint32_t target;     /* its index */
    uint32_t components; /* bit i: write value[i]. Leave the other components alone */
    float value[4];
    float converted[4]; /* with `convert`: of a colour, and of a whole rotation */
} inb_change;

/*
 * Fills `changes` with up to `capacity` unpublished changes, and returns how many; 0 when there are
 * no more. Take them all after each step, and after a command if its effect is to show at once. A
 * target may be listed more than once.
 */
INB_API uint32_t inb_world_publish(inb_world *world, inb_change *changes, uint32_t capacity);

typedef struct inb_watch {
    uint32_t target; /* its index */
    uint32_t slot;   /* the slot that gives the target's whole value; or INB_NO_SLOT */
} inb_watch;

/*
 * The targets for which your own writes matter in a step to `time`: targets with a continuous tween
 * or an additive layer, and targets whose start value is about to be read. Call inb_target_set for
 * each of them that you have moved. The list lasts until you add a target or publish.
 */
INB_API const inb_watch *inb_world_watches(inb_world *world, double time, uint32_t *count);

/* The handle of the target at an index; all zeros if there is none. */
INB_API inb_target inb_world_target(const inb_world *world, uint32_t index);

/*
 * Gives the next motion that was stopped because other motions took all its components, or because
 * it was faded out. Returns false when there are no more.
 */
INB_API bool inb_world_next_replaced(inb_world *world, inb_motion *motion);

/* How far a motion, or all of a timeline, is blended with what lies beneath. */
INB_API inb_status inb_motion_set_weight(inb_world *world, inb_motion motion, double weight);

/*
 * Makes a NUMBER target the motion's weight, for as long as that target lasts, so that a fade is a
 * motion on it. Any number of motions can share one. All zeros takes it away.
 */
INB_API inb_status inb_motion_set_fader(inb_world *world, inb_motion motion, inb_target fader);

#ifdef __cplusplus
}
#endif
#endif
