/* Reverting: stopping a motion, and putting back the values from before it. */
#include "motion/host.h"
#include "motion/motion.h"

static void undo_additions(inb_world *world, uint32_t slot) {
    const inb_layer *layer = inb_layer_at(world, slot);
    if (layer->has_shown && layer->composite == INB_COMPOSITE_ADD)
        inb_layer_undo_additions(world, slot);
}

/* The components in which a motion that was commanded before this layer is still playing. */
static uint32_t driven_by_earlier(const inb_world *world, uint32_t slot) {
    const inb_stack *stack = inb_stack_under(world, slot);
    const uint32_t root = inb_root_of(world, inb_layer_at(world, slot)->first);
    const uint64_t command = inb_clock_at(world, root)->order;
    uint32_t driven = 0;
    for (uint32_t other = inb_stack_bottom(world, stack, INB_ACTIVE);
         other != INB_NONE && inb_layer_at(world, other)->command < command;
         other = inb_layer_above(world, other)) {
        driven |= inb_layer_at(world, other)->driven;
    }
    return driven;
}

/* `top` is the motion that is being reverted. */
static void restore_layer(inb_world *world, uint32_t slot, uint32_t top) {
    const inb_layer *layer = inb_layer_at(world, slot);
    if (!layer->has_shown || layer->composite == INB_COMPOSITE_ADD) return;
    inb_blend before = {0};
    uint32_t components = layer->components;
    if (inb_kind_of(world, inb_root_of(world, top)) == INB_CLOCK_TIMELINE)
        components = world->timelines.hooks->find_before(world, slot, top, &before);
    if (layer->has_undo) before = inb_blend_load(&layer->undo);
    inb_stack_set_base(world, layer->target, &before, components & ~driven_by_earlier(world, slot));
    inb_stack_under(world, slot)->under_way &= (uint8_t)~components;
    inb_stack_touch(world, layer->target, components, 0);
}

/* Members of a group may share a target, and then the first member has the earliest value. */
static void restore_and_rewind(inb_world *world, uint32_t first, uint32_t top) {
    if (inb_holds_children(world, first)) {
        for (uint32_t child = inb_placement_at(world, first)->last_child; child != INB_NONE;
             child = inb_placement_at(world, child)->previous) {
            restore_and_rewind(world, child, top);
        }
    }
    inb_clock_will_change(world, first);
    inb_clock_at(world, first)->reverted = true;
    INB_EACH_SLOT (slot, world, first) {
        if (world->slots.records[slot].has_target) restore_layer(world, slot, top);
        world->slots.records[slot].state = INB_STATE_IDLE;
        inb_slot_set_time(world, slot, 0);
    }
}

static void forget_layer(inb_world *world, uint32_t slot) {
    inb_layer *layer = inb_layer_at(world, slot);
    layer->has_shown = layer->has_undo = layer->folded = false;
    layer->undo = (inb_stored){0};
    world->slots.records[slot].touched = world->slots.records[slot].flipped = false;
}

inb_status inb_motion_forget_values(inb_world *world, inb_motion motion) {
    if (!inb_record_of(world, motion)) return INB_ERROR_HANDLE;
    inb_visit_layers(world, motion.index, forget_layer);
    return INB_OK;
}

inb_status inb_motion_revert(inb_world *world, inb_motion motion) {
    if (!inb_record_of(world, motion)) return INB_ERROR_HANDLE;
    if (!inb_clocks_open(world)) return INB_ERROR_MEMORY;
    const uint32_t first = motion.index;
    inb_resolve_starts(world, first);
    inb_motion_stop(world, motion);
    inb_visit_layers(world, first, undo_additions);
    restore_and_rewind(world, first, first);
    return inb_motion_forget_values(world, motion);
}
