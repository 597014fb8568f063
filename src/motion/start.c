/* Beginning a run: what it starts from, and its place among the layers. */
#include "motion/motion.h"

inb_status inb_tell_targets(inb_world *world, uint32_t first, const inb_pose *pose) {
    INB_EACH_LAYER_OF (slot, world, first) {
        if (!pose) break;
        inb_target target = inb_world_target(world, inb_layer_at(world, slot)->target);
        const inb_stack *stack = inb_stack_of(world, target);
        inb_type type = inb_slot_type(world, slot);
        /* A single number says nothing of the target's other components. */
        if (!stack || (type == INB_TYPE_NUMBER && stack->type != type)) continue;
        inb_status status =
            inb_target_set(world, target, inb_is_rotation(stack->type) ? type : stack->type,
                           pose->channel[world->slots.records[slot].channel]);
        if (status) return status;
    }
    return INB_OK;
}

/* Whether an alternating clip's next run goes the other way than its last run did. */
static bool changes_direction(const inb_world *world, uint32_t first) {
    const inb_record *record = &world->slots.records[first];
    if (!record->begun || (world->clocks.details && inb_clock_at(world, first)->reverted))
        return false;
    inb_playhead left = inb_playhead_at(record->clip, inb_run_time(world, first));
    return left.phase != INB_PHASE_DELAY && !(left.cycle & 1);
}

/* Reads a layer's start into `start`. Returns whether the last run's start counts instead. */
static bool read_layer(inb_world *world, uint32_t slot, bool afresh, float *start,
                       float *velocity) {
    inb_layer *layer = inb_layer_at(world, slot);
    const inb_clip *clip = world->slots.records[slot].clip;
    bool alternates = clip->details->direction >= INB_DIRECTION_ALTERNATE;
    bool adds = layer->composite == INB_COMPOSITE_ADD;
    bool replaces = layer->composite == INB_COMPOSITE_REPLACE;
    bool accumulates = clip->details->relative && !afresh; /* each begin of += goes further */
    inb_layer_read_start(world, slot, inb_present_start, start, velocity);
    bool keeps =
        adds ? world->slots.records[slot].touched
             : (!(replaces || accumulates) || alternates || clip->flags & INB_CLIP_HAS_FROM) &&
                   inb_slot_left(world, slot, start);

    /* A begin adds again to what the last run added. A restart or an alternate run undoes that. */
    inb_layer_leave(world, slot, false);
    if (adds && (afresh || alternates)) inb_layer_unfold(world, slot);
    layer->folded = false;
    layer->driven = layer->components;
    layer->lent = 0;
    bool starts_later =
        inb_slot_onset(world, slot) > 0 ||
        (inb_parent_of(world, layer->first) != INB_NONE && !inb_fills_backwards(clip) &&
         inb_placement_at(world, layer->first)->at > 0);
    layer->needs_start = starts_later && !keeps && !adds && (replaces || layer->late_start);
    return keeps;
}

static void prepare_clip(inb_world *world, uint32_t first, const inb_pose *present, bool afresh) {
    const inb_record last = world->slots.records[first];
    const bool flipped = !afresh && last.flipped != changes_direction(world, first);
    const bool was_cut_short = !afresh && last.state != INB_STATE_FINISHED &&
                               last.clip->details->direction >= INB_DIRECTION_ALTERNATE;
    inb_value_table *values = &world->values;
    INB_EACH_SLOT (slot, world, first) {
        inb_record *record = &world->slots.records[slot];
        float start[4] = {0};
        float velocity[4] = {0};
        if (present) memcpy(start, present->channel[record->channel], sizeof start);
        bool keeps = record->has_target ? read_layer(world, slot, afresh, start, velocity)
                                        : !present || inb_slot_left(world, slot, start);
        record->resumes = keeps && was_cut_short && record->touched;
        if (record->resumes) {
            memcpy(inb_four(values->resume_points, slot), inb_four(values->current, slot),
                   sizeof start);
        }
        record->flipped = flipped;
        record->touched = false;
        inb_slot_set_seed(world, slot, NULL);
        if (values->initials) {
            inb_slot_set_start(world, slot, keeps ? inb_four(values->initials, slot) : start,
                               velocity);
        }
    }
}

/* Each member reads its start while it still moves, so that a spring keeps its velocity. */
static void prepare_group(inb_world *world, uint32_t group, bool afresh) {
    INB_EACH_CHILD (member, world, group) {
        inb_start_prepare(world, member, NULL, afresh);
        inb_run_stop(world, member, false);
    }
    inb_children_leave(world, group, false);
    world->clocks.timings[group].duration = inb_placement_at(world, group)->extent = 0;
    INB_EACH_CHILD (member, world, group) inb_child_measure(world, member);
}

void inb_start_prepare(inb_world *world, uint32_t first, const inb_pose *present, bool afresh) {
    if (world->slots.records[first].clip) {
        prepare_clip(world, first, present, afresh);
    } else if (inb_is_group(world, first)) {
        prepare_group(world, first, afresh);
    } else if (inb_holds_children(world, first)) {
        inb_children_leave(world, first, false);
    }
}

/* A new run cancels a fade-out, and fades in again once its delay is over. */
static void renew_clock(inb_world *world, uint32_t first) {
    inb_clock *clock = inb_clock_at(world, first);
    clock->unreported = clock->abandoned = clock->stopping = clock->started = false;
}

