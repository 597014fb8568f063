/* What a host can do to a motion: begin, stop, pause, seek, change its speed or weight, move it. */
#include "play/play.h"

/* A timeline's children go by its clock, and take no commands about their own. */
static inb_status check_clock(const inb_world *world, inb_motion motion) {
    if (!world || !inb_record_of(world, motion)) return INB_ERROR_HANDLE;
    return inb_parent_of(world, motion.index) == INB_NONE ? INB_OK : INB_ERROR_VALUE;
}

static void set_clock(inb_world *world, uint32_t first, bool paused, double speed) {
    inb_run_set_clock(world, first, paused, speed);
    inb_run_refresh(world, first);
    if (!world->layers || world->records[first].state != INB_STATE_RUNNING) return;
    if (!inb_holds_children(world, first)) {
        inb_schedule(world, first);
    } else if (world->nodes[first].dormant && !paused) {
        inb_start_at(world, first, inb_run_time(world, first));
    } else {
        inb_timeline_drive(world, first, INB_STEADY);
    }
}

/* A group goes by its first member. */
static bool replaces(const inb_world *world, uint32_t first) {
    if (inb_is_group(world, first)) {
        first = world->nodes[first].first_child;
        if (first == INB_NONE) return false;
    }
    return world->records[first].aimed && world->layers[first].composite == INB_COMPOSITE_REPLACE;
}

static inb_status begin(inb_world *world, inb_motion motion, const inb_pose *present, bool afresh,
                        int64_t clock) {
    inb_status status = check_clock(world, motion);
    if (status) return status;
    const uint32_t first = motion.index;
    inb_record *record = &world->records[first];
    if (!afresh && record->state == INB_STATE_RUNNING && !replaces(world, first)) return INB_OK;
    if (!inb_pose_allowed(record->clip, present)) return INB_ERROR_VALUE;
    const int64_t now = world->now;
    if (clock < now && !inb_layers_open(world)) return INB_ERROR_MEMORY;
    status = inb_tell_targets(world, first, present);
    if (status) return status;

    /* Any value can be had for any time, so the past is visited as a step visits a moment. */
    world->stepping = clock < now;
    world->now = clock;
    inb_start_prepare(world, first, present, afresh);
    if (record->turned) {
        inb_run_set_clock(world, first, record->paused, -inb_slot_speed(world, first));
        record->turned = false;
    }
    if (inb_holds_children(world, first)) world->nodes[first].dormant = false;
    inb_start_run(world, first, 0);
    world->stepping = false;
    world->now = now;
    if (clock == now) return INB_OK;
    INB_EACH_SLOT (slot, world, first) {
        inb_slot_refresh(world, slot, false);
        uint32_t lane = world->records[slot].lane;
        if (lane != INB_NO_LANE) inb_group_of(world, slot)->due[lane] = 0;
    }
    return INB_OK;
}

inb_status inb_motion_begin(inb_world *world, inb_motion motion, const inb_pose *present) {
    return begin(world, motion, present, false, world ? world->now : 0);
}

inb_status inb_motion_restart(inb_world *world, inb_motion motion, const inb_pose *present) {
    return begin(world, motion, present, true, world ? world->now : 0);
}

inb_status inb_motion_begin_at(inb_world *world, inb_motion motion, const inb_pose *present,
                               double time) {
    if (!world) return INB_ERROR_HANDLE;
    if (!inb_within(time, INB_MAX_TIME) || time > inb_milliseconds(world->now))
        return INB_ERROR_TIME;
    int64_t clock = inb_nanoseconds(time);
    return begin(world, motion, present, false, clock < world->now ? clock : world->now);
}

void inb_motion_halt(inb_world *world, uint32_t first, bool fills) {
    inb_run_catch_up(world, first);
    bool restored = inb_run_stop(world, first, fills);
    if (!world->layers) return;
    inb_agenda_set(world, first, INB_NEVER, 0);
    if (fills && inb_is_group(world, first)) {
        INB_EACH_CHILD (child, world, first) inb_motion_halt(world, child, true);
    }
    if (inb_holds_children(world, first)) inb_timeline_leave(world, first, false);
    inb_layers_leave(world, first, restored);
}

static void withdraw_whole(inb_world *world, uint32_t slot) { inb_layer_withdraw(world, slot, 15); }

