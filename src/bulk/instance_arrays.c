/* Transitions on the properties of instances, and handing values between arrays and targets. */
#include "bulk/instances.h"

inb_array *inb_instances_array(inb_instances *instances, inb_part property) {
    inb_array *array = instances->arrays[property];
    if (array) return array;
    if (inb_array_create(instances->world, instances->count, 3, &array)) return NULL;
    if (property == INB_PART_ROTATION) {
        array->convert = inb_convert_rotations;
        array->origins = inb_array_allocate_list(array, sizeof(float[4]));
        array->quaternions = inb_array_allocate_list(array, sizeof(float[4]));
        if (!array->origins || !array->quaternions) {
            inb_array_destroy(array);
            return NULL;
        }
    }
    instances->arrays[property] = array;
    return array;
}

/* Whether a rotation was given as a quaternion, and not as Euler angles. */
static bool has_origin(const inb_array *array, uint32_t instance) {
    const inb_vector origin = inb_widen(inb_four(array->origins, instance), 4);
    return inb_dot(&origin, &origin) > 0;
}

/* Copies a property's present value to its array. A rotation is stored in both forms. */
static void copy_to_array(inb_instances *instances, inb_part property, uint32_t instance,
                          const float *present) {
    inb_array *array = instances->arrays[property];
    float *value = array->values + 3 * (size_t)instance;
    if (property != INB_PART_ROTATION) {
        for (int i = 0; i < 3; i++)
            value[i] = (float)inb_clamp(present[i], -INB_MAX_VALUE, INB_MAX_VALUE);
        return;
    }
    inb_vector angles = inb_widen(present, 4);
    memmove(inb_four(array->quaternions, instance), present, sizeof(float[4]));
    if (present[3] != 1) inb_quaternion_to_degrees(angles.v, INB_ORDER_YXZ);
    inb_narrow(&angles, 3, value);
    /* A target's own angles keep their whole turns. */
    const inb_instance_target *targets = instances->targets[property];
    float own[4];
    if (targets && !inb_is_in_array(instances, property, instance) &&
        inb_target_get(instances->world, targets[instance].target, INB_TYPE_EULER, own) == INB_OK) {
        memcpy(value, own, sizeof(float[3]));
    }
}

/* Quaternion `index` of a list in `def`; with no list, the element's present rotation. */
static inb_vector quaternion_at(const inb_array *array, const inb_aim_def *def, const float *list,
                                bool one_for_all, uint32_t index) {
    if (!list) return inb_unit_quaternion(inb_four(array->quaternions, def->first + index));
    return inb_unit_quaternion(one_for_all ? list : list + 4 * (size_t)index);
}

/* A pair of quaternions becomes an origin and the logarithm of the rotation between the two. */
static void commit_rotations(inb_array *array, inb_transition *transition, const inb_aim_def *def) {
    inb_aim_def angles = *def;
    if (def->quaternions) angles.from = angles.to = NULL;
    inb_transition_commit(array, transition, &angles);
    for (uint32_t i = 0, instance = def->first; i < def->count; i++, instance++) {
        const size_t at = 3 * (size_t)instance;
        /* A velocity in one form means nothing in the other. */
        if (transition->impulse_end && has_origin(array, instance) != def->quaternions)
            memset(array->velocities + at, 0, sizeof(float[3]));
        inb_vector origin = {0};
        if (def->quaternions) {
            origin = quaternion_at(array, def, def->from, def->one_from, i);
            const inb_vector end = quaternion_at(array, def, def->to, def->one_to, i);
            const inb_vector logarithm = inb_rotation_between(&origin, &end);
            memset(array->from + at, 0, sizeof(float[3]));
            inb_narrow(&logarithm, 3, array->to + at);
        }
        inb_narrow(&origin, 4, inb_four(array->origins, instance));
    }
}

