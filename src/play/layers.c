/* A motion's layers as its run goes on: when they arrive, whom they replace, and how they leave. */
#include "clip/tweens/route.h"
#include "play/play.h"

bool inb_fills_backwards(const inb_clip *clip) {
    return clip->details->fill == INB_FILL_BACKWARDS || clip->details->fill == INB_FILL_BOTH;
}

int64_t inb_slot_onset(const inb_world *world, uint32_t slot) {
    const inb_record *record = &world->records[slot];
    const inb_clip *clip = record->clip;
    if (inb_clip_is_tween(clip)) {
        int64_t begin = inb_route_of(clip, record->channel)->legs[0].begin;
        return begin == INB_NEVER              ? INB_NEVER
               : begin > -clip->details->delay ? begin + clip->details->delay
                                               : 0;
    }
    return clip->details->delay > 0 && !inb_fills_backwards(clip) ? clip->details->delay : 0;
}

static bool gives_at(const inb_world *world, uint32_t slot, int64_t time) {
    return time >= inb_slot_onset(world, slot) ||
           (time < 0 && inb_clip_runs_backwards(world->records[slot].clip));
}

bool inb_layers_read_starts(inb_world *world, uint32_t first, int64_t time) {
    bool read = false;
    INB_EACH_AIMED (slot, world, first) {
        if (!world->layers[slot].reads || !gives_at(world, slot, time)) continue;
        float initial[4];
        float velocity[4];
        inb_layer_read_start(world, slot, inb_present_start, initial, velocity);
        inb_slot_set_start(world, slot, initial, velocity);
        world->layers[slot].reads = false;
        read = true;
    }
    return read;
}

void inb_motion_abandon(inb_world *world, uint32_t first) {
    if (inb_parent_of(world, first) != INB_NONE) {
        inb_child_drop(world, first);
        return;
    }
    if (world->records[first].state != INB_STATE_RUNNING) return;
    inb_motion_halt(world, first, false);
    world->layers[first].replaced = true;
    if (world->replaced[first]) return;
    world->replaced[first] = world->last_replaced ? world->last_replaced : 1;
    world->last_replaced = first + 2;
}

bool inb_world_next_replaced(inb_world *world, inb_motion *motion) {
    while (world && motion && world->last_replaced > 1) {
        uint32_t first = world->last_replaced - 2;
        world->last_replaced = world->replaced[first];
        world->replaced[first] = 0;
        if (!world->records[first].first || !world->layers[first].replaced) continue;
        world->layers[first].replaced = false;
        *motion = inb_handle_of(world, first);
        return true;
    }
    return false;
}

/* A plain stop writes nothing, so that what the host has just set stays. */
static void leave_value(inb_world *world, uint32_t slot, uint32_t components, bool writes) {
    inb_layer_fold(world, slot, components);
    if (writes || world->stepping || inb_stack_under(world, slot)->mixing_at != INB_NONE) {
        inb_stack_touch(world, world->layers[slot].target, components, 0);
    }
}

void inb_layer_withdraw(inb_world *world, uint32_t slot, uint32_t components) {
    inb_layer *layer = &world->layers[slot];
    uint32_t lost = layer->driven & components;
    if (!lost) return;
    /* A quaternion has no parts that could go on alone. */
    if (inb_slot_type(world, slot) == INB_TYPE_QUATERNION) lost = layer->driven;
    inb_run_catch_up(world, layer->first);
    if (layer->list >= INB_GIVING) leave_value(world, slot, lost, false);
    if (lost == layer->driven) {
        inb_layer_move(world, slot, INB_UNLISTED);
    } else {
        inb_stack_unsettle(world, layer->target, lost);
    }
    layer->driven &= (uint8_t)~lost;
    bool goes_on = false;
    INB_EACH_AIMED (other, world, layer->first) {
        const inb_layer *kept = &world->layers[other];
        /* Catching up may have brought it to a value that holds, which no kernel will list. */
        if (world->stepping) inb_stack_touch(world, kept->target, 0, kept->driven);
        goes_on |= kept->driven != 0;
    }
    if (!goes_on) inb_motion_abandon(world, layer->first);
}

