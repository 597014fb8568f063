/*
 * Targets and layers. A target is a value of yours, such as one object's position. Each motion
 * that is aimed at it is a layer, and the world works out what the layers make of it:
 *
 *     inb_change changes[256];
 *     for (uint32_t count; (count = inb_world_publish(world, changes, 256)) > 0;) {
 *         for (uint32_t i = 0; i < count; i++) apply(objects[changes[i].target], &changes[i]);
 *     }
 *
 * Of the layers that cover or replace, the latest begun that is giving a value shows. Those that
 * add lie over them all. A layer that ends leaves its value in the target.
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
    float value[4];              /* at first */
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

/* Indexes are small and are used again, so keep your objects in an array by them. */
INB_API inb_status inb_target_add(inb_world *world, const inb_target_def *def, inb_target *target);

/* The handle ends now. Its layers are stopped, and stay silent until their motions are removed. */
INB_API inb_status inb_target_remove(inb_world *world, inb_target target);

/*
 * Tells the world what you hold, as `type`. Do so ahead of a command if anything else may have
 * moved it. A component that is not finite, or is what the world last gave, is left alone. The
 * others are where the next motion starts, what `add` layers lie on, and where a continuous tween
 * goes on from.
 */
INB_API inb_status inb_target_set(inb_world *world, inb_target target, inb_type type,
                                  const float value[4]);

/*
 * Checking many spinning objects before each step costs a second pass over them. With late_spins,
 * a rotation that only spins for ever is left out of inb_world_watches. Check it as you write it,
 * and if it has been turned, give its quaternion here: the spin goes on as if you had told it
 * before the step, and the target is watched as any other from then on.
 */
INB_API inb_status inb_target_set_late(inb_world *world, inb_target target, const float value[4]);

/* Its present value as `type`, with all its layers. */
INB_API inb_status inb_target_get(inb_world *world, inb_target target, inb_type type,
                                  float value[4]);

INB_API inb_status inb_target_set_order(inb_world *world, inb_target target, inb_euler_order order);

/* Stops all its layers in these components, a bit for each; 0 is all. The value stays as it is. */
INB_API inb_status inb_target_stop(inb_world *world, inb_target target, uint32_t components);

/*
 * All four components of a rotation are a quaternion, and fewer are angles. All four of a VEC2 are
 * a texture's offset and the same wrapped to 0..1.
 */
typedef struct inb_change {
    uint32_t target;     /* its index */
    uint32_t components; /* bit i: write value[i]. Leave the others as you have them */
    float value[4];
    float converted[4]; /* with `convert`: of a colour, and of a whole rotation */
} inb_change;

/*
 * Gives the next of the changes that you have not had, and returns how many; 0 when there are no
 * more. Take them all after each step, and after commands if you want those to show at once. A
 * target may come more than once.
 */
INB_API uint32_t inb_world_publish(inb_world *world, inb_change *changes, uint32_t capacity);

typedef struct inb_watch {
    uint32_t target; /* its index */
    uint32_t slot;   /* whose value it shows, whole; or INB_NO_SLOT */
} inb_watch;

/*
 * The targets for which your own writes matter if the clock now goes on to `time`: those with a
 * continuous tween or an `add` layer, and those whose start is about to be read. Give each that
 * you have moved to inb_target_set. The list lasts until a target is added, or you publish.
 */
INB_API const inb_watch *inb_world_watches(inb_world *world, double time, uint32_t *count);

/* The handle of the target at an index; all zeros if there is none. */
INB_API inb_target inb_world_target(const inb_world *world, uint32_t index);

/*
 * Gives a motion that was stopped because others left it no component, in a step or by a command,
 * and that you have not had; false when there are no more.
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
