/* Copying arrays and instances, once their world has been copied. The copies share their curves. */
#include <inbetween/copy.h>

#include "bulk/instances.h"

/* The transitions' clocks have gone with the world's former contents, so only curves are left. */
static void drop_transitions(inb_array *array) {
    for (uint32_t i = 0; i < array->transition_count; i++)
        inb_clip_release(array->transitions[i].curve);
    array->range_count = array->transition_count = array->first_free = 0;
}

static void copy_list(inb_copier *copier, const inb_array *from, void *list, const void *source,
                      size_t element_size) {
    const size_t bytes = inb_array_list_size(from, element_size);
    if (source) inb_copier_mirror(copier, list, bytes, source, bytes);
}

/* The two arrays have the same count and width. `target` may have no lists yet. */
static void copy_array(inb_copier *copier, void *target, const void *source) {
    inb_array *to = target;
    const inb_array *from = source;
    const size_t element = from->width * sizeof(float);
    copy_list(copier, from, (void *)&to->values, from->values, element);
    copy_list(copier, from, (void *)&to->from, from->from, element);
    copy_list(copier, from, (void *)&to->to, from->to, element);
    copy_list(copier, from, (void *)&to->velocities, from->velocities, element);
    copy_list(copier, from, (void *)&to->delays, from->delays, sizeof(double));
    copy_list(copier, from, (void *)&to->origins, from->origins, sizeof(float[4]));
    copy_list(copier, from, (void *)&to->quaternions, from->quaternions, sizeof(float[4]));
    if (copier->real) drop_transitions(to);
    inb_copier_fill(copier, (void *)&to->ranges, to->capacity * sizeof(inb_range),
                    from->capacity * sizeof(inb_range), from->ranges,
                    from->range_count * sizeof(inb_range));
    inb_copier_fill(copier, (void *)&to->transitions, to->capacity * sizeof(inb_transition),
                    from->capacity * sizeof(inb_transition), from->transitions,
                    from->transition_count * sizeof(inb_transition));
    if (!copier->real) return;
    to->capacity = (uint32_t)inb_larger(to->capacity, from->capacity);
    to->range_count = from->range_count;
    to->transition_count = from->transition_count;
    to->first_free = from->first_free;
    to->convert = from->convert;
    to->changed = true;
    for (uint32_t i = 0; i < to->transition_count; i++) inb_clip_retain(to->transitions[i].curve);
}

inb_status inb_array_copy(inb_array *to, const inb_array *from) {
    if (!to || !from) return INB_ERROR_ARGUMENT;
    if (to->count != from->count || to->width != from->width ||
        (to != from && to->world == from->world) ||
        to->world->slots.count != from->world->slots.count) {
        return INB_ERROR_VALUE;
    }
    return inb_copier_run(to->world->allocator, copy_array, to, from);
}

/* An array that only `to` has is kept, with no transitions. */
static void copy_property_array(inb_copier *copier, inb_instances *to, inb_part property,
                                const inb_array *from) {
    inb_array **array = &to->arrays[property];
    if (!from) {
        if (*array && copier->real) drop_transitions(*array);
        return;
    }
    inb_array empty = {.world = to->world, .count = from->count, .width = from->width};
    if (!*array) {
        *array = inb_copier_take(copier, sizeof empty);
        if (*array) **array = empty;
    }
    copy_array(copier, *array ? *array : &empty, from);
}

/* Has the copied world keep this copy's locations. */
static void attach_targets(const inb_instances *to, const inb_instances *from) {
    const size_t bytes = inb_padded_instances(to->count) * sizeof(uint32_t[INB_PROPERTY_COUNT]);
    for (uint32_t target = 0; to->moved && target < from->world->targets.count; target++) {
        const uintptr_t offset =
            (uintptr_t)inb_stack_at(from->world, target)->location - (uintptr_t)from->locations;
        if (offset >= bytes) continue;
        const size_t entry = offset / sizeof(uint32_t);
        const size_t padded = inb_padded_instances(to->count);
        inb_target_read_in_place(
            to->world, target, to->locations + entry,
            inb_changed_flag(to, (inb_part)(entry / padded), (uint32_t)(entry % padded)));
    }
}

static void copy_instances(inb_copier *copier, void *target, const void *source) {
    inb_instances *to = target;
    const inb_instances *from = source;
    const size_t bytes = from->count * sizeof(inb_instance_target);
    for (inb_part property = 0; property < INB_PROPERTY_COUNT; property++) {
        copy_property_array(copier, to, property, from->arrays[property]);
        inb_copier_mirror(copier, (void *)&to->targets[property], bytes, from->targets[property],
                          bytes);
    }
    if (!copier->real) return;
    const size_t padded = inb_padded_instances(from->count);
    memcpy(to->bases, from->bases, padded / INB_BASES_IN_A_BLOCK * sizeof *to->bases);
    memcpy(to->locations, from->locations, padded * sizeof(uint32_t[INB_PROPERTY_COUNT]));
    to->moved = from->moved;
    to->has_bases = from->has_bases;
    attach_targets(to, from);
}

inb_status inb_instances_copy(inb_instances *to, const inb_instances *from) {
    if (!to || !from) return INB_ERROR_ARGUMENT;
    /* The world must have been copied, or the locations would point past that world's arrays. */
    if (to->count != from->count || (to != from && to->world == from->world) ||
        to->world->slots.count != from->world->slots.count ||
        to->world->targets.count != from->world->targets.count) {
        return INB_ERROR_VALUE;
    }
    return inb_copier_run(to->world->allocator, copy_instances, to, from);
}
