/*
 * A script is the layers that one outermost timeline has on one target, in the order of their
 * starts. Each takes its start from those before it as it is placed, and so never from play.
 * A target's scripts lie one after another in a single list.
 */
#include "play/play.h"

static uint32_t within(const inb_world *world, uint32_t slot, uint32_t neighbour) {
    bool same =
        neighbour != INB_NONE && world->nodes[neighbour].script == world->nodes[slot].script;
    return same ? neighbour : INB_NONE;
}

static uint32_t earlier_than(const inb_world *world, uint32_t slot) {
    return within(world, slot, world->nodes[slot].earlier);
}

static uint32_t later_than(const inb_world *world, uint32_t slot) {
    return within(world, slot, world->nodes[slot].later);
}

static bool adds(const inb_world *world, uint32_t slot) {
    return world->layers[slot].composite == INB_COMPOSITE_ADD;
}

/* When a slot first gives a value, in the first cycle of its outermost timeline. */
static int64_t start_of(const inb_world *world, uint32_t slot) {
    uint32_t child = world->layers[slot].first;
    double time = world->nodes[child].speed < 0 ? 0 : (double)inb_slot_onset(world, slot);
    for (uint32_t parent; (parent = inb_parent_of(world, child)) != INB_NONE; child = parent) {
        time = (double)world->nodes[child].at + time / inb_abs(world->nodes[child].speed);
        if (inb_parent_of(world, parent) != INB_NONE) {
            time += (double)world->records[parent].clip->details->delay;
        }
    }
    return time < (double)INB_MAX_NS ? (int64_t)(time + 0.5) : INB_MAX_NS;
}

/* A child's own time and its rate, when the outermost timeline's children are at `offset`. */
static int64_t time_at(const inb_world *world, uint32_t child, int64_t offset, double *rate) {
    uint32_t parent = inb_parent_of(world, child);
    if (inb_parent_of(world, parent) != INB_NONE) {
        inb_place place =
            inb_place_at(world->records[parent].clip, time_at(world, parent, offset, rate));
        offset = place.offset;
        *rate *= place.phase != INB_PHASE_ACTIVE ? 0 : place.mirrored ? -1 : 1;
    }
    *rate *= world->nodes[child].speed;
    return inb_child_time(world, child, offset);
}

/* What the earlier children give at this one's start. */
static inb_blend scripted_start(const inb_world *world, uint32_t slot, double shift) {
    const inb_stack *stack = inb_stack_under(world, slot);
    const inb_layer *layers = world->layers;
    uint32_t open = inb_is_rotation(stack->type) ? stack->whole : layers[slot].components;
    uint32_t lowest = slot;
    for (uint32_t other; open && (other = earlier_than(world, lowest)) != INB_NONE;
         lowest = other) {
        if (!adds(world, other) && layers[layers[other].first].weight == 1) {
            open &= ~layers[other].components;
        }
    }
    inb_blend value = inb_blend_load(&world->nodes[slot].origin);
    for (; lowest != slot; lowest = world->nodes[lowest].later) {
        if (adds(world, lowest)) continue;
        double rate = 1;
        int64_t time = time_at(world, layers[lowest].first, layers[slot].start, &rate);
        inb_blend_apply(stack, &value, inb_layer_value_at(world, lowest, time, shift * rate),
                        layers[lowest].components, layers[layers[lowest].first].weight, false);
    }
    return value;
}

static void resolve_from(inb_world *world, uint32_t slot) {
    for (; slot != INB_NONE; slot = later_than(world, slot)) {
        inb_layer *layer = &world->layers[slot];
        uint32_t leads = adds(world, slot) ? 0 : layer->components;
        for (uint32_t other = slot; leads && (other = earlier_than(world, other)) != INB_NONE;) {
            if (!adds(world, other)) leads &= ~world->layers[other].components;
        }
        world->nodes[slot].leads = (uint8_t)leads;
        layer->reads = false;

        float initial[4];
        float velocity[4];
        inb_layer_read_start(world, slot, scripted_start, initial, velocity);
        inb_slot_set_start(world, slot, initial, velocity);
        inb_child_measure(world, layer->first);
        /* One that is in play is set again by whoever asked for the change. */
        inb_node *node = &world->nodes[layer->first];
        if (node->side != INB_OUTSIDE) node->changed = true;
    }
}

