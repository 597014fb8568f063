/* Creating and destroying instances, and setting their bases. */
#include "bulk/instances.h"

#define MAX_INSTANCES INB_MAX_TARGETS

const float inb_rest_values[INB_PROPERTY_COUNT][4] = {{0}, {0, 0, 0, 1}, {1, 1, 1}, {1, 1, 1}};

inb_status inb_instances_create(inb_world *world, uint32_t count, inb_instances **instances) {
    if (instances) *instances = NULL;
    if (!world || !instances) return INB_ERROR_ARGUMENT;
    if (count > MAX_INSTANCES) return INB_ERROR_LIMIT;
    const inb_allocator *allocator = world->allocator;
    inb_instances *made = inb_reallocate(allocator, NULL, 1, sizeof *made);
    if (!made) return INB_ERROR_MEMORY;
    const size_t padded = inb_padded_instances(count);
    const size_t block_count = padded / INB_BASES_IN_A_BLOCK;
    *made = (inb_instances){.world = world};
    made->bases = inb_reallocate(allocator, NULL, block_count, sizeof *made->bases);
    made->locations = inb_reallocate(allocator, NULL, padded, sizeof(uint32_t[INB_PROPERTY_COUNT]));
    made->tiles = inb_allocate_zeroed(allocator, inb_tile_count(count) * sizeof *made->tiles);
    if (!made->bases || !made->locations || !made->tiles) {
        inb_instances_destroy(made);
        return INB_ERROR_MEMORY;
    }

    inb_base_block identities = {0};
    for (int lane = 0; lane < INB_BASES_IN_A_BLOCK; lane++) {
        for (int axis = 0; axis < 3; axis++) identities.base[axis][axis][lane] = 1;
    }
    for (size_t i = 0; i < block_count; i++) made->bases[i] = identities;
    for (size_t i = 0; i < padded * INB_PROPERTY_COUNT; i++)
        made->locations[i] = inb_rest_location((inb_part)(i / padded));
    made->count = count;
    *instances = made;
    return INB_OK;
}

void inb_instances_free(inb_instances *instances) {
    const inb_allocator *allocator = instances->world->allocator;
    for (inb_part property = 0; property < INB_PROPERTY_COUNT; property++) {
        for (uint32_t i = 0; instances->targets[property] && i < instances->count; i++)
            inb_instances_remove_target(instances, property, i);
        inb_free(allocator, instances->targets[property]);
        inb_array_destroy(instances->arrays[property]);
    }
    inb_free(allocator, instances->bases);
    inb_free(allocator, instances->locations);
    inb_free(allocator, instances->tiles);
    inb_free(allocator, instances);
}

static bool has_target(const inb_instances *instances, const inb_stack *stack) {
    const uintptr_t offset = (uintptr_t)stack->location - (uintptr_t)instances->locations;
    return offset < inb_padded_instances(instances->count) * sizeof(uint32_t[INB_PROPERTY_COUNT]);
}

void inb_instances_destroy(inb_instances *instances) {
    if (!instances) return;
    inb_world *world = instances->world;
    for (uint32_t slot = 0; instances->moved && slot < world->slots.count; slot++) {
        if (world->slots.records[slot].has_target &&
            has_target(instances, inb_stack_under(world, slot)))
            inb_motion_remove(world, inb_handle_of(world, world->targets.layers[slot].first));
    }
    inb_instances_free(instances);
}

inb_status inb_instances_set_bases(inb_instances *instances, uint32_t first, uint32_t count,
                                   const void *matrices, size_t stride) {
    if (!instances || !matrices) return INB_ERROR_ARGUMENT;
    if (first > instances->count || count > instances->count - first) return INB_ERROR_VALUE;
    /* The first pass only checks, so that a failure changes nothing. */
    for (int copying = 0; copying < 2; copying++) {
        for (uint32_t i = first; i < first + count; i++) {
            float matrix[4][4];
            memcpy(matrix, (const char *)matrices + (i - first) * stride, sizeof matrix);
            inb_base_block *block = &instances->bases[i / INB_BASES_IN_A_BLOCK];
            for (int cell = 0; cell < 12; cell++) {
                const float number = matrix[cell / 3][cell % 3];
                if (!inb_within(number, INB_MAX_INSTANCE_VALUE)) return INB_ERROR_VALUE;
                if (!copying) continue;
                block->base[cell / 3][cell % 3][i % INB_BASES_IN_A_BLOCK] = number;
                instances->has_bases |= number != (cell / 3 == cell % 3 ? 1.0F : 0.0F);
            }
        }
    }
    return INB_OK;
}
