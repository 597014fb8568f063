/* A world's life, and the arrays that it shows. */
#include "world/world.h"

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

double inb_world_time(const inb_world *world) { return world ? inb_milliseconds(world->now) : 0; }

uint32_t inb_world_motion_count(const inb_world *world) { return world ? world->motion_count : 0; }

const float *inb_world_values(const inb_world *world) { return world ? world->values : NULL; }

const float *inb_world_converted(const inb_world *world) { return world ? world->converted : NULL; }

const uint32_t *inb_world_changes(const inb_world *world, uint32_t *count) {
    if (count) *count = world ? world->change_count : 0;
    return world ? world->changes : NULL;
}

const inb_event *inb_world_events(const inb_world *world, uint32_t *count) {
    if (count) *count = world ? world->event_count : 0;
    return world ? world->events : NULL;
}

const double *inb_world_event_times(const inb_world *world) {
    return world ? world->event_times : NULL;
}

bool inb_world_is_active(const inb_world *world) {
    if (!world) return false;
    for (uint32_t i = 0; i < world->group_count; i++) {
        if (world->groups[i].count) return true;
    }
    return world->agenda_count || world->any_dirty;
}
