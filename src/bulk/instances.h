/*
 * Each instance has four properties: position, rotation, scale and colour (the public inb_part).
 * A property's location says where its present value lies:
 *
 *     in the table of rest values     nothing has moved it
 *     in the world                    it is a target that is read in place, and motions move it
 *     in that property's array        a transition has moved it
 *
 * Composing gathers the values from their locations, so nothing is copied for each instance first.
 */
#ifndef INB_BULK_INSTANCES_H
#define INB_BULK_INSTANCES_H

#include <inbetween/instances.h>

#include "bulk/array.h"
#include "bulk/kernels/compose.h"

#define INB_PROPERTY_COUNT 4

/* The stores that instances add to the world's. */
enum { INB_STORE_REST = INB_WORLD_STORES, INB_STORE_ARRAY /* plus the inb_part */ };
_Static_assert(INB_STORE_ARRAY + INB_PROPERTY_COUNT <= INB_MAX_STORES, "too many stores");

/* For INB_TILE_INSTANCES instances: whether the host has yet to be given their changes. */
typedef struct inb_tile {
    bool matrices_changed, colors_changed;
} inb_tile;

typedef struct inb_instance_target {
    inb_target target; /* all zeros if the property has none */
    inb_motion owner;  /* the last motion that took the property over */
} inb_instance_target;

struct inb_instances {
    inb_world *world;
    uint32_t count;
    uint32_t moved; /* a bit for each property that has been moved on any instance */
    bool has_bases; /* whether any base has been other than the identity */
    inb_base_block *bases;
    inb_tile *tiles;
    /* One list after another, by property, since composing reads only the moved properties. */
    uint32_t *locations;
    /* By property; NULL until they are needed. */
    inb_instance_target *targets[INB_PROPERTY_COUNT];
    inb_array *arrays[INB_PROPERTY_COUNT];
};

extern const float inb_rest_values[INB_PROPERTY_COUNT][4];

/* Rounded up to whole blocks. */
static inline size_t inb_padded_instances(uint32_t count) {
    return ((size_t)count / INB_BASES_IN_A_BLOCK + 1) * INB_BASES_IN_A_BLOCK;
}

static inline size_t inb_tile_count(uint32_t count) { return count / INB_TILE_INSTANCES + 1; }

static inline uint32_t *inb_locations_of(const inb_instances *instances, inb_part property) {
    return instances->locations + property * inb_padded_instances(instances->count);
}

static inline uint32_t inb_rest_location(inb_part property) {
    return inb_location(INB_STORE_REST, 4 * property);
}

static inline uint32_t inb_array_location(inb_part property, uint32_t instance) {
    const uint32_t width = property == INB_PART_ROTATION ? 4 : 3;
    return inb_location(INB_STORE_ARRAY + property, width * instance);
}

static inline bool inb_is_in_array(const inb_instances *instances, inb_part property,
                                   uint32_t instance) {
    return inb_location_store(inb_locations_of(instances, property)[instance]) >= INB_STORE_ARRAY;
}

static inline bool *inb_changed_flag(const inb_instances *instances, inb_part property,
                                     uint32_t instance) {
    inb_tile *tile = &instances->tiles[instance / INB_TILE_INSTANCES];
    return property == INB_PART_COLOR ? &tile->colors_changed : &tile->matrices_changed;
}

/* instance_arrays.c */

/* Sets a target to the property's value in its array. With `linear`, colours there are linear. */
inb_status inb_instances_copy_to_target(inb_instances *instances, inb_part property,
                                        uint32_t instance, inb_target target, bool linear);

/* instance_motions.c. Only preparing a motion can fail. */

/* Adds an idle motion on the instance's targets. It has taken nothing over yet. */
inb_status inb_instances_prepare_motion(inb_instances *instances, uint32_t instance,
                                        inb_part property, const inb_motion_def *def,
                                        inb_motion *motion);
/*
 * Takes a property from its owner for good. An owner that has no other property is stopped, or with
 * `removes` removed.
 */
void inb_instances_disown(inb_instances *instances, inb_part property, uint32_t instance,
                          bool removes);
/* Takes the motion's properties from their arrays, and with `owns` from their owners too. */
void inb_instances_commit_motion(inb_instances *instances, uint32_t instance, inb_part property,
                                 inb_motion motion, bool owns, bool removes);
/* Removes the property's target, which stops its motions. The caller sets the new location. */
void inb_instances_remove_target(inb_instances *instances, inb_part property, uint32_t instance);

/* instance_output.c */

/* Fills `stores` with what the locations point into. */
void inb_instances_find_stores(const inb_instances *instances, const float *stores[INB_MAX_STORES]);

#endif
