/* Queries for the transform of an entity, or of a node in its model, in local or world space. */
#include "dcl/runtime/animator.h"
#include "dcl/runtime/models.h"
#include "dcl/runtime/snapshots.h"
#include "math/vector.h"

/*
 * Three axes and an origin, with the accumulated rotation. Doubles keep a long chain of parents
 * accurate.
 */
typedef struct frame {
    inb_vector columns[4];
    inb_vector rotation;
} frame;

static const frame identity = {{{{1}}, {{0, 1}}, {{0, 0, 1}}, {{0}}}, {{0, 0, 0, 1}}};

static inb_vector rotate(const inb_vector *rotation, const inb_vector *vector) {
    inb_vector back = inb_conjugate(rotation);
    inb_vector rotated = inb_multiply(rotation, vector);
    rotated = inb_multiply(&rotated, &back);
    rotated.v[3] = 0;
    return rotated;
}

/* Transforms the frame by a node's position, rotation and scale, into that node's parent space. */
static void to_parent_space(frame *result, const float *position, const float *rotation,
                            const float *scale) {
    const inb_vector quaternion = inb_unit_quaternion(rotation);
    for (int i = 0; i < 4; i++) {
        inb_vector *column = &result->columns[i];
        for (int j = 0; j < 3; j++) column->v[j] *= scale[j];
        *column = rotate(&quaternion, column);
        for (int j = 0; j < 3; j++) {
            double sum = column->v[j] + (i == 3 ? position[j] : 0);
            column->v[j] = inb_within(sum, INB_MAX_VALUE) ? sum
                           : sum < 0                      ? -INB_MAX_VALUE
                                                          : INB_MAX_VALUE;
        }
    }
    /* A negative scale on one axis reverses rotations about the other two. */
    for (int j = 0; j < 3; j++) {
        if ((scale[(j + 1) % 3] < 0) != (scale[(j + 2) % 3] < 0)) result->rotation.v[j] *= -1;
    }
    result->rotation = inb_multiply(&quaternion, &result->rotation);
}

/*
 * Transforms the frame by the entity and its ancestors, up to `last` if that is not 0. Returns the
 * length of the cycle of parents that Brent's algorithm finds on the way, or 0.
 */
static uint32_t apply_ancestors(const inb_dcl_runtime *runtime, inb_snapshot entity, uint32_t last,
                                double time, frame *result) {
    uint32_t mark = 0;
    uint32_t mark_step = 0;
    for (uint32_t step = 1;; step++) {
        if (!(step & (step - 1))) {
            mark = entity.id;
            mark_step = step;
        }
        const inb_pose pose = inb_snapshot_pose(&entity, time);
        to_parent_space(result, pose.position, pose.rotation, pose.scale);
        if (!entity.parent || (last && entity.id == last)) return 0;
        if (entity.parent == mark) return step + 1 - mark_step;
        entity = inb_snapshot_at(runtime, entity.parent, time);
        if (!entity.exists) return 0;
    }
}

/* The members of a cycle count as children of the scene, so the first one is the last ancestor. */
static void to_world_space(const inb_dcl_runtime *runtime, const inb_snapshot *entity, double time,
                           frame *result) {
    const frame local = *result;
    const uint32_t cycle_length = apply_ancestors(runtime, *entity, 0, time, result);
    if (cycle_length == 0) return;
    uint32_t member = entity->id;
    uint32_t ahead = entity->id;
    for (uint32_t i = 0; i < cycle_length; i++)
        ahead = inb_snapshot_at(runtime, ahead, time).parent;
    while (member != ahead) {
        member = inb_snapshot_at(runtime, member, time).parent;
        ahead = inb_snapshot_at(runtime, ahead, time).parent;
    }
    *result = local;
    apply_ancestors(runtime, *entity, member, time, result);
}

/* Each scale is its axis projected on the rotated axis, which is exact if there is no shear. */
static inb_dcl_location describe(const frame *result, uint32_t parent, bool exists) {
    inb_dcl_location location = {.matrix[15] = 1, .parent = parent, .exists = exists};
    inb_vector scale = {{0}};
    for (int i = 0; i < 4; i++) {
        inb_narrow(&result->columns[i], 3, location.matrix + 4 * i);
        inb_vector axis = rotate(&result->rotation, &identity.columns[i]);
        scale.v[i] = inb_dot(&axis, &result->columns[i]);
    }
    inb_narrow(&result->columns[3], 3, location.position);
    inb_narrow(&result->rotation, 4, location.rotation);
    inb_narrow(&scale, 3, location.scale);
    return location;
}

