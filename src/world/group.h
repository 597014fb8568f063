/*
 * A group holds the current segments of all slots that one kernel runs alike, a lane each, as a
 * struct of arrays. Moving lanes come first; after them come those that only wait for their time.
 */
#ifndef INB_WORLD_GROUP_H
#define INB_WORLD_GROUP_H

#include "clip/segment.h"

/* Lanes in a block: the widest kernel's. */
#define INB_BLOCK 8
/* Lanes are scanned this many at a time, so capacities are multiples of it. */
#define INB_SCAN 64
#define INB_NO_LANE UINT32_MAX

typedef struct inb_group_kind {
    inb_shape shape;
    uint8_t conversion;
    bool scaled; /* its motions have clock rates of their own */
} inb_group_kind;

/* progress = (clock - start) * rate. Columns of floats follow, and in a scaled group of speeds. */
typedef struct inb_lane_block {
    double start[INB_BLOCK];
    double rate[INB_BLOCK];
    float columns[][INB_BLOCK];
} inb_lane_block;

typedef struct inb_group {
    inb_group_kind kind;
    uint8_t easing_column; /* the code, then its four parameters; the terms come before it */
    uint8_t piece_column;  /* low, high, origin and scale */
    uint8_t column_count;
    uint32_t block_size;
    uint32_t moving, count;
    uint32_t reserved; /* slots that belong here, so that taking a lane never allocates */
    uint32_t capacity;
    float *due; /* when each lane must be looked at again, in the epoch; never late */
    uint32_t *slots;
    char *blocks;
} inb_group;

static inline inb_lane_block *inb_block_of(const inb_group *group, uint32_t lane) {
    return (inb_lane_block *)(group->blocks + (size_t)(lane / INB_BLOCK) * group->block_size);
}

static inline double *inb_block_speeds(const inb_group *group, inb_lane_block *block) {
    return (double *)block->columns[group->column_count];
}

/* Works out the columns of an empty group from its kind. */
void inb_group_lay_out(inb_group *group);
bool inb_group_grow(const inb_allocator *allocator, inb_group *group, uint32_t capacity);

/* Writes `count` floats across a lane's columns, from `column` on. */
void inb_lane_store(const inb_group *group, uint32_t lane, uint32_t column, const float *floats,
                    uint32_t count);

#endif
