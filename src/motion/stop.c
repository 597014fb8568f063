/* The ways in which a run ends early: stopped, replaced, faded out or removed. */
#include "motion/motion.h"

void inb_children_halt(inb_world *world, uint32_t parent) {
    INB_EACH_CHILD_IN_PLAY (child, world, parent) {
        inb_run_catch_up(world, child);
        inb_run_stop(world, child, false);
        inb_child_set_side(world, child, INB_OUTSIDE);
        if (inb_holds_children(world, child)) inb_children_halt(world, child);
        /* A fade does not stop with its clock. */
        inb_agenda_set(world, child, inb_when_fade_ends(world, child), INB_RANK_FADE);
    }
    inb_placement *holder = inb_placement_at(world, parent);
    holder->entered = false;
    holder->skipped_periods = 0;
}

void inb_children_leave(inb_world *world, uint32_t parent, bool writes) {
    if (!inb_placement_at(world, parent)->entered) return;
    if (!inb_is_group(world, parent)) {
        world->timelines.hooks->leave(world, parent, writes);
        return;
    }
    inb_children_halt(world, parent);
    INB_EACH_CHILD (child, world, parent) inb_layers_leave(world, child, writes);
}

void inb_motion_halt(inb_world *world, uint32_t first, bool fills) {
    inb_run_catch_up(world, first);
    const bool restored = inb_run_stop(world, first, fills);
    if (!world->clocks.details) return;
    inb_agenda_set(world, first, inb_when_fade_ends(world, first), INB_RANK_FADE);
    if (fills && inb_is_group(world, first)) {
        INB_EACH_CHILD (child, world, first) inb_motion_halt(world, child, true);
    }
    if (inb_holds_children(world, first)) inb_children_leave(world, first, false);
    inb_layers_leave(world, first, restored);
}

void inb_motion_abandon(inb_world *world, uint32_t first) {
    if (inb_parent_of(world, first) != INB_NONE) {
        inb_clock_at(world, first)->abandoned |= !inb_placement_at(world, first)->dead;
        inb_child_drop(world, first);
    } else if (world->slots.records[first].state == INB_STATE_RUNNING) {
        inb_motion_halt(world, first, false);
        inb_clock_at(world, first)->abandoned = true;
        inb_report_replaced(world, first);
    }
}

/* Makes a motion idle, now that it has faded out. */
static void finish_stopping(inb_world *world, uint32_t first) {
    inb_motion_halt(world, first, false);
    inb_clock_at(world, first)->stopping = false;
    /* The run may have reached its end during the fade, but it was stopped before that. */
    INB_EACH_SLOT (slot, world, first) world->slots.records[slot].state = INB_STATE_IDLE;
    inb_report_replaced(world, first);
}

void inb_child_drop(inb_world *world, uint32_t child) {
    inb_placement *placement = inb_placement_at(world, child);
    const uint32_t parent = inb_parent_of(world, child);
    if (placement->dead) return;
    inb_motion_halt(world, child, false);
    inb_child_set_side(world, child, INB_OUTSIDE);
    if (inb_kind_of(world, child) == INB_CLOCK_MARK) return;
    placement->dead = true;
    inb_report_replaced(world, child);
    inb_group_replace_speaker(world, child);

    /* A child that is replaced at the instant when its parent ends has still reached that end. */
    const bool over = world->time.stepping && inb_timing_is_over(&world->clocks.timings[parent],
                                                                 inb_run_time(world, parent),
                                                                 inb_slot_speed(world, parent));
    const bool was_last = --inb_placement_at(world, parent)->living == 0;
    if (was_last && inb_clock_at(world, parent)->stopping) {
        finish_stopping(world, parent);
    } else if (was_last && !over) {
        inb_motion_abandon(world, parent);
    } else if (inb_is_group(world, parent)) {
        inb_group_end_if_spent(world, parent);
    }
}

