/* Writing the matrices and colours of instances: all of them, or those that have changed. */
#include "bulk/instances.h"

#define MATRIX_BYTES sizeof(float[16])
#define COLOR_BYTES sizeof(float[3])

void inb_instances_find_stores(const inb_instances *instances,
                               const float *stores[INB_MAX_STORES]) {
    inb_locations_find_stores(instances->world, stores);
    stores[INB_STORE_REST] = (const float *)inb_rest_values;
    for (inb_part property = 0; property < INB_PROPERTY_COUNT; property++) {
        const inb_array *array = instances->arrays[property];
        stores[INB_STORE_ARRAY + property] = array ? array->values : NULL;
        if (array && array->quaternions) stores[INB_STORE_ARRAY + property] = array->quaternions;
    }
}

void inb_instances_flag(const inb_instances *instances, inb_part property, uint32_t first,
                        uint32_t end) {
    for (uint32_t i = first - first % INB_TILE_INSTANCES; i < end; i += INB_TILE_INSTANCES)
        *inb_changed_flag(instances, property, i) = true;
}

void inb_instances_update(const inb_instances *instances) {
    inb_locations_update(instances->world);
    for (inb_part property = 0; property < INB_PROPERTY_COUNT; property++) {
        inb_array *array = instances->arrays[property];
        bool changed;
        inb_array_values(array, &changed);
        for (uint32_t i = 0; changed && i < array->range_count; i++) {
            inb_range *range = &array->ranges[i];
            if (range->changed) inb_instances_flag(instances, property, range->first, range->end);
            /* Matrices are written by the tile, but colours by the range. */
            if (property != INB_PART_COLOR) range->changed = false;
        }
    }
}

static inb_compose_kernel *compose_kernel(const inb_world *world) {
    if (world->values.kernels == inb_avx2_kernels) return inb_avx2_compose;
    return world->values.kernels == inb_simd128_kernels ? inb_simd128_compose : inb_scalar_compose;
}

static const uint32_t *locations_if_moved(const inb_instances *instances, inb_part property,
                                          uint32_t first) {
    return instances->moved >> property & 1 ? inb_locations_of(instances, property) + first : NULL;
}

/* `first` starts a block. With `reused`, `matrices` holds the matrices of an earlier call. */
static void compose(const inb_instances *instances, uint32_t first, uint32_t end, bool reused,
                    void *matrices, size_t stride) {
    const float *stores[INB_MAX_STORES];
    inb_instances_find_stores(instances, stores);
    inb_compose_job job = {
        .stores = stores,
        .bases = instances->has_bases ? instances->bases + first / INB_BASES_IN_A_BLOCK : NULL,
        .positions = inb_locations_of(instances, INB_PART_POSITION) + first,
        .rotations = locations_if_moved(instances, INB_PART_ROTATION, first),
        .scales = locations_if_moved(instances, INB_PART_SCALE, first),
        .count = end - first,
        .matrices = matrices,
        .stride = stride};
    job.only_positions = reused && !job.bases && !job.rotations && !job.scales;
    compose_kernel(instances->world)(&job);
}

inb_status inb_instances_write_matrices(const inb_instances *instances, void *matrices,
                                        size_t stride) {
    if (!instances || !matrices) return INB_ERROR_ARGUMENT;
    if (stride < MATRIX_BYTES) return INB_ERROR_VALUE;
    inb_instances_update(instances);
    compose(instances, 0, instances->count, false, matrices, stride);
    return INB_OK;
}

inb_status inb_instances_write_colors(const inb_instances *instances, void *colors, size_t stride) {
    if (!instances || !colors) return INB_ERROR_ARGUMENT;
    if (stride < COLOR_BYTES) return INB_ERROR_VALUE;
    const float *stores[INB_MAX_STORES];
    inb_instances_update(instances);
    inb_instances_find_stores(instances, stores);
    const uint32_t *locations = inb_locations_of(instances, INB_PART_COLOR);
    for (uint32_t i = 0; i < instances->count; i++) {
        if (inb_location_store(locations[i]) == INB_STORE_REST) continue;
        memcpy((char *)colors + i * stride, inb_location_floats(stores, locations[i]), COLOR_BYTES);
    }
    return INB_OK;
}

/* The end of the tile that holds an instance. */
static uint32_t tile_end(const inb_instances *instances, uint32_t instance) {
    const uint32_t end = instance - instance % INB_TILE_INSTANCES + INB_TILE_INSTANCES;
    return end < instances->count ? end : instances->count;
}

bool inb_instances_next_matrices(const inb_instances *instances, inb_instance_span *span,
                                 float *scratch) {
    for (uint32_t first = span->end; first < instances->count; first += INB_TILE_INSTANCES) {
        bool *changed = inb_changed_flag(instances, INB_PART_POSITION, first);
        if (!*changed) continue;
        *changed = false;
        const bool reused = span->end > 0;
        *span = (inb_instance_span){first, tile_end(instances, first), scratch};
        compose(instances, first, span->end, reused, scratch, MATRIX_BYTES);
        return true;
    }
    return false;
}

/*
 * Sets `span` to the instances from `first` on whose colours lie in one place. Its floats are NULL
 * unless the host needs them: a colour that nothing has changed may have been set by the host.
 */
static void find_colors(const inb_instances *instances, uint32_t first, inb_instance_span *span,
                        float *scratch) {
    const uint32_t *locations = inb_locations_of(instances, INB_PART_COLOR);
    uint32_t limit = tile_end(instances, first);
    const float *stores[INB_MAX_STORES];
    inb_instances_find_stores(instances, stores);
    *span = (inb_instance_span){first, first, scratch};
    for (; span->end < limit && inb_location_store(locations[span->end]) < INB_WORLD_STORES;
         span->end++, scratch += 3) {
        memcpy(scratch, inb_location_floats(stores, locations[span->end]), COLOR_BYTES);
    }
    if (span->end > first) return;

    const inb_array *array = instances->arrays[INB_PART_COLOR];
    inb_range *range = array ? inb_array_find_range(array, first) : NULL;
    const bool found = range && range < array->ranges + array->range_count;
    span->floats = NULL;
    if (found && range->first <= first) {
        span->end = range->end;
        if (range->changed) span->floats = array->values + 3 * (size_t)first;
        range->changed = false;
        return;
    }
    if (found && range->first < limit) limit = range->first;
    while (span->end < limit && inb_location_store(locations[span->end]) >= INB_WORLD_STORES)
        span->end++;
}

bool inb_instances_next_colors(const inb_instances *instances, inb_instance_span *span,
                               float *scratch) {
    while (span->end < instances->count) {
        if (*inb_changed_flag(instances, INB_PART_COLOR, span->end)) {
            find_colors(instances, span->end, span, scratch);
            if (span->floats) return true;
        } else {
            span->end = tile_end(instances, span->end);
        }
    }
    for (size_t i = 0; i < inb_tile_count(instances->count); i++)
        instances->tiles[i].colors_changed = false;
    return false;
}
