/* Skeletons, track sets and rigs. JavaScript writes the public structs, by layout.ts. */
#include "exports.h"

#include "binding.h"
#include "objects.h"

EXPORT(inb_skeleton *, skeleton_create,
       (uint32_t nodes, uint32_t values, uint32_t joints, const int32_t *parents,
        const uint32_t *joint_nodes, const int32_t *value_nodes, const inb_transform *rest,
        const float *inverse_binds, const float *at_rest, const bool *switches)) {
    const inb_skeleton_def def = {.size = sizeof def,
                                  .node_count = nodes,
                                  .value_count = values,
                                  .joint_count = joints,
                                  .parents = parents,
                                  .rest = rest,
                                  .values = at_rest,
                                  .value_nodes = value_nodes,
                                  .value_switches = switches,
                                  .joints = joint_nodes,
                                  .inverse_binds = inverse_binds};
    inb_skeleton *skeleton = NULL;
    inb_skeleton_create(&def, &skeleton, &inb_js.error);
    return skeleton;
}

EXPORT(uint32_t, skeleton_scratch, (const inb_skeleton *skeleton)) {
    return inb_skeleton_describe(skeleton).scratch_bytes;
}

EXPORT(void, skeleton_destroy, (inb_skeleton * skeleton)) { inb_skeleton_destroy(skeleton); }

/* The root matrix comes in the scratch pose. */
EXPORT(void, pose_place,
       (const inb_skeleton *skeleton, const uint32_t *slots, uint32_t count, const int32_t *parents,
        const inb_transform *pose, inb_transform *used, float *matrices)) {
    inb_pose_place(skeleton, slots, count, parents, pose, inb_js.pose.value, used, matrices);
}

EXPORT(void, skeleton_palette,
       (const inb_skeleton *skeleton, const float *matrices, float *palette)) {
    inb_skeleton_palette(skeleton, matrices, palette);
}

/* Leaves the sphere in the scratch pose. */
EXPORT(void, palette_bounds,
       (const float *palette, inb_joint_sphere *spheres, uint32_t count, float padding)) {
    inb_palette_bounds(palette, spheres, count, padding, inb_js.pose.value);
}

/* Fills the batch. The bits of the nodes come in the scratch pose. */
EXPORT(uint32_t, pose_take_rotations, (const inb_transform *pose, inb_transform *written)) {
    uint32_t nodes[INB_BATCH_CHANGES / 32];
    memcpy(nodes, &inb_js.pose, sizeof nodes);
    return inb_pose_take_rotations(pose, written, nodes, INB_BATCH_CHANGES / 32, inb_js.batch);
}

EXPORT(inb_tracks *, tracks_create,
       (const inb_skeleton *skeleton, const inb_track_def *list, uint32_t count, double duration,
        bool differences)) {
    const inb_tracks_def def = {sizeof def, count, list, 1000, duration, differences, {0}};
    inb_tracks *tracks = NULL;
    inb_tracks_create(skeleton, &def, &tracks, &inb_js.error);
    return tracks;
}

EXPORT(void, tracks_destroy, (inb_tracks * tracks)) { inb_tracks_destroy(tracks); }

static inb_rig *rig_of(inb_js_id id) { return inb_js_object(INB_JS_RIG, id); }

/* Returns 0 if memory runs out. */
EXPORT(inb_js_id, rig_create, (inb_world * world, const inb_skeleton *skeleton)) {
    inb_rig *rig = NULL;
    inb_rig_create(world, skeleton, &rig);
    const inb_js_id id = inb_js_object_add(INB_JS_RIG, rig);
    if (!id) inb_rig_destroy(rig);
    return id;
}

EXPORT(void, rig_destroy, (inb_js_id rig)) {
    inb_rig_destroy(inb_js_object_remove(INB_JS_RIG, rig));
}

EXPORT(inb_status, rig_set_root, (inb_js_id rig, uint32_t node, float x, float y, float z)) {
    return inb_rig_set_root(rig_of(rig), node, (const float[]){x, y, z});
}

/* Takes the indexes of three targets. The joint's space comes in the scratch pose. */
EXPORT(inb_status, rig_set_carrier,
       (const inb_world *world, inb_js_id rig, uint32_t position, uint32_t rotation,
        uint32_t scale)) {
    inb_carrier_def def = inb_carrier_defaults();
    def.position = inb_world_target(world, position);
    def.rotation = inb_world_target(world, rotation);
    def.scale = inb_world_target(world, scale);
    def.joint_space = inb_js.pose.value;
    return inb_rig_set_carrier(rig_of(rig), &def);
}