static inb_status check(const inb_dcl_runtime *runtime, inb_dcl_space space, double *time,
                        const inb_dcl_location *location, inb_error *error) {
    if (!runtime || !location) return inb_fail(error, INB_ERROR_ARGUMENT, NULL, NULL);
    if ((uint32_t)space > INB_DCL_WORLD) return inb_fail(error, INB_ERROR_VALUE, "space", NULL);
    if (inb_runtime_query_time(runtime, time)) return INB_OK;
    return inb_fail(error, INB_ERROR_TIME, "time", "it must be from `history` ms ago up to 4e12");
}

inb_status inb_dcl_locate(const inb_dcl_runtime *runtime, uint32_t entity, inb_dcl_space space,
                          double time, inb_dcl_location *location, inb_error *error) {
    inb_status status = check(runtime, space, &time, location, error);
    if (status != INB_OK) return status;
    const inb_snapshot found = inb_snapshot_at(runtime, entity, time);
    frame result = identity;
    if (space == INB_DCL_WORLD) {
        to_world_space(runtime, &found, time, &result);
        *location = describe(&result, found.parent, found.exists);
        return INB_OK;
    }
    /* The Transform's own bits, as the scene would get them. */
    const inb_pose pose = inb_snapshot_pose(&found, time);
    to_parent_space(&result, pose.position, pose.rotation, pose.scale);
    *location = describe(&result, found.parent, found.exists);
    memcpy(location->position, pose.position, sizeof location->position);
    memcpy(location->rotation, pose.rotation, sizeof location->rotation);
    memcpy(location->scale, pose.scale, sizeof location->scale);
    return INB_OK;
}

/* Poses a model that has a skeleton, in scratch. NULL if a clip is for another skeleton. */
static const inb_transform *pose_model(inb_dcl_runtime *runtime, const inb_dcl_model_def *model,
                                       const inb_snapshot *entity, double time) {
    inb_blend_input inputs[INB_DCL_MAX_ANIMATIONS];
    uint32_t count = 0;
    inb_dcl_animation state;
    for (uint32_t i = 0; inb_animator_describe(model, entity, i, time, &state); i++) {
        if (state.weight == 0) continue;
        inputs[count++] = (inb_blend_input){.tracks = inb_model_clip(model, state.clip)->tracks,
                                            .time = state.time,
                                            .weight = state.weight};
    }
    inb_transform *pose = runtime->scratch.items;
    void *room = pose + inb_skeleton_describe(model->skeleton).pose_length;
    return inb_skeleton_blend(model->skeleton, inputs, count, room, pose) == INB_OK ? pose : NULL;
}

inb_status inb_dcl_locate_node(inb_dcl_runtime *runtime, uint32_t entity, uint32_t node,
                               inb_dcl_space space, double time, inb_dcl_location *location,
                               inb_error *error) {
    inb_status status = check(runtime, space, &time, location, error);
    if (status != INB_OK) return status;
    const inb_snapshot found = inb_snapshot_at(runtime, entity, time);
    const inb_dcl_model_def *model = inb_model_named(runtime, found.source);
    if (!model || !model->skeleton) {
        return inb_fail(error, INB_ERROR_HANDLE, NULL, "no skeleton has been given for its model");
    }
    const inb_skeleton_info skeleton = inb_skeleton_describe(model->skeleton);
    if (node >= skeleton.node_count) {
        return inb_fail(error, INB_ERROR_VALUE, "node", "its model has no such node");
    }
    const inb_transform *pose = pose_model(runtime, model, &found, time);
    if (!pose) return inb_fail(error, INB_ERROR_ARGUMENT, "clips", "one is for another skeleton");
    frame result = identity;
    for (int32_t i = (int32_t)node; i != INB_NO_NODE; i = skeleton.parents[i]) {
        const float *at = pose[i].translation;
        const float *quaternion = pose[i].rotation;
        to_parent_space(
            &result, (const float[]){-at[0], at[1], at[2]},
            (const float[]){quaternion[0], -quaternion[1], -quaternion[2], quaternion[3]},
            pose[i].scale);
    }
    if (space == INB_DCL_WORLD) to_world_space(runtime, &found, time, &result);
    *location = describe(&result, entity, true);
    return INB_OK;
}
