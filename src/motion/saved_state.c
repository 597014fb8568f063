/* The bytes hold a summary, each slot's run, the motion's clock, and for a paused run its targets.
 */
#include "motion/saved_state.h"

#include "motion/motion.h"

/* One function describes each part of the bytes, and serves both to save and to restore. */
typedef struct stream {
    char *at;
    bool restores;
} stream;

void inb_state_transfer(void *context, void *field, size_t size) {
    stream *bytes = context;
    memcpy(bytes->restores ? field : bytes->at, bytes->restores ? bytes->at : field, size);
    bytes->at += size;
}

#define TRANSFER(bytes, field) inb_state_transfer(bytes, &(field), sizeof(field))

typedef struct summary {
    double speed;
    uint32_t targets_at; /* the offset of the targets' part; 0 if there is none */
    uint32_t padding;
} summary;

typedef struct saved_slot {
    inb_record record;
    float initial[4], value[4], velocity[4];
    uint8_t driven, lent;
    bool needs_start : 1, folded : 1, has_shown : 1, has_undo : 1, has_seed : 1;
} saved_slot;

static saved_slot read_slot(const inb_world *world, uint32_t slot) {
    const inb_value_table *values = &world->values;
    saved_slot saved = {world->slots.records[slot],
                        .has_seed = values->origins && values->origins[slot]};
    if (!saved.record.clip) return saved;
    memcpy(saved.value, inb_four(values->current, slot), sizeof saved.value);
    if (values->initials)
        memcpy(saved.initial, inb_four(values->initials, slot), sizeof saved.initial);
    if (saved.record.clip->flags & INB_CLIP_BOUND)
        memcpy(saved.velocity, inb_binding_of(saved.record.clip)->velocity, sizeof saved.velocity);
    if (saved.record.has_target) {
        const inb_layer *layer = inb_layer_at(world, slot);
        saved.driven = layer->driven;
        saved.needs_start = layer->needs_start;
        saved.folded = layer->folded;
        saved.lent = layer->lent;
        saved.has_shown = layer->has_shown;
        saved.has_undo = layer->has_undo;
    }
    return saved;
}

static void restore_start(inb_world *world, uint32_t slot, const saved_slot *saved) {
    world->slots.records[slot].touched = saved->record.touched;
    inb_slot_set_start(world, slot, saved->initial, saved->velocity);
    inb_slot_store(world, slot, saved->value);
}

static void restore_slot(inb_world *world, uint32_t slot, const saved_slot *saved) {
    inb_record *record = &world->slots.records[slot];
    record->offset = saved->record.offset;
    /* A paused run is put back in play once the whole tree is there. */
    record->state = saved->record.state == INB_STATE_RUNNING ? INB_STATE_IDLE : saved->record.state;
    record->paused = saved->record.paused;
    record->begun = saved->record.begun;
    record->flipped = saved->record.flipped;
    record->resumes = saved->record.resumes;
    record->reversed = saved->record.reversed;
    if (record->clip) restore_start(world, slot, saved);
    if (record->has_target) {
        inb_layer *layer = inb_layer_at(world, slot);
        layer->driven = saved->driven;
        layer->needs_start = saved->needs_start;
        layer->folded = saved->folded;
        layer->lent = saved->lent;
        layer->has_shown = saved->has_shown;
        layer->has_undo = saved->has_undo;
    }
}

static bool transfer_slot(inb_world *world, uint32_t slot, stream *bytes) {
    saved_slot saved = read_slot(world, slot);
    TRANSFER(bytes, saved);
    if (bytes->restores) restore_slot(world, slot, &saved);
    TRANSFER(bytes, inb_clock_at(world, slot)->order);
    if (saved.has_shown) TRANSFER(bytes, inb_layer_at(world, slot)->undo);
    if (saved.record.resumes)
        inb_state_transfer(bytes, inb_four(world->values.resume_points, slot), sizeof(float[4]));
    if (!saved.has_seed) return true;
    inb_tween_origin origin =
        bytes->restores ? (inb_tween_origin){0} : *world->values.origins[slot];
    TRANSFER(bytes, origin);
    return inb_slot_set_seed(world, slot, &origin);
}

static void transfer_placement(inb_world *world, uint32_t first, stream *bytes) {
    const uint32_t parent = inb_parent_of(world, first);
    inb_placement *placement = inb_placement_at(world, first);
    if (parent != INB_NONE) {
        TRANSFER(bytes, placement->origin);
        TRANSFER(bytes, placement->speed);
        TRANSFER(bytes, placement->dead);
        /* A group's member that has ended has released its target, and must not take it again. */
        bool ended = placement->side == INB_AFTER && inb_is_group(world, parent);
        TRANSFER(bytes, ended);
        if (ended) inb_child_set_side(world, first, INB_AFTER);
    }
    if (inb_holds_children(world, first)) {
        TRANSFER(bytes, world->clocks.timings[first].duration);
        TRANSFER(bytes, placement->extent);
        TRANSFER(bytes, placement->since);
        TRANSFER(bytes, placement->offset);
        TRANSFER(bytes, placement->direction);
        TRANSFER(bytes, placement->dormant);
        if (inb_is_group(world, first)) TRANSFER(bytes, placement->entered);
    }
    if (!bytes->restores || parent == INB_NONE) return;
    inb_child_measure(world, first);
    if (!placement->dead) return;
    inb_placement_at(world, parent)->living--;
    inb_group_replace_speaker(world, first);
}

