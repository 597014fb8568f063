/* A motion's layers through its run: when they arrive, what they replace, and how they leave. */
#include "clip/tweens/track.h"
#include "motion/motion.h"

void inb_visit_layers(inb_world *world, uint32_t first, void (*visit)(inb_world *, uint32_t slot)) {
    if (inb_holds_children(world, first)) {
        INB_EACH_CHILD (child, world, first) inb_visit_layers(world, child, visit);
    }
    INB_EACH_LAYER_OF (slot, world, first) visit(world, slot);
}

bool inb_fills_backwards(const inb_clip *clip) {
    return clip->details->fill == INB_FILL_BACKWARDS || clip->details->fill == INB_FILL_BOTH;
}

int64_t inb_slot_onset(const inb_world *world, uint32_t slot) {
    const inb_record *record = &world->slots.records[slot];
    const inb_clip *clip = record->clip;
    const int64_t delay = clip->details->delay;
    if (!inb_clip_is_tween(clip)) return delay > 0 && !inb_fills_backwards(clip) ? delay : 0;
    const int64_t begin = inb_tween_track_of(clip, record->channel)->steps[0].begin;
    if (begin == INB_NEVER) return INB_NEVER;
    return begin > -delay ? begin + delay : 0;
}

static bool gives_value_at(const inb_world *world, uint32_t slot, int64_t time) {
    return time >= inb_slot_onset(world, slot) ||
           (time < 0 && inb_clip_runs_backwards(world->slots.records[slot].clip));
}

bool inb_layers_read_starts(inb_world *world, uint32_t first, int64_t time) {
    bool read = false;
    INB_EACH_LAYER_OF (slot, world, first) {
        inb_layer *layer = inb_layer_at(world, slot);
        if (!layer->needs_start || !gives_value_at(world, slot, time)) continue;
        float initial[4];
        float velocity[4];
        inb_layer_read_start(world, slot, inb_present_start, initial, velocity);
        inb_slot_set_start(world, slot, initial, velocity);
        layer->needs_start = false;
        read = true;
    }
    return read;
}

/* A plain stop publishes nothing, so that a value which the host has just set stays. */
static void leave_value(inb_world *world, uint32_t slot, uint32_t components, bool writes) {
    inb_layer_fold(world, slot, components);
    if (writes || world->time.stepping || inb_stack_under(world, slot)->mixing_at != INB_NONE) {
        inb_stack_touch(world, inb_layer_at(world, slot)->target, components, 0);
    }
}

void inb_layer_withdraw(inb_world *world, uint32_t slot, uint32_t components) {
    inb_layer *layer = inb_layer_at(world, slot);
    uint32_t lost = layer->driven & components;
    layer->lent &= (uint8_t)~components;
    if (!lost) return;
    inb_layer_drop_settled(world, slot);
    /* A quaternion has no components that could continue alone. */
    if (inb_slot_type(world, slot) == INB_TYPE_QUATERNION) lost = layer->driven;
    inb_run_catch_up(world, layer->first);
    if (layer->list >= INB_ACTIVE) leave_value(world, slot, lost, false);
    if (lost == layer->driven) {
        inb_layer_move(world, slot, INB_UNLISTED);
    } else {
        inb_stack_unsettle(world, layer->target, lost);
    }
    layer->driven &= (uint8_t)~lost;
    bool continues = false;
    INB_EACH_LAYER_OF (other, world, layer->first) {
        const inb_layer *kept = inb_layer_at(world, other);
        /* Catching up may have brought it to a value that holds still, which no kernel lists. */
        if (world->time.stepping) inb_stack_touch(world, kept->target, 0, kept->driven);
        continues |= kept->driven != 0;
    }
    if (!continues) inb_motion_abandon(world, layer->first);
}

void inb_layer_take_over(inb_world *world, uint32_t slot) {
    const inb_layer *layer = inb_layer_at(world, slot);
    const bool replaces = layer->composite == INB_COMPOSITE_REPLACE;
    if (world->targets.restoring) return;
    for (inb_list list = INB_WAITING; (replaces || layer->rival) && list <= INB_ACTIVE; list++) {
        uint32_t next = inb_stack_bottom(world, inb_stack_under(world, slot), list);
        while (next != INB_NONE && inb_layer_at(world, next)->command < layer->command) {
            const uint32_t earlier = next;
            const inb_layer *other = inb_layer_at(world, earlier);
            next = inb_layer_above(world, earlier);
            if (replaces ? other->composite != INB_COMPOSITE_ADD
                         : other->rival && !(other->driven & ~layer->driven)) {
                inb_layer_yield(world, earlier, layer->driven);
            }
        }
    }
}

void inb_layers_enter(inb_world *world, uint32_t first, bool waiting) {
    const int64_t time = inb_run_time(world, first);
    INB_EACH_LAYER_OF (slot, world, first) {
        inb_layer *layer = inb_layer_at(world, slot);
        inb_layer_drop_settled(world, slot);
        inb_list list = layer->composite == INB_COMPOSITE_ADD ? INB_ADDING : INB_ACTIVE;
        if (waiting || !gives_value_at(world, slot, time)) list = INB_WAITING;
        if (list >= INB_ACTIVE && list == layer->list)
            inb_stack_touch(world, layer->target, 0, layer->driven);
        if (!layer->driven) continue;
        if (list >= INB_ACTIVE && (list != layer->list || inb_slot_is_from(world, slot)))
            inb_layer_note_showing(world, slot, layer->driven);
        if (list == layer->list) continue;
        layer->command = inb_clock_at(world, inb_root_of(world, first))->order;
        if (list == INB_ACTIVE) inb_layer_take_over(world, slot);
        if (layer->list >= INB_ACTIVE) inb_stack_touch(world, layer->target, layer->driven, 0);
        inb_layer_move(world, slot, list);
    }
}

void inb_layer_leave(inb_world *world, uint32_t slot, bool writes) {
    const inb_layer *layer = inb_layer_at(world, slot);
    if (layer->list >= INB_ACTIVE) leave_value(world, slot, layer->driven, writes);
    inb_layer_move(world, slot, INB_UNLISTED);
}

void inb_layers_leave(inb_world *world, uint32_t first, bool writes) {
    INB_EACH_LAYER_OF (slot, world, first) inb_layer_leave(world, slot, writes);
}

static void reweigh(inb_world *world, uint32_t slot) {
    const inb_layer *layer = inb_layer_at(world, slot);
    inb_layer_drop_settled(world, slot);
    if (layer->list >= INB_ACTIVE) inb_stack_unsettle(world, layer->target, layer->driven);
}

void inb_layers_reweigh(inb_world *world, uint32_t first) {
    inb_visit_layers(world, first, reweigh);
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
    /* The motion keeps the speed that its driver ends on. */
    if (stack->speed_stale) inb_drivers_update(world);
    stack->removed = true;
    inb_stack_release(world, target.index);
    return INB_OK;
}
