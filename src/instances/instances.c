/* The life of instances, and their bases. */
#include "instances/instances.h"

#define MAX_INSTANCES INB_MAX_TARGETS

const float inb_parts_at_rest[INB_PART_COUNT][4] = {{0}, {0, 0, 0, 1}, {1, 1, 1}, {1, 1, 1}};

inb_status inb_instances_create(inb_world *world, uint32_t count, inb_instances **instances) {
    if (instances) *instances = NULL;
    if (!world || !instances) return INB_ERROR_ARGUMENT;
    if (count > MAX_INSTANCES) return INB_ERROR_LIMIT;
    const inb_allocator *allocator = world->allocator;
    inb_instances *made = inb_reallocate(allocator, NULL, 1, sizeof *made);
    if (!made) return INB_ERROR_MEMORY;
    const size_t padded = inb_padded_instances(count);
    const size_t block_count = padded / INB_BLOCK_INSTANCES;
    *made = (inb_instances){.world = world, .clocks = world};
    made->blocks = inb_reallocate(allocator, NULL, block_count, sizeof *made->blocks);
    made->sources = inb_reallocate(allocator, NULL, padded, sizeof(uint32_t[INB_PART_COUNT]));
    if (!made->blocks || !made->sources) {
        inb_instances_destroy(made);
        return INB_ERROR_MEMORY;
    }

    inb_instance_block block = {0};
    for (int lane = 0; lane < INB_BLOCK_INSTANCES; lane++) {
        for (int axis = 0; axis < 3; axis++) block.base[axis][axis][lane] = 1;
    }
    for (size_t i = 0; i < block_count; i++) made->blocks[i] = block;
    for (size_t i = 0; i < padded * INB_PART_COUNT; i++)
        made->sources[i] = inb_rest_source((inb_part)(i / padded));
    made->count = count;
    *instances = made;
    return INB_OK;
}

static bool owns(const inb_instances *instances, const inb_stack *stack) {
    uintptr_t into = (uintptr_t)stack->source - (uintptr_t)instances->sources;
    return into < inb_padded_instances(instances->count) * sizeof(uint32_t[INB_PART_COUNT]);
}

void inb_instances_destroy(inb_instances *instances) {
    if (!instances) return;
    inb_world *world = instances->world;
    for (uint32_t slot = 0; instances->moved && slot < world->slots.count; slot++) {
        if (world->slots.records[slot].has_target &&
            owns(instances, inb_stack_under(world, slot))) {
            inb_motion_remove(world, inb_handle_of(world, world->targets.layers[slot].first));
        }
    }
    for (inb_part part = 0; part < INB_PART_COUNT; part++) {
        for (uint32_t i = 0; instances->parts[part] && i < instances->count; i++) {
            inb_target_remove(world, instances->parts[part][i].target);
        }
        inb_free(world->allocator, instances->parts[part]);
        inb_array_destroy(instances->arrays[part]);
    }
    inb_free(world->allocator, instances->blocks);
    inb_free(world->allocator, instances->sources);
    inb_free(world->allocator, instances);
}

inb_status inb_instances_set_bases(inb_instances *instances, uint32_t first, uint32_t count,
                                   const void *matrices, size_t stride) {
    if (!instances || !matrices) return INB_ERROR_ARGUMENT;
    if (first > instances->count || count > instances->count - first) return INB_ERROR_VALUE;
    /* The first pass only checks, so that a failure changes nothing. */
    for (int copying = 0; copying < 2; copying++) {
        for (uint32_t i = 0; i < count; i++) {
            float matrix[4][4];
            memcpy(matrix, (const char *)matrices + i * stride, sizeof matrix);
            inb_instance_block *block = &instances->blocks[(first + i) / INB_BLOCK_INSTANCES];
            for (int cell = 0; cell < 12; cell++) {
                const float number = matrix[cell / 3][cell % 3];
                if (!inb_within(number, INB_MAX_INSTANCE_VALUE)) return INB_ERROR_VALUE;
                if (!copying) continue;
                block->base[cell / 3][cell % 3][(first + i) % INB_BLOCK_INSTANCES] = number;
                instances->based |= number != (cell / 3 == cell % 3 ? 1.0F : 0.0F);
            }
        }
    }
    return INB_OK;
}
