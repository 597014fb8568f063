/*
 * A row is the layers that one root timeline has on one target, sorted by their start times. Each
 * layer takes its start value from the earlier layers when it is placed, so that value never
 * depends on how the timeline is played. All the rows of a target share one sorted set.
 *
 * One new layer can change the start value of every later layer, as relative values do. So after a
 * few of those, the next layer that play has yet to reach is only marked as stale. The rest are
 * read before the timeline's time next moves, which is one pass for any number of changes.
 */
#include "timeline/timeline.h"

#define LAYERS_TO_RESOLVE_AT_ONCE 8

/* Layers with a weight hide the earlier layers, once those keep less than this share. */
#define NEGLIGIBLE_SHARE 1e-18

static uint32_t earlier_than(const inb_world *world, uint32_t slot) {
    return inb_row_at(world, slot)->node.earlier;
}

static uint32_t later_than(const inb_world *world, uint32_t slot) {
    return inb_row_at(world, slot)->node.later;
}

static bool adds(const inb_world *world, uint32_t slot) {
    return inb_layer_at(world, slot)->composite == INB_COMPOSITE_ADD;
}

static double weight_of(const inb_world *world, uint32_t slot) {
    return inb_clock_at(world, inb_layer_at(world, slot)->first)->weight;
}

/* The components in which a layer hides the earlier layers of its row. */
static uint32_t covered_by(const inb_world *world, uint32_t slot) {
    return !adds(world, slot) && weight_of(world, slot) == 1 ? inb_layer_at(world, slot)->components
                                                             : 0;
}

/* The components that a layer's value depends on. A quaternion mixes all three angles. */
static uint32_t read_by(const inb_world *world, uint32_t slot) {
    return inb_layer_form(world, slot) == INB_FORM_QUATERNION
               ? inb_stack_under(world, slot)->whole
               : inb_layer_at(world, slot)->components;
}

/* ---- Start values ---- */

/* When a slot first gives a value, in the first cycle of its root timeline. */
static int64_t start_time_of(const inb_world *world, uint32_t slot) {
    uint32_t child = inb_layer_at(world, slot)->first;
    double time =
        inb_placement_at(world, child)->speed < 0 ? 0 : (double)inb_slot_onset(world, slot);
    for (uint32_t parent; (parent = inb_parent_of(world, child)) != INB_NONE; child = parent) {
        const inb_placement *placement = inb_placement_at(world, child);
        time = (double)placement->at + time / inb_abs(placement->speed);
        if (inb_parent_of(world, parent) != INB_NONE)
            time += (double)world->clocks.timings[parent].delay;
    }
    return time < (double)INB_MAX_NS ? (int64_t)(time + 0.5) : INB_MAX_NS;
}

/* A child's own time and its rate, when the root's children are at `offset`. */
static int64_t time_at(const inb_world *world, uint32_t child, int64_t offset, double *rate) {
    const uint32_t parent = inb_parent_of(world, child);
    if (inb_parent_of(world, parent) != INB_NONE) {
        const inb_playhead playhead = inb_timing_playhead(&world->clocks.timings[parent],
                                                          time_at(world, parent, offset, rate));
        offset = playhead.offset;
        *rate *= playhead.phase != INB_PHASE_ACTIVE ? 0 : playhead.mirrored ? -1 : 1;
    }
    *rate *= inb_placement_at(world, child)->speed;
    return inb_child_time(world, child, offset);
}

/* The probe that gives what the earlier layers of the row show at this layer's start time. */
static inb_blend start_in_row(const inb_world *world, uint32_t slot, double shift) {
    uint32_t open = read_by(world, slot);
    uint32_t lowest = slot;
    double share = 1;
    while (open && share >= NEGLIGIBLE_SHARE && earlier_than(world, lowest) != INB_NONE) {
        lowest = earlier_than(world, lowest);
        if (adds(world, lowest)) continue;
        if (inb_layer_at(world, lowest)->components & open) open |= read_by(world, lowest);
        if (!(open & ~inb_layer_at(world, lowest)->components))
            share *= inb_abs(1 - weight_of(world, lowest));
        open &= ~covered_by(world, lowest);
    }
    inb_blend value = inb_blend_load(&inb_row_at(world, slot)->origin);
    for (; lowest != slot; lowest = later_than(world, lowest)) {
        if (adds(world, lowest)) continue;
        const inb_layer *layer = inb_layer_at(world, lowest);
        double rate = 1;
        const int64_t time = time_at(world, layer->first, inb_layer_at(world, slot)->start, &rate);
        /* A `from` that interrupts another `from` ends where that one would have. */
        const inb_blend given =
            inb_slot_is_from(world, slot) && inb_slot_is_from(world, lowest)
                ? inb_layer_place(world, lowest, inb_four(world->values.initials, lowest))
                : inb_layer_value_at(world, lowest, time, shift * rate);
        inb_blend_apply(inb_stack_under(world, slot), &value, given, layer->components,
                        weight_of(world, lowest), false);
    }
    return value;
}

