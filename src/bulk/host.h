/*
 * What a binding needs of arrays and instances beyond the public headers. A binding owns every
 * motion that it has a handle for, so nothing here removes a motion of its own accord: one that is
 * replaced is stopped, and reported by inb_world_next_replaced.
 */
#ifndef INB_BULK_HOST_H
#define INB_BULK_HOST_H

#include <inbetween/instances.h>

/* ---- Transitions, which are named by their index in an array: host_arrays.c ---- */

/* As inb_values_allowed, but faster for a long list. */
bool inb_floats_allowed(const float *floats, size_t count);

/*
 * The part of inb_array_aim that can fail, but for the clock. Commit or cancel the transition
 * before the next call on the array. `duration` is for inb_transition_add_clock.
 */
inb_status inb_array_prepare(inb_array *array, inb_aim_def *def, bool has_velocities,
                             uint32_t *transition, int64_t *duration);
void inb_array_cancel(inb_array *array, uint32_t transition);

/*
 * Commits a transition of the whole array. `present` has the host's values. `velocities` is NULL,
 * or has those that inb_array_ends gave, in which case `def` has both ends.
 */
void inb_array_commit(inb_array *array, uint32_t transition, const inb_aim_def *def,
                      const float *present, const float *velocities);

/* Adds an idle clock. It is a motion of the curve, or a plain clock if `duration` is not 0. */
inb_status inb_transition_add_clock(inb_world *world, const inb_aim_def *def, int64_t duration,
                                    inb_motion *clock);

/* A transition outlives its clock, holds still, and can be given another clock. */
void inb_array_set_clock(inb_array *array, uint32_t transition, inb_motion clock);

/* Whether the transition that was last given this clock still has any elements. */
bool inb_array_has_transition(const inb_array *array, uint32_t transition, inb_motion clock);

typedef struct inb_ends {
    const float *from, *to;
    const float *velocities; /* NULL unless a spring has taken over the elements' velocities */
} inb_ends;

/* The lists from which a transition of the whole array can be made again. */
inb_ends inb_array_ends(const inb_array *array, uint32_t transition);

/* ---- Instances: host_instances.c, and the files that the public functions are in ---- */

/* As inb_instances_destroy, but it only stops the motions. */
void inb_instances_free(inb_instances *instances);

/* The array of a property, which is made when it is first asked for; NULL if memory runs out. */
inb_array *inb_instances_array(inb_instances *instances, inb_part property);

/* Commits a transition of a property's array, which takes the property from any motions. */
void inb_instances_commit_transition(inb_instances *instances, inb_part property,
                                     uint32_t transition, const inb_aim_def *def);

/*
 * Takes the host's packed colours as the present ones, except where the engine has a newer colour.
 * The colour array must exist.
 */
void inb_instances_read_colors(inb_instances *instances, uint32_t first, uint32_t count,
                               const float *colors);

/* One clip on a range of instances. Each list has a number for each instance. */
typedef struct inb_instance_clips_def {
    inb_clip *clip;
    inb_part property;
    uint32_t first, count;
    bool linear; /* colours are written in linear light */
    /* With no lists, `count` is 1 and no group is made. */
    const double *delays, *times, *speeds;
} inb_instance_clips_def;

/*
 * Adds an idle group with a motion for each instance. The next functions take that group, or the
 * single motion, as `clips`.
 */
inb_status inb_instances_add_clips(inb_instances *instances, const inb_instance_clips_def *def,
                                   inb_motion *clips);

/* Takes the properties over, as inb_instances_add_motion does. Call it once the run has begun. */
void inb_instances_commit_clips(inb_instances *instances, uint32_t first, inb_part property,
                                inb_motion clips);

/* How many of the motions, up to `limit`, have a property that no later call has taken. */
uint32_t inb_clips_count_live(const inb_world *world, inb_motion clips, uint32_t limit);

/* Calls inb_instances_remove_motion for each motion. A group is left empty. */
void inb_instances_remove_clips(inb_instances *instances, uint32_t first, inb_motion clips);

/* Sets each member's own time, or with `speeds` its speed. If that fails, none has changed. */
inb_status inb_group_retime_all(inb_world *world, inb_motion group, const double *numbers,
                                bool speeds);

/* Changes are noted for tiles of this many instances, whose matrices fit the first-level cache. */
#define INB_TILE_INSTANCES 256

/* Notes that a property of these instances has changed. */
void inb_instances_flag(const inb_instances *instances, inb_part property, uint32_t first,
                        uint32_t end);

/* Evaluates the transitions, and notes which tiles have changed. */
void inb_instances_update(const inb_instances *instances);

/* Some neighbouring instances, and their packed matrices or colours. */
typedef struct inb_instance_span {
    uint32_t first, end;
    const float *floats;
} inb_instance_span;

/*
 * After inb_instances_update, each of these moves `span` on to the next instances that have
 * changed, and returns false when there are no more. Start with a span of zeros. `scratch` has room
 * for a tile of matrices, and must be left alone between calls.
 */
bool inb_instances_next_matrices(const inb_instances *instances, inb_instance_span *span,
                                 float *scratch);
bool inb_instances_next_colors(const inb_instances *instances, inb_instance_span *span,
                               float *scratch);

#endif
