/* Which slots show on a target as they are, which targets must be mixed, and which are watched. */
#include "math/orders.h"
#include "value/layers.h"

uint32_t inb_stack_conversion(const inb_stack *stack, inb_type type) {
    if (!stack->convert) return INB_CONVERT_NONE;
    if (stack->type == INB_TYPE_COLOR) return INB_CONVERT_COLOR;
    if (!inb_is_rotation(stack->type) || !inb_is_rotation(type)) return INB_CONVERT_NONE;
    if (type == INB_TYPE_EULER) return INB_CONVERT_EULER + stack->order;
    /* A target that is read in place gives a quaternion as it is. */
    return stack->in_place ? INB_CONVERT_NONE
                           : INB_CONVERT_QUATERNION + INB_ORDER_PLAIN + stack->order;
}

static void set_output(inb_world *world, uint32_t slot, uint32_t output) {
    world->targets.output_count += (uint32_t)(!world->targets.outputs[slot] - !output);
    world->targets.outputs[slot] = output;
}

void inb_outputs_clear(inb_world *world, inb_stack *stack) {
    for (uint32_t i = 0; i < 4; i++) {
        const uint32_t slot = stack->shown[i];
        if (slot != INB_NONE) set_output(world, slot, 0);
        if (slot != INB_NONE && stack->in_place) world->targets.change_flags[slot] = NULL;
        stack->shown[i] = INB_NONE;
    }
}

/* Gives a slot an output to these components, unless its value needs more than its kernel does. */
static bool show(inb_world *world, uint32_t target, uint32_t slot, uint32_t components) {
    inb_stack *stack = inb_stack_at(world, target);
    inb_type type = inb_slot_type(world, slot);
    bool whole = components == stack->whole;
    inb_form form = inb_layer_form(world, slot);
    if (!inb_motion_is_opaque(world, inb_layer_at(world, slot)->first) ||
        (!whole && (form || stack->in_place)) ||
        inb_pool_of(world, slot)->format.conversion != inb_stack_conversion(stack, type)) {
        return false;
    }
    if (type == INB_TYPE_NUMBER && stack->type == INB_TYPE_COLOR) return false;
    set_output(world, slot,
               target * INB_OUTPUT_TARGET + (form ? 15 : components) +
                   (type == INB_TYPE_NUMBER && components != 1 ? INB_OUTPUT_LONE : 0) +
                   (inb_pool_of(world, slot)->format.conversion ? INB_OUTPUT_CONVERTED : 0));
    for (uint32_t i = 0; i < 4; i++) {
        if (components >> i & 1) stack->shown[i] = slot;
    }
    return true;
}

static void set_mixing(inb_world *world, uint32_t target, bool mixing) {
    inb_target_table *table = &world->targets;
    uint32_t *at = &table->stacks[target].mixing_at;
    if (mixing == (*at != INB_NONE)) return;
    if (mixing) {
        table->mixing[ *at = table->mixing_count++] = target;
        return;
    }
    uint32_t last = table->mixing[*at] = table->mixing[--table->mixing_count];
    table->stacks[last].mixing_at = *at;
    *at = INB_NONE;
}

static void set_watched(inb_world *world, uint32_t target, bool watched, uint32_t slot) {
    inb_target_table *table = &world->targets;
    uint32_t *at = &table->stacks[target].watch_at;
    if (watched) {
        if (*at == INB_NONE) *at = table->watch_count++;
        table->watches[*at] = (inb_watch){target, slot};
    } else if (*at != INB_NONE) {
        inb_watch last = table->watches[*at] = table->watches[--table->watch_count];
        table->stacks[last.target].watch_at = *at;
        *at = INB_NONE;
    }
}

/* The slot that is the output for the whole target, or INB_NO_SLOT. */
static uint32_t sole_slot(const inb_world *world, const inb_stack *stack) {
    uint32_t slot = stack->shown[0];
    bool whole = slot != INB_NONE && (world->targets.outputs[slot] & stack->whole) == stack->whole;
    return whole ? slot : INB_NO_SLOT;
}

static bool only_spins(const inb_world *world, const inb_stack *stack, uint32_t slot) {
    if (slot == INB_NO_SLOT || stack->followers != 1 || !inb_slot_follows(world, slot))
        return false;
    const inb_clip *clip = world->slots.records[slot].clip;
    return inb_is_rotation(stack->type) && clip->count == 1 && clip->duration == INB_NEVER;
}

void inb_outputs_assign(inb_world *world, uint32_t target) {
    inb_stack *stack = inb_stack_at(world, target);
    inb_outputs_clear(world, stack);
    uint32_t driven = 0;
    bool adds = stack->tops[INB_ADDING] != INB_NONE;
    bool mixes = adds || stack->carried || stack->underlay;
    uint32_t open = stack->reach;
    uint32_t visible;
    for (uint32_t slot; (slot = inb_stack_highest(world, stack, &open, &visible)) != INB_NONE;) {
        mixes = mixes || !show(world, target, slot, visible);
        driven |= visible;
    }
    INB_EACH_LAYER (slot, world, stack, INB_ADDING) {
        driven |= inb_layer_at(world, slot)->driven;
        if (!(stack->adding_reach & ~driven)) break;
    }
    driven |= stack->underlay ? stack->whole : stack->carried;
    if (mixes) inb_outputs_clear(world, stack);
    stack->driven = (uint8_t)driven;
    stack->stale = false;
    /* What the last step wrote to the slots would be lost with their outputs. */
    if (mixes && stack->mixing_at == INB_NONE) stack->changed |= driven;
    set_mixing(world, target, mixes);

    uint32_t sole = sole_slot(world, stack);
    if (stack->in_place) {
        if (sole != INB_NO_SLOT) set_output(world, sole, 0);
        return;
    }
    bool follows = stack->followers && !(stack->late_spins && only_spins(world, stack, sole));
    set_watched(world, target, adds || follows || stack->underlay, sole);
}
