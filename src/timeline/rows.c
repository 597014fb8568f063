/*
 * A row is the layers that one outermost timeline has on one target, in order of their starts. Each
 * layer takes its start value from the earlier layers when it is placed, so that value never
 * depends on how the timeline is played. A target's rows lie one after another in a single list.
 */
#include "timeline/timeline.h"

static uint32_t within(const inb_world *world, uint32_t slot, uint32_t neighbour) {
    bool same = neighbour != INB_NONE &&
                world->timelines.rows[neighbour].root == world->timelines.rows[slot].root;
    return same ? neighbour : INB_NONE;
}

static uint32_t earlier_than(const inb_world *world, uint32_t slot) {
    return within(world, slot, world->timelines.rows[slot].earlier);
}

static uint32_t later_than(const inb_world *world, uint32_t slot) {
    return within(world, slot, world->timelines.rows[slot].later);
}

static bool adds(const inb_world *world, uint32_t slot) {
    return world->targets.layers[slot].composite == INB_COMPOSITE_ADD;
}

/* When a slot first gives a value, in the first cycle of its outermost timeline. */
static int64_t start_of(const inb_world *world, uint32_t slot) {
    uint32_t child = world->targets.layers[slot].first;
    double time =
        world->clocks.placements[child].speed < 0 ? 0 : (double)inb_slot_onset(world, slot);
    for (uint32_t parent; (parent = inb_parent_of(world, child)) != INB_NONE; child = parent) {
        time = (double)world->clocks.placements[child].at +
               time / inb_abs(world->clocks.placements[child].speed);
        if (inb_parent_of(world, parent) != INB_NONE) {
            time += (double)world->clocks.timings[parent].delay;
        }
    }
    return time < (double)INB_MAX_NS ? (int64_t)(time + 0.5) : INB_MAX_NS;
}

/* A child's own time and its rate, when the outermost timeline's children are at `offset`. */
static int64_t time_at(const inb_world *world, uint32_t child, int64_t offset, double *rate) {
    uint32_t parent = inb_parent_of(world, child);
    if (inb_parent_of(world, parent) != INB_NONE) {
        inb_playhead place = inb_timing_playhead(&world->clocks.timings[parent],
                                                 time_at(world, parent, offset, rate));
        offset = place.offset;
        *rate *= place.phase != INB_PHASE_ACTIVE ? 0 : place.mirrored ? -1 : 1;
    }
    *rate *= world->clocks.placements[child].speed;
    return inb_child_time(world, child, offset);
}

/* What the earlier children give at this one's start. */
static inb_blend start_in_row(const inb_world *world, uint32_t slot, double shift) {
    const inb_stack *stack = inb_stack_under(world, slot);
    const inb_layer *layers = world->targets.layers;
    uint32_t open = inb_is_rotation(stack->type) ? stack->whole : layers[slot].components;
    uint32_t lowest = slot;
    for (uint32_t other; open && (other = earlier_than(world, lowest)) != INB_NONE;
         lowest = other) {
        if (!adds(world, other) && inb_clock_at(world, layers[other].first)->weight == 1) {
            open &= ~layers[other].components;
        }
    }
    inb_blend value = inb_blend_load(&world->timelines.rows[slot].origin);
    for (; lowest != slot; lowest = world->timelines.rows[lowest].later) {
        if (adds(world, lowest)) continue;
        double rate = 1;
        int64_t time = time_at(world, layers[lowest].first, layers[slot].start, &rate);
        inb_blend_apply(stack, &value, inb_layer_value_at(world, lowest, time, shift * rate),
                        layers[lowest].components,
                        inb_clock_at(world, layers[lowest].first)->weight, false);
    }
    return value;
}

static void resolve_from(inb_world *world, uint32_t slot) {
    for (; slot != INB_NONE; slot = later_than(world, slot)) {
        inb_layer *layer = &world->targets.layers[slot];
        uint32_t leads = adds(world, slot) ? 0 : layer->components;
        for (uint32_t other = slot; leads && (other = earlier_than(world, other)) != INB_NONE;) {
            if (!adds(world, other)) leads &= ~world->targets.layers[other].components;
        }
        world->timelines.rows[slot].leads = (uint8_t)leads;
        layer->needs_start = false;

        float initial[4];
        float velocity[4];
        inb_layer_read_start(world, slot, start_in_row, initial, velocity);
        inb_slot_set_start(world, slot, initial, velocity);
        inb_child_measure(world, layer->first);
        /* One that is in play is set again by whoever asked for the change. */
        inb_placement *placement = inb_placement_at(world, layer->first);
        if (placement->side != INB_OUTSIDE) placement->changed = true;
    }
}