void inb_motion_revive(inb_world *world, uint32_t first) {
    INB_EACH_LAYER_OF (slot, world, first) {
        inb_layer_at(world, slot)->driven = inb_layer_at(world, slot)->components;
        inb_layer_at(world, slot)->lent = 0;
    }
    if (!inb_holds_children(world, first)) return;
    inb_placement *holder = inb_placement_at(world, first);
    holder->speaker = holder->first_child;
    INB_EACH_CHILD (child, world, first) {
        holder->living += inb_placement_at(world, child)->dead;
        inb_placement_at(world, child)->dead = false;
        renew_clock(world, child);
        if (!inb_is_group(world, first)) inb_fade_cancel(world, child);
        inb_motion_revive(world, child);
    }
}

void inb_order_root(inb_world *world, uint32_t first) {
    inb_order_next(world, first);
    if (!inb_is_group(world, first)) return;
    INB_EACH_CHILD (member, world, first) inb_order_next(world, member);
}

/* Puts a motion above all that was commanded before it. */
static void command(inb_world *world, uint32_t first, bool revives) {
    if (!world->clocks.details) return;
    inb_order_root(world, first);
    renew_clock(world, first);
    if (inb_holds_children(world, first)) inb_placement_at(world, first)->dormant = false;
    INB_EACH_LAYER_OF (slot, world, first) inb_layer_unfold(world, slot);
    if (revives) inb_motion_revive(world, first);
}

/* Passes a root's new time or rate on to its layers or its children. */
static void propagate(inb_world *world, uint32_t first, inb_cause cause) {
    if (!world->clocks.details) return;
    if (inb_holds_children(world, first)) {
        inb_children_drive(world, first, cause);
        return;
    }
    if (cause == INB_JUMP) inb_layers_enter(world, first, false);
    inb_schedule(world, first);
}

void inb_run_jump(inb_world *world, uint32_t first, int64_t time) {
    inb_run_set(world, first, INB_STATE_RUNNING, time);
    propagate(world, first, INB_JUMP);
}

static void set_held(inb_world *world, uint32_t first, bool held) {
    inb_clock_will_change(world, first);
    const int64_t time = inb_run_time(world, first);
    INB_EACH_SLOT (slot, world, first) {
        world->slots.records[slot].held = held;
        inb_slot_set_time(world, slot, time);
    }
    inb_run_refresh(world, first);
    propagate(world, first, INB_STEADY);
}

void inb_apply_reduced_motion(inb_world *world, uint32_t first) {
    const inb_record *record = &world->slots.records[first];
    if ((!world->time.reduced && !record->held) || record->state != INB_STATE_RUNNING) return;
    const inb_timing timing = inb_timing_of(world, first);
    const int64_t end = inb_timing_end(&timing);
    const bool holds = world->time.reduced && end == INB_NEVER;
    if (holds != record->held) set_held(world, first, holds);
    if (!world->time.reduced || holds || record->paused) return;

    if (inb_kind_of(world, first) == INB_CLOCK_TIMELINE) {
        /* More children may be on their way, so the next step plays it through. */
        world->timelines.hurry_due = true;
    } else if (inb_slot_speed(world, first) < 0) {
        inb_run_jump(world, first, 0);
    } else {
        /* Reading a spring's start changes its length, so the end is left to be clamped. */
        inb_layers_read_starts(world, first, INB_MAX_NS);
        inb_run_jump(world, first, INB_MAX_NS);
        if (inb_is_group(world, first)) inb_run_jump(world, first, INB_MAX_NS);
    }
}

static bool is_dormant(const inb_world *world, uint32_t first) {
    return inb_holds_children(world, first) && inb_placement_at(world, first)->dormant;
}

void inb_start_at(inb_world *world, uint32_t first, int64_t time, bool revives) {
    if (world->slots.records[first].state != INB_STATE_RUNNING || is_dormant(world, first))
        command(world, first, revives);
    inb_layers_read_starts(world, first, time);
    inb_run_jump(world, first, time);
    inb_apply_reduced_motion(world, first);
}

void inb_run_from(inb_world *world, uint32_t first, int64_t time) {
    inb_start_at(world, first, time, world->slots.records[first].state == INB_STATE_IDLE);
}

void inb_start_run(inb_world *world, uint32_t first, int64_t time) {
    const double speed = inb_slot_speed(world, first);
    const bool from_end = time == 0 && speed < 0;
    command(world, first, true);
    inb_layers_read_starts(world, first, from_end ? INB_MAX_NS : time);
    inb_run_jump(world, first, from_end ? inb_run_origin(world, first, speed) : time);
    inb_apply_reduced_motion(world, first);
}

void inb_motion_set_rate(inb_world *world, uint32_t first, bool paused, double speed) {
    inb_clock_set_rate(world, first, paused, speed);
    if (world->slots.records[first].state != INB_STATE_RUNNING) return;
    if (is_dormant(world, first) && !paused) {
        inb_start_at(world, first, inb_run_time(world, first), false);
        return;
    }
    inb_run_refresh(world, first);
    propagate(world, first, INB_STEADY);
    inb_apply_reduced_motion(world, first);
}

void inb_motion_change_speed(inb_world *world, uint32_t first, double speed) {
    inb_record *record = &world->slots.records[first];
    record->reversed = false;
    inb_motion_set_rate(world, first, record->paused, inb_scale_speed(world, first, speed));
    if (record->state != INB_STATE_FINISHED || speed == 0) return;
    const inb_timing timing = inb_timing_of(world, first);
    const int64_t time = inb_run_time(world, first);
    if (!inb_timing_is_over(&timing, time, speed)) inb_run_from(world, first, time);
}
