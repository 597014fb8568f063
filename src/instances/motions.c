/* Motions on the parts of single instances. */
#include "instances/instances.h"

static bool fits(inb_part part, const inb_clip_info *clip) {
    if (clip->type == INB_TYPE_NONE) return clip->channels < 1U << INB_CHANNEL_OFFSET;
    switch (part) {
    case INB_PART_POSITION:
    case INB_PART_SCALE: return clip->type == INB_TYPE_VEC3;
    case INB_PART_ROTATION:
        return clip->type == INB_TYPE_EULER || clip->type == INB_TYPE_QUATERNION;
    case INB_PART_COLOR: return clip->type == INB_TYPE_COLOR;
    default: return false;
    }
}

static inb_part part_of(inb_channel channel, inb_part keyed) {
    return channel == INB_CHANNEL_VALUE ? keyed : (inb_part)(channel - INB_CHANNEL_POSITION);
}

static inb_status open_target(inb_instances *instances, uint32_t instance, inb_part part,
                              inb_target *target) {
    static const uint8_t types[] = {INB_TYPE_VEC3, INB_TYPE_QUATERNION, INB_TYPE_VEC3,
                                    INB_TYPE_COLOR};
    inb_world *world = instances->world;
    inb_instance_part **parts = &instances->parts[part];
    if (!*parts) *parts = inb_allocate_zeroed(world->allocator, instances->count * sizeof **parts);
    if (!*parts) return INB_ERROR_MEMORY;
    inb_target *own = &(*parts)[instance].target;
    if (!own->generation) {
        inb_target_def def = inb_target_defaults(types[part]);
        memcpy(def.value, inb_parts_at_rest[part], sizeof def.value);
        def.convert = part == INB_PART_ROTATION;
        inb_status status = inb_target_add(world, &def, own);
        if (status) return status;
        inb_stack_at(world, own->index)->source = &inb_sources_of(instances, part)[instance];
    }
    instances->moved |= 1U << part;
    *target = *own;
    return INB_OK;
}

/* Takes a part from the motion that owns it, which is removed unless it has another. */
static void disown(inb_world *world, inb_instance_part *part) {
    const inb_motion owner = part->owner;
    part->owner = (inb_motion){0};
    if (!inb_record_of(world, owner)) return;
    bool has_another = false;
    INB_EACH_LAYER_OF (slot, world, owner.index) {
        inb_layer *layer = &world->targets.layers[slot];
        if (layer->target == part->target.index) {
            inb_layer_withdraw(world, slot, layer->driven);
            layer->components = 0;
        }
        has_another |= layer->components != 0;
    }
    if (!has_another) inb_motion_remove(world, owner);
}

/* With no motion on it, a part needs no target. */
static bool close_target(inb_world *world, inb_instance_part *part) {
    if (inb_stack_at(world, part->target.index)->users > 1) return false;
    inb_target_remove(world, part->target);
    *part = (inb_instance_part){0};
    return true;
}

void inb_instances_release_part(inb_instances *instances, inb_part part, uint32_t instance) {
    inb_instance_part *own = instances->parts[part] ? &instances->parts[part][instance] : NULL;
    if (!own || !own->target.generation) return;
    disown(instances->world, own);
    inb_target_stop(instances->world, own->target, 0);
    close_target(instances->world, own);
}

inb_status inb_instances_prepare_motion(inb_instances *instances, uint32_t instance, inb_part part,
                                        const inb_motion_def *def, inb_motion *motion) {
    inb_motion_def own = *def;
    const inb_clip_info clip = inb_clip_describe(own.clip);
    if (instance >= instances->count || !fits(part, &clip)) return INB_ERROR_VALUE;
    inb_world *world = instances->world;
    for (inb_channel channel = 0; channel <= INB_CHANNEL_SCALE; channel++) {
        if (!inb_clip_drives(own.clip, channel)) continue;
        const inb_part moved = part_of(channel, part);
        inb_target *target = &own.targets[channel];
        inb_status status = open_target(instances, instance, moved, target);
        if (!status && inb_is_aimed(instances, moved, instance))
            status = inb_instances_tell_target(instances, moved, instance, *target, own.convert);
        if (status) return status;
    }
    if (clip.type == INB_TYPE_COLOR) {
        inb_stack_at(world, own.targets[INB_CHANNEL_VALUE].index)->convert = own.convert;
    }
    own.convert = false;
    own.idle = true;
    return inb_motion_add(world, &own, motion);
}

void inb_instances_commit_motion(inb_instances *instances, uint32_t instance, inb_part part,
                                 const inb_motion_def *def, inb_motion motion) {
    inb_world *world = instances->world;
    if (!def->idle) inb_start_run(world, motion.index, inb_nanoseconds(def->time));
    /* Unless it says how it meets the others, it takes their place at once. */
    const bool takes_over = !def->composite && !def->clip->details->composite &&
                            inb_motion_is_opaque(world, motion.index);
    INB_EACH_LAYER_OF (slot, world, motion.index) {
        const inb_part moved = part_of(world->slots.records[slot].channel, part);
        inb_instance_part *taken = &instances->parts[moved][instance];
        if (takes_over) {
            disown(world, taken);
            taken->owner = motion;
        }
        if (inb_is_aimed(instances, moved, instance)) {
            inb_array_assign(instances->arrays[moved], instance, instance + 1, NULL);
            inb_sources_of(instances, moved)[instance] = inb_rest_source(moved);
        }
        inb_stack_touch(world, taken->target.index, world->targets.layers[slot].components, 0);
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
    inb_instances_commit_motion(instances, instance, part, &own, added);
    if (motion) *motion = added;
    return INB_OK;
}

inb_status inb_instances_remove_motion(inb_instances *instances, uint32_t instance,
                                       inb_motion motion) {
    if (!instances) return INB_ERROR_ARGUMENT;
    if (instance >= instances->count) return INB_ERROR_VALUE;
    inb_world *world = instances->world;
    if (!inb_record_of(world, motion)) return INB_ERROR_HANDLE;
    uint32_t moved = 0;
    INB_EACH_LAYER_OF (slot, world, motion.index) {
        for (inb_part part = 0; part < INB_PART_COUNT; part++) {
            const uint32_t *source = &inb_sources_of(instances, part)[instance];
            if (inb_stack_under(world, slot)->source != source) continue;
            if (world->targets.layers[slot].components) moved |= 1U << part;
        }
    }
    if (!moved) return INB_ERROR_HANDLE;
    const bool adds = world->targets.layers[motion.index].composite == INB_COMPOSITE_ADD;
    INB_EACH_LAYER_OF (slot, world, motion.index) {
        inb_layer_leave(world, slot, true);
        if (adds) inb_layer_unfold(world, slot);
    }
    inb_motion_remove(world, motion);

    for (inb_part part = 0; part < INB_PART_COUNT; part++) {
        if (!(moved >> part & 1) || adds) continue;
        const bool aimed = inb_is_aimed(instances, part, instance);
        if (close_target(world, &instances->parts[part][instance]) && !aimed)
            inb_sources_of(instances, part)[instance] = inb_rest_source(part);
    }
    return INB_OK;
}
