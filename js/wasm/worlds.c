/* Worlds and their motions. A handle crosses as its two numbers, and a pose in the scratch area. */
#include "exports.h"

#include "motion/motion.h"

EXPORT(inb_status, world_create, (double time)) {
    inb_world_def def = inb_world_defaults();
    def.time = time;
    inb_world *world = NULL;
    const inb_status status = inb_world_create(&def, &world);
    RESULTS(ADDRESS(world));
    return status;
}

EXPORT(void, world_destroy, (inb_world * world)) { inb_world_destroy(world); }
EXPORT(double, world_time, (const inb_world *world)) { return inb_world_time(world); }
EXPORT(uint32_t, world_count, (const inb_world *world)) { return inb_world_motion_count(world); }

EXPORT(inb_status, world_advance, (inb_world * world, double time)) {
    return inb_world_advance(world, time);
}

EXPORT(inb_status, world_step, (inb_world * world, double delta)) {
    return inb_world_step(world, delta);
}

EXPORT(const float *, world_values, (const inb_world *world)) { return inb_world_values(world); }

_Static_assert(sizeof(inb_event) == 16, "JavaScript reads an event as four words");

EXPORT(const inb_event *, world_events, (const inb_world *world)) {
    return inb_world_events(world, &inb_js.list_length);
}

/* Of the last changes or events. Reading a result would make garbage until the caller is hot. */
EXPORT(uint32_t, list_length, (void)) { return inb_js.list_length; }

inb_status inb_js_add_motion(inb_world *world, inb_motion_def *def, double time, double speed,
                             uint32_t flags) {
    def->time = time;
    def->speed = speed;
    def->paused = flags & FLAG_PAUSED;
    def->idle = flags & FLAG_IDLE;
    def->late_start = flags & FLAG_LATE_START;
    def->rival = flags & FLAG_RIVAL;
    def->step_events = true;
    inb_motion motion = {0, 0};
    const inb_status status = inb_motion_add(world, def, &motion);
    RESULTS(motion.index, motion.generation);
    return status;
}

/* With no targets, from the scratch pose. */
EXPORT(inb_status, motion_add,
       (inb_world * world, inb_clip *clip, double time, double speed, uint32_t flags)) {
    inb_motion_def def = inb_motion_defaults(clip);
    def.initial = &inb_js.pose;
    return inb_js_add_motion(world, &def, time, speed, flags);
}

static inb_status rebase(inb_world *world, inb_motion motion, inb_channel channel) {
    return inb_motion_rebase(world, motion, channel, inb_js.pose.channel[channel]);
}

/* As `Command` in js/engine/exports.ts. */
/* clang-format off */
typedef enum command {
    BEGIN, RESTART, STOP, PAUSE, PLAY, SEEK, SET_SPEED, REBASE, REMOVE,
    BEGIN_AT, REVERSE, SEEK_FRACTION, SET_WEIGHT, SET_FADER
} command;
/* clang-format on */

/* `number` is what the command takes; for BEGIN and RESTART, whether there is a pose. */
EXPORT(inb_status, motion_command,
       (inb_world * world, uint32_t index, uint32_t generation, command what, double number)) {
    const inb_motion motion = {index, generation};
    const inb_pose *present = number != 0 ? &inb_js.pose : NULL;
    switch (what) {
    case BEGIN: return inb_motion_begin(world, motion, present);
    case RESTART: return inb_motion_restart(world, motion, present);
    case STOP: return inb_motion_stop(world, motion);
    case PAUSE: return inb_motion_pause(world, motion);
    case PLAY: return inb_motion_play(world, motion);
    case SEEK: return inb_motion_seek(world, motion, number);
    case SET_SPEED: return inb_motion_set_speed(world, motion, number);
    case REBASE: return rebase(world, motion, (inb_channel)number);
    case BEGIN_AT: return inb_motion_begin_at(world, motion, NULL, number);
    case REVERSE: return inb_motion_reverse(world, motion);
    case SEEK_FRACTION: return inb_motion_seek_fraction(world, motion, number);
    case SET_WEIGHT: return inb_motion_set_weight(world, motion, number);
    case SET_FADER:
        return inb_motion_set_fader(world, motion, inb_world_target(world, (uint32_t)number));
    default: return inb_motion_remove(world, motion);
    }
}

EXPORT(uint32_t, motion_slot,
       (const inb_world *world, uint32_t index, uint32_t generation, inb_channel channel)) {
    return inb_motion_slot(world, (inb_motion){index, generation}, channel);
}

EXPORT(inb_state, motion_describe, (const inb_world *world, uint32_t index, uint32_t generation)) {
    const inb_motion_info info = inb_motion_describe(world, (inb_motion){index, generation});
    RESULTS(info.progress.phase, info.progress.step, (double)info.progress.cycle,
            info.progress.fraction, info.progress.mirrored, info.touched, info.time, info.speed,
            info.paused, info.weight, info.duration, info.fraction);
    return info.state;
}

EXPORT(double, motion_time_at, (const inb_world *world, uint32_t index, double fraction)) {
    return inb_milliseconds(inb_time_at_fraction(world, index, fraction));
}

EXPORT(inb_state, motion_state, (const inb_world *world, uint32_t index, uint32_t generation)) {
    const inb_record *record = inb_record_of(world, (inb_motion){index, generation});
    return record ? record->state : INB_STATE_NONE;
}
