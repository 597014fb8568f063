/* Worlds and their motions. A motion crosses as its two numbers, and a pose in the scratch area. */
#include "exports.h"

#include "binding.h"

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

EXPORT(const inb_event *, world_events, (const inb_world *world)) {
    return inb_world_events(world, &inb_js.list_length);
}

/* The length of the last list. Reading it as a result would make garbage until the caller is hot.
 */
EXPORT(uint32_t, list_length, (void)) { return inb_js.list_length; }

inb_status inb_js_add_motion(inb_world *world, inb_motion_def *def, double time, double speed,
                             uint32_t flags) {
    def->time = time;
    def->speed = speed;
    def->paused = flags & INB_JS_FLAG_PAUSED;
    def->idle = flags & INB_JS_FLAG_IDLE;
    def->late_start = flags & INB_JS_FLAG_LATE_START;
    def->rival = flags & INB_JS_FLAG_RIVAL;
    inb_motion motion = {0, 0};
    const inb_status status = inb_motion_add(world, def, &motion);
    RESULTS(motion.index, motion.generation);
    return status;
}

/* A motion with no targets, which starts from the scratch pose. */
EXPORT(inb_status, motion_add,
       (inb_world * world, inb_clip *clip, double time, double speed, uint32_t flags)) {
    inb_motion_def def = inb_motion_defaults(clip);
    def.initial = &inb_js.pose;
    def.step_events = true;
    return inb_js_add_motion(world, &def, time, speed, flags);
}

/* `number` is the command's argument. For BEGIN and RESTART, it says whether there is a pose. */
EXPORT(inb_status, motion_command,
       (inb_world * world, uint32_t index, uint32_t generation, inb_js_command command,
        double number)) {
    const inb_motion motion = {index, generation};
    const inb_pose *present = number != 0 ? &inb_js.pose : NULL;
    const uint32_t whole = command >= INB_JS_COMMAND_DRIVE_SPEED ? (uint32_t)number : 0;
    switch (command) {
    case INB_JS_COMMAND_BEGIN: return inb_motion_begin(world, motion, present);
    case INB_JS_COMMAND_RESTART: return inb_motion_restart(world, motion, present);
    case INB_JS_COMMAND_BEGIN_AT: return inb_motion_begin_at(world, motion, NULL, number);
    case INB_JS_COMMAND_SEEK: return inb_motion_seek(world, motion, number);
    case INB_JS_COMMAND_SEEK_FRACTION: return inb_motion_seek_fraction(world, motion, number);
    case INB_JS_COMMAND_REVERSE: return inb_motion_reverse(world, motion);
    case INB_JS_COMMAND_PLAY: return inb_motion_play(world, motion);
    case INB_JS_COMMAND_PAUSE: return inb_motion_pause(world, motion);
    case INB_JS_COMMAND_SET_SPEED: return inb_motion_set_speed(world, motion, number);
    case INB_JS_COMMAND_DRIVE_SPEED:
        return inb_motion_set_speed_driver(world, motion, inb_world_target(world, whole));
    case INB_JS_COMMAND_STOP: return inb_motion_stop(world, motion);
    case INB_JS_COMMAND_SET_WEIGHT: return inb_motion_set_weight(world, motion, number);
    case INB_JS_COMMAND_DRIVE_WEIGHT:
        return inb_motion_set_fader(world, motion, inb_world_target(world, whole));
    case INB_JS_COMMAND_REPORT_STEPS: return inb_motion_report_steps(world, motion);
    case INB_JS_COMMAND_REBASE:
        return inb_motion_rebase(world, motion, whole, inb_js.pose.channel[whole]);
    default: return inb_motion_remove(world, motion);
    }
}

EXPORT(uint32_t, motion_slot,
       (const inb_world *world, uint32_t index, uint32_t generation, inb_channel channel)) {
    return inb_motion_slot(world, (inb_motion){index, generation}, channel);
}

/* Leaves the fields of inb_js_info among the results. */
EXPORT(void, motion_describe, (const inb_world *world, uint32_t index, uint32_t generation)) {
    const inb_motion motion = {index, generation};
    const inb_motion_info info = inb_motion_describe(world, motion);
    RESULTS(info.progress.phase, info.progress.step, (double)info.progress.cycle,
            info.progress.fraction, info.progress.mirrored, info.time, info.speed,
            inb_motion_own_weight(world, motion), info.duration, info.fraction);
}

EXPORT(uint32_t, motion_status, (const inb_world *world, uint32_t index, uint32_t generation)) {
    return inb_motion_status(world, (inb_motion){index, generation});
}

EXPORT(int, layers_compare, (const inb_world *world, uint32_t index, uint32_t other)) {
    return inb_compare_layers(world, index, other);
}

EXPORT(double, motion_time, (const inb_world *world, uint32_t index, uint32_t generation)) {
    return inb_motion_time(world, (inb_motion){index, generation});
}