static void withdraw_whole(inb_world *world, uint32_t slot) { inb_layer_withdraw(world, slot, 15); }

inb_status inb_motion_stop(inb_world *world, inb_motion motion) {
    if (!inb_record_of(world, motion)) return INB_ERROR_HANDLE;
    const uint32_t first = motion.index;
    if (inb_parent_of(world, first) == INB_NONE) {
        inb_motion_halt(world, first, true);
    } else {
        inb_visit_layers(world, first, withdraw_whole);
        inb_child_drop(world, first);
    }
    if (world->clocks.details) inb_clock_at(world, first)->abandoned = false;
    return INB_OK;
}

void inb_fade_end(inb_world *world, uint32_t first) {
    inb_clock *clock = inb_clock_at(world, first);
    inb_clock_will_change(world, first);
    world->clocks.fades[first].ramping = false;
    inb_layers_reweigh(world, first);
    if (!clock->stopping) return;
    finish_stopping(world, first);
    if (clock->parent != INB_NONE) inb_child_drop(world, first);
}

/* A group whose members are all fading out to stop has been stopped too, and gives no end. */
static void note_stopping_member(inb_world *world, uint32_t member) {
    const uint32_t group = inb_parent_of(world, member);
    inb_group_replace_speaker(world, member);
    if (!inb_is_group(world, group) || inb_placement_at(world, group)->speaker != INB_NONE) return;
    inb_clock_at(world, group)->stopping = true;
    inb_report_replaced(world, group);
}

void inb_fade_out_and_stop(inb_world *world, uint32_t first, int64_t length) {
    inb_clock *clock = inb_clock_at(world, first);
    const bool is_child = clock->parent != INB_NONE;
    inb_run_catch_up(world, first);
    /* A parent can come back to a child that has ended, by a repeat or a seek. */
    const bool plays = is_child ? inb_placement_at(world, first)->side != INB_OUTSIDE
                                : world->slots.records[first].state == INB_STATE_RUNNING;
    if (plays && !clock->stopping) {
        clock->stopping = true;
        inb_report_replaced(world, first);
        if (is_child) note_stopping_member(world, first);
    }
    inb_fade_start(world, first, true, length);
    if (world->clocks.fades[first].ramping) {
        inb_layers_reweigh(world, first);
    } else {
        inb_fade_end(world, first);
    }
    inb_schedule(world, first);
}

inb_status inb_motion_fade_out(inb_world *world, inb_motion motion, double duration) {
    const inb_status status = inb_fade_check(world, motion, duration, 1);
    if (!status) inb_fade_out_and_stop(world, motion.index, inb_nanoseconds(duration));
    return status;
}

static void destroy(inb_world *world, uint32_t first) {
    inb_clock_will_change(world, first);
    const uint32_t parent = inb_parent_of(world, first);
    if (inb_holds_children(world, first)) {
        for (uint32_t child; (child = inb_placement_at(world, first)->last_child) != INB_NONE;) {
            inb_child_unlink(world, child);
            destroy(world, child);
        }
    }
    if (parent != INB_NONE && !inb_is_group(world, parent))
        world->timelines.hooks->forget(world, first);
    INB_EACH_LAYER_OF (slot, world, first) {
        inb_stack_release(world, inb_layer_at(world, slot)->target);
    }
    if (world->clocks.details) inb_agenda_set(world, first, INB_NEVER, 0);
    inb_motion_free(world, first);
}

inb_status inb_motion_remove(inb_world *world, inb_motion motion) {
    if (!inb_record_of(world, motion)) return INB_ERROR_HANDLE;
    const uint32_t first = motion.index;
    if (inb_parent_of(world, first) != INB_NONE) {
        inb_motion_stop(world, motion);
        inb_child_unlink(world, first);
    } else if (world->clocks.details) {
        inb_motion_halt(world, first, false);
    }
    if (inb_holds_children(world, first)) inb_placement_at(world, first)->dead = true;
    destroy(world, first);
    return INB_OK;
}
