/* Copying a world's targets. Its layers are a column, and have come with the others. */
#include "world/copy.h"

#include "mix/mix.h"

static void copy_table(inb_copier *copier, inb_target_table *to, const inb_target_table *from) {
    const size_t has = to->capacity;
    const size_t capacity = from->count <= has ? has : from->capacity;
#define COPY_LIST(list, count)                                                                     \
    inb_copier_fill(copier, &to->list, has * sizeof *to->list, capacity * sizeof *to->list,        \
                    from->list, from->count * sizeof *to->list)
    COPY_LIST(stacks, count);
    COPY_LIST(pending, pending_count);
    COPY_LIST(mixing, mixing_count);
    COPY_LIST(watches, watch_count);
#undef COPY_LIST
    if (!copier->real) return;
    const inb_target_table own = *to;
    *to = *from;
    to->stacks = own.stacks;
    to->pending = own.pending;
    to->mixing = own.mixing;
    to->watches = own.watches;
    to->capacity = (uint32_t)capacity;
}

void inb_targets_copy(inb_copier *copier, inb_world *to, const inb_world *from) {
    copy_table(copier, &to->targets, &from->targets);
    if (!copier->real) return;
    /* Until inb_instances_copy, no instances of this world read these. */
    for (uint32_t target = 0; target < to->targets.count; target++) {
        inb_stack *stack = inb_stack_at(to, target);
        if (stack->source) stack->source = &to->unread_source;
    }
    for (uint32_t first = 0; to->layers && !from->layers && first < to->slot_count; first++) {
        if (!to->records[first].first) continue;
        INB_EACH_SLOT (slot, to, first) inb_layer_clear(to, slot, first);
    }
}
