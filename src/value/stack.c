/* The lists of a target's layers, and what a layer leaves behind. */
#include "value/layers.h"

void inb_stack_note_change(inb_world *world, inb_stack *stack) {
    world->targets.version++;
    if (stack->drives_weight) world->targets.mixes_unseen = world->targets.locations_unseen = true;
    world->targets.speeds_stale |= stack->drives_speed;
    stack->speed_stale = stack->drives_speed;
}

void inb_stack_touch(inb_world *world, uint32_t target, uint32_t owed, uint32_t changed) {
    inb_stack *stack = inb_stack_at(world, target);
    stack->owed |= owed;
    stack->changed |= changed;
    inb_stack_note_change(world, stack);
    if (!stack->pending) world->targets.pending[world->targets.pending_count++] = target;
    stack->pending = true;
}

void inb_stack_unsettle(inb_world *world, uint32_t target, uint32_t changed) {
    inb_stack_at(world, target)->stale = true;
    inb_stack_touch(world, target, 0, changed);
}

bool inb_layer_lies_above(const inb_world *world, uint32_t slot, uint32_t other) {
    const inb_layer *a = inb_layer_at(world, slot);
    const inb_layer *b = inb_layer_at(world, other);
    if (a->command != b->command) return a->command > b->command;
    if (a->start != b->start) return a->start > b->start;
    return inb_clock_at(world, slot)->order > inb_clock_at(world, other)->order;
}

/* Among waiting layers only the command counts, so a timeline's children need no sorting. */
static bool is_listed_above(const inb_world *world, uint32_t slot, uint32_t other) {
    const inb_layer *layer = inb_layer_at(world, slot);
    if (layer->list == INB_WAITING) return layer->command > inb_layer_at(world, other)->command;
    return inb_layer_lies_above(world, slot, other);
}

static void unlink_layer(inb_world *world, inb_stack *stack, uint32_t slot) {
    inb_layer *layers = world->targets.layers;
    const inb_layer *layer = &layers[slot];
    layers[layer->above].below = layer->below;
    layers[layer->below].above = layer->above;
    uint32_t *top = &stack->tops[layer->list];
    if (*top == slot) *top = layer->below == slot ? INB_NONE : layer->below;
}

static void link_layer(inb_world *world, inb_stack *stack, uint32_t slot) {
    inb_layer *layers = world->targets.layers;
    inb_layer *layer = &layers[slot];
    uint32_t *top = &stack->tops[layer->list];
    uint32_t below = *top;
    if (below != INB_NONE && world->targets.find_neighbour &&
        layers[below].command == layer->command && is_listed_above(world, below, slot)) {
        const uint32_t neighbour = world->targets.find_neighbour(world, slot);
        if (neighbour != INB_NONE) below = neighbour;
    }
    while (below != INB_NONE && is_listed_above(world, below, slot)) {
        below = inb_layer_below(world, below);
    }
    /* In a ring, beneath the bottom is above the top. */
    layer->below = below != INB_NONE ? below : *top != INB_NONE ? *top : slot;
    layer->above = layer->below == slot ? slot : layers[layer->below].above;
    layers[layer->below].above = layers[layer->above].below = slot;
    if (below == *top) *top = slot;
}

/* Which of these components the active layers drive, from `slot` down. */
static uint32_t driven_from(const inb_world *world, uint32_t slot, uint32_t components) {
    uint32_t driven = 0;
    if (slot != INB_NONE) components &= inb_stack_under(world, slot)->reach;
    for (; slot != INB_NONE && driven != components; slot = inb_layer_below(world, slot)) {
        driven |= world->targets.layers[slot].driven & components;
    }
    return driven;
}

static uint32_t highest_in(const inb_world *world, const inb_stack *stack, uint32_t component) {
    uint32_t *known = &((inb_stack *)stack)->highest[component];
    if (*known != INB_NONE) {
        const inb_layer *layer = inb_layer_at(world, *known);
        if (layer->list == INB_ACTIVE && layer->driven >> component & 1 &&
            inb_stack_under(world, *known) == stack)
            return *known;
    }
    INB_EACH_LAYER (slot, world, stack, INB_ACTIVE) {
        if (inb_layer_at(world, slot)->driven >> component & 1) return *known = slot;
    }
    ((inb_stack *)stack)->reach &= (uint8_t) ~(1U << component);
    return INB_NONE;
}

