/* Motions on single instances. Each property that a motion moves is a target in the world. */
#include "bulk/instances.h"

static bool can_move(inb_part property, const inb_clip_info *clip) {
    if (clip->type == INB_TYPE_NONE) return clip->channels < 1U << INB_CHANNEL_OFFSET;
    switch (property) {
    case INB_PART_POSITION:
    case INB_PART_SCALE: return clip->type == INB_TYPE_VEC3;
    case INB_PART_ROTATION:
        return clip->type == INB_TYPE_EULER || clip->type == INB_TYPE_QUATERNION;
    case INB_PART_COLOR: return clip->type == INB_TYPE_COLOR;
    default: return false;
    }
}

/* Keyframes move the `given` property. A tween's channels name their own. */
static inb_part property_of(inb_channel channel, inb_part given) {
    return channel == INB_CHANNEL_VALUE ? given : (inb_part)(channel - INB_CHANNEL_POSITION);
}

/* Gives the property's target, which holds the present value. It is added if there is none. */
static inb_status open_target(inb_instances *instances, uint32_t instance, inb_part property,
                              bool linear, inb_target *target) {
    static const uint8_t types[] = {INB_TYPE_VEC3, INB_TYPE_QUATERNION, INB_TYPE_VEC3,
                                    INB_TYPE_COLOR};
    inb_world *world = instances->world;
    inb_instance_target **targets = &instances->targets[property];
    if (!*targets)
        *targets = inb_allocate_zeroed(world->allocator, instances->count * sizeof **targets);
    if (!*targets || !inb_locations_reserve(world)) return INB_ERROR_MEMORY;
    inb_target *own = &(*targets)[instance].target;
    if (!own->generation) {
        inb_target_def def = inb_target_defaults(types[property]);
        memcpy(def.value, inb_rest_values[property], sizeof def.value);
        def.convert = property == INB_PART_ROTATION;
        const inb_status status = inb_target_add(world, &def, own);
        if (status) return status;
        inb_target_read_in_place(world, own->index,
                                 &inb_locations_of(instances, property)[instance],
                                 inb_changed_flag(instances, property, instance));
    }
    if (property == INB_PART_COLOR) inb_stack_at(world, own->index)->convert = linear;
    instances->moved |= 1U << property;
    *target = *own;
    if (!inb_is_in_array(instances, property, instance)) return INB_OK;
    /* Committing will split a range of the array. */
    if (!inb_array_reserve(instances->arrays[property])) return INB_ERROR_MEMORY;
    return inb_instances_copy_to_target(instances, property, instance, *own, linear);
}

void inb_instances_remove_target(inb_instances *instances, inb_part property, uint32_t instance) {
    inb_instance_target *entry = &instances->targets[property][instance];
    inb_target_remove(instances->world, entry->target);
    *entry = (inb_instance_target){0};
}

inb_status inb_instances_prepare_motion(inb_instances *instances, uint32_t instance,
                                        inb_part property, const inb_motion_def *def,
                                        inb_motion *motion) {
    inb_motion_def own = *def;
    const inb_clip_info clip = inb_clip_describe(own.clip);
    if (instance >= instances->count || !can_move(property, &clip)) return INB_ERROR_VALUE;
    for (inb_channel channel = 0; channel <= INB_CHANNEL_SCALE; channel++) {
        if (!inb_clip_drives(own.clip, channel)) continue;
        const inb_status status = open_target(instances, instance, property_of(channel, property),
                                              own.convert, &own.targets[channel]);
        if (status) return status;
    }
    own.convert = false;
    own.idle = true;
    return inb_motion_add(instances->world, &own, motion);
}

void inb_instances_disown(inb_instances *instances, inb_part property, uint32_t instance,
                          bool removes) {
    inb_world *world = instances->world;
    const inb_instance_target *entry = &instances->targets[property][instance];
    if (!inb_record_of(world, entry->owner)) return;
    bool has_another = false;
    INB_EACH_LAYER_OF (slot, world, entry->owner.index) {
        inb_layer *layer = inb_layer_at(world, slot);
        if (layer->target == entry->target.index) {
            inb_layer_withdraw(world, slot, layer->driven);
            /* Otherwise a seek would revive the layer. */
            layer->components = 0;
        }
        has_another |= layer->components != 0;
    }
    if (removes && !has_another) inb_motion_remove(world, entry->owner);
}

