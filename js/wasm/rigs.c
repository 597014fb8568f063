/* Skeletons, track sets and rigs. JavaScript lays the arrays out as the public structs have them.
 */
#include "exports.h"

#define INB_LANES 4
#include "math/rotation_lanes.h"
#include "rig/rig.h"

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

/* The root's matrix is in the scratch pose, which has room for it. */
EXPORT(void, skeleton_place,
       (const inb_skeleton *skeleton, const inb_transform *pose, float *matrices, float *palette)) {
    inb_skeleton_matrices(skeleton, pose, inb_js.pose.value, matrices);
    inb_skeleton_palette(skeleton, matrices, palette);
}

/* Four floats for each node: its rotation as radians in order XYZ. Both have room to spare. */
EXPORT(void, pose_angles, (const inb_transform *pose, uint32_t nodes, float *angles)) {
    vreal values[LANES_BATCH][4];
    for (uint32_t first = 0; first < nodes; first += 4 * LANES_BATCH) {
        const uint32_t left = (nodes - first + 3) / 4;
        const uint32_t count = left < LANES_BATCH ? left : LANES_BATCH;
        for (uint32_t i = 0; i < count; i++) {
            const inb_transform *node = pose + first + 4 * i;
            const vreal rows[4] = {v_load(node[0].rotation), v_load(node[1].rotation),
                                   v_load(node[2].rotation), v_load(node[3].rotation)};
            v_transpose(rows, values[i]);
        }
        v_quaternion_to_euler(values, count, INB_ORDER_XYZ, R(TAU));
        for (uint32_t i = 0; i < count; i++) {
            v_transpose(values[i], (vreal *)(angles + 4 * first) + 4 * i);
        }
    }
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

EXPORT(inb_rig *, rig_create, (inb_world * world, const inb_skeleton *skeleton)) {
    inb_rig *rig = NULL;
    inb_rig_create(world, skeleton, &rig);
    return rig;
}

EXPORT(void, rig_destroy, (inb_rig * rig)) { inb_rig_destroy(rig); }

EXPORT(inb_status, rig_set_root, (inb_rig * rig, uint32_t node, float x, float y, float z)) {
    return inb_rig_set_root(rig, node, (const float[]){x, y, z});
}

EXPORT(inb_status, rig_attach,
       (inb_rig * rig, uint32_t index, uint32_t generation, const inb_play_clip *clips,
        uint32_t clip_count, const double *markers, uint32_t marker_count, const float *mask,
        int32_t layer, double value, double fade, double cue, double time, double speed,
        int32_t repeat, inb_fill fill, bool yoyo, bool beside, bool additive, bool root_motion,
        bool timed)) {
    const inb_play_def def = {.size = sizeof def,
                              .clip_count = clip_count,
                              .clips = clips,
                              .mask = mask,
                              .markers = markers,
                              .marker_count = marker_count,
                              .layer = layer,
                              .value = value,
                              .fade = fade,
                              .cue = cue,
                              .repeat = repeat,
                              .time = time,
                              .speed = speed,
                              .fill = fill,
                              .yoyo = yoyo,
                              .beside = beside,
                              .additive = additive,
                              .root_motion = root_motion,
                              .timed = timed};
    return inb_rig_attach(rig, &def, (inb_motion){index, generation});
}

EXPORT(inb_status, rig_stop, (inb_rig * rig, uint32_t index, uint32_t generation, double fade)) {
    return inb_rig_stop(rig, (inb_motion){index, generation}, fade);
}

EXPORT(inb_status, rig_set_value,
       (const inb_world *world, inb_rig *rig, uint32_t index, uint32_t generation, double value,
        uint32_t driver)) {
    return inb_rig_set_value(rig, (inb_motion){index, generation}, value,
                             inb_world_target(world, driver));
}

EXPORT(void, rig_backdate, (inb_rig * rig, double ago)) { rig->ago = ago; }

EXPORT(bool, rig_is_fading, (const inb_rig *rig)) { return inb_rig_is_fading(rig); }

EXPORT(void, rig_travel, (inb_rig * rig)) { inb_rig_travel(rig, inb_js.results); }

EXPORT(bool, rig_next_event, (inb_rig * rig)) {
    inb_rig_event event;
    if (!inb_rig_next_event(rig, &event)) return false;
    RESULTS(event.motion.index, event.motion.generation, event.kind, event.index);
    return true;
}

EXPORT(void, rig_pose, (inb_rig * rig, void *scratch, inb_transform *pose)) {
    inb_rig_pose(rig, scratch, pose);
}

EXPORT(bool, rig_refresh, (inb_rig * rig, void *scratch, inb_transform *pose)) {
    return inb_rig_refresh(rig, scratch, pose);
}
