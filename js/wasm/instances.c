/* Instances. Each export refuses, or ignores, the id of instances that have been destroyed. */
#include "exports.h"
#include "objects.h"

#include <stdlib.h>

#include "binding.h"

typedef struct mesh {
    inb_instances *instances;
    inb_js_id arrays[INB_PART_COLOR + 1]; /* by property; these ids end with the instances */
} mesh;

static inb_instances *instances_of(inb_js_id id) {
    const mesh *found = inb_js_object(INB_JS_INSTANCES, id);
    return found ? found->instances : NULL;
}

EXPORT(void, instances_destroy, (inb_js_id id)) {
    mesh *removed = inb_js_object_remove(INB_JS_INSTANCES, id);
    if (!removed) return;
    for (inb_part property = 0; property <= INB_PART_COLOR; property++)
        inb_js_object_remove(INB_JS_ARRAY, removed->arrays[property]);
    inb_instances_free(removed->instances);
    free(removed);
}

/* Returns 0 if memory runs out. */
EXPORT(inb_js_id, instances_create, (inb_world * world, uint32_t count)) {
    inb_instances *instances;
    if (inb_instances_create(world, count, &instances)) return 0;
    mesh *made = malloc(sizeof *made);
    if (made) *made = (mesh){.instances = instances};
    const inb_js_id id = inb_js_object_add(INB_JS_INSTANCES, made);
    if (id) return id;
    inb_instances_free(instances);
    free(made);
    return 0;
}

EXPORT(inb_status, instances_set_bases,
       (inb_js_id id, uint32_t first, uint32_t count, const float *matrices)) {
    inb_instances *instances = instances_of(id);
    if (!instances) return INB_ERROR_HANDLE;
    return inb_instances_set_bases(instances, first, count, matrices, sizeof(float[16]));
}

/* The id of a property's array, for the exports of arrays.c; 0 if memory runs out. */
EXPORT(inb_js_id, instances_array, (inb_js_id id, inb_part property)) {
    mesh *found = inb_js_object(INB_JS_INSTANCES, id);
    if (!found) return 0;
    inb_js_id *array = &found->arrays[property];
    if (!*array)
        *array = inb_js_object_add(INB_JS_ARRAY, inb_instances_array(found->instances, property));
    return *array;
}

EXPORT(void, instances_commit_transition,
       (inb_js_id id, inb_part property, uint32_t transition, const inb_aim_def *def)) {
    inb_instances *instances = instances_of(id);
    if (instances) inb_instances_commit_transition(instances, property, transition, def);
}

EXPORT(void, instances_read_colors,
       (inb_js_id id, uint32_t first, uint32_t count, const float *colors)) {
    inb_instances *instances = instances_of(id);
    if (instances) inb_instances_read_colors(instances, first, count, colors);
}

/* `timing` is NULL, or has the delays, the times and the speeds. Leaves the motion in results. */
EXPORT(inb_status, instances_add_clips,
       (inb_js_id id, uint32_t first, uint32_t count, inb_part property, inb_clip *clip,
        bool linear, const double *timing)) {
    inb_instances *instances = instances_of(id);
    if (!instances) return INB_ERROR_HANDLE;
    inb_instance_clips_def def = {clip, property, first, count, linear, .delays = timing};
    if (timing) {
        def.times = timing + count;
        def.speeds = def.times + count;
    }
    inb_motion clips = {0, 0};
    const inb_status status = inb_instances_add_clips(instances, &def, &clips);
    RESULTS(clips.index, clips.generation);
    return status;
}

EXPORT(void, instances_commit_clips,
       (inb_js_id id, uint32_t first, inb_part property, uint32_t index, uint32_t generation)) {
    inb_instances *instances = instances_of(id);
    if (instances)
        inb_instances_commit_clips(instances, first, property, (inb_motion){index, generation});
}

EXPORT(uint32_t, clips_count_live,
       (const inb_world *world, uint32_t index, uint32_t generation, uint32_t limit)) {
    return inb_clips_count_live(world, (inb_motion){index, generation}, limit);
}

EXPORT(void, instances_remove_clips,
       (inb_js_id id, uint32_t first, uint32_t index, uint32_t generation)) {
    inb_instances *instances = instances_of(id);
    if (instances) inb_instances_remove_clips(instances, first, (inb_motion){index, generation});
}

EXPORT(inb_status, group_retime_all,
       (inb_world * world, uint32_t index, uint32_t generation, const double *numbers,
        bool speeds)) {
    return inb_group_retime_all(world, (inb_motion){index, generation}, numbers, speeds);
}

/* Has these instances' matrices written again. */
EXPORT(void, instances_flag_matrices, (inb_js_id id, uint32_t first, uint32_t end)) {
    const inb_instances *instances = instances_of(id);
    if (instances) inb_instances_flag(instances, INB_PART_POSITION, first, end);
}

/*
 * The next changed matrices or colours after the instance `end`, or NULL if there are no more. A
 * pass starts with an `end` of 0. The pass over matrices comes first, and updates the instances.
 */
EXPORT(const inb_instance_span *, instances_next_span, (inb_js_id id, bool colors, uint32_t end)) {
    static _Alignas(64) float scratch[INB_TILE_INSTANCES * 16];
    static inb_instance_span span;
    const inb_instances *instances = instances_of(id);
    if (!instances) return NULL;
    if (!colors && end == 0) inb_instances_update(instances);
    span.end = end;
    const bool found = colors ? inb_instances_next_colors(instances, &span, scratch)
                              : inb_instances_next_matrices(instances, &span, scratch);
    return found ? &span : NULL;
}