static bool is_within(const inb_world *world, uint32_t first, uint32_t top) {
    while (first != INB_NONE && first != top) first = inb_parent_of(world, first);
    return first == top;
}

uint32_t inb_row_find_before(const inb_world *world, uint32_t slot, uint32_t top,
                             inb_blend *before) {
    uint32_t components = inb_layer_at(world, slot)->components;
    for (uint32_t other = slot; components && (other = earlier_than(world, other)) != INB_NONE;) {
        const inb_layer *layer = inb_layer_at(world, other);
        if (!adds(world, other) && is_within(world, layer->first, top))
            components &= ~layer->components;
    }
    if (components) *before = start_in_row(world, slot, 0);
    return components;
}

static void find_leading_components(inb_world *world, uint32_t slot) {
    uint32_t leads = adds(world, slot) ? 0 : inb_layer_at(world, slot)->components;
    for (uint32_t other = slot; leads && (other = earlier_than(world, other)) != INB_NONE;) {
        if (!adds(world, other)) leads &= ~inb_layer_at(world, other)->components;
    }
    inb_row_at(world, slot)->leads = (uint8_t)leads;
}

/* Reads a layer's start value from its row. Returns whether the layer's values may have changed. */
static bool resolve(inb_world *world, uint32_t slot) {
    inb_layer *layer = inb_layer_at(world, slot);
    const inb_clip *clip = world->slots.records[slot].clip;
    find_leading_components(world, slot);
    layer->needs_start = false;

    float start[4];
    float velocity[4];
    inb_layer_read_start(world, slot, start_in_row, start, velocity);
    // NOLINTBEGIN(bugprone-suspicious-memory-comparison): it is the bits that matter
    const bool changed = memcmp(start, inb_four(world->values.initials, slot), sizeof start) != 0 ||
                         (inb_clip_is_spring(clip) && clip->flags & INB_CLIP_BOUND &&
                          memcmp(velocity, inb_binding_of(clip)->velocity, sizeof velocity) != 0);
    // NOLINTEND(bugprone-suspicious-memory-comparison)
    inb_slot_set_start(world, slot, start, velocity);
    inb_child_measure(world, layer->first);
    inb_placement *placement = inb_placement_at(world, layer->first);
    if (placement->side != INB_OUTSIDE) placement->changed = true;
    return changed;
}

/* Reads a layer's start value if it depends on the `stale` components. Returns those after it. */
static uint32_t pass_on(inb_world *world, uint32_t slot, uint32_t stale) {
    stale |= inb_row_at(world, slot)->stale;
    inb_row_at(world, slot)->stale = 0;
    if (adds(world, slot) || !(read_by(world, slot) & stale)) return stale;
    if (resolve(world, slot) || !covered_by(world, slot)) return stale | read_by(world, slot);
    return stale & ~covered_by(world, slot);
}

/* Marks the layer as stale, if nothing depends on the row from there on until the time moves. */
static bool put_off(inb_world *world, uint32_t slot, uint32_t stale) {
    inb_row_entry *entry = inb_row_at(world, slot);
    inb_timeline_state *root = inb_timeline_at(world, entry->node.owner);
    if (root->resolves_at_once || entry->leads || world->time.stepping ||
        inb_children_offset(world, entry->node.owner) >= inb_layer_at(world, slot)->start)
        return false;
    entry->stale |= stale;
    root->has_stale_rows = world->timelines.has_stale_rows = true;
    return true;
}

/*
 * Reads start values again from `slot` on, after the row has changed in the `stale` components.
 * Returns the first layer that the change does not reach for now; or INB_NONE.
 */
static uint32_t resolve_from(inb_world *world, uint32_t slot, uint32_t stale) {
    for (uint32_t count = 0; stale && slot != INB_NONE; slot = later_than(world, slot)) {
        if (++count > LAYERS_TO_RESOLVE_AT_ONCE && put_off(world, slot, stale)) break;
        stale = pass_on(world, slot, stale);
    }
    return slot;
}