inb_status inb_motion_stop(inb_world *world, inb_motion motion) {
    if (!inb_record_of(world, motion)) return INB_ERROR_HANDLE;
    if (inb_parent_of(world, motion.index) == INB_NONE) {
        inb_motion_halt(world, motion.index, true);
    } else {
        inb_visit_layers(world, motion.index, withdraw_whole);
        inb_child_drop(world, motion.index);
    }
    return INB_OK;
}

static inb_status set_paused(inb_world *world, inb_motion motion, bool paused) {
    inb_status status = check_clock(world, motion);
    if (!status) set_clock(world, motion.index, paused, inb_slot_speed(world, motion.index));
    return status;
}

inb_status inb_motion_pause(inb_world *world, inb_motion motion) {
    return set_paused(world, motion, true);
}

inb_status inb_motion_play(inb_world *world, inb_motion motion) {
    return set_paused(world, motion, false);
}

inb_status inb_motion_seek(inb_world *world, inb_motion motion, double time) {
    inb_status status = check_clock(world, motion);
    if (status) return status;
    if (!inb_within(time, INB_MAX_TIME)) return INB_ERROR_TIME;
    inb_start_at(world, motion.index, inb_nanoseconds(time));
    return INB_OK;
}

inb_status inb_motion_set_speed(inb_world *world, inb_motion motion, double speed) {
    inb_status status = check_clock(world, motion);
    if (status) return status;
    if (!inb_within(speed, INB_MAX_SPEED)) return INB_ERROR_VALUE;
    if (speed == inb_slot_speed(world, motion.index)) return INB_OK;
    if (!inb_run_allow_speed(world, motion.index)) return INB_ERROR_MEMORY;
    world->records[motion.index].turned = false;
    set_clock(world, motion.index, world->records[motion.index].paused, speed);
    return INB_OK;
}

inb_status inb_motion_reverse(inb_world *world, inb_motion motion) {
    inb_status status = check_clock(world, motion);
    if (status) return status;
    const uint32_t first = motion.index;
    if (!inb_run_allow_speed(world, first)) return INB_ERROR_MEMORY;
    world->records[first].turned ^= 1;
    set_clock(world, first, false, -inb_slot_speed(world, first));
    if (world->records[first].state != INB_STATE_RUNNING) {
        inb_start_at(world, first, inb_run_time(world, first));
    }
    return INB_OK;
}

inb_status inb_motion_rebase(inb_world *world, inb_motion motion, inb_channel channel,
                             const float value[4]) {
    const inb_record *record = inb_record_of(world, motion);
    if (!record) return INB_ERROR_HANDLE;
    uint32_t slot = inb_motion_slot(world, motion, channel);
    if (!value || slot == INB_NO_SLOT || !inb_clip_is_tween(record->clip))
        return INB_ERROR_ARGUMENT;
    if (!inb_values_allowed(value, 4)) return INB_ERROR_VALUE;
    if (!inb_slot_rebase(world, slot, value)) return INB_ERROR_MEMORY;
    inb_run_refresh(world, motion.index);
    if (world->records[slot].aimed) {
        inb_stack_touch(world, world->layers[slot].target, 0, world->layers[slot].driven);
    }
    return INB_OK;
}

static void reweigh(inb_world *world, uint32_t slot) {
    const inb_layer *layer = &world->layers[slot];
    if (layer->list >= INB_GIVING) inb_stack_unsettle(world, layer->target, layer->driven);
}

inb_status inb_motion_set_weight(inb_world *world, inb_motion motion, double weight) {
    if (!inb_record_of(world, motion)) return INB_ERROR_HANDLE;
    if (!inb_within(weight, INB_MAX_VALUE)) return INB_ERROR_VALUE;
    if (!inb_layers_open(world)) return INB_ERROR_MEMORY;
    inb_layer *layer = &world->layers[motion.index];
    layer->weight = (float)weight;
    if (!inb_stack_of(world, layer->fader)) inb_visit_layers(world, motion.index, reweigh);
    return INB_OK;
}

inb_status inb_motion_set_fader(inb_world *world, inb_motion motion, inb_target fader) {
    inb_stack *stack = inb_stack_of(world, fader);
    if (!inb_record_of(world, motion) || (fader.generation && !stack)) return INB_ERROR_HANDLE;
    if (stack && stack->type != INB_TYPE_NUMBER) return INB_ERROR_VALUE;
    if (!world->layers) return INB_OK;
    if (stack) stack->fades = true;
    world->layers[motion.index].fader = fader;
    inb_visit_layers(world, motion.index, reweigh);
    return INB_OK;
}
