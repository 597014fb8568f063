/* What instances hold. Each part of each instance that has had a motion is a target. */
#ifndef INB_INSTANCES_INSTANCES_H
#define INB_INSTANCES_INSTANCES_H

#include <inbetween/instances.h>

#include "play/play.h"
#include "world/kernels/compose.h"

#define INB_PART_COUNT 4

typedef struct inb_instance_part {
    inb_target target;
    inb_motion owner; /* the last that took it over, which the next will remove */
} inb_instance_part;

struct inb_instances {
    inb_world *world;
    uint32_t count;
    uint32_t moved; /* a bit for each part that any has had a motion on */
    bool based;     /* whether any has had a base other than the identity */
    inb_instance_block *blocks;
    /* Part by part, since composing waits on memory and reads only the parts that it needs. */
    uint32_t *sources;
    inb_instance_part *parts[INB_PART_COUNT]; /* made when first needed */
};

/* Rounded up to whole blocks. */
static inline size_t inb_padded_instances(uint32_t count) {
    return ((size_t)count / INB_BLOCK_INSTANCES + 1) * INB_BLOCK_INSTANCES;
}

static inline uint32_t *inb_sources_of(const inb_instances *instances, inb_part part) {
    return instances->sources + part * inb_padded_instances(instances->count);
}

static inline uint32_t inb_rest_source(inb_part part) {
    return INB_SOURCE(INB_FROM_REST, 4 * part);
}

/* What each part is with no motion. */
extern const float inb_parts_at_rest[INB_PART_COUNT][4];

/* Settles the sources, and finds the arrays that they point into. */
void inb_instances_find_arrays(const inb_instances *instances,
                               const float *arrays[INB_SOURCE_ARRAYS]);

#endif