uint32_t inb_stack_highest(const inb_world *world, const inb_stack *stack, uint32_t *open,
                           uint32_t *visible) {
    uint32_t found = INB_NONE;
    *visible = 0;
    for (uint32_t i = 0; (*open & stack->reach) >> i; i++) {
        if (!((*open & stack->reach) >> i & 1)) continue;
        const uint32_t slot = highest_in(world, stack, i);
        if (found == INB_NONE) found = slot;
        if (slot != INB_NONE && slot == found) *visible |= 1U << i;
    }
    *open &= ~*visible;
    return found;
}

static void apply_to_stored(const inb_stack *stack, inb_stored *stored, const inb_blend *value,
                            uint32_t components, double weight, bool adds) {
    if (!components) return;
    inb_blend blend = inb_blend_load(stored);
    inb_blend_apply(stack, &blend, *value, components, weight, adds);
    inb_blend_store(&blend, stored);
}

static void drop_carry(inb_stack *stack, uint32_t components) {
    stack->carried &= (uint8_t)~components;
    if (inb_is_rotation(stack->type)) stack->carried = 0;
}

/* The carry goes into the base once no layer is active. */
static void settle_carry(const inb_world *world, inb_stack *stack) {
    uint32_t held = driven_from(world, stack->tops[INB_ACTIVE], stack->carried);
    uint32_t free = inb_is_rotation(stack->type) && held ? 0 : stack->carried & ~held;
    if (!free) return;
    inb_blend carry = inb_blend_load(&stack->carry);
    apply_to_stored(stack, &stack->base, &carry, free, 1, true);
    drop_carry(stack, free);
}

void inb_layer_move(inb_world *world, uint32_t slot, inb_list list) {
    inb_layer *layer = &world->targets.layers[slot];
    inb_stack *stack = inb_stack_under(world, slot);
    if (layer->list == list) return;
    if (inb_slot_follows(world, slot)) stack->followers += (uint32_t)(!layer->list - !list);
    inb_layer_drop_settled(world, slot);
    if (layer->list) unlink_layer(world, stack, slot);
    if (layer->list == INB_ACTIVE) {
        if (stack->shown[0] == slot || world->targets.outputs[slot])
            inb_outputs_clear(world, stack);
        if (stack->tops[INB_ACTIVE] == INB_NONE) stack->reach = 0;
        if (stack->carried && !stack->underlay) settle_carry(world, stack);
    }
    if (stack->tops[INB_ADDING] == INB_NONE) stack->adding_reach = 0;
    const bool showed = layer->list >= INB_ACTIVE;
    layer->list = (uint8_t)list;
    if (list) link_layer(world, stack, slot);
    if (list == INB_ACTIVE) {
        for (uint32_t i = 0; i < 4; i++) {
            if (layer->driven >> i & 1)
                stack->highest[i] = stack->tops[INB_ACTIVE] == slot ? slot : INB_NONE;
        }
        stack->reach |= layer->driven;
        stack->moved &= (uint8_t)~layer->driven;
        drop_carry(stack, layer->driven);
    }
    if (list == INB_ADDING) stack->adding_reach |= layer->driven;
    if (list >= INB_ACTIVE) inb_layer_drop_settled(world, inb_layer_above(world, slot));

    /* A layer that arrives above all the others changes no mix that those have kept. */
    const uint64_t version = world->targets.version;
    inb_stack_unsettle(world, layer->target, showed || list >= INB_ACTIVE ? layer->driven : 0);
    const inb_list highest = stack->tops[INB_ADDING] == INB_NONE ? INB_ACTIVE : INB_ADDING;
    if (!showed && !stack->drives_weight && (list < INB_ACTIVE || stack->tops[highest] == slot))
        world->targets.version = version;
}

void inb_stack_set_base(inb_world *world, uint32_t target, const inb_blend *value,
                        uint32_t components) {
    inb_stack *stack = inb_stack_at(world, target);
    apply_to_stored(stack, &stack->base, value, components, 1, false);
    world->targets.version++;
    if (stack->mixing_at != INB_NONE) inb_stack_touch(world, target, 0, components);
    if (!stack->underlay || !components) return;
    stack->underlay->set_cover(stack->underlay, components,
                               !stack->underlay->is_driven(stack->underlay));
    drop_carry(stack, components);
}

void inb_stack_pin_base(inb_world *world, uint32_t target, const inb_blend *value,
                        uint32_t components) {
    inb_underlay *underlay = inb_stack_at(world, target)->underlay;
    inb_stack_set_base(world, target, value, components);
    if (underlay) underlay->set_cover(underlay, components, true);
}

/* An adding layer that ends over an active layer or an underlay becomes carry, so that nothing
 * jumps. */