void inb_layer_take_over(inb_world *world, uint32_t slot) {
    const inb_layer *layer = &world->layers[slot];
    const bool replaces = layer->composite == INB_COMPOSITE_REPLACE;
    for (inb_list list = INB_WAITING; (replaces || layer->rival) && list <= INB_GIVING; list++) {
        uint32_t next = inb_stack_bottom(world, inb_stack_under(world, slot), list);
        while (next != INB_NONE && world->layers[next].command < layer->command) {
            uint32_t earlier = next;
            const inb_layer *other = &world->layers[earlier];
            next = inb_layer_above(world, earlier);
            if (replaces ? other->composite != INB_COMPOSITE_ADD
                         : other->rival && !(other->driven & ~layer->driven)) {
                inb_layer_withdraw(world, earlier, layer->driven);
            }
        }
    }
}

void inb_layers_enter(inb_world *world, uint32_t first, bool waiting) {
    int64_t time = inb_run_time(world, first);
    INB_EACH_AIMED (slot, world, first) {
        inb_layer *layer = &world->layers[slot];
        inb_list list = waiting || !gives_at(world, slot, time) ? INB_WAITING
                        : layer->composite == INB_COMPOSITE_ADD ? INB_ADDING
                                                                : INB_GIVING;
        if (list >= INB_GIVING) inb_stack_touch(world, layer->target, 0, layer->driven);
        if (!layer->driven || list == layer->list) continue;
        layer->command = world->layers[inb_root_of(world, first)].order;
        if (list == INB_GIVING) inb_layer_take_over(world, slot);
        if (layer->list >= INB_GIVING) inb_stack_touch(world, layer->target, layer->driven, 0);
        inb_layer_move(world, slot, list);
    }
}

void inb_layer_leave(inb_world *world, uint32_t slot, bool writes) {
    const inb_layer *layer = &world->layers[slot];
    if (layer->list >= INB_GIVING) leave_value(world, slot, layer->driven, writes);
    inb_layer_move(world, slot, INB_UNLISTED);
}

void inb_layers_leave(inb_world *world, uint32_t first, bool writes) {
    INB_EACH_AIMED (slot, world, first) inb_layer_leave(world, slot, writes);
}

int64_t inb_layers_next_moment(const inb_world *world, uint32_t first) {
    const bool backwards = inb_slot_speed(world, first) < 0;
    const int64_t time = inb_run_time(world, first);
    int64_t soonest = INB_NEVER;
    INB_EACH_AIMED (slot, world, first) {
        /* It waits from 0 up to its onset, and gives at any other time. */
        int64_t onset = inb_slot_onset(world, slot);
        if (onset == 0 || (backwards ? time < 0 : time >= onset)) continue;
        int64_t edge = backwards ? (time >= onset ? onset : 0) - 1 : time < 0 ? 0 : onset;
        if (edge < 0 && !inb_clip_runs_backwards(world->records[slot].clip)) continue;
        int64_t clock = inb_slot_clock_at(world, first, world->now, edge);
        if (clock < soonest) soonest = clock;
    }
    return soonest;
}

inb_status inb_target_stop(inb_world *world, inb_target target, uint32_t components) {
    const inb_stack *stack = inb_stack_of(world, target);
    if (!stack) return INB_ERROR_HANDLE;
    for (inb_list list = INB_WAITING; list < INB_LISTS; list++) {
        for (uint32_t slot = inb_stack_bottom(world, stack, list), next; slot != INB_NONE;
             slot = next) {
            next = inb_layer_above(world, slot);
            inb_layer_withdraw(world, slot, components ? components : stack->whole);
        }
    }
    return INB_OK;
}

inb_status inb_target_remove(inb_world *world, inb_target target) {
    inb_status status = inb_target_stop(world, target, 0);
    if (status) return status;
    inb_stack *stack = inb_stack_at(world, target.index);
    stack->removed = true;
    stack->source = NULL;
    inb_stack_release(world, target.index);
    return INB_OK;
}