/* Leaves the new clock among the results. */
EXPORT(inb_status, rig_play, (inb_js_id rig, const inb_play_def *def)) {
    inb_motion motion = {0};
    const inb_status status = inb_rig_play(rig_of(rig), def, &motion);
    RESULTS(motion.index, motion.generation);
    return status;
}

EXPORT(inb_status, rig_stop, (inb_js_id rig, uint32_t index, uint32_t generation, double fade)) {
    return inb_rig_stop(rig_of(rig), (inb_motion){index, generation}, fade);
}

/* In these two, `driver` is the index of a target, or -1. The point comes in the results. */
EXPORT(inb_status, rig_set_point,
       (const inb_world *world, inb_js_id rig, uint32_t index, uint32_t generation,
        uint32_t driver)) {
    return inb_rig_set_point(rig_of(rig), (inb_motion){index, generation}, inb_js.results[0],
                             inb_js.results[1], inb_world_target(world, driver));
}

EXPORT(inb_status, rig_set_speed,
       (const inb_world *world, inb_js_id rig, double speed, uint32_t driver)) {
    return inb_rig_set_speed(rig_of(rig), speed, inb_world_target(world, driver));
}

EXPORT(inb_status, rig_chain,
       (inb_js_id rig, uint32_t index, uint32_t generation, uint32_t next,
        uint32_t next_generation)) {
    return inb_rig_chain(rig_of(rig), (inb_motion){index, generation},
                         (inb_motion){next, next_generation});
}

EXPORT(inb_rig_role, rig_role, (inb_js_id rig, uint32_t index, uint32_t generation)) {
    return inb_rig_role_of(rig_of(rig), (inb_motion){index, generation});
}

EXPORT(bool, rig_shows, (inb_js_id rig, uint32_t index, uint32_t generation)) {
    return inb_rig_shows(rig_of(rig), (inb_motion){index, generation});
}

EXPORT(bool, rig_is_fading, (inb_js_id rig)) { return inb_rig_is_fading(rig_of(rig)); }

EXPORT(bool, rig_next_event, (inb_js_id id)) {
    inb_rig *rig = rig_of(id);
    inb_rig_event event;
    if (!inb_rig_next_event(rig, &event)) return false;
    RESULTS(event.motion.index, event.motion.generation, event.kind, event.index,
            inb_rig_event_time(rig), inb_rig_event_count(rig));
    return true;
}

EXPORT(bool, rig_refresh, (inb_js_id rig, void *scratch, inb_transform *pose)) {
    return inb_rig_refresh(rig_of(rig), scratch, pose);
}

EXPORT(void, rig_blend_values, (inb_js_id rig, void *scratch, inb_transform *pose)) {
    inb_rig_blend_values(rig_of(rig), scratch, pose);
}

EXPORT(inb_status, rig_underlie,
       (const inb_world *world, inb_js_id rig, uint32_t target, uint32_t slot)) {
    return inb_rig_underlie(rig_of(rig), inb_world_target(world, target), slot);
}

EXPORT(void, rig_detach_target, (const inb_world *world, inb_js_id rig, uint32_t target)) {
    inb_rig_detach_target(rig_of(rig), inb_world_target(world, target));
}

EXPORT(void, rig_release_target,
       (const inb_world *world, inb_js_id rig, uint32_t target, uint32_t components, double fade)) {
    inb_rig_release_target(rig_of(rig), inb_world_target(world, target), components, fade);
}

EXPORT(inb_cover, rig_target_cover, (const inb_world *world, inb_js_id rig, uint32_t target)) {
    return inb_rig_target_cover(rig_of(rig), inb_world_target(world, target));
}

EXPORT(void, rig_set_base, (inb_js_id rig, const float *base)) {
    inb_rig_set_base(rig_of(rig), base);
}

EXPORT(inb_status, rig_grow, (inb_js_id rig, const inb_skeleton *skeleton)) {
    return inb_rig_grow(rig_of(rig), skeleton);
}

EXPORT(void, rig_replace_tracks,
       (inb_js_id rig, const inb_tracks *former, const inb_tracks *tracks)) {
    inb_rig_replace_tracks(rig_of(rig), former, tracks);
}
