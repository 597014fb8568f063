/* Where an entity or a node of its model is, in its parent or in the scene. */
#include "dcl/runtime/runtime.h"
#include "math/vector.h"

/* Three axes and an origin, in doubles so that a long line of parents adds no rounding. */
typedef struct frame {
    inb_vector columns[4];
    inb_vector rotation;
} frame;

static const frame identity = {{{{1}}, {{0, 1}}, {{0, 0, 1}}, {{0}}}, {{0, 0, 0, 1}}};

static inb_vector rotate(const inb_vector *rotation, const inb_vector *vector) {
    inb_vector back = inb_conjugate(rotation);
    inb_vector turned = inb_multiply(rotation, vector);
    turned = inb_multiply(&turned, &back);
    turned.v[3] = 0;
    return turned;
}

/* From a thing's own space into the space in which it has this place. */
static void lift(frame *place, const float *position, const float *rotation, const float *scale) {
    const inb_vector turn = inb_unit_quaternion(rotation);
    for (int i = 0; i < 4; i++) {
        inb_vector *column = &place->columns[i];
        for (int j = 0; j < 3; j++) column->v[j] *= scale[j];
        *column = rotate(&turn, column);
        for (int j = 0; j < 3; j++) {
            double sum = column->v[j] + (i == 3 ? position[j] : 0);
            column->v[j] = inb_within(sum, INB_MAX_VALUE) ? sum
                           : sum < 0                      ? -INB_MAX_VALUE
                                                          : INB_MAX_VALUE;
        }
    }
    /* A mirror reverses the turns about the two axes that lie in it. */
    for (int j = 0; j < 3; j++) {
        if ((scale[(j + 1) % 3] < 0) != (scale[(j + 2) % 3] < 0)) place->rotation.v[j] *= -1;
    }
    place->rotation = inb_multiply(&turn, &place->rotation);
}

/* Brent's way of finding a cycle: a mark, which is moved up after 1, 2, 4 and more steps. */
static bool lift_to_scene(const inb_dcl_runtime *runtime, const inb_entity *entity, double time,
                          frame *place) {
    const inb_entity *mark = NULL;
    for (uint32_t steps = 1; entity; steps++) {
        if (entity == mark) return false;
        if (!(steps & (steps - 1))) mark = entity;
        const inb_pose pose = inb_playback_foresee(runtime, entity, time);
        lift(place, pose.position, pose.rotation, pose.scale);
        entity = entity->parent ? inb_entity_living(runtime, entity->parent) : NULL;
    }
    return true;
}

/* Each scale is how far its axis reaches along the rotation's, which is exact with no shear. */
static inb_dcl_location describe(const frame *place) {
    inb_dcl_location location = {.matrix[15] = 1};
    inb_vector scale = {{0}};
    for (int i = 0; i < 4; i++) {
        inb_narrow(&place->columns[i], 3, location.matrix + 4 * i);
        inb_vector axis = rotate(&place->rotation, &identity.columns[i]);
        scale.v[i] = inb_dot(&axis, &place->columns[i]);
    }
    inb_narrow(&place->columns[3], 3, location.position);
    inb_narrow(&place->rotation, 4, location.rotation);
    inb_narrow(&scale, 3, location.scale);
    return location;
}

static inb_status check(const inb_dcl_runtime *runtime, inb_dcl_space space, double *time,
                        const inb_dcl_location *location, inb_error *error) {
    if (!runtime || !location) return inb_fail(error, INB_ERROR_ARGUMENT, NULL, NULL);
    if ((uint32_t)space > INB_DCL_WORLD) return inb_fail(error, INB_ERROR_VALUE, "space", NULL);
    return inb_runtime_when(runtime, time) ? INB_OK : inb_fail(error, INB_ERROR_TIME, NULL, NULL);
}

/* `entity` is NULL for a place that is to stay in its own space. */
static inb_status finish(const inb_dcl_runtime *runtime, const inb_entity *entity, double time,
                         frame *place, inb_dcl_location *location, inb_error *error) {
    if (!lift_to_scene(runtime, entity, time, place)) {
        return inb_fail(error, INB_ERROR_VALUE, "parent", "the entity's parents form a cycle");
    }
    *location = describe(place);
    return INB_OK;
}

inb_status inb_dcl_locate(const inb_dcl_runtime *runtime, uint32_t entity, inb_dcl_space space,
                          double time, inb_dcl_location *location, inb_error *error) {
    inb_status status = check(runtime, space, &time, location, error);
    if (status != INB_OK) return status;
    const inb_entity *found = inb_entity_find(runtime, entity);
    if (found && found->id != entity) found = NULL;
    frame place = identity;
    if (space == INB_DCL_WORLD || !found) {
        return finish(runtime, found, time, &place, location, error);
    }
    /* The Transform's own bits, as the scene would get them. */
    const inb_pose pose = inb_playback_foresee(runtime, found, time);
    lift(&place, pose.position, pose.rotation, pose.scale);
    *location = describe(&place);
    memcpy(location->position, pose.position, sizeof location->position);
    memcpy(location->rotation, pose.rotation, sizeof location->rotation);
    memcpy(location->scale, pose.scale, sizeof location->scale);
    return INB_OK;
}

inb_status inb_dcl_locate_node(inb_dcl_runtime *runtime, uint32_t entity, uint32_t node,
                               inb_dcl_space space, double time, inb_dcl_location *location,
                               inb_error *error) {
    inb_status status = check(runtime, space, &time, location, error);
    if (status != INB_OK) return status;
    const inb_entity *found = inb_entity_living(runtime, entity);
    const inb_dcl_model_def *model = found ? inb_model_of(runtime, found) : NULL;
    if (!model || !model->skeleton) {
        return inb_fail(error, INB_ERROR_HANDLE, NULL, "no skeleton has been given for its model");
    }
    const inb_skeleton_info skeleton = inb_skeleton_describe(model->skeleton);
    if (node >= skeleton.node_count) {
        return inb_fail(error, INB_ERROR_VALUE, "node", "its model has no such node");
    }
    const inb_transform *pose = inb_model_pose(runtime, model, found, time);
    if (!pose) return inb_fail(error, INB_ERROR_ARGUMENT, "clips", "one is for another skeleton");
    frame place = identity;
    for (int32_t i = (int32_t)node; i != INB_NO_NODE; i = skeleton.parents[i]) {
        const float *at = pose[i].translation;
        const float *turn = pose[i].rotation;
        lift(&place, (const float[]){-at[0], at[1], at[2]},
             (const float[]){turn[0], -turn[1], -turn[2], turn[3]}, pose[i].scale);
    }
    return finish(runtime, space == INB_DCL_WORLD ? found : NULL, time, &place, location, error);
}
