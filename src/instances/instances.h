/*
 * What instances hold. A part of an instance that has had a motion is a target, and one that has
 * been aimed is an element of that part's array. Its source says which of them shows.
 */
#ifndef INB_INSTANCES_INSTANCES_H
#define INB_INSTANCES_INSTANCES_H

#include <inbetween/instances.h>

#include "array/array.h"
#include "value/kernels/compose.h"

#define INB_PART_COUNT 4

typedef struct inb_instance_part {
    inb_target target;
    inb_motion owner; /* the last that took it over, which the next will remove */
} inb_instance_part;

struct inb_instances {
    inb_world *world;
    inb_world *clocks; /* of the aims: the same world, unless a binding keeps them apart */
    uint32_t count;
    uint32_t moved; /* a bit for each part that any has had a motion on */
    bool based;     /* whether any has had a base other than the identity */
    inb_instance_block *blocks;
    /* Part by part, since composing waits on memory and reads only the parts that it needs. */
    uint32_t *sources;
    inb_instance_part *parts[INB_PART_COUNT]; /* made when first needed */
    inb_array *arrays[INB_PART_COUNT];        /* likewise */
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

static inline bool inb_is_aimed(const inb_instances *instances, inb_part part, uint32_t instance) {
    return inb_sources_of(instances, part)[instance] % INB_SOURCE_ARRAYS >= INB_FROM_BULK;
}

/* What each part is with no motion. */
extern const float inb_parts_at_rest[INB_PART_COUNT][4];

/* write.c */

/* Settles the sources, and finds the arrays that they point into. */
void inb_instances_find_arrays(const inb_instances *instances,
                               const float *arrays[INB_SOURCE_ARRAYS]);

/* Gives packed `colors` the aims' values that they have not had, of these instances at least. */
bool inb_instances_copy_colors(const inb_instances *instances, uint32_t first, uint32_t end,
                               float *colors);

enum { INB_WROTE_MATRICES = 1, INB_WROTE_COLORS = 2 };

/*
 * For packed buffers that hold what the last call left: writes what aims have changed since, and
 * all that motions give of what is `stale`. Returns which it wrote. `colors` may be NULL.
 */
uint32_t inb_instances_write_changes(const inb_instances *instances, uint32_t stale,
                                     float *matrices, float *colors);

/* motions.c. A call for many instances prepares them all first, as only that can fail. */

/* Adds a motion that is idle, and has taken nothing over. */
inb_status inb_instances_prepare_motion(inb_instances *instances, uint32_t instance, inb_part part,
                                        const inb_motion_def *def, inb_motion *motion);
void inb_instances_commit_motion(inb_instances *instances, uint32_t instance, inb_part part,
                                 const inb_motion_def *def, inb_motion motion);
/* Takes a part from all its motions. */
void inb_instances_release_part(inb_instances *instances, inb_part part, uint32_t instance);

/* aims.c */

inb_status inb_instances_prepare_aim(inb_instances *instances, inb_part part,
                                     const inb_aim_def *def, inb_aim **aim);
/* `colors` is NULL, or for an aim at colours the host's own, which it may have edited. */
void inb_instances_commit_aim(inb_instances *instances, inb_part part, inb_aim *aim, float *colors);
/* Gives a target the value of an aimed part, and makes room for that to leave its array. */
inb_status inb_instances_tell_target(inb_instances *instances, inb_part part, uint32_t instance,
                                     inb_target target, bool linear);

#endif