static void resolve_row(inb_world *world, uint32_t slot) {
    if (!inb_row_at(world, slot)->in_row || earlier_than(world, slot) != INB_NONE) return;
    for (uint32_t stale = 0; slot != INB_NONE; slot = later_than(world, slot)) {
        stale = pass_on(world, slot, stale);
    }
}

void inb_rows_resolve(inb_world *world, uint32_t root) {
    if (inb_kind_of(world, root) != INB_CLOCK_TIMELINE ||
        !inb_timeline_at(world, root)->has_stale_rows)
        return;
    inb_timeline_at(world, root)->has_stale_rows = false;
    inb_visit_layers(world, root, resolve_row);
}

/* Sets the clocks of the children in play whose start values were read again. */
static void drive_changed(inb_world *world, uint32_t slot, uint32_t end) {
    for (; slot != end; slot = later_than(world, slot)) {
        const uint32_t child = inb_layer_at(world, slot)->first;
        if (inb_placement_at(world, child)->changed)
            inb_timeline_drive_child(world, child, INB_STEADY);
    }
}

/* ---- The value ahead of a row's first child ---- */

/* Sets the target's base in the components that the layer leads. Returns those components. */
static uint32_t set_lead(inb_world *world, uint32_t slot) {
    const inb_layer *layer = inb_layer_at(world, slot);
    const inb_row_entry *entry = inb_row_at(world, slot);
    const uint32_t components = layer->driven & entry->leads;
    if (!components) return 0;
    if (inb_fills_backwards(world->slots.records[slot].clip)) {
        const inb_blend start = inb_layer_value_at(world, slot, 0, 0);
        inb_stack_pin_base(world, layer->target, &start, components);
    } else {
        const inb_blend origin = inb_blend_load(&entry->origin);
        inb_stack_set_base(world, layer->target, &origin, components);
    }
    return components;
}

void inb_row_lead(inb_world *world, uint32_t slot) {
    const uint32_t components = set_lead(world, slot);
    if (components) inb_layer_note_showing(world, slot, components);
    inb_stack_touch(world, inb_layer_at(world, slot)->target, components, 0);
}

static void reset_beneath_addition(inb_world *world, uint32_t slot) {
    inb_layer *layer = inb_layer_at(world, slot);
    if (adds(world, slot) && layer->folded) {
        const inb_blend origin = inb_blend_load(&inb_row_at(world, slot)->origin);
        inb_stack_set_base(world, layer->target, &origin, layer->driven);
        inb_stack_touch(world, layer->target, layer->driven, 0);
        layer->undo = (inb_stored){0};
    }
    layer->folded = false;
}

static void reset_base(inb_world *world, uint32_t slot) { set_lead(world, slot); }

static void visit_layers_in_play(inb_world *world, uint32_t timeline,
                                 void (*visit)(inb_world *, uint32_t slot)) {
    INB_EACH_CHILD_IN_PLAY (child, world, timeline) {
        if (inb_holds_children(world, child)) visit_layers_in_play(world, child, visit);
        INB_EACH_LAYER_OF (slot, world, child) visit(world, slot);
    }
}

void inb_row_enter(inb_world *world, uint32_t timeline) {
    visit_layers_in_play(world, timeline, reset_beneath_addition);
    visit_layers_in_play(world, timeline, reset_base);
}

/* ---- Joining and leaving a row ---- */

static bool is_resting(const inb_world *world, uint32_t slot) {
    return slot != INB_NONE && inb_is_resting(world, inb_layer_at(world, slot)->first);
}

/* Sorts the layer into its root's row, and gives it what it shares with that row. */
static void link_into_row(inb_world *world, uint32_t slot, uint32_t root) {
    inb_row_entry *entry = inb_row_at(world, slot);
    inb_layer *layer = inb_layer_at(world, slot);
    uint32_t *rows = &inb_stack_under(world, slot)->rows;
    const bool is_new = !entry->in_row;
    if (!is_new) inb_sorted_remove(world, rows, slot);
    entry->in_row = true;
    entry->stale = 0;
    layer->start = start_time_of(world, slot);
    inb_clock_at(world, slot)->order = ++world->clocks.command_count;
    inb_sorted_insert(world, rows, slot, root, layer->start);

    const uint32_t earlier = entry->node.earlier;
    const uint32_t neighbour = earlier != INB_NONE ? earlier : entry->node.later;
    if (neighbour != INB_NONE) {
        inb_blend origin = inb_blend_load(&inb_row_at(world, neighbour)->origin);
        inb_layer_keep_destination(world, slot, &origin);
        inb_blend_store(&origin, &entry->origin);
    } else if (is_new) {
        const inb_blend present = inb_present_start(world, slot, 0);
        inb_blend_store(&present, &entry->origin);
    }
    entry->added = earlier != INB_NONE ? inb_row_at(world, earlier)->added : 0;
    if (!adds(world, slot)) return;
    /* Angles are added as one rotation. */
    const inb_stack *stack = inb_stack_under(world, slot);
    const uint8_t added = inb_is_rotation(stack->type) ? stack->whole : layer->components;
    for (uint32_t other = slot; other != INB_NONE && added & ~inb_row_at(world, other)->added;
         other = later_than(world, other)) {
        inb_row_at(world, other)->added |= added;
    }
}

