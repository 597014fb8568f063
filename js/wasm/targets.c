/*
 * What an animator adds to a world: targets and their layers, groups, and saved state. JavaScript
 * ends a target's life itself, so a target crosses as its index alone.
 */
#include "exports.h"

#include "binding.h"

static inb_target next_targets[INB_CHANNEL_COUNT];
static uint32_t saved_state[INB_SAVED_STATE_BYTES / 4];

/* Each component holds `rest` until the host gives a number. Returns an index, or minus a status.
 */
EXPORT(int32_t, target_add, (inb_world * world, inb_type type, bool convert, float rest)) {
    inb_target_def def = inb_target_defaults(type);
    def.value[0] = def.value[1] = def.value[2] = rest;
    def.convert = convert;
    def.late_spins = true;
    inb_target target;
    inb_status status = inb_target_add(world, &def, &target);
    return status ? -(int32_t)status : (int32_t)target.index;
}

/* `number` is a type, an order or a mask of components. A value comes in the scratch pose. */
EXPORT(inb_status, target_command,
       (inb_world * world, uint32_t index, inb_js_target_action command, uint32_t number)) {
    const inb_target target = inb_world_target(world, index);
    switch (command) {
    case INB_JS_TARGET_SET: return inb_target_set(world, target, number, inb_js.pose.value);
    case INB_JS_TARGET_SET_LATE: return inb_target_set_late(world, target, inb_js.pose.value);
    case INB_JS_TARGET_SET_ORDER: return inb_target_set_order(world, target, number);
    case INB_JS_TARGET_STOP: return inb_target_stop(world, target, number);
    case INB_JS_TARGET_REPUBLISH: return inb_target_republish(world, target, number);
    default: return inb_target_remove(world, target);
    }
}

EXPORT(const inb_change *, batch_address, (void)) { return inb_js.batch; }

EXPORT(uint32_t, world_publish, (inb_world * world)) {
    return inb_world_publish(world, inb_js.batch, INB_BATCH_CHANGES);
}

EXPORT(const inb_watch *, world_watches, (inb_world * world, double time, bool from_now)) {
    return inb_world_watches(world, time + (from_now ? inb_world_time(world) : 0),
                             &inb_js.list_length);
}

/* The index of a motion; negative if there are no more. */
EXPORT(int32_t, world_next_replaced, (inb_world * world)) {
    inb_motion motion;
    return inb_world_next_replaced(world, &motion) ? (int32_t)motion.index : -1;
}

EXPORT(bool, world_is_active, (const inb_world *world)) { return inb_world_is_active(world); }

EXPORT(void, world_reduce_motion, (inb_world * world, bool reduced)) {
    inb_world_set_reduced_motion(world, reduced);
}

EXPORT(const double *, world_event_times, (const inb_world *world)) {
    return inb_world_event_times(world);
}

EXPORT(const uint32_t *, world_event_counts, (const inb_world *world)) {
    return inb_world_event_counts(world);
}

/* Names the target of one channel for the next layer_add. */
EXPORT(void, layer_target, (const inb_world *world, inb_channel channel, uint32_t target)) {
    next_targets[channel] = inb_world_target(world, target);
}

EXPORT(inb_status, layer_add,
       (inb_world * world, inb_clip *clip, double time, double speed, uint32_t flags,
        uint32_t components)) {
    inb_motion_def def = inb_motion_defaults(clip);
    memcpy(def.targets, next_targets, sizeof next_targets);
    def.components = components;
    return inb_js_add_motion(world, &def, time, speed, flags);
}

EXPORT(bool, motion_gave_values,
       (const inb_world *world, uint32_t index, uint32_t generation, double from, double to)) {
    return inb_motion_gave_values(world, (inb_motion){index, generation}, from, to);
}

EXPORT(inb_status, group_add, (inb_world * world)) {
    inb_motion group;
    const inb_status status = inb_group_add(world, &group);
    RESULTS(group.index, group.generation);
    return status;
}

inb_placement_def inb_js_placement(double at, double time, double duration) {
    inb_placement_def def = inb_placement_defaults(at);
    if (time == time) def.time = time;
    if (duration == duration) def.duration = duration;
    return def;
}

EXPORT(inb_status, group_place,
       (inb_world * world, uint32_t group, uint32_t group_generation, uint32_t member,
        uint32_t member_generation, double at, double time, double duration)) {
    const inb_placement_def def = inb_js_placement(at, time, duration);
    return inb_group_place(world, (inb_motion){group, group_generation},
                           (inb_motion){member, member_generation}, &def);
}

/* `easing` is a spec whose keyframes have an easing, or NULL. */
EXPORT(inb_status, stagger,
       (double *delays, uint32_t count, double amount, bool is_total, inb_stagger_from from,
        double index, uint32_t columns, uint32_t seed, const inb_spec *easing)) {
    inb_stagger_def def = inb_stagger_defaults();
    *(is_total ? &def.total : &def.each) = amount;
    def.from = from;
    def.index = index;
    def.columns = columns;
    def.seed = seed;
    def.easing = easing ? easing->keyframes->easings : NULL;
    return inb_stagger(&def, count, delays);
}

EXPORT(uint32_t *, saved_state_address, (void)) { return saved_state; }

/* Returns the number of words that it has filled. */
EXPORT(uint32_t, state_save, (inb_world * world, uint32_t index, uint32_t generation)) {
    return inb_state_save(world, (inb_motion){index, generation}, saved_state) / 4;
}

EXPORT(inb_status, state_restore, (inb_world * world, uint32_t index, uint32_t generation)) {
    return inb_state_restore(world, (inb_motion){index, generation}, saved_state);
}

EXPORT(void, state_restore_targets, (inb_world * world, uint32_t index, uint32_t generation)) {
    inb_state_restore_targets(world, (inb_motion){index, generation}, saved_state);
}

EXPORT(void, state_restore_start, (inb_world * world, uint32_t index, uint32_t generation)) {
    inb_state_restore_start(world, (inb_motion){index, generation}, saved_state);
}

/* Returns the number of words. */
EXPORT(uint32_t, state_transfer_destination, (inb_world * world, uint32_t index, bool restores)) {
    const inb_target target = inb_world_target(world, index);
    return inb_state_transfer_destination(world, target, saved_state, restores) / 4;
}

/* Without `restores`, the host has put back the values, and the motion only forgets them. */
EXPORT(inb_status, motion_revert,
       (inb_world * world, uint32_t index, uint32_t generation, bool restores)) {
    const inb_motion motion = {index, generation};
    return restores ? inb_motion_revert(world, motion) : inb_motion_forget_values(world, motion);
}
