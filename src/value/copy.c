/* Copying a world's seeds, lane pools and targets. */
#include "value/layers.h"

static void copy_seeds(inb_copier *copier, inb_world *to, const inb_world *from) {
    inb_tween_origin **origins = to->values.origins;
    inb_tween_origin *const *sources = from->values.origins;
    const uint32_t slots = (uint32_t)inb_larger(to->slots.count, from->slots.count);
    for (uint32_t slot = 0; (origins || sources) && slot < slots; slot++) {
        inb_tween_origin *none = NULL;
        bool exists = origins && (copier->real || slot < to->slots.count);
        inb_copier_mirror(copier, exists ? &origins[slot] : &none, sizeof(inb_tween_origin),
                          sources && slot < from->slots.count ? sources[slot] : NULL,
                          sizeof(inb_tween_origin));
    }
}

/* The two pools may differ in format, so the same bytes may hold a different number of lanes. */
static void copy_pool(inb_copier *copier, inb_lane_pool *to, const inb_lane_pool *from) {
    const size_t has = to->capacity;
    const size_t has_bytes = has / INB_BLOCK * to->block_size;
    const size_t room = has_bytes / from->block_size * INB_BLOCK / INB_SCAN * INB_SCAN;
    size_t capacity = room < has ? room : has;
    if (capacity < from->reserved) capacity = from->capacity;
    const size_t used = inb_whole_scans(from->count);
    inb_copier_fill(copier, &to->due, has * sizeof(float), capacity * sizeof(float), from->due,
                    used * sizeof(float));
    inb_copier_fill(copier, &to->slots, has * sizeof(uint32_t), capacity * sizeof(uint32_t),
                    from->slots, used * sizeof(uint32_t));
    inb_copier_fill(copier, &to->blocks, has_bytes, capacity / INB_BLOCK * from->block_size,
                    from->blocks, used / INB_BLOCK * from->block_size);
    if (!copier->real) return;
    const inb_lane_pool own = *to;
    *to = *from;
    to->due = own.due;
    to->slots = own.slots;
    to->blocks = own.blocks;
    to->capacity = (uint32_t)capacity;
    /* Scans and kernels read whole vectors, so lanes that are not in use must be harmless. */
    for (size_t lane = used; lane < capacity; lane++) to->due[lane] = FLT_MAX;
    if (capacity > used && memcmp(&own.format, &from->format, sizeof own.format) != 0) {
        memset(inb_block_of(to, (uint32_t)used), 0, (capacity - used) / INB_BLOCK * to->block_size);
    }
}

/* Changes are listed pool by pool, so later pools must come in the same order in both worlds. */
static void copy_pools(inb_copier *copier, inb_world *world, const inb_value_table *from) {
    inb_value_table *to = &world->values;
    inb_copier_fit(copier, &to->pools, to->pool_count * sizeof(inb_lane_pool),
                   from->pool_count * sizeof(inb_lane_pool));
    for (uint32_t i = 0; i < from->pool_count; i++) {
        inb_lane_pool none = {0};
        copy_pool(copier, copier->real || i < to->pool_count ? &to->pools[i] : &none,
                  &from->pools[i]);
    }
    for (uint32_t i = from->pool_count; copier->real && i < to->pool_count; i++) {
        inb_pool_destroy(world, &to->pools[i]);
    }
}

static void copy_targets(inb_copier *copier, inb_target_table *to, const inb_target_table *from) {
    const size_t has = to->capacity;
    const size_t capacity = from->count <= has ? has : from->capacity;
    INB_COPY_LIST(copier, to, from, stacks, has, capacity, from->count);
    INB_COPY_LIST(copier, to, from, pending, has, capacity, from->pending_count);
    INB_COPY_LIST(copier, to, from, mixing, has, capacity, from->mixing_count);
    INB_COPY_LIST(copier, to, from, watches, has, capacity, from->watch_count);
    if (!copier->real) return;
    to->capacity = (uint32_t)capacity;
    /* The readers and underlays of the other world's targets are not this world's. */
    for (uint32_t target = 0; target < from->count; target++) {
        to->stacks[target].location = NULL;
        to->stacks[target].underlay = NULL;
    }
}

void inb_values_copy(inb_copier *copier, inb_world *to, const inb_world *from) {
    copy_seeds(copier, to, from);
    copy_pools(copier, to, &from->values);
    copy_targets(copier, &to->targets, &from->targets);
}
