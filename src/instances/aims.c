/* Parts that are aimed in bulk, each in an array, and how those and motions take over. */
#include "instances/instances.h"

static inb_status open_array(inb_instances *instances, inb_part part) {
    if (instances->arrays[part]) return INB_OK;
    inb_array *array;
    const inb_status status = inb_array_create(instances->clocks, instances->count, 3, &array);
    if (status) return status;
    if (part == INB_PART_ROTATION) {
        array->origins = inb_array_list(array, sizeof(float[4]));
        array->quaternions = inb_array_list(array, sizeof(float[4]));
        if (!array->origins || !array->quaternions) {
            inb_array_destroy(array);
            return INB_ERROR_MEMORY;
        }
    }
    instances->arrays[part] = array;
    return INB_OK;
}

inb_status inb_instances_prepare_aim(inb_instances *instances, inb_part part,
                                     const inb_aim_def *def, inb_aim **aim) {
    if (!instances) return INB_ERROR_ARGUMENT;
    if ((uint32_t)part >= INB_PART_COUNT) return INB_ERROR_VALUE;
    const inb_status status = open_array(instances, part);
    return status ? status : inb_aim_prepare(instances->arrays[part], def, aim);
}

static bool is_turn(const inb_array *array, uint32_t instance) {
    const inb_vector origin = inb_widen(inb_four(array->origins, instance), 4);
    return inb_dot(&origin, &origin) > 0;
}

/* Puts in the array what shows of a part that it does not hold, or holds in the other form. */
static void read_present(inb_instances *instances, inb_part part, uint32_t instance,
                         const float *shown) {
    inb_array *array = instances->arrays[part];
    float *value = array->values + 3 * (size_t)instance;
    if (part != INB_PART_ROTATION) {
        for (int i = 0; i < 3; i++)
            value[i] = (float)inb_clamp(shown[i], -INB_MAX_VALUE, INB_MAX_VALUE);
        return;
    }
    inb_vector angles = inb_widen(shown, 4);
    memmove(inb_four(array->quaternions, instance), shown, sizeof(float[4]));
    if (shown[3] != 1) inb_quaternion_to_degrees(angles.v, INB_ORDER_YXZ);
    inb_narrow(&angles, 3, value);
    /* A target's own angles keep their whole turns. */
    float own[4];
    if (!inb_is_aimed(instances, part, instance) && instances->parts[part] &&
        !inb_target_get(instances->world, instances->parts[part][instance].target, INB_TYPE_EULER,
                        own)) {
        memcpy(value, own, sizeof(float[3]));
    }
}

static inb_vector quaternion_at(const inb_aim *aim, const float *list, bool one, uint32_t index) {
    return inb_unit_quaternion(list ? list + (one ? 0 : 4 * (size_t)index)
                                    : inb_four(aim->array->quaternions, aim->def.first + index));
}

/* Commits an aim at rotations, of which those given as quaternions become turns. */
static void commit_rotations(inb_aim *aim) {
    inb_array *array = aim->array;
    const inb_aim_def def = aim->def;
    if (def.quaternions) aim->def.from = aim->def.to = NULL;
    inb_aim_commit(aim);
    for (uint32_t i = 0, instance = def.first; i < def.count; i++, instance++) {
        const size_t at = 3 * (size_t)instance;
        if (aim->kick_end && is_turn(array, instance) != def.quaternions)
            memset(array->velocities + at, 0, sizeof(float[3]));
        inb_vector origin = {0};
        if (def.quaternions) {
            origin = quaternion_at(aim, def.from, def.one_from, i);
            const inb_vector end = quaternion_at(aim, def.to, def.one_to, i);
            const inb_vector turn = inb_rotation_between(&origin, &end);
            memset(array->from + at, 0, sizeof(float[3]));
            inb_narrow(&turn, 3, array->to + at);
        }
        inb_narrow(&origin, 4, inb_four(array->origins, instance));
    }
}

void inb_instances_commit_aim(inb_instances *instances, inb_part part, inb_aim *aim,
                              float *colors) {
    inb_array *array = aim->array;
    const uint32_t first = aim->def.first;
    const uint32_t end = first + aim->def.count;
    uint32_t *sources = inb_sources_of(instances, part);
    const uint32_t width = part == INB_PART_ROTATION ? 4 : 3;
    const float *arrays[INB_SOURCE_ARRAYS];
    inb_instances_find_arrays(instances, arrays);
    inb_array_update(array, first, end);
    if (colors) {
        inb_instances_copy_colors(instances, first, end, colors);
        if (inb_floats_allowed(colors + 3 * (size_t)first, 3 * (size_t)aim->def.count)) {
            memcpy(array->values + 3 * (size_t)first, colors + 3 * (size_t)first,
                   aim->def.count * sizeof(float[3]));
        } else {
            colors = NULL;
        }
    }

    const bool wants_angles = width == 4 && !aim->def.quaternions;
    uint32_t arrivals = 0;
    for (uint32_t i = first; i < end; i++) {
        const uint32_t from = sources[i] % INB_SOURCE_ARRAYS;
        const bool arrives = from < INB_FROM_BULK;
        if (arrives ? !colors || from != INB_FROM_REST : wants_angles && is_turn(array, i))
            read_present(instances, part, i, inb_source_floats(arrays, sources[i]));
        arrivals += arrives;
    }
    if (arrivals) {
        for (uint32_t i = first; i < end; i++) inb_instances_release_part(instances, part, i);
        inb_sources_settle(instances->world);
        for (uint32_t i = first; i < end; i++)
            sources[i] = INB_SOURCE(INB_FROM_BULK + part, width * i);
    }
    instances->moved |= 1U << part;
    (width == 4 ? commit_rotations : inb_aim_commit)(aim);
}

inb_status inb_instances_aim(inb_instances *instances, inb_part part, const inb_aim_def *def,
                             inb_motion *motion) {
    if (motion) *motion = (inb_motion){0};
    inb_aim *aim;
    const inb_status status = inb_instances_prepare_aim(instances, part, def, &aim);
    if (status) return status;
    inb_instances_commit_aim(instances, part, aim, NULL);
    inb_aim_start(aim, motion);
    return INB_OK;
}

inb_status inb_instances_tell_target(inb_instances *instances, inb_part part, uint32_t instance,
                                     inb_target target, bool linear) {
    inb_array *array = instances->arrays[part];
    if (!inb_array_make_room(array)) return INB_ERROR_MEMORY;
    inb_array_update(array, instance, instance + 1);
    inb_type type = part == INB_PART_COLOR ? INB_TYPE_COLOR : INB_TYPE_VEC3;
    inb_vector present = inb_widen(array->values + 3 * (size_t)instance, 3);
    if (part == INB_PART_ROTATION) {
        type = is_turn(array, instance) ? INB_TYPE_QUATERNION : INB_TYPE_EULER;
        if (type == INB_TYPE_QUATERNION)
            present = inb_widen(inb_four(array->quaternions, instance), 4);
    } else if (part == INB_PART_COLOR && linear) {
        present.v[3] = INB_MAX_VALUE; /* its ceiling */
        inb_color_to_srgb(INB_COLOR_LINEAR, present.v);
    }
    float value[4];
    inb_narrow(&present, 4, value);
    return inb_target_set(instances->world, target, type, value);
}
