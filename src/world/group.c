#include "world/group.h"

void inb_group_lay_out(inb_group *group) {
    const inb_shape *shape = &group->kind.shape;
    uint32_t columns = inb_shape_floats(shape);
    group->easing_column = (uint8_t)columns;
    if (shape->easing) columns += shape->easing_parameters ? 5 : 1;
    group->piece_column = (uint8_t)columns;
    if (shape->eases_cycle) columns += 4;
    group->column_count = (uint8_t)columns;
    if (group->kind.scaled) columns += 2;
    group->block_size = sizeof(inb_lane_block) + columns * sizeof(float[INB_BLOCK]);
}

bool inb_group_grow(const inb_allocator *allocator, inb_group *group, uint32_t capacity) {
    float *due = inb_reallocate(allocator, group->due, capacity, sizeof *due);
    if (!due) return false;
    group->due = due;
    uint32_t *slots = inb_reallocate(allocator, group->slots, capacity, sizeof *slots);
    if (!slots) return false;
    group->slots = slots;
    char *blocks =
        inb_reallocate(allocator, group->blocks, capacity / INB_BLOCK, group->block_size);
    if (!blocks) return false;
    group->blocks = blocks;

    /* Scans and kernels read whole vectors, so lanes that are not in use must be harmless. */
    for (uint32_t lane = group->capacity; lane < capacity; lane++) due[lane] = FLT_MAX;
    memset(inb_block_of(group, group->capacity), 0,
           (size_t)(capacity - group->capacity) / INB_BLOCK * group->block_size);
    group->capacity = capacity;
    return true;
}

void inb_lane_store(const inb_group *group, uint32_t lane, uint32_t column, const float *floats,
                    uint32_t count) {
    inb_lane_block *block = inb_block_of(group, lane);
    for (uint32_t i = 0; i < count; i++) block->columns[column + i][lane % INB_BLOCK] = floats[i];
}