void inb_instances_commit_transition(inb_instances *instances, inb_part property,
                                     uint32_t transition, const inb_aim_def *def) {
    inb_array *array = instances->arrays[property];
    const uint32_t end = def->first + def->count;
    uint32_t *locations = inb_locations_of(instances, property);
    const float *stores[INB_MAX_STORES];
    inb_locations_update(instances->world);
    inb_instances_find_stores(instances, stores);
    inb_array_update(array, def->first, end);
    inb_array_keep_destinations(array, def);

    const bool wants_angles = property == INB_PART_ROTATION && !def->quaternions;
    for (uint32_t i = def->first; i < end; i++) {
        if (!inb_is_in_array(instances, property, i) || (wants_angles && has_origin(array, i)))
            copy_to_array(instances, property, i, inb_location_floats(stores, locations[i]));
        locations[i] = inb_array_location(property, i);
    }
    for (uint32_t i = def->first; instances->targets[property] && i < end; i++) {
        inb_instances_disown(instances, property, i, false);
        inb_instances_remove_target(instances, property, i);
    }
    instances->moved |= 1U << property;
    if (property == INB_PART_ROTATION) {
        commit_rotations(array, &array->transitions[transition], def);
    } else {
        inb_transition_commit(array, &array->transitions[transition], def);
    }
}

inb_status inb_instances_aim(inb_instances *instances, inb_part part, const inb_aim_def *def,
                             inb_motion *motion) {
    if (motion) *motion = (inb_motion){0};
    if (!instances) return INB_ERROR_ARGUMENT;
    if ((uint32_t)part >= INB_PROPERTY_COUNT) return INB_ERROR_VALUE;
    inb_array *array = inb_instances_array(instances, part);
    if (!array) return INB_ERROR_MEMORY;
    inb_aim_def own;
    inb_transition *transition;
    const inb_status status = inb_transition_create(array, def, &own, &transition);
    if (status) return status;
    for (uint32_t i = 0; instances->targets[part] && i < own.count; i++)
        inb_instances_disown(instances, part, own.first + i, true);
    inb_instances_commit_transition(instances, part, (uint32_t)(transition - array->transitions),
                                    &own);
    if (!own.idle) inb_motion_begin(instances->world, transition->clock, NULL);
    if (motion) *motion = transition->clock;
    return INB_OK;
}

void inb_instances_read_colors(inb_instances *instances, uint32_t first, uint32_t count,
                               const float *colors) {
    inb_array *array = instances->arrays[INB_PART_COLOR];
    uint32_t *locations = inb_locations_of(instances, INB_PART_COLOR);
    const uint32_t end = first + count;
    inb_locations_update(instances->world);
    inb_array_update(array, first, end);
    const inb_range *range = inb_array_find_range(array, first);
    const inb_range *const past = array->ranges + array->range_count;
    for (uint32_t i = first; i < end; i++, colors += 3) {
        if (range < past && range->end == i) range++;
        const bool on_target = inb_location_store(locations[i]) < INB_WORLD_STORES;
        if (on_target || (range < past && range->first <= i && range->changed)) continue;
        memcpy(array->values + 3 * (size_t)i, colors, sizeof(float[3]));
        locations[i] = inb_array_location(INB_PART_COLOR, i);
    }
}

inb_status inb_instances_copy_to_target(inb_instances *instances, inb_part property,
                                        uint32_t instance, inb_target target, bool linear) {
    inb_array *array = instances->arrays[property];
    inb_array_update(array, instance, instance + 1);
    inb_type type = property == INB_PART_COLOR ? INB_TYPE_COLOR : INB_TYPE_VEC3;
    inb_vector present = inb_widen(array->values + 3 * (size_t)instance, 3);
    if (property == INB_PART_ROTATION) {
        type = has_origin(array, instance) ? INB_TYPE_QUATERNION : INB_TYPE_EULER;
        if (type == INB_TYPE_QUATERNION)
            present = inb_widen(inb_four(array->quaternions, instance), 4);
    } else if (property == INB_PART_COLOR && linear) {
        present.v[3] = INB_MAX_VALUE; /* the conversion's upper limit */
        inb_color_to_srgb(INB_COLOR_LINEAR, present.v);
    }
    float value[4];
    inb_narrow(&present, 4, value);
    return inb_target_set(instances->world, target, type, value);
}
