/*
 * Reading targets in place. Publishing costs a call for each change, which is too much for a reader
 * of many thousands of targets. Such a reader keeps a location for each target, which says where
 * the target's four floats lie, and the world keeps that location up to date. These targets are
 * never published or watched. A rotation is read as a quaternion.
 */
#ifndef INB_VALUE_LOCATIONS_H
#define INB_VALUE_LOCATIONS_H

#include <inbetween/mix.h>

/* A location is a store and an offset into it. A reader may add stores of its own. */
enum { INB_STORE_VALUES, INB_STORE_CONVERTED, INB_STORE_MIXES, INB_WORLD_STORES };
#define INB_MAX_STORES 8

/* `offset` counts floats. */
static inline uint32_t inb_location(uint32_t store, uint32_t offset) {
    return offset * INB_MAX_STORES + store;
}

static inline uint32_t inb_location_store(uint32_t location) { return location % INB_MAX_STORES; }

static inline const float *inb_location_floats(const float *const stores[], uint32_t location) {
    return stores[inb_location_store(location)] + location / INB_MAX_STORES;
}

/* Takes the memory that inb_target_read_in_place needs. */
bool inb_locations_reserve(inb_world *world);

/*
 * From now on the world writes `*location` when the target's value moves to another place, and sets
 * `*changed` when the value changes. It writes neither until the target has a value from a layer.
 * Any number of targets can share `changed`. Call this again after the world has been copied.
 */
void inb_target_read_in_place(inb_world *world, uint32_t target, uint32_t *location, bool *changed);

/* Brings all locations and flags up to date. It allocates nothing. */
void inb_locations_update(inb_world *world);

/* Fills the world's entries of `stores`. They last until a motion or a target is added. */
void inb_locations_find_stores(const inb_world *world, const float *stores[INB_MAX_STORES]);

#endif
