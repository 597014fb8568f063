/* Writing the matrices and colours of instances: all of them, or those that have changed. */
#include "instances/instances.h"

#include "value/kernels/kernels.h"

#define MATRIX_BYTES sizeof(float[16])
#define COLOR_BYTES sizeof(float[3])

void inb_instances_find_arrays(const inb_instances *instances,
                               const float *arrays[INB_SOURCE_ARRAYS]) {
    inb_world *world = instances->world;
    inb_sources_settle(world);
    arrays[INB_FROM_REST] = (const float *)inb_parts_at_rest;
    arrays[INB_FROM_VALUES] = world->values.current;
    arrays[INB_FROM_CONVERTED] = world->values.converted;
    arrays[INB_FROM_STACKS] = (const float *)world->targets.stacks;
    for (inb_part part = 0; part < INB_PART_COUNT; part++) {
        const inb_array *array = instances->arrays[part];
        arrays[INB_FROM_BULK + part] = !array           ? NULL
                                       : array->origins ? array->quaternions
                                                        : array->values;
    }
}

static const uint32_t *sources_if_moved(const inb_instances *instances, inb_part part,
                                        uint32_t first) {
    return instances->moved >> part & 1 ? inb_sources_of(instances, part) + first : NULL;
}

static void compose(const inb_instances *instances, uint32_t first, uint32_t end,
                    bool only_positions, char *matrices, size_t stride) {
    first -= first % INB_BLOCK_INSTANCES;
    inb_composition composition = {
        .bases = instances->based ? instances->blocks + first / INB_BLOCK_INSTANCES : NULL,
        .positions = inb_sources_of(instances, INB_PART_POSITION) + first,
        .rotations = sources_if_moved(instances, INB_PART_ROTATION, first),
        .scales = sources_if_moved(instances, INB_PART_SCALE, first),
        .count = end - first,
        .only_positions = only_positions};
    inb_instances_find_arrays(instances, composition.arrays);
    instances->world->values.kernels->compose(&composition, matrices + first * stride, stride);
}

static void update_poses(const inb_instances *instances) {
    for (inb_part part = 0; part < INB_PART_COLOR; part++)
        inb_array_values(instances->arrays[part], NULL);
}

inb_status inb_instances_write_matrices(const inb_instances *instances, void *matrices,
                                        size_t stride) {
    if (!instances || !matrices) return INB_ERROR_ARGUMENT;
    if (stride < MATRIX_BYTES) return INB_ERROR_VALUE;
    update_poses(instances);
    compose(instances, 0, instances->count, false, matrices, stride);
    return INB_OK;
}

/* Of the instances whose colours are in an array up to `last`. */
static void write_colors(const inb_instances *instances, uint32_t last, char *colors,
                         size_t stride) {
    const float *arrays[INB_SOURCE_ARRAYS];
    inb_instances_find_arrays(instances, arrays);
    const uint32_t *sources = inb_sources_of(instances, INB_PART_COLOR);
    for (uint32_t i = 0; i < instances->count; i++) {
        const uint32_t array = sources[i] % INB_SOURCE_ARRAYS;
        if (array == INB_FROM_REST || array > last) continue;
        memcpy(colors + i * stride, inb_source_floats(arrays, sources[i]), COLOR_BYTES);
    }
}

inb_status inb_instances_write_colors(const inb_instances *instances, void *colors, size_t stride) {
    if (!instances || !colors) return INB_ERROR_ARGUMENT;
    if (stride < COLOR_BYTES) return INB_ERROR_VALUE;
    inb_array_values(instances->arrays[INB_PART_COLOR], NULL);
    write_colors(instances, INB_SOURCE_ARRAYS, colors, stride);
    return INB_OK;
}

bool inb_instances_copy_colors(const inb_instances *instances, uint32_t first, uint32_t end,
                               float *colors) {
    inb_array *array = instances->arrays[INB_PART_COLOR];
    if (!array) return false;
    bool wrote = false;
    inb_array_update(array, first, end);
    INB_EACH_RANGE (range, array, first, end) {
        if (!range->fresh) continue;
        const size_t at = 3 * (size_t)range->first;
        memcpy(colors + at, array->values + at, (range->end - range->first) * COLOR_BYTES);
        range->fresh = false;
        wrote = true;
    }
    return wrote;
}

uint32_t inb_instances_write_changes(const inb_instances *instances, uint32_t stale,
                                     float *matrices, float *colors) {
    update_poses(instances);
    uint32_t wrote = stale;
    bool whole = stale & INB_WROTE_MATRICES;
    if (whole) compose(instances, 0, instances->count, false, (char *)matrices, MATRIX_BYTES);
    /* Positions come last, since the others write them too. */
    for (int part = INB_PART_SCALE; part >= 0; part--) {
        const inb_array *array = instances->arrays[part];
        for (uint32_t i = 0; array && i < array->range_count; i++) {
            inb_range *range = &array->ranges[i];
            if (range->fresh && !whole) {
                compose(instances, range->first, range->end, part == INB_PART_POSITION,
                        (char *)matrices, MATRIX_BYTES);
                whole = range->end - range->first == instances->count;
                wrote |= INB_WROTE_MATRICES;
            }
            range->fresh = false;
        }
    }
    if (!colors) return wrote & INB_WROTE_MATRICES;
    if (stale & INB_WROTE_COLORS)
        write_colors(instances, INB_FROM_STACKS, (char *)colors, COLOR_BYTES);
    const bool copied = inb_instances_copy_colors(instances, 0, instances->count, colors);
    return wrote | (copied ? INB_WROTE_COLORS : 0);
}
