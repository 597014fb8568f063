/* How instances are laid out for the kernel that composes them. */
#ifndef INB_VALUE_KERNELS_COMPOSE_H
#define INB_VALUE_KERNELS_COMPOSE_H

#include <inbetween/base.h>

#define INB_BLOCK_INSTANCES 8 /* the most lanes that a kernel has */

/* A source says where a part's floats are: in which array, and how many floats into it. */
enum {
    INB_FROM_REST,
    INB_FROM_VALUES,
    INB_FROM_CONVERTED,
    INB_FROM_STACKS,
    INB_FROM_BULK, /* plus the inb_part */
    INB_SOURCE_ARRAYS = 8
};
#define INB_SOURCE(array, offset) ((uint32_t)(offset)*INB_SOURCE_ARRAYS + (array))

static inline const float *inb_source_floats(const float *const arrays[], uint32_t source) {
    return arrays[source % INB_SOURCE_ARRAYS] + source / INB_SOURCE_ARRAYS;
}

typedef struct inb_instance_block {
    float base[4][3][INB_BLOCK_INSTANCES]; /* column, row */
} inb_instance_block;

/* Each list has a source for every lane of the last block. */
typedef struct inb_composition {
    const float *arrays[INB_SOURCE_ARRAYS];
    const inb_instance_block *bases;                /* NULL if all are the identity */
    const uint32_t *positions, *rotations, *scales; /* the last two are NULL if all are at rest */
    uint32_t count;
    bool only_positions; /* the first three columns are there already */
} inb_composition;

#endif