static void unlink_layer(inb_world *world, uint32_t slot) {
    inb_node *nodes = world->nodes;
    const inb_node *node = &nodes[slot];
    if (node->earlier != INB_NONE) nodes[node->earlier].later = node->later;
    *(node->later == INB_NONE ? &inb_stack_under(world, slot)->last_scripted
                              : &nodes[node->later].earlier) = node->earlier;
}

/* Sets again the children in play whose starts have changed, from `slot` on. */
static void drive_changed(inb_world *world, uint32_t slot) {
    for (; slot != INB_NONE; slot = later_than(world, slot)) {
        uint32_t child = world->layers[slot].first;
        if (world->nodes[child].changed) inb_child_drive(world, child, INB_STEADY);
    }
}

void inb_script_remove(inb_world *world, uint32_t slot) {
    uint32_t later = later_than(world, slot);
    unlink_layer(world, slot);
    /* When the whole timeline is going, there is nothing to mend. */
    if (later == INB_NONE || world->nodes[world->nodes[slot].script - 1].dead) return;
    resolve_from(world, later);
    drive_changed(world, later);
}

/* Returns the components that it has set. */
static uint32_t set_lead(inb_world *world, uint32_t slot) {
    const inb_layer *layer = &world->layers[slot];
    const inb_node *node = &world->nodes[slot];
    uint32_t components = layer->driven & (node->script ? node->leads : layer->driven);
    if (!components || adds(world, slot)) return 0;
    inb_blend value = inb_fills_backwards(world->records[slot].clip)
                          ? inb_layer_value_at(world, slot, 0, 0)
                          : inb_blend_load(&node->origin);
    inb_stack_set_base(world, layer->target, &value, components);
    return components;
}

void inb_script_lead(inb_world *world, uint32_t slot) {
    inb_stack_touch(world, world->layers[slot].target, set_lead(world, slot), 0);
}

void inb_script_insert(inb_world *world, uint32_t slot) {
    inb_node *nodes = world->nodes;
    inb_node *node = &nodes[slot];
    inb_layer *layer = &world->layers[slot];
    inb_stack *stack = inb_stack_under(world, slot);
    if (node->script) {
        unlink_layer(world, slot);
    } else {
        inb_blend present = inb_present_start(world, slot, 0);
        inb_blend_store(&present, &node->origin);
    }
    node->script = inb_root_of(world, layer->first) + 1;
    layer->start = start_of(world, slot);
    layer->order = ++world->commands_given;

    uint32_t earlier = stack->last_scripted;
    while (earlier != INB_NONE && nodes[earlier].script != node->script)
        earlier = nodes[earlier].earlier;
    uint32_t later = INB_NONE;
    if (earlier == INB_NONE) {
        earlier = stack->last_scripted;
    } else {
        node->origin = nodes[earlier].origin;
        later = nodes[earlier].later;
        while (within(world, slot, earlier) != INB_NONE &&
               world->layers[earlier].start > layer->start) {
            later = earlier;
            earlier = nodes[earlier].earlier;
        }
    }
    node->earlier = earlier;
    node->later = later;
    if (earlier != INB_NONE) nodes[earlier].later = slot;
    *(later == INB_NONE ? &stack->last_scripted : &nodes[later].earlier) = slot;
    resolve_from(world, slot);
    if (world->records[node->script - 1].state == INB_STATE_RUNNING) {
        /* A later child that is a `from` may have been showing its start. */
        uint32_t led = set_lead(world, slot);
        if (within(world, slot, later) != INB_NONE) inb_stack_touch(world, layer->target, led, 0);
    }
    drive_changed(world, slot);
}

static void reset_beneath_addition(inb_world *world, uint32_t slot) {
    inb_layer *layer = &world->layers[slot];
    if (adds(world, slot) && layer->folded) {
        inb_blend origin = inb_blend_load(&world->nodes[slot].origin);
        inb_stack_set_base(world, layer->target, &origin, layer->driven);
        inb_stack_touch(world, layer->target, layer->driven, 0);
    }
    layer->folded = false;
}

static void reset_base(inb_world *world, uint32_t slot) { set_lead(world, slot); }

void inb_script_enter(inb_world *world, uint32_t timeline) {
    inb_visit_layers(world, timeline, reset_beneath_addition);
    inb_visit_layers(world, timeline, reset_base);
}

void inb_script_leave(inb_world *world, uint32_t slot, bool writes) {
    if (world->layers[slot].list == INB_UNLISTED) return;
    while (earlier_than(world, slot) != INB_NONE) slot = world->nodes[slot].earlier;
    for (; slot != INB_NONE; slot = later_than(world, slot)) inb_layer_leave(world, slot, writes);
}
