/*
 * A timeline, or any paused motion, only lends its values to the motions that replace them. A seek
 * takes those values back, so that a hover cannot rob what the user is scrubbing.
 */
#include "motion/motion.h"

void inb_layer_yield(inb_world *world, uint32_t slot, uint32_t components) {
    inb_layer *layer = inb_layer_at(world, slot);
    const uint32_t root = inb_root_of(world, layer->first);
    const uint32_t owned = layer->driven | layer->lent;
    inb_layer_withdraw(world, slot, components);
    if (inb_kind_of(world, root) != INB_CLOCK_TIMELINE && !world->slots.records[root].paused)
        return;
    layer->lent = (uint8_t)(owned & ~layer->driven);
    inb_clock_at(world, root)->has_lent |= layer->lent != 0;
}

void inb_revive_abandoned(inb_world *world, uint32_t child) {
    for (uint32_t parent; (parent = inb_parent_of(world, child)) != INB_NONE; child = parent) {
        inb_clock *clock = inb_clock_at(world, child);
        inb_placement *placement = inb_placement_at(world, child);
        inb_placement *holder = inb_placement_at(world, parent);
        if (!placement->dead || !clock->abandoned) return;
        placement->dead = clock->abandoned = clock->unreported = false;
        holder->living++;
        if (holder->speaker == INB_NONE) holder->speaker = child;
    }
}

/* The components that the layer has lent, and that no other motion is moving. */
static uint32_t lent_and_still(const inb_world *world, uint32_t slot, uint32_t root) {
    const uint32_t lent = inb_layer_at(world, slot)->lent;
    uint32_t still = lent;
    INB_EACH_LAYER (other, world, inb_stack_under(world, slot), INB_ACTIVE) {
        const uint32_t mover = inb_root_of(world, inb_layer_at(world, other)->first);
        if (mover != root && inb_record_ticks(&world->slots.records[mover]))
            still &= ~inb_layer_at(world, other)->driven;
    }
    /* A quaternion has no components that could come back alone. */
    return still != lent && inb_slot_type(world, slot) == INB_TYPE_QUATERNION ? 0 : still;
}

/* Takes components from the paused motions that had replaced a layer. */
static void displace_paused(inb_world *world, uint32_t slot, uint32_t root, uint32_t components) {
    uint32_t next = inb_stack_bottom(world, inb_stack_under(world, slot), INB_ACTIVE);
    while (next != INB_NONE) {
        const uint32_t other = next;
        const inb_layer *layer = inb_layer_at(world, other);
        next = inb_layer_above(world, other);
        if (layer->command > inb_clock_at(world, root)->order &&
            (layer->composite == INB_COMPOSITE_REPLACE || layer->rival))
            inb_layer_yield(world, other, components);
    }
}

void inb_layer_take_back(inb_world *world, uint32_t slot) {
    inb_layer *layer = inb_layer_at(world, slot);
    if (!layer->lent) return;
    const uint32_t root = inb_root_of(world, layer->first);
    const uint32_t components = lent_and_still(world, slot, root);
    if (components) {
        /* The seek then brings every layer into play afresh. */
        if (inb_holds_children(world, root)) inb_children_leave(world, root, false);
        inb_layers_leave(world, root, false);
        displace_paused(world, slot, root, components);
        layer->driven |= components;
        layer->lent &= (uint8_t)~components;
        inb_revive_abandoned(world, layer->first);
    }
    inb_clock_at(world, root)->has_lent |= layer->lent != 0;
}

void inb_run_seek(inb_world *world, uint32_t first, int64_t time) {
    if (!world->clocks.details || !inb_clock_at(world, first)->has_lent) {
        inb_run_from(world, first, time);
        return;
    }
    const inb_record *record = &world->slots.records[first];
    inb_clock *clock = inb_clock_at(world, first);
    /* A paused motion that has lent every value goes on with its run, and replaces nothing. */
    const bool goes_on = record->state == INB_STATE_IDLE && clock->abandoned && record->paused;
    if (record->state != INB_STATE_IDLE || goes_on) {
        clock->has_lent = false;
        inb_visit_layers(world, first, inb_layer_take_back);
    }
    if (goes_on) {
        clock->abandoned = clock->unreported = false;
        inb_layers_read_starts(world, first, time);
        inb_run_jump(world, first, time);
    } else {
        inb_run_from(world, first, time);
    }
}
