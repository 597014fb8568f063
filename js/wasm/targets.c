/* Targets, and motions aimed at them. JavaScript ends a target's life itself, so an index will do.
 */
#include "exports.h"

#include "motion/motion.h"
#include "motion/saved_state.h"
#include "value/publish.h"

static inb_batch batch;
static inb_target aims[INB_CHANNEL_COUNT];
static uint32_t memos[INB_SAVED_STATE_BYTES / 4];

/* `rest` is in each component until the host gives a better number. Negative for a failure. */
EXPORT(int32_t, target_add, (inb_world * world, inb_type type, bool convert, float rest)) {
    inb_target_def def = inb_target_defaults(type);
    def.value[0] = def.value[1] = def.value[2] = rest;
    def.convert = convert;
    def.late_spins = true;
    inb_target target;
    inb_status status = inb_target_add(world, &def, &target);
    return status ? -(int32_t)status : (int32_t)target.index;
}

/* As `TargetCommand` in js/engine/exports.ts. */
typedef enum target_command { SET, SET_LATE, SET_ORDER, STOP, REPUBLISH, REMOVE } target_command;

/* `number` is a type, an order or components. A value comes in the scratch pose. */
EXPORT(inb_status, target_command,
       (inb_world * world, uint32_t index, target_command what, uint32_t number)) {
    const inb_target target = inb_world_target(world, index);
    switch (what) {
    case SET: return inb_target_set(world, target, number, inb_js.pose.value);
    case SET_LATE: return inb_target_set_late(world, target, inb_js.pose.value);
    case SET_ORDER: return inb_target_set_order(world, target, number);
    case STOP: return inb_target_stop(world, target, number);
    case REPUBLISH: inb_stack_touch(world, index, number, 15); return INB_OK;
    default: return inb_target_remove(world, target);
    }
}

/* JavaScript reads its first five words. */
EXPORT(const inb_batch *, batch_address, (void)) { return &batch; }

EXPORT(uint32_t, world_publish, (inb_world * world)) {
    return inb_world_publish_batch(world, &batch);
}

EXPORT(const inb_watch *, world_watches, (inb_world * world, double time, bool from_now)) {
    return inb_world_watches(world, time + (from_now ? inb_world_time(world) : 0),
                             &inb_js.list_length);
}

/* The index of a motion; negative if there is none. */
EXPORT(int32_t, world_next_replaced, (inb_world * world)) {
    inb_motion motion;
    return inb_world_next_replaced(world, &motion) ? (int32_t)motion.index : -1;
}

EXPORT(bool, world_is_active, (const inb_world *world)) { return inb_world_is_active(world); }

EXPORT(const double *, world_event_times, (const inb_world *world)) {
    return inb_world_event_times(world);
}

/* Names the target of one channel of the next layer_add. */
EXPORT(void, layer_aim, (const inb_world *world, inb_channel channel, uint32_t target)) {
    aims[channel] = inb_world_target(world, target);
}

EXPORT(inb_status, layer_add,
       (inb_world * world, inb_clip *clip, double time, double speed, uint32_t flags,
        uint32_t components)) {
    inb_motion_def def = inb_motion_defaults(clip);
    memcpy(def.targets, aims, sizeof aims);
    def.components = components;
    return inb_js_add_motion(world, &def, time, speed, flags);
}

EXPORT(void *, memos_address, (void)) { return memos; }

/* Returns the words that it has filled. */
EXPORT(uint32_t, memo_save, (inb_world * world, uint32_t index)) {
    return inb_state_save(world, inb_handle_of(world, index), memos) / 4;
}

EXPORT(inb_status, memo_load, (inb_world * world, uint32_t index, bool start_only)) {
    if (start_only) inb_state_restore_start(world, inb_handle_of(world, index), memos);
    return start_only ? INB_OK : inb_state_restore(world, inb_handle_of(world, index), memos);
}
