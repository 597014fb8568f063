/* The commands that a host gives a motion's clock: begin, pause, seek, speed, weight and fade. */
#include "motion/motion.h"

/* A child follows its parent's clock, and takes no commands about its own. */
static inb_status check_root(const inb_world *world, inb_motion motion) {
    if (!world || !inb_record_of(world, motion)) return INB_ERROR_HANDLE;
    return inb_parent_of(world, motion.index) == INB_NONE ? INB_OK : INB_ERROR_VALUE;
}

/* Whether a begin restarts the motion while it runs. A group does as its first member would. */
static bool restarts_on_begin(const inb_world *world, uint32_t first) {
    if (!world->clocks.details) return false;
    if (inb_clock_at(world, first)->stopping) return true;
    if (inb_is_group(world, first)) first = inb_placement_at(world, first)->first_child;
    return first != INB_NONE && world->slots.records[first].has_target &&
           inb_layer_at(world, first)->composite == INB_COMPOSITE_REPLACE;
}

static inb_status begin(inb_world *world, inb_motion motion, const inb_pose *present, bool afresh,
                        int64_t when) {
    inb_status status = check_root(world, motion);
    if (status) return status;
    const uint32_t first = motion.index;
    inb_record *record = &world->slots.records[first];
    if (!afresh && record->state == INB_STATE_RUNNING && !restarts_on_begin(world, first))
        return INB_OK;
    if (record->clip && !inb_pose_allowed(record->clip, present)) return INB_ERROR_VALUE;
    const int64_t now = world->time.now;
    if (when < now && !inb_clocks_open(world)) return INB_ERROR_MEMORY;
    status = inb_tell_targets(world, first, present);
    if (status) return status;

    if (when < now) inb_observers_settle(world);
    /* Any value can be computed for any time, so the past is visited as a step visits a moment. */
    world->time.stepping = when < now;
    world->time.now = when;
    inb_start_prepare(world, first, present, afresh);
    if (record->reversed) {
        inb_clock_set_rate(world, first, record->paused, -inb_slot_speed(world, first));
        record->reversed = false;
    }
    inb_start_run(world, first, 0);
    if (when < now) inb_observers_settle(world);
    world->time.stepping = false;
    world->time.now = now;
    if (when == now) return INB_OK;

    /* The values catch up now, and the events at the next step. */
    INB_EACH_SLOT (slot, world, first) {
        inb_slot_refresh(world, slot, false);
        const uint32_t lane = world->slots.records[slot].lane;
        if (lane != INB_NONE) inb_pool_of(world, slot)->due[lane] = 0;
    }
    return INB_OK;
}

inb_status inb_motion_begin(inb_world *world, inb_motion motion, const inb_pose *present) {
    return begin(world, motion, present, false, world ? world->time.now : 0);
}

inb_status inb_motion_restart(inb_world *world, inb_motion motion, const inb_pose *present) {
    return begin(world, motion, present, true, world ? world->time.now : 0);
}

inb_status inb_motion_begin_at(inb_world *world, inb_motion motion, const inb_pose *present,
                               double time) {
    if (!world) return INB_ERROR_HANDLE;
    if (!inb_within(time, INB_MAX_TIME) || time > inb_world_time(world)) return INB_ERROR_TIME;
    const int64_t when = inb_nanoseconds(time);
    return begin(world, motion, present, false, when < world->time.now ? when : world->time.now);
}

static inb_status set_paused(inb_world *world, inb_motion motion, bool paused) {
    const inb_status status = check_root(world, motion);
    if (status) return status;
    inb_motion_set_rate(world, motion.index, paused, inb_slot_speed(world, motion.index));
    return INB_OK;
}

inb_status inb_motion_pause(inb_world *world, inb_motion motion) {
    return set_paused(world, motion, true);
}

inb_status inb_motion_play(inb_world *world, inb_motion motion) {
    return set_paused(world, motion, false);
}

inb_status inb_motion_seek(inb_world *world, inb_motion motion, double time) {
    const inb_status status = check_root(world, motion);
    if (status) return status;
    if (!inb_within(time, INB_MAX_TIME)) return INB_ERROR_TIME;
    inb_run_seek(world, motion.index, inb_nanoseconds(time));
    return INB_OK;
}

