/* Keeping the locations and flags of the targets that are read in place. */
#include "value/locations.h"

#include "value/layers.h"

bool inb_locations_reserve(inb_world *world) {
    bool ***column = &world->targets.change_flags;
    return *column || inb_column_open(world, (void *)column, 8 * sizeof(bool *));
}

void inb_target_read_in_place(inb_world *world, uint32_t target, uint32_t *location,
                              bool *changed) {
    inb_stack *stack = inb_stack_at(world, target);
    stack->in_place = true;
    stack->location = location;
    stack->change_flag = changed;
    if (stack->shown[0] != INB_NONE) world->targets.change_flags[stack->shown[0]] = changed;
}

/* Whether the target has a reader. In a copied world it has none until the reader is copied. */
static bool is_read(const inb_stack *stack) { return stack->location && !stack->removed; }

static void locate_mix(const inb_world *world, inb_stack *stack) {
    if (inb_stack_mix(world, stack)) *stack->change_flag = true;
    const uint32_t offset = (uint32_t)(stack->converted - world->targets.stacks->value);
    *stack->location = inb_location(INB_STORE_MIXES, offset);
}

void inb_target_locate(inb_world *world, inb_stack *stack) {
    const uint32_t slot = stack->shown[0];
    if (!is_read(stack) || (slot == INB_NONE && !(stack->owed | stack->changed | stack->driven)))
        return;
    *stack->change_flag = true;
    if (slot == INB_NONE) {
        locate_mix(world, stack);
        return;
    }
    const bool converted = inb_pool_of(world, slot)->format.conversion;
    *stack->location = inb_location(converted ? INB_STORE_CONVERTED : INB_STORE_VALUES, 4 * slot);
    world->targets.change_flags[slot] = stack->change_flag;
}

/* Locates the pending targets that are read in place, and leaves the others to be published. */
static void locate_pending(inb_world *world) {
    inb_target_table *table = &world->targets;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < table->pending_count; i++) {
        const uint32_t target = table->pending[i];
        inb_stack *stack = &table->stacks[target];
        if (stack->in_place) {
            if (stack->stale) inb_outputs_assign(world, target);
            inb_target_locate(world, stack);
        } else if (stack->generation & 1) {
            table->pending[kept++] = target;
            continue;
        }
        stack->pending = false;
        stack->owed = stack->changed = 0;
    }
    table->pending_count = kept;
}

void inb_locations_update(inb_world *world) {
    inb_target_table *table = &world->targets;
    if (!table->change_flags) return;
    locate_pending(world);
    if (!table->locations_unseen) return;
    table->locations_unseen = false;
    for (uint32_t i = 0; i < table->mixing_count; i++) {
        inb_stack *stack = &table->stacks[table->mixing[i]];
        if (is_read(stack)) locate_mix(world, stack);
    }
    bool *const *flags = table->change_flags;
    const uint32_t *slots = world->values.changes;
    for (uint32_t i = 0, count = world->values.change_count; i < count; i++) {
        bool *flag = flags[slots[i]];
        if (flag) *flag = true;
    }
}

void inb_locations_find_stores(const inb_world *world, const float *stores[INB_MAX_STORES]) {
    stores[INB_STORE_VALUES] = world->values.current;
    stores[INB_STORE_CONVERTED] = world->values.converted;
    stores[INB_STORE_MIXES] = (const float *)world->targets.stacks;
}
