/* Makes a world with its kernels, and frees it. */
#include "world/kernels/kernels.h"

inb_status inb_world_create(const inb_world_def *def, inb_world **world) {
    inb_world_def adopted = inb_world_defaults();
    if (!world) return INB_ERROR_ARGUMENT;
    *world = NULL;
    if (def && !inb_adopt_def(&adopted, def)) return INB_ERROR_ARGUMENT;
    if (!inb_within(adopted.time, INB_MAX_TIME)) return INB_ERROR_TIME;
    const inb_kernel_set *kernels = inb_choose_kernels(adopted.kernels);
    if (!kernels) return INB_ERROR_UNSUPPORTED;

    *world = inb_allocate_zeroed(adopted.allocator, sizeof **world);
    if (!*world) return INB_ERROR_MEMORY;
    (*world)->allocator = adopted.allocator;
    (*world)->kernels = kernels;
    (*world)->now = (*world)->previous = (*world)->until = inb_nanoseconds(adopted.time);
    static const uint16_t item_bits[] = {[INB_COLUMN_RECORDS] = 8 * sizeof(inb_record),
                                         [INB_COLUMN_VALUES] = 8 * sizeof(float[4]),
                                         [INB_COLUMN_CHANGES] = 8 * sizeof(uint32_t),
                                         [INB_COLUMN_DIRTY] = 1};
    memcpy((*world)->item_bits, item_bits, sizeof item_bits);
    return INB_OK;
}

void inb_world_destroy(inb_world *world) {
    if (!world) return;
    for (uint32_t slot = 0; slot < world->slot_count; slot++) {
        if (world->records[slot].clip) inb_slot_free(world, slot);
    }
    for (uint32_t i = 0; i < world->group_count; i++) inb_group_destroy(world, &world->groups[i]);
    for (int i = 0; i < INB_COLUMN_COUNT; i++) inb_free(world->allocator, world->columns[i]);
    const inb_target_table *targets = &world->targets;
    void *const blocks[] = {world->groups,    world->events,   world->event_times, targets->stacks,
                            targets->pending, targets->mixing, targets->watches};
    for (size_t i = 0; i < INB_COUNT_OF(blocks); i++) inb_free(world->allocator, blocks[i]);
    inb_free(world->allocator, world);
}

const char *inb_world_kernels(const inb_world *world) { return world ? world->kernels->name : ""; }