/* Whether a layer's length depends on its start value, or it may show ahead of its start time. */
static bool cannot_wait(const inb_world *world, uint32_t slot) {
    const inb_clip *clip = world->slots.records[slot].clip;
    bool cannot = inb_clip_is_spring(clip) || clip->details->pace;
    for (uint32_t child = inb_layer_at(world, slot)->first; inb_parent_of(world, child) != INB_NONE;
         child = inb_parent_of(world, child)) {
        const inb_placement *placement = inb_placement_at(world, child);
        cannot |= placement->speed < 0 || placement->origin != INB_NEVER;
    }
    return cannot;
}

void inb_row_insert(inb_world *world, uint32_t slot) {
    const inb_layer *layer = inb_layer_at(world, slot);
    const uint32_t root = inb_root_of(world, layer->first);
    if (cannot_wait(world, slot)) {
        inb_timeline_at(world, root)->resolves_at_once = true;
        inb_rows_resolve(world, root);
    }
    link_into_row(world, slot, root);
    const uint32_t later = later_than(world, slot);
    if (is_resting(world, later) ||
        (inb_row_at(world, slot)->added & layer->components && !adds(world, slot)))
        inb_timeline_at(world, root)->keeps_resting = false;

    resolve(world, slot);
    const uint32_t end = resolve_from(world, later, adds(world, slot) ? 0 : read_by(world, slot));
    if (world->slots.records[root].state == INB_STATE_RUNNING) {
        /* A later child that is a `from` may have been showing its start. */
        const uint32_t led = set_lead(world, slot);
        if (later != INB_NONE) inb_stack_touch(world, layer->target, led, 0);
    }
    drive_changed(world, slot, end);
}

void inb_row_remove(inb_world *world, uint32_t slot) {
    const inb_node *node = &inb_row_at(world, slot)->node;
    inb_sorted_remove(world, &inb_stack_under(world, slot)->rows, slot);
    /* When the whole timeline is being removed, no start value matters. */
    if (inb_placement_at(world, node->owner)->dead) return;
    const uint32_t stale =
        inb_row_at(world, slot)->stale | (adds(world, slot) ? 0 : read_by(world, slot));
    drive_changed(world, node->later, resolve_from(world, node->later, stale));
}

void inb_row_leave(inb_world *world, uint32_t slot, bool writes) {
    if (inb_layer_at(world, slot)->list == INB_UNLISTED) return;
    while (earlier_than(world, slot) != INB_NONE && !is_resting(world, earlier_than(world, slot))) {
        slot = earlier_than(world, slot);
    }
    for (; slot != INB_NONE && !is_resting(world, slot); slot = later_than(world, slot)) {
        inb_layer_leave(world, slot, writes);
    }
}

uint32_t inb_row_listed_neighbour(const inb_world *world, uint32_t slot) {
    const inb_layer *layer = inb_layer_at(world, slot);
    const uint32_t parent = inb_parent_of(world, layer->first);
    if (parent == INB_NONE || inb_is_group(world, parent)) return INB_NONE;
    /* Looking both ways at once makes a row cost n log n to list, in any order. */
    uint32_t earlier = earlier_than(world, slot);
    uint32_t later = later_than(world, slot);
    while (earlier != INB_NONE || later != INB_NONE) {
        if (earlier != INB_NONE) {
            if (inb_layer_at(world, earlier)->list == layer->list) return earlier;
            earlier = earlier_than(world, earlier);
        }
        if (later != INB_NONE) {
            if (inb_layer_at(world, later)->list == layer->list) return later;
            later = later_than(world, later);
        }
    }
    return INB_NONE;
}
