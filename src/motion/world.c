/* Makes a world with its kernels, and frees it. */
#include "value/kernels/kernels.h"

inb_status inb_world_create(const inb_world_def *def, inb_world **world) {
    inb_world_def adopted = inb_world_defaults();
    if (!world) return INB_ERROR_ARGUMENT;
    *world = NULL;
    if (def && !inb_adopt_def(&adopted, def)) return INB_ERROR_ARGUMENT;
    if (!inb_within(adopted.time, INB_MAX_TIME)) return INB_ERROR_TIME;
    const inb_kernel_set *kernels = inb_choose_kernels(adopted.kernels);
    if (!kernels) return INB_ERROR_UNSUPPORTED;

    inb_world *made = inb_allocate_zeroed(adopted.allocator, sizeof *made);
    if (!made) return INB_ERROR_MEMORY;
    made->allocator = adopted.allocator;
    made->values.kernels = kernels;
    made->time.now = made->time.previous = made->time.until = inb_nanoseconds(adopted.time);
    made->drivers.next_tick = INB_NEVER;
    if (!INB_OPEN_COLUMN(made, slots.records) || !INB_OPEN_COLUMN(made, values.changes) ||
        !inb_column_open(made, &made->values.current, INB_VALUE_BITS) ||
        !inb_column_open(made, &made->values.dirty, 1)) {
        inb_world_destroy(made);
        return INB_ERROR_MEMORY;
    }
    *world = made;
    return INB_OK;
}

void inb_world_destroy(inb_world *world) {
    if (!world) return;
    for (uint32_t slot = 0; slot < world->slots.count; slot++) {
        inb_clip_release(world->slots.records[slot].clip);
        inb_slot_set_seed(world, slot, NULL);
    }
    for (uint32_t i = 0; i < world->values.pool_count; i++)
        inb_pool_destroy(world, &world->values.pools[i]);
    inb_columns_free(world);
    const inb_event_list *events = &world->events;
    const inb_target_table *targets = &world->targets;
    void *const blocks[] = {world->values.pools, events->items,    events->times,
                            events->counts,      targets->stacks,  targets->pending,
                            targets->mixing,     targets->watches, world->drivers.items};
    for (size_t i = 0; i < INB_COUNT_OF(blocks); i++) inb_free(world->allocator, blocks[i]);
    inb_free(world->allocator, world);
}

const char *inb_world_kernels(const inb_world *world) {
    return world ? world->values.kernels->name : "";
}
