/* The input of the kernel that composes instance matrices. */
#ifndef INB_BULK_KERNELS_COMPOSE_H
#define INB_BULK_KERNELS_COMPOSE_H

#include "value/kernels/kernels.h"
#include "value/locations.h"

#define INB_BASES_IN_A_BLOCK 8 /* the most lanes that a kernel has */

typedef struct inb_base_block {
    float base[4][3][INB_BASES_IN_A_BLOCK]; /* column, row, instance */
} inb_base_block;

typedef struct inb_compose_job {
    const float *const *stores;  /* what the locations point into */
    const inb_base_block *bases; /* NULL if every base is the identity */
    /* Locations, padded to whole blocks. The last two are NULL if no instance has moved them. */
    const uint32_t *positions, *rotations, *scales;
    uint32_t count;
    bool only_positions; /* the output has the first three columns already */
    char *matrices;
    size_t stride;
} inb_compose_job;

typedef void inb_compose_kernel(const inb_compose_job *job);

/* Each is NULL where this build lacks it. */
extern inb_compose_kernel *const inb_scalar_compose;
extern inb_compose_kernel *const inb_simd128_compose;
extern inb_compose_kernel *const inb_avx2_compose;

#endif
