/* Instances, with their matrices and colours packed as an InstancedMesh has them. */
#include "exports.h"
#include "objects.h"

#include "instances/instances.h"

#define MATRIX_BYTES (16 * sizeof(float))

/* The clocks of their aims are in another world, where they can have handles. */
EXPORT(inb_js_id, instances_create, (inb_world * world, inb_world *clocks, uint32_t count)) {
    inb_instances *instances = NULL;
    inb_instances_create(world, count, &instances);
    if (instances) instances->clocks = clocks;
    const inb_js_id id = inb_js_object_add(INB_JS_INSTANCES, instances);
    if (!id) inb_instances_destroy(instances);
    return id;
}

EXPORT(void, instances_destroy, (inb_js_id id)) {
    inb_instances_destroy(inb_js_object_remove(INB_JS_INSTANCES, id));
}

EXPORT(inb_status, instances_set_bases,
       (inb_js_id id, uint32_t first, uint32_t count, const float *matrices)) {
    inb_instances *instances = inb_js_object(INB_JS_INSTANCES, id);
    if (!instances) return INB_ERROR_HANDLE;
    return inb_instances_set_bases(instances, first, count, matrices, MATRIX_BYTES);
}

/* A colour starts from the scratch pose, since the mesh may have colours of its own. */
EXPORT(inb_status, instances_prepare_motion,
       (inb_js_id id, uint32_t instance, inb_part part, inb_clip *clip, double time, double speed,
        bool paused, bool linear)) {
    inb_instances *instances = inb_js_object(INB_JS_INSTANCES, id);
    if (!instances) return INB_ERROR_HANDLE;
    inb_motion_def def = inb_motion_defaults(clip);
    def.initial = part == INB_PART_COLOR ? &inb_js.pose : NULL;
    def.time = time;
    def.speed = speed;
    def.paused = paused;
    def.convert = linear;
    inb_motion motion = {0, 0};
    const inb_status status =
        inb_instances_prepare_motion(instances, instance, part, &def, &motion);
    RESULTS(motion.index, motion.generation);
    return status;
}

EXPORT(void, instances_commit_motion,
       (inb_js_id id, uint32_t instance, inb_part part, uint32_t index, double time)) {
    inb_instances *instances = inb_js_object(INB_JS_INSTANCES, id);
    if (!instances) return;
    inb_motion_def def = inb_motion_defaults(instances->world->slots.records[index].clip);
    def.time = time;
    inb_instances_commit_motion(instances, instance, part, &def,
                                inb_handle_of(instances->world, index));
}

/* Takes the memory that a change of speed needs, so that one for many cannot fail midway. */
EXPORT(bool, instances_allow_speed, (inb_world * world, uint32_t index, uint32_t generation)) {
    return !inb_record_of(world, (inb_motion){index, generation}) ||
           inb_run_allow_speed(world, index);
}

EXPORT(void, instances_remove_motion,
       (inb_js_id id, uint32_t instance, uint32_t index, uint32_t generation)) {
    inb_instances *instances = inb_js_object(INB_JS_INSTANCES, id);
    if (!instances) return;
    inb_instances_remove_motion(instances, instance, (inb_motion){index, generation});
}

/* Brings their own world to the time of their clocks. Gives the buffers that this makes stale. */
EXPORT(uint32_t, instances_advance, (inb_js_id id)) {
    inb_instances *instances = inb_js_object(INB_JS_INSTANCES, id);
    if (!instances) return 0;
    inb_world *world = instances->world;
    inb_world_advance(world, inb_world_time(instances->clocks));
    const bool moved = world->values.change_count > 0 || world->targets.pending_count > 0;
    uint32_t stale = 0;
    for (inb_part part = 0; moved && part < INB_PART_COUNT; part++) {
        if (instances->parts[part])
            stale |= part == INB_PART_COLOR ? INB_WROTE_COLORS : INB_WROTE_MATRICES;
    }
    return stale;
}

EXPORT(uint32_t, instances_write, (inb_js_id id, uint32_t stale, float *matrices, float *colors)) {
    inb_instances *instances = inb_js_object(INB_JS_INSTANCES, id);
    if (!instances) return 0;
    return inb_instances_write_changes(instances, stale, matrices, colors);
}

EXPORT(bool, instances_copy_colors, (inb_js_id id, uint32_t first, uint32_t end, float *colors)) {
    inb_instances *instances = inb_js_object(INB_JS_INSTANCES, id);
    if (!instances) return false;
    return inb_instances_copy_colors(instances, first, end, colors);
}