static void unlink_layer(inb_world *world, uint32_t slot) {
    inb_row_entry *entries = world->timelines.rows;
    const inb_row_entry *entry = &entries[slot];
    if (entry->earlier != INB_NONE) entries[entry->earlier].later = entry->later;
    *(entry->later == INB_NONE ? &inb_stack_under(world, slot)->last_in_rows
                               : &entries[entry->later].earlier) = entry->earlier;
}

/* Sets again the children in play whose starts have changed, from `slot` on. */
static void drive_changed(inb_world *world, uint32_t slot) {
    for (; slot != INB_NONE; slot = later_than(world, slot)) {
        uint32_t child = world->targets.layers[slot].first;
        if (world->clocks.placements[child].changed)
            inb_timeline_drive_child(world, child, INB_STEADY);
    }
}

void inb_row_remove(inb_world *world, uint32_t slot) {
    uint32_t later = later_than(world, slot);
    unlink_layer(world, slot);
    /* When the whole timeline is going, there is nothing to mend. */
    if (later == INB_NONE || world->clocks.placements[world->timelines.rows[slot].root - 1].dead)
        return;
    resolve_from(world, later);
    drive_changed(world, later);
}

/* Returns the components that it has set. */
static uint32_t set_lead(inb_world *world, uint32_t slot) {
    const inb_layer *layer = &world->targets.layers[slot];
    const inb_row_entry *entry = &world->timelines.rows[slot];
    uint32_t components = layer->driven & entry->leads;
    if (!components || adds(world, slot)) return 0;
    inb_blend value = inb_fills_backwards(world->slots.records[slot].clip)
                          ? inb_layer_value_at(world, slot, 0, 0)
                          : inb_blend_load(&entry->origin);
    inb_stack_set_base(world, layer->target, &value, components);
    return components;
}

void inb_row_lead(inb_world *world, uint32_t slot) {
    inb_stack_touch(world, world->targets.layers[slot].target, set_lead(world, slot), 0);
}

void inb_row_insert(inb_world *world, uint32_t slot) {
    inb_row_entry *entries = world->timelines.rows;
    inb_row_entry *entry = &entries[slot];
    inb_layer *layer = &world->targets.layers[slot];
    inb_stack *stack = inb_stack_under(world, slot);
    if (entry->root) {
        unlink_layer(world, slot);
    } else {
        inb_blend present = inb_present_start(world, slot, 0);
        inb_blend_store(&present, &entry->origin);
    }
    entry->root = inb_root_of(world, layer->first) + 1;
    layer->start = start_of(world, slot);
    inb_clock_at(world, slot)->order = ++world->clocks.command_count;

    uint32_t earlier = stack->last_in_rows;
    while (earlier != INB_NONE && entries[earlier].root != entry->root)
        earlier = entries[earlier].earlier;
    uint32_t later = INB_NONE;
    if (earlier == INB_NONE) {
        earlier = stack->last_in_rows;
    } else {
        entry->origin = entries[earlier].origin;
        later = entries[earlier].later;
        while (within(world, slot, earlier) != INB_NONE &&
               world->targets.layers[earlier].start > layer->start) {
            later = earlier;
            earlier = entries[earlier].earlier;
        }
    }
    entry->earlier = earlier;
    entry->later = later;
    if (earlier != INB_NONE) entries[earlier].later = slot;
    *(later == INB_NONE ? &stack->last_in_rows : &entries[later].earlier) = slot;
    resolve_from(world, slot);
    if (world->slots.records[entry->root - 1].state == INB_STATE_RUNNING) {
        /* A later child that is a `from` may have been showing its start. */
        uint32_t led = set_lead(world, slot);
        if (within(world, slot, later) != INB_NONE) inb_stack_touch(world, layer->target, led, 0);
    }
    drive_changed(world, slot);
}

static void reset_beneath_addition(inb_world *world, uint32_t slot) {
    inb_layer *layer = &world->targets.layers[slot];
    if (adds(world, slot) && layer->folded) {
        inb_blend origin = inb_blend_load(&world->timelines.rows[slot].origin);
        inb_stack_set_base(world, layer->target, &origin, layer->driven);
        inb_stack_touch(world, layer->target, layer->driven, 0);
    }
    layer->folded = false;
}

static void reset_base(inb_world *world, uint32_t slot) { set_lead(world, slot); }

void inb_row_enter(inb_world *world, uint32_t timeline) {
    inb_visit_layers(world, timeline, reset_beneath_addition);
    inb_visit_layers(world, timeline, reset_base);
}

void inb_row_leave(inb_world *world, uint32_t slot, bool writes) {
    if (world->targets.layers[slot].list == INB_UNLISTED) return;
    while (earlier_than(world, slot) != INB_NONE) slot = world->timelines.rows[slot].earlier;
    for (; slot != INB_NONE; slot = later_than(world, slot)) inb_layer_leave(world, slot, writes);
}