static void leave_addition(inb_world *world, uint32_t slot, inb_blend value, uint32_t components,
                           double weight) {
    inb_stack *stack = inb_stack_under(world, slot);
    const bool rotation = inb_is_rotation(stack->type);
    apply_to_stored(stack, &inb_layer_at(world, slot)->undo, &value, components, weight, true);
    uint32_t held = driven_from(world, stack->tops[INB_ACTIVE], rotation ? 7 : components);
    if ((rotation && held) || stack->underlay) held = components;
    /* Over an underlay, an addition that has been released cannot be taken out again. */
    if (stack->underlay && weight < 0 && !(stack->carried & components)) return;
    apply_to_stored(stack, &stack->base, &value, components & ~held, weight, true);
    if (!stack->carried) stack->carry = (inb_stored){0};
    for (uint32_t i = 0; !rotation && i < 4; i++) {
        if (!(stack->carried >> i & 1)) stack->carry.numbers[i] = 0;
    }
    apply_to_stored(stack, &stack->carry, &value, held, weight, true);
    stack->carried |= held;
}

static void fold_addition(inb_world *world, uint32_t slot, uint32_t components, double sign) {
    const inb_stack *stack = inb_stack_under(world, slot);
    inb_blend value = inb_layer_value(world, slot, 0);
    double weight = inb_effective_weight(world, inb_layer_at(world, slot)->first, 0);
    /* Angles that are added as one rotation are undone by its inverse, not by their negatives. */
    if (inb_is_rotation(stack->type) && components == stack->whole) {
        inb_blend rotation_added = {INB_IDENTITY_QUATERNION, INB_FORM_QUATERNION};
        inb_blend_apply(stack, &rotation_added, value, components, weight, true);
        value = rotation_added;
        weight = 1;
    }
    leave_addition(world, slot, value, components, sign * weight);
}

void inb_layer_undo_additions(inb_world *world, uint32_t slot) {
    const inb_layer *layer = inb_layer_at(world, slot);
    leave_addition(world, slot, inb_blend_load(&layer->undo), layer->components, -1);
    inb_stack_unsettle(world, layer->target, 0);
    inb_stack_touch(world, layer->target, layer->components, 0);
}

void inb_layer_note_showing(inb_world *world, uint32_t slot, uint32_t components) {
    inb_layer *layer = inb_layer_at(world, slot);
    inb_stack *stack = inb_stack_under(world, slot);
    const bool is_first_time = !layer->has_shown;
    layer->has_shown = true;
    if (layer->composite == INB_COMPOSITE_ADD) return;
    /* A timeline's layer finds the value from before it in its row. */
    if (is_first_time &&
        inb_kind_of(world, inb_root_of(world, layer->first)) != INB_CLOCK_TIMELINE) {
        const inb_blend before = inb_present_start(world, slot, 0);
        inb_blend_store(&before, &layer->undo);
        layer->has_undo = true;
    }
    stack->under_way &= (uint8_t)~components;
    if (!inb_slot_is_from(world, slot) ||
        (world->slots.records[slot].state == INB_STATE_FINISHED && inb_run_time(world, slot) > 0))
        return;
    const inb_blend end = inb_layer_place(world, slot, inb_four(world->values.initials, slot));
    apply_to_stored(stack, &stack->destination, &end, components, 1, false);
    stack->under_way |= components;
}

void inb_layer_fold(inb_world *world, uint32_t slot, uint32_t components) {
    inb_layer *layer = &world->targets.layers[slot];
    inb_stack *stack = inb_stack_under(world, slot);
    layer->folded = true;
    if (layer->list == INB_ADDING) {
        fold_addition(world, slot, components, 1);
        return;
    }
    /* Where a layer lies beneath, that layer shows from now on and will leave its own value. */
    uint32_t free = components & ~driven_from(world, inb_layer_below(world, slot), components);
    if (stack->moved_at == world->time.now) free &= ~stack->moved;
    const double weight = inb_effective_weight(world, layer->first, 0);
    if (stack->underlay) {
        stack->underlay->fold(stack->underlay, slot, free, weight);
        return;
    }
    inb_blend value = inb_layer_value(world, slot, 0);
    apply_to_stored(stack, &stack->base, &value, free, weight, false);
}

void inb_layer_unfold(inb_world *world, uint32_t slot) {
    inb_layer *layer = &world->targets.layers[slot];
    if (!layer->folded) return;
    layer->folded = false;
    if (layer->composite == INB_COMPOSITE_ADD) {
        fold_addition(world, slot, layer->driven, -1);
    } else {
        inb_blend initial = inb_layer_place(world, slot, inb_four(world->values.initials, slot));
        inb_stack_set_base(world, layer->target, &initial, layer->driven);
    }
    inb_stack_touch(world, layer->target, layer->driven, 0);
}
