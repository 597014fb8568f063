/*
 * Clocks, groups and fades.
 *
 * Every motion has a clock: its own time, speed, weight and events. inb_clock_add makes a motion
 * that is only a clock, with timing and no clip. Arrays, instances and rigs read such clocks, and
 * so can you, with inb_motion_describe. Every command of world.h works on a clock.
 */
#ifndef INBETWEEN_CLOCK_H
#define INBETWEEN_CLOCK_H

#include "keyframes.h"
#include "mix.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Times are in milliseconds. */
typedef struct inb_clock_def {
    uint32_t size;
    int32_t repeat;      /* cycles after the first, or INB_FOREVER */
    double duration;     /* of one cycle */
    double delay;        /* before the first cycle; a negative delay starts partway */
    double repeat_delay; /* between cycles */
    double time;         /* the clock's time at the start of its first run */
    double speed;        /* a negative speed plays backwards, from the end */
    double weight;
    inb_fill fill; /* whether what reads the clock shows during the delay and after the end */
    bool yoyo;     /* every second cycle is mirrored in time */
    bool paused;
    bool idle; /* wait for inb_motion_begin, or to be placed in a group or on a timeline */
    uint8_t reserved;
} inb_clock_def;

INB_DEFAULTS inb_clock_def inb_clock_defaults(double duration) {
    inb_clock_def def;
    memset(&def, 0, sizeof def);
    def.size = sizeof def;
    def.duration = duration;
    def.speed = 1;
    def.weight = 1;
    return def;
}

/* A clock has no value and no channel. It costs a step nothing between its events. */
INB_API inb_status inb_clock_add(inb_world *world, const inb_clock_def *def, inb_motion *clock);

/*
 * A group is a motion whose members share its clock. A member that replaces, or has `late_start`,
 * reads its start value when the group reaches it; any other, when the group begins. Each releases
 * its target when it ends, as it would alone. The group ends with its last member. It reports the
 * repeats, keys and steps of its first living member as its own, and the progress of the member
 * that is furthest on. Played backwards, it ends at time 0, unless all its members are endless.
 *
 * A new group is idle: place its members, then begin it. inb_motion_remove removes them with it.
 */
INB_API inb_status inb_group_add(inb_world *world, inb_motion *group);

/* Where a child lies on the clock of its group or timeline. Times are in milliseconds. */
typedef struct inb_placement_def {
    uint32_t size;
    uint32_t reserved;
    double at;       /* the parent's time at which the child starts */
    double time;     /* the child's own time then; INB_AUTO is its start, or backwards its end */
    double duration; /* the parent's time after which the child is cut off; INB_AUTO is never */
} inb_placement_def;

INB_DEFAULTS inb_placement_def inb_placement_defaults(double at) {
    inb_placement_def def;
    memset(&def, 0, sizeof def);
    def.size = sizeof def;
    def.at = at;
    def.time = def.duration = INB_AUTO;
    return def;
}

/*
 * Makes a motion a member of a group. The member keeps its speed, which multiplies the group's.
 * From now on it accepts only stop, remove, and the calls for weights and fades. A group holds no
 * groups or timelines.
 */
INB_API inb_status inb_group_place(inb_world *world, inb_motion group, inb_motion member,
                                   const inb_placement_def *def);

/* Sets one member's own time and speed, and leaves the others. INB_AUTO keeps either as it is. */
INB_API inb_status inb_group_retime(inb_world *world, inb_motion member, double time, double speed);

/*
 * A fade is a linear ramp by which a motion's weight is multiplied. Groups and timelines have no
 * fades of their own.
 *
 * This gives the motion a fade-in of `duration` ms. In each run it starts when the delay ends, and
 * rises from the level that the motion has then: 0 in the first run. It follows the world's clock,
 * so a pause does not hold it. On a timeline it follows the timeline's clock, and can be scrubbed.
 */
INB_API inb_status inb_motion_set_fade_in(inb_world *world, inb_motion motion, double duration);

/*
 * Fades the motion out from its present level, over `duration` ms of the world's clock. A running
 * motion keeps playing meanwhile, but gives no more events, and stops at the end of the fade.
 * inb_world_next_replaced reports it both now and when it stops. A new run cancels the fade.
 */
INB_API inb_status inb_motion_fade_out(inb_world *world, inb_motion motion, double duration);

/*
 * Makes a NUMBER target the motion's speed, for as long as that target lasts. The speed is sampled
 * every 4 ms of the world's clock and wherever a layer on the target starts or ends, so the frame
 * rate plays no part. A target drives one motion, and refuses values above INB_MAX_SPEED.
 */
INB_API inb_status inb_motion_set_speed_driver(inb_world *world, inb_motion motion,
                                               inb_target driver);

/*
 * While motion is reduced, finite motions and fades jump to their end, and endless motions hold
 * still. End events still come, and so do a timeline's marks, in order.
 */
INB_API inb_status inb_world_set_reduced_motion(inb_world *world, bool reduced);

#ifdef __cplusplus
}
#endif

#endif