void inb_instances_commit_motion(inb_instances *instances, uint32_t instance, inb_part property,
                                 inb_motion motion, bool owns, bool removes) {
    inb_world *world = instances->world;
    INB_EACH_LAYER_OF (slot, world, motion.index) {
        const inb_part moved = property_of(world->slots.records[slot].channel, property);
        inb_instance_target *entry = &instances->targets[moved][instance];
        if (owns) {
            inb_instances_disown(instances, moved, instance, removes);
            entry->owner = motion;
        }
        if (inb_is_in_array(instances, moved, instance)) {
            inb_array_assign(instances->arrays[moved], instance, instance + 1, NULL);
            inb_locations_of(instances, moved)[instance] = inb_rest_location(moved);
        }
        inb_stack_touch(world, entry->target.index, inb_layer_at(world, slot)->components, 0);
    }
}

inb_status inb_instances_add_motion(inb_instances *instances, uint32_t instance, inb_part part,
                                    const inb_motion_def *def, inb_motion *motion) {
    inb_motion added = {0, 0};
    if (motion) *motion = added;
    inb_motion_def own = inb_motion_defaults(NULL);
    if (!instances || !inb_adopt_def(&own, def) || !own.clip) return INB_ERROR_ARGUMENT;
    const inb_status status = inb_instances_prepare_motion(instances, instance, part, &own, &added);
    if (status) return status;
    inb_world *world = instances->world;
    if (!own.idle) inb_start_run(world, added.index, inb_nanoseconds(own.time));
    /* A motion that has a `composite` or a weight lies on the others, and does not replace them. */
    const bool owns =
        !own.composite && !own.clip->details->composite && inb_motion_is_opaque(world, added.index);
    inb_instances_commit_motion(instances, instance, part, added, owns, true);
    if (motion) *motion = added;
    return INB_OK;
}

/* A bit for each property of the instance on which the motion is a layer. */
static uint32_t properties_of(const inb_instances *instances, uint32_t instance,
                              inb_motion motion) {
    const inb_world *world = instances->world;
    uint32_t properties = 0;
    INB_EACH_LAYER_OF (slot, world, motion.index) {
        if (!world->targets.layers[slot].components) continue;
        for (inb_part property = 0; property < INB_PROPERTY_COUNT; property++) {
            const uint32_t *location = &inb_locations_of(instances, property)[instance];
            if (inb_stack_under(world, slot)->location == location) properties |= 1U << property;
        }
    }
    return properties;
}

/* Whether a target has nothing to show, now that a motion on it has been removed. */
static bool is_abandoned(const inb_world *world, const inb_instance_target *entry,
                         inb_motion removed) {
    const inb_stack *stack = inb_stack_at(world, entry->target.index);
    if (!inb_is_same_motion(entry->owner, removed))
        return stack->users == 1 && !entry->owner.generation;
    for (inb_list list = INB_WAITING; list < INB_LISTS; list++) {
        if (stack->tops[list] != INB_NONE) return false;
    }
    return true;
}

inb_status inb_instances_remove_motion(inb_instances *instances, uint32_t instance,
                                       inb_motion motion) {
    if (!instances) return INB_ERROR_ARGUMENT;
    if (instance >= instances->count) return INB_ERROR_VALUE;
    inb_world *world = instances->world;
    const uint32_t properties =
        inb_record_of(world, motion) ? properties_of(instances, instance, motion) : 0;
    if (!properties) return INB_ERROR_HANDLE;
    const bool adds = world->targets.layers[motion.index].composite == INB_COMPOSITE_ADD;
    INB_EACH_LAYER_OF (slot, world, motion.index) {
        inb_layer_leave(world, slot, true);
        if (adds) inb_layer_unfold(world, slot);
    }
    inb_motion_remove(world, motion);

    for (inb_part property = 0; property < INB_PROPERTY_COUNT && !adds; property++) {
        if (!(properties >> property & 1)) continue;
        inb_instance_target *entry = &instances->targets[property][instance];
        if (!entry->target.generation || !is_abandoned(world, entry, motion)) continue;
        inb_instances_remove_target(instances, property, instance);
        if (inb_is_in_array(instances, property, instance)) continue;
        inb_locations_of(instances, property)[instance] = inb_rest_location(property);
        inb_instances_flag(instances, property, instance, instance + 1);
    }
    return INB_OK;
}
