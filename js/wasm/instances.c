/* Instances, with their matrices and colours packed as an InstancedMesh has them. */
#include "exports.h"

#include "world/world.h"

#define MATRIX_BYTES (16 * sizeof(float))
#define COLOR_BYTES (3 * sizeof(float))

EXPORT(inb_instances *, instances_create, (inb_world * world, uint32_t count)) {
    inb_instances *instances = NULL;
    inb_instances_create(world, count, &instances);
    return instances;
}

EXPORT(void, instances_destroy, (inb_instances * instances)) { inb_instances_destroy(instances); }

EXPORT(inb_status, instances_set_bases,
       (inb_instances * instances, uint32_t first, uint32_t count, const float *matrices)) {
    return inb_instances_set_bases(instances, first, count, matrices, MATRIX_BYTES);
}

/* A colour starts from the scratch pose, since the mesh may have colours of its own. */
EXPORT(inb_status, instances_add_motion,
       (inb_instances * instances, uint32_t instance, inb_part part, inb_clip *clip, double time,
        double speed, bool paused, bool linear)) {
    inb_motion_def def = inb_motion_defaults(clip);
    def.initial = part == INB_PART_COLOR ? &inb_js.pose : NULL;
    def.time = time;
    def.speed = speed;
    def.paused = paused;
    def.convert = linear;
    inb_motion motion = {0, 0};
    const inb_status status = inb_instances_add_motion(instances, instance, part, &def, &motion);
    RESULTS(motion.index, motion.generation);
    return status;
}

EXPORT(void, instances_remove_motion,
       (inb_instances * instances, uint32_t instance, uint32_t index, uint32_t generation)) {
    inb_instances_remove_motion(instances, instance, (inb_motion){index, generation});
}

/* Brings the instances' own world to the time of `clock`, and says whether anything moved. */
EXPORT(bool, instances_advance, (inb_world * world, const inb_world *clock)) {
    inb_world_advance(world, inb_world_time(clock));
    return world->change_count > 0 || world->targets.pending_count > 0;
}

EXPORT(void, instances_write, (const inb_instances *instances, float *matrices, float *colors)) {
    inb_instances_write_matrices(instances, matrices, MATRIX_BYTES);
    if (colors) inb_instances_write_colors(instances, colors, COLOR_BYTES);
}