inb_status inb_motion_seek_fraction(inb_world *world, inb_motion motion, double fraction) {
    const inb_status status = check_root(world, motion);
    if (status) return status;
    if (fraction != fraction) return INB_ERROR_VALUE;
    inb_run_seek(world, motion.index, inb_time_at_fraction(world, motion.index, fraction));
    return INB_OK;
}

inb_status inb_motion_set_speed(inb_world *world, inb_motion motion, double speed) {
    const inb_status status = check_root(world, motion);
    if (status) return status;
    if (!inb_within(speed, INB_MAX_SPEED)) return INB_ERROR_VALUE;
    if (speed == inb_own_speed(world, motion.index)) return INB_OK;
    if (!inb_run_allow_speed(world, motion.index)) return INB_ERROR_MEMORY;
    inb_motion_change_speed(world, motion.index, speed);
    return INB_OK;
}

inb_status inb_motion_reverse(inb_world *world, inb_motion motion) {
    const inb_status status = check_root(world, motion);
    if (status) return status;
    const uint32_t first = motion.index;
    if (!inb_run_allow_speed(world, first)) return INB_ERROR_MEMORY;
    inb_record *record = &world->slots.records[first];
    record->reversed ^= 1;
    inb_motion_set_rate(world, first, false, -inb_slot_speed(world, first));
    if (record->state != INB_STATE_RUNNING) inb_run_from(world, first, inb_run_time(world, first));
    return INB_OK;
}

inb_status inb_motion_rebase(inb_world *world, inb_motion motion, inb_channel channel,
                             const float value[4]) {
    const inb_record *record = inb_record_of(world, motion);
    if (!record) return INB_ERROR_HANDLE;
    const uint32_t slot = inb_motion_slot(world, motion, channel);
    if (!value || slot == INB_NO_SLOT || !inb_clip_is_tween(record->clip))
        return INB_ERROR_ARGUMENT;
    if (!inb_values_allowed(value, 4)) return INB_ERROR_VALUE;
    if (!inb_slot_rebase(world, slot, value)) return INB_ERROR_MEMORY;
    inb_run_refresh(world, motion.index);
    if (world->slots.records[slot].has_target) {
        const inb_layer *layer = inb_layer_at(world, slot);
        inb_stack_touch(world, layer->target, 0, layer->driven);
    }
    return INB_OK;
}

inb_status inb_motion_set_weight(inb_world *world, inb_motion motion, double weight) {
    if (!inb_record_of(world, motion)) return INB_ERROR_HANDLE;
    if (!inb_within(weight, INB_MAX_VALUE)) return INB_ERROR_VALUE;
    if (!inb_clocks_open(world)) return INB_ERROR_MEMORY;
    inb_clock *clock = inb_clock_at(world, motion.index);
    clock->weight = (float)weight;
    world->clocks.weight_changes++;
    if (!inb_stack_of(world, clock->weight_driver)) inb_layers_reweigh(world, motion.index);
    return INB_OK;
}

inb_status inb_motion_set_fade_in(inb_world *world, inb_motion motion, double duration) {
    const inb_record *record = inb_record_of(world, motion);
    if (!record) return INB_ERROR_HANDLE;
    const uint32_t first = motion.index;
    const bool shows =
        record->begun && world->clocks.details && inb_clock_at(world, first)->started;
    const inb_status status = inb_fade_check(world, motion, duration, shows ? 1 : 0);
    if (status) return status;
    world->clocks.fades[first].fade_in = inb_nanoseconds(duration);
    inb_clock_check_start(world, first);
    inb_layers_reweigh(world, first);
    inb_schedule(world, first);
    return INB_OK;
}

inb_status inb_world_set_reduced_motion(inb_world *world, bool reduced) {
    if (!world) return INB_ERROR_ARGUMENT;
    world->time.reduced = reduced;
    for (uint32_t first = 0; first < world->slots.count; first++) {
        if (world->slots.records[first].first && inb_parent_of(world, first) == INB_NONE)
            inb_apply_reduced_motion(world, first);
    }
    return INB_OK;
}