static bool transfer_motion(inb_world *world, uint32_t first, stream *bytes) {
    INB_EACH_SLOT (slot, world, first) {
        if (!transfer_slot(world, slot, bytes)) return false;
    }
    inb_clock *clock = inb_clock_at(world, first);
    inb_clock saved = *clock;
    TRANSFER(bytes, saved);
    clock->weight = saved.weight;
    clock->abandoned = saved.abandoned;
    clock->started = saved.started;
    clock->reverted = saved.reverted;
    clock->has_lent = saved.has_lent;
    clock->has_fade = saved.has_fade;
    if (clock->has_fade) TRANSFER(bytes, world->clocks.fades[first]);
    if (clock->parent == INB_NONE && !inb_holds_children(world, first)) return true;

    transfer_placement(world, first, bytes);
    if (inb_kind_of(world, inb_root_of(world, first)) != INB_CLOCK_TIMELINE) return true;
    INB_EACH_SLOT (slot, world, first) world->timelines.hooks->transfer(world, slot, bytes);
    return true;
}

static void transfer_base(inb_stack *stack, stream *bytes) {
    TRANSFER(bytes, stack->base);
    TRANSFER(bytes, stack->destination);
    TRANSFER(bytes, stack->under_way);
}

/* A layer that is in play depends on what lies beneath it, and on what the host last had. */
static void transfer_targets(inb_world *world, uint32_t first, stream *bytes) {
    INB_EACH_LAYER_OF (slot, world, first) {
        inb_stack *stack = inb_stack_under(world, slot);
        transfer_base(stack, bytes);
        TRANSFER(bytes, stack->carry);
        TRANSFER(bytes, stack->carried);
        TRANSFER(bytes, stack->value);
        /* Putting a timeline back in play has cleared this. */
        bool folded = inb_layer_at(world, slot)->folded;
        TRANSFER(bytes, folded);
        inb_layer_at(world, slot)->folded = folded;
        if (!bytes->restores) continue;
        inb_outputs_assign(world, inb_layer_at(world, slot)->target);
        stack->owed = stack->changed = 0;
        world->targets.version++;
    }
}

uint32_t inb_state_save(inb_world *world, inb_motion motion, void *bytes) {
    if (!inb_record_of(world, motion)) return 0;
    const uint32_t first = motion.index;
    const uint32_t root = inb_root_of(world, first);
    inb_resolve_starts(world, first);
    summary head = {.speed = inb_own_speed(world, first)};
    stream out = {(char *)bytes + sizeof head, false};
    transfer_motion(world, first, &out);
    if (world->slots.records[root].state == INB_STATE_RUNNING &&
        !(inb_holds_children(world, root) && inb_placement_at(world, root)->dormant)) {
        head.targets_at = (uint32_t)(out.at - (char *)bytes);
        transfer_targets(world, first, &out);
    }
    memcpy(bytes, &head, sizeof head);
    return ((uint32_t)(out.at - (char *)bytes) + 3) / 4 * 4;
}

static summary summary_of(const void *bytes, saved_slot *first_slot) {
    summary head;
    memcpy(&head, bytes, sizeof head);
    memcpy(first_slot, (const char *)bytes + sizeof head, sizeof *first_slot);
    return head;
}

inb_status inb_state_restore(inb_world *world, inb_motion motion, const void *bytes) {
    if (!inb_record_of(world, motion)) return INB_ERROR_HANDLE;
    const uint32_t first = motion.index;
    inb_resolve_starts(world, first);
    saved_slot saved;
    const summary head = summary_of(bytes, &saved);
    if (saved.record.scaled && !inb_run_allow_speed(world, first)) return INB_ERROR_MEMORY;
    inb_clock_set_rate(world, first, saved.record.paused,
                       inb_scale_speed(world, first, head.speed));
    stream in = {(char *)bytes + sizeof head, true};
    if (!transfer_motion(world, first, &in)) return INB_ERROR_MEMORY;
    if (saved.record.state == INB_STATE_RUNNING && inb_parent_of(world, first) == INB_NONE) {
        world->targets.restoring = true;
        inb_run_jump(world, first, saved.record.offset);
        world->targets.restoring = false;
    }
    return INB_OK;
}

void inb_state_restore_targets(inb_world *world, inb_motion motion, const void *bytes) {
    saved_slot saved;
    const summary head = summary_of(bytes, &saved);
    stream in = {(char *)bytes + head.targets_at, true};
    if (head.targets_at && inb_record_of(world, motion)) transfer_targets(world, motion.index, &in);
}

void inb_state_restore_start(inb_world *world, inb_motion motion, const void *bytes) {
    saved_slot saved;
    summary_of(bytes, &saved);
    if (inb_record_of(world, motion)) restore_start(world, motion.index, &saved);
}

uint32_t inb_state_transfer_destination(inb_world *world, inb_target target, void *bytes,
                                        bool restores) {
    inb_stack *stack = inb_stack_of(world, target);
    if (!stack || !(restores || stack->under_way)) return 0;
    stream both = {bytes, restores};
    transfer_base(stack, &both);
    return ((uint32_t)(both.at - (char *)bytes) + 3) / 4 * 4;
}
