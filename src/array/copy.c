/* Copying an array, once its world has been copied. The two share their curves. */
#include <inbetween/copy.h>

#include "array/array.h"

void inb_array_forget_aims(inb_array *array) {
    for (uint32_t i = 0; i < array->aim_count; i++) inb_clip_release(array->aims[i].def.curve);
    array->range_count = array->aim_count = array->free_aim = 0;
}

static void copy_list(inb_copier *copier, const inb_array *from, void *list, const void *source,
                      size_t element_size) {
    const size_t bytes = inb_list_size(from, element_size);
    if (source) inb_copier_mirror(copier, list, bytes, source, bytes);
}

void inb_array_transcribe(inb_copier *copier, void *target, const void *source) {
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
    if (copier->real) inb_array_forget_aims(to);
    inb_copier_fill(copier, (void *)&to->ranges, to->capacity * sizeof(inb_range),
                    from->capacity * sizeof(inb_range), from->ranges,
                    from->range_count * sizeof(inb_range));
    inb_copier_fill(copier, (void *)&to->aims, to->capacity * sizeof(inb_aim),
                    from->capacity * sizeof(inb_aim), from->aims,
                    from->aim_count * sizeof(inb_aim));
    if (!copier->real) return;
    to->capacity = (uint32_t)inb_larger(to->capacity, from->capacity);
    to->range_count = from->range_count;
    to->aim_count = from->aim_count;
    to->free_aim = from->free_aim;
    to->changed = true;
    for (uint32_t i = 0; i < to->aim_count; i++) {
        to->aims[i].array = to;
        inb_clip_retain(to->aims[i].def.curve);
    }
    inb_array_relink(to, (uintptr_t)from->aims);
}

inb_status inb_array_copy(inb_array *to, const inb_array *from) {
    if (!to || !from) return INB_ERROR_ARGUMENT;
    if (to->count != from->count || to->width != from->width ||
        (to != from && to->world == from->world) ||
        to->world->slots.count != from->world->slots.count) {
        return INB_ERROR_VALUE;
    }
    return inb_copier_run(to->world->allocator, inb_array_transcribe, to, from);
}
